"""Which of the sentences that stand over several problems hold for each of them."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Generic, NamedTuple, TypeVar

from geotrace.perception.layout import wording
from geotrace.perception.layout.headings import SECTION
from geotrace.perception.layout.lists import Count
from geotrace.perception.layout.numbering import CHAPTER
from geotrace.perception.layout.passages import as_prose, has_substance, sentences_of
from geotrace.perception.layout.preambles import Preamble
from geotrace.perception.layout.relevance import (
    CONVENTIONS,
    GEOMETRY,
    LENGTH,
    PRECISION,
    bears_on_answer,
    conventions_in,
    conventions_set_by,
    has_value,
    is_about_sitting,
)

Drawing = TypeVar("Drawing")

_ONE_PROBLEM = re.compile(
    r"\b(?:for|in|to answer) (?:question|exercise|problem) (\d+)\b[,:]? ?", re.I
)
_HOW_MANY = ("two", "three", "four", "five")
_NEXT = re.compile(rf"the next (?:({'|'.join(_HOW_MANY)}) \w+|(?:question|problem)\b)")
# What is to be done with an answer once it is found, as on a puzzle sheet.
_AFTERWARDS = re.compile(r"\byour answers? (?:in|on|at) the\b|\bletter of (?:the|each)\b", re.I)
_POINTS_ONLY = re.compile(
    r"(?:directions|instructions)\W*|(?:now )?(?:answer|attempt|do|try|complete) ?[.:]?"
    r"|(?:use|refer to) (?:it|(?:the|this) (?:following )?\w+)(?: below| above| shown)? ?[.:]?|\W*",
    re.I,
)
# A convention gives way to a problem's own, and goes only where it applies, without being told to.
_HEDGE = re.compile(
    r",? ?\b(?:unless (?:otherwise \w+|\w+ otherwise|(?:the question|a different|you are)[^,.]*)"
    r"|(?:where(?:ver)?|when(?:ever)?) (?:required|needed)|if (?:necessary|not (?:stated|given))"
    r"|if [^,.]* accuracy is not (?:specified|stated)(?: in the question)?|throughout"
    r"|in this (?:section|paper|exercise)|from (?:here|now) on|(?<=answers )below)\b,?",
    re.I,
)
_CLAUSE = re.compile(r"(?:,? and|[,;]) (?=(?:give|round|leave|express|use|take)\b)", re.I)
_FOR_ANGLES = re.compile(
    rf",? (?:or|and) (?:to )?({PRECISION}) (?:for|in the case of) angles(?: in degrees)?"
    rf"|,? and angles(?: in degrees)? (?:correct )?to ({PRECISION})",
    re.I,
)
_IF_INEXACT = re.compile(
    r"(?:and )?if \w+ answer is not exact, (?:give|round) (?:it|\w+ answer)", re.I
)
_SUBJECT = re.compile(
    r"^(?:give|round|express|write|state|leave) (?:(?:all|any|each|your|the) )*"
    r"(angle|length|area|volume|non-exact)(?:s| measures?| (?:numerical )?answers?)?"
    r"(?: in degrees)?(?= (?:to|in|correct)\b)",
    re.I,
)
# What a question asks for, by the first of these words after it begins to ask.
_GOAL = re.compile(
    r"(?P<angle>∠|\bangles?\b|\bbearing|\bdegrees)|(?P<area>\barea)|(?P<volume>\bvolume)"
    r"|(?P<length>\b(?:length|perimeter|circumference|radius|diameter|height|width|distance|side"
    r"|diagonal|hypotenuse|far|long|high|wide|tall)\b)"
    r"|(?P<number>\b(?:many|number|cost|price|ratio|fraction|percent\w*|factor)\b)",
    re.I,
)
_ROUND = re.compile(
    r"circ|radi|diamet|\barcs?\b|sector|segment|round|curve|cylind|\bcone|spher|wheel|dis[ck]\b"
    r"|\bring|quadrant|rope|tether|rotat|roll|turn|swe[ep]|[π⊙]",
    re.I,
)
_SHAPE = re.compile(r"square|rectang|triang|△|circle|trapez|parallelogram|rhomb|kite", re.I)
_EACH_SHAPE = re.compile(rf"\b(of|in|for) each(?= (?:[\w-]+ )?(?:{_SHAPE.pattern}))")
# Said of every problem, and not of the one that it happens to stand by.
_FOR_ALL = re.compile(r"\b(?:all|unless|throughout|wherever)\b", re.I)
_OF_PROBLEMS = re.compile(
    r"\b(?:each|all|every|below|following|these|shown|this section"
    r"|the (?:diagram|figure)s?|assume)\b",
    re.I,
)
_STATES = re.compile(
    r"\b(?:is|are|has|have|shows?|represents?|assume|ignore|count|include)\b", re.I
)
_THEOREM = re.compile(
    r"\b(?:remember|recall|always|formula|theorem|we\b|I can\b|will be able)"
    r"|\b(?:add|sum|total).*\b90\b"
    r"|\b(?:180|360) ?(?:°|deg)"
    rf"|\b1 ?{LENGTH} ?= ?[\d ,.]+{LENGTH}",
    re.I,
)


class Direction(NamedTuple):
    """A sentence, and the `numbers` of the problems that it is for, if it names any. One that
    `is_general` stands over a whole paper or section, and may have nothing to do with a problem."""

    text: str
    numbers: frozenset[int] = frozenset()
    is_general: bool = False


class Directions(Generic[Drawing]):
    """What is in force as a paper is read: its own directions, its section's, the last instruction,
    and any that name their problems."""

    def __init__(self) -> None:
        self._paper: list[Direction] = []
        self._section: list[Direction] = []
        self._shared: list[Direction] = []
        self._figures: list[tuple[frozenset[int], Sequence[Drawing]]] = []
        self._heading, self._number = "", 0

    def reach(self, count: Count | None) -> None:
        """Come to a problem. If it counts from the start again, no instruction is left."""
        number = _number(count)
        if number <= self._number or number == 1:
            self._shared, self._figures = [], []
        self._number = number

    def open(self, preamble: Preamble, first: Count | None, is_alone: bool = False) -> None:
        """Take in what stands over the problem numbered `first`, which may be its page's only."""
        name = _name_of(preamble)
        if name and name != self._heading:
            self._heading, self._section = name, []
            self.end_instruction()
        said = sentences_of(preamble.lines)
        self._turn_to(said)
        text = " ".join(said)
        asks = any(wording.QUESTION.search(s) and not conventions_set_by(s) for s in said)
        is_first = _number(first) <= 1 or bool(name) or bool(wording.EACH.search(text))
        if asks and (wording.MEASURE.search(text) or not is_first):
            # This is the end of a problem whose number is on no page here.
            said = [s for s in said if conventions_set_by(s) and is_for_all(s)]
        leads_in = bool(first) and not asks
        # Sentences that lead into one problem are kept together, since one may qualify another.
        is_stem = leads_in and is_alone and any(map(has_value, said))
        said = [
            s
            for s in said
            if conventions_set_by(s)
            or (is_stem and wording.is_finished(s))
            or bears_on_answer(s)
            and (_numbers_in(s) or leads_in and (is_alone or _is_of_problems(s)))
        ]
        noted = [s for s in sentences_of(preamble.notes) if conventions_set_by(s)]
        for sentence in (*noted, *said):
            found = [d._replace(is_general=not is_alone) for d in directions_in([sentence])]
            (self._section if name else self._paper).extend(found)

    def is_running_head(self, preamble: Preamble) -> bool:
        """Whether a heading at the top of a page opens no new section, if the numbers count on."""
        return not SECTION.match(preamble.heading) or _name_of(preamble) == self._heading

    def instruct(self, lines: Sequence[str], figures: Sequence[Drawing]) -> None:
        """Take in an instruction. One that only says how to give answers adds to the last."""
        lines = [_NEXT.sub(self._numbered, line) for line in lines]
        found, text = directions_in(lines), as_prose(lines)
        self._turn_to(lines)
        is_title = not any(map(has_substance, lines))
        adds = is_title or bool(wording.ONWARDS.search(text))
        adds = adds and not (figures or wording.GROUP.search(text))
        if not adds and self._number in (_numbers_in(text) or {self._number}):
            self.end_instruction()
        self._shared += found
        drawn = [s for s in sentences_of(lines) if re.search(r"(?i)figure|diagram", s)]
        named = _numbers_in(" ".join(drawn)) or _numbers_in(text)
        self._figures += [(named, figures)] * bool(figures)

    def _numbered(self, following: re.Match[str]) -> str:
        """ "The next two questions", by their numbers."""
        more = _HOW_MANY.index(following[1]) + 1 if following[1] else 0
        first = self._number
        return f"questions {first} to {first + more}" if more else f"question {first}"

    def _turn_to(self, lines: Sequence[str]) -> None:
        """A title such as "Perimeter" ends an instruction to find areas."""
        titles = " ".join(line for line in lines if not has_substance(line))
        asked = " ".join(each.text for each in self._shared if not each.numbers)
        new, old = (set(wording.QUANTITY.findall(text.lower())) for text in (titles, asked))
        if new and old and not new & old:
            self.end_instruction()

    def end_instruction(self) -> None:
        self._shared = [each for each in self._shared if each.numbers]
        self._figures = [each for each in self._figures if each[0]]

    @property
    def in_force(self) -> list[Direction]:
        """For the problem that was last reached, from the widest to the nearest."""
        every = (*self._paper, *self._section, *self._shared)
        return [each for each in every if not each.numbers or self._number in each.numbers]

    @property
    def figures(self) -> list[Drawing]:
        shown = [each for named, each in self._figures if not named or self._number in named]
        return list(shown[-1]) if shown else []


