"""Scores one prediction, as it stands in a predictions file, against its reference.

A prediction that is missing or that failed is an empty one, and scores as wrong.
"""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from geotrace.errors import DataError
from geotrace.figure.geometry import Circle, Point, Segment
from geotrace.figure.strokes import read_strokes
from geotrace.metrics.answers import is_right
from geotrace.metrics.captions import caption_circle_score, caption_circles, caption_score
from geotrace.metrics.lines import Lengths, circle_score, endpoint_score, has_lines, iou_score
from geotrace.metrics.paper_lines import paper_line_score
from geotrace.metrics.programs import Beam, program_scores, proof_match, run_beams
from geotrace.metrics.report import WRONG_VERIFIED

Prediction = Mapping[str, Any]
IOU_THRESHOLDS = (0.75, 0.9)
FIRST_PROGRAM = "First program that runs, within 1%"
LENGTHS: dict[Lengths, str] = {"all": "", "short": ", short lines", "long": ", long lines"}


@dataclass(frozen=True)
class Reference:
    """The truth about one item. What is not known is None, and is not scored."""

    size: tuple[int, int] = (0, 0)
    segments: Sequence[Segment] | None = None
    circles: Sequence[Circle] | None = None
    caption: str | None = None
    answer: float | None = None
    choices: Sequence[float] = ()
    numbers: Sequence[str | float] = ()
    proof: str | None = None
    tolerance: float | None = None
    wants_proof: bool = False


def _rows(rows: Any, width: int, what: str) -> list[list[float]]:
    try:
        numbers = [[float(number) for number in row] for row in rows or ()]
        if all(len(row) == width and all(map(math.isfinite, row)) for row in numbers):
            return numbers
    except (TypeError, ValueError, OverflowError):
        pass
    raise DataError(f"{what} must be a list of lists of {width} numbers")


def segments_of(rows: Any) -> list[Segment]:
    """Segments from rows of x1, y1, x2, y2."""
    return [Segment(Point(a, b), Point(c, d)) for a, b, c, d in _rows(rows, 4, "segments")]


def circles_of(rows: Any) -> list[Circle]:
    """Circles from rows of x, y, radius."""
    return [Circle(Point(x, y), radius) for x, y, radius in _rows(rows, 3, "circles")]


def _field(prediction: Prediction, name: str, *kinds: type) -> Any:
    value = prediction.get(name)
    if value is not None and type(value) not in kinds:
        raise DataError(f"{name} cannot be {str(value)[:40]!r}")
    return value


def score_parse(prediction: Prediction, truth: Reference) -> dict[str, float]:
    """`prediction` is a figure's JSON. Its `strokes` may also be stroke text, and stand alone."""
    strokes = _field(prediction, "strokes", list, str)
    if isinstance(strokes, str):
        trace = read_strokes(strokes, truth.size)
        unsnapped, circles = list(trace.segments), list(trace.circles)
    else:
        walks = [_rows(walk, 2, "each of the strokes") for walk in strokes or ()]
        unsnapped, circles = segments_of([walk[0] + walk[-1] for walk in walks if walk]), []
    segments = segments_of(prediction["segments"]) if "segments" in prediction else unsnapped
    circles = circles_of(prediction["circles"]) if "circles" in prediction else circles
    scores: dict[str, float] = {}
    if truth.segments is not None:
        versions = {"": segments, ", before snapping": segments if strokes is None else unsnapped}
        for version, lines in versions.items():
            scores |= _line_scores(lines, truth.segments, truth.size, version)
    if truth.circles:
        scores["Circle F1"] = circle_score(circles, truth.circles, truth.size).f1
    if truth.caption is not None:
        caption = _field(prediction, "caption", str) or ""
        scores["Caption F1"] = caption_score(caption, truth.caption).f1
        if caption_circles(truth.caption):
            scores["Caption F1 of circles"] = caption_circle_score(caption, truth.caption).f1
    return scores


