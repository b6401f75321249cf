"""Nested predicates, `Equals(LengthOf(Line(A, B)), 3x)`, which both formal languages use."""

from __future__ import annotations

import functools
import re
from collections.abc import Callable
from typing import NamedTuple

from geotrace.algebra.expression import Expression, apply
from geotrace.errors import FactError

MAX_DEPTH = 20
# What a form that is not in its language can raise while it is translated.
MALFORMED = (FactError, LookupError, TypeError, ValueError)
_HEAD = re.compile(r"([A-Z][a-z][A-Za-z]+)\s*\(")


class LogicForm(NamedTuple):
    """A predicate and its arguments; with no arguments, a name or a value as it was written."""

    head: str
    args: tuple[LogicForm, ...] = ()


def read_term(text: str, depth: int = 0) -> LogicForm:
    """Read a predicate. Whatever follows its closing bracket is dropped, as annotations are untidy.

    >>> read_term("Equals(Line(A, B), 2(x + 1))").args[1]
    LogicForm(head='2(x + 1)', args=())
    """
    text = text.strip()
    head = _HEAD.match(text)
    if not head:
        return LogicForm(text)
    if depth > MAX_DEPTH:
        raise FactError("a formal fact is nested too deeply")
    pieces, level = [""], 0
    for letter in text[head.end() :]:
        level += (letter == "(") - (letter == ")")
        if level < 0:
            break
        if letter == "," and level == 0:
            pieces.append("")
        else:
            pieces[-1] += letter
    return LogicForm(
        head[1], tuple(read_term(piece, depth + 1) for piece in pieces if piece.strip())
    )


def folding(op: str) -> Callable[..., Expression]:
    """One operation over any number of operands."""
    return lambda *operands: functools.reduce(lambda a, b: apply(op, a, b), operands)
