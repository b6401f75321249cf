"""Choosing a page's numbering by how well it parts the page into problems, and mending its slips
from the numbers on either side. Lengths are in capitals' heights."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from geotrace.figure.geometry import Box
from geotrace.perception.annotation.boxes import share_inside
from geotrace.perception.layout import wording
from geotrace.perception.layout.cells import with_rises
from geotrace.perception.layout.labels import Label, labels_in
from geotrace.perception.layout.lists import Count, sift
from geotrace.perception.layout.numbering import (
    CHAPTER,
    Marker,
    Territory,
    best_sequence,
    find_markers,
    opens_line,
    top_level,
    value_of,
    with_margins,
)
from geotrace.perception.layout.parts import LINE_GAP, Run, are_level
from geotrace.perception.layout.passages import has_substance
from geotrace.perception.layout.sorting import PageLayout

MOST_SERIES = 4  # that are tried on one page, from the longest
WORD_GAP = 1.5  # the widest space between a word and its number, in a justified line
MOST_LABELS = 200  # more are a table's
# How a number is written in each style, so that `find_markers` takes it as one.
_WRITTEN = {"word": "Question {}.", "bracket": "{})", "brackets": "({})", "dotted": "Q{}."}
# What OCR may make of a number, before the capital that opens its problem.
_SLIP = re.compile(
    r"[^A-Za-z\s]{1,5}(?= ?[A-Z]|$)|[(\[]?[A-Za-z\d]{1,2}[.,:)\]]?(?=$| [A-Z][a-z ])"
)
# A title's number, which is no problem's unless another page counts on from it.
_TITLE = re.compile(
    r"grade|year|class|form|unit|chapter|lesson|topic|paper|test|quiz|exam|week|term|sheet|work"
    r"|level|set|module|version|math|homework"
)
_DATE = re.compile(r"\b(?:19|20)\d\d\b|\d/\d\d?/\d")


class Numbering(NamedTuple):
    """The problems' numbers, and a page's runs without its `matter`, which is no problem's."""

    markers: list[Marker]
    runs: list[Run]
    matter: set[Run]


def choose_numbering(
    layout: PageLayout,
    unit: float,
    last: Count | None = None,
    goes_on: bool = False,
) -> Numbering:
    """The numbers in a usual form, unless a series in some other form opens more problems. `last`
    is the number that the page before ended with, and the paper `goes_on` if another follows."""
    page, runs = _Page(layout, unit, last), _with_whole_labels(layout.runs, unit)
    best = usual = page.numbering(runs)
    seen = {marker.run for marker in find_markers(runs, layout.diagrams, unit)}
    for series in page.series(runs, may_start=goes_on and not last and not usual.markers):
        # Numbers in a usual form have been judged already.
        if not seen >= {marker.run for marker in series} and page.may_lead(series, usual):
            other = page.numbering(_rewritten(runs, series, usual.markers))
            best = max(best, other, key=page.problems)
    return page.mended(page.pruned(best))


def _with_whole_labels(runs: Sequence[Run], unit: float) -> list[Run]:
    """A word and its number may be parted by a wide space, or be set one over the other."""
    kept = list(runs)
    for word in runs:
        if not re.fullmatch(r"[A-Z][A-Za-z]+\.?", word.text) or not any(
            labels_in(f"{word.text} 1")
        ):
            continue
        box = word.box
        for run in kept:
            is_after = are_level(box, run.box) and 0 < run.box.left - box.right < WORD_GAP * unit
            is_under = (
                run.text.isdigit()
                and 0 < run.box.top - box.bottom < LINE_GAP * unit
                and box.left - unit < run.box.left < box.right
                # The head of a table has other heads beside it.
                and sum(are_level(r.box, box) for r in runs if wording.TALLY.fullmatch(r.text)) < 2
            )
            if (is_after and re.match(r"\d+(?:[.:)]|$)", run.text)) or is_under:
                whole = box._replace(right=max(box.right, run.box.right))
                kept = [other for other in kept if other not in (word, run)]
                kept.append(Run(whole, f"{word.text} {run.text}"))
                break
    return kept


def _rewritten(runs: Sequence[Run], series: Sequence[Marker], usual: Sequence[Marker]) -> list[Run]:
    """With the numbers of a series in a usual form: that of any which are read already."""
    texts = {}
    members = {marker.run for marker in series}
    known = next((marker.style for marker in usual if marker.run in members), None)
    for marker in series:
        style = "word" if marker.style == "word" else known or marker.style
        texts[marker.run] = f"{_WRITTEN.get(style, '{}.').format(marker.label)} {marker.rest}"
    return [Run(run.box, texts.get(run, run.text).strip()) for run in runs]


