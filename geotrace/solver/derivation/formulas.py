"""The formulas by which a working in coordinates says that it measures things."""

from __future__ import annotations

from geotrace.figure import plane
from geotrace.figure.problem import Run
from geotrace.solver.derivation.gauging import Gauge
from geotrace.solver.derivation.quantities import Quantity
from geotrace.solver.solution import Step

# A measure that takes more characters than this is no help on the way to an equation.
LONGEST_MEASURE = 60
_RULES = {"perimeter": "the distance formula for each side", "letter": "as found above"}


def formula_of(gauge: Gauge, quantity: Quantity) -> str:
    """The plainest formula that gives a quantity from the coordinates of its points."""
    if quantity.kind in ("length", "radius"):
        x, y = gauge.step(quantity.points)
        along = f"the difference of the {'x' if x.top else 'y'}-coordinates"
        return "the distance formula" if x.top and y.top else along
    if quantity.kind == "area":
        return _area_rule(gauge, quantity.points)
    if quantity.kind == "tan" and (rule := _tangent_rule(gauge, quantity.points)):
        return rule
    return _RULES.get(quantity.kind, "the dot and cross products of its arms")


def in_unknowns(gauge: Gauge, index: int) -> Step | None:
    """The step that writes an area or a tangent in the unknowns, before it is given its value."""
    quantity = gauge.quantities[index]
    if quantity.kind not in ("area", "tan") or quantity.expression or not quantity.points:
        return None
    value = gauge.measure(index)
    if not value.unknowns or len(text := gauge.unknowns.text(value)) > LONGEST_MEASURE:
        return None
    return Step(f"{quantity.label} = {text}", formula_of(gauge, quantity))


def _area_rule(gauge: Gauge, polygon: Run) -> str:
    """The plainest formula that gives a polygon's area from its coordinates."""
    steps = [gauge.step(side) for side in plane.sides(polygon)]
    if len(steps) == 3 and not all(step.x.top and step.y.top for step in steps):
        return "½ × base × height"
    is_box = len(steps) == 4 and not any(step.x.top and step.y.top for step in steps)
    for ends in (polygon[::2], polygon[1::2]) if len(steps) == 4 and not is_box else ():
        if not all(part.top for part in gauge.step(ends)):
            return f"½ × base × height for the two triangles on {''.join(ends)}"
    return "length × width" if is_box else "the shoelace formula"


def _tangent_rule(gauge: Gauge, angle: Run) -> str:
    """The rule for the angle between two gradients, unless an arm is upright and has none."""
    unknowns, arms = gauge.unknowns, [gauge.step(angle[1::-1]), gauge.step(angle[1:])]
    if not all(arm.x.top for arm in arms):
        return ""
    way = -1 if unknowns.size(arms[0].cross(arms[1])) > 0 else 1
    first, second = (unknowns.text(arm.y / arm.x) for arm in arms[::way])
    return f"(m₁ − m₂)/(1 + m₁m₂) for the gradients m₁ = {first} and m₂ = {second} of its arms"
