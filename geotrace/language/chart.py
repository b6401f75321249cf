"""A small chart parser for grammars that are tables of patterns.

A pattern is words separated by spaces. `a|b` is either word, `[a b]` is optional,
`{a b ; c}` is either phrase, `angle*` is the word in the plural, and `<symbol>` is a phrase of
another rule, whose meaning is passed to this rule's action (None if it was left out).
A `<_symbol>` stands for the same words and passes nothing: it keeps patterns from multiplying.
"""

from __future__ import annotations

import math
import re
import time
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property, reduce
from operator import and_, attrgetter, or_
from typing import Any, NamedTuple, TypeVar

from geotrace.errors import QuestionError

Action = Callable[..., Any]
ActionT = TypeVar("ActionT", bound=Action)
Terminal = Callable[[int], Iterable[tuple[Any, int]]]

# The readings kept of one stretch of words. More than the meanings need to choose among.
MAX_READINGS = 8
# Bounds the length of lists and the nesting of phrases, and so the stack.
MAX_DEPTH = 40
# Ten times what the longest contest questions take, with the meanings of their phrases.
MAX_STEPS = 400_000
_STEPS_PER_LOOK = 64  # at the clock
# A pattern is tried only if the text has so many of the words that it needs. More rule out no more.
_NEEDS = 4

_PIECE = re.compile(r"[\[\]{}]|[^\s\[\]{}]+")


class Tree(NamedTuple):
    """One reading of some words. A leaf has no action, and its one child is its value."""

    cost: float
    action: Action | None
    children: tuple[Any, ...]

    def meaning(self, state: object) -> Any:
        """Run the actions, inner ones first and left to right."""
        _, action, children = self
        if action is None:
            return children[0]
        meanings = []
        for child in children:
            meanings.append(child and (child.meaning(state) if child.action else child.children[0]))
        return action(state, *meanings)


_COST = attrgetter("cost")
_Readings = dict[int, list[Tree]]
# Several times as fast as calling the class.
_new = tuple.__new__


class _Place(NamedTuple):
    """At one word: the symbols that may begin there, and the readings of those that were tried."""

    possible: set[str]
    known: dict[str, _Readings]


# A word, a symbol, "" for a symbol that is left out, or a choice among runs of these.
_Item = str | tuple[tuple["_Item", ...], ...]


class _Thread(NamedTuple):
    """What is left of one pattern, and which of its symbols so far were `present`. Each pattern of
    a grammar has its own `bit`, so that a set of them is one integer."""

    rest: tuple[_Item, ...]
    present: tuple[bool, ...]
    action: Action
    cost: float
    bit: int


# Where a pattern ends, the pattern, and the readings of its symbols.
_End = tuple[int, _Thread, tuple[Any, ...]]


class _Node:
    """A place in the merged patterns of one symbol, with the set of the `patterns` that pass it.

    The ways on are worked out when a text first gets here: spelling them all out takes seconds.
    """

    def __init__(self) -> None:
        self.threads: list[_Thread] = []
        self.patterns = 0

    def add(self, thread: _Thread) -> None:
        self.threads.append(thread)
        self.patterns |= thread.bit

    @cached_property
    def ways(self) -> tuple[dict[str, _Node], list[tuple[str, bool, _Node]], list[_Thread]]:
        """The node after each word; each symbol, whether it passes nothing, and the node after it;
        and the patterns that end here."""
        words: dict[str, _Node] = defaultdict(_Node)
        symbols: dict[str, _Node] = defaultdict(_Node)
        endings: dict[object, _Thread] = {}
        waiting = self.threads[::-1]
        while waiting:
            thread = waiting.pop()
            rest, present, own = thread.rest, thread.present, thread[2:]
            if not rest:
                endings.setdefault(thread[:-1], thread)
            elif isinstance(item := rest[0], tuple):
                waiting += [_new(_Thread, (run + rest[1:], present, *own)) for run in item[::-1]]
            elif not item:
                waiting.append(_new(_Thread, (rest[1:], (*present, False), *own)))
            elif _is_symbol(item):
                present += (True,) * _is_passed(item)
                symbols[item[1:-1]].add(_new(_Thread, (rest[1:], present, *own)))
            else:
                words[item].add(_new(_Thread, (rest[1:], present, *own)))
        branches = [(s.removeprefix("_"), s[0] == "_", node) for s, node in symbols.items()]
        return words, branches, list(endings.values())


