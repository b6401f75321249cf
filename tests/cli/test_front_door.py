"""`geotrace parse`, `solve` and `run`, with the shipped weights."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image

from geotrace import Figure
from geotrace.examples import FOLDER

TANGENT, QUESTION = FOLDER / "tangent.png", "PA is tangent to circle O at A. Find PB."
STORED = FOLDER / "tangent.json"
SOLUTION_KEYS = [
    "answer",
    "exact",
    "choice",
    "status",
    "program",
    "numbers",
    "steps",
    "facts",
    "reason",
    "text",
    "unit",
    "letters",
]


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def lines(text):
    return [json.loads(line) for line in text.splitlines()]


def batch_file(*records, name="batch.jsonl"):
    rows = (record if isinstance(record, str) else json.dumps(record) for record in records)
    Path(name).write_text("\n".join(rows), "utf-8")
    return name


def test_parse_prints_the_figure_as_one_line_of_json(cli):
    status, out, err = cli("parse", TANGENT)
    (figure,) = lines(out)
    assert (status, err) == (0, "")
    assert (figure["version"], figure["image"], figure["width"]) == (1, str(TANGENT), 460)
    assert figure["circles"] == [pytest.approx([175, 175, 144], abs=2)]
    assert figure["caption"] == Figure.load(STORED).caption


def test_a_folder_is_parsed_in_order_past_a_bad_file(cli):
    Path("scans").mkdir()
    for name in ("10.PNG", "1.png"):
        shutil.copy(TANGENT, f"scans/{name}")
    for name in ("2.png", "notes.txt", "._1.png"):
        Path("scans", name).write_text("no picture")
    status, out, _ = cli("parse", "scans")
    rows = lines(out)
    assert status == 1
    assert [(Path(row["image"]).name, "error" in row) for row in rows] == [
        ("1.png", False),
        ("2.png", True),
        ("10.PNG", False),
    ]


def test_each_picture_gets_its_own_file_and_none_is_overwritten(cli):
    for folder in ("a", "b"):
        Path(folder).mkdir()
        shutil.copy(TANGENT, f"{folder}/figure.png")
    assert cli("parse", "a", "--format", "png", "b", "-o", "a")[:2] == (0, "")
    assert sorted(p.name for p in Path("a").iterdir()) == [
        "figure-2.png",
        "figure-3.png",
        "figure.png",
    ]
    assert Path("a/figure.png").read_bytes() == TANGENT.read_bytes()


def test_a_stored_figure_is_exported_in_the_format_that_the_file_ends_in(cli):
    assert cli("parse", STORED, "-o", "out/figure.svg").status == 0
    assert Path("out/figure.svg").read_text("utf-8") == Figure.load(STORED).to_svg() + "\n"


def test_the_ruler_sets_the_length_of_strokes(cli):
    # OP runs over 240 of 460 pixels, which is 10.4 of the frame's 20 units.
    for ruler, strokes in (("4", 3), ("8", 2), ("inf", 1)):
        out = cli("parse", STORED, "--format", "strokes", "--ruler", ruler).out
        assert out.splitlines()[3].count("--") == strokes


def test_a_crop_picks_one_figure_and_keeps_the_page_s_coordinates(cli):
    page = Image.new("RGB", (1000, 400), "white")
    page.paste(Image.open(FOLDER / "isosceles.png"), (0, 0))
    page.paste(Image.open(TANGENT), (500, 30))
    page.save("page.png")
    (figure,) = lines(cli("parse", "page.png", "--crop", 480, 0, 2000, 400).out)
    assert len(figure["segments"]) == 3
    assert figure["circles"] == [pytest.approx([675, 205, 144], abs=2)]


def test_a_blank_page_is_an_empty_figure_and_says_so(cli):
    Image.new("RGB", (300, 200), "white").save("blank.png")
    status, out, err = cli("parse", "blank.png")
    assert (status, lines(out)[0]["segments"]) == (0, []) and "blank" in err


def test_the_bundled_problems_are_verified_and_their_programs_give_their_answers(cli):
    status, out, _ = cli("solve", "--batch", FOLDER / "problems.jsonl")
    problems, replies = lines((FOLDER / "problems.jsonl").read_text("utf-8")), lines(out)
    expected = [(p["id"], pytest.approx(p["answer"])) for p in problems]
    assert status == 0 and list(replies[0]) == ["id", *SOLUTION_KEYS]
    assert [(r["id"], r["answer"]) for r in replies] == expected
    assert {r["status"] for r in replies} == {"verified"} and replies[1]["choice"] == 3
    rerun = lines(cli("run", "--batch", batch_file(*replies)).out)
    assert [(r["id"], r["answer"]) for r in rerun] == expected


def test_a_question_that_is_printed_in_the_picture_is_read_and_shown(cli):
    out = cli("solve", FOLDER / "screenshot.png").out
    assert "Find the length of BC" in out and "Answer: BC = 12" in out


def test_a_fact_corrects_the_one_that_was_read(cli):
    facts = ("--fact", "OA = 5", "--fact", "AP = 12")
    (reply,) = lines(cli("solve", STORED, *facts, QUESTION, "--choices", 4, 8, "--json").out)
    assert (reply["answer"], reply["choice"]) == (pytest.approx(8), 1)
    assert {"fact": "OA = 5", "origin": "user"} in reply["facts"]


def test_words_alone_are_enough_and_unsolved_is_no_error(cli):
    assert "Answer: ∠C = 70°" in cli("solve", "In △ABC, ∠A = 50° and ∠B = 60°. Find ∠C.").out
    status, out, _ = cli("solve", "In △ABC, ∠A = 50°. Find ∠C.")
    assert status == 0 and "unsolved" in out


def test_a_bad_problem_does_not_stop_the_batch(cli):
    Path("set/figures").mkdir(parents=True)
    shutil.copy(STORED, "set/figures")
    name = batch_file(
        {"id": "gone", "image": "gone.png", "question": "Find x."},
        '{"id": "cut short", ',
        {"id": "number", "question": 7},
        {"id": "facts", "question": "Find AB.", "facts": [6]},
        {"id": "windows", "image": "figures\\tangent.json", "question": QUESTION},
        r'{"id": 0, "image": null, "question": "AB = \frac{1}{2} and CD = 4AB. Find CD."}',
        name="set/batch.jsonl",
    )
    status, out, _ = cli("solve", "--batch", name)
    replies = lines(out)
    assert status == 1 and [list(reply) for reply in replies[:4]] == [["id", "error"]] * 4
    assert "a fault" not in out
    assert [(r["id"], r["answer"]) for r in replies[4:]] == [
        ("windows", pytest.approx(4)),
        (0, pytest.approx(2)),
    ]


def test_run_prints_the_answer(cli):
    assert cli("run", "g_minus C_3 N_0 g_half V_0", "--numbers", 50) == (0, "65\n", "")
    assert cli("run", "Equal N0 N1 Get x", "--numbers", "-3x+20", "x").out == "5\n"
    (reply,) = lines(cli("run", "Gougu V0 N0 N1 Get V0", "--numbers", 4, 8, "--json").out)
    assert reply == {"answer": pytest.approx(48**0.5), "exact": "4√3"}
    assert "AB ≅ CD" in cli("run", "R_14 E_0 congruent E_1", "--elements", "AB", "CD").out


def test_a_batch_answers_each_line_before_the_next_has_come():
    command = [sys.executable, "-m", "geotrace", "run", "--batch", "-"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        for number in (3, 4):
            process.stdin.write(b'{"id": 1, "program": "g_double N_0", "numbers": [%d]}\n' % number)
            process.stdin.flush()
            assert json.loads(process.stdout.readline()) == {"id": 1, "answer": 2 * number}
    assert process.returncode == 0


@pytest.mark.parametrize(
    "arguments, cause",
    [
        (["draw"], "invalid choice"),
        (["parse"], "required"),
        (["parse", "gone.png"], "gone.png: no such file"),
        (["parse", "."], "no images"),
        (["parse", TANGENT, "--ruler", "5"], "4, 8, 10, 12 or inf"),
        (["parse", TANGENT, "--crop", 90, 0, 10, 50], "holds none"),
        (["parse", TANGENT, TANGENT, "--parser", "./gone"], "no such folder"),
        (["parse", TANGENT, TANGENT, "-o", "two.svg"], "give -o a folder"),
        (["parse", "gone.png", "-o", "gone.png"], "also an input"),
        (["parse", "gone.png", "-o", "out.svg"], "no such file"),
        (["solve"], "give a question"),
        (["solve", "my figure.png"], "no such file"),
        (["solve", STORED], "no question is printed"),
        (["solve", STORED, " "], "empty"),
        (["solve", STORED, "x" * 4001], "4,000"),
        (["solve", STORED, QUESTION, "--fact", "AB = = 6"], "AB = = 6"),
        (["solve", STORED, QUESTION, "--time-limit", "0"], "positive"),
        (["solve", STORED, QUESTION, "--geox", "./gone"], "gone"),
        (["solve", "--batch", "gone.jsonl"], "no such file"),
        (["solve", "--batch", TANGENT], "not a text file"),
        (["run", "g_divide N_0 N_1", "--numbers", 1, 0], "step 1"),
        (["demo", "--port", "99999"], "cannot listen"),
    ],
)
def test_bad_input_gets_one_line_and_status_2(cli, arguments, cause):
    status, out, err = cli(*arguments)
    assert (status, out, err.count("\n")) == (2, "", 1) and cause in err
    assert not list(Path().iterdir())


def test_a_missing_extra_is_named(cli, monkeypatch):
    for name in [name for name in sys.modules if name.startswith("geotrace.spaces.")]:
        monkeypatch.delitem(sys.modules, name)
    monkeypatch.setitem(sys.modules, "gradio", None)
    assert "pip install '.[demo]'" in cli("demo").err
