"""Splitting a page into its numbered problems, each with its text and its figures."""

from __future__ import annotations

import math
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from geotrace.figure.geometry import Box
from geotrace.perception.annotation.boxes import share_inside, union
from geotrace.perception.layout import wording
from geotrace.perception.layout.asides import (
    repeated_in,
    without_asides,
    without_panels,
)
from geotrace.perception.layout.cells import with_rises
from geotrace.perception.layout.headings import heading_of, matter_in
from geotrace.perception.layout.lists import Count
from geotrace.perception.layout.numbering import (
    Marker,
    Territory,
    find_parts,
    without_answer_numbers,
    without_example_tags,
)
from geotrace.perception.layout.parts import (
    SMALLEST_FIGURE,
    Diagram,
    Run,
    are_level,
    gap_between,
)
from geotrace.perception.layout.passages import (
    as_prose,
    has_substance,
    lines_of,
    trimmed,
    with_answer_unit,
    without_furniture,
)
from geotrace.perception.layout.preambles import Preamble, preambles_in
from geotrace.perception.layout.relevance import conventions_set_by, is_furniture, is_geometry
from geotrace.perception.layout.repeats import codes_in, tags_of
from geotrace.perception.layout.series import choose_numbering
from geotrace.perception.layout.sorting import PageLayout

# In capitals' heights, the least space above a footer: more than is between two lines of text.
FOOTER_GAP, FAR_FOOTER = 1.8, 8.0
MOST_IN_FOOTER = 6  # runs: a left, a middle and a right one, of two lines each
# Likewise, the length of a line whose spaces are never wide enough to part its last word from it.
LONG_LINE = 35
# And the least space between a figure and a box of words that is no part of it.
FAR_PANEL = 12


@dataclass
class Exercise:
    """What stands under one number, or with none, before the first. `figures` are their boxes.
    Where each of its `parts` has a figure of its own, `lines` are only what the parts share.
    `instruction` is one that stands just before it, for it and those that follow, and so are its
    `preambles`. A page's last has what stands ready for the next page as its `closing`."""

    number: str | None
    box: Box | None
    lines: list[str]
    figures: list[Box]
    parts: list[Exercise] = field(default_factory=list)
    instruction: Exercise | None = None
    count: Count | None = None
    preambles: list[Preamble] = field(default_factory=list)
    closing: Exercise | None = None

    @property
    def text(self) -> str:
        parts = (f"({part.number}) {part.text}".strip() for part in self.parts)
        return " ".join([as_prose(self.lines), *parts]).strip()

    @property
    def all_figures(self) -> list[Box]:
        shared = self.instruction.figures if self.instruction else []
        return [*shared, *self.figures, *(box for part in self.parts for box in part.figures)]


@dataclass
class _Share:
    """The runs, by the column that they stand in, and the diagrams that fall under one marker.
    `repeated` is what the page's problems have in common, and so is the `tag` that opens it."""

    columns: dict[float, list[Run]] = field(default_factory=dict)
    diagrams: list[Diagram] = field(default_factory=list)
    repeated: frozenset[str] = frozenset()
    tag: str = ""

    @property
    def runs(self) -> list[Run]:
        return [run for runs in self.columns.values() for run in runs]

    @property
    def all_lines(self) -> list[Run]:
        return [line for left in sorted(self.columns) for line in lines_of(self.columns[left])]

    def lines_with(self, other: _Share) -> list[Run]:
        lefts = {*self.columns, *other.columns}
        return _Share(
            {x: self.columns.get(x, []) + other.columns.get(x, []) for x in lefts}
        ).all_lines

    @property
    def lines(self) -> list[Run]:
        lines = self.all_lines
        lines[:1] = [Run(box, text.removeprefix(self.tag).strip()) for box, text in lines[:1]]
        return without_furniture(without_asides([e for e in lines if e.text], self.repeated))


