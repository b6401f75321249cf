"""The bars, borders, numbers and blemishes of printed papers are told from their problems."""

import cv2
import numpy as np
import pytest
from PIL import Image, ImageDraw
from test_asides_of_pages import QUESTION, STEM, block, questions
from test_layout_of_pages import FONT, FOUR, STORY, Paper, answers, four_triangles

import geotrace
from geotrace.perception.layout.blots import PageInk
from geotrace.perception.layout.mending import mended
from geotrace.perception.layout.typeface import Typeface
from geotrace.perception.survey import PageSurvey
from geotrace.sheets import solve_sheet

ASK = "Find the value of x in the triangle."
TWO = [("4", pytest.approx(5)), ("5", pytest.approx(10))]


def two_problems(x=70):
    """With room at (20, 20) and (20, 320) for their numbers."""
    paper = Paper(620, 620).write(x, 60, ASK).triangle(x + 20, 95)
    return paper.write(x, 360, ASK).triangle(x + 20, 395, "8", "6")


@pytest.mark.parametrize(
    "label", ["□ {}.", "G{}.", "Card {}", "Ques. {}", "Exercise {} -", "{}. [4]", "{}. ★★", "0{}."]
)
def test_ways_of_numbering(label):
    blocks = [block(0, 200 * n, f"{label.format(n)} {STEM[0]}", STEM[1]) for n in (1, 2)]
    assert questions(*blocks) == [QUESTION] * 2


@pytest.mark.parametrize("label", ["Card {}", "- {} -"])
def test_numbers_that_are_centred_over_their_problems(label):
    blocks = [block(200, 200 * n, label.format(n)) + block(0, 200 * n + 40, *STEM) for n in (1, 2)]
    assert questions(*blocks) == [QUESTION] * 2


def test_a_blank_between_each_number_and_its_question():
    blocks = [
        block(0, y, f"{n}.") + block(30, y, "____") + block(170, y, *STEM)
        for n, y in ((1, 0), (2, 200))
    ]
    assert questions(*blocks) == [QUESTION] * 2


def test_a_number_that_is_indented_with_its_paragraph_under_the_pages_own():
    lines = block(0, 0, "128") + block(70, 80, f"7. {STEM[0]}") + block(0, 112, STEM[1])
    assert questions(lines) == [QUESTION]


def test_numbered_instructions_are_not_problems():
    rubric = block(0, 0, "1. All questions are compulsory.", "2. Calculators are not permitted.")
    assert questions(rubric, block(0, 200, f"1. {STEM[0]}", STEM[1])) == [QUESTION]


def test_counts_of_marks_to_the_left_and_to_the_right():
    blocks = [
        block(0, y, "3") + block(60, y, f"{n}.") + block(110, y, *STEM) + block(640, y, "2 marks")
        for n, y in ((1, 0), (2, 200))
    ]
    assert questions(*blocks) == [QUESTION] * 2


def test_a_count_of_marks_after_a_full_line_that_ends_in_an_equals_sign():
    lines = "In triangle ABC the sides AB and AC are of the same length, and ∠A =", "40°. Find ∠B."
    blocks = block(0, 0, "Question 2"), block(0, 50, *lines), block(880, 50, "3")
    assert questions(*blocks) == [" ".join(lines)]


def test_a_sentence_in_the_footer_goes_unless_it_is_about_the_problem():
    problem = block(0, 0, f"1. {STEM[0]}", STEM[1])
    assert questions(problem, block(0, 600, "Copying this page is illegal.")) == [QUESTION]
    assert "square" in questions(problem, block(0, 600, "It has a square hole."))[0]


@pytest.mark.parametrize("lines", [("Give reasons for your", "answer."), ("Use the", "π.")])
def test_a_last_line_of_one_word_stays(lines):
    assert questions(block(0, 0, *STEM, *lines)) == [" ".join([QUESTION, *lines])]


def test_white_numbers_on_dark_bars():
    paper = two_problems()
    for number, y in ((4, 10), (5, 310)):
        paper.pen.rectangle([20, y, 600, y + 36], "#234a7a")
        paper.pen.text((30, y + 6), f"Question {number}", "white", FONT)
    assert answers(paper) == TWO


def test_numbers_with_a_cell_for_each_digit():
    paper = two_problems(100)
    for number, y in ("10", 58), ("11", 358):
        for x, digit in zip((20, 46), number, strict=True):
            paper.write(x + 7, y + 2, digit).pen.rectangle([x, y, x + 26, y + 28], None, "black")
    assert answers(paper) == [("10", pytest.approx(5)), ("11", pytest.approx(10))]


def test_squared_paper_for_working_is_no_figure():
    paper = Paper(620, 400).write(20, 15, *STEM)
    for x in range(20, 601, 20):
        paper.pen.line([(x, 90), (x, 370)], "grey")
    for y in range(90, 371, 20):
        paper.pen.line([(20, y), (600, y)], "grey")
    assert PageSurvey(paper.image).figures == []


def test_dashed_borders():
    paper = four_triangles()
    for x in (8, 455, 890):
        for y in range(50, 610, 14):
            paper.pen.line([(x, y), (x, y + 8)], "black", 2)
    assert answers(paper) == FOUR


def test_a_border_round_a_picture_is_no_part_of_it():
    paper = Paper(480, 300).write(20, 15, ASK).triangle(60, 70)
    paper.pen.rectangle([55, 60, 325, 280], outline="black")
    assert len(geotrace.parse(paper.image).segments) == 3


