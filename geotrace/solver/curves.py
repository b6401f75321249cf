"""The circles and arcs of a solution's figure, drawn through the points that lie on them."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise

from geotrace.algebra.expression import Part
from geotrace.figure import plane
from geotrace.figure.facts import parts_of
from geotrace.figure.figure import Figure
from geotrace.figure.geometry import Arc, Circle, Point, Segment, bearing, polar
from geotrace.figure.problem import Problem, Ring, Run

# A circle's points agree on its radius if they are within this share of it.
AGREED = 0.08
# An arc that stops within so many degrees of one of its points was meant to end there.
OVERRUN = 15.0
# A side within so many degrees of the tangent runs smoothly into an arc, which cannot be told from
# the side for as many degrees as the second.
SMOOTH, PAST_A_SIDE = 6.0, 35.0
# A short arc's centre and radius may be misjudged by this share of the radius.
ASTRAY = 0.3
# A constructed point is on a circle if it is within this share of the radius.
ON_CIRCLE = 1e-4
_SLICES = ("sector", "major_sector", "semicircle")


def radius_of(ring: Ring, problem: Problem, spots: Mapping[str, complex]) -> float:
    """A circle's radius among these spots."""
    rim = [abs(spots[name] - spots[ring.center]) for name in ring.points if name in spots]
    return sum(rim) / len(rim) if rim else ring.radius or plane.extent(spots.values()) / 2


def curves_of(
    ring: Ring, spots: plane.Spots, problem: Problem, is_pictured: bool
) -> list[Circle | Arc]:
    """A circle, or the arcs of it that are drawn or that the question speaks of."""
    center = Point(spots[ring.center].real, -spots[ring.center].imag)
    radius, rim = radius_of(ring, problem, spots), [n for n in ring.points if n in spots]
    reaches = [abs(spots[name] - spots[ring.center]) for name in rim if name in problem.points]
    is_agreed = len(reaches) > 1 and max(reaches) - min(reaches) < AGREED * radius
    drawn = [c for c in problem.circles if c.center == ring.center]
    if is_pictured and drawn and not is_agreed:
        radius = min((c.radius or radius for c in drawn), key=lambda size: abs(size - radius))
    stops = [_heading(name, ring, spots) for name in rim]
    joins = [_heading(name, ring, spots) for name in rim if _runs_on(name, ring, spots, problem)]
    spans = [(_stopped(start, stops), _stopped(end, stops)) for start, end in ring.ink]
    spans = [_trimmed(*span, joins) for span in spans]
    spans = [
        new if new[1] - new[0] > OVERRUN else old for new, old in zip(spans, ring.ink, strict=True)
    ]
    if not is_pictured:
        spans = [span for p in _slices(problem) if (span := _span(p, ring, spots))][:1] or spans
    return [Arc(center, radius, *span) for span in spans] or [Circle(center, radius)]


def recentred(rings: Sequence[Ring], problem: Problem, spots: plane.Spots) -> list[Ring]:
    """The rings, with each arc whose centre was misjudged given to the question's own circle."""
    drawn, kept = {ring.center for ring in problem.circles}, list(rings)
    for ring in (ring for ring in rings if ring.center not in drawn):
        radius = radius_of(ring, problem, spots)
        for arc in (arc for arc in kept if arc.ink and arc.center in problem.unlabelled):
            gaps = abs(spots[arc.center] - spots[ring.center]), abs(arc.radius - radius)
            if max(gaps) < ASTRAY * radius:
                kept = [replace(r, ink=arc.ink) if r is ring else r for r in kept if r is not arc]
                break
    return kept


def sector_edges(problem: Problem) -> list[Run]:
    """The radii that bound the sectors that a problem names."""
    sectors = [p.points for p in _slices(problem) if p.kind != "semicircle" and len(p.points) == 3]
    return [pair for corner in sectors for pair in pairwise(corner)]


