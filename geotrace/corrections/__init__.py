"""A user's corrections to what was read: facts, letters and lines, added, changed or removed."""

from geotrace.corrections.commands import Corrected, check, correct

__all__ = ["Corrected", "check", "correct"]
