"""Pictures are drawn here with their exact traces, so these test the reading and not the parser."""

import math
from dataclasses import replace
from pathlib import Path

import matplotlib
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageDraw, ImageFont

from geotrace.algebra.expression import length
from geotrace.figure.facts import Equation
from geotrace.figure.figure import Figure
from geotrace.figure.geometry import Arc, Box, Circle, Point, Segment, bearing, polar
from geotrace.figure.grammar import parse_expression, parse_fact, parse_facts
from geotrace.figure.trace import Symbol, Trace
from geotrace.perception.annotation import annotate
from geotrace.perception.annotation.boxes import union
from geotrace.perception.annotation.findings import Findings
from geotrace.perception.annotation.ink import TracedInk
from geotrace.perception.annotation.pieces import with_pieces_joined
from geotrace.perception.annotation.recognition import load_recognizer
from geotrace.perception.annotation.spelling import quantity_of, written
from geotrace.perception.annotation.writing import Writing
from geotrace.perception.snapping import snap_to_ink

FONTS = Path(matplotlib.get_data_path()) / "fonts" / "ttf"
FINE = 3
BLUE, PINK = "#0868ac", "#e6148c"
A, B, C = (60, 250), (340, 250), (150, 60)


class Sheet:
    """A picture and its trace, drawn together."""

    def __init__(self, size=(420, 330), colour=BLUE):
        self.size, self.colour = size, colour
        self.canvas = Image.new("RGB", (FINE * size[0], FINE * size[1]), "white")
        self.pen = ImageDraw.Draw(self.canvas)
        self.segments, self.circles, self.symbols = [], [], []

    def ink(self, *points, colour="black", width=1.4):
        self.pen.line(fine(points), colour, round(FINE * width))

    def lines(self, *points):
        for start, end in zip(points, points[1:], strict=False):
            self.ink(start, end, colour=self.colour, width=2.4)
            self.segments.append(Segment(Point(*start), Point(*end)))
        return self

    def circle(self, center, radius, fill=None):
        self.pen.circle(fine([center])[0], FINE * radius + 3, fill, self.colour, 7)
        self.circles.append(Circle(Point(*center), radius))
        return self

    def dot(self, center):
        self.pen.circle(fine([center])[0], FINE * 4.5, self.colour)
        return self

    def write(self, text, at, boxed=True, face="DejaVuSans", size=20, turn=0):
        font = ImageFont.truetype(FONTS / f"{face}.ttf", FINE * size)
        stamp = Image.new("L", (FINE * size * (len(text) + 1), FINE * size * 2))
        ImageDraw.Draw(stamp).text((FINE * 4, 0), text, 255, font)
        stamp = stamp.rotate(turn, Image.BICUBIC, expand=True)
        stamp = stamp.crop(stamp.getbbox())
        left, top = FINE * at[0] - stamp.width // 2, FINE * at[1] - stamp.height // 2
        self.canvas.paste("black", (round(left), round(top)), stamp)
        if boxed:
            self.box("text", at, stamp.width / FINE / 2 + 3, stamp.height / FINE / 2 + 3)
        return self

    def box(self, kind, at, across, down, count=1):
        box = Box(at[0] - across, at[1] - down, at[0] + across, at[1] + down)
        self.symbols.append(Symbol(kind, box, count))

    def arrow(self, tail, tip, colour="black", head=11):
        self.ink(tail, tip, colour=colour)
        barbs = [polar(tip, head, bearing(tip, tail) + turn) for turn in (20, -20)]
        self.pen.polygon(fine([tip, *barbs]), colour)
        return self

    def ticks(self, start, end, count):
        line, way = Segment(Point(*start), Point(*end)), bearing(start, end)
        for index in range(count):
            at = polar(line.at(0.5), 6 * index - 3 * (count - 1), way)
            self.ink(polar(at, 9, way + 90), polar(at, 9, way - 90), colour=PINK, width=2)
        self.box("tick", line.at(0.5), 13, 13)
        return self

    def arcs(self, first, vertex, second, count=1, colour=PINK):
        start = bearing(vertex, first)
        sweep = (bearing(vertex, second) - start) % 360
        for index in range(count):
            path = [polar(vertex, 28 + 6 * index, start + sweep * s / 12) for s in range(13)]
            self.ink(*path, colour=colour, width=2)
        self.box("angle", polar(vertex, 26, start + sweep / 2), 18, 18)
        return self

    @property
    def image(self):
        return self.canvas.resize(self.size, Image.LANCZOS)

    @property
    def trace(self):
        return Trace(tuple(self.segments), tuple(self.circles), symbols=tuple(self.symbols))

    def read(self):
        return annotate(self.image, self.trace)

    def read_mistraced(self, *lines, arrows=False):
        """As if the parser had also taken these for lines, and had seen heads at their ends."""
        for start, end in lines:
            self.segments.append(Segment(Point(*start), Point(*end)))
            for tip, tail in ((start, end), (end, start)) if arrows else ():
                self.box("head", polar(tip, 5, bearing(tip, tail)), 7, 7)
        return annotate(self.image, snap_to_ink(np.asarray(self.image), self.trace))


