"""What stands round a question is left out of it, and what may bear on its answer is not."""

import pytest
from test_layout_of_pages import FONT, Paper, answers

import geotrace
from geotrace.figure.geometry import Box
from geotrace.perception.layout.exercises import split_page
from geotrace.perception.layout.parts import Run
from geotrace.perception.layout.sorting import PageLayout
from geotrace.sheets import solve_sheet

STEM = "A rectangle is 7 m long and its width is", "3 m. Find the area of the rectangle."
QUESTION = " ".join(STEM)


def block(x, y, *lines):
    """Runs whose capitals are 20 high, and whose letters are 12 wide."""
    return [
        Run(Box(x, y + 32 * k, x + 12 * len(line), y + 32 * k + 24), line)
        for k, line in enumerate(lines)
    ]


def questions(*blocks):
    opening, numbered = split_page(PageLayout(sum(blocks, []), [], []), 20)
    return [exercise.text for exercise in numbered or [opening]]


def test_a_status_box_under_the_number():
    status = block(0, 0, "Question 4", "Not yet answered", "Marked out of 1.00")
    assert questions(status, block(300, 10, *STEM)) == [QUESTION]


def test_a_menu_goes_though_it_names_shapes_and_asks_questions():
    menu = block(0, 0, "Contents", "What is an angle?", "Area of a triangle", "Unit test")
    assert questions(menu, block(300, 10, *STEM)) == [QUESTION]


def test_marks_in_the_margin_by_the_last_line():
    assert questions(block(0, 0, "1."), block(50, 0, *STEM), block(700, 32, "3")) == [QUESTION]


@pytest.mark.parametrize("beside", ["AB = 7", "Regular hexagon", "Leave out the lid."])
def test_a_condition_at_the_side_stays(beside):
    assert beside in questions(block(0, 0, "1. " + STEM[0], STEM[1]), block(700, 0, beside))[0]


def test_the_last_words_of_a_justified_line_are_no_panel():
    words = block(0, 0, "Find") + block(70, 0, "the value") + block(200, 0, "of the")
    rest = block(0, 32, "side marked x.")
    assert questions(words, rest) == ["Find the value of the side marked x."]


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (["kim posted 3 hours ago"], []),
        (["2 pts", "Topic: circles"], ["Enter a number:"]),
        (["[Maximum mark: 5]"], ["Choose one option.", "12", "21", "\ufffdOther:"]),
        (["can anyone do this?"], ["Your answer ____", "Stuck? Ask a friend."]),
    ],
)
def test_headings_and_prompts_go(before, after):
    assert questions(block(0, 0, "Question 3", *before, *STEM, *after)) == [QUESTION]


@pytest.mark.parametrize("line", ["Kim runs 3 laps", "Regular hexagon", "Kim goes there and back."])
def test_a_condition_before_the_stem_stays(line):
    assert questions(block(0, 0, "Question 3", line, *STEM)) == [f"{line} {QUESTION}"]


@pytest.mark.parametrize(
    "lines",
    [
        ["Leave out the lid."],
        ["Enter the larger value."],
        ["Answer: ____", "Give it in inches"],
        ["Answer: ____", "How far does Kim go?"],
    ],
)
def test_a_condition_after_the_question_stays(lines):
    assert questions(block(0, 0, "Question 3", *STEM, *lines)) == [f"{QUESTION} {lines[-1]}"]


def test_what_every_problem_repeats_goes_unless_it_may_matter():
    tail = "Round to the nearest tenth.", "Ask your teacher for help."
    blocks = [block(0, 250 * n, f"Question {n}", *STEM, *tail) for n in (1, 2)]
    assert questions(*blocks) == [f"{QUESTION} {tail[0]}"] * 2


@pytest.mark.parametrize(
    ("opening", "kept"), [("MAKING SENSE ", ""), ("REGULAR POLYGON ", "REGULAR POLYGON ")]
)
def test_a_strands_name_in_capitals(opening, kept):
    assert questions(block(0, 0, f"5. {opening}{STEM[0]}", STEM[1])) == [kept + QUESTION]


