"""Rules for things and their attributes: "a patio", "its width", "the other leg"."""
