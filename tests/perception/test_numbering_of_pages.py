"""Problems' numbers are known by counting up, whatever their form and place."""

import numpy as np
import pytest
from PIL import ImageFont
from test_asides_of_pages import QUESTION, STEM, block
from test_layout_of_pages import FONT, Paper

from geotrace.figure.geometry import Box
from geotrace.perception.flattening import flattened
from geotrace.perception.layout.exercises import split_page
from geotrace.perception.layout.lists import Count
from geotrace.perception.layout.sorting import PageLayout
from geotrace.perception.polarity import without_dark_screen
from geotrace.perception.survey import PageSurvey
from geotrace.sheets import solve_sheet


def split(*blocks, dividers=(), **place):
    _, numbered = split_page(PageLayout(sum(blocks, []), [], [], dividers), 20, **place)
    return [(exercise.number, exercise.text) for exercise in numbered]


def numbered(*numbers):
    return [(str(number), QUESTION) for number in numbers]


def hanging(*labels):
    """Each label in the margin of a problem of its own."""
    return [
        block(0, 200 * k + 100, label) + block(120, 200 * k + 100, *STEM)
        for k, label in enumerate(labels)
    ]


@pytest.mark.parametrize(
    "form", ["Kiosk {}", "R-{}", "\ufffd Door #{}: The Attic", "{} of 12 Unseen", "Oefening {}.-"]
)
def test_a_heading_of_any_form_that_counts_up(form):
    assert split(*(block(0, 200 * n, form.format(n), *STEM) for n in (6, 7))) == numbered(6, 7)


@pytest.mark.parametrize("form", ["K{}", "{} -", "HAVE A GO :: {}"])
def test_a_number_of_any_form_that_is_run_in(form):
    blocks = (block(0, 200 * n, f"{form.format(n)} {STEM[0]}", STEM[1]) for n in (6, 7))
    assert split(*blocks) == numbered(6, 7)


def test_numbers_within_a_numbered_section_are_no_parts_of_it():
    problems = (block(0, 200 * n, f"Problem 3.{n}. {STEM[0]}", STEM[1]) for n in (1, 2))
    assert split(block(0, 0, "3"), block(70, 0, "More Shapes"), *problems) == numbered(3.1, 3.2)
    assert split(*hanging("2.5.1", "2.5.2")) == numbered("2.5.1", "2.5.2")


def test_a_series_within_one_problem_does_not_part_it():
    stem = block(0, 0, "1. Each side of a square lawn is 5 m long.")
    asked = block(0, 60, "Stage 1 Find its area.", "Stage 2 Find its perimeter.")
    assert [number for number, _ in split(stem, asked)] == ["1"]


def test_one_heading_alone_is_a_number_only_among_other_pages():
    page = block(0, 0, "Kiosk 6", *STEM)
    assert split(page) == split(page, last=Count("word", 2)) == []
    assert split(page, last=Count("word", 5)) == split(page, goes_on=True) == numbered(6)
    assert split(block(0, 0, "Grade 6", *STEM), goes_on=True) == []


@pytest.mark.parametrize(
    "labels",
    [("9.", "\ufffd", "11."), ("9.", "1O,", "11."), ("9", "10", "1"), ("\ufffd", "10", "11")],
)
def test_a_misread_number_is_mended_from_the_others(labels):
    assert split(*hanging(*labels)) == numbered(9, 10, 11)


def test_a_roman_numeral_over_the_problems_is_not_the_first():
    heading = block(0, 0, "I. SHORT ANSWERS. Write each on its line.")
    assert split(heading, *hanging("6.", "7.")) == numbered(6, 7)


def test_numbers_that_are_centred_in_the_cells_of_a_table():
    rules = [Box(-10, y, 700, y + 1) for y in (90, 450, 810)]
    cells = (block(0, y + 168, n) + block(60, y + 10, *STEM) for n, y in (("1", 90), ("2", 450)))
    assert split(*cells, dividers=rules) == numbered(1, 2)


def test_a_number_does_not_part_the_sentence_beside_it():
    lines = "A rectangle is 7 m long and", "its width is 3 m. Find the", "area of the rectangle."
    blocks = (block(0, 200 * n + 32, f"{n}.") + block(60, 200 * n, *lines) for n in (1, 2))
    assert split(*blocks) == numbered(1, 2)


