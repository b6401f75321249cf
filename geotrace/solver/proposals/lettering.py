"""Lettering a problem's points afresh, so that problems of one shape read the same."""

from __future__ import annotations

import itertools
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from geotrace.figure.problem import Run

# O and Q are kept for centres. A problem with more points than this calls the rest Z.
ALPHABET = "ABCDEFGHIJKLMNPRSTUVWXY"
# Equally good letterings that are followed at once, and spellings that are tried of one clause.
MOST_TIES, MOST_SPELLINGS = 8, 96


class WordTemplate(NamedTuple):
    """A template with a `{}` for each point, and the orders of points that mean the same.

    A word that stands for one of the problem's numbers carries it as `number`.
    """

    template: str
    spellings: Sequence[Run] = ((),)
    number: str | None = None


class Clause(NamedTuple):
    """Ways to word one statement. Clauses of a lower `rank` come first, and letter the points."""

    rank: int
    wordings: Sequence[Sequence[WordTemplate]]
    from_picture: bool = False


class Written(NamedTuple):
    text: str
    numbers: tuple[str, ...]
    from_picture: bool


class _Spelling(NamedTuple):
    template: str
    points: Run
    numbers: tuple[str, ...]


class _Draft(NamedTuple):
    letters: Mapping[str, str]
    left: frozenset[int]
    written: tuple[Written, ...]


def write(clauses: Sequence[Clause], centers: Mapping[str, str]) -> tuple[Written, ...]:
    """The clauses in the order, wording and lettering that come first in the alphabet."""
    spellings = [_spellings(clause) for clause in clauses]
    drafts = [_Draft(centers, frozenset(range(len(clauses))), ())]
    for rank in sorted(clause.rank for clause in clauses):
        options = [
            (_lettered(spelling, draft.letters, len(centers)), draft, index, spelling)
            for draft in drafts
            for index in sorted(draft.left)
            if clauses[index].rank == rank
            for spelling in spellings[index]
        ]
        first = min(text for (text, _), *_ in options)
        ties = {
            (frozenset(letters.items()), draft.left - {index}): _Draft(
                letters,
                draft.left - {index},
                (*draft.written, Written(text, spelling.numbers, clauses[index].from_picture)),
            )
            for (text, letters), draft, index, spelling in reversed(options)
            if text == first
        }
        drafts = list(ties.values())[::-1][:MOST_TIES]
    once: dict[tuple[str, tuple[str, ...]], Written] = {}
    for clause in drafts[0].written:
        once.setdefault((clause.text, clause.numbers), clause)
    return tuple(once.values())


def _spellings(clause: Clause) -> list[_Spelling]:
    return [
        _Spelling(
            " ".join(word.template for word in wording),
            tuple(itertools.chain(*runs)),
            tuple(word.number for word in wording if word.number is not None),
        )
        for wording in clause.wordings
        for runs in itertools.islice(
            itertools.product(*(word.spellings for word in wording)), MOST_SPELLINGS
        )
    ]


def _lettered(
    spelling: _Spelling, letters: Mapping[str, str], reserved: int
) -> tuple[str, Mapping[str, str]]:
    for point in spelling.points:
        if point not in letters:
            place = len(letters) - reserved
            letters = {**letters, point: ALPHABET[place : place + 1] or "Z"}
    return spelling.template.format(*map(letters.__getitem__, spelling.points)), letters
