"""The figure that goes with a solution: the picture as it was understood, or else the constructed
figure, with the steps' letters and construction lines."""

from __future__ import annotations

import cmath
import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from geotrace.algebra.expression import Part, length
from geotrace.figure import plane
from geotrace.figure.facts import Equation, parts_of
from geotrace.figure.figure import Figure, Mark, NamedPoint
from geotrace.figure.geometry import Arc, Circle, Point, Segment, bearing
from geotrace.figure.lettering import COINED
from geotrace.figure.problem import Given, Problem, Ring, Run
from geotrace.solver.captioning import marks_of, measured_segments, with_measures
from geotrace.solver.derivation.naming import Additions
from geotrace.solver.resolved import Premise, Resolved

# The drawing's longer side, and the room round it for writing, in pixels.
SIZE, MARGIN = 300, 64
# A constructed figure that is thinner than this, against its length, has no room for writing.
THIN = 0.15
# A line within so many degrees of level or upright was meant to be so.
SQUARE = 2.0
# Drawn lines that meet at fewer degrees than this do not show where a point on both is.
GLANCING = 10.0
_SLICES = ("sector", "major_sector", "semicircle")


def illustrate(
    problem: Problem, resolved: Resolved | None, additions: Additions, letters: Mapping[str, str]
) -> Figure | None:
    """The figure, or None for a problem that has none or whose facts fit none."""
    is_pictured = bool(problem.points) and not problem.is_sketch
    spots = additions.placed(_spots(problem, resolved))
    lines = problem.lines if is_pictured or resolved is None else resolved.lines
    rings = [r for r in (resolved or problem).circles if r.center in spots]
    premises = resolved.premises if resolved else [Premise(g.fact, g) for g in problem.facts]
    premises = [p for p in premises if all(spots.keys() >= set(q.points) for q in parts_of(p.fact))]
    heights = (Equation(length(*ends), value) for ends, value in additions.heights.items())
    premises += [Premise(fact, Given(fact, "question")) for fact in heights]
    stated = [*(resolved.lines if resolved else ()), *measured_segments(premises)]
    runs = {run: any(set(run) <= set(other) for other in problem.dashed) for run in lines}
    extras = (additions.heights, True), (stated, is_pictured), (additions.segments, True)
    for extra, dashed in extras:
        for run in extra:
            if not any(set(run) <= set(other) for other in runs):
                runs[run] = dashed
    runs = {run: dashed for run, dashed in runs.items() if spots.keys() >= set(run)}
    if not runs and not rings:
        return None

    curves = [curve for ring in rings for curve in _curves(ring, spots, problem, is_pictured)]
    place, scale, width, height = _frame(spots, curves)
    at = {name: place(spot) for name, spot in spots.items()}
    names = {name: letters.get(name, name) for name in at}
    is_hidden = {
        n: n == names[n] and (n in problem.unlabelled or _is_coined(n, problem)) for n in at
    }
    feet = [(parents[0], foot, *parents[1:]) for foot, parents in additions.points.items()]
    marks = [
        *marks_of(premises, list(runs)),
        *(Mark("right_angle", (p, foot, a)) for p, foot, a, *rest in feet if len(rest) == 1),
    ]
    ends = {run: plane.in_order(run, spots) for run in runs}
    moved = [
        replace(c, center=place(plane.to_spot(c.center)), radius=c.radius * scale) for c in curves
    ]

    def outline(points: tuple[Point, ...]) -> tuple[Point, ...]:
        return tuple(place(plane.to_spot(point)) for point in points)

    figure = Figure(
        width,
        height,
        points=tuple(NamedPoint(names[n], *at[n], labelled=not is_hidden[n]) for n in at),
        segments=tuple(
            Segment(at[ends[r][0]], at[ends[r][-1]], dashed) for r, dashed in runs.items()
        ),
        circles=tuple(curve for curve in moved if isinstance(curve, Circle)),
        arcs=tuple(curve for curve in moved if isinstance(curve, Arc)),
        marks=tuple(replace(m, points=tuple(names[n] for n in m.points)) for m in marks),
        regions=tuple(
            replace(
                region, outline=outline(region.outline), holes=tuple(map(outline, region.holes))
            )
            for region in (problem.regions if is_pictured else ())
        ),
    )
    numbered = resolved.parts.angles if resolved and resolved.parts else {}
    numbered = {name: corner for name, corner in numbered.items() if at.keys() >= set(corner)}
    return with_measures(figure, premises, at, problem.unit, numbered)


