"""GeoX's training sets: diagrams, a text corpus, formal captions and programs."""
