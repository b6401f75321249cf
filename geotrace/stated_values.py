"""Show that a quantity has a stated value by working it out, and rounding it as the claim says."""

from __future__ import annotations

import math
from dataclasses import replace

from geotrace.language.instructions import Instructions
from geotrace.language.posing import StatedValue
from geotrace.solver.proving.setting_up import REARRANGING
from geotrace.solver.solution import Solution, Step
from geotrace.writing import rounded

# A value that was worked out is the claimed one if they differ by no more than this share.
SAME = 1e-9


def by_calculation(stated: StatedValue, found: Solution, proof: Solution) -> Solution:
    """The verdict on a stated value, given what was `found` for the quantity. It is that of the
    `proof` of the exact claim, unless the calculation bears the claim out."""
    if found.answer is None or found.text is None:
        return proof
    if proof.status == "proved" and proof.steps[-1].reason.startswith(REARRANGING):
        return proof
    problem, told = stated.finding.problem, stated.finding.instructions
    doubts = [found.reason] if found.reason else []
    assumed = [f.fact for f in found.facts if f.origin == "assumed" and f not in proof.facts]
    if assumed and not doubts:
        doubts.append(f"It rests on what is drawn but not stated: {'; '.join(assumed)}.")
    if told.rounds:
        if not _rounds_to(found.answer, stated.value, told):
            return proof
        last = [Step(f"{found.text} {_to(told)}", f"rounding, from step {len(found.steps)}")]
    elif math.isclose(found.answer, stated.value, rel_tol=SAME, abs_tol=SAME):
        last = [Step(found.text, f"as was to be shown, from step {len(found.steps)}")]
        if problem.points and not problem.is_sketch and proof.status != "proved" and not doubts:
            doubts.append("The value is right for the figure as drawn, but no proof was found.")
    elif stated.places and _rounds_to(found.answer, stated.value, Instructions(stated.places)):
        last, exactly = [], rounded(found.answer, None, Instructions(places=stated.places + 3))
        doubts.append(
            f"The value is {exactly}, so the claim is true only "
            f"{_to(Instructions(stated.places))}, which the question does not say."
        )
    else:
        return proof
    if doubts and proof.status == "proved":
        return proof
    return replace(
        found,
        status="unverified" if doubts else "proved",
        reason=" ".join(doubts) or None,
        steps=(*found.steps, *last),
        answer=None,
        exact=None,
        choice=None,
        program=None,
        numbers=(),
        text=None,
        unit=None,
    )


def _rounds_to(value: float, claimed: float, told: Instructions) -> bool:
    return math.isclose(float(rounded(value, None, told)), claimed, rel_tol=SAME)


def _to(told: Instructions) -> str:
    """
    >>> _to(Instructions(places=1)), _to(Instructions(places=-1))
    ('to 1 decimal place', 'to the nearest 10')
    """
    if told.figures is not None:
        return f"to {told.figures} significant figure{'s' * (told.figures > 1)}"
    assert told.places is not None
    if told.places > 0:
        return f"to {told.places} decimal place{'s' * (told.places > 1)}"
    return f"to the nearest {10**-told.places if told.places else 'whole number'}"
