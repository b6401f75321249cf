"""Which of a shape's sides or angles "one", "the other two" or "the longest" means."""

from __future__ import annotations

from collections.abc import Callable

from geotrace.algebra.expression import Expression, Measure, is_constant
from geotrace.figure.facts import Equation, Fact, canonical, parts_of
from geotrace.language.cases import Slot, placeholders
from geotrace.language.discourse import Discourse, require
from geotrace.language.measures import Several, Values
from geotrace.language.phrases import LARGER, ORDINALS, SMALLER, Phrase

SELECTORS = frozenset(
    [*ORDINALS, *LARGER, *SMALLER, "one", "each", "either", "all", "both", "of", "other"]
) | {
    "remaining",
    "missing",
    "marked",
    "last",
    "middle",
    "adjacent",
    "neighboring",
    "neighbouring",
    "consecutive",
    "corresponding",
}


def gives(fact: Fact, member: Measure) -> bool:
    """Whether a fact gives a side or a corner a number."""
    part = member.args[0]
    if getattr(fact, "kind", "") == "perpendicular" and part.kind == "angle":
        first, second = (set(each.names) for each in parts_of(fact))
        return first & second == {part.names[1]}
    if not (
        isinstance(fact, Equation) and isinstance(fact.left, Measure) and is_constant(fact.right)
    ):
        return False
    other = fact.left.args[0]
    if other.kind == part.kind == "angle":
        return other.names[len(other.names) // 2] == part.names[1]
    return canonical(other) == canonical(part)


def choose(
    state: Discourse,
    members: tuple[Expression, ...],
    phrase: Phrase,
    are_alike: bool,
    is_given: Callable[[Expression], bool] = lambda member: False,
) -> Values:
    """Slots for the members that a phrase means, or the members if there is no doubt."""
    noun = phrase.head.replace("_", " ")

    def slot(index: int, is_ranked: bool = False) -> Expression:
        word = (
            {0: "largest", -1: "smallest"}.get(index, "middle")
            if is_ranked
            else [*ORDINALS, "last"][min(index, 6)]
        )
        return Slot(
            f"{word} {noun}",
            members,
            index,
            is_ranked,
            are_alike,
            phrase.has("other", "remaining", "third"),
        )

    ordinal = next((ORDINALS[word] for word in phrase.words if word in ORDINALS), None)
    if phrase.words & (LARGER | SMALLER | {"middle"}):
        ranks = range(ordinal or 0, (ordinal or 0) + (phrase.count or 1 + phrase.plural))
        if phrase.has("middle"):
            require(len(members) == 3)
            return [slot(1, True)]
        return [slot(rank if phrase.words & LARGER else -1 - rank, True) for rank in ranks]
    state.mentioned |= set(filter(is_given, members))
    free = [member for member in members if member not in state.mentioned]
    sides = [
        side
        for fact in state.facts
        if isinstance(fact, Equation)
        for side in (fact.left, fact.right)
    ]
    slots = [s for s in placeholders(sides) if isinstance(s, Slot) and s.members == members]
    used = [s.index for s in slots if not s.is_ranked]
    following = max(state.dealt.get(members, 0), max(used, default=-1) + 1)
    is_rest = phrase.has("other", "remaining", "missing", "last", "marked")
    if phrase.plural or phrase.has("each", "all"):
        ranked = {s.index % len(members) for s in slots if s.is_ranked}
        if is_rest and ranked and not following and len(free) == len(members):
            return [slot(rank, True) for rank in range(len(members)) if rank not in ranked]
        if is_rest:
            require(following + (phrase.count or 1) <= len(free))
            indices = range(following, following + (phrase.count or len(free) - following))
            return (
                [slot(index) for index in indices]
                if following
                else free[: len(indices)]
                if len(free) == len(indices)
                else [slot(i) for i in indices]
            )
        if phrase.count in (None, len(members)):
            is_summed = "sum" in state.words[max(phrase.start - 4, 0) : phrase.start]
            are_dealt = not (phrase.has("each") or is_summed)
            return Several(map(slot, range(len(members))) if are_dealt else members)
        require(phrase.count and phrase.count < len(members))
        start = (
            following
            if following + (phrase.count or 0) <= len(members) and not phrase.article
            else 0
        )
        return [slot(start + index) for index in range(phrase.count or 0)]
    if (
        len(free) == 1
        and not following
        and not phrase.has("one")
        and ordinal in (None, len(members) - 1)
    ):
        return free
    if (
        phrase.has("missing", "marked")
        or not phrase.words
        and phrase.article == "the"
        and state.drawing.points
    ):
        require(len(free) - following == 1)
    if (
        ordinal is not None
        and ordinal < len(members) - 1
        or ordinal is not None
        and len(free) == len(members)
    ):
        index = ordinal
    elif phrase.has("corresponding"):
        index = 0
    else:
        index = min(following, max(len(free), 1) - 1) if free else min(following, len(members) - 1)
    require(index < len(members))
    state.dealt = {**state.dealt, members: max(following, index + 1)}
    return [slot(index)]
