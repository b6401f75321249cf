"""A kind of story: rules of its own over the reader's, and how what they read is drawn."""

from __future__ import annotations

from collections.abc import Callable, Sequence, Set
from dataclasses import dataclass
from functools import cached_property, partial

from geotrace.algebra.expression import Unknown
from geotrace.language import instructions
from geotrace.language.chart import Grammar, Terminal
from geotrace.language.discourse import Discourse, require
from geotrace.language.stories.sites import SITE_WORDS, sites_at, with_nouns, without
from geotrace.language.terminals import GRAMMAR_WORDS
from geotrace.language.words import Speller, Word

# These change nothing in any story.
_IDLE = frozenset(
    """uniform constant steady finally next initially approximate suddenly slowly carefully gently
    together""".split()
)


@dataclass(frozen=True)
class Story:
    """`fits` says whether some lower-case words may tell it, and `draw` ends its reading.

    `respell` rewrites notation that only this story has, and `idle` words change nothing in it.
    """

    name: str
    grammar: Grammar
    fits: Callable[[Set[str]], object]
    draw: Callable[[Discourse], None]
    respell: Callable[[str], str] = str
    idle: frozenset[str] = frozenset()

    @cached_property
    def speller(self) -> Speller:
        own = self.grammar.words | SITE_WORDS | self.idle | _IDLE
        return Speller(GRAMMAR_WORDS | own, instructions.GRAMMAR.words)

    def retell(self, words: Sequence[Word], text: str) -> list[Word]:
        return with_nouns(without(words, self.idle | _IDLE), text, self.speller.knows)

    def terminals(self, words: Sequence[Word]) -> dict[str, Terminal]:
        return {"story_thing": partial(sites_at, words)}

    def close(self, state: Discourse) -> None:
        """Draw the story, unless other rules took a price or a speed that it has no use for."""
        require(not any(isinstance(value, Unknown) for value in state.labels))
        self.draw(state)
