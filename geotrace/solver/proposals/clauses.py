"""A resolved problem as short clauses, one word to a segment or an angle."""

from __future__ import annotations

import itertools
from collections.abc import Collection, Iterator, Mapping, Sequence

from geotrace.algebra.expression import (
    Expression,
    Measure,
    Number,
    Operation,
    Unknown,
    number,
    walk,
)
from geotrace.figure import plane
from geotrace.figure.facts import Equation, Fact, Inequality, Relation, parts_of
from geotrace.figure.problem import Run
from geotrace.solver.proposals.lettering import Clause, WordTemplate
from geotrace.solver.resolved import Premise, Resolved

GOAL, VALUE, SHAPE, PARALLEL, RIGHT, EQUAL, CIRCLE, LINE = range(8)
SHAPES = ("parallelogram", "rectangle", "rhombus", "square", "regular")
NUMBER = "#"
# A brief hides the numbers, but a program for a length may rest on an angle's being one of these.
SPECIAL_ANGLES = ("30", "45", "60", "120")
# An angle that is drawn this far past a right angle, in degrees, is marked as obtuse.
OBTUSE_BY = 3.0
# The lettering's cost grows with the square of this; no textbook problem comes near it.
MOST_CLAUSES = 40


def numbers_in(item: Fact | Expression) -> Iterator[Expression]:
    """The largest parts of a fact or an expression that hold no measure: 6, 4√3, 3x + 20."""
    if isinstance(item, Equation | Inequality):
        yield from itertools.chain(numbers_in(item.left), numbers_in(item.right))
    elif isinstance(item, Relation | Measure):
        return
    elif not any(isinstance(node, Measure) for node in walk(item)):
        yield item
    elif isinstance(item, Operation):
        yield from itertools.chain(*map(numbers_in, item.args))


def number_words(value: Expression, letters: Mapping[str, str]) -> list[WordTemplate]:
    """The place of one of the problem's numbers, and then the unknowns in it."""
    names = {node.name for node in walk(value) if isinstance(node, Unknown)}
    held = sorted(letters.get(name, "?") for name in names)
    return [WordTemplate(NUMBER, number=str(value)), *map(WordTemplate, held)]


def _is_angle(expression: Expression) -> bool:
    return isinstance(expression, Measure) and expression.kind == "angle"


def _turns(names: Run) -> list[Run]:
    return [order[i:] + order[:i] for order in (names, names[::-1]) for i in range(len(names))]


def _spaced(count: int) -> str:
    return " ".join(["{}"] * count)


def _terms(expression: Expression) -> list[Expression]:
    if isinstance(expression, Operation) and expression.op == "+":
        return [term for operand in expression.args for term in _terms(operand)]
    return [expression]


def _outline(expression: Expression) -> Run | None:
    """The polygon whose perimeter this is."""
    terms = _terms(expression)
    sides = [t.args[0].names for t in terms if isinstance(t, Measure) and t.kind == "length"]
    corners = tuple(side[0] for side in sides)
    return corners if len(sides) == len(terms) > 2 and plane.sides(corners) == sides else None