def fine(points):
    return [(FINE * x, FINE * y) for x, y in points]


def triangle(names="ABC", colour=BLUE, **style):
    sheet = Sheet(colour=colour).lines(A, B, C, A)
    for name, at in zip(names, [(44, 262), (358, 262), (150, 42)], strict=True):
        sheet.write(name, at, **style)
    return sheet


def places(figure):
    return {p.name: (round(p.x), round(p.y)) for p in figure.points}


def says(figure, *facts):
    assert {parse_fact(f) for f in figure.facts} == {parse_fact(f) for f in facts}


def test_letters_name_their_corners():
    figure = triangle().read()
    assert places(figure) == {"A": A, "B": B, "C": C}
    assert figure.caption == "Line A B Line A C Line C B"


def test_primes_and_subscripts_belong_to_the_name():
    assert places(triangle(["A", "B′", "O₁"]).read()) == {"A": A, "B′": B, "O₁": C}


def test_tiny_italic_letters_are_read():
    sheet = triangle("DEF", "black", face="STIXGeneralItalic", size=34)
    third = [Segment(*(Point(x / 3, y / 3) for x, y in (s.start, s.end))) for s in sheet.segments]
    boxes = [Symbol("text", Box(*(side / 3 for side in s.box))) for s in sheet.symbols]
    figure = annotate(sheet.image.reduce(3), Trace(tuple(third), symbols=tuple(boxes)))
    assert figure.caption == "Line D E Line D F Line F E"


def test_writing_that_the_parser_missed_is_recovered():
    figure = triangle(boxed=False).write("12", (200, 268), boxed=False).read()
    says(figure, "AB = 12")


def test_points_without_letters_are_numbered_in_reading_order():
    figure = Sheet().lines((40, 40), (300, 300)).lines((300, 40), (40, 300)).read()
    crossing = {"P1": (40, 40), "P2": (300, 40), "P3": (170, 170), "P4": (40, 300)}
    assert places(figure) == crossing | {"P5": (300, 300)}
    assert figure.caption == ""


def test_no_name_is_given_twice():
    names = [point.name for point in triangle("AAC").read().points]
    assert len(set(names)) == 3 and {"A", "C"} < set(names)


def test_a_letter_beside_a_bare_line_makes_a_point_there():
    figure = triangle().write("D", (220, 267)).read()
    assert places(figure)["D"] == pytest.approx((220, 250), abs=2)
    assert "Line A D B" in figure.caption


def test_a_circle_has_its_centre_and_its_point_of_tangency():
    sheet = Sheet().circle((200, 150), 100).dot((200, 150)).lines((40, 250), (380, 250))
    figure = sheet.write("O", (200, 130)).write("T", (200, 268)).read()
    assert places(figure)["T"] == (200, 250)
    assert figure.caption == r"\odot O lieson T"


@pytest.mark.parametrize(
    ("text", "value"),
    [("12", "12"), ("4.5 cm", "4.5"), ("3x + 20", "3x + 20"), ("4√3", "4√3"), ("x", "x")],
)
def test_a_length_goes_to_the_side_that_it_stands_by(text, value):
    says(triangle().write(text, (200, 270)).read(), f"AB = {value}")


def test_a_chain_of_equal_lengths_beside_the_figure_gives_each_its_value():
    figure = triangle().write("AC = BC = 7", (320, 40)).read()
    says(figure, "AC = 7", "BC = 7")


@pytest.mark.parametrize(("text", "value"), [("65°", "65"), ("(2y − 5)°", "2y - 5"), ("y°", "y")])
def test_an_angle_goes_to_the_corner_that_it_stands_in(text, value):
    says(triangle().write(text, (90 + 4 * len(text), 234)).read(), f"∠BAC = {value}")


def test_a_stacked_fraction_is_one_number():
    sheet = triangle().write("3", (200, 266), False).write("4", (200, 292), False)
    sheet.ink((192, 279), (208, 279))
    sheet.box("text", (200, 279), 11, 24)
    says(sheet.read(), "AB = 3/4")


def test_writing_turned_along_its_line_is_read():
    says(triangle().write("27 cm", (258, 142), turn=-45).read(), "BC = 27")


