"""A polygon's attributes: its base and height, "the other leg", "the largest angle"."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from geotrace.algebra.expression import Expression, Measure, Part, angle, length
from geotrace.algebra.units import dimension, unitless
from geotrace.figure import plane
from geotrace.figure.facts import Equation, canonical, parts_of
from geotrace.language.cases import Relative, Slot, derived
from geotrace.language.discourse import Discourse, Misfit, only, point, require, segment
from geotrace.language.equations import restrict
from geotrace.language.lettered.casting import Setting
from geotrace.language.lettered.descriptions import apex_of, describe, right_corner
from geotrace.language.lettered.shapes import has_shape
from geotrace.language.lexicon import BRACES, ROOMS
from geotrace.language.measures import Several, Values, own_measure
from geotrace.language.phrases import LARGER, ORDINALS, SMALLER, Phrase
from geotrace.language.things.bodies import body_of, is_asking
from geotrace.language.things.choosing import SELECTORS, choose, gives

_UPPER, _LOWER = ("upper", "top"), ("lower", "bottom")


@dataclass(frozen=True)
class Base:
    """The side that a polygon has been stood on."""

    polygon: Part
    side: Expression


class Polygon:
    """A polygon of a known kind, with its first two corners at the ends of its base."""

    def __init__(self, state: Discourse, part: Part, kind: str) -> None:
        self.state, self.part, self.kind = state, part, kind
        self.is_invented = set(part.names) <= set(state.invented)
        self.is_drawn = state.drawing.has(*part.names)
        self.names = part.names
        self.is_regular = kind == "square" or self.has("regular")

    def has(self, *shapes: str) -> bool:
        return has_shape(self.state, self.part, *shapes)

    @property
    def sides(self) -> list[Expression]:
        return [length(*pair) for pair in plane.sides(self.names)]

    @property
    def angles(self) -> list[Expression]:
        return [angle(*names) for names in plane.corners(self.names)]

    def named(self, *measures: Expression) -> list[Expression]:
        """Note that some sides or angles have been spoken of by their roles."""
        if not (self.has("isosceles") and is_asking(self.state)):  # "One angle" may be this one.
            self.state.mentioned |= set(measures)
        return list(measures)

    def side(self, start: str, end: str) -> Expression:
        """A side, spelt as `sides` spells it."""
        return length(start, end) if (start, end) in plane.sides(self.names) else length(end, start)

    def around(self, corner: str) -> tuple[list[Expression], Expression]:
        """The two sides of a triangle at a corner, and the third."""
        start, end = (name for name in self.names if name != corner)
        return [self.side(start, corner), self.side(corner, end)], self.side(start, end)

    def right_corner(self, is_implied: bool = False) -> str | None:
        if len(self.names) != 3:
            return None
        try:
            return right_corner(self.state, self.part, is_implied)
        except Misfit:
            return None

    def base(self) -> tuple[str, str]:
        """The ends of the side that the height stands on."""
        state, pairs = self.state, plane.sides(self.names)
        if self.is_invented:
            return pairs[0]
        if self.kind == "triangle" and self.has("isosceles") and not self.is_drawn:
            apex = apex_of(state, self.part)
            return next(pair for pair in pairs if apex not in pair)
        if self.kind == "trapezoid":
            for fact in state.relations("parallel"):
                stated = [p for p in pairs if any(set(p) == set(arg.names) for arg in fact.args)]
                pairs = stated or pairs
        require(self.is_drawn or len(pairs) == 2)
        return state.drawing.lowest(pairs, self.kind == "trapezoid") if self.is_drawn else pairs[0]

    def choose(self, members: Sequence[Expression], phrase: Phrase, alike: bool = False) -> Values:
        """The members that "one", "the others" or "the longest" means. `alike` ones are equal."""
        require(phrase.words <= SELECTORS)
        if alike:
            return list(members[: phrase.count or None]) if phrase.plural else [members[0]]
        are_alike = self.is_invented and (len(members) == 2 or not self.has("right", "isosceles"))
        are_alike = are_alike or not self.is_drawn and self._is_only_named_whole()
        are_alike = are_alike and not self._has_told_corners()
        twins = self.state.relations("similar", "congruent")
        is_any = phrase.has("one") and not self.state.says("corresponding")
        is_open = is_any or phrase.words & (LARGER | SMALLER)
        if is_open and any(self.part in fact.args for fact in twins):
            are_alike = False  # The other polygon tells them apart.
        return choose(self.state, tuple(members), phrase, are_alike, self._is_given)

    def _has_told_corners(self) -> bool:
        """Whether its corners are told apart, so that its sides cannot be named in any order."""
        if self.kind == "trapezoid":
            return self.state.says("base_angle")
        return self.kind == "triangle" and all(map(self._is_given, self.angles))

    def _is_only_named_whole(self) -> bool:
        """Whether the question has no letters but those of the polygon's name."""
        lettered = {word for word in self.state.words if word.isupper()}
        if self.state.says(*(name.lower() for name in self.names)):
            return False  # a, b and c are its sides
        return lettered == {"".join(self.names)} and not self.has(
            "right", "isosceles", "trapezoid", "kite"
        )

    def _is_given(self, member: Expression) -> bool:
        assert isinstance(member, Measure)
        return any(gives(fact, member) for fact in (*self.state.facts, *self.state.drawing.facts))


