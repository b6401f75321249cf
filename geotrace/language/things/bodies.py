"""The list of things: a noun phrase brings one in, or picks one out."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from geotrace.algebra.expression import Measure, Part, evaluate, is_constant, number
from geotrace.algebra.units import bare
from geotrace.figure.facts import Equation
from geotrace.language.discourse import Body, Discourse, Misfit, Thing, only, require
from geotrace.language.lettered.shapes import QUADRILATERALS, has_shape, state_shape
from geotrace.language.lexicon import BORDERS, CORDS, COVERINGS, GENERIC, PIECES, ROUND
from geotrace.language.phrases import CORNERS, LARGER, ORDINALS, PICKERS, SHADES, SMALLER, Phrase
from geotrace.language.things.making import make, make_abstract
from geotrace.language.things.picking import pick_all, pick_shading

# More things of a kind than this are taken to be alike, and are kept as one with a count.
MOST_APART = 3
_ASKING = ("find", "what", "how_many", "how")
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


def kind_of(state: Discourse, part: Part) -> str:
    if part in state.bodies and state.bodies[part].kind not in ("polygon", "quadrilateral"):
        return state.bodies[part].kind
    if part.kind != "polygon":
        return part.kind
    if has_shape(state, part, "isosceles_trapezoid"):
        return "trapezoid"
    stated = (kind for kind in QUADRILATERALS if has_shape(state, part, kind))
    by_corners = (kind for kind, corners in CORNERS.items() if corners == len(part.names))
    return next(stated, None) or next(by_corners, "polygon")


def shapes_of(state: Discourse) -> list[Part]:
    """The things that have a size, the last mentioned first."""
    known = dict.fromkeys([*state.focus, *state.bodies, *state.polygons, *state.circles])
    return [part for part in known if part.kind not in ("cord", "point", "segment")]


def name_for(state: Discourse, part: Part) -> str:
    return state.bodies[part].name if part in state.bodies else str(part)


def has_size(state: Discourse, part: Part) -> bool:
    """Whether any measure of a thing has been spoken of."""
    suffix = f" of {name_for(state, part)}"
    return any(label.endswith(suffix) for label in state.labels.values())


def is_asking(state: Discourse) -> bool:
    """Whether the words being read come after a word that asks, in their clause."""
    before = state.words[: state.span.stop]
    start = max((at for at, word in enumerate(before) if word in (".", "?", "if")), default=0)
    return any(word in _ASKING for word in before[start:])


def refer(state: Discourse, phrase: Phrase) -> Sequence[Thing]:
    """The things that a phrase means. One that has no shape yet stays a phrase."""
    if phrase.words & SHADES and state.drawing.points:
        return [state.mention(part) for part in pick_shading(state, phrase)]
    if phrase.has("shaded", "unshaded") and not phrase.head:
        return [Part("shaded" if phrase.has("shaded") else "unshaded")]
    if not phrase.head:
        named = _called(state, phrase)
        return [state.mention(named)] if named else [phrase]
    parts = _group(state, phrase) if phrase.plural else [_one(state, phrase)]
    for part in parts[::-1]:
        state.mention(part)
    return parts


def _pickers(phrase: Phrase) -> frozenset[str]:
    sized = {"larger" if w in LARGER else "smaller" if w in SMALLER else w for w in phrase.words}
    return frozenset(sized & PICKERS)


def _own_nouns(nouns: Sequence[str]) -> set[str]:
    return set(nouns) - GENERIC - {"part", "portion", "zone", "area"}


def _called(state: Discourse, phrase: Phrase) -> Part | None:
    """The thing that has been called by a phrase's noun."""
    known = [part for part in dict.fromkeys([*state.focus, *state.bodies]) if part in state.bodies]
    if same := [
        part for part in known if phrase.start in state.bodies[part].starts and phrase.nouns
    ]:
        return same[0]
    found = [part for part in known if _own_nouns(phrase.nouns[:1]) & set(state.bodies[part].nouns)]
    if not _own_nouns(phrase.nouns[:1]) and phrase.nouns[1:]:
        found = [part for part in known if _own_nouns(phrase.nouns) & set(state.bodies[part].nouns)]
    if phrase.article == "a" and not any(
        state.bodies[p].count or state.bodies[p].awaited for p in found
    ):
        found = [part for part in found if not has_size(state, part)]
    return _picked(state, found, phrase)


