"""Words that pick out, use or change what a picture shows, and things that it does not show."""

# A table is easier to read with one problem to a line.
# ruff: noqa: E501

from math import pi

import pytest

import geotrace
from geotrace.figure.figure import Figure, NamedPoint, Region
from geotrace.figure.geometry import Arc, Circle, Point, Segment, polar


def drawn(spots, lines, *facts, dashed="", **more):
    points = {name: Point(*spot) for name, spot in spots.items()}
    segments = [
        Segment(points[run[0]], points[run[-1]], dashed=run in dashed.split())
        for run in f"{lines} {dashed}".split()
    ]
    named = tuple(NamedPoint(name, *spot) for name, spot in points.items())
    return Figure(500, 500, points=named, segments=tuple(segments), facts=facts, **more)


def curve(center, radius, start, end):
    return [polar(Point(*center), radius, start + (end - start) * k / 24) for k in range(25)]


SQUARE = {"A": (50, 350), "B": (350, 350), "C": (350, 50), "D": (50, 50)}
FOLDED = {"A": (40, 40), "B": (440, 40), "C": (440, 300), "D": (40, 300), "E": (40, 184), "F": (240, 300), "G": (140, 127)}  # fmt: skip
RIGHT = ("AB ⊥ BC", "BC ⊥ CD", "CD ⊥ DA")
FIGURES = {
    # A square of side 12, shaded outside the quarter circle about A.
    "corner": drawn(
        SQUARE,
        "AB BC CD DA",
        *("AB = 12 cm", *RIGHT),
        arcs=(Arc(Point(50, 350), 300, 0, 90),),
        regions=(Region((Point(350, 50), *curve((50, 350), 300, 90, 0)), (), "#cccccc"),),
    ),
    "rectangle": drawn(
        {"A": (40, 280), "B": (430, 280), "C": (430, 40), "D": (40, 40)},
        "AB BC CD DA",
        *("AB = 13 cm", "BC = 8 cm"),
    ),
    "floor": drawn(
        {"A": (40, 360), "B": (480, 360), "C": (480, 200), "D": (240, 200), "E": (240, 40), "F": (40, 40)},
        "AB BC CD DE EF FA",
        *("AB = 11 m", "BC = 4 m", "EF = 5 m", "FA = 8 m"),
    ),
    "parallelogram": drawn(
        {"A": (40, 160), "B": (400, 160), "C": (490, 40), "D": (130, 40), "E": (130, 160)},
        "AB BC CD DA",
        *("AB = 12 cm", "BC = 5 cm", "DE = 4 cm", "DE ⊥ AB"),
        dashed="DE",
    ),
    "window": drawn(
        {"A": (100, 400), "B": (300, 400), "C": (300, 150), "D": (100, 150)},
        "AB BC CD DA",
        *("AB = 8 dm", "BC = 10 dm"),
        arcs=(Arc(Point(200, 150), 100, 0, 180),),
    ),
    "ring": drawn(
        {"O": (200, 200), "A": (300, 200), "B": (40, 200)},
        "OA",
        *("OA = 5 cm", "OB = 8 cm"),
        circles=(Circle(Point(200, 200), 100), Circle(Point(200, 200), 160)),
    ),
    "wall": drawn(
        {"W": (10, 50), "A": (80, 50), "B": (280, 50), "Z": (350, 50), "C": (280, 250), "D": (80, 250)},
        "WZ BC CD DA",
    ),
    "torn": drawn(
        {"A": (40, 200), "B": (400, 200), "C": (140, 130), "D": (320, 133)},
        "AB AC BD",
        *("∠CAB = 35", "∠DBA = 40"),
    ),
    # The corner D is folded along EF on to G.
    "fold": drawn(FOLDED, "AB BC CFD AE EF EG GF", "∠GFC = 120", dashed="ED"),
    "undashed fold": drawn(FOLDED, "AB BC CFD AED EF EG GF", "∠GFC = 120"),
    "triangle": drawn(
        {"A": (200, 60), "B": (60, 260), "C": (290, 260)},
        "AB BC CA",
        *("∠ABC = 52", "∠BCA = 66"),
    ),
}  # fmt: skip
SHADED = 144 - 36 * pi

