"""Pages that are written here, so that what is text and what is figure is known."""

import io
import math

import cv2
import numpy as np
import pytest
from matplotlib import get_data_path
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure as Plot
from PIL import Image, ImageDraw, ImageFont

import geotrace
from geotrace.figure.geometry import Box
from geotrace.perception.layout import ocr
from geotrace.perception.layout.blots import PageInk
from geotrace.perception.layout.mending import END, OVER, mended
from geotrace.perception.layout.parts import Run
from geotrace.perception.layout.passages import without_furniture
from geotrace.perception.layout.rows import sort_ink
from geotrace.perception.layout.typeface import Typeface
from geotrace.perception.polarity import without_badges
from geotrace.perception.survey import PageSurvey
from geotrace.sheets import solve_sheet

FONT = ImageFont.truetype(f"{get_data_path()}/fonts/ttf/DejaVuSerif.ttf", 20)


class Paper:
    def __init__(self, width=900, height=620, font="DejaVuSerif"):
        self.font = ImageFont.truetype(f"{get_data_path()}/fonts/ttf/{font}.ttf", 20)
        self.image = Image.new("RGB", (width, height), "white")
        self.pen = ImageDraw.Draw(self.image)

    def write(self, x, y, *lines):
        self.pen.multiline_text((x, y), "\n".join(lines), "black", self.font, spacing=8)
        return self

    def triangle(self, x, y, base="4", height="3"):
        """A right triangle with its hypotenuse marked x, within 270 by 200 pixels."""
        corner, right, top = (x + 40, y + 160), (x + 240, y + 160), (x + 40, y + 10)
        self.pen.line([corner, right, top, corner], "black", 2)
        self.pen.line([(x + 40, y + 142), (x + 58, y + 142), (x + 58, y + 160)], "black", 2)
        self.write(x + 130, y + 166, base).write(x + 32 - 13 * len(height), y + 75, height)
        return self.write(x + 150, y + 58, "x")


def answers(*papers):
    return [(a.number, a.solution.answer) for a in solve_sheet([p.image for p in papers])]


def test_a_figures_own_writing_is_not_prose():
    paper = Paper(420, 280).triangle(90, 10, "(15x + 42)", "height").write(120, 235, "A = 13.5 ft²")
    assert PageSurvey(paper.image).prose == ""


def test_an_exam_question_is_told_from_all_that_stands_round_it():
    paper = Paper().write(20, 20, "17").write(70, 20, "The diagram shows a triangle.")
    paper.triangle(200, 70).write(560, 90, "Diagram NOT", "accurately drawn")
    paper.write(70, 290, "AB = 12 cm", "BC = 5 cm", "Work out the value of", "x.")
    paper.write(560, 450, "x = ..............................")
    paper.write(500, 490, "(Total for Question 17 is 3 marks)").write(760, 580, "Turn over")
    paper.pen.line([(20, 530), (880, 530)], "black", 2)
    figure = geotrace.parse(paper.image)
    assert figure.prose == (
        "The diagram shows a triangle. AB = 12 cm. BC = 5 cm. Work out the value of x."
    )
    assert sorted(text.text for text in figure.texts) == ["3", "4", "x"]
    assert len(figure.segments) == 3


def test_a_phones_bars_and_buttons_are_left_out():
    paper = Paper(520, 620).write(20, 8, "9:41").write(440, 8, "87%").write(20, 120, "Practice")
    paper.pen.rounded_rectangle([20, 50, 500, 95], 20, "#e8e8e8")
    paper.write(160, 60, "maths.example.org").write(20, 180, "Find x.").triangle(100, 230)
    paper.pen.rectangle([170, 500, 330, 548], outline="black")
    solution = geotrace.solve(paper.write(215, 512, "Check").image)
    assert (solution.question, solution.answer) == ("Find x.", pytest.approx(5))


