"""A problem with every name resolved to points."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from geotrace.algebra.expression import Expression
from geotrace.figure.facts import Equation, Fact, Inequality
from geotrace.figure.geometry import Point
from geotrace.figure.problem import Given, Ring, Run

if TYPE_CHECKING:
    from geotrace.solver.resolving.parts import Parts


@dataclass(frozen=True)
class Premise:
    """A primitive fact, and the given fact that it comes from.

    The primitives are: an equation over unknowns, lengths, angles of three points and areas of
    polygons; `parallel` and `perpendicular` between segments; and `similar` and `congruent`
    between polygons, whose equations are premises too.
    """

    fact: Fact
    source: Given


@dataclass(frozen=True)
class Resolved:
    """A problem in points alone, which both the construction and the derivation work from.

    `lines` and `circles` hold every incidence, drawn or stated. Each circle has a centre and at
    least one point, made up if need be. An arc has become its central angle, a radius a length,
    a perimeter a sum, and a tangent a perpendicular to a radius. `polygons` are those that the
    facts and the goal name. `assumed` says in words what was taken for granted in resolving.
    The drawing says nothing of where the `unplaced` points are. `ignored` tells of the facts that
    could not be resolved. The construction alone heeds the `conditions`: inequalities, and
    equations that tie the figure to north or to the axes.

    `reflex` are the corners that are said to be so. `doubts` tell of mentions that could mean
    several things, and `choices` of the facts whose options nothing decides, with how many each
    has. Once the figure is built, `points` and `unknowns` have their values. `parts` remembers
    what each mention was taken to mean.
    """

    points: Mapping[str, Point]
    lines: tuple[Run, ...]
    circles: tuple[Ring, ...]
    premises: tuple[Premise, ...]
    goal: Expression
    polygons: tuple[Run, ...] = ()
    assumed: tuple[str, ...] = ()
    unplaced: frozenset[str] = frozenset()
    turns: tuple[tuple[str, str, str], ...] = ()
    ignored: tuple[str, ...] = ()
    conditions: tuple[Equation | Inequality, ...] = ()
    reflex: frozenset[Run] = frozenset()
    doubts: tuple[str, ...] = ()
    choices: tuple[tuple[Given, int], ...] = ()
    unknowns: Mapping[str, float] = field(default_factory=dict)
    parts: Parts | None = field(default=None, compare=False, repr=False)
