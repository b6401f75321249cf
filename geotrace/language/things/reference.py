"""Which things a noun phrase means: it brings new ones in, or picks out those that are known."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise, takewhile

from geotrace.algebra.expression import (
    Measure,
    Number,
    Operation,
    Part,
    evaluate,
    is_constant,
    number,
    walk,
)
from geotrace.algebra.units import UNITS, bare
from geotrace.figure.facts import Equation, Inequality
from geotrace.language.discourse import Body, Discourse, Thing, only, require
from geotrace.language.lettered.shapes import state_shape
from geotrace.language.lexicon import CORDS
from geotrace.language.phrases import CORNERS, ORDINALS, SHADES, Phrase
from geotrace.language.things.bodies import (
    ASKING,
    body_of,
    give_count,
    in_order,
    introduce,
    is_asking,
    kind_of,
    name_for,
    own_nouns,
    pickers_of,
    sentence_of,
    shapes_of,
)
from geotrace.language.things.picking import (
    candidates,
    is_undrawn,
    pick_all,
    pick_separate,
    pick_shading,
)
from geotrace.language.things.similarity import scale_of_forms

# More things of a kind than this are taken to be alike, and are kept as one with a count.
MOST_APART = 3
_PUT_TO_USE = (
    *("attach", "connect", "together", "row", "end", "overlap"),
    *("wire", "string", "ribbon", "rope", "thread"),
)
_ALIKE = ("identical", "congruent", "equal")
_SIZES = {"larger": "larger", "outer": "larger", "smaller": "smaller", "inner": "smaller"}


def refer(state: Discourse, phrase: Phrase) -> Sequence[Thing]:
    """The things that a phrase means. One that has no shape yet stays a phrase."""
    is_vague = phrase.nouns in (("shape",), ("figure",)) and not phrase.head
    if is_vague and state.says("similar") and not (state.drawing.points or state.phrases):
        phrase = replace(phrase, head="polygon", nouns=())
    if phrase.words & SHADES and state.drawing.points:
        parts = pick_shading(state, phrase)
        if own_nouns(phrase.nouns) and parts[0] not in state.bodies and not phrase.head:
            state.add(parts[0], Body(parts[0].kind, phrase.nouns))
    elif phrase.has("shaded", "unshaded") and not phrase.head:
        parts = [Part("shaded" if phrase.has("shaded") else "unshaded")]
    elif _is_each_drawn_one(state, phrase):
        parts = _group(state, replace(phrase, plural=True, words=phrase.words - {"each"}))
    elif phrase.nouns == ("one",):
        parts = [_one_of_several(state, phrase)]
    elif not phrase.head and phrase.plural and (both := _all_the_shapes(state, phrase)):
        parts = both
    elif phrase.head:
        parts = _group(state, phrase) if phrase.plural else [_one(state, phrase)]
    elif namesakes := _namesakes(state, phrase):
        parts = namesakes
    elif named := called(state, phrase):
        parts = [named]
        if phrase.count and not state.bodies[named].count:
            give_count(state, named, phrase.count)
            state.owe("count")
    else:
        return [phrase]
    for part in parts[::-1]:
        state.mention(part)
    return parts


def _all_the_shapes(state: Discourse, phrase: Phrase) -> list[Part]:
    """ "The two figures", in the order in which they came, or the picture's circle and polygon."""
    if phrase.nouns not in (("figure",), ("shape",)) or phrase.words - {"both", "of"}:
        return []
    found = in_order(state, [part for part in shapes_of(state) if not body_of(state, part).base])
    if state.drawing.points and len(found) < 2:
        found = pick_separate(state)
    return found if len(found) > 1 and phrase.count in (None, len(found)) else []


