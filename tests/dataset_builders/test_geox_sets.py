"""GeoX's examples, generated proofs, and the readers of native files."""

import json
import math
import os
import pickle
import re
from pathlib import Path
from random import Random

import numpy as np
import pytest
from PIL import Image

from geotrace.dataset_builders.geox import examples
from geotrace.dataset_builders.geox.formulas import ProgramFormula, renumbered, shortened
from geotrace.dataset_builders.geox.native import native_dataset, read_native
from geotrace.dataset_builders.geox.pickles import load_plain_pickle
from geotrace.dataset_builders.geox.proofs import generate_proof
from geotrace.dataset_builders.geox.styles import STYLES, word_question
from geotrace.errors import DataError
from geotrace.figure import plane
from geotrace.figure.grammar import parse_expression, parse_fact
from geotrace.language.posing import pose
from geotrace.solver.programs import elements_of, execute, read_proof

RIGHT_TRIANGLE = "In △ABC, ∠C = 90°, AC = 5 and BC = 12. Find AB."


def test_a_program_is_kept_only_if_it_gives_the_known_answer():
    problem = pose(None, RIGHT_TRIANGLE)
    assert examples.work(problem, 13, 60).program == "gougu_add N_0 N_1"
    assert examples.work(problem, 14, 60) is None


def test_a_reversed_problem_asks_for_what_was_given():
    found = list(examples.reversals(examples.work(pose(None, RIGHT_TRIANGLE), 13, 60)))
    answers = {str(e.problem.goal): execute(e.program, e.posed.numbers).value for e in found}
    assert answers == {"AC": 5, "BC": 12}
    assert all("13" in example.posed.numbers for example in found)


def test_shortening_keeps_the_function_and_not_just_the_value():
    # With 45 the answer is 45, but the program must not become a copy of the number.
    long = ProgramFormula("Sum N0 C90 V0 Sum V0 V1 C180 Get V1", ("45",))
    assert shortened(long).program == "g_minus C_2 N_0"


def test_renumbering_follows_the_numbers():
    formula = ProgramFormula("Sum N0 N1 N2 Get x", ("2x", "90", "130"))
    assert renumbered(formula, ["130", "2x"]).program == "Sum N1 C90 N0 Get x"
    assert renumbered(formula, ["130"]) is None


@pytest.mark.parametrize("style", STYLES)
def test_every_wording_reads_back_as_its_facts(style):
    facts = [parse_fact(text) for text in ("AB ∥ CD", "∠ABC = 50", "AB ⊥ BD", "CD = 7")]
    goal = parse_expression("∠BCD")
    for seed in range(4):
        problem = pose(None, word_question(facts, goal, STYLES[style], Random(seed)))
        assert ({given.fact for given in problem.facts}, problem.goal) == (set(facts), goal)


def sizes(element, spots):
    """A segment's length, an angle's size, or a triangle's sides."""
    points = [spots[name] for name in re.findall("[A-Z]", element)]
    if element.startswith("∠"):
        return np.array([abs(plane.turn(*points))])
    return np.array([abs(a - b) for a, b in plane.sides(points)])


def test_every_statement_of_a_generated_proof_is_true_of_its_figure():
    reasons = set()
    for seed in range(80):
        figure, question, program = generate_proof(Random(seed))
        spots = {point.name: complex(point.x, point.y) for point in figure.points}
        steps = read_proof(program, elements_of(question)).steps
        assert f"that {steps[-1].statement}." in question
        for statement, reason in steps:
            words = statement.split()
            ratio = sizes(words[0], spots) / sizes(words[2], spots)
            if words[1] == "/":
                ratio /= sizes(words[4], spots) / sizes(words[6], spots)
            assert ratio == pytest.approx(ratio[0] if words[1] == "∼" else 1), statement
            reasons.add(reason)
    assert {"SAS", "ASA", "AAS", "SSS", "AA similarity"} <= reasons


