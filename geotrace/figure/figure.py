"""The Figure: everything that was read from one picture."""

from __future__ import annotations

import json
import os
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal

from geotrace.errors import FigureError
from geotrace.figure.geometry import Arc, Box, Circle, Point, Segment
from geotrace.figure.statement import Statement

if TYPE_CHECKING:
    from PIL import Image

TextRole = Literal["label", "measure", "angle_name", "line_name", "other"]
MarkKind = Literal["right_angle", "angle", "tick", "parallel"]
UnreadKind = Literal["measure", "line", "shading"]
BLACK = "#000000"


def _hold_as_statements(owner: object, name: str) -> None:
    object.__setattr__(owner, name, tuple(map(Statement.of, getattr(owner, name))))


@dataclass(frozen=True)
class NamedPoint:
    """A point of the figure. One with no letter in the picture is named P1, P2, …

    `dot` is the radius of the disc that it is drawn as, 0 for none. Where that is not known, a
    point with a letter gets a small one.
    """

    name: str
    x: float
    y: float
    labelled: bool = True
    dot: float | None = None

    @property
    def position(self) -> Point:
        return Point(self.x, self.y)


@dataclass(frozen=True)
class Text:
    """Writing in the picture. `points` name what it is attached to: a point, a segment's
    ends, or an angle's three points with the vertex in the middle. It runs at `turn` degrees
    anticlockwise from level, and `box` is as it would be if it were turned level about its centre.
    """

    text: str
    box: Box
    role: TextRole = "other"
    points: tuple[str, ...] = ()
    turn: float = 0.0
    color: str = BLACK


@dataclass(frozen=True)
class Mark:
    """`count` ticks or parallel arrows on a segment, or a box or `count` arcs in an angle.

    `size` is an arc's radius, a box's side, or the length of a tick or an arrow. `at` is how far
    ticks or arrows stand from the first point to the second, which is the way that arrows point.
    The arcs of a `reflex` mark go the long way round.
    """

    kind: MarkKind
    points: tuple[str, ...]
    count: int = 1
    size: float | None = None
    at: float | None = None
    reflex: bool = False
    color: str = BLACK


@dataclass(frozen=True)
class Guide:
    """A line that explains the figure and is no part of it: a dimension line, a leader, an axis."""

    shape: Segment | Arc | Circle
    width: float = 1.0
    color: str = BLACK


@dataclass(frozen=True)
class Unread:
    """Something in the picture that the figure does not explain, and that an answer may rest on:
    a `measure` that has no place, a `line` that joins the figure, or `shading` with no outline."""

    kind: UnreadKind
    box: Box
    text: str = ""

    def __str__(self) -> str:
        if self.kind == "measure":
            return f'"{self.text}" was read, but not what it measures; add that as a fact'
        x, y = self.box.center
        return f"the {self.kind} near ({x:.0f}, {y:.0f}) in the picture was not read"


@dataclass(frozen=True)
class Region:
    """A shaded part of the figure: its outline, the outlines of its holes, and its colour."""

    outline: tuple[Point, ...]
    holes: tuple[tuple[Point, ...], ...] = ()
    color: str = "#cccccc"


@dataclass(frozen=True)
class Doubt:
    """One of the figure's facts whose measure could as well belong elsewhere."""

    fact: str
    alternatives: tuple[str, ...]

    def __post_init__(self) -> None:
        object.__setattr__(self, "fact", Statement.of(self.fact))
        _hold_as_statements(self, "alternatives")


@dataclass(frozen=True)
class Rulings:
    """What a user's corrections have settled, which the solver may not guess otherwise.

    `letters` pair the points that have no letter with the capitals that solutions give them. The
    `fixed` letters stay on their points, and the `denied` facts are never assumed. If the figure's
    facts are `firm`, none is left out to resolve a contradiction. The lines that were `joined`
    are given by their ends.
    """

    letters: tuple[tuple[str, str], ...] = ()
    fixed: tuple[str, ...] = ()
    denied: tuple[str, ...] = ()
    firm: bool = False
    joined: tuple[tuple[str, str], ...] = ()

    def __post_init__(self) -> None:
        _hold_as_statements(self, "denied")


