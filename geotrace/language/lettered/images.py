"""The images of points and polygons: dilations, and reflections in lines and points."""

from __future__ import annotations

from collections.abc import Callable

from geotrace.algebra.expression import (
    Expression,
    Measure,
    Part,
    apply,
    evaluate,
    is_constant,
    number,
)
from geotrace.algebra.units import ANGLE, bare, dimension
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
)
from geotrace.language.lettered.casting import Setting
from geotrace.language.lettered.coordinates import coordinates_of
from geotrace.language.lettered.graphs import Graph
from geotrace.language.lettered.nouns import AND
from geotrace.language.lettered.roles import play
from geotrace.language.measures import Values

# States what holds between a point or a polygon and its image.
Transform = Callable[[Discourse, Part, Part], None]

ACROSS = "in|over|across|around|through|on"
IMAGE = "image"
_BODIES = ("point", "segment", "polygon")


def _moved(body: Part, image: Part) -> list[tuple[str, str]]:
    require(body.kind == image.kind and len(body.names) == len(image.names))
    return [pair for pair in zip(body.names, image.names, strict=True) if pair[0] != pair[1]]


@rule("factor_of_scale", "[with|by|of] scale [of|is] [<letter> =] <value>")
@rule("factor_of_scale", "by factor [of] [<letter> =] <value>")
def _factor(state: Discourse, _: object, values: Values) -> Expression:
    return only(values)


@rule("center_of_scale", "{[with] center [at] ; around ; from} <point>")
def _center(state: Discourse, points: Things) -> str:
    return name_of(only(points))


@rule("mapping", f"dilation|enlargement [<factor_of_scale>] [[{AND}] <center_of_scale>]")
def _dilation(state: Discourse, factor: Expression | None, center: str | None) -> Transform:
    def relate(state: Discourse, body: Part, image: Part) -> None:
        pairs, scale = _moved(body, image), factor or state.variable("scale factor", "k")
        if center and state.says("(") and center in state.located.values():
            for name, image_name in pairs:
                _scale_from(state, center, scale, name, image_name)
        else:
            require(body.kind == "polygon" and center not in state.names)
        if body.kind == "polygon":
            state.relate("similar", body, image)
            is_positive = is_constant(scale) and evaluate(scale) > 0
            size = scale if is_positive else apply("sqrt", apply("^", scale, 2))
            state.equate(Measure("scale", (image, body)), size)

    return relate


rule("mapping", f"dilation|enlargement <center_of_scale> [{AND}] <factor_of_scale>")(
    lambda state, center, factor: _dilation(state, factor, center)
)


def _scale_from(state: Discourse, center: str, scale: Expression, name: str, image: str) -> None:
    for origin, before, after in zip(*map(coordinates_of, (center, name, image)), strict=True):
        state.equate(after, apply("+", origin, apply("*", scale, apply("-", before, origin))))


@rule("mirror", f"{ACROSS} <thing>")
def _mirror(state: Discourse, mirrors: Things) -> Transform:
    mirror = only(mirrors)

    def relate(state: Discourse, body: Part, image: Part) -> None:
        for name, other in _moved(body, image):
            if isinstance(mirror, Graph):
                _reflect(state, mirror, name, other)
            elif parts_among([mirror], "point"):
                state.relate("midpoint", mirror, segment(name, other))
            else:
                line = part_of(mirror, *LINES)
                play(state, "perpendicular_bisector", [line], Setting([segment(name, other)]))

    return relate


def _reflect(state: Discourse, line: Graph, name: str, image: str) -> None:
    pairs = zip(coordinates_of(name), coordinates_of(image), strict=True)
    for (before, after), weight in zip(pairs, (line.a, line.b), strict=True):
        step = apply("*", number(2 * weight / (line.a**2 + line.b**2)), line.offset(name))
        state.equate(after, apply("-", before, step) if weight else before)


rule("mapping", "reflection <mirror>")(lambda state, mirror: mirror)


