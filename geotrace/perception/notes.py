"""What a figure's `notes` say of its picture as a whole."""

from __future__ import annotations

import re
from collections.abc import Sequence

from geotrace.figure.figure import Figure
from geotrace.figure.geometry import Box

BLANK = "The picture is blank."
NO_FIGURE = "This does not look like a geometry figure."
FLATTENED = "The photo's perspective was taken out, so coordinates are those of the flat sheet."
NEXT_PAGE_UNREAD = "The question may go on to the next page, which was not read."


def first_of(pages: int) -> str:
    return f"Only the first of {pages} pages was read; `geotrace sheet` reads them all."


def on_unread_pages(figure: Figure) -> str | None:
    """The note, if any, that the question printed with a figure may not be all of it."""
    is_first = re.compile(r"Only the first of \d+ pages").match
    return next((n for n in figure.notes if n == NEXT_PAGE_UNREAD or is_first(n)), None)


def several_figures(boxes: Sequence[Box]) -> str:
    listed = "; ".join(" ".join(f"{side:.0f}" for side in box) for box in boxes)
    return (
        f"The picture holds {len(boxes)} figures, in the boxes {listed}. "
        f"{'Both' if len(boxes) == 2 else 'All'} were traced, as one drawing. To have or to solve "
        "one alone, give its box to --crop; `geotrace sheet` solves numbered problems."
    )


def several_problems(count: int) -> str:
    return f"The picture holds {count} problems. Pick one with --crop, or use `geotrace sheet`."


def why_not_one_problem(figure: Figure, reads_question: bool) -> str | None:
    """The note, if any, for which a figure must not be solved as it is."""
    kinds = "figures|problems" if reads_question else "figures"
    return next((n for n in figure.notes if re.match(rf"The picture holds \d+ ({kinds})", n)), None)
