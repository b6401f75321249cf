"""The unknowns of a working by coordinates, and the equations that are found between them.

The constructed figure says which root is meant, what sign a quantity has, and which factor of an
equation is not zero. It gives no value.
"""

from __future__ import annotations

import math
from collections.abc import Iterator
from fractions import Fraction
from functools import reduce
from typing import NamedTuple

from geotrace.algebra.expression import Expression, Unknown, apply
from geotrace.algebra.polynomial import Polynomial
from geotrace.algebra.real import Real
from geotrace.algebra.roots import real_roots
from geotrace.solver.derivation.printing import Style, outside_brackets
from geotrace.solver.derivation.rational import (
    UNITY,
    Factoring,
    RationalFunction,
    Reckoning,
    by_powers,
)
from geotrace.solver.derivation.reckoning import Reckoned

# The figure makes a polynomial zero if its terms cancel to this share of their size.
VANISHES = 1e-5
# Fractions are cleared from what is shown if this much multiplying does it.
MAX_CLEARING = 1000
# A value is put in at once only if it is over no more terms than this.
PLAIN_BOTTOM = 2
# A program's own unknowns are numbered below this.
_FIRST_NAME = 1000
# Two roots are told apart if they differ within so many binary places.
_FINEST = 12
_LETTERS = "abcdefghkmnpqstuvwz"
_POWERS = str.maketrans("23456789", "²³⁴⁵⁶⁷⁸⁹")


class EquationOutcome(NamedTuple):
    """What came of an `equation`: the `value` of an `unknown`, or None if it is kept for later.
    It `is_chosen` if the equation has other roots."""

    equation: Reckoning
    unknown: int
    value: RationalFunction | None
    is_chosen: bool = False

    @property
    def is_plain(self) -> bool:
        """Whether putting the value in keeps other expressions as simple as they were."""
        return self.value is not None and len(self.value.bottom.terms) <= PLAIN_BOTTOM


