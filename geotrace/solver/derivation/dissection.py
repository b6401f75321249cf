"""Cut a composite shape into the fewest pieces that have an area formula, or complete it to one."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import combinations, islice
from typing import NamedTuple

from geotrace.figure import plane
from geotrace.figure.problem import Run
from geotrace.solver.derivation.sketch import FLAT, Sketch

MAX_CORNERS, MAX_PIECES = 12, 4
# So many dissections of one shape are drawn, of so many that are looked at.
DRAWN, LOOKED_AT = 3, 200


class _Corner(NamedTuple):
    """A corner by its name, or by the two lines that meet there; and the line that leaves it."""

    at: complex
    name: Run
    onward: Run


_Outline = tuple[_Corner, ...]
_Pieces = tuple[tuple[int, _Outline], ...]


def cuts(s: Sketch) -> list[Run]:
    """Draw the best dissections of each shape whose area matters, and note them in the sketch."""
    for polygon in s.measured:
        for before, corner, after in plane.corners(polygon):
            if not s.turn(before, corner, after):
                s.join(before, after)
        names = polygon if s.signed_area(polygon) > 0 else polygon[::-1]
        outline = tuple(_Corner(s.at[a], (a,), (a, b)) for a, b in plane.sides(names))
        if len(names) > MAX_CORNERS or _effort(s, outline) is not None:
            continue
        found = [
            *_completions(s, outline),
            *islice(_dissections(s, outline, MAX_PIECES), LOOKED_AT),
        ]
        found.sort(key=lambda pieces: sum(_effort(s, piece) or 0 for _, piece in pieces))
        for pieces in found[:DRAWN]:
            drawn = [(sign, _draw(s, piece)) for sign, piece in pieces]
            if all(names for _, names in drawn):
                s.dissections.append((polygon, drawn))
    return []


def _draw(s: Sketch, piece: _Outline) -> Run:
    names = []
    for corner in piece:
        name = corner.name[0] if len(corner.name) == 1 else s.cross(*corner.name)
        if name is None:
            return ()
        names.append(name)
    for pair in plane.sides(names):
        s.join(*pair)
    return s.corners(tuple(names))


def _bend(outline: _Outline, i: int) -> float:
    """The sine of the turn at a corner: positive to the left, as at all of a convex outline's."""
    before, here, after = (outline[(i + k) % len(outline)].at for k in (-1, 0, 1))
    step = (after - here) / (here - before)
    return step.imag / abs(step)


def _straightened(s: Sketch, outline: _Outline) -> _Outline:
    """The outline without the corners where it is known to go straight on."""
    return tuple(
        corner
        for i, corner in enumerate(outline)
        if not set(corner.onward) <= set(s.line(*outline[i - 1].onward) or outline[i - 1].onward)
    )


def _effort(s: Sketch, outline: _Outline) -> float | None:
    """How hard a piece's formula is, a rectangle's being 1; None if it has none."""
    slack = max(FLAT, s.tolerance)
    bends = [_bend(outline, i) for i in range(len(outline))]
    if len(outline) not in (3, 4) or min(bends) < slack:
        return None
    right = sum(bend > 1 - slack**2 for bend in bends)
    if len(outline) == 3:
        return 1.1 if right else 1.4
    a, b, c, d = (corner.at for corner in outline)
    if min(plane.slant(b - a, c - d), plane.slant(c - b, d - a)) > 90 * slack:
        return None
    return 1.0 if right == 4 else 1.3


def _dissections(s: Sketch, outline: _Outline, most: int) -> Iterator[_Pieces]:
    if _effort(s, outline) is not None:
        yield ((1, outline),)
        return
    for halves in _halves(s, outline) if most > 1 else ():
        first, second = (_straightened(s, half) for half in halves)
        for some in islice(_dissections(s, first, most - 1), 1):
            for others in islice(_dissections(s, second, most - len(some)), DRAWN):
                yield some + others


