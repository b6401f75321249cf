"""The phrases that name a story's places, and tell how they stand to one another."""

from __future__ import annotations

from collections.abc import Set
from dataclasses import dataclass, replace
from itertools import pairwise, takewhile

from geotrace.language.discourse import Discourse, require
from geotrace.language.lexicon import FLYERS, SLANTS, UPRIGHTS
from geotrace.language.stories.sites import ENDS, PICKERS, Key, Site
from geotrace.language.stories.story import add_purposes, story_grammar, wording
from geotrace.language.stories.told import here, need, note, notes
from geotrace.language.words import PERSON

RULES = story_grammar()
rule = RULES.rule
add_purposes(RULES)

_FLOORS = "ground|sea|water|floor|horizontal|road|street|earth|lake|highway|ocean|grass|pavement"
_FLOORS += "|sidewalk|lawn"
FLOOR = wording(
    RULES,
    "floor",
    f"[level|horizontal|plane] [surface|level of] {_FLOORS} [level|surface|plane]",
    "valley|canyon|forest|desert floor",
)
GROUND = Site("ground")
_OWN_SIZE_WORDS = 6  # A height within so many words of a noun is that thing's own.
_PERCHES = ("deck", "window", "balcony", "ledge")
COMPASS_POINTS = ("north", "south", "east", "west")
CLIMBING = ("climb", "dive", "descend", "ascend", "glide", "rise", "drop", "descent", "ascent")
RODS = ("pole", "rod", "stick")  # upright, unless they are said to lean


@dataclass(frozen=True)
class LinkedPlace:
    """A place, and the word before it: "from the top of the cliff"."""

    word: str
    site: Site
    at: int
    sentence: int


@dataclass(frozen=True)
class Stack:
    """One thing that stands on another."""

    above: Key
    below: Key


@dataclass(frozen=True)
class Beneath:
    """A low thing that something flies over."""

    thing: Key
    flyer: Site


def is_climb(state: Discourse) -> bool:
    """Whether something goes along a slant, and nothing is sighted or leans."""
    is_going = state.says(
        *CLIMBING, "incline", "inclined", "takeoff", "off", "runway", "shaft", "gain"
    )
    is_seen = state.says("depression") or ("of", "elevation") in pairwise(state.words)
    is_seen = is_seen and (state.says(*UPRIGHTS, *FLYERS) or not state.says(*SLANTS))
    return is_going and not is_seen and not state.says("shadow", "ladder", "spot", "sight", "watch")


def link(state: Discourse, word: str, site: Site) -> None:
    note(state, LinkedPlace(word, site, state.span.start, state.sentence))


def subject(state: Discourse, *kinds: Set[str]) -> Site | None:
    """The place last spoken of in its own right, or the last of some kinds."""
    own = [each.site for each in notes(state, LinkedPlace) if each.word != "beside"]
    fitting = [site for site in own if not kinds or any(site.noun in kind for kind in kinds)]
    return next((site for site in fitting[::-1] if site != GROUND), None)


@rule("site", "[this] <story_thing>")
@rule("site", f"<story_thing> on|at|in [same] {FLOOR}", cost=-0.05)
@rule("site", "<story_thing> on [opposite|other] bank|shore [of river]", cost=-0.05)
def _thing(state: Discourse, site: Site) -> Site:
    return site


@rule("site", "climb|view|moor|sail <bare_thing>")
def _named_by_its_use(state: Discourse, site: Site) -> Site:
    """ "A climbing wall", "a viewing platform"."""
    after_article = (at for at in state.span if at in state.indefinite)
    require(any(state.words[at] in ("climb", "view", "moor", "sail") for at in after_article))
    return site


@rule("site", FLOOR, cost=-0.02)
def _ground(state: Discourse) -> Site:
    return GROUND


@rule("site", "it", cost=0.3)
def _it(state: Discourse) -> Site:
    return replace(need(subject(state, UPRIGHTS, FLYERS, SLANTS) or subject(state)), end="")


