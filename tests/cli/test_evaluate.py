import dataclasses
import json
import os
import shutil
from pathlib import Path

import pytest
from PIL import Image, ImageDraw

import geotrace
from geotrace.cli.main import main
from geotrace.dataset_builders.problems import read_problems

SIDES = [[30, 170, 270, 170], [270, 170, 110, 30], [110, 30, 30, 170]]
QUESTION = "In triangle ABC, ∠A = 50° and ∠B = 60°. Find ∠C."


def write_lines(path, records):
    path.write_text("".join(json.dumps(record) + "\n" for record in records))
    return path


def draw_triangle(path):
    path.parent.mkdir(parents=True, exist_ok=True)
    picture = Image.new("RGB", (300, 200), "white")
    for side in SIDES:
        ImageDraw.Draw(picture).line(side, "black", 2)
    picture.save(path)


@pytest.fixture
def data(tmp_path):
    """Two problems of our own in Geometry3K's layout. The second is unseen."""
    folder = tmp_path / "geometry3k"
    forms = {
        "text_logic_form": ["Find(MeasureOf(Angle(A,C,B)))"],
        "dissolved_text_logic_form": ["Find(MeasureOf(Angle(A,C,B)))"],
        "diagram_logic_form": [
            "Equals(MeasureOf(Angle(C, A, B)), 50)",
            "Equals(MeasureOf(Angle(A, B, C)), 60)",
        ],
        "line_instances": ["AB", "BC", "CA"],
        "point_positions": {"A": [30, 170], "B": [270, 170], "C": [150, 10]},
        "circle_instances": [""],
    }
    for name in ("1", "2"):
        draw_triangle(folder / "test" / name / "img_diagram.png")
        problem = {"problem_text": QUESTION, "precise_value": [50, 70, 90, 110], "answer": "B"}
        (folder / "test" / name / "data.json").write_text(json.dumps(problem))
        (folder / "test" / name / "logic_form.json").write_text(json.dumps(forms))
    truth = [{"id": k, "unseen": k == 2, "segments": SIDES, "circles": []} for k in (1, 2)]
    write_lines(folder / "test_reference.jsonl", truth)
    return folder


@pytest.fixture
def evaluate(capsys, data):
    def run(task, *flags):
        words = ["evaluate", task, "geometry3k", "--data", data, "--json", *flags]
        assert main(list(map(str, words))) == 0
        report = json.loads(capsys.readouterr().out)
        return report | {(row["metric"], row["subset"]): row["value"] for row in report["results"]}

    return run


def test_the_output_of_parse_is_scored_by_its_image_paths(evaluate, tmp_path):
    lines = [
        {"image": "/sets/test/1/img_diagram.png", "segments": SIDES},
        {"image": "C:\\sets\\test\\2\\img_diagram.png", "segments": SIDES[:1]},
    ]
    report = evaluate("parse", "--predictions", write_lines(tmp_path / "p.jsonl", lines))
    assert (report["Endpoint F1", "all"], report["Endpoint F1", "unseen"]) == (75, 50)


def test_a_missing_prediction_is_wrong_and_results_are_recorded(evaluate, tmp_path):
    lines = write_lines(tmp_path / "p.jsonl", [{"id": 2, "answer": 70.5, "status": "verified"}])
    report = evaluate("solve", "--predictions", lines, "--record", tmp_path)
    assert (report["missing"], report["Answer within 1%", "all"]) == (1, 50)
    results = json.loads((tmp_path / "results.json").read_text())["results"]
    recorded = {(r["metric"], r["split"]): r["value"] for r in results}
    assert recorded["Answer within 1%", "test, unseen figures"] == 100


def test_beams_are_scored_by_the_papers_metrics(evaluate, tmp_path):
    beams = ["g_double N_0", "g_minus C_3 N_0 g_minus V_0 N_1"]
    lines = [{"id": k, "beams": beams[k - 1 :], "numbers": [50, 60]} for k in (1, 2)]
    report = evaluate("programs", "--predictions", write_lines(tmp_path / "p.jsonl", lines))
    assert (report["Top-1", "all"], report["Top-10", "all"]) == (50, 100)


def test_the_shipped_parser_is_run_and_its_saved_predictions_score_the_same(evaluate, tmp_path):
    ran = evaluate("parse", "--photos", "--save", tmp_path / "p.jsonl")
    assert ran["Endpoint F1", "all"] == 100
    again = evaluate("parse", "--photos", "--predictions", tmp_path / "p.jsonl")
    assert again["results"] == ran["results"]