def _without(phrase: Phrase, *words: str) -> Phrase:
    return replace(phrase, words=phrase.words - set(words))


def _sides(shape: Polygon, phrase: Phrase) -> Values:
    sides, kind, phrase = shape.sides, shape.kind, _without(phrase, "total", "combined")
    if shape.is_regular or kind == "rhombus" or shape.has("equilateral"):
        return shape.choose(sides, _without(phrase, "equal", "congruent"), alike=True)
    if kind == "parallelogram" and phrase.has("slant", "sloping"):
        return shape.named(sides[1])
    if phrase.has("equal", "congruent", "slant", "sloping", "lateral"):
        return _legs(
            shape, _without(phrase, "equal", "congruent", "slant", "sloping", "lateral"), True
        )
    if kind == "trapezoid" and phrase.has("parallel", *_UPPER, *_LOWER):
        return _base(shape, _without(phrase, "parallel"))
    if phrase.has("unequal") and shape.has("isosceles"):
        return _base(shape, _without(phrase, "unequal"))
    if kind in ("rectangle", "parallelogram", "kite"):
        if phrase.has("horizontal", "vertical"):
            return _extent(shape, replace(phrase, head="length"))
        if (
            phrase.count == 4
            or phrase.plural
            and not phrase.count
            and not phrase.words - {"all", "of"}
        ):
            return Several(sides)
        is_in_pairs = phrase.count == 2 and [*shape.state.counts.values()].count(2) == 2
        if is_in_pairs or phrase.plural and phrase.words & (LARGER | SMALLER):
            phrase = replace(phrase, plural=False, count=None)
        return shape.choose(sides[:2], phrase)
    corner = shape.right_corner()
    is_rest = phrase.has("other", "remaining") and phrase.count == 2
    if (
        corner
        and phrase.plural
        and (
            phrase.words & SMALLER
            or is_rest
            and not phrase.words & LARGER
            and shape.around(corner)[1] in shape.state.mentioned
        )
    ):
        return _legs(shape, Phrase("leg", plural=True))
    return shape.choose(sides, phrase)


def _legs(shape: Polygon, phrase: Phrase, are_equal: bool = False) -> Values:
    if shape.kind == "trapezoid":
        base = plane.sides(shape.names).index(shape.base())
        legs = shape.sides[1 - base % 2 :: 2]
        if phrase.plural and are_equal:
            return legs
        return shape.choose(legs, phrase, alike=shape.has("isosceles_trapezoid"))
    require(shape.kind == "triangle")
    corner = None if are_equal else shape.right_corner(is_implied=not shape.has("isosceles"))
    legs, third = shape.around(corner or apex_of(shape.state, shape.part))
    if shape.has("isosceles") or not corner:
        return shape.choose(shape.named(*legs), phrase, alike=True)
    return shape.choose(legs, phrase)