def _is_of_kind(state: Discourse, part: Part, kind: str) -> bool:
    own = kind_of(state, part)
    if own == kind or kind == "polygon" and part.kind in ("polygon", "ngon"):
        return True
    if kind == "sector":
        return own == "quadrant"
    is_plain = own == "quadrilateral" and part not in state.bodies and len(state.polygons) == 1
    return CORNERS.get(kind) == 4 == CORNERS.get(own) and (kind == "quadrilateral" or is_plain)


def _one(state: Discourse, phrase: Phrase) -> Part:
    subject = _subject(state, phrase)
    if isinstance(subject, Phrase):
        phrase = replace(
            phrase, nouns=subject.nouns + phrase.nouns, words=phrase.words | subject.words
        )
        phrase = replace(
            phrase, strange=subject.strange, article="the" if state.drawing.points else "a"
        )
    own = _own_nouns(phrase.nouns)
    fitting = [
        part
        for part in shapes_of(state)
        if _is_of_kind(state, part, phrase.head)
        and not (
            own
            and (called := _own_nouns(state.bodies.get(part, Body("")).nouns))
            and not own & called
        )
    ]
    awaited = [part for part in fitting if part in state.bodies and state.bodies[part].awaited]
    if isinstance(subject, Part):
        part: Part | None = subject
    elif awaited:
        part = awaited[0]
    elif phrase.article == "a":
        # "A circle with centre O" and "a triangle ABC" may have been named before they are met.
        unmet = [p for p in fitting if p not in state.focus or state.bodies.get(p, Body("")).count]
        if state.words[phrase.start - 1] == "of" and len(fitting) == 1 and not _pickers(phrase):
            unmet += [
                p
                for p in fitting
                if not has_size(state, p) and not state.says("similar", "other", "same")
            ]
        is_drawn = state.drawing.points and not phrase.has("other") and phrase.head == "circle"
        part = next(
            iter(unmet or fitting[:1] * bool(is_drawn and len(state.drawing.rings) < 2)), None
        )
    else:
        part = _picked(state, fitting, phrase)
    if part is None:
        return _introduce(state, phrase)
    if part.kind == "polygon":
        state_shape(state, [phrase.head, *phrase.words], part)
    if part in state.bodies:
        nouns = state.bodies[part].nouns
        if nouns or not has_size(state, part):
            nouns = tuple(dict.fromkeys([*nouns, *phrase.nouns]))
        state.describe(part, awaited=False, nouns=nouns)
    return part


def _subject(state: Discourse, phrase: Phrase) -> Thing | None:
    """What is said to have the phrase's shape, in "the lawn is a rectangle"."""
    before = state.words[max(phrase.start - 1, 0) : phrase.start]
    if before not in (("is",), ("shaped",)) or _pickers(phrase):
        return None
    if state.noun and not CORDS & set(state.noun.nouns[:1]):
        return None if state.noun.nouns[:1] in (("figure",), ("shape",)) else state.noun
    last = state.focus[0] if state.focus else None
    is_recent = last in state.bodies and state.words[phrase.start - 2] not in ("bend", "make")
    return (
        last
        if last and is_recent and _is_of_kind(state, last, phrase.head) and not state.says("bend")
        else None
    )


