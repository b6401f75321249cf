"""Attaches measures and angle numbers to their segments, angles and arcs."""

from __future__ import annotations

import math
from itertools import combinations

import numpy as np

from geotrace.figure.geometry import Segment, bearing
from geotrace.perception.annotation.candidates import Target, angle_number, candidates_for
from geotrace.perception.annotation.findings import Findings
from geotrace.perception.annotation.scene import Scene
from geotrace.perception.annotation.scorer import chances
from geotrace.perception.annotation.skeleton import Bow, Node, Round, Skeleton, Span, Wedge
from geotrace.perception.annotation.spelling import Quantity, quantity_of
from geotrace.perception.annotation.writing import Writing
from geotrace.perception.assignment import linear_sum_assignment

# A part less likely than this does not get the measure, and one at least this likely, as a share
# of the chosen part's chance, is offered to the solver as an alternative.
MIN_CHANCE = 0.02
RIVAL_SHARE = 0.15
MAX_RIVALS = 2
# A dimension line's end lines up with its point to within this many heights of a capital.
LINED_UP = 0.45
# Degrees by which the two points of a dimension may be askew to its line.
ASKEW = 4.0


def open_measures(scene: Scene, findings: Findings) -> dict[Writing, Quantity]:
    """The measures of length and angle that are not attached yet."""
    return {
        writing: quantity
        for writing in scene.writings
        if writing not in findings.texts
        and (quantity := quantity_of(writing.text))
        and not quantity.unit.endswith("²")
    }


def attach_measures(scene: Scene, findings: Findings) -> None:
    """Give each measure its likeliest part, and no part two measures."""
    measures = open_measures(scene, findings)
    likely = {w: chances(found) for w, found in candidates_for(scene, measures).items()}

    def slot(writing: Writing, target: Target) -> tuple[Target, bool]:
        """An angle has room for a number as well as a measure."""
        return target, _is_name(measures[writing], target)

    slots = list({slot(w, t): 0 for w in measures for t, p in likely[w].items() if p >= MIN_CHANCE})
    costs = np.full((len(measures), len(slots) + len(measures)), -math.log(MIN_CHANCE))
    for row, writing in enumerate(measures):
        own = {slot(writing, target): chance for target, chance in likely[writing].items()}
        costs[row, : len(slots)] = [-math.log(own.get(key, 0.0) + 1e-9) for key in slots]
    columns = linear_sum_assignment(costs)[1]
    chosen = {w: slots[c][0] for w, c in zip(measures, columns, strict=True) if c < len(slots)}
    taken = {slot(writing, target) for writing, target in chosen.items()}
    for writing, target in chosen.items():
        quantity, odds = measures[writing], likely[writing]
        rivals = [
            rival
            for rival in sorted(odds, key=lambda t: -odds[t])  # noqa: B023
            if slot(writing, rival) not in taken and odds[rival] >= RIVAL_SHARE * odds[target]
        ]
        facts = [_fact(quantity, part) for part in (target, *rivals[:MAX_RIVALS])]
        if findings.state(*facts):
            role = "angle_name" if _is_name(quantity, target) else "measure"
            findings.place(writing, role, target.names)  # type: ignore[arg-type]
            if isinstance(target, Wedge):
                findings.angles[target] = quantity


def _is_name(quantity: Quantity, target: Target) -> bool:
    return isinstance(target, Wedge) and angle_number(quantity) is not None


def _fact(quantity: Quantity, target: Target) -> str:
    value = quantity.expression
    if _is_name(quantity, target):
        return f"∠{value} = {target}"
    if isinstance(target, Wedge) and target.sweep > 180:
        return f"360 - {target} = {value}"
    if isinstance(target, Bow) and quantity.unit not in ("", "°"):
        return f"length({target}) = {value}"
    return f"{target} = {value}"


def circle_name(skeleton: Skeleton, circle: Round) -> str | None:
    """How a fact can name a circle, if it can."""
    if center := skeleton.center_of(circle):
        concentric = [other for other in skeleton.rounds if skeleton.center_of(other) is center]
        if len(concentric) == 1:
            return f"⊙{center.name}"
    if len(skeleton.rounds) == 1:
        return "circle"
    rim = skeleton.rims[skeleton.rounds.index(circle)]
    return "⊙" + "".join(node.name for node in rim[:3]) if len(rim) >= 3 else None


def attach_dimensions(scene: Scene, findings: Findings) -> None:
    """Give the measure of each dimension line to what its ends line up with."""
    for writing, quantity in open_measures(scene, findings).items():
        if writing in scene.dimensions:
            options = _dimensioned(scene, scene.dimensions[writing])
            if options:
                _, subject, points = min(options)
                if findings.state(f"{subject} = {quantity.expression}"):
                    findings.place(writing, "measure", points)


def _dimensioned(scene: Scene, line: Segment) -> list[tuple[float, str, tuple[str, ...]]]:
    """What a dimension line may measure: each with a cost, its name in a fact, and its points."""
    skeleton, size = scene.skeleton, scene.size
    slope = bearing(line.start, line.end)

    def miss(fraction: float, end: int) -> float:
        return abs(fraction - end) * line.length / size

    def askew(first: Node, second: Node, turn: float = 0.0) -> bool:
        return (
            abs(math.remainder(bearing(first.position, second.position) - slope - turn, 180))
            > ASKEW
        )

    starts, ends = (
        {n: m for n in skeleton.nodes if (m := miss(line.fraction_of(n.position), end)) <= LINED_UP}
        for end in (0, 1)
    )
    options: list[tuple[float, str, tuple[str, ...]]] = []
    for start in starts:
        for end in ends:
            away = (line.offset_of(start.position) + line.offset_of(end.position)) / size
            cost = 4 * (starts[start] + ends[end]) + 0.1 * away
            if start is not end and not askew(start, end):
                drawn = any(start in run and end in run for run in skeleton.runs)
                span = Span(start, end)
                options.append((cost + 0.7 * (not drawn), str(span), span.names))
    for points, others in ((starts, ends), (ends, starts)):
        for first, second in combinations(others, 2):
            if not askew(first, second, 90) and any(
                first in r and second in r for r in skeleton.runs
            ):
                for point, missed in points.items():
                    cost = 6 + missed + 0.1 * line.offset_of(point.position) / size
                    options.append((cost, f"distance({point.name}, {Span(first, second)})", ()))
    for circle in skeleton.rounds:
        middle, half = line.fraction_of(circle.center), circle.radius / line.length
        reaches = {"diameter": [(-half, half)], "radius": [(-half, 0.0), (0.0, half)]}
        for measure, extents in reaches.items():
            worst = min(max(miss(middle + a, 0), miss(middle + b, 1)) for a, b in extents)
            if worst <= LINED_UP and (name := circle_name(skeleton, circle)):
                options.append((2.5 + 4 * worst, f"{measure}({name})", ()))
    return options
