"""Secants, common tangents, and circles that a Greek letter names."""

from __future__ import annotations

from itertools import combinations, takewhile

from geotrace.algebra.expression import Part
from geotrace.figure.facts import parts_of
from geotrace.figure.kinds import LINES
from geotrace.language.chart import rule
from geotrace.language.discourse import (
    Discourse,
    Predicate,
    Things,
    name_of,
    only,
    paired,
    part_of,
    parts_among,
    point,
    require,
    segment,
    whole_line,
)
from geotrace.language.lettered.casting import Setting
from geotrace.language.lettered.circle_roles import touch
from geotrace.language.lettered.incidences import straight_line
from geotrace.language.lettered.nouns import AND, Names
from geotrace.language.words import Word


def _secant(state: Discourse, names: Names, circle: Part) -> Part:
    """Three letters name a secant from its outer end, unless that is drawn or said to be last."""
    require(len(names) == 3)
    words, on_circles = state.words, state.drawing.on_circles
    starts = {
        name for word, name in zip(words, words[1:], strict=False) if word in ("from", "point")
    }
    is_reversed = names[0] in on_circles if on_circles else starts & set(names) == {names[2]}
    straight_line(state, names)
    for name in names[:2] if is_reversed else names[1:]:
        state.place(name, circle)
    return segment(names[0], names[2])


@rule("line", "secant <polygon_name>", f"secant* <polygon_name> {AND} <polygon_name>")
def _secants(state: Discourse, *names: Names) -> Things:
    return [_secant(state, each, state.circle()) for each in names]


@rule("clause", f"<polygon_name> [{AND} <polygon_name>] is secant [<setting>]", cost=-0.1)
def _are_secants(
    state: Discourse, first: Names, second: Names | None, setting: Setting | None
) -> None:
    setting = setting or Setting()
    require(not setting.at and all(name in first for name in setting.through))
    circle = state.circle(setting.owners)
    state.topic = [_secant(state, names, circle) for names in (first, second) if names]


@rule("predicate", "is draw <setting>")
def _drawn_to_circle(state: Discourse, setting: Setting) -> Predicate:
    """Of tangents and secants, whose own words have put them on the circle."""

    def say(state: Discourse, lines: Things) -> None:
        require(len(parts_among(setting.owners, "circle")) == len(setting.owners) <= 1)
        require(not setting.at and state.says("tangent", "secant") and lines[0] not in state.bodies)
        for line, name in paired(lines, setting.through) if setting.through else ():
            state.place(name, whole_line(part_of(line, *LINES)))

    return say


def _common_tangent_rules(words: str, kind: str | None) -> None:
    @rule("predicate", f"is {words} tangent [of|to <circles>]")
    def are_common(state: Discourse, named: Things | None) -> Predicate:
        def say(state: Discourse, lines: Things) -> None:
            circles = parts_among(named or state.circles, "circle")
            require(len(circles) == 2)
            for line in parts_among(lines, *LINES):
                for circle in circles:
                    touch(state, line, circle, None)
                if kind and not state.drawing.points:
                    state.relate(kind, *(point(only(c.names)) for c in circles), line)

        return say

    both = "{it ; [both|this] circle*}"

    @rule(
        "clause",
        f"{words} tangent [of|to {both}] {{tangent ; intersect}} {both} at <points>",
        cost=-0.4,
    )
    @rule("clause", f"{words} tangent [of|to {both}] has tangent_point* <points>", cost=-0.4)
    def touches_at(state: Discourse, points: Things) -> None:
        state.topic = [_tangent_to_both(state, points, kind)]


def _tangent_to_both(state: Discourse, points: Things, sides: str | None = None) -> Part:
    """The segment between two points of contact, which are on the circles in their order."""
    said = [part for fact in state.facts for part in parts_of(fact) if part.kind == "circle"]
    circles = list(dict.fromkeys([*said, *state.circles]))
    require(len(circles) == len(points) == 2 and not state.drawing.points)
    line = segment(*map(name_of, points))
    for circle, name in zip(circles, line.names, strict=True):
        touch(state, line, circle, name)
    if sides := sides or "same_side" * any(state.relations("tangent_outside")):
        state.relate(sides, *(point(only(circle.names)) for circle in circles), line)
    return line


TO_BOTH = "tangent [to] {it ; [both|this] circle*} [,] at [different] <points>"


@rule("clause", f"line [is] [draw] {TO_BOTH}", cost=-0.5)
def _some_line_touches_both(state: Discourse, points: Things) -> None:
    state.topic = [_tangent_to_both(state, points)]


