"""Remarks that add no fact: that a measure is in the picture, or what is true of every figure."""

from __future__ import annotations

from geotrace.algebra.expression import Measure, Unknown, apply, number
from geotrace.algebra.units import DEGREES
from geotrace.figure import plane
from geotrace.figure.facts import Inequality, parts_of
from geotrace.language.chart import rule
from geotrace.language.discourse import Discourse, Things, require, segment
from geotrace.language.drawing import LOOKS_PARALLEL
from geotrace.language.measures import Values, own_measure, total
from geotrace.language.phrases import ALIKE, KINDS, TRAITS
from geotrace.language.things.bodies import is_asking
from geotrace.language.words import Word

GIVEN = "[is] [as] [given|marked] <_pointed>"
# The angles that have a name, in degrees.
NAMED_ANGLES = {"right_angle": 90, "straight_angle": 180, "full_angle": 360}


@rule("fragment", f"<quantities> {GIVEN}", cost=0.1)
def _is_in_the_picture(state: Discourse, values: Values) -> None:
    """ "The width is as shown"."""
    require(state.drawing.facts and not is_asking(state))
    require(all(isinstance(value, Measure | Unknown) for value in values))


@rule("fragment", f"<_attributes> [of <_polygon_phrase>] {GIVEN}", cost=0.9)
def _some_are_in_the_picture(state: Discourse) -> None:
    """ "Two sides of each triangle are given", which need not say which."""
    require(state.drawing.facts and not is_asking(state))
    said = {state.words[at] for at in state.span}
    require(said.isdisjoint(TRAITS | ALIKE | {"parallel", "perpendicular", "hypotenuse", "leg"}))
    require(said & {*KINDS} <= {"triangle", "quadrilateral", "polygon"})


@rule("fragment", "among <_attribute> [in|of <_polygon_phrase>]", cost=0.2)
def _among(state: Discourse) -> None:
    require(state.drawing.points and TRAITS.isdisjoint(state.words[at] for at in state.span))


@rule("fragment", "<angle> is cut|remove along [dashed|dotted] line", cost=0.1)
def _corner_cut_as_drawn(state: Discourse, _: Things) -> None:
    require(state.drawing.points and not state.says("remaining", "area", "perimeter"))


def _named_angle_rules(name: str, degrees: int) -> None:
    @rule("value", name, cost=0.3)
    def size(state: Discourse) -> Values:
        return [apply("*", degrees, DEGREES)]

    rule("clause", f"[measure of] {name} is|=|measure {degrees} <_unit>", cost=-0.5)(
        lambda state: None
    )

    @rule("clause", f"<angles> [together] form|make|add [up] [to] {name} [together]", cost=-0.2)
    def made_of(state: Discourse, angles: Things) -> None:
        require(len(angles) > 1)
        state.equate(total([own_measure(each) for each in angles]), number(degrees))


for _name, _degrees in NAMED_ANGLES.items():
    _named_angle_rules(_name, _degrees)


@rule(
    "fragment",
    "find [length|measure of] missing|marked side|angle [or side|angle]"
    " [of|for|in [each] triangle]",
    cost=0.9,
)
def _heading_of_exercises(state: Discourse) -> None:
    """What a group of exercises asks in general, where the exercise goes on to say which."""
    later = state.words[state.span.stop :]
    named = later[later.index("find") + 1 :] if "find" in later else ()
    named = tuple(word for word in named if word not in ("side", "angle", "length", "of"))
    require(named and len(named[0]) == 1 and named[0].isalpha())


@rule("fragment", "angle*|side* in|of <polygon> is <_pointed>", cost=0.3)
def _are_such_that(state: Discourse, _: Things) -> None:
    require(state.words[state.span.stop :][:1] == (",",))


@rule(
    "clause",
    "dashed|dotted line|segment|perpendicular is|show|represent [its] height|altitude"
    " [of <polygon>]",
    cost=-0.2,
)
def _dashed_height(state: Discourse, _: Things | None) -> None:
    """It says what the picture does, where that marks a dashed line as upright."""
    squares = (f for f in state.drawing.facts if getattr(f, "kind", "") == "perpendicular")
    lines = state.drawing.working.problem.dashed
    require(any({*p.names} <= {*run} for f in squares for p in parts_of(f) for run in lines))


@rule("clause", "line* intersect [each_other]", cost=0.2)
def _cross_as_drawn(state: Discourse) -> None:
    require(len(state.drawing.runs) == state.counts.get(state.span.start))


@rule("fragment", "<_circle_phrase> has same center", "arc* has same center", cost=0.1)
def _share_a_center(state: Discourse) -> None:
    require(len(state.drawing.rings) == 2 and len(state.drawing.centers) == 1)


@rule("clause", "[pair|set of] set_square* is stack|stacked|overlap [together]", cost=-0.2)
def _stacked_as_drawn(state: Discourse) -> None:
    require(state.drawing.points)


@rule("clause", "<letter> [and <letter>] is [positive|real] constant|number", cost=0.1)
def _is_a_number(state: Discourse, *letters: Word | None) -> None:
    for letter in filter(None, letters):
        if "positive" in state.words[state.span.start : state.span.stop]:
            state.state(Inequality(number(0), "<", Unknown(letter.text)))


rule("fragment", "solve it", cost=0.1)(lambda state: require(state.goals))
rule("fragment", "only", cost=0.3)(
    lambda state: require({"increase", "decrease"} & {*state.words[state.span.stop :][:4]})
)
rule("fragment", "is missing", cost=0.1)(lambda state: require(state.repay("value")))


@rule("fragment", "with <_attributes> [is] [as] [given|marked] <_pointed>", cost=0.4)
def _with_what_is_shown(state: Discourse) -> None:
    """ "Find the area of the pentagon with the side and the apothem shown"."""
    said = {state.words[at] for at in state.span}
    require(state.drawing.facts and state.goals)
    require(said.isdisjoint(TRAITS | ALIKE | {"parallel", "perpendicular", "hypotenuse", "leg"}))


@rule("clause", "[<_head>] is|lie between parallel*", cost=0.1)
def _between_the_parallels(state: Discourse) -> None:
    """The picture's two longest lines, where shapes of one height stand between them."""
    drawing = state.drawing
    runs = sorted(drawing.runs, key=lambda run: -drawing.length(run[0], run[-1]))[:2]
    require(len(runs) == 2 and min(map(len, runs)) > 3)
    require(plane.slant(*map(drawing.working.direction, runs)) < LOOKS_PARALLEL)
    state.relate("parallel", *(segment(run[0], run[-1]) for run in runs))
