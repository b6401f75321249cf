"""What can be said of the things only when the whole question has been read."""

from __future__ import annotations

from collections import Counter
from itertools import pairwise

from geotrace.algebra.expression import (
    Expression,
    Measure,
    Part,
    Unknown,
    evaluate,
    is_constant,
    length,
    substitute,
    walk,
)
from geotrace.algebra.units import bare, units_in
from geotrace.figure.facts import Equation, Fact, Inequality, parts_of, sides_of
from geotrace.figure.kinds import ARCS
from geotrace.figure.shapes import polygon_outlines
from geotrace.language.cases import Relative, Slot, placeholders
from geotrace.language.discourse import Discourse
from geotrace.language.lexicon import CORDS, PIECES
from geotrace.language.phrases import KINDS, PLACES, SHADES
from geotrace.language.things.bodies import kind_of
from geotrace.language.things.polygons import Polygon, included_angle
from geotrace.language.things.sectors import state_equal_parts

HALF_A_TURN = 22 / 7  # in radians, by the largest value that books give to π


def close_things(state: Discourse) -> None:
    for part, body in list(state.bodies.items()):
        if body.kind == "rectangle" and part.names and set(part.names) <= set(state.invented):
            _longer_side_first(state, part)
        elif body.kind == "triangle" and part.names and set(part.names) <= set(state.invented):
            _angle_between_the_sides(state, part)
        elif part.kind == "sector":
            _reflex_sector(state, part)
        elif part.kind == "arc" and body.base and len(part.names) == 2:
            _reflex_sector(state, Part("sector", (part.names[0], *body.base.names, part.names[1])))
    state_equal_parts(state)
    _name_the_figure(state)
    _warn_of_idle_shading(state)
    _warn_of_idle_portions(state)
    _warn_of_idle_laps(state)
    _warn_of_lost_changes(state)
    _warn_of_idle_changes(state)
    _warn_of_inmates(state)
    _warn_of_uncounted(state)
    _warn_of_unmatched_sides(state)
    _warn_of_merged_colours(state)
    _warn_of_bystanders(state)
    _warn_of_idlers(state)


def _expressions(state: Discourse) -> list[Expression]:
    return [
        *(side for fact in state.facts for side in sides_of(fact)),
        *(g.value for g in state.goals),
    ]


def _name_the_figure(state: Discourse) -> None:
    """Beside a shape that only the words bring in, "the figure" must go by its own corners."""
    whole = Part("figure")
    is_spoken_of = any(whole in parts_of(substitute(e, state.meaning)) for e in _expressions(state))
    if not (
        state.drawing.points
        and is_spoken_of
        and any(set(p.names) & set(state.invented) for p in state.bodies)
    ):
        return
    outlines = polygon_outlines(state.drawing.working)
    if len(outlines) != 1 or state.drawing.rings:
        return state.warn("“The figure” may take in a shape that is not in the picture.")
    polygon = Part("polygon", outlines[0])
    for kind in ("area", "perimeter"):
        state.defined = {**state.defined, Measure(kind, (whole,)): Measure(kind, (polygon,))}


def _longer_side_first(state: Discourse, rectangle: Part) -> None:
    """Where no fact tells a rectangle's length from its width, the length is the longer."""
    a, b, c, _ = rectangle.names
    sides = {length(a, b), length(b, c)}
    stated = {node for fact in state.facts for side in sides_of(fact) for node in walk(side)}
    if not sides & stated and sides & {node for goal in state.goals for node in walk(goal.value)}:
        state.state(Inequality(length(b, c), "≤", length(a, b)))


def _angle_between_the_sides(state: Discourse, triangle: Part) -> None:
    """Two sides and one angle, with no word on where it is, are taken as books mean them."""
    shape = Polygon(state, triangle, kind_of(state, triangle))
    slots = [each for each in placeholders(_expressions(state)) if isinstance(each, Slot)]
    given = [s for s in slots if any(isinstance(f, Equation) and f.left == s for f in state.facts)]
    angles = [slot for slot in given if slot.members == tuple(shape.angles)]
    if (
        len(angles) == 1
        and sum(slot.members == tuple(shape.sides) for slot in given) == 2
        and not shape.has("right", "isosceles")
    ) and state.says("at", "between", "intersect", "form", "enclose"):
        state.defined = {**state.defined, angles[0]: included_angle(shape)}
        state.warn("The angle was taken to lie between the two sides that are given.")


def _given(state: Discourse, measure: Measure) -> float:
    """The number that a fact gives a measure outright, or 0."""
    equations = (f for f in state.facts if isinstance(f, Equation) and f.left == measure)
    return next((evaluate(bare(f.right, {})) for f in equations if is_constant(f.right)), 0.0)


