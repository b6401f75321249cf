"""Resolve a whole problem."""

from __future__ import annotations

import itertools

from geotrace.algebra.expression import (
    Expression,
    Measure,
    Number,
    Operation,
    Part,
    Pi,
    Unknown,
    number,
    substitute,
    walk,
)
from geotrace.algebra.units import ANGLE, dimension
from geotrace.figure import plane
from geotrace.figure.drawing import Drawing, Unresolved
from geotrace.figure.facts import (
    Equation,
    Fact,
    Inequality,
    Relation,
    canonical,
    parts_of,
    sides_of,
    with_sides,
)
from geotrace.figure.problem import Given, Problem, Run
from geotrace.figure.shapes import LOOKS_SO
from geotrace.solver import kinds
from geotrace.solver.resolved import Premise, Resolved
from geotrace.solver.resolving import frame
from geotrace.solver.resolving.long_way import LongWays
from geotrace.solver.resolving.parts import Parts, angle_naming

_ORDER = {kind: place for place, kind in enumerate(kinds.RELATIONS)}
# Measures that only the construction can take.
_DIRECT = frozenset(["bearing", "turn", *frame.AXES])


def resolve(problem: Problem, unplaced: frozenset[str] = frozenset()) -> Resolved:
    """The problem in points alone. Every point that it names must have a position.

    A fact that cannot be resolved is set aside and reported. A goal that cannot is an error.
    """
    if problem.goal is None:
        raise Unresolved("nothing is asked for")
    drawing = Drawing(problem, unplaced)
    parts = Parts(drawing, [given.fact for given in problem.facts])
    _draw_what_is_named(drawing, problem)
    _find_named_lines(parts)
    long_ways = LongWays(parts)
    lowered: list[Premise] = []
    ignored, choices = [], []
    for given in sorted(problem.facts, key=_precedence):
        parts.option, parts.open_options = given.option, 0
        try:
            meant = long_ways.fact(given.fact, given.origin)
            lowered += [Premise(fact, given) for fact in _lowered(parts, given, meant)]
        except Unresolved as error:
            parts.set_aside.append(given)
            ignored.append(f"{given} could not be used: {error}")
        if parts.open_options:
            choices.append((given, parts.open_options))
    goal = lower(parts, long_ways.expression(problem.goal))
    for fact, rule in list(frame.formulas(parts, [goal, *(premise.fact for premise in lowered)])):
        lowered.append(Premise(fact, Given(fact, "question", worded=rule)))
    lowered += [Premise(fact, Given(fact, "question")) for fact in parts.implied]
    conditions, premises = [], []
    for premise in lowered:
        if not isinstance(premise.fact, Relation) and _is_condition(premise.fact):
            conditions.append(premise.fact)
        else:
            premises.append(premise)
    conditions += [Inequality(number(0), "≤", Unknown(name)) for name in sorted(problem.whole)]
    circles = drawing.rings()
    return Resolved(
        points=plane.to_points(drawing.spots),
        lines=tuple(drawing.lines),
        circles=circles,
        premises=tuple(premises),
        goal=goal,
        polygons=tuple(drawing.polygons),
        assumed=tuple(drawing.assumed),
        unplaced=frozenset(drawing.unplaced),
        turns=problem.turns,
        ignored=tuple(ignored),
        conditions=tuple(conditions),
        reflex=frozenset(parts.reflex),
        doubts=tuple(drawing.doubts),
        choices=tuple(choices),
        parts=parts,
    )


def lower(parts: Parts, expression: Expression) -> Expression:
    """The expression in primitive measures alone, with the problem's own value for π."""
    pi = parts.drawing.problem.pi

    def lower_leaf(leaf: Expression) -> Expression:
        if isinstance(leaf, Measure):
            return kinds.MEASURES[leaf.kind].lower(parts, *leaf.args)
        return leaf

    for node in walk(expression):
        match node:
            case Operation(op="sin" | "cos" | "tan", args=(Measure() as measure,)):
                if dimension(measure) != ANGLE:
                    raise Unresolved(f"{measure} is not an angle")
    lowered = substitute(expression, lower_leaf)
    return substitute(lowered, lambda leaf: Number(pi) if leaf == Pi() else leaf) if pi else lowered