def _namesakes(state: Discourse, phrase: Phrase) -> list[Part]:
    """ "The two rugs", where each came by itself."""
    found = [part for part, body in state.bodies.items() if body.nouns[:1] == phrase.nouns[:1]]
    is_all = phrase.plural and len(found) > 1 and phrase.count in (None, len(found))
    is_plain = phrase.nouns and not phrase.owner and not pickers_of(phrase)
    return in_order(state, found) if is_all and is_plain and phrase.article == "the" else []


def called(state: Discourse, phrase: Phrase) -> Part | None:
    """The thing that has been called by a phrase's noun."""
    known = [part for part in dict.fromkeys([*state.focus, *state.bodies]) if part in state.bodies]
    if same := [part for part in known if phrase.start in state.bodies[part].starts]:
        return same[0]
    nouns = own_nouns(phrase.nouns[:1]) or own_nouns(phrase.nouns)
    found = [part for part in known if nouns & set(state.bodies[part].nouns)]
    found = [
        part for part in found if not phrase.owner or state.bodies[part].owner in ("", phrase.owner)
    ]
    if phrase.article == "a" and not any(
        state.bodies[p].count or state.bodies[p].awaited for p in found
    ):
        found = [part for part in found if part not in state.measured]
    part = picked(state, found, phrase)
    sorts = set(state.bodies[part].nouns) - set(phrase.nouns[:1]) if part else set()
    is_same_head = part and state.bodies[part].nouns[:1] == phrase.nouns[:1]
    if part and is_same_head and sorts and phrase.nouns[1:] and sorts.isdisjoint(phrase.nouns):
        state.warn(f"The {' '.join(phrase.nouns[::-1])} was taken to be one that came before.")
    return part


def _is_each_drawn_one(state: Discourse, phrase: Phrase) -> bool:
    """Whether "each circle" brings in all those of the picture, to say something of them."""
    if not phrase.has("each") or any(state.words[at] in ASKING for at in sentence_of(state)):
        return False
    is_new = not any(body.kind == phrase.head for body in state.bodies.values())
    if phrase.head == "circle":
        return is_new and len(state.drawing.rings) > 1 and not state.circles
    return is_new and phrase.head in CORNERS and len(candidates(state, phrase)) > 1


def _one_of_several(state: Discourse, phrase: Phrase) -> Part:
    """ "The larger", "the second one"."""
    shapes = shapes_of(state)
    kinds = [kind_of(state, part) for part in shapes]
    kind = next((each for each in kinds if kinds.count(each) > 1), None)
    part = picked(state, [p for p in shapes if kind_of(state, p) == kind], phrase)
    return only([part] if part else [])


def _is_of_kind(state: Discourse, part: Part, kind: str) -> bool:
    own = kind_of(state, part)
    if own == kind or kind == "polygon" and part.kind in ("polygon", "ngon", "form"):
        return True
    if kind == "sector":
        return own == "quadrant"
    is_plain = own == "quadrilateral" and part not in state.bodies and len(state.polygons) == 1
    is_plain = is_plain and not any(
        noun in CORNERS and noun not in (kind, "quadrilateral") and name == "".join(part.names)
        for noun, name in pairwise(state.words)
    )
    return CORNERS.get(kind) == 4 == CORNERS.get(own) and (kind == "quadrilateral" or is_plain)


def _one(state: Discourse, phrase: Phrase) -> Part:
    if phrase.article != "a" and (
        named := [part for part, body in state.bodies.items() if body.nouns[:1] == (phrase.head,)]
    ):
        return named[0]  # "The kite", after "a rhombus-shaped kite".
    subject = _subject(state, phrase)
    if isinstance(subject, Phrase):
        article = "the" if state.drawing.points else "a"
        nouns, words = subject.nouns + phrase.nouns, phrase.words | subject.words
        phrase = replace(phrase, nouns=nouns, words=words, article=article, owner=subject.owner)
    part = subject if isinstance(subject, Part) else _known(state, phrase)
    if part is None:
        alike = [p for p in shapes_of(state) if kind_of(state, p) == phrase.head]
        part = introduce(state, phrase)
        if phrase.has("similar") and len(alike) == 1 and part != alike[0]:
            relate_alike(state, phrase, [alike[0], part])
        if isinstance(subject, Phrase) and subject.count:
            give_count(state, part, subject.count)
        return part
    if part.kind == "polygon":
        state_shape(state, [phrase.head, *phrase.words], part)
    if part in state.bodies:
        nouns = tuple(dict.fromkeys([*state.bodies[part].nouns, *phrase.nouns]))
        state.describe(part, awaited=False, nouns=nouns)
    return part


