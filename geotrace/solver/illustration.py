"""The figure that goes with a solution: the picture as it was understood, or else the constructed
figure, with the steps' letters and construction lines."""

from __future__ import annotations

import cmath
import math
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
from geotrace.figure.geometry import Arc, Circle, Segment
from geotrace.figure.lettering import COINED, capitals_in_use, spare_letter
from geotrace.figure.moving import Move
from geotrace.figure.problem import Given, Problem, Run
from geotrace.solver.captioning import captioned, captions, covers, marks_of, measured_segments
from geotrace.solver.curves import curves_of, radius_of, recentred, sector_edges
from geotrace.solver.derivation.naming import Additions
from geotrace.solver.derivation.quantities import SUBSCRIPTS
from geotrace.solver.resolved import Premise, Resolved
from geotrace.solver.standing import set_apart, stood_up
from geotrace.solver.strays import strays_in

# In pixels: the drawing's longer side (the next is tried if the writing does not fit), the room
# round its writing, and the width of its lines.
SIZES, MARGIN, LINE_WIDTH = (300, 420, 560), 16, 1.3
# A drawing that is so many times as wide as it is high starts at the second size.
WIDE = 2.0
# A constructed figure that is thinner than this, against its length, has no room for writing.
THIN = 0.15
# A line within so many degrees of level or upright was meant to be so.
SQUARE = 2.0
# Drawn lines that meet at fewer degrees than this do not show where a point on both is.
GLANCING = 10.0
# A constructed point that a picture would put further than this from its true place along its line,
# as a share of the line's length, makes the figure contradict the steps.
MISPLACED = 0.25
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
    spots = _spots(problem, resolved, additions)
    if is_pictured and resolved and _misleads(spots, problem, resolved, additions):
        true = additions.placed(plane.to_spots(resolved.points))
        spots = turned_like(true, plane.to_spots(problem.points), problem.lines)
        problem = replace(problem, circles=())
    names = {name: letters.get(name, name) for name in spots}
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
    strays = (
        [*map(set, strays_in(problem, resolved, additions))] if is_pictured and resolved else []
    )
    runs = {
        r: dashed for r, dashed in runs.items() if spots.keys() >= set(r) and set(r) not in strays
    }
    rings = [r for r in (resolved or problem).circles if r.center in spots]
    rings = recentred(rings, problem, spots) if is_pictured else rings
    if not runs and not rings:
        return None

    for name in _ends_within(measured_segments(measured), spots, runs):
        if name in hidden:
            is_center = any(ring.center == name for ring in rings)
            taken = {*names.values(), *capitals_in_use(problem)}
            names[name] = spare_letter(taken, "OQ" * is_center)
            hidden.remove(name)
    needed = {name for run in runs for name in run}.union(*(r.points for r in rings))
    needed.update(name for p in premises for part in parts_of(p.fact) for name in part.points)
    idle = hidden.intersection(set().union(*strays)) - needed - {ring.center for ring in rings}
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
        regions=tuple(map(lightened, problem.regions if is_pictured else ())),
    )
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
    and without the ticks of lengths that are not drawn, or whose parts have ticks of their own."""
    lines = figure.segments
    kept = [s for s in lines if not (s.dashed and any(covers(other, s) for other in lines))]
    ticks = [m for m in figure.marks if m.kind == "tick"]
    spans = [Segment(*scene.positions(figure, mark.points)) for mark in ticks]  # type: ignore[arg-type]
    unclear = {
        mark.count
        for mark, span in zip(ticks, spans, strict=True)
        if any(covers(span, other) for other in spans)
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


def _spots(problem: Problem, resolved: Resolved | None, additions: Additions) -> dict[str, complex]:
    """Where each point goes: as drawn if there is a picture, and else as constructed."""
    drawn = plane.to_spots(problem.points)
    if resolved is None:
        return additions.placed(drawn)
    built = plane.to_spots(resolved.points)
    if len(drawn.keys() & built.keys()) < 2:
        return stood_up(additions.placed(built), problem, resolved, additions)
    return set_apart(additions.placed(_as_drawn(problem, resolved)), problem, resolved, additions)


def _misleads(
    spots: plane.Spots, problem: Problem, resolved: Resolved, additions: Additions
) -> bool:
    """Whether a picture is so far out of scale that a construction would fall elsewhere in it, and
    can be drawn afresh. Shading and arcs are known only where the picture has them."""
    if problem.regions or any(ring.ink or not ring.points for ring in resolved.circles):
        return False
    true = additions.placed(plane.to_spots(resolved.points))
    for name, (*_, a, b) in additions.points.items():
        shown, due = (plane.along(at[name], at[a], at[b]).real for at in (spots, true))
        if (0 < shown < 1) != (0 < due < 1) or abs(shown - due) > MISPLACED and not _is_thin(true):
            return True
    return False


def _as_drawn(problem: Problem, resolved: Resolved) -> dict[str, complex]:
    """The drawing's points, and among them those that only the construction has."""
    drawn, built = plane.to_spots(problem.points), plane.to_spots(resolved.points)
    shared = [name for name in built if name in drawn]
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
                    radius_of(ring, problem, drawn), middle
                )
            elif name in ring.points and ring.center in drawn and not run:
                heading = cmath.phase(fitted[name] - drawn[ring.center])
                fitted[name] = drawn[ring.center] + cmath.rect(
                    radius_of(ring, problem, drawn), heading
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


def _is_thin(spots: Mapping[str, complex]) -> bool:
    order = plane.in_order(spots, spots)
    offsets = [plane.along(spot, spots[order[0]], spots[order[-1]]).imag for spot in spots.values()]
    return 1e-6 < max(offsets) - min(offsets) < THIN
