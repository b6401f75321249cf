"""What "the width", "each angle" or "the arc length" measures on each kind of thing."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from geotrace.algebra.expression import (
    Expression,
    Measure,
    Part,
    Pi,
    angle,
    apply,
    is_constant,
    length,
    number,
)
from geotrace.algebra.units import UNITS
from geotrace.figure.kinds import ARCS, LINES
from geotrace.language.cases import Derived, Relative, Slot
from geotrace.language.discourse import (
    THE_POLYGON,
    Body,
    Discourse,
    Misfit,
    Thing,
    Things,
    only,
    require,
)
from geotrace.language.measures import MEASURE_WORDS, Several, Values, measure_of, total
from geotrace.language.phrases import CORNERS, LARGER, ORDINALS, SHADES, SMALLER, Phrase
from geotrace.language.things import polygons, similarity
from geotrace.language.things.bodies import (
    body_of,
    in_order,
    is_asking,
    kind_of,
    name_for,
    sentence_of,
    shapes_of,
)
from geotrace.language.things.choosing import choose
from geotrace.language.things.making import by_sides, count_of_sides, make, make_abstract
from geotrace.language.things.owners import embody, owner_of
from geotrace.language.things.picking import drawn_sector, marked, pick
from geotrace.language.things.reference import refer

Attribute = Callable[[Discourse, Part, Phrase], Values]
_AROUND = ("perimeter", "circumference")
_INNER, _OUTER = ("inner", "internal", "inside"), ("outer", "external", "outside")
_EACH_ANGLE = {
    "angle": "each_interior",
    "exterior_angle": "each_exterior",
    "central_angle": "each_central",
}
_IDLE = frozenset(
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
        require(phrase.words <= _IDLE)
        return [measure(state, part)]

    return attribute


def _direct(kind: str) -> Attribute:
    return _plain(lambda state, part: Measure(kind, (part,)))


def _free(letter: str) -> Attribute:
    """An attribute that is an unknown of its own, and is tied to the figure later."""

    def attribute(state: Discourse, part: Part, phrase: Phrase) -> Values:
        require(phrase.words <= _IDLE)
        return [state.variable(f"{phrase.head} of {name_for(state, part)}", letter)]

    return attribute


def _way_round(state: Discourse, circle: Part) -> Expression:
    """A circular track has a length, and a plain circle has none."""
    require(body_of(state, circle).nouns or state.says("wire", "string", "rope"))
    return Measure("perimeter", (circle,))


def _outer_edge(state: Discourse, border: Part, phrase: Phrase) -> Values:
    require(state.says(*_OUTER) or not state.span)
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
_OF_A_PIECE: dict[str, Attribute] = {
    "radius": _plain(lambda state, part: Measure("radius", (_circle_of(state, part),))),
    "diameter": _plain(lambda state, part: Measure("diameter", (_circle_of(state, part),))),
    "arc_length": _ARC_LENGTH,
    **dict.fromkeys(("angle", "central_angle"), _ANGLE),
}
_OF_A_REGION: dict[str, Attribute] = {
    "area": _direct("area"),
    **dict.fromkeys(_AROUND, _direct("perimeter")),
}


def _regular_angle(state: Discourse, polygon: Part, phrase: Phrase) -> Values:
    """A polygon's sides are counted by its angles, which need no figure."""
    count = count_of_sides(state, polygon)
    is_outer = phrase.head in ("exterior_angle", "central_angle")
    whole = by_sides(state, "exterior_sum" if is_outer else "interior_sum", count)
    require(phrase.words <= _IDLE | {"interior", "internal", "all"})
    if (
        phrase.plural
        and phrase.count is None
        and {"sum", "total"} & set(state.words[max(phrase.start - 5, 0) : phrase.start])
    ):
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
        if phrase.has(*_INNER, *_OUTER):
            return [inner if phrase.has(*_INNER) else outer]
        if phrase.plural:
            return [inner, outer]
        require(kind == "area" or phrase.head == "width")
        return [apply("-", outer, inner)]

    return attribute