def _is_condition(fact: Fact) -> bool:
    taken = [node.kind for side in sides_of(fact) for node in walk(side) if type(node) is Measure]
    return isinstance(fact, Inequality) or not _DIRECT.isdisjoint(taken)


def named_parts(problem: Problem) -> list[Part]:
    """Every part that the facts and the goal mention."""
    items: list[Fact | Expression] = [given.fact for given in problem.facts]
    items += [*problem.claims, problem.goal] if problem.goal else problem.claims
    return [part for item in items for part in parts_of(item)]


def _precedence(given: Given) -> int:
    return _ORDER[given.fact.kind] if isinstance(given.fact, Relation) else len(_ORDER)


def _lowered(parts: Parts, given: Given, fact: Fact) -> list[Fact]:
    """The primitives of a given, whose meaning is `fact`."""
    if isinstance(fact, Relation):
        return kinds.RELATIONS[fact.kind].lower(parts, *fact.args)
    if isinstance(fact, Inequality):
        return [with_sides(fact, lambda side: lower(parts, side))]
    naming = angle_naming(fact)
    if parts.line_naming(fact) or (naming and parts.angles[naming[0]] == naming[1]):
        parts.set_aside.append(given)
        return []
    return [Equation(lower(parts, fact.left), lower(parts, fact.right))]


def _draw_what_is_named(drawing: Drawing, problem: Problem) -> None:
    """Note the polygons, and draw the sides and arms that the picture lacks."""
    seen = set()
    for part in named_parts(problem):
        names = part.points
        if part.kind == "polygon" and len(set(names)) == len(names) > 2:
            if canonical(part) not in seen:
                seen.add(canonical(part))
                drawing.polygons.append(names)
            pairs = plane.sides(names)
        elif part.kind == "angle" or (part.kind == "segment" and not drawing.placed(*names)):
            pairs = list(itertools.pairwise(names))
        else:
            continue
        for pair in pairs:
            if not drawing.placed(*pair) or len(drawing.rays(pair[0])) < 2 or not problem.lines:
                drawing.add_line(*pair)


def _find_named_lines(parts: Parts) -> None:
    """Take lines whose names were not read to be those that are drawn as the facts say."""
    drawing = parts.drawing
    for fact in parts.relations:
        if fact.kind not in ("parallel", "perpendicular"):
            continue
        options = [_lines_for(parts, part) for part in fact.args]
        lost = [not part.points and len(_known(parts, part)) < 2 for part in fact.args]
        if not any(lost):
            continue
        target = 0 if fact.kind == "parallel" else 90
        pairs = [
            pair
            for pair in itertools.product(*options)
            if pair[0] != pair[1]
            and abs(plane.slant(*map(drawing.direction, pair)) - target) < LOOKS_SO
        ]
        if not pairs:
            continue
        # A named line is long, and ends in the open rather than at a corner.
        best = max(pairs, key=lambda pair: sum(_prominence(drawing, run) for run in pair))
        for part, run in itertools.compress(zip(fact.args, best, strict=True), lost):
            points = parts.named_lines.setdefault(part.names[0], [])
            points[:0] = [name for name in (run[0], run[-1]) if name not in points]
            drawing.assume(f"{part} is {run[0]}{run[-1]}")


def _known(parts: Parts, part: Part) -> Run:
    return part.points or tuple(parts.named_lines.get(part.names[0], ()))


def _lines_for(parts: Parts, part: Part) -> list[Run]:
    drawing, known = parts.drawing, _known(parts, part)
    if len(known) >= 2:
        return [drawing.line_through(*known[:2]) or known[:2]]
    taken = [drawing.line_through(*p[:2]) for p in parts.named_lines.values() if len(p) > 1]
    return [run for run in drawing.lines if set(known) <= set(run) and run not in taken]


def _prominence(drawing: Drawing, run: Run) -> float:
    loose_ends = sum(len(drawing.rays(end)) == 1 for end in (run[0], run[-1]))
    return loose_ends + abs(drawing.direction(run)) / drawing.size