def _known(state: Discourse, phrase: Phrase) -> Part | None:
    """The thing already on the list that a phrase means, if it means one."""
    own = own_nouns(phrase.nouns)

    def has_other_name(part: Part) -> bool:
        names = own_nouns(body_of(state, part).nouns)
        owner = body_of(state, part).owner
        return bool(own and names and not own & names or owner and phrase.owner not in ("", owner))

    fitting = [p for p in shapes_of(state) if _is_of_kind(state, p, phrase.head)]
    fitting = [part for part in fitting if not has_other_name(part)]
    if phrase.head == "polygon":
        fitting.sort(key=lambda part: kind_of(state, part) == "triangle")
    if awaited := [part for part in fitting if body_of(state, part).awaited]:
        return awaited[0]
    following = state.words[phrase.start + 1 : phrase.start + 6]
    if len(fitting) > 1 and following[:1] in (("with",), ("it",)) and "=" in following:
        return None  # "The circle whose area equals theirs together" is a further one.
    if phrase.article != "a":
        lettered = {frozenset(part.names) for part in fitting if part not in state.bodies}
        is_open = phrase.article == "the" and not pickers_of(phrase) and phrase.head in CORNERS
        if is_open and len(lettered) > 1 and is_asking(state):
            state.warn(f"“The {phrase.head}” was taken to be {name_for(state, fitting[0])}.")
        return picked(state, fitting, phrase)
    # "A triangle" may be the ABC that is named next, or one of several that were counted.
    unmet = [part for part in fitting if part not in state.focus or body_of(state, part).count]
    is_single = len(fitting) == 1 and not pickers_of(phrase)
    is_repeated = state.words[phrase.start - 1] == "of" and not state.says(
        "similar", "other", "same"
    )
    if is_single and is_repeated and fitting[0] not in state.measured:
        unmet += fitting
    if is_single and phrase.head == "circle" and len(state.drawing.rings) == 1:
        unmet += fitting
    return next(iter(unmet), None)


def _subject(state: Discourse, phrase: Phrase) -> Thing | None:
    """What is said to have the phrase's shape, in "the lawn is a rectangle"."""
    before = state.words[max(phrase.start - 2, 0) : phrase.start]
    if before[-1:] not in (("is",), ("shaped",)) and before != ("is", "as") or pickers_of(phrase):
        return None
    near = state.words[max(phrase.start - 5, 0) : phrase.start]
    if state.drawing.points and "part" in near or "overlap" in near:
        return None
    if state.noun and state.noun.nouns[0] not in CORDS:
        return None if state.noun.nouns[0] in ("figure", "shape") else state.noun
    last = next(iter(state.focus), None)
    if last and last in state.bodies and not state.says("bend") and "make" not in before:
        return last if _is_of_kind(state, last, phrase.head) else None
    return None


def picked(state: Discourse, found: Sequence[Part], phrase: Phrase) -> Part | None:
    """The one of some things that "the first", "the larger" or plain "the" means."""
    pickers = pickers_of(phrase) - SHADES
    if not found or not pickers:
        return next(iter(found), None)
    if fitting := [part for part in found if pickers <= body_of(state, part).pickers]:
        return fitting[0]
    ordered = in_order(state, found)
    if ordinal := next((word for word in pickers if word in ORDINALS), None):
        return next(iter(ordered[ORDINALS[ordinal] :]), None)
    if "original" in pickers:
        return ordered[0]
    if pickers == {"other"}:
        return found[1] if len(found) == 2 and phrase.article != "a" else None
    if pickers == {"new"}:
        return ordered[-1] if len(found) > 1 else None
    size = next((_SIZES[word] for word in pickers if word in _SIZES), None)
    if size is None or len(found) == 1 or state.drawing.points:
        return None
    return _by_size(state, ordered, size)


