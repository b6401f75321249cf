"""A working by coordinates: place the points that are needed, and measure by formula."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from functools import reduce
from itertools import groupby
from operator import add

from geotrace.algebra.budget import Budget
from geotrace.algebra.expression import Expression, Number, Operation, Unknown, apply, calculate
from geotrace.algebra.real import Real
from geotrace.figure import plane
from geotrace.figure.problem import Run
from geotrace.solver.derivation.claims import leaf, quantities_in
from geotrace.solver.derivation.givens import Givens
from geotrace.solver.derivation.narration import ARITHMETIC, LINE_LENGTH
from geotrace.solver.derivation.plotting import Lengths, Plot, PlottedLine
from geotrace.solver.derivation.printing import listed, written
from geotrace.solver.derivation.reckoning import Pair, Reckoned
from geotrace.solver.derivation.translating import UnsupportedError
from geotrace.solver.resolved import Resolved
from geotrace.solver.solution import Step

# A side is given at most so many units for the sake of whole coordinates.
MAX_UNITS = 24
_SHOELACE = "the shoelace formula"
_ON_THE_GRID = "On this grid, "


def by_coordinates(
    givens: Givens, problem: Resolved, budget: Budget
) -> tuple[Reckoned, list[Step], Run]:
    """The goal's value, its steps, and the side along the x-axis. Raises `UnsupportedError` if
    coordinates do not give it."""
    lengths = Lengths(givens, budget)
    trial = _Working(givens, Plot(givens, problem, lengths))
    value = trial.answer()
    if trial.plot.to_scale:
        return value, trial.steps(), trial.plot.frame[:2]
    working = _Working(givens, Plot(givens, problem, lengths, trial.units()))
    return working.answer(), working.steps(), working.plot.frame[:2]


class _Working:
    def __init__(self, givens: Givens, plot: Plot) -> None:
        self.givens, self.plot, self.quantities = givens, plot, givens.quantities
        self.style = replace(givens.style, fractions=not givens.style.decimals)
        self._needed: set[str] = set(plot.frame)
        self._values: dict[int, Reckoned] = {}
        self._steps: list[Step] = []

    def answer(self) -> Reckoned:
        """The goal, scaled if need be by a given measure of its own kind."""
        goal, power = self.givens.goal, self._power(leaf(self.givens.goal))
        if self.plot.to_scale or not power:
            return self._measured(goal, is_answer=True)
        for claim in self.givens.claims:
            if claim.is_equality and claim.given and claim.ids[-1] in self.quantities.constants:
                known, number = claim.ids[0], claim.ids[-1]
                if self.quantities[known].dimension == power:
                    whole, part = self._measured(known), self._measured(goal)
                    given = self.plot.lengths.number(number)
                    formula = apply("/", apply("*", leaf(0), leaf(1)), leaf(2))
                    reason = (
                        f"in proportion, as the true {self._name(known)} is {self._text(given)}"
                    )
                    self._steps = [
                        replace(s, statement=_ON_THE_GRID + s.statement) for s in self._steps
                    ]
                    value = given * part / whole
                    self._say(
                        goal, [self._filled(formula, given, part, whole)], value, reason, True
                    )
                    last = self._steps.pop()
                    self._steps.append(replace(last, statement=f"The true {last.statement}"))
                    return value
        raise UnsupportedError

    def units(self) -> tuple[int, int]:
        """The sides that make the most coordinates whole."""
        placings = [self.plot.points[name] for name in self._placed()]
        sides = [1, 1]
        for placing in placings:
            more = [
                math.lcm(n, _denominator(c.value)) for n, c in zip(sides, placing.at, strict=True)
            ]
            more = [math.lcm(*more)] * 2 if self.plot.is_even else more
            sides = more if max(more) <= MAX_UNITS else sides
        return sides[0], sides[1]

    def steps(self) -> list[Step]:
        plot = self.plot
        others = [name for name in self._placed() if name not in plot.frame]
        reason = plot.points[plot.frame[0]].reason
        if not plot.to_scale:
            reason += "; ratios are the same at any scale"
            reason += "" if plot.is_even else ", across and up"
        frame = listed([self._point(name) for name in plot.frame])
        steps = [Step(f"Take coordinates with {frame}", reason)]
        for name in others:
            placing, text = plot.points[name], self._point(name)
            if placing.lines:
                text = f"{' and '.join(map(self._equation, placing.lines))}, so {text}"
            elif placing.reaches:
                circles = map(self._circle, placing.parents, placing.reaches)
                text = f"{' and '.join(circles)}, so {text}"
            steps.append(Step(text, placing.reason))
        return [steps[0], *_gathered(steps[1:]), *self._steps]

    def _placed(self) -> list[str]:
        """The points that were measured and those that they were placed from, in order."""
        needed = set(self._needed)
        for name, placing in reversed(self.plot.points.items()):
            needed.update(placing.parents if name in needed else ())
        return [name for name in self.plot.points if name in needed]

    def _power(self, node: Expression) -> int:
        """The power of the scale in an expression, if all its terms have one."""
        if isinstance(node, Unknown):
            quantity = self.quantities[int(node.name)]
            is_formula = quantity.kind == "term" and quantity.expression is not None
            return self._power(quantity.expression) if is_formula else quantity.dimension  # type: ignore[arg-type]
        if not isinstance(node, Operation):
            return 0
        first, last = self._power(node.args[0]), self._power(node.args[-1])
        if node.op == "^" and isinstance(node.args[1], Number):
            return first * int(node.args[1].value)
        if node.op in ("*", "/"):
            return first + last * (1 if node.op == "*" else -1)
        if node.op not in ("+", "-", "neg") or first != last and not self.plot.to_scale:
            raise UnsupportedError
        return first

    def _measured(self, index: int, is_answer: bool = False) -> Reckoned:
        quantity = self.quantities[index]
        if index in self.quantities.constants:
            return self.plot.lengths.number(index)
        if index in self._values:
            return self._values[index]
        if quantity.kind == "term" and (formula := quantity.expression) is not None:
            parts = {i: self._measured(i) for i in quantities_in(formula)}
            value = calculate(
                formula,
                lambda n: Reckoned.of(n.value) if isinstance(n, Number) else parts[int(n.name)],
            )
            texts = [written(formula, self._name), written(formula, lambda i: self._text(parts[i]))]
            reason = ARITHMETIC
        elif quantity.kind == "area" or quantity.kind in ("length", "angle") and self.plot.is_even:
            if not quantity.points or not self.plot.points.keys() >= set(quantity.points):
                raise UnsupportedError
            self._needed.update(quantity.points)
            corners = [self.plot.points[name].at for name in quantity.points]
            corners = [Pair(x.spelt_out(), y.spelt_out()) for x, y in corners]
            measure = self._angle if quantity.kind == "angle" else self._size
            value, text, reason = measure(quantity.points, corners)
            texts = [text]
        else:
            raise UnsupportedError
        self._values[index] = value
        self._say(index, texts, value, reason, is_answer)
        return value

    def _angle(self, names: Run, corners: list[Pair]) -> tuple[Reckoned, str, str]:
        """An angle, the numbers in its formula, and the formula's name."""
        one, other = corners[1].to(corners[0]), corners[1].to(corners[2])
        dot = one.x * other.x + one.y * other.y
        formula = apply("acos", apply("/", leaf(0), apply("*", leaf(1), leaf(2))))
        arms = " and ".join(
            f"{names[1]}{end} = ({', '.join(map(self._text, arm))})"
            for end, arm in ((names[0], one), (names[2], other))
        )
        cosine = dot / (one.size * other.size)
        value = Reckoned(cosine.value.acos(), apply("acos", cosine.expression))
        return value, self._filled(formula, dot, one.size, other.size), f"the dot product of {arms}"

    def _size(self, names: Run, corners: list[Pair]) -> tuple[Reckoned, str, str]:
        """A length or an area, the numbers in its formula, and the formula's name."""
        steps = [a.to(b) for a, b in plane.sides(corners)]
        if len(names) == 2:
            (a, b), (c, d) = corners
            gaps = (apply("^", apply("-", leaf(i), leaf(i + 1)), 2) for i in (0, 2))
            text = self._filled(apply("sqrt", apply("+", *gaps)), c, a, d, b)
            return steps[0].size, text, "the distance formula"
        terms = [(here.x, after.y, before.y) for before, here, after in plane.corners(corners)]
        area = abs(reduce(add, (x * (after - before) for x, after, before in terms))) / 2
        if self.plot.regular(names) and len(names) > 4:
            side = self._filled(apply("^", leaf(0), 2), steps[0].size)
            text = f"{len(names)} × {side}/(4 × tan(180°/{len(names)}))"
            return area, text, "area of a regular polygon"
        for axis in (0, 1):
            bases = [abs(step[axis]) for step in steps if not step[1 - axis].value]
            if len(bases) == len(names) - 2 and len(bases) < 3:
                height = next(abs(step[1 - axis]) for step in steps if step[1 - axis].value)
                if len(bases) == 2 and not (bases[0] - bases[1]).value:
                    text = self._filled(apply("*", leaf(0), leaf(1)), bases[0], height)
                    return area, text, "base × height"
                base = leaf(1) if len(bases) == 1 else apply("+", leaf(1), leaf(2))
                formula = apply("*", apply("*", apply("/", 1, 2), base), leaf(0))
                name = "a triangle: ½ × base × height" if len(bases) == 1 else "a trapezoid"
                return area, self._filled(formula, height, *bases), f"area of {name}"
        if len(names) == 4 and (halves := self._in_triangles(names, corners)):
            return area, *halves
        product = apply("*", leaf(0), apply("-", leaf(1), leaf(2)))
        total = " + ".join(self._filled(product, *term) for term in terms)
        return area, f"½ × |{total}|", _SHOELACE

    def _in_triangles(self, names: Run, corners: list[Pair]) -> tuple[str, str] | None:
        """A quadrilateral as two triangles, each with a base along or square to the x-axis."""
        for cut in (0, 1):
            places = [[(start + i) % 4 for i in range(3)] for start in (cut, cut + 2)]
            halves = [tuple(names[i] for i in half) for half in places]
            found = [
                self._size(h, [corners[i] for i in p]) for h, p in zip(halves, places, strict=True)
            ]
            first, second = (self.givens.sketch.turn(*half) for half in halves)
            if first == second and all(reason != _SHOELACE for *_, reason in found):
                both = " and ".join("△" + "".join(half) for half in halves)
                return " + ".join(text for _, text, _ in found), f"adding {both}: ½ × base × height"
        return None

    def _say(
        self, index: int, texts: list[str], value: Reckoned, reason: str, is_answer: bool
    ) -> None:
        power = self._power(leaf(index))
        is_real = is_answer or self.plot.to_scale
        result = self.style.result(
            value.value,
            self.quantities[index].kind == "angle",
            power * is_real,
            is_answer and bool(power),
        )
        result += f" {'square ' * (power == 2)}units" * (not is_real and power in (1, 2))
        parts = dict.fromkeys([self._name(index), *(t for t in texts if t != result[2:])])
        self._steps.append(Step(f"{' = '.join(parts)} {result}", reason))

    def _name(self, index: int) -> str:
        quantity = self.quantities[index]
        if quantity.kind == "term" and quantity.expression is not None and not quantity.asked:
            return written(quantity.expression, self._name)
        return quantity.label if quantity.points else quantity.word or quantity.label

    def _text(self, number: Reckoned) -> str:
        return self.style.value(number.value)

    def _filled(self, formula: Expression, *numbers: Reckoned) -> str:
        return written(formula, lambda index: self._text(numbers[index]))

    def _point(self, name: str) -> str:
        return f"{name}({', '.join(map(self._text, self.plot.points[name].at))})"

    def _circle(self, center: str, radius: Reckoned) -> str:
        gaps = (
            f"({written(apply('-', leaf(0), leaf(1)), [axis, self._text(c)].__getitem__)})"
            if c.value
            else axis
            for axis, c in zip("xy", self.plot.points[center].at, strict=True)
        )
        return f"{'² + '.join(gaps)}² = {self._filled(apply('^', leaf(0), 2), radius)}"

    def _equation(self, line: PlottedLine) -> str:
        if not line.step.x.value:
            return f"{line.name} is x = {self._text(line.start.x)}"
        slope = line.step.y / line.step.x
        rest = line.start.y - slope * line.start.x
        text = self._text(rest)
        if slope.value:
            rising = "−" * (slope.value.value < 0) + self.style.multiple(abs(slope.value), "x")
            text = written(
                apply("+-"[rest.value.value < 0], leaf(0), leaf(1)),
                [rising, self._text(abs(rest))].__getitem__,
            )
            text = text if rest.value else rising
        return f"{line.name} is y = {text}"


def _denominator(value: Real) -> int:
    return math.lcm(*(Fraction(c).denominator for c in (value.terms or {}).values()))


def _gathered(steps: list[Step]) -> Iterator[Step]:
    """Points that are placed in one way share a step, while it stays short."""

    def way(step: Step) -> object:
        return (
            step.statement
            if ", so " in step.statement
            else "is the midpoint" in step.reason or step.reason
        )

    for _, group in groupby(steps, key=way):
        row: list[Step] = []
        for step in group:
            if row and len(" ".join(s.statement for s in (*row, step))) > LINE_LENGTH:
                yield _joined(row)
                row = []
            row.append(step)
        yield _joined(row)


def _joined(steps: list[Step]) -> Step:
    reasons = dict.fromkeys(step.reason for step in steps)
    return Step(listed([step.statement for step in steps]), "; ".join(reasons))
