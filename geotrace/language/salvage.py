"""What a question most likely asks for, where the clause that asks could not be read whole."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from copy import copy

from geotrace.algebra.expression import Unknown
from geotrace.errors import FactError
from geotrace.language.chart import Chart
from geotrace.language.discourse import Discourse, Misfit, only
from geotrace.language.goals import ask
from geotrace.language.vocabulary import GUARDS
from geotrace.language.words import Word

_ASKING = ("find", "what", "how_many")
# With one of these, what is asked is made out of a quantity, and is not that quantity itself.
_DERIVING = GUARDS - {"^", "between"} | {
    "new",
    "remaining",
    "left",
    "original",
    "per",
    "cost",
    "add",
}


def with_likely_goal(
    state: Discourse, words: Sequence[Word], chart: Chart, gaps: Sequence[range]
) -> Discourse:
    """Ask for the first quantity among the unread words of the last sentence that asks. Those words
    stay unread, so the answer is never verified."""
    asking = [at for at, word in enumerate(words) if word.text in _ASKING]
    stops = [-1, *(at for at, word in enumerate(words) if word.text in ".?"), len(words)]
    for asked in asking[::-1]:
        sentence = range(max(s for s in stops if s < asked) + 1, min(s for s in stops if s > asked))
        unread = sorted({at for gap in gaps for at in gap if at in sentence})
        for span, found in _quantities(state, chart, sorted(unread, key=lambda at: at < asked)):
            before = [word.text for word in words[: span.start][-2:]]
            if before[-1:] == ["of"] and before[0] not in ("degree", "measure", "value"):
                continue  # "The wibble of AB" is not AB.
            if all(_DERIVING.isdisjoint(words[at].keys) for at in unread if at not in span):
                return found
    return _with_the_only_unknown(state, words)


def _with_the_only_unknown(state: Discourse, words: Sequence[Word]) -> Discourse:
    """A picture that has one letter for a measure is drawn to ask for it."""
    asking = [at for at, word in enumerate(words) if word.text in (*_ASKING, "how")]
    if len(state.drawing.unknowns) != 1 or not asking:
        return state
    if any(not (_DERIVING - {"distance"}).isdisjoint(word.keys) for word in words[asking[-1] :]):
        return state
    found = copy(state)
    found.ask(Unknown(state.drawing.unknowns[0]))
    found.warn(f"What is asked for was taken to be the picture's {state.drawing.unknowns[0]}.")
    return found


def _quantities(
    state: Discourse, chart: Chart, starts: Sequence[int]
) -> Iterator[tuple[range, Discourse]]:
    for start in starts:
        for end, trees in sorted(chart.readings("quantity", start).items(), reverse=True):
            for tree in trees:
                found = copy(state)
                found.span = range(start, end)
                try:
                    ask(found, [only(tree.meaning(found))])
                except (Misfit, FactError):
                    continue
                yield found.span, found