def _hypotenuse(shape: Polygon, phrase: Phrase) -> Values:
    corner = shape.right_corner(is_implied=True)
    require(corner and not phrase.words - {"missing", "marked"})
    return shape.named(shape.around(corner or "")[1])


def _base(shape: Polygon, phrase: Phrase) -> Values:
    if shape.kind == "trapezoid":
        place = plane.sides(shape.names).index(shape.base())
        lower, upper = shape.sides[place], shape.sides[place - 2]
        if phrase.has(*_UPPER, *_LOWER) and not phrase.plural:
            return shape.named(upper if phrase.has(*_UPPER) else lower)
        if not phrase.words and not phrase.plural and phrase.head == "base":
            return shape.named(lower)
        return shape.choose([lower, upper], phrase)
    require(phrase.words <= {"corresponding", "of"} and not phrase.plural)
    require(shape.kind in ("triangle", "parallelogram", "rhombus", "rectangle", "square"))
    return shape.named(length(*shape.base()))


def _height(shape: Polygon, phrase: Phrase) -> Values:
    state = shape.state
    require(not phrase.plural or shape.is_regular)
    if shape.kind in ("rectangle", "square"):
        return _extent(shape, phrase)
    for link in state.links:
        if isinstance(link, Base) and link.polygon == shape.part:
            return [altitude_to(shape, link.side)]
    if phrase.has("corresponding") and state.last and isinstance(state.last[0], Slot):
        return [altitude_to(shape, state.last[0])]
    if phrase.words & (LARGER | SMALLER):
        opposite = "smallest" if phrase.words & LARGER else "largest"
        return [altitude_to(shape, only(_sides(shape, Phrase("side", frozenset([opposite])))))]
    require(
        phrase.words
        <= {"corresponding", "perpendicular", "vertical", "each", "one", "of", "missing", "marked"}
    )
    if shape.is_drawn:
        return [Measure("height", (shape.part,))]
    require(len(shape.names) < 5)
    has_sides = any(state.words[at] in ("side", "side_length") for at in state.plurals)
    if shape.kind == "parallelogram" and has_sides and not state.says("base", "slant", "sloping"):
        return [altitude_to(shape, Slot("base", tuple(shape.sides[:2]), len(ORDINALS)))]
    if shape.is_invented and shape.kind == "triangle" and shape.has("right"):
        return shape.named(shape.sides[1])
    start, end = shape.names[:2] if shape.is_regular else shape.base()
    top = only([name for name in shape.names if name not in (start, end)][-1:])
    if (
        shape.is_invented
        and shape.kind == "triangle"
        and not shape.is_regular
        and not state.says("base")
    ):
        require(shape.has("isosceles") or not state.says("side"))
    return [Measure("distance", (point(top), segment(start, end)))]


def altitude_to(shape: Polygon, side: Expression) -> Expression:
    """The height on a side, whichever that turns out to be."""
    require(shape.kind in ("triangle", "parallelogram", "rhombus"))
    if not isinstance(side, Measure | Slot | Relative):
        side = _side_of_length(shape, side)
    return derived("altitude", side, shape.part)


def _side_of_length(shape: Polygon, size: Expression) -> Expression:
    """A side that is given as so long. Which of several it is makes no odds to its height."""
    sides = [canonical(part) for side in shape.sides for part in parts_of(side)]
    for fact in (*shape.state.facts, *shape.state.drawing.facts):
        if isinstance(fact, Equation) and unitless(fact.right) == unitless(size):
            member = fact.left.members[0] if isinstance(fact.left, Slot) else fact.left
            is_side = isinstance(member, Measure) and canonical(member.args[0]) in sides
            if is_side and (fact.right == size or not dimension(size) or not dimension(fact.right)):
                return fact.left
    raise Misfit