def _reflex_sector(state: Discourse, sector: Part) -> None:
    """A sector or an arc that is given as more than half of its circle is the major one."""
    if len(sector.names) != 3:
        return
    start, center, end = sector.names
    small = Measure("angle", (Part("angle", sector.names),))
    arc = Measure("arc_length", (Part("arc", (start, end)),))
    circle = Part("circle", (center,))
    size, curve, area, radius, diameter = (
        _given(state, each)
        for each in (
            *(small, arc, Measure("area", (sector,))),
            *(Measure(kind, (circle,)) for kind in ("radius", "diameter")),
        )
    )
    radius = radius or diameter / 2
    is_one_unit = len({unit.symbol for unit in units_in(_expressions(state))}) < 2
    is_most = radius and is_one_unit and max(curve / radius, 2 * area / radius**2) > HALF_A_TURN
    if size > 180 or is_most:
        major = Part("major_sector", sector.names)
        meanings: dict[Expression, Expression] = {
            small: Measure("reflex_angle", small.args),
            arc: Measure("arc_length", (Part("major_arc", (start, end)),)),
            **{Measure(kind, (sector,)): Measure(kind, (major,)) for kind in ("area", "perimeter")},
        }
        state.defined = {**state.defined, **meanings}


def _mentions(state: Discourse, item: Fact | Expression) -> set[object]:
    """The points and the unknowns that a fact or an expression speaks of."""
    expressions = sides_of(item) if isinstance(item, Fact) else (item,)
    expressions = tuple(substitute(each, state.meaning) for each in expressions)
    found: set[object] = {name for part in parts_of(item) for name in part.points}
    for node in (node for each in expressions for node in walk(each)):
        if isinstance(node, Slot):
            found |= {name for member in node.members for name in _mentions(state, member)}
        elif isinstance(node, Relative):
            found |= set(node.corners)
        elif isinstance(node, Unknown | Measure):
            found |= (
                {node}
                if isinstance(node, Unknown)
                else {n for part in node.args for n in part.points}
            )
    return found


def _warn_of_idle_shading(state: Discourse) -> None:
    """ "The area of the leaf, the shaded part" is not that of the square round it."""
    start = max((at for at, word in enumerate(state.words[:-1]) if word in ".?"), default=0)
    last = state.words[start:]
    is_owner = "shaded" in last and "area" in last[: last.index("shaded")]
    is_owner = is_owner and not any(a == "shaded" and b in KINDS for a, b in pairwise(last))
    is_owner = is_owner and not any(w.isupper() for w in last[last.index("shaded") :][:3])
    parts = {p.kind for e in _expressions(state) for p in parts_of(substitute(e, state.meaning))}
    is_used = parts & {"shaded", "unshaded"} or any(p.has("shaded") for p in state.phrases)
    if is_owner and state.drawing.points and not is_used:
        state.warn("Nothing was made of the shading.")


def _warn_of_idle_portions(state: Discourse) -> None:
    """After "look at the lower part", "the area" is not the whole figure's. A part that is said to
    have a shape only describes the figure."""
    asked = {
        p.kind for goal in state.goals for p in parts_of(substitute(goal.value, state.meaning))
    }
    if not state.drawing.points or asked.isdisjoint(("figure", "shaded")):
        return
    for at, (place, noun) in enumerate(pairwise(state.words)):
        is_shaped = any(at <= phrase.start < at + 6 for phrase in state.phrases)
        if place in PLACES | {"right"} and noun in ("part", "portion") and not is_shaped:
            state.warn(f"Nothing was made of the {place} {noun}.")
    if state.says("wall") and state.says("door", "window") and "figure" in asked:
        state.warn("No opening was taken out of the wall.")


def _warn_of_idle_laps(state: Discourse) -> None:
    """After "one lap", what is asked for is no mere side, unless the lap's length is given."""
    is_side = all(getattr(goal.value, "kind", "") == "length" for goal in state.goals)
    laps = [each for each, label in state.labels.items() if label == "number of turns"]
    uses = [e for e in _expressions(state) if {*laps} & {*walk(e)} and e not in laps]
    is_used = uses or any({*laps} & {*walk(e)} for e in state.defined.values())
    if state.drawing.points and laps and state.says("lap") and is_side and not is_used:
        state.warn("Nothing was made of the lap.")


def _warn_of_lost_changes(state: Discourse) -> None:
    """ "By how much" asks for a difference, and never for one of the things' own measures."""
    is_plain = all(isinstance(goal.value, Measure) for goal in state.goals)
    if state.changed and is_plain and ("by", "how_many") in pairwise(state.words):
        state.warn("A change is asked for, but what changes was not understood.")


