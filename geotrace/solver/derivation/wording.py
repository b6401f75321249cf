"""What the steps call a problem's measures, and the reasons that they give for its facts."""

from __future__ import annotations

import re
from collections.abc import Iterator

from geotrace.algebra.expression import Expression, Measure, Number, Operation, Pi, Unknown, walk
from geotrace.figure.facts import Equation, Fact, Relation, sides_of
from geotrace.figure.problem import Given
from geotrace.solver.derivation.rearranging import addends

# The power of the figure's scale in each measure that is named, and then worked out by a formula.
NAMED = {
    "area": 2,
    "perimeter": 1,
    "diameter": 1,
    "arc_length": 1,
    "distance": 1,
    "height": 1,
    "apothem": 1,
}
_REGIONS = {"figure": "shape", "circular_segment": "segment"}
_NAMES = {
    ("area", "shaded"): "shaded area",
    ("area", "unshaded"): "unshaded area",
    ("perimeter", "circle"): "circumference",
}
_FORMULAS = {
    "diameter": "a diameter is twice the radius",
    "arc_length": "length of an arc",
    "apothem": "apothem of a regular polygon",
    "distance": "area of a triangle",
    "height": "area of a triangle",
}
_TANGENT = "a tangent is perpendicular to the radius"
_SHAPES = ("parallelogram", "rectangle", "rhombus", "square", "trapezoid", "kite")


def lowerings(posed: Expression, lowered: Expression) -> Iterator[tuple[Expression, Measure]]:
    """Each measure of an expression as it was posed, after what it was lowered to."""
    if isinstance(posed, Measure):
        yield lowered, posed
    elif isinstance(posed, Operation) and isinstance(lowered, Operation) and posed.op == lowered.op:
        for pair in zip(posed.args, lowered.args, strict=True):
            yield from lowerings(*pair)


def name_of(measure: Measure) -> str:
    """A short name for a measure, if there is only one of its sort.

    >>> from geotrace.algebra.expression import Part
    >>> name_of(Measure("area", (Part("sector", ("A", "O", "B")),)))
    'area of the sector'
    """
    part = measure.args[0]
    if (measure.kind, part.kind) in _NAMES:
        return _NAMES[measure.kind, part.kind]
    if measure.kind == "area":
        return f"area of the {_REGIONS.get(part.kind, part.kind.replace('_', ' '))}"
    if measure.kind == "bearing":
        return f"bearing of {part.names[1]} from {part.names[0]}"
    if measure.kind == "arc_length":
        return f"length of {part if part.names else 'the arc'}"
    return measure.kind if measure.kind in NAMED else str(measure)


def formula_for(measure: Measure, lowered: Expression) -> str:
    """The name of the formula by which a measure was lowered."""
    if measure.kind not in ("area", "perimeter"):
        return _FORMULAS.get(measure.kind, "by definition")
    terms = list(addends(lowered))
    names: dict[int, dict[str, None]] = {1: {}, -1: {}}
    for term, sign in terms:
        names[sign][_piece(term, measure.kind == "area")] = None
    if len(terms) == 1:
        return _WHOLE.get(piece := next(iter(names[1]))) or f"area of a {piece}"
    added, taken = (" + ".join(names[sign]) for sign in (1, -1))
    if list(names[1]) == ["side"] and not taken:
        return "the perimeter is the sum of the sides"
    if not taken:
        return f"adding up the parts: {added}" if len(names[1]) > 1 else f"adding up the {added}s"
    return f"{added} less {taken}"


_WHOLE = {"circumference": "circumference of a circle", "arc": "length of an arc"}


def _piece(term: Expression, is_area: bool) -> str:
    nodes = list(walk(term))
    measures = [node for node in nodes if isinstance(node, Measure)]
    is_round = any(isinstance(node, Pi) for node in nodes) or (
        len(nodes) > 1 and any(measure.kind == "length" for measure in measures)
    )
    if not is_round:
        corners = len(measures[0].args[0].names) if measures else 0
        return {2: "side", 3: "triangle", 4: "quadrilateral"}.get(corners, "polygon")
    is_whole = not (isinstance(term, Operation) and term.op == "/")
    if is_area:
        by_number = isinstance(term, Operation) and isinstance(term.args[-1], Number)
        has_angle = any(measure.kind == "angle" for measure in measures)
        return "circle" if is_whole else "semicircle" if by_number and not has_angle else "sector"
    return "circumference" if is_whole else "arc"


def described(given: Given) -> str:
    """A given fact in the question's words. One about "the figure's polygon" says so."""
    text = re.sub(r"^polygon is", "the figure is", str(given))
    text = re.sub(r"^(the (?:\w+ )?(\w+)) is an? \2$", r"in \1", text)
    return text.replace(" to circle", " to the circle")


def reason_for(premise: Fact, source: Given) -> str:
    """Why a primitive fact holds, given the fact that it was lowered from."""
    fact = source.fact
    if not isinstance(fact, Relation):
        leaves = [node for side in sides_of(fact) for node in walk(side)]
        is_rule = sum(isinstance(node, Measure | Unknown) for node in leaves) > 2
        if not is_rule or str(source) == str(fact):
            return "given"
        return "from the question" if " = " in source.worded else source.worded
    is_equation = isinstance(premise, Equation)
    measures = [n for n in walk(premise.left) if isinstance(n, Measure)] if is_equation else []  # type: ignore[union-attr]
    things = "angles" if any(measure.kind == "angle" for measure in measures) else "sides"
    if fact.kind in ("tangent", "tangent_at", "incircle") and not is_equation:
        return _TANGENT
    if fact.kind in ("similar", "congruent"):
        figures = str(fact) if fact.args[0].names else f"{fact.kind} figures"
        return f"corresponding {things}, {figures}"
    if fact.kind == "regular" and is_equation:
        is_triangle = len(fact.args[0].names) == 3
        return f"{things} of {'an equilateral triangle' if is_triangle else 'a regular polygon'}"
    if fact.kind in _SHAPES and is_equation:
        opposite = "opposite " * (fact.kind in _SHAPES[:2])
        return f"{opposite}{things} of a {fact.kind}"
    return "given" if premise == fact else described(source)


def is_inline(source: Given) -> bool:
    """Whether what a fact says is so plain that a theorem may use it without a step."""
    kind = getattr(source.fact, "kind", "")
    return not kind.startswith(("tangent", "incircle", "similar", "congruent", "centroid"))
