"""A Figure as JSON, version 1. Loading checks every value, since people edit these by hand."""

from __future__ import annotations

import collections
import json
import math
import re
from collections.abc import Callable, Iterable
from typing import Any, NoReturn, TypeVar, get_args

from geotrace.errors import FactError, FigureError
from geotrace.figure.figure import (
    BLACK,
    Doubt,
    Figure,
    Guide,
    Mark,
    MarkKind,
    NamedPoint,
    Region,
    Rulings,
    Text,
    TextRole,
    Unread,
    UnreadKind,
)
from geotrace.figure.geometry import Arc, Box, Circle, Point, Segment
from geotrace.figure.grammar import point_name

VERSION = 1
ENDS = ("start", "end")
# No picture within the pixel limit has a coordinate beyond this.
FARTHEST_PIXELS = 1e8
MAX_MARK_COUNT = 9

T = TypeVar("T")


def to_dict(figure: Figure) -> dict[str, Any]:
    """The plain data of a figure. `caption` is derived, and is not read back."""
    shapes: dict[str, Iterable[Segment | Circle | Arc]] = {
        "segments": figure.segments,
        "circles": figure.circles,
        "arcs": figure.arcs,
    }
    return {
        "version": VERSION,
        "image": figure.image,
        "width": int(figure.width),
        "height": int(figure.height),
        "points": [
            {"name": p.name, "labelled": bool(p.labelled), "x": float(p.x), "y": float(p.y)}
            | _given(dot=p.dot)
            for p in figure.points
        ],
        "segments": [_floats(*s.start, *s.end) for s in figure.segments],
        "circles": [_floats(*c.center, c.radius) for c in figure.circles],
        "arcs": [_floats(*a.center, a.radius, a.start, a.end) for a in figure.arcs],
        "caption": figure.caption,
        "facts": _lines(figure.facts),
        "dashed": {
            key: [index for index, shape in enumerate(group) if shape.dashed]
            for key, group in shapes.items()
        },
        "arrowheads": [
            {"segment": index, "at": end}
            for index, segment in enumerate(figure.segments)
            for end, present in zip(ENDS, segment.arrows, strict=True)
            if present
        ],
        "texts": [
            {"text": t.text, "box": _floats(*t.box), "role": t.role, "points": list(t.points)}
            | _given(turn=t.turn or None, color=t.color)
            for t in figure.texts
        ],
        "marks": [
            {"kind": m.kind, "points": list(m.points), "count": int(m.count)}
            | _given(size=m.size, at=m.at, reflex=m.reflex or None, color=m.color)
            for m in figure.marks
        ],
        "regions": [
            {"outline": _path(r.outline), "holes": [_path(h) for h in r.holes], "color": r.color}
            for r in figure.regions
        ],
        "doubts": [
            {"fact": str(d.fact), "alternatives": _lines(d.alternatives)} for d in figure.doubts
        ],
        "strokes": [_path(walk) for walk in figure.strokes],
        "prose": figure.prose,
        "notes": list(figure.notes),
    } | _given(
        guides=[_guide_data(guide) for guide in figure.guides] or None,
        unread=[{"kind": u.kind, "box": _floats(*u.box), "text": u.text} for u in figure.unread]
        or None,
        line_width=figure.line_width,
        line_color=figure.line_color,
        rulings=_rulings_data(figure.rulings) or None,
    )


def _rulings_data(rulings: Rulings) -> dict[str, object]:
    return _given(
        letters=[{"point": name, "letter": letter} for name, letter in rulings.letters] or None,
        fixed=list(rulings.fixed) or None,
        denied=_lines(rulings.denied) or None,
        firm=rulings.firm or None,
        joined=[{"start": start, "end": end} for start, end in rulings.joined] or None,
    )


def _given(**values: object) -> dict[str, object]:
    """The optional keys that say something: not those that are unknown, or black."""
    return {key: value for key, value in values.items() if value is not None and value != BLACK}


def _guide_data(guide: Guide) -> dict[str, object]:
    shape = guide.shape
    data: dict[str, object]
    if isinstance(shape, Segment):
        heads = [end for end, present in zip(ENDS, shape.arrows, strict=True) if present]
        data = {"segment": _floats(*shape.start, *shape.end)} | _given(arrowheads=heads or None)
    elif isinstance(shape, Arc):
        data = {"arc": _floats(*shape.center, shape.radius, shape.start, shape.end)}
    else:
        data = {"circle": _floats(*shape.center, shape.radius)}
    return data | _given(width=guide.width, color=guide.color, dashed=shape.dashed or None)


def _lines(statements: Iterable[str]) -> list[str]:
    """Plain strings, without their trees."""
    return [str(statement) for statement in statements]


def _floats(*numbers: float) -> list[float]:
    return [float(number) for number in numbers]


def _path(points: Iterable[Point]) -> list[list[float]]:
    return [_floats(*point) for point in points]


