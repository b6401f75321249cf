"""Expressions and values as a teacher writes them."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from fractions import Fraction

from geotrace.algebra.expression import Expression, Number, Operation, Unknown, apply
from geotrace.algebra.real import PI, Real
from geotrace.figure.problem import Problem
from geotrace.solver.solution import Step

_SUM, _PRODUCT, _POWER, _ATOM = range(4)
_POWERS = {"2": "²", "3": "³"}
_FUNCTIONS = {"asin": "sin⁻¹", "acos": "cos⁻¹", "atan": "tan⁻¹"}
_DECIMAL = re.compile(r"-?[\d.]+")
_HALF = apply("/", 1, 2)
# A closed form says less than its decimal if it is longer than this many characters, or has
# four digits together, or is a sum of fractions with roots.
READABLE = 18
# A coefficient is written as a fraction if its denominator is no more than this.
PLAIN_FRACTION = 64


@dataclass(frozen=True)
class Style:
    """How values are written: in `decimals` or `fractions` if the problem's are, and lengths in
    its `unit`."""

    decimals: bool = False
    unit: str | None = None
    fractions: bool = False

    def exact(self, value: Real, in_degrees: bool = False) -> str | None:
        """The value's closed form, if that is the way to write it."""
        text = value.closed_form()
        if self.fractions and not in_degrees and (share := value.rational) is not None:
            text = str(share) if share.denominator <= PLAIN_FRACTION else text
        if text is None or _DECIMAL.fullmatch(text):
            return text
        if in_degrees:
            return None
        if self.decimals:
            multiple = (value / PI).closed_form() or ""
            return f"{multiple}π" if _DECIMAL.fullmatch(multiple) else None
        is_plain = not re.search(r"\d{4}|√.*/.*√.*/", text)
        return in_fractions(text) if len(text) <= READABLE and is_plain else None

    def value(self, value: Real, in_degrees: bool = False) -> str:
        text = self.exact(value, in_degrees) or decimal(value.value)
        return text.replace("-", "−") + "°" * in_degrees

    def multiple(self, value: Real, above: str, below: str = "") -> str:
        """A positive number times some letters, and over others.

        >>> Style().multiple(Real.of(3) / 4, "x"), Style().multiple(Real.of(5) / 2, "", "x")
        ('3x/4', '5/(2x)')
        """
        top, fraction = self.value(value), value.rational
        is_decimal = self.decimals and _DECIMAL.fullmatch(self.exact(value) or "")
        if fraction and 1 < fraction.denominator <= PLAIN_FRACTION and not is_decimal:
            top, below = str(fraction.numerator), f"{fraction.denominator}{below}"
        elif (surd := re.fullmatch(r"(\d*)(√\d+)(?:/(\d+))?", top)) and above:
            top, above, below = surd[1], above + surd[2], (surd[3] or "") + below
        elif not re.fullmatch(r"[\d.]*π?", top):
            top = f"({top})"
        top = above if top == "1" and above else top + above
        below = below if below.isdigit() or len(below.rstrip("²")) < 2 else f"({below})"
        return f"{top}/{below}" if below else top

    def result(self, value: Real, in_degrees: bool, dimension: int, last: bool) -> str:
        """The end of a calculation, from its sign on. The `last` has a decimal in any case.

        >>> Style(unit="cm").result(PI * 49, False, 2, last=True)
        '= 49π ≈ 153.94 cm²'
        """
        exact, text = self.exact(value, in_degrees), self.value(value, in_degrees)
        unit = f" {self.unit}{_POWERS.get(str(dimension), '')}" if self.unit and dimension else ""
        if exact and last and not _DECIMAL.fullmatch(exact):
            sign = "=" if Fraction(decimal(value.value)) == value.rational else "≈"
            text += f" {sign} {decimal(value.value).replace('-', '−')}"
        elif unit and _binding(text) == _SUM:
            text = f"({text})"
        return f"{'=' if exact else '≈'} {text}{unit}"


def in_fractions(closed_form: str) -> str:
    """A sum with a root or π in it reads better with no decimal beside them.

    >>> in_fractions("9π/4 - 4.5"), in_fractions("4.5")
    ('9π/4 - 9/2', '4.5')
    """
    if " " not in closed_form:
        return closed_form
    return re.sub(r"\d+\.\d+(?![\d√π/])", lambda found: str(Fraction(found[0])), closed_form)


def is_in_decimals(problem: Problem) -> bool:
    """Whether a problem has decimals, or a value of its own for π."""
    has_point = any(re.search(r"\d\.\d", str(given.fact)) for given in problem.facts)
    return has_point or problem.pi is not None


def is_in_fractions(problem: Problem) -> bool:
    """Whether a problem gives a measure as a fraction, and has no decimals."""
    sides = (getattr(given.fact, "right", None) for given in problem.facts)
    has_fraction = any(re.fullmatch(r"\d+/\d+", str(side)) for side in sides)
    return has_fraction and not is_in_decimals(problem)


def decimal(value: float) -> str:
    """Five significant figures, and never fewer than two places or an exponent.

    >>> decimal(2 / 3), decimal(12345.678), decimal(1e-5 / 3)
    ('0.66667', '12345.68', '0.0000033333')
    """
    places = max(2, 4 - int(f"{value:.4e}".partition("e")[2]))
    return f"{value:.{places}f}".rstrip("0").rstrip(".")


