"""Whose an attribute is, when it is said of an everyday thing or of nothing at all."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from geotrace.algebra.expression import Measure, Part
from geotrace.language.discourse import Body, Discourse, Misfit, Thing, only, parts_among, require
from geotrace.language.lexicon import BORDERS, CORDS, COVERINGS, PIECES, ROUND, UPRIGHTS
from geotrace.language.phrases import CORNERS, ORDINALS, Phrase
from geotrace.language.things.attribute_table import ring_circles
from geotrace.language.things.bodies import (
    PORTIONS,
    body_of,
    give_count,
    introduce,
    is_asking,
    kind_of,
    name_for,
    own_nouns,
    pickers_of,
    shapes_of,
)
from geotrace.language.things.grounds import pick_ground
from geotrace.language.things.making import make_abstract
from geotrace.language.things.picking import LOOKS_EQUAL, pick
from geotrace.language.things.reference import called, picked

FIGURE = Part("figure")
_AROUND = (
    "around",
    "round",
    "surround",
    "border",
    "inside",
    "outside",
    "along",
    "uniform",
    "margin",
)
_OF_CIRCLES = ("radius", "diameter", "circumference")
_OF_RECTANGLES = ("length", "width", "long", "wide", "by", "dimension")
_PIECES_OF_CIRCLES = ("sector", "major_sector", "circular_segment", "major_segment")
_MADE_OF = ("consist", "compose", "make", "form", "part", "end", "top", "join", "connect")
_MADE = {(verb, by) for verb in ("make", "form") for by in ("of", "by", "from", "up")}
_OF_OUTLINES = ("wide", "width", "by", "side")
_BENDABLE = (("wire",), ("string",), ("rope",), ("thread",))
_TAKEN_FROM = [("is", made, "by", cut) for made in ("form", "make") for cut in ("remove", "cut")]
_OBLONGS = frozenset(["board", "wall", "door", "poster", "screen", "mural", "billboard", "photo"])
_RINGS = ("washer", "gasket", "doughnut", "donut")
# These are never the whole of a picture.
_WITHIN = ("hole", "opening", "margin", "rim", "tip")
_ARCHES = ("pipe", "pipeline", "arch", "tunnel", "sewer")
# What is said of one of these is said of the thing that it belongs to.
_FACES = COVERINGS | {"floor", "fence", "boundary", "ceiling"}


def embody(state: Discourse, thing: Thing, attribute: str) -> Part:
    """The part that a thing is, now that one of its attributes is wanted."""
    if isinstance(thing, Part):
        return thing
    if not isinstance(thing, Phrase):
        raise Misfit
    if attribute == "area" and (ground := pick_ground(state, thing)):
        return state.mention(ground)
    part = called(state, thing) or _abstract(state, thing, attribute) or _whole(state, thing)
    part = part or _named_late(state, thing) or _another_name(state, thing)
    if part is None:
        part = _given_a_shape(state, thing, attribute)
        state.describe(part, starts=(*state.bodies[part].starts, thing.start))
        if thing.count or thing.plural and PIECES & set(thing.nouns):
            give_count(state, part, thing.count)
            state.repay("count")
    return part if part.kind == "cord" else state.mention(part)


def _abstract(state: Discourse, phrase: Phrase, attribute: str) -> Part | None:
    """A wire or a path, which has no shape but that of what it goes round."""
    noun, shapes = phrase.nouns[0], shapes_of(state)
    has_other = (
        shapes or any(noun not in p.nouns for p in state.phrases) or state.says("by", "long")
    )
    is_strip = noun in BORDERS and state.says(*_AROUND, "frame")
    follows = state.words[state.span.start : state.span.stop + 2]
    is_laid_round = (
        bool(shapes) and attribute == "width" and {"around", "round", "surround"} & set(follows)
    )
    if (is_strip or is_laid_round) and has_other and attribute in ("width", "area", "perimeter"):
        return make_abstract(state, "border", phrase.nouns)
    is_bent = shapes or state.phrases or state.drawing.points or state.says(*_OF_OUTLINES)
    is_edging = noun in ("frame", "border") and not state.says("wide", "width", "by")
    if (
        (noun in CORDS or is_edging and shapes and state.says("around"))
        and attribute in ("length", "")
        and is_bent
        and not state.says("high", "paint")
    ):
        return make_abstract(state, "cord", phrase.nouns)
    return None


def _whole(state: Discourse, phrase: Phrase) -> Part | None:
    """The picture's whole figure, if that is all that a noun can mean."""
    is_figure = phrase.nouns[0] in ("figure", "shape") and not pickers_of(phrase)
    is_only_thing = not shapes_of(state) and not state.phrases
    if len(state.drawing.rings) == 2 and phrase.nouns[0] in ("hole", *_RINGS):
        inner = Phrase("circle", frozenset(["inner"]))
        return make_abstract(state, "annulus") if phrase.nouns[0] in _RINGS else pick(state, inner)
    require(not (state.drawing.points and phrase.nouns[0] in _WITHIN))
    is_wheel = phrase.nouns[0] in ROUND and state.says("roll")
    if is_wheel and state.drawing.rings and not state.circles:
        return _the_wheel(state, phrase)
    if phrase.nouns[0] in ("hole", "opening") and (
        rings := parts_among([*state.bodies], "annulus")
    ):
        return ring_circles(state, only(rings))[0]
    if not state.drawing.points and _is_formed_of_others(state, phrase):
        return make_abstract(state, "whole", phrase.nouns)
    if state.drawing.points and (is_figure or is_only_thing or _is_made_of_shapes(state, phrase)):
        require(not pickers_of(phrase))
        return FIGURE
    is_assembled = state.words[phrase.start + 1 :][:2] in (("make", "by"), ("form", "by"))
    if is_figure and is_assembled and state.phrases and state.phrases[0].count:
        return make_abstract(state, "whole", phrase.nouns)
    is_unmeasured = not state.says(*_OF_RECTANGLES, *_OF_CIRCLES, "side")
    return FIGURE if is_figure and is_only_thing and is_unmeasured else None


