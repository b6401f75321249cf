"""The angle of two unlettered chords, secants or tangents, and the arcs that it cuts off."""

from __future__ import annotations

from collections.abc import Mapping, Set

from geotrace.algebra.expression import Expression, Part, angle, is_constant
from geotrace.algebra.units import ANGLE
from geotrace.figure import plane
from geotrace.figure.facts import Relation
from geotrace.language.discourse import Discourse, point, require, segment
from geotrace.language.equations import state_equal
from geotrace.language.measures import Values, own_measure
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

RADIUS = 100.0  # the sketch's pixels
CORNER, ARC = Told("angle", "angle"), Told("intercepted arc", "arc")
NEAR, FAR = Told("smaller arc", "near"), Told("larger arc", "far")
OTHER = Told("other arc", "other")
_TAKEN_AS = {ARC: NEAR, OTHER: FAR}
_LINE = "chord|secant|tangent"
_LINES = wording(RULES, "lines", f"{{{_LINE} [and {_LINE}] ; it}}")
_MEETING = wording(
    RULES,
    "meeting",
    "[is] [draw] [to|of|in circle] from [same|common] external|outside point [to circle]",
    "[is] [draw] [to circle] from point outside [of] circle|it",
    "[of|in circle] [it] intersect [each_other] [at point] [inside|within|in|outside [of] circle]",
    "[is] [draw] to|of|in circle",
)
_ANGLE = wording(
    RULES,
    "angle",
    f"angle {{between ; [it] [is] form|make by}} {_LINES} [{_MEETING}]",
    f"angle [{_LINES}] form|make",
    "inscribed_angle|angle [in|of circle]",
)
_ARC = "[intercept] arc|major_arc [between tangent_point*]"


@rule("simple", f"[this] {_ANGLE}", cost=-0.2)
def _the_angle(state: Discourse) -> Values:
    require(not state.plurals & {at for at in state.span if state.words[at] == "angle"})
    return [CORNER]


@rule("simple", f"[its] [smaller|near|nearer|larger|far|farther|other] {_ARC}", cost=-0.2)
@rule("simple", "arc it intercept", cost=-0.2)
def _the_arcs(state: Discourse) -> Values:
    words = {*here(state)}
    if state.plurals & {at for at in state.span if state.words[at] == "arc"}:
        return [NEAR, FAR]
    if words & {"larger", "far", "farther", "major_arc"}:
        return [FAR]
    if "other" in words:
        require(_kind(state) == "chords")
        return [OTHER]
    return [NEAR if words & {"smaller", "near", "nearer"} else ARC]


@rule("fragment", f"[{_LINES}] [{_MEETING}] [and|to] form|make angle of <formula>", cost=-0.2)
def _forms(state: Discourse, size: Expression) -> None:
    state_equal(state, CORNER, measured(size, ANGLE, None))


@rule("fragment", f"[{_ANGLE}] [and] intercept arc of|measure <formula> [and <formula>]", cost=-0.2)
def _intercepts(state: Discourse, first: Expression, second: Expression | None) -> None:
    sizes = [measured(size, ANGLE, None) for size in (first, second) if size]
    for arc, size in zip((NEAR, FAR) if second else (ARC,), sizes, strict=True):
        state_equal(state, arc, size)


@rule("fragment", f"{_LINE} [and {_LINE}] [{_MEETING}]", "in circle", cost=0.2)
def _scenery(state: Discourse) -> None:
    pass


def _kind(state: Discourse) -> str:
    """Which lines make the angle."""
    kinds = {
        (): "inscribed",
        ("chord",): "chords",
        ("chord", "tangent"): "tangent and chord",
        ("secant",): "secants",
        ("secant", "tangent"): "tangent and secant",
        ("tangent",): "tangents",
    }
    kind = kinds.get(tuple(word for word in ("chord", "secant", "tangent") if state.says(word)), "")
    require(kind and (kind == "inscribed") == state.says("inscribed_angle"))
    require(kind != "secants" or not state.says("inside", "within"))
    require(kind != "chords" or not state.says("outside"))
    return kind


