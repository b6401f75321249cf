"""Telling the numbers of problems from those of a page's other lists: directions, formulae, steps,
choices, tables of marks and answers. A list is known by what its entries say, and by what it
stands under. Lengths are in capitals' heights."""

from __future__ import annotations

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from geotrace.figure.geometry import Box
from geotrace.perception.layout import wording
from geotrace.perception.layout.asides import may_matter
from geotrace.perception.layout.headings import (
    Heading,
    heading_of,
    is_about_sitting,
    is_for_several,
)
from geotrace.perception.layout.numbering import CHAPTER, SAME_COLUMN, Marker
from geotrace.perception.layout.parts import LINE_GAP, Diagram, Run, are_level
from geotrace.perception.layout.passages import as_prose, has_substance, lines_of

# A list within a problem is set in by more than this, which a number's second digit is not.
NESTED = 1.4
NARROWEST_COLUMN = 10.0
# The most space between two entries of a list that is set close.
ENTRY_GAP = 3.0
# More numbers than a page has problems and choices are a table's.
MOST_ENTRIES = 200

_NUMBER = re.compile(r"(?<![A-Z]\.)(?<!\d)\d(?!\d*-?D\b)")  # and no code, as G.8 and 3D are
# A number, a length's name or a mention of the figure, as no learning objective has.
_PARTICULAR = re.compile(
    rf"{_NUMBER.pattern}|(?<!\.)\b(?!NOT|ALL|ONE|ANY|ONLY|THE|MUST)[A-Z]{{2,4}}\b(?!\.\w)|[∠△α-ω]"
    r"|\b(?:diagram|figure|shown|shaded|below|above|marked)\b"
)
# A gap to fill, or choices to end a sentence with.
_OPEN = re.compile(
    rf"\w {wording.BLANK}|(?:\b(?:is|are|be|to|equals)|=) ?:?$|\(?[Aa][.)] .*[Bb][.)] "
)


class Count(NamedTuple):
    """How far a sequence of numbers has come."""

    style: str
    value: int


@dataclass(eq=False)
class _Entry:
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


def sift(
    markers: Sequence[Marker],
    runs: Sequence[Run],
    diagrams: Sequence[Diagram],
    unit: float,
    last: Count | None = None,
) -> tuple[list[Marker], set[Run]]:
    """The markers that may be problems' numbers, and the runs that are no part of any problem.
    `last` is the number that the page before ended with."""
    if len(markers) > MOST_ENTRIES:
        return list(markers), set()
    page = _Lists(markers, runs, diagrams, unit, last)
    page.sift()
    kept = [e.marker._replace(poses=e.poses) for e in page.entries if e not in page.passed]
    return kept, page.matter


def _holds(region: Box, box: Box) -> bool:
    return region.left < box.left < region.right and region.top < box.center.y < region.bottom


def _prose(runs: Sequence[Run]) -> str:
    lines = lines_of([run for run in runs if run.text])
    return wording.MARKS.sub("", as_prose([line.text for line in lines])).strip()


def _most(found: Sequence[bool]) -> bool:
    return 2 * sum(found) >= len(found)


