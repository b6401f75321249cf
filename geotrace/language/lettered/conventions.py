"""What questions leave unsaid because every pupil knows it. All of it is listed as assumed."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import combinations, product

from geotrace.algebra.expression import Part, angle, number
from geotrace.figure import plane
from geotrace.figure.facts import Equation, Fact, Relation, parts_of
from geotrace.figure.kinds import ARCS
from geotrace.language.discourse import Discourse, point, segment
from geotrace.language.drawing import Depiction
from geotrace.language.words import Word

SET_SQUARES = ((45, 45, 90), (30, 60, 90))
# A set square is drawn with each of its angles this near to the true one, in degrees.
SET_SQUARE_DEGREES = 6.5
# An axis is drawn within this many degrees of level or upright.
AXIS_SLANT = 1.5


def place_set_squares(state: Discourse, words: Sequence[Word], gaps: list[range]) -> list[range]:
    """Give a set square the angles that it is drawn with. Returns the gaps that remain unread."""
    mentions = [at for at, word in enumerate(words) if word.text == "set_square"]
    if not mentions:
        return gaps
    sizes = {
        w.text.removesuffix(".0")
        for gap in gaps
        for w in words[gap.start : gap.stop]
        if w.kind == "number"
    }
    is_pair = any(words[at].plural or words[at - 2].text in ("pair", "set") for at in mentions)
    named = [shape for shape in SET_SQUARES if sizes & set(map(str, shape[:2]))]
    found = _drawn_set_squares(state.drawing, named if named and not is_pair else SET_SQUARES)
    chosen = found[:1]
    if is_pair:
        others = sorted(found[1:], key=lambda each: each[0] == found[0][0])
        chosen += others[:1]
    for shape, (a, b, c) in chosen:
        state.assume(
            Equation(angle(a, c, b), number(90)),
            Equation(angle(b, a, c), number(shape[0])),
            because=f"the set square has angles of {shape[0]}°, {shape[1]}° and 90°",
        )
    explained = {str(size) for shape, _ in chosen for size in shape}

    def is_explained(gap: range) -> bool:
        figures = [
            w.text.removesuffix(".0")
            for w in words[gap.start : gap.stop]
            if w.kind in ("number", "name")
        ]
        is_about_it = bool(figures) or any(at in gap for at in mentions)
        return bool(chosen) and is_about_it and set(figures) <= explained

    return [gap for gap in gaps if not is_explained(gap)]


def _drawn_set_squares(
    drawing: Depiction, shapes: Sequence[tuple[int, int, int]]
) -> list[tuple[tuple[int, int, int], list[str]]]:
    """The triangles drawn like set squares, largest first, their corners from sharp to right."""
    found = []
    for triangle in drawing.polygons(3):
        sizes = {
            triangle[i]: drawing.angle(triangle[i - 1], triangle[i], triangle[i - 2])
            for i in range(3)
        }
        corners = sorted(triangle, key=sizes.__getitem__)
        for shape in shapes:
            if all(
                abs(sizes[c] - size) <= SET_SQUARE_DEGREES
                for c, size in zip(corners, shape, strict=True)
            ):
                found.append((shape, corners))
    return sorted(found, key=lambda each: -drawing.length(*each[1][:2]))


def close_bisectors(state: Discourse) -> None:
    """With no picture, a triangle's bisector ends on the opposite side unless more is said."""
    if state.drawing.points:
        return
    triangles = [set(polygon.names) for polygon in state.polygons if len(polygon.names) == 3]
    for fact in list(state.relations("bisects")):
        line, corner = fact.args
        ends = set(line.points) - set(corner.names)
        if len(ends) == 1 and set(corner.names) in triangles:
            (foot,) = ends
            side = segment(corner.names[0], corner.names[2])
            if not any(
                _locates(state, other, foot, side) for other in state.facts if other != fact
            ):
                state.assume(
                    Relation("on", (point(foot), side)),
                    because="a triangle's bisector ends on the opposite side",
                )


