"""A circle's chords, arcs and tangents that have no letters, and points at a distance from it."""

from __future__ import annotations

from collections.abc import Sequence

from geotrace.algebra.expression import Expression, Measure, Part, angle, apply, length, number
from geotrace.algebra.units import ANGLE, LENGTH, dimension
from geotrace.figure.facts import Relation
from geotrace.language.chart import rule
from geotrace.language.discourse import (
    Body,
    Discourse,
    Predicate,
    Things,
    only,
    part_of,
    parts_among,
    point,
    require,
    segment,
)
from geotrace.language.equations import difference, state_equal
from geotrace.language.lettered.casting import Setting
from geotrace.language.lettered.circle_roles import inscribe
from geotrace.language.lettered.nouns import Names
from geotrace.language.lettered.roles import play
from geotrace.language.measures import Values
from geotrace.language.phrases import Phrase
from geotrace.language.things.attributes import attribute_of
from geotrace.language.things.bodies import shapes_of
from geotrace.language.things.making import make_anew, own_circle, rim_points
from geotrace.language.things.picking import drawn_sector

OF_CIRCLE = "[of|in|on|to <circle>]"


def _known(state: Discourse, kind: str) -> list[Part]:
    return [part for part, body in state.bodies.items() if body.kind == kind]


def _add(state: Discourse, part: Part, kind: str, circle: Part | None) -> Part:
    pickers = frozenset(["second"] * bool(_known(state, kind)))
    state.bodies = (
        {part: Body(kind, (), pickers, base=circle, sentence=state.sentence), **state.bodies}
        if part not in state.bodies
        else state.bodies
    )
    return part


def _is_new(state: Discourse, word: str) -> bool:
    """Whether a noun has "a" or "another" before it."""
    at = next((at for at in state.span if state.words[at] == word), state.span.start)
    return at in state.indefinite or state.words[at - 1] in ("other", "second")


def _is_unlettered(state: Discourse) -> None:
    require(not state.drawing.points)


@rule("line", f"[other|second|this] chord {OF_CIRCLE}", cost=0.2)
def _chord(state: Discourse, circles: Things | None) -> Things:
    _is_unlettered(state)
    known = _known(state, "chord")
    if known and not _is_new(state, "chord"):
        return [state.mention([*(p for p in state.focus if p in known), *known][0])]
    circle = own_circle(state)
    lettered = [f.args[0].names[0] for f in state.relations("on") if f.args[1] == circle]
    ends = state.invent(2) if known else rim_points(state, circle)
    for name in ends:
        state.place(name, circle)
    require(known or len(lettered) in (0, 2))
    return [state.mention(_add(state, segment(*ends), "chord", circle))]


@rule("region", "[smaller] segment|circular_segment {form|cut|remove|bound|make by ; of} <line>")
@rule("region", "[smaller] segment|circular_segment [it] [<line>] form|cut|remove|make", cost=-0.1)
def _cut_off_by(state: Discourse, chords: Things | None) -> Things:
    chord = part_of(only(chords or _known(state, "chord")), "segment")
    require(chord in _known(state, "chord") and not state.says("larger", "major"))
    part = Part("circular_segment", chord.names)
    return [state.mention(_add(state, part, part.kind, state.bodies[chord].base))]


def _arc_rule(kind: str) -> None:
    @rule("arc", f"[this|its|corresponding] {kind} {OF_CIRCLE}", f"{kind} of <region>", cost=0.25)
    def arc(state: Discourse, owners: Things | None) -> Things:
        sectors = parts_among(owners or state.focus, "sector")
        if state.drawing.points:
            ends = drawn_sector(state, sectors[0] if sectors else Part("sector"))[::2]
            return [Part("major_arc" if state.drawing.is_reflex_sector else kind, ends)]
        require(not owners or parts_among(owners, "sector", "circle"))
        circle = own_circle(state)
        is_major = bool(parts_among(list(state.bodies), "major_sector"))
        part = Part("major_arc" if is_major else kind, rim_points(state, circle))
        return [state.mention(_add(state, part, part.kind, circle))]


_arc_rule("arc")
_arc_rule("major_arc")


def _outer_point(state: Discourse, names: Names | None = None) -> str:
    """The point that tangents are drawn from."""
    if known := _known(state, "point"):
        require(not names or names == known[0].names)
        return known[0].names[0]
    name = names[0] if names else state.new_point()
    _add(state, point(name), "point", None)
    return name


