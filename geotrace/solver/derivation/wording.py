"""What the steps call a problem's measures, and the reasons that they give for its facts."""

from __future__ import annotations

import math
import re
from collections import Counter
from collections.abc import Callable, Iterator

from geotrace.algebra.expression import (
    Expression,
    Measure,
    Number,
    Operation,
    Part,
    Pi,
    Unknown,
    evaluate,
    walk,
)
from geotrace.errors import FactError
from geotrace.figure.facts import Equation, Fact, Relation, sides_of
from geotrace.figure.problem import PERIMETER_CHANGE, Given, Problem
from geotrace.solver.derivation.printing import listed
from geotrace.solver.derivation.quantities import TRIGONOMETRY
from geotrace.solver.derivation.rearranging import addends
from geotrace.solver.derivation.sketch import Sketch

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
_POLYGON_RULES: dict[str, Callable[[float], float]] = {
    "{n} − 3 diagonals leave each vertex": lambda n: n - 3,
    "a polygon with {n} sides has {n}({n} − 3)/2 diagonals": lambda n: n * (n - 3) / 2,
    "angle sum of a polygon with {n} sides": lambda n: (n - 2) * 180,
    "interior angle of a regular polygon": lambda n: (n - 2) * 180 / n,
    "the equal {outer} add up to 360°": lambda n: 360 / n,
}
_COUNTS = ("number of sides", "number of equal parts")
# Two rules that agree at these are the same.
_SOME_SIDES = (7.0, 11.0, 13.0)
OF_COPIES = "corresponding sides of congruent figures"
ROUND_A_CIRCLE = "circumference of a circle"
_TANGENT = "a tangent is perpendicular to the radius"
_SEAM = "a join or a cut is a side of both pieces, so the perimeter changes by twice its length"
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


def formula_for(measure: Measure, lowered: Expression, sketch: Sketch) -> str:
    """The name of the formula by which a measure was lowered."""
    if measure.kind not in ("area", "perimeter"):
        return _FORMULAS.get(measure.kind, "by definition")
    terms = list(addends(lowered))
    pieces: dict[int, Counter[str]] = {1: Counter(), -1: Counter()}
    for term, sign in terms:
        pieces[sign][_piece(term, measure.kind == "area", sketch)] += 1
    if len(terms) == 1:
        return _WHOLE.get(piece := next(iter(pieces[1]))) or f"area of a {piece}"
    if list(pieces[1]) == ["side"] and not pieces[-1]:
        return "the perimeter is the sum of the sides"
    added, taken = (
        listed(
            [f"{n} {name}s" if n > 1 else f"the {name}" for name, n in pieces[sign].items()] or [""]
        )
        for sign in (1, -1)
    )
    return f"{added} less {taken}" if taken else f"adding {added}"


_WHOLE = {"circumference": ROUND_A_CIRCLE, "arc": "length of an arc"}


def _piece(term: Expression, is_area: bool, sketch: Sketch) -> str:
    nodes = list(walk(term))
    measures = [node for node in nodes if isinstance(node, Measure)]
    is_round = any(isinstance(node, Pi) for node in nodes) or (
        len(nodes) > 1 and any(measure.kind == "length" for measure in measures)
    )
    if not is_round:
        names = measures[0].args[0].names if measures else ()
        corners = len(sketch.corners(names) if is_area else names)
        return {2: "side", 3: "triangle", 4: "quadrilateral"}.get(corners, "polygon")
    if not (isinstance(term, Operation) and term.op == "/"):
        return "circle" if is_area else "circumference"
    angles = [measure.args[0].names for measure in measures if measure.kind == "angle"]
    is_half = all(not sketch.turn(*names) for names in angles)
    return "arc" if not is_area else "semicircle" if is_half else "sector"


def polygon_rule(expression: Expression, posed: Problem) -> str:
    """What an expression in a polygon's number of sides is, if it is one of the rules."""
    counts = [letter for letter, word in posed.words.items() if word in _COUNTS]
    if not counts or counts[0] not in walk(expression):
        return ""
    sides = [side for given in posed.facts for side in sides_of(given.fact)]
    nodes = (node for side in (*sides, *filter(None, [posed.goal])) for node in walk(side))
    is_central = any(isinstance(node, Measure) and node.kind == "each_central" for node in nodes)
    values = ({counts[0]: sides} for sides in _SOME_SIDES)
    try:
        found = [evaluate(expression, each) for each in values]
    except FactError:
        return ""
    for words, rule in _POLYGON_RULES.items():
        if all(map(math.isclose, found, map(rule, _SOME_SIDES))):
            outer = "angles at the centre" if is_central else "exterior angles"
            return words.format(n=counts[0], outer=outer)
    return ""


def seam_rule(expression: Expression, posed: Problem) -> str:
    """Why joining or cutting changes a perimeter by this, if that is what it stands for."""
    return _SEAM if posed.words.get(expression) == PERIMETER_CHANGE else ""


def height_rule(expression: Expression) -> str:
    """The reason for a height that was lowered to twice an area over a base."""
    match expression:
        case Operation("/", (Operation("*", (Number(2), Measure("area"))), Measure("length"))):
            return "area of a triangle: ½ × base × height"
    return ""


def described(given: Given) -> str:
    """A given fact in the question's words. One about "the figure's polygon" says so."""
    text = re.sub(r"^polygon is", "the figure is", str(given))
    text = re.sub(r"^(the (?:\w+ )?(\w+)) is an? \2$", r"in \1", text)
    text = re.sub(r"^(△\S+) is regular$", r"\1 is equilateral", text)
    return text.replace(" to circle", " to the circle")


def stated(fact: Fact | Given | str) -> str:
    """A fact as a step, with a degree sign on an angle's value."""
    text = str(fact).replace(" - ", " − ").replace("^2", "²")
    text = re.sub(r"^([A-Z]\S*) on ", r"\1 lies on ", text)
    left, _, right = text.partition(" = ")
    is_angle = "∠" in left and not any(name in left for name in (*TRIGONOMETRY, "/"))
    return text + "°" * (is_angle and right.replace(".", "").isdigit())


def reason_for(premise: Fact, source: Given) -> str:
    """Why a primitive fact holds, given the fact that it was lowered from."""
    fact = source.fact
    if source.reason and source.origin != "assumed":
        return source.reason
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


def as_a_corner(source: Given, posed: Problem) -> Relation | None:
    """The right angle that an assumed tangent comes to, where a side runs on into an arc."""
    fact = source.fact
    if source.origin != "assumed" or not isinstance(fact, Relation) or fact.kind != "tangent":
        return None
    side, circle = fact.args
    for ring in posed.circles:
        ends = [name for name in side.names if name in ring.points]
        if ring.ink and circle.names == (ring.center,) and len(ends) == 1 and side.kind != "circle":
            return Relation("perpendicular", (side, Part("segment", (ends[0], ring.center))))
    return None


def is_inline(source: Given) -> bool:
    """Whether what a fact says is so plain that a theorem may use it without a step."""
    kind = getattr(source.fact, "kind", "")
    return not kind.startswith(("tangent", "incircle", "similar", "congruent", "centroid"))
