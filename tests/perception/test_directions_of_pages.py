"""Words that bear on an answer reach the problems that they are for, and no others."""

from types import SimpleNamespace

import pytest
from test_asides_of_pages import block

import geotrace
from geotrace import stitching
from geotrace.figure.geometry import Box
from geotrace.perception.layout.exercises import split_page
from geotrace.perception.layout.parts import Diagram
from geotrace.perception.layout.passages import as_prose
from geotrace.perception.layout.relevance import is_furniture
from geotrace.perception.layout.sorting import PageLayout
from geotrace.perception.survey import PageSurvey

SQUARE = "A square has sides of 6 cm. Find its perimeter."
CIRCLE = "A circle has a radius of 4 cm. Find its area."
ANGLE = "In △ABC, ∠A = 35° and ∠B = 80°. Find ∠C."
MM = "Give your answer in mm."
FIGURE = object()


class Lines(PageSurvey):
    """A page as it would be read, with a gap before each number."""

    def __init__(self, *lines, last=None):
        runs, diagrams, y = [], [], 0
        for line in lines:
            if line is FIGURE:
                diagrams.append(Diagram(Box(60, y, 300, y + 150), []))
                y += 180
            else:
                y += 32 * (line[0].isdigit() and line[1] == ".")
                runs += block(0, y, line)
                y += 32
        self.picture = SimpleNamespace(size=(900, y))
        self.opening, self.exercises = split_page(PageLayout(runs, diagrams, []), 20, last)

    def given_box(self, box):
        return box


@pytest.fixture(autouse=True)
def boxes_for_views(monkeypatch):
    monkeypatch.setattr(stitching, "views_of", lambda survey, boxes: boxes)


def numbered(*problems, first=1):
    return [f"{number}. {text}" for number, text in enumerate(problems, first)]


def problems(*pages):
    cut, last = [], None
    for place, lines in enumerate(pages):
        cut.append(stitching.cut_page(Lines(*lines, last=last), place + 1, place, len(pages)))
        last = cut[-1].problems[-1].count if cut[-1].problems else last
    return list(stitching.stitched(cut))


def questions(*pages):
    return [as_prose(problem.lines) for problem in problems(*pages)]


def verified(question):
    solution = geotrace.solve(question)
    assert solution.status == "verified", solution.reason
    return pytest.approx(solution.answer)


@pytest.mark.parametrize(
    ("named", "drawn"),
    [
        ("2 and 3", [0, 1, 1, 0]),
        ("1 and 4", [1, 0, 0, 1]),
        ("2-4", [0, 1, 1, 1]),
        ("1, 3 and 4", [1, 0, 1, 1]),
    ],
)
def test_a_shared_figure_goes_to_the_problems_that_it_names(named, drawn):
    page = f"Use the figure for questions {named}.", FIGURE, *numbered(*[SQUARE] * 4)
    assert [len(problem.figures) for problem in problems(page)] == drawn


@pytest.mark.parametrize("named", ["questions 2 and 5", "question 2"])
def test_an_instruction_goes_to_the_problems_that_it_names(named):
    page = f"For {named}, give your answer in mm.", *numbered(*[SQUARE] * 3)
    assert questions(page) == [SQUARE, f"{MM} {SQUARE}", SQUARE]


@pytest.mark.parametrize("break_at", [5, 6, 7, None])
def test_a_section_ends_an_instruction_and_has_directions_of_its_own(break_at):
    lines = ["For the following exercises, use the figure.", "Take π = 3.", FIGURE]
    lines += [*numbered(CIRCLE, CIRCLE), "Section B", "Round your answers to 1 decimal place."]
    lines += numbered(CIRCLE, CIRCLE, first=3)
    pages = [lines[:break_at], lines[break_at:]] if break_at else [lines]
    assert [len(problem.figures) for problem in problems(*pages)] == [1, 1, 0, 0]
    assert questions(*pages) == [f"Take π = 3. {CIRCLE}"] * 2 + [f"{lines[6]} {CIRCLE}"] * 2


@pytest.mark.parametrize("head", ["Section A", "Section A (continued)", "Mixed exercises"])
def test_a_running_head_ends_no_instruction(head):
    first = "Section A", "For the following exercises, take π = 3.", *numbered(CIRCLE, CIRCLE)
    second = head, *numbered(CIRCLE, CIRCLE, first=3)
    assert questions(first, second) == [f"Take π = 3. {CIRCLE}"] * 4


@pytest.mark.parametrize("overleaf", [False, True])
def test_an_instruction_between_problems_is_for_the_later_ones(overleaf):
    first = [*numbered(SQUARE, SQUARE), "For questions 3 and 4, give your answer in mm."]
    second = numbered(SQUARE, SQUARE, first=3)
    pages = [first, second] if overleaf else [first + second]
    assert questions(*pages) == [SQUARE] * 2 + [f"{MM} {SQUARE}"] * 2


