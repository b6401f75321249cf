"""Noun phrases that call a thing by its role, and the words that give that role its setting."""

from __future__ import annotations

from dataclasses import replace

from geotrace.algebra.expression import Part
from geotrace.language.chart import rule
from geotrace.language.discourse import (
    Discourse,
    Things,
    ends_of,
    name_of,
    part_of,
    parts_among,
    point,
    require,
)
from geotrace.language.lettered.casting import Setting
from geotrace.language.lettered.descriptions import describe
from geotrace.language.lettered.nouns import Names
from geotrace.language.lettered.roles import play
from geotrace.language.words import Word

# "The diameter AB and CD" need not be two diameters, as "the chord AB and CD" are two chords.
_PLURAL_TO_SHARE = (
    "diameter",
    "radius",
    "tangent",
    "hypotenuse",
    "altitude",
    "height",
    "median",
    "bisector",
    "center",
)


@rule("link", "[draw] of|on|in|to|for|with <owners>")
def _owned(state: Discourse, owners: Things) -> Setting:
    if parts_among(owners, "point"):
        # "With D on AB" is a clause of its own.
        require(f"with {name_of(owners[0])} on " not in " ".join(state.words))
        return Setting(through=tuple(map(name_of, owners)))
    return Setting(owners)


@rule("link", "of|between <things>", cost=0.2)
def _mixed_owners(state: Discourse, owners: Things) -> Setting:
    require(len(owners) > 1)
    return Setting(owners)


@rule("link", "[it|draw] through|from <points>")
def _through(state: Discourse, points: Things) -> Setting:
    return Setting(through=tuple(map(name_of, points)))


@rule("link", "at <points>", "at <point> on|of <owners>")
def _at(state: Discourse, points: Things, circles: Things = ()) -> Setting:
    require(len(parts_among(circles, "circle")) == len(circles))
    return Setting(circles, at=tuple(map(name_of, points)))


rule("link", "( {other than ; different from} <point> )")(lambda state, _: Setting())


@rule("link", "on <name2> side|base")
def _on_side(state: Discourse, names: Names) -> Setting:
    return Setting([Part("segment", names)])


@rule("setting", "<link> [<setting>]", cost=-0.02)
def merged(state: Discourse, *settings: Setting | None) -> Setting:
    """Everything that some links say."""
    present = [setting for setting in settings if setting]
    return Setting(
        [owner for setting in present for owner in setting.owners],
        tuple(name for setting in present for name in setting.through),
        tuple(name for setting in present for name in setting.at),
    )


@rule("described", "<role> [<setting>] <labels> [<setting>]")
@rule("described", "<role> [<setting>] , <labels> , [<setting>]", cost=0.2)
def _named_role(
    state: Discourse, role: Word, before: Setting | None, players: Things, after: Setting | None
) -> Things:
    require(role.plural or len(players) == 1 or role.text not in _PLURAL_TO_SHARE)
    if not role.plural and role.text == "chord" and state.drawing.on_circles:
        require(all(set(ends_of(line)) <= state.drawing.on_circles for line in players[1:]))
    state.doubt += role.plural if len(players) == 1 else -0.05 * (len(players) - 1)
    play(state, role.text, players, merged(state, before, after))
    return players


@rule("described", "[line] <role> [<setting>]", cost=0.1)
def _unnamed_role(state: Discourse, role: Word, setting: Setting | None) -> Things:
    return describe(state, role.text, role.plural, setting or Setting())


def _related_rules(kind: str) -> None:
    @rule("described", f"{kind} <role> [<setting>] <labels> [<setting>]", cost=-0.1)
    def related(
        state: Discourse, role: Word, before: Setting | None, lines: Things, after: Setting | None
    ) -> Things:
        """ "The parallel sides AB and CD"."""
        require(role.plural and len(lines) == 2)
        state.relate(kind, *lines)
        return _named_role(state, role, before, lines, after)


_related_rules("parallel")
_related_rules("perpendicular")


@rule("described", "<angle> <role>", "<line> <role>", "<polygon> <role>", cost=0.4)
def _owner_first(state: Discourse, owners: Things, role: Word) -> Things:
    require(role.text not in ("parallel", "perpendicular", "tangent", "side"))
    return describe(state, role.text, role.plural, Setting(owners))


@rule("described", "bisector of exterior_angle of|at <angles> [<setting>]")
def _outer_bisectors(state: Discourse, corners: Things, setting: Setting | None) -> Things:
    setting = merged(state, Setting(corners), setting)
    return describe(state, "outer_bisector", len(corners) > 1, setting)


@rule("described", "bisector of exterior_angle at <points> [<setting>]")
def _outer_bisectors_at(state: Discourse, points: Things, setting: Setting | None) -> Things:
    return _outer_bisectors(state, [Part("angle", (name_of(each),)) for each in points], setting)


@rule("described", "line [draw] through <point> [and] [it is] <role> <setting>")
@rule("described", "line [draw] through <described> [and] [it is] <role> <setting>")
def _line_through(state: Discourse, points: Things, role: Word, setting: Setting) -> Things:
    return describe(state, role.text, False, replace(setting, through=(name_of(points[0]),)))


@rule("described", "point* of <polygon>")
def _vertices(state: Discourse, polygons: Things) -> Things:
    names = part_of(polygons[0], "polygon").names
    require(names)
    return list(map(point, names))


@rule("described", "this parallel*", cost=-0.1)
def _the_parallels(state: Discourse) -> Things:
    require(any(state.relations("parallel")))
    return list(dict.fromkeys(line for fact in state.relations("parallel") for line in fact.args))


@rule("described", "line {of ; on ; through ; connect} <name2>", "line , <name2> is", cost=0.1)
def _line_of(state: Discourse, names: Names) -> Things:
    return [Part("line", ends_of(Part("segment", names)))]


@rule("described", "each side [of <polygon>]", cost=0.1)
def _each_side(state: Discourse, polygons: Things | None) -> Things:
    require(state.says("midpoint"))
    return describe(state, "side", True, Setting(polygons or ()))
