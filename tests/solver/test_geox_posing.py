"""How a problem is put to GeoX, and which programs it may write."""

import json
import math
import os
from pathlib import Path
from random import Random

import pytest

from geotrace.errors import ProgramError
from geotrace.figure.figure import Figure, NamedPoint
from geotrace.figure.geometry import Circle, Point, Segment, polar
from geotrace.language.posing import pose
from geotrace.solver.programs import execute
from geotrace.solver.proposals.grammar import ProgramGrammar
from geotrace.solver.proposals.posing import abridge, abridge_unresolved
from geotrace.solver.proposals.shortening import shortest_chain
from geotrace.solver.proposals.wording import sketch_of


def inscribed(names="OABC", bearings=(220, 320, 100), facts=()):
    """A circle, two radii, and two chords to a third point."""
    spots = [Point(100, 100), *(polar((100, 100), 80, degrees) for degrees in bearings)]
    return Figure(
        200,
        200,
        tuple(NamedPoint(name, *spot) for name, spot in zip(names, spots, strict=True)),
        tuple(Segment(spots[a], spots[b]) for a, b in ((0, 1), (0, 2), (3, 1), (3, 2))),
        (Circle(spots[0], 80),),
        facts=facts,
    )


@pytest.mark.parametrize(
    ("figure", "question"),
    [
        (inscribed(), "∠AOB = 100°. Find ∠ACB."),
        (inscribed("MRQP", (40, 300, 170)), "If angle QMR = 100.0, then angle RPQ is ()"),
        (inscribed(facts=("∠AOB = 100", "∠ACB = x")), "Find x."),
        (inscribed(facts=("∠1 = ∠AOB", "∠2 = ∠BCA")), "∠1 = 100°. Find ∠2."),
    ],
)
def test_one_problem_has_one_brief_however_it_is_lettered_drawn_and_worded(figure, question):
    posed = abridge(pose(figure, question))
    assert (posed.brief, posed.numbers) == ("find ∠ABC ∠AOC obtuse N0 ⊙O A B C", ("100",))


def test_numbers_are_listed_in_the_briefs_order_and_not_the_questions():
    one = abridge(pose(None, "In △ABC, ∠C = 90°, AC = 3 and AB = 5. Find BC."))
    other = abridge(pose(None, "In △PQR, QP = 5, RP = 3 and ∠PRQ = 90°. Find QR."))
    assert (one.brief, one.numbers) == (other.brief, other.numbers)
    assert sorted(one.numbers) == ["3", "5"]


def test_without_the_sketch_nothing_of_the_picture_is_told():
    problem = pose(inscribed(facts=("OA = 7",)), "∠AOB = 100°. Find ∠ACB.")
    posed = abridge(problem)
    assert posed.unsketched == f"find ∠ABC ∠AOC N{posed.numbers.index('100')}"
    assert sketch_of(problem, ["7"]).splitlines()[1:] == ["OA = 7", "Numbers: N0 = 7"]


def test_unknowns_are_renamed_for_the_model_and_back_for_the_user():
    posed = abridge(pose(inscribed(facts=("∠AOB = 4k", "∠ACB = k + x")), "Find k."))
    assert posed.brief.startswith("find x ")
    assert posed.in_own_letters("Equal N0 y Get x") == "Equal N0 x Get k"
    assert ProgramGrammar(posed.numbers, posed.letters).admits("Equal N0 y Get x")


def test_a_goal_that_is_not_in_the_figure_is_posed_in_outline():
    posed = abridge_unresolved(pose(None, "AB ∥ CD and ∠1 = 50°. Find ∠2."))
    assert (posed.brief, posed.numbers) == ("unplaced angle = angle N0 parallel", ("50",))


@pytest.mark.parametrize(
    "program",
    [
        "",
        "g_half",
        "g_half N_0 N_0",
        "g_half N_2",
        "g_half V_0",
        "g_half N_0 Get V0",
        "Sum N0 V0 C180",
        "Sum N0 V0 C180 Get V1",
        "Sum N0 V0 C180 Get y",
        "Gougu N0 V0 Get V0",
        "Get x",
    ],
)
def test_the_grammar_refuses(program):
    assert not ProgramGrammar(["50", "3x"]).admits(program)


def test_whatever_the_grammar_writes_is_read_by_the_executor():
    grammar, rng, ran = ProgramGrammar(["50", "7"]), Random(0), 0
    for _ in range(100):
        state, words = grammar.start, []
        while not grammar.accepts(state) and len(words) < 12:
            moves = grammar.moves(state)
            words.append("Get" if "Get" in moves else rng.choice(sorted(moves)))
            state = moves[words[-1]]
        if grammar.accepts(state):
            try:
                ran += math.isfinite(execute(" ".join(words), ["50", "7"]).value)
            except ProgramError as error:
                assert not any(word in str(error) for word in ("operand", "operator", "uses"))
    assert ran > 20


def test_the_grammar_admits_the_published_programs():
    path = Path(os.environ.get("GEOTRACE_DATA", "")) / "programs" / "unigeo_calculation.json"
    if not path.is_file():
        pytest.skip("set GEOTRACE_DATA to a folder with programs/unigeo_calculation.json")
    for problem in json.loads(path.read_text(encoding="utf-8")).values():
        assert ProgramGrammar([str(n) for n in problem["numbers"]]).admits(problem["program"])


A, B, C = 50.3719, 7.123713, 3.917733


@pytest.mark.parametrize(
    ("answer", "program"),
    [
        (A, "g_equal N_0"),
        (180 - 90 - (180 - 2 * A) / 2 + A, "g_double N_0"),
        (2 * math.sqrt(B * B - C * C), "gougu_minus N_2 N_1 g_double V_0"),
        (B * math.sin(math.radians(A)), "g_sin N_0 g_mul V_0 N_1"),
        (1.2345, None),
    ],
)
def test_the_shortest_chain(answer, program):
    assert shortest_chain({0: A, 1: B, 2: C}, answer) == program


def test_a_program_that_puts_off_its_unknown_can_still_end():
    grammar, words = ProgramGrammar(["50"]), []
    state = grammar.start
    while not grammar.accepts(state):
        moves = grammar.moves(state)
        words.append(next(word for word in ("Sum", "N0", "Get", "V0") if word in moves))
        state = moves[words[-1]]
    assert words[-2:] == ["Get", "V0"]