def ring_circles(state: Discourse, ring: Part) -> list[Part]:
    """A ring's inner and outer circles."""
    if len(state.drawing.rings) == 2:
        return [pick(state, Phrase("circle", frozenset([word]))) for word in ("inner", "outer")]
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
        **dict.fromkeys(_AROUND, apply("*", apply("*", 2, Pi()), radius)),
    }
    return [measures.get(phrase.head, length(center, tip))]


TABLE: dict[str, dict[str, Attribute]] = {
    "circle": _OF_A_REGION
    | {"radius": _direct("radius"), **dict.fromkeys(("diameter", "width"), _direct("diameter"))}
    | {"length": _plain(_way_round), "edge": _direct("perimeter")}
    | {"arc_length": _of_its_sector(_ARC_LENGTH), "central_angle": _of_its_sector(_ANGLE)},
    "semicircle": _OF_A_REGION
    | {"radius": _direct("radius"), **dict.fromkeys(("diameter", "width"), _direct("diameter"))}
    | {
        "arc_length": _plain(
            lambda s, p: apply("-", Measure("perimeter", (p,)), Measure("diameter", (p,)))
        )
    },
    **dict.fromkeys(
        ("sector", "quadrant"),
        _OF_A_PIECE | {word: _direct(word) for word in ("area", "perimeter")},
    ),
    "circular_segment": _OF_A_PIECE
    | _OF_A_REGION
    | {"width": _plain(lambda state, part: length(*_ends(state, part)))}
    | dict.fromkeys(("height", "depth"), _plain(_sagitta)),
    **dict.fromkeys(ARCS, _OF_A_PIECE | {"length": _ARC_LENGTH}),
    "chord": _OF_A_PIECE | {"length": _direct("length")},
    "tangent": {"length": _direct("length")},
    **dict.fromkeys(("figure", "shaded", "unshaded"), _OF_A_REGION),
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
        **dict.fromkeys(_AROUND, _ring("perimeter")),
        "width": _ring("radius"),
    },
    "cone": dict.fromkeys(
        ("radius", "diameter", "slant_height", "height", "area", "central_angle", *_AROUND), _cone
    ),
}


def _kinds_with(word: str) -> list[str]:
    kinds = [kind for kind, attributes in TABLE.items() if word in attributes]
    if word in ("radius", "diameter"):
        kinds.remove("chord")
    if word in ("length", "width"):
        kinds = [kind for kind in kinds if kind != "circle"] + [
            "rectangle",
            "square",
            "parallelogram",
            "trapezoid",
        ]
    elif word in polygons.ATTRIBUTES and word not in ("radius", "central_angle"):
        kinds += [*CORNERS, "polygon"]
    return kinds


def attribute_of(state: Discourse, phrase: Phrase, things: Things | None = None) -> Values:
    """The quantities that an attribute names on some things, or on those being spoken of."""
    if not phrase.head:
        require(state.attribute and (not things or phrase.has("other") and phrase.article == "a"))
        assert state.attribute is not None
        kinds = state.attribute.words & {"acute", "parallel", "equal", "interior"}
        head = state.attribute.head
        if "equal" in kinds and phrase.has("other") and not state.attribute.has("one"):
            kinds, phrase = frozenset(["unequal"]), Phrase("")
        phrase = replace(
            phrase, head="side" if head == "side_length" else head, words=phrase.words | kinds
        )
    if (
        phrase.has("missing", "marked")
        and state.drawing.points
        and phrase.head in ("side", "angle", "length")
    ) and (found := marked(state, "angle" if phrase.head == "angle" else "length")):
        require(len(found) == 1 or phrase.plural or phrase.has("each"))
        return found
    if (shades := phrase.words & SHADES) and phrase.head in _OF_A_REGION and state.drawing.points:
        things, phrase = (
            refer(state, Phrase("", shades)),
            replace(phrase, words=phrase.words - shades),
        )
    owners = list(things) if things else _implied_owners(state, phrase)
    phrase, owners = _in_time(state, phrase, owners)
    single = (
        replace(phrase, plural=False, count=None, words=phrase.words - {"both"})
        if len(owners) > 1
        else phrase
    )
    own = [_of_one(state, single, owner) for owner in owners]
    values = own[0] if len(own) == 1 else [value for each in own for value in each]
    state.attribute, state.last = phrase, tuple(values)
    if phrase.has("total", "combined") and len(values) > 1:
        return [total(list(values))]
    if phrase.has("total", "combined") and phrase.count and phrase.head not in _OF_A_REGION:
        return [apply("*", phrase.count, only(values))]
    return values


