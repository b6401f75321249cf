"""What a clause says of lines: that they are parallel or perpendicular, bisect or trisect."""

from __future__ import annotations

from geotrace.algebra.expression import Part
from geotrace.figure.kinds import LINES
from geotrace.language.chart import rule
from geotrace.language.discourse import (
    Discourse,
    Locus,
    Predicate,
    Thing,
    Things,
    ends_of,
    name_of,
    only,
    paired,
    part_of,
    parts_among,
    point,
    require,
    segment,
    whole_line,
)
from geotrace.language.lettered.casting import Setting
from geotrace.language.lettered.line_roles import drop_perpendicular
from geotrace.language.lettered.predicates import names_of
from geotrace.language.lettered.roles import play


def _matched(state: Discourse, subject: Things, objects: Things) -> list[tuple[Thing, Thing]]:
    """Pairs for a relation that is seldom said of one line and several."""
    if len(subject) != len(objects):
        require(len(subject) + len(objects) <= 3)
        state.doubt += 1
    return paired(subject, objects)


@rule("relation", "parallel [to|with] <things>")
def _parallel(state: Discourse, objects: Things) -> Predicate:
    def say(state: Discourse, subject: Things) -> None:
        for line, other in _matched(state, subject, objects):
            state.relate("parallel", line, other)

    return say


@rule("relation", "parallel <thing> parallel <thing> [parallel <thing>]")
def _parallel_chain(state: Discourse, *others: Things | None) -> Predicate:
    lines = [only(each) for each in others if each]
    return lambda state, subject: _are_parallel(state)(state, [only(subject), *lines])


@rule("relation", "perpendicular [to|with] <things> [at|in|on <points>]")
def _perpendicular(state: Discourse, objects: Things, feet: Things | None) -> Predicate:
    def say(state: Discourse, subject: Things) -> None:
        pairs = _matched(state, subject, objects)
        require(not feet or len(feet) == len(pairs))
        for index, (line, base) in enumerate(pairs):
            foot = name_of(feet[index]) if feet else None
            if isinstance(base, Locus):
                foot = foot or ends_of(line)[1]
                state.place(foot, base)
                require(len(state.loci[base]) > 1)
                base = segment(*state.loci[base][:2])
            drop_perpendicular(state, line, base, foot)

    return say


@rule("relation", "perpendicular [to] extension of <line> [at <point>]")
def _perpendicular_to_extension(state: Discourse, line: Things, foot: Things | None) -> Predicate:
    return _perpendicular(state, line, foot)


@rule("predicate", "is parallel [to each_other]")
def _are_parallel(state: Discourse) -> Predicate:
    return lambda state, lines: _parallel(state, lines[1:])(state, lines[:-1])


@rule(
    "predicate",
    "is perpendicular [to each_other] [at <point>]",
    "intersect perpendicularly [at <point>]",
)
def _are_perpendicular(state: Discourse, foot: Things | None) -> Predicate:
    return lambda state, lines: _perpendicular(state, [only(lines[1:])], foot)(state, lines[:1])


@rule("predicate", "bisect <things> [at <point>]")
def _bisects(state: Discourse, objects: Things, at: Things | None) -> Predicate:
    def say(state: Discourse, subject: Things) -> None:
        require(len(subject) <= len(objects))
        state.doubt += len(subject) != len(objects)
        for cutter, whole in paired(subject, objects):
            if parts_among([whole], "angle"):
                require(not at)
                play(state, "bisector", [cutter], Setting([whole]))
            else:
                middle = at[0] if at else _middle(state, cutter, whole)
                play(state, "midpoint", [middle], Setting([whole]))
                if middle != cutter:
                    state.place(name_of(middle), whole_line(cutter))

    return say


def _middle(state: Discourse, cutter: Thing, whole: Thing) -> Thing:
    """The point at which a line bisects a segment or an arc."""
    if parts_among([cutter], "point"):
        return cutter
    drawn, ends = state.drawing, ends_of(cutter)
    for fact in state.relations("on") if parts_among([whole], *LINES) else ():
        if fact.args[0].names[0] in ends and set(fact.args[1].names) == set(ends_of(whole)):
            return fact.args[0]
    if parts_among([whole], *LINES):
        for name in drawn.points:
            on_cutter = name in ends or drawn.is_between(name, *ends)
            if on_cutter and drawn.is_between(name, *ends_of(whole)):
                return point(name)
    return point(state.new_point())


@rule("predicate", "bisect each_other [at <point>]")
def _bisect_each_other(state: Discourse, at: Things | None) -> Predicate:
    def say(state: Discourse, lines: Things) -> None:
        middle = at[0] if at else _middle(state, lines[0], only(lines[1:]))
        play(state, "midpoint", [middle], Setting(lines))

    return say


@rule("predicate", "bisect each_other perpendicularly [at <point>]")
def _bisect_each_other_squarely(state: Discourse, at: Things | None) -> Predicate:
    def say(state: Discourse, lines: Things) -> None:
        _bisect_each_other(state, at)(state, lines)
        state.relate("perpendicular", *lines)

    return say


@rule("predicate", "perpendicularly_bisect <things> [at <points>]")
@rule("predicate", "bisect <things> perpendicularly [at <points>]")
@rule("predicate", "[is] perpendicular [to] and bisect <things> [at <points>]")
def _bisects_squarely(state: Discourse, sides: Things, at: Things | None) -> Predicate:
    setting = Setting(sides, at=tuple(names_of(at)))
    return lambda state, subject: play(state, "perpendicular_bisector", subject, setting)


@rule("predicate", "is bisect by <things>")
def _is_bisected(state: Discourse, cutters: Things) -> Predicate:
    return lambda state, subject: _bisects(state, subject, None)(state, cutters)


@rule("predicate", "divide <line> in equal part*", "divide <line> in 3 equal part*", cost=-0.3)
def _divide_in_three(state: Discourse, wholes: Things) -> Predicate:
    require(
        "3" in state.words[: state.span.stop][-3:] or state.counts.get(state.span.stop - 2) == 3
    )
    return _trisects(state, wholes)


@rule("predicate", "trisect <things>")
def _trisects(state: Discourse, wholes: Things) -> Predicate:
    def say(state: Discourse, subject: Things) -> None:
        if not parts_among(wholes, "angle"):
            return play(state, "trisection_point", subject, Setting(wholes))
        names = part_of(only(wholes), "angle").names
        require(len(names) == 3 and len(subject) == 2)
        start, vertex, end = names
        far = [only([name for name in ends_of(ray) if name != vertex]) for ray in subject]
        if state.drawing.has(*names, *far):
            far.sort(key=lambda name: state.drawing.angle(start, vertex, name))
        state.relate("bisects", segment(vertex, far[0]), Part("angle", (start, vertex, far[1])))
        state.relate("bisects", segment(vertex, far[1]), Part("angle", (far[0], vertex, end)))

    return say