def test_solving_runs_from_saved_figures_and_from_annotations(evaluate, tmp_path):
    figures = write_lines(
        tmp_path / "f.jsonl", [{"id": k, "width": 9, "height": 9} for k in (1, 2)]
    )
    assert evaluate("solve", "--figures", figures, "--no-geox")["Answer within 1%", "all"] == 100
    assert evaluate("annotated")["Answer within 1%", "all"] == 100


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"id": 9}', "none of its ids"),
        ('{"id": 1}\n{"id": "1"}', "line 2: a second prediction"),
        ('{"segments": []}', "neither an id nor an image"),
        ('{"id": 1, "segments": [[1, 2]]}', "item 1: segments must be"),
        ('{"id": 1', "line 1: not JSON"),
    ],
)
def test_a_bad_predictions_file_gets_one_line(data, tmp_path, capsys, text, cause):
    (tmp_path / "p.jsonl").write_text(text)
    flags = ["--data", str(data), "--predictions", str(tmp_path / "p.jsonl")]
    assert main(["evaluate", "parse", "geometry3k", *flags]) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert cause in line


def test_a_set_is_found_as_a_folder_or_a_zip(data):
    def found(place):
        return [
            (i.id, i.answer, i.unseen, i.picture().size)
            for i in read_problems("geometry3k", place, "test")
        ]

    expected = [("1", 70, False, (300, 200)), ("2", 70, True, (300, 200))]
    assert found(data) == found(data.parent) == found(data / "test") == expected
    shutil.make_archive(data / "test", "zip", data, "test")
    shutil.rmtree(data / "test")
    assert found(data) == found(data / "test.zip") == expected


def test_formalgeo_gives_captions_and_exact_keys(tmp_path):
    draw_triangle(tmp_path / "diagrams" / "10.png")
    (tmp_path / "problems").mkdir()
    problem = {"problem_text_en": "Find AB.", "problem_answer": "3*sqrt(4)/2"}
    problem["construction_cdl"] = ["Shape(AD,DB,BC,CA)", "Shape(OAB,BA)", "Collinear(ADB)"]
    (tmp_path / "problems" / "10.json").write_text(json.dumps(problem))
    (item,) = read_problems("formalgeo", tmp_path, "val")
    assert (item.answer, item.caption) == (3, "Line A D B Line B C Line C A")
    assert list(read_problems("formalgeo", tmp_path, "train")) == []


def test_the_public_sets_are_read_whole():
    data = Path(os.environ.get("GEOTRACE_DATA", ""))
    if not (data / "geoqa").is_dir():
        pytest.skip("set GEOTRACE_DATA to the folder of public sets")
    wanted = {"geometry3k": 301, "unigeo": 369, "unigeo-proofs": 723, "pgps9k": 458}
    assert {name: len(list(read_problems(name, data, "test"))) for name in wanted} == wanted
    assert sum(len(list(read_problems("geoqa", data, split))) for split in ("val", "test")) == 301


def report_of(cli, *words):
    status, out, err = cli("evaluate", *words, "--json")
    assert status == 0, err
    report = json.loads(out)
    return report | {(row["metric"], row["subset"]): row["value"] for row in report["results"]}


def test_a_file_of_problems_is_totalled_by_set(cli, tmp_path):
    rows = {
        "right": ({"answer": 70, "set": "a"}, {"answer": 70.2, "status": "verified"}),
        "strict": ({"answer": 70, "tolerance": 0.1, "set": "a"}, {"answer": 70.2}),
        "root": ({"answer": "2√3", "set": "a"}, {"answer": 3.464, "status": "unverified"}),
        "wrong": ({"answer": 70, "set": "a"}, {"answer": 60, "status": "verified"}),
        "sprung": ({"answer": None, "set": "traps"}, {"answer": 5, "status": "verified"}),
        "avoided": ({"answer": None, "set": "traps"}, {"answer": 5, "status": "unverified"}),
        "proved": ({"proof": "AB = CD", "set": "proofs"}, {"status": "proved"}),
        "unproved": ({"proof": "AB = CD", "set": "proofs"}, {"status": "unsolved"}),
    }
    problems = [{"id": name, "question": "Q"} | row for name, (row, _) in rows.items()]
    replies = [{"id": name} | reply for name, (_, reply) in rows.items()]
    words = ["solve", write_lines(tmp_path / "mine.jsonl", problems), "--predictions"]
    words.append(write_lines(tmp_path / "replies.jsonl", replies))
    report = report_of(cli, *words)
    assert [report["Right", name] for name in ("all", "a", "proofs")] == [50, 50, 50]
    assert ("Right", "traps") not in report and "rows" not in report
    assert [report["Wrong verified answers", name] for name in ("all", "a", "traps")] == [2, 1, 1]
    assert report["Verified answers that are right", "all"] == 50
    assert report["Right answers that are verified", "a"] == 50
    assert "sprung" not in cli("evaluate", *words).out
    assert '"id": "sprung"' in cli("evaluate", *words, "--rows").out


