"""A paper's directions, examples, choices and answers are numbered too, and are no problems."""

import pytest
from test_asides_of_pages import block
from test_layout_of_pages import Paper, answers

import geotrace
from geotrace.perception.layout.directions import directions_in
from geotrace.perception.layout.exercises import split_page
from geotrace.perception.layout.sorting import PageLayout
from geotrace.perception.survey import PageSurvey
from geotrace.sheets import solve_sheet

SQUARE = "A square has sides of 4 cm. Find its area."
CIRCLE = "A circle has a radius of 9 m. Find its diameter."
PROBLEMS = f"1. {SQUARE}", "", f"2. {CIRCLE}", ""
BOTH = [("1", SQUARE), ("2", CIRCLE)]


def exercises(*lines):
    """Each space that opens a line sets it in by a capital's height."""
    runs = [
        run
        for k, line in enumerate(lines)
        for run in block(20 * (len(line) - len(line.lstrip())), 32 * k, line.strip())
        if line
    ]
    return split_page(PageLayout(runs, [], []), 20)[1]


def problems(*lines):
    return [(exercise.number, exercise.text) for exercise in exercises(*lines)]


@pytest.mark.parametrize(
    "front",
    [
        ["1. Figures are NOT necessarily drawn to", "scale.", "2. All shapes lie in a plane."],
        ["1. Sit quietly.", "2. Read everything twice."],
        ["Useful formulae", "1. Area of a circle = πr²", "2. To find a perimeter, use P = 4s."],
        ["You will be able to:", "1. Find the area of a kite.", "2. Solve for x."],
        ["Example 1: Find the area of a 3 m square.", "Example 2: Find half of 8 m.", "Practice"],
        ["Solution", "1. Find the radius: 10 ÷ 2 = 5", "2. Square it: 25", "", "Exercise 2"],
        ["Question 1 Area /4", "Question 2 Circles /3"],
        ["I. Fill in your details.", "II. Answer in ink."],
    ],
)
def test_front_matter_is_passed_over(front):
    assert problems(*front, "", *PROBLEMS) == BOTH


@pytest.mark.parametrize(
    "back",
    [
        ["Answers", "1. 16 cm²", "2. 18 m"],
        ["Hints and solutions", "1. What is 4 times 4?", "2. Find twice 9 m."],
        ["1. Adapted from an older book.", "2. This one may be left for later."],
        ["3.4 Summary", "1. Each angle of a square is 90°.", "2. A kite has two diagonals."],
        ["1. Did you show each step?", "2. Have you given units?"],
        ["Solution:", "The diameter is 2 × 9 = 18 m."],
        ["SECTION B", "Each of these is worth double."],
    ],
)
def test_back_matter_is_no_part_of_the_last_problem(back):
    assert problems(*PROBLEMS, *back) == BOTH


@pytest.mark.parametrize(
    "after",
    [
        ["Answers to the nearest tenth"],
        ["Key: each step is 2 m"],
        ["Notes", "1. The lid is left out.", "2. A wall is 3 m thick."],
        ["Solution:", "(b) Find its area."],
        ["Hints", "1. Draw it first.", "2. Use π = 3.14."],
    ],
)
def test_what_may_bear_on_the_last_problem_stays(after):
    first, (_, text) = problems(*PROBLEMS, *after)
    assert first == BOTH[0] and after[-1] in text


@pytest.mark.parametrize("form", ["{}. {}", "   {}. {}", "{}) {}", "({}) {}"])
def test_choices_may_be_numbered_as_the_problems_are(form):
    choices = [form.format(*pair) for pair in enumerate((8, 16, 18, 20), 1)]
    assert problems(PROBLEMS[0], *choices, "", PROBLEMS[2], *choices) == BOTH


@pytest.mark.parametrize("form", ["   {}. {}", "{}) {}"])
def test_numbered_parts_stay_in_their_problem(form):
    asked = "Find AB if BC = 2.", "Find AC if BC = 5.", "Find BC if AC = 7."
    parts = [form.format(*pair) for pair in enumerate(asked, 1)]
    (number, text), second = problems("1. In triangle ABC, AB = 2BC.", *parts, "", PROBLEMS[2])
    assert (number, second) == ("1", BOTH[1]) and asked[-1] in text


