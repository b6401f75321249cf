"""Scores for parses, captions, programs and answers."""