@pytest.mark.parametrize(
    ("typeset", "read"),
    [
        (r"In $\triangle ABC$, $\angle A = 52^\circ$. Find it.", "In △ABC, ∠A = 52°. Find it."),
        (r"The side is $\sqrt{x + 5} + 1$ long.", "The side is √(x + 5) + 1 long."),
        (r"Its area is $3\frac{1}{2}$ cm$^2$ in all.", "Its area is 3 1/2 cm² in all."),
        (r"We know that $\overline{PQ} \perp \overline{QR}$ here.", "We know that PQ ⊥ QR here."),
        (r"Its width is $\frac{x + 1}{4}$ in all.", "Its width is (x + 1)/4 in all."),
    ],
)
def test_the_mathematics_of_a_line_is_read(typeset, read):
    plot = Plot((5, 0.6), 200)
    plot.text(0.03, 0.4, typeset, size=12, family="STIXGeneral", math_fontfamily="stix")
    canvas = FigureCanvasAgg(plot)
    canvas.draw()
    prose = PageSurvey(Image.fromarray(np.asarray(canvas.buffer_rgba())).convert("RGB")).prose
    assert prose.replace(" ", "") == read.replace(" ", "")
    assert ("3 1/2" in prose) == ("3 1/2" in read)


def four_triangles(order="1234", label="{}. Find x."):
    paper = Paper().write(20, 15, "For the following exercises, find x." * ("Find" not in label))
    legs = {"1": ("4", "3"), "2": ("8", "6"), "3": ("12", "9"), "4": ("20", "15")}
    for number, (x, y) in zip(order, [(20, 70), (470, 70), (20, 340), (470, 340)], strict=True):
        paper.write(x, y, label.format(number)).triangle(x + 50, y + 35, *legs[number])
    return paper


FOUR = [(str(n), pytest.approx(x)) for n, x in enumerate((5, 10, 15, 25), 1)]


@pytest.mark.parametrize(("order", "label"), [("1234", "{})"), ("1324", "{}. Find x.")])
def test_problems_run_along_rows_or_down_columns_and_share_an_instruction(order, label):
    assert answers(four_triangles(order, label)) == FOUR


def test_a_tilted_scan_of_a_table_of_problems():
    paper = four_triangles()
    for x, y in [(8, 60), (450, 60), (8, 325), (450, 325)]:
        paper.pen.rectangle([x, y, x + 442, y + 265], outline="black", width=2)
    paper.image = paper.image.rotate(2.5, Image.BICUBIC, expand=True, fillcolor="white")
    assert answers(paper) == FOUR


def test_several_figures_are_all_parsed_and_listed_but_not_solved_as_one():
    image = four_triangles().image
    figure = geotrace.parse(image)
    assert len(figure.segments) == 12
    solution = geotrace.solve(figure, "Find x.")
    assert (solution.status, solution.reason) == ("unsolved", figure.notes[0])
    boxes = figure.notes[0].split("boxes ")[1].split(".")[0].split("; ")
    crop = [int(side) for side in boxes[1].split()]
    assert geotrace.solve(image, "Find x.", crop=crop).answer == pytest.approx(10)


def test_a_pair_of_similar_shapes_is_one_figure():
    paper = Paper(760, 300).write(20, 15, "The two triangles are similar.")
    figure = geotrace.parse(paper.triangle(30, 70).triangle(450, 70, "8", "6").image)
    assert len(figure.segments) == 6 and "figures" not in " ".join(figure.notes)


def test_parts_with_figures_of_their_own_are_solved_apart():
    paper = Paper(900, 330).write(20, 15, "5. Find x.").write(50, 60, "(a)").write(480, 60, "(b)")
    (answer,) = solve_sheet([paper.triangle(90, 90).triangle(520, 90, "8", "6").image])
    assert [part.answer for part in answer.solution.parts] == pytest.approx([5, 10])


def test_a_measure_that_opens_a_line_is_no_number_and_a_problem_goes_on_overleaf():
    first = Paper(700, 200).write(20, 15, "1. In triangle ABC, AB = 2 and BC = 3AB, and AC is")
    first.write(20, 43, "7. Find BC.").write(20, 110, "2. Find x.")
    second = Paper(700, 320).triangle(80, 20).write(20, 260, "3. PQ = 4 and QR = 2PQ. Find QR.")
    assert answers(first, second) == [("1", 6), ("2", pytest.approx(5)), ("3", 8)]