def _slices(problem: Problem) -> list[Part]:
    items = [*(given.fact for given in problem.facts), *([problem.goal] if problem.goal else [])]
    return [part for item in items for part in parts_of(item) if part.kind in _SLICES]


def _heading(name: str, ring: Ring, spots: plane.Spots) -> float:
    spoke = spots[name] - spots[ring.center]
    return bearing((0, 0), (spoke.real, -spoke.imag))


def _stopped(end: float, stops: Sequence[float]) -> float:
    """The end of an arc, moved to the nearest point if there is one close by.

    >>> _stopped(364.0, [0.0, 270.0]), _stopped(200.0, [0.0, 270.0])
    (360.0, 200.0)
    """
    gap = min(((stop - end + 180) % 360 - 180 for stop in stops), key=abs, default=0.0)
    return end + gap if abs(gap) < OVERRUN else end


def _runs_on(name: str, ring: Ring, spots: plane.Spots, problem: Problem) -> bool:
    """Whether a side ends at a point of a circle, along its tangent."""
    ends = (
        run[0] if run[-1] == name else run[-1] for run in problem.lines if name in (run[0], run[-1])
    )
    spoke = spots[name] - spots[ring.center]
    return any(
        end in spots and plane.slant(spots[end] - spots[name], spoke) > 90 - SMOOTH for end in ends
    )


def _trimmed(start: float, end: float, joins: Sequence[float]) -> tuple[float, float]:
    """An arc that runs on past both of the sides that it joins, cut back to them.

    >>> _trimmed(335.0, 566.0, [0.0, 180.0]), _trimmed(335.0, 566.0, [0.0])
    ((360.0, 540.0), (335.0, 566.0))
    """
    first = min(((join - start) % 360 for join in joins), default=360.0)
    last = min(((end - join) % 360 for join in joins), default=360.0)
    is_overrun = max(first, last) < PAST_A_SIDE and end - start - first - last > PAST_A_SIDE
    return (start + first, end - last) if is_overrun else (start, end)


def diameter_under(curve: Circle | Arc, figure: Figure) -> Iterator[Segment]:
    """A dashed diameter for a semicircle whose lettered centre would otherwise be on no line."""
    if isinstance(curve, Arc) and abs(curve.end - curve.start - 180) < OVERRUN:
        reach = AGREED * curve.radius
        is_lettered = any(p.labelled and p.position == curve.center for p in figure.points)
        if is_lettered and all(line.distance_to(curve.center) > reach for line in figure.segments):
            start, end = (polar(curve.center, curve.radius, a) for a in (curve.start, curve.end))
            yield Segment(start, end, dashed=True)


def _span(part: Part, ring: Ring, spots: Mapping[str, complex]) -> tuple[float, float] | None:
    ends = [name for name in part.points if name != ring.center]
    if len(ends) != 2 or not set(ends) <= set(ring.points):
        return None
    start, end = (_heading(name, ring, spots) for name in ends)
    is_anticlockwise = ((end - start) % 360 < 180) == (part.kind == "sector")
    if part.kind == "semicircle":
        others = sum(spot - spots[ring.center] for spot in spots.values())
        is_anticlockwise = (others / (spots[ends[0]] - spots[ring.center])).imag <= 1e-9
        for name in _inscribed(ends, ring, spots):
            is_anticlockwise = (_heading(name, ring, spots) - start) % 360 < 180
    start, end = (start, end) if is_anticlockwise else (end, start)
    return start, start + (end - start) % 360


def _inscribed(ends: Sequence[str], ring: Ring, spots: plane.Spots) -> list[str]:
    """The other points on the circle with this diameter, such as an inscribed square's corners.
    One alone must be said to be on it, since a semicircle may stand outside a hypotenuse."""
    center = spots[ring.center]
    radius = abs(spots[ends[0]] - center)
    others = (name for name in spots if name not in ends)
    found = [n for n in others if math.isclose(abs(spots[n] - center), radius, rel_tol=ON_CIRCLE)]
    return [name for name in found if len(found) > 1 or name in ring.points]
