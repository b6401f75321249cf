import math
import re

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from geotrace.errors import ProgramError
from geotrace.solver.programs import OPERATORS, closed_form, execute, read_proof
from geotrace.solver.programs.numerical import _newton

WORKED = [
    ("g_equal N_0", [7], "7"),
    ("g_double N_0 g_half V_0 g_half V_1", [7], "3.5"),
    ("g_add N_0 N_1", [0.1, 0.2], "0.3"),
    ("g_minus N_0 C_3", [50], "130"),
    ("g_mul N_0 C_6", [10], "6.18"),
    ("g_divide N_0 N_1", [1, 3], "1/3"),
    ("g_sin C_1 g_mul V_0 N_0", [8], "4√3"),
    ("g_cos N_0", [15], "√2/4 + √6/4"),
    ("g_tan N_0", [75], "2 + √3"),
    ("g_asin N_0", [0.5], "30"),
    ("g_acos N_0 g_minus C_2 V_0 g_tan V_1", ["3/5"], "0.75"),
    ("gougu_add N_0 N_1", [3, 4], "5"),
    ("gougu_minus N_0 N_1", [1, 3], "2√2"),
    ("g_bili N_0 N_1 N_2", [2, 3, 12], "8"),
    ("cal_circle_area N_0 g_half V_0", [5], "25π/2"),
    ("cal_circle_perimeter N_0", [r"2\frac{1}{2}"], "5π"),
    ("cal_cone N_0 N_1 g_divide V_0 C_5", [3, 5], "15"),
    ("Sum N0 N1 C180 Get x", ["3x", "8x+15"], "15"),
    ("Sum N0 N1 C180 Get N1", ["3x", "8x+15"], "135"),
    ("Multiple V0 C0.5 C3 N0 Get V0", [6], "4"),
    ("Equal N0 N1 Get m", ["3m-12", "2m"], "12"),
    ("Ratio N0 V0 C4 Get V0", [2], "0.5"),
    ("Ratio V0 N0 C3 C8 Get V0", [5], "10"),
    ("Ratio C6 C2 V0 C81 Get V0", [], "4"),
    ("Proportion N0 N1 N2 N3 Get x", ["x", "x+2", 3, 4], "6"),
    ("Proportion V0 N0 C9 C4 C2 Get V0", [6], "9"),
    ("Median N0 N1 V0 Get V0", [4, 7], "10"),
    ("Geo_Mean N0 N1 V0 Get V0", [4, 12], "4√3"),
    ("Gougu V0 V0 N0 Get V0", [r"3\sqrt{2}"], "3"),
    ("Gsin N0 V0 C30 Get V0", [4], "8"),
    ("Gcos N0 N1 V0 Get V0", [1, 2], "60"),
    ("Gtan N0 N0 N1 Get x", [2, "x+5"], "40"),
    ("Cos_Law N0 N1 N2 V0 Get V0", [7, 3, 5], "120"),
    ("Cos_Law N0 N1 V0 C60 Get V0", [7, 8], "3"),
    ("Sin_Law C30 N0 C45 V0 Get V0", [2], "2√2"),
    ("Iso_Tri_Ang N0 V0 Get V0", [40], "70"),
    ("Chord2_Ang V0 N0 N1 Get V0", [40, 100], "70"),
    ("TanSec_Ang V0 N0 N1 Get V0", [40, 100], "30"),
    ("Tria_BH_Area C3 C4 V0 Kite_Area V0 C5 V1 Get V1", [], "15"),
    ("Tria_SAS_Area C2 C60 C2 V0 Get V0", [], "√3"),
    ("Para_Area C2 C3 V0 Rect_Area V0 C2 V1 Rhom_Area V1 C2 V2 Get V2", [], "48"),
    ("Trap_Area C2 V0 C4 C20 Get V0", [], "8"),
    ("PRK_Perim C2 V0 C20 Get V0", [], "8"),
    ("Circle_R_Circum V0 N0 Get V0", [9], "9/(2π)"),
    ("Circle_D_Circum C8 C90 V0 Get V0", [], "2π"),
    ("Circle_R_Area V0 N0 Get V0", [r"9\pi"], "3"),
    ("Circle_D_Area C4 V0 N0 Get V0", ["π"], "90"),
    ("ArcSeg_Area C2 C90 V0 Get V0", [], "π - 2"),
    ("Ngon_Angsum V0 V1 Multiple V0 C140 V1 Get V0", [], "9"),
    ("RNgon_B_Area C6 C2 V0 Get V0", [], "6√3"),
    ("RNgon_L_Area C4 C3 V0 Get V0", [], "18"),
    ("RNgon_H_Area C4 C3 V0 Get V0", [], "36"),
    # Solved together.
    ("Sum x y C10 Sum y C4 x Get x", [], "7"),
    ("Sum V0 N0 V1 Gougu V0 N1 V1 Get V1", [2, 4], "5"),
    ("Sum x y C7 Gougu x y C5 Multiple x y V0 Get V0", [], "12"),
    ("Gougu V0 V2 C13 Gougu V1 V2 C15 Sum V0 V1 C14 Get V2", [], "12"),
    ("Sum V0 V1 C100 Sum V0 V1 V2 C180 Get V2", [], "80"),
    ("Multiple V0 C2 V1 Ratio V0 V1 V2 Get V2", [], "0.5"),
    ("Equal N0 N1 Get x", ["x^2+6", "5x"], "2"),
    ("Equal N0 N1 Get x", ["x^2", "x+6"], "3"),
    ("Equal N0 N1 Sum x V0 C4 Equal V0 C1 Get x", ["x^2+6", "5x"], "3"),
    ("Equal N0 N1 Get x", ["x^3+x", 10], "2"),
    ("Equal N0 C3 Get x", [r"\sqrt{x+1}"], "8"),
]