def test_the_perspective_of_a_photographed_sheet_is_taken_out():
    paper = (
        Paper(600, 800).write(60, 80, "Find the value of x in this triangle.").triangle(150, 300)
    )
    # A camera 1,100 pixels from the sheet, and 25° from straight above it.
    turn = cv2.Rodrigues(np.radians([25.0, 8.0, 3.0]))[0]
    camera = np.array([[1200, 0, 500], [0, 1200, 600], [0, 0, 1]])
    seen = camera @ np.column_stack([turn[:, :2], turn @ (-300, -400, 0) + (0, 0, 1100)])
    photo = cv2.warpPerspective(
        np.asarray(paper.image), seen, (1000, 1200), borderValue=(90, 70, 50)
    )
    figure = geotrace.parse(photo)
    short, middle, long = sorted(segment.length for segment in figure.segments)
    assert (short / middle, math.hypot(short, middle) / long) == pytest.approx((0.75, 1), abs=0.02)
    assert "perspective" in figure.notes[-1]


def test_a_pale_shape_on_a_dark_ground_is_no_sheet():
    image = Image.new("RGB", (500, 400), "#303030")
    ImageDraw.Draw(image).polygon([(90, 60), (400, 60), (460, 340), (40, 340)], "white")
    ImageDraw.Draw(image).text((200, 290), "12 cm", "black", FONT)
    assert not PageSurvey(image).has_perspective


def test_numbered_choices_are_not_problems():
    paper = (
        Paper(600, 420).write(20, 15, "What is the value of x in the triangle?").triangle(90, 60)
    )
    paper.write(20, 290, "(1) 5", "(2) 6").write(300, 290, "(3) 7", "(4) 12")
    assert geotrace.solve(paper.image).answer == pytest.approx(5)


def test_the_start_of_the_next_question_is_left_out_of_a_screenshot():
    paper = Paper(600, 340).write(20, 15, "4. Find x.").triangle(90, 60)
    assert geotrace.solve(paper.write(20, 300, "5. Here is a circle.").image).question == "Find x."


def test_a_line_that_opens_with_end_of_is_no_footer():
    lines = (
        "A rope is 20 feet long, and the",
        "end of the rope is tied to a ring.",
        "How high is it?",
    )
    assert PageSurvey(Paper(500, 130).write(20, 15, *lines).image).prose == " ".join(lines)


def test_a_number_on_a_badge():
    paper = Paper(500, 280).write(70, 20, "Find x.").triangle(90, 60)
    paper.pen.ellipse([14, 14, 50, 50], "black")
    paper.pen.text((32, 32), "6", "white", FONT, "mm")
    assert answers(paper) == [("6", pytest.approx(5))]


def test_numbers_on_tiles_in_a_grainy_copy():
    paper = Paper(820, 120)
    for x, number, side in ((20, "17", 4), (420, "18", 5)):
        paper.pen.rounded_rectangle([x, 14, x + 42, 44], 5, "#666666")
        paper.pen.text((x + 21, 30), number, "white", FONT, "mm")
        paper.write(x + 54, 18, f"PQ = {side} and QR = 2PQ.", "Find the length of QR.")
    grain = np.random.default_rng(0).normal(0, 3, (120, 820, 1))
    copy = cv2.GaussianBlur(np.asarray(paper.image), (0, 0), 0.8) + grain
    paper.image = Image.fromarray(copy.clip(0, 255).astype(np.uint8))
    assert answers(paper) == [("17", 8), ("18", 10)]
    pixels = np.asarray(paper.image)
    above_the_digits = without_badges(pixels, PageInk(pixels).unit)[11:20, 17:66]
    assert above_the_digits.min() > 245


def test_a_column_of_marks_is_no_part_of_the_questions():
    paper = Paper(520, 190)
    for y, number in ((15, "1."), (110, "2.")):
        paper.write(20, y, number).write(70, y, "PQ = 4 and QR = 2PQ. Find the", "length of QR.")
        paper.write(470, y, "3")
    questions = [answer.question for answer in solve_sheet([paper.image])]
    assert questions == ["PQ = 4 and QR = 2PQ. Find the length of QR."] * 2


