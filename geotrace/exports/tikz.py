"""A Figure as a TikZ picture that needs only `\\usepackage{tikz}`. Its lines, marks and writing
are placed from the named points, and follow when one is moved."""

from __future__ import annotations

import math
import re
import unicodedata
from collections.abc import Iterator

from geotrace.exports.tex import typeset
from geotrace.figure.drafting import marks, scene
from geotrace.figure.drafting.shapes import (
    Bend,
    Curve,
    Dot,
    Fill,
    Inscription,
    Pen,
    Polyline,
    Shape,
    short,
)
from geotrace.figure.figure import BLACK, Figure, Mark
from geotrace.figure.geometry import Point, Segment, bearing, polar
from geotrace.figure.incidence import tolerance

# The picture is scaled so that its writing has the size of a 10 pt document's.
FONT_CM = 0.37
DOCUMENT = """\
\\documentclass{article}
\\usepackage{tikz}
\\pagestyle{empty}
\\begin{document}
%s
\\end{document}"""
_ARMS = r"""
      \pgfmathanglebetweenpoints{\pgfpointanchor{#2}{center}}{\pgfpointanchor{#1}{center}}
      \let\first\pgfmathresult
      \pgfmathanglebetweenpoints{\pgfpointanchor{#2}{center}}{\pgfpointanchor{#3}{center}}
      \pgfmathsetmacro\last{\first + mod(\pgfmathresult - \first + 360, 360)}
"""
# The small picture of each kind of mark. TikZ's own libraries would have to be in the preamble.
PICS = {
    "tick": r"pics/tick/.style={code={\draw (0, -#1) -- (0, #1);}}",
    "parallel": r"pics/parallel/.style={code={\draw (145:#1) -- (0, 0) -- (215:#1);}}",
    "angle": "pics/angle mark/.style args={#1--#2--#3 size #4}{code={"
    + _ARMS
    + r"      \draw (#2) ++(\first:#4) arc (\first:\last:#4);}}",
    "right_angle": "pics/right mark/.style args={#1--#2--#3 size #4}{code={"
    + _ARMS
    + r"      \draw (#2) ++(\first:#4) -- ++(\last:#4) -- ++(\first:-#4);}}",
}


def to_tikz(figure: Figure, document: bool = False) -> str:
    """A `tikzpicture`, or with `document` a whole LaTeX file round it."""
    canvas = _Canvas(figure)
    pics = "".join(
        f",\n    {PICS[kind]}" for kind in PICS if any(m.kind == kind for m in figure.marks)
    )
    rows = [rf"\begin{{tikzpicture}}[line cap=round, line join=round, inner sep=0pt{pics}]"]
    rows += [rf"  \coordinate ({name}) at {canvas.pair(at)};" for name, at in canvas.spots.items()]
    for layer, commands in canvas.layers().items():
        if commands:
            rows += [f"  % {layer}", *(f"  {command};" for command in commands)]
    picture = "\n".join([*rows, r"\end{tikzpicture}"])
    return DOCUMENT % picture if document else picture


