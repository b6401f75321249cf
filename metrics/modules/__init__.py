"""The `evaluate` modules, a folder each."""
