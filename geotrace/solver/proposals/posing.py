"""Putting a problem to GeoX: its numbers, the sketch in words, and the brief for a small model.

Nothing here builds the figure to its facts or applies a theorem: names are only resolved.
"""

from __future__ import annotations

import itertools
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace

from geotrace.algebra.expression import Expression, Number, Unknown, substitute, walk
from geotrace.figure.facts import Equation, Fact
from geotrace.figure.problem import Problem
from geotrace.solver.construction.sketching import missing_points, sketches
from geotrace.solver.proposals.clauses import NUMBER, Clauses, numbers_in
from geotrace.solver.proposals.grammar import LETTERS
from geotrace.solver.proposals.lettering import Written, write
from geotrace.solver.proposals.outline import outline_clauses
from geotrace.solver.resolved import Resolved
from geotrace.solver.resolving.lowering import resolve
from geotrace.solver.resolving.naming import matchings, relabelled

# What a brief calls the unknowns, the one that is asked for first.
BRIEF_LETTERS = "xyzwvu"


@dataclass(frozen=True)
class Posed:
    """A problem's `numbers`, in the order in which programs count them, and its `brief`.

    The brief states the goal, the facts and the incidences in a few words, with points and unknowns
    lettered afresh; `unsketched` is the same without what the picture told. `letters` gives the
    brief's letter for each of the problem's unknowns.
    """

    numbers: tuple[str, ...]
    brief: str
    unsketched: str
    letters: Mapping[str, str]

    def in_brief_letters(self, program: str) -> str:
        """A program about the problem, as one about its brief."""
        return " ".join(self.letters.get(word, word) for word in program.split())

    def in_own_letters(self, program: str) -> str:
        """A program about the brief, as one about the problem."""
        own = {new: old for old, new in self.letters.items()}
        return " ".join(own.get(word, word) for word in program.split())


def abridge(problem: Problem) -> Posed:
    """Pose a problem as it is drawn. Raises `Unresolved` if its goal is not in the figure."""
    _, matching = matchings(problem)[0]
    problem = relabelled(problem, matching)
    unplaced = frozenset(missing_points(problem))
    resolved = resolve(next(sketches(problem, 1)) if unplaced else problem, unplaced)
    return abridge_resolved(without_idle_letters(resolved), goal_numbers(problem))


def abridge_unresolved(problem: Problem) -> Posed:
    """Pose a problem by the kinds of its facts alone, for when its names cannot be placed."""
    facts = [given for given in problem.facts if given.origin != "assumed"]
    letters = _letters(problem.goal, [given.fact for given in facts])
    return _posed(write(outline_clauses(problem.goal, facts, letters), {}), letters)


def goal_numbers(problem: Problem) -> set[Expression]:
    """The numbers in the goal as the question gave it, such as the 2 of 2 × AB."""
    return {n for n in walk(problem.goal) if isinstance(n, Number)} if problem.goal else set()


def abridge_resolved(resolved: Resolved, numbers_of_goal: Collection[Expression] = ()) -> Posed:
    """Pose a problem whose names are resolved.

    The brief of an inscribed angle, whatever its points are called, is
    `find ∠ABC ∠AOC N0 ⊙O A B C`.
    """
    letters = _letters(resolved.goal, [premise.fact for premise in resolved.premises])
    rings = sorted(resolved.circles, key=lambda ring: -len(ring.points))
    centers = dict(zip(dict.fromkeys(ring.center for ring in rings), "OQ", strict=False))
    return _posed(write(Clauses(resolved, letters).write(numbers_of_goal), centers), letters)


def _letters(goal: Expression | None, facts: Sequence[Fact]) -> dict[str, str]:
    counts = Counter(name for fact in facts for name in _unknowns(fact))
    order = [*(_unknowns(goal) if goal else ()), *(name for name, _ in counts.most_common())]
    nameable = [name for name in dict.fromkeys(order) if name in LETTERS]
    return dict(zip(nameable, BRIEF_LETTERS, strict=False))


def _posed(clauses: Sequence[Written], letters: Mapping[str, str]) -> Posed:
    places = itertools.count()
    words = [
        (f"N{next(places)}" if word == NUMBER else word, clause.from_picture or word == "obtuse")
        for clause in clauses
        for word in clause.text.split()
    ]
    return Posed(
        tuple(number for clause in clauses for number in clause.numbers),
        " ".join(word for word, _ in words),
        " ".join(word for word, from_picture in words if not from_picture),
        letters,
    )


def without_idle_letters(resolved: Resolved) -> Resolved:
    """Drop each `AB = x` whose x is in no other fact, and ask for AB where x was asked for."""
    counts = Counter(name for premise in resolved.premises for name in _unknowns(premise.fact))
    meanings: dict[Expression, Expression] = {}
    kept = []
    for premise in resolved.premises:
        fact = premise.fact
        sides = (
            [(fact.left, fact.right), (fact.right, fact.left)] if isinstance(fact, Equation) else []
        )
        named = {
            letter: measure
            for measure, letter in sides
            if isinstance(letter, Unknown) and counts[letter.name] == 1
            if list(numbers_in(measure)) != [measure]
        }
        meanings.update(named.items())
        kept += [] if named else [premise]
    goal = substitute(resolved.goal, lambda leaf: meanings.get(leaf, leaf))
    return replace(resolved, premises=tuple(kept), goal=goal)


def _unknowns(item: Fact | Expression) -> list[str]:
    nodes = (node for number in numbers_in(item) for node in walk(number))
    return [node.name for node in nodes if isinstance(node, Unknown)]
