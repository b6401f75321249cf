"""Where a problem begins, if its number stands part of the way down its side, as in a table's
cell. Lengths are in capitals' heights."""

from __future__ import annotations

import math
from collections.abc import Sequence

from geotrace.figure.geometry import Box
from geotrace.perception.layout import wording
from geotrace.perception.layout.numbering import SAME_COLUMN, Marker
from geotrace.perception.layout.parts import LINE_GAP, Run, are_level
from geotrace.perception.layout.sorting import PageLayout

OFF_CENTRE = 1.2  # the farthest that a centred number is from the middle of its problem
NEXT_COLUMN = 8.0  # the least from a number to the next column's


def with_rises(markers: Sequence[Marker], layout: PageLayout, unit: float) -> list[Marker]:
    """A number never parts a sentence. If most that do not head a paragraph are centred, each is
    for all that it is centred on."""
    cells = [_Cell(marker, markers, layout, unit) for marker in markers]
    centred = [cell.centred_top() for cell in cells]
    votes = [
        top is not None
        for cell, top in zip(cells, centred, strict=True)
        if top is None or top < cell.box.top - unit
    ]
    if 2 * sum(votes) <= len(votes):
        centred = [None] * len(cells)
    tops = (top or cell.sentence_top() for cell, top in zip(cells, centred, strict=True))
    return [
        marker._replace(rise=max(marker.box.top - top, 0)) if top else marker
        for marker, top in zip(markers, tops, strict=True)
    ]


class _Cell:
    """What stands to the right of a number, and between the numbers over and under it."""

    def __init__(
        self, marker: Marker, markers: Sequence[Marker], layout: PageLayout, unit: float
    ) -> None:
        self.box, self.unit = box, _ = marker.box, unit
        column = [m.box for m in markers if abs(m.box.left - box.left) < SAME_COLUMN * unit]
        above = max((b.bottom for b in column if b.top < box.top), default=0)
        below = min((b.top for b in column if b.top > box.top), default=math.inf)
        beyond = (m.box.left for m in markers if m.box.left > box.right + NEXT_COLUMN * unit)
        right = box.right if marker.rest else min(beyond, default=math.inf)

        def is_within(other: Box) -> bool:
            return box.right < other.left < right and above < other.top < below

        self.runs = [run for run in layout.runs if is_within(run.box)]
        self.things = [run.box for run in self.runs]
        self.things += [diagram.box for diagram in layout.diagrams if is_within(diagram.box)]
        lines = (line for line in layout.dividers if line.left < box.center.x < line.right)
        self.lines = [line.top for line in lines if above < line.top < below]

    def centred_top(self) -> float | None:
        """Of all between two ruled lines, or else of a paragraph and perhaps what follows it."""
        box, slack = self.box, OFF_CENTRE * self.unit
        over = max((y for y in self.lines if y < box.top), default=None)
        under = min((y for y in self.lines if y > box.bottom), default=None)
        if over and under:
            is_centred = abs((over + under) / 2 - box.center.y) < slack
            tops = [thing.top for thing in self.things if over < thing.top < under]
            return min(tops) if is_centred and tops else None
        firsts = [run.box.top for run in self.runs if self._opens(run)]
        top = max((y for y in firsts if y < box.bottom), default=-math.inf)
        # A picture's own margins put its ink a little off its middle.
        slack = max(slack, (box.top - top) / 4)
        middles = ((top + thing.bottom) / 2 for thing in self.things if thing.bottom > box.top)
        return top if any(abs(y - box.center.y) < slack for y in middles) else None

    def sentence_top(self) -> float | None:
        """Of the paragraph whose sentence runs on past the number."""
        level = sorted(run for run in self.runs if are_level(run.box, self.box))
        first = self._before(level[0]) if level and not level[0].text[0].isupper() else None
        if not first or wording.is_finished(first.text):
            return None
        while before := self._before(first):
            first = before
        return first.box.top if self._opens(first) else None

    def _before(self, run: Run) -> Run | None:
        box, unit = run.box, self.unit
        for other in self.runs:
            is_over = other.box.center.y < box.top < other.box.bottom + LINE_GAP * unit
            if is_over and abs(other.box.left - box.left) < unit:
                return other
        return None

    def _opens(self, run: Run) -> bool:
        is_first = wording.is_sentence(run.text) and not run.text[0].islower()
        return is_first and not self._before(run)