def _end_rules(word: str, end: str) -> None:
    @rule("site", f"{word} [end] of <site>", f"<story_thing> {word} [end]", cost=-0.1)
    def of_thing(state: Discourse, site: Site) -> Site:
        require(site != GROUND)
        return replace(site, end=end)

    @rule("site", f"[its] {word} [end]", cost=0.2)
    def its(state: Discourse) -> Site:
        if word == "eye":
            return Site(PERSON, end)
        named = [each.site for each in notes(state, LinkedPlace)]
        tall = [site for site in named if site.is_tall or site.noun in SLANTS]
        site = subject(state, SLANTS, UPRIGHTS) or next(reversed(tall), None) or subject(state)
        return replace(need(site), end=end)


@rule("site", "<story_thing> of|in <story_thing>", cost=-0.1)
def _perch(state: Discourse, part: Site, whole: Site) -> Site:
    """A place partway up a thing, or on board it, has a height of its own."""
    require(part.noun in _PERCHES and not whole.plural)
    rest = takewhile(lambda word: word not in ".?", state.words[state.span.stop :])
    require(not {"high", "height"} & set(list(rest)[:_OWN_SIZE_WORDS]))
    return part


@rule("site", "taller|shorter|smaller|larger|higher|lower|other one")
def _one_of_two(state: Discourse) -> Site:
    word = next(word for word in here(state)[::-1] if word in PICKERS or word == "lower")
    return Site(need(subject(state, UPRIGHTS)).noun, "", PICKERS.get(word, "shorter"))


@rule("site", "[its] sqrt [of <_story_thing>]", cost=0.2)
def _root(state: Discourse) -> Site:
    """A tree's root, which has been spelt as a square root."""
    require(state.says("tree"))
    return Site("tree", "foot")


@rule("site", "roof|rooftop of <site>", cost=-0.2)
def _roof(state: Discourse, site: Site) -> Site:
    require(site.noun in UPRIGHTS)
    return replace(site, end="top")


@rule("site", f"point|spot [it is] [on {FLOOR}] [directly|vertically] below|beneath|under <site>")
def _spot_below(state: Discourse, site: Site) -> Site:
    return Site("spot below", "foot") if site.noun == PERSON else replace(site, end="foot")


for _word, _end in ENDS.items():
    _end_rules(_word, _end)


@rule("fragment", "<site>", cost=0.3)
def _mention(state: Discourse, site: Site) -> None:
    is_sighted = site.is_tall and site.end and state.words[state.span.stop :][:2] == ("at", "angle")
    link(state, "of" if is_sighted and state.says("elevation", "depression") else "", site)


def _link_rules(word: str, pattern: str) -> None:
    @rule("fragment", f"{pattern} <site>", cost=0.2)
    def one(state: Discourse, site: Site) -> None:
        link(state, word, site)

    @rule("fragment", f"{pattern} <site> [,] and <site>", cost=0.2)
    def two_lettered(state: Discourse, first: Site, second: Site) -> None:
        require(first.letter and second.letter)
        link(state, word, first)
        link(state, word, second)

    @rule("fragment", f"{pattern} {'|'.join(ENDS)} and [of] <site>", cost=0.1)
    def both_ends(state: Discourse, site: Site) -> None:
        require(site.end)
        link(state, word, replace(site, end="foot" if site.end == "top" else "top"))
        link(state, word, site)


_link_rules("from", "from|at|by")
_link_rules("of", "of|to|spot|sight|watch|view")


@rule("fragment", "[stand|fix|mount|place|erect|sit|perch] on|at [top|edge of] <site>", cost=0.05)
@rule("fragment", "surmount by <site>", cost=0.15)
def _stands_on(state: Discourse, site: Site) -> None:
    above = need(subject(state))
    is_aimed = here(state)[0] == "at" and state.words[state.span.start - 1] in ("up", "down")
    is_hung = site.noun == "wall" and "top" not in here(state) and state.says("mount", "high")
    require(not is_aimed and not (is_hung and above.noun != PERSON and not above.is_tall))
    require(site.noun in UPRIGHTS and site.end != "foot" and above.thing != site.thing)
    require(above.noun not in SLANTS and (not above.end or here(state)[0] not in ("on", "at")))
    if "surmount" in here(state):
        above, site = site, above
    require(all(stack.below != above.thing for stack in notes(state, Stack)))
    note(state, Stack(above.thing, site.thing))
    link(state, "on", replace(site, end="top"))


