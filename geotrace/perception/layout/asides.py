"""What stands with a question and is no part of it, known by its place and its form: a panel at
its side, a heading over it, a prompt under it. Lengths are in capitals' heights.

A condition that is left out could make a wrong answer look verified, and a heading that is left in
only goes unread. So nothing goes for its place alone, nor for its wording alone."""

from __future__ import annotations

import re
from collections.abc import Collection, Sequence

from geotrace.figure.geometry import Box
from geotrace.perception.annotation.boxes import union
from geotrace.perception.layout import wording
from geotrace.perception.layout.blots import corners, linked, overlapping
from geotrace.perception.layout.parts import LABEL_REACH, WIDE_SPACE, Run, are_level, gap_between
from geotrace.perception.layout.passages import has_substance
from geotrace.perception.layout.relevance import COUNTS, GEOMETRY, INSTRUCTS, is_furniture
from geotrace.perception.layout.repeats import key_of, most_have

# The least space between a question and a panel at its side, and the most between a panel's lines.
GUTTER, PANEL_GAP = 1.5, 3.0
# This many entries over one another are a menu, though they may name topics of geometry.
LEAST_MENU = 3
# A line was broken for want of room if it is at least this share of the widest near it.
FULL_LINE = 0.75

_STATES = re.compile(
    rf"{wording.MATHS.pattern}|^(?:{wording.PART.pattern}|{wording.CHOICE.pattern})"
    r"|[£$€] ?\d|[\u4e00-\u9fff]{2}|(?<!What )\b(?:is|are|has|was|were|shows)\b"
)
# Ink that was not read may be a formula, unless it is an icon before a word.
_UNREAD = re.compile(rf"(?<=.){wording.UNREAD}|^{wording.UNREAD}(?! ?[A-Z][a-z])")
# A sentence about how to respond, or where to look; or a footnote.
_PROMPT = re.compile(
    r"\(?(?:select|choose|mark|tick|check|enter|type|click|tap|press|submit|see|watch|record|shade"
    r"|circle|write|fill in|put) (?:one|only|all|the|an?|your|here|example|lesson|page)\b"
    r"|[¹²³⁴⁵*†‡] ?(?-i:[A-Z])",
    re.I,
)
# A strand's name in capitals, run in before the first sentence.
_TAG = re.compile(r"(?=[A-Z ]*?[A-Z]{6})(?:[A-Z]{2,} )+(?=[A-Z][a-z]|A [a-z])")
_NAMES = re.compile(r"\b(?!ID\b|[AP]M\b)[A-Z]{2,4}\b")


def without_panels(runs: Sequence[Run], figures: Sequence[Box], unit: float) -> list[Run]:
    """Without the status boxes, menus and margins to the left and right of one column's text."""
    stem = _stem(runs, unit)
    if not stem:
        return list(runs)
    span = union(run.box for run in stem)
    beside = [r for r in runs if r.box.right < span.left - unit or r.box.left > span.right + unit]
    reach = [-GUTTER / 2, -PANEL_GAP / 2, GUTTER / 2, PANEL_GAP / 2]
    blocks = linked(
        beside, *overlapping(corners(r.box for r in beside) + [unit * r for r in reach])
    )
    within = [run for run in runs if run not in beside]
    blocks = [block for block in blocks if not _ends_lines(block, within, unit)]
    gone = {run for block in blocks if _is_panel(block, stem, figures, unit) for run in block}
    return [run for run in runs if run not in gone]


def _stem(runs: Sequence[Run], unit: float) -> list[Run]:
    """The longest line that says something, and the like lines over, under and next to it."""
    solid = [run for run in runs if has_substance(run.text) and not is_furniture(run.text)]
    stem = sorted(solid, key=lambda run: len(run.text))[-1:]
    for member in stem:
        box = member.box
        for run in runs:
            gap = max(run.box.left - box.right, box.left - run.box.right)
            joins = (run in solid and gap < 0) or (are_level(run.box, box) and gap < GUTTER * unit)
            if joins and run not in stem:
                stem.append(run)
    return stem


def _ends_lines(block: Sequence[Run], within: Sequence[Run], unit: float) -> bool:
    """Whether it is the last words of lines that are set with wide spaces."""
    if len(block) >= LEAST_MENU and any(run.text[:1].isupper() for run in block):
        return False
    return any(
        are_level(run.box, before.box)
        and 0 < run.box.left - before.box.right < WIDE_SPACE * unit
        and not wording.is_finished(before.text)
        for run in block
        for before in within
    )


