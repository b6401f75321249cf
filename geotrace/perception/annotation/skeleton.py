"""The points where a figure's strokes end, cross and touch, and the parts that they bound."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import combinations, permutations
from typing import NamedTuple

import numpy as np

from geotrace.algebra.expression import Measure, Part, angle, length
from geotrace.figure.figure import Figure
from geotrace.figure.geometry import (
    Arc,
    Circle,
    Point,
    Segment,
    bearing,
    circle_crossings,
    line_crossing,
    polar,
)
from geotrace.figure.incidence import AT_CENTER, tolerance
from geotrace.figure.trace import Trace
from geotrace.perception.annotation.ink import Stroke

Round = Circle | Arc

# Ends and crossings closer than this many tolerances are one point.
SAME_POINT = 1.8
# Degrees. Rays closer than this are one ray, and an angle this close to 180° is a straight line.
SAME_DIRECTION = 3.0


@dataclass(eq=False)
class Node:
    """A point of the figure. `kind` is how it was found."""

    position: Point
    kind: str  # end, crossing, touch, dot, center, or label for one that only a letter shows
    dot: bool = False
    name: str = ""
    labelled: bool = False


class Ray(NamedTuple):
    """The way from a node along a segment: its bearing, and the nodes passed, nearest first."""

    bearing: float
    nodes: tuple[Node, ...]

    @property
    def target(self) -> Node:
        """The node that names the ray."""
        return next((node for node in self.nodes if node.labelled), self.nodes[0])


class Span(NamedTuple):
    """A part of a segment between two of its nodes, with the nodes inside it."""

    start: Node
    end: Node
    inner: tuple[Node, ...] = ()
    dashed: bool = False

    @property
    def segment(self) -> Segment:
        return Segment(self.start.position, self.end.position)

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(sorted((self.start.name, self.end.name)))

    @property
    def part(self) -> Part:
        return Part("segment", self.names)

    @property
    def measure(self) -> Measure:
        return length(*self.names)


class Wedge(NamedTuple):
    """The angle from one ray anticlockwise to another, across `inner` further rays and not
    across `outer` others."""

    vertex: Node
    first: Ray
    second: Ray
    inner: int
    outer: int = 0

    @property
    def sweep(self) -> float:
        return (self.second.bearing - self.first.bearing) % 360

    @property
    def bisector(self) -> float:
        return self.first.bearing + self.sweep / 2

    @property
    def rest(self) -> Wedge:
        """The rest of the full turn."""
        return Wedge(self.vertex, self.second, self.first, self.outer, self.inner)

    @property
    def names(self) -> tuple[str, ...]:
        first, second = sorted((self.first.target.name, self.second.target.name))
        return first, self.vertex.name, second

    @property
    def measure(self) -> Measure:
        return angle(*self.names)


class Bow(NamedTuple):
    """A part of a circle from one of its nodes anticlockwise to another."""

    circle: Round
    start: Node
    end: Node
    inner: tuple[Node, ...]

    @property
    def sweep(self) -> float:
        center = self.circle.center
        return (bearing(center, self.end.position) - bearing(center, self.start.position)) % 360

    @property
    def bisector(self) -> float:
        return bearing(self.circle.center, self.start.position) + self.sweep / 2

    @property
    def names(self) -> tuple[str, ...]:
        first, last = sorted((self.start.name, self.end.name))
        through = self.inner[:1] if self.sweep > 170 else ()
        return first, *(node.name for node in through), last

    @property
    def measure(self) -> Measure:
        major = self.sweep > 180 + SAME_DIRECTION and not self.inner
        return Measure("arc", (Part("major_arc" if major else "arc", self.names),))


def turn_between(first: float, second: float) -> float:
    """The smaller angle between two bearings."""
    return abs((first - second + 180) % 360 - 180)


def nearest_on(stroke: Stroke, point: Point) -> Point:
    """The point of a stroke that is nearest to a point."""
    if isinstance(stroke, Segment):
        return stroke.at(min(1.0, max(0.0, stroke.fraction_of(point))))
    direction = bearing(stroke.center, point)
    if isinstance(stroke, Arc) and not stroke.covers(direction):
        direction = min(stroke.start, stroke.end, key=lambda end: turn_between(end, direction))
    return polar(stroke.center, stroke.radius, direction)


class Skeleton:
    """A trace's nodes. Call `link` after the last node is added and before asking for parts."""

    def __init__(self, trace: Trace) -> None:
        self.segments = [segment for segment in trace.segments if segment.length > 0]
        rounds: list[Round] = [*trace.circles, *trace.arcs]
        self.rounds = [circle for circle in rounds if circle.radius > 0]
        self.strokes: list[Stroke] = [*self.segments, *self.rounds]
        self.tolerance = tolerance(Figure(0, 0, segments=trace.segments, circles=trace.circles))
        self.nodes: list[Node] = []
        self._on: dict[Node, set[int]] = {}
        self._add_ends()
        for first, second in combinations(range(len(self.strokes)), 2):
            self._add_meetings(first, second)
        for node in self.nodes:
            self._settle(node)
        self.link()

    def add(self, position: Point, kind: str) -> Node:
        """The node at a position: one that is already there, or a new one."""
        node = self.node_near(position, SAME_POINT * self.tolerance)
        if node is None:
            node = Node(position, kind)
            self.nodes.append(node)
            self._on[node] = {i for i, s in enumerate(self.strokes) if self.touches(s, position)}
        return node

    def mark_concentric_circles(self) -> None:
        """Give a point to each bare circle that shares its centre, so that a fact can name it."""
        for pair in combinations(self.rounds, 2):
            if math.dist(pair[0].center, pair[1].center) <= AT_CENTER * pair[0].radius:
                for circle in pair:
                    if not any(self.touches(circle, node.position) for node in self.nodes):
                        self.add(polar(circle.center, circle.radius, 180), "end")

    def node_near(self, position: Point, reach: float) -> Node | None:
        node = min(self.nodes, key=lambda n: math.dist(n.position, position), default=None)
        return node if node and math.dist(node.position, position) <= reach else None

    def center_of(self, circle: Round) -> Node | None:
        return self.node_near(circle.center, max(self.tolerance, AT_CENTER * circle.radius))

    def touches(self, stroke: Stroke, point: Point) -> bool:
        return math.dist(nearest_on(stroke, point), point) <= self.tolerance

    def strokes_at(self, node: Node) -> list[Stroke]:
        return [self.strokes[index] for index in sorted(self._on[node])]

    def _add_ends(self) -> None:
        for index, stroke in enumerate(self.strokes):
            if isinstance(stroke, Segment):
                ends = [stroke.start, stroke.end]
            elif isinstance(stroke, Arc):
                ends = [polar(stroke.center, stroke.radius, a) for a in (stroke.start, stroke.end)]
            else:
                continue
            for end in ends:
                self._on[self.add(end, "end")].add(index)

    def _add_meetings(self, one: int, other: int) -> None:
        first, second = self.strokes[one], self.strokes[other]
        shared = [node for node in self.nodes if {one, other} <= self._on[node]]
        meetings, kind = self._meetings(first, second)
        # Strokes that meet at a shallow angle cross far from where they are seen to meet.
        for node in shared:
            if meetings:
                meetings.remove(min(meetings, key=lambda p: math.dist(p, node.position)))  # noqa: B023
        for point in meetings:
            if self.touches(first, point) and self.touches(second, point):
                self._on[self.add(point, kind)] |= {one, other}

    def _meetings(self, first: Stroke, second: Stroke) -> tuple[list[Point], str]:
        if isinstance(second, Segment):
            crossing = line_crossing(first, second) if isinstance(first, Segment) else None
            return [crossing] if crossing else [], "crossing"
        if isinstance(first, Segment):
            foot = first.at(first.fraction_of(second.center))
            if abs(math.dist(foot, second.center) - second.radius) <= self.tolerance:
                return [foot], "touch"
            return circle_crossings(first, second), "crossing"
        large, small = sorted((first, second), key=lambda circle: -circle.radius)
        apart, toward = math.dist(large.center, small.center), bearing(large.center, small.center)
        if apart <= self.tolerance:
            return [], "crossing"
        if abs(abs(apart - large.radius) - small.radius) <= self.tolerance:
            return [polar(large.center, large.radius, toward)], "touch"
        cosine = (apart**2 + large.radius**2 - small.radius**2) / (2 * apart * large.radius)
        turns = [s * math.degrees(math.acos(cosine)) for s in (1, -1)] if abs(cosine) < 1 else []
        return [polar(large.center, large.radius, toward + turn) for turn in turns], "crossing"

    def _settle(self, node: Node) -> None:
        """Move a node to where it is nearest to all its strokes."""
        strokes = self.strokes_at(node)
        if len(strokes) > 1:
            for _ in range(3):
                feet = [nearest_on(stroke, node.position) for stroke in strokes]
                misses = [math.dist(foot, node.position) for foot in feet]
                if max(misses) < 0.3 * self.tolerance:
                    return
                x, y = np.average(feet, axis=0, weights=np.add(misses, 0.5 * self.tolerance))
                node.position = Point(float(x), float(y))

    def link(self) -> None:
        """Order the nodes along each stroke, and find the rays from each node."""
        members = [[n for n in self.nodes if i in self._on[n]] for i in range(len(self.strokes))]
        self.runs = [
            sorted(nodes, key=lambda node: segment.fraction_of(node.position))  # noqa: B023
            for segment, nodes in zip(self.segments, members, strict=False)
        ]
        self.rims = [
            sorted(nodes, key=lambda node: bearing(circle.center, node.position))  # noqa: B023
            for circle, nodes in zip(self.rounds, members[len(self.segments) :], strict=True)
        ]
        self.rays: dict[Node, list[Ray]] = {node: [] for node in self.nodes}
        for segment, run in zip(self.segments, self.runs, strict=True):
            forward = bearing(segment.start, segment.end)
            for place, node in enumerate(run):
                ways = (forward, run[place + 1 :]), ((forward + 180) % 360, run[:place][::-1])
                for way, ahead in ways:
                    known = self.rays[node]
                    if ahead and all(turn_between(way, r.bearing) > SAME_DIRECTION for r in known):
                        known.append(Ray(way, tuple(ahead)))
        for rays in self.rays.values():
            rays.sort(key=lambda ray: ray.bearing)

    def is_loose_end(self, node: Node) -> bool:
        return node.kind == "end" and len(self._on[node]) == 1

    def spans(self, index: int) -> Iterator[Span]:
        run = self.runs[index]
        for start, end in combinations(range(len(run)), 2):
            yield Span(
                run[start], run[end], tuple(run[start + 1 : end]), self.segments[index].dashed
            )

    def wedges(self, node: Node) -> Iterator[Wedge]:
        """The angles at a node: all those under 180°, and the reflex one that no ray divides."""
        rays = self.rays[node]
        for first, second in permutations(range(len(rays)), 2):
            inner = (second - first - 1) % len(rays)
            wedge = Wedge(node, rays[first], rays[second], inner, len(rays) - 2 - inner)
            if wedge.sweep < 180 - SAME_DIRECTION or (
                wedge.sweep > 180 + SAME_DIRECTION and not wedge.inner
            ):
                yield wedge

    def bows(self, index: int) -> Iterator[Bow]:
        circle, rim = self.rounds[index], self.rims[index]
        for start, end in permutations(range(len(rim)), 2):
            inner = (rim + rim)[start + 1 : start + (end - start) % len(rim)]
            bow = Bow(circle, rim[start], rim[end], tuple(inner))
            if isinstance(circle, Circle) or circle.covers(bow.bisector):
                yield bow

    def strokes_between(self, start: Point, end: Point) -> int:
        """How many strokes the way from one point to another crosses, short of its end."""
        length = math.dist(start, end)
        if length <= 2 * self.tolerance:
            return 0
        way = Segment(start, end)
        count = 0
        for stroke in self.strokes:
            if isinstance(stroke, Segment):
                crossing = line_crossing(way, stroke)
                crossings = [crossing] if crossing and not self.touches(stroke, end) else []
            else:
                crossings = circle_crossings(way, stroke)
            count += any(
                0 < way.fraction_of(point) < 1 - 2 * self.tolerance / length
                and self.touches(stroke, point)
                for point in crossings
            )
        return count

    def joined_segments(self) -> tuple[Segment, ...]:
        """The segments, with any end that stops short of its node drawn on to it."""

        def joined(end: Point, node: Node) -> Point:
            return node.position if math.dist(end, node.position) > 0.7 * self.tolerance else end

        return tuple(
            replace(s, start=joined(s.start, run[0]), end=joined(s.end, run[-1]))
            if len(run) > 1
            else s
            for s, run in zip(self.segments, self.runs, strict=True)
        )
