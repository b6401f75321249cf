"""Writing that is no measure of one part: names of lines, and statements such as `A = 13.5 ft²`."""

from __future__ import annotations

import math
import re

from geotrace.algebra.arithmetic import is_letter
from geotrace.algebra.expression import Expression, Measure, Part
from geotrace.errors import FactError
from geotrace.figure.facts import Equation, Relation
from geotrace.figure.geometry import Box, Point
from geotrace.figure.grammar import parse_expression
from geotrace.perception.annotation.boxes import gap_to
from geotrace.perception.annotation.circle_names import circle_name, measure_of
from geotrace.perception.annotation.findings import Findings
from geotrace.perception.annotation.regions import face_around
from geotrace.perception.annotation.scene import ParsedScene
from geotrace.perception.annotation.skeleton import Node, Ray, Skeleton, nearest_on, turn_between
from geotrace.perception.annotation.spelling import (
    COORDINATES,
    LINE_NAME,
    QUERY,
    WrittenMeasure,
    quantity_of,
)

# A line's name stands this near to its loose end, in heights of a capital.
NEAR_THE_END = 1.7
MEASURED = {
    "A": "area",
    "Area": "area",
    "P": "perimeter",
    "Perimeter": "perimeter",
    "C": "perimeter",
}
OF_A_CIRCLE = {"C": "perimeter", "r": "radius", "R": "radius", "d": "diameter", "D": "diameter"}
# The bearing in which each axis points.
AXES = {"x": 0.0, "y": 90.0}


def attach_line_names(scene: ParsedScene, findings: Findings) -> None:
    """A small letter at the loose end of a line is its name."""
    skeleton = scene.skeleton
    options = []
    texts = {writing.text for writing in scene.writings}
    has_m = "m" in texts and "2" not in texts
    for writing in scene.writings:
        if writing in findings.texts or writing in scene.dimensions:
            continue
        name = "l" if writing.text in ("I", "e") or writing.text == "1" and has_m else writing.text
        if not LINE_NAME.fullmatch(name):
            continue
        for index, run in enumerate(skeleton.runs):
            for end in {run[0], run[-1]} if len(run) > 1 else ():
                segment = skeleton.segments[index]
                bare = skeleton.is_loose_end(end) and not end.dot
                gap = gap_to(writing.box, end.position) / scene.size + 0.5 * end.labelled
                off_middle = abs(segment.fraction_of(writing.box.center) - 0.5)
                # Only lines are called l, so that letter may stand further along.
                reach = NEAR_THE_END * (2 if name[0] == "l" or any(segment.arrows) else 1)
                if bare and gap <= reach and off_middle > (0.5 if writing.text == "1" else 0.25):
                    cost = gap + segment.offset_of(writing.box.center) / scene.size
                    options.append((cost, index, name, writing))
    named: set[int | str] = set()
    for _, index, name, writing in sorted(options, key=lambda option: option[:3]):
        if writing not in findings.texts and not named & {index, name}:
            named |= {index, name}
            ends = skeleton.runs[index][0].name, skeleton.runs[index][-1].name
            writing.text = name
            findings.place(writing, "line_name", ends)
            for point in ends if is_letter(name) else ():
                findings.state(Relation("on", (Part("point", (point,)), Part("line", (name,)))))


def attach_axis_names(scene: ParsedScene, findings: Findings) -> None:
    """An x and a y are no unknowns where they name the axes."""
    skeleton = scene.skeleton
    has_coordinates = any(COORDINATES.fullmatch(writing.text) for writing in scene.writings)
    names = {}
    for writing in scene.writings:
        if writing.text in AXES and writing not in findings.texts:
            tips = [s.box.center for s in scene.trace.symbols if s.kind == "head"]
            tips += [
                node.position
                for node in skeleton.nodes
                if skeleton.is_loose_end(node)
                and any(
                    turn_between(r.bearing, AXES[writing.text]) > 175 for r in skeleton.rays[node]
                )
            ]
            if any(gap_to(writing.box, tip) <= NEAR_THE_END * scene.size for tip in tips):
                names[writing.text] = writing
    if names.keys() == AXES.keys() or has_coordinates:
        across, up = (names[name].box.center if name in names else None for name in AXES)
        if not (across and up) or (across.x > up.x and across.y > up.y):
            for writing in names.values():
                findings.place(writing, "other")


def attach_coordinates(scene: ParsedScene, findings: Findings) -> None:
    """`(2, 3)` gives the coordinates of the point that it stands by."""
    for writing in scene.writings:
        if not (match := COORDINATES.fullmatch(writing.text)):
            continue
        costs = {
            node: gap_to(writing.box, node.position) / scene.size - (node.labelled or node.dot)
            for node in scene.skeleton.nodes
        }
        node = scene.labels.get(writing) or min(costs, key=costs.__getitem__, default=None)
        if node and costs[node] <= NEAR_THE_END:
            point = Part("point", (node.name,))
            stated = [
                (value := _read(match[k]))
                and findings.state(Equation(Measure(axis, (point,)), value))
                for k, axis in enumerate(("abscissa", "ordinate"), 2)
            ]
            if all(stated) and writing not in scene.labels:
                findings.place(writing, "measure", (node.name,))


