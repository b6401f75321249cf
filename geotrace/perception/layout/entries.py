"""What stands under each number of a page, and whether that reads like a problem. Lengths are in
capitals' heights."""

from __future__ import annotations

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass

from geotrace.figure.geometry import Box
from geotrace.perception.layout import wording
from geotrace.perception.layout.headings import (
    Heading,
    heading_of,
)
from geotrace.perception.layout.numbering import SAME_COLUMN, Marker
from geotrace.perception.layout.parts import LINE_GAP, Diagram, Run, are_level
from geotrace.perception.layout.passages import as_prose, has_substance, lines_of
from geotrace.perception.layout.relevance import GEOMETRY, conventions_set_by

# A list within a problem is set in by more than this, which a number's second digit is not.
NESTED = 1.4
NARROWEST_COLUMN = 10.0
# The most space between two entries of a list that is set close.
ENTRY_GAP = 3.0

_NUMBER = re.compile(r"(?<![A-Z]\.)(?<!\d)\d(?!\d*-?D\b)")  # and no code, as G.8 and 3D are
# A number, a length's name or a mention of the figure, as no learning objective has.
PARTICULAR = re.compile(
    rf"{_NUMBER.pattern}|(?<!\.)\b(?!NOT|ALL|ONE|ANY|ONLY|THE|MUST)[A-Z]{{2,4}}\b(?!\.\w)|[∠△α-ω]"
    r"|\b(?:diagram|figure|shown|shaded|below|above|marked)\b"
)
# One sentence on π or on the answers, as "Round 2.46 to the nearest tenth" is not.
_FOR_ANSWERS = re.compile(r"[A-Z][a-z]+ [^=]*(?:\banswers\b|π|\bpi\b)(?:(?!\. ).)*")
# A gap to fill, or choices to end a sentence with.
_OPEN = re.compile(
    rf"\w {wording.BLANK}|(?:\b(?:is|are|be|to|equals)|=) ?:?$|\(?[Aa][.)] .*[Bb][.)] "
)


@dataclass(eq=False)
class Entry:
    """All that stands under a number, as far as the next of its rank. `opening` is its first
    paragraph. It `asks` if it sets any task, and `poses` one if that is about a particular thing.
    It `is_sure` to be a problem if it has a figure, or asks about numbers."""

    marker: Marker
    region: Box
    opening: list[Run]
    first: str
    is_rubric: bool
    asks: bool
    poses: bool
    is_sure: bool

    @property
    def box(self) -> Box:
        return self.marker.box

    @property
    def bottom(self) -> float:
        return max(run.box.bottom for run in self.opening)

    def holds(self, box: Box) -> bool:
        return _holds(self.region, box)

    def is_over(self, box: Box) -> bool:
        return _holds(self.region._replace(bottom=math.inf), box)


def _holds(region: Box, box: Box) -> bool:
    return region.left < box.left < region.right and region.top < box.center.y < region.bottom


def _is_direction(text: str) -> bool:
    """Whether an entry speaks to candidates, and is no problem that happens to use such a word.
    It may still bear on the answers, as one that gives π does.

    >>> [_is_direction(s) for s in ("Write in pen.", "A pen is 8 m long.", "Find a pen's area.")]
    [True, False, False]
    """
    is_problem = wording.MEASURE.search(text) or (
        wording.QUESTION.search(text) and (GEOMETRY.search(text) or re.search(r"\d.*\?", text))
    )
    is_convention = _FOR_ANSWERS.fullmatch(text) and conventions_set_by(text)
    return bool(wording.SITTING.search(text) or is_convention) and not is_problem


def _prose(runs: Sequence[Run]) -> str:
    lines = lines_of([run for run in runs if run.text])
    return wording.MARKS.sub("", as_prose([line.text for line in lines])).strip()


