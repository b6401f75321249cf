"""What "the width", "each angle" or "the arc length" measures on each kind of thing."""

from __future__ import annotations

from collections.abc import Callable

from geotrace.algebra.expression import (
    Expression,
    Measure,
    Part,
    Pi,
    angle,
    apply,
    length,
)
from geotrace.algebra.units import UNITS
from geotrace.figure.kinds import ARCS
from geotrace.language.discourse import (
    Body,
    Discourse,
    only,
    require,
)
from geotrace.language.measures import Several, Values
from geotrace.language.phrases import ORDINALS, Phrase
from geotrace.language.things import similarity
from geotrace.language.things.bodies import (
    body_of,
    name_for,
)
from geotrace.language.things.choosing import choose
from geotrace.language.things.making import by_sides, count_of_sides, make
from geotrace.language.things.picking import drawn_sector, pick
from geotrace.language.things.reference import picked

Attribute = Callable[[Discourse, Part, Phrase], Values]
AROUND = ("perimeter", "circumference")
INNER, OUTER = ("inner", "internal", "inside"), ("outer", "external", "outside")
_EACH_ANGLE = {
    "angle": "each_interior",
    "exterior_angle": "each_exterior",
    "central_angle": "each_central",
}
IDLE_WORDS = frozenset(
    [
        "of",
        "total",
        "uniform",
        "constant",
        "missing",
        "marked",
        "each",
        "one",
        "corresponding",
        "surface",
    ]
)


def _plain(measure: Callable[[Discourse, Part], Expression]) -> Attribute:
    """An attribute of which a thing has just one."""

    def attribute(state: Discourse, part: Part, phrase: Phrase) -> Values:
        require(phrase.words <= IDLE_WORDS)
        return [measure(state, part)]

    return attribute


def _direct(kind: str) -> Attribute:
    return _plain(lambda state, part: Measure(kind, (part,)))


def _free(letter: str) -> Attribute:
    """An attribute that is an unknown of its own, and is tied to the figure later."""

    def attribute(state: Discourse, part: Part, phrase: Phrase) -> Values:
        require(phrase.words <= IDLE_WORDS)
        return [state.variable(f"{phrase.head} of {name_for(state, part)}", letter)]

    return attribute


def _way_round(state: Discourse, circle: Part) -> Expression:
    """A circular track has a length, and a plain circle has none."""
    require(body_of(state, circle).nouns or state.says("wire", "string", "rope"))
    return Measure("perimeter", (circle,))


def _outer_edge(state: Discourse, border: Part, phrase: Phrase) -> Values:
    require(state.says(*OUTER) or not state.span)
    return [state.variable(f"outer perimeter of {name_for(state, border)}", "p")]


def _circle_of(state: Discourse, part: Part) -> Part:
    if base := state.bodies.get(part, Body("")).base:
        return base
    return Part("circle", part.names[1:2]) if part.kind == "sector" else state.circle()


def _ends(state: Discourse, part: Part) -> tuple[str, str]:
    names = part.names or drawn_sector(state, Part("sector"))
    return names[0], names[-1]


def _arc_of(state: Discourse, part: Part) -> Part:
    if part.kind in ARCS:
        return part
    is_major = part.kind.startswith("major") or not part.names and state.drawing.is_reflex_sector
    return Part("major_arc" if is_major else "arc", _ends(state, part))


def _central_angle(state: Discourse, part: Part) -> Expression:
    arc = _arc_of(state, part)
    center = _circle_of(state, part).names
    if len(center) == 1 and arc.kind == "arc" and len(arc.names) == 2:
        return angle(arc.names[0], center[0], arc.names[1])
    return Measure("arc", (arc,))


def _sagitta(state: Discourse, part: Part) -> Expression:
    circle = _circle_of(state, part)
    require(len(circle.names) == 1)
    chord = Part("segment", _ends(state, part))
    return apply(
        "-", Measure("radius", (circle,)), Measure("distance", (Part("point", circle.names), chord))
    )


def _of_its_sector(attribute: Attribute) -> Attribute:
    def of_circle(state: Discourse, circle: Part, phrase: Phrase) -> Values:
        known = [
            part
            for part, body in state.bodies.items()
            if body.base == circle and body.kind != "tangent"
        ]
        return attribute(state, known[0] if known else make(state, Phrase("sector")), phrase)

    return of_circle


