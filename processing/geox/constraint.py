"""Holding beams to a grammar of words, whatever pieces the tokenizer cuts the words into."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Mapping
from typing import Any, Protocol

import torch
from torch import Tensor
from transformers import LogitsProcessor

Tokens = tuple[int, ...]
# A state of the grammar, and the tokens so far of the word that follows it.
Reading = tuple[Hashable, Tokens]


class Automaton(Protocol):
    """An automaton over words."""

    @property
    def start(self) -> Hashable: ...

    def moves(self, state: Any) -> Mapping[str, Hashable]:
        """The words that may come next, and the state after each."""

    def accepts(self, state: Any) -> bool:
        """Whether the text may end here."""


class GrammarConstraint(LogitsProcessor):
    """Forbids every token that would leave the grammar, for replies to one problem.

    `spell` gives a word's tokens. A beam may have several readings, as N1 begins N10.
    """

    def __init__(self, grammar: Automaton, spell: Callable[[str], Tokens], end_token: int) -> None:
        self._grammar = grammar
        self._spell = spell
        self._end_token = end_token
        self._readings: dict[Tokens, set[Reading]] = {(): {(grammar.start, ())}}
        self._steps: dict[Reading, dict[int, set[Reading]]] = {}

    def __call__(self, input_ids: Tensor, scores: Tensor) -> Tensor:
        penalty = torch.full_like(scores, -torch.inf)
        for row, tokens in enumerate(input_ids.tolist()):
            penalty[row, self.allowed(tuple(tokens)) or [self._end_token]] = 0
        return scores + penalty

    def allowed(self, tokens: Tokens) -> list[int]:
        """The tokens that may follow these."""
        following = [token for reading in self._read(tokens) for token in self._next(reading)]
        return [*following, self._end_token] if self.is_whole(tokens) else following

    def is_whole(self, tokens: Tokens) -> bool:
        """Whether the tokens spell a text that the grammar accepts."""
        return any(not begun and self._grammar.accepts(s) for s, begun in self._read(tokens))

    def _read(self, tokens: Tokens) -> set[Reading]:
        if tokens not in self._readings:
            self._readings[tokens] = {
                after
                for before in self._read(tokens[:-1])
                for after in self._next(before).get(tokens[-1], ())
            }
        return self._readings[tokens]

    def _next(self, reading: Reading) -> dict[int, set[Reading]]:
        if reading not in self._steps:
            state, begun = reading
            steps = self._steps[reading] = {}
            for word, after in self._grammar.moves(state).items():
                spelling = self._spell(word)
                if len(spelling) > len(begun) and spelling[: len(begun)] == begun:
                    longer = spelling[: len(begun) + 1]
                    reached = (after, ()) if longer == spelling else (state, longer)
                    steps.setdefault(longer[-1], set()).add(reached)
        return self._steps[reading]
