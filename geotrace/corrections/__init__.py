"""A user's corrections to what was read: facts, letters and lines, added, changed or removed."""

from geotrace.corrections.commands import Corrected, check, correct, differences
from geotrace.corrections.points import named_like
from geotrace.corrections.settling import firm, letters_moved, reread, second_readings

__all__ = [
    "Corrected",
    "check",
    "correct",
    "differences",
    "firm",
    "letters_moved",
    "named_like",
    "reread",
    "second_readings",
]
