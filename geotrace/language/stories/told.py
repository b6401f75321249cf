"""What a story about upright things tells: heights, distances and angles between its places.

Each stands in the facts as an unknown, until the whole story is known and has been drawn.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from geotrace.algebra.expression import Expression, Unknown, is_constant
from geotrace.algebra.units import ANGLE, LENGTH, dimension
from geotrace.language.chart import rule
from geotrace.language.discourse import Discourse, only, require
from geotrace.language.equations import deal, state_equal
from geotrace.language.lexicon import FLYERS, NOUNS, SLANTS, TRAVELLERS, UPRIGHTS
from geotrace.language.measures import Several, Values
from geotrace.language.words import PERSON, Word

_ENDS = {"top": "top", "tip": "top", "summit": "top", "peak": "top", "upper": "top", "eye": "top"}
_ENDS |= dict.fromkeys(("foot", "base", "bottom", "lower", "feet"), "foot")
_PICKERS = ("first", "second", "other", "nearer", "farther", "further", "taller", "shorter", "same")
_ADJECTIVES = (
    "vertical",
    "straight",
    "upright",
    "high",
    "small",
    "large",
    "level",
    "horizontal",
    "guy",
)
_STATIONS = ("point", "place", "position", "spot", "location", "station")
PLACE_WORDS = frozenset([*_ENDS, *_PICKERS, *_ADJECTIVES, *_STATIONS, "shadow", "observation"])
GROUND = (
    "ground",
    "sea",
    "water",
    "floor",
    "horizontal",
    "road",
    "street",
    "plane",
    "earth",
    "level",
)


@dataclass(frozen=True)
class Site:
    """A thing in a story, or its top or its foot. `which` tells it from another of its name."""

    noun: str
    end: str = ""
    which: str = ""
    plural: bool = False

    @property
    def thing(self) -> tuple[str, str]:
        return self.noun, self.which

    @property
    def is_tall(self) -> bool:
        return self.noun in UPRIGHTS or self.noun in FLYERS

    def __str__(self) -> str:
        name = " ".join(filter(None, ["the", self.which, self.noun]))
        return f"the {self.end} of {name}" if self.end else name


@dataclass(frozen=True)
class Told(Unknown):
    """A quantity of a story. `at` is the place of its words, and `sentence` their sentence."""

    kind: str = ""
    sites: tuple[Site | None, ...] = ()
    at: int = 0
    sentence: int = 0


@dataclass(frozen=True)
class Link:
    """A place, and the word before it: "from the top of the cliff"."""

    word: str
    site: Site
    at: int
    sentence: int


def sites_at(words: Sequence[Word], at: int) -> Iterator[tuple[Site, int]]:
    """The things of a story that are named from a word on: "the second ship", "a point P"."""
    which, noun, plural = "", "", False
    for place, word in enumerate(words[at : at + 5], at):
        text = word.text
        if place > at and word.article:
            return
        if text in _PICKERS and not noun:
            which = {"other": "second", "same": "", "further": "farther"}.get(text, text)
        elif len(word.names) == 1 and noun:
            yield Site(noun, which=text, plural=plural), place + 1
            return
        elif len(word.names) == 1 and place == at:
            yield Site("point", which=text), place + 1
            return
        elif (
            text in _STATIONS
            or text == PERSON
            or text in NOUNS
            and text not in (*_ENDS, "sun", "ground")
        ):
            is_main = text in UPRIGHTS | FLYERS | SLANTS | TRAVELLERS or text == PERSON
            noun = "point" if text in _STATIONS else text if is_main or not noun else noun
            plural = word.plural or bool(words[at].count)
            yield Site(noun, which=which, plural=plural), place + 1
            if word.possessive:
                return
        elif text not in _ADJECTIVES and text not in ("observation", "one") or noun:
            return


def _links(state: Discourse) -> list[Link]:
    return [link for link in state.links if isinstance(link, Link)]


def _note(state: Discourse, word: str, site: Site) -> Site:
    state.links += (Link(word, site, state.span.start, state.sentence),)
    return site


def _subject(state: Discourse, *kinds: frozenset[str]) -> Site | None:
    """The place last spoken of in its own right, or the last of some kinds."""
    own = [link.site for link in _links(state) if link.word != "beside"]
    return next((s for s in own[::-1] if not kinds or any(s.noun in kind for kind in kinds)), None)


def told(state: Discourse, kind: str, *sites: Site | None) -> Told:
    require(state.story == "upright")
    for site in filter(None, sites):
        _note(state, "beside", site)
    named = [str(site) for site in sites if site]
    words = {"apart": "distance", "run": "horizontal distance", "ground": "angle with the ground"}
    words |= {"wall": "angle with the vertical", "sun": "elevation of the sun"}
    name = words.get(kind, f"angle of {kind}" if kind in ("elevation", "depression") else kind)
    if named:
        name += (
            f" between {' and '.join(named)}"
            if len(named) > 1
            else f" {'from' if kind in ('distance', 'run') else 'of'} {named[0]}"
        )
    return Told(name, kind, sites, state.span.start, state.sentence)


END = "top|tip|summit|peak|foot|base|bottom|eye|feet"
FLOOR = "[level|horizontal] {ground ; sea ; water ; floor ; horizontal ; road ; street ; earth} [level|surface|plane]"


@rule("site", "<story_thing>", "this <story_thing>")
def _thing(state: Discourse, site: Site) -> Site:
    return site


def _end_rules(word: str, end: str) -> None:
    @rule("site", f"{word} [end] of [this] <site>", f"<story_thing> {word} [end]", cost=-0.1)
    def of_thing(state: Discourse, site: Site) -> Site:
        return replace(site, end=end)

    @rule("site", f"[its] {word} [end]", cost=0.2)
    def its(state: Discourse) -> Site:
        require(state.story == "upright")
        site = Site(PERSON) if word == "eye" else _subject(state, SLANTS, UPRIGHTS)
        site = site or next((link.site for link in _links(state)[::-1] if link.site.is_tall), None)
        require(site)
        assert site is not None
        return replace(site, end=end)


for _word, _end in _ENDS.items():
    _end_rules(_word, _end)


@rule("site", "it", cost=0.3)
def _it(state: Discourse) -> Site:
    site = _subject(state, UPRIGHTS, FLYERS, SLANTS) or _subject(state)
    require(site)
    assert site is not None
    return replace(site, end="")


@rule(
    "site",
    f"<story_thing> on|at {FLOOR}",
    "<story_thing> on [opposite] bank [of river]",
    cost=-0.05,
)
def _on_the_ground(state: Discourse, site: Site) -> Site:
    return site


rule("site", FLOOR, cost=0.3)(
    lambda state: _thing(state, Site("ground")) if state.story == "upright" else require(False)
)


@rule(
    "site",
    "<formula> [high|long] <story_thing>",
    "<story_thing> [of|with] [height|length] [of] <formula> [high|long]",
)
@rule("site", "<story_thing> it is <formula> high|long")
def _sized(state: Discourse, *words: Site | Expression) -> Site:
    site = next(word for word in words if isinstance(word, Site))
    size = next(word for word in words if not isinstance(word, Site))
    require(dimension(size) == LENGTH and site.noun != "point")
    here = state.words[state.span.start : state.span.stop]
    after = (
        state.words[here.index(site.noun) + state.span.start + 1 :][:4] if site.noun in here else ()
    )
    require(words[0] is size or {"high", "long", "height", "length", "of"} & set(after))
    state_equal(
        state,
        told(state, "length" if "high" not in after and site.noun in SLANTS else "height", site),
        size,
    )
    return site


@rule("fragment", "<site>", cost=0.3)
def _mention(state: Discourse, site: Site) -> None:
    _note(state, "", site)


def _link_rule(word: str, pattern: str) -> None:
    @rule("fragment", f"{pattern} <site>", cost=0.2)
    def link(state: Discourse, site: Site) -> None:
        _note(state, word, site)

    @rule("fragment", f"{pattern} {END} and [of] <site>", cost=0.1)
    def both_ends(state: Discourse, site: Site) -> None:
        require(site.end)
        _note(state, word, replace(site, end="foot" if site.end == "top" else "top"))
        _note(state, word, site)


_link_rule("from", "{from ; at ; by}")
_link_rule("of", "{of ; to ; spot ; sight ; watch ; view}")


@rule(
    "fragment",
    "[stand|fix|mount|place|erect|sit] on|at [top of] <site>",
    "surmount by <site>",
    "from top of it",
    cost=0.25,
)
def _stands_on(state: Discourse, site: Site | None = None) -> None:
    above = _subject(state)
    require(
        site
        and above
        and site.noun in UPRIGHTS
        and site.end != "foot"
        and above.thing != site.thing
    )
    assert site and above
    require(above.noun in UPRIGHTS or above.noun in (PERSON, "point"))
    if "surmount" in state.words[state.span.start : state.span.stop]:
        above, site = site, above
    state.stacked = {**state.stacked, above.thing: site.thing}
    _note(state, "on", replace(site, end="top"))


@rule(
    "simple",
    "[vertical] height|altitude of <site> [above|from " + FLOOR + "]",
    "<site> height|altitude",
    cost=-0.1,
)
def _height_of(state: Discourse, site: Site) -> Values:
    if site.plural:
        return [told(state, "height", replace(site, which=which)) for which in ("first", "second")]
    return [told(state, "height", site)]


@rule(
    "simple",
    f"[its] [vertical] height|altitude|rise [above|from {FLOOR}]",
    "vertical distance",
    cost=0.2,
)
def _its_height(state: Discourse) -> Values:
    return [told(state, "height", _subject(state))]


UP = f"{{high ; [high|vertical|perpendicularly] above|off {FLOOR} ; [high] up [side of] [<site>] ; in air ; perpendicularly ; from {FLOOR}}}"


@rule(
    "fragment",
    f"<formula> {UP}",
    f"at height|altitude [of] <formula> [above|from {FLOOR}]",
    cost=0.1,
)
@rule("fragment", "rise|reach|climb [to] [height of] <formula>", cost=0.2)
def _so_high(state: Discourse, size: Expression, _: Site | None = None) -> None:
    require(dimension(size) in (LENGTH, None))
    state_equal(state, told(state, "height", _subject(state)), size)


@rule(
    "fragment",
    f"how high [up] [above|off {FLOOR}] [is] [<site>]",
    f"how far up|above|off [{FLOOR}] [is] [<site>]",
    cost=0.05,
)
@rule("fragment", f"[at|to] what height [above {FLOOR}] [is] [<site>]", cost=0.05)
def _how_high(state: Discourse, site: Site | None) -> None:
    state.ask(told(state, "height", site or _subject(state, UPRIGHTS, FLYERS)))


@rule("simple", "length of <site>", "<site> length", cost=-0.1)
def _length_of(state: Discourse, site: Site) -> Values:
    return [told(state, "length" if site.noun in SLANTS else "height", site)]


@rule("fragment", "<formula> long", "<formula> of <story_thing>", "<formula> in length", cost=0.2)
def _so_long(state: Discourse, size: Expression, site: Site | None = None) -> None:
    site = site or _subject(state, SLANTS, UPRIGHTS)
    require(site)
    assert site is not None
    state_equal(state, only(_length_of(state, site)), size)


@rule("fragment", "how long [is] <site>", cost=0.05)
def _how_long(state: Discourse, site: Site) -> None:
    state.ask(only(_length_of(state, site)))


@rule(
    "simple",
    "[length of] shadow [length] [of|cast [by] <site>]",
    "[length of] <site> shadow [length]",
    cost=-0.1,
)
@rule("simple", "[length of] its shadow [length]", cost=-0.1)
def _shadow(state: Discourse, site: Site | None = None) -> Values:
    return [told(state, "shadow", site or _subject(state, UPRIGHTS, frozenset([PERSON])))]


@rule(
    "fragment",
    "shadow [of|is|measure] [it is] [length] [of] <formula> [long]",
    "<formula> [long] shadow",
    cost=0.1,
)
def _shadow_of_size(state: Discourse, size: Expression) -> None:
    state_equal(state, only(_shadow(state)), size)


@rule(
    "fragment",
    "how long [is] shadow [of|cast [by] <site>]",
    "how long [is] <site> shadow",
    "how long is its shadow",
)
def _how_long_a_shadow(state: Discourse, site: Site | None = None) -> None:
    state.ask(only(_shadow(state, site)))


@rule("fragment", "<formula> longer|shorter [than]", cost=0.2)
def _longer_shadow(state: Discourse, size: Expression) -> None:
    require(state.repay("value") or state.says("shadow"))
    state_equal(state, told(state, "apart"), size)


def _distance_kind(state: Discourse) -> str:
    here = state.words[state.span.start : state.span.stop]
    return (
        "run"
        if {"horizontal", "horizontally"} & set(here)
        else "direct"
        if {"line", "direct", "line_of_sight"} & set(here)
        else "distance"
    )


DISTANCE = "[horizontal|line|direct|line_of_sight|shortest] distance"


@rule("simple", f"{DISTANCE} from|of|between <site> to|from|and <site>", cost=-0.2)
@rule("simple", f"{DISTANCE} from|to <site>", f"its {DISTANCE} from <site>", cost=0.1)
def _distance(state: Discourse, first: Site, second: Site | None = None) -> Values:
    if "ground" in (first.noun, second and second.noun):
        return [
            told(state, "height", first if first.noun != "ground" else second or _subject(state))
        ]
    return [told(state, _distance_kind(state), first, second or _subject(state))]


@rule("simple", f"{DISTANCE} between {{it ; <site>}}", "width of <story_thing>", cost=0.05)
@rule("simple", "distance [it|person] travel|walk|move|sail [by <site>]")
def _apart(state: Discourse, site: Site | None = None) -> Values:
    return [told(state, "direct" if site and site.end == "top" else "apart")]


rule("simple", "horizontal distance|length", cost=0.2)(lambda state: [told(state, "run")])


@rule(
    "fragment",
    "[at [horizontal] distance of] <formula> [horizontally] [out|away|back] from <site>",
    cost=0.1,
)
def _so_far(state: Discourse, size: Expression, site: Site) -> None:
    require(dimension(size) in (LENGTH, None))
    state_equal(state, only(_distance(state, site)), size)


@rule("fragment", "<formula> away|horizontally|out", "at distance of <formula>", cost=0.3)
def _so_far_off(state: Discourse, size: Expression) -> None:
    state_equal(state, told(state, _distance_kind(state), _subject(state), None), size)


@rule("fragment", "<formula> apart|wide", cost=0.2)
def _so_far_apart(state: Discourse, size: Expression) -> None:
    state_equal(state, told(state, "apart"), size)


@rule("fragment", "how far [away|out] [horizontally] is <site> [away] from <site>", cost=-0.1)
@rule(
    "fragment",
    "how far [away|out] from <site> [is] [<site>]",
    "how far [away] [is] <site>",
    cost=0.05,
)
def _how_far(state: Discourse, first: Site, second: Site | None = None) -> None:
    state.ask(only(_distance(state, first, second)))


@rule(
    "fragment",
    "how far apart [is] [<site>]",
    "how wide is <site>",
    "how far [has] <site> travel|walk|move|sail",
)
def _how_far_apart(state: Discourse, site: Site | None) -> None:
    state.ask(told(state, "apart"))


MOVE = "walk|move|go|step|sail|travel|advance|drive|approach|fly"


def _move_rules(way: str, pattern: str) -> None:
    @rule(
        "fragment",
        f"[{MOVE}] [farther|further] <formula> [straight|directly] {pattern} [<site>]",
        cost=0.02,
    )
    @rule("fragment", f"{MOVE} {pattern} [<site>] [by|for|through] <formula>", cost=0.02)
    def move(state: Discourse, *words: Site | Expression | None) -> None:
        size = next(word for word in words if word and not isinstance(word, Site))
        here = state.words[state.span.start : state.span.stop]
        require(
            dimension(size) == LENGTH
            and (
                here[0] in MOVE.split("|")
                or "away" not in here
                or {"farther", "further"} & set(here)
            )
        )
        state_equal(state, told(state, way), size)


_move_rules("nearer", "{towards ; closer|nearer [to]}")
_move_rules(
    "farther",
    "{back [from] ; backward ; [farther|further] away [from] ; farther|further [back] [from]}",
)


@rule("fragment", f"{MOVE}|climb|slide|ski <formula> up|down|along [<site>]", cost=0.05)
def _goes_along(state: Discourse, size: Expression, site: Site | None) -> None:
    state_equal(state, told(state, "length", site), size)


def _sighting_rules(kind: str) -> None:
    @rule("simple", f"[its] angle of {kind}", f"[its] {kind} [angle]", cost=-0.1)
    def sighting(state: Discourse) -> Values:
        first = told(state, "sun" if state.says("sun") else kind)
        is_plural = any(at in state.plurals and state.words[at] == "angle" for at in state.span)
        return (
            [first, replace(first, at=first.at + 1, name=f"second {first.name}")]
            if is_plural
            else [first]
        )

    @rule(
        "fragment",
        f"[at|with] angle of {kind} [of] <values>",
        f"[at|with] <values> angle of {kind}",
        cost=0.05,
    )
    def sighted(state: Discourse, sizes: Values) -> None:
        deal(state, sighting(state), sizes)


_sighting_rules("elevation")
_sighting_rules("depression")
rule(
    "simple",
    "{sun [angle of] altitude|elevation ; [angle of] altitude|elevation of sun}",
    cost=-0.3,
)(lambda state: [told(state, "sun")])


@rule("fragment", "[is|to|become|as|than|from] <values>", cost=0.9)
def _another_angle(state: Discourse, sizes: Values) -> None:
    """An angle with no words of its own is another like the last."""
    require(all(is_constant(size) for size in sizes) and dimension(sizes[-1]) == ANGLE)
    require(state.story == "upright")
    if waiting := state.repay("value"):
        return deal(state, Several(waiting.values), sizes)
    last = [fact.left for fact in state.facts if isinstance(getattr(fact, "left", None), Told)]  # type: ignore[union-attr]
    kinds = [each.kind for each in last if each.kind in ("elevation", "depression", "sun")]  # type: ignore[union-attr]
    require(kinds)
    state_equal(state, told(state, kinds[-1]), only(sizes))


def _slant_rules(kind: str, against: str) -> None:
    @rule(
        "fragment",
        f"[make|form|at|incline|with] [at] [angle of] <value> [angle] with|to|from|above {against}",
        cost=0.05,
    )
    def slants(state: Discourse, sizes: Values) -> None:
        require(dimension(only(sizes)) == ANGLE)
        state_equal(state, told(state, kind), sizes[0])

    @rule("simple", f"angle [it] [<site>] [is] make|form|incline with|to {against}", cost=-0.2)
    @rule("simple", f"angle {{between ; form by ; make by}} <site> and|with {against}", cost=-0.2)
    @rule(
        "simple",
        f"angle between {against} and <site>",
        f"[angle of] inclination [of <site>] with|to {against}",
        cost=-0.2,
    )
    def slant(state: Discourse, site: Site | None) -> Values:
        return [told(state, kind)]

    @rule(
        "fragment", f"[at] what angle [is] <site> make|form|intersect|incline [with|to] {against}"
    )
    def what_angle(state: Discourse, site: Site) -> None:
        state.ask(told(state, kind))


_slant_rules("ground", FLOOR)
_slant_rules("wall", "{[vertical] wall ; vertical ; building ; pole ; house ; mast ; tower}")
rule("simple", "[angle of] inclination|incline [of <site>]", cost=0.1)(
    lambda state, _: [told(state, "ground")]
)
rule("fragment", "incline|slope|rise at [angle of] <value>", cost=0.3)(
    lambda state, sizes: state_equal(state, told(state, "ground"), only(sizes))
)


@rule(
    "fragment",
    "stand|lean|rest|against|reach|cast|fly|attach|tie|fix|anchor|secure|stretch|run|fasten|hold|sit",
    "connect|support|prop|spot|sight|watch|view|up|down|tangent|tether|erect|sail|moor|park|hover",
    "vertical|horizontal|level|straight|taut|tight|upright|directly|perpendicularly|end|other|time",
    "same|side|line|collinear|opposite|either|behind|between|point|away|above|over|due|next|out",
    "no slack [in]",
    "break|blow|fall|bend|storm|part|snap",
    cost=0.5,
)
def _scenery(state: Discourse) -> None:
    """Words that only set the scene. The drawing of the story looks for those that matter."""
    require(state.story == "upright")
