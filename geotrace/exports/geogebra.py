"""A Figure as a GeoGebra file. Everything hangs on the points, and follows when one is dragged."""

from __future__ import annotations

import io
import math
import re
import unicodedata
import zipfile
from collections.abc import Sequence
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from geotrace.exports.dependence import (
    Path,
    Tie,
    circle_through,
    circumcircle,
    constraints,
    in_order,
)
from geotrace.figure.drafting import scene
from geotrace.figure.drafting.marks import arc_radii, box_side, wedge
from geotrace.figure.drafting.shapes import printable, short, wound
from geotrace.figure.figure import Figure, Guide, Mark, NamedPoint, Region, Text
from geotrace.figure.geometry import Arc, Circle, Point, Segment, bearing, polar
from geotrace.figure.incidence import points_on_circle, points_on_segment, tolerance

# The drawing is this many units across, and a unit this many pixels on the screen.
SIDE_UNITS, UNIT_PIXELS, MARGIN_PIXELS = 10.0, 45, 70
# GeoGebra's numbers for line types, and for the first of its tick and arrow decorations. A mark
# rides on a dotted segment of its own, which does not fill the gaps of a dashed line under it.
DASHED, DOTTED, DECORATIONS = 15, 20, {"tick": 1, "parallel": 4}
KINDS = {"Segment": "segment", "Circle": "conic", "CircumcircleArc": "conicpart"}

Properties = dict[str, dict[str, object]]


