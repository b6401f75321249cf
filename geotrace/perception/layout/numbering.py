"""Finding the numbers of a page's problems, and which problem each thing on it falls under.
Lengths are in capitals' heights."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import NamedTuple

from geotrace.figure.geometry import Box
from geotrace.perception.layout import wording
from geotrace.perception.layout.parts import Diagram, Run, are_level
from geotrace.perception.layout.passages import has_substance

# Numbers whose left edges are this near stand in one column, though they are set flush right.
SAME_COLUMN = 2.5
# The most numbers that may be skipped between two problems of different columns.
MOST_SKIPPED = 6
# A figure may start this far below its number, since a picture has margins of its own.
FIGURE_DROP = 15.0
# The farthest that a number is set in from the edge of its paragraph.
INDENT = 6.0
# A card's words may begin this far below its number, and this far to the right.
CARD_DROP, CARD_INSET = 22.0, 12.0
MOST_IN_A_ROW = 4  # cards
CHAPTER = 1000  # what the first number of such as 5.12 counts for
# The farthest that a tag in the margin stands before a problem's number.
TAG_REACH = 8.0


class Marker(NamedTuple):
    """The number that opens a problem, or a part's letter, and the `rest` of its run. `style` is
    a key of `wording.NUMBERS`. `weight` is what it adds to a sequence, and is below 0 if it may as
    well be a measure."""

    label: str
    value: int
    run: Run
    rest: str
    style: str = ""
    weight: float = 1.0
    margin: float | None = None  # where its column begins, if that is well to its left
    poses: bool = False  # whether what stands under it is plainly a problem
    rise: float = 0.0  # how far above it its problem begins

    @property
    def box(self) -> Box:
        left, top, right, bottom = self.run.box
        left = left if self.margin is None else self.margin
        return Box(left, top - self.rise, right, bottom - self.rise)


def value_of(label: str) -> int:
    """
    >>> value_of("7"), value_of("5.12"), value_of("1.5.12")
    (7, 5012, 5012)
    """
    *_, chapter, number = f"0.{label}".split(".")
    return CHAPTER * int(chapter) + int(number)


def find_markers(runs: Sequence[Run], diagrams: Sequence[Diagram], unit: float) -> list[Marker]:
    """Every number that opens a line and has something under it."""
    has_romans = any(re.match(r"II[.)]", run.text) for run in runs)
    found, lone, doubtful = [], [], []
    for style, form in wording.NUMBERS.items():
        for run in runs:
            if (match := form.match(run.text)) and opens_line(run, runs, unit):
                if has_romans and match[1] in ("I", "II"):
                    continue
                label = match[1].replace("l", "1").replace("I", "1")
                rest = re.sub(
                    r"^ *(?:[-—:|•►▶]|[★☆][★☆\ufffd]*) ?(?=[A-Z(]|$)", "", run.text[match.end() :]
                )
                marker = Marker(label, int(label), run, rest.strip(), style)
                if style in ("word", "example") or _heads_something(marker, runs, diagrams, unit):
                    found.append(marker._replace(weight=_weight(marker, style, runs, unit)))
                    if found[-1].weight < 0 and not rest and _heads_a_card(marker, runs, unit):
                        doubtful.append(found.pop())
                elif _heads_a_card(marker, runs, unit) or _hangs_low(marker, runs, unit):
                    lone.append(marker)
    every = (*found, *lone, *doubtful)
    in_step = [m for m in (*lone, *doubtful) if any(_are_in_step(m, o, unit) for o in every)]
    found += [m._replace(weight=1.0) for m in in_step] + [m for m in doubtful if m not in in_step]
    for run in runs:
        if (match := wording.DOTTED.match(run.text)) and opens_line(run, runs, unit):
            label = f"{match[2]}.{match[3]}"
            marker = Marker(label, value_of(label), run, run.text[match.end() :].strip(), "dotted")
            if match[1] or _leads_words(run, runs, unit):
                found.append(marker._replace(weight=_weight(marker, "dotted", runs, unit)))
    return found


def without_example_tags(runs: Sequence[Run], unit: float) -> list[Run]:
    """A textbook may name a worked example in the margin, before a problem's number."""
    kept = []
    for run in runs:
        tag = wording.EXAMPLE_TAG.match(run.text)
        if tag and wording.number_in(rest := run.text[tag.end() :].strip()):
            left = run.box.right - run.box.width * len(rest) / len(run.text)
            kept.append(Run(run.box._replace(left=left), rest))
        elif not (tag and not rest) or not any(
            _is_next(run.box, other.box, TAG_REACH * unit)
            and (wording.number_in(other.text) or wording.EACH.search(other.text))
            for other in runs
        ):
            kept.append(run)
    return kept