def test_a_large_label_is_not_cut_at_its_decimal_point():
    paper = Paper(620, 400).write(20, 15, "Find the perimeter of the triangle that is shown.")
    paper.pen.polygon([(60, 300), (560, 300), (260, 80)], outline="black", width=3)
    # The 3 is a little taller than the ones, as round digits are.
    for x, text, size in ((250, "11.", 52), (334, "3", 55)):
        paper.pen.text((x, 365), text, "black", FONT.font_variant(size=size), "ls")
    assert [text.text for text in geotrace.parse(paper.image).texts] == ["11.3"]


def test_a_dark_screen_with_its_figure_on_a_white_card():
    screen = Image.new("RGB", (460, 420), "#151515")
    ImageDraw.Draw(screen).text((30, 50), "Find the value of x.", "white", FONT)
    screen.paste(Paper(340, 240).triangle(30, 20).image, (60, 120))
    assert geotrace.solve(screen).answer == pytest.approx(5)


def test_a_pale_fill_that_touches_the_rim_is_not_taken_for_the_paper():
    image = Image.new("RGB", (200, 200), "white")
    ImageDraw.Draw(image).polygon([(0, 0), (199, 199), (0, 199)], "#d5eef5", "black")
    assert PageSurvey(image).page.pixels[150, 30].tolist() == [0xD5, 0xEE, 0xF5]


def test_bare_numbers_that_hang_beside_their_figures_in_two_columns():
    paper = Paper(860, 300)
    for number, x, legs in (("5", 20, ("4", "3")), ("6", 450, ("8", "6"))):
        paper.write(x, 20, number).triangle(x + 10, 15, *legs).write(x + 30, 240, "Find x.")
    assert answers(paper) == [("5", pytest.approx(5)), ("6", pytest.approx(10))]


STORY = (
    "The diagram shows the plan of a garden with a pond in the middle of it.",
    "The garden is a rectangle and the pond is a circle that has one island.",
    "A path leads around the pond and then along the shorter side of it all.",
    "The garden is 18 metres long, and the pond is 6 metres across in all.",
    "The other side of the garden is 10 metres, and the path is 1 metre wide.",
    "It is all grass. In the middle of the island there is a pole and a rope.",
)


def test_words_of_letters_that_were_seen_are_spelt_without_ocr(monkeypatch):
    widths, read_line = [], ocr.read_line
    monkeypatch.setattr(ocr, "read_line", lambda s: widths.append(s.shape[1]) or read_line(s))
    assert PageSurvey(Paper(900, 220).write(20, 15, *STORY).image).prose == " ".join(STORY)
    assert sum(widths[3:]) < 0.6 * sum(widths[:3])


def test_a_capital_i_is_not_spelt_as_the_l_that_it_looks_like():
    paper = Paper(900, 220, "DejaVuSans").write(20, 15, *STORY)
    assert PageSurvey(paper.image).prose == " ".join(STORY)


def test_spaces_are_held_against_the_gaps_of_the_page():
    ink = PageInk(np.asarray(Paper(300, 60, "DejaVuSans").write(20, 15, "wall by p").image))
    typeface = Typeface(ink)
    typeface.gaps = np.array([2.0] * 30 + [8.0] * 10)
    glyphs = typeface.glyphs(ink.blots, (34, 0))
    read = list(zip(glyphs.boxes[:, ::2].mean(1).tolist(), "wallbyp", strict=True))
    read += [(glyphs.boxes[3, 0], " "), (glyphs.boxes[4, 0] - 3, " ")]
    assert "".join(c for _, c in typeface.respaced(glyphs, range(7), sorted(read))) == "wall by p"


def test_a_typewritten_line_is_one_row():
    paper = Paper(620, 330, "DejaVuSansMono")
    lines = "Find the value of x in the triangle, to", "the nearest tenth of a unit."
    for y, line in zip((15, 43), lines, strict=True):
        for index, word in enumerate(line.split()):
            paper.write(20 + 12 * len(" ".join([*line.split()[:index], ""])) + 3 * index, y, word)
    ink = PageInk(np.asarray(paper.image))
    assert len([row for row in sort_ink(ink).rows if row.letters]) == 2