def from_json(text: str, name: str = "figure") -> Figure:
    """Load one figure from JSON text. `name` stands for it in error messages."""
    if not text.strip():
        raise FigureError(f"{name}: the file is empty")
    try:
        data = json.loads(text.lstrip("\ufeff"))
    except json.JSONDecodeError as error:
        if error.msg == "Extra data" and error.doc[error.pos] == "{":
            raise FigureError(f"{name}: holds several figures; keep only one") from error
        place = f"line {error.lineno}, column {error.colno}"
        raise FigureError(f"{name}, {place}: not JSON ({error.msg})") from error
    except (RecursionError, ValueError) as error:
        raise FigureError(f"{name}: JSON that is nested too deeply or too long") from error
    return from_dict(data[0] if isinstance(data, list) and len(data) == 1 else data, name)


def from_dict(data: object, name: str = "figure") -> Figure:
    """Load one figure from plain data. Only `width` and `height` are required."""
    root = _Value(data, name)
    if root["error"].present:
        raise FigureError(f"{name}: holds an error, not a figure: {root['error'].text()}")
    if root["version"].present and root["version"].number() != VERSION:
        root["version"].refuse(f"{VERSION} (a later one needs a newer geotrace)")
    points = root["points"].each(_named_point)
    counts = collections.Counter(point.name for point in points)
    if twice := [point for point, count in counts.items() if count > 1]:
        raise FigureError(f"{name}: two points are named {twice[0]}")

    def dashed(key: str) -> tuple[int, ...]:
        return root["dashed"][key].each(lambda v: v.index(root[key]))

    heads = root["arrowheads"].each(
        lambda v: (v["segment"].index(root["segments"]), v["at"].choice(ENDS))
    )
    lines, rounds, bows = dashed("segments"), dashed("circles"), dashed("arcs")
    return Figure(
        width=root["width"].whole(1, FARTHEST_PIXELS),
        height=root["height"].whole(1, FARTHEST_PIXELS),
        points=points,
        segments=tuple(
            _segment(value, i in lines, ((i, "start") in heads, (i, "end") in heads))
            for i, value in enumerate(root["segments"].items())
        ),
        circles=tuple(_circle(v, i in rounds) for i, v in enumerate(root["circles"].items())),
        arcs=tuple(_arc(v, i in bows) for i, v in enumerate(root["arcs"].items())),
        facts=root["facts"].each(_Value.text),
        texts=root["texts"].each(_text),
        marks=root["marks"].each(_mark),
        regions=root["regions"].each(_region),
        doubts=root["doubts"].each(
            lambda v: Doubt(v["fact"].text(), v["alternatives"].each(_Value.text))
        ),
        strokes=root["strokes"].each(lambda v: v.each(_point)),
        prose=root["prose"].text(""),
        notes=root["notes"].each(_Value.text),
        image=root["image"].text() if root["image"].present else None,
        guides=root["guides"].each(_guide),
        unread=root["unread"].each(
            lambda v: Unread(v["kind"].choice(get_args(UnreadKind)), _box(v), v["text"].text(""))
        ),
        line_width=root["line_width"].size(),
        line_color=root["line_color"].color(),
        rulings=Rulings(
            root["rulings"]["letters"].each(lambda v: (v["point"].text(), _name(v["letter"]))),
            root["rulings"]["fixed"].each(_name),
            root["rulings"]["denied"].each(_Value.text),
            root["rulings"]["firm"].flag(),
            root["rulings"]["joined"].each(lambda v: (_name(v["start"]), _name(v["end"]))),
        ),
    )


