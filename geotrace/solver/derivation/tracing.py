"""Tracing a result back to few and simple claims.

Which rows of a table to combine is a linear programme over their costs. A row's true cost is
that of everything behind it, and is worked out only once the row has been chosen.
"""

from __future__ import annotations

from collections import defaultdict

import numpy as np

from geotrace.algebra.budget import Budget
from geotrace.solver.derivation.claims import CANCELLED, Claim
from geotrace.solver.derivation.tables import CONSTANT, Grounds, Implied, Row, Table, Vector

# The programme is solved as non-negative least squares with the cost as one more equation,
# weighted so lightly that the others hold first.
COST_WEIGHT = 1e-4
NEGLIGIBLE = 1e-4
# A shorter proof is a nicety: so much work is spent on it, and so many programmes on one choice.
MAX_WORK = 30_000
ROUNDS = 5
# A programme of more work than this takes three times as long as its size suggests.
LARGE = 2000
# A row that says just what is wanted is taken at once if it costs no more steps than this.
CHEAP = 2.0


class Tracer:
    """Chooses the rows behind each implied vector, once."""

    def __init__(self, budget: Budget) -> None:
        self._budget = budget
        self._chosen: dict[Implied, list[Row]] = {}
        self._behind: dict[Claim, dict[Claim, None]] = {}
        self._priced: set[Row] = set()
        self._spent = 0

    def support(self, grounds: Grounds) -> list[Claim]:
        """The claims from which these grounds follow by algebra alone."""
        claims: dict[Claim, None] = {}
        seen: set[Row] = set()

        def visit(items: Grounds) -> None:
            for item in items:
                if isinstance(item, Claim):
                    claims[item] = None
                    continue
                if item not in self._chosen:
                    self._chosen[item] = self._choose(item)
                for row in self._chosen[item]:
                    if row not in seen:
                        seen.add(row)
                        visit(row.grounds)

        visit(grounds)
        return list(claims)

    def closure(self, claims: list[Claim]) -> dict[Claim, None]:
        """The claims, with all those behind the conditions of their theorems."""
        found = dict.fromkeys(claims)
        for claim in claims:
            if claim not in self._behind:
                needs = claim.inference.needs if claim.inference else []
                self._behind[claim] = self.closure([c for _, g in needs for c in self.support(g)])
            found |= self._behind[claim]
        return found

    def _price(self, row: Row) -> float:
        if row not in self._priced:
            self._priced.add(row)
            claims = self.closure(self.support(row.grounds))
            row.cost = sum(c.inference.cost if c.inference else c.cost for c in claims)
        return row.cost

    def _choose(self, implied: Implied) -> list[Row]:
        target = implied.vector
        wanted = target.keys() - {CONSTANT}
        if not wanted:
            return []
        rows = implied.table.rows[: implied.count]
        self._budget.spend(len(rows) // 3)
        alone = [r for r in rows if r.vector.keys() >= wanted and _proportional(r.vector, target)]
        alone.sort(key=lambda row: row.cost)
        is_tired = self._spent > MAX_WORK
        if alone and (is_tired or self._price(alone[0]) <= CHEAP):
            return alone[:1]
        programme = _Programme(_relevant(rows, wanted), target)
        if is_tired:
            return list(self._solve(programme))
        options = [alone[:1]] if alone else []
        for _ in range(ROUNDS):
            chosen = self._solve(programme)
            options.append(list(chosen))
            estimate = sum(row.cost for row in chosen)
            if self._spent > MAX_WORK or sum(map(self._price, chosen)) <= estimate + CANCELLED:
                break
        # The programme undercounts a row of which it takes a fraction, so try without each.
        for row in [row for row, share in chosen.items() if share < 0.9]:
            other = list(self._solve(programme, without=row)) if self._spent <= MAX_WORK else []
            if other and sum(row.cost for row in other) < min(map(self._total, options)):
                options.append(other)
        return min(options, key=self._total)

    def _total(self, rows: list[Row]) -> float:
        return sum(map(self._price, rows))

    def _solve(self, programme: _Programme, without: Row | None = None) -> dict[Row, float]:
        work = 30 + programme.matrix.size * len(programme.matrix) // 30_000
        self._spent += work
        self._budget.spend(work if work < LARGE else 3 * work)
        shares = programme.shares(without)
        chosen = {row: share for row, share in shares.items() if share > NEGLIGIBLE}
        check = Table()
        for row in chosen:
            check.add(row)
        if check.reduce(programme.target).keys() <= {CONSTANT}:
            return chosen
        return {} if without else shares


class _Programme:
    """The rows as the columns of a matrix, each once with either sign."""

    def __init__(self, rows: list[Row], target: Vector) -> None:
        self.rows, self.target = rows, target
        vectors = [*(row.vector for row in rows), target]
        lines = {c: i for i, c in enumerate(sorted({c for v in vectors for c in v} | {CONSTANT}))}
        matrix = np.zeros((len(lines), len(vectors)))
        for j, vector in enumerate(vectors):
            for column, c in vector.items():
                matrix[lines[column], j] = c
        # The first line is the constants', which follow from the rest. It takes the costs instead.
        matrix[0] = 0
        matrix /= np.abs(matrix).max(axis=0)
        self.matrix, self.wanted = np.hstack([matrix[:, :-1], -matrix[:, :-1]]), matrix[:, -1]

    def shares(self, without: Row | None) -> dict[Row, float]:
        """How much of each row the cheapest combination takes."""
        from scipy.optimize import nnls

        self.matrix[0] = [COST_WEIGHT * row.cost for row in self.rows] * 2
        matrix = (
            self.matrix * ([row is not without for row in self.rows] * 2)
            if without
            else self.matrix
        )
        try:
            solution, _ = nnls(matrix, self.wanted, maxiter=10 * sum(matrix.shape))
        except RuntimeError:
            return dict.fromkeys(self.rows, 1.0)
        totals = solution.reshape(2, -1).sum(axis=0).tolist()
        return {row: share for row, share in zip(self.rows, totals, strict=True) if share > 0}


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
    lone = {column for column, its in holders.items() if len(its) == 1} - seen
    while frontier:
        for row in holders[frontier.pop()]:
            if row not in found and lone.isdisjoint(row.vector):
                found.add(row)
                frontier += row.vector.keys() - seen
                seen.update(row.vector)
    return [row for row in rows if row in found]
