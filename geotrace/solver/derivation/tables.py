"""Linear elimination that keeps its rows, so that a consequence can be traced back to them."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass

from geotrace.solver.derivation.claims import CANCELLED, Claim, accumulate

# A linear combination that is zero: a coefficient for each column, and one for CONSTANT.
Vector = dict[int, float]
CONSTANT = -1

# What a row that was itself deduced is taken to cost, in steps, before it is explained.
DEDUCED_COST = 2.0


@dataclass(eq=False)
class Implied:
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
                if column in total:
                    accumulate(total, column, c)
                elif c:
                    total[column] = c
                continue
            for free, d in form.items():
                if free in total:
                    accumulate(total, free, c * d)
                elif amount := c * d:
                    total[free] = amount
        return total

    def holds(self, vector: Vector) -> bool:
        rest = self.reduce(vector)
        return abs(rest.pop(CONSTANT, 0.0)) < CANCELLED and not rest

    def implied(self, vector: Vector) -> Implied:
        return Implied(self, vector, len(self.rows))

    def add(self, row: Row, keep_redundant: bool = True) -> bool:
        """Take in a row, and tell whether it was news. A redundant one may shorten a proof."""
        rest = self.reduce(row.vector)
        columns = list(rest)
        if CONSTANT in rest:
            columns.remove(CONSTANT)
        if columns or (keep_redundant and abs(rest.get(CONSTANT, 0.0)) < CANCELLED):
            self.rows.append(row)
        if not columns:
            return False
        users = self._users
        pivot = columns[0]
        if len(columns) > 1:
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
