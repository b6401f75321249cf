"""The kinds of page that problems are typeset as, by name. Those in HELD_OUT are for measuring."""

from page_styles.books import BOOKS
from page_styles.exams import EXAMS
from page_styles.held_out import NEW
from page_styles.numberings import NUMBERINGS
from page_styles.screens import SCREENS
from page_styles.style import DOTS, RIGHT, TITLE, Style, numbered
from page_styles.worksheets import WORKSHEETS

__all__ = ["DOTS", "HELD_OUT", "RIGHT", "STYLES", "TITLE", "Style", "numbered"]

STYLES = EXAMS | WORKSHEETS | BOOKS | SCREENS | NUMBERINGS | NEW
HELD_OUT = tuple(NEW)
