"""How a solution names its angles and lengths, and the auxiliary lines that those names need."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Mapping
from dataclasses import dataclass, field
from itertools import pairwise

from geotrace.algebra.expression import Expression
from geotrace.figure import plane
from geotrace.figure.facts import parts_of
from geotrace.figure.lettering import COINED
from geotrace.figure.problem import Problem, Run
from geotrace.solver.derivation.claims import Claim
from geotrace.solver.derivation.printing import listed
from geotrace.solver.derivation.quantities import TRIGONOMETRY, Quantities
from geotrace.solver.derivation.sketch import Sketch

_NORTH = "Draw the north line "


def respell(quantities: Quantities, claims: Iterable[Claim], posed: Problem) -> None:
    """Name each angle and length as the question does, or else as the theorems of this solution
    mostly do."""
    sketch = quantities.sketch
    worded = [given.fact for given in posed.facts if given.origin != "picture"]
    items = [*worded, *posed.claims, *([posed.goal] if posed.goal else [])]
    parts = [part for item in items for part in parts_of(item)]
    spoken = {part.names for part in parts}
    votes: dict[int, Counter[Run]] = defaultdict(Counter)
    claims = list(claims)
    needs = [need for claim in claims if claim.inference for need, _ in claim.inference.needs]
    for claim in (*claims, *needs):
        for index, names in zip(claim.ids, claim.spellings, strict=False):
            quantity = quantities[index]
            if not names:
                continue
            if quantity.kind in TRIGONOMETRY and quantity.angle is not None:
                index = quantity.angle
            ends = {names[0], names[-1]}
            telling = sketch.joined(*names[:: len(names) - 1]) or any(
                ends <= set(ring) for _, ring in sketch.circles
            )
            votes[index][names] += (1 + 2 * telling) * (2 - (claim in needs))
    for index, spellings in votes.items():
        quantity = quantities[index]
        is_spoken = quantity.points in spoken and posed.unlabelled.isdisjoint(quantity.points)
        is_kept = quantity.asked and (quantity.kind == "length" or is_spoken)
        if quantity.kind in ("angle", "length") and not is_kept:
            quantity.points = spellings.most_common(1)[0][0]
            quantity.label = "∠" * (quantity.kind == "angle") + "".join(quantity.points)
    _spare_constructions(quantities, [*claims, *needs])
    if posed.claims:
        _by_one_letter(quantities, {p.names for p in parts if p.kind == "angle"})
    for quantity in quantities:
        if quantity.kind == "direction" and not quantity.asked:
            run = [name for name in sketch.line(*quantity.points) if name not in sketch.made]
            quantity.label = "".join(sorted((run[0], run[-1]))) if run[1:] else quantity.label
    for index in quantities.ratios:
        ratio = quantities[index]
        if ratio.angle is not None and quantities[ratio.angle].points:
            ratio.points = quantities[ratio.angle].points
            ratio.label = f"{ratio.kind} {quantities[ratio.angle].label}"


def _by_one_letter(quantities: Quantities, spoken: Container[Run]) -> None:
    """A proof's lines are matched by eye, so an angle that is given as ∠B stays ∠B."""
    for quantity in quantities:
        vertex = quantity.points[1:2] if quantity.kind == "angle" else ()
        if vertex and vertex in spoken and len(quantities.sketch.arms(vertex[0])) == 2:
            quantity.label = f"∠{vertex[0]}"


def _spare_constructions(quantities: Quantities, claims: list[Claim]) -> None:
    """Name an angle's arm by a point of the figure, where a constructed one has no other use."""
    sketch = quantities.sketch
    needed: set[str] = set()
    for quantity in (quantities[index] for claim in claims for index in claim.ids):
        if quantity.kind != "direction":
            is_angle = quantity.kind in ("angle", *TRIGONOMETRY)
            needed.update(quantity.points[1:2] if is_angle else quantity.points)
    idle = sketch.made.keys() - needed

    def arm(vertex: str, end: str) -> str:
        rays = sketch.rays[vertex]
        own = (p for p in rays if p not in sketch.made and rays[p] == rays.get(end))
        return next(own, end) if end in idle else end

    for quantity in quantities:
        if quantity.kind == "angle" and len(quantity.points) == 3 and idle & {*quantity.points}:
            first, vertex, last = quantity.points
            quantity.points = arm(vertex, first), vertex, arm(vertex, last)
            quantity.label = "∠" + "".join(quantity.points)