class _Canvas:
    """Centimetres with y up, and the names by which TikZ knows the points."""

    def __init__(self, figure: Figure) -> None:
        self.figure, self.size = figure, scene.writing_size(figure)
        self.scale, self.box = FONT_CM / self.size, scene.bounds(figure)
        self.reach = tolerance(figure) / 2
        self.spots: dict[str, Point] = {}
        self.names: dict[str, str] = {}
        for index, point in enumerate(figure.points, 1):
            name = unicodedata.normalize("NFKC", point.name).replace("′", "'")
            usable = re.fullmatch(r"[A-Z][A-Z0-9']*", name) and name not in self.spots
            self.names[point.name] = name if usable else f"point{index}"
            self.spots[self.names[point.name]] = point.position

    def layers(self) -> dict[str, list[str]]:
        figure, shapes = self.figure, scene.lay_out(self.figure)
        leaders = scene.leaders(figure, Pen(1), self.size)
        lettered = [(point.name,) for point in figure.points if point.labelled]
        attached = [text.points for text in scene.loose_texts(figure)]
        layers = {
            layer: [self.command(shape, "thick" if layer == "lines" else "thin") for shape in drawn]
            for layer, drawn in (
                shapes | {"marks": list(leaders), "labels": [], "texts": []}
            ).items()
        }
        layers["marks"] += [command for mark in figure.marks for command in self.mark(mark)]
        for layer, owners in (("labels", lettered), ("texts", attached)):
            for writing, points in zip(shapes[layer], owners, strict=True):
                assert isinstance(writing, Inscription)
                layers[layer].append(self.node(writing, points, small=layer == "texts"))
        return layers

    def length(self, pixels: float) -> str:
        return short(self.scale * pixels, 3)

    def pair(self, point: Point) -> str:
        return f"({self.length(point.x - self.box.left)}, {self.length(self.box.bottom - point.y)})"

    def place(self, point: Point) -> str:
        name = min(self.spots, key=lambda name: math.dist(self.spots[name], point), default=None)
        near = name is not None and math.dist(self.spots[name], point) <= self.reach
        return f"({name})" if near else self.pair(point)

    def offset(self, origin: Point, spot: Point) -> str:
        return f"({bearing(origin, spot):.0f}:{short(self.scale * math.dist(origin, spot))})"

    def command(self, shape: Shape, weight: str) -> str:
        match shape:
            case Polyline(points, pen):
                spell = self.place if weight == "thick" else self.pair
                return f"{_draw(pen, weight)} {' -- '.join(map(spell, points))}"
            case Curve(center, radius, pen, (first, last)):
                arc = f"({short(first)}:{short(last)}:{self.length(radius)})"
                return f"{_draw(pen, weight)} {self.place(polar(center, radius, first))} arc {arc}"
            case Curve(center, radius, pen):
                return f"{_draw(pen, weight)} {self.place(center)} circle ({self.length(radius)})"
            case Fill(outlines, color, exact):
                rings = (" ".join(map(self.step, ring)) for ring in exact or outlines if ring)
                paths = " ".join(f"{ring.removeprefix('-- ')} -- cycle" for ring in rings)
                return rf"\fill{_options(_color(color), 'even odd rule')} {paths}"
            case Dot(center, radius, color):
                disc = f"{self.place(center)} circle ({self.length(radius)})"
                return rf"\fill{_options(_color(color))} {disc}"
            case Inscription():
                return self.node(shape, ())

    def step(self, step: Point | Bend) -> str:
        if isinstance(step, Point):
            return f"-- {self.place(step)}"
        last = bearing(step.center, step.end)
        return f"arc ({short(last - step.sweep)}:{short(last)}:{self.length(step.radius)})"

    def mark(self, mark: Mark) -> Iterator[str]:
        spots = scene.positions(self.figure, mark.points)
        if (mark.kind, len(spots)) not in marks.MARKS:
            return
        names = [self.names[name] for name in mark.points]
        color = _color(mark.color)
        if len(spots) == 3:
            is_anticlockwise = marks.wedge(*spots)[0] == bearing(spots[1], spots[0])
            arms = "--".join(names if is_anticlockwise != mark.reflex else names[::-1])
            is_box = mark.kind == "right_angle"
            for size in (
                [marks.box_side(mark, self.size)] if is_box else marks.arc_radii(mark, self.size)
            ):
                pic = f"{'right' if is_box else 'angle'} mark={arms} size {self.length(size)}"
                yield rf"\pic{_options(color)} {{{pic}}}"
            return
        line = Segment(spots[0], spots[1])
        for shape in marks.MARKS[mark.kind, 2](spots, mark, self.size, Pen(1)):
            assert isinstance(shape, Polyline)
            barb, *_, other = shape.points
            at = Segment(barb, other).at(0.5) if mark.kind == "tick" else shape.points[1]
            is_back = mark.kind == "parallel" and line.fraction_of(barb) > line.fraction_of(at)
            start, end = names[::-1] if is_back else names
            share = 1 - line.fraction_of(at) if is_back else line.fraction_of(at)
            options = _options(f"pos={short(share, 3)}", "sloped", "allow upside down", color)
            pic = f"{mark.kind}={self.length(math.dist(barb, at))}"
            yield rf"\path ({start}) -- ({end}) pic{options} {{{pic}}}"

    def node(self, writing: Inscription, points: tuple[str, ...], small: bool = False) -> str:
        """Writing, placed from its point, from along its segment or from its angle's vertex."""
        points = points[1:2] if len(points) == 3 else points
        spots, words = scene.positions(self.figure, points), typeset(writing.text)
        turn = f"rotate={writing.turn:.0f}" if writing.turn else ""
        style = [r"font=\small" * small, _color(writing.color), turn]
        if len(spots) == 1:
            origin = f"({self.names[points[0]]}) +{self.offset(spots[0], writing.center)}"
            return rf"\path {origin} node{_options(*style)} {{{words}}}"
        if len(spots) == 2:
            line = Segment(spots[0], spots[1])
            share = min(1.0, max(0.0, round(line.fraction_of(writing.center), 2)))
            shift = f"shift={{{self.offset(line.at(share), writing.center)}}}"
            ends = " -- ".join(f"({self.names[name]})" for name in points)
            return rf"\path {ends} node{_options(f'pos={short(share)}', shift, *style)} {{{words}}}"
        return rf"\node{_options(*style)} at {self.pair(writing.center)} {{{words}}}"


def _options(*options: str) -> str:
    return f"[{', '.join(filter(None, options))}]" if any(options) else ""


def _draw(pen: Pen, weight: str) -> str:
    return rf"\draw{_options(weight, 'dashed' * pen.dashed, _color(pen.color))}"


def _color(color: str) -> str:
    red, green, blue = bytes.fromhex(color[1:])
    return "" if color == BLACK else f"color={{rgb,255:red,{red};green,{green};blue,{blue}}}"