def test_the_answers_below_are_not_the_one_above():
    page = f"1. {SQUARE}", "Give the answers below in mm.", f"2. {SQUARE}"
    assert [verified(question) for question in questions(page)] == [24, 240]


@pytest.mark.parametrize(
    "rest",
    [
        ["Give your answer in square millimetres.", "Take π = 3.", "Round to the nearest ten."],
        ["Use π = 3 and not the value on your calculator."],
        ["The radius is then doubled.", "Its centre stays put.", "Nothing is cut off."],
    ],
)
@pytest.mark.parametrize("later", [[], [f"3. {SQUARE}"]])
def test_conditions_overleaf_stay_with_their_problem(rest, later):
    found = questions(numbered(SQUARE, CIRCLE), ["Circles", *rest, "Answer all questions.", *later])
    assert found == [SQUARE, " ".join([CIRCLE, *rest]), *[SQUARE] * len(later)]


@pytest.mark.parametrize(
    "page",
    [
        ["Formulae", "Area of a circle = πr²", "The angles of a triangle add up to 180°."],
        ["Answers", "1. 24 cm", "2. 50.3 cm²"],
        ["1. 24 cm", "2. 50.3 cm²"],
        ["There are no questions on this page.", "Copying it is illegal."],
    ],
)
def test_other_matter_overleaf_is_no_part_of_the_last_problem(page):
    assert questions(numbered(SQUARE, CIRCLE), page) == [SQUARE, CIRCLE]


def test_a_problems_own_value_overleaf_overrides_the_papers():
    first = "Take π = 3.14.", *numbered(CIRCLE, CIRCLE)
    assert [verified(q) for q in questions(first, ["Use π = 3."])] == [50.24, 48]


def test_an_instruction_keeps_its_conditions_whatever_else_it_says():
    feet = "A square has sides of 3 ft. What is its perimeter?"
    page = "For the following exercises, find the answer in inches.", *numbered(feet, feet)
    assert [verified(question) for question in questions(page)] == [144, 144]
    page = "For the following exercises, use π = 3 and no calculator.", *numbered(CIRCLE, CIRCLE)
    assert questions(page) == [f"Use π = 3 and no calculator. {CIRCLE}"] * 2


@pytest.mark.parametrize(
    "front",
    [
        ["Take π = 3. Give all answers in millimetres."],
        ["Unless stated otherwise, take π = 3 and give all answers in mm."],
        ["Instructions", "1. Answer all questions.", "2. Take π = 3.", "3. Give answers in mm."],
        ["Section A", "Calculators may be used. Take π = 3.", "Give all answers in mm."],
    ],
)
@pytest.mark.parametrize("is_cover", [False, True])
def test_a_papers_conventions_reach_the_problems_that_they_concern(front, is_cover):
    own = f"{CIRCLE} Use π = 3.1. Give your answer in cm²."
    page = numbered(CIRCLE, SQUARE, ANGLE, own)
    found = questions(front, page) if is_cover else questions(front + page)
    assert [verified(question) for question in found] == [4800, 240, 65, 49.6]


def test_a_rounding_of_angles_is_for_angles():
    angle = "In △ABC, ∠A = 35.12° and ∠B = 80°. Find ∠C."
    first, second = questions(["Give angles to 1 decimal place.", *numbered(SQUARE, angle)])
    assert first == SQUARE and geotrace.solve(second).headline == "Answer: ∠C = 64.9° (verified)"


def test_a_rounding_of_inexact_answers_leaves_exact_ones():
    front = (
        "Give non-exact numerical answers correct to 3 significant figures, or 1 decimal place for",
        "angles in degrees, unless a different level of accuracy is specified in the question.",
    )
    assert questions([*front, *numbered(SQUARE, CIRCLE, ANGLE)]) == [
        SQUARE,
        f"Give your answer correct to 3 significant figures. {CIRCLE}",
        f"Give your answer to 1 decimal place. {ANGLE}",
    ]


def test_a_value_that_is_forbidden_is_not_prescribed():
    page = "Do not use 3.14 for π.", *numbered(CIRCLE, SQUARE)
    assert questions(page) == [f"{page[0]} {CIRCLE}", SQUARE]


@pytest.mark.parametrize(
    "front",
    [
        ["Answer all questions.", "Calculators may be used.", "Time allowed: 45 minutes"],
        ["Write on one side of the paper only.", "Diagrams are not drawn to scale."],
        ["Area and perimeter", "The total mark for this paper is 40."],
        ["You must have: ruler graduated in centimetres and millimetres."],
        ["If your calculator does not have a π button, take π to be 3.142."],
        ["Formulae", "Area of a circle = πr²"],
    ],
)
def test_directions_that_bear_on_no_answer_are_left_out(front):
    assert questions([*front, *numbered(SQUARE, CIRCLE)]) == [SQUARE, CIRCLE]
    assert Lines(*front, f"4. {CIRCLE}").prose == CIRCLE