def test_lengths_go_to_the_parts_of_a_divided_side():
    sheet = triangle().lines(C, (150, 250)).write("D", (150, 268))
    says(sheet.write("9", (104, 268)).write("19", (245, 268)).read(), "AD = 9", "BD = 19")


def test_a_dimension_line_measures_what_its_ends_line_up_with():
    sheet = triangle().lines(C, (150, 250)).write("28", (200, 300))
    sheet.arrow((182, 300), (60, 300)).arrow((218, 300), (340, 300))
    for x in (60, 340):
        sheet.ink((x, 288), (x, 312))
    says(sheet.read(), "AB = 28")


def test_a_leader_carries_a_measure_into_its_angle():
    sheet = triangle().write("45°", (352, 180)).arrow((340, 194), (312, 240))
    says(sheet.read(), "∠ABC = 45")


def test_a_measure_outside_a_circle_is_its_arcs():
    first, second = polar((200, 170), 110, 130), polar((200, 170), 110, 50)
    sheet = Sheet().circle((200, 170), 110).lines(first, (200, 280), second)
    sheet.write("A", (118, 72)).write("B", (283, 72)).write("C", (200, 298))
    says(sheet.write("80°", (202, 43)).read(), "arc AB = 80")


def test_numbered_angles_named_lines_and_parallel_arrows():
    sheet = Sheet().lines((30, 100), (370, 100)).lines((30, 220), (370, 220))
    sheet.lines((140, 40), (260, 280)).write("m", (388, 100)).write("n", (388, 220))
    sheet.write("1", (192, 114)).write("2", (206, 206))
    for y in (100, 220):
        sheet.arrow((70, y), (90, y), PINK, head=18).box("parallel", (82, y), 12, 10)
    says(
        sheet.read(),
        *("P2 on line m", "P4 on line m", "P5 on line n", "P7 on line n"),
        *("∠1 = ∠P4P3P6", "∠2 = ∠P3P6P5", "P2P4 ∥ P5P7"),
    )


def test_a_box_in_a_corner_is_a_right_angle():
    sheet = triangle().lines(C, (150, 250)).write("D", (150, 268))
    sheet.ink((150, 234), (166, 234), (166, 250), colour=PINK)
    sheet.box("right_angle", (158, 242), 12, 12)
    says(sheet.read(), "BD ⊥ DC")


def test_sides_are_equal_when_they_have_as_many_ticks():
    corners = (60, 250), (300, 250), (300, 50), (60, 50)
    sheet = Sheet().lines(*corners, corners[0])
    for index, count in enumerate((1, 2, 1, 2)):
        sheet.ticks(corners[index], corners[(index + 1) % 4], count)
    figure = sheet.read()
    assert {frozenset(fact.split(" = ")) for fact in figure.facts} == {
        frozenset(("P1P2", "P3P4")),
        frozenset(("P1P3", "P2P4")),
    }


def isosceles(colour):
    return Sheet(colour=colour).lines(A, B, (200, 80), A)


def test_like_arcs_make_angles_equal():
    figure = isosceles(BLUE).arcs(B, A, (200, 80)).arcs((200, 80), B, A).read()
    assert [set(fact.split(" = ")) for fact in figure.facts] == [{"∠P1P2P3", "∠P1P3P2"}]


def test_arcs_that_only_show_numbered_angles_state_no_equality():
    sheet = isosceles("black").arcs(B, A, (200, 80), 1, "black").arcs((200, 80), B, A, 1, "black")
    figure = sheet.write("1", (101, 232)).write("2", (299, 232)).read()
    says(figure, "∠1 = ∠P1P2P3", "∠2 = ∠P1P3P2")


def test_an_area_goes_to_the_nearer_of_two_shapes():
    sheet = Sheet((520, 260)).lines((30, 180), (200, 180), (90, 40), (30, 180))
    sheet.lines((300, 180), (480, 180), (480, 60), (300, 60), (300, 180))
    says(sheet.write("A = 13.5 ft²", (115, 220)).read(), "area(△P4P5P1) = 13.5")


def test_a_shaded_region_has_its_colour_and_its_hole():
    sheet = Sheet()
    sheet.pen.rectangle(fine([(60, 40), (340, 280)]), "#f5d78c")
    sheet.lines((60, 40), (340, 40), (340, 280), (60, 280), (60, 40))
    (region,) = sheet.circle((200, 160), 70, "white").read().regions

    def area(outline):
        pairs = zip(outline, outline[1:] + outline[:1], strict=True)
        return abs(sum(a.x * b.y - a.y * b.x for a, b in pairs)) / 2

    assert region.color == "#f5d78c"
    assert area(region.outline) == pytest.approx(280 * 240, rel=0.03)
    assert [area(hole) for hole in region.holes] == [pytest.approx(math.pi * 70**2, rel=0.06)]


