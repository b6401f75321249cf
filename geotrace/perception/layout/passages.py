"""From the runs of text that fall under one problem to its question."""

from __future__ import annotations

import re
from collections.abc import Sequence

from geotrace.perception.annotation.boxes import union
from geotrace.perception.layout import wording
from geotrace.perception.layout.parts import Run, are_level, gap_between
from geotrace.perception.layout.relevance import (
    LENGTH,
    bears_on_answer,
    conventions_in,
    is_furniture,
)

# A word that is broken after or before one of these keeps its hyphen.
_COMPOUND = re.compile(
    r"(?:\d|\b(?:right|semi|non|half|co|mid|[a-z]|one|two|three|four|five|six))-\n"
    r"|-\n(?:angled|shaped|sided|foot|inch)"
)
_STATEMENT = re.compile(r"(?:[A-Z]{2,3}|[Aa]ngle \w+|m?∠\w+) ?=")
_RADIO_BUTTON = re.compile(r"^[Oo0○◯] (?=\(?[A-E][.)] )")
_WORTH = re.compile(r"\(?\d+ (?:marks?|pts?)\)?|\[\d\d?\]")


def lines_of(runs: Sequence[Run]) -> list[Run]:
    """Runs that are level as one line, and the lines from top to bottom, without captions."""
    lines: list[list[Run]] = []
    broken = _broken_captions(runs)
    for run in sorted(runs, key=lambda run: run.box.center.y):
        if run in broken or _is_caption(run, runs):
            continue
        if lines and any(are_level(run.box, other.box) for other in lines[-1]):
            lines[-1].append(run)
        else:
            lines.append([run])
    return [
        Run(union(run.box for run in line), " ".join(run.text for run in sorted(line)).strip())
        for line in map(_without_margin, lines)
    ]


def _without_margin(line: list[Run]) -> list[Run]:
    """A count of marks or a line for the answer, off to one side, is no part of the sentence that
    is level with it."""
    prose = [run for run in line if wording.word_count(run.text) > 1]
    if not prose:
        return line
    line = [run for run in line if run in prose or not re.fullmatch(_WORTH, run.text)]
    said = [run.box for run in line if run.text != wording.BLANK]
    return [run for run in line if any(gap_between(run.box, b) < 2 * run.box.height for b in said)]


def _broken_captions(runs: Sequence[Run]) -> set[Run]:
    """Both lines of each caption that is hyphenated."""
    pairs = ((a, b) for a in runs if a.text.endswith("-") for b in runs if b.box.top > a.box.top)
    return {
        run
        for first, second in pairs
        if gap_between(first.box, second.box) < first.box.height
        and wording.CAPTION.fullmatch(first.text[:-1] + second.text)
        for run in (first, second)
    }


def _is_caption(run: Run, runs: Sequence[Run]) -> bool:
    """One word of a caption may as well be a word of a sentence, on its line or the one before."""
    if not wording.CAPTION.fullmatch(run.text):
        return False
    reach = 2.5 * run.box.height
    return " " in run.text or not any(
        abs(other.box.center.y - run.box.center.y) < reach
        and other.box.left - reach < run.box.left < other.box.right + reach
        and not wording.CAPTION.fullmatch(other.text)
        and wording.word_count(other.text)
        for other in runs
    )


def without_furniture(lines: Sequence[Run]) -> list[Run]:
    """Marks, answer lines and headers go. An answer line that alone says what is asked, such as
    "x = ____", becomes the question."""
    kept: list[Run] = []
    wanted: list[Run] = []
    for line in lines:
        text = wording.MARKS.sub("", wording.MARKS.sub("", line.text).strip()).strip()
        text = _RADIO_BUTTON.sub("", text)
        text = re.sub(rf"(?<=[.?]) (?:{wording.BLANK} ?)+$", "", text)
        text = text if kept else re.sub(rf"^{wording.BLANK} (?=[A-Z][a-z]* [a-z]+ \w)", "", text)
        if is_furniture(text) and not (kept and _ends_sentence(kept[-1], Run(line.box, text))):
            continue
        answer = wording.ANSWER_LINE.fullmatch(text)
        if answer and not (kept and _leads_into(kept[-1], Run(line.box, text))):
            wanted += [Run(line.box, f"Find {answer[1]}.")] if answer[1] else []
        elif re.search(r"[A-Za-z\dα-ω]|\w\w", text):
            kept.append(Run(line.box, text))
    return kept if any(wording.ASKS.search(line.text) for line in kept) else kept + wanted


def _ends_sentence(line: Run, following: Run) -> bool:
    """Whether what alone would be a footer or a clock is the rest of the line before."""
    is_rest = re.match(r"(?!www|http)[a-z\d]", following.text) and re.search(
        r"[a-z]{2}$", line.text
    )
    return _runs_on(line, following) and bool(is_rest or wording.LEADS_ON.search(line.text))


