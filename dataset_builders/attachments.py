"""Examples for the attachment scorer: each measure's candidate parts, and which are right."""

from __future__ import annotations

import math
import re
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from PIL import Image

from geotrace.algebra.expression import Measure, walk
from geotrace.dataset_builders.geometry3k import AnnotatedFigure, read_figures
from geotrace.dataset_builders.problems import read_problems
from geotrace.errors import FactError
from geotrace.figure.facts import Equation
from geotrace.figure.figure import Figure
from geotrace.figure.geometry import Point, bearing
from geotrace.figure.grammar import parse_expression
from geotrace.figure.statement import facts_in
from geotrace.figure.trace import Trace
from geotrace.perception.annotation.assembly import plain_findings
from geotrace.perception.annotation.candidates import Candidate, Target, candidates_for
from geotrace.perception.annotation.measures import open_measures
from geotrace.perception.annotation.recognition import Recognizer
from geotrace.perception.annotation.scene import read_scene
from geotrace.perception.annotation.skeleton import Bow, Span, turn_between

# Two annotations mean the same point within this share of the picture's longer side, and the same
# ray within this many degrees.
SAME_PLACE = 0.03
SAME_RAY = 6.0
_MEASURE = re.compile(r"Equals\((?:Length|Measure)Of\((Line|Angle|Arc)\(([^()]*)\)\), ?(.*)\)")
_KINDS = {"Line": "segment", "Angle": "angle", "Arc": "arc"}


class Placed(NamedTuple):
    """A measure or an angle's number, and the points of the segment, angle or arc that has it."""

    expression: str
    kind: str
    points: tuple[Point, ...]

    def is_at(self, other: Placed, reach: float) -> bool:
        """Whether both are on the same part, with points that may be `reach` pixels apart."""
        if self.kind != other.kind:
            return False
        ours = self.points[0], self.points[-1]
        for theirs in ((other.points[0], other.points[-1]), (other.points[-1], other.points[0])):
            pairs = list(zip(ours, theirs, strict=True))
            if self.kind != "angle" and all(math.dist(*pair) <= reach for pair in pairs):
                return True
            vertex, same = self.points[1], other.points[1]
            turns = (turn_between(bearing(vertex, a), bearing(same, b)) for a, b in pairs)
            if self.kind == "angle" and math.dist(vertex, same) <= reach and max(turns) <= SAME_RAY:
                return True
        return False


class AttachmentExample(NamedTuple):
    candidates: list[Candidate]
    right: list[bool]


def annotated_points(figure: AnnotatedFigure, annotation: Mapping[str, Any]) -> dict[str, Point]:
    """The points of a Geometry3K `logic_form.json`, moved on to the ink; none if they do not fit.

    Its coordinates are shifted, and sometimes scaled, from the picture's.
    """
    given = {k: xy for k, xy in (annotation.get("point_positions") or {}).items() if xy}
    if len(given) < 2 or len(figure.points) < 2:
        return {}
    ours, inked = np.array(list(given.values()), float), np.array(list(figure.points.values()))
    scaled = ours * np.ptp(inked, axis=0).max() / max(1.0, np.ptp(ours, axis=0).max())
    moves = np.array([both + (to - by) for both in (ours, scaled) for by in both for to in inked])
    misses = np.linalg.norm(moves[:, :, None] - inked, axis=-1).min(-1)
    reach = SAME_PLACE * max(figure.image.size)
    best = np.minimum(misses, 2 * reach).sum(1).argmin()
    if (misses[best] <= reach).mean() < 0.7:
        return {}
    return {name: Point(*xy) for name, xy in zip(given, moves[best].tolist(), strict=True)}


def annotated_measures(figure: AnnotatedFigure, annotation: Mapping[str, Any]) -> Iterator[Placed]:
    """A Geometry3K figure's measures, by its `logic_form.json` and again by IMP-Geometry3K.
    Each misplaces a few in a hundred, so a measure is right where either has it."""
    yield from _measures(
        annotation.get("diagram_logic_form") or (), annotated_points(figure, annotation)
    )
    yield from _measures(figure.logic_forms, figure.points)


def _measures(forms: Iterable[str], points: Mapping[str, Point]) -> Iterator[Placed]:
    for form in forms:
        if not (match := _MEASURE.fullmatch(form.strip())):
            continue
        names = match[2].replace(" ", "").split(",")
        value = re.sub(r"MeasureOf\([Aa]ngle[ (](\d+)\)+", r"\1", match[3])
        sound = set(names) <= points.keys() and len(names) >= 2 + (match[1] == "Angle")
        if sound and not re.search("[A-Z]", value):
            try:
                expression = str(parse_expression(value))
            except FactError:
                continue
            yield Placed(expression, _KINDS[match[1]], tuple(points[name] for name in names))


def geometry3k_figures(
    data: str | Path, split: str
) -> Iterator[tuple[AnnotatedFigure, Mapping[str, Any]]]:
    """A split's different pictures, each with its `logic_form.json`."""
    forms = {item.id: item.annotation for item in read_problems("geometry3k", data, split)}
    seen = set()
    for figure in read_figures(Path(data) / "geometry3k", split):
        if (pixels := hash(figure.image.tobytes())) not in seen:
            seen.add(pixels)
            yield figure, forms[figure.id]


def stated_measures(figure: Figure) -> Iterator[Placed]:
    """The measures that a figure's facts give."""
    positions = {point.name: point.position for point in figure.points}
    for fact in (fact for text in figure.facts for fact in facts_in(text)):
        if not isinstance(fact, Equation):
            continue
        parts = [
            p
            for side in (fact.left, fact.right)
            for n in walk(side)
            if isinstance(n, Measure)
            for p in n.args
        ]
        drawn = [part for part in parts if len(part.points) >= 2]
        numbers = [part.names[0] for part in parts if part.kind == "angle" and not part.points]
        if len(drawn) == 1 and set(drawn[0].points) <= positions.keys():
            points = tuple(positions[name] for name in drawn[0].points)
            kind = drawn[0].kind.removeprefix("major_")
            yield Placed(numbers[0] if numbers else str(fact.right), kind, points)


def _placed(target: Target) -> Placed:
    if isinstance(target, Span | Bow):
        kind = "segment" if isinstance(target, Span) else "arc"
        return Placed("", kind, (target.start.position, target.end.position))
    nodes = target.first.nodes[-1], target.vertex, target.second.nodes[-1]
    return Placed("", "angle", tuple(node.position for node in nodes))


def examples_of(
    image: Image.Image, trace: Trace, truth: Iterable[Placed], recognizer: Recognizer
) -> Iterator[AttachmentExample]:
    """An example for each measure that is read as it is annotated and has its part in reach."""
    truth = list(truth)
    if not truth:
        return
    scene = read_scene(image, trace, recognizer)
    measures = open_measures(scene, plain_findings(scene))
    reach = SAME_PLACE * max(image.size)
    for writing, candidates in candidates_for(scene, measures).items():
        places = [placed for placed in truth if placed.expression == measures[writing].expression]
        right = [any(_placed(c.target).is_at(p, reach) for p in places) for c in candidates]
        if any(right):
            yield AttachmentExample(candidates, right)