def top_level(
    found: Sequence[Marker], runs: Sequence[Run], diagrams: Sequence[Diagram], unit: float
) -> list[Marker]:
    """The problems' numbers in their order: the leftmost sequence that is in one style."""
    found = _without_examiners_boxes(found, runs, unit)
    sequences = {
        style: sequence
        for style in (*wording.NUMBERS, "dotted")
        if (sequence := best_sequence([m for m in found if m.style == style], unit))
    }
    if not sequences:
        return []
    # "Exercise 3" alone, over problems that have numbers of their own, is their heading.
    worded = [marker.run.text.lower() for marker in sequences.get("word", ())]
    if len(worded) == 1 and worded[0].startswith("ex") and len(sequences) > 1:
        del sequences["word"]
    # A bare number over all else, and over problems that are numbered otherwise, is the page's.
    bare, top = sequences.get("bare", []), min(run.box.top for run in runs)
    is_alone = len(bare) == 1 and not bare[0].rest and bare[0].box.top < top + unit
    if is_alone and sequences.keys() - {"bare", "brackets"}:
        del sequences["bare"]
    # One that stands just before another kind of number is a count of marks.
    others = [m.box for style in sequences.keys() - {"bare", "brackets"} for m in sequences[style]]
    if bare and all(any(_is_next(m.box, box, 6 * unit) for box in others) for m in bare):
        sequences.pop("bare", None)
    lefts = {style: min(m.box.left for m in found) for style, found in sequences.items()}
    outer = [style for style in sequences if lefts[style] <= min(lefts.values()) + unit]
    if outer[0] == "bare" and len(sequences["bare"]) == 1:
        outer += [
            s for s, its in sequences.items() if len(its) > 2 or sum(m.poses for m in its) > 1
        ]
    markers = max((sequences[style] for style in outer), key=len)
    markers = with_margins(_with_misread(markers, found, unit), runs, unit)
    return [_with_figure_before(marker, markers, runs, diagrams, unit) for marker in markers]


def _without_examiners_boxes(
    found: Sequence[Marker], runs: Sequence[Run], unit: float
) -> list[Marker]:
    """Bare numbers in a margin that is left of all the problems' own, and that lead no words.
    One that is a whole column away, and that they count on from, is a problem's."""
    leading = [m for m in found if m.poses and _leads_words(m.run, runs, unit)]
    edge = min((m.box.left for m in leading), default=0) - unit
    is_outer = any(m.style != "bare" for m in leading)  # a part's number, under a bare one
    values = {m.value for m in leading}
    return [
        m
        for m in found
        if is_outer
        or m.box.right > edge
        or not m.run.text.isdigit()
        or (m.value + 1 in values and m.box.right < edge - CARD_INSET * unit)
    ]


def _with_misread(sequence: list[Marker], found: Sequence[Marker], unit: float) -> list[Marker]:
    """A number whose stop or ring was misread has another style, but its place in the sequence."""
    sequence = list(sequence)
    strays = sorted((m for m in found if m.poses and m not in sequence), key=lambda m: m.value)
    for stray in (*strays, *strays[::-1]):
        box = stray.box
        if any(m.value == stray.value or m.run == stray.run for m in sequence):
            continue
        if not any(abs(m.box.left - box.left) < unit or are_level(m.box, box) for m in sequence):
            continue
        for index, marker in enumerate(sequence):
            step, across = stray.value - marker.value, box.left - marker.box.left
            is_in_column = abs(across) < SAME_COLUMN * unit
            if abs(step) == 1 and step * (box.top - marker.box.top if is_in_column else across) > 0:
                sequence.insert(index + (step > 0), stray._replace(style=marker.style))
                break
    return sequence


