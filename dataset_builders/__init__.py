"""Generated datasets, and readers of the public ones."""