@rule("clause", f"<line> [is] {TO_BOTH}", cost=-0.5)
def _touches_both(state: Discourse, lines: Things, points: Things) -> None:
    between = _tangent_to_both(state, points)
    for name in part_of(only(lines), *LINES).points:
        state.place(name, whole_line(between))
    state.topic = [between]


_common_tangent_rules("common", None)
_common_tangent_rules("{common external|outer ; external|direct common}", "same_side")
_common_tangent_rules("{common internal|inner ; internal|transverse common}", "opposite_sides")


def _name_circle(state: Discourse, letter: Word, circle: Part) -> Part:
    require(state.aliases.get(letter.text, circle) == circle)
    state.aliases = {**state.aliases, letter.text: circle}
    return state.mention(circle)


@rule("circle", "[[other|second|third] circle] <circle_letter>")
def _lettered_circle(state: Discourse, letter: Word) -> Things:
    """A circle that is new takes the centre that the question goes on to give it."""
    known = state.aliases.get(letter.text)
    circle = known or Part("circle", (_center_of(state, letter.text) or state.new_point(),))
    return [_name_circle(state, letter, circle)]


def _center_of(state: Discourse, letter: str) -> str | None:
    """The O₂ of "ω₁ and ω₂ have centres O₁ and O₂", and the O of "O is the centre of ω"."""
    words = [word for word in state.words if word not in ("and", ",", "circle", "point", "at")]
    for at in (at for at, word in enumerate(words) if word == "center"):
        if words[at - 1] in ("with", "has"):
            letters = list(takewhile(is_circle_letter, words[: at - 1][::-1]))[::-1]
            centers = words[at + 1 :]
        else:
            letters = list(takewhile(is_circle_letter, words[at + 2 :]))
            centers = words[max(at - 1 - len(letters), 0) : at - 1]
        center = dict(zip(letters, centers, strict=False)).get(letter)
        if center in state.names:
            return center
    return None


def is_circle_letter(text: str) -> bool:
    return text[0] in "ωΩΓ"


@rule("circle", "circle* <circles>", cost=0.05)
def _lettered_circles(state: Discourse, circles: Things) -> Things:
    require(len(circles) > 1 and all(circle in state.aliases.values() for circle in circles))
    return circles


def _touching_rules(word: str, kind: str) -> None:
    @rule("circle", f"{word} tangent <circle>")
    def touching(state: Discourse, circles: Things) -> Things:
        require(len(circles) > 1)
        for pair in combinations(circles, 2):
            state.relate(kind, *pair)
        return circles


_touching_rules("externally", "tangent_outside")
_touching_rules("internally", "tangent_inside")


@rule("predicate", "is circle")
def _is_circle(state: Discourse) -> Predicate:
    return lambda state, things: require(all(thing in state.aliases.values() for thing in things))


@rule("property", "center* [at] <points>", cost=-0.1)
def _centered_each(state: Discourse, points: Things) -> Predicate:
    names = [(name_of(each),) for each in points]
    return lambda state, things: require([part_of(t, "circle").names for t in things] == names)


ANTIPODE = "{diametrically|directly opposite [to|from] ; antipode of}"


@rule("predicate", f"is [point] [on <circle>] [it is] {ANTIPODE} <point> [on|in <circle>]")
def _is_antipode(
    state: Discourse, before: Things | None, others: Things, after: Things | None
) -> Predicate:
    require(state.circles or state.says("circle"))
    circle = state.circle(before or after or ())
    return lambda state, points: state.relate(
        "diameter", segment(name_of(only(others)), name_of(only(points))), circle
    )


@rule("predicate", "is diametrically opposite [point] [on|in <circle>]")
def _are_antipodes(state: Discourse, circles: Things | None) -> Predicate:
    return lambda state, pair: _is_antipode(state, circles, pair[:1], None)(state, pair[1:])


@rule("circle", "quadrant with center <point>", cost=-0.2)
def _quarter_through_points(state: Discourse, centers: Things) -> Things:
    """Only its curve matters, if nothing is said of areas or of ways round."""
    require(state.words[state.span.stop : state.span.stop + 1] != ("is",))
    require(state.says("through") and len(state.names) > 2 and not state.drawing.points)
    require(not state.says("area", "perimeter", "circumference", "arc", "arc_length", "tangent"))
    return [state.mention(Part("circle", (name_of(only(centers)),)))]
