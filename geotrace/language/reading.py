"""What was read from a question."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction

from geotrace.algebra.expression import Expression, Part
from geotrace.figure.facts import Fact
from geotrace.figure.geometry import Point
from geotrace.figure.problem import Notches
from geotrace.language.discourse import Goal
from geotrace.language.instructions import Instructions


@dataclass(frozen=True)
class Reading:
    """A question's facts and what it asks, with their units, and with slots still to be filled.

    `assumed` are facts that the words only suggest: a pole stands upright, a set square has the
    angles that it is drawn with. `parts` has each part's label and how many facts came before it,
    and `instructions` those of the stem and of each part. `labels` and `called` are the words for
    measures and things that have no letters, whose points are `invented`. `counted` are unknowns
    that count pieces, of which as many as fit are wanted if it `rounds_down`, and else enough.
    A story has a `sketch`, whose straight `runs` hold. `claim_parts` has the part of each claim,
    and `places` the decimal places with which each decimal is written. `reasons` say why the
    facts that were worked out hold.
    """

    facts: tuple[Fact, ...] = ()
    goals: tuple[Goal, ...] = ()
    claims: tuple[Fact, ...] = ()
    claim_parts: tuple[int, ...] = ()
    places: Mapping[Fraction, int] = field(default_factory=dict)
    unread: tuple[str, ...] = ()
    describes_picture: bool = False  # in words of which no fact was made
    assumed: tuple[Fact, ...] = ()
    caveats: tuple[str, ...] = ()
    parts: tuple[tuple[str, int], ...] = ()
    instructions: tuple[Instructions, ...] = (Instructions(),)
    labels: Mapping[Expression, str] = field(default_factory=dict)
    called: Mapping[Part, str] = field(default_factory=dict)
    invented: tuple[str, ...] = ()
    notches: Notches | None = None
    mentioned: frozenset[Expression] = frozenset()
    whole: frozenset[str] = frozenset()
    counted: tuple[Expression, ...] = ()
    rounds_down: bool = False
    numbers: frozenset[Fraction] = frozenset()  # those that the question holds
    letters: frozenset[str] = frozenset()  # likewise
    sketch: Mapping[str, Point] = field(default_factory=dict)
    runs: tuple[tuple[str, ...], ...] = ()
    reasons: Mapping[Fact, str] = field(default_factory=dict)

    @property
    def goal(self) -> Expression | None:
        """The first thing that is asked for."""
        return self.goals[0].value if self.goals else None