@rule("point", "[this|external|outside] point", cost=0.5)
def _a_point(state: Discourse) -> Things:
    _is_unlettered(state)
    require(state.says("tangent"))
    return [point(_outer_point(state))]


@rule("point", "external|outside point <name1>", "point <name1> outside [<circle>]")
def _external_point(state: Discourse, names: Names, _: Things | None = None) -> Things:
    return [point(names[0])]


@rule("fragment", "from <thing>", cost=0.3)
def _from_point(state: Discourse, things: Things) -> None:
    require(state.says("tangent"))
    _outer_point(state, part_of(only(things), "point").names)
    state.topic = things


@rule("line", f"[this|each] tangent [draw] [from <thing>] {OF_CIRCLE} [from <thing>]", cost=0.3)
@rule("line", f"[this|each] tangent [draw] from it {OF_CIRCLE}", cost=0.3)
def _tangent(state: Discourse, *links: Things | None) -> Things:
    _is_unlettered(state)
    require(not any(state.relations("tangent", "tangent_at")) or _known(state, "tangent"))
    points = parts_among([thing for link in links for thing in link or ()], "point")
    start = _outer_point(state, points[0].names if points else None)
    if known := _known(state, "tangent"):
        return [state.mention(known[0])]
    circle, end = own_circle(state), state.new_point()
    state.relate("tangent_at", segment(start, end), circle, point(end))
    return [state.mention(_add(state, segment(start, end), "tangent", circle))]


@rule("simple", "angle between [this] tangent* [draw] [from <point>] [to <circle>]", cost=0.1)
def _angle_between_tangents(state: Discourse, *links: Things | None) -> Values:
    start, first = part_of(only(_tangent(state, *links)), "segment").names
    circle = own_circle(state)
    others = [
        f.args[2].names[0] for f in state.relations("tangent_at") if f.args[2] != point(first)
    ]
    second = others[0] if others else state.new_point()
    state.relate("tangent_at", segment(start, second), circle, point(second))
    state.relate("opposite_sides", point(first), point(second), segment(start, circle.names[0]))
    return [angle(first, start, second)]


@rule("point", "[it] center [of <circle>]", cost=0.25)
def _center(state: Discourse, circles: Things | None) -> Things:
    _is_unlettered(state)
    circle = part_of(only(circles), "circle") if circles else None
    return [point((circle if circle and len(circle.names) == 1 else own_circle(state)).names[0])]


@rule(
    "simple",
    "[perpendicular] distance from|to <thing>",
    "its [perpendicular] distance from|to <thing>",
    cost=0.3,
)
def _its_distance(state: Discourse, others: Things) -> Values:
    center = part_of(only(others), "point")
    own = next(
        (p for p in (*state.focus, *_known(state, "point")) if p.kind in ("segment", "point")), None
    )
    require(own and own != center)
    assert own is not None
    if state.bodies.get(own, Body("")).kind == "chord":
        return [Measure("distance", (center, own))]
    return [length(own.names[0], center.names[0])]


@rule("property", "[at distance [of]] <value> from <thing>", cost=0.3)
def _at_distance(state: Discourse, values: Values, others: Things) -> Predicate:
    def say(state: Discourse, things: Things) -> None:
        require(not things)
        state_equal(state, only(_its_distance(state, others)), only(values))

    return say


AT_CENTER = "[at [it] center [of <circle>]]"


@rule("property", f"subtend|make [angle|central_angle [of|measure]] <value> {AT_CENTER}", cost=-0.1)
@rule("property", f"subtend|make <value> angle|central_angle {AT_CENTER}")
@rule(
    "property",
    f"{{subtend ; intercept ; cut ; determine ; form}} by angle|central_angle [of]"
    f" [measure] [<letter> =] <value> {AT_CENTER}",
    f"subtend [angle|central_angle [of]] <letter> = <value> {AT_CENTER}",
)
def _subtends(state: Discourse, *words: object) -> Predicate:
    values = next(
        word for word in words if isinstance(word, list) and not isinstance(word[0], Part)
    )
    require(state.says("center", "central_angle"))
    return lambda state, things: state_equal(state, only(_central(state, things)), only(values))


@rule("clause", "central_angle [of|in <thing>] {remove ; intercept ; subtend} <thing>", cost=-0.2)
def _cuts_off(state: Discourse, _: Things | None, arcs: Things) -> None:
    """A circle's one central angle is that of its one arc."""
    require(parts_among(arcs, "arc") and not state.names and not state.drawing.points)


