"""Picture loading, image processors and tokenizers."""
