"""Read a question: its facts, what it asks, and what could not be understood."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence
from copy import copy
from fractions import Fraction
from functools import partial
from itertools import pairwise

from geotrace.algebra.budget import check_clock
from geotrace.algebra.expression import Expression, Number, Part, substitute, walk
from geotrace.algebra.records import replace
from geotrace.algebra.units import UNITS
from geotrace.errors import FactError, QuestionError
from geotrace.figure.facts import Equation, Fact, sides_of, stated_value, with_sides
from geotrace.figure.figure import Figure
from geotrace.figure.grammar import parse_facts
from geotrace.figure.problem import PERIMETER_CHANGE
from geotrace.language.chart import GRAMMAR, Chart
from geotrace.language.chatter import chatter
from geotrace.language.circumstances import asks_of_the_past, doubts_in
from geotrace.language.cover import best_cover
from geotrace.language.discourse import Discourse, Goal, Misfit
from geotrace.language.drawing import Depiction
from geotrace.language.instructions import take_instructions
from geotrace.language.labels import with_ordinals, without_a_symbol
from geotrace.language.lettered.conventions import (
    close_bisectors,
    close_perpendiculars,
    close_tangents,
    place_set_squares,
    square_the_axes,
)
from geotrace.language.lettered.halving import halve
from geotrace.language.lettered.motions import fold_as_drawn, lower_motion
from geotrace.language.lettered.shapes import SHAPES
from geotrace.language.lettered.triangles import letter_the_sides
from geotrace.language.lettered.vertices import close_straight_angles, name_lone_angles
from geotrace.language.moods import without_unasserted
from geotrace.language.oversights import oversights
from geotrace.language.portrayal import misportrayals
from geotrace.language.reading import Reading
from geotrace.language.remarks import NAMED_ANGLES
from geotrace.language.rubrics import with_shared_request, without_rubrics
from geotrace.language.salvage import with_likely_goal
from geotrace.language.scenery import scenery, state_what_is_shown
from geotrace.language.skimming import skimmed
from geotrace.language.stories.choice import stories_in
from geotrace.language.stories.solids import roll_up
from geotrace.language.stories.story import Story
from geotrace.language.terminals import SPELLER, Terminals
from geotrace.language.text import tidy
from geotrace.language.things.changes import keep_the_rest
from geotrace.language.things.closing import close_things
from geotrace.language.uses.tying import tie_up
from geotrace.language.words import Word

MAX_QUESTION_CHARACTERS = 4000
_STOPS = ",.;"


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


def read_question(text: str, figure: Figure | None = None, deadline: float = math.inf) -> Reading:
    """Read a question in Unicode, LaTeX or words.

    The figure, if there is one, settles what the words leave open, such as which sides a
    midsegment joins. No length or angle is ever measured from it. Raises TimeoutError once
    `time.monotonic()` has passed the deadline.

    >>> reading = read_question("In △ABC, D is the midpoint of BC and BD = 3 cm. Find BC.")
    >>> [str(fact) for fact in reading.facts], str(reading.goal)
    (['△ABC is a polygon', 'D is the midpoint of BC', 'BD = 3 cm'], 'BC')
    """
    check_question(text)
    readings = []
    for story in (*stories_in(text), None):
        readings.append(_read(text, figure, story, deadline))
        if readings[-1].goals and not readings[-1].unread:
            break
    return min(readings, key=lambda r: (not (r.goals or r.claims), len(" ".join(r.unread))))


def skim_question(text: str, deadline: float = math.inf) -> tuple[str, Reading] | None:
    """A plain wording of the question's one shape, measures and goal, and its reading.

    >>> skim_question("Al twirls a hoop that is, he boasts, 30 in across. How far around is it?")[0]
    'A circle has diameter 30 in. Find its perimeter.'
    """
    spelt, instructions = take_instructions(SPELLER.spell(tidy(text, SPELLER.knows)), deadline)
    plain = skimmed(SPELLER.standardise(spelt), instructions[0].unit)
    if plain is None or len(instructions) > 1:
        return None
    return plain, replace(_read(plain, None, None, deadline), instructions=tuple(instructions))


def read_facts(text: str, figure: Figure | None = None, deadline: float = math.inf) -> list[Fact]:
    """Read what a user states as a fact: the one-line grammar, or a clause of a question.

    The deadline is as for `read_question`.

    >>> [str(fact) for fact in read_facts("AD is a median of triangle ABC")]
    ['△ABC is a polygon', 'D is the midpoint of BC']
    """
    check_clock(deadline)
    try:
        return parse_facts(text, keep_units=True)
    except FactError as error:
        try:
            reading = read_question(text, figure, deadline)
        except QuestionError:
            raise error from None
        if reading.unread or reading.goals or not reading.facts:
            raise
        return [*reading.facts, *reading.assumed]


def _read(text: str, figure: Figure | None, story: Story | None, deadline: float) -> Reading:
    speller = story.speller if story else SPELLER
    text = tidy(story.respell(text) if story else text, speller.knows)
    asserted, unasserted = without_unasserted(text, speller.spell(text))
    spelt, instructions = take_instructions(asserted, deadline)
    words = with_shared_request(speller.standardise(without_rubrics(spelt)))
    if story:
        words = story.retell(words, text)
    elif not figure:
        words = with_ordinals(without_a_symbol(words))
    name = story.name if story else ""
    terminals = Terminals(words, name)
    table = terminals.table | (story.terminals(words) if story else {})
    grammar = story.grammar if story else GRAMMAR
    chart = Chart(grammar, [word.keys for word in words], table, deadline, terminals.unlikely)
    start = _opening(words, terminals, Depiction(figure), name)
    cover = best_cover(words, chart, replace(start, looks_back=asks_of_the_past(text)))
    state, gaps = cover.state, list(cover.gaps)
    state, untold = _with_motions(state)
    gaps += [c for c in _clauses(words) if any(untold & {*words[at].keys} for at in c)]
    if not state.goals and not state.claims:
        state = with_likely_goal(state, words, chart, gaps)
    gaps = place_set_squares(state, words, gaps)
    state.span = range(len(words), len(words))
    closings = (
        [story.close] if story else [tie_up, keep_the_rest, roll_up, letter_the_sides, close_things]
    )
    conventions = close_bisectors, close_perpendiculars, close_tangents, square_the_axes
    state = _closed(
        state, [*closings, *conventions, close_straight_angles, name_lone_angles, halve]
    )
    gaps += [debt.span for debt in state.debts]
    gaps += [range(at, at + 1) for at in state.strange if not _is_a_name(state, words[at])]
    described = scenery(state, words, gaps)
    state_what_is_shown(state, {words[at].text for at in described})
    gaps += _lost_numbers(state, words)
    idle = described | chatter(state, words, gaps)
    gaps = [range(at, at + 1) for gap in gaps for at in gap if at not in idle]

    def meant(value: Expression) -> Expression:
        return substitute(value, state.meaning)

    return Reading(
        facts=tuple(with_sides(fact, meant) for fact in state.facts),
        goals=tuple(dict.fromkeys(replace(g, value=meant(g.value)) for g in state.goals)),
        claims=tuple(with_sides(claim, meant) for claim in state.claims),
        claim_parts=state.claim_parts,
        places={
            Fraction(word.text): len(word.text.partition(".")[2])
            for word in words
            if word.kind == "number" and "." in word.text and len(word.text) < 20
        },
        unread=(*unasserted, *_unread(text, words, gaps)),
        describes_picture=bool(described),
        reasons={with_sides(fact, meant): why for fact, why in state.reasons.items()},
        assumed=state.assumed,
        notches=state.notches,
        caveats=(
            *state.caveats,
            *doubts_in(text, name),
            *oversights(state, words, spelt),
            *misportrayals(state, spelt),
        ),
        parts=state.parts,
        instructions=tuple(instructions),
        labels={
            **state.labels,
            **{
                meant(value): label
                for value, label in state.labels.items()
                if value in state.defined and state.labels.get(meant(value)) != PERIMETER_CHANGE
            },
        },
        called={part: body.name for part, body in state.bodies.items()},
        invented=state.invented,
        mentioned=state.mentioned,
        whole=state.whole,
        counted=tuple(map(meant, state.counted)),
        rounds_down=state.says("cut", "fit", "full", "greatest", "maximum", "most", "keep", "plant")
        and not state.says("need", "least", "minimum"),
        numbers=frozenset(Fraction(w.text) for w in words if _is_a_number(w)),
        letters=state.names,
        sketch=state.sketch,
        runs=state.runs,
    )


def _closed(state: Discourse, closings: Sequence[Callable[[Discourse], None]]) -> Discourse:
    """The state after its closing steps, for which a quantity with a claimed value is asked for."""
    stated = {at: sides for at, claim in enumerate(state.claims) if (sides := stated_value(claim))}
    state, asked = copy(state), len(state.goals)
    state.goals += tuple(Goal(sides[0], state.claim_parts[at]) for at, sides in stated.items())
    for close in closings:
        state, is_done = _attempt(state, close)
        if not is_done:
            state.goals = ()
    if stated and len(state.goals) == asked + len(stated):
        claims = list(state.claims)
        for (at, (quantity, value)), goal in zip(stated.items(), state.goals[asked:], strict=True):
            claims[at] = claims[at] if goal.value == quantity else Equation(goal.value, value)
        state.goals, state.claims = state.goals[:asked], tuple(claims)
    elif stated:
        state.goals = state.claims = state.claim_parts = ()
    return state


def _with_motions(state: Discourse) -> tuple[Discourse, set[str]]:
    """State what each motion keeps. Also gives the kinds of those that could not be made out."""
    untold = set()
    for motion in state.motions:
        state, is_done = _attempt(state, partial(lower_motion, motion=motion))
        untold |= set() if is_done else {motion.kind}
    if "fold" in untold or not state.motions and state.says("fold"):
        state, is_done = _attempt(state, fold_as_drawn)
        untold -= {"fold"} if is_done else set()
    return state, untold


def _lost_numbers(state: Discourse, words: Sequence[Word]) -> Iterator[range]:
    """The measures that were read past, and are in no fact."""
    facts = (*state.facts, *state.assumed, *state.claims)
    held = [side for fact in facts for side in sides_of(fact)] + [
        goal.value for goal in state.goals
    ]
    held += [*state.defined.values(), *(motion.amount for motion in state.motions if motion.amount)]
    numbers = {node.value for each in held for node in walk(each) if isinstance(node, Number)}
    for at, (word, after) in enumerate(pairwise(words)):
        is_measure = _is_a_number(word) and after.text in UNITS and after.text != "in"
        is_measure = is_measure and not (at > 1 and words[at - 2].text in NAMED_ANGLES)
        if is_measure and Fraction(word.text) not in numbers and not state.says("set_square"):
            yield range(at, at + 2)


def _is_a_number(word: Word) -> bool:
    return word.kind == "number" and len(word.text) < 20


def _attempt(state: Discourse, step: Callable[[Discourse], None]) -> tuple[Discourse, bool]:
    changed = copy(state)
    try:
        step(changed)
    except (Misfit, FactError):
        return state, False
    return changed, True


def _is_a_name(state: Discourse, word: Word) -> bool:
    """An unknown noun is harmless if it only names a thing whose shape is stated."""
    noun = word.text.removesuffix("s")
    return any(noun in phrase.nouns for phrase in state.phrases) or any(
        noun in body.nouns
        and (part.kind == "shaded" or any(part in getattr(f, "args", ()) for f in state.facts))
        for part, body in state.bodies.items()
    )


def _opening(
    words: Sequence[Word], terminals: Terminals, drawing: Depiction, story: str
) -> Discourse:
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
        words=tuple(word.text for word in words),
        phrases=terminals.kinded_phrases(),
        indefinite=frozenset(at for at, word in enumerate(words) if word.article == "a"),
        plurals=frozenset(at for at, word in enumerate(words) if word.plural),
        counts={at: word.count for at, word in enumerate(words) if word.count},
        story=story,
    )


def _clauses(words: Sequence[Word]) -> Iterator[range]:
    stops = [-1, *(at for at, word in enumerate(words) if word.text in _STOPS), len(words)]
    for start, stop in zip(stops, stops[1:], strict=False):
        yield range(start + 1, stop)


def _unread(text: str, words: Sequence[Word], gaps: Sequence[range]) -> Iterator[str]:
    """The unread words as runs. Gaps that only "and" or "with" parts are one run."""
    runs: list[list[int]] = []
    for at in sorted({at for gap in gaps for at in gap}):
        between = [word.text for word in words[runs[-1][-1] + 1 : at]] if runs else None
        is_listed = between in ([","], [",", "and"]) and words[at].kind == "name"
        if between in ([], ["and"], ["with"]) or is_listed and words[at - 2].kind == "name":
            runs[-1].append(at)
        else:
            runs.append([at])
    for run in runs:
        start, end = min(words[at].start for at in run), max(words[at].end for at in run)
        yield " ".join(text[start:end].replace("¤", "$").split())
