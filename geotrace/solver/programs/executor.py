"""Reading and running a program in either language."""

from __future__ import annotations

import math
import re
import time
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from numbers import Real as PlainNumber

from geotrace.algebra.budget import Budget
from geotrace.algebra.expression import Expression, Measure, Number, walk
from geotrace.algebra.real import Real
from geotrace.errors import FactError, ProgramError
from geotrace.figure.grammar import parse_expression
from geotrace.solver.programs.equations import StepError, solve
from geotrace.solver.programs.operators import CONSTANTS, MAX_STEPS, OPERATORS, Language, Operator
from geotrace.solver.programs.terms import EquationSystem, Term

TIME_LIMIT = 10.0  # seconds
# Solving may handle this many terms of equations: twice what the longest chain of steps needs.
MAX_WORK = 150_000
# An error quotes this many characters of a step or a token.
QUOTED = 60

_OPERAND: dict[Language, re.Pattern[str]] = {
    "geoqa": re.compile(r"[NVC]_[0-9]{1,4}"),
    "pgps9k": re.compile(
        r"[NV][0-9]{1,4}|C-?[0-9]{1,30}(\.[0-9]{1,30})?|[a-zα-ω][₀-₉]*|\\[a-z]{2,8}"
    ),
}


@dataclass(frozen=True)
class Result:
    """A program's answer, with its closed form if it has one."""

    value: float
    exact: str | None
    language: Language


@dataclass(frozen=True)
class _Step:
    operator: Operator
    operands: list[str]


def execute(
    program: str, numbers: Sequence[str | float] = (), time_limit: float = TIME_LIMIT
) -> Result:
    r"""Run a program on a problem's numbers. Its operators tell its language.

    >>> execute("g_minus C_3 N_0 g_half V_0", [50]).value
    65.0
    >>> execute("Gougu V0 N0 N1 Get V0", ["4", r"\frac{16}{2}"]).exact
    '4√3'
    """
    deadline = time.monotonic() + time_limit
    language, steps = _read(program)
    if isinstance(numbers, str | bytes) or not isinstance(numbers, Sequence):
        raise ProgramError("the numbers must be a list, such as [50, '3x+20']")
    try:
        run = _calculate if language == "geoqa" else _solve
        answer = run(steps, numbers, deadline)
    except StepError as error:
        raise _error(steps, error.step, error.cause) from None
    except TimeoutError as error:
        raise _error(steps, error.args[0], f"ran past the time limit of {time_limit:g} s") from None
    return Result(answer.value + 0.0, answer.closed_form(), language)


def _quote(text: object) -> str:
    line = " ".join(str(text).split())
    return line if len(line) <= QUOTED else line[:QUOTED] + "…"


def _error(steps: list[_Step], index: int, cause: str) -> ProgramError:
    text = " ".join([steps[index].operator.name, *steps[index].operands])
    return ProgramError(f"step {index + 1} ({_quote(text)}) {cause}")


def _read(program: str) -> tuple[Language, list[_Step]]:
    if not isinstance(program, str):
        raise ProgramError("a program must be text, such as 'g_minus C_3 N_0'")
    tokens = program.replace("\ufeff", " ").split()
    if not tokens:
        raise ProgramError("the program is empty")
    if re.fullmatch(r"R_\d+", tokens[0]):
        raise ProgramError(f"step 1 ({_quote(tokens[0])}) begins a proof, which has no value")
    language: Language = "geoqa" if tokens[0] in OPERATORS["geoqa"] else "pgps9k"
    steps: list[_Step] = []
    for token in tokens:
        if token in OPERATORS[language]:
            steps.append(_Step(OPERATORS[language][token], []))
            if len(steps) > MAX_STEPS:
                raise ProgramError(f"the program is longer than the limit of {MAX_STEPS} steps")
        elif steps and _OPERAND[language].fullmatch(token):
            steps[-1].operands.append(token)
        elif any(token in table for table in OPERATORS.values()):
            raise ProgramError(f"step {len(steps) + 1} ({token}) is in the other program language")
        elif steps and len(steps[-1].operands) < steps[-1].operator.arities[0]:
            raise _error(steps, len(steps) - 1, f"needs an operand, and {_quote(token)} is not one")
        else:
            raise ProgramError(f"step {len(steps) + 1} has the unknown operator {_quote(token)}")
    for index, step in enumerate(steps):
        arities, count = step.operator.arities, len(step.operands)
        if count not in arities:
            wanted = f"{arities[0]} to {arities[-1]}" if len(arities) > 1 else str(arities[0])
            fault = "is missing an operand" if count < arities[0] else "has too many operands"
            raise _error(steps, index, f"{fault}: it takes {wanted}, not {count}")
    return language, steps