def to_ggb(figure: Figure) -> bytes:
    document = _Sheet(figure).document()
    indent(document)
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        xml = tostring(document, encoding="utf-8", xml_declaration=True)
        archive.writestr(zipfile.ZipInfo("geogebra.xml"), xml, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def _add(parent: Element, tag: str, **attributes: object) -> Element:
    spelt = {k: str(v).lower() if isinstance(v, bool) else str(v) for k, v in attributes.items()}
    return SubElement(parent, tag, spelt)


def _color(color: str = "#000000", alpha: float = 0.0) -> dict[str, object]:
    return {**dict(zip("rgb", bytes.fromhex(color[1:]), strict=True)), "alpha": alpha}


def _style(stroke: Segment | Circle | Arc, color: str, thickness: int = 4) -> Properties:
    arrows = stroke.arrows if isinstance(stroke, Segment) else (False, False)
    ends = zip(("startStyle", "endStyle"), arrows, strict=True)
    heads: Properties = {end: {"val": "arrow"} for end, present in ends if present}
    line: dict[str, object] = {"thickness": thickness, "type": DASHED if stroke.dashed else 0}
    return {"lineStyle": line, "objColor": _color(color), **heads}


def _three_on(arc: Arc) -> list[Point]:
    angles = arc.start, (arc.start + arc.end) / 2, arc.end
    return [polar(arc.center, arc.radius, angle) for angle in angles]


class _Sheet:
    def __init__(self, figure: Figure) -> None:
        self.figure, self.box, self.reach = figure, scene.bounds(figure), tolerance(figure)
        self.scale = SIDE_UNITS / max(self.box.width, self.box.height)
        self.size = scene.writing_size(figure)
        self.construction = Element("construction")
        self.styles: dict[str, Properties] = {}
        self.labels: dict[NamedPoint, str] = {}
        for point in figure.points:
            self.labels[point] = self._label(point.name)

    def document(self) -> Element:
        figure = self.figure
        lines = [self._segment(f"s_{{{i}}}", s) for i, s in enumerate(figure.segments, 1)]
        circles = [self._circle(f"c_{{{i}}}", c) for i, c in enumerate(figure.circles, 1)]
        arcs = [self._arc(f"a_{{{i}}}", a) for i, a in enumerate(figure.arcs, 1)]
        hidden = constraints(figure, lines, circles)
        for index, path in enumerate(hidden, 1):
            path.label = f"t_{{{index}}}"
        for step in in_order(figure, list(self.labels), [*lines, *circles, *arcs, *hidden]):
            self._write_point(step) if isinstance(step, Tie) else self._write_path(step)
        for index, guide in enumerate(figure.guides, 1):
            self._write_guide(f"guide{index}", guide)
        for index, region in enumerate(figure.regions, 1):
            self._write_region(f"region{index}", region)
        for index, mark in enumerate(figure.marks, 1):
            self._write_mark(f"mark{index}", mark)
        for index, text in enumerate(scene.loose_texts(figure), 1):
            self._write_text(f"text{index}", text)
        root = Element("geogebra", format="5.0", app="classic")
        view = _add(root, "euclidianView")
        height = round(UNIT_PIXELS * self.scale * self.box.height)
        _add(view, "size", width=800, height=600)
        _add(
            view,
            "coordSystem",
            xZero=MARGIN_PIXELS,
            yZero=MARGIN_PIXELS + height,
            scale=UNIT_PIXELS,
            yscale=UNIT_PIXELS,
        )
        _add(view, "evSettings", axes=False, grid=False, pointCapturing=0)
        for axis in (0, 1):
            _add(view, "axis", id=axis, show=False, label="", unitLabel="", tickStyle=1)
        root.append(self.construction)
        return root

    def _label(self, name: str) -> str:
        match = re.fullmatch(
            r"([A-Z])([0-9]*)('*)", unicodedata.normalize("NFKC", name).replace("′", "'")
        )
        if match:
            letter, number, primes = match.groups()
            label = letter + primes + (f"_{{{number}}}" if number else "")
            if label not in self.labels.values():
                return label
        return f"Point_{{{len(self.labels) + 1}}}"

    def _nearest(self, spot: Point) -> NamedPoint | None:
        near = [p for p in self.labels if math.dist(p.position, spot) <= self.reach]
        return min(near, key=lambda p: math.dist(p.position, spot), default=None)

    def _point_at(self, spot: Point) -> NamedPoint:
        """The figure's point at this spot, or a new nameless handle there."""
        if point := self._nearest(spot):
            return point
        handle = NamedPoint("", *spot, labelled=False)
        self.labels[handle] = self._label("")
        return handle

    def _segment(self, label: str, segment: Segment) -> Path:
        ends = [self._point_at(segment.start), self._point_at(segment.end)]
        self.styles[label] = _style(segment, self.figure.line_color)
        return Path("Segment", ends, Segment, points_on_segment(self.figure, segment), label=label)

    def _circle(self, label: str, circle: Circle) -> Path:
        rim = points_on_circle(self.figure, circle)
        on_rim = rim[0] if rim else self._point_at(polar(circle.center, circle.radius, 45))
        self.styles[label] = _style(circle, self.figure.line_color)
        return Path(
            "Circle", [self._point_at(circle.center), on_rim], circle_through, rim, label=label
        )

    def _arc(self, label: str, arc: Arc) -> Path:
        through, rim = map(self._point_at, _three_on(arc)), points_on_circle(self.figure, arc)
        self.styles[label] = _style(arc, self.figure.line_color)
        return Path("CircumcircleArc", list(through), circumcircle, rim, label=label)

    def _arguments(self, path: Path) -> list[str]:
        names = [self.labels[point] for point in path.inputs]
        return [argument.format(*names) for argument in path.arguments] or names

    def _write_point(self, tie: Tie) -> None:
        point, label = tie.point, self.labels[tie.point]
        carriers = [path.label for path in tie.paths]
        if len(tie.paths) == 2:
            near = [self._pair(tie.position)] * (tie.paths[1].command == "Circle")
            self._command("Intersect", carriers + near, label)
        elif tie.paths and isinstance(tie.paths[0].drawn, Point):
            self._command(tie.paths[0].command, self._arguments(tie.paths[0]), label)
        elif tie.paths:
            self._command("Point", carriers, label)
        x, y = self._units(tie.position)
        spot = scene.label_spot(self.figure, point, self.size)
        offset = polar((-9, 12), 17, bearing(point.position, spot))
        properties: Properties = {
            "show": {"object": True, "label": point.labelled},
            "objColor": _color("#1565c0" if point.labelled else "#9e9e9e"),
            "labelOffset": {"x": round(offset.x), "y": round(offset.y)},
            "coords": {"x": x, "y": y, "z": 1},
            "pointSize": {"val": 4 if point.labelled else 2},
        }
        if point.labelled and label.startswith("Point"):
            properties |= {"labelMode": {"val": 3}, "caption": {"val": printable(point.name)}}
        self._element("point", label, properties)

    def _write_path(self, path: Path) -> None:
        self._command(path.command, self._arguments(path), path.label)
        hidden: Properties = {"show": {"object": False, "label": False}}
        self._element(
            KINDS.get(path.command, "line"), path.label, self.styles.get(path.label, hidden)
        )

    def _write_guide(self, label: str, guide: Guide) -> None:
        shape = guide.shape
        if isinstance(shape, Segment):
            command, spots = "Segment", [shape.start, shape.end]
        elif isinstance(shape, Arc):
            command, spots = "CircumcircleArc", _three_on(shape)
        else:
            command, spots = "Circle", [shape.center, polar(shape.center, shape.radius, 0)]
        self._command(command, [self._pair(spot) for spot in spots], label)
        self._element(KINDS[command], label, _style(shape, guide.color, 2))

    def _write_region(self, label: str, region: Region) -> None:
        """One polygon, which reaches each hole along a slit of no width."""
        outline = wound(region.outline, hole=False)
        ring = [*outline, outline[0]]
        for hole in (wound(hole, hole=True) for hole in region.holes if hole):
            ring += [*hole, hole[0], outline[0]]
        held = ((self._nearest(spot), spot) for spot in ring)
        corners = ", ".join(
            self.labels[point] if point else self._pair(spot) for point, spot in held
        )
        self._command("Polygon", [f"{{{corners}}}"], label)
        self._element(
            "polygon",
            label,
            {"objColor": _color(region.color, 0.6), "lineStyle": {"thickness": 0, "type": 0}},
        )

    def _write_mark(self, label: str, mark: Mark) -> None:
        spots = scene.positions(self.figure, mark.points)
        names = self._named(mark.points)
        count = min(mark.count, 3)
        style: Properties = {"objColor": _color(mark.color)}
        if mark.kind in DECORATIONS and len(spots) == 2:
            self._command("Segment", names if spots[0] < spots[1] else names[::-1], label)
            style |= {"lineStyle": {"thickness": 2, "type": DOTTED}}
            self._element(
                "segment",
                label,
                style | {"decoration": {"type": DECORATIONS[mark.kind] + count - 1}},
            )
        elif mark.kind == "right_angle" and len(spots) == 3:
            # GeoGebra's own box shows only at exactly 90°, which a traced angle never is.
            side, vertex = short(box_side(mark, self.size) * self.scale), names[1]
            one, other = (f"{side} * UnitVector[Vector[{vertex}, {end}]]" for end in names[::2])
            corners = [f"{vertex} + {step}" for step in (one, f"{one} + {other}", other)]
            self._command("PolyLine", corners, label)
            self._element("polyline", label, style)
        elif mark.kind == "angle" and len(spots) == 3:
            anticlockwise = wedge(*spots)[0] == bearing(spots[1], spots[0])
            self._command("Angle", names if anticlockwise != mark.reflex else names[::-1], label)
            pixels = round(UNIT_PIXELS * self.scale * max(arc_radii(mark, self.size)))
            style |= {"decoration": {"type": count - 1}, "arcSize": {"val": pixels}}
            self._element("angle", label, style)

    def _write_text(self, label: str, text: Text) -> None:
        # GeoGebra has no way to escape a quotation mark, which would end the string.
        words = re.sub('["“”]', "″", printable(text.text)).replace("\\", "∖")
        _add(self.construction, "expression", label=label, exp=f'"{words}"')
        corner = Point(text.box.left, text.box.bottom)
        anchor = self._pair(corner)
        held_by = text.points[1:2] if len(text.points) == 3 else text.points
        if spots := scene.positions(self.figure, held_by):
            x, y = (sum(axis) / len(spots) for axis in zip(*spots, strict=True))
            offset = f"({short(self.scale * (corner.x - x))}, {short(self.scale * (y - corner.y))})"
            anchor = f"({' + '.join(self._named(held_by))}) / {len(spots)} + {offset}"
        self._element(
            "text", label, {"startPoint": {"exp": anchor}, "objColor": _color(text.color)}
        )

    def _named(self, names: Sequence[str]) -> list[str]:
        known = {point.name: label for point, label in self.labels.items()}
        return [known[name] for name in names if name in known]

    def _units(self, spot: Point) -> tuple[str, str]:
        x, y = spot.x - self.box.left, self.box.bottom - spot.y
        return short(self.scale * x, 4), short(self.scale * y, 4)

    def _pair(self, spot: Point) -> str:
        return "({}, {})".format(*self._units(spot))

    def _command(self, name: str, inputs: Sequence[str], label: str) -> None:
        command = _add(self.construction, "command", name=name)
        _add(command, "input", **{f"a{index}": value for index, value in enumerate(inputs)})
        _add(command, "output", a0=label)

    def _element(self, kind: str, label: str, properties: Properties) -> None:
        element = _add(self.construction, "element", type=kind, label=label)
        usual: Properties = {"show": {"object": True, "label": False}, "objColor": _color()}
        for tag, attributes in (usual | properties).items():
            _add(element, tag, **attributes)