class _Sieve:
    """Rules out the patterns that need a word which does not come, as nearly all do."""

    def __init__(self, threads: Iterable[_Thread]) -> None:
        self._content = [0] * _NEEDS
        self._served: dict[str, list[int]] = defaultdict(lambda: [0] * _NEEDS)
        for thread in threads:
            needs = sorted(_needs(thread.rest), key=_rarity, reverse=True)
            for rank in range(_NEEDS):
                if rank >= len(needs):
                    self._content[rank] |= thread.bit
                for word in needs[rank] if rank < len(needs) else ():
                    self._served[word][rank] |= thread.bit

    def left(self, keys: Sequence[Sequence[str]]) -> list[int]:
        """For each word of a text, the patterns that have all they need from there on."""
        content, found, seen = self._content, [], set()
        left = reduce(and_, content)
        for spellings in reversed(keys):
            for key in spellings:
                if key in self._served and key not in seen:
                    seen.add(key)
                    content = list(map(or_, content, self._served[key]))
                    left = reduce(and_, content)
            found.append(left)
        return found[::-1]


def _needs(run: tuple[_Item, ...]) -> Iterator[list[str]]:
    """Lists of words, of each of which a run must have one."""
    for item in run:
        if isinstance(item, tuple):
            rarest = [max(_needs(choice), key=_rarity, default=[]) for choice in item]
            if all(rarest):
                yield [word for words in rarest for word in words]
        elif item and not _is_symbol(item):
            yield [item]


def _rarity(words: list[str]) -> int:
    return min(map(len, words))


class Grammar:
    """Rules, each a symbol, its patterns and the action that gives their meaning.

    A grammar with a `base` has that one's rules too, but for those of the modules `without`.
    """

    def __init__(self, base: Grammar | None = None, without: tuple[str, ...] = ()) -> None:
        self.without = without
        self.roots: dict[str, _Node] = defaultdict(_Node)
        self.words: set[str] = set()
        self.layers: tuple[Grammar, ...] = (self, *(base.layers if base else ()))
        self._opened: dict[str, frozenset[str]] = {}
        self._opened_by_any: dict[object, frozenset[str]] = {}
        self._threads: list[_Thread] = []

    def rule(self, symbol: str, *patterns: str, cost: float = 0.0) -> Callable[[ActionT], ActionT]:
        """Make the decorated function the action of some patterns. Cheaper readings win."""

        def register(action: ActionT) -> ActionT:
            for pattern in patterns:
                pieces = _PIECE.findall(pattern)
                thread = _Thread(_run(iter(pieces))[0], (), action, cost, 1 << len(self._threads))
                self._threads.append(thread)
                self.roots[symbol].add(thread)
                self.words.update(
                    word.removesuffix("*") or word
                    for piece in pieces
                    if piece not in "[]{};"
                    for word in piece.split("|")
                    if word and not _is_symbol(word)
                )
            return action

        return register

    def patterns_left(self, keys: Sequence[Sequence[str]]) -> list[list[int]]:
        """For each layer, and each word of a text, the patterns that could begin there."""
        return [
            [left & own for left in layer._sieve.left(keys)]
            for layer, own in zip(self.layers, self._own, strict=True)
        ]

    @cached_property
    def _sieve(self) -> _Sieve:
        return _Sieve(self._threads)

    @cached_property
    def _own(self) -> list[int]:
        """The patterns of each layer that this grammar is not `without`."""
        return [
            sum(t.bit for t in layer._threads if not t.action.__module__.startswith(self.without))
            for layer in self.layers
        ]

    @cached_property
    def _openers(self) -> dict[str, set[str]]:
        """For each word and `<symbol>`, the symbols that have a pattern which begins with it.
        Under "" are those that have an empty one."""
        openers = defaultdict(set)
        for symbol, root in (item for layer in self.layers for item in layer.roots.items()):
            words, branches, endings = root.ways
            for first in (*words, *(f"<{name}>" for name, _, _ in branches), *[""] * bool(endings)):
                openers[first].add(symbol)
        return dict(openers)

    def opened_by_any(self, words: Sequence[str], symbols: Iterable[str]) -> frozenset[str]:
        """The symbols whose phrases can begin where there are some words and terminals."""
        key = tuple(filter(self._openers.__contains__, words)), frozenset(symbols)
        if (found := self._opened_by_any.get(key)) is None:
            firsts = ["", *key[0], *(f"<{symbol}>" for symbol in symbols)]
            found = self._opened_by_any[key] = frozenset[str]().union(*map(self.opened_by, firsts))
        return found

    def opened_by(self, first: str) -> frozenset[str]:
        """The symbols whose phrases can begin with a word or a `<symbol>`, at any depth."""
        if first not in self._openers:
            return frozenset()
        if first not in self._opened:
            found, waiting = set[str](), [first]
            while waiting:
                new = self._openers.get(waiting.pop(), set()) - found
                found |= new
                waiting += [f"<{symbol}>" for symbol in new]
            self._opened[first] = frozenset(found)
        return self._opened[first]


def _is_symbol(piece: str) -> bool:
    return len(piece) > 2 and piece[0] == "<"


def _is_passed(piece: str) -> bool:
    return _is_symbol(piece) and piece[1] != "_"