def test_a_reminder_and_the_end_of_an_earlier_problem_are_left_out():
    for front in ("The angles of a triangle add up to 180°.", f"Find the radius. {MM}"):
        assert questions([front, *numbered(ANGLE, SQUARE, first=4)]) == [ANGLE, SQUARE]


@pytest.mark.parametrize("above", ["Each side of the square below is doubled.", MM])
def test_what_stands_above_a_number_is_read_with_it(above):
    assert Lines(above, f"4. {SQUARE}").prose == f"{above} {SQUARE}"
    assert questions([above, *numbered(SQUARE, ANGLE, first=4)]) == [f"{above} {SQUARE}", ANGLE]


@pytest.mark.parametrize(
    "lines",
    [
        ["A square of side 2 cm is cut out inside the box."],
        ["A hole is cut out", "inside the box."],
        ["Ann folds it and lets it turn over."],
        ["Ann folds it and lets it", "turn over."],
        ["It is on a plan of scale", "1:50 in all."],
        ["It is on a plan of scale", "1:50"],
        ["Page 3 is 2 cm wider."],
    ],
)
def test_a_sentence_with_a_footers_words_stays(lines):
    assert " ".join(lines) in Lines("A card is 9 cm by 5 cm.", *lines, "Find its area.").prose


def test_whole_lines_of_furniture_still_go():
    lines = "Turn over ►", "P4721A 3 Turn over", "DO NOT WRITE IN THIS AREA", "9:41 am 87%"
    assert all(map(is_furniture, (*lines, "© Circle Press. All rights reserved.", "Page 2 of 9")))


@pytest.mark.parametrize(
    ("question", "blank", "answer"),
    [
        (SQUARE, "Answer: ____ mm", 240),
        ("A square has sides of 2 m. Find its area.", "____ cm² [2]", 40000),
        ("A square has sides of 2 m. Find its area.", "Area = ____ cm2", 40000),
        ("A square has sides of 2 ft. Find its area.", "____ in²", 576),
    ],
)
def test_the_unit_of_an_answer_line_is_asked_for(question, blank, answer):
    assert verified(Lines(question, blank).prose) == answer
    assert verified(questions([f"1. {question}", blank, f"2. {ANGLE}"])[0]) == answer


@pytest.mark.parametrize(
    ("question", "blank"),
    [
        (ANGLE, "____ °"),
        (SQUARE, "____ cm"),
        (f"{SQUARE} {MM}", "____ mm"),
        (f"{SQUARE} Find its area.", "____ mm²"),
    ],
)
def test_an_answer_line_may_add_nothing(question, blank):
    assert Lines(question, blank).prose == question


def test_numbered_conditions_under_a_problem_stay():
    conditions = "1) Do not count the top side.", "2) Give all answers in mm."
    first, second = questions([f"1. {SQUARE}", *conditions, f"2. {CIRCLE}"])
    assert (first, second) == (" ".join([SQUARE, *conditions]), CIRCLE)


@pytest.mark.parametrize("head", ["Section A (continued)", "Mixed exercises"])
def test_a_problem_goes_on_under_a_running_head(head):
    first = "Section A", *numbered(CIRCLE, SQUARE)
    assert questions(first, [head, MM, f"3. {SQUARE}"]) == [CIRCLE, f"{SQUARE} {MM}", SQUARE]


def test_the_unit_of_the_measures_is_not_that_of_the_answers():
    plain = "A square has sides of 3. Find its area."
    page = "All lengths are in metres. Give your answers in cm².", *numbered(plain, CIRCLE)
    first, second = questions(page)
    assert verified(first) == 90000 and "metres" not in second


@pytest.mark.parametrize(
    ("between", "later"),
    [
        ("Now find the perimeter.", "Now find the perimeter."),
        ("Now do the same for the perimeter.", "Now do the same for the perimeter."),
        ("Perimeter", ""),
        ("More areas", "Find the area of the triangle."),
    ],
)
def test_a_second_task_is_for_the_figures_under_it(between, later):
    first = "Find the area of each triangle.", "1.", FIGURE, "2.", FIGURE
    found = questions([*first, between, "3.", FIGURE, "4.", FIGURE])
    assert found == ["Find the area of the triangle."] * 2 + [later] * 2


@pytest.mark.parametrize(
    ("title", "is_asked"), [("Perimeter", False), ("Area and Perimeter", True)]
)
def test_a_title_overleaf_may_end_a_task(title, is_asked):
    first = "Find the area of each figure.", "1.", FIGURE, "2.", FIGURE
    assert bool(questions(first, [title, "3.", FIGURE, "4.", FIGURE])[-1]) == is_asked


def test_a_hyphenated_caption_and_radio_buttons_are_left_out():
    assert Lines("Diagram NOT ac-", "curately drawn", SQUARE).prose == SQUARE
    assert Lines(SQUARE, "O A. 12", "O B. 24").prose == f"{SQUARE} A. 12 B. 24"