@rule("property", "subtend right_angle at [it] center [of <circle>]")
def _subtends_right_angle(state: Discourse, _: object) -> Predicate:
    return lambda state, things: state_equal(state, only(_central(state, things)), number(90))


rule("predicate", "<property>", cost=0.4)(lambda state, described: _verb_only(state, described))


def _verb_only(state: Discourse, described: Predicate) -> Predicate:
    require("subtend" in state.words[state.span.start : state.span.stop])
    return described


def _central(state: Discourse, things: Things) -> Values:
    return attribute_of(state, Phrase("central_angle"), things or None)


@rule("simple", f"angle|central_angle [it] subtend [by <thing>] {AT_CENTER} [by <thing>]")
@rule("simple", f"angle|central_angle [it] <thing> subtend {AT_CENTER}")
def _angle_subtended(state: Discourse, *links: Things | None) -> Values:
    require(state.says("center", "central_angle"))
    return _central(
        state,
        [thing for link in links for thing in link or () if getattr(thing, "kind", "") != "circle"],
    )


@rule("simple", "central_angle {subtend by ; to} <thing>", "angle of <thing> at center")
def _central_angle_of(state: Discourse, things: Things) -> Values:
    return _central(state, things)


@rule(
    "simple",
    "angle [it] subtend [by <thing>] at {perimeter ; point on perimeter|major_arc|circle}"
    " [of <circle>]",
)
def _angle_at_circumference(state: Discourse, things: Things | None, _: object) -> Values:
    """The point is on the major arc, as books draw it."""
    _is_unlettered(state)
    circle = own_circle(state)
    start, end = rim_points(state, circle)
    if _known(state, "chord") and not state.says("major_arc", "arc"):
        state.warn("The point was taken to be on the major arc.")
    name = state.new_point()
    state.place(name, circle)
    state.assume(Relation("same_side", (point(name), point(circle.names[0]), segment(start, end))))
    return [angle(start, name, end)]


@rule("line", f"[this] [parallel] chord* {OF_CIRCLE}", cost=0.15)
def _two_chords(state: Discourse, circles: Things | None) -> Things:
    _is_unlettered(state)
    require(not state.names)
    if len(chords := _known(state, "chord")[::-1]) != 2:
        circle = own_circle(state)
        chords = [_add(state, segment(*state.invent(2)), "chord", circle) for _ in range(2)]
        for name in (name for chord in chords for name in chord.names):
            state.place(name, circle)
    if "parallel" in state.words[state.span.start : state.span.stop]:
        state.relate("parallel", *chords)
    return chords


@rule("simple", "distance between {it ; [this] chord*}", cost=0.1)
def _between_the_chords(state: Discourse) -> Values:
    if _known(state, "chord"):
        first, second = _two_chords(state, None)
    else:
        require(state.says("chord"))
        first, second = only(list(state.relations("parallel"))).args
    return [Measure("distance", (part_of(first, "segment"), part_of(second, "segment")))]


def _sides_of_center_rule(word: str, are_apart: bool) -> None:
    @rule("fragment", f"on {word} side of [its] center [of <circle>]", cost=0.1)
    def sides(state: Discourse, _: Things | None) -> None:
        chords = _known(state, "chord")
        require(len(chords) == 2)
        center = point(own_circle(state).names[0])
        gap = Measure("distance", tuple(chords))
        reaches = [Measure("distance", (center, chord)) for chord in chords]
        state.equate(gap, apply("+", *reaches) if are_apart else difference(*reaches))


_sides_of_center_rule("opposite|either|different", True)
_sides_of_center_rule("same", False)


@rule("modifier", "[it] [is] tangent [to] <circle>", cost=-0.3)
@rule("predicate", "[is] tangent [to] <circle>", cost=-0.3)
def _touching_the_inner_circle(state: Discourse, circles: Things) -> Predicate:
    """Concentric circles share a centre, so the chord is the smaller one's radius from it."""
    require(state.says("concentric") and not state.names)

    def say(state: Discourse, things: Things) -> None:
        chord = part_of(only(things), "segment")
        center = point((state.bodies.get(chord, Body("")).base or chord).names[0])
        radius = Measure("radius", (part_of(only(circles), "circle"),))
        state.equate(Measure("distance", (center, chord)), radius)

    return say