def _with_figure_before(
    marker: Marker,
    markers: Sequence[Marker],
    runs: Sequence[Run],
    diagrams: Sequence[Diagram],
    unit: float,
) -> Marker:
    """A figure may stand to the left of its number, where there is no other column for it."""
    box = marker.box
    before = [
        d.box for d in diagrams if d.box.right < box.left and abs(d.box.top - box.top) < 6 * unit
    ]
    if not before or any(m.box.left < box.left and are_level(m.box, box) for m in markers):
        return marker
    left = min(figure.left for figure in before)
    edge = max(figure.right for figure in before)
    above = [other.box for other in markers if other.box.left < edge and other.box.top < box.top]
    is_one_column = any(
        run.box.left < edge and run.box.right > box.left + INDENT * unit
        for run in runs
        if above and above[-1].top - unit < run.box.top < box.top and wording.is_sentence(run.text)
    )
    middle = max(figure.center.y for figure in before)
    is_free = not any(other.box.left < edge and other.box.top < middle for other in markers)
    return marker._replace(margin=left) if is_one_column or is_free else marker


def with_margins(markers: list[Marker], runs: Sequence[Run], unit: float) -> list[Marker]:
    """Headings that are centred over their problems stand well to the right of the text's edge."""
    first = min(marker.box.left for marker in markers)
    under = [
        run.box.left
        for run in runs
        if wording.is_sentence(run.text)
        and any(_is_under(run.box, marker, unit) for marker in markers)
    ]
    if not under or min(under) > first - SAME_COLUMN * unit:
        return markers
    if any(has_substance(marker.rest) for marker in markers):
        return markers
    middles = _bands(markers, lambda marker: marker.box.center.x, SAME_COLUMN * unit)
    ordered = sorted(set(middles.values()))
    margins = {b: (a + b) / 2 for a, b in pairwise(ordered)} | {ordered[0]: min(under)}
    # Those that are set flush right have their text's edge beyond the column before.
    for before, middle in pairwise(ordered):
        edge = max(marker.box.right for marker in markers if middles[marker] == before)
        margins[middle] = min([margins[middle], *(left for left in under if left > edge)])
    return [marker._replace(margin=margins[middles[marker]]) for marker in markers]


def _is_under(line: Box, marker: Marker, unit: float) -> bool:
    """Just under it; or under a heading with a figure between, and reaching to both its sides."""
    box, drop = marker.box, line.top - marker.box.bottom
    spans = marker.style == "word" and line.left < box.left and line.right > box.right
    return 0 < drop < (CARD_DROP if spans else 3) * unit


def find_parts(runs: Sequence[Run], unit: float) -> list[Marker]:
    """The letters (a), (b), … of one problem's parts."""
    found = []
    for run in runs:
        if (match := wording.PART.match(run.text)) and (
            label := match[1] or match[2]
        ) in "abcdefgh":
            found.append(Marker(label, ord(label) - ord("a") + 1, run, run.text[match.end() :]))
    return best_sequence(found, unit)


def without_answer_numbers(runs: Sequence[Run], unit: float) -> list[Run]:
    """A problem's number may be printed again, before the line for its answer."""
    blanks = [run.box for run in runs if run.text == wording.BLANK]
    lone = [
        run
        for run in runs
        if any(form.fullmatch(run.text) for form in wording.NUMBERS.values())
        and any(are_level(run.box, b) and -unit < b.left - run.box.right < 2 * unit for b in blanks)
        and opens_line(run, runs, unit)
    ]
    openings = [f"{run.text} " for run in runs if run not in lone]
    again = [
        run
        for run in lone
        if any(text.startswith(f"{run.text} ") for text in openings)
        or any(_echoes(run, other) for other in runs if other not in lone)
    ]
    theirs = [b for b in blanks for run in again if _is_next(run.box, b, 2 * unit)]
    return [run for run in runs if run not in again and run.box not in theirs]


def _echoes(number: Run, opening: Run) -> bool:
    """Whether a number in a column for answers is level with the same one, in any style."""
    is_beside = are_level(number.box, opening.box) and opening.box.left < number.box.left
    return is_beside and wording.number_in(opening.text.split()[0]) == wording.number_in(
        number.text
    )


