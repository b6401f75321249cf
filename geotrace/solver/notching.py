"""Draw a rectangle with the corners cut that its question cuts."""

from __future__ import annotations

from dataclasses import replace

from geotrace.figure import plane
from geotrace.figure.figure import Figure, Region
from geotrace.figure.geometry import Segment
from geotrace.figure.problem import Notches

# A piece whose size does not fit is drawn as this share of the sheet's width.
SKETCHED = 0.25
LEFT_OVER = "#e4e4e4"


def notched(drawing: Figure, notches: Notches, spots: plane.Spots) -> Figure:
    """A drawing of the sheet alone, with the cuts drawn and what is left shaded. The corners lose
    their right-angle marks, which would be taken for cuts."""
    sheet, piece = ([spots[n].conjugate() for n in run] for run in (notches.sheet, notches.piece))
    room = sorted(abs(b - a) for a, b in plane.sides(sheet)[:2])
    short, long = sorted(abs(b - a) for a, b in plane.sides(piece)[:2])
    in_a_row = min(notches.corners, 2)
    if in_a_row * short >= room[0] or in_a_row * long >= room[1]:
        short = long = SKETCHED * room[0]
    outline, cuts = list[complex](), list[Segment]()
    for index, (before, corner, after) in enumerate(plane.corners(sheet)):
        path = [corner]
        if index < notches.corners:
            sizes = (long, short) if abs(before - corner) > abs(after - corner) else (short, long)
            back, on = sizes[0] * plane.unit(before - corner), sizes[1] * plane.unit(after - corner)
            path = [corner + back, corner + back + on, corner + on]
            cuts += [Segment(plane.as_point(end), plane.as_point(path[1])) for end in path[::2]]
        outline += path
    rest = Region(tuple(map(plane.as_point, outline)), color=LEFT_OVER)
    return replace(drawing, segments=(*drawing.segments, *cuts), marks=(), regions=(rest,))