@rule("turning", "[by|through|of] <value> [<sense>] around <point> [<sense>]")
def _turning(
    state: Discourse, amounts: Values, before: int | None, centers: Things, after: int | None
) -> Transform:
    """With no sense, a turn in the coordinate plane is anticlockwise."""
    center, amount = name_of(only(centers)), bare(only(amounts), {})
    require(center in state.located.values() and is_constant(amount))
    require(dimension(only(amounts)) == ANGLE and not state.says("radian", "pi"))
    turn = amount if (before or after or 1) > 0 else apply("-", 360, amount)
    cos, sin = apply("cos", turn), apply("sin", turn)

    def relate(state: Discourse, body: Part, image: Part) -> None:
        origin = coordinates_of(center)
        for name, other in _moved(body, image):
            x, y = (apply("-", *pair) for pair in zip(coordinates_of(name), origin, strict=True))
            across = apply("-", apply("*", x, cos), apply("*", y, sin))
            up = apply("+", apply("*", x, sin), apply("*", y, cos))
            for new, start, step in zip(coordinates_of(other), origin, (across, up), strict=True):
                state.equate(new, apply("+", start, step))

    return relate


rule("sense", "anticlockwise")(lambda state: 1)
rule("sense", "clockwise")(lambda state: -1)
rule("mapping", "rotation <turning>")(lambda state, turning: turning)


@rule("clause", "<point> is rotate <turning>", "<point> is reflect <mirror>", cost=-0.1)
def _is_moved(state: Discourse, points: Things, mapping: Transform) -> None:
    """The image has no name, and later words call it so."""
    require(state.located and state.says("image", "new") and not state.aliases.get(IMAGE))
    state.aliases = {
        **state.aliases,
        IMAGE: part_of(only(_image_of(state, points, mapping)), "point"),
    }


@rule("point", "[it] image [point]", "new point", cost=-0.1)
def _the_image(state: Discourse) -> Things:
    require(IMAGE in state.aliases)
    return [state.aliases[IMAGE]]


def _map(state: Discourse, bodies: Things, mapping: Transform, images: Things) -> None:
    require(len(bodies) == len(images))
    for body, image in paired(bodies, images):
        mapping(state, part_of(body, *_BODIES), part_of(image, *_BODIES))


@rule("clause", "<things> is image of <things> after|under <mapping>")
@rule("clause", "<things> is reflection of <things> <mirror>")
def _is_image(state: Discourse, images: Things, bodies: Things, mapping: Transform) -> None:
    _map(state, bodies, mapping, images)


ABOUT = "{around ; with respect to ; across ; in}"


@rule(
    "clause", f"<point> is [point] symmetric|symmetrical [point] to|of|with <point> {ABOUT} <thing>"
)
def _is_symmetric_to(state: Discourse, images: Things, points: Things, mirrors: Things) -> None:
    _map(state, points, _mirror(state, mirrors), images)


@rule("clause", f"symmetric|symmetrical point of <point> {ABOUT} <thing> is <point>")
def _symmetric_point_is(state: Discourse, points: Things, mirrors: Things, images: Things) -> None:
    _is_symmetric_to(state, images, points, mirrors)


@rule("clause", "image of <things> after|under <mapping> is <things>")
@rule("clause", "reflection of <things> <mirror> is <things>")
def _image_is(state: Discourse, bodies: Things, mapping: Transform, images: Things) -> None:
    _map(state, bodies, mapping, images)


@rule("point", "image of <point> after|under <mapping>", "reflection of <point> <mirror>")
def _image_of(state: Discourse, points: Things, mapping: Transform) -> Things:
    image = [point(state.new_point())]
    _map(state, points, mapping, image)
    return image


@rule("predicate", "is reflect <mirror> {get ; to [form|produce] ; on} <things>", cost=-0.1)
@rule("predicate", "is rotate <turning> {get ; to [form|produce] ; on} <things>", cost=-0.3)
def _is_reflected(state: Discourse, mirror: Transform, images: Things) -> Predicate:
    return lambda state, bodies: _map(state, bodies, mirror, images)


@rule(
    "predicate",
    f"is dilate|increase <factor_of_scale> [[{AND}] <center_of_scale>]"
    " {get ; to [form|produce|make] ; on} <things>",
    cost=-0.1,
)
def _is_dilated(
    state: Discourse, factor: Expression, center: str | None, images: Things
) -> Predicate:
    return lambda state, bodies: _map(state, bodies, _dilation(state, factor, center), images)
