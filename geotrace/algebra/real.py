"""Real numbers that stay exact for as long as they can.

An exact number is a sum of terms c·√r·πᵏ. Its closed form is the result of exact arithmetic,
never a guess from its decimals, so a value that merely lies near one does not get it.
"""

from __future__ import annotations

import math
from fractions import Fraction
from functools import lru_cache

from geotrace.algebra.expression import Expression, Number, calculate

# The key (r, k) of a term stands for √r·πᵏ, with r free of squares.
Terms = dict[tuple[int, int], Fraction]
RATIONAL = (1, 0)

# Past these sizes a closed form helps nobody and costs time, so the decimal goes on alone.
MAX_TERMS = 6
MAX_BITS = 256
MAX_RADICAND = 10**12
MAX_EXACT_POWER = 64
# A sum of decimals this much smaller than its parts is rounding error, and is taken as zero.
CANCELLED = 1e-11
# A fraction is written as a decimal if it ends within this many places.
DECIMAL_PLACES = 6


class Real:
    """A number's decimal `value`, and its exact `terms` if it has any.

    An inexact root remembers its `square`, and an inexact angle its cosine and sine (`turn`), so
    that the cosine of the angle whose sine is 3/5 is exact again.

    >>> (Real.of(48).sqrt() / 2).closed_form()
    '2√3'
    """

    __slots__ = ("square", "terms", "turn", "value")

    def __init__(self, value: float, terms: Terms | None = None) -> None:
        if not math.isfinite(value):
            raise OverflowError
        self.value = value
        self.terms = terms
        self.square: Real | None = None
        self.turn: tuple[Real, Real] | None = None

    @staticmethod
    def of(number: Real | Fraction | int) -> Real:
        return number if isinstance(number, Real) else _rational(*number.as_integer_ratio())

    @property
    def rational(self) -> Fraction | None:
        if self.terms is None or self.terms.keys() - {RATIONAL}:
            return None
        return self.terms.get(RATIONAL, Fraction(0))

    def __bool__(self) -> bool:
        return bool(self.value if self.terms is None else self.terms)

    def __float__(self) -> float:
        return self.value

    def __neg__(self) -> Real:
        if self.terms is not None:
            return Real(-self.value, {key: -c for key, c in self.terms.items()})
        result = Real(-self.value)
        result.turn = self.turn and (self.turn[0], -self.turn[1])
        return result

    def __abs__(self) -> Real:
        return -self if self.value < 0 else self

    def __add__(self, number: Real | int) -> Real:
        other = Real.of(number)
        if self.terms is not None and other.terms is not None:
            terms = dict(self.terms)
            for key, c in other.terms.items():
                terms[key] = terms[key] + c if key in terms else c
            return _exact(terms)
        total = self.value + other.value
        result = Real(0.0 if abs(total) < CANCELLED * abs(self.value) else total)
        if (self.turn or other.turn) and (a := _turn(self)) and (b := _turn(other)):
            result.turn = (a[0] * b[0] - a[1] * b[1], a[1] * b[0] + a[0] * b[1])
        return result

    def __sub__(self, number: Real | int) -> Real:
        return self + -number

    def __mul__(self, number: Real | int) -> Real:
        other = Real.of(number)
        if self.terms is not None and other.terms is not None:
            terms: Terms = {}
            for (r, k), c in self.terms.items():
                for (s, m), d in other.terms.items():
                    shared = math.gcd(r, s)
                    key = (r * s // shared**2, k + m)
                    product = c * d if shared == 1 else c * d * shared
                    terms[key] = terms[key] + product if key in terms else product
            return _exact(terms)
        if self is other and self.square is not None:
            return self.square
        inexact, factor = (self, other.rational) if self.terms is None else (other, self.rational)
        if factor == 0:
            return ZERO
        if factor in (1, -1):
            return inexact if factor == 1 else -inexact
        return inexact + inexact if factor == 2 else Real(self.value * other.value)

    def __truediv__(self, number: Real | int) -> Real:
        other = Real.of(number)
        if not other:
            raise ZeroDivisionError
        if self.terms is not None and self.terms == other.terms:
            return ONE
        inverse = _inverse(other)
        return Real(self.value / other.value) if inverse is None else self * inverse

    def __pow__(self, number: Real | int) -> Real:
        power = Real.of(number)
        exponent = power.rational
        if exponent is not None and abs(exponent) <= MAX_EXACT_POWER and exponent.denominator <= 2:
            base = self.sqrt() if exponent.denominator == 2 else self
            result = ONE
            for index in range(abs(exponent.numerator)):
                result = result * base if index else base
            return result if exponent >= 0 else ONE / result
        value = math.pow(self.value, power.value)
        if exponent is not None and exponent.numerator == 1 and exponent.denominator < 10:
            root = Fraction(value).limit_denominator(10**4)
            if root**exponent.denominator == self.rational:
                return Real.of(root)
        return Real(value)

    def sqrt(self) -> Real:
        """The square root. A negative number raises ValueError."""
        result = Real(math.sqrt(self.value))
        if self.terms is None:
            return result
        root = _exact_root(self.terms)
        result.square = self
        return result if root is None else root

    def sin(self) -> Real:
        turn = _turn(self)
        return turn[1] if turn else Real(math.sin(math.radians(self.value % 360)))

    def cos(self) -> Real:
        turn = _turn(self)
        return turn[0] if turn else Real(math.cos(math.radians(self.value % 360)))

    def tan(self) -> Real:
        return self.sin() / self.cos()

    def asin(self) -> Real:
        return _angle(math.asin(_clamped(self)), _cofunction(self), self)

    def acos(self) -> Real:
        return _angle(math.acos(_clamped(self)), self, _cofunction(self))

    def atan(self) -> Real:
        secant = (self * self + 1).sqrt()
        return _angle(math.atan(self.value), ONE / secant, self / secant)

    def closed_form(self) -> str | None:
        """Such as `65`, `2.5`, `1/3`, `4√3`, `25π/2` or `16 - 4π`; None if there is none."""
        if self.terms is None:
            return None if self.square is None else f"√({self.square.closed_form()})"
        ordered = sorted(self.terms.items(), key=lambda term: (term[1] < 0, term[0][::-1]))
        text = "".join(f" {'-' if c < 0 else '+'} {_term(abs(c), *key)}" for key, c in ordered)
        return ("-" if text[1] == "-" else "") + text[3:] if text else "0"


def exactly(expression: Expression) -> Real:
    """The value of an expression with no unknown or measure in it."""
    return calculate(
        expression, lambda leaf: Real.of(leaf.value) if isinstance(leaf, Number) else PI
    )


@lru_cache(maxsize=1024)
def _rational(top: int, bottom: int) -> Real:
    return _exact({RATIONAL: Fraction(top, bottom)})


def _exact(terms: Terms) -> Real:
    kept, sizes, is_unwieldy = {}, [], False
    for (r, k), c in terms.items():
        top, bottom = c.as_integer_ratio()
        if top:
            kept[r, k] = c
            sizes.append(top / bottom * math.sqrt(r) * math.pi**k)
            is_unwieldy |= r > MAX_RADICAND or (abs(top) | bottom).bit_length() > MAX_BITS
    return Real(math.fsum(sizes), None if is_unwieldy or len(kept) > MAX_TERMS else kept)


def _inverse(number: Real) -> Real | None:
    terms = number.terms
    if terms is None or len(terms) > 2 or len({k for _, k in terms}) > 1:
        return None
    ((r, k), c), *rest = terms.items()
    if not rest:
        return _exact({(r, -k): 1 / (c * r)})
    conjugate = _exact({(r, k): c, rest[0][0]: -rest[0][1]})
    return conjugate / (number * conjugate)


def _exact_root(terms: Terms) -> Real | None:
    if not terms:
        return ZERO
    if len(terms) == 2 and RATIONAL in terms:
        # √(a + b√r) is √((a + d)/2) ± √((a − d)/2) when d = √(a² − b²r) is rational.
        a = terms[RATIONAL]
        (((r, k), b),) = (term for term in terms.items() if term[0] != RATIONAL)
        if k or a * a < b * b * r or (d := Real.of(a * a - b * b * r).sqrt().rational) is None:
            return None
        larger, smaller = Real.of((a + d) / 2).sqrt(), Real.of((a - d) / 2).sqrt()
        return larger + smaller if b > 0 else larger - smaller
    ((r, k), c), *rest = terms.items()
    if rest or r != 1 or k % 2 or c < 0:
        return None
    top, bottom = _split_square(c.numerator), _split_square(c.denominator)
    if top is None or bottom is None:
        return None
    return _exact({(top[1] * bottom[1], k // 2): Fraction(top[0], bottom[0] * bottom[1])})


def _split_square(whole: int) -> tuple[int, int] | None:
    """Write a whole number as a²·r with r free of squares, unless it is too large to factor."""
    if math.isqrt(whole) ** 2 == whole:
        return math.isqrt(whole), 1
    if whole > MAX_RADICAND:
        return None
    outside, inside, factor = 1, 1, 2
    while factor**3 <= whole:
        while whole % factor**2 == 0:
            outside, whole = outside * factor, whole // factor**2
        if whole % factor == 0:
            inside, whole = inside * factor, whole // factor
        factor += 1
    root = math.isqrt(whole)
    return (outside * root, inside) if root**2 == whole else (outside, inside * whole)


def _turn(degrees: Real) -> tuple[Real, Real] | None:
    exact = degrees.rational
    if exact is None or exact % 15:
        return degrees.turn
    index = int(exact // 15)
    return _SINES[(index + 6) % 24], _SINES[index % 24]


def _clamped(sine: Real) -> float:
    return round(sine.value) if 1 < abs(sine.value) < 1 + CANCELLED else sine.value


def _cofunction(sine: Real) -> Real:
    return abs(ONE - sine * sine).sqrt()


def _angle(radians: float, cosine: Real, sine: Real) -> Real:
    result = Real(math.degrees(radians))
    if cosine.terms is None and sine.terms is None:
        return result
    nearest = Real.of(15 * round(result.value / 15))
    if (nearest.cos().terms, nearest.sin().terms) == (cosine.terms, sine.terms):
        return nearest
    result.turn = (cosine, sine)
    return result


def _term(c: Fraction, radicand: int, pi_power: int) -> str:
    if (radicand, pi_power) == RATIONAL and 10**DECIMAL_PLACES % c.denominator == 0:
        whole, rest = divmod(int(c * 10**DECIMAL_PLACES), 10**DECIMAL_PLACES)
        return f"{whole}.{rest:0{DECIMAL_PLACES}}".rstrip("0").rstrip(".")
    pi = {0: "", 1: "π"}.get(abs(pi_power), f"π^{abs(pi_power)}")
    symbols = (f"√{radicand}" if radicand > 1 else "") + (pi if pi_power > 0 else "")
    top = symbols if symbols and c.numerator == 1 else f"{c.numerator}{symbols}"
    below = [str(c.denominator)] * (c.denominator > 1) + [pi] * (pi_power < 0)
    if len(below) == 2:
        return f"{top}/({''.join(below)})"
    return "/".join([top, *below])


ZERO, ONE = Real.of(0), Real.of(1)
PI = _exact({(1, 1): Fraction(1)})

# The sines of 0°, 15°, … 345°. Four times each of the first six is a sum of these roots.
_QUARTERS: tuple[dict[int, int], ...] = ({}, {6: 1, 2: -1}, {1: 2}, {2: 2}, {3: 2}, {6: 1, 2: 1})
_RISING = [_exact({(r, 0): Fraction(c, 4) for r, c in roots.items()}) for roots in _QUARTERS]
_SINES = [*_RISING, ONE, *_RISING[:0:-1]]
_SINES += [-sine for sine in _SINES]