def _introduce(state: Discourse, phrase: Phrase) -> Part:
    part = make(state, phrase)
    if part not in state.bodies:
        pickers = _pickers(phrase)
        if sum(other.head == phrase.head for other in state.phrases) < 2:
            pickers -= {"larger", "smaller", "new", "other"} if not state.bodies else set()
        twins = [
            p
            for p, body in state.bodies.items()
            if body.name == Body(phrase.head, phrase.nouns, pickers).name
        ]
        if twins and len(twins) < len(ORDINALS):
            pickers |= {list(ORDINALS)[len(twins)]}
        body = Body(phrase.head, phrase.nouns, pickers, sentence=state.sentence)
        state.bodies = {**state.bodies, part: body}
    return part


def _picked(state: Discourse, found: list[Part], phrase: Phrase) -> Part | None:
    """The one of some things that "the first", "the larger" or plain "the" means."""
    pickers = _pickers(phrase) - SHADES
    if not found or not pickers:
        if len(found) > 1 and found[0] in state.bodies and not state.bodies[found[0]].base:
            state.doubt += 0.2
        return found[0] if found else None
    bodies = [state.bodies.get(part, Body("")) for part in found]
    for part, body in zip(found, bodies, strict=True):
        if pickers <= body.pickers:
            return part
    in_order = sorted(found, key=lambda part: [*state.bodies, part].index(part))
    if "original" in pickers:
        return in_order[0]
    if ordinal := next((word for word in pickers if word in ORDINALS), None):
        return next(iter(in_order[ORDINALS[ordinal] :]), None)
    if pickers == {"other"} and phrase.article != "a":
        return found[1] if len(found) == 2 else None
    if pickers == {"new"}:
        return in_order[-1] if len(found) > 1 else None
    sizes = (
        pickers & {"larger", "smaller"}
        or {"larger" for p in pickers if p == "outer"}
        or {"smaller" for p in pickers if p == "inner"}
    )
    if not sizes or state.drawing.points:
        return None
    return _by_size(state, in_order, only(list(sizes)))


def _by_size(state: Discourse, found: list[Part], size: str) -> Part | None:
    opposite = "smaller" if size == "larger" else "larger"
    free = [p for p in found if p in state.bodies and opposite not in state.bodies[p].pickers]
    if len(found) == 1:
        return None
    if len(free) == 1:
        return free[0]
    given = [_first_size(state, part) for part in found]
    if all(given) and len({each[0] for each in given if each}) == 1:
        ranked = sorted(zip(given, range(len(found)), strict=True), reverse=size == "larger")
        return found[ranked[0][1]]
    ratio = _first_ratio(state, found)
    require(len(found) == 2 == len(free))
    if ratio is None:
        require(not any(has_size(state, part) for part in found))
    part = found[(ratio is not None and ratio < 1) == (size == "larger")]
    return part


def _first_size(state: Discourse, part: Part) -> tuple[str, float] | None:
    """The first measure of a thing that has a number: its name and that number."""
    suffix = f" of {name_for(state, part)}"
    for fact in state.facts:
        if isinstance(fact, Equation) and is_constant(fact.right):
            label = state.labels.get(fact.left, "")
            if label.endswith(suffix):
                return label.removesuffix(suffix), evaluate(bare(fact.right, {}))
    return None


def _first_ratio(state: Discourse, pair: list[Part]) -> float | None:
    """How many times the second thing the first is, if a fact gives such a ratio."""
    for fact in state.facts:
        if (
            isinstance(fact, Equation)
            and is_constant(fact.right)
            and getattr(fact.left, "op", "") == "/"
        ):
            owners = [state.labels.get(term, "").rpartition(" of ")[2] for term in fact.left.args]  # type: ignore[union-attr]
            if owners == [name_for(state, part) for part in pair]:
                return evaluate(fact.right)
    return None