def test_a_label_that_is_level_with_the_text_stays_with_its_figure():
    paper = Paper(620, 240).triangle(300, 10, height="3  ")
    right = 270 - FONT.getlength("Find the value of x in")
    paper.write(right, 85, "Find the value of x in", "the triangle.")
    solution = geotrace.solve(paper.image)
    assert solution.question == "Find the value of x in the triangle."
    assert solution.answer == pytest.approx(5)


def test_a_problem_runs_on_into_a_column_with_no_number_and_past_the_pages_own():
    paper = Paper(900, 260).write(20, 15, "1. PQ = 4 and QR = 2PQ.", "    Find the length of QR.")
    paper.write(20, 110, "2. The length of a rectangle is 7", "    and the width of it")
    paper.write(470, 15, "is 3. Find the area of the rectangle.").write(300, 225, "4")
    assert [a.question for a in solve_sheet([paper.image])] == [
        "PQ = 4 and QR = 2PQ. Find the length of QR.",
        "The length of a rectangle is 7 and the width of it is 3. Find the area of the rectangle.",
    ]


def test_words_to_the_right_of_a_figure_are_no_second_column():
    paper = Paper(900, 330).write(20, 15, "1.").triangle(60, 15)
    paper.write(470, 15, "Find the value of x in the triangle.")
    paper.write(20, 250, "2. PQ = 4 and QR = 2PQ.", "    Find the length of QR.")
    assert answers(paper) == [("1", pytest.approx(5)), ("2", 8)]


def test_a_tinted_figure_in_a_blurred_grey_copy():
    paper = Paper(600, 420).write(20, 15, "Find the area of the rectangle.")
    paper.pen.rectangle([120, 110, 440, 330], "#ededed", "#dcdcdc", 2)
    paper.write(270, 340, "8").write(455, 205, "5")
    solution = geotrace.solve(cv2.GaussianBlur(np.asarray(paper.image), (0, 0), 0.9))
    assert solution.answer == pytest.approx(40)


def test_a_pale_fill_is_still_shading_in_a_jpeg():
    paper = Paper(240, 160)
    paper.pen.polygon([(20, 140), (220, 20), (220, 60)], "#f0ffff")
    paper.pen.line([(220, 60), (20, 140), (220, 20)], "black", 2)
    paper.pen.rectangle([20, 20, 220, 140], outline="black", width=2)
    paper.image.save(file := io.BytesIO(), "JPEG", quality=80)
    assert len(geotrace.parse(file.getvalue()).regions) == 1


@pytest.mark.parametrize("marks", ["[4]", "[④]", "[田]."])
def test_marks_in_square_brackets_are_left_out_however_they_were_read(marks):
    (line,) = without_furniture([Run(Box(0, 0, 90, 10), f"Find x. {marks}")])
    assert line.text == "Find x."


@pytest.mark.parametrize(
    ("read", "text"),
    [
        ("W¹hat is x²?", "What is x²?"),
        ("Then fi nd x.¹", "Then find x."),
        ("the Pythagorean°Theorem", "the Pythagorean Theorem"),
        ("the area of△ABC", "the area of △ABC"),
        (f"a = {OVER}5{END} and b = 0.{OVER}3{END}", "a = 5 and b = 0.3\u0305"),
    ],
)
def test_scraps_of_broken_print_are_not_taken_for_mathematics(read, text):
    assert mended(read) == text


def test_a_base_that_goes_on_in_dashes_is_no_longer_for_it():
    paper = Paper(560, 260).write(130, 200, "6 cm").write(300, 200, "3 cm").write(400, 95, "4 cm")
    paper.pen.line([(385, 30), (30, 190), (268, 190), (385, 30)], "black", 2)
    paper.pen.line([(367, 190), (367, 172), (385, 172)], "black", 2)
    for step in range(0, 160, 18):
        paper.pen.line([(385, 30 + step), (385, min(40 + step, 190))], "black", 2)
        paper.pen.line([(min(276 + step, 385), 190), (min(286 + step, 385), 190)], "black", 2)
    assert geotrace.solve(paper.image, "Find the area of the triangle.").answer == 12
