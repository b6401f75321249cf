"""The phrases for going along a slant: a plane's climb, a submarine's dive, a road's grade."""

from __future__ import annotations

from geotrace.algebra.expression import Expression, apply
from geotrace.algebra.units import ANGLE, LENGTH, PERCENT, units_in
from geotrace.language.discourse import Discourse, require
from geotrace.language.equations import state_equal
from geotrace.language.lexicon import SLANTS
from geotrace.language.measures import Values
from geotrace.language.stories.sites import Site
from geotrace.language.stories.story import wording
from geotrace.language.stories.told import here, measured
from geotrace.language.stories.upright.places import CLIMBING, FLOOR, RULES, is_climb, rule, subject
from geotrace.language.stories.upright.sizes import give, told

_CLIMBS = wording(RULES, "climbs", "|".join(CLIMBING), "take off", "leave runway", "slope down|up")
_GOES = wording(RULES, "goes", "fly|travel|go|move|cover|drive|swim|walk|ski")


@rule(
    "simple", "angle of descent|ascent|climb|dive|takeoff", "climb|glide|descent angle", cost=-0.2
)
@rule("simple", f"angle at it <_site> {_CLIMBS}", cost=-0.2)
def _its_angle(state: Discourse) -> Values:
    return [told(state, "ground")]


@rule(
    "fragment",
    f"{_CLIMBS} [from <_datum>] at [angle of] <formula> [angle]"
    f" [with|to|from|above|below <_datum>]",
)
@rule("fragment", "[at] angle of descent|ascent|climb of <formula>")
@rule("fragment", "<formula> descent|ascent|climb")
def _climbs_at(state: Discourse, size: Expression) -> None:
    require(is_climb(state))
    state_equal(state, told(state, "ground"), measured(size, ANGLE))


rule("datum", FLOOR, "runway", "surface [of water|sea|ocean]", "horizon")(lambda state: None)


@rule("fragment", f"at what angle <_site> {_CLIMBS}")
def _at_what_angle(state: Discourse) -> None:
    require(is_climb(state))
    state.ask(told(state, "ground"))


@rule("fragment", f"[has] {_GOES} [distance of] <formula> [in|through air]", cost=0.1)
def _goes_so_far(state: Discourse, size: Expression) -> None:
    rest = state.words[state.span.stop :]
    require(is_climb(state) and rest[:1] != ("horizontally",) and "then" not in rest)
    give(state, "length", measured(size, LENGTH))


@rule("fragment", "[point] <formula> along <_story_thing>", cost=0.2)
def _so_far_along(state: Discourse, size: Expression) -> None:
    require("then" not in state.words[state.span.stop :])
    require(is_climb(state) and here(state)[-1] in SLANTS | {"shaft", "tunnel", "highway"})
    give(state, "length", measured(size, LENGTH))


@rule("fragment", "drop|descend|fall [vertically] <formula> [vertically]", cost=0.2)
@rule("fragment", "gain|lose <formula> in|of altitude|height|elevation", cost=0.1)
@rule("fragment", "[at] depth of <formula>", "vertical rise|drop of <formula>", cost=0.1)
def _changes_height(state: Discourse, size: Expression) -> None:
    require(is_climb(state) or "vertical" in here(state))
    give(state, "height", measured(size, LENGTH))


@rule(
    "simple",
    "[its] depth [of <site>]",
    "[vertical] rise|drop of <site>",
    "[its] vertical drop",
    cost=-0.1,
)
@rule("simple", "[its|person] gain|change in altitude|height|elevation [of <site>]", cost=-0.1)
def _change_of_height(state: Discourse, _: Site | None = None) -> Values:
    require(is_climb(state))
    return [told(state, "height")]


@rule("fragment", "how deep [is] <site>", "how far below <_datum> is <site>")
@rule("fragment", "how far [has] <site> {descend|drop [vertically] ; rise|climb vertically}")
@rule("fragment", "how_many altitude|height|elevation [has] <site> gain|lose")
@rule("fragment", "how_many <unit> [has] <_site> [vertically] rise|climb|descend|drop vertically")
def _how_much_height(state: Discourse, said: Site | Expression) -> None:
    require(is_climb(state))
    state.ask(told(state, "height"), None if isinstance(said, Site) else said)


@rule("fragment", f"how far [has] <_site> {_GOES} along|up <site>", cost=-0.1)
@rule("fragment", "how long is ride|descent|climb", cost=-0.1)
def _how_far_along(state: Discourse, _: Site | None = None) -> None:
    require(not state.says("ladder", "depression", "shadow"))
    state.ask(told(state, "length"))


@rule("fragment", f"{_CLIMBS} [to]", "[its] [straight] descent|ascent [to]", cost=0.5)
@rule("fragment", "travel", "go up|down", cost=0.5)
def _going(state: Discourse) -> None:
    """A balloon that rises is seen twice, and the drawing looks for that."""
    site = subject(state)
    is_bare = (
        not state.words[state.span.stop :][:1] or not state.words[state.span.stop][0].isdigit()
    )
    require(is_bare and (is_climb(state) or site and site.is_aloft and here(state) == ("rise",)))


@rule(
    "fragment",
    "rise|climb|drop|fall <formula> [vertically] for|in each <formula>"
    " {[of] horizontal distance|run ; of run ; [measure] horizontally}",
    cost=-0.2,
)
def _pitch(state: Discourse, rise: Expression, run: Expression) -> None:
    state.equate(told(state, "pitch"), apply("/", measured(rise, LENGTH), measured(run, LENGTH)))


@rule("fragment", "<formula> grade", "grade of <formula>", cost=-0.2)
def _grade(state: Discourse, share: Expression) -> None:
    require(PERCENT in units_in([share]))
    state.equate(told(state, "pitch"), share)


@rule("fragment", "<formula> below|beneath|under surface [of water|sea|ocean]", cost=-0.1)
@rule("fragment", "<formula> deep", cost=0.1)
def _so_deep(state: Discourse, size: Expression) -> None:
    require(state.says("depression", "elevation") or is_climb(state))
    give(state, "depth", measured(size, LENGTH))