def test_a_plain_figure_has_no_region():
    assert triangle().read().regions == ()


def test_a_measure_far_from_everything_is_reported_not_attached():
    figure = triangle().write("47 cm", (370, 30)).read()
    assert figure.facts == () and '"47 cm"' in figure.notes[0]


def test_a_box_with_nothing_in_it_is_no_writing():
    sheet = triangle()
    sheet.box("text", (300, 80), 10, 10)
    assert sorted(text.text for text in sheet.read().texts) == ["A", "B", "C"]


def test_an_empty_trace_gives_an_empty_figure():
    assert annotate(Image.new("RGB", (50, 40), "white"), Trace()) == Figure(50, 40)


SPOTS = st.builds(Point, st.integers(-20, 440), st.integers(-20, 350))
BOXES = st.builds(
    lambda p, w, h: Box(*p, p.x + w, p.y + h), SPOTS, st.integers(0, 60), st.integers(0, 60)
)
KINDS = st.sampled_from(["text", "right_angle", "tick", "angle", "parallel", "arrow", "dot"])
BUSY = triangle().write("12", (200, 268)).write("65°", (100, 234)).write("m", (380, 30))


@settings(max_examples=60, deadline=None, derandomize=True)
@given(
    st.lists(st.builds(Segment, SPOTS, SPOTS), max_size=5),
    st.lists(st.builds(Circle, SPOTS, st.integers(1, 200)), max_size=2),
    st.lists(st.builds(Arc, SPOTS, st.integers(1, 200), st.just(30), st.just(200)), max_size=1),
    st.lists(st.builds(Symbol, KINDS, BOXES), max_size=6),
)
def test_any_trace_gives_a_figure_whose_facts_parse_and_which_can_be_stored(
    lines, circles, arcs, more
):
    trace = replace(BUSY.trace, circles=tuple(circles), arcs=tuple(arcs))
    trace = replace(trace, segments=(*trace.segments, *lines), symbols=(*trace.symbols, *more))
    figure = annotate(BUSY.image, trace)
    assert all(str(parse_fact(fact)) == fact for fact in figure.facts)
    assert all(vars(fact)["facts"] == (parse_fact(fact),) for fact in figure.facts)
    assert len(places(figure)) == len(figure.points)
    assert Figure.from_json(figure.to_json()).facts == figure.facts


@pytest.mark.parametrize(
    ("spelling", "expression", "unit"),
    [
        ("^2_3x-4", "(2/3)x - 4", ""),
        ("2^1_2in.", "2 + 1/2", "in"),
        ("1O5°", "105", "°"),
        ("xcm", "x", "cm"),
        ("14cn", "14", "cm"),
        ("12m", "12", "m"),
        ("3m+2", "3m + 2", ""),
        ("5√2ft", "5√2", "ft"),
        ("(m+2)meters", "m + 2", "meters"),
    ],
)
def test_spellings_become_quantities(spelling, expression, unit):
    quantity = quantity_of(written(spelling))
    assert (parse_fact(f"AB = {quantity.expression}"), quantity.unit) == (
        parse_fact(f"AB = {expression}"),
        unit,
    )
    findings = Findings()
    findings.state(Equation(length("A", "B"), quantity.tree), unit=unit)
    (stated,) = findings.facts
    assert list(stated.facts) == parse_facts(
        f"AB = ({expression}) {unit.strip('°')}", keep_units=True
    )
    assert list(stated.facts) == parse_facts(stated, keep_units=True)


@pytest.mark.parametrize("spelling", ["13.", "Figure", "AB", "0", "3x+", "(", "-5"])
def test_other_writing_is_no_measure(spelling):
    assert quantity_of(written(spelling)) is None


def test_a_right_angle_box_that_was_traced_as_lines_is_a_mark():
    corner, box = (60, 250), [(60, 222), (88, 222), (88, 250)]
    sheet = Sheet().lines(corner, B, (60, 60), corner)
    sheet.ink(*box, colour=PINK, width=2)
    figure = sheet.read_mistraced(box[:2], box[1:])
    assert len(figure.segments) == 3
    assert [mark.kind for mark in figure.marks] == ["right_angle"]


def test_a_tick_that_was_traced_as_a_line_is_a_mark():
    sheet, tick = triangle(), [(200, 236), (200, 264)]
    sheet.ink(*tick, colour=PINK, width=2)
    figure = sheet.read_mistraced(tick)
    assert len(figure.segments) == 3
    assert [(mark.kind, mark.points) for mark in figure.marks] == [("tick", ("A", "B"))]


