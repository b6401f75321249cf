"""Well-formed programs, as an automaton over their words that beams can be held to."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from geotrace.algebra.expression import Unknown, walk
from geotrace.errors import FactError
from geotrace.figure.grammar import parse_expression
from geotrace.solver.programs import CONSTANTS, OPERATORS

MOST_NUMBERS = MOST_UNKNOWNS = 16
MOST_STEPS, MOST_OPERANDS = 12, 10
MOST_WORDS = MOST_STEPS * (1 + MOST_OPERANDS) + len(["Get", "V0"])
# PGPS9K's language takes any literal; these are the ones that theorems call for.
LITERALS = tuple(
    f"C{value}"
    for value in (0, 0.5, *range(1, 13), 30, 45, 60, 90, 108, 120, 135, 180, 270, 360, 540, 720)
)
LETTERS = tuple("abcdefghijklmnopqrstuvwxyz")
PROGRAM_WORDS = (
    *(name for table in OPERATORS.values() for name in table),
    *CONSTANTS,
    *LITERALS,
    *LETTERS,
    *(f"{kind}{gap}{i}" for kind in "NV" for gap in ("", "_") for i in range(MOST_NUMBERS)),
)


class State(NamedTuple):
    """The open step's operator and its count of operands, the steps begun, and the Vs in use."""

    operator: str = ""
    operands: int = 0
    steps: int = 0
    unknowns: int = 0


class ProgramGrammar:
    """The programs, in either language, that use only the numbers and letters a problem has.

    >>> grammar = ProgramGrammar(["50"])
    >>> grammar.admits("g_minus C_3 N_0 g_half V_0"), grammar.admits("Sum N0 N1 C180 Get x")
    (True, False)
    """

    start = State()

    def __init__(self, numbers: Sequence[str], renamed: Mapping[str, str] | None = None) -> None:
        """`renamed` gives the letter that programs use for each unknown in the numbers."""
        self._count = min(len(numbers), MOST_NUMBERS)
        letters = sorted({letter for number in numbers for letter in letters_of(number)})
        self._letters = (
            letters if renamed is None else [renamed[n] for n in letters if n in renamed]
        )

    def moves(self, state: State) -> dict[str, State]:
        """The words that may come next, and the state after each."""
        if not state.operator:
            return self._steps(state, [*OPERATORS["geoqa"], *_EQUATIONS])
        calculation = state.operator in OPERATORS["geoqa"]
        arities = OPERATORS["geoqa" if calculation else "pgps9k"][state.operator].arities
        moves = {}
        if state.operands < min(arities[-1], MOST_OPERANDS):
            after = state._replace(operands=state.operands + 1)
            moves = self._values(after) if calculation else self._terms(after)
        if state.operands in arities and state.operator != "Get":
            if state.steps < MOST_STEPS:
                moves |= self._steps(state, OPERATORS["geoqa"] if calculation else _EQUATIONS)
            if not calculation and (state.unknowns or self._letters):
                moves |= self._steps(state, ["Get"])
        return moves

    def accepts(self, state: State) -> bool:
        """Whether a program may end here."""
        if operator := OPERATORS["geoqa"].get(state.operator):
            return state.operands in operator.arities
        return state.operator == "Get" and state.operands == 1

    def admits(self, program: str) -> bool:
        """Whether the whole program is well formed."""
        state = self.start
        for word in program.split():
            moves = self.moves(state)
            if word not in moves:
                return False
            state = moves[word]
        return self.accepts(state)

    def _steps(self, state: State, operators: Iterable[str]) -> dict[str, State]:
        return {name: State(name, 0, state.steps + 1, state.unknowns) for name in operators}

    def _values(self, after: State) -> dict[str, State]:
        numbers = (f"N_{i}" for i in range(self._count))
        results = (f"V_{i}" for i in range(after.steps - 1))
        return dict.fromkeys([*numbers, *results, *CONSTANTS], after)

    def _terms(self, after: State) -> dict[str, State]:
        moves = dict.fromkeys([*self._letters, *(f"V{i}" for i in range(after.unknowns))], after)
        if after.operator != "Get":
            # By its last step a program must have an unknown, or it could never end in a Get.
            if moves or after.steps < MOST_STEPS:
                moves |= dict.fromkeys([*(f"N{i}" for i in range(self._count)), *LITERALS], after)
            # Published programs do not always bring in their unknowns in order.
            for new in range(after.unknowns, MOST_UNKNOWNS):
                moves[f"V{new}"] = after._replace(unknowns=new + 1)
        return moves


_EQUATIONS = [name for name in OPERATORS["pgps9k"] if name != "Get"]


def letters_of(number: str) -> list[str]:
    """The unknowns in one of a problem's numbers that a program can name.

    >>> letters_of("3x + 2y")
    ['x', 'y']
    """
    try:
        nodes = walk(parse_expression(re.sub(r"(?<=\d)m$", "*m", number)))
    except FactError:
        return []
    return sorted({n.name for n in nodes if isinstance(n, Unknown) and n.name in LETTERS})