def directions_in(lines: Sequence[str]) -> list[Direction]:
    """What an instruction adds to its problems.

    >>> directions_in(["In Exercises 3-4, find x. Show your work."])
    [Direction(text='Find x.', numbers=frozenset({3, 4}), is_general=False)]
    """
    sentences = sentences_of(lines)
    first = next(filter(None, map(_numbers_in, sentences)), frozenset[int]())
    found, named = [], frozenset[int]()
    for sentence in sentences:
        named = _numbers_in(sentence) or named
        text = _tidied(_ONE_PROBLEM.sub("", wording.GROUP.sub("", sentence)))
        is_title = wording.QUANTITY.search(text) and not has_substance(text)
        if conventions_set_by(text):
            found += [Direction(clause, named) for clause in _clauses(text)]
        elif _AFTERWARDS.search(text) and not (GEOMETRY.search(text) or has_value(text)):
            continue
        elif not (is_about_sitting(text) or _POINTS_ONLY.fullmatch(text) or is_title):
            # Each problem has one of them.
            found.append(Direction(_EACH_SHAPE.sub(r"\1 the", text), named or first))
    return found


def applied(directions: Sequence[Direction], question: str, has_figure: bool) -> list[str]:
    """The sentences to set before a question. Its own conventions come before any that it shares,
    and the nearer before the wider. If it asks something, it takes no bare task."""
    asks = bool(wording.ASKS.search(question))
    plain = [
        each
        for each in directions
        if not conventions_set_by(each.text)
        and not (asks and _is_bare_task(each.text))
        and not (each.is_general and _are_unrelated(each.text, question))
    ]
    whole = " ".join([*(each.text for each in plain), question])
    settled, kept = conventions_in(whole), []
    for each in reversed(directions):
        text, kinds = each.text, conventions_set_by(each.text)
        if each in plain:
            kept.append(text)
        elif kinds and concerns(text, whole, has_figure):
            if kinds == {"unit", "rounding"} and len(kinds - settled) == 1:
                gone = rf"in {LENGTH}" if "unit" in settled else rf"(?:correct )?to (?:{PRECISION})"
                text = _tidied(re.sub(rf"(?:,| and)? {gone},?", "", text))
                kinds = conventions_set_by(text)
            if kinds and not kinds & settled:
                kept.append(_SUBJECT.sub("Give your answer", text))
                settled |= kinds
    return list(dict.fromkeys(reversed(kept)))