def _locates(state: Discourse, fact: Fact, name: str, side: Part) -> bool:
    """Whether a fact could put a point anywhere but at the foot of its bisector on a side."""
    if isinstance(fact, Equation) and fact.right == number(180):
        # It is on an exterior angle's bisector.
        corners = [part.names for part in parts_of(fact) if part.kind == "angle"]
        return len(corners) == 2 and corners[0][1:] == corners[1][1:] and corners[0][2] == name
    if not isinstance(fact, Relation) or fact.kind in ("polygon", "parallel", "perpendicular"):
        return False
    first, last = fact.args[0], fact.args[-1]
    is_foot = any(
        other.args[0] == first and set(other.args[1].names) == set(side.names)
        for other in state.relations("on")
    )
    return name in first.names or name in last.names and is_foot


def close_tangents(state: Discourse) -> None:
    """With no picture, a tangent segment touches at the end of which nothing else is said."""
    if state.drawing.points:
        return
    _put_contacts_first(state)
    _part_tangents(state)
    for fact in list(state.relations("tangent")):
        line, circle = fact.args
        others = [other for other in state.facts if isinstance(other, Relation) and other != fact]
        placed = {name for other in others for part in other.args for name in part.names}
        loose = [end for end in line.names if end not in placed]
        is_crossed = any(other.kind == "on" and other.args[1] == line for other in others)
        is_touched = any(other.args == (point(e), circle) for other in others for e in line.names)
        if line.kind == "segment" and len(loose) == 1 and not (is_crossed or is_touched):
            state.assume(
                Relation("on", (point(loose[0]), circle)),
                because="the tangent ends where it touches",
            )


def _put_contacts_first(state: Discourse) -> None:
    """An arc between points of contact is on their circle, which must be known before it."""
    arcs = [fact.args[1] for fact in state.relations("on", "midpoint") if fact.args[1].kind in ARCS]
    for _, circle, contact in [fact.args for fact in state.relations("tangent_at")]:
        on = Relation("on", (contact, circle))
        if on not in state.facts and any(contact.names[0] in arc.names for arc in arcs):
            state.facts = (on, *state.facts)


def _part_tangents(state: Discourse) -> None:
    """Two tangents from a point are not one, though its distance alone would let them be."""
    measured = {frozenset(part.names) for fact in state.facts for part in parts_of(fact)}
    tangents = [fact.args for fact in state.relations("tangent_at")]
    for (line, circle, contact), (other, same, second) in combinations(tangents, 2):
        outer = set(line.names) & set(other.names) - {*contact.names, *second.names}
        is_pair = circle == same and contact != second and len(outer) == len(circle.names) == 1
        if is_pair and frozenset(axis := (*outer, *circle.names)) in measured:
            state.relate("opposite_sides", contact, second, segment(*axis))


def close_perpendiculars(state: Discourse) -> None:
    """With no picture, "AE ⊥ DC" ends on DC if no other relation speaks of E."""
    if state.drawing.points or state.located:
        return
    relations = [fact for fact in state.facts if isinstance(fact, Relation)]
    for fact in list(state.relations("perpendicular")):
        named = {n for other in relations if other != fact for p in other.args for n in p.names}
        dropped, side = fact.args
        if len(dropped.points) == len(side.points) == 2 and dropped.names[1] not in named:
            is_measured = any(
                dropped.names[1] in part.names and set(part.names) != set(dropped.names)
                for other in state.facts
                if other != fact
                for part in parts_of(other)
            )
            if not is_measured and {dropped.names[0], *side.names} <= named:
                state.assume(
                    Relation("on", (point(dropped.names[1]), Part("line", side.names))),
                    because="the perpendicular ends at its foot",
                )


def square_the_axes(state: Discourse) -> None:
    """Beside a north arrow, or named x and y, the level and the upright line are square."""
    drawn = state.drawing
    if not drawn.has_axes or state.story:
        return
    loose = [
        run
        for run in drawn.runs
        if min(len(drawn.working.rays(n)) for n in run[:: len(run) - 1]) < 2
    ]
    level, upright = (
        [run for run in loose if plane.slant(drawn.working.direction(run), way) < AXIS_SLANT]
        for way in (1, 1j)
    )
    for one, other in product(level, upright):
        if set(one) & set(other):
            lines = (segment(run[0], run[-1]) for run in (one, other))
            state.assume(
                Relation("perpendicular", tuple(lines)), because="the axes are at right angles"
            )
