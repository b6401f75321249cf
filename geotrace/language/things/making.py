"""Give a thing its points: those of the picture or of the letters, or else new ones."""

from __future__ import annotations

from geotrace.algebra.expression import COUNTED, Measure, Part, Unknown, angle, length, number
from geotrace.figure.facts import Inequality
from geotrace.language.discourse import THE_CIRCLE, Body, Discourse, require, segment
from geotrace.language.drawing import Depiction
from geotrace.language.lettered.shapes import state_shape
from geotrace.language.phrases import CORNERS, Phrase
from geotrace.language.things.picking import is_undrawn, pick


def make(state: Discourse, phrase: Phrase) -> Part:
    """The part for a thing of the phrase's kind, with the facts that make it one."""
    kind = phrase.head
    if kind in ("annulus", "cone") or kind == "polygon" and not state.drawing.points:
        return _make_counted(state, phrase)
    if state.drawing.points:
        return (make_anew if is_undrawn(state, phrase) else pick)(state, phrase)
    if kind in CORNERS:
        return _make_polygon(state, phrase)
    if kind == "circle":
        return _make_circle(state, phrase)
    if kind == "semicircle":
        return Part("semicircle", state.invent(2))
    circle = own_circle(state)
    start, end = rim_points(state, circle)
    if kind == "quadrant":
        state.equate(angle(start, circle.names[0], end), number(90))
    names = (start, end) if kind == "circular_segment" else (start, circle.names[0], end)
    major = {"sector": "major_sector", "circular_segment": "major_segment"}
    part = Part(
        major[kind]
        if phrase.has("major") and kind in major
        else "sector"
        if kind == "quadrant"
        else kind,
        names,
    )
    state.bodies = {
        **state.bodies,
        part: Body(kind, phrase.nouns, base=circle, sentence=state.sentence),
    }
    return part


def make_anew(state: Discourse, phrase: Phrase) -> Part:
    """A thing with new points, whatever letters and picture there are."""
    names, drawing = state.names, state.drawing
    taken = names | set(drawing.points)
    state.names, state.drawing = frozenset(), Depiction(None)
    state.invented += tuple(taken)
    part = make(state, phrase)
    state.names, state.drawing = names, drawing
    state.invented = tuple(name for name in state.invented if name not in taken)
    return part


def make_abstract(state: Discourse, kind: str, nouns: tuple[str, ...] = ()) -> Part:
    """The one thing of a kind that has no points of its own, such as a wire or a path."""
    part = Part(kind, ("1",))
    if part not in state.bodies:
        state.bodies = {**state.bodies, part: Body(kind, nouns, sentence=state.sentence)}
    return part


def _make_counted(state: Discourse, phrase: Phrase) -> Part:
    """A polygon whose sides have yet to be counted, a ring or a cone."""
    kind = "ngon" if phrase.head == "polygon" else phrase.head
    kind = (
        "form" if kind == "ngon" and state.says("similar") and not state.says("regular") else kind
    )
    part = Part(kind, (str(1 + sum(other.kind == kind for other in state.bodies)),))
    pickers = frozenset(
        phrase.words & {"first", "second"} or {"second"} & {"second" * (part.names != ("1",))}
    )
    nouns = phrase.nouns or (
        "regular_polygon" if phrase.has("regular", "equiangular") else phrase.head,
    )
    nouns = ("shape",) if kind == "form" else nouns
    state.bodies = {**state.bodies, part: Body(kind, nouns, pickers, sentence=state.sentence)}
    return part


def _make_polygon(state: Discourse, phrase: Phrase) -> Part:
    corners = CORNERS[phrase.head]
    if len(state.names) == corners and not state.polygons:
        polygon = Part("polygon", tuple(sorted(state.names)))
        state_shape(state, [phrase.head, *phrase.words], polygon)
        return polygon
    a, b, c, *rest = names = state.invent(corners)
    polygon = Part("polygon", names)
    state_shape(state, [phrase.head, *phrase.words], polygon)
    # Nothing tells its corners apart yet, so the special ones may be any.
    if corners == 3 and phrase.has("right"):
        state.equate(angle(a, b, c), number(90))
    if corners == 3 and phrase.has("isosceles"):
        state.equate(
            *((length(a, b), length(b, c)) if phrase.has("right") else (length(a, c), length(b, c)))
        )
    if phrase.head == "trapezoid":
        state.relate("parallel", segment(a, b), segment(rest[0], c))
        if phrase.has("right"):
            state.equate(angle(rest[0], a, b), number(90))
    if phrase.head == "kite":
        state.equate(length(a, b), length(a, rest[0]))
        state.equate(length(c, b), length(c, rest[0]))
    if phrase.has("cyclic"):
        circle = own_circle(state)
        for name in names:
            state.place(name, circle)
        state.mention(polygon)
    return polygon


def _make_circle(state: Discourse, phrase: Phrase) -> Part:
    circles = [p for p in state.phrases if p.head == "circle" and (p.article == "a" or p.plural)]
    if state.names and len(circles) < 2 and not (state.circles or phrase.plural):
        return THE_CIRCLE
    return Part("circle", state.invent(1))


def own_circle(state: Discourse) -> Part:
    """The circle of a sector, an arc or a chord: the one spoken of, or one yet to be mentioned."""
    if named := [circle for circle in state.circles if len(circle.names) == 1]:
        return named[0]
    circle = Part("circle", state.invent(1))
    if THE_CIRCLE in state.circles or state.drawing.rings:
        state.relate("center", Part("point", circle.names), THE_CIRCLE)
    state.bodies = {**state.bodies, circle: Body("circle", awaited=True, sentence=state.sentence)}
    state.circles = (circle, *state.circles)
    return circle


def rim_points(state: Discourse, circle: Part) -> tuple[str, str]:
    """The ends that a circle's sector, arc, chord and segment share."""
    for part, body in state.bodies.items():
        if body.base == circle and len(part.names) > 1 and body.kind != "tangent":
            return part.names[0], part.names[-1]
    chords = [p.names for f in state.relations("on") for p in f.args[:1] if f.args[1] == circle]
    if len(chords) == 2:
        return chords[0][0], chords[1][0]
    start, end = state.invent(2)
    for name in (start, end):
        state.place(name, circle)
    return start, end


def count_of_sides(state: Discourse, polygon: Part) -> Unknown:
    """The unknown number of a polygon's sides."""
    require(polygon.kind == "ngon")
    count = state.variable(f"number of sides of {state.bodies[polygon].name}", "n")
    state.whole |= {count.name}
    state.state(Inequality(number(2), "<", count))
    return count


def by_sides(state: Discourse, kind: str, count: Unknown) -> Measure:
    """A measure of the polygon that has so many sides."""
    state.whole |= {count.name}
    return Measure(kind, (Part(COUNTED, (count.name,)),))
