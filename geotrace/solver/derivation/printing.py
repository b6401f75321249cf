"""Expressions and values as a teacher writes them."""

from __future__ import annotations

import re
from collections.abc import Callable

from geotrace.algebra.expression import Expression, Number, Operation, Unknown
from geotrace.algebra.real import Real

_SUM, _PRODUCT, _POWER, _ATOM = range(4)
_POWERS = {"2": "²", "3": "³"}
_FUNCTIONS = {"asin": "sin⁻¹", "acos": "cos⁻¹", "atan": "tan⁻¹"}
# A closed form longer than this many characters says less than its decimal.
READABLE = 18


def value_text(value: Real, in_degrees: bool = False) -> str:
    exact = value.closed_form()
    if not is_shown_exactly(value):
        exact = f"{value.value:.5g}" if abs(value.value) < 1e5 else f"{value.value:.0f}"
    assert exact is not None
    text = exact.replace("-", "−")
    if not in_degrees:
        return text
    return f"{text}°" if re.fullmatch(r"[\d.]+", text) else f"({text})°"


def is_shown_exactly(value: Real) -> bool:
    exact = value.closed_form()
    return exact is not None and len(exact) <= READABLE


def written(expression: Expression, label: Callable[[int], str], in_degrees: bool = False) -> str:
    """The expression with each quantity's `label`. If it is an angle, so is each number added."""
    return _written(expression, label, in_degrees)[0]


def _written(node: Expression, label: Callable[[int], str], in_degrees: bool) -> tuple[str, int]:
    def part(child: Expression, needed: int, degrees: bool = False) -> str:
        text, binding = _written(child, label, degrees)
        return text if binding >= needed else f"({text})"

    if not isinstance(node, Operation):
        text = label(int(node.name)) if isinstance(node, Unknown) else f"{node}{'°' * in_degrees}"
        return text, _binding(text)
    first, last = node.args[0], node.args[-1]
    if node.op in "+-":
        right = part(last, _SUM if node.op == "+" else _PRODUCT, in_degrees)
        right = f"({right})" if right[0] == "−" else right
        return f"{part(first, _SUM, in_degrees)} {node.op.replace('-', '−')} {right}", _SUM
    if node.op == "*":
        left, right = part(first, _PRODUCT), part(last, _PRODUCT, in_degrees)
        glued = (
            isinstance(first, Number)
            and left.isdigit()
            and re.match(r"[A-Z∠(√π]|[a-z](?![a-z])", right)
        )
        return f"{left}{'' if glued else ' × '}{right}", _PRODUCT
    if node.op == "/":
        return f"{part(first, _PRODUCT, in_degrees)}/{part(last, _POWER)}", _PRODUCT
    if node.op == "^":
        return part(first, _ATOM) + _POWERS.get(str(last), f"^{last}"), _POWER
    if node.op == "neg":
        return f"−{part(first, _PRODUCT, in_degrees)}", _SUM
    if node.op == "sqrt":
        return f"√{part(first, _ATOM)}", _POWER
    if node.op in _FUNCTIONS:
        return f"{_FUNCTIONS[node.op]}({part(first, _SUM)})", _POWER
    inner = part(first, _ATOM, True)
    return f"{node.op}{'' if inner[0] == '(' else ' '}{inner}", _POWER


def _binding(text: str) -> int:
    bare = re.sub(r"\([^()]*\)", "", text)
    if re.search(r"[+−-]", bare):
        return _SUM
    if re.search(r"[/×]|^[\d.]+[^\d.°]", bare):
        return _PRODUCT
    return _POWER if re.search(r"[√ ²^]", bare) else _ATOM


def listed(items: list[str]) -> str:
    return " and ".join([", ".join(items[:-1]), items[-1]] if items[1:] else items)