@pytest.mark.parametrize(("program", "numbers", "exact"), WORKED)
def test_worked_program(program, numbers, exact):
    result = execute(program, numbers)
    assert result.exact == exact
    assert result.value == pytest.approx(execute("g_equal N_0", [exact]).value)


def test_every_operator_has_a_worked_program():
    used = {token for program, _, _ in WORKED for token in program.split()}
    assert {name for table in OPERATORS.values() for name in table} <= used


@pytest.mark.parametrize(
    ("program", "numbers", "value"),
    [
        ("ArcSeg_Area C2 V0 N0 Get V0", ["π-2"], 90),
        ("RNgon_L_Area V0 C3 C18 Get V0", [], 4),
        ("Gsin V0 C5 V1 Gcos C3 C5 V1 Get V0", [], 4),
        ("Multiple V0 C2 V1 Sin_Law V0 C1 V1 N0 Get V0", ["√3"], 30),
    ],
)
def test_unknown_inside_a_function(program, numbers, value):
    assert execute(program, numbers).value == pytest.approx(value)


def test_a_value_near_a_closed_form_does_not_get_it():
    assert execute("g_sin N_0", [89.99999999]).exact is None
    assert execute("g_equal N_0", [math.sqrt(48)]).exact != "4√3"
    assert execute("g_asin N_0", ["0.50000000000000000001"]).exact is None
    assert (closed_form(25 * math.pi / 2), closed_form(39.26990817)) == ("25π/2", None)