def _implied_owners(state: Discourse, phrase: Phrase) -> list[Thing]:
    word, kinds = phrase.head, _kinds_with(phrase.head)
    known = [part for part in shapes_of(state) if kind_of(state, part) in kinds]
    if (
        word == "angle"
        and not known
        and not state.phrases
        and not state.names
        and not state.drawing.points
    ):
        part = make_abstract(state, "angles")
        if phrase.count or phrase.plural or state.says("other"):
            state.describe(part, count=number(phrase.count or 2))
        return [state.mention(part)]
    if (
        word in ("hypotenuse", "leg")
        and not known
        and not state.drawing.points
        and not any(p.head == "triangle" for p in state.phrases)
    ):
        return [state.mention(_a_right_triangle(state))]
    group = [
        p for p in known if state.bodies.get(p, Body("")).pickers & {"first", "second", "third"}
    ]
    is_shared = (
        word in ("area", "radius", "diameter", "height", *_AROUND)
        or phrase.has("corresponding")
        or all(kind_of(state, p) == "square" for p in group)
    )
    is_pair = len(known) == 2 and not state.changed
    if is_pair and phrase.plural and not group and word in ("area", "radius", *_AROUND):
        group = known
    if (phrase.plural or phrase.has("total", "combined")) and len(group) > 1 and is_shared:
        return [*in_order(state, group)]
    if (
        phrase.has(*_INNER, *_OUTER)
        and word in TABLE["annulus"]
        and not any(p.kind == "polygon" for p in known)
    ):
        return [
            state.mention(make_abstract(state, "annulus", state.noun.nouns if state.noun else ()))
        ]
    part = owner_of(state, word, kinds)
    if part.kind == "figure" and word not in TABLE["figure"]:
        shade = frozenset(each.kind for each in state.focus[:1]) & {"shaded"}
        part = (
            Part("circle")
            if word in _OF_A_PIECE and word != "angle"
            else pick(state, Phrase("quadrilateral" if shade else "polygon", shade))
        )
    return [part]


def _a_right_triangle(state: Discourse) -> Part:
    triangle = make(state, Phrase("triangle", frozenset(["right"])))
    state.bodies = {**state.bodies, triangle: Body("triangle", sentence=state.sentence)}
    return triangle


def _in_time(state: Discourse, phrase: Phrase, owners: list[Thing]) -> tuple[Phrase, list[Thing]]:
    """ "The new area" is that of the thing as changed, and "the original" of it as it was."""
    if state.looks_back and state.changed and is_asking(state) and not phrase.has("new"):
        phrase = replace(phrase, words=phrase.words | {"original"})
    # In "the original length is 4 and the width is 2", both are as they were.
    before = [state.words[at] for at in sentence_of(state) if at < phrase.start]
    if before[-1:] == ["and"] and before[0] == "original" and not phrase.has("new"):
        phrase = replace(phrase, words=phrase.words | {"original"})
    if not phrase.has("new", "original"):
        return phrase, owners
    later = list(state.changed)
    if later:
        owners = [later[-1] if phrase.has("new") else state.bodies[later[-1]].base or later[-1]]
    else:
        require(phrase.has("original") or len(shapes_of(state)) > 1)
        owners = [list(state.bodies)[0]] if phrase.has("original") and state.bodies else owners
    return replace(phrase, words=phrase.words - {"new", "original"}), owners


