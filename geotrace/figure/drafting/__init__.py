"""A figure as shapes and writing on a sheet, before any format: what goes where."""