def _halves(s: Sketch, outline: _Outline) -> Iterator[tuple[_Outline, _Outline]]:
    """The ways to cut at the first reflex corner, or else along a diagonal."""
    count = len(outline)
    reflex = next((i for i in range(count) if _bend(outline, i) < -FLAT), None)
    if reflex is not None:
        turned = outline[reflex:] + outline[:reflex]
        for back, line in ((turned[-1], turned[-1].onward), (turned[1], turned[0].onward)):
            yield from _extended(s, turned, turned[0].at - back.at, line)
    for i, j in combinations(range(count), 2):
        ends = outline[i].name + outline[j].name
        if reflex in (None, i, j) and 1 < j - i < count - 1 and len(ends) == 2:
            first = (*outline[i:j], outline[j]._replace(onward=ends))
            second = (*outline[j:], *outline[:i], outline[i]._replace(onward=ends))
            if _is_natural(s, outline, ends) and _is_inside(outline, i, j):
                yield first, second


def _is_natural(s: Sketch, outline: _Outline, ends: Run) -> bool:
    """Whether a diagonal is drawn already, or runs along or across a side."""
    slants = [
        plane.slant(s.at[ends[1]] - s.at[ends[0]], b.at - a.at) for a, b in plane.sides(outline)
    ]
    return s.joined(*ends) or any(min(x, 90 - x) <= 90 * max(FLAT, s.tolerance) for x in slants)


def _is_inside(outline: _Outline, i: int, j: int) -> bool:
    start, end = outline[i].at, outline[j].at
    spots = [corner.at for corner in outline]
    hits = [t for t, _ in _hits(outline, start, end - start) if t < 1 - FLAT]
    return not hits and plane.contains(spots, (start + end) / 2)


def _hits(outline: _Outline, start: complex, heading: complex) -> list[tuple[float, int]]:
    """How far along a ray it meets each side, nearest first, in lengths of its heading."""
    found = []
    for index, (a, b) in enumerate(plane.sides(outline)):
        p, q = (a.at - start) / heading, (b.at - start) / heading
        if abs(p.imag - q.imag) > FLAT * abs(p - q):
            share = p.imag / (p.imag - q.imag)
            if -FLAT <= share <= 1 + FLAT and (t := (p + share * (q - p)).real) > FLAT:
                found.append((t, index))
    return sorted(found)


def _extended(
    s: Sketch, outline: _Outline, heading: complex, line: Run
) -> Iterator[tuple[_Outline, _Outline]]:
    """The two pieces that a side makes if it goes on from the first corner."""
    for t, index in _hits(outline, outline[0].at, heading)[:1]:
        at, side = outline[0].at + t * heading, outline[index].onward
        if all(abs(at - corner.at) > FLAT * s.size for corner in outline):
            first = (*outline[: index + 1], _Corner(at, line + side, line))
            rest = (*outline[index + 1 :], outline[0]._replace(onward=line))
            yield first, (_Corner(at, line + side, side), *rest)


def _completions(s: Sketch, outline: _Outline) -> Iterator[_Pieces]:
    """The shape as a whole less one corner, which has one side or two."""
    for gap in (1, 2):
        for i in range(len(outline) if len(outline) > gap + 3 else 0):
            before, *notch = (outline[i:] + outline[:i])[: gap + 2]
            rest = (outline[i:] + outline[:i])[gap + 2 :]
            lines = before.onward + notch[-1].onward
            if (at := s.meeting_place(*lines)) is None or s.point_at(at) in [
                c.name[0] for c in outline
            ]:
                continue
            whole = (before, _Corner(at, lines, notch[-1].onward), *rest)
            missing = (notch[0], _Corner(at, lines, lines[2:]), *notch[:0:-1])
            if _effort(s, whole) is not None and _effort(s, missing) is not None:
                yield (1, whole), (-1, missing)