@dataclass(frozen=True)
class Additions:
    """What a solution adds to its figure, and the `instructions` for drawing that.

    Each of `points` is given by its parents: a point and the line to which it drops a
    perpendicular, or two lines that cross. `segments` are all that the steps speak of, and
    `heights` are the perpendiculars whose lengths are given. A working by coordinates has its
    `x_axis`, from the origin.
    """

    instructions: str = ""
    points: Mapping[str, Run] = field(default_factory=dict)
    segments: tuple[Run, ...] = ()
    heights: Mapping[Run, Expression] = field(default_factory=dict)
    x_axis: Run = ()

    def placed(self, spots: Mapping[str, complex]) -> dict[str, complex]:
        """Any figure of the same points, with these added to it."""
        at = dict(spots)
        for name, parents in self.points.items():
            *first, c, d = (at[parent] for parent in parents)
            if len(first) == 1:
                at[name] = plane.foot(first[0], c, d)
            else:
                p, q = (plane.along(spot, c, d) for spot in first)
                share = p.imag / (p.imag - q.imag) if p.imag != q.imag else 0.5
                at[name] = first[0] + share * (first[1] - first[0])
        return at


def additions(quantities: Quantities, paths: Iterable[Run], meanings: str, text: str) -> Additions:
    """The auxiliary points and lines that these paths go through.

    A given height is drawn without a word, unless the `text` of the steps has its letters.
    """
    sketch = quantities.sketch
    heights = {frozenset(q.points) for q in quantities if q.asked and q.kind == "length"}
    points: dict[str, Run] = {}
    sentences: dict[str, str] = {}
    joins: dict[int | frozenset[str], str] = {}
    segments: dict[Run, None] = {}

    def make(name: str) -> None:
        if name in sketch.made and name not in points:
            how, parents = sketch.made[name]
            for parent in parents:
                make(parent)
            is_height = len(parents) == 3 and {parents[0], name} in heights
            points[name] = parents
            if is_height and all(center != parents[0] for center, _ in sketch.circles):
                how = f"Draw the height {parents[0]}{name}"
            sentences[name] = how * (name in text or not is_height)
        elif name in sketch.coined and name not in sentences:
            sentences[name] = _introduction(sketch, name)

    for path in paths:
        for name in path:
            make(name)
        for pair in pairwise(path):
            segments[pair] = None
            if (line := sketch.line_of.get(pair, -1)) >= sketch.named:
                joins.setdefault(line, "".join(pair))
            elif line < 0 and len(path) > 3:
                joins[frozenset(pair)] = "".join(pair)
    for name in COINED.findall(text):
        if name in sketch.made:
            make(name)
    for name, parents in points.items():
        for parent in parents[: 1 if len(parents) == 3 else None]:
            joins.pop(sketch.line_of.get((name, parent), -1), None)
            segments[name, parent] = None
    uses = [text, *joins.values(), *(parent for parents in points.values() for parent in parents)]
    for center, _ in sketch.circles:
        if center not in COINED.findall(" ".join(uses)):
            sentences.pop(center, None)
    norths = [how.removeprefix(_NORTH) for how in sentences.values() if how.startswith(_NORTH)]
    told = [how for how in (meanings, *sentences.values()) if how and not how.startswith(_NORTH)]
    told += [f"{_NORTH.strip()}{'s' * (len(norths) > 1)} {listed(norths)}"] if norths else []
    told += [*([f"Join {listed(list(joins.values()))}"] if joins else [])]
    return Additions(". ".join(told), points, tuple(segments))


def _introduction(sketch: Sketch, name: str) -> str:
    """Say which point it is that neither the question nor the picture names."""
    for center, ring in sketch.circles:
        if name == center:
            own = [point for point in ring if point not in sketch.coined]
            through = f" through {listed(own[:3])}" * (len(sketch.circles) > 1 and bool(own))
            return f"Let {name} be the centre of the circle{through}"
    if name.startswith("N") and (feet := list(sketch.rays[name])):
        return f"{_NORTH}{min(feet, key=lambda foot: sketch.length(foot, name))}{name}"
    others = [
        [p for p in run if p not in sketch.made and p not in sketch.coined]
        for run in sketch.lines
        if name in run
    ]
    lines = [run[0] + run[-1] for run in others if len(run) > 1]
    places = [*lines, *("the circle" for _, ring in sketch.circles if name in ring)][:2]
    if len(places) == 2 and name.startswith("T") and lines:
        return f"Let {places[0]} touch the circle at {name}"
    if len(places) == 2:
        return f"Let {places[0]} meet {places[1]} at {name}"
    return f"Take {name} on {places[0]}" if places else f"Take {name} as the figure shows"