def _the_wheel(state: Discourse, phrase: Phrase) -> Part:
    """A thing that rolls may be drawn twice: where it starts, and where it stops."""
    first, *others = (Part("circle", (ring.center,)) for ring in state.drawing.rings)
    radii = [ring.radius for ring in state.drawing.rings]
    require(min(radii) > (1 - LOOKS_EQUAL) * max(radii))
    for other in others:
        state.equate(*(Measure("radius", (each,)) for each in (first, other)))
    state.add(first, Body("circle", phrase.nouns))
    return first


def _is_formed_of_others(state: Discourse, phrase: Phrase) -> bool:
    """ "A patio is formed by removing a square from a rectangle"."""
    if len(state.phrases) < 2 or any(phrase.nouns[0] in each.nouns for each in state.phrases):
        return False
    return any(
        state.words[at + 1 : at + 5] in _TAKEN_FROM
        for at, word in enumerate(state.words)
        if word == phrase.nouns[0]
    )


def _is_made_of_shapes(state: Discourse, phrase: Phrase) -> bool:
    """Whether a thing is told as several shapes, none of which is called by its noun."""
    own = {*phrase.nouns[:1]} - PORTIONS
    if not own or own & _FACES or any(own & set(p.nouns) for p in state.phrases):
        return False
    is_several = len({p.head for p in state.phrases}) > 1 or any(p.plural for p in state.phrases)
    return is_several and state.says(*_MADE_OF)


def _named_late(state: Discourse, phrase: Phrase) -> Part | None:
    """In "the length to the width of a poster", the length was the poster's too."""
    part = next(iter(state.bodies), None)
    if part is None or len(state.bodies) > 1 or state.facts or state.phrases or state.names:
        return None
    body = state.bodies[part]
    if body.nouns or body.sentence != state.sentence or phrase.plural or state.drawing.points:
        return None
    state.describe(part, nouns=phrase.nouns, name="")
    return part


