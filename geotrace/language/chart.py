"""A small chart parser for grammars that are tables of patterns.

A pattern is words separated by spaces. `a|b` is either word, `[a b]` is optional,
`{a b ; c}` is either phrase, `angle*` is the word in the plural, and `<symbol>` is a phrase of
another rule, whose meaning is passed to this rule's action (None if it was left out).
A `<_symbol>` only stands for its words, and passes nothing: it keeps patterns from multiplying.
"""

from __future__ import annotations

import math
import re
import time
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeVar

from geotrace.errors import QuestionError

Action = Callable[..., Any]
ActionT = TypeVar("ActionT", bound=Action)
Terminal = Callable[[int], Iterable[tuple[Any, int]]]

# The readings kept of one stretch of words. More than the meanings need to choose among.
MAX_READINGS = 8
# Bounds the length of lists and the nesting of phrases, and so the stack.
MAX_DEPTH = 40
# A hundred times what a long exam question takes.
MAX_STEPS = 400_000
_STEPS_PER_LOOK = 64  # at the clock

_PIECE = re.compile(r"[\[\]{}]|[^\s\[\]{}]+")


class Tree(NamedTuple):
    """One reading of some words. A leaf has no action, and its one child is its value."""

    cost: float
    action: Action | None
    children: tuple[Any, ...]

    def meaning(self, state: object) -> Any:
        """Run the actions, inner ones first and left to right."""
        if self.action is None:
            return self.children[0]
        return self.action(state, *(child and child.meaning(state) for child in self.children))


@dataclass
class _Node:
    """A place in the merged patterns of one symbol."""

    words: dict[str, _Node] = field(default_factory=dict)
    symbols: dict[str, _Node] = field(default_factory=dict)
    endings: list[tuple[Action, float, tuple[bool, ...]]] = field(default_factory=list)


class Grammar:
    """Rules, each a symbol, its patterns and the action that gives their meaning.

    A grammar with a `base` has that one's rules too, but for those of the modules `without`.
    """

    def __init__(self, base: Grammar | None = None, without: tuple[str, ...] = ()) -> None:
        self.without = without
        self.roots: dict[str, _Node] = defaultdict(_Node)
        self.words: set[str] = set()
        self.layers: tuple[Grammar, ...] = (self, *(base.layers if base else ()))

    def rule(self, symbol: str, *patterns: str, cost: float = 0.0) -> Callable[[ActionT], ActionT]:
        """Make the decorated function the action of some patterns. Cheaper readings win."""

        def register(action: ActionT) -> ActionT:
            for pattern in patterns:
                for spelling in _expand(iter(_PIECE.findall(pattern)))[0]:
                    self._insert(symbol, spelling, action, cost)
            return action

        return register

    def _insert(self, symbol: str, spelling: Sequence[str], action: Action, cost: float) -> None:
        node, present = self.roots[symbol], []
        for piece in spelling:
            if not piece:
                present.append(False)
            elif _is_symbol(piece):
                present += [True] * _is_passed(piece)
                node = node.symbols.setdefault(piece[1:-1], _Node())
            else:
                self.words.add(piece.removesuffix("*") or piece)
                node = node.words.setdefault(piece, _Node())
        if (ending := (action, cost, tuple(present))) not in node.endings:
            node.endings.append(ending)


def _is_symbol(piece: str) -> bool:
    return len(piece) > 2 and piece[0] == "<"


def _is_passed(piece: str) -> bool:
    return _is_symbol(piece) and piece[1] != "_"


def _expand(pieces: Iterator[str]) -> tuple[list[tuple[str, ...]], str]:
    """Every spelling up to the closing bracket, with "" for each symbol that is left out."""
    spellings: list[tuple[str, ...]] = [()]
    for piece in pieces:
        if piece in ("]", "}", ";"):
            return spellings, piece
        if piece == "[":
            choices = _expand(pieces)[0]
            choices.append(tuple("" for x in choices[0] if not x or _is_passed(x)))
        elif piece == "{":
            choices, closer = [], ";"
            while closer == ";":
                more, closer = _expand(pieces)
                choices += more
        else:
            choices = [(word,) for word in piece.split("|")]
        spellings = [start + rest for start in spellings for rest in choices]
    return spellings, ""


class Chart:
    """The readings of every stretch of one text, found as they are asked for.

    `keys` holds, for each word, the spellings by which patterns may match it.
    """

    def __init__(
        self,
        grammar: Grammar,
        keys: Sequence[Sequence[str]],
        terminals: Mapping[str, Terminal],
        deadline: float = math.inf,
    ) -> None:
        self._deadline = deadline
        self._grammar = grammar
        self._keys = keys
        self._terminals = terminals
        self._found: dict[tuple[str, int], dict[int, list[Tree]]] = {}
        self._depth = 0
        self._steps = 0

    def readings(self, symbol: str, at: int) -> dict[int, list[Tree]]:
        """The readings of a symbol that start at a word, by where they end, cheapest first."""
        if (symbol, at) in self._found:
            return self._found[symbol, at]
        found: dict[int, list[Tree]] = defaultdict(list)
        if at >= len(self._keys) or self._depth >= MAX_DEPTH:
            return found
        if symbol in self._terminals:
            for value, end in self._terminals[symbol](at):
                found[end].append(Tree(0.0, None, (value,)))
        else:
            self._depth += 1
            for layer in self._grammar.layers:
                self._advance(layer.roots[symbol], at, (), found)
            self._depth -= 1
            for trees in found.values():
                trees.sort(key=lambda tree: tree.cost)
                del trees[MAX_READINGS:]
        self._found[symbol, at] = found
        return found

    def check_time(self) -> None:
        if time.monotonic() > self._deadline:
            raise TimeoutError

    def _advance(
        self, node: _Node, at: int, children: tuple[Tree, ...], found: dict[int, list[Tree]]
    ) -> None:
        self._steps += 1
        if self._steps % _STEPS_PER_LOOK == 0:
            self.check_time()
        if self._steps > MAX_STEPS:
            raise QuestionError("the question is too tangled to read; use shorter sentences")
        for action, cost, present in node.endings:
            if action.__module__.startswith(self._grammar.without):
                continue
            given = iter(children)
            slots = tuple(next(given) if is_there else None for is_there in present)
            found[at].append(Tree(cost + sum(child.cost for child in children), action, slots))
        if at >= len(self._keys):
            return
        for key in self._keys[at]:
            if key in node.words:
                self._advance(node.words[key], at + 1, children, found)
        for symbol, following in node.symbols.items():
            for end, trees in self.readings(symbol, at).items():
                for tree in trees:
                    passed = () if symbol[0] == "_" else (tree,)
                    self._advance(following, end, (*children, *passed), found)


GRAMMAR = Grammar()
rule = GRAMMAR.rule