def _group(state: Discourse, phrase: Phrase) -> list[Part]:
    known = [part for part in shapes_of(state) if _is_of_kind(state, part, phrase.head)]
    known.sort(key=lambda part: [*state.bodies, part].index(part))
    counted = [part for part in known if state.bodies.get(part, Body("")).count]
    is_known = (
        phrase.article == "the" or phrase.count is None or any(p not in state.bodies for p in known)
    )
    is_alike = phrase.has("identical", "congruent", "equal")
    if is_known and counted:
        return counted[:1]
    if is_known and len(known) > 1 and phrase.count in (None, len(known)):
        parts = known
    elif state.drawing.points:
        parts = pick_all(state, phrase)
        for index, part in enumerate(parts):
            ordinal = frozenset(list(ORDINALS)[index : index + 1])
            state.bodies = {part: Body(phrase.head, phrase.nouns, ordinal), **state.bodies}
    elif (
        is_alike
        or (phrase.count or MOST_APART + 1) > MOST_APART
        and not phrase.has("similar", "concentric")
    ):
        part = _introduce(state, phrase)
        label = f"number of {(phrase.nouns or [phrase.head])[0]}s"
        state.describe(
            part, count=number(phrase.count) if phrase.count else state.variable(label, "n")
        )
        return [part]
    else:
        ordinals = list(ORDINALS)[: phrase.count or 2]
        parts = [_introduce(state, replace(phrase, words=phrase.words | {o})) for o in ordinals]
    _relate_group(state, phrase, parts)
    return parts


def _relate_group(state: Discourse, phrase: Phrase, parts: Sequence[Part]) -> None:
    for first, second in pairwise(parts):
        if phrase.has("similar") and first.kind == "polygon":
            state.relate("similar", *state.drawing.matched(first, second))
        elif phrase.has("identical", "congruent", "equal"):
            if first.kind == "polygon":
                state.relate("congruent", *state.drawing.matched(first, second))
            else:
                state.equate(Measure("radius", (first,)), Measure("radius", (second,)))


def embody(state: Discourse, thing: Thing, attribute: str) -> Part:
    """The part that a thing is, now that one of its attributes is wanted."""
    if isinstance(thing, Part):
        return thing
    if not isinstance(thing, Phrase):
        raise Misfit
    if named := _called(state, thing):
        return named
    noun, shapes = thing.nouns[0] if thing.nouns else "", shapes_of(state)
    has_other = (
        bool(shapes) or any(noun not in p.nouns for p in state.phrases) or state.says("by", "long")
    )
    if noun in BORDERS and state.says(*_AROUND) and has_other and attribute in ("width", "area"):
        return state.mention(make_abstract(state, "border", thing.nouns))
    if (
        noun in CORDS
        and attribute in ("length", "")
        and (shapes or state.phrases or state.drawing.points or state.says("wide", "width", "by"))
    ):
        return make_abstract(state, "cord", thing.nouns)
    if (
        state.drawing.points
        and not shapes
        and not state.phrases
        or noun in ("figure", "shape")
        and state.drawing.points
        and not _pickers(thing)
    ):
        require(not _pickers(thing))
        return state.mention(Part("figure"))
    if noun == "figure" and not (
        shapes or state.phrases or state.says(*_OF_RECTANGLES, *_OF_CIRCLES)
    ):
        return Part("figure")
    if shapes and thing.article != "a" and noun not in PIECES:
        if (same := _same_as(state, thing, shapes)) is not None:
            return state.mention(same)
    part = _given_a_shape(state, thing, attribute)
    state.describe(part, starts=(*state.bodies[part].starts, thing.start))
    return state.mention(part)


def _same_as(state: Discourse, phrase: Phrase, shapes: list[Part]) -> Part | None:
    """The thing that a new noun is another name for: "the table", after "a rectangular desk"."""
    whole = [part for part in shapes if part.kind != "border"] or shapes
    part = _picked(state, whole, phrase)
    if part is None:
        return None
    body = state.bodies.get(part, Body(""))
    require(not phrase.nouns or phrase.nouns[0] not in ("part", "portion", "zone"))
    is_vague = not _own_nouns(phrase.nouns[:1]) or phrase.nouns[0] in COVERINGS | {"floor", "fence"}
    if _own_nouns(body.nouns) and not is_vague and has_size(state, part) and not is_asking(state):
        return None
    rivals = [
        p for p in whole if p != part and not state.bodies.get(p, body).base and not body.base
    ]
    if body.count or rivals or _own_nouns(body.nouns) and not is_vague:
        state.warn(f"“The {phrase.nouns[0]}” was taken to be {name_for(state, part)}.")
    return part