def written(expression: Expression, label: Callable[[int], str], in_degrees: bool = False) -> str:
    """The expression with each quantity's `label`. A number that is added to an angle is one."""
    return _written(expression, label, in_degrees)[0]


def _written(node: Expression, label: Callable[[int], str], in_degrees: bool) -> tuple[str, int]:
    def part(child: Expression, needed: int, degrees: bool = False) -> str:
        text, binding = _written(child, label, degrees)
        return text if binding >= needed else f"({text})"

    if not isinstance(node, Operation):
        text = label(int(node.name)) if isinstance(node, Unknown) else str(node)
        text += "°" * bool(in_degrees and _DECIMAL.fullmatch(text))
        return text, _binding(text)
    if node == _HALF:
        return "½", _ATOM
    first, last = node.args[0], node.args[-1]
    if node.op in "+-":
        degrees = in_degrees or any(_is_angle(side, label) for side in node.args)
        right = part(last, _SUM if node.op == "+" else _PRODUCT, degrees)
        right = f"({right})" if right[0] == "−" else right
        return f"{part(first, _SUM, degrees)} {node.op.replace('-', '−')} {right}", _SUM
    if node.op == "*":
        degrees = in_degrees and isinstance(last, Number) and last.value % 180 == 0
        left, right = part(first, _PRODUCT), part(last, _PRODUCT, degrees)
        left, right = (f"({side})" if _is_fraction(side) else side for side in (left, right))
        is_symbol = re.match(r"[A-Z∠√π]|[a-z](?![a-z(])", right)
        is_coefficient = isinstance(first, Number) or right[0].islower()
        glued = re.fullmatch(r"\d*π?", left) and is_symbol and is_coefficient
        return f"{left}{'' if glued else ' × '}{right}", _PRODUCT
    if node.op == "/":
        of_angle = isinstance(last, Number) and last.value % 180 == 0
        above = part(first, _PRODUCT, in_degrees)
        below = part(last, _POWER, of_angle and bool(re.search(r"[∠°]|\bangle$", above)))
        ends_in_ratio = re.search(r"(^|× )(sin|cos|tan) [^ ]+$", above)
        if _is_fraction(above) or ends_in_ratio and (ends_in_ratio[1] or below[:3] != "sin"):
            above = f"({above})"
        return f"{above}/{below}", _PRODUCT
    if node.op == "^":
        return part(first, _ATOM) + _POWERS.get(str(last), f"^{last}"), _POWER
    if node.op == "neg":
        return f"−{part(first, _PRODUCT, in_degrees)}", _SUM
    if node.op == "sqrt" and isinstance(first, Operation) and first == apply("^", first.args[0], 2):
        return f"|{part(first.args[0], _SUM)}|", _ATOM
    if node.op == "sqrt":
        return f"√{part(first, _ATOM)}", _POWER
    if node.op in _FUNCTIONS:
        return f"{_FUNCTIONS[node.op]}({part(first, _SUM)})", _POWER
    inner = part(first, _ATOM, True)
    return f"{node.op}{'' if inner[0] == '(' else ' '}{inner}", _POWER


def _is_angle(node: Expression, label: Callable[[int], str]) -> bool:
    return isinstance(node, Unknown) and bool(re.fullmatch(r"∠\S+|[\d.]+°", label(int(node.name))))


def outside_brackets(text: str) -> str:
    while (shorter := re.sub(r"\([^()]*\)", "", text)) != text:
        text = shorter
    return text


def _is_fraction(text: str) -> bool:
    return "/" in outside_brackets(text)


def _binding(text: str) -> int:
    bare = outside_brackets(text)
    if re.search(r"[+−]|(?<![a-z])-", bare):
        return _SUM
    if re.search(r"[/×]|^[\d.]+[^\d.°]|^[a-z]²?([a-z]²?$|√)", bare) or re.search(r"\)[a-z]", text):
        return _PRODUCT
    return _POWER if re.search(r"[√ ²^]", bare) else _ATOM


def listed(items: list[str]) -> str:
    return " and ".join([", ".join(items[:-1]), items[-1]] if items[1:] else items)


def citation(steps: Iterable[int]) -> str:
    """The words with which a reason ends if it rests on earlier steps."""
    numbers = [str(n) for n in sorted(set(steps))]
    return f"from step{'s' * (len(numbers) > 1)} {listed(numbers)}" if numbers else ""


def cited(step: Step) -> list[int]:
    """The numbers of the steps that a step cites."""
    found = re.search(r"from steps? ([\d, and]+)$", step.reason)
    return [int(n) for n in re.findall(r"\d+", found[1])] if found else []


def after(opening: Iterable[Step], steps: Iterable[Step]) -> tuple[Step, ...]:
    """Some steps put after others, with their citations still right.

    >>> after([Step("a", "assumed")], [Step("b", "given"), Step("c", "from step 1")])[-1].reason
    'from step 2'
    """
    whole = list(opening)
    count = len(whole)
    for step in steps:
        if numbers := cited(step):
            reason = step.reason.removesuffix(citation(numbers))
            step = replace(step, reason=reason + citation(n + count for n in numbers))
        whole.append(step)
    return tuple(whole)
