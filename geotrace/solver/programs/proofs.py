"""UniGeo's proof language: reading a proof, and printing it in two columns."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from geotrace.errors import ProgramError
from geotrace.solver.programs.operators import MAX_STEPS

# UniGeo numbers its reasons without naming them. These names are model-labelled, from their use.
_NAMES = (
    "AAS",
    "converse of the same-side interior angles theorem",
    "isosceles triangle theorem or its converse",
    "all right angles are congruent",
    "vertical angles theorem",
    "substitution",
    "corresponding parts of congruent triangles",
    "definition of congruence",
    "additive property of length",
    "angle sum of a quadrilateral",
    "angles forming a linear pair",
    "transitive property of congruence",
    "alternate exterior angles theorem",
    "SAS",
    "reflexive property of congruence",
    "SAS or SSS similarity",
    "definition of an equilateral triangle",
    "definition of supplementary angles",
    "angle sum of a triangle",
    "definition of a midpoint",
    "acute angles of a right triangle are complementary",
    "AA similarity",
    "alternate interior angles theorem",
    "converse of the alternate interior angles theorem",
    "definition of perpendicular lines",
    "transitive property of equality",
    "properties of addition, subtraction, multiplication and division",
    "additive property of angle measure",
    "corresponding sides of similar triangles",
    "ASA",
    "SSS",
    "opposite sides of a parallelogram",
    "converse of the corresponding angles theorem",
    "corresponding angles theorem",
    "same-side interior angles theorem",
    "definition of an angle bisector",
    "same-side exterior angles theorem",
)
REASONS = {f"R_{index}": name for index, name in enumerate(_NAMES)}

_RELATIONS = {"=": "=", "congruent": "≅", "similar": "∼", "parallel": "∥", "vertical": "⊥"}
_ANGLES = {"C_2": "90°", "C_3": "180°", "C_4": "360°"}
# A statement by the kinds of its tokens: e an element, c a constant, r a relation other than =.
_STATEMENT = re.compile(r"ere|[ec]([+/][ec])*=[ec]([+/][ec])*")
_KINDS = dict.fromkeys(_RELATIONS, "r") | dict.fromkeys(_ANGLES, "c") | {s: s for s in "+/="}


class ProofStep(NamedTuple):
    statement: str
    reason: str


@dataclass(frozen=True)
class Proof:
    """A proof that is well formed. Nothing here checks that its steps follow."""

    steps: tuple[ProofStep, ...]

    def __str__(self) -> str:
        rows = [(f"{i}. {step.statement}", step.reason) for i, step in enumerate(self.steps, 1)]
        rows.insert(0, ("Statement", "Reason (names are model-labelled)"))
        width = max(len(statement) for statement, _ in rows)
        return "\n".join(f"{statement:<{width}} | {reason}" for statement, reason in rows)


def elements_of(question: str) -> list[str]:
    """The entries of a UniGeo question's list of elements.

    >>> elements_of("Prove that W Y ∥ T V . (Elements: ∠ W X Z , T V , )")
    ['∠WXZ', 'TV']
    """
    _, marker, listed = question.rpartition("Elements:")
    if not marker:
        raise ProgramError("the question has no list that begins with 'Elements:'")
    entries = ("".join(entry.split()) for entry in listed.partition(")")[0].split(","))
    return [entry for entry in entries if entry]


def read_proof(program: str, elements: Sequence[str]) -> Proof:
    """Read a proof whose `E_i` is the i-th of `elements`.

    >>> read_proof("R_4 E_0 congruent E_1", ["∠AOB", "∠COD"]).steps
    (ProofStep(statement='∠AOB ≅ ∠COD', reason='vertical angles theorem'),)
    """
    steps: list[list[str]] = []
    for token in program.split():
        if token.startswith("R_") or not steps:
            steps.append([])
        steps[-1].append(token)
    if not steps:
        raise ProgramError("the proof is empty")
    if len(steps) > MAX_STEPS:
        raise ProgramError(f"the proof is longer than the limit of {MAX_STEPS} steps")
    named = {f"E_{index}": element for index, element in enumerate(elements)}
    return Proof(tuple(_read_step(i, tokens, named) for i, tokens in enumerate(steps, 1)))


def _read_step(number: int, tokens: list[str], elements: dict[str, str]) -> ProofStep:
    reason, *statement = tokens
    if reason not in REASONS:
        raise ProgramError(f"step {number} begins with {reason[:20]}, not a reason R_0 to R_36")
    kinds = _KINDS | dict.fromkeys(elements, "e")
    for token in statement:
        if token not in kinds:
            raise ProgramError(
                f"step {number} has {token[:20]}, which is neither a symbol of the proof "
                f"language nor one of the {len(elements)} elements"
            )
    if not _STATEMENT.fullmatch("".join(kinds[token] for token in statement)):
        raise ProgramError(f"step {number} is not a statement: it must relate two things, once")
    words = _RELATIONS | _ANGLES | elements
    return ProofStep(" ".join(words.get(token, token) for token in statement), REASONS[reason])
