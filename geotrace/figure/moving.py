"""Moving, turning, mirroring and scaling what was traced."""

from __future__ import annotations

import math
from dataclasses import replace
from typing import NamedTuple

from geotrace.figure.figure import Figure
from geotrace.figure.geometry import Arc, Box, Circle, Point, Segment, bearing, polar
from geotrace.figure.trace import Trace


class Move(NamedTuple):
    """The map from (x, y) to (xx·x + xy·y + dx, yx·x + yy·y + dy). It must keep circles round."""

    xx: float = 1.0
    xy: float = 0.0
    dx: float = 0.0
    yx: float = 0.0
    yy: float = 1.0
    dy: float = 0.0

    @property
    def _determinant(self) -> float:
        return self.xx * self.yy - self.xy * self.yx

    @property
    def scale(self) -> float:
        return math.sqrt(abs(self._determinant))

    def point(self, point: tuple[float, float]) -> Point:
        x, y = point
        return Point(self.xx * x + self.xy * y + self.dx, self.yx * x + self.yy * y + self.dy)

    def box(self, box: Box) -> Box:
        """A box stays upright and keeps its size, with its sides swapped by a quarter turn."""
        x, y = self.point(box.center)
        width, height = (side * self.scale / 2 for side in (box.width, box.height))
        if abs(self.xy) > abs(self.xx):
            width, height = height, width
        return Box(x - width, y - height, x + width, y + height)

    def segment(self, segment: Segment) -> Segment:
        return replace(segment, start=self.point(segment.start), end=self.point(segment.end))

    def circle(self, circle: Circle) -> Circle:
        return replace(circle, center=self.point(circle.center), radius=circle.radius * self.scale)

    def arc(self, arc: Arc) -> Arc:
        center = self.point(arc.center)
        first = arc.start if self._determinant > 0 else arc.end
        start = bearing(center, self.point(polar(arc.center, arc.radius, first)))
        return Arc(center, arc.radius * self.scale, start, start + arc.end - arc.start, arc.dashed)

    def shape(self, shape: Segment | Circle | Arc) -> Segment | Circle | Arc:
        if isinstance(shape, Segment):
            return self.segment(shape)
        return self.arc(shape) if isinstance(shape, Arc) else self.circle(shape)

    def trace(self, trace: Trace) -> Trace:
        return Trace(
            segments=tuple(map(self.segment, trace.segments)),
            circles=tuple(map(self.circle, trace.circles)),
            arcs=tuple(map(self.arc, trace.arcs)),
            symbols=tuple(replace(symbol, box=self.box(symbol.box)) for symbol in trace.symbols),
            strokes=tuple(tuple(map(self.point, walk)) for walk in trace.strokes),
        )

    def figure(self, figure: Figure) -> Figure:
        return replace(
            figure,
            points=tuple(
                replace(p, **self.point(p.position)._asdict(), dot=p.dot and p.dot * self.scale)
                for p in figure.points
            ),
            segments=tuple(map(self.segment, figure.segments)),
            circles=tuple(map(self.circle, figure.circles)),
            arcs=tuple(map(self.arc, figure.arcs)),
            texts=tuple(replace(text, box=self.box(text.box)) for text in figure.texts),
            marks=tuple(replace(m, size=m.size and m.size * self.scale) for m in figure.marks),
            guides=tuple(
                replace(guide, shape=self.shape(guide.shape), width=guide.width * self.scale)
                for guide in figure.guides
            ),
            unread=tuple(replace(unread, box=self.box(unread.box)) for unread in figure.unread),
            line_width=figure.line_width and figure.line_width * self.scale,
            regions=tuple(
                replace(
                    region,
                    outline=tuple(map(self.point, region.outline)),
                    holes=tuple(tuple(map(self.point, hole)) for hole in region.holes),
                )
                for region in figure.regions
            ),
            strokes=tuple(tuple(map(self.point, walk)) for walk in figure.strokes),
        )