def concerns(convention: str, question: str, has_figure: bool) -> bool:
    """Whether a convention can have to do with a question. In doubt, it has."""
    kinds, goals = conventions_set_by(convention), _goals(question)
    may_be_round = has_figure or _ROUND.search(question)
    if subject := _SUBJECT.match(convention):
        # An answer that is left unrounded is still right, but one in the wrong unit is not.
        is_inexact = subject[1].lower() == "non-exact" and _ROUND.search(question)
        is_unknown = not goals and "unit" in kinds
        return (
            bool(is_inexact and goals != {"angle"}) or is_unknown or goals == {subject[1].lower()}
        )
    if "pi" in kinds and CONVENTIONS["pi"].search(convention.replace("exact", "")):
        is_straight = _SHAPE.search(question) or goals == {"angle"}
        return bool(may_be_round or not is_straight or kinds - {"pi", "rounding"})
    if "given unit" in kinds:
        return has_figure or not (re.search(rf"\d ?{LENGTH}", question) or goals == {"angle"})
    if "unit" in kinds:
        return not (goals and goals <= {"angle", "number"})
    return True


def is_for_all(sentence: str) -> bool:
    return bool(_FOR_ALL.search(sentence) or wording.ONWARDS.search(sentence))


def _goals(question: str) -> set[str]:
    starts = (ask.start() for ask in wording.QUESTION.finditer(question) if ask[0] != "?")
    clauses = (re.split(r"[.?] ", question[start + 1 :].lstrip(".:,;)] "))[0] for start in starts)
    parts = (part for clause in clauses for part in re.split(r" and (?=the|its)", clause))
    return {str(goal.lastgroup) for part in parts if (goal := _GOAL.search(part))}