def split_page(
    layout: PageLayout, unit: float, last: Count | None = None, goes_on: bool = False
) -> tuple[Exercise, list[Exercise]]:
    """What stands before the first number, which is all of a page with none; and the problems.
    `last` and `goes_on` are as for `choose_numbering`."""
    if not layout.runs:
        return Exercise(None, None, [], [diagram.box for diagram in layout.diagrams]), []
    runs = without_answer_numbers(without_example_tags(layout.runs, unit), unit)
    markers, runs, matter = choose_numbering(layout._replace(runs=runs), unit, last, goes_on)
    layout = layout._replace(runs=runs)
    markers = with_rises(markers, layout, unit)
    if not layout.runs:
        return Exercise(None, None, [], []), []
    runs = _within_margins(_without_footer(layout, markers, unit), markers, unit)
    runs = _without_marks_column(runs, markers, unit)
    spill = _last_column(markers, runs, layout.diagrams, unit)
    shares = _shares(markers, runs, layout.diagrams, unit, spill)
    if markers and _are_options(markers, shares):
        markers, shares = [], _shares([], runs, layout.diagrams, unit)
    # Numbered directions are no part of a problem, but may bear on its answer.
    listed = _shares(markers, sorted(matter), [], unit, spill)
    printed = [share.lines_with(other) for share, other in zip(shares, listed, strict=True)]
    for share in shares:
        _drop_matter(share, share is shares[0] and bool(markers), share is not shares[0])
    codes = codes_in([share.runs for share in shares[1:]], runs, unit)
    for share in shares[1:]:
        share.columns = {x: [r for r in its if r not in codes] for x, its in share.columns.items()}
    own = [share.all_lines for share in shares[1:]]
    repeated = repeated_in(own)
    for share, tag in zip(shares[1:], tags_of(own), strict=True):
        share.repeated, share.tag = repeated, tag
    terse = any(s.diagrams and not any(has_substance(e.text) for e in s.lines) for s in shares[1:])
    exercises: list[Exercise] = []
    # What stands before each number, and last of all before the next page.
    ahead = [Exercise(None, None, [], []) for _ in shares]

    def next_below(index: int, top: float) -> Exercise:
        below = (k for k in range(index, len(markers)) if markers[k].box.bottom > top)
        return ahead[next(below, index)]

    for index, (share, lines) in enumerate(zip(shares, printed, strict=True)):
        marker = markers[index - 1] if index else None
        following = shares[index + 1] if index < len(markers) else None
        if (found := _take_instruction(share, marker, following, unit, terse)) and found.box:
            next_below(index, found.box.top).instruction = found
            taken = {line.box for line in lines if line.text in found.lines} | {found.box}
            lines = [line for line in lines if line.box not in taken]
        exercises.append(exercise := _exercise(marker, share, unit))
        first, *sections = preambles_in(lines, matter)
        if not marker:
            exercise.preambles = [first]
        kept = {line.box.top for line in share.all_lines if marker}
        for section in sections:
            if section.top not in kept:
                next_below(index, section.top).preambles.append(section)
    opening, *numbered = exercises
    for exercise, before in zip(numbered, ahead, strict=False):
        exercise.instruction, exercise.preambles = before.instruction, before.preambles
    exercises[-1].closing = ahead[-1]
    return opening, numbered


def _drop_matter(share: _Share, is_front: bool, is_numbered: bool) -> None:
    lines = share.all_lines
    given = [d.box for d in share.diagrams] + [e.box for e in lines if wording.MATHS.search(e.text)]
    set_at = min((box.top for box in given if is_numbered), default=math.inf)
    for stretch in matter_in(lines, is_front, set_at):
        top = stretch[0].box.top
        later = (e.box.top for e in lines[lines.index(stretch[-1]) + 1 :] if e.box.top > top)
        bottom, left = next(later, math.inf), min(line.box.left for line in stretch)
        # A worksheet's title may be "Circle theorems".
        if heading_of(stretch[0].text) != "notes":
            share.diagrams = [
                d for d in share.diagrams if not (top < d.box.top < bottom and d.box.right > left)
            ]
        elif len(share.diagrams) == 1:
            continue
        for runs in share.columns.values():
            runs[:] = [
                r for r in runs if not any(share_inside(r.box, e.box) > 0.9 for e in stretch)
            ]


def _are_options(markers: Sequence[Marker], shares: Sequence[_Share]) -> bool:
    """Whether the numbers are the choices or the parts of one question that stands above them."""
    stem = [line.text for line in shares[0].lines if not wording.RUBRIC.search(line.text)]
    text = as_prose([line for line in stem if has_substance(line)])
    if not text or markers[0].value != 1 or any(share.diagrams for share in shares[2:]):
        return False
    if wording.GROUP.search(text) or wording.EACH.search(text) and not text.endswith("?"):
        return False
    # Parts need the measures or the figure of what stands above them.
    is_needed = shares[0].diagrams or wording.MATHS.search(text) or re.search(r"\d|[A-Z]{2}", text)
    if not is_needed and all(marker.poses for marker in markers):
        return False
    asking = any(wording.ASKS.search(line.text) for share in shares[1:] for line in share.lines)
    return markers[0].run.text.startswith("(") or (not asking and text.endswith("?"))


