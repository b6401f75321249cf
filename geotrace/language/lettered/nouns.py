"""Noun phrases: the points, lines, angles, circles and polygons that a clause is about."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise

from geotrace.algebra.expression import Part, angle, length, number
from geotrace.figure.kinds import LINES
from geotrace.language.chart import rule
from geotrace.language.discourse import (
    Discourse,
    Locus,
    Predicate,
    Things,
    ends_of,
    name_of,
    only,
    part_of,
    parts_among,
    point,
    require,
)
from geotrace.language.lettered.casting import Setting
from geotrace.language.lettered.circle_roles import inscribe
from geotrace.language.lettered.descriptions import beyond, extension
from geotrace.language.lettered.roles import play
from geotrace.language.lettered.shapes import has_shape, state_shape
from geotrace.language.measures import measure_of, own_measure
from geotrace.language.phrases import SHADES, Phrase
from geotrace.language.words import Word

Names = tuple[str, ...]

AND = "{, ; and ; , and}"
ON_TOP = ("on", "top")
_AND_COST, _COMMA_COST = 0.3, 0.35


def list_rules(symbol: str, item: str) -> None:
    """A list ends at its "and". Where its commas could as well part clauses, they do."""

    def joined(state: Discourse, first: Sequence[object], rest: Sequence[object] = ()) -> object:
        return [*first, *rest] if rest else first

    rule(symbol, f"<{item}>")(joined)
    rule(symbol, f"<{item}> and <{item}>", cost=_AND_COST)(joined)
    rule(symbol, f"<{item}> , <{symbol}>", cost=_COMMA_COST)(joined)
    rule(symbol, f"<{item}> , and <{item}>", cost=_COMMA_COST + _AND_COST)(joined)


def _same(symbol: str, *patterns: str, cost: float = 0.0) -> None:
    rule(symbol, *patterns, cost=cost)(lambda state, meaning: meaning)


list_rules("things", "thing")
_same("subject", "<things>", "<modified>")
for _kind in ("point", "line", "angle", "arc", "circle", "polygon", "label"):
    list_rules(f"{_kind}s", _kind)
_same("head", "<point>", "<line>", "<angle>", "<arc>", "<circle>", "<polygon>", "<region>")
_same("head", "<described>", "it <described>", "this <head>")
_same("owners", "<points>", "<lines>", "<angles>", "<arcs>", "<circles>", "<polygons>", "<region>")
_same("things", "both <things>", "each of <lines>", "each of <points>")
_same("owners", "<described>", "this <owners>", cost=0.02)


@rule("thing", "<head> [<modifier>]")
@rule("thing", "<head> <modifier> <modifier>", cost=0.06)  # The second is likelier the first's.
@rule("thing", "<point> <whereabouts>", cost=0.3)
@rule("owners", "<circle> <modifier>", cost=0.2)
@rule("modified", "<thing> [it is] <relation> [[and] <relation>]", cost=0.3)
def _modified(state: Discourse, things: Things, *modifiers: Predicate | None) -> Things:
    require(things)
    for modifier in filter(None, modifiers):
        modifier(state, things)
    if (
        any(modifiers)
        and len(things) == 1
        and isinstance(things[0], Part)
        and things[0] in state.bodies
    ):
        state.mention(things[0])
    return things


@rule(
    "modifier",
    "of|in <polygon>",
    "of|in <circle>",
    "in semicircle|sector|quadrant",
    "form by <things>",
    "at vertex <name1>",
    "of|on [this] <everyday>",
    cost=0.05,
)
def _belonging(state: Discourse, owner: object = None) -> Predicate:
    def belong(state: Discourse, things: Things) -> None:
        require(not any(isinstance(thing, Phrase) for thing in things))
        is_place = isinstance(owner, range) and state.words[owner[0] - 1 : owner[0] + 1] == ON_TOP
        require(not is_place or state.drawing.points)
        if (
            isinstance(owner, range)
            and owner[0] in state.indefinite
            and things[0] in state.measured
        ):
            noun = state.words[owner[-1]]
            if noun not in state.words[: owner[0]]:
                state.warn(f"What belongs to “a {noun}” was taken to be what was measured before.")

    return belong


@rule("point", "[point] <name1>", "<name1> point")
def _point(state: Discourse, names: Names) -> Things:
    return [point(names[0])]


@rule("point", "[point] <name1> {other than ; different from ; ≠} <name1>")
@rule("point", "[point] <name1> ( {other than ; different from ; ≠} <name1> )")
@rule("point", "second|other|different point <name1>", cost=0.1)
def _other_point(state: Discourse, names: Names, _: Names = ()) -> Things:
    """Points with different names never coincide."""
    return _point(state, names)


@rule("points", "vertex* <points> of <polygon>", cost=-0.1)
def _vertices_of(state: Discourse, points: Things, polygons: Things) -> Things:
    require(set(map(name_of, points)) <= set(part_of(only(polygons), "polygon").names))
    return points


@rule("line", "[segment|side] <name2>", "<name2> side|segment")
@rule("segment", "<name2>")
def _segment(state: Discourse, names: Names) -> Things:
    return [Part("segment", names)]


@rule("line", "upper|lower|top|bottom base|side <name2>", "dashed|dotted [line|segment] <name2>")
def _described_segment(state: Discourse, names: Names) -> Things:
    require(state.drawing.joins(*names))
    return _segment(state, names)


@rule("line", "line <name2>")
def _line(state: Discourse, names: Names) -> Things:
    """Translations say "line AB" for a segment too, so only the picture could tell them apart."""
    return [Part("line", names)]


@rule("line", "line* <lines>", "segment* <lines>", "ray* <lines>", "side* <lines>", cost=0.05)
def _several_lines(state: Discourse, lines: Things) -> Things:
    require(len(lines) > 1)
    return lines


@rule("line", f"line* <name2> [, <name2>] {AND} <name2>", cost=0.02)
def _whole_lines(state: Discourse, *names: Names | None) -> Things:
    require(not state.drawing.points)
    return [Part("line", each) for each in names if each]


@rule("clause", "line intersect <line> at <point> and <line> at <point>", cost=-0.1)
def _transversal(state: Discourse, *crossings: Things) -> None:
    """A line with no name of its own is called by the points where it crosses two others."""
    names = [name_of(only(points)) for points in crossings[1::2]]
    for name, lines in zip(names, crossings[::2], strict=True):
        state.place(name, only(lines))
    state.topic = [Part("line", tuple(names))]


@rule("line", "parallel* <lines>")
def _parallel_lines(state: Discourse, lines: Things) -> Things:
    require(len(lines) > 1)
    for pair in pairwise(lines):
        state.relate("parallel", *pair)
    return lines


@rule("line", "line [draw] through|from <thing>", cost=0.4)
def _some_line_through(state: Discourse, points: Things) -> Things:
    def admit(state: Discourse, names: Names) -> None:
        if len(names) > 2:
            state.place(names[-1], Part("line", names[:2]))

    return [Locus(admit, (name_of(only(points)),))]


@rule("line", "ray <name2>")
def _ray(state: Discourse, names: Names) -> Things:
    return [Part("ray", names)]


@rule("line", f"line* <letter> , <letter> [, <letter>] {AND} <letter>", cost=-0.05)
def _named_lines(state: Discourse, *letters: Word | None) -> Things:
    return [Part("line", (letter.text,)) for letter in letters if letter]


@rule("line", "line <letter>")
@rule("line", "<letter>", cost=0.2)
def _named_line(state: Discourse, letter: Word) -> Things:
    return [Part("line", (letter.text,))]


@rule(
    "line",
    "extension of <lines>",
    "extension of <described>",
    "extension <segment>",
    "<segment> extension",
)
def _extensions(state: Discourse, lines: Things) -> Things:
    return [extension(part_of(line, *LINES)) for line in lines]


@rule("line", "[side|chord|line|segment] <name2> extend", "side|segment|line <name2> extension")
@rule("line", "<name2> extension of side|diameter|chord|radius|diagonal [of <head>]")
def _extended(state: Discourse, names: Names, _: object = None) -> Things:
    return [extension(Part("segment", names))]


@rule("line", "extension of <line> beyond|through <point>")
@rule("line", "<segment> extend beyond <point>", "ray|line <segment> [,] beyond <point>")
def _extension_beyond(state: Discourse, lines: Things, points: Things) -> Things:
    return [beyond(only(lines), name_of(only(points)))]


@rule("line", "reverse_extension of <lines>")
def _reverse_extensions(state: Discourse, lines: Things) -> Things:
    return [extension(part_of(line, *LINES), backwards=True) for line in lines]


@rule("angle", "[interior] angle <angle_name>", "[interior] angle at [point] <name1>")
def _angle(state: Discourse, names: Names) -> Things:
    return [Part("angle", names)]


def _angle_role_rule(role: str, name: str, cost: float) -> None:
    @rule("angle", f"{role} <{name}>", cost=cost)
    def with_role(state: Discourse, names: Names) -> Things:
        """ "The right angle C", "the exterior angle BCD"."""
        require(len(names) in (1, 3))
        play(state, role, [Part("angle", names)], Setting())
        return [Part("angle", names)]


for _role in ("right_angle", "vertex_angle", "base_angle"):
    _angle_role_rule(_role, "name", 0.0)
for _role in ("exterior_angle", "inscribed_angle", "central_angle"):
    _angle_role_rule(_role, "polygon_name", -0.2)


@rule("angle", f"angle* <angle_name> [, <angle_name>] [, <angle_name>] {AND} <angle_name>")
def _angles(state: Discourse, *names: Names | None) -> Things:
    return [Part("angle", each) for each in names if each]


def arc_part(word: str, names: Names) -> Part:
    """An arc. With a third point, that and not the word says which way round it runs."""
    return Part(word if len(names) == 2 else "arc", names)


def _arc_rules(word: str) -> None:
    @rule("arc", f"{word} <arc_name>", f"{word}* <arc_name> [, <arc_name>] {AND} <arc_name>")
    def arcs(state: Discourse, *names: Names | None) -> Things:
        return [arc_part(word, each) for each in names if each]


_arc_rules("arc")
_arc_rules("major_arc")


@rule("circle", "circle <name1>", f"circle* <name1> [, <name1>] {AND} <name1>")
@rule("circle", f"circle <name1> , circle <name1> {AND} circle <name1>")
def _circles(state: Discourse, *names: Names | None) -> Things:
    return [state.mention(Part("circle", each)) for each in names if each]


@rule("circle", "circle [it] through <points>", cost=-0.1)
@rule("circle", "circle [it] through <things>", cost=0.1)
def _circle_through(state: Discourse, points: Things) -> Things:
    names = tuple(map(name_of, points))
    require(len(names) > 2)
    circle = state.circle() if state.drawing.rings else Part("circle", names[:3])
    require(len(state.drawing.rings) < 2)
    inscribe(state, Part("polygon", names), circle)
    return [state.mention(circle)]


@rule("point", "circle center <name1>", cost=0.3)
def _circle_center(state: Discourse, names: Names) -> Things:
    play(state, "center", [point(names[0])], Setting())
    return [point(names[0])]


@rule("circle", "semicircle <arc_name>")
def _semicircle(state: Discourse, names: Names) -> Things:
    """Points lie on a semicircle as on its circle, but its area and perimeter are its own."""
    play(state, "semicircle", [Part("arc", names)], Setting())
    state.halves |= {state.circle()}
    return [state.circle()]


@rule("circle", "semicircle <name1>")
def _semicircle_about(state: Discourse, names: Names) -> Things:
    state.halves |= {Part("circle", names)}
    return _circles(state, names)


@rule("circle", "semicircle", cost=0.05)
def _the_semicircle(state: Discourse) -> Things:
    require(state.circle() in state.halves or state.names and not state.says("area", "perimeter"))
    state.halves |= {state.circle()}
    return [state.circle()]


@rule("polygon", "<shape> [<everyday> [of <_everyday>]] <polygon_name>")
def _shape(state: Discourse, words: Sequence[Word], _: object, names: Names) -> Things:
    polygon = Part("polygon", state.drawing.in_turn(names))
    state_shape(state, [word.text for word in words], polygon)
    return [polygon]


@rule("polygon", "unit <shape> <polygon_name>", cost=-0.1)
def _unit_shape(state: Discourse, words: Sequence[Word], names: Names) -> Things:
    polygons = _shape(state, words, None, names)
    of_unit_side(state, polygons)
    return polygons


def of_unit_side(state: Discourse, polygons: Things) -> None:
    for polygon in (part_of(each, "polygon") for each in polygons):
        require(polygon.names and has_shape(state, polygon, "square", "regular"))
        state.equate(length(*polygon.names[:2]), number(1))


@rule("several_names", f"<polygon_name> [, <polygon_name>] [, <polygon_name>] {AND} <polygon_name>")
def _several_names(state: Discourse, *names: Names | None) -> list[Names]:
    return [each for each in names if each]


@rule("polygon", "<shape> <several_names>", "<shape> , <several_names> ,", cost=-0.05)
def _shapes(state: Discourse, words: Sequence[Word], names: list[Names]) -> Things:
    require(words[-1].plural)
    return [polygon for each in names for polygon in _shape(state, words, None, each)]


@rule("polygon", "congruent <shape> [,] <several_names> [,]", cost=-0.05)
def _congruent_shapes(state: Discourse, words: Sequence[Word], names: list[Names]) -> Things:
    """Their letters need not correspond, so only what holds in any order is stated."""
    polygons = _shapes(state, words, names)
    for kind in ("area", "perimeter"):
        for pair in pairwise(polygons):
            state.equate(*(measure_of(kind, each) for each in pair))
    return polygons


@rule("polygon", "[figure] <polygon_name>", "<everyday> <polygon_name>", cost=0.05)
def _bare_polygon(state: Discourse, *words: Names) -> Things:
    return [state.mention(Part("polygon", state.drawing.in_turn(words[-1])))]


@rule("polygon", "inscribed <polygon> [of|in <circle>]", "<circle> inscribed <polygon>")
def _inscribed(state: Discourse, first: Things, second: Things | None) -> Things:
    both = [*first, *(second or ())]
    polygons = parts_among(both, "polygon")
    for polygon in polygons:
        inscribe(state, polygon, state.circle(both))
    return polygons


_LOOKS = "|".join(
    sorted({*SHADES, "big", "large", "small", "larger", "smaller", "bigger", "original", "new"})
)


@rule("polygon", "shaded|grey|gray [region|part] <polygon>", cost=-0.1)
@rule("polygon", f"{_LOOKS}|region <polygon>", cost=0.1)
@rule("circle", f"{_LOOKS} <circle>", cost=0.05)
@rule("region", f"{_LOOKS} <region>", cost=0.05)
def _described(state: Discourse, things: Things) -> Things:
    """Its letters tell it from others already."""
    parts = parts_among(things, "polygon", "circle", "sector")
    require(len(parts) == len(things) and all(state.names & {*part.names} for part in parts))
    said = state.words[state.span.start : state.span.stop]
    require(sorted("".join(parts[0].names)) in map(sorted, said))
    return things


@rule("polygon", "concave <polygon>")
def _concave(state: Discourse, polygons: Things) -> Things:
    """Only a picture shows which corner is turned in."""
    require(state.drawing.has(*part_of(only(polygons), "polygon").names))
    return polygons


@rule("region", "circular_segment {remove|form|make|cut|bound by ; of} [chord] <name2>", cost=-0.2)
@rule("region", "segment remove by chord <name2>")
@rule(
    "region", "segment|circular_segment {between ; bound|enclose by} <thing> and <arc>", cost=-0.2
)
def _circular_segment(state: Discourse, chord: Names | Things, arcs: Things = ()) -> Things:
    ends = chord if isinstance(chord, tuple) else ends_of(only(chord))
    require(all(set(part_of(arc, "arc").names) == set(ends) for arc in arcs))
    play(state, "chord", [Part("segment", ends)], Setting())
    return [state.mention(Part("circular_segment", ends))]


@rule("region", "sector <polygon_name>")
def sector(state: Discourse, names: Names) -> Things:
    """Books write both sector AOB and sector OAB."""
    require(len(names) == 3)
    centers = [circle.names[0] for circle in state.circles if len(circle.names) == 1]
    drawn = state.drawing
    if drawn.has(*names):
        centers += sorted(names, key=lambda name: _unevenness(state, name, names))
    center = next((name for name in (*centers, "O") if name in names), names[1])
    start, end = (name for name in names if name != center)
    for name in (start, end):
        state.place(name, state.mention(Part("circle", (center,))))
    return [state.mention(Part("sector", (start, center, end)))]


@rule("region", "quadrant <polygon_name>")
def _quadrant(state: Discourse, names: Names) -> Things:
    sectors = sector(state, names)
    state.equate(angle(*part_of(sectors[0], "sector").names), number(90))
    return sectors


def _unevenness(state: Discourse, center: str, names: Names) -> float:
    first, second = (state.drawing.length(center, name) for name in names if name != center)
    return abs(first - second)


@rule("point", "<everyday> , <name1> and <name1> ,", cost=0.1)
def _everyday_pair(state: Discourse, words: range, *names: Names) -> Things:
    return [point(each[0]) for each in names]


@rule("point", "<everyday> [point] <name1>", cost=0.1)
@rule("line", "<everyday> [line|segment] <name2>", cost=0.1)
def _everyday(state: Discourse, words: range, names: Names) -> Things:
    return [Part("point" if len(names) == 1 else "segment", names)]


rule("angle", "[its] associated <angle>")(lambda state, angles: angles)


@rule("angle", "<everyday> <angle>", cost=0.1)
def _everyday_angle(state: Discourse, words: range, angles: Things) -> Things:
    return angles


@rule("point", "<strange> <name1>", cost=1.0)
@rule("line", "<strange> <name2>", cost=1.0)
def _strange(state: Discourse, words: range, names: Names) -> Things:
    state.strange += tuple(words)
    return _everyday(state, words, names)


_same("label", "<point>", "<line>", "<angle>", "<circle>")


@rule("line", "congruent|equal segment*|side* <lines>")
@rule("line", "congruent|equal side_length* <lines>")
def _equal_lines(state: Discourse, lines: Things) -> Things:
    require(len(lines) > 1)
    for first, second in pairwise(lines):
        state.equate(own_measure(first), own_measure(second))
    return lines


@rule("head", "it", cost=0.1)
def _pronoun(state: Discourse) -> Things:
    require(state.topic or state.focus)
    said = state.words[state.span.start : state.span.stop]
    require(said[-1] != "its" and ("its", "intercept") not in pairwise(said))  # it owns, there
    require((",", "it") not in pairwise(said))  # "The field, which is…" is no list of two.
    return state.topic or state.focus[:1]