def opens_line(run: Run, runs: Sequence[Run], unit: float) -> bool:
    """Whether nothing stands just before it but, perhaps, a line for the answer."""
    return not any(
        other.box.left < run.box.left < other.box.right + 1.2 * unit
        and are_level(other.box, run.box)
        and not (other.text == wording.BLANK and _leads_words(run, runs, unit))
        for other in runs
    )


def _leads_words(run: Run, runs: Sequence[Run], unit: float) -> bool:
    return any(
        are_level(other.box, run.box)
        and run.box.left <= other.box.left < run.box.right + 3 * unit
        and wording.is_sentence(other.text)
        for other in runs
    )


def _heads_something(
    marker: Marker, runs: Sequence[Run], diagrams: Sequence[Diagram], unit: float
) -> bool:
    """A page's number and a count of marks stand alone, or after what they belong to."""
    box = marker.box
    if marker.rest:
        return True
    worded = [run.box for run in runs if run is not marker.run and run.text != wording.BLANK]
    blanks = [r.box for r in runs if r.text == wording.BLANK and _is_next(box, r.box, 2 * unit)]
    if any(_is_next(start, other, 6 * unit) for start in (box, *blanks) for other in worded):
        return True
    below = [
        other
        for other in worded
        if -2 * unit < other.left - box.left < 6 * unit
        or (abs(other.center.x - box.center.x) < unit and not marker.run.text.isdigit())
    ]
    if any(other.bottom > box.top and other.top < box.bottom + 4 * unit for other in below):
        return True
    edge = box.left - SAME_COLUMN * unit
    beside = [d.box for d in diagrams if d.box.left > edge and d.box.bottom > box.bottom]
    return any(other.top < box.bottom + FIGURE_DROP * unit for other in beside)


def _heads_a_card(marker: Marker, runs: Sequence[Run], unit: float) -> bool:
    """Whether it stands in a top corner of a space that has its words in the middle."""
    box, inset = marker.box, CARD_INSET * unit
    lines = [run.box for run in runs if wording.is_sentence(run.text)]
    # A count of marks at the right is level with a line, or close under one.
    is_clear = not any(
        line.top < box.bottom and line.bottom > box.top - unit and line.left < box.left
        for line in lines
    )
    return any(
        (0 < line.top - box.top < CARD_DROP * unit and box.left < line.left < box.right + inset)
        or (
            is_clear and 0 < line.top - box.bottom < 3 * unit and 0 < box.right - line.right < inset
        )
        for line in lines
    )


def _hangs_low(marker: Marker, runs: Sequence[Run], unit: float) -> bool:
    """Whether it is in the margin of words that end above it, as in a tall cell of a table."""
    box = marker.box
    return any(
        0 < box.top - run.box.top < CARD_DROP * unit
        and 0 < run.box.left - box.right < INDENT * unit
        and wording.QUESTION.search(run.text)
        for run in runs
    )


def _are_in_step(one: Marker, other: Marker, unit: float) -> bool:
    """Whether two numbers run on, along a row or down a column."""
    step, a, b = other.value - one.value, one.box, other.box
    if one.style != other.style or not 0 < abs(step) <= MOST_IN_A_ROW:
        return False
    is_in_row = are_level(a, b) and step * (b.left - a.left) > CARD_INSET * unit
    return is_in_row or abs(a.left - b.left) < unit and step * (b.top - a.top) > FIGURE_DROP * unit


def _is_next(box: Box, other: Box, most: float) -> bool:
    return are_level(box, other) and box.center.x < other.left < box.right + most


def _weight(marker: Marker, style: str, runs: Sequence[Run], unit: float) -> float:
    box = marker.box
    near = [run for run in runs if run.box.left < box.left + unit / 2 < run.box.right + unit]
    for run in near:
        above = 0 < box.center.y - run.box.center.y < 2.4 * unit
        is_open = run.text[-1].islower() or run.text[-1] in "=,"
        if above and is_open and wording.word_count(run.text) >= 3:
            return -0.6
    if style not in ("bare", "brackets"):
        return 1.0
    # With nothing to mark it as a number, it must hang to the left of the text.
    body = [run.box for run in runs if wording.is_sentence(run.text) and run is not marker.run]
    later = [other.left for other in body if other.bottom > box.top and other.right > box.left]
    if later and box.left < min(later) - unit:
        return 1.0
    # Or else it has a line to itself, at the text's edge.
    return 0.3 if later and not marker.rest and box.left < min(later) + 1.5 * unit else -0.4


