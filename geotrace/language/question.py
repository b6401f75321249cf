"""Read a question: its facts, its goal, its numbers, and what could not be understood."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from copy import copy

from geotrace.algebra.arithmetic import Arithmetic
from geotrace.algebra.expression import Part
from geotrace.errors import FactError, QuestionError
from geotrace.figure.facts import Fact
from geotrace.figure.figure import Figure
from geotrace.figure.grammar import parse_facts
from geotrace.language.chart import GRAMMAR, Chart
from geotrace.language.conventions import close_bisectors, place_set_squares
from geotrace.language.cover import best_cover
from geotrace.language.discourse import Discourse, Misfit
from geotrace.language.drawing import Drawing
from geotrace.language.motions import lower_motion
from geotrace.language.reading import Quantity, Reading, Unread
from geotrace.language.shapes import SHAPES
from geotrace.language.stories import tell_story
from geotrace.language.terminals import GRAMMAR_WORDS, Terminals
from geotrace.language.units import unit_of_answer
from geotrace.language.words import Word, read_words, without_furniture

MAX_QUESTION_CHARACTERS = 4000


def check_question(text: object) -> None:
    """Refuse what is no text, or is empty or too long, without reading it."""
    if not isinstance(text, str):
        raise QuestionError(f"the question must be text, not {type(text).__name__}")
    if not text.strip():
        raise QuestionError("the question is empty")
    if len(text) > MAX_QUESTION_CHARACTERS:
        raise QuestionError(
            f"the question has {len(text):,} characters; the limit is {MAX_QUESTION_CHARACTERS:,}"
        )


def read_question(text: str, figure: Figure | None = None) -> Reading:
    """Read a question in Unicode, LaTeX or words.

    The figure, if there is one, settles what the words leave open, such as which sides a
    midsegment joins. No length or angle is ever measured from it.

    >>> reading = read_question("In △ABC, D is the midpoint of BC and BD = 3 cm. Find BC.")
    >>> [str(fact) for fact in reading.facts], str(reading.goal)
    (['△ABC is a polygon', 'D is the midpoint of BC', 'BD = 3'], 'BC')
    """
    check_question(text)
    words = read_words(text, GRAMMAR_WORDS)
    terminals = Terminals(words, unit_of_answer(words))
    chart = Chart(GRAMMAR, [word.keys for word in words], terminals.table)
    cover = best_cover(words, chart, _opening(words, Drawing(figure)))
    state, gaps = cover.state, list(cover.gaps)
    gaps += [clause for clause in _clauses(words) if set(clause) & set(state.strange)]
    for motion in state.motions:
        attempt = copy(state)
        try:
            lower_motion(attempt, motion)
            state = attempt
        except (Misfit, FactError):
            gaps += [c for c in _clauses(words) if any(words[at].text == motion.kind for at in c)]
    gaps = place_set_squares(state, words, gaps)
    close_bisectors(state)
    is_lacking = state.goal is None or any(words[i].kind == "number" for gap in gaps for i in gap)
    if is_lacking and tell_story(state, without_furniture(text)):
        gaps += [c for c in _clauses(words) if any(words[at].kind == "number" for at in c)]
    return Reading(
        facts=state.facts,
        goal=state.goal,
        numbers=tuple(_numbers(text, words)),
        unread=tuple(_unread(text, words, gaps)),
        assumed=state.assumed,
        joined=state.joined,
        decimals=state.decimals,
    )


def read_facts(text: str, figure: Figure | None = None) -> list[Fact]:
    """Read what a user states as a fact: the one-line grammar, or a clause of a question.

    >>> [str(fact) for fact in read_facts("AD is a median of triangle ABC")]
    ['△ABC is a polygon', 'D is the midpoint of BC']
    """
    try:
        return parse_facts(text)
    except FactError as error:
        try:
            reading = read_question(text, figure)
        except QuestionError:
            raise error from None
        if reading.unread or reading.goal or not reading.facts:
            raise
        return [*reading.facts, *reading.assumed]


def _opening(words: Sequence[Word], drawing: Drawing) -> Discourse:
    """The state before the first word, which knows the circles and polygons named later on."""
    named = [(before.text, word.names) for before, word in zip(words, words[1:], strict=False)]
    circles = [
        names for noun, names in named if noun in ("circle", "semicircle") and len(names) == 1
    ]
    polygons = [names for noun, names in named if noun in SHAPES and len(names) > 2]
    return Discourse(
        drawing,
        names=frozenset(name for word in words for name in word.names),
        circles=tuple(Part("circle", names) for names in dict.fromkeys(circles)),
        polygons=tuple(Part("polygon", names) for names in dict.fromkeys(polygons)),
    )


def _clauses(words: Sequence[Word]) -> Iterator[range]:
    stops = [-1, *(at for at, word in enumerate(words) if word.text in ",.;"), len(words)]
    for start, stop in zip(stops, stops[1:], strict=False):
        yield range(start + 1, stop)


def _unread(text: str, words: Sequence[Word], gaps: Sequence[range]) -> Iterator[Unread]:
    """The unread words as clauses. Gaps that only "and" or "with" parts are one clause."""
    runs: list[list[int]] = []
    for at in sorted({at for gap in gaps for at in gap}):
        between = [word.text for word in words[runs[-1][-1] + 1 : at]] if runs else None
        is_listed = between in ([","], [",", "and"]) and words[at].kind == "name"
        if between in ([], ["and"], ["with"]) or is_listed and words[at - 2].kind == "name":
            runs[-1].append(at)
        else:
            runs.append([at])
    for run in runs:
        blocking = any(words[at].kind in ("number", "name") for at in run)
        clause = text[words[run[0]].start : words[run[-1]].end]
        yield Unread(" ".join(clause.split()), blocking)


def _numbers(text: str, words: Sequence[Word]) -> Iterator[Quantity]:
    """The longest formulas that hold a number and no measure, but not the 1 of ∠1."""
    arithmetic, at = Arithmetic(words, lambda at: None), 0
    while at < len(words):
        before = words[at - 1].text if at else ""
        is_label = before in ("angle", "^") and words[at].kind == "number"
        is_degrees = before == "angle" and any(w.text == "°" for w in words[at + 1 : at + 2])
        try:
            skip = is_label and not is_degrees or words[at].text in "+-"
            parsed = None if skip else arithmetic.expression(at)
        except FactError:
            parsed = None
        if parsed and any(
            word.kind == "number" or word.text == "pi" for word in words[at : parsed[1]]
        ):
            start, end = words[at].start, words[parsed[1] - 1].end
            yield Quantity(text[start:end], parsed[0], start, end)
        at = parsed[1] if parsed else at + 1