def _without_footer(layout: PageLayout, markers: Sequence[Marker], unit: float) -> list[Run]:
    """A page's number or title, alone at its foot, would break into a problem that goes on in the
    next column or overleaf. In small print, or far below the rest, it may be a whole sentence."""
    top = max(run.box.top for run in layout.runs)
    for run in sorted(layout.runs, key=lambda run: -run.box.bottom)[:MOST_IN_FOOTER]:
        top = min(top, run.box.top) if run.box.bottom > top - unit else top
    foot = [run for run in layout.runs if run.box.bottom > top]
    above = [run.box for run in layout.runs if run not in foot] + [d.box for d in layout.diagrams]
    gap = top - max((box.bottom for box in above), default=top)
    if gap <= FOOTER_GAP * unit or any(marker.run in foot for marker in markers):
        return layout.runs
    # A problem that has yet to ask its question needs whatever follows.
    since = max((marker.box.top for marker in markers), default=math.inf) - unit
    is_asked = any(run.box.top > since and wording.ASKS.search(run.text) for run in layout.runs)

    def matters(run: Run) -> bool:
        if is_furniture(run.text) or not has_substance(run.text):
            return run.text == wording.BLANK
        is_apart = run.box.height < unit or (is_asked and gap > FAR_FOOTER * unit)
        return not (markers and is_apart) or is_geometry(run.text)

    return layout.runs if any(map(matters, foot)) else [r for r in layout.runs if r not in foot]


def _without_marks_column(runs: list[Run], markers: Sequence[Marker], unit: float) -> list[Run]:
    """A bare count of marks stands to the right of all the text: level with a problem's number,
    in line with another count, or after a line that is too long to have been spread out."""
    body = [run for run in runs if wording.word_count(run.text) and has_substance(run.text)]
    edge = max((run.box.right for run in body), default=math.inf) + unit
    numbers = [marker.run for marker in markers]
    equations = [r for r in body if r.text.endswith("=") and r.box.width <= LONG_LINE * unit]
    counts = [
        run
        for run in runs
        if run not in numbers and run.box.left > edge and re.fullmatch(r"[(/]?\d\d?\)?", run.text)
        if not any(are_level(run.box, other.box) for other in equations)
    ]
    beside = numbers + [run for run in body if numbers and run.box.width > LONG_LINE * unit]
    marks = [
        run
        for run in counts
        if any(are_level(run.box, other.box) for other in beside)
        or numbers
        and sum(abs(other.box.right - run.box.right) < unit / 2 for other in counts) > 1
    ]
    return [run for run in runs if run not in marks]


def _within_margins(runs: Sequence[Run], markers: Sequence[Marker], unit: float) -> list[Run]:
    """Without the scraps to the left of all the text, such as a warning that is set sideways."""
    body = [run.box for run in runs if wording.word_count(run.text) > 1]
    left = min((box.left for box in (*body, *(marker.box for marker in markers))), default=0)
    return [run for run in runs if run.box.right > left - 3 * unit or len(run.text) > 3]


def _last_column(
    markers: Sequence[Marker], runs: Sequence[Run], diagrams: Sequence[Diagram], unit: float
) -> float:
    """Where a second column begins that has no number, since the last problem runs on into it."""
    top = min((marker.box.top for marker in markers), default=0) - unit
    runs = [run for run in runs if run.box.bottom > top]
    prose = [
        run.box
        for run in runs
        if has_substance(run.text) and (wording.word_count(run.text) >= 4 or run.text[0].islower())
    ]
    boxes = [*(run.box for run in runs), *(diagram.box for diagram in diagrams)]
    if len(prose) < 2:
        return math.inf
    whole, edge = union([*prose, *(d.box for d in diagrams)]), max(box.left for box in prose)
    edge = min(box.left for box in prose if box.left > edge - 3 * unit) - unit / 2
    first, second = ([box for box in boxes if (box.left > edge) == side] for side in (False, True))
    is_column = (
        0.45 < (edge - whole.left) / whole.width < 0.8
        and all(box.right < edge for box in first)
        and all(marker.box.left < edge for marker in markers)
        and union(second).top < union(first).top + 3 * unit
        # Words that stand to the right of a figure are not in another column.
        and all(
            any(box.left < edge and one.box.top < box.center.y < other.box.top for box in prose)
            for one, other in pairwise(markers)
        )
    )
    return edge if is_column else math.inf


