"""Heights and medians that are told by what they do: split a hypotenuse, or stand on a diagonal."""

from __future__ import annotations

from geotrace.algebra.expression import Expression, Measure, length
from geotrace.figure.facts import Equation
from geotrace.language.chart import rule
from geotrace.language.discourse import Discourse, Things, only, point, require, segment
from geotrace.language.equations import deal
from geotrace.language.measures import Values
from geotrace.language.phrases import Phrase
from geotrace.language.things.attributes import attribute_of
from geotrace.language.things.members import polygon_meant
from geotrace.language.things.polygons import altitude_to

ON_THE_HYPOTENUSE = "altitude|height|perpendicular [draw] [from right_angle] to|on [its] hypotenuse"


@rule(
    "clause",
    f"{ON_THE_HYPOTENUSE} [of|in <polygon>] divide|cut|separate it|hypotenuse in"
    " segment*|part*|piece* [of|with|measure] [length|measure] [of] <values>",
    cost=-0.3,
)
def _splits_the_hypotenuse(state: Discourse, things: Things | None, sizes: Values) -> None:
    shape = polygon_meant(state, things)
    require(not state.drawing.points and len(sizes) == 2)
    corner = shape.right_corner(is_implied=True)
    if corner is None:
        require(state.names == set(shape.names) and not state.says("="))
        corner = shape.names[1]  # Nothing tells its corners apart.
        state.relate("perpendicular", *(segment(corner, end) for end in shape.names[::2]))
    ends, foot = [name for name in shape.names if name != corner], state.new_point()
    state.place(foot, segment(*ends))
    state.relate("perpendicular", segment(corner, foot), segment(*ends))
    deal(state, [length(end, foot) for end in ends], sizes)
    state.labels = {**state.labels, length(corner, foot): "altitude"}


@rule("simple", "[length of] [this] altitude|height", cost=-0.1)
def _that_altitude(state: Discourse) -> Values:
    found = [value for value, label in state.labels.items() if label == "altitude"]
    require(found)
    return found[:1]


@rule(
    "simple",
    "[length of] perpendicular*|offset*|altitude*|height* [draw] [on|to it|diagonal] from"
    " [other|remaining] [opposite] vertex*|corner* [on|to it] [on|to this diagonal]",
    "[its] offset* [on|to it]",
    cost=-0.2,
)
def _offsets(state: Discourse) -> Values:
    """The heights of the two triangles that a quadrilateral's diagonal makes."""
    shape = polygon_meant(state)
    require(shape.kind == "quadrilateral" and shape.is_invented and state.words.count("diagonal"))
    a, b, c, d = shape.names
    return [Measure("distance", (point(name), segment(a, c))) for name in (b, d)]


@rule(
    "clause", "<formula> [long] side is [take] [as] base", "side of <formula> is [take] [as] base"
)
def _chosen_base(state: Discourse, size: Expression) -> None:
    shape = polygon_meant(state)
    require(any(isinstance(fact, Equation) and fact.right == size for fact in state.facts))
    state.labels = {**state.labels, altitude_to(shape, size): "altitude"}


@rule("clause", "<attribute> is [take] as base", "with <attribute> as base", cost=-0.1)
def _taken_as_the_base(state: Discourse, phrase: Phrase) -> None:
    require(phrase.head in ("side", "hypotenuse"))
    side = only(attribute_of(state, phrase))
    state.labels = {**state.labels, altitude_to(polygon_meant(state), side): "altitude"}


@rule("simple", "distance between [its] opposite|parallel side* [of <polygon>]", cost=-0.1)
def _across_the_flats(state: Discourse, things: Things | None) -> Values:
    shape = polygon_meant(state, things)
    require(shape.is_regular and len(shape.names) % 2 == 0)
    far = shape.names[len(shape.names) // 2]
    return [Measure("distance", (point(far), segment(*shape.names[:2])))]


@rule("simple", "[length of] median [draw] to|on [its] hypotenuse [of|in <polygon>]", cost=-0.2)
def _median_to_the_hypotenuse(state: Discourse, things: Things | None) -> Values:
    shape = polygon_meant(state, things)
    corner = shape.right_corner(is_implied=True)
    require(corner and not state.drawing.points)
    middle = state.new_point()
    state.relate("midpoint", point(middle), segment(*(n for n in shape.names if n != corner)))
    median = length(corner or "", middle)
    state.labels = {**state.labels, median: "median"}
    return [median]