def _extent(shape: Polygon, phrase: Phrase) -> Values:
    """The length, the width or the height of a rectangle, and of things that are told like one."""
    state, word = shape.state, phrase.head
    if shape.kind == "trapezoid":
        is_base = phrase.plural or phrase.has(*_UPPER, *_LOWER)
        return _base(shape, phrase) if is_base else _height(shape, replace(phrase, head="height"))
    require(
        shape.kind in ("rectangle", "square", "parallelogram")
        or shape.is_regular
        and word == "length"
    )
    require(phrase.words <= {"horizontal", "vertical", "of", "missing", "uniform"})
    is_pair = phrase.plural and word in ("length", "width") and shape.kind == "rectangle"
    if is_pair and shape.is_invented and is_summed(state, phrase):
        return shape.sides[word == "width" :: 2]  # "The sum of its two widths"
    if shape.is_regular or phrase.plural and word != "dimension":
        return shape.sides[: 1 + phrase.plural]
    has_length = state.says("length", "long", "base") and not _is_only_of_something(state)
    has_length = has_length and not _only_asks_how_long(state)
    if shape.is_drawn:
        across, upright = state.drawing.across_and_upright(shape.names)
        longer, shorter = sorted((across, upright), key=lambda ends: -state.drawing.length(*ends))
        is_by_height = state.says("height", "high")
        ends = {
            "length": across if is_by_height else longer,
            "width": across if is_by_height else shorter,
        }
        return shape.named(length(*ends.get(word, upright)))
    if word in ("height", "depth", "altitude"):
        require(not (has_length and state.says("width", "wide")))
        require(ROOMS.isdisjoint(body_of(state, shape.part).nouns[:1]) or state.says("wall"))
        if word == "depth" and has_length:
            state.warn("The depth was taken to be the rectangle's width.")
        return shape.named(shape.sides[1 if has_length else 0])
    has_other = has_length if word == "width" else state.says("width", "wide")
    is_by_sides = state.says("side") and not has_other and is_asking(state) and not state.changed
    is_lettered = any(len(each) == 2 and each.isupper() for each in state.words)
    if shape.kind == "rectangle" and is_by_sides or is_lettered and not shape.is_invented:
        rank = "largest" if word == "length" else "smallest"
        return shape.choose(shape.sides[:2], Phrase("side", frozenset([rank])))
    return shape.named(shape.sides[word == "width" or phrase.has("horizontal")])


def is_summed(state: Discourse, phrase: Phrase) -> bool:
    """Whether an attribute comes straight after "the sum of"."""
    before = [word for word in state.words[: phrase.start] if word != "its"]
    return before[-2:] == ["sum", "of"]


def _only_asks_how_long(state: Discourse) -> bool:
    """Whether the one "long" asks about something else, beside a width and a height."""
    is_asked = state.words.count("long") == 1 and ("how", "long") in pairwise(state.words)
    has_both = state.says("wide", "width") and state.says("high", "height")
    return is_asked and has_both and not state.says("length", "base")


def _is_only_of_something(state: Discourse) -> bool:
    """Whether every "length" is that of another attribute, as in "the length of the diagonal"."""
    words = (*state.words, "", "")
    return not state.says("long", "base") and all(
        words[at + 1] == "of" and words[at + 2] in ("diagonal", "its", "side", *BRACES)
        for at, word in enumerate(words)
        if word == "length"
    )


def _dimensions(shape: Polygon, phrase: Phrase) -> Values:
    require(shape.kind in ("rectangle", "square"))
    if not phrase.plural:
        return _sides(shape, phrase)
    if shape.is_drawn:
        return [_extent(shape, Phrase(word))[0] for word in ("length", "width")]
    return shape.sides[:2]


