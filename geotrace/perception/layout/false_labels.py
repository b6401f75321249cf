"""Short rows that a figure might take for its labels, and that are text: problems' numbers, choices
and the page's own tags. Lengths are in capitals' heights."""

from __future__ import annotations

import math
import re
from collections.abc import Sequence

from geotrace.figure.geometry import Box
from geotrace.perception.layout import wording
from geotrace.perception.layout.labels import labels_in
from geotrace.perception.layout.parts import (
    HUGGING,
    LABEL_REACH,
    SMALLEST_FIGURE,
    WIDE_SPACE,
    PageParts,
    are_level,
    gap_between,
)
from geotrace.perception.layout.relevance import is_of_shapes
from geotrace.perception.layout.repeats import key_of
from geotrace.perception.layout.rows import TALLEST_LETTER, InkRow

# Problems that stand over or beside one another have numbers that differ by no more than this.
NEAR_IN_SEQUENCE = 4
SHORTEST_TAG = 5  # letters
WIDEST_LETTER = 1.2  # of its own height


def false_labels(page: PageParts, rows: Sequence[InkRow], has_text: bool) -> list[InkRow]:
    found = _bare_numbers(page, rows)
    if has_text:
        # A lone letter is none of the other kinds, and need not be read.
        longer = [row for row in rows if not _is_one_letter(row)]
        for find in (_bare_choices, _labels, _repeats):
            found += find(page, longer)
    return list(dict.fromkeys(found))


def _is_one_letter(row: InkRow) -> bool:
    return len(row.blots) == 1 and row.box.width < WIDEST_LETTER * row.box.height


def _bare_numbers(page: PageParts, rows: Sequence[InkRow]) -> list[InkRow]:
    """The problems' numbers that a figure might take for labels. One hangs to the left of its
    text and its figure. Or else it is in line with another of the sequence, and one of the two
    is at the text's edge or clear of all figures."""
    unit = page.unit
    heads = [row for row in rows if is_at_head(page, row)]
    # The rest need not be read.
    heads = [
        row
        for row in heads
        if inset_under(page, row.box) > -HUGGING * unit
        or any(_are_flush(row.box, o.box, unit) for o in (*heads, *page.text) if o is not row)
    ]
    values = {row: wording.number_in(page.says(row)) for row in (*heads, *page.text)}
    numbers = [row for row, value in values.items() if value]
    insets = {row: inset_under(page, row.box) for row in heads if row in numbers}
    firm = {
        row
        for row in numbers
        if insets.get(row, 0) > -HUGGING * unit or not _drawn_beside(page, row.box)
    }

    def are_paired(one: InkRow, other: InkRow) -> bool:
        a, b, step = one.box, other.box, values[other] - values[one]
        if not 0 < abs(step) <= NEAR_IN_SEQUENCE or not firm & {one, other}:
            return False
        if abs(a.top - b.top) < unit / 2:
            return firm >= {one, other} and step * (b.left - a.left) > 0
        return _are_flush(a, b, unit) and step * (b.top - a.top) > 0

    return [
        row
        for row, inset in insets.items()
        if inset > row.box.width or any(are_paired(row, other) for other in numbers)
    ]


def _labels(page: PageParts, rows: Sequence[InkRow]) -> list[InkRow]:
    """Such as "Station 4", clear of the drawings; and such as "T-4", in line with the next of its
    series and with text between the two."""
    unit, found = page.unit, []
    labelled = [(row, label) for row in (*rows, *page.text) for label in labels_in(page.says(row))]
    for row, label in labelled:
        if not label.shape or row not in rows or row in found:
            continue
        is_worded = len(label.shape) > 2 and page.says(row)[0].isupper()
        others = [
            other.box
            for other, its in labelled
            if 0 < abs(its.value - label.value) <= NEAR_IN_SEQUENCE
            and label.is_like(its)
            and _are_flush(row.box, other.box, unit)
        ]
        spans = (sorted((row.box.top, box.top)) for box in others)
        if (is_worded and not page.hugs(row, HUGGING)) or any(
            top < line.box.center.y < bottom for top, bottom in spans for line in page.text
        ):
            found.append(row)
    return found


def _repeats(page: PageParts, rows: Sequence[InkRow]) -> list[InkRow]:
    """Words that stand clear of all drawings somewhere on the page are no label anywhere."""
    keys = {row: key_of(page.says(row)) for row in rows if not is_of_shapes(page.says(row))}
    keys = {row: key for row, key in keys.items() if len(key) >= SHORTEST_TAG and key.isalpha()}
    clear = {keys[row] for row in keys if not page.hugs(row, 2 * LABEL_REACH)}
    return [row for row in keys if keys[row] in clear and page.hugs(row, 2 * LABEL_REACH)]


def _bare_choices(page: PageParts, rows: Sequence[InkRow]) -> list[InkRow]:
    """Such as "A 12", "B 15" and "C 18", in a line or a column, though a drawing is near."""
    lettered = [r for r in rows if len(r.blots) > 1 and re.match(r"[A-E] ?[\d√]", page.says(r))]
    for first in (row for row in lettered if page.says(row)[0] == "A"):
        for is_in_line in (are_level, lambda a, b: abs(a.left - b.left) < page.unit / 2):
            found = [row for row in lettered if is_in_line(first.box, row.box)]
            if {page.says(row)[0] for row in found} >= set("ABCD"):
                return found + _bare_choices(page, [row for row in lettered if row not in found])
    return []


def _are_flush(one: Box, other: Box, unit: float) -> bool:
    is_like = abs(one.width - other.width) < 2 * unit
    return (
        abs(one.left - other.left) < unit / 2 or is_like and abs(one.right - other.right) < unit / 2
    )


def is_at_head(page: PageParts, row: InkRow) -> bool:
    """Whether it is as short as a number, and no lower than the top of any figure by it."""
    box, unit = row.box, page.unit
    is_short = row.letters <= 3 and 0.7 * unit <= box.height <= TALLEST_LETTER * unit
    return is_short and all(box.top < other.top + unit for other in _drawn_beside(page, box))


def _drawn_beside(page: PageParts, box: Box) -> list[Box]:
    near = (b.box for b in page.drawn if gap_between(b.box, box) < WIDE_SPACE * page.unit)
    return [b for b in near if max(b.width, b.height) > SMALLEST_FIGURE * page.unit]


def inset_under(page: PageParts, box: Box) -> float:
    """How far to the right of a box's left the text and the figure under it begin."""
    below = [
        other.box
        for other in page.text
        if other.box.bottom > box.top
        and other.box.right > box.left
        and other.box.left < box.right + 2 * WIDE_SPACE * page.unit
    ]
    if not below:
        return -math.inf
    first = min(below, key=lambda other: other.top)
    return min(other.left for other in (first, *_drawn_beside(page, box))) - box.left
