"""Words that describe a picture, and shapes that plainly stand out in it."""

# A table is easier to read with one problem to a line.
# ruff: noqa: E501

from dataclasses import replace
from math import pi

import pytest
from test_pictured_things import curve, drawn

import geotrace
from geotrace.figure.figure import Region, Unread
from geotrace.figure.geometry import Arc, Box, Circle, Point, Segment, polar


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
    "parallels": drawn(
        {"A": (20, 100), "B": (420, 100), "C": (20, 260), "D": (420, 260), "E": (260, 100), "F": (180, 260), "G": (300, 20), "H": (140, 340)},
        "AB CD GH", "∠EFD = 63", "∠BEF = x",
    ),
    "half": drawn(
        {"A": (50, 300), "B": (350, 300), "C": (200, 150), "O": (200, 300)}, "AB AC BC", "OC ⊥ AB", dashed="OC",
        arcs=(Arc(Point(200, 300), 150, 0, 180),), regions=(fill((50, 300), (350, 300), (200, 150)),),
    ),
    "slanted": drawn(
        {"A": (40, 260), "B": (340, 260), "C": (420, 80), "D": (120, 80), "E": (120, 260)}, "AB BC CD DA", "EB = 14", "DE = 8", dashed="DE",
    ),
    "row": unlettered(drawn(
        {f"{row}{k}": (20 + 60 * k, y) for row, y in (("P", 100), ("Q", 160)) for k in range(8)}, "",
    )),
    "stadium": unlettered(drawn(
        {"A": (120, 280), "B": (360, 280), "C": (360, 120), "D": (120, 120), "E": (120, 200), "F": (360, 200)}, "AB CD", "AB = 60 m", "BC = 40 m", dashed="BC DA",
        arcs=(Arc(Point(120, 200), 80, 90, 270), Arc(Point(360, 200), 80, 270, 450)),
    )),
    "wheel": drawn(
        {"O": (80, 200), "P": (394, 200), "A": (80, 250), "B": (394, 250), "C": (10, 250), "D": (480, 250)}, "CD", "AB = 31.4 cm",
        circles=(Circle(Point(80, 200), 50), Circle(Point(394, 200), 50)),
    ),
    "leaning": drawn({"A": (40, 260), "B": (220, 260), "C": (400, 20), "D": (220, 20)}, "AB BC CD DA", dashed="BD"),
    "misread": drawn(
        {"A": (220, 20), "B": (40, 260), "C": (400, 260), "D": (220, 260)}, "AB BC CA AD", "AD ⊥ BC", "DC = 6", "AC = 10", "AD = 3",
    ),
    "notched": unlettered(drawn(
        {"A": (40, 280), "B": (400, 280), "C": (400, 40), "D": (260, 40), "E": (260, 130), "F": (170, 130), "G": (170, 40), "H": (40, 40)},
        "AB BC CD DE EF FG GH HA", "AB = 12 cm", "BC = 8 cm", "EF = 3 cm",
    )),
    "tins": drawn(
        {"A": (20, 220), "B": (380, 220), "C": (380, 100), "D": (20, 100), "O": (80, 160), "P": (200, 160), "Q": (320, 160)}, "AB BC CD DA", "AB = 21",
        circles=tuple(Circle(Point(x, 160), 60) for x in (80, 200, 320)),
    ),
    "badge": drawn(
        {"P": (50, 100), "Q": (50, 250), "R": (200, 250), "V": (200, 100), "W": (125, 230), "S": (343, 296), "T": (431, 175), "U": (343, 54)},
        "PQ QR RV VP PW WV RS ST TU UV",
    ),
    "strips": drawn(BOX | {"E": (150, 350), "F": (250, 350), "G": (250, 50), "H": (150, 50)}, "AB BC CD DA", dashed="EH FG"),
}
ROW = FIGURES["row"].points
FIGURES["row"] = replace(
    FIGURES["row"],
    segments=tuple(Segment(ROW[a].position, ROW[b].position) for a, b in [(0, 7), (8, 15), *((k, k + 8) for k in range(8))]),
)
VERIFIED = [
    ("crossing", "One of the angles has been measured. Without using a protractor, find ∠AOC.", 53),
    ("crossing", "The road leaves the path at 53°. Find ∠AOC.", 53),
    ("strips", "E and F divide AB into three equal parts, and AB = 21. Find EB.", 14),
    ("half", "AB = 8. If AC is taken as the base of triangle ABC, the corresponding height is ( ) cm.", 32**0.5),
    ("half", "The dashed line shows the height of the triangle, and AB = 6. Find the area of the triangle.", 9),
    ("pie", "The lengths shown are in feet. Find OA in inches.", 120),
    ("notched", "Ida cut a small square from the upper edge of a rectangular card. Find the perimeter of the remaining part.", 46),
    ("pie", "An iron wire is bent into a circle, whose radius is indicated in the figure. How long is the perimeter of the circle?", 20 * pi),
    ("half", "AB = 8. Then AO is ( ) long.", 4),
    ("half", "The shadow triangle has an area of 9. Then AB has a length of ( ).", 6),
    ("badge", "The badge is made of a square, an equilateral triangle and a regular pentagon. Find ∠WVU.", 138),
    ("tins", "Three equal circles fit exactly in the rectangle ABCD. Find the area of ABCD.", 147),
    ("parallels", "The two long rails are parallel. Find x.", 117),
    ("half", "The shaded triangle in the semicircle has an area of 25 cm². Find the area of the blank part.", 12.5 * pi - 25),
    ("half", "AB = 8. Find the area of the shaded triangle ABC.", 16),
    ("slanted", "ABCD is a parallelogram, and AB = 14. Find its area.", 112),
    ("house", "The wall is made up of a triangle and a rectangle. Find the area of the wall.", 90),
    ("row", "The figure is built from small squares of the same size, and its total area is 112 cm². Find the side length of one small square.", 4),
    ("row", "The shape is made of seven equal squares and has area 63 cm². What is its perimeter?", 48),
    ("stadium", "The middle is a rectangle and the two ends are semicircles. Running one lap along its edge is ( ) meters.", 120 + 40 * pi),
    ("wheel", "A wheel rolls one full turn from A to B. What is the diameter of the wheel? (π = 3.14)", 10),
    ("strips", "A square is divided equally into 3 rectangles, and the perimeter of each rectangle is 24. Find the area of the square.", 81),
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
    ("notched", "A small square is cut from one side of a rectangular card. Find the area of the piece removed."),
    ("strips", "A small square is cut from one side of a rectangular card. Find the area of the remaining part."),
    ("bitten", "The other side of the badge is the same. Find the total shaded area."),
    ("bitten", "Only one corner of the floor is shown. Find the total shaded area."),
    ("bitten", "The marked length is the diameter. Find the shaded area."),
    ("bitten", "The shaded part is divided equally between Ida and Ola. Find the shaded area for Ida."),
    ("crossing", "A and D lie on different sides. Find ∠AOC."),
    ("window panes", "The picture shows one of six identical square panes. Find the total area."),
    ("house", "A frieze is made of five of these. Find the area of the frieze."),
    ("house", "The picture shows a corner of a field. Find the area of the field."),
    ("token", "A square is removed from a circle. Find the area of the shape."),
    ("token", "ABCD is a square, which is also shaded. Find the shaded area."),
    ("house", "The roof is in feet and the wall in inches. Find the area of the figure."),
    ("leaning", "ABCD is a parallelogram with AB = 6 and AD = 10. Find the area of ABCD."),
    ("misread", "BD = 6. Find the area of △ABC."),
    ("crossing", "The road leaves the path at 35°. Find ∠AOC."),
    ("crossing", "∠DOB is increased. Find ∠AOC."),
    ("crossing", "The lines cross at the points A, B, C and D beside O. Find ∠AOC."),
    ("house", "The picture shows the upper part of a rectangle. Find the area of the rectangle."),
    ("bitten", "A sector was cut from a round card. Find the central angle of the wibbled part of the card."),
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


def test_the_words_alone_bear_out_an_answer_that_a_misread_picture_leaves_in_doubt():
    figure = replace(FIGURES["strips"], facts=("AE = 70",))
    solution = geotrace.solve(figure, "ABCD is a square with AB = 6. Find AC.")
    assert (solution.answer, solution.status) == (pytest.approx(6 * 2**0.5), "verified")
    assert geotrace.solve(figure, "ABCD is a square with AB = 6. Find the area of the figure.").status != "verified"  # fmt: skip


def test_an_unread_line_changes_no_circle_but_may_change_the_shading():
    figure = replace(FIGURES["pie"], unread=(Unread("line", Box(10, 10, 40, 40)),))
    assert geotrace.solve(figure, "Find the area of the circle.").status == "verified"
    question = "A circle is divided into 5 equal parts. Find the shaded area."
    assert geotrace.solve(figure, question).status == "unverified"
