"""Water in a round pipe, and a circular arch: a chord, and how far the arc bulges from it."""

from __future__ import annotations

from collections.abc import Mapping, Set

from geotrace.algebra.expression import Expression, apply, length
from geotrace.algebra.units import LENGTH
from geotrace.figure.facts import Equation, Relation
from geotrace.figure.geometry import Point
from geotrace.language.discourse import Discourse, point, require, segment
from geotrace.language.equations import state_equal
from geotrace.language.measures import Values
from geotrace.language.stories.story import Story, story_grammar, wording
from geotrace.language.stories.told import (
    Told,
    amount,
    define,
    here,
    measured,
    quantities_of,
    value_of,
)

RULES = story_grammar()
rule = RULES.rule

_ROUND = wording(
    RULES,
    "round",
    """[horizontal|cylindrical|circular] [drainage|water|sewer|oil] pipe|pipeline|culvert|drain
    [section|cross_section]""",
)
_ARCH = wording(RULES, "arch", "[circular] arch [bridge]")
_WATER = wording(RULES, "water", "[surface of] water|oil|liquid [surface|level]")
_OWNER = f"[of {{{_ROUND} ; {_ARCH} ; {_WATER} [of|in {_ROUND}]}}]"
_DEPTH, _WIDTH = Told("depth", "depth"), Told("width", "width")


def _size_rules(kind: str, nouns: str) -> None:
    @rule("simple", f"[its] {nouns} {_OWNER}", cost=-0.3)
    def size(state: Discourse) -> Values:
        is_of_the_pipe = "pipe" in here(state) and not {"water", "oil", "liquid"} & set(here(state))
        require(kind in ("radius", "diameter") or not is_of_the_pipe)
        return [Told(kind, kind)]

    @rule("fragment", f"[its] {nouns} [of] <formula>", cost=0.1)
    def given(state: Discourse, value: Expression) -> None:
        state_equal(state, Told(kind, kind), measured(value, LENGTH, None))


_size_rules("radius", "[internal|inner|inside] radius")
_size_rules("diameter", "[internal|inner|inside] diameter")
_size_rules("width", "{[water] [surface] width ; span}")
_size_rules("depth", "[maximum|greatest] [water] depth|height|rise")


@rule("fragment", "<formula> deep|high [at [its] deepest|highest point]", "deep|high <formula>")
def _so_deep(state: Discourse, value: Expression) -> None:
    state_equal(state, _DEPTH, measured(value, LENGTH, None))


@rule("fragment", "<formula> wide|across", "wide <formula>")
def _so_wide(state: Discourse, value: Expression) -> None:
    require(state.says("arch") or state.says("water", "oil", "liquid"))
    before = state.words[max(state.span.start - 4, 0) : state.span.start]
    require("pipe" not in before or "in" in before or "surface" in before)
    state_equal(state, _WIDTH, measured(value, LENGTH, None))


@rule("fragment", f"how wide|deep|high is {{{_WATER} ; {_ARCH}}}")
def _how_large(state: Discourse) -> None:
    state.ask(_WIDTH if "wide" in here(state) else _DEPTH)


@rule(
    "fragment", _ROUND, _ARCH, _WATER, "horizontally|bottom|bridge|hold", "arc of circle", cost=0.3
)
def _scenery(state: Discourse) -> None:
    pass


def _is_over_half(state: Discourse, known: Mapping[str, float]) -> bool:
    """Whether the centre is under the water."""
    if "depth" not in known:
        if not state.says("arch"):
            state.warn("The pipe was taken to be less than half full.")
        return False
    half = known.get("radius") or known.get("diameter", known.get("width", 0)) / 2
    require(known["depth"] != half)
    return known["depth"] > half


def _draw(state: Discourse) -> None:
    found = quantities_of(state)
    require(len(found) == 3 and {"width", "depth"} < {each.kind for each in found})
    known = {each.kind: amount(value) for each in found if (value := value_of(state, each))}
    center, left, right, middle, far = state.invent(5)
    level, way = -60 if _is_over_half(state, known) else 60, -1 if state.says("arch") else 1
    state.sketch = {center: Point(0, 0), far: Point(0, 100 * way), middle: Point(0, level * way)}
    state.sketch |= {left: Point(-80, level * way), right: Point(80, level * way)}
    axis = (center, middle, far) if level > 0 else (middle, center, far)
    state.runs = ((left, middle, right), axis, (center, left))
    radius = length(center, left)
    state.assume(
        Relation("midpoint", (point(middle), segment(left, right))),
        Relation("perpendicular", (segment(center, middle), segment(left, right))),
        Equation(length(center, far), radius),
    )
    sizes: dict[str, Expression] = {"radius": radius, "diameter": apply("*", 2, radius)}
    sizes |= {"width": length(left, right), "depth": length(middle, far)}
    define(state, {each: sizes[each.kind] for each in found})


def _fits(words: Set[str]) -> bool:
    is_filled = words & {"pipe", "pipeline", "culvert"} and words & {"water", "oil", "liquid"}
    return bool(is_filled or "arch" in words and words & {"radius", "diameter"})


ARCH = Story("arch", RULES, _fits, _draw)
