"""The few shapes that every drawing is made of, in the figure's pixels."""

from __future__ import annotations

import unicodedata
from dataclasses import dataclass

from geotrace.figure import plane
from geotrace.figure.figure import BLACK
from geotrace.figure.geometry import Point

# A dash and the gap after it, in line widths.
DASH = (4.0, 3.0)
# From the middle of a capital down to its baseline, in font sizes.
BASELINE = 0.34


@dataclass(frozen=True)
class Pen:
    width: float
    color: str = BLACK
    dashed: bool = False


@dataclass(frozen=True)
class Polyline:
    points: tuple[Point, ...]
    pen: Pen


@dataclass(frozen=True)
class Curve:
    """A circle, or with `angles` the arc that runs anticlockwise between them."""

    center: Point
    radius: float
    pen: Pen
    angles: tuple[float, float] | None = None


@dataclass(frozen=True)
class Bend:
    """An edge that reaches its `end` along a circle, through `sweep` degrees anticlockwise."""

    end: Point
    center: Point
    radius: float
    sweep: float


@dataclass(frozen=True)
class Fill:
    """A filled outline, followed by the outlines of its holes. `exact` has the same outlines as
    corners and bends, for the formats that draw arcs."""

    outlines: tuple[tuple[Point, ...], ...]
    color: str = BLACK
    exact: tuple[tuple[Point | Bend, ...], ...] = ()


@dataclass(frozen=True)
class Dot:
    center: Point
    radius: float
    color: str = BLACK


@dataclass(frozen=True)
class Inscription:
    """`center` is halfway up a capital. It is turned about there by `turn` degrees anticlockwise,
    and has `spacing` added between its letters. With `italic`, its variables and names are."""

    text: str
    center: Point
    size: float
    italic: bool = False
    color: str = BLACK
    turn: float = 0.0
    spacing: float = 0.0


Shape = Polyline | Curve | Fill | Dot | Inscription
# Shapes in named layers, the lowest first.
Scene = dict[str, list[Shape]]


def wound(outline: tuple[Point, ...], hole: bool) -> tuple[Point, ...]:
    """An outline that runs one way round, or for a hole the other, as non-zero filling needs."""
    area = plane.signed_area([complex(*point) for point in outline])
    return outline[::-1] if (area > 0) == hole else outline


def printable(text: str) -> str:
    """The text on one line, without the control characters that XML and TeX refuse."""
    return "".join(c for c in " ".join(text.split()) if unicodedata.category(c)[0] != "C")


def short(number: float, places: int = 2) -> str:
    """A number with no needless digits.

    >>> short(20.0), short(-0.001), short(1 / 3)
    ('20', '0', '0.33')
    """
    return f"{round(number, places) + 0.0:.{places}f}".rstrip("0").rstrip(".")
