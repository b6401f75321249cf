"""The figure that goes with a solution: the picture as it was understood, or else the constructed
figure, with the steps' letters and construction lines."""

from __future__ import annotations

from collections.abc import Collection, Container, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import count

from geotrace.algebra.expression import length
from geotrace.figure import plane
from geotrace.figure.drafting import scene
from geotrace.figure.drafting.fills import lightened
from geotrace.figure.drafting.placing import cropped
from geotrace.figure.facts import Equation, parts_of
from geotrace.figure.figure import Figure, Mark, NamedPoint
from geotrace.figure.geometry import Arc, Circle, Point, Segment
from geotrace.figure.lettering import COINED, capitals_in_use, spare_letter
from geotrace.figure.moving import Move
from geotrace.figure.problem import Given, Problem, Run
from geotrace.solver.captioning import (
    captioned,
    captions,
    covers,
    divides,
    marks_of,
    measured_segments,
)
from geotrace.solver.curves import curves_of, diameter_under, recentred, sector_edges
from geotrace.solver.derivation.naming import Additions
from geotrace.solver.derivation.quantities import SUBSCRIPTS
from geotrace.solver.notching import notched
from geotrace.solver.plotting import is_blot, misleads, spots_of, trued, turned_like
from geotrace.solver.resolved import Premise, Resolved
from geotrace.solver.strays import apart_in, idle_norths, strays_in

# In pixels: the drawing's longer side (the next is tried if the writing does not fit), the room
# round its writing, and the width of its lines.
SIZES, MARGIN, LINE_WIDTH = (300, 420, 560), 16, 1.3
# A drawing that is so many times as wide as it is high starts at the second size.
WIDE = 2.0
# A point is on a line if it is within this share of the line's length.
ON_LINE = 0.02


def illustrate(
    problem: Problem,
    resolved: Resolved | None,
    additions: Additions,
    letters: Mapping[str, str],
    unused: Container[Given] = (),
) -> Figure | None:
    """The figure, or None for a problem that has none or whose facts fit none. The measures of the
    `unused` facts are not written on it."""
    is_pictured = bool(problem.points) and not problem.is_sketch
    spots = spots_of(problem, resolved, additions)
    twins = {name: new for name, new in letters.items() if {name, new} <= spots.keys()}
    strays = list[set[str]]()
    if is_pictured and resolved:
        strays = [*map(set, strays_in(problem, resolved, additions, spots, unused))]
        if not twins and misleads(spots, problem, resolved, additions):
            true = additions.placed(plane.to_spots(resolved.points))
            spots = turned_like(true, plane.to_spots(problem.points), problem.lines)
            problem = replace(problem, circles=())
        elif not twins:
            lined = (run for run in problem.lines if set(run) not in strays)
            loose = set[str]().union(*strays).difference(*lined)
            spots = trued(spots, problem, resolved, additions, loose)
    for name, new in twins.items():
        spots[name] = spots[new] = spots[name if name in problem.points else new]
    notches = problem.notches if resolved and not problem.points else None
    notches = notches if notches and spots.keys() >= {*notches.sheet, *notches.piece} else None
    whole = dict(spots)
    left_out = {*(notches.piece if notches else ())}
    if resolved:
        left_out |= idle_norths(problem, resolved, letters)
        left_out |= (
            apart_in(problem, resolved, additions, letters, unused) if is_pictured else set()
        )
    spots = {name: spot for name, spot in spots.items() if name not in left_out}
    names = {name: name if name in twins else letters.get(name, name) for name in spots}
    hidden = {
        n for n in spots if n == names[n] and (n in problem.unlabelled or _is_coined(n, problem))
    }
    names |= _kept_apart(hidden, names.values())
    premises = resolved.premises if resolved else [Premise(g.fact, g) for g in problem.facts]
    premises = [p for p in premises if all(spots.keys() >= set(q.points) for q in parts_of(p.fact))]
    heights = (Equation(length(*ends), value) for ends, value in additions.heights.items())
    premises += [Premise(fact, Given(fact, "question")) for fact in heights]
    measured = [premise for premise in premises if premise.source not in unused]
    lines = problem.lines if is_pictured or resolved is None else resolved.lines
    runs = {run: any(set(run) <= set(other) for other in problem.dashed) for run in lines}
    stated = [run for run in (resolved.lines if resolved else ()) if len(set(run) - hidden) > 1]
    stated += measured_segments(measured)
    stated += [] if is_pictured or not resolved else sector_edges(problem)
    extras = (additions.heights, True), (stated, is_pictured), (additions.segments, True)
    for extra, dashed in extras:
        for run in extra:
            if not any(set(run) <= set(other) for other in runs):
                runs[run] = dashed
    kept = ((tuple(n for n in r if n in spots), d) for r, d in runs.items() if set(r) not in strays)
    runs = {run: dashed for run, dashed in kept if len(run) > 1}
    rings = [r for r in (resolved or problem).circles if r.center in spots]
    rings = recentred(rings, problem, spots) if is_pictured else rings
    if not runs and not rings or not is_pictured and not letters and is_blot(spots, hidden):
        return None

    for name in _ends_within(measured_segments(measured), spots, runs):
        if name in hidden:
            is_center = any(ring.center == name for ring in rings)
            taken = {*names.values(), *capitals_in_use(problem)}
            names[name] = spare_letter(taken, "OQ" * is_center)
            hidden.remove(name)
    spoken = {name for p in measured for part in parts_of(p.fact) for name in part.points}
    spoken.update(*additions.segments, *(resolved.polygons if resolved else ()))
    spoken.update(*(part.points for part in parts_of(resolved.goal)) if resolved else ())
    unsaid = problem.unlabelled & set().union(*strays) - spoken - {ring.center for ring in rings}
    idle = unsaid.difference(*runs, *(ring.points for ring in rings))
    hidden |= unsaid
    premises = [p for p in premises if all(idle.isdisjoint(q.points) for q in parts_of(p.fact))]
    at = plane.to_points({name: spot for name, spot in spots.items() if name not in idle})
    curves = [curve for ring in rings for curve in curves_of(ring, spots, problem, is_pictured)]
    feet = [(parents[0], foot, *parents[1:]) for foot, parents in additions.points.items()]
    marks = [
        *marks_of(premises, list(runs)),
        *(
            Mark("right_angle", _square(p, foot, line, spots))
            for p, foot, *line in feet
            if len(line) == 2
        ),
    ]
    ends = {run: plane.in_order(run, spots) for run in runs}
    drawing = Figure(
        1,
        1,
        points=tuple(NamedPoint(names[n], *at[n], labelled=n not in hidden) for n in at),
        segments=tuple(
            Segment(at[ends[r][0]], at[ends[r][-1]], dashed) for r, dashed in runs.items()
        ),
        circles=tuple(curve for curve in curves if isinstance(curve, Circle)),
        arcs=tuple(curve for curve in curves if isinstance(curve, Arc)),
        marks=tuple(replace(m, points=tuple(names[n] for n in m.points)) for m in marks),
        regions=lightened(problem.regions if is_pictured else ()),
    )
    diameters = [line for curve in curves for line in diameter_under(curve, drawing)]
    drawing = replace(drawing, segments=(*drawing.segments, *diameters))
    drawing = notched(drawing, notches, whole) if notches else drawing
    is_numbered = _speaks_of_numbered_angles(problem)
    numbered = resolved.parts.angles if resolved and resolved.parts and is_numbered else {}
    numbered = {name: corner for name, corner in numbered.items() if at.keys() >= set(corner)}
    box, tries = scene.bounds(drawing), []
    for size in SIZES[box.width > WIDE * box.height :]:
        scale = size / max(box.width, box.height)
        figure = _drawn_once(Move(xx=scale, yy=scale).figure(drawing))
        points = dict(zip(at, figure.points, strict=True))
        tries.append(captioned(figure, captions(measured, points, problem.unit, numbered)))
        if not tries[-1][1]:
            break
    figure, _ = min(tries, key=lambda each: each[1])
    return replace(cropped(figure, MARGIN), line_width=LINE_WIDTH)


