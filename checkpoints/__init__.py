"""The shipped weights, each a from_pretrained folder."""
