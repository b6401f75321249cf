"""Angles and arcs whose stated size, over 180°, shows that they go the long way round."""

from __future__ import annotations

import contextlib
from collections.abc import Hashable, Sequence
from dataclasses import replace

from geotrace.algebra.expression import Expression, Measure, Part, evaluate, substitute
from geotrace.errors import FactError
from geotrace.figure.drawing import Unresolved
from geotrace.figure.facts import Fact, Relation, parts_of, stated_value, with_sides
from geotrace.figure.problem import Origin, Run
from geotrace.solver.resolving.parts import Parts, angle_naming

_MAJOR = {"arc": "major_arc", "sector": "major_sector", "circular_segment": "major_segment"}


def stated_long(fact: Fact) -> Part | None:
    """The angle, or the arc named by its ends, that a fact says is over 180°."""
    match stated_value(fact):
        case (Measure(kind="angle" | "arc", args=(part,)), size):
            if part.kind == "angle" or (part.kind == "arc" and len(part.names) == 2):
                with contextlib.suppress(FactError):
                    return part if 180 < evaluate(size) < 360 else None
    return None


class LongWays:
    """Rewrites each mention of such an angle as reflex, and of its arc and sector as major.

    A picture's facts point at places and not at names, so each of those speaks for itself, and for
    the sector or the length of arc that it is written in.
    """

    def __init__(self, parts: Parts) -> None:
        self._parts = parts
        self._stated: list[Part] = []
        self._shown: list[Part] = []
        for given in parts.drawing.problem.facts:
            if part := self._stated_by(given.fact, given.origin):
                (self._shown if given.origin == "picture" else self._stated).append(part)

    def fact(self, fact: Fact, origin: Origin = "question") -> Fact:
        """A fact as it is meant."""
        if isinstance(fact, Relation):
            return fact if origin == "picture" else self._relation(fact)
        if self._stated_by(fact, origin):
            return with_sides(fact, lambda side: substitute(side, the_long_way))
        if origin == "picture" or angle_naming(fact):
            return fact
        return with_sides(fact, self.expression)

    def expression(self, expression: Expression) -> Expression:
        """An expression of the question's as it is meant."""
        return substitute(expression, self._leaf) if self._stated or self._shown else expression

    def _stated_by(self, fact: Fact, origin: Origin) -> Part | None:
        part = stated_long(fact)
        if part is None or part.kind == "arc":
            return part
        corner = self._corner(part)
        return part if corner and not (origin == "question" and self._is_triangle(corner)) else None

    def _relation(self, fact: Relation) -> Relation:
        for part in fact.args if self._stated else ():
            # The reader writes "not on arc AB" as "on major arc AB".
            is_other = part.kind == "major_arc" and set(part.names) in self._arcs_of(self._stated)
            if is_other or (part.kind == "angle" and self._is_reflex(part)):
                self._parts.drawing.doubt(f"“{fact}” could mean either way round {part}")
        return replace(fact, args=tuple(map(self._part, fact.args))) if self._stated else fact

    def _leaf(self, leaf: Expression) -> Expression:
        if not isinstance(leaf, Measure):
            return leaf
        if leaf.kind == "angle":
            return the_long_way(leaf) if self._is_reflex(leaf.args[0]) else leaf
        args = tuple(map(self._part, leaf.args))
        if leaf.kind in ("arc_length", "area", "perimeter"):
            args = tuple(map(self._as_shown, args))
        return replace(leaf, args=args)

    def _part(self, part: Part) -> Part:
        return _major(part) if self._is_major(part, self._stated) else part

    def _as_shown(self, part: Part) -> Part:
        if not self._is_major(part, self._shown):
            return part
        if not all(circle.ink for circle in self._parts.drawing.circles):
            self._parts.drawing.doubt(f"{part} was taken to be the major one, which is measured")
        return _major(part)

    def _is_major(self, part: Part, long: Sequence[Part]) -> bool:
        if part.kind not in _MAJOR or (part.kind == "arc" and len(part.names) > 2):
            return False
        if part.names:
            return {part.names[0], part.names[-1]} in self._arcs_of(long)
        return bool(self._arcs_of(long)) and not self._parts.drawing.problem.regions

    def _is_reflex(self, part: Part) -> bool:
        corner = self._corner(part)
        if not corner:
            return False
        if self._arms(corner) in map(self._arms, self._corners_of(self._stated)):
            return True
        is_on_major = self._is_central(corner) and set(corner[::2]) in self._arcs_of(self._stated)
        if is_on_major and not self._is_triangle(corner):
            self._parts.drawing.doubt(f"{part} was taken to be under 180°, though its arc is over")
        return False

    def _corners_of(self, long: Sequence[Part]) -> list[Run]:
        return [self._corner(part) for part in long if part.kind == "angle"]

    def _arcs_of(self, long: Sequence[Part]) -> list[set[str]]:
        """The ends of each arc that is major, by its own size or by its central angle's."""
        ends = [set(part.names) for part in long if part.kind == "arc"]
        return ends + [set(c[::2]) for c in self._corners_of(long) if self._is_central(c)]

    def _corner(self, part: Part) -> Run:
        """An angle's three points, or none if it has no place in the figure."""
        with contextlib.suppress(Unresolved):
            return self._parts.angle(part) if self._parts.has_angle(part) else ()
        return ()

    def _arms(self, corner: Run) -> Hashable:
        """What all the names of one angle share."""
        rays = self._parts.drawing.rays(corner[1]) if corner else []
        arms = (next((ray for ray in rays if end in ray), (end,)) for end in corner[::2])
        return corner[1:2], frozenset(arms)

    def _is_triangle(self, corner: Run) -> bool:
        return any(set(corner) == set(polygon) for polygon in self._parts.drawing.polygons)

    def _is_central(self, corner: Run) -> bool:
        drawing = self._parts.drawing
        named = [part for fact in self._parts.facts for part in parts_of(fact)]
        named += parts_of(drawing.problem.goal) if drawing.problem.goal else ()
        centers = {circle.center for circle in drawing.circles}
        centers |= {p.names[0] for p in named if p.kind == "circle" and 0 < len(p.names) < 3}
        centers |= {p.names[1] for p in named if p.kind == "sector" and p.names}
        return not centers.isdisjoint(corner[1:2])


def _major(part: Part) -> Part:
    return Part(_MAJOR[part.kind], part.names)


def the_long_way(leaf: Expression) -> Expression:
    """A measure of an angle, or of an arc or what it bounds, taken the long way round."""
    if not isinstance(leaf, Measure):
        return leaf
    if leaf.kind == "angle":
        return Measure("reflex_angle", leaf.args)
    return replace(leaf, args=tuple(_major(p) if p.kind in _MAJOR else p for p in leaf.args))