def _kept_apart(hidden: Collection[str], names: Collection[str]) -> dict[str, str]:
    """Other names for the unlettered points that a stored figure would take for lettered ones,
    since it reads O1 as O₁."""
    stored = [name.translate(SUBSCRIPTS) for name in names]
    spare = (f"P{n}" for n in count(1) if f"P{n}".translate(SUBSCRIPTS) not in stored)
    return {n: next(spare) for n in sorted(hidden) if stored.count(n.translate(SUBSCRIPTS)) > 1}


def _ends_within(spans: Sequence[Run], spots: plane.Spots, runs: Collection[Run]) -> Iterator[str]:
    """The ends of measured spans past which a line runs on, with no other line to mark them, as a
    diameter does past the end of a radius. Without a letter, the measure is the whole line's."""
    ends = [plane.in_order(run, spots) for run in runs]
    for start, end in (way for span in spans for way in (span, span[::-1])):
        places = [
            [plane.along(spots[name], spots[run[0]], spots[run[-1]]) for name in (start, end)]
            for run in ends
            if spots[run[0]] != spots[run[-1]]
        ]
        through = [
            (p, q) for p, q in places if abs(q.imag) < ON_LINE and -ON_LINE < q.real < 1 + ON_LINE
        ]
        is_marked = any(abs(p.imag) > ON_LINE for p, _ in through)
        if not is_marked and any(ON_LINE < q.real < 1 - ON_LINE for _, q in through):
            yield end


def _square(apex: str, foot: str, line: Sequence[str], spots: plane.Spots) -> Run:
    """The right angle at a foot, on the side that has more of the line."""
    return apex, foot, max(line, key=lambda end: abs(spots[end] - spots[foot]))


def _drawn_once(figure: Figure) -> Figure:
    """The figure without the dashed lines that run along longer ones, whose gaps they would fill;
    and without the ticks of lengths that are not drawn, or that a lettered point divides, since
    they would be taken for a part's."""
    distinct: dict[frozenset[Point], Segment] = {}
    for line in figure.segments:
        distinct.setdefault(frozenset((line.start, line.end)), line)
    lines = distinct.values()
    kept = [s for s in lines if not (s.dashed and any(covers(other, s) for other in lines))]
    ticks = [m for m in figure.marks if m.kind == "tick"]
    spans = [Segment(*scene.positions(figure, mark.points)) for mark in ticks]  # type: ignore[arg-type]
    unclear = {
        mark.count
        for mark, span in zip(ticks, spans, strict=True)
        if any(covers(span, other) for other in spans)
        or any(divides(point.position, span) for point in figure.points if point.labelled)
        or not any(covers(line, Segment(span.at(0.25), span.at(0.75))) for line in lines)
    }
    marks = [m for m in figure.marks if m.kind != "tick" or m.count not in unclear]
    return replace(figure, segments=tuple(kept), marks=tuple(marks))


def _speaks_of_numbered_angles(problem: Problem) -> bool:
    """If it does not, a number in an angle is no use, and may well be a misread letter."""
    worded = [given.fact for given in problem.facts if given.origin != "picture"]
    items = [*worded, *problem.claims, *([problem.goal] if problem.goal else [])]
    return any(part.kind == "angle" and not part.points for i in items for part in parts_of(i))


def _is_coined(name: str, problem: Problem) -> bool:
    return bool(COINED.fullmatch(name)) and name not in problem.points
