"""Figures that look like those of US textbooks and Chinese exam papers, with exact labels."""

from geotrace.dataset_builders.textbook.compose import draw_textbook

__all__ = ["draw_textbook"]