def _is_bare_task(sentence: str) -> bool:
    """Whether it asks, and sets no condition."""
    condition = r"\d|=|\b(?:if|given|where|when|is|are|after|assum\w+|then)\b"
    is_conditional = re.search(condition, sentence) or conventions_in(sentence)
    return bool(wording.ASKS.match(sentence)) and not is_conditional


def _is_of_problems(sentence: str) -> bool:
    """Whether it gives facts for the problems under it, and is no reminder or introduction."""
    if _THEOREM.search(sentence) or not has_substance(sentence):
        return False
    states = (
        _OF_PROBLEMS.search(sentence) and _STATES.search(sentence) and GEOMETRY.search(sentence)
    )
    return has_value(sentence) or bool(states and not wording.SITTING.search(sentence))


def _are_unrelated(statement: str, question: str) -> bool:
    """Whether each names shapes, and none is in both."""
    said, asked = (
        {name.lower().replace("△", "triang") for name in _SHAPE.findall(text)}
        for text in (statement, question)
    )
    return bool(said and asked) and not said & asked


def _clauses(convention: str) -> list[str]:
    """Each thing that a sentence lays down, so that a problem may override one alone.

    >>> _clauses("Unless told otherwise, take π = 3 and give answers in mm")
    ['Take π = 3.', 'Give answers in mm.']
    """
    text = re.sub(r"(?i)^find(?= \w+ answers?\b)", "Give", _tidied(_HEDGE.sub("", convention)))
    angles = [f"Give angles to {found[1] or found[2]}" for found in _FOR_ANGLES.finditer(text)]
    text = _IF_INEXACT.sub("Give non-exact answers", _FOR_ANGLES.sub("", text))
    clauses = _CLAUSE.split(text)
    if not all(map(conventions_set_by, clauses)):
        clauses = [text]
    return [f"{_tidied(clause).rstrip('.:')}." for clause in (*clauses, *angles)]


def _tidied(text: str) -> str:
    text = re.sub(r" (?=[. ])", "", text).strip(" ,•●▪·")
    return text[:1].upper() + text[1:] if text[:1].isascii() else text


def _numbers_in(text: str) -> frozenset[int]:
    """
    >>> sorted(_numbers_in("Use the figure for questions 2, 4 to 6 and 9."))
    [2, 4, 5, 6, 9]
    """
    found = [*wording.GROUP.finditer(text), *_ONE_PROBLEM.finditer(text)]
    listed = ", ".join(each[1] or "" for each in found)
    spans = re.findall(r"(\d{1,3})(?: ?(?:[-–]|to|through) ?(\d{1,3}))?", listed)
    return frozenset(n for low, high in spans for n in range(int(low), int(high or low) + 1))


def _name_of(preamble: Preamble) -> str:
    section = SECTION.match(preamble.heading)
    return section[0].lower() if section else preamble.heading


def _number(count: Count | None) -> int:
    return (
        count.value % CHAPTER if count and count.style == "dotted" else count.value if count else 0
    )
