"""Linear elimination that can say afterwards which few rows a consequence needs."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from geotrace.solver.derivation.claims import CANCELLED, Claim, accumulate

# A linear combination that is zero: a coefficient for each column, and one for CONSTANT.
Vector = dict[int, float]
CONSTANT = -1

# The cheapest combination of rows is a linear programme. It is solved as non-negative least
# squares with the cost as one more equation, weighted so lightly that the others hold first.
COST_WEIGHT = 1e-4
NEGLIGIBLE = 1e-4
# What a row that was itself deduced is taken to cost, in steps, before it is explained.
DEDUCED_COST = 2.5


class Implied(NamedTuple):
    """A vector that follows from the first `count` rows of a table."""

    table: Table
    vector: Vector
    count: int


Grounds = list[Claim | Implied]


@dataclass(eq=False)
class Row:
    vector: Vector
    grounds: Grounds
    cost: float = DEDUCED_COST


class Table:
    """Rows in reduced form: `forms` gives each pivot column in terms of the free ones.

    Of a row's columns, the one for which `rank` is highest becomes its pivot.
    """

    def __init__(self, rank: Callable[[int], float] | None = None) -> None:
        self.rows: list[Row] = []
        self.forms: dict[int, Vector] = {}
        self._users: dict[int, set[int]] = defaultdict(set)
        self._rank = rank

    def form(self, column: int) -> Vector:
        return self.forms.get(column, {column: 1.0})

    def value(self, column: int) -> float | None:
        form = self.forms.get(column)
        if form is None or len(form) > (CONSTANT in form):
            return None
        return form.get(CONSTANT, 0.0)

    def reduce(self, vector: Vector) -> Vector:
        total: Vector = {}
        for column, c in vector.items():
            form = self.forms.get(column)
            if form is None:
                accumulate(total, column, c)
            else:
                for free, d in form.items():
                    accumulate(total, free, c * d)
        return total

    def holds(self, vector: Vector) -> bool:
        rest = self.reduce(vector)
        return abs(rest.pop(CONSTANT, 0.0)) < CANCELLED and not rest

    def implied(self, vector: Vector) -> Implied:
        return Implied(self, vector, len(self.rows))

    def add(self, row: Row, keep_redundant: bool = True) -> bool:
        """Take in a row, and tell whether it was news. A redundant one may shorten a proof."""
        rest = self.reduce(row.vector)
        columns = [column for column in rest if column != CONSTANT]
        if columns or (keep_redundant and abs(rest.get(CONSTANT, 0.0)) < CANCELLED):
            self.rows.append(row)
        if not columns:
            return False
        users = self._users
        pivot = max(columns, key=self._rank or (lambda column: -len(users[column])))
        scale = -rest.pop(pivot)
        solved = {column: c / scale for column, c in rest.items()}
        changed = [pivot]
        for user in users.pop(pivot, ()):
            form = self.forms[user]
            if (c := form.pop(pivot, None)) is not None:
                changed.append(user)
                for column, d in solved.items():
                    accumulate(form, column, c * d)
        for column in columns:
            if column != pivot:
                users[column].update(changed)
        self.forms[pivot] = solved
        return True

    def cheapest(self, target: Vector, count: int) -> list[Row]:
        """Cheap rows, among the first `count`, of which the target is a combination."""
        wanted = target.keys() - {CONSTANT}
        if not wanted:
            return []
        rows = _relevant(self.rows[:count], wanted)
        alone = [row for row in rows if _proportional(row.vector, target)]
        best = min(alone, key=lambda row: row.cost, default=None)
        if best is not None and (best.cost <= 2 or len(rows) == 1):
            return [best]
        shares = _shares(rows, target)
        chosen = [row for row, share in zip(rows, shares, strict=True) if share > NEGLIGIBLE]
        check = Table()
        for row in chosen:
            check.add(row)
        if check.reduce(target).keys() - {CONSTANT}:
            return [row for row, share in zip(rows, shares, strict=True) if share > 0]
        return chosen


def _proportional(first: Vector, second: Vector) -> bool:
    if first.keys() - {CONSTANT} != second.keys() - {CONSTANT}:
        return False
    ratios = [c / second[column] for column, c in first.items() if column != CONSTANT]
    return max(ratios) - min(ratios) <= CANCELLED * abs(ratios[0])


def _relevant(rows: list[Row], wanted: set[int]) -> list[Row]:
    """The rows linked to the wanted columns, less those with a column that nothing cancels."""
    holders: dict[int, list[Row]] = defaultdict(list)
    for row in rows:
        for column in row.vector:
            holders[column].append(row)
    found: set[Row] = set()
    seen, frontier = {CONSTANT, *wanted}, list(wanted)
    while frontier:
        for row in holders[frontier.pop()]:
            if row not in found and all(
                len(holders[c]) > 1 or c in wanted or c == CONSTANT for c in row.vector
            ):
                found.add(row)
                frontier += row.vector.keys() - seen
                seen.update(row.vector)
    return [row for row in rows if row in found]


def _shares(rows: list[Row], target: Vector) -> np.ndarray:
    from scipy.optimize import nnls

    vectors = [*(row.vector for row in rows), target]
    columns = {c: i for i, c in enumerate(sorted({c for v in vectors for c in v} | {CONSTANT}))}
    matrix = np.zeros((len(columns), len(vectors)))
    for j, vector in enumerate(vectors):
        for column, c in vector.items():
            matrix[columns[column], j] = c
    # The first line is the constants', which follow from the rest. It takes the costs instead.
    matrix[0] = 0
    matrix /= np.abs(matrix).max(axis=0)
    both = np.hstack([matrix[:, :-1], -matrix[:, :-1]])
    both[0] = [COST_WEIGHT * row.cost for row in rows] * 2
    solution, _ = nnls(both, matrix[:, -1], maxiter=50 * both.shape[1])
    return solution.reshape(2, -1).sum(axis=0)


def support(grounds: Iterable[Claim | Implied]) -> list[Claim]:
    """The claims from which these grounds follow by algebra alone."""
    claims: dict[Claim, None] = {}
    seen: set[Row] = set()

    def visit(items: Iterable[Claim | Implied]) -> None:
        for item in items:
            if isinstance(item, Claim):
                claims[item] = None
                continue
            for row in item.table.cheapest(item.vector, item.count):
                if row not in seen:
                    seen.add(row)
                    visit(row.grounds)

    visit(grounds)
    return list(claims)