def _diagonals(shape: Polygon, phrase: Phrase) -> Values:
    a, b, c, *rest = shape.names
    phrase = _without(phrase, "total", "combined")
    if len(shape.names) == 6 and shape.is_regular and phrase.words & (LARGER | SMALLER):
        return [length(a, rest[0] if phrase.words & LARGER else c)]
    require(len(rest) == 1 or len(rest) == 2 and shape.is_regular)
    alike = shape.kind == "rectangle" or shape.is_regular or shape.has("isosceles_trapezoid")
    return shape.choose([length(a, c), length(b, rest[0])], phrase, alike)


def _angles(shape: Polygon, phrase: Phrase) -> Values:
    phrase = _without(phrase, "interior", "internal", "inside")
    if phrase.has("small") and phrase.has("one", "other") and shape.has("right"):
        phrase = replace(phrase, words=phrase.words - {"small"} | {"acute"})
    angles, state = shape.angles, shape.state
    if phrase.has("included"):
        return [included_angle(shape)]
    if shape.is_regular or shape.kind == "rectangle" or shape.has("equiangular"):
        return shape.choose(angles, _without(phrase, "equal"), alike=True)
    if shape.has("isosceles") and phrase.has("equal", "congruent"):
        return _base_angles(shape, _without(phrase, "equal", "congruent"))
    if phrase.has("unequal") or phrase.has("vertical") and shape.has("isosceles"):
        return _vertex_angle(shape, _without(phrase, "unequal", "vertical"))
    if phrase.has("opposite") and len(angles) == 3 and state.says("exterior_angle"):
        words = phrase.words - {"opposite"} | ({"other"} if phrase.plural else set())
        return shape.choose(angles, replace(phrase, words=words, count=2 * phrase.plural or None))
    if phrase.has("opposite"):
        require(len(angles) == 4 and phrase.plural)
        return angles[::2]
    corner = shape.right_corner()
    if corner and (
        phrase.has("acute")
        or phrase.words & SMALLER
        and (phrase.plural or phrase.has("other", "one"))
    ):
        rest = [size for size, name in zip(angles, shape.names, strict=True) if name != corner]
        sized = _without(phrase, "acute") if phrase.has("acute") else _without(phrase, *SMALLER)
        return shape.choose(rest, sized, alike=shape.has("isosceles"))
    if (
        corner
        and not phrase.plural
        and not phrase.has("one", "third")
        and not phrase.words & {"largest", "greatest", "biggest"}
        and phrase.words & (LARGER | SMALLER)
    ):
        return shape.choose(
            [s for s, name in zip(angles, shape.names, strict=True) if name != corner], phrase
        )
    if (
        corner
        and not phrase.plural
        and not phrase.words & (LARGER | SMALLER | {"each"})
        and not state.says("third")
    ):
        rest = [size for size, name in zip(angles, shape.names, strict=True) if name != corner]
        return shape.choose(rest, phrase, alike=shape.has("isosceles"))
    if shape.kind in ("parallelogram", "rhombus"):
        if (
            phrase.count == 4
            or phrase.has("all", "each")
            or phrase.plural
            and not phrase.count
            and phrase.words <= {"other", "remaining", "of"}
        ):
            require(not (phrase.has("other", "remaining") and is_summed(state, phrase)))
            return Several(angles)
        angles = angles[:2]
        phrase = (
            replace(phrase, plural=False, count=None)
            if phrase.words & (LARGER | SMALLER)
            else phrase
        )
    for kind in ("acute", "obtuse"):
        if phrase.has(kind):
            sizes = shape.choose(
                angles, Phrase("angle", frozenset(["smallest" if kind == "acute" else "largest"]))
            )
            restrict(state, sizes[0], kind)
            return sizes
    return shape.choose(angles, phrase)