# fmt: off
VERIFIED = [
    ("corner", "Calculate the shaded area.", SHADED),
    ("corner", "Find the area that is shaded.", SHADED),
    ("corner", "The shaded part has an area of ( ) cm².", SHADED),
    ("corner", "The area of the shadow is ( ) cm².", SHADED),
    ("corner", "Find the area of the part that is not shaded.", 36 * pi),
    ("corner", "Find the area of the quarter circle.", 36 * pi),
    ("corner", "The blank part is ( ) cm² larger than the shaded part.", 72 * pi - 144),
    ("rectangle", "Draw the biggest possible circle inside the rectangle. Find its radius.", 4),
    ("rectangle", "Cut the largest square from the rectangle. Find the area of the remaining part.", 40),
    ("rectangle", "A square has the same perimeter as rectangle ABCD. Find the side of the square.", 10.5),
    ("rectangle", "A square with a side length of 2 cm is cut from each of the four corners of the rectangle. The remaining area is ( ) cm².", 88),
    ("rectangle", "The length of the rectangle is increased by 3 cm. By how many square centimeters does the area increase?", 24),
    ("floor", "All the corners are right angles. Find the area of the floor.", 64),
    ("floor", "The floor is covered with square tiles of side 50 cm. A total of ( ) tiles are needed.", 256),
    ("floor", "If 0.5 kg of paint is used per square meter, ( ) kg of paint are needed.", 32),
    ("floor", "Each tree occupies 2 square meters. How many trees can be planted?", 32),
    ("parallelogram", "The height of the parallelogram on side BC is ( ) cm.", 9.6),
    ("parallelogram", "If this parallelogram is pulled into a rectangle, the area of the rectangle is ( ) cm².", 60),
    ("window", "The upper part of a window is a semicircle and its lower part is a rectangle. Find the window's area.", 80 + 8 * pi),
    ("window", "Find the area of this ground, which is a rectangle with semicircular ends.", 80 + 8 * pi),
    ("ring", "Find the area of the hole in this washer.", 25 * pi),
    ("ring", "Work out the area of the washer.", 39 * pi),
    ("wall", "A 36 m fence encloses a square plot against a wall. Find the area of the plot.", 144),
    ("torn", "A triangle has one of its corners torn off. Find the angle that was torn off.", 105),
    ("triangle", "Find the exterior angle of triangle ABC at vertex A.", 118),
    ("triangle", "Calculate the degree of ∠A based on the degrees of the other angles.", 62),
    ("triangle", "Observe the figure. Two of the angles are given. Find ∠A.", 62),
    ("fold", "A sheet is folded as shown. Find ∠DFE.", 30),
    ("rectangle", "The length and the width are as shown in the diagram. Find the area of the rectangle.", 104),
    ("rectangle", "The rectangle is translated 5 cm to the right. Find its area after the translation.", 104),
]
# Right, with a guess that the reason states.
UNVERIFIED = [
    ("undashed fold", "A sheet is folded as shown. Find ∠DFE.", 30, "crease"),
    ("triangle", "Calculate the degree of ∠A based on the wibble of the other angles.", 62, "not understood"),
    ("floor", "One tin covers 12 m². How many tins are needed to varnish the floor?", 6, "5.3"),
]
# fmt: on


@pytest.mark.parametrize(("name", "question", "answer"), VERIFIED)
def test_words_about_a_picture_are_followed(name, question, answer):
    solution = geotrace.solve(FIGURES[name], question)
    assert (solution.answer, solution.status) == (pytest.approx(answer), "verified")


@pytest.mark.parametrize(("name", "question", "answer", "reason"), UNVERIFIED)
def test_a_guess_about_a_picture_is_stated(name, question, answer, reason):
    solution = geotrace.solve(FIGURES[name], question)
    assert (solution.answer, solution.status) == (pytest.approx(answer), "unverified")
    assert reason in solution.reason


def test_no_quantity_is_taken_out_of_unread_words_that_make_another_of_it():
    solution = geotrace.solve(
        FIGURES["triangle"], "What is the unheard-of difference that ∠A makes?"
    )
    assert solution.answer is None


def test_the_largest_angle_of_a_figure_may_lie_outside_its_triangle():
    spots = {"A": (100, 300), "B": (250, 300), "C": (100, 40), "D": (400, 300)}
    figure = drawn(spots, "AD BC CA", "∠ABC = 60", "∠BAC = 90")
    assert geotrace.solve(figure, "What is the largest angle in this figure?").status != "verified"
