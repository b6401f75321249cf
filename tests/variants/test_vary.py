"""The same problem with other numbers, from Python and from the command line."""

import cmath
import itertools
import json
import math
import re
from dataclasses import replace

import pytest

import geotrace
from geotrace import corrections
from geotrace.cli.main import main

LEGS = "The legs of a right triangle are 6 cm and 8 cm. Find the hypotenuse."


def numbers(text):
    return [float(found) for found in re.findall(r"\d+(?:\.\d+)?", text)]


def test_only_the_numbers_change_and_a_whole_answer_stays_whole():
    variants = geotrace.vary(LEGS)
    assert len({LEGS, *(variant.question for variant in variants)}) == 4
    for variant in variants:
        assert re.sub(r"\d+", "", variant.question) == re.sub(r"\d+", "", LEGS)
        assert variant.figure is None and variant.solution.status == "verified"
        assert variant.solution.answer == round(math.hypot(*numbers(variant.question)), 9) // 1


def test_a_seed_repeats_its_variants_and_another_gives_others():
    question = "A rectangle is 12 m long and 7 m wide. Find its area."
    first, again, other = (
        [variant.question for variant in geotrace.vary(question, seed=seed)] for seed in (1, 1, 2)
    )
    assert first == again != other


def test_numbers_that_measure_nothing_stay():
    question = "A circle has a radius of 6 cm. Find its area to 2 decimal places. (3 marks)"
    for variant in geotrace.vary(question):
        radius, *rest = numbers(variant.question)
        assert radius != 6 and rest == [2, 3]
        assert variant.solution.answer == pytest.approx(math.pi * radius**2)


def test_a_picture_is_redrawn_to_scale_with_its_labels_apart():
    picture, question = geotrace.example("tangent")
    for variant in geotrace.vary(picture, question, count=2):
        figure = variant.figure
        at = {point.name: point.position for point in figure.points}
        radius, tangent = (float(t.text) for t in figure.texts if t.role == "measure")
        radius, tangent = sorted(
            (radius, tangent), reverse=math.dist(at["O"], at["A"]) > math.dist(at["A"], at["P"])
        )
        drawn = math.dist(at["O"], at["A"]) / math.dist(at["A"], at["P"])
        assert drawn == pytest.approx(radius / tangent, rel=1e-3)
        assert variant.solution.answer == pytest.approx(math.hypot(radius, tangent) - radius)
        boxes = [text.box for text in figure.texts]
        for place, a in enumerate(boxes):
            for b in boxes[:place]:
                assert a.right < b.left or b.right < a.left or a.bottom < b.top or b.bottom < a.top


@pytest.mark.parametrize(
    ("question", "cause"),
    [
        ("ABCD is a parallelogram. Prove that AB = CD.", "asks for a proof"),
        ("Find the size of each interior angle of a regular hexagon.", "no measure in digits"),
        ("In △ABC, AB = 5. Find BC.", "it is unsolved"),
    ],
)
def test_a_problem_that_cannot_be_varied_says_why(question, cause, tmp_path, capsys):
    assert main(["vary", question, "-o", str(tmp_path / "out")]) == 2
    [line] = capsys.readouterr().err.splitlines()
    assert cause in line and not (tmp_path / "out").exists()


def test_the_command_writes_a_batch_that_solves_to_its_answers(tmp_path, capsys):
    picture, question = geotrace.example("tangent")
    assert main(["vary", str(picture), question, "--count", "2", "-o", str(tmp_path)]) == 0
    rows = [json.loads(line) for line in (tmp_path / "problems.jsonl").read_text().splitlines()]
    capsys.readouterr()
    assert main(["solve", "--batch", str(tmp_path / "problems.jsonl")]) == 0
    solved = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    assert len(rows) == 2
    assert [(s["answer"], s["status"]) for s in solved] == [(r["answer"], "verified") for r in rows]
    worksheet, key = ((tmp_path / f"{name}.html").read_text() for name in ("worksheet", "key"))
    assert worksheet.count("<svg") == 2
    assert all(row["text"] in key and row["text"] not in worksheet for row in rows)


def test_earlier_variants_are_replaced_but_a_users_own_files_are_not(tmp_path, capsys):
    arguments = ["vary", LEGS, "--count", "1", "-o", str(tmp_path)]
    assert main(arguments) == main(arguments) == 0
    own = '{"id": "mine", "question": "Find x."}\n'
    (tmp_path / "problems.jsonl").write_text(own)
    assert main(arguments) == 2
    assert "would be overwritten" in capsys.readouterr().err
    assert (tmp_path / "problems.jsonl").read_text() == own