class Outline:
    """A page's `headings`, its `entries` and its `runs`, the last two from the top down."""

    def __init__(
        self,
        markers: Sequence[Marker],
        runs: Sequence[Run],
        diagrams: Sequence[Diagram],
        unit: float,
    ) -> None:
        self.markers = sorted(markers, key=lambda marker: (marker.box.top, marker.box.left))
        self.runs = sorted(runs, key=lambda run: run.box.center.y)
        self.diagrams, self.unit = diagrams, unit
        numbered = {marker.run for marker in markers if marker.style not in ("example", "dotted")}
        self.headings = {
            run: kind
            for run in runs
            if run not in numbered and (kind := heading_of(run.text)) and self._is_alone(run)
        }
        for marker in markers:
            if titled := self._section_title(marker):
                self.headings.update([titled])
                self.markers.remove(marker)
        self.entries = [self._entry(marker) for marker in self.markers]

    def _is_alone(self, run: Run) -> bool:
        """Whether it is no tag after a problem's number, nor the end of a sentence."""
        box, unit = run.box, self.unit
        return not any(
            are_level(other.box, box)
            and 0 < box.left - other.box.right < ENTRY_GAP * unit
            or -unit / 2 < box.top - other.box.bottom < LINE_GAP * unit
            and abs(other.box.left - box.left) < unit
            and wording.LEADS_ON.search(other.text)
            for other in self.runs
        )

    def _section_title(self, marker: Marker) -> tuple[Run, Heading] | None:
        """Such as "2. Exercises", over a list with numbers of its own."""
        box = marker.box
        later = [run for run in self.runs if run.box.bottom > box.top and run.box.right > box.left]
        line = [run for run in later if are_level(run.box, box)]
        kind = heading_of(" ".join(run.text for run in sorted(line)))
        under = [run for run in later if run not in line][:2]
        is_over_list = any(
            other.run in under and (other.style, other.value) != (marker.style, marker.value + 1)
            for other in self.markers
        )
        return (max(line), kind) if kind and is_over_list and marker.style != "example" else None

    def _region(self, marker: Marker) -> Box:
        box, unit = marker.box, self.unit
        peers = [m for m in self.markers if m.style == marker.style and m is not marker]
        beyond = (m.box.left for m in peers if m.box.left > box.left + NARROWEST_COLUMN * unit)
        right = min(beyond, default=math.inf) - unit
        is_centred = marker.style in ("word", "dashes") and not any(
            m.box.right < box.left for m in peers
        )
        left = -math.inf if is_centred else box.left - 2 * SAME_COLUMN * unit
        ends = [
            other.box
            for other in self.markers
            if (other in peers and other.box.left < box.left + NESTED * unit)
            or (other.weight > 0 and other.style != marker.style and self._outranks(other, marker))
        ]
        ends += [run.box for run, kind in self.headings.items() if kind != "notes"]
        ends += [r.box for r in self.runs if r.box.left < left and r.box.right > box.right + unit]
        below = (b.top for b in ends if b.top > box.center.y and b.right > left and b.left < right)
        return Box(left, box.top - unit / 2, right, min(below, default=math.inf) - unit / 4)

    def _outranks(self, marker: Marker, other: Marker) -> bool:
        return marker.style == "word" or (
            other.style != "word" and marker.box.left < other.box.left - self.unit
        )

    def _entry(self, marker: Marker) -> Entry:
        region, unit = self._region(marker), self.unit
        own = [r for r in self.runs if r is not marker.run and _holds(region, r.box)]
        others = {m.run for m in self.markers if m.weight > 0 or m.style == marker.style}
        opening, bottom = [marker.run], marker.box.bottom
        for run in own:
            if not are_level(run.box, marker.box):
                if run.box.top > bottom + LINE_GAP * unit or run in others or run in self.headings:
                    break
                if wording.is_finished(opening[-1].text) and run.box.left < marker.box.left + unit:
                    break
            opening.append(run)
            bottom = max(bottom, run.box.bottom)
        first, text = (
            _prose([Run(marker.run.box, marker.rest), *part]) for part in (opening[1:], own)
        )
        is_drawn = any(_holds(region, d.box._replace(left=d.box.center.x)) for d in self.diagrams)
        # Such as "Practice question" is a title, over a problem.
        is_titled = not has_substance(first) and wording.QUESTION.search(text)
        is_rubric = marker.style != "word" and _is_direction(first) and not is_titled
        asks = bool(
            wording.TASK.search(text) or wording.QUESTION.search(text) or _OPEN.search(text)
        )
        is_terse = is_drawn and not wording.is_sentence(first)
        poses = is_terse or (asks and (is_drawn or bool(PARTICULAR.search(text))))
        # Such a number opens a line of a paragraph, or a title over the first of the problems.
        is_stray = marker.weight < -0.5 or (marker.weight < 0 and not marker.rest and not is_drawn)
        after = next((run for run in own if run not in opening), None)
        is_title = bool(wording.word_count(first)) and not has_substance(first)
        is_title &= any(m.run is after and m.style == marker.style for m in self.markers)
        is_idle = is_rubric or is_stray or is_title
        asks, poses = asks and not is_idle, poses and not is_idle
        is_put = wording.QUESTION.search(text) or _OPEN.search(text)
        is_sure = poses and (is_drawn or bool(is_put and _NUMBER.search(text)))
        return Entry(marker, region, opening, first, is_rubric, asks, poses, is_sure)