def with_answer_unit(question: Sequence[str], lines: Sequence[Run]) -> list[str]:
    """A question with the unit of length, area or volume that its one answer line has. `lines`
    are all that stands under its number."""
    texts = (wording.MARKS.sub("", line.text).strip() for line in lines)
    blanks = [
        found for t in texts if wording.BLANK in t and (found := wording.ANSWER_LINE.fullmatch(t))
    ]
    unit = "".join(blank[2] or "" for blank in blanks).rstrip(". ")
    unit = re.sub(r"\bin(?= ?[²³23]?$)", "inches", unit).translate(str.maketrans("23", "²³"))
    unit = re.sub(
        r"inches ?([²³])", lambda m: f"{'square' if m[1] == '²' else 'cubic'} inches", unit
    )
    unit = re.sub(r" (?=[²³])", "", unit)
    text = as_prose(question)
    if not re.fullmatch(LENGTH, unit) or wording.BLANK in text or "unit" in conventions_in(text):
        return list(question)
    asked = [s for s in sentences_of(question) if wording.QUESTION.search(s)]
    has_several = len(asked) > 1 or any(re.search(r"\band (?:the|its|their)\b", s) for s in asked)
    given = {each.rstrip("²³23") for each in re.findall(rf"\d ?({LENGTH}|in\b)", text)}
    if has_several or given == {unit.rstrip("²³")}:
        return list(question)
    ends = [index for index, line in enumerate(question, 1) if wording.is_finished(line)]
    is_listed = bool(ends) and all(map(wording.CHOICE.match, question[ends[-1] :]))
    end = ends[-1] if is_listed else len(question)
    return [*question[:end], f"Give your answer in {unit}.", *question[end:]]


def _leads_into(line: Run, following: Run) -> bool:
    ends_it = following.text[0].islower() and following.text.endswith(".")
    return bool(wording.LEADS_ON.search(line.text)) or (ends_it and _runs_on(line, following))


def has_substance(text: str) -> bool:
    """Whether a line states or asks something, as a title, a menu or a button does not."""
    words = wording.word_count(text)
    lower_case = len(re.findall(r"\b[a-z]{2,}", text))
    return bool(
        (words and wording.is_finished(text) and not re.fullmatch(r"\w+:", text))
        or (wording.ASKS.search(text) and " " in text and not text.istitle())
        or re.match(rf"(?:Find|Calculate) |{wording.UNIT}[²2]?[.?]$", text)
        or lower_case >= 4
        or re.search(r"\b(?:is|are|has|shows)\b|[\u4e00-\u9fff]{4}", text)
        or wording.MATHS.search(text)
        or re.search(rf"\bin (?:\w+ )?{wording.UNIT}\b|\bnearest\b|decimal place", text)
    )


def trimmed(lines: Sequence[Run], numbered: bool) -> list[Run]:
    """Without the lines of no substance at the end, and at the start unless a number opened it."""
    solid = [index for index, line in enumerate(lines) if has_substance(line.text)]
    if not solid:
        return [line for line in lines if numbered and not re.fullmatch(r"[-\d ]+", line.text)]
    first, last = 0 if numbered else solid[0], solid[-1]
    while first and _runs_on(lines[first - 1], lines[first]) and lines[first].text[0].islower():
        first -= 1
    # Values after the question, with no letters to them, are its choices.
    while last > first and _is_value(lines[last].text):
        if not any(wording.ASKS.search(line.text) for line in lines[first:last]):
            break
        if not (wording.is_finished(lines[last - 1].text) or _is_value(lines[last - 1].text)):
            break
        last -= 1
    while last + 1 < len(lines) and _runs_on(lines[last], lines[last + 1]):
        last += 1
    return list(lines[first : last + 1])


def _is_value(text: str) -> bool:
    """Or what stands round a box for one, as "x =" does."""
    return bool(re.fullmatch(r".{1,5}= ?°?", text)) or not (
        wording.word_count(text) or wording.is_finished(text) or re.search("[=A-NP-Z]", text)
    )


def _runs_on(line: Run, following: Run) -> bool:
    close = following.box.top - line.box.bottom < 1.2 * line.box.height
    return close and not wording.is_finished(line.text)


def sentences_of(lines: Sequence[str]) -> list[str]:
    """A title, or a direction with no full stop, is not run into the line after it.

    >>> sentences_of(["Circles", "Use a pen. Give answers in", "Kelvin."])
    ['Circles', 'Use a pen.', 'Give answers in Kelvin.']
    """
    passages: list[list[str]] = []
    for before, line in zip(["", *lines], lines, strict=False):
        opens = re.match(r"[A-Z][a-z]|A [a-z]", line) and not wording.LEADS_ON.search(before)
        if not passages or (opens and (not bears_on_answer(before) or wording.OPENER.match(line))):
            passages.append([])
        passages[-1].append(line)
    stop = r"(?:(?<=[.?!])|(?<=[a-z]:)) (?=[A-Z](?:[a-z]|[A-Z]* |\.[A-Z]))"
    return [s for passage in passages for s in re.split(stop, as_prose(passage)) if s]


def as_prose(lines: Sequence[str]) -> str:
    """Lines as one text. Broken words are mended, and a statement on a line of its own is closed.

    >>> as_prose(["ABC is a tri-", "angle.", "AB = 12 cm", "Work out BC."])
    'ABC is a triangle. AB = 12 cm. Work out BC.'
    """
    text = ""
    for line in lines:
        if re.search(r"\w-$", text) and line[:1].islower():
            joint = f"{text.split()[-1]}\n{line}"
            text = (text if _COMPOUND.search(joint) else text[:-1]) + line
            continue
        ends_in_value = re.search(rf"(?:[\d°²]|\d ?{wording.UNIT})$", text)
        opens = wording.OPENER.match(line) or (ends_in_value and _STATEMENT.match(line))
        closed = not text or wording.is_finished(text) or wording.LEADS_ON.search(text)
        text += f"{'.' if opens and not closed else ''} {line}"
    return re.sub(r"(?<=[∠△⊙]) +", "", text.strip())