def _is_coined(name: str, problem: Problem) -> bool:
    return bool(COINED.fullmatch(name)) and name not in problem.points


def _spots(problem: Problem, resolved: Resolved | None) -> dict[str, complex]:
    """Where each point goes: as drawn if there is a picture, and else as constructed."""
    drawn = plane.to_spots(problem.points)
    if resolved is None:
        return drawn
    built = plane.to_spots(resolved.points)
    if len(shared := [name for name in built if name in drawn]) < 2:
        return _levelled(built, resolved)
    source, target = (sum(spots[name] for name in shared) / len(shared) for spots in (built, drawn))
    spread = sum(abs(built[name] - source) ** 2 for name in shared) or 1.0
    turn = sum((drawn[n] - target) * (built[n] - source).conjugate() for n in shared) / spread
    fitted = {name: target + turn * (spot - source) for name, spot in built.items()}
    if problem.is_sketch and not _is_thin(fitted):
        return turned_like(fitted, drawn, problem.lines)
    for name in built.keys() - drawn.keys():
        through = ([p for p in run if p in drawn] for run in resolved.lines if name in run)
        runs = [run for run in through if len(run) > 1]
        run, ends = runs[0] if runs else [], [drawn[p] for r in runs[:2] for p in (r[0], r[-1])]
        if len(runs) > 1 and plane.slant(ends[1] - ends[0], ends[3] - ends[2]) > GLANCING:
            fitted[name] = plane.meet(*ends)
        elif run:
            share = plane.along(built[name], built[run[0]], built[run[-1]]).real
            fitted[name] = drawn[run[0]] + share * (drawn[run[-1]] - drawn[run[0]])
        for ring in resolved.circles:
            if name in ring.points and ring.center in drawn and ring.ink:
                middle = math.radians(sum(ring.ink[0]) / 2)
                fitted[name] = drawn[ring.center] + cmath.rect(
                    _radius(ring, problem, drawn), middle
                )
            elif name in ring.points and ring.center in drawn and not run:
                heading = cmath.phase(fitted[name] - drawn[ring.center])
                fitted[name] = drawn[ring.center] + cmath.rect(
                    _radius(ring, problem, drawn), heading
                )
    return fitted | drawn


def turned_like(spots: plane.Spots, drawn: plane.Spots, lines: Sequence[Run]) -> dict[str, complex]:
    """A figure turned so that the longest line that was drawn level, or else upright, is so again.
    With no such line, it is turned to fit the drawing best."""
    shared = [name for name in spots if name in drawn]
    steps = [
        (drawn[run[-1]] - drawn[run[0]], spots[run[-1]] - spots[run[0]])
        for run in lines
        if run[0] in shared and run[-1] in shared
    ]
    source, target = (sum(each[name] for name in shared) / len(shared) for each in (spots, drawn))
    turn = sum((drawn[name] - target) * (spots[name] - source).conjugate() for name in shared)
    for way in (1j, 1):
        if square := [pair for pair in steps if plane.slant(pair[0], way) < SQUARE]:
            was, now = max(square, key=lambda pair: abs(pair[0]))
            turn = math.copysign(1, (was / way).real) * way * now.conjugate()
    return {name: spot * cmath.rect(1, cmath.phase(turn)) for name, spot in spots.items()}