@pytest.mark.parametrize("is_curved, count", [(True, 3), (False, 4)])
def test_a_short_line_across_a_corner_is_a_mark_only_if_it_bows(is_curved, count):
    sheet = triangle(colour="black")
    path = [polar(A, 34, bearing(A, C) * step / 12) for step in range(13)]
    sheet.ink(*(path if is_curved else path[::12]), width=2)
    assert len(sheet.read_mistraced(path[::12]).segments) == count


@pytest.mark.parametrize("colour", [BLUE, "black"])
def test_a_dimension_line_that_was_traced_measures_its_side(colour):
    sheet, ends = triangle(colour=colour), [(60, 295), (340, 295)]
    sheet.arrow(*ends).arrow(*ends[::-1]).write("41", (200, 312))
    for x, y in ends:
        sheet.ink((x, y - 20), (x, y + 14))
    figure = sheet.read_mistraced(ends, arrows=True)
    assert len(figure.segments) == 3
    says(figure, "AB = 41")


def test_a_side_with_a_blot_at_its_end_is_no_dimension_line():
    sheet = Sheet(colour="black").lines(A, B, (340, 60), A)
    sheet.ink((320, 60), (360, 60), width=2)
    sheet.box("head", (340, 65), 7, 7)
    assert len(sheet.read_mistraced().segments) == 3


def test_a_measure_that_was_boxed_in_pieces_is_read_whole():
    sheet = triangle().write("5x + 12", (200, 270), boxed=False)
    sheet.box("text", (174, 270), 15, 11)
    sheet.box("text", (216, 270), 26, 11)
    says(sheet.read(), "AB = 5x + 12")


def test_a_leaders_head_that_was_boxed_as_writing_is_no_letter():
    sheet = triangle().write("40°", (372, 190)).arrow((348, 198), (312, 238))
    sheet.box("text", (316, 234), 8, 8)
    figure = sheet.read()
    assert [text.role for text in figure.texts].count("label") == len(figure.texts) - 1 == 3
    says(figure, "∠ABC = 40")


def test_coloured_arcs_that_the_parser_missed_still_make_angles_equal():
    apex = (200, 60)
    sheet = Sheet().lines(A, B, apex, A).arcs(B, A, apex).arcs(apex, B, A)
    sheet.symbols.clear()
    for name, at in zip("ABC", [(44, 262), (358, 262), (200, 42)], strict=True):
        sheet.write(name, at)
    assert sheet.read().facts in (("∠BAC = ∠ABC",), ("∠ABC = ∠BAC",))


@pytest.mark.parametrize("spelling", ["(2x+65)", "-(2x+65)°", "(2x+65)^2"])
def test_brackets_round_a_whole_measure_mean_degrees(spelling):
    assert quantity_of(written(spelling)) == (parse_expression("2x + 65"), None, "°")


def test_an_arc_that_was_boxed_as_a_right_angle_states_none():
    apex = (200, 130)
    sheet = Sheet().lines(A, B, apex, A).arcs(A, apex, B, colour="black")
    sheet.symbols.clear()
    sheet.box("right_angle", (200, 146), 22, 16)
    assert sheet.read().facts == ()


def test_a_box_that_a_line_divides_is_a_right_angle_and_not_two_equal_arcs():
    corner, top = (60, 250), (60, 60)
    sheet = Sheet().lines(corner, B, top, corner).lines(corner, (173, 137))
    sheet.ink((60, 226), (84, 226), (84, 250), colour=PINK, width=2)
    sheet.box("angle", (73, 237), 14, 14)
    assert [mark.kind for mark in sheet.read().marks] == ["right_angle"]


def test_a_stacked_fraction_is_read_though_its_box_cut_it():
    sheet = triangle().write("4", (170, 272), False).write("3", (170, 298), False)
    sheet.ink((161, 285), (179, 285), width=1.7)
    sheet.write("y + 1", (212, 286), False).box("text", (200, 282), 44, 16)
    says(sheet.read(), "AB = 4/3 × y + 1")


@pytest.mark.parametrize(
    ("text", "fact"),
    [
        ("1.2 m", "AB = 1.2 m"),
        ("x cm", "AB = x cm"),
        ("6dm", "AB = 6 dm"),
        ("7 feet", "AB = 7 ft"),
        ("?", "AB = x"),
    ],
)
def test_a_fact_keeps_its_unit(text, fact):
    assert triangle().write(text, (200, 270)).read().facts == (fact,)


def test_feet_and_inch_marks_are_units():
    assert [quantity_of(text)[1:] for text in ("5′", "9′′", "5′6′′")] == [
        (5, "ft"),
        (9, "in"),
        (5.5, "ft"),
    ]