class Unknowns:
    """`kept` are the equations that could not be solved, each under its latest unknown. The roots
    that have no formula are `named`, each with its value and the polynomial that it makes zero."""

    def __init__(self, factoring: Factoring, style: Style, taken: set[str], size: float) -> None:
        self.factoring, self.style = factoring, style
        self.names: dict[int, str] = {}
        self.kept: dict[int, Reckoning] = {}
        self.named: dict[Expression, tuple[Real, Expression]] = {}
        self._sizes: list[float] = []
        self._least = size * VANISHES
        self._radicals: dict[int, RationalFunction] = {}
        self._free = [letter for letter in _LETTERS if letter not in taken]

    def new(self, size: float) -> int:
        """An unknown, which is about so large in the figure."""
        self._sizes.append(size if abs(size) > self._least else 0.0)
        return len(self._sizes) - 1

    def name(self, unknown: int) -> str:
        if unknown not in self.names:
            self.names[unknown] = self._free.pop(0) if self._free else f"u{unknown}"
        return self.names[unknown]

    def size(self, function: RationalFunction) -> float:
        return sum(self._terms(function.top)) / sum(self._terms(function.bottom))

    def signed(self, function: RationalFunction, sign: float = 1.0) -> RationalFunction:
        """It or its negative, whichever has this sign in the figure."""
        return -function if self.size(function) * sign < 0 else function

    def _terms(self, polynomial: Reckoning) -> list[float]:
        sizes = self._sizes.__getitem__
        return [c.value.value * math.prod(map(sizes, m)) for m, c in polynomial.terms.items()]

    def _vanishes(self, polynomial: Reckoning) -> bool:
        terms = self._terms(polynomial)
        return abs(sum(terms)) <= VANISHES * sum(map(abs, terms))

    def sqrt(self, square: RationalFunction) -> RationalFunction:
        """The positive root. One that is not rational stands as an unknown until `forget_roots`."""
        square = self.reduced(square)
        if root := square.square_root():
            return self.signed(root)
        for unknown, other in self._radicals.items():
            if other.unknowns == square.unknowns and (share := (square / other).square_root()):
                return self.signed(share) * self.factoring.unknown(unknown)
        self._radicals[unknown := self.new(math.sqrt(self.size(square)))] = square
        return self.factoring.unknown(unknown)

    def forget_roots(self) -> None:
        self._radicals.clear()

    def reduced(self, function: RationalFunction) -> RationalFunction:
        """The same, with the powers lowered that the kept equations and the square roots can."""
        factoring = self.factoring
        rules = self.kept | {u: self._squared(u) for u in self._radicals if u in function.unknowns}
        for unknown, rule in sorted(rules.items(), reverse=True):
            sides = function.top, function.bottom
            if max(side.degree(unknown) for side in sides) >= rule.degree(unknown):
                top, bottom = (factoring.remainder(side, rule, unknown) for side in sides)
                function = factoring.lowest(*top) / factoring.lowest(*bottom)
        return function

    def _squared(self, radical: int) -> Reckoning:
        root = self.factoring.unknown(radical)
        return (root * root - self._radicals[radical]).top

    def constant(self, function: RationalFunction) -> RationalFunction | None:
        """Its value, if the equations so far leave that no freedom."""
        function = self.reduced(function)
        if not function.unknowns:
            return function
        if self.kept or function.unknowns & self._radicals.keys():
            square = self.reduced(function * function)
            if not square.unknowns:
                return self.signed(self.sqrt(square), self.size(function))
        return None

    def equation(self, zero: RationalFunction) -> Reckoning | None:
        """What is left to solve of `zero` = 0, with its square roots squared away, if anything."""
        factoring, top = self.factoring, zero.top
        for radical in sorted(self._radicals, reverse=True):
            top = factoring.remainder(top, self._squared(radical), radical)[0]
            if radical in top.unknowns:
                plain, times = map(factoring.whole, by_powers(top, radical))
                is_alone = not plain.top
                top = (
                    times if is_alone else plain * plain - times * times * self._radicals[radical]
                ).top
        return self._essential(top)

    def _essential(self, equation: Reckoning) -> Reckoning | None:
        """An equation without the factors that are not zero, nor what the kept ones say."""
        for unknown, rule in sorted(self.kept.items(), reverse=True):
            equation = self.factoring.remainder(equation, rule, unknown)[0]
        if not equation.unknowns or not self._vanishes(equation):
            return None
        for unknown in sorted(equation.unknowns):
            if unknown in equation.unknowns:
                factors = [f for f in self.factoring.split(equation, unknown) if self._vanishes(f)]
                equation = factors[0] if len(factors) == 1 else equation
        bare = equation.without_common_factor()
        return bare if all(self._sizes[u] for u in equation.unknowns) else equation

    def linear(self, equation: Reckoning, unknown: int) -> RationalFunction | None:
        """An unknown's value, if the equation is of the first degree in it."""
        if equation.degree(unknown) != 1:
            return None
        rest, lead = by_powers(equation, unknown)
        return None if self._vanishes(lead) else self.factoring.lowest(-rest, lead)

    def solve(self, equation: Reckoning) -> Iterator[EquationOutcome]:
        """Solve or keep an equation, and then those kept before that it changes."""
        outcome = self.outcome(equation)
        unknown, value = outcome.unknown, outcome.value
        changed = [key for key, rule in self.kept.items() if unknown in rule.unknowns]
        others = [self.kept.pop(key) for key in changed if value or key == unknown]
        if value:
            others = [self.factoring.whole(rule).given(unknown, value).top for rule in others]
        elif self._vanishes(equation.leading(unknown)):
            raise ArithmeticError
        else:
            self.kept[unknown] = equation
        yield outcome
        while others:
            if essential := self._essential(others.pop(0)):
                for later in self.solve(essential):
                    yield later
                    if later.value:
                        wholes = map(self.factoring.whole, others)
                        others = [each.given(later.unknown, later.value).top for each in wholes]

    def outcome(self, equation: Reckoning) -> EquationOutcome:
        """What solving an equation would give."""

        def cost(unknown: int) -> tuple[int, ...]:
            lead = equation.leading(unknown)
            return equation.degree(unknown), len(lead.terms), lead.degree(), -unknown

        for unknown in sorted(equation.unknowns, key=cost):
            if value := self.linear(equation, unknown):
                return EquationOutcome(equation, unknown, value)
            if roots := self._roots(equation, unknown):
                size = self._sizes[unknown]
                value = min(roots, key=lambda root: abs(self.size(root) - size))
                return EquationOutcome(equation, unknown, value, True)
        return EquationOutcome(equation, max(equation.unknowns), None)

    def _roots(self, equation: Reckoning, unknown: int) -> list[RationalFunction]:
        factoring = self.factoring
        powers = list(map(factoring.whole, by_powers(equation, unknown)))
        if self._vanishes(powers[-1].top):
            return []
        if len(powers) == 3 or len(powers) == 5 and not (powers[1].top or powers[3].top):
            c, b, a = powers[:: len(powers) // 2]
            middle = -b / (a + a)
            half = (middle * middle - c / a).square_root()
            roots = [middle - half, middle + half] if half else []
            if len(powers) == 3:
                return roots
            square = self._sizes[unknown] ** 2
            roots.sort(key=lambda root: abs(self.size(root) - square))
            root = roots[0].square_root() if roots else None
            return [root, -root] if root else []
        others = sorted(equation.unknowns - {unknown})
        if not others:
            return [self._unwritten(equation, self._sizes[unknown])]
        if others[1:] or len(set(map(len, equation.terms))) > 1 or not self._sizes[others[0]]:
            return []
        # All its terms have one degree, so it is an equation for the ratio of the two.
        ratio = equation.given({others[0]: Reckoned.of(1)})
        share = self._unwritten(ratio, self._sizes[unknown] / self._sizes[others[0]])
        return [share * factoring.unknown(others[0])]

    def _unwritten(self, equation: Reckoning, size: float) -> RationalFunction:
        """The root of a higher degree that is about so large. A program takes an equation's least
        positive root, so it is counted from a plain number between it and the root before."""
        found = real_roots(Polynomial((m, c.value) for m, c in equation.terms.items()))
        root = min(found, key=lambda each: abs(each.value - size))
        below = max((r.value for r in found if r.value < root.value), default=-math.inf)
        start, letter = _between(below, root.value), Unknown(f"V{_FIRST_NAME + len(self.named)}")
        value = Reckoned(root - Real.of(start), letter) + Reckoned.of(start)
        terms = [(c * value ** len(m) if m else c).expression for m, c in equation.terms.items()]
        self.named[letter] = root - Real.of(start), reduce(lambda a, b: apply("+", a, b), terms)
        return self.factoring.constant(value)

    def text(self, function: RationalFunction) -> str:
        if function.bottom is UNITY:
            return self._sum(function.top)
        times = _clearing(function.top, function.bottom)
        top, bottom = (self._sum(side, times) for side in (function.top, function.bottom))
        top = f"({top})" if " " in outside_brackets(top) else top
        return f"{top}/{bottom}" if len(bottom.rstrip("²³")) == 1 else f"{top}/({bottom})"

    def equation_text(self, equation: Reckoning) -> str:
        """With the terms that are taken away on the right."""
        times = _clearing(equation)
        left = Polynomial(t for t in equation.terms.items() if t[1].value.value > 0)
        return f"{self._sum(left, times)} = {self._sum(left - equation, times)}"

    def _sum(self, polynomial: Reckoning, times: int = 1) -> str:
        text = ""
        terms = sorted(polynomial.terms.items(), key=lambda t: (-len(t[0]), t[0]))
        terms.sort(key=lambda term: term[1].value.value < 0) if len(terms) == 2 else None
        for monomial, c in terms:
            letters = "".join(
                self._symbol(u)
                + str(monomial.count(u)).translate(_POWERS) * (monomial.count(u) > 1)
                for u in dict.fromkeys(monomial)
            )
            size, is_negative = abs(c.value) * times, c.value.value < 0
            if not letters and len(terms) == 1:
                return self.style.value(c.value * times)
            plain = self.style.value(size)
            body = self.style.multiple(size, letters) if letters or " " in plain else plain
            text += f" {'+−'[is_negative]} {body}" if text else "−" * is_negative + body
        return text or "0"

    def _symbol(self, unknown: int) -> str:
        square = self._radicals.get(unknown)
        return f"√({self.text(square)})" if square else self.name(unknown)


def _clearing(*polynomials: Reckoning) -> int:
    """The whole number that clears some polynomials of fractions, if it is small."""
    shares = (
        share
        for polynomial in polynomials
        for c in polynomial.terms.values()
        for share in (c.value.terms or {}).values()
    )
    times = math.lcm(*(Fraction(share).denominator for share in shares))
    return times if times <= MAX_CLEARING else 1


def _between(low: float, high: float) -> Fraction:
    """Zero if it lies between two numbers, or else a fraction of small terms that does."""
    guesses = (Fraction(math.ceil(high * 2**n) - 1, 2**n) for n in range(_FINEST))
    found = next((each for each in (Fraction(0), *guesses) if low < each < high), None)
    if found is None:
        raise ArithmeticError
    return found