def _line_scores(
    lines: Sequence[Segment], truth: Sequence[Segment], size: tuple[int, int], version: str
) -> dict[str, float]:
    kinds = [kind for kind in LENGTHS if kind == "all" or has_lines(truth, size, kind)]
    scores = {}
    for kind in kinds:
        score = endpoint_score(lines, truth, size, kind)
        scores[f"Endpoint F1{LENGTHS[kind]}{version}"] = score.f1
        if kind == "all":
            scores[f"Endpoint precision{version}"] = score.precision
            scores[f"Endpoint recall{version}"] = score.recall
    for threshold in IOU_THRESHOLDS:
        for kind in kinds:
            name = f"Line F1 at IoU {threshold}{LENGTHS[kind]}{version}"
            scores[name] = iou_score(lines, truth, size, threshold, kind).f1
        for kind in LENGTHS:
            name = f"Its authors' line F1 at IoU {threshold}{LENGTHS[kind]}{version}"
            scores[name] = paper_line_score(lines, truth, size, threshold, kind).f1
    return scores


def score_solution(prediction: Prediction, truth: Reference) -> dict[str, float]:
    """`prediction` is a line of `geotrace solve --batch`. A key that is no number is a miss."""
    if truth.answer is None:
        return {"Answer within 1%": 0.0}
    answer = _field(prediction, "answer", int, float)
    right = is_right(answer, truth.answer)
    verified = answer is not None and prediction.get("status") == "verified"
    scores = {"Answer within 1%": right, "Answered": answer is not None, "Verified": verified}
    if answer is not None:
        scores["Answers that are right"] = right
    if verified:
        scores["Verified answers that are right"] = right
    if right:
        scores["Right answers that are verified, with steps"] = verified and bool(
            prediction.get("steps")
        )
    return {name: float(score) for name, score in scores.items()}


def score_own_problem(prediction: Prediction, truth: Reference) -> dict[str, float]:
    """Like `score_solution`, for a row of a problem file. Where that has neither a key nor a proof,
    no one number is right: it has no part in `Right`, and a verified answer to it is wrong."""
    answer, status = _field(prediction, "answer", int, float), prediction.get("status")
    has_key = truth.wants_proof or truth.answer is not None
    verified = (status == "verified" and answer is not None) or (status == "proved" and has_key)
    if truth.wants_proof:
        right = status == "proved"
    else:
        right = truth.answer is not None and is_right(answer, truth.answer, truth.tolerance)
    scores = {"Right": right} if has_key else {}
    scores["Verified"] = verified
    if verified:
        scores["Verified answers that are right"] = right
    if right:
        scores["Right answers that are verified"] = verified
    scores[WRONG_VERIFIED] = verified and not right
    return {name: float(score) for name, score in scores.items()}


def score_beams(prediction: Prediction, truth: Reference) -> dict[str, float]:
    """`beams` are best first: each a program, `{"program", "numbers"}`, or `{"answer"}` from a
    model that wrote none. A key that is no number is a miss."""
    beams: list[Beam] = []
    stated: list[float | None] = []
    for beam in _field(prediction, "beams", list) or [prediction]:
        entry = beam if isinstance(beam, Mapping) else {"program": beam}
        given = _field(entry, "numbers", list), _field(prediction, "numbers", list), truth.numbers
        beams.append((_field(entry, "program", str) or "", next(n for n in given if n is not None)))
        is_bare = entry is not prediction and "program" not in entry
        stated.append(_field(entry, "answer", int, float) if is_bare else None)
    if truth.proof is not None:
        proofs = [program for program, _ in beams]
        return {f"Proof match, top-{k}": proof_match(proofs, truth.proof, k) for k in (1, 10)}
    if truth.answer is None:
        return dict.fromkeys([*program_scores([], (), 0), FIRST_PROGRAM], 0.0)
    results = [a if a is not None else b for a, b in zip(stated, run_beams(beams), strict=True)]
    first = next((result for result in results if result is not None), None)
    scores = program_scores(results, truth.choices, truth.answer)
    return scores | {FIRST_PROGRAM: float(is_right(first, truth.answer))}