_ARC_LENGTH = _plain(lambda state, part: Measure("arc_length", (_arc_of(state, part),)))
_ANGLE = _plain(_central_angle)
OF_A_PIECE: dict[str, Attribute] = {
    "radius": _plain(lambda state, part: Measure("radius", (_circle_of(state, part),))),
    "diameter": _plain(lambda state, part: Measure("diameter", (_circle_of(state, part),))),
    "arc_length": _ARC_LENGTH,
    **dict.fromkeys(("angle", "central_angle"), _ANGLE),
}
OF_A_REGION: dict[str, Attribute] = {
    "area": _direct("area"),
    **dict.fromkeys(AROUND, _direct("perimeter")),
}


def _regular_angle(state: Discourse, polygon: Part, phrase: Phrase) -> Values:
    """A polygon's sides are counted by its angles, which need no figure."""
    count = count_of_sides(state, polygon)
    is_outer = phrase.head in ("exterior_angle", "central_angle")
    whole = by_sides(state, "exterior_sum" if is_outer else "interior_sum", count)
    require(phrase.words <= IDLE_WORDS | {"interior", "internal", "all"})
    is_summed = {"sum", "total"} & set(state.words[max(phrase.start - 5, 0) : phrase.start])
    is_summed = is_summed or {"add", "sum"} & set(state.words[phrase.start : state.span.stop])
    if phrase.plural and phrase.count is None and is_summed:
        return Several([whole])
    if phrase.has("total") and phrase.count is None:
        return [whole]
    require(state.says("regular", "equiangular", "each"))
    _check_all_alike(state, "equiangular", "angle", "exterior_angle")
    return [by_sides(state, _EACH_ANGLE[phrase.head], count)]


def _regular_sides(state: Discourse, polygon: Part, phrase: Phrase) -> Values:
    side = _regular_side(state, polygon)
    is_summed = phrase.plural and "sum" in state.words[max(phrase.start - 6, 0) : phrase.start]
    is_summed = is_summed or phrase.plural and phrase.has("total") and not phrase.count
    return Several([apply("*", count_of_sides(state, polygon), side)]) if is_summed else [side]


def _regular_side(state: Discourse, polygon: Part) -> Expression:
    require(state.says("regular", "equilateral", "each"))
    _check_all_alike(state, "equilateral", "side", "side_length")
    return state.variable(f"side of {name_for(state, polygon)}", "s")


def _check_all_alike(state: Discourse, trait: str, *nouns: str) -> None:
    """Equal angles do not make a polygon's sides equal, and nor does asking for "each"."""
    words = state.words
    is_given = any(
        (words[at - 1] == "°") == ("angle" in nouns)
        if words[at - 1] in UNITS
        else set(nouns) & set(words[max(at - 5, 0) : at + 5])
        and any(later[0].isdigit() or later in ("twice", "half") for later in words[at:])
        for at, word in enumerate(words)
        if word == "each"
    )
    if not (is_given or state.says("regular", trait)):
        state.warn(f"The polygon's {nouns[0]}s were taken to be equal.")


def _free_angles(state: Discourse, part: Part, phrase: Phrase) -> Values:
    """Angles that belong to no shape: "an angle", "two supplementary angles"."""
    require(not phrase.has("vertical", "opposite", "parallel", "reflex"))
    count = state.bodies[part].count
    size = int(str(count)) if count else 1
    labels = ["angle"] if size == 1 else [f"{word} angle" for word in list(ORDINALS)[:size]]
    members = tuple(
        state.variable(label, letter) for label, letter in zip(labels, "αβγδεζ", strict=False)
    )
    if size == 1:
        return members
    return choose(state, members, phrase, are_alike=True)


def _ring(kind: str) -> Attribute:
    def attribute(state: Discourse, ring: Part, phrase: Phrase) -> Values:
        inner, outer = (Measure(kind, (circle,)) for circle in ring_circles(state, ring))
        if phrase.has(*INNER, *OUTER):
            return [inner if phrase.has(*INNER) else outer]
        if phrase.plural:
            return [inner, outer]
        require(kind == "area" or phrase.head == "width")
        return [apply("-", outer, inner)]

    return attribute


