"""How a solution names its angles and lengths, and the auxiliary lines that those names need."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import pairwise

from geotrace.figure.problem import Run
from geotrace.solver.derivation.claims import Claim
from geotrace.solver.derivation.printing import listed
from geotrace.solver.derivation.quantities import TRIGONOMETRY, Quantities
from geotrace.solver.derivation.sketch import Sketch


def respell(quantities: Quantities, claims: Iterable[Claim]) -> None:
    """Name each angle and length as the theorems of this solution mostly name it."""
    sketch = quantities.sketch
    votes: dict[int, Counter[Run]] = defaultdict(Counter)
    for claim in claims:
        for index, names in zip(claim.ids, claim.spellings, strict=False):
            quantity = quantities[index]
            if quantity.kind in TRIGONOMETRY and quantity.angle is not None:
                index = quantity.angle
            ends = {names[0], names[-1]}
            telling = sketch.joined(*names[:: len(names) - 1]) or any(
                ends <= set(ring) for _, ring in sketch.circles
            )
            votes[index][names] += 1 + 2 * telling
    for index, spellings in votes.items():
        quantity = quantities[index]
        if quantity.kind in ("angle", "length") and not quantity.asked:
            quantity.points = spellings.most_common(1)[0][0]
            quantity.label = "∠" * (quantity.kind == "angle") + "".join(quantity.points)
    for index in quantities.ratios:
        ratio = quantities[index]
        if ratio.angle is not None and quantities[ratio.angle].points:
            ratio.points = quantities[ratio.angle].points
            ratio.label = f"{ratio.kind} {quantities[ratio.angle].label}"


def constructions(sketch: Sketch, paths: Iterable[Run]) -> list[str]:
    """How to draw the auxiliary points and lines that these paths go through."""
    points: dict[str, None] = {}
    segments: dict[int, str] = {}

    def make(name: str) -> None:
        if name in sketch.made and name not in points:
            for parent in sketch.made[name][1]:
                make(parent)
            points[name] = None

    for path in paths:
        for name in path:
            make(name)
        for pair in pairwise(path):
            if (line := sketch.line_of.get(pair, -1)) >= sketch.drawn:
                segments.setdefault(line, "".join(pair))
    for name in points:
        segments.pop(sketch.line_of.get((name, sketch.made[name][1][0]), -1), None)
    joins = [f"Join {listed(list(segments.values()))}"] if segments else []
    return [sketch.made[name][0] for name in points] + joins
