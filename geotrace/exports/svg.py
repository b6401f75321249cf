"""A Figure as SVG: a group for each layer, and writing that stays text."""

from __future__ import annotations

from collections.abc import Iterable
from xml.etree import ElementTree

from geotrace.figure.drafting.scene import lay_out
from geotrace.figure.drafting.shapes import (
    BASELINE,
    DASH,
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
from geotrace.figure.drafting.typesetting import runs_of
from geotrace.figure.figure import Figure
from geotrace.figure.geometry import Point, polar

ITALIC = {"font-style": "italic"}
# Letters are spaced only by more than this share of their size.
NOTICED = 0.02


def to_svg(figure: Figure) -> str:
    root = _element(
        "svg",
        xmlns="http://www.w3.org/2000/svg",
        width=figure.width,
        height=figure.height,
        viewBox=f"0 0 {figure.width} {figure.height}",
        style="background:#fff",
        stroke_linecap="round",
        stroke_linejoin="round",
        font_family="'Times New Roman', Times, 'Liberation Serif', serif",
        text_anchor="middle",
    )
    for layer, shapes in lay_out(figure).items():
        if shapes:
            ElementTree.SubElement(root, "g", {"class": layer}).extend(map(_drawn, shapes))
    # Not `ElementTree.indent`: white space between the runs of a text would be printed.
    for parent, indent in ((root, "\n  "), *((layer, "\n    ") for layer in root)):
        parent.text = indent
        for child in parent:
            child.tail = indent[:-2] if child is parent[-1] else indent
    return ElementTree.tostring(root, encoding="unicode")


def _drawn(shape: Shape) -> ElementTree.Element:
    match shape:
        case Polyline((start, end), pen):
            return _element("line", x1=start.x, y1=start.y, x2=end.x, y2=end.y, **_stroke(pen))
        case Polyline(points, pen):
            return _element("polyline", points=_pairs(points), **_stroke(pen))
        case Curve(center, radius, pen, (first, last)):
            tail, head = (_pairs([polar(center, radius, angle)]) for angle in (first, last))
            arc = f"A {short(radius)} {short(radius)} 0 {int(last - first > 180)} 0"
            return _element("path", d=f"M {tail} {arc} {head}", **_stroke(pen))
        case Curve(center, radius, pen):
            return _element("circle", cx=center.x, cy=center.y, r=radius, **_stroke(pen))
        case Fill(outlines, color, exact):
            rings = (" ".join(map(_step, outline)) for outline in exact or outlines if outline)
            path = " ".join(f"M{ring[1:]} Z" for ring in rings)
            return _element("path", d=path, fill=color, fill_rule="evenodd")
        case Dot(center, radius, color):
            return _element("circle", cx=center.x, cy=center.y, r=radius, fill=color)
        case Inscription():
            return _text(shape)


def _step(step: Point | Bend) -> str:
    if isinstance(step, Point):
        return f"L {_pairs([step])}"
    radius, flags = short(step.radius), f"{abs(step.sweep) > 180:d} {step.sweep < 0:d}"
    return f"A {radius} {radius} 0 {flags} {_pairs([step.end])}"


def _text(writing: Inscription) -> ElementTree.Element:
    (x, y), size = writing.center, writing.size
    element = _element("text", x=x, y=y + BASELINE * size, font_size=size, fill=writing.color)
    if abs(writing.spacing) > NOTICED * size:
        element.set("letter-spacing", short(writing.spacing))
    if writing.turn:
        element.set("transform", f"rotate({short(-writing.turn)} {short(x)} {short(y)})")
    runs = runs_of(writing.text) if writing.italic else [(writing.text, False)]
    if len({italic for _, italic in runs}) < 2:
        element.text = writing.text
        element.attrib |= ITALIC if runs and runs[0][1] else {}
        return element
    element.set("xml:space", "preserve")
    for words, italic in runs:
        if italic:
            ElementTree.SubElement(element, "tspan", ITALIC).text = words
        elif len(element):
            element[-1].tail = (element[-1].tail or "") + words
        else:
            element.text = (element.text or "") + words
    return element


def _element(tag: str, **attributes: str | float) -> ElementTree.Element:
    spelt = {
        k.replace("_", "-"): v if isinstance(v, str) else short(v) for k, v in attributes.items()
    }
    return ElementTree.Element(tag, spelt)


def _stroke(pen: Pen) -> dict[str, str]:
    dashes = " ".join(short(length * pen.width) for length in DASH)
    solid = {"fill": "none", "stroke": pen.color, "stroke_width": short(pen.width)}
    return solid | ({"stroke_dasharray": dashes} if pen.dashed else {})


def _pairs(points: Iterable[Point]) -> str:
    return " ".join(f"{short(x)},{short(y)}" for x, y in points)