def _radius(ring: Ring, problem: Problem, spots: Mapping[str, complex]) -> float:
    """A circle's radius among these spots."""
    rim = [abs(spots[name] - spots[ring.center]) for name in ring.points if name in spots]
    return sum(rim) / len(rim) if rim else ring.radius or plane.extent(spots.values()) / 2


def _is_thin(spots: Mapping[str, complex]) -> bool:
    order = plane.in_order(spots, spots)
    offsets = [plane.along(spot, spots[order[0]], spots[order[-1]]).imag for spot in spots.values()]
    return 1e-6 < max(offsets) - min(offsets) < THIN


def _levelled(spots: dict[str, complex], resolved: Resolved) -> dict[str, complex]:
    """The figure turned to stand on the longest side of its first polygon, or its longest line."""
    sides: list[Run] = [(run[0], run[-1]) for run in resolved.lines]
    sides = list(plane.sides(resolved.polygons[0])) if resolved.polygons else sides
    if resolved.conditions or resolved.turns or not sides:
        return spots
    a, b = (
        spots[name] for name in max(sides, key=lambda s: round(abs(spots[s[0]] - spots[s[1]]), 6))
    )
    level = {name: plane.along(spot, a, b) for name, spot in spots.items()}
    is_below = sum(spot.imag for spot in level.values()) < 0
    return {name: spot.conjugate() if is_below else spot for name, spot in level.items()}


def _curves(
    ring: Ring, spots: Mapping[str, complex], problem: Problem, is_pictured: bool
) -> list[Circle | Arc]:
    """A circle, or the arcs of it that are drawn or that the question speaks of."""
    center = Point(spots[ring.center].real, -spots[ring.center].imag)
    radius = _radius(ring, problem, spots)
    if is_pictured and (drawn := [c for c in problem.circles if c.center == ring.center]):
        radius = min((c.radius or radius for c in drawn), key=lambda size: abs(size - radius))
    spans = list(ring.ink)
    if not is_pictured:
        items = [
            *(given.fact for given in problem.facts),
            *([problem.goal] if problem.goal else []),
        ]
        slices = [part for item in items for part in parts_of(item) if part.kind in _SLICES]
        spans = [span for part in slices if (span := _span(part, ring, spots))][:1] or spans
    return [Arc(center, radius, *span) for span in spans] or [Circle(center, radius)]


def _span(part: Part, ring: Ring, spots: Mapping[str, complex]) -> tuple[float, float] | None:
    ends = [name for name in part.points if name != ring.center]
    if len(ends) != 2 or not set(ends) <= set(ring.points):
        return None
    start, end = (
        bearing((0, 0), ((z := spots[n] - spots[ring.center]).real, -z.imag)) for n in ends
    )
    is_anticlockwise = ((end - start) % 360 < 180) == (part.kind == "sector")
    if part.kind == "semicircle":
        others = sum(spot - spots[ring.center] for spot in spots.values())
        is_anticlockwise = (others / (spots[ends[0]] - spots[ring.center])).imag <= 1e-9
    start, end = (start, end) if is_anticlockwise else (end, start)
    return start, start + (end - start) % 360


def _frame(
    spots: Mapping[str, complex], curves: list[Circle | Arc]
) -> tuple[Callable[[complex], Point], float, int, int]:
    """Where a spot goes on the page, the scale, and the page's width and height."""
    reach = list(spots.values())
    for curve in curves:
        turns = [t for t in range(0, 360, 15) if isinstance(curve, Circle) or curve.covers(t)]
        reach += [
            plane.to_spot(curve.center) + cmath.rect(curve.radius, math.radians(t)) for t in turns
        ]
    xs, ys = [spot.real for spot in reach], [spot.imag for spot in reach]
    scale, left, top = SIZE / plane.extent(reach), min(xs), max(ys)

    def place(spot: complex) -> Point:
        return Point(MARGIN + scale * (spot.real - left), MARGIN + scale * (top - spot.imag))

    far = place(complex(max(xs), min(ys)))
    return place, scale, round(far.x) + MARGIN, round(far.y) + MARGIN