def _by_size(state: Discourse, found: Sequence[Part], size: str) -> Part:
    """The larger or the smaller. Where nothing tells yet, the choice is made and kept to."""
    opposite = "smaller" if size == "larger" else "larger"
    free = [part for part in found if opposite not in body_of(state, part).pickers]
    if len(free) == 1:
        return free[0]
    sizes = _sizes(state, found)
    pieces = [part for part in found if body_of(state, part).count]
    if not sizes and len(pieces) == 1 == len(found) - 1:
        sizes = [1.0 if part in pieces else 2.0 for part in found]
    require(sizes or len(found) == 2 and _are_not_told_apart(state, found))
    if not sizes and found[0].kind == "form":
        sizes = [1.0, 2.0]
        state.state(Inequality(number(1), "≤", scale_of_forms(state)))
    ranked = [
        part for _, _, part in sorted(zip(sizes or (2, 1), range(len(found)), found, strict=True))
    ]
    if not sizes:
        state.state(Inequality(Measure("area", (ranked[0],)), "≤", Measure("area", (ranked[1],))))
    for part, word in ((ranked[0], "smaller"), (ranked[-1], "larger")):
        if part in state.bodies:
            state.describe(part, pickers=state.bodies[part].pickers | {word})
    return ranked[-1] if size == "larger" else ranked[0]


def _are_not_told_apart(state: Discourse, pair: Sequence[Part]) -> bool:
    """Whether all that is said of two things is the sum or the difference of a measure."""
    if not state.measured & set(pair):
        return True
    endings = [f" of {name_for(state, part)}" for part in pair]
    for fact in (fact for fact in state.facts if isinstance(fact, Equation)):
        labels = [state.labels[node] for node in walk(fact.left) if node in state.labels]
        operations = [node.op for node in walk(fact.left) if isinstance(node, Operation)]
        is_even = len(labels) == 2 and operations in (["+"], ["sqrt", "^", "-"])
        if not (is_even and len(set(map(str.removesuffix, labels, endings))) == 1):
            return False
        if not is_constant(fact.right):
            return False
    return True


def _sizes(state: Discourse, parts: Sequence[Part]) -> list[float]:
    """Numbers in the order of some things' sizes: the same measure of each, or their ratio."""
    endings = [f" of {name_for(state, part)}" for part in parts]
    given: dict[str, float] = {}
    for fact in state.facts:
        if isinstance(fact, Equation) and is_constant(fact.right):
            value = evaluate(bare(fact.right, {}))
            given[state.labels.get(fact.left, "")] = value
            if isinstance(fact.left, Operation) and fact.left.op == "/" and len(parts) == 2:
                terms = [state.labels.get(term, "") for term in fact.left.args]
                if all(map(str.endswith, terms, endings)):
                    return [value, 1.0]
    for fact in state.facts:
        match fact:
            case Equation(left, Operation("*", (Number(times), other))) if len(parts) == 2:
                owners = [state.labels.get(each, "") for each in (left, other)]
                for order in (1, -1):
                    if all(map(str.endswith, owners[::order], endings)):
                        return [float(times), 1.0][::order]
    for label in given:
        alike = [label.removesuffix(endings[0]) + ending for ending in endings]
        if all(each in given for each in alike):
            return [given[each] for each in alike]
    return []


