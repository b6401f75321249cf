"""Words that describe a picture, and shapes that plainly stand out in it."""

# A table is easier to read with one problem to a line.
# ruff: noqa: E501

from dataclasses import replace
from math import pi

import pytest
from test_pictured_things import curve, drawn

import geotrace
from geotrace.figure.figure import Region
from geotrace.figure.geometry import Arc, Circle, Point, polar


def fill(*corners, hole=()):
    holes = (tuple(Point(*corner) for corner in hole),) if hole else ()
    return Region(tuple(Point(*corner) for corner in corners), holes, "#cccccc")


def unlettered(figure):
    return replace(figure, points=tuple(replace(p, labelled=False) for p in figure.points))


BOX = {"A": (50, 350), "B": (350, 350), "C": (350, 50), "D": (50, 50)}
MIDDLES = {"E": (200, 350), "F": (350, 200), "G": (200, 50), "H": (50, 200)}
HOUSE = drawn(
    {"A": (50, 400), "B": (350, 400), "C": (350, 190), "D": (50, 190), "E": (200, 70), "F": (200, 190)},
    "AB BC CD DA CE DE",
    *("AB = 10 m", "BC = 7 m", "EF = 4 m"),
    dashed="EF",
)  # fmt: skip
SPOKES = {name: polar(Point(200, 200), 150, 72 * k) for k, name in enumerate("ABCDE")}
HOLE = {"A": (170, 170), "B": (230, 170), "C": (230, 230), "D": (170, 230)}
# fmt: off
FIGURES = {
    "house": unlettered(HOUSE),
    "lettered house": HOUSE,
    "arrow": unlettered(drawn(
        {"A": (40, 150), "B": (280, 150), "C": (280, 90), "D": (400, 195), "E": (280, 300), "F": (280, 240), "G": (40, 240)},
        "AB BC CD DE EF FG GA", "AB = 8", "GA = 3", "BC = 2", "EF = 2", "distance(D, BC) = 4",
    )),
    "crossing": drawn({"A": (40, 200), "B": (360, 200), "C": (100, 330), "D": (300, 70), "O": (200, 200)}, "AB CD", "∠DOB = 53"),
    "quarters": drawn(
        BOX | MIDDLES, "AB BC CD DA", "AB = 14",
        arcs=tuple(Arc(Point(*BOX[name]), 150, 90 * k, 90 * k + 90) for k, name in enumerate("ABCD")),
        regions=(fill(*(p for k, name in enumerate("ABCD") for p in curve(BOX[name], 150, 90 * k + 90, 90 * k)[:-1])),),
    ),
    "cells": drawn(
        BOX | {"E": (250, 350), "F": (350, 150), "G": (250, 50), "H": (50, 150), "O": (250, 150)}, "AB BC CD DA EG FH",
        "area(AEOH) = 40", "area(EBFO) = 20", "area(HOGD) = 14", regions=(fill((250, 150), (350, 150), (350, 50), (250, 50)),),
    ),
    "window panes": drawn(BOX | MIDDLES | {"O": (200, 200)}, "AB BC CD DA EG FH", "AB = 18"),
    "pie": drawn(
        SPOKES | {"O": (200, 200)}, "OA OB OC OD OE", "OA = 10", circles=(Circle(Point(200, 200), 150),),
        regions=(fill((200, 200), *curve((200, 200), 150, 0, 144)),),
    ),
    "bitten": drawn(
        {"O": (200, 200), "A": (350, 200), "B": polar(Point(200, 200), 150, 80)}, "OA OB", "OA = 9", "∠AOB = 80",
        arcs=(Arc(Point(200, 200), 150, 80, 360),), regions=(fill((200, 200), *curve((200, 200), 150, 80, 360)),),
    ),
    "grown": drawn(
        {"A": (40, 200), "B": (280, 200), "C": (280, 60), "D": (40, 60), "E": (340, 200), "F": (340, 60)}, "AE DF AD BC EF",
        "AB = 12 m", "BE = 3 m", regions=(fill((280, 200), (340, 200), (340, 60), (280, 60)),),
    ),
    "token": drawn(
        HOLE | {"O": (200, 200)}, "AB BC CD DA", "AB = 4", "diameter(circle) = 20", circles=(Circle(Point(200, 200), 150),),
        regions=(fill(*curve((200, 200), 150, 0, 360)[:-1], hole=HOLE.values()),),
    ),
    "trapezoid": unlettered(drawn(
        {"A": (40, 240), "B": (440, 240), "C": (320, 80), "D": (160, 80), "E": (210, 240)}, "AB BC CD DA DE CE", "AB = 10", "CD = 4",
        regions=(fill((160, 80), (320, 80), (210, 240)),),
    )),
}
VERIFIED = [
    ("house", "Find the area of the figure.", 90),
    ("house", "The diagram shows the side view of a barn. Find the area of the figure.", 90),
    ("arrow", "The sign is made up of a rectangle and a triangle. What is its area?", 38),
    ("crossing", "Two straight lines overlap and share a vertex. Find ∠AOC.", 53),
    ("quarters", "Four identical quarter circles are drawn in a square. Find the shaded area.", 196 - 49 * pi),
    ("cells", "A rectangle is divided into four small rectangles. Find the area of the shaded rectangle.", 7),
    ("cells", "ABCD, AEOH and OFCG are rectangles. Find the area of the shaded rectangle OFCG.", 7),
    ("window panes", "ABCD is composed of four identical small squares. Find the side length of each small square.", 9),
    ("pie", "A circle is divided into 5 equal parts. Find the shaded area.", 40 * pi),
    ("bitten", "A sector is cut out of a round cake. Find the area of the remaining part.", 63 * pi),
    ("token", "A coin has a square hole in the middle. Find the area of the coin.", 100 * pi - 16),
    ("trapezoid", "The area of the triangle is 8. Find the area of the trapezoid.", 28),
]
NOT_VERIFIED = [
    ("lettered house", "Find the area of the figure."),
    ("house", "Look at the lower part. Find the area."),
    ("house", "There is a door in the middle. Find the area of the wall."),
    ("house", "The bottom edge of the garden lies along a river. How much fence is needed?"),
    ("house", "Two identical figures overlap. Find the area of the figure."),
    ("crossing", "Two circles overlap and share a vertex beside the wibble. Find ∠AOC."),
    ("quarters", "A small circle is cut out of the shaded part. Find the shaded area."),
    ("bitten", "The shaded sector is cut from a circle. Find the area of the remaining part."),
    ("window panes", "In the square, the area of the leaf-shaped shaded part is ( ) cm²."),
]
# fmt: on


@pytest.mark.parametrize(("name", "question", "answer"), VERIFIED)
def test_what_the_picture_bears_out_raises_no_doubt(name, question, answer):
    solution = geotrace.solve(FIGURES[name], question)
    assert (solution.answer, solution.status) == (pytest.approx(answer), "verified")


@pytest.mark.parametrize(("name", "question"), NOT_VERIFIED)
def test_words_that_could_change_what_is_asked_bar_verifying(name, question):
    assert geotrace.solve(FIGURES[name], question).status != "verified"


def test_a_shape_that_is_drawn_with_what_it_gains_is_the_bare_part():
    question = "If the length of a rectangle is increased by 3 m, its area increases by 21 m². What was the original area?"
    solution = geotrace.solve(FIGURES["grown"], question)
    assert (solution.answer, solution.status) == (pytest.approx(84), "unverified")


def test_a_letter_by_an_arc_is_its_length_where_the_question_says_so():
    figure = replace(FIGURES["bitten"], arcs=(), regions=(), circles=(Circle(Point(200, 200), 150),), facts=("OA = 9", "∠AOB = 80", "arc AB = t"))  # fmt: skip
    assert geotrace.solve(figure, "Find the length t of the arc.").answer == pytest.approx(4 * pi)