@dataclass(frozen=True)
class Figure:
    """A plane-geometry figure, in the pixels of its picture as a viewer shows it.

    Its `facts` are strings, each a `Statement` that carries its tree.
    `strokes` are the parser's walks, a tuple of gaze points for each line, before snapping.
    `prose` is running text found beside the figure, and `notes` are warnings for the user.
    `line_width` and `line_color` are those of its lines, where they are known.
    """

    width: int
    height: int
    points: tuple[NamedPoint, ...] = ()
    segments: tuple[Segment, ...] = ()
    circles: tuple[Circle, ...] = ()
    arcs: tuple[Arc, ...] = ()
    facts: tuple[str, ...] = ()
    texts: tuple[Text, ...] = ()
    marks: tuple[Mark, ...] = ()
    regions: tuple[Region, ...] = ()
    doubts: tuple[Doubt, ...] = ()
    strokes: tuple[tuple[Point, ...], ...] = ()
    prose: str = ""
    notes: tuple[str, ...] = ()
    image: str | None = None
    guides: tuple[Guide, ...] = ()
    unread: tuple[Unread, ...] = ()
    line_width: float | None = None
    line_color: str = BLACK
    rulings: Rulings = Rulings()

    def __post_init__(self) -> None:
        _hold_as_statements(self, "facts")

    @property
    def caption(self) -> str:
        """The formal caption: the labelled points of each line and circle."""
        from geotrace.figure.caption import write_caption

        return write_caption(self)

    def to_dict(self) -> dict[str, Any]:
        from geotrace.figure.storage import to_dict

        return to_dict(self)

    def to_json(self) -> str:
        """One line of JSON, which `from_json` loads back equal."""
        return json.dumps(self.to_dict(), ensure_ascii=False)

    @staticmethod
    def from_dict(data: dict[str, Any]) -> Figure:
        from geotrace.figure.storage import from_dict

        return from_dict(data)

    @staticmethod
    def from_json(text: str) -> Figure:
        from geotrace.figure.storage import from_json

        return from_json(text)

    @staticmethod
    def load(path: str | os.PathLike[str]) -> Figure:
        """Read a figure's JSON file."""
        from geotrace.figure.files import read_text
        from geotrace.figure.storage import from_json

        return from_json(read_text(path), os.fspath(path))

    def to_svg(self) -> str:
        from geotrace.exports.svg import to_svg

        return to_svg(self)

    def to_tikz(self, document: bool = False) -> str:
        """A `tikzpicture`, or with `document` a whole LaTeX file round it."""
        from geotrace.exports.tikz import to_tikz

        return to_tikz(self, document)

    def to_ggb(self) -> bytes:
        """The content of a GeoGebra file."""
        from geotrace.exports.geogebra import to_ggb

        return to_ggb(self)

    def to_png(self, scale: float = 1.0) -> bytes:
        """The content of a PNG file, `scale` times the size of the picture."""
        from geotrace.exports.pictures import redrawn
        from geotrace.exports.raster import png_bytes

        return png_bytes(redrawn(self, scale))

    def to_sketch(self) -> str:
        """A compact text to put in a language model's prompt."""
        from geotrace.exports.sketch import to_sketch

        return to_sketch(self)

    def export(
        self, format: str, *, original: Image.Image | None = None, ruler: float | None = None
    ) -> str | bytes:
        """The figure in any format of `geotrace parse`.

        `original` shows under an overlay, a rainbow or an animation. `ruler` is for stroke text.
        """
        from geotrace.exports.formats import Subject, find_format

        return find_format(format).write(Subject(self, original, ruler))

    def save(
        self,
        path: str | os.PathLike[str],
        format: str | None = None,
        *,
        original: Image.Image | None = None,
    ) -> None:
        """Write the figure whole or not at all, by default in the format that `path` ends in."""
        from geotrace.exports.formats import format_for
        from geotrace.figure.files import write_whole

        if (format := format or format_for(os.fspath(path))) is None:
            raise FigureError(
                f"{path}: no format ends like this; use .json, .svg, .png or the like"
            )
        content = self.export(format, original=original)
        write_whole(path, content + "\n" if isinstance(content, str) else content)

    def _repr_svg_(self) -> str:
        return self.to_svg()
