"""Match the question's letters that were not read in the picture to the picture's points."""

from __future__ import annotations

import itertools
from collections.abc import Mapping
from dataclasses import replace

from geotrace.algebra.expression import Expression, Measure, Part, substitute
from geotrace.figure import plane
from geotrace.figure.drawing import Drawing
from geotrace.figure.facts import Fact, Relation, parts_of, with_sides
from geotrace.figure.problem import Given, Problem, Run
from geotrace.solver.resolving.misfit import misfit

# The costs of a matching, in units of one line that the facts name and the picture lacks.
MISREAD = 0.6  # a letter was read as another
NOT_DRAWN = 1.3  # a point is not in the picture at all
UNCHECKED = 0.55  # a fact about such a point
DEGREES_PER_UNIT = 20.0
MAX_FACT_COST = 2.5
# Matchings within this cost of the best are worth trying, up to so many of them.
CLOSE_CALL, MAX_MATCHINGS = 0.8, 4
BEAM = 40

Matching = Mapping[str, str]


def matchings(problem: Problem) -> list[tuple[float, Matching]]:
    """The likeliest ways to give the missing letters to drawn points, each with its cost."""
    items = _asked(problem)
    names = [_names_in(item) for item in items]
    used = list(dict.fromkeys(itertools.chain(*names)))
    missing = [name for name in used if name not in (*problem.points, *_apart(problem, items))]
    spare = [name for name in problem.points if name not in (*used, *problem.rulings.fixed)]
    if not missing or not spare:
        return [(0.0, {})]
    # A letter that only the user has typed is a slip of theirs sooner than a misreading.
    posed = [g.fact for g in problem.facts if g.origin not in ("picture", "user")]
    posed_names = {
        name for item in (*posed, *filter(None, [problem.goal])) for name in _names_in(item)
    }
    drawing = Drawing.of_placed(problem)
    beam: list[tuple[float, dict[str, str]]] = [(0.0, {})]
    while missing:
        letter = max(missing, key=lambda n: sum(set(ns) & set(missing) == {n} for ns in names))
        missing.remove(letter)
        about = [item for item, ns in zip(items, names, strict=True) if letter in ns]
        grown = []
        for cost, matching in beam:
            grown.append((cost + NOT_DRAWN + UNCHECKED * len(about), matching))
            for point in spare:
                may_take = letter in posed_names or point in problem.unlabelled
                if may_take and point not in matching.values():
                    wider = {**matching, letter: point}
                    extra = sum(_cost(drawing, _renamed(item, wider), point) for item in about)
                    grown.append(
                        (cost + extra + MISREAD * (point not in problem.unlabelled), wider)
                    )
        beam = sorted(grown, key=lambda entry: entry[0])[:BEAM]
    return [entry for entry in beam[:MAX_MATCHINGS] if entry[0] <= beam[0][0] + CLOSE_CALL]


def _names_in(item: Fact | Expression) -> list[str]:
    return [name for part in parts_of(item) for name in part.points]


def _apart(problem: Problem, items: list[Fact | Expression]) -> set[str]:
    """The points of the shapes that the reader made up whole, which are not the picture's."""
    made_up = problem.unlabelled - problem.points.keys()
    shapes = (p for item in items for p in parts_of(item) if p.kind in ("polygon", "circle"))
    relations = (item for item in items if isinstance(item, Relation))
    placed = (fact.args[0].names[0] for fact in relations if fact.args[0].kind == "point")
    return {n for p in shapes if made_up.issuperset(p.points) for n in p.points} - set(placed)


def corrections(problem: Problem) -> list[tuple[Problem, str]]:
    """Move a letter from a point that does not suit the facts about it to one that does."""
    drawing, items = Drawing.of_placed(problem), _asked(problem)
    names = [{name for part in parts_of(item) for name in part.points} for item in items]
    used = set().union(*names)
    moves = []
    movable = problem.points.keys() - problem.rulings.fixed
    for letter in sorted(used & movable):
        about = [item for item, ns in zip(items, names, strict=True) if letter in ns]
        before = sum(_cost(drawing, item, letter) for item in about)
        for point in sorted(movable - {letter}) if before > MISREAD else ():
            swap = {letter: point, point: letter}
            affected = [(i, ns) for i, ns in zip(items, names, strict=True) if ns & swap.keys()]
            gain = sum(
                _cost(drawing, item, name) - _cost(drawing, _renamed(item, swap), swap[name])
                for item, ns in affected
                for name in ns & swap.keys()
            )
            gain -= abs(drawing.direction((letter, point))) / drawing.size + MISREAD * (
                point in used
            )
            if gain > MISREAD / 2:
                moves.append((-gain, letter, point))
    return [
        (relabelled(problem, {a: b, b: a}), f"{a} is the point that was read as {b}")
        for _, a, b in sorted(moves)[:MAX_MATCHINGS]
    ]


