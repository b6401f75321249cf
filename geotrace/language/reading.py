"""What was read from a question."""

from __future__ import annotations

from dataclasses import dataclass

from geotrace.algebra.expression import Expression
from geotrace.figure.facts import Fact


@dataclass(frozen=True)
class Quantity:
    """One of the problem's own numbers, such as 50, 4√3 or 3x + 20, and where it is written."""

    text: str
    value: Expression
    start: int
    end: int


@dataclass(frozen=True)
class Unread:
    """A clause that was not understood. With a number or a point's name it blocks verification."""

    text: str
    blocking: bool


@dataclass(frozen=True)
class Reading:
    """A question's facts and its goal.

    `assumed` are facts that the words only suggest: a pole stands upright, a set square has the
    angles that it is drawn with. `joined` are the segments that it says to connect, and `decimals`
    is how far the answer is to be rounded.
    """

    facts: tuple[Fact, ...] = ()
    goal: Expression | None = None
    numbers: tuple[Quantity, ...] = ()
    unread: tuple[Unread, ...] = ()
    assumed: tuple[Fact, ...] = ()
    joined: tuple[tuple[str, str], ...] = ()
    decimals: int | None = None