@rule("fragment", "<site> in <story_thing>", cost=0.3)
def _aboard(state: Discourse, site: Site, vessel: Site) -> None:
    """Someone in a boat or a balloon is where it is."""
    require(site.noun == PERSON and vessel.noun not in UPRIGHTS | {"mirror"})
    link(state, "from", vessel)


@rule(
    "fragment",
    "stand|rest|against|reach|cast|fly|attach|tie|fix|anchor|secure|stretch|run|fasten|hold",
    "connect|support|prop|spot|sight|watch|view|up|down|tangent|tether|erect|sail|moor|park|hover",
    "vertical|horizontal|level|straight|taut|tight|upright|directly|perpendicularly|end|other|time",
    "same|side|line|collinear|opposite|either|behind|between|point|away|above|over|due|out|sit",
    "across|throw|new|sunny|moment|instant|move|come|towards|approach|change|later|after|again",
    "{ignore|neglect person height ; ignore|neglect height of person}",
    "no slack [in]",
    "each_other|horizontally|row|first|raise|speed",
    "through directly|over|above",
    "use similar triangle [to]",
    "[to] measure height of <story_thing> ,",
    "in air|sky",
    "wind|hoist|driven|drive|climb|flight",
    "during [this] segment|period|time",
    "by means of",
    "person find [that]",
    "until person|it",
    "cover|hike|enable",
    "wind blow",
    "[person] map|sign|radar|instrument prove",
    "in distance",
    "carry|lead|let|position|aim|shine|stuck|detect|launch|track|locate|walk|perch|extend|mount",
    cost=0.5,
)
def _scenery(state: Discourse, _: Site | None = None) -> None:
    """Words that only set the scene. The drawing of the story looks for those that matter."""


@rule("fragment", "person find [this]", "and find this", cost=-0.5)
def _finds_that(state: Discourse) -> None:
    """Whoever finds a value tells it before the sentence ends."""
    rest = takewhile(lambda word: word not in ".?", state.words[state.span.stop :])
    require(any(word[0].isdigit() for word in rest) and state.words[state.span.start - 1] != "how")
    link(state, "", Site(PERSON))


@rule("fragment", "from top of each [<_story_thing>] to foot|base|bottom of other [<_story_thing>]")
@rule("fragment", "cross", cost=0.3)
def _crossing(state: Discourse) -> None:
    require(
        state.says("cross")
        and ("top", "of", "each") in zip(*(state.words[n:] for n in range(3)), strict=False)
    )


@rule("fragment", "[to] north|south|east|west of <site>", cost=0.2)
def _to_one_side(state: Discourse, site: Site) -> None:
    """One compass point puts all that is seen on one side."""
    require(sum(word in COMPASS_POINTS for word in state.words) == 1)
    require(state.words[state.span.start - 1] not in ("°", "degree"))
    require(need(subject(state)).plural)


@rule("fragment", "and stand|sit|step", cost=0.1)
def _and_stands(state: Discourse) -> None:
    """Whoever opened the sentence is the subject again."""
    first = next((k.site for k in notes(state, LinkedPlace) if k.sentence == state.sentence), None)
    require(first and first.noun == PERSON)
    link(state, "", need(first))


@rule("fragment", "beside|near it", cost=0.4)
def _nearby(state: Discourse) -> None:
    """Where two things stand is nothing to their shadows in the sun."""
    require(state.says("shadow") and not state.says("lamp", "light", "lamppost", "streetlight"))


@rule("fragment", "lean", cost=0.5)
def _leans(state: Discourse) -> None:
    """A tower or a tree that leans is in no figure here."""
    require(state.says(*SLANTS, *RODS) and state.says("against", "rest", "reach"))


@rule("fragment", "break|blow|fall|bend|storm|part|snap|before", cost=0.5)
def _breaking(state: Discourse) -> None:
    is_of_shadows = state.says("shadow") and here(state) == ("fall",)
    require(state.says("break", "snap") or is_of_shadows)


@rule("fragment", "turn|rotate|tilt|swing [over|round|around] to other|opposite side", cost=0.1)
@rule("fragment", "[its] reflection|image", cost=0.3)
def _other_side(state: Discourse) -> None:
    """The drawing has a second triangle for these."""
    require(state.says("ladder", "mirror", "lake", "pond", "water", "pool", "puddle"))