def test_a_number_that_is_printed_again_by_its_answer_line():
    blocks = []
    for number, x in ((1, 0), (2, 700)):
        blocks += [block(x, 0, f"{number}.) {STEM[0]}", STEM[1])]
        blocks += [block(x + 300, 200, f"{number}.)"), block(x + 345, 200, "____")]
    assert questions(*blocks) == [QUESTION] * 2


def test_a_line_for_the_answer_just_before_the_number():
    blocks = [
        block(0, y, "____") + block(60, y, f"{n}.") + block(110, y, *STEM)
        for n, y in ((1, 0), (2, 200))
    ]
    assert questions(*blocks) == [QUESTION] * 2


def test_an_address_with_a_query_is_a_footer():
    foot = block(0, 400, "https://example.org/quiz.php?attempt=48")
    assert questions(block(0, 0, "Question 3", *STEM), foot) == [QUESTION]


@pytest.mark.parametrize("lead", ["Answer:", ""])
def test_an_answer_line_under_a_figure_is_no_part_of_it(lead):
    paper = Paper(560, 330).write(20, 15, "Find the value of x in the triangle.").triangle(60, 50)
    paper.write(20, 252, lead).write(258, 252, "cm").pen.line([(112, 272), (250, 272)], "black")
    assert sorted(text.text for text in geotrace.parse(paper.image).texts) == ["3", "4", "x"]


def test_a_row_of_links_under_a_figure_is_no_part_of_it():
    paper = Paper(560, 330).write(20, 15, "Find the value of x in the triangle.").triangle(20, 50)
    figure = geotrace.parse(paper.write(20, 250, "14").write(80, 250, "Reply").image)
    assert sorted(text.text for text in figure.texts) == ["3", "4", "x"]


def test_a_box_to_type_in_is_not_unread_text():
    paper = Paper(560, 170).write(20, 15, *STEM).write(20, 110, "Your answer")
    paper.pen.rectangle([158, 98, 380, 146], outline="black")
    assert geotrace.parse(paper.image).prose == QUESTION


def test_a_ruled_box_for_working_is_no_figure():
    paper = Paper(620, 260).write(20, 15, "1. " + STEM[0], STEM[1])
    paper.pen.rectangle([20, 110, 600, 240], outline="black")
    for y in (155, 200):
        paper.pen.line([(40, y), (580, y)], "black")
    (answer,) = solve_sheet([paper.image])
    assert answer.solution.answer == 21 and answer.box.bottom < 100


def test_a_heading_does_not_make_a_figure_of_a_box_for_working():
    paper = Paper(620, 300).write(20, 15, "1. " + STEM[0], STEM[1]).write(50, 120, "Working")
    paper.pen.rectangle([50, 150, 600, 280], outline="black")
    (answer,) = solve_sheet([paper.image])
    assert answer.solution.answer == 21 and answer.box.bottom < 110


def test_a_ruled_margin_is_no_figure():
    paper = Paper(720, 900).write(20, 15, "1. Find the value of x.").triangle(60, 50)
    paper.pen.rectangle([620, 10, 700, 890], outline="black")
    (answer,) = solve_sheet([paper.image])
    assert answer.solution.answer == pytest.approx(5) and answer.box.right < 600


def test_a_large_square_digit_is_a_label_and_no_button():
    paper = Paper(620, 420).write(20, 15, "1. Find the area of the rectangle that is shown.")
    paper.pen.rectangle([120, 170, 440, 370], outline="black", width=3)
    digit = [(296, 100), (266, 100), (266, 124), (296, 124), (296, 150), (266, 150)]
    paper.pen.line(digit, "black", 6)
    paper.pen.text((460, 250), "3", "black", FONT.font_variant(size=48))
    assert answers(paper) == [("1", 15)]


def test_the_note_on_two_figures_says_that_both_were_traced():
    paper = Paper(860, 280).write(20, 15, "1. Find x.").write(450, 15, "2. Find x.")
    figure = geotrace.parse(paper.triangle(40, 50).triangle(470, 50).image)
    assert len(figure.segments) == 6 and "Both were traced" in figure.notes[0]
