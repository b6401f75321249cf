"""What hangs on what in a figure, so that it keeps its meaning when a point is dragged: a point
stays on its line, and a midpoint, a foot, a tangent and a diameter stay what they are."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import combinations

from geotrace.figure.figure import Figure, NamedPoint
from geotrace.figure.geometry import (
    Circle,
    Point,
    Segment,
    angle_between,
    bearing,
    circle_crossings,
    line_crossing,
    polar,
)
from geotrace.figure.incidence import tolerance

# Lines are square to within this many degrees: with a box in their corner, and with none.
BOXED_DEGREES, BARE_DEGREES = 5.0, 1.0
# A line within this angle of a circle's direction touches it: a crossing could vanish by rounding.
TANGENT_DEGREES = 15
# No point is tied to anything that would move it by more than this share of the tolerance, which
# comes to 0.9% of the drawing.
FURTHEST_MOVE = 0.6

Shape = Segment | Circle | Point


@dataclass(eq=False)
class Path:
    """A GeoGebra command on some points, which gives a line, a circle or a point.

    `arguments` is its argument list, with {0}, {1}, … for its `inputs`; by default just those.
    `shape` gives the result from their positions. `riders` are the points that are to stay on it.
    """

    command: str
    inputs: list[NamedPoint]
    shape: Callable[..., Shape]
    riders: list[NamedPoint] = field(default_factory=list)
    arguments: tuple[str, ...] = ()
    label: str = ""
    drawn: Shape | None = None


@dataclass(frozen=True)
class Tie:
    """A point, where it comes to lie, and the one or two paths that hold it there, if any."""

    point: NamedPoint
    position: Point
    paths: tuple[Path, ...] = ()


def circle_through(center: Point, rim: Point) -> Circle:
    return Circle(center, math.dist(center, rim))


def circumcircle(first: Point, second: Point, third: Point) -> Shape:
    middles = (
        _square_to(Segment(a, b).at(0.5), a, b) for a, b in ((first, second), (second, third))
    )
    center = line_crossing(*middles)
    return circle_through(center, first) if center else Segment(first, third)


def _square_to(through: Point, start: Point, end: Point) -> Segment:
    return Segment(through, polar(through, 1, bearing(start, end) + 90))


def constraints(figure: Figure, lines: Sequence[Path], circles: Sequence[Path]) -> list[Path]:
    """Hidden paths that keep the figure's relations. Points that they make into causes are taken
    off the riders of the lines that they now steer."""
    reach = FURTHEST_MOVE * tolerance(figure)
    found = [path for c in circles for line in lines for path in _on_circle(line, c, reach)]
    for line in lines:
        for point in (p for p in line.riders if p not in line.inputs):
            if not any(
                point in path.riders and point not in path.inputs
                for path in [*lines, *circles]
                if path is not line
            ):
                found += [*_middle(line, point, reach), *_feet(figure, line, point, lines)][:1]
    return found


def _on_circle(line: Path, circle: Path, reach: float) -> Iterator[Path]:
    center, ends = circle.inputs[0], line.inputs
    rim = [point for point in line.riders if point in circle.riders]
    if center in line.riders and len(rim) == 2:
        near, far = sorted(rim, key=lambda point: point is not circle.inputs[1])
        line.riders = [p for p in line.riders if p not in (center, near, far)]
        yield Path("Mirror", [near, center], lambda a, o: Segment(a, o).at(2), [far])
        return
    drawn = Segment(ends[0].position, ends[1].position)
    for touch in rim:
        if math.dist(touch.position, drawn.foot_of(center.position)) <= 2 * reach:
            line.riders.remove(touch)
            others = [end for end in ends if end is not touch]
            arguments = "{0}", "Segment[{1}, {0}]"
            yield Path(
                "OrthogonalLine",
                [touch, center],
                lambda t, o: _square_to(t, o, t),
                others,
                arguments,
            )


def _middle(line: Path, point: NamedPoint, reach: float) -> Iterator[Path]:
    others = dict.fromkeys([*line.inputs, *(p for p in line.riders if p is not point)])
    for ends in combinations(others, 2):
        if (
            math.dist(Segment(ends[0].position, ends[1].position).at(0.5), point.position)
            <= reach / 2
        ):
            yield Path("Midpoint", list(ends), lambda a, b: Segment(a, b).at(0.5), [point])


def _feet(figure: Figure, base: Path, point: NamedPoint, lines: Sequence[Path]) -> Iterator[Path]:
    is_boxed = any(m.kind == "right_angle" and m.points[1:2] == (point.name,) for m in figure.marks)
    for line in (line for line in lines if line is not base and point in line.inputs):
        drawn = (Segment(path.inputs[0].position, path.inputs[1].position) for path in (line, base))
        if 90 - angle_between(*drawn) <= (BOXED_DEGREES if is_boxed else BARE_DEGREES):
            apex = line.inputs[line.inputs[0] is point]
            arguments = "Line[{1}, {2}]", "{0}"
            yield Path(
                "ClosestPoint",
                [apex, *base.inputs],
                lambda c, a, b: Segment(a, b).foot_of(c),
                [point],
                arguments,
            )


def in_order(
    figure: Figure, points: Sequence[NamedPoint], paths: Sequence[Path]
) -> Iterator[Tie | Path]:
    """Each point and path after what it hangs on. In a ring of these, a point goes free."""
    reach = FURTHEST_MOVE * tolerance(figure)
    waiting, placed = list(paths), dict[NamedPoint, Point]()
    carriers = {
        p: [path for path in paths if p in path.riders and p not in path.inputs] for p in points
    }
    while carriers:
        point = min(carriers, key=lambda p: sum(path in waiting for path in carriers[p]))
        ties = _ties(point, [path for path in carriers.pop(point) if path not in waiting])
        tie = next(tie for tie in ties if math.dist(tie.position, point.position) <= reach)
        placed[point] = tie.position
        yield tie
        for path in [path for path in waiting if placed.keys() >= set(path.inputs)]:
            waiting.remove(path)
            path.drawn = path.shape(*(placed[p] for p in path.inputs))
            if not isinstance(path.drawn, Point):
                yield path


def _ties(point: NamedPoint, paths: Sequence[Path]) -> Iterator[Tie]:
    """The ways to hold a point, the firmest first."""
    here = point.position
    lines = [(path, path.drawn) for path in paths if isinstance(path.drawn, Segment)]
    rounds = [(path, path.drawn) for path in paths if isinstance(path.drawn, Circle)]
    yield from (Tie(point, path.drawn, (path,)) for path in paths if isinstance(path.drawn, Point))
    for (first, one), (second, other) in combinations(lines, 2):
        if (spot := line_crossing(one, other)) and _holds(first, spot) and _holds(second, spot):
            yield Tie(point, spot, (first, second))
    for path, line in lines:
        for around, circle in (pair for pair in rounds if pair[0].command == "Circle"):
            cuts = angle_between(line, Segment(circle.center, here)) < 90 - TANGENT_DEGREES
            spots = circle_crossings(line, circle) if cuts else []
            yield from (Tie(point, spot, (path, around)) for spot in spots if _holds(path, spot))
    for path, circle in rounds:
        yield Tie(point, polar(circle.center, circle.radius, bearing(circle.center, here)), (path,))
    yield from (Tie(point, line.foot_of(here), (path,)) for path, line in lines)
    yield Tie(point, here)


def _holds(path: Path, spot: Point) -> bool:
    """Whether a spot on a path's line is within its ends, if it has any."""
    line = path.drawn
    return path.command != "Segment" or isinstance(line, Segment) and 0 < line.fraction_of(spot) < 1
