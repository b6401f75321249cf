"""A kind of story: rules of its own over the reader's, and how what they read is drawn."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence, Set
from dataclasses import dataclass
from functools import cached_property, partial

from geotrace.algebra.expression import Expression, Number, is_constant, walk
from geotrace.figure.facts import Fact, sides_of
from geotrace.language import instructions
from geotrace.language.chart import GRAMMAR, Grammar, Terminal
from geotrace.language.discourse import Discourse, require
from geotrace.language.stories.sites import SITE_WORDS, listed, sites_at, with_nouns, without
from geotrace.language.terminals import GRAMMAR_WORDS
from geotrace.language.words import Speller, Word

# The rules that would take a story's turns, bends and distances for a shape's.
_FOREIGN = ("uses", "lettered.motions", "things", "stories.solids")
# These change nothing in any story.
_IDLE = listed(
    """uniform constant steady finally next initially suddenly slowly carefully gently tightly
    temporarily firmly securely together"""
)


def story_grammar(*foreign: str) -> Grammar:
    """A grammar for a story's own rules, which has the reader's for quantities and letters."""
    return Grammar(
        GRAMMAR, tuple(f"geotrace.language.{module}" for module in (*_FOREIGN, *foreign))
    )


def wording(grammar: Grammar, name: str, *patterns: str) -> str:
    """The symbol for some wordings of one thing, which are then spelt out only once."""
    grammar.rule(f"{name}_words", *patterns)(lambda state: None)
    return f"<_{name}_words>"


def add_purposes(grammar: Grammar) -> None:
    """Let a story open with what its measuring is for, which is asked again at its end."""
    aim = (
        "<quantity> [on opposite side|end of <_story_thing>]"
        " [with straight|straightedge [edge|bank|side]]"
    )

    @grammar.rule("fragment", f"<_story_thing> [to] [find|measure] {aim} .", cost=-0.3)
    @grammar.rule("fragment", f"{{find ; to measure|approximate}} {aim} ,|person", cost=-0.3)
    def purpose(state: Discourse, values: Sequence[Expression]) -> None:
        later = state.words[state.span.stop :]
        is_asked_again = {"find", "how", "what", "how_many", "approximate"} & set(later)
        is_further = {"then", "also"} & set(later[:1]) or "find" in later[:2]
        require(not state.facts and not is_constant(values[0]) and not is_further)
        require(is_asked_again)


@dataclass(frozen=True)
class Story:
    """`fits` says whether some lower-case words may tell it, and `draw` ends its reading.

    `respell` rewrites notation that only this story has, and `idle` words change nothing in it.
    `rename` marks the words that are names in it, given the text.
    """

    name: str
    grammar: Grammar
    fits: Callable[[Set[str]], object]
    draw: Callable[[Discourse], None]
    respell: Callable[[str], str] = str
    idle: frozenset[str] = frozenset()
    rename: Callable[[Sequence[Word], str], Sequence[Word]] = lambda words, text: words

    @cached_property
    def speller(self) -> Speller:
        own = self.grammar.words | SITE_WORDS | self.idle | _IDLE
        return Speller(GRAMMAR_WORDS | own, instructions.GRAMMAR.words)

    def retell(self, words: Sequence[Word], text: str) -> list[Word]:
        kept = without(self.rename(words, text), self.idle | _IDLE)
        return with_nouns(kept, text, self.speller.knows)

    def terminals(self, words: Sequence[Word]) -> dict[str, Terminal]:
        return {
            "story_thing": partial(sites_at, words),
            "bare_thing": lambda at: [] if words[at].article else sites_at(words, at),
        }

    def close(self, state: Discourse) -> None:
        """Draw the story. Its figure stands in for a picture that tells nothing more."""
        self.draw(state)
        if state.sketch and not _numbers(state.drawing.facts) <= _numbers(state.facts):
            state.warn("The figure was drawn from the words, and the picture was not used.")


def _numbers(facts: Iterable[Fact]) -> set[Number]:
    sides = (side for fact in facts for side in sides_of(fact))
    return {node for side in sides for node in walk(side) if isinstance(node, Number)}