def ring_circles(state: Discourse, ring: Part) -> list[Part]:
    """A ring's inner and outer circles."""
    if len(state.drawing.rings) == 2:
        return [pick(state, Phrase("circle", frozenset([word]))) for word in ("inner", "outer")]
    known = [part for part in state.bodies if part.kind == "circle"]
    if len(known) == 2 and state.says("concentric") and not state.bodies[known[0]].base:
        sized = (Phrase("circle", frozenset([word])) for word in ("inner", "outer"))
        return [only([*filter(None, [picked(state, known, each)])]) for each in sized]
    if not any(body.base == ring for body in state.bodies.values()):
        circles = [Part("circle", (name,)) for name in state.invent(2)]
        for circle, word in zip(circles, ("inner", "outer"), strict=True):
            state.bodies = {
                **state.bodies,
                circle: Body("circle", (), frozenset([word]), base=ring),
            }
    return [part for part, body in state.bodies.items() if body.base == ring]


def _cone(state: Discourse, cone: Part, phrase: Phrase) -> Values:
    """A cone is the right triangle that turns to make it. Its surfaces are formulas."""
    state.warn("A solid is not a plane figure, so nothing checks its formulas.")
    if not state.bodies[cone].base:
        triangle = (
            make(state, Phrase("triangle", frozenset(["right"])))
            if not state.drawing.points
            else None
        )
        require(triangle)
        state.describe(cone, base=triangle)
        state.polygons = tuple(p for p in state.polygons if p != triangle)
        state.focus = tuple(p for p in state.focus if p != triangle)
    rim, center, tip = (state.bodies[cone].base or cone).names
    radius, slant = length(rim, center), length(rim, tip)
    side = apply("*", apply("*", Pi(), radius), slant)
    if phrase.head == "area":
        base = apply("*", Pi(), apply("^", radius, 2))
        return [
            apply("+", side, base) if phrase.has("total") or phrase.words == {"surface"} else side
        ]
    measures: dict[str, Expression] = {
        "radius": radius,
        "diameter": apply("*", 2, radius),
        "slant_height": slant,
        "central_angle": apply("/", apply("*", 360, radius), slant),
        **dict.fromkeys(AROUND, apply("*", apply("*", 2, Pi()), radius)),
    }
    return [measures.get(phrase.head, length(center, tip))]


TABLE: dict[str, dict[str, Attribute]] = {
    "circle": OF_A_REGION
    | {"radius": _direct("radius"), **dict.fromkeys(("diameter", "width"), _direct("diameter"))}
    | {"length": _plain(_way_round), "edge": _direct("perimeter")}
    | {"arc_length": _of_its_sector(_ARC_LENGTH), "central_angle": _of_its_sector(_ANGLE)},
    "semicircle": OF_A_REGION
    | {"radius": _direct("radius"), **dict.fromkeys(("diameter", "width"), _direct("diameter"))}
    | {
        "arc_length": _plain(
            lambda s, p: apply("-", Measure("perimeter", (p,)), Measure("diameter", (p,)))
        )
    },
    **dict.fromkeys(
        ("sector", "quadrant"),
        OF_A_PIECE | {word: _direct(word) for word in ("area", "perimeter")},
    ),
    "circular_segment": OF_A_PIECE
    | OF_A_REGION
    | {"width": _plain(lambda state, part: length(*_ends(state, part)))}
    | dict.fromkeys(("height", "depth"), _plain(_sagitta)),
    **dict.fromkeys(ARCS, OF_A_PIECE | {"length": _ARC_LENGTH}),
    "chord": OF_A_PIECE | {"length": _direct("length")},
    "tangent": {"length": _direct("length")},
    **dict.fromkeys(("figure", "shaded", "unshaded"), OF_A_REGION),
    "ngon": {
        **dict.fromkeys(_EACH_ANGLE, _regular_angle),
        **dict.fromkeys(("side", "side_length"), _regular_sides),
        "circumference": _plain(lambda s, p: apply("*", count_of_sides(s, p), _regular_side(s, p))),
        "perimeter": _plain(lambda s, p: apply("*", count_of_sides(s, p), _regular_side(s, p))),
    },
    "form": dict.fromkeys(similarity.LETTERS, similarity.size_of_form),
    "angles": {"angle": _free_angles},
    **dict.fromkeys(("cord", "brace"), {"length": _free("l")}),
    "border": {"width": _free("w"), "area": _free("a"), "perimeter": _outer_edge},
    "whole": {"area": _free("a"), "perimeter": _free("p")},
    "annulus": {
        **{kind: _ring(kind) for kind in ("radius", "diameter", "area")},
        **dict.fromkeys(AROUND, _ring("perimeter")),
        "width": _ring("radius"),
    },
    "cone": dict.fromkeys(
        ("radius", "diameter", "slant_height", "height", "area", "central_angle", *AROUND), _cone
    ),
}