def _spans(kind: str, known: Mapping[Told, float]) -> tuple[float, float]:
    """The nearer and the farther arc, for the sketch alone."""
    near, far, twice = known.get(NEAR), known.get(FAR), 2 * known.get(CORNER, 30)
    if kind == "tangents":
        near = near or (360 - far if far else 180 - twice / 2)
        return near, 360 - near
    if kind in ("inscribed", "tangent and chord"):
        return near or twice, 0
    sign = -1 if kind == "chords" else 1
    near = near or (sign * (far - twice) if far else 40)
    return near, far or twice + sign * near


def _sketch(state: Discourse, kind: str, near: float, far: float) -> dict[Told, Expression]:
    """Draw the lines from their meeting to the circle, and say what each quantity measures."""
    center, corner, a, b, c, d, m = state.invent(7)
    turns = {a: -near / 2, b: near / 2}
    if kind in ("chords", "secants"):
        turns |= {c: 180 - far / 2, d: 180 + far / 2}
    elif kind == "tangent and secant":
        turns[c], d = 360 - far - near / 2, a
    else:
        c, d = b, a
    if near >= 180 or far >= 180:
        turns[m] = 0 if near >= 180 else turns[d] % 360 - far / 2
    if kind == "inscribed":
        turns[corner] = 180
    at = {center: 0j} | {name: RADIUS * plane.towards(turn) for name, turn in turns.items()}
    if kind == "chords":
        at[corner] = plane.meet(at[a], at[c], at[b], at[d])
        state.runs = ((a, corner, c), (b, corner, d))
    elif kind == "tangent and chord":
        at[corner] = at[a] * (1 + plane.towards(90))
        state.runs = ((corner, a), (a, b))
    else:
        ends = ((a, d), (b, c))
        if kind != "inscribed":
            lines = [(at[p], at[p] * (1 + 1j) if p == q else at[q]) for p, q in ends]
            at[corner] = plane.meet(*lines[0], *lines[1])
        state.runs = tuple(tuple(dict.fromkeys((corner, *pair))) for pair in ends)
    state.sketch = plane.to_points(at)
    circle = Part("circle", (center,))
    state.assume(*(Relation("on", (point(name), circle)) for name in turns))
    for name in (a, b)[: 2 if kind == "tangents" else "tangent" in kind]:
        state.assume(Relation("tangent_at", (segment(corner, name), circle, point(name))))
    return {
        CORNER: angle(corner, a, b) if kind == "tangent and chord" else angle(a, corner, b),
        NEAR: own_measure(Part("arc", (a, m, b) if near >= 180 else (a, b))),
        FAR: own_measure(Part("arc", (c, m, d) if far >= 180 else (c, d))),
    }


def _draw(state: Discourse) -> None:
    kind, found = _kind(state), quantities_of(state)
    require(not state.names and CORNER in found and not (ARC in found and NEAR in found))
    has_one_arc = kind in ("inscribed", "tangent and chord")
    require(found == [CORNER, ARC] or found == [ARC, CORNER] or not has_one_arc)
    require(ARC not in found or "secant" not in kind)
    require(OTHER not in found or FAR not in found)
    values = {_TAKEN_AS.get(each, each): value_of(state, each) for each in found}
    known = {each: amount(size) for each, size in values.items() if size and is_constant(size)}
    is_swapped = "secant" in kind and known.get(NEAR, 0) > known.get(FAR, 360)
    if is_swapped:
        require(not state.says("smaller", "larger", "near", "far"))
        known[NEAR], known[FAR] = known[FAR], known[NEAR]
    elif "secant" in kind and len(known) < 2:
        state.warn("The first of the arcs was taken to be the nearer.")
    near, far = _spans(kind, known)
    require(near > 0 and near + far <= 360 and (has_one_arc or far > 0))
    require(has_one_arc or kind == "chords" or near < far)
    sizes = _sketch(state, kind, near, far)
    if is_swapped:
        sizes[NEAR], sizes[FAR] = sizes[FAR], sizes[NEAR]
    define(state, {each: sizes[_TAKEN_AS.get(each, each)] for each in found})


def _fits(words: Set[str]) -> bool:
    is_named = "intercept" in words or {"tangents", "tangency"} <= words
    return is_named and "arc" in words and "central" not in words


INTERCEPT = Story("intercept", RULES, _fits, _draw)
