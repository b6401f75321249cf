"""Make one quantity the subject of a formula, keeping the formula's own look."""

from __future__ import annotations

from collections.abc import Container, Iterator
from functools import reduce

from geotrace.algebra.expression import Expression, Number, Operation, apply, number, walk


def rearranged(
    left: Expression, right: Expression, subject: Expression, last: Container[Expression] = ()
) -> Expression | None:
    """What the subject equals, if it occurs once and only sums, products and squares hold it.

    In a product, the factors in `last` come last.

    >>> from geotrace.figure.grammar import parse_expression as read
    >>> print(rearranged(read("s"), read("1/2 × b × h"), read("h")))
    2s/b
    """
    counts = [sum(node == subject for node in walk(side)) for side in (left, right)]
    if sum(counts) != 1:
        return None
    if counts[1]:
        left, right = right, left
    while isinstance(left, Operation) and left != subject:
        if left.op == "^" and left.args[1] == number(2):
            left, right = left.args[0], apply("sqrt", right)
            continue
        if left.op not in ("+", "-", "neg", "*", "/"):
            return None
        is_sum = left.op not in "*/"
        split = addends if is_sum else _factors
        parts = list(split(left, 1))
        left, sign = next(part for part in parts if subject in walk(part[0]))
        parts.remove((left, sign))
        moved = [*split(right, sign), *((part, -way * sign) for part, way in parts)]
        right = _total(moved) if is_sum else _product(sorted(moved, key=lambda p: p[0] in last))
    return right


def addends(node: Expression, sign: int = 1) -> Iterator[tuple[Expression, int]]:
    """The terms of a sum, each with its sign."""
    if not isinstance(node, Operation) or node.op not in ("+", "-", "neg"):
        yield node, sign
        return
    if node.op != "neg":
        yield from addends(node.args[0], sign)
    yield from addends(node.args[-1], sign if node.op == "+" else -sign)


def _factors(node: Expression, power: int) -> Iterator[tuple[Expression, int]]:
    if isinstance(node, Operation) and node.op in ("*", "/"):
        yield from _factors(node.args[0], power)
        yield from _factors(node.args[1], power if node.op == "*" else -power)
    elif node != number(1):
        yield node, power


def _total(parts: list[tuple[Expression, int]]) -> Expression:
    (first, sign), *rest = sorted(parts, key=lambda part: -part[1])
    total = first if sign > 0 else apply("neg", first)
    for part, sign in rest:
        total = apply("+" if sign > 0 else "-", total, part)
    return total


def _upright(part: tuple[Expression, int]) -> tuple[Expression, int]:
    """Dividing by (a/b)² is multiplying by (b/a)²."""
    match part:
        case Operation("^", (Operation("/", (above, below)), power)), -1:
            return apply("^", apply("/", below, above), power), 1
    return part


def _product(parts: list[tuple[Expression, int]]) -> Expression:
    parts = sorted(map(_upright, parts), key=lambda part: not isinstance(part[0], Number))
    above, below = (
        reduce(lambda a, b: apply("*", a, b), [p for p, way in parts if way == side] or [number(1)])
        for side in (1, -1)
    )
    return above if below == number(1) else apply("/", above, below)