def test_a_file_of_problems_is_solved_with_its_pictures_and_facts(cli, tmp_path):
    picture, question = geotrace.example("tangent")
    shutil.copy(picture, tmp_path / "p.png")
    rows = [
        {"question": QUESTION, "answer": 70},
        {"question": QUESTION, "facts": ["∠A = 40°"], "answer": 80},
        {"question": question, "image": "p.png", "answer": 4},
    ]
    report = report_of(cli, "solve", write_lines(tmp_path / "mine.jsonl", rows), "--no-geox")
    assert (report["items"], report["Right", "all"]) == (3, 100)
    assert report["Median time", "all"] > 0


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ({"answer": 1}, '"question" is missing'),
        ({"question": "Q"}, '"answer" is missing'),
        ({"question": "Q", "answer": "B or C"}, '"answer" must be a number'),
        ({"question": "Q", "answer": 1, "image": "gone.png"}, "no such picture"),
        ({"question": "Q", "answer": 1, "id": 1}, "a second problem"),
    ],
)
def test_a_bad_problem_is_named_by_its_line(cli, tmp_path, row, cause):
    path = write_lines(tmp_path / "mine.jsonl", [{"question": "Q", "answer": 1}, row])
    status, out, err = cli("evaluate", "solve", path)
    assert (status, out) == (2, "") and "line 2" in err and cause in err


@pytest.fixture
def unigeo(tmp_path):
    problem = {"problem": "In triangle ABC, ∠A = N_0 and ∠B = N_1. Find ∠C.", "label": 1}
    problem |= {"program": "g_minus C_3 N_0 g_minus V_0 N_1", "numbers": [50, 60]}
    (tmp_path / "test.json").write_text(json.dumps({"7": problem | {"choice_numbers": [9, 70]}}))
    return ["programs", "unigeo", "--data", tmp_path / "test.json"]


def test_gold_programs_are_never_taken_for_a_model_s(cli, unigeo, tmp_path):
    gold = report_of(cli, *unigeo, "--no-geox")
    assert (gold["Top-1", "all"], gold["input"]) == (100, "the set's gold programs, with no model")
    for flags, cause in [
        (["--record", tmp_path], "--record does not apply"),
        (["--geox", tmp_path / "gone", "--record", tmp_path], "no such folder"),
    ]:
        status, out, err = cli("evaluate", *unigeo, *flags)
        assert (status, out) == (2, "") and cause in err
    assert not (tmp_path / "results.json").exists()

    saved = tmp_path / "beams.jsonl"
    report = report_of(cli, *unigeo, "--geox", geotrace.checkpoint("geox"), "--save", saved)
    assert "brief" in report["input"] and "1 of 1 with no picture" in report["input"]
    assert len(json.loads(saved.read_text())["beams"]) > 1


@pytest.mark.parametrize(
    ("words", "flag"),
    [
        ("parse geometry3k --geox x", "--geox"),
        ("parse geometry3k --time-limit 3", "--time-limit"),
        ("parse textbook --data x", "--data"),
        ("solve geometry3k --gs-former x", "--gs-former"),
        ("solve geometry3k --predictions x --parser x", "--parser"),
        ("solve geometry3k --figures x --ruler 8", "--ruler"),
        ("solve geometry3k --no-geox --engine geox", "--engine"),
        ("annotated geometry3k --parser x", "--parser"),
        ("programs geoqa --no-geox", "--no-geox"),
        ("programs pgps9k --parser x", "--parser"),
        ("retrieval textbook --geox x", "--geox"),
    ],
)
def test_an_option_that_would_be_ignored_is_refused(cli, words, flag):
    status, _, err = cli("evaluate", *words.split())
    assert status == 2 and f"{flag} does not apply" in err


def test_an_option_that_restates_a_default_is_accepted_and_not_reported(evaluate):
    report = evaluate("annotated", "--no-geox", "--engine", "auto", "--ruler", 4)
    assert report["command"] == "geotrace evaluate annotated geometry3k --split test"


def test_mathvista_s_geometry_problems_are_read_from_its_own_file(tmp_path):
    draw_triangle(tmp_path / "images" / "5.jpg")
    problem = {"question": QUESTION, "image": "images/5.jpg", "answer": "70°"}
    problem |= {"choices": ["50°", "70°"], "metadata": {"task": "geometry problem solving"}}
    other = problem | {"metadata": {"task": "figure question answering"}}
    (tmp_path / "testmini.json").write_text(json.dumps({"5": problem, "6": other}))
    (item,) = read_problems("mathvista", tmp_path, "test")
    assert (item.id, item.answer, item.choices) == ("5", 70, (50, 70))
    assert item.picture().size == (300, 200)


def test_a_parser_is_scored_on_its_own_corrected_labels_and_on_a_built_set(cli, tmp_path):
    draw_triangle(tmp_path / "pictures" / "a.png")
    assert cli("parse", tmp_path / "pictures", "-o", tmp_path / "labels").status == 0
    assert report_of(cli, "parse", tmp_path / "labels")["Endpoint F1", "all"] == 100
    figure = geotrace.Figure.load(tmp_path / "labels" / "a.json")
    dataclasses.replace(figure, segments=figure.segments[:1]).save(tmp_path / "labels" / "a.json")
    assert report_of(cli, "parse", tmp_path / "labels")["Endpoint F1", "all"] == 50

    built = Path(__file__).parents[1] / "api" / "stored" / "0.1.0" / "sp1"
    for words in (["parse", built], ["parse", "textbook", "--data", built]):
        report = report_of(cli, *words, "--split", "train")
        assert (report["items"], report["Circle F1", "all"]) == (1, 100)