def _another_name(state: Discourse, phrase: Phrase) -> Part | None:
    """The thing that a new noun is another name for: "the table", after "a rectangular desk"."""
    noun = phrase.nouns[0]
    shapes = [part for part in shapes_of(state) if part.kind != "border"]
    if phrase.article == "a" or noun in PIECES or phrase.count:
        return None
    part = picked(state, shapes, phrase)
    if part is None:
        return None
    require(noun not in PORTIONS)
    body = body_of(state, part)
    is_its_face = noun in _FACES and not (noun == "fence" and UPRIGHTS & {*body.nouns[:1]})
    is_distinct = bool(own_nouns(body.nouns) and own_nouns([noun])) and not is_its_face
    is_mount = state.says("mount") and noun in ("card", "board") and noun not in body.nouns
    if (noun in COVERINGS or is_mount) and ("on", noun) in pairwise(state.words):
        return make_abstract(state, "whole", phrase.nouns)  # what the shape is mounted on
    if body.count and (
        is_distinct or not own_nouns(body.nouns) or noun in _FACES | {"shape", "figure"}
    ):
        return make_abstract(state, "whole", phrase.nouns)
    is_other = is_distinct or bool(phrase.owner and body.owner and phrase.owner != body.owner)
    if is_other and part in state.measured and not is_asking(state):
        return None
    rivals = [p for p in shapes if p != part and not body_of(state, p).base and not body.base]
    is_only_one = [p for p in shapes if noun in body_of(state, p).nouns] == [part]
    if rivals and (phrase.has(*ORDINALS) or is_only_one and phrase.has("original")):
        return part
    if rivals and noun in ("shape", "figure"):
        return make_abstract(state, "whole", phrase.nouns)
    if rivals or is_distinct:
        state.warn(f"“The {noun}” was taken to be {name_for(state, part)}.")
    return part


def _given_a_shape(state: Discourse, phrase: Phrase, attribute: str) -> Part:
    """Make an everyday thing the shape that is named later on, or that its attributes suggest."""
    coming = [p for p in state.phrases if p.start >= state.span.start]
    own = own_nouns(phrase.nouns)
    is_flat = state.says("wide", "width", "by", "high", "height", "area", "side", *_OF_CIRCLES)
    require(
        is_flat and attribute != "side" or phrase.nouns[:1] not in _BENDABLE or not state.bodies
    )
    for later in (p for p in coming if not p.plural):
        is_predicate = state.words[later.start - 1] in ("is", "shaped")
        if later.head == "square" and attribute in ("length", "width") and not is_predicate:
            continue
        if not own or own & set(later.nouns) or is_predicate and not own_nouns(later.nouns):
            part = introduce(state, replace(later, nouns=phrase.nouns or later.nouns))
            state.describe(part, awaited=True)
            return part
    require(own or all(p.head == "square" for p in coming) and attribute != "side" or not coming)
    before = len(state.facts)
    part = introduce(state, _likely_shape(state, phrase, attribute))
    state.facts, state.assumed = state.facts[:before], state.assumed + state.facts[before:]
    state.doubt += 0.3
    return part


def _likely_shape(state: Discourse, phrase: Phrase, attribute: str) -> Phrase:
    sides = [n for at, n in state.counts.items() if "side" in state.words[at : at + 2]]
    sides += [
        int(w)
        for at, w in enumerate(state.words)
        if w.isdecimal()
        and "side" in state.words[at + 1 : at + 3]
        and at + 1 + (state.words[at + 1] != "side") in state.plurals
    ]
    if state.says(*_ARCHES) and state.says("depth", "deep", "height", "high"):
        kind = "circular_segment"
    elif (
        attribute in _OF_CIRCLES
        or ROUND & set(phrase.nouns[: 1 + (phrase.nouns[:1] == ("cover",))])
        and attribute not in ("length", "side")
    ):
        kind = "circle"
    elif attribute in ("side", "side_length") and PIECES & set(phrase.nouns):
        kind = "square"
    elif attribute == "side" and sides and not state.says("length", "width", "wide", "by"):
        kind = next((kind for kind, corners in CORNERS.items() if corners == sides[0]), "polygon")
    elif attribute in _OF_RECTANGLES or state.says(*_OF_RECTANGLES) or _is_upright(state, phrase):
        kind = "rectangle"
    else:
        require(state.says(*_OF_CIRCLES))
        kind = "circle"
    return replace(phrase, head=kind)


def _is_upright(state: Discourse, phrase: Phrase) -> bool:
    """Whether a thing that has a height is told as an upright rectangle is."""
    is_oblong = state.says("across") or _OBLONGS.intersection(phrase.nouns[:1])
    return bool(is_oblong) and state.says("high", "height") and not state.says("base", *_OF_CIRCLES)


