"""Capitals for the points that have no letter."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import count

from geotrace.algebra.expression import Expression, Measure, Part, Unknown, substitute
from geotrace.figure import plane
from geotrace.figure.facts import Equation, Fact, Relation, parts_of, with_sides
from geotrace.figure.problem import Problem, Run

# I looks like a 1, and O is kept for a centre.
CAPITALS = "ABCDEFGHJKLMNPQRSTUVWXYZ"
COINED = re.compile(r"[A-Z][0-9]+")
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def free_letters(problem: Problem) -> dict[str, str]:
    """A capital for each unlabelled point, in order round each shape.

    They depend on the picture and the question alone, so that a user's facts can use them.
    """
    parts, taken = _stated_parts(problem), capitals_in_use(problem)
    walk = list(dict.fromkeys(_walk(problem)))
    shapes = (part.points for part in parts if part.kind == "polygon")
    polygons = [name for shape in shapes for name in _as_walked(shape, walk, problem)]
    centers = [ring.center for ring in problem.circles]
    centers += [part.names[0] for part in parts if part.kind == "circle" and len(part.names) == 1]
    ruled = problem.rulings.letters
    letters = {name: new for name, new in ruled if name in problem.unlabelled and new not in taken}
    taken |= {new for _, new in ruled}
    for name, letter in _facing_sides(problem):
        if name in problem.unlabelled and name not in letters and letter not in taken:
            letters[name] = letter
            taken.add(letter)
    for name in (*centers, *polygons, *walk, *sorted(problem.unlabelled)):
        if name in problem.unlabelled and name not in letters:
            letters[name] = spare_letter(taken, "OQ" if name in centers else "")
            taken.add(letters[name])
    return letters


def _facing_sides(problem: Problem) -> Iterator[tuple[str, str]]:
    """A triangle's vertex that faces a side marked a, b or c, with that side's capital."""
    for given in (given for given in problem.facts if given.origin == "picture"):
        match given.fact:
            case Equation(Measure("length", (side,)), Unknown("a" | "b" | "c" as letter)):
                ends = set(side.points)
                joined = (
                    {
                        name
                        for run in problem.lines
                        if end in run and not ends <= set(run)
                        for name in run
                    }
                    for end in ends
                )
                if len(ends) == 2 and len(facing := set.intersection(*joined)) == 1:
                    yield facing.pop(), letter.upper()


def capitals_in_use(problem: Problem) -> set[str]:
    """The names of a problem's points, and the capitals in what was not understood of it, which
    may stand for anything: "D is the diameter"."""
    unread = "".join(re.findall(r"\b[A-Z]+\b", " ".join(problem.unread)))
    return {*problem.points, *unread, *(name for p in _stated_parts(problem) for name in p.points)}


def _stated_parts(problem: Problem) -> list[Part]:
    stated = [given.fact for given in problem.facts if given.origin != "user"]
    items = [*stated, *problem.claims, *([problem.goal] if problem.goal else [])]
    return [part for item in items for part in parts_of(item)]


def spare_letter(taken: Collection[str], preferred: str = "") -> str:
    """The first capital that is free, or else A₁, A₂, …"""
    numbered = (f"A{n}".translate(_SUBSCRIPTS) for n in count(1))
    plain = (letter for letter in preferred + CAPITALS if letter not in taken)
    return next(plain, None) or next(name for name in numbered if name not in taken)


def lettered(text: str, letters: Mapping[str, str]) -> str:
    """The text with these letters for the points that it names.

    >>> lettered("∠P1P12P2 = 2P1P2", {"P1": "A", "P2": "B", "P12": "C"})
    '∠ACB = 2AB'
    """
    return COINED.sub(lambda match: letters.get(match[0], match[0]), text)


def renamed(fact: Fact, names: Mapping[str, str]) -> Fact:
    """A fact with other names for some of its points."""

    def part(old: Part) -> Part:
        return replace(old, names=tuple(names.get(name, name) for name in old.names))

    def leaf(old: Expression) -> Expression:
        return replace(old, args=tuple(map(part, old.args))) if isinstance(old, Measure) else old

    if isinstance(fact, Relation):
        return replace(fact, args=tuple(map(part, fact.args)))
    return with_sides(fact, lambda side: substitute(side, leaf))


def _as_walked(corners: Run, walk: Sequence[str], problem: Problem) -> Run:
    """A pictured polygon from the corner that a walk round the picture meets first, and the same
    way round, so that a shape has the same letters whether or not the question speaks of it."""
    if problem.is_sketch or not corners or not set(corners) <= set(walk):
        return corners
    runs = [way[i:] + way[:i] for way in (corners, corners[::-1]) for i in range(len(corners))]
    return min(runs, key=lambda run: [walk.index(name) for name in run])


def _walk(problem: Problem) -> Iterator[str]:
    """The ends of the lines, from the top left and keeping to the outside; then the rest."""
    spots = plane.to_spots(problem.points)
    ends = [(run[0], run[-1]) for run in problem.lines if spots.keys() >= {run[0], run[-1]}]
    left = {name for pair in ends for name in pair}
    here, heading = "", 1j
    while left:
        onward = [b for pair in ends for a, b in (pair, pair[::-1]) if a == here and b in left]
        if onward:
            turns = {b: plane.turn(heading, 0, spots[b] - spots[here]) for b in onward}
            following = max(onward, key=turns.__getitem__)
            heading, here = spots[following] - spots[here], following
        else:
            here = min(sorted(left), key=lambda name: spots[name].real / 4 - spots[name].imag)
            heading = 1j
        left.remove(here)
        yield here
    yield from spots
