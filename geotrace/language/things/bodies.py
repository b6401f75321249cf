"""The list of things that a question has brought in, and what is known of each."""

from __future__ import annotations

from collections.abc import Sequence

from geotrace.algebra.expression import Part, number
from geotrace.language.discourse import Body, Discourse
from geotrace.language.lettered.shapes import QUADRILATERALS, has_shape
from geotrace.language.lexicon import GENERIC
from geotrace.language.phrases import CORNERS, LARGER, ORDINALS, PICKERS, SMALLER, Phrase
from geotrace.language.things.making import make

PORTIONS = frozenset(["part", "portion", "zone", "area", "one"])
ASKING = ("find", "what", "how_many", "how")
_NO_BODY = Body("")


def body_of(state: Discourse, part: Part) -> Body:
    """What is known of a thing. Of one that has letters, that is nothing but its facts."""
    return state.bodies.get(part, _NO_BODY)


def kind_of(state: Discourse, part: Part) -> str:
    if body_of(state, part).kind not in ("", "polygon", "quadrilateral"):
        return state.bodies[part].kind
    if part.kind != "polygon":
        return part.kind
    if has_shape(state, part, "isosceles_trapezoid"):
        return "trapezoid"
    stated = (kind for kind in QUADRILATERALS if has_shape(state, part, kind))
    by_corners = (kind for kind, corners in CORNERS.items() if corners == len(part.names))
    return next(stated, None) or next(by_corners, "polygon")


def shapes_of(state: Discourse) -> list[Part]:
    """The things that have a size, the last mentioned first."""
    known = dict.fromkeys([*state.focus, *state.bodies, *state.polygons, *state.circles])
    return [part for part in known if part.kind not in ("cord", "brace", "point", "segment")]


def in_order(state: Discourse, parts: Sequence[Part]) -> list[Part]:
    """Some things in the order in which they were brought in."""

    def place(part: Part) -> tuple[int, int]:
        letters = "".join(part.names)
        return [*state.bodies, part].index(part), [*state.words, letters].index(letters)

    return sorted(parts, key=place)


def name_for(state: Discourse, part: Part) -> str:
    return state.bodies[part].name if part in state.bodies else str(part)


def own_nouns(nouns: Sequence[str]) -> set[str]:
    """Those that tell one thing from another, as "garden" does and "shape" does not."""
    return set(nouns) - GENERIC - PORTIONS


def pickers_of(phrase: Phrase) -> frozenset[str]:
    sized = {"larger" if w in LARGER else "smaller" if w in SMALLER else w for w in phrase.words}
    return frozenset(sized & PICKERS)


def is_asking(state: Discourse) -> bool:
    """Whether the words being read come after a word that asks, in their clause."""
    before = state.words[: state.span.stop]
    start = max((at for at, word in enumerate(before) if word in (".", "?", "if")), default=0)
    return any(word in ASKING for word in before[start:])


def sentence_of(state: Discourse) -> range:
    """The places of the words in the sentence that is being read."""
    stops = [at for at, word in enumerate(state.words) if word in (".", "?")]
    start = max((at + 1 for at in stops if at < state.span.start), default=0)
    return range(start, min((at for at in stops if at >= start), default=len(state.words)))


def introduce(state: Discourse, phrase: Phrase) -> Part:
    """Bring in a new thing of the phrase's kind."""
    # In "prove that a square is a rhombus", that it is a square is given.
    was_proving = state.is_proving
    state.is_proving = was_proving and bool(state.names or state.drawing.points)
    part = make(state, phrase)
    state.is_proving = was_proving
    if part not in state.bodies:
        pickers = pickers_of(phrase)
        is_alone = not state.bodies and sum(p.head == phrase.head for p in state.phrases) < 2
        if is_alone:
            pickers -= {"larger", "smaller", "new", "other"}
        body = Body(phrase.head, phrase.nouns, pickers, owner=phrase.owner)
        twins = sum(other.name == body.name for other in state.bodies.values())
        if 0 < twins < len(ORDINALS):
            body = Body(phrase.head, phrase.nouns, pickers | {list(ORDINALS)[twins]})
        state.add(part, body)
        if count := _counted_before(state, phrase):
            give_count(state, part, count)
            state.repay("count")
    return part


def _counted_before(state: Discourse, phrase: Phrase) -> int | None:
    """The 4 of "4 mats. Each mat is…", and of "each of the four panels is a trapezoid"."""
    if phrase.count or state.drawing.points or not state.says("each") or not phrase.nouns:
        return None
    for at in sorted(state.plurals):
        if state.words[at] in phrase.nouns and at < state.span.stop:
            owed = state.owed("count")
            is_owed = owed and at in owed.span
            return state.counts.get(at) or (int(str(owed.values[0])) if owed and is_owed else None)
    return None


def give_count(state: Discourse, part: Part, count: int | None) -> None:
    """Make a thing stand for so many like it, or for a number that is yet to be found."""
    body = state.bodies[part]
    label = f"number of {(body.nouns or [body.kind])[0]}s"
    state.describe(part, count=number(count) if count else state.variable(label, "n"))