@pytest.mark.parametrize("protocol", [2, 3, 4, 5])
def test_a_geoqa_pickle_is_read(tmp_path, protocol):
    picture = np.asfortranarray(np.arange(60, dtype=np.uint8).reshape(6, 10))
    problem = {"id": 7, "image": picture, "English_problem": "Find x", "numbers": [np.float64(50)]}
    problem |= {"manual_program": ["g_half", "N_0"], "choice_nums": [20, 25], "label": np.int64(1)}
    proof = {"img": picture, "input_text": "Prove it", "proving_sequence": ["R_14", "E_0"]}
    (tmp_path / "train.pk").write_bytes(pickle.dumps([problem, proof], protocol))
    first, second = native_dataset("unigeo", tmp_path / "train.pk")
    assert (first["id"], first["program"], first["answer"]) == ("7", "g_half N_0", 25)
    assert first["sketch"] == "Numbers: N_0 = 50"
    assert np.array_equal(first["image"].convert("L"), picture)
    assert (second["question"], second["program"]) == ("Prove it", "R_14 E_0")


class MakesAFolder:
    def __init__(self, path):
        self.path = path

    def __reduce__(self):
        return os.mkdir, (str(self.path),)


def test_a_pickle_that_would_run_code_is_refused_unrun(tmp_path):
    (tmp_path / "a.pk").write_bytes(pickle.dumps([MakesAFolder(tmp_path / "ran")]))
    with pytest.raises(DataError, match="calls for .*mkdir"):
        load_plain_pickle(tmp_path / "a.pk")
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize(
    "content", [pickle.dumps(np.array([{}], dtype=object)), pickle.dumps([1, 2])[:-3], b""]
)
def test_object_arrays_and_damaged_pickles_are_refused(tmp_path, content):
    (tmp_path / "a.pk").write_bytes(content)
    with pytest.raises(DataError, match="not a pickle of plain data"):
        load_plain_pickle(tmp_path / "a.pk")


TURNS = [{"from": "human", "value": "<image>\nFind x."}, {"from": "gpt", "value": "Get x"}]


@pytest.mark.parametrize(
    ("format", "name", "record", "expected"),
    [
        (
            "geox-captions",
            "a.json",
            {"image_id": 3, "caption": "Line A B"},
            {"caption": "Line A B"},
        ),
        (
            "geox-tuning",
            "a.json",
            {"data_id": 3, "conversations": TURNS, "var_list": ["3x"], "answer": "2.5"},
            {"question": "Find x.", "program": "Get x", "numbers": ["3x"], "answer": 2.5},
        ),
        ("geox-questions", "a.jsonl", {"question_id": 3, "text": "Why?"}, {"question": "Why?"}),
    ],
)
def test_geoxs_own_files_are_read(tmp_path, format, name, record, expected):
    record = record | {"image": "p.png"}
    (tmp_path / name).write_text(json.dumps(record if name.endswith("l") else [record]))
    with pytest.raises(DataError, match="p.png: no such picture"):
        native_dataset(format, tmp_path / name)
    Image.new("L", (3, 2)).save(tmp_path / "p.png")
    (row,) = native_dataset(format, tmp_path / name)
    assert (row["id"], row["image"].size) == ("3", (3, 2))
    assert expected.items() <= row.items()
    with pytest.raises(DataError, match="is it pgps9k"):
        list(read_native("pgps9k", tmp_path / name))


@pytest.mark.parametrize(("format", "name"), [("pgps9k",) * 2, ("unigeo", "unigeo_calculation")])
def test_the_published_programs_run_on_the_numbers_that_are_read(format, name):
    path = Path(os.environ.get("GEOTRACE_DATA", "")) / "programs" / f"{name}.json"
    if not path.is_file():
        pytest.skip(f"set GEOTRACE_DATA to a folder with programs/{name}.json")
    rows = list(read_native(format, path))[::5]
    assert len(rows) > 70
    for row in rows:
        value = execute(row["program"], row["numbers"]).value
        assert math.isclose(value, row["answer"], abs_tol=0.005)
