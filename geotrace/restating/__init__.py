"""A chat model restates, as facts, a problem that the grammar could not read."""
