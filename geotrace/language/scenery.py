"""Words that only tell how the picture is laid out: "two squares overlap and share a vertex".

Such a clause holds no measure and asks nothing. If it cannot change what the goal means, it could
only add facts about what is drawn, and more facts cannot change an answer that is fixed without
them. So its words are accounted for, if they are all of the kinds listed here and the picture has
the shapes that they name.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import pairwise

from geotrace.algebra.expression import Unknown, substitute, walk
from geotrace.figure.facts import parts_of
from geotrace.language.discourse import Discourse
from geotrace.language.lexicon import IDLE, NOUNS
from geotrace.language.phrases import CORNERS, KINDS, ROUND_KINDS, SHADES, Phrase
from geotrace.language.things.bodies import ASKING
from geotrace.language.things.picking import candidates
from geotrace.language.vocabulary import GLUE, GUARDS
from geotrace.language.words import Word


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# These tell how the drawn shapes lie, whatever is asked.
_JOINS = _words(
    """share vertex middle center end bound enclose consist compose hypotenuse diameter radius
    diagonal arc line segment straight parallel intersect view and with"""
)
# These might also pick out a part of "the figure", add to it, or leave one side of it unfenced.
_PLACES = _words(
    """overlap touch tangent cross lie sit stand rest fit pack arrange stack attach connect combine
    adjacent together each_other mark next beside inside within between top bottom left upper lower
    above below across along through opposite corner edge side base horizontal vertical part region
    portion large larger big small smaller different identical common other"""
)
_DASHES = frozenset(["dashed", "dotted"])
# These tell how the shading came about, and matter only if something else is asked for.
_CUTTING = frozenset(["cut", "remove", "out", "off", "largest", "possible"])
_SIZES = frozenset(["area", "perimeter", "circumference", "length", "width", "height", "distance"])


def scenery(state: Discourse, words: Sequence[Word], gaps: Sequence[range]) -> set[int]:
    """The places of the unread words that only describe the picture."""
    if not (state.drawing.points and state.goals) or state.changed or state.motions:
        return set()
    unread, found = {at for gap in gaps for at in gap}, set[int]()
    for sentence in _stretches(words, range(len(words)), ".?"):
        told = [words[at].text for at in sentence]
        for clause in _stretches(words, sentence, ",;", "and"):
            own = unread.intersection(clause)
            is_apart = _SIZES.isdisjoint(told) and not any(w in ASKING for w in told)
            if own and is_apart and _describes(state, words, clause, own):
                found |= own
    joints = (at for at in unread if words[at].text in ("and", ",") and {at - 1, at + 1} <= found)
    return found | set(joints)


def _stretches(words: Sequence[Word], whole: range, marks: str, *joints: str) -> Iterator[range]:
    stops = [at for at in whole if words[at].text in (*marks, *joints)]
    for start, stop in pairwise([whole.start - 1, *stops, whole.stop]):
        yield range(start + 1, stop)


def _describes(state: Discourse, words: Sequence[Word], clause: range, unread: set[int]) -> bool:
    later = [word.text for word in words[clause.stop :]]
    told = {words[at].text for at in clause}
    is_shading = "shaded" in later and state.drawing.regions and "shaded" not in told
    cutting = _CUTTING if is_shading and len(told & {*KINDS}) > 1 else frozenset[str]()
    cutting |= {"cut"} if told - GLUE == {"cut", "line"} else set()
    for word in (words[at] for at in clause):
        if (
            word.kind == "number"
            or word.text in (GUARDS | {"cut", "remove"}) - {"between"} - cutting
        ):
            return False
    dashes = _DASHES if state.drawing.working.problem.dashed else frozenset[str]()
    is_pinned = _is_goal_pinned(state)
    harmless = _JOINS | GLUE | IDLE | dashes | cutting | (_PLACES if is_pinned else set())
    for at in (at for at in unread if words[at].text not in harmless):
        word = words[at]
        if word.text == "side" and state.words[at + 1 :][:1] in (("view",), ("wall",)):
            continue
        if not is_pinned and word.text not in KINDS:
            return False
        is_drawn = state.drawing.has(*word.names) if word.names else _is_drawn(state, word)
        if not is_drawn or _may_be_meant(later) and not word.names:
            return False
    return True


def _is_goal_pinned(state: Discourse) -> bool:
    """Whether the picture or the letters say just what is asked for, so that no words can shift it:
    ∠1, AB, x or the shading, and not "the figure" or "the fence"."""
    for goal in state.goals:
        value = substitute(goal.value, state.meaning)
        for part in parts_of(value):
            is_lettered = part.names and (part.kind == "angle" or {*part.points} <= state.names)
            if not (is_lettered or part.kind == "shaded" and state.says(*SHADES)):
                return False
        if any(isinstance(node, Unknown) and node in state.labels for node in walk(value)):
            return False
    return True


def _is_drawn(state: Discourse, word: Word) -> bool:
    kind = KINDS.get(word.text)
    if kind in ROUND_KINDS:
        return len(state.drawing.rings) >= (word.count or 1)
    if kind in CORNERS:
        return len(candidates(state, Phrase(kind))) >= (word.count or 1 + word.plural)
    return word.text in NOUNS or word.text in SHADES and bool(state.drawing.regions)


def _may_be_meant(later: Sequence[str]) -> bool:
    """Whether "it", or a size that has no owner, might refer back to a thing that was not read."""
    ownerless = (
        word in _SIZES and after != "of" and before not in SHADES
        for before, word, after in zip(("", *later), later, (*later[1:], ""), strict=False)
    )
    return "it" in later or "its" in later or any(ownerless)
