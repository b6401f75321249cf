"""The public sets' formal languages, on problems of our own."""

import math

import pytest

from geotrace.errors import DataError
from geotrace.solver.construction import construct
from geotrace.solver.formal import problem_from_cdl, problem_from_logic_forms

TRIANGLE = {
    "point_positions": {"K": [0, 90], "L": [120, 90], "M": [40, 0], "N": [62, 90]},
    "line_instances": ["KL", "LM", "MK", "MN", "KN", "NL"],
}


@pytest.mark.parametrize(
    ("text", "diagram", "answer"),
    [
        (
            ["IsMedianOf(Line(M,N),Triangle(K,L,M))", "Find(x)"],
            ["Equals(LengthOf(Line(K, N)), 2x+1)", r"Equals(LengthOf(Line(N, L)), \frac{27}{3})"],
            4,
        ),
        (
            ["Equilateral(Triangle(K,L,M))", "Find(MeasureOf(Angle(1)))"],
            ["Equals(MeasureOf(Angle(M, K, N)), MeasureOf(angle 1))"],
            60,
        ),
        (
            ["Find(AreaOf(Triangle($)))"],
            [
                "Perpendicular(Line(M, N), Line(N, L))",
                "Equals(LengthOf(Line(M, N)), 7)",
                "Equals(LengthOf(Line(K, L)), 10)",
            ],
            35,
        ),
    ],
)
def test_logic_forms(text, diagram, answer):
    drawn = ["PointLiesOnLine(N, Line(K, L))", *diagram]
    record = TRIANGLE | {"text_logic_form": text, "diagram_logic_form": drawn}
    assert construct(problem_from_logic_forms(record)).value == pytest.approx(answer)


def test_an_unknown_form_is_reported():
    record = TRIANGLE | {"text_logic_form": ["Wobbles(Line(K,L))"], "diagram_logic_form": []}
    assert problem_from_logic_forms(record).unread == ("Wobbles(Line(K,L))",)


@pytest.mark.parametrize(("rim", "inscribed", "answer"), [("PQR", "PRQ", 37), ("PRQ", "QRP", 143)])
def test_formal_facts_tell_the_arrangement_by_their_order(rim, inscribed, answer):
    record = {
        "construction_cdl": [f"Cocircular(O,{rim})"],
        "text_cdl": ["Equal(MeasureOfAngle(QOP),74)", "IsCentreOfCircle(O,O)"],
        "image_cdl": [],
        "goal_cdl": f"Value(MeasureOfAngle({inscribed[::-1]}))",
    }
    assert construct(problem_from_cdl(record)).value == pytest.approx(answer)


def test_formal_shapes():
    record = {
        "construction_cdl": ["Shape(KL,LM,MK)"],
        "text_cdl": ["RightTriangle(KLM)", "Equal(LengthOfLine(KL),2*sqrt(3))"],
        "image_cdl": ["Equal(Tan(MeasureOfAngle(MKL)),1/2)"],
        "goal_cdl": "Value(LengthOfLine(LM))",
    }
    assert construct(problem_from_cdl(record)).value == pytest.approx(math.sqrt(3))


@pytest.mark.parametrize("load", [problem_from_cdl, problem_from_logic_forms])
def test_another_kind_of_file_is_refused(load):
    with pytest.raises(DataError):
        load({"name": "something else"})
