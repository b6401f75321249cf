"""`geotrace demo`: serve the web app."""

from __future__ import annotations

import argparse
import os
import socket

from geotrace.cli import options
from geotrace.errors import GeotraceError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--port", type=int, metavar="N", help="default: the first free from 7860")
    parser.add_argument(
        "--host", default="127.0.0.1", help="0.0.0.0 lets other machines in (default: 127.0.0.1)"
    )
    options.add_reader(parser)


def run(arguments: argparse.Namespace) -> None:
    host, port = arguments.host, arguments.port
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        socket.create_server((host, port or 0), family=family).close()
    except (OSError, OverflowError) as error:
        cause = (
            os.strerror(error.errno)
            if isinstance(error, OSError) and error.errno and error.errno > 0
            else error
        )
        raise GeotraceError(f"cannot listen on {host}:{port or 7860}: {cause}") from error
    os.environ |= {"GRADIO_ANALYTICS_ENABLED": "False", "HF_HUB_DISABLE_TELEMETRY": "1"}
    from geotrace.spaces.app import launch

    app = launch(
        host,
        port or None,
        arguments.reader,
        arguments.reader_model,
        prevent_thread_lock=True,
        quiet=True,
    )
    print(f"Open {app.local_url} (Ctrl+C stops it)", flush=True)
    app.block_thread()