@pytest.mark.parametrize(
    ("program", "numbers", "message"),
    [
        (" ", [], "empty"),
        ("g_half N_0 g_cube V_0", [1], "step 2 has the unknown operator g_cube"),
        ("g_half N_0 g_add V_0", [1], "step 2 (g_add V_0) is missing an operand"),
        ("g_half N_0 N_0", [1], "step 1 (g_half N_0 N_0) has too many"),
        ("g_half N_1", [1], "step 1 (g_half N_1) uses N_1, but has only 1 number"),
        ("g_half V_0", [], "step 1 (g_half V_0) uses V_0"),
        ("g_half C_7", [], "uses C_7"),
        ("g_half N_0", ["3x"], "has an unknown"),
        ("g_half N_0", [math.nan], "not a number"),
        ("g_half N_0", ["AB"], "not a number"),
        ("g_half N_0", ["9^9^9^9"], "step 1"),
        ("g_half N_0", ["open('f')"], "step 1"),
        ("g_half N_0 Get V0", [1], "step 2 (Get) is in the other"),
        ("g_minus N_0 N_0 g_divide N_0 V_0", [1], "step 2 (g_divide N_0 V_0) divides by zero"),
        ("g_tan C_2", [], "divides by zero"),
        ("g_asin N_0", [2], "no real result"),
        (" ".join(["g_equal C_4"] + [f"g_mul V_{i} V_{i}" for i in range(30)]), [], "too large"),
        ("g_half C_0 " * 201, [], "limit of 200 steps"),
        ("Sum C1 C2 V0", [], "no Get"),
        ("Sum V0 V1 C9 Get V0", [], "step 2 (Get V0) has many solutions"),
        ("Gsin V0 C5 V1 Get V1", [], "many solutions"),
        ("Equal x C1 Equal x C2 Get x", [], "step 2 (Equal x C2) has no solution"),
        ("Sum x y C1 Sum x y C2 Get x", [], "step 2 (Sum x y C2) has no solution"),
        ("Gougu V0 C5 C3 Get V0", [], "step 1 (Gougu V0 C5 C3) has no solution"),
        ("Gsin C5 C3 V0 Get V0", [], "no solution"),
        ("Equal x C0 Ratio C0 x V0 Get x", [], "step 2 (Ratio C0 x V0) divides by zero"),
        ("Ratio C9 C1 C999999999 V0 Get V0", [], "too large"),
    ],
)
def test_bad_program_names_its_fault(program, numbers, message):
    with pytest.raises(ProgramError, match=re.escape(message)):
        execute(program, numbers)


@pytest.mark.parametrize("program", ["g_half C_0", "Equal x C1 Get x"])
def test_time_limit(program):
    with pytest.raises(ProgramError, match="step 1 .* time limit"):
        execute(program, time_limit=-1)


def test_longest_program_runs():
    steps = [f"Gougu V{i} C1 V{i + 1}" for i in range(198)]
    assert execute(f"Equal V0 C1 {' '.join(steps)} Get V198").exact == "√199"


@st.composite
def programs(draw):
    operands = st.sampled_from(["N0", "N1", "N2", "V0", "V1", "x", "C0", "C2", "C90"])
    tokens = []
    for entry in draw(st.lists(st.sampled_from(list(OPERATORS["pgps9k"].values())), max_size=3)):
        count = draw(st.sampled_from(entry.arities[:3]))
        tokens += [entry.name, *(draw(operands) for _ in range(count))]
    return " ".join([*tokens, "Get", draw(operands)])


@given(programs())
@settings(max_examples=120, derandomize=True, deadline=None)
def test_any_program_gives_a_number_or_a_program_error(program):
    try:
        assert math.isfinite(execute(program, ["2x+1", "√3", 5]).value)
    except ProgramError as error:
        assert str(error).startswith("step ")


def test_proof_prints_in_two_columns():
    proof = read_proof("R_10 E_0 + E_1 = C_3 R_24 E_2 vertical E_3", ["∠AOB", "∠BOC", "AC", "OB"])
    assert str(proof).splitlines()[1:] == [
        "1. ∠AOB + ∠BOC = 180° | angles forming a linear pair",
        "2. AC ⊥ OB            | definition of perpendicular lines",
    ]


@pytest.mark.parametrize(
    "proof",
    ["", "E_0 = E_1", "R_37 E_0 = E_1", "R_1", "R_1 E_0 =", "R_1 E_0 = E_2", "R_1 E_0 + E_1"]
    + ["R_1 E_0 = E_1 = E_0", "R_1 E_0 parallel C_2", "R_1 E_0 = E_1 R_2"],
)
def test_malformed_proof_is_refused(proof):
    with pytest.raises(ProgramError):
        read_proof(proof, ["AB", "CD"])


@pytest.mark.filterwarnings("error")
def test_a_search_that_overflows_gives_up_in_silence(capfd):
    def steep(logs):
        return np.array([1.7e308 * np.sign(logs[0]), logs[1] - 1])

    assert _newton(steep, np.zeros(2)) is None
    assert capfd.readouterr() == ("", "")
