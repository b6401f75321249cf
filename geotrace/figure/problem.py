"""A problem as it was given, and the same problem with every name resolved to points."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Literal, get_args

from geotrace.algebra.expression import Expression
from geotrace.figure.facts import Fact
from geotrace.figure.figure import Region, Rulings
from geotrace.figure.geometry import Point

Origin = Literal["question", "picture", "user", "assumed", "model"]
CongruenceTest = Literal["SSS", "SAS", "ASA", "AAS", "HL", "AA"]
Method = Literal[
    "sine rule", "cosine rule", "pythagoras", "heron", "similarity", "trigonometry",
    "distance formula", CongruenceTest,
]  # fmt: skip
CONGRUENCE_TESTS: tuple[CongruenceTest, ...] = get_args(CongruenceTest)
Run = tuple[str, ...]
# How the word for the k of 2k, 3k and 4k begins.
ONE_SHARE = "size of one share"
# The words for what joining pieces takes from their perimeters, or cutting them apart adds.
PERIMETER_CHANGE = "change in perimeter"
# The words for the perimeter of a sheet from which pieces have been cut.
REST_PERIMETER = "perimeter of what is left"


@dataclass(frozen=True)
class Given:
    """A fact and where it came from. `alternatives` are other readings of the same writing.

    The fact's numbers are bare, in the problem's unit. `worded` is how to show it, if that differs:
    with its units, or in the words of a thing that has no letters. Where a relation leaves a
    choice, as `isosceles` does, the solver sets `option` to the one that it is trying. A fact that
    the reader worked out from the question's words has the `reason` why it holds.
    """

    fact: Fact
    origin: Origin
    alternatives: tuple[Fact, ...] = ()
    worded: str = ""
    option: int | None = None
    reason: str = ""

    def __str__(self) -> str:
        return self.worded or str(self.fact)


@dataclass(frozen=True)
class Ring:
    """A circle by its centre and the points on it, anticlockwise as seen.

    `radius` is as drawn, or 0 with no drawing. Of a circle that is drawn only in part,
    `ink` holds each drawn arc's start and end, in degrees.
    """

    center: str
    points: Run = ()
    radius: float = 0.0
    ink: tuple[tuple[float, float], ...] = ()


@dataclass(frozen=True)
class Notches:
    """A `piece` that is cut from so many `corners` of a rectangle, the `sheet`."""

    sheet: Run
    piece: Run
    corners: int


@dataclass(frozen=True)
class Problem:
    """What is drawn, what is known, and what is asked.

    `points` are where the drawing has them (x right, y down); with no picture there are none.
    `lines` are the straight runs, each with its points in order, and `dashed` repeats those that
    are dashed. `unlabelled` points have names of our own making. `turns` stand in for a missing
    drawing: each triple runs anticlockwise as seen. `unread` holds the clauses that were not
    understood and might change the answer, and `caveats` any other doubts about the reading.

    The drawing `is_sketch` if it was made from the words: its arrangement holds, and nothing else
    about it does. A proof has `claims` in place of a goal. With an `extreme`, the goal's greatest
    or least value is wanted. `whole` are the unknowns that count things. Every length is in `unit`,
    `pi` is the value that the question gives π, and `method` is the rule that it says to use.
    `words` are what the question calls the measures of things with no letters, such as "width".
    If the words can be taken in several ways, `cases` has a whole problem for each.
    """

    facts: tuple[Given, ...] = ()
    goal: Expression | None = None
    points: Mapping[str, Point] = field(default_factory=dict)
    lines: tuple[Run, ...] = ()
    circles: tuple[Ring, ...] = ()
    dashed: tuple[Run, ...] = ()
    unlabelled: frozenset[str] = frozenset()
    regions: tuple[Region, ...] = ()
    turns: tuple[tuple[str, str, str], ...] = ()
    unread: tuple[str, ...] = ()
    caveats: tuple[str, ...] = ()
    is_sketch: bool = False
    claims: tuple[Fact, ...] = ()
    extreme: Literal["greatest", "least"] | None = None
    whole: frozenset[str] = frozenset()
    unit: str | None = None
    pi: Fraction | None = None
    method: Method | None = None
    words: Mapping[Expression, str] = field(default_factory=dict)
    cases: tuple[Problem, ...] = ()
    rulings: Rulings = Rulings()
    is_described: bool = False  # in words of which no fact was made
    notches: Notches | None = None  # for the solution's figure alone

    @property
    def may_lack_facts(self) -> bool:
        """Whether a fact could have been lost: an unread clause, or a mark among a picture's."""
        is_marked = any(given.origin == "picture" for given in self.facts)
        return bool(self.unread) or self.is_described or is_marked