@rule("clause", "how far is it from <thing>", "how far it is from <thing>", cost=0.1)
def _how_far_from(state: Discourse, others: Things) -> None:
    state.ask(only(_its_distance(state, others)))


rule("clause", "how far apart is {it ; [this] chord*}", cost=0.1)(
    lambda state: state.ask(only(_between_the_chords(state)))
)


@rule("clause", "how far is <line> from <thing>", cost=0.1)
def _how_far_is_the_chord(state: Discourse, lines: Things, others: Things) -> None:
    require(only(lines) in _known(state, "chord"))
    _how_far_from(state, others)


@rule("fragment", "[by] open|opening|set [person] compass [to|by] <formula>", cost=0.2)
@rule("fragment", "compass is open|set to <formula>", cost=0.2)
def _compasses(state: Discourse, size: Expression) -> None:
    require(dimension(size) == LENGTH)
    state_equal(state, Measure("radius", (own_circle(state),)), size)


@rule("simple", "[length of] longest segment [it] [is] [draw] in|inside <thing>", cost=-0.1)
def _longest_segment(state: Discourse, circles: Things) -> Values:
    part_of(only(circles), "circle")
    return attribute_of(state, Phrase("diameter"), circles)


@rule("predicate", "intercept arc of|measure <value>", cost=-0.3)
def _intercepts(state: Discourse, size: Values) -> Predicate:
    def say(state: Discourse, things: Things) -> None:
        corner = part_of(only(things), "angle")
        require(state.says("inscribed_angle") and not state.says("central_angle"))
        require(dimension(only(size)) == ANGLE)
        state_equal(state, apply("*", 2, Measure("angle", (corner,))), size[0])

    return say


@rule("simple", "[measure of] its intercept arc [<arc_name>]", cost=-0.3)
def _intercepted(state: Discourse, names: Sequence[str] | None) -> Values:
    """The arc inside the angle that was spoken of. It may be the major one, whatever its name."""
    corner = part_of(only(state.topic), "angle")
    require(state.says("inscribed_angle") != state.says("central_angle"))
    require(not names or set(names) == set(corner.names[::2]))
    size = Measure("angle", (corner,))
    return [apply("*", 2, size) if state.says("inscribed_angle") else size]


@rule("clause", "its intercept arc <arc_name> is|measure <value>", cost=-0.4)
def _size_of_the_intercepted(state: Discourse, names: Sequence[str], size: Values) -> None:
    require(dimension(only(size)) == ANGLE)
    state_equal(state, only(_intercepted(state, names)), size[0])


@rule("modifier", "[it] through [all|each] [of] corner|point of <thing>", cost=0.1)
@rule("predicate", "through [all|each] [of] corner|point of <thing>", cost=0.1)
def _through_the_corners(state: Discourse, polygons: Things) -> Predicate:
    polygon = _all_of_its(state, polygons)
    return lambda state, things: inscribe(state, polygon, part_of(only(things), "circle"))


@rule("relation", "tangent [to] [all|each] [of] side of <thing>", cost=-0.3)
def _touching_the_sides(state: Discourse, polygons: Things) -> Predicate:
    setting = Setting([_all_of_its(state, polygons)])
    return lambda state, circles: play(state, "incircle", circles, setting)


rule("relation", "tangent [to] all|each [of] [its] side", cost=-0.3)(
    lambda state: _touching_the_sides(state, parts_among(shapes_of(state), "polygon")[:1])
)


def _all_of_its(state: Discourse, polygons: Things) -> Part:
    """The polygon, if the words being read take in every one of its corners or sides."""
    polygon = part_of(only(polygons), "polygon")
    words = [at for at in state.span if state.words[at] in ("corner", "vertex", "point", "side")]
    require(words and state.counts.get(words[0]) in (None, len(polygon.names)))
    require(state.says("all", "each") or words[0] in state.plurals)
    return polygon


@rule("region", "frac 3 4 [of] <_circle_phrase>")
def _three_quarters(state: Discourse) -> Things:
    """A three-quarter circle is what a quadrant leaves."""
    require(not state.drawing.points and not state.bodies and state.says("area", "perimeter"))
    require(not state.says("shaded", "remaining", "left", "cut"))
    sector = make_anew(state, Phrase("sector", frozenset(["major"])))
    state.equate(angle(*sector.names), number(90))
    return [state.mention(sector)]
