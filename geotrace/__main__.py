"""`python -m geotrace` is the `geotrace` command."""

from geotrace.cli.main import main

if __name__ == "__main__":
    raise SystemExit(main())
