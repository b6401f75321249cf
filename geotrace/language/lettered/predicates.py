"""What a clause says its subject is: a median, a rhombus, inscribed in a circle."""

from __future__ import annotations

from collections.abc import Sequence

from geotrace.algebra.expression import Part
from geotrace.language.chart import rule
from geotrace.language.discourse import (
    THE_POLYGON,
    Discourse,
    Predicate,
    Things,
    name_of,
    only,
    part_of,
    parts_among,
    require,
    segment,
)
from geotrace.language.lettered.casting import Setting
from geotrace.language.lettered.circle_roles import inscribe
from geotrace.language.lettered.nouns import of_unit_side, sector
from geotrace.language.lettered.roles import play
from geotrace.language.lettered.settings import merged
from geotrace.language.lettered.shapes import has_shape, state_shape
from geotrace.language.phrases import Phrase
from geotrace.language.vocabulary import SEPARATORS
from geotrace.language.words import Word


@rule("clause", "<subject> [it] <predicate>")
def _statement(state: Discourse, subject: Things, predicate: Predicate) -> None:
    state.topic = subject
    predicate(state, subject)


@rule("clause", "<polygon_name> is [minor] sector [of <circle>]", cost=-0.1)
def _is_sector(state: Discourse, names: Sequence[str], _: Things | None) -> None:
    state.polygons = tuple(polygon for polygon in state.polygons if polygon.names != names)
    state.topic = sector(state, tuple(names))


@rule("continuation", "[it] <predicate>", cost=0.3)
def _continuation(state: Discourse, predicate: Predicate) -> None:
    require(state.topic)
    predicate(state, state.topic)


@rule(
    "clause",
    "in|on|for|inside <thing>",
    "[on] outside [of] <thing>",
    "{refer to ; consider} <things>",
)
@rule("clause", "take|place|put <subject>", cost=0.4)
def _introduction(state: Discourse, things: Things) -> None:
    require(not any(isinstance(thing, Phrase) for thing in things))
    opening, before = state.words[state.span.start], state.words[max(state.span.start - 1, 0)]
    require(
        opening in ("in", "for") or state.names and (before in SEPARATORS or not state.span.start)
    )
    require(
        state.drawing.points
        or not {"inside", "outside"} & {opening, state.words[state.span.start + 1]}
    )
    state.topic = things


@rule("clause", "position* of <lines> [is]")
def _positions(state: Discourse, lines: Things) -> None:
    """ "The positions of lines a and b are as shown"."""
    require(state.drawing.points and not state.owed("ask"))


@rule("clause", "<points> is", cost=0.5)
def _are_such_that(state: Discourse, points: Things) -> None:
    require(state.words[state.span.stop : state.span.stop + 1] == (",",))
    state.topic = points


@rule("predicate", "[is] <relation>", "is take|marked <relation>")
def _relation(state: Discourse, predicate: Predicate) -> Predicate:
    return predicate


def names_of(points: Things | None) -> list[str]:
    return list(map(name_of, points or ()))


@rule("predicate", "is <role> [<setting>]")
@rule("predicate", "is its <role> [<setting>]", cost=0.2)
def _is_role(state: Discourse, role: Word, setting: Setting | None) -> Predicate:
    return lambda state, subject: play(state, role.text, subject, setting or Setting())


@rule("predicate", "is second|other <role> [<setting>]", cost=0.1)
def _is_another(state: Discourse, role: Word, setting: Setting | None) -> Predicate:
    """Things with different names never coincide."""
    require(role.text in ("intersection", "diameter", "chord", "tangent", "radius"))
    return _is_role(state, role, setting)


@rule("predicate", "is <role> <modifier> [<setting>]", cost=0.05)
def _is_role_with(
    state: Discourse, role: Word, more: Predicate, setting: Setting | None
) -> Predicate:
    """ "PQ is a chord of length 8 of the circle"."""

    def say(state: Discourse, subject: Things) -> None:
        require(role.text in ("chord", "diameter", "tangent", "radius"))
        play(state, role.text, subject, setting or Setting())
        more(state, subject)

    return say


def _related_role_rules(kind: str) -> None:
    @rule("predicate", f"is {kind} <role> [<setting>]")
    def are_related(state: Discourse, role: Word, setting: Setting | None) -> Predicate:
        def say(state: Discourse, subject: Things) -> None:
            require(role.plural and len(subject) == 2)
            state.relate(kind, *subject)
            play(state, role.text, subject, setting or Setting())

        return say


_related_role_rules("parallel")
_related_role_rules("perpendicular")


@rule("predicate", "is foot|feet of altitude|height <setting>")
def _is_foot_of_altitude(state: Discourse, setting: Setting) -> Predicate:
    if not setting.through:
        side = part_of(only(parts_among(setting.owners, "segment")), "segment")
        corners = setting.polygon(state, 3, *side.names).names
        setting = Setting([side], tuple(name for name in corners if name not in side.names))
    return lambda state, subject: play(state, "foot", subject, setting)


@rule("predicate", "is right", cost=0.1)
def _is_right(state: Discourse) -> Predicate:
    def say(state: Discourse, angles: Things) -> None:
        require(len(parts_among(angles, "angle")) == len(angles))
        play(state, "right_angle", angles, Setting())

    return say


@rule("gapped", "<role> <setting>")
def _gapped_role(state: Discourse, role: Word, setting: Setting) -> Predicate:
    return _is_role(state, role, setting)


@rule("gapped", "<shape>")
def _gapped_shape(state: Discourse, words: Sequence[Word]) -> Predicate:
    return is_shape(state, words, None)


