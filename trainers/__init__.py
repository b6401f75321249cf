"""A config and a trainer for each stage."""