def test_a_figure_to_the_left_of_its_number():
    paper = Paper(760, 360).write(
        20, 15, "4. PQ = 4 and QR = 2PQ. Find the length of QR, and say why."
    )
    paper.triangle(20, 110, "8", "6").write(330, 110, f"5. {ASK}")
    assert [answer for _, answer in answers(paper)] == pytest.approx([8, 10])


def test_a_long_instruction_does_not_give_a_figure_to_the_next_column():
    paper = Paper(900, 580).write(20, 15, "Find x in each figure.")
    paper.write(20, 290, "Find x in each figure. Give your answers to the nearest whole number.")
    spots = (20, 50), (470, 50), (20, 330), (470, 330)
    for number, (x, y) in enumerate(spots, 1):
        paper.write(x, y, f"{number})").triangle(x + 50, y + 20)
    assert [len(exercise.figures) for exercise in PageSurvey(paper.image).exercises] == [1] * 4


def test_figures_that_nearly_touch_go_to_their_own_problems():
    paper = Paper(760, 420).write(20, 15, f"4. {ASK}").triangle(460, 10)
    paper.write(20, 200, f"5. {ASK}").triangle(460, 175, "8", "6")
    assert [len(exercise.figures) for exercise in PageSurvey(paper.image).exercises] == [1, 1]


def test_a_question_under_its_figure_is_not_the_next_ones_instruction():
    paper = Paper(620, 400).write(20, 15, "4.").triangle(60, 30)
    paper.write(20, 240, "Find each missing side.").write(20, 310, f"5. {STEM[0]}", STEM[1])
    assert [a.question for a in solve_sheet([paper.image])] == ["Find each missing side.", QUESTION]


def test_a_watermark_and_a_bar_code():
    paper = Paper(620, 260)
    paper.pen.text((60, -20), "DRAFT", "#e2e2e2", FONT.font_variant(size=150))
    for x in range(200, 400, 6):
        paper.pen.rectangle([x, 190, x + 2, 245], "black")
    assert PageSurvey(paper.write(20, 40, *STEM).image).prose == QUESTION


def test_a_few_pale_specks_are_no_figure():
    paper = Paper(620, 300).write(20, 15, *STEM)
    paper.pen.point([(100 + 25 * k, 120 + 25 * k) for k in range(6)], "#d8d8d8")
    assert PageSurvey(paper.image).figures == []


def test_a_rule_under_a_heading_is_no_fraction_bar():
    paper = Paper(620, 130).write(20, 10, "Second term examination in mathematics, 2024")
    paper.pen.line([(15, 36), (600, 36)], "black")
    assert [
        e.text for e in PageSurvey(paper.write(20, 40, f"1. {STEM[0]}", STEM[1]).image).exercises
    ] == [QUESTION]


def test_a_root_that_touches_its_number():
    paper = Paper(520, 70).write(20, 20, "The side of the square is 6")
    x = 24 + FONT.getlength("The side of the square is 6")
    paper.pen.line([(x, 33), (x + 5, 42), (x + 14, 23), (x + 43, 23)], "black", 2)
    paper.write(x + 16, 20, "13").write(x + 52, 20, "inches.")
    assert PageSurvey(paper.image).prose.replace(" ", "") == "Thesideofthesquareis6√13inches."


def test_a_space_that_ocr_put_one_letter_early():
    ink = PageInk(np.asarray(Paper(300, 60, "DejaVuSans").write(20, 15, "will be").image))
    typeface = Typeface(ink)
    typeface.gaps = np.array([3.0] * 30 + [9.0] * 10)
    glyphs = typeface.glyphs(ink.blots, (34, 0))
    spots = glyphs.boxes[:, ::2].mean(1) + [0, 0, 0, 5, 0, 0]
    read = sorted([*zip(spots.tolist(), "willbe", strict=True), (spots[2] + 4, " ")])
    assert "".join(c for _, c in typeface.respaced(glyphs, range(6), read)) == "will be"


def test_an_equals_sign_between_typewritten_spaces():
    paper, words = Paper(760, 70, "DejaVuSansMono"), "In the triangle AB = 12 and BC = 5 units."
    for index, word in enumerate(words.split()):
        paper.write(20 + 12 * len(" ".join([*words.split()[:index], ""])) + 4 * index, 20, word)
    assert PageSurvey(paper.image).prose.replace(" ", "") == words.replace(" ", "")


@pytest.mark.parametrize("degrees", [90, 180, 270])
def test_a_page_on_its_side_or_upside_down(degrees):
    image = Paper(900, 160).write(20, 15, *STORY[:4]).image.rotate(degrees, expand=True)
    assert PageSurvey(image).prose == " ".join(STORY[:4])


def test_the_soft_edge_of_a_shadow_is_no_drawing():
    shadow = Image.new("L", (900, 400), 255)
    ImageDraw.Draw(shadow).ellipse([300, 150, 600, 500], 160)
    light = cv2.GaussianBlur(np.asarray(shadow), (0, 0), 14)[..., None] / 255
    paper = Paper(900, 400).write(20, 15, *STEM)
    assert PageSurvey(Image.fromarray((paper.image * light).astype(np.uint8))).figures == []


@pytest.mark.parametrize(
    ("read", "text"),
    [
        ("a trape∠ium", "a trapezium"),
        ("accurately° drawn, x° and √(³ 27)", "accurately drawn, x° and (27^(1/3))"),
        ("Write your △nswer", "Write your answer"),
        ("the area ofthe square is 5 Cm²", "the area of the square is 5 cm²"),
        ("c = 3.4 ff. 0ne of them", "c = 3.4 ft. One of them"),
        ("∠0 = 90° and m∠abc = 6√/2", "∠O = 90° and m∠abc = 6√2"),
    ],
)
def test_slips_of_worn_print(read, text):
    assert mended(read) == text