class _Page:
    def __init__(self, layout: PageLayout, unit: float, last: Count | None) -> None:
        self.layout, self.diagrams, self.unit, self.last = layout, layout.diagrams, unit, last

    def numbering(self, runs: Sequence[Run]) -> Numbering:
        found = find_markers(runs, self.diagrams, self.unit)
        found, matter = sift(found, runs, self.diagrams, self.unit, self.last)
        kept = [run for run in runs if run not in matter]
        return Numbering(
            top_level(found, kept, self.diagrams, self.unit) if kept else [], kept, matter
        )

    def problems(self, numbering: Numbering) -> int:
        return sum(self._posing(numbering.markers, numbering.runs))

    def _texts(self, markers: Sequence[Marker], runs: Sequence[Run]) -> list[str]:
        """What stands before the first marker, and then under each."""
        territory, texts = Territory(markers, self.unit), [""] * (len(markers) + 1)
        rests = {marker.run: marker.rest for marker in markers}
        for run in sorted(runs, key=lambda run: run.box.center.y):
            texts[territory.owner(run.box)[0] + 1] += f" {rests.get(run, run.text)}"
        return [text.strip() for text in texts]

    def _posing(self, markers: Sequence[Marker], runs: Sequence[Run]) -> list[bool]:
        """Whether each marker has a question or a figure under it."""
        territory = Territory(markers, self.unit)
        drawn = {territory.owner(diagram.box, drawn=True)[0] for diagram in self.diagrams}
        texts = self._texts(markers, runs)[1:]
        return [k in drawn or bool(wording.QUESTION.search(text)) for k, text in enumerate(texts)]

    def series(self, runs: Sequence[Run], may_start: bool) -> list[list[Marker]]:
        """Those that count up. One number alone must count on from the page before, or it
        `may_start` the paper's if it is the last before the page's question."""
        labelled = [
            (label, run)
            for run in runs
            for label in labels_in(run.text)
            if opens_line(run, runs, self.unit)
        ]
        kinds: dict[Label, list[Marker]] = {}
        for label, run in labelled if len(labelled) <= MOST_LABELS else ():
            kind = next((other for other in kinds if label.is_like(other)), label)
            kinds.setdefault(kind, []).append(_marker(label, run))
        found, alone = [], []
        for kind, markers in kinds.items():
            series = best_sequence(markers, self.unit)
            steps = [b.value - a.value == 1 for a, b in pairwise(series)]
            if steps and 2 * sum(steps) >= len(steps):
                found.append(series)
            elif self.last:
                found += [[m] for m in markers if m.value == self.last.value + 1 and _is_marked(m)]
            elif may_start and kind.shape and not _TITLE.match(kind.shape):
                alone += [[marker] for marker in markers if not _DATE.search(marker.run.text)]
        found += sorted(alone, key=lambda series: -series[0].box.top)
        posing = [(sum(self._posing(with_margins(s, runs, self.unit), runs)), s) for s in found]
        posing = [pair for pair in posing if 2 * pair[0] > len(pair[1])]
        return [series for _, series in sorted(posing, key=lambda pair: -pair[0])[:MOST_SERIES]]

    def may_lead(self, series: Sequence[Marker], usual: Numbering) -> bool:
        """Whether it may be of problems, and is not the parts of one."""
        if {marker.run for marker in usual.markers} & {marker.run for marker in series}:
            return True
        first = series[0]
        over = [marker for marker in usual.markers if marker.box.top < first.box.top]
        if over and over[-1].style == "word" and over[-1].poses and first.value % CHAPTER == 1:
            return over[-1].run.text.lower().startswith("ex") and first.style == "word"
        stem = [run.text for run in usual.runs if run.box.bottom < first.box.top]
        is_given = any(wording.is_sentence(line) and wording.MATHS.search(line) for line in stem)
        is_drawn = any(diagram.box.bottom < first.box.top for diagram in self.diagrams)
        return not (first.value % CHAPTER == 1 and (is_given or is_drawn and over))

    def pruned(self, numbering: Numbering) -> Numbering:
        """Without the first numbers, if the count breaks after them and they open no task."""
        markers, runs, _ = numbering
        steps = [b.value - a.value for a, b in pairwise(markers)]
        end = next((k for k, step in enumerate(steps, 1) if step != 1), 0)
        if not end or (self.last and markers[0].value == self.last.value + 1):
            return numbering
        posing, texts = self._posing(markers, runs), self._texts(markers, runs)[1 : end + 1]
        is_roman = end == 1 and markers[0].run.text.startswith("I")
        is_idle = not any(posing[:end]) and not any(map(has_substance, texts))
        is_stray = (is_roman or is_idle) and all(posing[end:])
        return numbering._replace(markers=markers[end:]) if is_stray else numbering

    def mended(self, numbering: Numbering) -> Numbering:
        """With each number that OCR misread, where the others show its place and its value."""
        markers, runs, _ = numbering
        for run, token in self._slips(markers, runs):
            for index, marker in self._places(markers, run, token):
                tried = [*markers[:index], marker, *markers[index:]]
                raised = with_rises(tried, self.layout._replace(runs=runs), self.unit)
                if all(self._posing(raised, runs)[max(index - 1, 0) : index + 2]):
                    markers = tried
                    break
        return numbering._replace(markers=markers)

    def _slips(self, markers: Sequence[Marker], runs: Sequence[Run]) -> Iterator[tuple[Run, str]]:
        """The few characters that open a line where a number would: flush with one, and left of
        the lines of text. Those under the numbers come first, and then those over them."""
        unit, taken = self.unit, {marker.run for marker in markers}
        top = min((marker.box.top for marker in markers), default=0)
        names = {re.split(r"[\d.]", m.run.text)[0] for m in markers if m.style == "word"}
        named = re.compile(
            rf"(?:{'|'.join(map(re.escape, names)) or '(?!)'})\S{{0,3}}(?= [A-Z:]|$)"
        )
        unread = [
            Run(box._replace(top=box.top + unit / 2), wording.UNREAD)
            for box in self.layout.emblems
            if not any(share_inside(marker.run.box, box) for marker in markers)
        ]
        for run in sorted(
            (*runs, *unread), key=lambda run: (run.box.top < top, abs(run.box.top - top))
        ):
            token, box = named.match(run.text) or _SLIP.match(run.text), run.box
            if not token or run in taken or wording.BLANK in token[0]:
                continue
            if wording.PART.match(run.text) or wording.CHOICE.match(run.text):
                continue
            is_flush = any(self._are_flush(marker.run.box, box) for marker in markers)
            words = [r for r in runs if are_level(r.box, box) and r.box.left >= box.left]
            leads = token.re is named or any(wording.is_sentence(r.text) for r in words)
            if is_flush and (token[0] == run.text or leads and opens_line(run, runs, unit)):
                yield run, token[0]

    def _places(
        self, markers: Sequence[Marker], run: Run, token: str
    ) -> Iterator[tuple[int, Marker]]:
        """Where it may stand among the markers: in a gap in their count, or at an end of it if it
        is most of the number that is due there."""
        rest = run.text[len(token) :].strip()
        for index in range(len(markers) + 1):
            before, after = markers[index - 1 : index], markers[index : index + 1]
            if not all(self._precedes(m.run.box, run.box) for m in before):
                continue
            if not all(self._precedes(run.box, m.run.box) for m in after):
                continue
            model = (before or after)[0]
            value = model.value + (1 if before else -1)
            label = re.sub(r"\d+$", str(value % CHAPTER), model.label)
            if before and after:
                fits = value < after[0].value
            else:
                fits = value % CHAPTER > 0 and _is_most_of(token, label)
            if fits and not wording.is_finished(rest[:1]):
                flush = (m.margin for m in markers if self._are_flush(m.run.box, run.box))
                yield index, Marker(label, value, run, rest, model.style, margin=next(flush, None))

    def _are_flush(self, one: Box, other: Box) -> bool:
        offsets = one.left - other.left, 2 * (one.center.x - other.center.x)
        return min(map(abs, offsets)) < self.unit

    def _precedes(self, first: Box, second: Box) -> bool:
        """Down one column, or else along a row or on to another column."""
        is_in_column = abs(first.left - second.left) < 3 * self.unit
        is_later_row = second.top > first.bottom
        return is_later_row or (not is_in_column and second.left > first.left)


def _marker(label: Label, run: Run) -> Marker:
    if label.section:
        number = f"{label.section}.{label.value}"
        style = "word" if label.shape else "dotted"
        return Marker(number, value_of(number), run, label.rest, style)
    return Marker(str(label.value), label.value, run, label.rest, "word" if label.shape else "stop")


def _is_marked(marker: Marker) -> bool:
    """Whether there is more to it than a number alone, which may be the page's."""
    return not marker.run.text.isdigit()


def _is_most_of(token: str, label: str) -> bool:
    """
    >>> [_is_most_of(token, "11") for token in ("1", "1\ufffd", "ll.", "4", "-")]
    [True, True, True, False, False]
    """
    number = re.sub("^[A-Za-z]{3,}", "", token)
    digits = re.sub(r"\D", "", number.translate(str.maketrans("lIOoSBZg", "11005829")))
    wanted = label.replace(".", "")
    if wording.UNREAD in token:
        return digits.lstrip("0") in wanted
    return bool(digits) and (digits.lstrip("0") == wanted or len(wanted) > 1 and digits in wanted)
