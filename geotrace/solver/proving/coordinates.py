"""Prove a claim about points with given coordinates, by distances, gradients and midpoints."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator

from geotrace.algebra.expression import (
    Expression,
    Measure,
    Part,
    calculate,
    is_constant,
    number,
)
from geotrace.algebra.real import Real, exactly
from geotrace.figure.facts import Equation, Fact, Relation, stated_value
from geotrace.figure.grammar import parse_fact
from geotrace.figure.kinds import LINES
from geotrace.figure.lettering import renamed
from geotrace.figure.problem import Problem, Run
from geotrace.solver.derivation.printing import Style, citation, is_in_decimals
from geotrace.solver.derivation.wording import stated
from geotrace.solver.proving.criteria import CRITERIA
from geotrace.solver.solution import Step

_AXES = ("abscissa", "ordinate")
# What the statements of `CRITERIA` call the corners of a polygon, or of two triangles.
_CORNERS = "ABCDEF"


class _UnshownError(ArithmeticError):
    """Something is not so, or cannot be worked out exactly."""


def by_coordinates(problem: Problem) -> tuple[Step, ...] | None:
    """The steps, if exact arithmetic on the coordinates shows every claim."""
    working = _PlottedProof(problem)
    with contextlib.suppress(ArithmeticError, ValueError):
        for claim in problem.claims:
            working.show(claim)
        return tuple(working.steps)
    return None


def _require(condition: object) -> None:
    if not condition:
        raise _UnshownError


def _is_zero(value: Real) -> bool:
    return value.rational == 0


class _PlottedProof:
    """Each method writes the steps for something, and gives the number of the last."""

    def __init__(self, problem: Problem) -> None:
        self.steps: list[Step] = []
        self._facts = [given.fact for given in problem.facts]
        self._values = dict(filter(None, map(stated_value, self._facts)))
        self._by_distances = problem.method in ("distance formula", "pythagoras")
        decimals = is_in_decimals(problem)
        self._style = Style(decimals=decimals, fractions=not decimals)

    def show(self, claim: Fact) -> int:
        if isinstance(claim, Equation):
            return self._equation(claim)
        if not isinstance(claim, Relation):
            raise _UnshownError
        first, last = claim.args[0].points, claim.args[-1].points
        if claim.kind in ("parallel", "perpendicular"):
            _require(len(first) == len(last) == 2)
            return self._slopes(claim, first, last)
        if claim.kind == "on" and claim.args[1].kind == "line" and len(last) == 2:
            return self._slopes(claim, (last[0], *first), (*first, last[1]))
        if claim.kind == "midpoint" and claim.args[1].kind == "segment":
            *middle, line = self._midpoint(*last)
            *place, cited = self._point(first[0])
            _require(all(_is_zero(a - b) for a, b in zip(middle, place, strict=True)))
            return self._step(stated(claim), "they are the same point", line, cited)
        return self._shape(claim)

    def _step(self, statement: str, reason: str, *cites: int) -> int:
        step = Step(statement, ", ".join(filter(None, [reason, citation(cites)])))
        self.steps += [step] * (step not in self.steps)
        return self.steps.index(step) + 1

    def _text(self, value: Real) -> str:
        _require(self._style.exact(value))
        return self._style.value(value)

    def _term(self, value: Real) -> str:
        text = self._text(value)
        return f"({text})" if "−" in text or " " in text else text

    def _point(self, name: str) -> tuple[Real, Real, int]:
        """A point that is given by its coordinates, as a midpoint, or as a crossing."""
        own = Part("point", (name,))
        values = [self._values.get(Measure(axis, (own,))) for axis in _AXES]
        if values[0] and values[1]:
            x, y = exactly(values[0]), exactly(values[1])
            return x, y, self._step(f"{name}({self._text(x)}, {self._text(y)})", "given")
        placing = [
            fact
            for fact in self._facts
            if isinstance(fact, Relation) and fact.kind in ("on", "midpoint")
            if fact.args[0] == own and fact.args[1].kind in LINES and fact.args[1].points
        ]
        halved = [fact for fact in placing if fact.kind == "midpoint"][:1]
        _require(halved or len(placing) == 2)
        facts, self._facts = self._facts, [f for f in self._facts if f not in placing]
        try:
            if halved:
                x, y, line = self._midpoint(*halved[0].args[1].points)
                reason, cites = stated(halved[0]), [line]
            else:
                x, y, reason, cites = self._crossing(*(fact.args[1].points for fact in placing))
        finally:
            self._facts = facts
        return x, y, self._step(f"{name}({self._text(x)}, {self._text(y)})", reason, *cites)

    def _crossing(self, first: Run, second: Run) -> tuple[Real, Real, str, list[int]]:
        lines = f"{''.join(first)} and {''.join(second)}"
        (x1, y1, _), (x2, y2, _), (x3, y3, _), (x4, y4, _) = ends = [
            self._point(name) for name in (*first, *second)
        ]
        if _is_zero(x1 + x2 - x3 - x4) and _is_zero(y1 + y2 - y3 - y4):
            (x, y, one), (*_, other) = self._midpoint(*first), self._midpoint(*second)
            return x, y, f"{lines} meet at their common midpoint", [one, other]
        share = (x3 - x1) * (y4 - y3) - (y3 - y1) * (x4 - x3)
        share /= (x2 - x1) * (y4 - y3) - (y2 - y1) * (x4 - x3)
        x, y = x1 + share * (x2 - x1), y1 + share * (y2 - y1)
        return x, y, f"solving the equations of {lines}", [line for *_, line in ends]

    def _midpoint(self, start: str, end: str) -> tuple[Real, Real, int]:
        (x1, y1, first), (x2, y2, second) = self._point(start), self._point(end)
        x, y = (x1 + x2) / 2, (y1 + y2) / 2
        sums = ", ".join(f"({self._text(a)} + {self._term(b)})/2" for a, b in ((x1, x2), (y1, y2)))
        statement = f"midpoint of {start}{end} = ({sums}) = ({self._text(x)}, {self._text(y)})"
        return x, y, self._step(statement, "the midpoint formula", first, second)

    def _gaps(self, start: str, end: str) -> tuple[list[Real], list[str], list[int]]:
        (x1, y1, first), (x2, y2, second) = self._point(start), self._point(end)
        texts = [f"({self._text(b)} − {self._term(a)})" for a, b in ((x1, x2), (y1, y2))]
        return [x2 - x1, y2 - y1], texts, [first, second]

    def _length(self, *ends: str) -> tuple[Real, int]:
        start, end = sorted(ends)
        (run, rise), (across, up), cites = self._gaps(start, end)
        value = (run * run + rise * rise).sqrt()
        statement = f"{start}{end} = √({across}² + {up}²) = {value.closed_form()}"
        _require(value.closed_form())
        return value, self._step(statement, "the distance formula", *cites)

    def _gradient(self, *ends: str) -> tuple[Real | None, int]:
        """None for a vertical line."""
        start, end = sorted(ends)
        (run, rise), (across, up), cites = self._gaps(start, end)
        if _is_zero(run):
            _require(rise)
            return None, self._step(f"{start}{end} is vertical", "equal x-coordinates", *cites)
        statement = f"gradient of {start}{end} = {up}/{across} = {self._text(rise / run)}"
        return rise / run, self._step(statement, "rise over run", *cites)

    def _slopes(self, claim: Fact, first: Run, second: Run) -> int:
        (a, one), (b, other) = self._gradient(*first), self._gradient(*second)
        kind = getattr(claim, "kind", "perpendicular")
        if kind != "perpendicular":
            _require(a is b if a is None or b is None else _is_zero(a - b))
            if kind == "parallel":  # Pieces of one line are not.
                (run, rise), (across, up) = (
                    self._gaps(first[0], n)[0] for n in (first[1], second[0])
                )
                _require(not _is_zero(run * up - rise * across))
            reason = "both are vertical" if a is None else "equal gradients"
            reason += ", through one point" * (kind == "on")
        elif a is None or b is None:
            _require(any(slope is not None and _is_zero(slope) for slope in (a, b)))
            reason = "one line is vertical and the other horizontal"
        else:
            _require(_is_zero(a * b + 1))
            reason = "the product of the gradients is −1"
        return self._step(stated(claim), reason, one, other)

    def _equation(self, claim: Equation) -> int:
        left = claim.left
        if isinstance(left, Measure) and left.kind == "angle" and claim.right == number(90):
            _require(len(left.args[0].points) == 3)
            a, b, c = left.args[0].points
            if not self._by_distances:
                return self._slopes(claim, (a, b), (b, c))
            line = self.show(renamed(parse_fact("AB^2 + BC^2 = AC^2"), {"A": a, "B": b, "C": c}))
            return self._step(stated(claim), "converse of Pythagoras", line)
        cites: list[int] = []

        def measured(leaf: Expression) -> Real:
            if is_constant(leaf):
                return exactly(leaf)
            if not isinstance(leaf, Measure) or leaf.kind not in ("length", *_AXES):
                raise _UnshownError
            if leaf.kind == "length":
                value, line = self._length(*leaf.args[0].points)
            else:
                x, y, line = self._point(leaf.args[0].points[0])
                value = x if leaf.kind == _AXES[0] else y
            cites.append(line)
            return value

        first, second = (calculate(side, measured) for side in (left, claim.right))
        _require(cites and _is_zero(first - second))
        return self._step(stated(claim), f"both are {first.closed_form()}", *cites)

    def _shape(self, claim: Relation) -> int:
        """By the first test that its corners pass. The figure has shown that they are in order."""
        before = list(self.steps)
        for reason, conditions in self._tests(claim):
            with contextlib.suppress(_UnshownError):
                return self._step(stated(claim), reason, *map(self.show, conditions))
            self.steps = list(before)
        raise _UnshownError

    def _tests(self, claim: Relation) -> Iterator[tuple[str, list[Fact]]]:
        corners = claim.args[0].points
        for reason, text in CRITERIA.get((claim.kind, len(corners)), ()):
            if "O" in text or self._by_distances and "∥" in text:
                continue
            for start in range(len(corners)):
                turned = (n for p in claim.args for n in p.points[start:] + p.points[:start])
                names = dict(zip(_CORNERS, turned, strict=False))
                yield reason, [renamed(parse_fact(each), names) for each in text.split("; ")]
