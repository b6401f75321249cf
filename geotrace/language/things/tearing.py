"""A drawn triangle that has lost a corner: it is torn off, broken or covered."""

from __future__ import annotations

from geotrace.algebra.expression import Measure, Part, angle
from geotrace.figure.facts import Equation
from geotrace.language.chart import rule
from geotrace.language.discourse import Discourse, Things, require
from geotrace.language.measures import Values

_LOST = ("missing", "torn", "tear", "break", "damage", "cover", "hidden", "block")
LOST = "|".join(_LOST)


def torn_triangle(state: Discourse) -> Part | None:
    """The triangle on the side between the picture's two measured angles, if its other sides stop
    short of meeting. Its last corner is the lost one."""
    if not state.says(*_LOST):
        return None
    if known := [p for p in state.polygons if len(p.names) == 3 and p.names[2] in state.invented]:
        return known[0]
    drawing = state.drawing
    sizes = (f.left for f in drawing.facts if isinstance(f, Equation))
    corners = [m.args[0].names for m in sizes if isinstance(m, Measure) and m.kind == "angle"]
    if [len(names) for names in corners] != [3, 3]:
        return None
    base = corners[0][1], corners[1][1]
    arms = [[end for end in c[::2] if not drawing.joins(end, *base)] for c in corners]
    if [len(arm) for arm in arms] != [1, 1]:
        return None
    (left,), (right,) = arms
    if any(
        drawing.joins(base[0], left, p) and drawing.joins(base[1], right, p) for p in drawing.points
    ):
        return None
    apex = state.new_point()
    for ends in zip(base, (left, right), strict=True):
        state.place(apex, Part("ray", ends))
    return Part("polygon", (*base, apex))


@rule("simple", f"{LOST} [off] angle|corner [of|in [this] [original] triangle]", cost=-0.3)
@rule("simple", f"angle|corner [it] is {LOST} [off|up]", cost=-0.3)
def _lost_angle(state: Discourse) -> Values:
    triangle = torn_triangle(state)
    require(triangle and state.says("triangle", "triangular"))
    assert triangle is not None
    first, second, apex = state.mention(triangle).names
    return [angle(first, apex, second)]


@rule("fragment", f"[one] [of] [its] [corner|angle|part|piece] [is] {LOST} [off|up|away]", cost=0.3)
@rule("fragment", f"[one] corner|angle|part|piece of <polygon> is {LOST} [off|up|away]", cost=-0.2)
@rule("fragment", f"[one] corner|angle|part|piece is {LOST} [off|away] from <polygon>", cost=-0.2)
def _is_torn(state: Discourse, _: Things | None = None) -> None:
    require(any(part.names[-1:] and part.names[-1] in state.invented for part in state.polygons))
    require(state.drawing.points and torn_triangle(state))
