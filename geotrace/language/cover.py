"""Cover a question with phrases that make sense, leaving as little as possible unread."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from copy import copy
from heapq import heappop, heappush
from itertools import count, pairwise, repeat
from typing import NamedTuple

from geotrace.algebra.units import UNITS
from geotrace.errors import FactError
from geotrace.language.chart import Chart, Tree
from geotrace.language.claims import read_in_a_claim
from geotrace.language.discourse import Discourse, Misfit
from geotrace.language.goals import end_sentence
from geotrace.language.instructions import NEW_PART
from geotrace.language.lettered.roles import ROLES
from geotrace.language.lexicon import IDLE, NOUNS
from geotrace.language.phrases import ATTRIBUTES, KINDS, PRONOUNS
from geotrace.language.vocabulary import GLUE, GUARDS, SEPARATORS
from geotrace.language.words import PERSON, Word

# Costs, in the units of the rules' own: any sensible reading beats leaving one word unread.
CLAUSE_COST = 0.1
GLUE_COST = 0.45
BROKEN_OFF_COST = 0.5
UNREAD_WORD_COST = 3.0
# The readings kept at each word, and how far one may fall behind a reading that has got further.
BEAM, MARGIN = 3, 2.4
# A first search lets them fall behind by less than a word of glue costs. The full margin finds a
# better reading only where that one has left few words unread, or a few more and the goal.
NARROW_MARGIN, FEW_WORDS, WORDS_OF_A_GOAL = 0.4, 4, 8
# A phrase's meaning adds doubt, or takes away no more than this: a role that fits many things.
MAX_CREDIT = 0.5
# Finding a phrase's meaning is as much work as so many of the chart's steps.
MEANING_STEPS = 20
# A clause may run straight on into these, as in "DE ∥ BC meets AC at E".
_RUN_ON_VERBS = ("intersect", "bisect", "cut", "get", "connect", "draw", "extend", "find", "what")
_FACES = ("face", "surface", "side")  # "Both" of these doubles an area.
_OWNERS = ("region", "polygon", "circle")
_MILD = ("without", "between", "distance", "area", "perimeter", "half")
_VERBS = ("is", "=", "has", "parallel", "perpendicular", *_RUN_ON_VERBS)


class Cover(NamedTuple):
    """A reading of the words up to some place, and the stretches of them left unread."""

    state: Discourse
    cost: float = 0.0
    gaps: tuple[range, ...] = ()

    @property
    def total(self) -> float:
        return self.cost + self.state.doubt

    @property
    def signature(self) -> object:
        state = self.state
        said = state.facts, state.claims, state.goals
        return said, state.debts, state.focus, state.noun, tuple(state.topic)


class _Offer(NamedTuple):
    """A phrase that may extend a cover. Most are never worth the work of finding their meaning."""

    cover: Cover
    tree: Tree
    span: range
    cost: float
    least: float  # that its total can be


class _Beam:
    """The readings that end at one word, cheapest first. Of two as cheap, the earlier is first."""

    def __init__(self, words: Sequence[Word], chart: Chart) -> None:
        self._words, self._chart = words, chart
        self._heap: list[tuple[float, int, Cover | _Offer]] = []
        self._order = count()

    def enter(self, entry: Cover | _Offer) -> None:
        least = entry.total if isinstance(entry, Cover) else entry.least
        heappush(self._heap, (least, next(self._order), entry))

    def first(self, is_worthwhile: Callable[[float], bool]) -> Cover | None:
        """The cheapest reading that is left, unless its total is not worthwhile."""
        while self._heap and is_worthwhile(self._heap[0][0]):
            _, order, entry = self._heap[0]
            if isinstance(entry, Cover):
                return entry
            heappop(self._heap)
            self._chart.spend(MEANING_STEPS)
            if cover := _taken_up(self._words, entry):
                heappush(self._heap, (cover.total, order, cover))
        return None

    def best(self, is_worthwhile: Callable[[float], bool]) -> Iterator[Cover]:
        """The cheapest few that differ."""
        signatures: list[object] = []
        while len(signatures) < BEAM and (cover := self.first(is_worthwhile)):
            heappop(self._heap)
            if (signature := cover.signature) not in signatures:
                signatures.append(signature)
                yield cover


def best_cover(words: Sequence[Word], chart: Chart, start: Discourse) -> Cover:
    """The cheapest reading of all the words, by a narrow search and if it may help a wide one."""
    cover = _covered(words, chart, start, NARROW_MARGIN)
    few = FEW_WORDS if cover.state.goals or cover.state.claims else WORDS_OF_A_GOAL
    is_near = 0 < len(set[int]().union(*cover.gaps)) <= few
    return _covered(words, chart, start, MARGIN) if is_near else cover


def _covered(words: Sequence[Word], chart: Chart, start: Discourse, margin: float) -> Cover:
    """The cheapest reading that is found place by place from the left."""
    beams: dict[int, _Beam] = defaultdict(lambda: _Beam(words, chart))
    beams[0].enter(Cover(start))

    def keeps_up(total: float) -> bool:
        def leads(ahead: float) -> bool:
            return ahead + margin < total

        return not any(map(_Beam.first, beams.values(), repeat(leads)))

    for at in range(len(words)):
        last = None
        for last in beams.pop(at).best(keeps_up) if at in beams else ():
            for end, further in _steps(words, chart, at, last):
                beams[end].enter(further)
        if last and keeps_up(math.inf):
            beams[at + 1].enter(_with_gap(last, range(at, at + 1)))
    return min(map(_closed, beams.pop(len(words)).best(keeps_up)), key=lambda cover: cover.total)


def _closed(cover: Cover) -> Cover:
    """End a sentence. What was left hanging in it is unread."""
    state = copy(cover.state)
    cover = Cover(state, cover.cost, cover.gaps)
    for span in end_sentence(state):
        cover = _with_gap(cover, span)
    return cover


def _steps(
    words: Sequence[Word], chart: Chart, at: int, cover: Cover
) -> Iterator[tuple[int, Cover | _Offer]]:
    word, after = words[at], words[at + 1].text if at + 1 < len(words) else ""
    yield from _clauses(words, chart, at, cover)
    if word.text.startswith(NEW_PART):
        cover = _closed(cover)
        cover.state.parts += ((word.text[1:], len(cover.state.facts)),)
        yield at + 1, cover
    elif _separates(words, at):
        yield at + 1, _closed(cover) if word.text in ".?!" else cover
    elif word.text == "of" and at + 1 < len(words) and len(words[at + 1].names) == 2:
        pass  # "the shadow of AB" is not AB
    elif word.text == "of" and _follows_a_share(words, at):
        yield from _skips(words, chart, at, cover)  # "2/3 of it" is not 2/3
    elif word.text == "of" and _names_an_owner(words, chart, at, cover.state):
        yield from _skips(words, chart, at, cover)  # "the area of the rest" is not "the area"
    elif word.text == "both" and after in _FACES or _has_a_rival(words, word):
        yield from _skips(words, chart, at, cover)
    elif word.text in GLUE or word.text in IDLE or word.text == PERSON:
        yield at + 1, Cover(cover.state, cover.cost + GLUE_COST, cover.gaps)
    else:
        yield from _skips(words, chart, at, cover)
    if not _separates(words, at) and (at == 0 or _separates(words, at - 1) or _is_tail(words, at)):
        yield from _lost_clause(words, chart, at, cover)


def _follows_a_share(words: Sequence[Word], at: int) -> bool:
    return at > 0 and (words[at - 1].kind == "number" or words[at - 1].text in ("%", "}", "times"))


def _names_an_owner(words: Sequence[Word], chart: Chart, at: int, state: Discourse) -> bool:
    if not (state.owed("value") or state.goals) or words[at - 1].text not in ATTRIBUTES:
        return False
    return any(chart.readings(f"{kind}_phrase", at + 1) for kind in _OWNERS)


def _has_a_rival(words: Sequence[Word], owner: Word) -> bool:
    """Whether two owners have things of one name, which only they tell apart."""
    if owner.text != PERSON or not owner.possessive:
        return False
    owned = [(a.spelling, b.text) for a, b in pairwise(words) if a.text == PERSON and a.possessive]
    own = {noun for name, noun in owned if name == owner.spelling}
    return any(noun in own and name not in (owner.spelling, *PRONOUNS) for name, noun in owned)


def _is_tail(words: Sequence[Word], at: int) -> bool:
    """Whether the rest of a clause can be left unread, and what came before it still be meant."""
    opens = words[at].text in ("between", "based", "along", "without", "in", "to", "by", "is")
    if not opens or words[at - 1].kind == "number":
        return False
    rest = words[at : _end_of_clause(words, at)]
    return all(GUARDS.isdisjoint(word.keys) or word.text in _MILD for word in rest)


def _skips(
    words: Sequence[Word], chart: Chart, at: int, cover: Cover
) -> Iterator[tuple[int, Cover]]:
    """Leave one word unread, unless what is around it would then mean something else."""
    word, after = words[at], words[at + 1].text if at + 1 < len(words) else ""
    is_operand = word.kind == "number" and at > 0 and words[at - 1].kind != "word"
    governs = after == "of" and word.text not in NOUNS and word.kind == "word"
    if GUARDS.isdisjoint(word.keys) and not (governs or is_operand or len(word.names) > 1):
        lost = copy(cover.state)
        lost.topic, lost.verb = (), None
        weight = 2 * UNREAD_WORD_COST * (word.kind != "word")
        yield at + 1, _with_gap(Cover(lost, cover.cost + weight, cover.gaps), range(at, at + 1))


def _lost_clause(
    words: Sequence[Word], chart: Chart, at: int, cover: Cover
) -> Iterator[tuple[int, Cover]]:
    lost = copy(cover.state)
    lost.topic, lost.verb = (), None
    end = _end_of_clause(words, at)
    yield end, _with_gap(Cover(lost, cover.cost, cover.gaps), range(at, end))


def _with_gap(cover: Cover, gap: range) -> Cover:
    return Cover(cover.state, cover.cost + UNREAD_WORD_COST * len(gap), (*cover.gaps, gap))


def _clauses(
    words: Sequence[Word], chart: Chart, at: int, cover: Cover
) -> Iterator[tuple[int, _Offer]]:
    """Each phrase that starts at a word. A whole clause is cheaper than pieces."""
    for symbol in ("clause", "continuation", "fragment", "question_end"):
        for end, trees in chart.readings(symbol, at).items():
            if symbol == "question_end" and any(word.text not in ".?:" for word in words[end:]):
                continue
            is_whole = _separates(words, end) or words[end].text in _RUN_ON_VERBS
            if not is_whole and (symbol == "continuation" or words[end].text in "+-*/^=:"):
                continue
            cost = cover.cost + CLAUSE_COST
            cost += BROKEN_OFF_COST * (not is_whole and symbol == "clause")
            cost += 2 * BROKEN_OFF_COST * _describes_what_follows(words, end)
            cost += 2 * BROKEN_OFF_COST * (symbol == "clause" and _is_governed(words, at))
            span = range(at, end)
            has_role = any(not ROLES.keys().isdisjoint(word.keys) for word in words[at:end])
            for tree in trees:
                least = cost + tree.cost + cover.state.doubt - MAX_CREDIT * has_role
                yield end, _Offer(cover, tree, span, cost + tree.cost, least)


def _taken_up(words: Sequence[Word], offer: _Offer) -> Cover | None:
    """The cover with the phrase read, if that makes sense."""
    state = offer.cover.state.__copy__()
    state.span = offer.span
    try:
        if state.is_proving:
            read_in_a_claim(offer.tree, state, words)
        else:
            offer.tree.meaning(state)
    except (Misfit, FactError):
        return None
    if _drops_a_place(words, offer.cover.state, state):
        return None
    return Cover(state, offer.cost, offer.cover.gaps)


def _drops_a_place(words: Sequence[Word], before: Discourse, after: Discourse) -> bool:
    """Whether a phrase makes nothing of the BC in "the height on BC", which says which height."""
    at, waiting = after.span.start, before.owed("value")
    if at < 2 or words[at - 1].text not in ("on", "at", "to", "from"):
        return False
    follows_it = (
        waiting.span.stop == at - 1 if waiting else before.goals and before.span.stop == at - 1
    )
    is_idle = (before.facts, before.goals, before.debts) == (after.facts, after.goals, after.debts)
    return bool(follows_it) and is_idle and any(0 < len(words[i].names) < 3 for i in after.span)


def _is_governed(words: Sequence[Word], at: int) -> bool:
    """What follows "along" is the way that is gone, and no subject."""
    before = [word.text for word in words[max(at - 2, 0) : at] if word.text != "its"]
    return before[-1:] in (["along"], ["around"])


def _describes_what_follows(words: Sequence[Word], end: int) -> bool:
    """In "a 2 m wide path" the size is the path's, so no phrase should end before the noun."""
    if end >= len(words) or words[end].article:
        return False
    is_size = words[end - 1].text in ("wide", "long", "high") or words[end - 1].text in UNITS
    return is_size and (words[end].text in NOUNS or words[end].text in KINDS)


def _separates(words: Sequence[Word], at: int) -> bool:
    if at >= len(words):
        return True
    text, before = words[at].text, words[at - 1]
    if text == ":":
        return at == 0 or before.kind != "number" and before.kind != "name" and before.text != ")"
    if text == "," and 0 < at < len(words) - 1:
        after = words[at + 1]
        return not (before.kind == after.kind == "number" and before.end + 1 == after.start)
    return text in SEPARATORS or text.startswith(NEW_PART)


def _end_of_clause(words: Sequence[Word], at: int) -> int:
    """Where an unread clause ends. "The product of AB and" has not ended at its "and"."""
    end = at + 1
    while (
        not _separates(words, end) or end < len(words) and _is_unfinished(words[at:end], words[end])
    ):
        end += 1
    return end


def _is_unfinished(clause: Sequence[Word], separator: Word) -> bool:
    texts = [word.text for word in clause]
    opens_pair = any(text in ("between", "of") for text in texts)
    return separator.text == "and" and opens_pair and not any(text in _VERBS for text in texts)
