"""The angles that two lines make, of which the acute and the obtuse one have the same sine."""

from __future__ import annotations

from geotrace.algebra.expression import Expression, Part, angle, apply, number
from geotrace.figure.facts import Inequality, parts_of
from geotrace.language.chart import rule
from geotrace.language.discourse import Discourse, Predicate, Thing, Things, ends_of, only, require
from geotrace.language.equations import state_equal
from geotrace.language.measures import Values, angle_between


def _at_crossing(state: Discourse, first: Thing, second: Thing) -> Expression:
    """One of the angles at the point where two lines cross, which is named if need be."""
    one, other = ends_of(first), ends_of(second)
    on = [(fact.args[0].names[0], set(fact.args[1].names)) for fact in state.relations("on")]
    held = [{*ends, *(name for name, line in on if line == set(ends))} for ends in (one, other)]
    vertex = min(held[0] & held[1], default=None) or state.new_point()
    for ends, names in zip((one, other), held, strict=True):
        if vertex not in names:
            state.place(vertex, Part("line", ends))
    return angle(one[one[0] == vertex], vertex, other[other[0] == vertex])


def _crossing_rule(word: str, is_obtuse: bool) -> None:
    pattern = f"[measure of] {word} angle {{between ; form by}}"

    @rule("simple", f"{pattern} <things> [with <line>]", cost=-0.4)
    def between(state: Discourse, lines: Things, more: Things | None) -> Values:
        first, second = lines[:1], [*lines[1:], *(more or ())]
        if state.drawing.points:
            size = angle_between(state, only(first), only(second))
            names = next(parts_of(size)).names
            require(state.drawing.has(*names))
            is_drawn_obtuse = state.drawing.angle(*names) > 90
            return [size if is_drawn_obtuse == is_obtuse else apply("-", 180, size)]
        corner = _at_crossing(state, only(first), only(second))
        size = state.variable("acute angle", "θ")
        require(not any(getattr(fact, "right", None) == size for fact in state.facts))
        state.equate(apply("sin", size), apply("sin", corner))
        state.state(Inequality(number(0), "<", size), Inequality(size, "<", number(90)))
        size_meant = apply("-", 180, size) if is_obtuse else size
        state.labels = {**state.labels, size_meant: f"{word} angle"}
        return [size_meant]


_crossing_rule("acute", False)
_crossing_rule("obtuse", True)


@rule("predicate", "{form|make ; intersect at} <opening> [with each_other]", cost=-0.1)
@rule("predicate", "{form|make ; intersect at} <opening> with <line>", cost=-0.1)
def _make_an_angle(state: Discourse, size: Expression, others: Things = ()) -> Predicate:
    """Segments with an end in common make the angle at that end."""
    words = state.words[state.span.start : state.span.stop]
    require("angle" in words or "right_angle" in words or "°" in words)

    def say(state: Discourse, subject: Things) -> None:
        first, second = subject[0], only([*subject[1:], *others])
        ends = [*ends_of(first), *ends_of(second)]
        require(state.names >= set(ends) and not state.story)
        if len(set(ends)) == 3:
            return state_equal(state, angle_between(state, first, second), size)
        state.equate(apply("sin", _at_crossing(state, first, second)), apply("sin", size))

    return say