def _sizes_listed(state: Discourse, phrase: Phrase) -> int | None:
    """How many things there are, as "circles of radii 7 and 2" tells."""
    at = phrase.start + 2
    if state.words[at:][:1] not in (("radius",), ("diameter",)):
        return None
    listed = takewhile(lambda w: w[0].isdigit() or w in (",", "and", *UNITS), state.words[at + 1 :])
    count = sum(word[0].isdigit() for word in listed)
    return count if count > 1 and "and" in state.words[at:][: 3 * count + 1] else None


def _group(state: Discourse, phrase: Phrase) -> list[Part]:
    phrase = replace(phrase, count=phrase.count or _sizes_listed(state, phrase))
    known = in_order(state, [p for p in shapes_of(state) if _is_of_kind(state, p, phrase.head)])
    is_known = (
        phrase.article == "the" or phrase.count is None or not set(known) <= set(state.bodies)
    )
    if is_known and (counted := [part for part in known if body_of(state, part).count]):
        return counted[:1]
    together = [part for part in known if body_of(state, part).pickers & {*ORDINALS}]
    if is_known and state.drawing.points and not phrase.count and 1 < len(together) < len(known):
        state.warn(f"“The {phrase.head}s” were taken to be those that were named together.")
        known = together
    if is_known and phrase.count and phrase.count < len(known):
        known = known[: phrase.count]
    if is_known and len(known) > 1 and phrase.count in (None, len(known)):
        parts = known
    elif state.drawing.points and not is_undrawn(state, phrase):
        parts = pick_all(state, phrase)
        if {"equally", "evenly"} & {*state.words[max(phrase.start - 3, 0) : phrase.start]}:
            phrase = replace(phrase, words=phrase.words | {"equal"})
        for part, ordinal in zip(parts, [*ORDINALS, *[""] * len(parts)], strict=False):
            if part not in state.bodies:
                state.add(part, Body(phrase.head, phrase.nouns, frozenset([ordinal]) - {""}))
    elif _are_kept_as_one(state, phrase):
        part = introduce(state, phrase)
        give_count(state, part, phrase.count)
        return [part]
    else:
        ordinals = list(ORDINALS)[: phrase.count or 2]
        parts = [introduce(state, replace(phrase, words=phrase.words | {o})) for o in ordinals]
    relate_alike(state, phrase, parts)
    return parts


def _are_kept_as_one(state: Discourse, phrase: Phrase) -> bool:
    if phrase.has("similar", "concentric") or state.says("similar"):
        return False
    is_cut_out = state.says("remove", "cut") and bool(state.bodies) and phrase.count is not None
    is_many = (phrase.count or MOST_APART + 1) > MOST_APART
    is_cut_up = state.says("divide", "split") and "same" in state.words[phrase.start :][:5]
    return (
        phrase.has(*_ALIKE) or is_cut_up or is_cut_out or is_many or _are_like_pieces(state, phrase)
    )


def _are_like_pieces(state: Discourse, phrase: Phrase) -> bool:
    """Whether things that are put together, or made of one wire, are given one size for all."""
    rest = takewhile(
        lambda word: word not in (".", "?", "overlap", "out", "from", "use"),
        state.words[phrase.start + 1 :],
    )
    sizes = sum(word[0].isdigit() for word in rest)
    if phrase.head == "circle" and state.says("triangle"):
        return False  # Their centres are its corners.
    is_used = state.says(*_PUT_TO_USE)
    return is_used and 0 < sizes <= 1 + (phrase.head == "rectangle")


def relate_alike(state: Discourse, phrase: Phrase, parts: Sequence[Part]) -> None:
    for first, second in pairwise(parts):
        if first.kind == "polygon" and phrase.has("similar", *_ALIKE):
            kind = "similar" if phrase.has("similar") else "congruent"
            state.relate(kind, *state.drawing.matched(first, second))
        elif phrase.has(*_ALIKE):
            state.equate(Measure("radius", (first,)), Measure("radius", (second,)))