def _is_panel(block: list[Run], stem: Sequence[Run], figures: Sequence[Box], unit: float) -> bool:
    written = sorted((run for run in block if run.text != wording.BLANK), key=lambda r: r.box.top)
    texts = [run.text for run in written]
    if any(_STATES.search(text) for text in texts):
        return False
    if not any(wording.word_count(text) or len(text) > 3 for text in texts):
        # A lone value may end a line of the question, or be a label that its figure missed.
        box = union(run.box for run in block)
        leads = any(
            are_level(run.box, box)
            and run.box.left < box.left
            and wording.LEADS_ON.search(run.text)
            for run in stem
        )
        return not leads and all(gap_between(box, f) > 2 * LABEL_REACH * unit for f in figures)
    asked = [any(wording.ASKS.search(run.text) for run in part) for part in (stem, block)]
    if asked == [False, True]:
        return False
    entries = [
        text
        for text, following in zip(texts, [*texts[1:], ""], strict=True)
        if not (wording.is_finished(text) or following[:1].islower())
    ]
    if len(entries) >= max(LEAST_MENU, len(texts) / 2):
        return True
    return not any(form(t) for form in (may_matter, _is_value, _is_full_sentence) for t in texts)


def repeated_in(problems: Sequence[Sequence[Run]]) -> frozenset[str]:
    """What several problems, and most of those on a page, say in the same words. Each is given as
    its lines."""
    return most_have([[key_of(_text(s)) for s in _statements(lines)] for lines in problems])


def without_asides(lines: Sequence[Run], repeated: Collection[str] = ()) -> list[Run]:
    """Without the headings before a question and the prompts after it. A whole sentence goes only
    if it is `repeated`, tells how to respond, or comes when an answer line or a prompt has closed
    the question."""
    statements = _statements(lines)
    texts = [_text(statement) for statement in statements]
    if not any(wording.ASKS.search(text) and may_matter(text) for text in texts):
        return list(lines)
    kept: list[Run] = []
    is_begun = is_asked = is_closed = False
    for statement, text in zip(statements, texts, strict=True):
        if not text or is_furniture(text) or wording.ANSWER_LINE.fullmatch(text):
            is_closed = is_asked
            kept += statement
            continue
        is_scrap = not wording.is_finished(text) or (is_asked and text.endswith(":"))
        recurs = key_of(text) in repeated
        is_heading = not is_begun and (is_scrap or text.endswith(("?", "!")))
        is_apart = (
            recurs or is_closed or is_heading or (is_scrap and is_asked) or _PROMPT.match(text)
        )
        # A bare value may be a measure, but after the question's close it is a choice.
        is_measure = _is_value(text) and not is_closed
        # A sentence for the pupil to finish states nothing.
        said = re.sub(rf"\b(?:is|are) (?={wording.BLANK})", "", text) if recurs else text
        if is_apart and not (is_measure or may_matter(said, not (recurs and is_scrap))):
            is_closed = is_asked
        else:
            kept += statement if is_begun else [_without_tag(statement[0]), *statement[1:]]
            is_begun, is_closed = True, False
            is_asked = is_asked or bool(wording.ASKS.search(text))
    return kept


def _without_tag(line: Run) -> Run:
    tag = _TAG.match(line.text)
    is_idle = tag and not may_matter(tag[0].lower())
    return line._replace(text=line.text[tag.end() :]) if tag and is_idle else line


def _statements(lines: Sequence[Run]) -> list[list[Run]]:
    """The lines, with each that carries on a sentence joined to the one before."""
    statements: list[list[Run]] = []
    for line in lines:
        near = (other for other in lines if gap_between(other.box, line.box) < 3 * line.box.height)
        widest = max(other.box.width for other in near)
        if statements and _carries_on(statements[-1][-1], line, widest):
            statements[-1].append(line)
        else:
            statements.append([line])
    return statements


def _carries_on(line: Run, following: Run, widest: float) -> bool:
    if wording.is_finished(_text([line])) or wording.ANSWER_LINE.fullmatch(line.text):
        return False
    if following.text[:1].islower() or wording.LEADS_ON.search(line.text):
        return True
    is_close = following.box.top - line.box.bottom < 1.2 * line.box.height
    word = following.box.width * (len(following.text.split()[0]) + 1) / len(following.text)
    is_full = line.box.width >= min(FULL_LINE * widest, widest - word) and not _is_value(line.text)
    return is_close and is_full and not wording.OPENER.match(following.text)


def may_matter(text: str, by_topic: bool = True) -> bool:
    """Whether it states, asks or counts anything, or else, `by_topic`, so much as names a shape.

    >>> [may_matter(text) for text in ("posted 3 hours ago", "She runs 3 laps", "A regular one")]
    [False, True, True]
    """
    if any(form.search(text) for form in (_STATES, INSTRUCTS, COUNTS, _UNREAD)):
        return True
    has_names = bool(_NAMES.search(text)) and bool(wording.word_count(text))
    return by_topic and (has_names or bool(GEOMETRY.search(text)))


def _is_value(text: str) -> bool:
    """A time of day is none."""
    return bool(re.search(r"\d", text)) and not re.search(r"[A-Za-z]{2}|^\d\d?:\d\d$", text)


def _is_full_sentence(text: str) -> bool:
    return wording.is_finished(text) and wording.word_count(text) > 2


def _text(lines: Sequence[Run]) -> str:
    return " ".join(wording.MARKS.sub("", line.text).strip() for line in lines).strip()
