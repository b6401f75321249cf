"""What a style says of its pages, and the pieces that styles share."""

from typing import NamedTuple


class Style(NamedTuple):
    """`figure` is where it stands to its question: below, above, right, left, floating (with the
    text round it) or between (after the first sentence). `after` follows each problem, `tail`
    follows the last, and `caption` stands by a figure."""

    engine: str
    number: str
    figure: str = "below"
    columns: int = 1
    hanging: bool = True
    head: str = ""
    after: str = ""
    caption: str = ""
    css: str = ""
    width: int = 0  # of a screenshot, in CSS pixels; a sheet of paper has none
    tail: str = ""


DOTS = "." * 44
RIGHT = "<p style='text-align:right'>{}</p>"
TITLE = "<h2>Geometry Review</h2><p>Name: ______________________ &emsp; Date: ____________</p>"


def numbered(form: str, *entries: object) -> str:
    return "".join(f"{form.format(k)} {entry}<br>" for k, entry in enumerate(entries, 1))