def _calculate(steps: list[_Step], numbers: Sequence[str | float], deadline: float) -> Real:
    values = dict(CONSTANTS)
    for index, step in enumerate(steps):
        if time.monotonic() > deadline:
            raise TimeoutError(index)
        try:
            for token in step.operands:
                if token[0] == "N" and token not in values:
                    value = EquationSystem().read(_number(token, numbers, index)).value
                    if value is None:
                        raise StepError(index, f"needs a plain number, but {token} has an unknown")
                    values[token] = value
                elif token not in values:
                    raise StepError(index, f"uses {token}, which has no value at that step")
            values[f"V_{index}"] = step.operator.meaning(*(values[t] for t in step.operands))
        except (ArithmeticError, ValueError) as error:
            raise StepError(index, error) from None
    return values[f"V_{len(steps) - 1}"]


def _solve(steps: list[_Step], numbers: Sequence[str | float], deadline: float) -> Real:
    asked = [index for index, step in enumerate(steps) if step.operator.name == "Get"]
    if not asked:
        raise StepError(len(steps) - 1, "ends the program, but no Get names the answer")
    system = EquationSystem()
    terms: dict[str, Term] = {}
    for system.step, step in enumerate(steps):
        try:
            for token in step.operands:
                if time.monotonic() > deadline:
                    raise TimeoutError(system.step)
                if token not in terms:
                    terms[token] = _term(token, numbers, system)
            meaning = step.operator.meaning(*(terms[token] for token in step.operands))
            if system.step == asked[-1]:
                goal = system.named(meaning)
            elif system.step not in asked:
                system.require(*meaning)
        except (ArithmeticError, ValueError) as error:
            raise StepError(system.step, error) from None
    system.step = asked[-1]
    return solve(system, goal, Budget(MAX_WORK, deadline))


def _term(token: str, numbers: Sequence[str | float], system: EquationSystem) -> Term:
    if token[0] == "N":
        return system.read(_number(token, numbers, system.step, letters=True))
    if token[0] == "C":
        return system.constant(Real.of(Fraction(token[1:])))
    if token[0] == "V":
        return system.unknown(token)
    return system.read(_expression(token, token, system.step))


def _number(
    token: str, numbers: Sequence[str | float], step: int, letters: bool = False
) -> Expression:
    """One of the problem's numbers. Where there are `letters`, 2m is twice m, not two metres."""
    index = int(token.lstrip("N_"))
    if index >= len(numbers):
        count = {0: "no numbers", 1: "only 1 number"}.get(len(numbers))
        raise StepError(step, f"uses {token}, but has {count or f'only {len(numbers)} numbers'}")
    number = numbers[index]
    if isinstance(number, str):
        return _expression(re.sub(r"(?<=\d)m$", "*m", number) if letters else number, token, step)
    if isinstance(number, bool) or not isinstance(number, PlainNumber) or not math.isfinite(number):
        raise StepError(step, f"uses {token}, but {_quote(number)} is not a number")
    return Number(Fraction(str(number)))


_parsed = lru_cache(maxsize=1024)(parse_expression)


def _expression(text: str, token: str, step: int) -> Expression:
    try:
        expression = _parsed(text)
    except FactError as error:
        raise StepError(step, f"cannot use {token}: {error}") from None
    if any(isinstance(node, Measure) for node in walk(expression)):
        raise StepError(step, f"uses {token}, but {_quote(text)} is not a number")
    return expression
