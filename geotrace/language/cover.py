"""Cover a question with clauses that make sense, leaving as little as possible unread."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from copy import copy
from dataclasses import dataclass

from geotrace.errors import FactError
from geotrace.language.chart import Chart
from geotrace.language.discourse import Discourse, Misfit
from geotrace.language.vocabulary import GUARDS, SEPARATORS
from geotrace.language.words import Word

# Costs, in the units of the rules' own: any sensible reading beats leaving one word unread.
CLAUSE_COST = 0.1
UNREAD_WORD_COST = 3.0
# A clause may run straight on into these, as in "DE ∥ BC meets AC at E".
_RUN_ON_VERBS = ("intersect", "bisect", "cut", "get", "connect", "draw", "extend", "find", "what")
_VERBS = ("is", "=", "has", "parallel", "perpendicular", *_RUN_ON_VERBS)


@dataclass(frozen=True)
class Cover:
    """A reading of the words up to some place, and the stretches of them left unread."""

    state: Discourse
    cost: float = 0.0
    gaps: tuple[range, ...] = ()

    @property
    def total(self) -> float:
        return self.cost + self.state.doubt


def best_cover(words: Sequence[Word], chart: Chart, start: Discourse) -> Cover:
    """The cheapest reading of all the words, found place by place from the left."""
    best = {0: Cover(start)}
    for at in range(len(words)):
        if at in best:
            for end, cover in _steps(words, chart, at, best[at]):
                if end not in best or cover.total < best[end].total:
                    best[end] = cover
    return best[len(words)]


def _steps(
    words: Sequence[Word], chart: Chart, at: int, cover: Cover
) -> Iterator[tuple[int, Cover]]:
    yield from _clauses(words, chart, at, cover)
    if _separates(words, at):
        yield at + 1, cover
        return
    lost = copy(cover.state)
    lost.topic, lost.verb = (), None
    end = _end_of_clause(words, at)
    yield end, _with_gap(Cover(lost, cover.cost, cover.gaps), range(at, end))
    for start in range(at + 1, end):
        if words[start - 1].text in GUARDS:
            break
        if _starts_formula(words, start):
            skipped = _with_gap(Cover(lost, cover.cost + 1, cover.gaps), range(at, start))
            for stop, salvaged in _clauses(words, chart, start, skipped):
                if any(word.text == "=" for word in words[start:stop]):
                    yield stop, Cover(salvaged.state, salvaged.cost, (*cover.gaps, range(at, stop)))


def _with_gap(cover: Cover, gap: range) -> Cover:
    return Cover(cover.state, cover.cost + UNREAD_WORD_COST * len(gap), (*cover.gaps, gap))


def _clauses(
    words: Sequence[Word], chart: Chart, at: int, cover: Cover
) -> Iterator[tuple[int, Cover]]:
    """Each clause that starts at a word, ends where a clause may, and makes sense."""
    for symbol in ("clause", "continuation", "question_end"):
        for end, trees in list(chart.readings(symbol, at).items()):
            if symbol == "question_end":
                if any(word.text not in ".?:" for word in words[end:]):
                    continue
            elif not (_separates(words, end) or words[end].text in _RUN_ON_VERBS):
                continue
            for tree in trees:
                state = copy(cover.state)
                try:
                    tree.meaning(state)
                except (Misfit, FactError):
                    continue
                yield end, Cover(state, cover.cost + tree.cost + CLAUSE_COST, cover.gaps)


def _separates(words: Sequence[Word], at: int) -> bool:
    if at >= len(words):
        return True
    text, before = words[at].text, words[at - 1]
    if text == ":":
        return at == 0 or before.kind != "number" and before.kind != "name" and before.text != ")"
    if text == "," and 0 < at < len(words) - 1:
        after = words[at + 1]
        return not (before.kind == after.kind == "number" and before.end + 1 == after.start)
    return text in SEPARATORS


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


def _starts_formula(words: Sequence[Word], at: int) -> bool:
    """Whether an equation could start here, after words that were not understood."""
    before = words[at - 1]
    is_measure = len(words[at].names) == 2 or words[at].text == "angle"
    return is_measure and before.kind == "word" and len(before.text) > 1
