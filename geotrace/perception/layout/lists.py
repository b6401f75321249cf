"""Telling the numbers of problems from those of a page's other lists: directions, formulae, steps,
choices, tables of marks and answers. A list is known by what its entries say, and by what it
stands under. Lengths are in capitals' heights."""

from __future__ import annotations

import math
import re
from collections.abc import Sequence
from typing import NamedTuple

from geotrace.figure.geometry import Box
from geotrace.perception.layout import wording
from geotrace.perception.layout.asides import may_matter
from geotrace.perception.layout.entries import (
    ENTRY_GAP,
    NARROWEST_COLUMN,
    NESTED,
    PARTICULAR,
    Entry,
    Outline,
)
from geotrace.perception.layout.headings import (
    Heading,
    is_for_several,
)
from geotrace.perception.layout.numbering import CHAPTER, SAME_COLUMN, Marker
from geotrace.perception.layout.parts import Diagram, Run, are_level
from geotrace.perception.layout.passages import as_prose, has_substance
from geotrace.perception.layout.relevance import bears_on_answer

# More numbers than a page has problems and choices are a table's.
MOST_ENTRIES = 200
MOST_IN_HEAD = 6  # runs, in the head of a table
# What follows a number in a table of marks.
_OUT_OF = re.compile(r"[A-Za-z &]*/ ?\d+")


class Count(NamedTuple):
    """How far a sequence of numbers has come."""

    style: str
    value: int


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
    return [_weighed(e, last) for e in page.entries if e not in page.passed], page.matter


def _weighed(entry: Entry, last: Count | None) -> Marker:
    """A number that need not be one by its place is one by what it opens."""
    marker = entry.marker._replace(poses=entry.poses)
    counts_on = entry.poses and last == (marker.style, marker.value - 1)
    opens = entry.is_sure and marker.style == "brackets" and marker.rest[:1].isupper()
    return marker._replace(weight=max(marker.weight, 0.3)) if counts_on or opens else marker


def _most(found: Sequence[bool]) -> bool:
    return 2 * sum(found) >= len(found)


def _is_title(entry: Entry, problems: Sequence[Entry]) -> bool:
    """Whether a number with a few words after it is that of a chapter or a section."""
    style = entry.marker.style
    is_odd = bool(problems) and all(problem.marker.style != style for problem in problems)
    is_over = any(entry.holds(problem.box) for problem in problems)
    return style != "word" and wording.word_count(entry.first) > 0 and (is_odd or is_over)


def _are_footnotes(listed: Sequence[Entry], over: Sequence[Run]) -> bool:
    is_asked = wording.QUESTION.search(as_prose([run.text for run in reversed(over)]))
    return bool(is_asked) and all(
        wording.is_sentence(entry.first) and not may_matter(entry.first) for entry in listed
    )


