"""Sides and angles that the words do not pin down, and the cases that they give rise to.

"One angle of an isosceles triangle" may be any of three, and "the largest angle" is whichever is no
smaller than the others. Each stands in the facts as a Slot until the whole question has been read.
"""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice, permutations, product

from geotrace.algebra.expression import Expression, Measure, Part, Unknown, angle, length, walk
from geotrace.figure.facts import Inequality
from geotrace.figure.kinds import SPOKEN

Family = tuple[Expression, ...]
Assignment = dict[Expression, Expression]
MOST_CASES = 24


@dataclass(frozen=True)
class Slot(Unknown):
    """One of some `members`: the `index`-th to be mentioned, or that of this rank in size.

    Rank 0 is the largest, and -1 the smallest. If the members `are_alike`, no fact but a mention
    tells them apart.
    """

    members: Family = ()
    index: int = 0
    is_ranked: bool = False
    are_alike: bool = False
    is_rest: bool = field(default=False, compare=False)


@dataclass(frozen=True)
class Relative(Unknown):
    """A triangle's member between two others, or its side or angle opposite to another."""

    corners: tuple[str, ...] = ()
    of: Family = ()


@dataclass(frozen=True)
class Derived(Relative):
    """The measure of this `kind` that is taken on some parts and then on a side or an angle."""

    kind: str = ""
    parts: tuple[Part, ...] = ()


def derived(kind: str, of: Expression, *parts: Part) -> Expression:
    """A measure that is taken on a side or an angle, whichever that turns out to be."""
    if isinstance(of, Measure):
        return Measure(kind, (*parts, *of.args))
    members = of.members if isinstance(of, Slot) else ()
    corners = [*getattr(of, "corners", ()), *(name for each in members for name in _names(each))]
    corners += [name for part in parts for name in part.points]
    return Derived(SPOKEN[kind], tuple(dict.fromkeys(corners)), (of,), kind, parts)


def placeholders(expressions: Iterable[Expression]) -> list[Slot | Relative]:
    found: list[Slot | Relative] = []
    for node in (node for expression in expressions for node in walk(expression)):
        if isinstance(node, Relative):
            found += placeholders(node.of)
        if isinstance(node, Slot | Relative):
            found.append(node)
    return list(dict.fromkeys(found))


def cases(
    found: Sequence[Slot | Relative],
    mentioned: Collection[Expression],
    stated: Collection[Expression],
) -> list[tuple[Assignment, list[Inequality]]]:
    """Each way to fill the slots, with the order of sizes that it needs.

    `mentioned` members were spoken of by their roles, and `stated` ones stand in some fact.
    """
    families: dict[tuple[Family, bool], list[Slot]] = {}
    for slot in (each for each in found if isinstance(each, Slot)):
        families.setdefault((slot.members, slot.is_ranked), []).append(slot)
    options = []
    first_rest = next((at for at, each in enumerate(found) if getattr(each, "is_rest", False)), 0)
    given = found[:first_rest]  # "the other angles" are other than these
    told_apart = {name for measure in mentioned for name in _names(measure)}
    fixed: list[set[str]] = []
    for (members, is_ranked), slots in sorted(families.items(), key=lambda item: item[0][1]):
        names = {name for member in members for name in _names(member)} or {str(members)}
        is_first = not any(names & other for other in fixed)
        is_free = (
            slots[0].are_alike
            and is_first
            and not any(m in mentioned or m in stated for m in members)
        )
        is_free = is_free and (len(members) == 2 or not names & told_apart)
        fixed.append(names)
        ways = _ranked(members, slots) if is_ranked else _dealt(members, slots, mentioned)
        options.append(
            list(islice(ways, 1 if is_free or len(members) > 3 and not is_ranked else None))
        )
    results = []
    for choice in islice(product(*options), MOST_CASES + 1):
        assignment = {slot: member for filled, _ in choice for slot, member in filled.items()}
        dealt = {
            (s.members, s.index): m
            for s, m in assignment.items()
            if isinstance(s, Slot) and not s.is_ranked
        }
        others = [m for s, m in assignment.items() if isinstance(s, Slot) and s.is_rest]
        ranked = [
            m for s, m in assignment.items() if isinstance(s, Slot) and s.is_ranked and s in given
        ]
        if len(set(dealt.values())) < len(dealt) or set(others) & set(ranked):
            continue
        for relative in (each for each in found if isinstance(each, Relative)):
            assignment[relative] = _related(relative, assignment)
        results.append((assignment, [fact for _, order in choice for fact in order]))
    return results


def _names(measure: Expression) -> tuple[str, ...]:
    return measure.args[0].points if isinstance(measure, Measure) else ()


Way = tuple[Assignment, list[Inequality]]


def _dealt(members: Family, slots: list[Slot], mentioned: Collection[Expression]) -> Iterator[Way]:
    """A side that is "the base" is not also "one side", while there are enough others."""
    free = [member for member in members if member not in mentioned]
    slots = sorted(slots, key=lambda slot: slot.index)
    indices = list(dict.fromkeys(slot.index for slot in slots))
    for chosen in permutations(free if len(free) >= len(indices) else members, len(indices)):
        yield {slot: chosen[indices.index(slot.index)] for slot in slots}, []


def _ranked(members: Family, slots: list[Slot]) -> Iterator[Way]:
    count = len(members)
    ranks = sorted({slot.index % count for slot in slots})
    if not set(ranks) <= {0, count - 1}:
        ranks = list(range(count))
    for chosen in permutations(members, len(ranks)):
        order = [
            Inequality(*((other, "≤", member) if rank == 0 else (member, "≤", other)))
            for rank, member in zip(ranks, chosen, strict=True)
            for other in members
            if other != member and rank in (0, count - 1)
        ]
        order += [Inequality(b, "≤", a) for a, b in zip(chosen[1:-1], chosen[2:-1], strict=False)]
        yield {slot: chosen[ranks.index(slot.index % count)] for slot in slots}, order


def _related(relative: Relative, assignment: Assignment) -> Expression:
    parts: list[Part] = []
    for each in relative.of:
        measure = assignment.get(each, each)
        assert isinstance(measure, Measure)
        parts.append(measure.args[0])
    if isinstance(relative, Derived):
        return Measure(relative.kind, (*relative.parts, *parts))
    if parts[0].kind == "angle":
        vertices = [part.names[len(part.names) // 2] for part in parts]
        return length(*(n for n in relative.corners if (n in vertices) == (len(parts) == 2)))
    shared = set(parts[0].names) & set(parts[-1].names)
    vertex = next(name for name in relative.corners if (name in shared) == (len(parts) == 2))
    start, end = (name for name in relative.corners if name != vertex)
    return angle(start, vertex, end)
