"""Worked pages and answer keys."""

import base64
import html.parser
import re
import shutil
import subprocess
from xml.etree import ElementTree

import pytest
from pypdfium2 import PdfDocument

from geotrace import GeotraceError, Solution, solve
from geotrace.algebra.units import UNITS
from geotrace.cli.main import main
from geotrace.exports.tex import MATH, TEXT
from geotrace.exports.worked import KeyEntry, save_key
from geotrace.solver.solution import Step

QUESTION = "In △ABC, ∠B = 90°, AB = 7 cm and BC = 11 cm. Find ∠C."
AWKWARD = r"<b>50% & $x_1$</b> \input{a} | *a* [b](c) #1"


@pytest.fixture(scope="module")
def entries():
    doubtful = Solution("unverified", 2.5, steps=(Step(AWKWARD, AWKWARD),), reason=AWKWARD)
    return [
        KeyEntry("1", QUESTION, solve(QUESTION)),
        KeyEntry("2", AWKWARD, doubtful),
        KeyEntry("3", "Find x.", solve("Find x.")),
        KeyEntry("4", None, solve("ABCD is a parallelogram. Prove that △ABD ≅ △CDB.")),
    ]


class Page(html.parser.HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags, self.words = [], []
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)

    def handle_data(self, data):
        self.words.append(data)


def test_an_html_key_marks_what_is_doubtful_and_keeps_text_as_text(entries, tmp_path):
    save_key(tmp_path / "key.html", entries)
    page = Page((tmp_path / "key.html").read_text("utf-8"))
    assert page.tags.count("section") == 4 and page.tags.count("svg") == 2 and "b" not in page.tags
    assert {"Unverified: 2. Unsolved: 3.", "UNSOLVED", AWKWARD, "7 cm"} <= set(page.words)
    assert sum(word.startswith("UNVERIFIED") for word in page.words) == 1


def test_a_markdown_key_holds_its_figures_and_keeps_its_tables_whole(entries, tmp_path):
    save_key(tmp_path / "key.md", entries)
    text = (tmp_path / "key.md").read_text("utf-8")
    pictures = re.findall(r"base64,([^)]+)\)", text)
    assert [ElementTree.fromstring(base64.b64decode(p)).tag[-3:] for p in pictures] == ["svg"] * 2
    rows = [line for line in text.splitlines() if line.startswith("|")]
    assert {len(re.findall(r"(?<!\\)\|", row)) for row in rows} == {4}
    assert "<b>" not in text and "[b](c)" not in text and "**UNSOLVED**" in text


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex")
def test_a_latex_key_compiles_with_every_sign_in_it(entries, tmp_path):
    signs = " ".join([*MATH, *TEXT, *UNITS.values()])
    save_key(tmp_path / "key.tex", [*entries, KeyEntry("5", signs, None)])
    assert "Umathcode" not in (tmp_path / "key.tex").read_text("utf-8")
    command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "key.tex"]
    assert subprocess.run(command, cwd=tmp_path, capture_output=True).returncode == 0


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex")
def test_a_latex_key_keeps_each_question_on_a_page_with_its_answer(entries, tmp_path):
    save_key(tmp_path / "key.tex", [entries[i] for i in (0, 2, 0, 3, 0, 2, 2, 0, 0, 3, 0, 0)])
    subprocess.run(["pdflatex", "-halt-on-error", "key.tex"], cwd=tmp_path, capture_output=True)
    pages = [page.get_textpage().get_text_range() for page in PdfDocument(tmp_path / "key.pdf")]
    assert len(pages) > 2
    assert [page.count("Find") for page in pages] == [
        page.count("nswer") - (page is pages[0]) for page in pages
    ]


def test_a_notebook_shows_the_figure_beside_the_steps(entries):
    page = Page(entries[0].solution._repr_html_())
    assert "svg" in page.tags and any("tan⁻¹(7/11)" in word for word in page.words)


def test_parts_and_possible_values_are_shown():
    both = solve("In △ABC, ∠B = 90°, AB = 3 and BC = 4. (a) Find AC. (b) Find the area of △ABC.")
    assert re.fullmatch(r"Answers: \(a\) AC = 5; \(b\) .* = 6 \(verified\)", both.headline)
    assert str(both).count("Steps:") == Page(both._repr_html_()).tags.count("table") == 2
    two = solve("In △ABC, sin A = 1/2. Find ∠A.")
    assert re.fullmatch(r"Possible answers: 30°? or 150°? \(unsolved\)", two.headline)


def test_solve_writes_a_page_or_its_figure(tmp_path):
    assert main(["solve", QUESTION, "-o", str(tmp_path / "worked.html")]) == 0
    assert QUESTION in Page((tmp_path / "worked.html").read_text("utf-8")).words
    assert main(["solve", QUESTION, "-o", str(tmp_path / "figure.svg")]) == 0
    writing = {node.text for node in ElementTree.parse(tmp_path / "figure.svg").iter()}
    assert {"A", "B", "C", "7 cm", "11 cm"} <= writing


def test_what_cannot_be_written_is_refused_and_leaves_no_file(tmp_path, capsys):
    assert main(["solve", QUESTION, "-o", str(tmp_path / "worked.docx")]) != 0
    assert ".html, .md, .tex or .svg" in capsys.readouterr().err
    with pytest.raises(GeotraceError, match="no figure"):
        solve("x = 3. Find 2x.").save(tmp_path / "figure.svg")
    assert not list(tmp_path.iterdir())