class _Lists(Outline):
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
        super().__init__(markers, runs, diagrams, unit)
        self.last = last
        self.problems = [e for e in self.entries if e.poses and e.marker.style != "example"]
        self.passed: set[Entry] = set()
        self.matter: set[Run] = set()

    def sift(self) -> None:
        seen: set[Entry] = set()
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

    def _is_decimal(self, entry: Entry) -> bool:
        """Whether a number such as 2.1 is that of a section, or of a part of problem 2."""
        marker = entry.marker
        if marker.style != "dotted":
            return False
        whole = {e.marker.value for e in self.problems if e.holds(entry.box) and e is not entry}
        whole |= {self.last.value} if self.last else set()
        is_titled = marker.run.text[0].isdigit() and entry.first and not has_substance(entry.first)
        is_named = marker.run.text[0].isalpha() and not any(
            e.marker.style == "word" for e in self.problems
        )
        return (marker.value // CHAPTER in whole and not is_named) or bool(is_titled)

    def _over(self, entry: Entry) -> list[Run]:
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

    def _heads_another(self, heading: Box, entry: Entry) -> bool:
        """Whether a heading is that of a column to the entry's right."""
        return heading.left > entry.box.left + NARROWEST_COLUMN * self.unit and any(
            m.style != entry.marker.style
            and abs(m.box.left - heading.left) < self.unit
            and m.box.top > heading.top
            for m in self.markers
        )

    def _list_from(self, first: Entry, seen: set[Entry], is_worked: bool) -> list[Entry]:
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
                    or (wording.is_sentence(entry.first) and PARTICULAR.search(entry.first))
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

    def _are_parted(self, entry: Entry, other: Entry) -> bool:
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

    def _judge(self, listed: list[Entry], over: list[Run], kind: Heading | None) -> None:
        """Pass over a list, unless it is of problems. `kind` is that of the heading `over` it."""
        first = listed[0]
        others = [e for e in self.problems if e not in listed and e not in self.passed]
        parent = next((e for e in others if over and e.marker.run is over[-1]), None)
        is_rubric = len(listed) > 1 and _most([entry.is_rubric for entry in listed])
        is_posed = _most([entry.poses for entry in listed]) and not is_rubric
        leads_on = self._leads_on(listed[-1], others)
        if kind != "back" and self._counts_on(first, others):
            return
        if is_posed and (leads_on or not others):
            return
        is_instructed = self._is_instructed(first, over, kind, parent)
        is_asking = _most([entry.asks for entry in listed])
        # A heading that is some lines away may have had its own list, with bullets.
        is_free = is_instructed or (len(over) > 2 and (is_asking or leads_on))
        is_headed = kind not in (None, "problems") and not is_free
        is_empty = not any(has_substance(e.first) or e.poses for e in listed)
        head = [run for run in over[:MOST_IN_HEAD] if wording.TALLY.fullmatch(run.text)]
        if is_rubric or (is_headed and (len(listed) > 1 or (kind == "back" and others))):
            self.passed.update(listed)
            # Hints and notes under a problem may be its conditions.
            if kind == "solution":
                self._erase([e for e in listed if not wording.CONDITION.search(e.first)], [])
            elif parent:
                self._erase([e for e in listed if not bears_on_answer(e.first)], [])
            elif kind != "notes" or not any(e.is_over(first.box) for e in others):
                self._erase(listed, over[-1:] if kind == "notes" else [])
        elif len(listed) == 1 and not (is_empty and _is_title(first, others)):
            return
        elif (is_empty and head) or all(_OUT_OF.fullmatch(entry.first) for entry in listed):
            self.passed.update(listed)
            self._erase(listed, head)
        elif is_instructed or (kind == "problems" and not (is_empty and others)):
            return
        elif parent:
            if not (is_asking and self._starts_again(listed, parent, others)):
                self.passed.update(listed)
                self._erase(listed if _are_footnotes(listed, over) else [], [])
        elif (others or self.last) and not (is_asking or leads_on):
            self.passed.update(listed)

    def _starts_again(self, listed: list[Entry], before: Entry, others: list[Entry]) -> bool:
        """Whether a list is of a problem's own rank, and the problems do not count on past it."""
        following = before.marker.value + 1
        goes_on = following > listed[-1].marker.value + 1 and any(
            e.marker.value == following and self._are_peers(e, before) for e in others
        )
        return self._are_peers(listed[0], before) and not goes_on

    def _erase(self, listed: Sequence[Entry], headings: Sequence[Run]) -> None:
        self.matter.update(headings, *(entry.opening for entry in listed))

    def _are_peers(self, entry: Entry, other: Entry) -> bool:
        inset = abs(entry.box.left - other.box.left) / self.unit
        return entry.marker.style == other.marker.style and not NESTED < inset < NARROWEST_COLUMN

    def _counts_on(self, first: Entry, problems: Sequence[Entry]) -> bool:
        """Whether it has the number after a problem's, which no other problem has."""
        marker = first.marker
        values = {e.marker.value for e in problems if self._are_peers(first, e)}
        follows = marker.value - 1 in values or self.last == (marker.style, marker.value - 1)
        return follows and marker.value not in values

    def _leads_on(self, last: Entry, problems: Sequence[Entry]) -> bool:
        """Whether the problems are numbered on from it."""
        values = [e.marker.value for e in problems if self._are_peers(last, e)]
        return min(values, default=0) == last.marker.value + 1

    def _is_instructed(
        self, first: Entry, over: Sequence[Run], kind: Heading | None, parent: Entry | None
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

    def _parts_of(self, problem: Entry) -> list[Entry]:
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
        is_stated = has_substance(text) and bool(PARTICULAR.search(text))
        is_own = is_stated and not (wording.SITTING.search(text) or is_for_several(text))
        return inner if is_one_of_several or (is_own and marker.style != "bare") else []