@rule("continuation", "<label> <gapped>", "<polygon> <gapped>", cost=0.3)
def _verb_understood(state: Discourse, subject: Things, predicate: Predicate) -> None:
    """The second half of "M is the midpoint of AB and N the midpoint of CD"."""
    before = state.words[: state.span.start]
    require("is" in before and before[-1] in (",", "and", "with") and len(subject) == 1)
    require(any(word[0].isupper() for word in state.words[state.span.start : state.span.start + 2]))
    _statement(state, subject, predicate)


@rule("predicate", "is <role> [<setting>] and <role> [<setting>]")
def _is_two_roles(state: Discourse, *roles: Word | Setting | None) -> Predicate:
    first, own, second, shared = roles
    assert isinstance(first, Word) and isinstance(second, Word)
    assert not isinstance(own, Word) and not isinstance(shared, Word)

    def say(state: Discourse, subject: Things) -> None:
        play(state, first.text, subject[:1], own or shared or Setting())
        play(state, second.text, subject[-1:], shared or Setting())

    return say


@rule("predicate", "is bisector of exterior_angle of|at <angles> [<setting>]")
def _is_outer_bisector(state: Discourse, corners: Things, setting: Setting | None) -> Predicate:
    setting = merged(state, Setting(corners), setting)
    return lambda state, subject: play(state, "outer_bisector", subject, setting)


@rule("clause", "<role> [<setting>] is [at] <labels>")
def _role_is(state: Discourse, role: Word, setting: Setting | None, players: Things) -> None:
    play(state, role.text, players, setting or Setting())
    if not parts_among(players, "point"):
        state.topic = players


@rule("clause", "tangent_point|foot of <points>", cost=0.2)
def _points_of_contact(state: Discourse, points: Things) -> None:
    play(state, "tangent_point" if any(state.relations("tangent")) else "foot", points, Setting())


@rule("clause", "feet is <points>")
def _feet_are(state: Discourse, points: Things) -> None:
    play(state, "foot", points, Setting())


@rule("predicate", "is <shape> [<everyday>] [<relation>]")
@rule("predicate", "is <shape> [<everyday>] <modifier>")
def is_shape(
    state: Discourse, words: Sequence[Word], _: object, more: Predicate | None = None
) -> Predicate:
    def say(state: Discourse, subject: Things) -> None:
        for thing in subject:
            is_figure = thing == Part("figure")
            polygon = THE_POLYGON if is_figure else part_of(thing, "polygon")
            state_shape(state, [word.text for word in words], polygon)
        if more:
            more(state, subject)

    return say


rule("predicate", "is unit <shape>", cost=-0.1)(
    lambda state, words: is_shape(state, words, None, of_unit_side)
)


@rule("predicate", "is <property> <shape>", cost=0.1)
def _is_sized_shape(state: Discourse, size: Predicate, words: Sequence[Word]) -> Predicate:
    """ "ABCD is a 2 by 3 rectangle"."""
    require(any(word[0].isdigit() for word in state.words[state.span.start : state.span.stop]))
    return is_shape(state, words, None, size)


@rule("predicate", "is inscribed <shape> [of|in <circle>]", "is <circle> inscribed <shape>")
def _is_inscribed_shape(state: Discourse, *words: Sequence[Word] | Things | None) -> Predicate:
    shape = [word for group in words for word in group or () if isinstance(word, Word)]
    circles = [part for group in words for part in group or () if isinstance(part, Part)]

    def say(state: Discourse, subject: Things) -> None:
        is_shape(state, shape, None)(state, subject)
        _inscribed(state, circles)(state, subject)

    return say


@rule("relation", "inscribed", "inscribed_in <thing>")
def _inscribed(state: Discourse, outer: Things | None = None) -> Predicate:
    def say(state: Discourse, subject: Things, outer: Things | None = outer) -> None:
        if outer and list(outer) == list(subject):  # "It" is the shape that came before.
            outer = [only([part for part in state.focus if part not in subject])]
        for inner in subject:
            if halves := parts_among(outer or (), "semicircle"):
                _stand_on_the_diameter(state, part_of(inner, "polygon"), only(halves))
            elif parts_among([inner], "circle"):
                play(state, "incircle", [inner], Setting(outer or ()))
            elif parts_among(outer or (), "polygon"):
                _put_on_sides(
                    state, part_of(inner, "polygon"), only(parts_among(outer or (), "polygon"))
                )
            else:
                require(len(parts_among(outer or (), "circle")) == len(outer or ()))
                state_shape(state, [], part_of(inner, "polygon"))
                inscribe(state, part_of(inner, "polygon"), state.circle(outer or ()))

    return say


def _stand_on_the_diameter(state: Discourse, square: Part, half: Part) -> None:
    """A square in a semicircle has one side on the diameter, and two corners on the arc."""
    require(has_shape(state, square, "square") and not state.drawing.points and not state.names)
    for name in square.names[:2]:
        state.place(name, segment(*half.names))
    for name in square.names[2:]:
        state.relate("perpendicular", *(segment(end, name) for end in half.names))


rule("fragment", "one [of] [its] side [is] on|along [its] diameter", cost=0.1)(
    lambda state: require(
        state.says("inscribed_in") and state.says("semicircle") and not state.names
    )
)


def _put_on_sides(state: Discourse, inner: Part, outer: Part) -> None:
    """Each vertex of an inscribed polygon is on the side where it is said or drawn to be."""
    require(inner.names and outer.names)
    for name in (name for name in inner.names if name not in outer.names):
        later = state.words[state.span.stop :]
        if side := state.side_with(name, outer):
            state.place(name, side)
        else:
            require(name in later and "on" in later)


@rule("relation", "[draw] [to] circumscribe|circumscribed <owners>")
@rule("predicate", "is circumscribed <shape> of <circle>")
def _circumscribed(state: Discourse, *objects: Things) -> Predicate:
    return lambda state, subject: _inscribed(state, subject)(state, objects[-1])