def test_a_lettered_value_measures_its_side():
    says(triangle().write("a = 8", (200, 270)).read(), "AB = 8", "a = 8")


def test_coordinates_belong_to_their_point():
    says(triangle().write("(2, 3)", (205, 45)).read(), "x(C) = 2", "y(C) = 3")


def test_an_area_goes_to_the_face_that_it_stands_in():
    sheet = triangle().lines(C, (150, 250)).write("D", (150, 268)).write("20 cm²", (215, 205))
    assert sheet.read().facts == ("area(△CDB) = 20 cm²",)


def test_a_length_far_from_its_side_still_measures_it():
    says(triangle().write("18", (200, 312)).read(), "AB = 18")


@pytest.mark.parametrize(("text", "is_reflex"), [("295°", True), ("x", True), ("65°", False)])
def test_an_angle_is_reflex_by_its_value_or_its_arc(text, is_reflex):
    vertex, top = (200, 180), (260, 52)
    sheet = Sheet().lines((380, 180), vertex, top).write(text, (146, 212))
    figure = (sheet.arcs(top, vertex, (380, 180)) if is_reflex else sheet).read()
    assert [fact.startswith("360 - ") for fact in figure.facts] == [is_reflex]
    assert [(m.reflex, m.size) for m in figure.marks] == [
        (True, pytest.approx(28, abs=2))
    ] * is_reflex


def test_an_arc_with_no_writing_is_kept_though_the_parser_missed_it():
    sheet = triangle(colour="black").arcs(B, A, C, colour="black")
    del sheet.symbols[-1]
    assert [(mark.kind, mark.points) for mark in sheet.read().marks] == [("angle", ("B", "A", "C"))]


def test_open_arrows_that_were_boxed_as_ticks_make_lines_parallel_and_not_equal():
    sheet = Sheet(colour="black").lines((30, 100), (370, 100)).lines((30, 220), (370, 220))
    for y in (100, 220):
        sheet.ink((194, y - 8), (206, y), (194, y + 8), width=2)
        sheet.box("tick", (200, y), 10, 11)
    figure = sheet.read()
    says(figure, "P1P2 ∥ P3P4")
    assert [mark.points for mark in figure.marks] == [("P1", "P2"), ("P3", "P4")]


def two_lines_with(*strokes):
    """Each line has the strokes, which are given from a spot on it, and the parser boxed none."""
    sheet = Sheet(colour="black").lines((30, 100), (370, 100)).lines((30, 220), (370, 220))
    for y in (100, 220):
        for stroke in strokes:
            sheet.ink(*((260 + dx, y + dy) for dx, dy in stroke), width=1.8)
    return sheet.read()


@pytest.mark.parametrize("count", [1, 2])
def test_open_arrows_that_were_not_boxed_make_lines_parallel(count):
    figure = two_lines_with(*([(x - 12, -9), (x, 0), (x - 12, 9)] for x in (0, 10)[:count]))
    says(figure, "P1P2 ∥ P3P4")
    assert [(m.points, m.count) for m in figure.marks] == [
        (("P1", "P2"), count),
        (("P3", "P4"), count),
    ]
    assert not figure.guides


@pytest.mark.parametrize(
    "strokes",
    [
        [[(-9, -9), (9, 9)]],
        [[(-9, -9), (9, 9)], [(-9, 9), (9, -9)]],
        [[(98, -9), (110, 0), (98, 9)]],
    ],
    ids=["slanting tick", "cross", "head of a ray"],
)
def test_other_strokes_across_lines_do_not_make_them_parallel(strokes):
    says(two_lines_with(*strokes))


@pytest.mark.parametrize(
    ("whole", "first", "second"), [("26 cm", "26", "6 cm"), ("44 m", "44", "4 m")]
)
def test_pieces_that_share_a_digit_are_one_measure_though_the_whole_is_misread(
    whole, first, second
):
    class Misreading:
        def read(self, crops):
            return [r._replace(spelling="2c") for r in load_recognizer().read(crops)]

    sheet = Sheet().lines(A, B).write(whole, (200, 200), boxed=False)
    ink = TracedInk(sheet.image, sheet.trace)
    glyphs = sorted(blob.box for blob in ink.blobs if blob.box.bottom < 230)
    pieces = [Writing(union(glyphs[:2]), first), Writing(union(glyphs[1:]), second)]
    assert [w.text for w in with_pieces_joined(pieces, 15, ink, Misreading())] == [whole]


def test_a_mark_with_no_ink_states_nothing():
    sheet = Sheet().lines((40, 160), (380, 160)).lines((200, 20), (200, 300))
    sheet.box("right_angle", (208, 152), 12, 12)
    assert sheet.read().marks == ()