@pytest.mark.parametrize("count", [0, 101, 2.5])
def test_a_bad_count_is_refused(count):
    with pytest.raises(geotrace.GeotraceError, match="from 1 to 100"):
        geotrace.vary(LEGS, count=count)


def test_the_old_number_and_choices_are_left_out():
    [variant] = geotrace.vary(f"7. {LEGS} (A) 9 (B) 10 (C) 11 (D) 12", count=1)
    assert re.sub(r"\d+", "", variant.question) == re.sub(r"\d+", "", LEGS)


def test_a_letter_that_the_solver_had_to_place_is_drawn_there():
    picture, question = geotrace.example("tangent")
    figure = corrections.correct(geotrace.parse(picture), ["remove letter B"]).figure
    [variant] = geotrace.vary(figure, question, count=1)
    assert "B" in {point.name for point in variant.figure.points if point.labelled}
    assert "was read as" not in str(variant.solution)


def test_nothing_of_an_earlier_problem_stays_beside_the_new(tmp_path, capsys):
    picture, question = geotrace.example("tangent")
    assert main(["vary", str(picture), question, "--count", "1", "-o", str(tmp_path)]) == 0
    assert main(["vary", LEGS, "-f", "md", "-o", str(tmp_path)]) == 2
    assert "key of other problems" in capsys.readouterr().err
    assert (tmp_path / "variant-1.png").exists()
    assert main(["vary", LEGS, "-o", str(tmp_path)]) == 0
    assert not list(tmp_path.glob("*.png"))


def test_a_stored_figure_is_varied_however_its_facts_are_spelt():
    picture, question = geotrace.example("tangent")
    figure = geotrace.parse(picture)
    typed = replace(figure, facts=tuple(fact.replace(" = ", "=") for fact in figure.facts))
    assert typed.facts != figure.facts
    [ours], [theirs] = (geotrace.vary(each, question, count=1) for each in (figure, typed))
    assert [t.text for t in theirs.figure.texts] == [t.text for t in ours.figure.texts]
    assert theirs.solution.answer == pytest.approx(ours.solution.answer)


def test_every_part_s_answer_is_written(tmp_path):
    question = "A rectangle is 8 cm long and 6 cm wide. (a) Find its area. (b) Find its diagonal."
    assert main(["vary", question, "--count", "1", "-o", str(tmp_path)]) == 0
    row = json.loads((tmp_path / "problems.jsonl").read_text())
    sides = numbers(row["question"])
    expected = [("a", math.prod(sides)), ("b", math.hypot(*sides))]
    assert [(part["label"], part["answer"]) for part in row["parts"]] == expected


def test_no_answer_repeats_another_once_it_is_rounded():
    question = "In △ABC, ∠B = 90°, AB = 6 m and AC = 18 m. Find ∠A to the nearest degree."
    texts = [variant.solution.text for variant in geotrace.vary(question, count=8)]
    assert len({geotrace.solve(question).text, *texts}) == 9


def test_a_number_that_follows_from_the_others_is_worked_out():
    question = "In △ABC, ∠B = 90°, AB = 3 cm, BC = 4 cm and AC = 5 cm. Find its area."
    [variant] = geotrace.vary(question, count=1)
    _, *legs, hypotenuse = numbers(variant.question)
    assert math.hypot(*legs) == hypotenuse != 5 and variant.solution.answer == math.prod(legs) / 2


@pytest.mark.parametrize("name", ["inscribed", "isosceles"])
def test_a_picture_s_angles_are_redrawn_to_their_measures_with_no_writing_on_a_line(name):
    [variant] = geotrace.vary(*geotrace.example(name), count=1)
    figure = variant.figure
    at = {point.name: complex(*point.position) for point in figure.points}
    angles = [re.fullmatch(r"∠(.)(.)(.) = (\d+)°?", fact) for fact in figure.facts]
    assert any(angles)
    for a, b, c, size in (found.groups() for found in angles if found):
        turn = cmath.phase((at[a] - at[b]) / (at[c] - at[b]))
        assert abs(math.degrees(turn)) == pytest.approx(int(size), abs=0.1)
    for box, line in itertools.product((text.box for text in figure.texts), figure.segments):
        start, end = complex(*line.start), complex(*line.end)
        spots = (start + (end - start) * n / 200 for n in range(201))
        assert not any(
            box.left < z.real < box.right and box.top < z.imag < box.bottom for z in spots
        )


def test_a_user_s_own_picture_is_not_written_over(tmp_path, capsys):
    (tmp_path / "variant-1.png").write_bytes(b"mine")
    assert main(["vary", *map(str, geotrace.example("tangent")), "-o", str(tmp_path)]) == 2
    assert "would be overwritten" in capsys.readouterr().err
