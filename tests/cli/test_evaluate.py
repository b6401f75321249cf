import json
import os
import shutil
from pathlib import Path

import pytest
from PIL import Image, ImageDraw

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