def included_angle(shape: Polygon) -> Expression:
    """The angle between the two sides that were given."""
    if shape.kind in ("parallelogram", "rhombus"):
        return shape.named(shape.angles[1])[0]
    require(shape.kind == "triangle")
    if shape.has("isosceles") and shape.state.says("equal", "congruent", "leg"):
        return only(_vertex_angle(shape, Phrase("vertex_angle")))
    sides = shape.choose(shape.sides, Phrase("side", count=2, plural=True, article="the"))
    return Relative("included angle", shape.names, tuple(sides))


def _base_angles(shape: Polygon, phrase: Phrase) -> Values:
    is_isosceles = shape.has("isosceles", "isosceles_trapezoid")
    ends = shape.base() if shape.kind != "triangle" or not is_isosceles else None
    apex = None if ends else apex_of(shape.state, shape.part)
    found = [
        s
        for s, n in zip(shape.angles, shape.names, strict=True)
        if (n in ends if ends else n != apex)
    ]
    return shape.choose(shape.named(*found) if is_isosceles else found, phrase, alike=is_isosceles)


def _vertex_angle(shape: Polygon, phrase: Phrase) -> Values:
    require(shape.kind == "triangle" and not phrase.words)
    return shape.named(shape.angles[shape.names.index(apex_of(shape.state, shape.part))])


def _exterior_angles(shape: Polygon, phrase: Phrase) -> Values:
    inner = _angles(
        shape, replace(phrase, words=frozenset(_flipped(word) for word in phrase.words))
    )
    outer = [derived("exterior", size) for size in inner]
    return Several(outer) if isinstance(inner, Several) else outer


def _flipped(word: str) -> str:
    return "smallest" if word in LARGER else "largest" if word in SMALLER else word


def _central_angle(shape: Polygon, phrase: Phrase) -> Values:
    require(shape.is_regular)
    return [Measure("each_central", (shape.part,))]


def _of_whole(kind: str) -> Callable[[Polygon, Phrase], Values]:
    def measure(shape: Polygon, phrase: Phrase) -> Values:
        require(phrase.words <= {"total", "of", "surface", "outer", "outside"})
        require(kind in ("area", "perimeter") or shape.is_regular or shape.is_drawn)
        return [Measure(kind, (shape.part,))]

    return measure


def _radius_of(role: str) -> Callable[[Polygon, Phrase], Values]:
    def radius(shape: Polygon, phrase: Phrase) -> Values:
        (circle,) = describe(shape.state, role, False, Setting([shape.part]))
        assert isinstance(circle, Part)
        return [Measure("radius", (circle,))]

    return radius


def _median(shape: Polygon, phrase: Phrase) -> Values:
    require(shape.kind == "trapezoid")
    first, second = _legs(shape, Phrase("leg", plural=True), are_equal=True)
    ends = shape.state.invent(2)
    for name, leg in zip(ends, (first, second), strict=True):
        shape.state.relate("midpoint", point(name), next(parts_of(leg)))
    return [own_measure(segment(*ends))]


ATTRIBUTES: dict[str, Callable[[Polygon, Phrase], Values]] = {
    **dict.fromkeys(("side", "edge", "side_length"), _sides),
    **dict.fromkeys(("length", "width"), _extent),
    **dict.fromkeys(("height", "altitude", "depth"), _height),
    **dict.fromkeys(("perimeter", "circumference"), _of_whole("perimeter")),
    **{kind: _of_whole(kind) for kind in ("area", "apothem", "radius")},
    "leg": _legs,
    "hypotenuse": _hypotenuse,
    "base": _base,
    "dimension": _dimensions,
    "diagonal": _diagonals,
    "angle": _angles,
    "base_angle": _base_angles,
    "vertex_angle": _vertex_angle,
    "exterior_angle": _exterior_angles,
    "central_angle": _central_angle,
    "inradius": _radius_of("incircle"),
    "circumradius": _radius_of("circumcircle"),
    **dict.fromkeys(("median", "midsegment"), _median),
}
