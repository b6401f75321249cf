"""A formal caption in one order, and as a table of how its letters are linked."""

from __future__ import annotations

import re
import string
from itertools import permutations

import numpy as np

LETTERS = string.ascii_uppercase
# How one letter stands to another on a line. A letter that is in the caption is `WHOLE` to itself.
NONE, WHOLE, FROM_AN_END, FROM_WITHIN, FURTHER_ON = LINKS = range(5)


def _clauses(caption: str) -> list[list[str]]:
    return [
        words for clause in re.split(r"(?=Line |\\odot )", caption) if (words := clause.split())
    ]


def alphabetical(caption: str) -> str:
    r"""The same lines and circles, in an order that does not depend on how they are turned.

    >>> alphabetical(r"Line C B A Line D A \odot O lieson D C")
    'Line A B C Line A D \\odot O lieson C D'
    """
    clauses = []
    for first, *labels in _clauses(caption):
        rim = labels.index("lieson") + 1 if "lieson" in labels else len(labels)
        is_line = first == "Line"
        labels = min(labels, labels[::-1]) if is_line else labels[:rim] + sorted(labels[rim:])
        clauses.append(" ".join([first, *labels]))
    return " ".join(sorted(clauses))


def links_of(caption: str) -> np.ndarray:
    """For each two letters, one of `LINKS`. A′ and A₁ count as A.

    >>> links_of("Line A B C")[:3, :3].tolist()
    [[1, 2, 4], [3, 1, 3], [4, 2, 1]]
    """
    links = np.zeros((len(LETTERS), len(LETTERS)), np.int64)
    for first, *labels in _clauses(caption):
        rows = [LETTERS.index(label[0]) for label in labels if label[0] in LETTERS]
        for one, other in permutations(range(len(rows)), 2) if first == "Line" else ():
            near = FROM_WITHIN if 0 < one < len(rows) - 1 else FROM_AN_END if rows[2:] else WHOLE
            links[rows[one], rows[other]] = near if abs(one - other) == 1 else FURTHER_ON
        links[rows, rows] = WHOLE
    return links
