"""Words that only tell how the picture is laid out: "two squares overlap and share a vertex".

Such a clause holds no measure of its own and asks nothing. If it can change neither what the goal
means nor what a mark means, it could only add facts about what is drawn, and those cannot change an
answer that is fixed without them.
So its words are accounted for, if they are all of the kinds listed here and the picture has the
shapes that they name. The more firmly the goal is held, the more kinds are allowed.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence, Set
from itertools import combinations, pairwise

from geotrace.algebra.expression import Number, Part, Unknown, substitute, walk
from geotrace.algebra.units import UNITS
from geotrace.figure import plane
from geotrace.figure.facts import parts_of, sides_of
from geotrace.language.discourse import Discourse, segment
from geotrace.language.drawing import LOOKS_PARALLEL
from geotrace.language.lettered.shapes import state_shape
from geotrace.language.lexicon import COLOURS, IDLE, NOUNS
from geotrace.language.phrases import (
    ALIKE,
    ATTRIBUTES,
    CORNERS,
    KINDS,
    LARGER,
    ORDINALS,
    ROUND_KINDS,
    SHADES,
    SMALLER,
    TRAITS,
    Phrase,
)
from geotrace.language.things.bodies import ASKING, kind_of
from geotrace.language.things.picking import candidates
from geotrace.language.vocabulary import GLUE, GUARDS
from geotrace.language.words import PERSON, Word


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# A sentence with more unread letters says where points lie, and the picture may have been misread.
MOST_LETTERS = 3
# These tell how the drawn shapes lie, whatever is asked.
_JOINS = _words(
    """share vertex middle center end bound enclose consist compose hypotenuse diameter radius
    diagonal arc line segment straight parallel intersect view and with data given point endpoint
    midpoint perpendicular right_angle"""
) | {PERSON}
# These might also make a further shape of the drawn one, or leave one side of it unfenced.
_TOUCHES = _words(
    """overlap tangent cross lie sit stand rest fit pack arrange stack stacked attach connect
    combine adjacent together each_other mark marked next beside inside within between horizontal
    vertical identical common inscribed_in circumscribe concentric symmetric symmetrical
    axisymmetric axially axis_of_symmetry through pair same equal congruent tightly externally
    internally partially partly collinear lean leans"""
)
# These might also pick out a part of a shape.
_PLACES = _words(
    """top bottom left upper lower above below across along opposite corner edge side base part
    region portion large larger big small smaller different other"""
)
# Any more may be said of the drawing, in a clause of which nothing at all was made.
_DETAILS = _words(
    """chord secant ray bisect bisector median intersection foot tangent_point around near over
    under towards split fold crease stick tie eat ate run walk go travel reach arrive leave start
    stop observation direction north south east west northeast northwest southeast southwest unfold
    several which that shape plane coordinate sweep pass alternate once open slanted tilted"""
)
_DETAILS |= TRAITS | ALIKE | LARGER | SMALLER | {*ORDINALS}
# A side or an angle may only be said to be marked, or to be the dashed line.
_SHOWN = frozenset(["marked", "mark", "measure", "given", "dashed", "dotted"])
# With one of these in the request, more may be meant than the picture shows.
_GATHERING = frozenset(["total", "each", "all", "both", "combined", "one", PERSON])
# These may then tell of the others.
_OTHERS = _words("one other same pair identical equal corner part portion side")
_DASHES = frozenset(["dashed", "dotted"])
# These tell how the shading came about, and matter only if something else is asked for.
_CUTTING = frozenset(["cut", "remove", "out", "off", "largest", "possible"])
_SIZES = frozenset(["area", "perimeter", "circumference", "length", "width", "height", "distance"])


def scenery(state: Discourse, words: Sequence[Word], gaps: Sequence[range]) -> set[int]:
    """The places of the unread words that only describe the picture."""
    is_moved = any(motion.kind != "fold" or motion.images for motion in state.motions)
    if not (state.drawing.points and state.goals and gaps) or state.changed or is_moved:
        return set()
    unread, found = {at for gap in gaps for at in gap}, set[int]()
    is_pinned = _is_goal_pinned(state)
    if state.says("fold") and not (is_pinned and state.assumed):
        return found
    for sentence in _stretches(words, range(len(words)), ".?"):
        if sum(len(words[at].names) for at in unread.intersection(sentence)) > MOST_LETTERS:
            continue
        for part in _parts_apart(state, words, sentence, is_pinned):
            for clause in _stretches(words, part, "", "and"):
                own = unread.intersection(clause)
                if own and _describes(state, words, part, clause, own):
                    found |= own
    joints = (at for at in unread if words[at].text in ("and", ",") and {at - 1, at + 1} <= found)
    return found | set(joints)


def state_what_is_shown(state: Discourse, told: Set[str]) -> None:
    """Where scenery speaks of parallels or a rectangle, and just one such is drawn, it is that."""
    runs, drawing = state.drawing.runs, state.drawing.working
    pairs = [
        pair
        for pair in (combinations(runs, 2) if "parallel" in told else ())
        if plane.slant(*map(drawing.direction, pair)) < LOOKS_PARALLEL
        and not {*pair[0]} & {*pair[1]}
    ]
    for way, direction in (("horizontal", 1), ("vertical", 1j)):
        if way in told:
            pairs = [
                p for p in pairs if plane.slant(drawing.direction(p[0]), direction) < LOOKS_PARALLEL
            ]
    if len(pairs) == 1:
        state.relate("parallel", *(segment(run[0], run[-1]) for run in pairs[0]))
    for kind in {KINDS.get(word) for word in told} & {"rectangle", "square"}:
        found = candidates(state, Phrase(str(kind)))
        if len(found) == 1 and not state.polygons:
            state_shape(state, [str(kind)], Part("polygon", found[0]))


def _stretches(words: Sequence[Word], whole: range, marks: str, *joints: str) -> Iterator[range]:
    stops = [at for at in whole if words[at].text in (*marks, *joints)]
    for start, stop in pairwise([whole.start - 1, *stops, whole.stop]):
        yield range(start + 1, stop)


def _parts_apart(
    state: Discourse, words: Sequence[Word], sentence: range, is_pinned: bool
) -> Iterator[range]:
    """The parts of a sentence that cannot qualify a size or a request: "…, with the corner"."""
    parts = list(_stretches(words, sentence, ",;"))
    said = [{words[at].text for at in part} for part in parts]
    if not is_pinned and not _SIZES.union(ASKING).isdisjoint(set().union(*said)):
        return
    for part, texts in zip(parts, said, strict=True):
        is_sized = not texts.isdisjoint(_SIZES) and not state.telling.isdisjoint(part)
        if is_sized or not texts.isdisjoint(ASKING):
            return
        yield part


def _describes(
    state: Discourse,
    words: Sequence[Word],
    part: range,
    clause: range,
    unread: set[int],
) -> bool:
    """Whether a clause, in a part of a sentence, is scenery."""
    is_pinned = _is_goal_pinned(state)
    is_idle = is_pinned and state.telling.isdisjoint(part)
    later = [word.text for word in words[clause.stop :]]
    told = {words[at].text for at in clause}
    is_shading = state.drawing.regions and SHADES.intersection(later) and "shaded" not in told
    is_shading = is_shading and not state.invented
    cutting = _CUTTING if is_shading and len(told & {*KINDS}) > 1 else frozenset[str]()
    cutting |= {"cut"} if told - GLUE == {"cut", "line"} else set()
    if told & (GUARDS | {"cut", "remove"}) - {"between"} - cutting:
        return False
    if _overrules(state, clause, later, unread):
        return False
    numbers = [at for at in clause if words[at].kind == "number"]
    if not all(is_idle and _is_in_the_picture(state, words, at) for at in numbers):
        return False
    shapes = [words[at] for at in clause if words[at].text in KINDS]
    is_group = sum(word.count or 1 + word.plural for word in shapes) > 1
    is_group = is_group and all(_is_drawn(state, word) for word in shapes)
    harmless = _JOINS | GLUE | IDLE | cutting
    harmless |= _DASHES if state.drawing.working.problem.dashed else set()
    harmless |= _TOUCHES if is_pinned or is_group or _is_goal_named(state) else set()
    harmless |= (_PLACES if is_pinned else set()) | (_DETAILS if is_idle else set())
    is_shown = not _SHOWN.isdisjoint(words[at].text for at in part)
    harmless |= ATTRIBUTES | {"inner", "outer", "interior"} if is_idle and is_shown else set()
    harmless |= {"angle"} if is_idle and "form" in told else set()
    harmless |= COLOURS if "line" in told else set()
    sizes = {*numbers, *(at + 1 for at in numbers)}
    for at in (at for at in unread - sizes if words[at].text not in harmless):
        word = words[at]
        if word.text == "side" and state.words[at + 1 :][:1] in (("view",), ("wall",)):
            continue
        if not is_pinned and word.text not in KINDS:
            return False
        is_drawn = state.drawing.has(*word.names) if word.names else _is_drawn(state, word)
        if not is_drawn or _may_be_meant(later) and not word.names:
            return False
    return True


def _overrules(state: Discourse, clause: range, later: Sequence[str], unread: set[int]) -> bool:
    """Whether a clause says what a mark is ("the marked line is the diameter") or on which side a
    point is, or may tell of other things like the drawn one, which the request then gathers."""
    told = [state.words[at] for at in clause]
    subject = told[: told.index("is")] if "is" in told else []
    is_of_a_mark = not {"marked", "given", "number"}.isdisjoint(subject)
    is_of_others = not _OTHERS.isdisjoint(state.words[at] for at in unread)
    request = later[next((k for k, word in enumerate(later) if word in ASKING), 0) :]
    has_shapes = any(phrase.start in clause and phrase.plural for phrase in state.phrases)
    is_gathered = (is_of_others or PERSON in told) and not _GATHERING.isdisjoint(request)
    is_placing = "side" in told and not {"different", "opposite", "other", "same"}.isdisjoint(told)
    is_placing = is_placing and any(word.isupper() for word in told)
    return is_of_a_mark or is_placing or is_gathered and not has_shapes


def _is_in_the_picture(state: Discourse, words: Sequence[Word], at: int) -> bool:
    """Whether a number is a measure that the picture gives too."""
    nodes = (node for fact in state.drawing.facts for side in sides_of(fact) for node in walk(side))
    drawn = {str(node) for node in nodes if isinstance(node, Number)}
    has_unit = any(word.text in UNITS and word.text != "in" for word in words[at + 1 : at + 2])
    return has_unit and words[at].text in drawn


def _asked(state: Discourse) -> Iterator[Part | None]:
    """The parts whose measures are asked for, and None for a cost, a fence or the like."""
    for goal in state.goals:
        value = substitute(goal.value, state.meaning)
        yield from parts_of(value)
        yield from (None for n in walk(value) if isinstance(n, Unknown) and n in state.labels)


def _is_goal_pinned(state: Discourse) -> bool:
    """Whether the picture or the letters say just what is asked for, so that no words can shift it:
    ∠1, AB, x or the shading, and not "the figure" or "the fence"."""
    return all(
        part is not None
        and (
            part.names
            and (part.kind == "angle" or {*part.points} <= state.names)
            or part.kind in ("shaded", "unshaded")
            and state.says(*SHADES)
        )
        for part in _asked(state)
    )


def _is_goal_named(state: Discourse) -> bool:
    """Whether the request is for a drawn shape's own measure, and names that shape."""
    start = max((at for at, word in enumerate(state.words) if word in ASKING), default=0)
    start = max((at for at in range(start) if state.words[at] in ".?"), default=0)
    kinds = {phrase.head for phrase in state.phrases if phrase.start >= start}
    is_own = all(goal.value not in state.defined for goal in state.goals)
    return is_own and all(
        part is not None and state.drawing.has(*part.points) and kind_of(state, part) in kinds
        for part in _asked(state)
    )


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