def _run(pieces: Iterator[str]) -> tuple[tuple[_Item, ...], str]:
    """The items up to a closing bracket or a semicolon, and which of those it was."""
    items: list[_Item] = []
    for piece in pieces:
        if piece in ("]", "}", ";"):
            return tuple(items), piece
        if piece == "[":
            run = _run(pieces)[0]
            items.append((run, ("",) * _slots(run)))
        elif piece == "{":
            runs, closer = [], ";"
            while closer == ";":
                run, closer = _run(pieces)
                runs.append(run)
            items.append(tuple(runs))
        else:
            items.append(tuple((word,) for word in piece.split("|")) if "|" in piece else piece)
    return tuple(items), ""


def _slots(run: tuple[_Item, ...]) -> int:
    """How many meanings a run passes to its action."""
    return sum(_slots(item[0]) if isinstance(item, tuple) else _is_passed(item) for item in run)


class Chart:
    """The readings of every stretch of one text, found as they are asked for.

    `keys` holds, for each word, the spellings by which patterns may match it. `unlikely` tells
    which terminals need not be tried at a word.
    """

    def __init__(
        self,
        grammar: Grammar,
        keys: Sequence[Sequence[str]],
        terminals: Mapping[str, Terminal],
        deadline: float = math.inf,
        unlikely: Callable[[int], Iterable[str]] = lambda at: (),
    ) -> None:
        self._deadline = deadline
        self._grammar = grammar
        self._keys, self._count = keys, len(keys)
        self._layers = list(zip(grammar.layers, grammar.patterns_left(keys), strict=True))
        self._unlikely = unlikely
        self._terminals, self._symbols = terminals, frozenset(terminals)
        self._places: list[_Place | None] = [None] * len(keys)
        self._depth = 0
        self._steps = self._next_look = 0

    def readings(self, symbol: str, at: int) -> _Readings:
        """The readings of a symbol that start at a word, by where they end, cheapest first."""
        if at >= self._count:
            return {}
        possible, known = self._places[at] or self._survey(at)
        if symbol in known:
            return known[symbol]
        found: _Readings = {}
        if symbol not in possible or self._depth >= MAX_DEPTH:
            return found
        self._depth += 1
        for layer, left in self._layers:
            if symbol in layer.roots and (root := layer.roots[symbol]).patterns & left[at]:
                for end, (_, present, action, cost, _), children in self._ends(root, at, left[at]):
                    cost += sum(map(_COST, children))
                    if len(children) < len(present):
                        given = iter(children)
                        children = tuple(
                            [next(given) if is_there else None for is_there in present]
                        )
                    found.setdefault(end, []).append(_new(Tree, (cost, action, children)))
        self._depth -= 1
        for trees in found.values():
            if len(trees) > 1:
                trees.sort(key=_COST)
                del trees[MAX_READINGS:]
        if not found:
            possible.discard(symbol)
        known[symbol] = found
        return found

    def spend(self, steps: int) -> None:
        """Count some work, and stop if there has been too much. The clock is the last guard."""
        self._steps += steps
        self._next_look = self._steps + _STEPS_PER_LOOK
        if self._steps > MAX_STEPS:
            raise QuestionError("the question is too tangled to read; use shorter sentences")
        if time.monotonic() > self._deadline:
            raise TimeoutError

    def _survey(self, at: int) -> _Place:
        """Read the terminals at a word. They and the word tell which symbols are worth trying."""
        self.spend(len(self._terminals))
        known: dict[str, _Readings] = {}
        for symbol in self._symbols.difference(self._unlikely(at)):
            for value, end in self._terminals[symbol](at):
                leaf = _new(Tree, (0.0, None, (value,)))
                known.setdefault(symbol, {}).setdefault(end, []).append(leaf)
        possible = set(self._grammar.opened_by_any(self._keys[at], known))
        possible -= self._symbols
        possible.update(known)
        self._places[at] = place = _new(_Place, (possible, known))
        return place

    def _ends(self, node: _Node, at: int, left: int) -> list[_End]:
        """The ways in which the patterns that are `left` go on from a node to their ends."""
        words, branches, endings = node.ways
        ends: list[_End] = []
        for thread in endings:
            if thread[-1] & left:
                ends.append((at, thread, ()))
        if at >= self._count:
            return ends
        for key in self._keys[at] if words else ():
            if key in words and (following := words[key]).patterns & left:
                ends += self._ends(following, at + 1, left)
        if not branches:
            return ends
        possible, known = self._places[at] or self._survey(at)
        for symbol, is_mute, following in branches:
            if symbol in possible and following.patterns & left:
                for middle, trees in (known.get(symbol) or self.readings(symbol, at)).items():
                    rests = self._ends(following, middle, left)
                    self._steps += 1 + len(rests) * len(trees)
                    if self._steps > self._next_look:
                        self.spend(0)
                    if is_mute or not rests:
                        ends += rests
                        continue
                    for tree in trees:
                        for end, thread, children in rests:
                            ends.append((end, thread, (tree, *children)))
        return ends


GRAMMAR = Grammar()
rule = GRAMMAR.rule
