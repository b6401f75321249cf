"""Generate a figure, measure facts from it, and ask for another measure.

The solver is shown a bent copy of the figure, so that an answer read off the drawing is wrong.
"""

import cmath
import math
import random
import re
from typing import NamedTuple

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from geotrace import solve
from geotrace.solver.programs import execute

seeded = settings(max_examples=30, derandomize=True, deadline=None, database=None)


class Case(NamedTuple):
    points: dict
    lines: str
    circles: str
    relations: list
    measures: list  # each is needed for the goal
    goal: str


def triangle(rng):
    base = rng.uniform(5, 12)
    first, second = (math.radians(rng.uniform(35, 70)) for _ in range(2))
    apex = cmath.rect(base * math.sin(second) / math.sin(first + second), first)
    return {"A": 0j, "B": complex(base), "C": apex}


def solved_triangle(rng):
    measures, goal = rng.choice(
        [
            (["∠CAB", "∠ABC"], "∠BCA"),
            (["AB", "AC", "∠CAB"], "BC"),
            (["AB", "∠CAB", "∠ABC"], "AC"),
            (["AB", "BC", "AC"], "∠ABC"),
        ]
    )
    return Case(triangle(rng), "AB BC CA", "", [], measures, goal)


def parallel_to_a_side(rng):
    points, share = triangle(rng), rng.uniform(0.3, 0.7)
    points |= {"D": share * points["B"], "E": share * points["C"]}
    return Case(points, "AB BC CA DE", "", ["DE ∥ BC"], ["AD", "DB", "DE"], "BC")


def bisector(rng):
    points = triangle(rng)
    near, far = abs(points["B"]), abs(points["C"])
    points["D"] = (far * points["B"] + near * points["C"]) / (near + far)
    return Case(points, "AB BC CA AD", "", ["AD bisects ∠BAC"], ["∠ABC", "∠ACB"], "∠ADC")


def cyclic_quadrilateral(rng):
    bearings = (math.radians(90 * n + rng.uniform(-25, 25)) for n in range(4))
    points = {"O": 0j} | {n: cmath.rect(6, t) for n, t in zip("ABCD", bearings, strict=True)}
    return Case(points, "AB BC CD DA", "OA", [], ["∠DAB"], "∠BCD")


CASES = st.builds(
    lambda make, seed: make(random.Random(seed)),
    st.sampled_from([solved_triangle, parallel_to_a_side, bisector, cyclic_quadrilateral]),
    st.integers(0, 10**6),
)


def measure(case, name):
    at = [case.points[letter] for letter in name.lstrip("∠")]
    if len(at) == 2:
        return abs(at[0] - at[1])
    return abs(math.degrees(cmath.phase((at[0] - at[1]) / (at[2] - at[1]))))


def facts_of(case):
    return case.relations + [f"{name} = {measure(case, name):.6f}" for name in case.measures]


def ask(sketch, case, facts, mirror=False, letters=None):
    def renamed(text):
        return re.sub("[A-Z]", lambda m: (letters or {}).get(m[0], m[0]), text)

    points = {}
    for name, spot in case.points.items():
        if not case.circles:
            spot = complex(1.1 * spot.real + 0.12 * spot.imag, 0.9 * spot.imag)
        elif name == "C":
            spot *= cmath.rect(1, 0.15)
        elif name == "B":
            spot *= cmath.rect(1, -0.2)
        points[renamed(name)] = (-spot.real if mirror else spot.real, spot.imag)
    figure = sketch(points, renamed(case.lines), renamed(case.circles))
    return solve(figure, f"{renamed(', '.join(facts))}. Find {renamed(case.goal)}.")


@seeded
@given(CASES)
def test_the_answer_is_the_measured_value(sketch, case):
    solution = ask(sketch, case, facts_of(case))
    assert solution.answer == pytest.approx(measure(case, case.goal), rel=1e-4)
    if solution.status == "verified":
        assert execute(solution.program, solution.numbers).value == pytest.approx(solution.answer)


@seeded
@given(CASES, st.permutations("KLMNPQ"), st.booleans(), st.randoms(use_true_random=False))
def test_names_mirroring_and_order_change_nothing(sketch, case, names, mirror, rng):
    facts = facts_of(case)
    rng.shuffle(facts)
    solution = ask(sketch, case, facts, mirror, dict(zip("ABCDEO", names, strict=True)))
    assert solution.answer == pytest.approx(measure(case, case.goal), rel=1e-4)


@seeded
@given(CASES, st.integers(0, 11))
def test_without_a_needed_fact_there_is_no_answer(sketch, case, place):
    facts = facts_of(case)
    del facts[place % len(facts)]
    solution = ask(sketch, case, facts)
    assert (solution.status, solution.answer) == ("unsolved", None)
    assert "do not determine" in solution.reason