@pytest.mark.parametrize(
    "section",
    [
        ["Section B", *PROBLEMS],
        ["Circles", "1. What is a chord?", "2. Define a tangent."],
        ["Find the area of each circle.", "1. r = 3 m", "2. r = 8 m"],
        ["True or false", "1. Every square is a kite.", "2. No kite has a right angle."],
        ["Section B", "1. 3 m by 4 m", "2. 5 m by 6 m"],
    ],
)
def test_a_section_may_count_from_one_again(section):
    for lines in ([*PROBLEMS, *section], [*section, "", *PROBLEMS]):
        assert [number for number, _ in problems(*lines)] == ["1", "2", "1", "2"]


@pytest.mark.parametrize(
    "head", [[], ["Circle theorems"], ["Instructions", "Use ink.", "Be neat."]]
)
def test_problems_that_cannot_be_solved_are_still_listed(head):
    lines = "1. Draw a chord AB.", "2. Name the longest chord.", f"3. {CIRCLE}", "4. Define an arc."
    assert [number for number, _ in problems(*head, *lines)] == ["1", "2", "3", "4"]


def test_problems_are_numbered_within_their_chapter():
    found = problems("5.3 Review", "", f"5.9 {SQUARE}", "", f"5.10 {CIRCLE}")
    assert found == [("5.9", SQUARE), ("5.10", CIRCLE)]
    lines = "Question 2", f"2.1 {SQUARE}", f"2.2 {CIRCLE}"
    assert [number for number, _ in problems(*lines)] == ["2"]


def test_a_number_whose_stop_was_lost_keeps_its_place():
    assert problems(*PROBLEMS, f"3 {SQUARE}", "", f"4. {CIRCLE}")[1:3] == [BOTH[1], ("3", SQUARE)]


def test_a_pointer_to_an_example_is_no_number():
    assert problems(f"Example 4 1. {SQUARE}", "", f"         2. {CIRCLE}") == BOTH


def test_how_to_mark_a_choice_is_no_instruction_for_the_problems():
    head = "Questions 1 to 2 have four options each.", "Take π = 3.14. Pick the correct answer."
    shared = directions_in(exercises(*head, "", *PROBLEMS)[0].instruction.lines)
    assert [each.text for each in shared] == ["Take π = 3.14."]


def test_numbers_that_are_set_flush_right_over_two_columns():
    runs = block(420, 0, "No. 1") + block(0, 40, *SQUARE.replace(". ", ".\n").splitlines())
    runs += block(970, 0, "No. 2") + block(550, 40, *CIRCLE.replace(". ", ".\n").splitlines())
    assert [(e.number, e.text) for e in split_page(PageLayout(runs, [], []), 20)[1]] == BOTH


def test_a_cover_and_a_key_on_pages_of_their_own():
    rules = "Write in black ink.", "State the units in your answers.", "Calculators are allowed."
    pages = [rules, PROBLEMS, ("1. 16 cm", "2. 18 m")]
    papers = [Paper(700, 160).write(20, 15, *lines) for lines in pages]
    assert answers(*papers) == [("1", pytest.approx(16)), ("2", pytest.approx(18))]


def test_values_under_an_instruction_go_on_overleaf():
    pages = [("Find the area of each circle.", "1. r = 3 m"), ("2. radius 5 m", "3. radius 8 m")]
    found = solve_sheet([Paper(500, 100).write(20, 15, *lines).image for lines in pages])
    assert [answer.number for answer in found] == ["1", "2", "3"]


def test_a_numbered_bar_is_no_part_of_the_figure_under_it():
    paper = Paper(900, 330).write(30, 16, "7").triangle(20, 45).write(20, 270, f"{SQUARE} {SQUARE}")
    paper.pen.rectangle([55, 12, 400, 44], "#c8c8c8")
    (exercise,) = PageSurvey(paper.image).exercises
    assert exercise.number == "7" and exercise.figures[0].top > 46


def test_a_flat_triangle_with_its_labels_inside_is_a_figure():
    paper = Paper(620, 160).write(20, 15, "Find the size of the third angle of the triangle.")
    paper.pen.polygon([(40, 130), (480, 130), (480, 72)], outline="black", width=2)
    assert len(PageSurvey(paper.write(390, 100, "7").write(440, 95, "x").image).figures) == 1


def test_a_long_thin_rectangle_with_its_width_beside_it_is_a_figure():
    paper = Paper(620, 170).write(20, 15, "Find the area of the rectangle.").write(30, 76, "2")
    paper.pen.rectangle([55, 62, 400, 114], outline="black", width=2)
    assert geotrace.solve(paper.write(215, 120, "13").image).answer == pytest.approx(26)


