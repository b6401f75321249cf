"""One shape made over into another: a circle's sectors laid out, or a frame pulled askew."""

from __future__ import annotations

from geotrace.algebra.expression import Measure, apply, length
from geotrace.figure import plane
from geotrace.language.chart import rule
from geotrace.language.discourse import Discourse, Goal, only, parts_among, require
from geotrace.language.lettered.shapes import QUADRILATERALS
from geotrace.language.things.bodies import kind_of
from geotrace.language.uses.ledger import SEAMS, define, measure, noting, regions, settle

PIECES = "[in [several|many] [<_count>] [equal] [small] part*|piece*|sector*]"
LAID = "rearrange|reassemble|assemble|piece|splice|combine|combined|connect|form"


@rule("fragment", f"[cut|divide [equally] {PIECES} [,] and [then]] {LAID} [together] in", cost=-0.1)
def _rearranged(state: Discourse) -> None:
    require(state.says("circle", "circular") and state.says("cut", "divide", "rearrange"))
    require(state.says("rectangle", "parallelogram") and not state.says("wire", "semicircle"))
    state.owe("unrolled")


def unroll_circle(state: Discourse) -> None:
    """Half of the rim makes each long side, and a radius each short one."""
    require(settle(state, "unrolled") and len(regions(state)) == 2)
    circle, oblong = (only(parts_among(regions(state), kind)) for kind in ("circle", "polygon"))
    along, across = (
        ("length", "width") if kind_of(state, oblong) == "rectangle" else ("base", "height")
    )
    rim, radius = (measure(state, word, circle) for word in ("circumference", "radius"))
    state.equate(
        measure(state, along, oblong),
        apply("/", rim, 2),
        because="half of the arcs lie along each side",
    )
    state.equate(
        measure(state, across, oblong),
        radius,
        because="each sector reaches from one side to the other",
    )
    if settle(state, "seams"):
        define(state, SEAMS.of(state), apply("*", 2, radius))
    settle(state, "cut", "split", "slices")


noting("scaled", "is increase to make|form|get|fit", "keep|has same shape", cost=0.3)


def scale_up(state: Discourse) -> None:
    """A picture and its enlargement are in one proportion."""
    require(settle(state, "scaled") and not state.drawing.points)
    shapes = regions(state)
    require([kind_of(state, part) for part in shapes] == ["rectangle"] * 2)
    state.relate("similar", *shapes)


noting("pulled", "pull|push|stretch|squeeze|deform in", cost=0.1)


def pull_frame(state: Discourse) -> None:
    """A jointed frame keeps the lengths of its sides."""
    frames = regions(state)
    require(settle(state, "pulled") and len(frames) == 2)
    require({kind_of(state, part) for part in frames} <= {*QUADRILATERALS} - {"trapezoid", "kite"})
    before, after = (part.names for part in frames)
    if state.drawing.has(*before, *after):
        before, after = (part.names for part in state.drawing.matched(*frames))
    for old, new in zip(plane.sides(before)[:2], plane.sides(after), strict=False):
        state.equate(
            length(*new), length(*old), because="pulling a frame keeps the lengths of its sides"
        )


noting(
    "recut",
    "cut along [one of] [its] height|altitude [,] and [then] translate|move|rearrange|reassemble"
    " [to form|make|get] [in]",
    cost=-0.3,
)


def recut(state: Discourse) -> None:
    """A parallelogram that is cut along a height makes a rectangle of its base and height."""
    require(settle(state, "recut") and len(regions(state)) == 2)
    before, after = regions(state)
    require((kind_of(state, before), kind_of(state, after)) == ("parallelogram", "rectangle"))
    if state.says("base", "height") and not all(map(_is_an_area, state.goals)):
        state.warn("The rectangle's length was taken to be the parallelogram's base.")
    for old, new in (("base", "length"), ("height", "width")):
        state.equate(
            measure(state, old, before),
            measure(state, new, after),
            because="moving the piece keeps the base and height",
        )


def _is_an_area(goal: Goal) -> bool:
    return isinstance(goal.value, Measure) and goal.value.kind == "area"