class Clauses:
    """Writes the goal and the facts, and then only those incidences that bear on them."""

    def __init__(self, resolved: Resolved, letters: Mapping[str, str]) -> None:
        self._resolved = resolved
        self._letters = letters
        self._asks_for_a_size = any(part.kind != "angle" for part in parts_of(resolved.goal))
        self._spots = plane.to_spots(resolved.points)
        self._rims = {point for ring in resolved.circles for point in ring.points}
        items: list[Fact | Expression] = [resolved.goal, *(p.fact for p in resolved.premises)]
        # The points that a statement cannot do without: an angle's arms could end elsewhere.
        self._anchors = {ring.center for ring in resolved.circles} | {
            name
            for item in items
            if not (isinstance(item, Relation) and item.kind in ("parallel", "perpendicular"))
            for part in parts_of(item)
            for name in (part.names[1:2] if part.kind == "angle" else part.names)
        }

    def write(self, goal_numbers: Collection[Expression]) -> list[Clause]:
        """Every clause. `goal_numbers` are those that the question's own goal holds."""
        goal = [WordTemplate("find"), *self._words(self._resolved.goal, goal_numbers, look=True)]
        clauses = [Clause(GOAL, [goal])]
        for source, group in itertools.groupby(self._resolved.premises, lambda p: p.source):
            drawn = source.origin == "picture"
            clauses += [c._replace(from_picture=drawn) for c in self._stated(list(group))]
        clauses = clauses[:MOST_CLAUSES]
        return [*clauses, *itertools.islice(self._incidences(clauses), MOST_CLAUSES)]

    def _stated(self, premises: Sequence[Premise]) -> list[Clause]:
        source, first = premises[0].source.fact, premises[0].fact
        if isinstance(first, Relation) and first.kind in ("similar", "congruent"):
            one, other = (_turns(part.names) for part in first.args)
            pairs = [*zip(one, other, strict=True), *zip(other, one, strict=True)]
            template = f"{first.kind} {_spaced(2 * len(one[0]))}"
            return [Clause(SHAPE, [[WordTemplate(template, [a + b for a, b in pairs])]])]
        if isinstance(source, Relation) and source.kind in SHAPES:
            used = {name for p in premises for part in parts_of(p.fact) for name in part.names}
            fitting = [p for p in self._resolved.polygons if set(p) <= used]
            if polygon := max(fitting, key=len, default=None):
                word = WordTemplate(f"{source.kind} {_spaced(len(polygon))}", _turns(polygon))
                return [Clause(SHAPE, [[word]])]
        own = set(numbers_in(source))
        return [self._clause(p.fact, own) for p in premises if not self._equates_radii(p.fact)]

    def _equates_radii(self, fact: Fact) -> bool:
        sides = (fact.left, fact.right) if isinstance(fact, Equation) else ()
        ends = [
            set(s.args[0].names) for s in sides if isinstance(s, Measure) and s.kind == "length"
        ]
        return len(ends) == 2 and any(
            all(ring.center in pair and pair & set(ring.points) for pair in ends)
            for ring in self._resolved.circles
        )

    def _clause(self, fact: Fact, own: Collection[Expression]) -> Clause:
        if isinstance(fact, Relation):
            first, second = (part.names for part in fact.args)
            return (self._parallel if fact.kind == "parallel" else self._right)(first, second)
        left, right = sorted((fact.left, fact.right), key=lambda side: side in own)
        if isinstance(left, Measure) and left.kind == "angle" and right == number(90):
            start, vertex, end = left.args[0].names
            return self._right((start, vertex), (vertex, end))
        valued = right in own
        one, other = self._words(left, own, look=valued), self._words(right, own)
        if valued:
            if str(right) in SPECIAL_ANGLES and _is_angle(left) and self._asks_for_a_size:
                other.append(WordTemplate(f"{right}°"))
            return Clause(VALUE, [[*one, *other]])
        rank = VALUE if any(word.number for word in (*one, *other)) else EQUAL
        return Clause(rank, [[WordTemplate("="), *one, *other], [WordTemplate("="), *other, *one]])

    def _words(
        self, expression: Expression, own: Collection[Expression], look: bool = False
    ) -> list[WordTemplate]:
        """An expression in prefix order."""
        if expression in own:
            return number_words(expression, self._letters)
        if outline := _outline(expression):
            return [WordTemplate(f"perimeter {_spaced(len(outline))}", _turns(outline))]
        if isinstance(expression, Operation):
            operands = (self._words(operand, own) for operand in expression.args)
            return [WordTemplate(expression.op), *itertools.chain(*operands)]
        if isinstance(expression, Unknown):
            return [WordTemplate(self._letters.get(expression.name, "?"))]
        if not isinstance(expression, Measure):
            return [WordTemplate(str(expression)[:6] if isinstance(expression, Number) else "π")]
        names = expression.args[0].names
        if expression.kind == "length":
            return [WordTemplate("{}{}", [names, names[::-1]])]
        if expression.kind == "area":
            return [WordTemplate(f"area {_spaced(len(names))}", _turns(names))]
        start, vertex, end = names
        corner = (self._arm(vertex, start), vertex, self._arm(vertex, end))
        marks = [WordTemplate("obtuse")] if look and self._is_drawn_obtuse(corner) else []
        return [WordTemplate("∠{}{}{}", [corner, corner[::-1]]), *marks]

    def _is_drawn_obtuse(self, corner: Run) -> bool:
        if self._resolved.unplaced & set(corner):
            return False
        return abs(plane.turn(*(self._spots[name] for name in corner))) > 90 + OBTUSE_BY

    def _run(self, first: str, second: str) -> Run:
        """The line through two points, in the direction from the first to the second."""
        run = next((r for r in self._resolved.lines if first in r and second in r), (first, second))
        return run if run.index(first) < run.index(second) else run[::-1]

    def _weight(self, point: str) -> tuple[bool, bool, int]:
        lines = sum(point in run for run in self._resolved.lines)
        return point in self._anchors, point in self._rims, lines

    def _arm(self, vertex: str, toward: str) -> str:
        """The most telling point on a ray."""
        run = self._run(vertex, toward)
        return max(run[run.index(vertex) + 1 :], key=self._weight, default=toward)

    def _ends(self, line: Run) -> Run:
        """The two most telling points of a line, in its direction."""
        run = self._run(*line)
        chosen = sorted(run, key=self._weight, reverse=True)[:2]
        return tuple(point for point in run if point in chosen)

    def _parallel(self, first: Run, second: Run) -> Clause:
        """Both lines are written in the same direction, which tells alternate angles apart."""
        (a, b), (c, d) = self._ends(first), self._ends(second)
        spots = self._spots
        if ((spots[b] - spots[a]) * (spots[d] - spots[c]).conjugate()).real < 0:
            c, d = d, c
        spellings = [(a, b, c, d), (b, a, d, c), (c, d, a, b), (d, c, b, a)]
        return Clause(PARALLEL, [[WordTemplate("∥ {}{} {}{}", spellings)]])

    def _right(self, first: Run, second: Run) -> Clause:
        runs = self._run(*first), self._run(*second)
        if len(shared := set(runs[0]) & set(runs[1])) != 1:
            one, other = (
                WordTemplate("{}{}", [ends, ends[::-1]])
                for ends in map(self._ends, (first, second))
            )
            return Clause(RIGHT, [[WordTemplate("⊥"), one, other], [WordTemplate("⊥"), other, one]])
        (vertex,) = shared
        arms = []
        for run in runs:
            ends = [self._arm(vertex, end) for end in (run[0], run[-1]) if end != vertex]
            best = max(self._weight(end)[:2] for end in ends)
            arms.append([end for end in ends if self._weight(end)[:2] == best])
        corners = [(start, vertex, end) for start, end in itertools.product(*arms)]
        return Clause(RIGHT, [[WordTemplate("∟{}{}{}", corners + [c[::-1] for c in corners])]])

    def _incidences(self, stated: Sequence[Clause]) -> Iterator[Clause]:
        resolved = self._resolved
        words = [word for clause in stated for word in clause.wordings[0]]
        shown = {point for word in words for spelling in word.spellings for point in spelling}
        centers = {ring.center for ring in resolved.circles}
        shown |= centers
        for run in resolved.lines:
            if centers & set(run) or len(shown & set(run)) > 1:
                shown |= self._rims & set(run)
        used = [run for run in resolved.lines if len(shown & set(run)) > 1]
        ends = {end for run in used for end in (run[0], run[-1])}
        shown |= {end for end in ends if sum(end in run for run in used) > 1}
        for ring in resolved.circles:
            rim = tuple(point for point in ring.points if point in shown)
            spellings = [(ring.center, *turn) for turn in _turns(rim) or [()]]
            yield Clause(CIRCLE, [[WordTemplate(f"⊙{_spaced(1 + len(rim))}", spellings)]], True)
        for run in resolved.lines:
            points = tuple(point for point in run if point in shown)
            for three in zip(points, points[1:], points[2:], strict=False):
                yield Clause(LINE, [[WordTemplate("{}-{}-{}", [three, three[::-1]])]], True)