def _shares(
    markers: Sequence[Marker],
    runs: Sequence[Run],
    diagrams: Sequence[Diagram],
    unit: float,
    spill: float = math.inf,
) -> list[_Share]:
    """One for what is before the first marker, and then one for each. All that is right of `spill`
    is the last one's."""
    territory = Territory(markers, unit)
    top = min((marker.box.top for marker in markers), default=0) - unit

    def owner(box: Box, drawn: bool = False) -> tuple[int, float]:
        spills = box.left > spill and box.bottom > top
        return (len(markers) - 1, spill) if spills else territory.owner(box, drawn)

    shares = [_Share() for _ in range(len(markers) + 1)]
    rests = {marker.run: marker.rest for marker in markers}
    for run in runs:
        index, column = owner(run.box)
        text = rests.get(run, run.text)
        if index >= 0 and abs(run.box.left - markers[index].box.left) < unit:
            # Some papers repeat the number before each part.
            text = re.sub(rf"^{markers[index].label} ?(?=\([a-z]\)|$)", "", text)
        if text:
            shares[index + 1].columns.setdefault(column, []).append(Run(run.box, text))
    for diagram in diagrams:
        for index, part in _parted(diagram, lambda box: owner(box, drawn=True)[0], unit).items():
            shares[index + 1].diagrams.append(part)
    figures = [diagram.box for diagram in diagrams]
    for share in shares:
        share.columns = {x: without_panels(own, figures, unit) for x, own in share.columns.items()}
    return shares


def _parted(diagram: Diagram, owner: Callable[[Box], int], unit: float) -> dict[int, Diagram]:
    """Two problems' figures may stand so close that they were taken for one."""
    shapes = [
        b for b in diagram.drawn if b.box.width * b.box.height >= (SMALLEST_FIGURE * unit) ** 2
    ]
    owners = {owner(blot.box) for blot in shapes}
    if len(owners) < 2 or any(
        share_inside(a.box, b.box) for a in shapes for b in shapes if owner(a.box) != owner(b.box)
    ):
        return {owner(diagram.box): diagram}

    def whose(box: Box) -> int:
        nearest = min(shapes, key=lambda blot: gap_between(blot.box, box))
        return owner(box) if owner(box) in owners else owner(nearest.box)

    parts = {}
    for index in owners:
        drawn = [blot for blot in diagram.drawn if whose(blot.box) == index]
        labels = [row for row in diagram.labels if whose(row.box) == index]
        boxes = [*(blot.box for blot in drawn), *(row.box for row in labels)]
        parts[index] = Diagram(union(boxes), drawn, labels)
    return parts


def _take_instruction(
    share: _Share, marker: Marker | None, following: _Share | None, unit: float, terse: bool
) -> Exercise | None:
    """Remove from the end of a share the instruction for the problems that follow, if it has one.
    It says so, or it asks about "each" from the margin after a problem that is complete. A page is
    `terse` if some of its problems are only a figure. With none `following` on the page, it must
    name later ones."""
    lines = share.lines
    is_wanted = following and not any(wording.ASKS.search(line.text) for line in following.lines)
    for index, line in enumerate(lines):
        if marker and line.box.top < marker.box.bottom:
            continue
        text = as_prose([later.text for later in lines[index:]])
        opens = line.text[0].isupper() and (not index or _parts_paragraphs(lines[index - 1], line))
        at_margin = marker is None or line.box.left < marker.box.left + unit
        # A title may be a riddle.
        is_task = wording.TASK.search(line.text) or (
            wording.QUESTION.search(line.text)
            and (marker or wording.EACH.search(line.text) or terse)
        )
        asks = is_task and wording.ASKS.search(line.text) and not wording.RUBRIC.search(line.text)
        # Under a number, a figure that comes after the words is what they ask about.
        last = not marker or all(d.box.center.y < line.box.top for d in share.diagrams)
        # A problem keeps its only question, unless the next has none.
        asked = wording.ASKS.search(as_prose([e.text for e in lines[:index]]))
        done = bool(asked or (share.diagrams and is_wanted))
        if marker is None:
            is_general = terse or bool(wording.EACH.search(text))
        elif index == 0:
            is_general = done and (terse or bool(wording.EACH.search(text)))
        else:
            is_general = done and (
                bool(wording.EACH.search(text)) or _hangs(lines[:index], marker, unit)
            )
        group = wording.GROUP.search(line.text)
        if following is None:
            named = re.match(r"\d+", group[1] or "") if group else None
            is_shared = bool(marker and named and int(named[0]) > marker.value)
        elif group:
            # "Answer the following questions" may lead to a problem's own parts.
            has_parts = any(wording.PART.match(later.text) for later in lines[index + 1 :])
            is_shared = bool(group[1]) or bool(asked) or not (marker and has_parts)
        else:
            is_onward = done and wording.ONWARDS.search(line.text) and conventions_set_by(line.text)
            # "Perimeter", or "Now do the same for the perimeter", over problems that ask nothing.
            is_topic = wording.QUANTITY.search(line.text) and not re.search(r"[\d=]", text)
            turns = is_topic and is_wanted and not wording.ASKS.search(text) and (done or index)
            sets_task = turns or (asks and is_general)
            is_shared = bool(is_onward or (at_margin and last and sets_task))
        if opens and is_shared:
            break
    else:
        return None
    top, column = line.box.top, max(share.columns)
    share.columns[column] = [run for run in share.columns[column] if run.box.bottom <= top]
    shown = [diagram for diagram in share.diagrams if diagram.box.center.y > top]
    if not marker and wording.GROUP.search(text):
        shown = share.diagrams
    share.diagrams = [diagram for diagram in share.diagrams if diagram not in shown]
    kept = trimmed([e for e in lines[index:] if not heading_of(e.text)] or [line], numbered=True)
    return Exercise(None, line.box, [each.text for each in kept], _figures(shown, [], unit))


