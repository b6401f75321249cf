"""`geotrace sheet`, on PDFs that are written here."""

import itertools
import json

import pytest
from matplotlib import rc_context
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.figure import Figure as Plot
from PIL import Image

import geotrace
from geotrace import sheets
from geotrace.cli.main import main
from geotrace.perception.layout import ocr
from geotrace.perception.survey import PageSurvey
from geotrace.picking import Page
from geotrace.processing.loading import load_pages

PAGES = [
    ["1. In △ABC, ∠A = 50° and ∠B = 60°. Find ∠C.", "2. What is the capital of France?"],
    ["3. AB = 2 and BC = 3AB. Find BC."],
]


@pytest.fixture
def pdf(tmp_path):
    return written(tmp_path, PAGES)


def written(tmp_path, pages):
    with rc_context({"pdf.fonttype": 42}), PdfPages(tmp_path / "sheet.pdf") as document:
        for lines in pages:
            page = Plot((6, 3))
            for row, line in enumerate(lines):
                page.text(0.1, 0.8 - 0.3 * row, line)
            document.savefig(page)
    return str(tmp_path / "sheet.pdf")


def sheet(capsys, *arguments):
    status = main(["sheet", "--json", *map(str, arguments)])
    printed = capsys.readouterr()
    return status, [json.loads(line) for line in printed.out.splitlines()], printed.err


def test_a_text_layer_is_read_with_no_ocr_and_a_bad_problem_stops_nothing(pdf, capsys, monkeypatch):
    monkeypatch.delattr(ocr, "read_line")
    status, rows, _ = sheet(capsys, pdf)
    assert status == 0
    assert [(row["page"], row["number"], row["answer"]) for row in rows] == [
        (1, "1", 70),
        (1, "2", None),
        (2, "3", 6),
    ]
    assert rows[0]["question"] == PAGES[0][0].removeprefix("1. ")
    left, top, _, bottom = rows[0]["box"]
    assert left == pytest.approx(120, abs=15) and top < 120 < bottom


def test_a_narrow_column_that_is_set_letter_by_letter(capsys, tmp_path):
    words = ["1. The", "side", "of a", "square", "is 3.", "Find", "the", "area", "of it."]
    page = Plot((4, 3), 72)
    page.text(0.9, 0.9, "2")
    for row, word in enumerate(words):
        for column, letter in enumerate(word):
            x, y = (20 + 7.22 * column) / 288, (190 - 15 * row) / 216
            page.text(x, y, letter, family="DejaVu Sans Mono", size=12)
    with rc_context({"pdf.fonttype": 42}):
        page.savefig(tmp_path / "narrow.pdf")
    (row,) = sheet(capsys, tmp_path / "narrow.pdf")[1]
    assert (row["question"], row["answer"]) == (" ".join(words)[3:], 9)


@pytest.mark.parametrize("name", ["scan.pdf", "scan.tiff"])
def test_a_scan_gives_the_same_answers_and_a_key(pdf, capsys, tmp_path, name):
    Image.init()
    first, *rest = (page.image for page in load_pages(pdf))
    first.save(tmp_path / name, save_all=True, append_images=rest, resolution=200)
    _, rows, _ = sheet(capsys, tmp_path / name, "-o", tmp_path / "key.md")
    assert [row["answer"] for row in rows] == [70, None, 6]
    assert "70°" in (tmp_path / "key.md").read_text("utf-8")


def test_a_bad_file_is_named_and_the_rest_are_read(pdf, capsys):
    status, rows, errors = sheet(capsys, "gone.pdf", pdf)
    assert (status, len(rows), errors) == (1, 3, "geotrace: gone.pdf: no such file\n")
    assert sheet(capsys, "gone.pdf")[0] == 2


def test_too_many_pages_are_refused_before_any_is_solved(capsys, tmp_path):
    page = Image.new("1", (8, 8), 1)
    page.save(tmp_path / "book.tiff", save_all=True, append_images=[page] * 200)
    status, rows, errors = sheet(capsys, tmp_path / "book.tiff")
    assert (status, rows) == (2, []) and "201 pages, and the limit is 200" in errors


def test_solve_says_that_a_page_holds_several_problems(pdf):
    assert "holds 2 problems" in geotrace.solve(pdf).reason
    assert "first of 2 pages" in geotrace.parse(pdf).notes[-1]


def test_a_question_from_one_page_of_several_is_not_verified(tmp_path):
    path = written(tmp_path, [["AB = 2 cm and BC = 3AB. Find BC."], ["Give your answer in mm."]])
    solution = geotrace.solve(path)
    assert (solution.answer, solution.status) == (6, "unverified")
    assert "first of 2 pages" in solution.reason
    assert geotrace.solve(Page(path).read().figure).status == "unverified"
    assert geotrace.solve(path, "AB = 2 and BC = 4AB. Find BC.").status == "verified"


def test_a_fault_on_one_page_stops_nothing(capsys, monkeypatch, tmp_path):
    def survey(*arguments, **options):
        if next(calls) == 1:
            raise IndexError("no rows")
        return PageSurvey(*arguments, **options)

    calls = itertools.count()
    monkeypatch.setattr(sheets, "PageSurvey", survey)
    path = written(tmp_path, [[f"{n}. AB = {n} and BC = 3AB. Find BC."] for n in (1, 2, 3)])
    status, rows, errors = sheet(capsys, path, "-o", tmp_path / "key.md")
    assert status == 1 and "page 2 was not read" in errors
    found = [(row["page"], row["answer"], row["status"]) for row in rows]
    assert found == [(1, 3, "unverified"), (3, 9, "verified")]
    assert "BC = 9" in (tmp_path / "key.md").read_text("utf-8")


def test_a_file_that_is_cut_short_keeps_its_whole_pages(pdf, capsys, tmp_path):
    first, second = (page.image for page in load_pages(pdf))
    first.save(path := tmp_path / "cut.tiff", save_all=True, append_images=[second])
    path.write_bytes(path.read_bytes()[:-200_000])
    status, rows, errors = sheet(capsys, path, "-o", tmp_path / "key.md")
    assert (status, [row["answer"] for row in rows]) == (1, [70, None])
    assert "page 2 was not read: the image is truncated" in errors
    assert "70°" in (tmp_path / "key.md").read_text("utf-8")