def _asked(problem: Problem) -> list[Fact | Expression]:
    """The facts and the goal whose letters come from the question or the user."""
    items: list[Fact | Expression] = [g.fact for g in problem.facts if g.origin != "picture"]
    return [*items, problem.goal] if problem.goal else items


def _cost(drawing: Drawing, item: Fact | Expression, point: str) -> float:
    """How badly the drawing shows what an item says about one point."""
    spots, parts = drawing.spots, list(parts_of(item))
    cost = 0.0
    for part in parts:
        if point in part.points:
            cost += _part_cost(drawing, part, point)
    if isinstance(item, Fact) and all(n in spots for p in parts for n in p.points):
        cost += (misfit(item, spots) + _circle_misfit(drawing, item)) / DEGREES_PER_UNIT
    return min(cost, MAX_FACT_COST)


def _part_cost(drawing: Drawing, part: Part, point: str) -> float:
    names, circles = part.points, drawing.circles
    if part.kind == "circle" and len(names) == 1:
        return 0.0 if any(circle.center == point for circle in circles) else MAX_FACT_COST
    if part.kind in ("circle", "arc", "major_arc"):
        return float(not any(point in circle.points for circle in circles))
    if part.kind == "angle" and len(names) == 1:
        return 0.0 if len(drawing.rays(point)) == 2 else 0.5 + (len(drawing.rays(point)) < 2)
    pairs = plane.sides(names) if part.kind == "polygon" else itertools.pairwise(names)
    drawn = [pair for pair in pairs if point in pair and all(n in drawing.spots for n in pair)]
    cost = float(sum(not drawing.line_through(*pair) for pair in drawn))
    if part.kind in ("polygon", "angle") and all(name in drawing.spots for name in names):
        cost += sum(bool(drawing.line_through(*corner)) for corner in plane.corners(names))
    return cost


def _circle_misfit(drawing: Drawing, fact: Fact) -> float:
    if not isinstance(fact, Relation) or len(fact.args) < 2 or fact.args[1].kind != "circle":
        return 0.0
    names = fact.args[0].points
    errors = []
    for circle in drawing.circles:
        spots, center = drawing.at(names), drawing.spots[circle.center]
        if fact.kind == "center":
            errors.append(abs(spots[0] - center) / drawing.radius_of(circle))
            continue
        if fact.kind.startswith("tangent") and len(names) == 2:
            spots = [
                plane.foot(center, *spots),
                *drawing.at(n for p in fact.args[2:] for n in p.names),
            ]
        error = sum(drawing.off_rim(circle, spot) for spot in spots)
        if fact.kind == "diameter":
            error += abs(sum(spots) / 2 - center) / drawing.radius_of(circle)
        errors.append(error)
    return 120 * min(errors, default=0.0)


def relabelled(problem: Problem, matching: Matching) -> Problem:
    """The problem with drawn points called by the letters that are matched to them."""
    letters = {point: letter for letter, point in matching.items()}

    def run(names: Run) -> Run:
        return tuple(letters.get(name, name) for name in names)

    def given(old: Given) -> Given:
        if old.origin != "picture":
            return old
        fact, *others = (_renamed_fact(fact, letters) for fact in (old.fact, *old.alternatives))
        return replace(
            old, fact=fact, alternatives=tuple(others), worded=old.worded * (fact == old.fact)
        )

    return replace(
        problem,
        facts=tuple(map(given, problem.facts)),
        points={letters.get(name, name): spot for name, spot in problem.points.items()},
        lines=tuple(map(run, problem.lines)),
        dashed=tuple(map(run, problem.dashed)),
        circles=tuple(
            replace(ring, center=run((ring.center,))[0], points=run(ring.points))
            for ring in problem.circles
        ),
        unlabelled=problem.unlabelled - (letters.keys() - matching.keys()),
    )


def merged(problem: Problem, old: str, new: str) -> Problem:
    """The problem with all that its facts and goal say of one point said of another."""
    facts = (replace(given, fact=_renamed_fact(given.fact, {old: new})) for given in problem.facts)
    goal = problem.goal and _renamed_expression(problem.goal, {old: new})
    return replace(problem, facts=tuple(facts), goal=goal)


def _renamed(item: Fact | Expression, names: Matching) -> Fact | Expression:
    if isinstance(item, Fact):
        return _renamed_fact(item, names)
    return _renamed_expression(item, names)


def _renamed_parts(parts: tuple[Part, ...], names: Matching) -> tuple[Part, ...]:
    return tuple(Part(part.kind, tuple(names.get(n, n) for n in part.names)) for part in parts)


def _renamed_fact(fact: Fact, names: Matching) -> Fact:
    if isinstance(fact, Relation):
        return Relation(fact.kind, _renamed_parts(fact.args, names))
    return with_sides(fact, lambda side: _renamed_expression(side, names))


def _renamed_expression(expression: Expression, names: Matching) -> Expression:
    def rename(leaf: Expression) -> Expression:
        if isinstance(leaf, Measure):
            return Measure(leaf.kind, _renamed_parts(leaf.args, names))
        return leaf

    return substitute(expression, rename)