def test_a_pale_shape_keeps_its_lines_and_its_fill():
    sheet = Sheet(colour="#90ffe6")
    sheet.pen.polygon(fine([A, B, C]), "#f0ffff")
    figure = sheet.lines(A, B, C, A).write("8", (200, 270)).read_mistraced()
    assert len(figure.segments) == 3 and [r.color for r in figure.regions] == ["#f0ffff"]
    assert set(figure.regions[0].outline) == {point.position for point in figure.points}


def test_a_side_that_the_parser_missed_is_recovered():
    sheet = triangle()
    del sheet.segments[0]
    assert "Line A B" in sheet.read_mistraced().caption


def test_a_dimension_line_with_large_heads_reaches_their_tips_and_is_redrawn():
    sheet = triangle().lines(C, (320, 250)).write("D", (316, 268)).write("4 cm", (200, 316))
    figure = (
        sheet.arrow((200, 295), (60, 295), head=20).arrow((200, 295), (340, 295), head=20).read()
    )
    says(figure, "AB = 4")
    shaft = max(figure.guides, key=lambda guide: guide.shape.length).shape
    assert (shaft.length, shaft.arrows) == (pytest.approx(280, abs=6), (True, True))
    assert figure.unread == ()


def test_an_untraced_line_across_the_figure_is_unread():
    sheet = triangle()
    sheet.ink((200, 250), (245, 155), colour=BLUE, width=2.4)
    assert [unread.kind for unread in sheet.read().unread] == ["line"]


def test_an_untraced_curve_that_joins_the_figure_is_unread():
    sheet, wave = (
        triangle(),
        [
            (80 + 8 * k, 250 + 35 * math.sin(k * math.pi / 30) + 9 * math.sin(k * math.pi / 3))
            for k in range(31)
        ],
    )
    for ends in zip(wave, wave[1:], strict=False):
        sheet.ink(*ends, colour=BLUE, width=2.4)
    assert [unread.kind for unread in sheet.read().unread] == ["line"]


def test_only_points_that_were_dots_have_them():
    figure = triangle().dot(A).read()
    assert [point.dot for point in figure.points] == [pytest.approx(4.5, abs=1.2), 0, 0]


def test_slanted_writing_that_the_parser_missed_is_read_and_keeps_its_turn():
    figure = triangle().write("27 cm", (258, 142), boxed=False, turn=-45).read()
    assert figure.facts == ("BC = 27 cm",)
    assert [text.turn for text in figure.texts if text.role == "measure"] == [pytest.approx(-45)]


@pytest.mark.parametrize("at, spanned", [((226, 140), 260), ((270, 132), 130)])
def test_a_length_by_the_centre_is_the_diameter_and_one_further_out_the_radius(at, spanned):
    sheet = Sheet().circle((210, 165), 130).lines((82, 188), (338, 142)).dot((210, 165))
    figure = sheet.write("12 cm", at).read()
    [measure] = (text for text in figure.texts if text.role == "measure")
    ends = (point.position for point in figure.points if point.name in measure.points)
    assert math.dist(*ends) == pytest.approx(spanned, abs=5)


def test_a_side_that_runs_on_into_a_dimensions_stop_is_cut_back():
    corners = [(80, 50), (340, 50), (340, 230), (80, 230)]
    sheet = Sheet(colour="black").lines(*corners[:2]).lines(*corners[2:]).write("9", (210, 276))
    sheet.lines((80, 50), (80, 272)).lines((340, 50), (340, 272))
    sheet.arrow((210, 256), (80, 256)).arrow((210, 256), (340, 256))
    figure = sheet.read_mistraced(((80, 256), (340, 256)), arrows=True)
    assert sorted(round(s.length, -1) for s in figure.segments) == [180, 180, 260, 260]
    assert len(figure.facts) == 1


def test_a_dimension_line_whose_heads_the_parser_missed_measures_its_side():
    sheet = triangle(colour="black").write("18", (200, 300))
    sheet.arrow((200, 280), (60, 280)).arrow((200, 280), (340, 280))
    figure = sheet.read_mistraced(((60, 280), (340, 280)))
    assert len(figure.segments) == 3
    says(figure, "AB = 18")


def test_a_bare_outer_circle_takes_its_measure():
    sheet = Sheet(colour="black").circle((210, 140), 120).circle((210, 140), 70).dot((210, 140))
    sheet.arrow((210, 285), (90, 285)).arrow((210, 285), (330, 285)).write("16", (210, 305))
    (fact,) = sheet.read().facts
    assert fact.startswith("2") and fact.endswith("= 16")


