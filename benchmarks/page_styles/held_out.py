"""Styles for measuring: once anything is tuned on one, it moves to the file of its kind."""

from page_styles.style import Style

NEW: dict[str, Style] = {}