def _hangs(lines: Sequence[Run], marker: Marker, unit: float) -> bool:
    """Whether a problem's lines are all set in from its number, so that the margin is not its."""
    later = [line for line in lines if line.box.top >= marker.box.bottom]
    inset = all(line.box.left > marker.box.left + unit for line in later)
    return inset and bool(later or (lines and not marker.rest))


def _parts_paragraphs(line: Run, following: Run) -> bool:
    spaced = following.box.top - line.box.bottom > 0.9 * following.box.height
    return spaced or not has_substance(line.text) or wording.is_finished(line.text)


def _exercise(marker: Marker | None, share: _Share, unit: float) -> Exercise:
    lines = trimmed(share.lines, numbered=marker is not None)
    figures = _figures(share.diagrams, lines, unit)
    boxes = [*(line.box for line in lines), *figures, *([marker.box] if marker else [])]
    texts = [line.text for line in lines]
    if marker or any(wording.ASKS.search(text) for text in texts):
        texts = with_answer_unit(texts, share.all_lines)
    exercise = Exercise(marker and marker.label, union(boxes) if boxes else None, texts, figures)
    exercise.count = marker and Count(marker.style, marker.value)
    letters = find_parts(share.runs, unit) if len(share.diagrams) > 1 else []
    stem, *shares = _shares(letters, share.runs, share.diagrams, unit)
    if len(shares) > 1 and not stem.diagrams and all(part.diagrams for part in shares):
        exercise.lines = [line.text for line in trimmed(stem.lines, numbered=marker is not None)]
        exercise.figures = []
        exercise.parts = [_exercise(*part, unit) for part in zip(letters, shares, strict=True)]
    return exercise


def _figures(diagrams: Sequence[Diagram], lines: Sequence[Run], unit: float) -> list[Box]:
    """Diagrams with no text between them are one figure, as a pair of similar shapes is. Beside
    a figure that has writing, one that has none is an ornament, and so is a low strip."""
    shapes = [diagram.box for diagram in diagrams if not diagram.may_be_panel]
    diagrams = [
        d
        for d in diagrams
        if not shapes or any(gap_between(d.box, b) < FAR_PANEL * unit for b in shapes)
    ]
    groups: list[list[Diagram]] = []
    for diagram in sorted(diagrams, key=lambda diagram: diagram.box.top):
        bottom = max(d.box.bottom for d in groups[-1]) if groups else 0
        if groups and not any(bottom < line.box.center.y < diagram.box.top for line in lines):
            groups[-1].append(diagram)
        else:
            groups.append([diagram])
    groups = [g for g in groups if any(row.letters for d in g for row in d.labels)] or groups
    boxes = [union(diagram.box for diagram in group) for group in groups]
    return [box for box in boxes if box.height >= SMALLEST_FIGURE * unit] or boxes