def test_a_length_squarely_by_the_centre_leaves_no_doubt():
    sheet = Sheet().circle((210, 165), 130).lines((80, 165), (340, 165)).dot((210, 165))
    assert not sheet.write("12 cm", (210, 143)).read().doubts


def test_a_dimension_line_may_run_from_a_side_to_the_top_of_a_circle():
    sheet = Sheet().lines((100, 130), (100, 290), (260, 290), (260, 130)).circle((180, 130), 80)
    sheet.dot((180, 130)).write("24", (320, 170))
    sheet.arrow((320, 158), (320, 50)).arrow((320, 182), (320, 290))
    for y in (50, 290):
        sheet.ink((308, y), (332, y))
    [fact] = sheet.read().facts
    assert fact.startswith("distance(") and " + radius(" in fact and fact.endswith("= 24")


def test_a_dimension_line_between_two_circles_is_the_width_of_their_ring():
    sheet = Sheet().circle((210, 165), 150).circle((210, 165), 60).dot((210, 165))
    sheet.arrow((315, 165), (270, 165)).arrow((315, 165), (360, 165)).write("4", (315, 148))
    [fact] = sheet.read().facts
    assert " - " in fact and fact.endswith("= 4")


def test_the_arc_before_an_angles_measure_is_not_a_digit_of_it():
    corner, arms = (60, 250), [(380, 250), polar((60, 250), 300, 43)]
    sheet = Sheet(colour="black").lines(arms[0], corner, arms[1])
    sheet.ink(*(polar(corner, 30, 43 * k / 12) for k in range(13)), width=1.8)
    sheet.write("43°", (110, 238), face="STIXGeneral", size=22)
    assert [fact[-4:] for fact in sheet.read().facts] == ["= 43"]


def test_a_dash_beyond_the_end_of_its_line_is_no_digit_or_letter():
    sheet = triangle().write("12", (250, 268))
    for y in range(62, 280, 18):
        sheet.ink((150, y), (150, y + 10), width=2)
    sheet.segments.append(Segment(Point(*C), Point(150, 250), dashed=True))
    sheet.ink((150, 292), (150, 300), width=2)
    sheet.box("text", (150, 296), 4, 7)
    assert {text.text for text in sheet.read().texts} == {"A", "B", "C", "12"}


def test_a_digit_that_is_boxed_with_its_ring_is_no_measure():
    sheet = triangle().write("2", (200, 272), boxed=False, size=17)
    sheet.pen.circle(fine([(200, 272)])[0], FINE * 11.5, None, "black", 3)
    sheet.box("text", (200, 272), 13, 13)
    figure = sheet.read()
    assert not figure.facts and "②" in {text.text for text in figure.texts}


def test_a_letter_that_is_boxed_with_a_measure_names_its_point():
    sheet = triangle()
    figure = sheet.lines(C, (230, 250)).write("7cmD", (208, 268)).read()
    assert places(figure)["D"] == (230, 250) and not figure.unread


def test_small_solid_arrows_that_were_boxed_as_dots_mark_parallels():
    sheet = Sheet(colour="black").lines((30, 80), (390, 80)).lines((30, 240), (390, 240))
    sheet.write("A", (30, 60)).write("B", (390, 60)).write("C", (30, 260)).write("D", (390, 260))
    for y in (80, 240):
        sheet.arrow((290, y), (306, y), head=14).box("dot", (297, y), 5, 5)
    figure = sheet.read()
    assert len(figure.points) == 4 and [("∥" in fact) for fact in figure.facts] == [True]


def test_a_dimension_line_goes_on_past_the_extension_of_another():
    sheet = Sheet(colour="black").lines((40, 80), (380, 80))
    for name, x in zip("ABCD", (40, 190, 270, 380), strict=True):
        sheet.dot((x, 80)).write(name, (x, 58)).box("dot", (x, 80), 5, 5)
    for x, bottom in ((40, 120), (270, 120), (190, 180)):
        sheet.ink((x, 88), (x, bottom))
    sheet.arrow((150, 108), (40, 108)).arrow((150, 108), (270, 108)).write("17", (150, 124))
    says(sheet.read(), "AC = 17")


def test_a_length_nearest_to_a_dashed_height_is_the_heights():
    sheet = Sheet().lines((130, 40), (290, 40), (210, 300), (130, 40))
    for y in range(40, 290, 16):
        sheet.ink((210, y), (210, y + 9), width=2)
    sheet.segments.append(Segment(Point(210, 40), Point(210, 300), dashed=True))
    sheet.write("H", (210, 24)).write("V", (210, 315)).write("15", (226, 150), size=18)
    figure = sheet.read()
    says(figure, "HV = 15")
    assert not figure.doubts