def test_squared_paper_for_the_method_is_no_figure():
    paper = Paper(900, 260).write(20, 15, f"1. {SQUARE}")
    for x in range(120, 841, 30):
        paper.pen.line([(x, 70), (x, 220)], "#90a0c0")
    for y in range(70, 221, 30):
        paper.pen.line([(120, y), (840, y)], "#90a0c0")
    paper.pen.rectangle([640, 150, 820, 205], "white")
    paper.pen.rectangle([646, 156, 814, 199], outline="black", width=2)
    assert PageSurvey(paper.write(30, 105, "Show", "your", "method").image).figures == []


def test_numbered_sections_are_no_problems():
    lines = "1 Theory", "A chord joins two points.", "2 Problems", f"(1) {SQUARE}", f"(2) {CIRCLE}"
    assert problems(*lines, "", "3 Answers", "(1) 16", "(2) 18") == BOTH


def test_one_bracketed_number_on_a_page():
    assert problems(f"[3] {SQUARE}", "Give its unit too.")[0][0] == "3"


def test_choices_over_a_rule_are_no_figure():
    paper = Paper(800, 130).write(20, 15, f"1. {SQUARE}")
    for index, choice in enumerate(("A 12", "B 16", "C 18", "D 24")):
        paper.write(50 + 150 * index, 62, choice)
    paper.pen.line([(20, 95), (780, 95)], "black", 2)
    assert PageSurvey(paper.image).figures == []


def test_an_equals_sign_between_wide_spaces_is_kept():
    paper = Paper(620, 90).write(20, 15, "In the triangle, we know that AB").write(370, 15, "=")
    prose = PageSurvey(paper.write(405, 15, "7 cm.").write(20, 43, "Find its area.").image).prose
    assert "AB = 7 cm" in prose


def test_a_line_for_the_answer_before_the_question():
    assert problems(f"1. ____ {SQUARE}", "", f"2. ____ {CIRCLE}") == BOTH


def test_the_value_of_pi_in_a_papers_directions_holds_for_its_problems():
    paper = Paper(800, 300).write(20, 15, "Answer all questions. Use 3.14 for pi.")
    paper.write(20, 110, "1. A circle has a radius of 10 m. Find its area.")
    paper.write(20, 200, "2. A circle has a radius of 10 m. Find its exact area.")
    assert answers(paper) == [("1", pytest.approx(314)), ("2", pytest.approx(314.15927))]


def test_numbers_in_the_corners_of_cards_whose_words_are_in_the_middle():
    runs = [
        run
        for k, (x, y) in enumerate([(0, 0), (1200, 0), (0, 700), (1200, 700)])
        for run in (*block(x, y, f"{k + 5}"), *block(x + 150, y + 250, (SQUARE, CIRCLE)[k % 2]))
    ]
    found = split_page(PageLayout(runs, [], []), 20)[1]
    assert [(each.number, each.text) for each in found] == list(
        zip("5678", [SQUARE, CIRCLE] * 2, strict=True)
    )


def test_the_last_words_of_a_centred_question_are_no_label_of_its_figure():
    paper = Paper(700, 330).triangle(210, 80)
    paper.pen.text((350, 25), "In the figure, what is the area of", "black", paper.font, "mm")
    paper.pen.text((350, 53), "triangle ABC?", "black", paper.font, "mm")
    assert PageSurvey(paper.image).prose.endswith("area of triangle ABC?")


def test_an_exercise_of_one_line_is_no_heading_of_the_next():
    assert problems("Exercise 1 :", SQUARE, "", "Exercise 2 :", CIRCLE) == BOTH


def test_a_choice_under_a_figure_is_none_of_its_labels():
    paper = Paper(700, 330).write(20, 15, "1. Find x.").triangle(300, 45)
    paper.write(50, 170, "(1)   15").write(545, 170, "(2)    36")
    assert PageSurvey(paper.image).figures[0].right < 555


def test_a_figure_for_the_next_question_is_that_questions_alone():
    paper = Paper(900, 560).write(20, 15, f"1. {SQUARE}")
    paper.write(60, 90, "Use the following information to answer the next question.")
    paper.triangle(300, 140).write(20, 380, "2. Find x.").write(20, 470, f"3. {CIRCLE}")
    assert answers(paper) == [("1", 16), ("2", 5), ("3", 18)]


def test_the_numbers_in_an_examiners_margin_are_no_problems():
    runs = [*block(200, 0, "4"), *block(250, 0, SQUARE), *block(200, 200, "5")]
    runs += [*block(250, 200, CIRCLE), *block(100, -60, "3")]
    assert [each.number for each in split_page(PageLayout(runs, [], []), 20)[1]] == ["4", "5"]