def owner_of(state: Discourse, attribute: str, supports: Sequence[str]) -> Part:
    """Whose "the width" is, when the words do not say."""
    fitting = [part for part in shapes_of(state) if kind_of(state, part) in supports]
    if state.noun and _is_about_the_noun(state, state.noun, fitting):
        part = embody(state, state.noun, attribute)
        if kind_of(state, part) in supports:
            return part
    if nearest := _just_named(state, fitting):
        return nearest
    pieces = [part for part in fitting[1:] if body_of(state, part).base == fitting[0]]
    if pieces and attribute in ("area", "perimeter") and pieces[0].kind in _PIECES_OF_CIRCLES:
        if state.phrases and state.phrases[0].head == "circle":
            state.warn(f"“The {attribute}” was taken to be that of {name_for(state, pieces[0])}.")
        return pieces[0]
    is_whole = attribute in ("area", "perimeter") and is_asking(state) and not state.says("each")
    if is_whole and state.drawing.points and len(fitting) > 1 and state.says(*_MADE_OF, "together"):
        is_made = state.says("compose", "consist") or _MADE & set(pairwise(state.words))
        if not (is_made and "its" in state.words[state.span.start : state.span.stop]):
            state.warn(f"“The {attribute}” was taken to be that of the whole figure.")
        return FIGURE
    if whole := _the_single_one(state, attribute, fitting):
        return whole
    if fitting:
        if is_asking(state) and _is_contested(state, fitting) and fitting[0] != FIGURE:
            said = attribute.replace("_", " ")
            state.warn(f"“The {said}” was taken to be that of {name_for(state, fitting[0])}.")
        return fitting[0]
    if state.drawing.points and not any(p.start >= state.span.start for p in state.phrases):
        return Part("circle") if attribute in ("radius", "diameter") else FIGURE
    if state.names and attribute in _OF_CIRCLES:
        return state.circle()
    require(not state.names or state.phrases)
    return state.mention(_given_a_shape(state, Phrase(""), attribute))


def _the_single_one(state: Discourse, attribute: str, fitting: Sequence[Part]) -> Part | None:
    """The whole, and not its many pieces, where a new sentence opens with an attribute."""
    single = [part for part in fitting if not body_of(state, part).count]
    pieces = body_of(state, fitting[0]) if single else None
    if not pieces or not pieces.count or pieces.sentence == state.sentence:
        return None
    near = state.words[max(state.span.start - 2, 0) : state.span.stop + 2]
    if {"each", "one"} & {*near}:
        return None
    if "its" not in near and not is_asking(state):
        state.warn(f"“The {attribute}” was taken to be that of {name_for(state, single[0])}.")
    return single[0]


def _just_named(state: Discourse, fitting: Sequence[Part]) -> Part | None:
    """The thing that "whose" or "with" comes straight after."""
    at = state.span.start - (state.words[state.span.start : state.span.start + 1] != ("with",))
    if at < 2 or state.words[at] != "with":
        return None
    noun = state.words[at - 1 - (state.words[at - 1] == ",")]
    named = [p for p in fitting if noun == kind_of(state, p) or noun in body_of(state, p).nouns]
    return named[0] if len(named) == 1 else None


def _is_about_the_noun(state: Discourse, noun: Phrase, shapes: Sequence[Part]) -> bool:
    """Whether an attribute belongs to the everyday thing just named, and not to a shape."""
    if not shapes:
        return True
    is_waiting = (
        shapes[0] not in state.measured and body_of(state, shapes[0]).sentence == state.sentence
    )
    return not is_waiting and (not is_asking(state) or noun.nouns[0] in BORDERS)


def _is_contested(state: Discourse, fitting: Sequence[Part]) -> bool:
    """Whether several things could be meant, of which none was named in this sentence."""
    start = max((at for at in range(state.span.start) if state.words[at] in ".?"), default=-1)
    is_named = any(start < phrase.start < state.span.stop for phrase in state.phrases)
    if state.words[state.span.start : state.span.stop].count("its"):
        said = state.words[start + 1 : state.span.start]
        named = [part for part in fitting if set(body_of(state, part).nouns[:1]) & {*said}]
        is_named = is_named or named == [fitting[0]]
        fitting = [fitting[0], *(part for part in fitting[1:] if not body_of(state, part).count)]
    return sum(not body_of(state, part).base for part in fitting) > 1 and not is_named