def best_sequence(markers: list[Marker], unit: float) -> list[Marker]:
    """Problems run down the columns or along the rows, and may start again at 1."""
    columns = _bands(markers, lambda m: m.box.left, SAME_COLUMN * unit)
    rows = _bands(markers, lambda m: m.box.top, 1.5 * unit)
    orders = [
        sorted(markers, key=lambda m: (columns[m], m.box.top)),
        sorted(markers, key=lambda m: (rows[m], m.box.left)),
        sorted(markers, key=lambda m: m.value),
    ]
    best: tuple[float, list[Marker]] = 0.0, []
    for order in orders:
        chains: list[tuple[float, list[Marker]]] = []
        for marker in order:
            options = [(0.0, list[Marker]())]
            for score, chain in chains:
                last = chain[-1]
                step, aligned = marker.value - last.value, columns[marker] == columns[last]
                if marker.box.top <= last.box.top and columns[marker] <= columns[last]:
                    continue
                heights = sorted((marker.box.height, last.box.height))
                are_bare = (marker.run.text + last.run.text).isdigit()
                if are_bare and not aligned and heights[1] > 1.3 * heights[0]:
                    continue
                if step == 1:
                    options.append((score + 1, chain))
                elif 1 < step <= MOST_SKIPPED or (step > 1 and aligned and not are_bare):
                    options.append((score - (0 if aligned else 0.7), chain))
                elif marker.value == 1 and len(chain) > 1:
                    options.append((score - 1.2, chain))
            score, chain = max(options, key=lambda option: option[0])
            chains.append((score + marker.weight, [*chain, marker]))
        best = max([best, *chains], key=lambda option: option[0])
    return best[1]


def _bands(
    markers: Sequence[Marker], place: Callable[[Marker], float], width: float
) -> dict[Marker, float]:
    """For each marker, where its column or its row begins."""
    starts: dict[Marker, float] = {}
    start = last = -float("inf")
    for marker in sorted(markers, key=place):
        start = start if place(marker) - last <= width else place(marker)
        starts[marker], last = start, place(marker)
    return starts


class Territory:
    """Which marker a spot falls under: the last of those that are above it and to its left."""

    def __init__(self, markers: Sequence[Marker], unit: float) -> None:
        self.markers, self.unit = markers, unit
        self.columns = _bands(markers, lambda m: m.box.left, SAME_COLUMN * unit)

    def owner(self, box: Box, drawn: bool = False) -> tuple[int, float]:
        """The marker's index, or -1 before the first; and the left of the column."""
        # Lines may begin to the left of their number, where that is indented.
        start = max(box.left + 1.5 * self.unit, min(box.right, box.left + INDENT * self.unit))
        x = box.center.x if drawn else start
        y = box.center.y + 0.5 * self.unit
        found, column = -1, 0.0
        for index, marker in enumerate(self.markers):
            left = self.columns[marker]
            if left > x:
                continue
            if marker.box.top <= y:
                found, column = index, left
            elif index and self._heads_column(index) and self._tops_column(box, left, drawn):
                # A column may open with the end of the last problem of the one before.
                found, column = index - 1, left
        return found, column

    def _heads_column(self, index: int) -> bool:
        before, marker = self.markers[index - 1 : index + 1]
        left = self.columns[marker]
        first = all(self.columns[other] < left for other in self.markers[:index])
        last = all(self.columns[other] >= left for other in self.markers[index:])
        return first and last and abs(marker.box.top - before.box.top) > 1.5 * self.unit

    def _tops_column(self, box: Box, left: float, drawn: bool) -> bool:
        below_heading = box.bottom > self.markers[0].box.top
        return box.left > left - self.unit and (
            below_heading or drawn or box.left < left + 4 * self.unit
        )