def _of_one(state: Discourse, phrase: Phrase, thing: Thing) -> Values:
    part = embody(state, thing, phrase.head)
    kind, word = kind_of(state, part), phrase.head
    state.measured |= {part}
    if part in state.halves and word not in ("radius", "diameter"):
        diameters = [fact.args[0] for fact in state.relations("diameter") if fact.args[1] == part]
        part, kind = Part("semicircle", only(diameters).names), "semicircle"
    if part.kind == "figure" and word not in TABLE["figure"]:
        part = Part("circle") if word in ("radius", "diameter") else pick(state, Phrase("polygon"))
        kind = kind_of(state, part)
    is_unnamed = not (state.phrases or state.names) and word == "angle"
    if (
        is_unnamed
        and phrase.words & (LARGER | SMALLER)
        and state.drawing.points.keys() - {*part.names}
    ):
        state.warn(f"Only the angles of {part} were counted.")
    if kind == "semicircle" and phrase.has("straight", "curved"):
        phrase = Phrase("diameter" if phrase.has("straight") else "arc_length")
        word = phrase.head
    if part.kind == "circle" and phrase.has(*_INNER, *_OUTER):
        part, kind = (
            state.mention(make_abstract(state, "annulus", state.bodies.get(part, Body("")).nouns)),
            "annulus",
        )
    if part == THE_POLYGON:
        require(phrase.words <= _IDLE)
        word = {"side": "side_length", "circumference": "perimeter"}.get(word, word)
        require(word in MEASURE_WORDS)
        return [measure_of(word, part)]
    if part.kind == "polygon":
        require(word in polygons.ATTRIBUTES)
        values = polygons.ATTRIBUTES[word](polygons.Polygon(state, part, kind), phrase)
    elif word in TABLE.get(kind, ()):
        values = TABLE[kind][word](state, part, phrase)
    elif part.kind in LINES and word in ("central_angle", "arc_length"):
        values = _OF_A_PIECE[word](state, Part("arc", part.names), phrase)
    else:
        raise Misfit
    count = state.bodies.get(part, Body("")).count
    if count and word in ("area", *_AROUND) and phrase.plural and polygons.is_summed(state, phrase):
        state.repay("count")
        return Several([apply("*", count, values[0])])
    if (
        count
        and kind != "angles"
        and (
            phrase.has("total", "combined")
            or isinstance(thing, Part)
            and is_plural_here(state, part)
            and word == "area"
        )
    ):
        state.repay("count")
        return [apply("*", count, values[0])]
    if (
        count
        and is_constant(count)
        and word in _OF_A_REGION
        and _may_be_of_all(state, phrase, part)
    ):
        state.warn(f"The {word} was taken to be that of each, and not of all together.")
    _label(state, phrase, part, values)
    return values


def _may_be_of_all(state: Discourse, phrase: Phrase, part: Part) -> bool:
    """Whether nothing says that the area of "four identical squares" is that of each."""
    places = sentence_of(state)
    said = {state.words[at] for at in places}
    if not state.span or phrase.plural or said & {"each", "one", "single", "per"}:
        return False
    names = {kind_of(state, part), *body_of(state, part).nouns}
    named = [at for at in places if state.words[at] in names]
    if not named:
        return is_asking(state)
    after = state.words[named[-1] + 1 : named[-1] + 3]
    is_described = after in (("of", phrase.head), ("with", phrase.head))
    return named[-1] in state.plurals and not is_described


def is_plural_here(state: Discourse, part: Part) -> bool:
    """Whether the words being read speak of all of a counted thing, and not of each."""
    here = [p for p in state.phrases if p.start in state.span and p.head == kind_of(state, part)]
    return (
        any(p.plural and (p.article == "the" or p.has("all")) for p in here)
        and "each" not in state.words[state.span.start : state.span.stop + 3]
    )


def _label(state: Discourse, phrase: Phrase, part: Part, values: Values) -> None:
    """Keep the words for a measure of a thing that has no letters."""
    if part not in state.bodies:
        return
    words = sorted(phrase.words - _IDLE - {"all", "both"})
    noun = " ".join([*words, phrase.head.replace("_", " ")])
    for index, value in enumerate(values):
        name = noun
        if isinstance(value, Slot | Relative) and not isinstance(value, Derived):
            name = value.name
        if (
            len(values) > 1
            and name == noun
            and index < len(ORDINALS)
            and not isinstance(values, Several)
        ):
            name = f"{list(ORDINALS)[index]} {noun}"
        label = f"{name} of {name_for(state, part)}"
        is_taken = isinstance(values, Several) and name == noun
        label = f"{noun} {index + 1} of {name_for(state, part)}" if is_taken else label
        state.labels = {value: label, **state.labels} if value not in state.labels else state.labels