def attach_statements(scene: ParsedScene, findings: Findings) -> None:
    """State what the picture says in so many words, of named points or of the nearest shape."""
    for writing in scene.writings:
        letters, _, value = writing.text.rpartition(" = ")
        quantity = quantity_of(value)
        if writing in findings.texts or quantity is None or quantity.tree == QUERY:
            continue
        # A 0 among a name's capitals is an O, and a c after one is a C.
        letters = re.sub(r"(?<=\b[A-Z])[cosvwxz]\b", lambda match: match[0].upper(), letters)
        names = re.sub(r"(?<=[A-Z∠])0|0(?=[A-Z])", "O", letters).split(" = ")
        subjects = [_subject(scene, writing.box, name, quantity) for name in names]
        facts = [Equation(subject, quantity.tree) for subject in subjects if subject]
        if all(subjects) and all(findings.state(fact, unit=quantity.unit) for fact in facts):
            findings.place(writing, "measure")


def _read(text: str) -> Expression | None:
    try:
        return parse_expression(text)
    except FactError:
        return None


def _subject(
    scene: ParsedScene, box: Box, letters: str, quantity: WrittenMeasure
) -> Expression | None:
    """What a statement in a box is about."""
    skeleton, center = scene.skeleton, box.center
    if letters in ("S", "s") or (quantity.is_area and re.fullmatch("(S[₀-₉])?", letters)):
        return Measure("area", (face_around(scene, center) or _shape_near(skeleton, center),))
    if letters in OF_A_CIRCLE and skeleton.rounds:
        # Of two circles about one centre, the capital is the larger's.
        circle = min(
            skeleton.rounds,
            key=lambda c: gap_to(box, c.center) + 0.2 * c.radius * (-1 if letters in "RD" else 1),
        )
        gaps = [math.dist(center, nearest_on(stroke, center)) for stroke in skeleton.segments]
        outside = math.dist(center, circle.center) - circle.radius
        is_fenced = letters == "C" and min(gaps, default=math.inf) < outside + skeleton.tolerance
        if not is_fenced:
            return measure_of(skeleton, circle, OF_A_CIRCLE[letters])
    if letters in MEASURED and quantity.unit != "°":
        return Measure(MEASURED[letters], (_shape_near(skeleton, center),))
    points = set(re.findall("[A-Z]", letters))
    is_named = points <= {node.name for node in skeleton.nodes}
    return _read(letters) if is_named and (points or len(letters) > 1) else None


def _shape_near(skeleton: Skeleton, point: Point) -> Part:
    """The whole figure if it is one piece, or else the piece that is nearest to a point."""
    pieces: list[set[Node]] = []
    for run in [*skeleton.runs, *skeleton.rims]:
        joined = [piece for piece in pieces if piece & set(run)]
        pieces = [piece for piece in pieces if piece not in joined] + [set(run).union(*joined)]
    if len(pieces) < 2:
        return Part("figure")
    shapes = {
        Part("polygon", tuple(n.name for n in c)): [n.position for n in c]
        for p in pieces
        if (c := _outline(skeleton, p))
    }
    for circle in skeleton.rounds:
        if name := circle_name(skeleton, circle):
            shapes[name] = [circle.center]

    def distance(name: Part) -> float:
        xs, ys = zip(*shapes[name], strict=True)
        return math.dist(point, ((min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2))

    return min(shapes, key=distance, default=Part("figure"))


def _outline(skeleton: Skeleton, piece: set[Node]) -> list[Node]:
    """The corners of the polygon that the solid lines of one piece enclose."""
    solid = [run for s, run in zip(skeleton.segments, skeleton.runs, strict=True) if not s.dashed]
    inside = {node for node in piece if any(node in run for run in solid)}

    def ways(node: Node) -> list[Ray]:
        ahead = [ray for ray in skeleton.rays[node] if ray.nodes[0] in inside]
        return [ray for ray in ahead if any(node in run and ray.nodes[0] in run for run in solid)]

    while loose := {node for node in inside if len(ways(node)) < 2}:
        inside -= loose
    if not inside:
        return []
    start = node = min(inside, key=lambda n: n.position)
    back, corners = 180.0, []
    for _ in inside:
        ray = min(ways(node), key=lambda r: (r.bearing - back - 1) % 360)  # noqa: B023
        if node is start or abs((ray.bearing - back) % 360 - 180) > 5:
            corners.append(node)
        node, back = ray.nodes[0], ray.bearing + 180
        if node is start:
            return corners if len(corners) >= 3 else []
    return []