def _warn_of_idle_changes(state: Discourse) -> None:
    """If nothing is given or asked of a changed thing, what is said of it went to the old one."""
    if ("find", "original") in pairwise(state.words):
        return
    for after in state.changed:
        own = set(after.points)
        is_asked = any(own & _mentions(state, goal.value) for goal in state.goals)
        old = set((state.bodies[after].base or after).points)
        stated = [_mentions(state, fact) for fact in state.facts if isinstance(fact, Equation)]
        is_given = any(own & names and not old & names for names in stated)
        changes = sum(bool(own & names and old & names) for names in stated)
        is_given = (
            is_given
            or any(f.args == (after,) for f in state.relations("square"))
            and kind_of(state, after) != "square"
        )
        if not (is_asked or is_given or len(state.changed[after]) > 1 and changes > 1):
            state.warn(f"Nothing was made of {state.bodies[after].name}.")


def _warn_of_inmates(state: Discourse) -> None:
    """A hole or a gate matters to all but a measure of the whole shape, asked by its own name.

    A hole matters to that shape's area too.
    """
    unused = set(state.inmates) - {noun for body in state.bodies.values() for noun in body.nouns}
    start = max((at for at, word in enumerate(state.words[:-1]) if word in ".?"), default=0)
    names = {"its", *(n for b in state.bodies.values() for n in (b.kind, *b.nouns[:1]))}
    names -= {"cord", *CORDS}
    is_lost = "hole" in unused and "area" in state.words[start:]
    if unused and not state.drawing.points and (is_lost or names.isdisjoint(state.words[start:])):
        state.warn(f"Nothing was made of the {min(unused)}.")


def _warn_of_uncounted(state: Discourse) -> None:
    is_total = any(
        pair in pairwise(state.words) for pair in (("total", "area"), ("total", "perimeter"))
    )
    counts = [body.count for body in state.bodies.values()]
    is_many = any(
        at in state.plurals and w in (*KINDS, *PIECES) for at, w in enumerate(state.words)
    )
    if is_total and is_many and counts == [None] and not state.drawing.points:
        state.warn("The total is that of one of them, since their number is not known.")


def _warn_of_unmatched_sides(state: Discourse) -> None:
    """ "A side" of one of two similar shapes could match any of the other's."""
    if not any(state.relations("similar")) or state.says("corresponding", "correspond", "match"):
        return
    lefts = (f.left for f in state.facts if isinstance(f, Equation) and is_constant(f.right))
    given = Counter(left.members for left in lefts if isinstance(left, Slot) and not left.is_ranked)
    if len(given) == 2 and min(given.values()) == 1 < max(given.values()):
        state.warn("The sides that are named first were taken to correspond.")


def _warn_of_merged_colours(state: Discourse) -> None:
    """The grey squares and the black one are not the same thing."""
    kinds = Counter(body.kind for body in state.bodies.values())
    for kind, count in kinds.items() if not state.drawing.points else ():
        named = {phrase.words & SHADES for phrase in state.phrases if phrase.head == kind}
        if len(named - {frozenset()}) > count:
            state.warn(f"The {kind}s of different colours were taken to be alike.")


def _warn_of_bystanders(state: Discourse) -> None:
    """A number that has nothing to do with the goal suggests that a link was lost."""
    if state.drawing.points or state.names or not state.invented or not state.goals:
        return
    reached = {each for goal in state.goals for each in _mentions(state, goal.value)}
    waiting = [(fact, _mentions(state, fact)) for fact in (*state.facts, *state.assumed)]
    while joined := [pair for pair in waiting if pair[1] & reached]:
        reached = reached.union(*(mentions for _, mentions in joined))
        waiting = [pair for pair in waiting if pair not in joined]
    for fact, mentions in waiting:
        if (
            isinstance(fact, Equation)
            and mentions
            and is_constant(fact.right)
            and not state.located
        ):
            state.warn(
                f"Nothing ties the {state.labels.get(fact.left, fact.left)} to what is asked."
            )


def _warn_of_idlers(state: Discourse) -> None:
    """A thing that is mentioned and then put to no use may have been meant to matter."""
    for part, body in state.bodies.items():
        named = {
            name
            for fact in state.facts
            for name in _mentions(state, fact)
            if any(set(other.points) - set(part.points) for other in parts_of(fact))
        }
        is_used = part in state.measured or any(
            other.base == part for other in state.bodies.values()
        )
        is_used = (
            is_used
            or part in {each for e in (*_expressions(state), *state.claims) for each in parts_of(e)}
            or body.base in state.bodies
            and body.base in state.measured
            and not state.names
        )
        is_tied = part.kind in ("polygon", "circle") and set(part.points) & named
        if not (
            is_used
            or is_tied
            or any(set(part.points) & _mentions(state, claim) for claim in state.claims)
            or body.awaited
            or state.drawing.points
            or not part.points
            or set(part.points) & {n for e in _expressions(state) for n in _mentions(state, e)}
            and part.kind not in ARCS
        ):
            state.warn(f"Nothing was made of {body.name}.")
