"""The question reader, the program languages, derivation and construction."""