class _Value:
    """A piece of JSON that knows where it stands, so that a refusal can say so."""

    def __init__(self, data: object, name: str, where: str = "") -> None:
        self.data, self.name, self.where = data, name, where
        self.present = data is not None

    def refuse(self, wanted: str) -> NoReturn:
        shown = json.dumps(self.data, ensure_ascii=False, default=repr)
        shown = shown if len(shown) <= 60 else shown[:60] + "…"
        found = f"not {shown}" if self.present else "and is missing"
        raise FigureError(f"{self.name}: {self.where or 'a figure'} must be {wanted}, {found}")

    def __getitem__(self, key: str) -> _Value:
        if self.present and not isinstance(self.data, dict):
            self.refuse("a JSON object")
        data = self.data.get(key) if isinstance(self.data, dict) else None
        return _Value(data, self.name, f"{self.where}.{key}".lstrip("."))

    def items(self) -> list[_Value]:
        if not self.present:
            return []
        if not isinstance(self.data, list | tuple):
            self.refuse("a list")
        return [_Value(item, self.name, f"{self.where}[{i}]") for i, item in enumerate(self.data)]

    def each(self, read: Callable[[_Value], T]) -> tuple[T, ...]:
        return tuple(read(item) for item in self.items())

    def number(self) -> float:
        if isinstance(self.data, bool) or not isinstance(self.data, int | float):
            self.refuse("a number")
        if not abs(self.data) <= FARTHEST_PIXELS:
            self.refuse(f"a number of at most {FARTHEST_PIXELS:,.0f}")
        return float(self.data)

    def size(self) -> float | None:
        if self.present and self.number() < 0:
            self.refuse("a number that is not negative")
        return self.number() if self.present else None

    def flag(self, default: bool = False) -> bool:
        if self.present and not isinstance(self.data, bool):
            self.refuse("true or false")
        return bool(self.data) if self.present else default

    def color(self, default: str = BLACK) -> str:
        if not re.fullmatch("#[0-9a-fA-F]{6}", self.text(default)):
            self.refuse("a colour such as #cccccc")
        return self.text(default)

    def numbers(self, *names: str) -> tuple[float, ...]:
        if not isinstance(self.data, list | tuple) or len(self.data) != len(names):
            self.refuse(f"[{', '.join(names)}]")
        return self.each(_Value.number)

    def whole(self, low: float, high: float) -> int:
        if not (low <= self.number() <= high and self.number().is_integer()):
            self.refuse(f"a whole number from {low} to {high:,.0f}")
        return int(self.number())

    def index(self, into: _Value) -> int:
        size = len(into.data) if isinstance(into.data, list | tuple) else 0
        if not (0 <= self.number() < size and self.number().is_integer()):
            self.refuse(f"the place of one of the {size} {into.where}, counted from 0")
        return int(self.number())

    def text(self, default: str | None = None) -> str:
        data = self.data if self.present else default
        if not isinstance(data, str):
            self.refuse("text in quotes")
        return data

    def choice(self, options: tuple[str, ...], default: str | None = None) -> Any:
        data = self.data if self.present else default
        if data not in options:
            self.refuse(f"one of {', '.join(options)}")
        return data


def _point(value: _Value) -> Point:
    return Point(*value.numbers("x", "y"))


def _name(value: _Value) -> str:
    """A point's name, with a typed A' or A_1 spelt as facts spell it."""
    try:
        return point_name(value.text().strip())
    except FactError:
        return value.text().strip()


def _named_point(value: _Value) -> NamedPoint:
    name, labelled = _name(value["name"]), value["labelled"].flag(True)
    if not name:
        value["name"].refuse("a name such as A")
    return NamedPoint(name, value["x"].number(), value["y"].number(), labelled, value["dot"].size())


def _segment(value: _Value, dashed: bool, arrows: tuple[bool, bool]) -> Segment:
    x1, y1, x2, y2 = value.numbers("x1", "y1", "x2", "y2")
    if (x1, y1) == (x2, y2):
        value.refuse("a segment between two different ends")
    return Segment(Point(x1, y1), Point(x2, y2), dashed, arrows)


def _circle(value: _Value, dashed: bool) -> Circle:
    x, y, radius = value.numbers("x", "y", "radius")
    if radius <= 0:
        value.refuse("a circle with a positive radius")
    return Circle(Point(x, y), radius, dashed)


def _arc(value: _Value, dashed: bool) -> Arc:
    x, y, radius, start, end = value.numbers("x", "y", "radius", "start", "end")
    sweep = (end - start) % 360
    if radius <= 0 or math.isclose(sweep, 0):
        value.refuse("an arc with a positive radius and two different angles")
    if not 0 <= start < 360 or not start < end < start + 360:
        start, end = start % 360, start % 360 + sweep
    return Arc(Point(x, y), radius, start, end, dashed)


def _box(value: _Value) -> Box:
    return Box(*value["box"].numbers(*Box._fields))


def _guide(value: _Value) -> Guide:
    dashed, heads = value["dashed"].flag(), value["arrowheads"].each(lambda v: v.choice(ENDS))
    shape: Segment | Arc | Circle
    if value["arc"].present:
        shape = _arc(value["arc"], dashed)
    elif value["circle"].present:
        shape = _circle(value["circle"], dashed)
    else:
        shape = _segment(value["segment"], dashed, ("start" in heads, "end" in heads))
    return Guide(shape, value["width"].size() or Guide.width, value["color"].color())


def _text(value: _Value) -> Text:
    return Text(
        value["text"].text(),
        _box(value),
        value["role"].choice(get_args(TextRole), "other"),
        value["points"].each(_name),
        value["turn"].number() if value["turn"].present else 0.0,
        value["color"].color(),
    )


def _mark(value: _Value) -> Mark:
    count = value["count"].whole(1, MAX_MARK_COUNT) if value["count"].present else 1
    return Mark(
        value["kind"].choice(get_args(MarkKind)),
        value["points"].each(_name),
        count,
        value["size"].size(),
        value["at"].size(),
        value["reflex"].flag(),
        value["color"].color(),
    )


def _region(value: _Value) -> Region:
    color = value["color"].color(Region.color)
    outline = value["outline"].each(_point)
    if len(outline) < 3:
        value["outline"].refuse("a list of three or more [x, y]")
    return Region(outline, value["holes"].each(lambda hole: hole.each(_point)), color)