def test_numbers_in_the_right_corners_of_cards():
    cards = [(3 + k, 600 * (k % 2), 300 * (k // 2)) for k in range(4)]
    blocks = (block(x + 490, y, str(n)) + block(x, y + 60, *STEM) for n, x, y in cards)
    assert split(*blocks) == numbered(3, 4, 5, 6)


def test_a_measure_that_every_problem_has_with_its_own_number_stays():
    blocks = (block(0, 200 * n, f"{n}. Radius {n + 4}", "Find the area.") for n in (1, 2))
    assert [text for _, text in split(*blocks)] == [f"Radius {r}. Find the area." for r in (5, 6)]


def test_the_first_columns_only_number_though_its_first_line_is_short():
    lines = "A rectangle", "is 7 m long and its width is", STEM[1]
    first = block(0, 0, "4") + block(60, 0, *lines)
    rest = (block(700, y, n) + block(760, y, *STEM) for n, y in (("5", 0), ("6", 200)))
    assert split(first, *rest) == numbered(4, 5, 6)


def test_a_tag_and_a_column_of_codes_that_every_problem_has():
    blocks = (
        block(0, 200 * n, f"{n}. Fluency {STEM[0]}", STEM[1]) + block(680, 200 * n, f"LO{n + 3}")
        for n in (1, 2)
    )
    assert split(*blocks) == numbered(1, 2)


def test_an_opening_that_every_problem_has_stays_if_it_is_of_the_shape():
    blocks = (block(0, 200 * n, f"{n}. Half circle {STEM[0]}", STEM[1]) for n in (1, 2))
    assert [text for _, text in split(*blocks)] == [f"Half circle {QUESTION}"] * 2


@pytest.mark.parametrize("is_large", [False, True])
def test_numbers_in_diamonds_or_in_very_large_print(is_large):
    paper = Paper(620, 300)
    for number, y in ("4", 50), ("5", 190):
        paper.write(110, y - 20, *STEM)
        if is_large:
            paper.pen.text((40, y - 36), number, "black", ImageFont.truetype(FONT.path, 70))
        else:
            paper.write(54, y - 12, number)
            paper.pen.polygon([(28, y), (60, y - 32), (92, y), (60, y + 32)], None, "black", 2)
    assert [(e.number, e.text) for e in PageSurvey(paper.image).exercises] == numbered(4, 5)


def test_two_narrow_shapes_are_one_figure():
    paper = Paper(620, 300).write(20, 20, *STEM)
    for x, top, base in (100, 100, "6"), (190, 140, "4"):
        paper.pen.polygon([(x, 240), (x + 55, 240), (x + 55, top)], None, "black", 2)
        paper.write(x + 20, 244, base).write(x + 60, 180, "h")
    survey = PageSurvey(paper.image)
    (box,) = survey.figures
    assert (survey.view_of(box).pixels[:90, 140:] < 100).any()


def test_a_pale_outline_that_a_copy_has_broken_is_one_figure():
    paper = Paper(620, 360).write(20, 20, *STEM).write(200, 110, "7 m").write(50, 210, "3 m")
    for y in 140, 300:
        paper.pen.line([(110, y), (330, y)], "#d4d4d4", 2)
    paper.pen.line([(340, 150), (340, 290)], "#d4d4d4", 2)
    for y in range(140, 300, 9):
        paper.pen.line([(100 - y % 2 * 4, y), (100 - y % 2 * 4, y + 5)], "#d4d4d4", 2)
    (box,) = PageSurvey(paper.image).figures
    assert box.left < 60 and box.right > 335


def test_a_code_to_scan_is_no_figure():
    paper = Paper(620, 300).write(20, 20, *STEM)
    for x, y in ((x, y) for x in range(21) for y in range(21)):
        if {x, y} & {0, 20} or (x * x + 3 * y * y + x * y) % 5 < 2:
            paper.pen.rectangle([40 + 6 * x, 120 + 6 * y, 45 + 6 * x, 125 + 6 * y], "black")
    assert PageSurvey(paper.write(60, 254, "A7").image).figures == []


def test_a_question_goes_on_in_the_next_picture():
    first = Paper(620, 120).write(20, 20, f"8. {STEM[0]}")
    (answer,) = solve_sheet([first.image, Paper(620, 120).write(20, 20, STEM[1]).image])
    assert (answer.number, answer.solution.answer) == ("8", 21)


def test_a_photographed_sheet_with_a_line_or_two_is_flattened():
    desk = Paper(2400, 3200).image.point(lambda _: 80)
    desk.paste(Paper(1500, 2100).write(200, 200, *STEM).image, (450, 550))
    assert flattened(np.asarray(desk)) is not None


def test_ink_at_the_edge_of_a_card_on_a_dark_screen_is_kept():
    screen = Paper(400, 300).image.point(lambda _: 30)
    card = Paper(200, 150)
    card.pen.rectangle([90, 120, 95, 150], "black")
    screen.paste(card.image, (100, 75))
    assert without_dark_screen(np.asarray(screen))[200:222, 192].max() == 0
