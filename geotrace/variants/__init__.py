"""The same problem with other numbers. `geotrace.varying` is the front door."""