def _given_a_shape(state: Discourse, phrase: Phrase, attribute: str) -> Part:
    """Make an everyday thing the shape that is named later on, or that its attributes suggest."""
    coming = [p for p in state.phrases if p.start >= state.span.start and not p.plural]
    own = _own_nouns(phrase.nouns)
    is_bare = not own
    for later in coming:
        is_predicate = state.words[later.start - 1] in ("is", "shaped")
        if own & set(later.nouns) or is_bare or is_predicate and not _own_nouns(later.nouns):
            part = _introduce(state, replace(later, nouns=phrase.nouns or later.nouns))
            state.describe(part, awaited=True)
            return part
    plural = next((p for p in state.phrases if p.start >= state.span.start), None)
    require(not (is_bare and plural))
    if state.says("pipe", "pipeline", "arch", "tunnel", "sewer") and state.says(
        "depth", "deep", "height", "high"
    ):
        kind = "circular_segment"
    elif (
        attribute in _OF_CIRCLES
        or ROUND & set(phrase.nouns[:1])
        and attribute not in ("length", "side")
    ):
        kind = "circle"
    elif attribute in ("side", "side_length") and PIECES & own:
        kind = "square"
    elif attribute in _OF_RECTANGLES or state.says(*_OF_RECTANGLES):
        kind = "rectangle"
    else:
        require(state.says(*_OF_CIRCLES))
        kind = "circle"
    before = len(state.facts)
    part = _introduce(state, replace(phrase, head=kind))
    state.facts, state.assumed = state.facts[:before], state.assumed + state.facts[before:]
    state.doubt += 0.3
    if phrase.plural and PIECES & own:
        label = f"number of {phrase.nouns[0]}s"
        state.describe(
            part, count=number(phrase.count) if phrase.count else state.variable(label, "n")
        )
    return part


def owner_of(state: Discourse, attribute: str, supports: Sequence[str]) -> Part:
    """Whose "the width" is, when the words do not say."""
    fitting = [part for part in shapes_of(state) if kind_of(state, part) in supports]
    is_fresh = fitting and fitting[0] in state.focus[:1] and not has_size(state, fitting[0])
    is_same_sentence = fitting and state.bodies.get(fitting[0], Body("")).sentence == state.sentence
    if (
        state.noun
        and not (is_fresh and is_same_sentence)
        and not (fitting and is_asking(state) and state.noun.nouns[0] not in BORDERS)
    ):
        part = embody(state, state.noun, attribute)
        if kind_of(state, part) in supports:
            return part
    if fitting:
        if is_asking(state) and _is_contested(state, fitting):
            state.warn(f"“The {attribute}” was taken to be that of {name_for(state, fitting[0])}.")
        return fitting[0]
    if state.drawing.points and not any(p.start >= state.span.start for p in state.phrases):
        return Part("circle") if attribute in _OF_CIRCLES[:2] else Part("figure")
    if state.names and attribute in _OF_CIRCLES:
        return state.circle()
    return state.mention(_given_a_shape(state, Phrase(""), attribute))


def _is_contested(state: Discourse, fitting: list[Part]) -> bool:
    """Whether several things could be meant, of which none was named in this sentence."""
    start = max((at for at in range(state.span.start) if state.words[at] in ".?"), default=-1)
    is_named = any(start < phrase.start < state.span.stop for phrase in state.phrases)
    rivals = [p for p in fitting if not state.bodies.get(p, Body("")).base]
    return len(rivals) > 1 and not is_named
