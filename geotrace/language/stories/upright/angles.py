"""The phrases that give or ask for the angle of a line of sight, of the sun or of a slant."""

from __future__ import annotations

from dataclasses import replace

from geotrace.algebra.expression import apply, is_constant, number
from geotrace.algebra.units import ANGLE
from geotrace.language.discourse import Discourse, only, require
from geotrace.language.equations import deal, state_equal
from geotrace.language.lexicon import SLANTS
from geotrace.language.measures import Several, Values
from geotrace.language.stories.sites import Site
from geotrace.language.stories.story import wording
from geotrace.language.stories.told import Told, measured, need, quantities_of
from geotrace.language.stories.upright.places import FLOOR, GROUND, RULES, link, rule, subject
from geotrace.language.stories.upright.sizes import told

_WALL = wording(RULES, "wall", "[vertical] wall|building|pole|house|mast|tower|tree", "vertical")
SIGHTINGS = ("elevation", "depression", "sun")


def _pair(first: Told) -> Values:
    return [first, replace(first, name=f"second {first.name}", is_second=True)]


def _sighting_rules(kind: str, way: str) -> None:
    @rule("simple", f"[its] angle of {kind}", f"[its] {kind} [angle]", cost=-0.1)
    def sighting(state: Discourse) -> Values:
        first = told(state, "sun" if state.says("sun") else kind)
        is_plural = any(at in state.plurals and state.words[at] == "angle" for at in state.span)
        return _pair(first) if is_plural else [first]

    @rule("fragment", f"[at|with] [angle of] {kind} [angle] [of] <values>", cost=0.05)
    @rule("fragment", f"[at|with] <values> angle of {kind}", cost=0.05)
    @rule("fragment", f"[at|with] angle of <values> {way} horizontal", cost=0.1)
    def sighted(state: Discourse, sizes: Values) -> None:
        measured(sizes[-1], ANGLE, None)
        deal(state, sighting(state), sizes)


_sighting_rules("elevation", "above")
_sighting_rules("depression", "below")


@rule("simple", "sun [angle of] altitude|elevation", cost=-0.3)
@rule("simple", "[angle of] altitude|elevation of sun", cost=-0.3)
def _sun(state: Discourse) -> Values:
    return [told(state, "sun")]


@rule("fragment", "sun is [at] [angle of] <value> above horizon|horizontal")
def _sun_is_up(state: Discourse, sizes: Values) -> None:
    state_equal(state, only(_sun(state)), measured(only(sizes), ANGLE))


@rule("fragment", "[to] change|increase|decrease from <value> to <value>", cost=0.1)
def _changes(state: Discourse, before: Values, after: Values) -> None:
    first = need(state.repay("value")).values[0]
    require(isinstance(first, Told) and first.kind in SIGHTINGS)
    assert isinstance(first, Told)
    deal(state, _pair(first), [only(before), measured(only(after), ANGLE)])


@rule("fragment", "is complementary", cost=0.1)
def _complementary(state: Discourse) -> None:
    first, *rest = need(state.repay("value")).values
    state.equate(apply("+", first, only(rest)), number(90))


@rule("fragment", "[is|to|become|as|than|from] <values>", cost=0.9)
@rule("fragment", "than if it is <values>", cost=0.3)
@rule("fragment", "angle is|become [increase|decrease to] <values>", cost=0.3)
@rule("fragment", "[angle] increase|decrease|change to <values>", cost=0.3)
def _another_angle(state: Discourse, sizes: Values) -> None:
    """An angle with no words of its own is another like the last."""
    require(all(map(is_constant, sizes)))
    measured(sizes[-1], ANGLE)
    if waiting := state.repay("value"):
        return deal(state, Several(waiting.values), sizes)
    kinds = [each.kind for each in quantities_of(state) if each.kind in SIGHTINGS]
    require(kinds)
    state_equal(state, told(state, kinds[-1]), only(sizes))


def _slant_rules(kind: str, against: str) -> None:
    verb = "make|form|incline|inclined"

    @rule("fragment", f"[{verb}|with] [at] [angle of] <value> [angle] with|to|from {against}")
    def slants(state: Discourse, sizes: Values) -> None:
        state_equal(state, told(state, kind), measured(only(sizes), ANGLE))

    @rule(
        "simple",
        f"[acute] angle [it] [<site>] [is] {verb} with|to {against}",
        f"[acute] angle {{between ; form|make by}} <site> and|with {against}",
        f"[acute] angle between {against} and <site>",
        f"[angle of] inclination [of <site>] with|to {against}",
        cost=-0.2,
    )
    def slant(state: Discourse, _: Site | None) -> Values:
        return [told(state, kind)]

    @rule("fragment", f"[at] what angle [is] <site> {verb}|intersect [with|to] {against}")
    def what_angle(state: Discourse, _: Site) -> None:
        state.ask(told(state, kind))


@rule("fragment", f"intersect|tangent|strike|reach {FLOOR} at [angle of] <value> [angle]")
def _meets_the_ground(state: Discourse, sizes: Values) -> None:
    _inclined(state, sizes)


@rule("site", "sun ray|beam", "ray* of sun|sunlight", cost=-0.2)
def _sunlight(state: Discourse) -> Site:
    require(state.says("shadow"))
    return subject(state) or Site("sunlight")


def _looking_rules(way: str, kind: str) -> None:
    @rule("fragment", f"{way} [at|to|towards <site>] at [angle of] <value> [angle] [to <site>]")
    def looks(state: Discourse, before: Site | None, sizes: Values, after: Site | None) -> None:
        require(not state.says(*SLANTS, "lean") and (before or after) not in (None, GROUND))
        require(state.words[state.span.stop :][:1] not in (("from",), ("with",), ("to",)))
        link(state, "of", need(before or after))
        state_equal(state, told(state, kind), measured(only(sizes), ANGLE))


_looking_rules("up", "elevation")
_looking_rules("down", "depression")
_slant_rules("ground", FLOOR)
_slant_rules("wall", _WALL)


@rule("fragment", "make angle [of] <value> with it", cost=0.1)
def _with_it(state: Discourse, sizes: Values) -> None:
    require(state.words[state.span.start - 1] == "ground")
    _inclined(state, sizes)


@rule("simple", "[angle of] inclination|incline [of <site>]", cost=0.1)
def _inclination(state: Discourse, _: Site | None) -> Values:
    return [told(state, "ground")]


@rule("fragment", "has slope of <value>", cost=0.3)
@rule("fragment", "incline|inclined|slope|rise|climb at [angle of] <value>", cost=0.3)
def _inclined(state: Discourse, sizes: Values) -> None:
    state_equal(state, told(state, "ground"), measured(only(sizes), ANGLE))
