"""The sentences that open a story before anything is measured: "Ida was clearing out her shed".

They hold no number, shape or size, and what they tell has happened before the sizes that follow.
"""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise

from geotrace.algebra.units import UNITS
from geotrace.language.discourse import Discourse
from geotrace.language.lexicon import IDLE, NOUNS
from geotrace.language.phrases import ATTRIBUTES, KINDS
from geotrace.language.uses.outlines import WALL
from geotrace.language.vocabulary import GLUE, GUARDS, SEPARATORS
from geotrace.language.words import PERSON, Word

# These mean something to other rules, and nothing in such a sentence.
_DOINGS = """cut remove out up down over back away corner first new original go run walk leave open
    next near together add move turn start through outside inside around some other large small
    big little long before sit stand lean cover fill"""
_HARMLESS = GLUE | IDLE | NOUNS | SEPARATORS | {PERSON, *_DOINGS.split()}
_TELLING = {*KINDS, *ATTRIBUTES, *GUARDS, *UNITS, *WALL.split("|")} - {"in", "yard", "foot"}
# Beside "cut" or "remove", these may tell what a thing has lost.
_LOSSES = frozenset(["corner", "off", "piece", "part", "hole", "it"])


def chatter(state: Discourse, words: Sequence[Word], gaps: Sequence[range]) -> set[int]:
    """The places of the unread words in such sentences."""
    if state.drawing.points or state.story or state.names or not state.telling:
        return set()
    first = min(state.telling)
    stops = [0, *(at + 1 for at, word in enumerate(words[:first]) if word.text in ".?!")]
    unread, found = {at for gap in gaps for at in gap}, set[int]()
    for start, stop in pairwise(stops):
        said = {word.text for word in words[start:stop]}
        is_loss = said & {"cut", "remove"} and said & _LOSSES
        is_counted = any(word.count for word in words[start:stop])
        if said <= _HARMLESS and said.isdisjoint(_TELLING) and not (is_loss or is_counted):
            found |= unread.intersection(range(start, stop))
    return found