class _Lists:
    """`passed` are the entries that are no problems. Their words stay with the problem that they
    stand under, unless they are `matter`."""

    def __init__(
        self,
        markers: Sequence[Marker],
        runs: Sequence[Run],
        diagrams: Sequence[Diagram],
        unit: float,
        last: Count | None,
    ) -> None:
        self.markers = sorted(markers, key=lambda marker: (marker.box.top, marker.box.left))
        self.runs = sorted(runs, key=lambda run: run.box.center.y)
        self.diagrams, self.unit, self.last = diagrams, unit, last
        numbered = {marker.run for marker in markers if marker.style not in ("example", "dotted")}
        self.headings = {
            run: kind
            for run in runs
            if run not in numbered and (kind := heading_of(run.text)) and self._is_alone(run)
        }
        self.entries = [self._entry(marker) for marker in self.markers]
        self.problems = [e for e in self.entries if e.poses and e.marker.style != "example"]
        self.passed: set[_Entry] = set()
        self.matter: set[Run] = set()

    def sift(self) -> None:
        seen: set[_Entry] = set()
        for first in sorted(self.entries, key=lambda entry: entry.marker.value):
            if first in seen or first.marker.style == "example":
                continue
            over = self._over(first)
            kind = self.headings.get(over[-1]) if over else None
            is_close = len(over) == 1 and first.marker.value == 1
            if not first.is_sure or (is_close and kind in ("solution", "back")):
                listed = self._list_from(first, seen, kind in ("solution", "example", "back"))
                seen.update(listed)
                self._judge(listed, over, kind)
        self.passed.update(e for e in self.entries if self._is_decimal(e))
        for entry in self.problems:
            if entry not in self.passed:
                self.passed.update(self._parts_of(entry))
        if any(e not in self.passed and e.marker.weight > 0 for e in self.problems):
            self.passed.update(e for e in self.entries if e.marker.style == "example")

    def _is_decimal(self, entry: _Entry) -> bool:
        """Whether a number such as 2.1 is that of a section, or of a part of problem 2."""
        marker = entry.marker
        if marker.style != "dotted":
            return False
        whole = {e.marker.value for e in self.problems if e.holds(entry.box) and e is not entry}
        whole |= {self.last.value} if self.last else set()
        is_titled = marker.run.text[0].isdigit() and entry.first and not has_substance(entry.first)
        return marker.value // CHAPTER in whole or bool(is_titled)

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

    def _entry(self, marker: Marker) -> _Entry:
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
        is_rubric = marker.style != "word" and is_about_sitting(first)
        asks = bool(
            wording.TASK.search(text) or wording.QUESTION.search(text) or _OPEN.search(text)
        )
        is_terse = is_drawn and not wording.is_sentence(first)
        poses = is_terse or (asks and (is_drawn or bool(_PARTICULAR.search(text))))
        # Such a number opens a line of a paragraph, or a title over the first of the problems.
        is_stray = marker.weight < -0.5 or (marker.weight < 0 and not marker.rest and not is_drawn)
        after = next((run for run in own if run not in opening), None)
        is_title = bool(wording.word_count(first)) and not has_substance(first)
        is_title &= any(m.run is after and m.style == marker.style for m in self.markers)
        is_idle = is_rubric or is_stray or is_title
        asks, poses = asks and not is_idle, poses and not is_idle
        is_put = wording.QUESTION.search(text) or _OPEN.search(text)
        is_sure = poses and (is_drawn or bool(is_put and _NUMBER.search(text)))
        return _Entry(marker, region, opening, first, is_rubric, asks, poses, is_sure)

    def _over(self, entry: _Entry) -> list[Run]:
        """The runs over an entry, upwards, as far as a heading or a problem's number."""
        box, unit = entry.box, self.unit
        lefts = [problem.box.left for problem in self.problems]
        edge = max((x for x in lefts if x < box.left + SAME_COLUMN * unit), default=-math.inf)
        left = edge - unit if any(x < edge - NARROWEST_COLUMN * unit for x in lefts) else -math.inf
        right = min((x for x in lefts if x > box.left + NARROWEST_COLUMN * unit), default=math.inf)
        numbers = {problem.marker.run for problem in self.problems}
        over = []
        for run in reversed(self.runs):
            if run.box.center.y < box.top and run.box.right > left and run.box.left < right - unit:
                if run in self.headings and self._heads_another(run.box, entry):
                    continue
                over.append(run)
                if run in numbers or run in self.headings:
                    break
        return over

    def _heads_another(self, heading: Box, entry: _Entry) -> bool:
        """Whether a heading is that of a column to the entry's right."""
        return heading.left > entry.box.left + NARROWEST_COLUMN * self.unit and any(
            m.style != entry.marker.style
            and abs(m.box.left - heading.left) < self.unit
            and m.box.top > heading.top
            for m in self.markers
        )

    def _list_from(self, first: _Entry, seen: set[_Entry], is_worked: bool) -> list[_Entry]:
        """The entries that count on from one, until a problem does. The steps of what `is_worked`
        may read like problems. OCR may have lost a number."""
        listed, unit = [first], self.unit
        while True:
            last = listed[-1]
            following = [
                entry
                for entry in self.entries
                if entry.marker.style == first.marker.style
                and 0 < entry.marker.value - last.marker.value <= 2
                and entry not in seen
                and entry.box.bottom > first.box.top
                and (entry.box.top > last.box.top or entry.box.left > last.box.right)
                and not self._are_parted(last, entry)
            ]
            for entry in sorted(following, key=lambda e: (e.marker.value, e.box.top, e.box.left)):
                is_close = entry.box.top < last.bottom + ENTRY_GAP * unit
                is_own = entry.first and not (
                    wording.QUESTION.search(entry.first)
                    or (wording.is_sentence(entry.first) and _PARTICULAR.search(entry.first))
                )
                is_next = entry.box.left < last.box.left + NARROWEST_COLUMN * unit or are_level(
                    entry.box, last.box
                )
                if not entry.poses or (
                    is_close and is_next and (is_own or is_worked or not entry.is_sure)
                ):
                    listed.append(entry)
                    break
            else:
                return listed

    def _are_parted(self, entry: _Entry, other: _Entry) -> bool:
        """Whether a problem, a heading or the start of another list comes between two entries."""
        starts = [
            e for e in self.entries if e.is_sure or e.marker.value == 1 and e.marker.weight > 0
        ]
        between = [e.box for e in starts] + [run.box for run in self.headings]
        reach = max(entry.box.left, other.box.left) + NARROWEST_COLUMN * self.unit
        return any(
            entry.box.bottom < box.center.y < other.box.top
            and box.left < reach
            and box.right > entry.box.left - NARROWEST_COLUMN * self.unit
            for box in between
        )

    def _judge(self, listed: list[_Entry], over: list[Run], kind: Heading | None) -> None:
        first = listed[0]
        others = [e for e in self.problems if e not in listed and e not in self.passed]
        parent = next((e for e in others if over and e.marker.run is over[-1]), None)
        is_rubric = len(listed) > 1 and _most([entry.is_rubric for entry in listed])
        if not is_rubric and kind != "back" and self._counts_on(first, others):
            return
        is_instructed = self._is_instructed(first, over, kind, parent)
        is_posed = _most([entry.poses for entry in listed]) and not is_rubric
        if is_posed and (not others or self._leads_on(listed[-1], others)):
            return
        is_asking = _most([entry.asks for entry in listed])
        # A heading that is some lines away may have had its own list, with bullets.
        is_free = len(over) > 2 and (is_asking or self._leads_on(listed[-1], others))
        is_headed = kind not in (None, "problems") and not (is_instructed or is_free)
        if is_rubric or (is_headed and (len(listed) > 1 or kind == "back" and others)):
            self.passed.update(listed)
            if kind == "solution":
                self._erase([e for e in listed if not wording.CONDITION.search(e.first)], [])
            elif kind != "notes" or not any(e.is_over(first.box) for e in others):
                self._erase(listed, over[-1:] * (kind == "notes"))
            return
        is_empty = not any(has_substance(e.first) or e.poses for e in listed)
        is_title = first.marker.style != "word" and any(first.holds(e.box) for e in others)
        if len(listed) == 1 and not (is_title and is_empty and first.first):
            return
        is_table = is_empty and any(wording.TALLY.fullmatch(run.text) for run in over[:6])
        is_table |= all(re.fullmatch(r"[A-Za-z &]*/ ?\d+", entry.first) for entry in listed)
        if is_table:
            self.passed.update(listed)
            self._erase(listed, [run for run in over[:6] if wording.TALLY.fullmatch(run.text)])
        elif is_instructed or (kind == "problems" and not (is_empty and others)):
            return
        elif parent:
            if not (is_asking and self._are_peers(first, parent)):
                self.passed.update(listed)
                is_aside = all(wording.is_sentence(e.first) for e in listed)
                if is_aside and wording.QUESTION.search(as_prose([r.text for r in over[::-1]])):
                    self._erase(listed * (not any(may_matter(e.first) for e in listed)), [])
        elif (others or self.last) and not is_asking and not self._leads_on(listed[-1], others):
            self.passed.update(listed)

    def _erase(self, listed: Sequence[_Entry], headings: Sequence[Run]) -> None:
        self.matter.update(headings, *(entry.opening for entry in listed))

    def _are_peers(self, entry: _Entry, other: _Entry) -> bool:
        inset = abs(entry.box.left - other.box.left) / self.unit
        return entry.marker.style == other.marker.style and not NESTED < inset < NARROWEST_COLUMN

    def _counts_on(self, first: _Entry, problems: Sequence[_Entry]) -> bool:
        """Whether it has the number after a problem's, which no other problem has."""
        marker = first.marker
        values = {e.marker.value for e in problems if self._are_peers(first, e)}
        follows = marker.value - 1 in values or self.last == (marker.style, marker.value - 1)
        return follows and marker.value not in values

    def _leads_on(self, last: _Entry, problems: Sequence[_Entry]) -> bool:
        """Whether the problems are numbered on from it."""
        values = [e.marker.value for e in problems if self._are_peers(last, e)]
        return min(values, default=0) == last.marker.value + 1

    def _is_instructed(
        self, first: _Entry, over: Sequence[Run], kind: Heading | None, parent: _Entry | None
    ) -> bool:
        """Whether a task is set over a list, which then need only give each problem's values."""
        lines = [run for run in over if run not in self.headings]
        if parent:
            lines = [run for run in lines if run.box.left < parent.box.left + self.unit]
            lines = [run for run in lines if run not in parent.opening]
            return self._are_peers(first, parent) and any(is_for_several(r.text) for r in lines)
        return any(
            wording.TASK.search(run.text)
            and not wording.SITTING.search(wording.GROUP.sub("", run.text))
            and (kind in (None, "problems", "notes", "recap") or is_for_several(run.text))
            for run in lines
            if not any(run in entry.opening for entry in self.passed)
        )

    def _parts_of(self, problem: _Entry) -> list[_Entry]:
        """The numbered parts, statements or choices that follow a problem's own words."""
        marker = problem.marker
        inner = [e for e in self.entries if e is not problem and problem.holds(e.box)]
        inner = [e for e in inner if e.box.top > problem.box.center.y and e.marker.style != "word"]
        styles = {e.marker.style for e in inner if e.marker.value == 1}
        inner = [e for e in inner if e.marker.style in styles]
        if not inner or marker.weight < 0 or marker.run.text.lower().startswith("ex"):
            return []
        stem = [r.text for r in self.runs if problem.holds(r.box) and r.box.top < inner[0].box.top]
        is_one_of_several = any(
            abs(e.marker.value - marker.value) == 1 and e.marker.style == marker.style
            for e in self.problems
            if e not in inner
        )
        text = as_prose([problem.first, *stem[1:]])
        is_stated = has_substance(text) and bool(_PARTICULAR.search(text))
        is_own = is_stated and not (wording.SITTING.search(text) or is_for_several(text))
        return inner if is_one_of_several or (is_own and marker.style != "bare") else []
