import io
import re
import shutil
import subprocess
import zipfile
from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

import pytest
from PIL import Image

import geotrace
from geotrace import Figure
from geotrace.examples import all_examples
from geotrace.exports.formats import FORMATS
from geotrace.figure.figure import NamedPoint, Text
from geotrace.figure.geometry import Box

FIGURE = Figure.load(Path(__file__).parents[1] / "figure" / "fixtures" / "version1.json")
AWKWARD = r'<b>&"$x$ 50% #1 _^~{ \input{none} é 图' + "\0"
SCRIBBLED = replace(
    FIGURE,
    points=(*FIGURE.points, NamedPoint(r"}\a<", 200, 40)),
    texts=(*FIGURE.texts, Text(AWKWARD, Box(100, 280, 300, 294))),
)


def svg_layer(figure, name):
    return list(ElementTree.fromstring(figure.to_svg()).find(f"{{*}}g[@class='{name}']"))


def ggb_construction(figure):
    with zipfile.ZipFile(io.BytesIO(figure.to_ggb())) as archive:
        return ElementTree.fromstring(archive.read("geogebra.xml")).find("construction")


def ggb_commands(figure):
    return {
        command.find("output").get("a0"): (
            command.get("name"),
            *command.find("input").attrib.values(),
        )
        for command in ggb_construction(figure).iter("command")
    }


def picture(content):
    return Image.open(io.BytesIO(content))


def test_svg_keeps_lines_dashes_marks_and_writing():
    lines = [shape for shape in svg_layer(FIGURE, "lines") if shape.tag.endswith("line")]
    assert [lines[0].get(key) for key in ("x1", "y1", "x2", "y2")] == ["50", "250", "370", "250"]
    assert ["stroke-dasharray" in line.attrib for line in lines] == [False, False, False, True]
    assert svg_layer(FIGURE, "lines")[-1].get("d") == "M 290,250 A 90 90 0 0 0 290,70"
    assert len(svg_layer(FIGURE, "marks")) == 1 + 2 + 2 + 1 + 1
    assert [text.text for text in svg_layer(FIGURE, "labels")] == ["A", "B", "C′", "O₁", "D"]
    assert [text.text for text in svg_layer(FIGURE, "texts")] == ["4√3", "37°", "ℓ"]
    assert FIGURE._repr_svg_() == FIGURE.to_svg()


def test_text_stays_text_in_svg():
    text = svg_layer(SCRIBBLED, "texts")[-1]
    assert (text.text, list(text)) == (AWKWARD.rstrip("\0"), [])


def test_a_label_follows_a_point_that_was_moved():
    moved = replace(FIGURE, points=(NamedPoint("A", 300, 30), *FIGURE.points[1:]))
    label = svg_layer(moved, "labels")[0]
    assert (float(label.get("x")), float(label.get("y"))) == pytest.approx((300, 30), abs=25)


def test_a_measure_outside_its_angle_gets_a_leader():
    outside = Text("37°", Box(300, 190, 326, 204), "measure", ("A", "B", "C′"))
    led = replace(FIGURE, marks=(), texts=(outside,))
    assert float(svg_layer(led, "marks")[0].get("x2")) < 290


@pytest.mark.skipif(not (shutil.which("pdflatex") and shutil.which("pdftotext")), reason="no TeX")
def test_tikz_compiles_and_prints_its_text_as_text(tmp_path):
    SCRIBBLED.save(tmp_path / "figure.tex")
    command = [
        "pdflatex",
        "-no-shell-escape",
        "-halt-on-error",
        "-interaction=nonstopmode",
        "figure",
    ]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, errors="replace")
    assert run.returncode == 0, run.stdout
    printed = subprocess.check_output(["pdftotext", tmp_path / "figure.pdf", "-"], encoding="utf-8")
    for text in ("37", "<b>&", "$x$", "50%", "#1", r"\input{none}"):
        assert text in printed.replace(" ", "")


def test_tikz_draws_through_named_points():
    assert r"\draw[thick, dashed] (C') -- (P1);" in FIGURE.to_tikz()


def test_geogebra_hangs_everything_on_the_points():
    commands = ggb_commands(
        Figure.load(Path(geotrace.example("tangent").image).with_suffix(".json"))
    )
    assert commands["s_{2}"] == ("Segment", "A", "P")
    assert commands["c_{1}"] == ("Circle", "O", "A")
    assert commands["B"][:3] == ("Intersect", "s_{3}", "c_{1}")
    assert not commands.keys() & {"O", "A", "P"}


@pytest.mark.parametrize("name", all_examples())
def test_geogebra_defines_each_thing_before_it_is_used(name):
    for figure in (FIGURE, Figure.load(Path(geotrace.example(name).image).with_suffix(".json"))):
        defined = set()
        for node in ggb_construction(figure):
            if node.tag == "command":
                inputs = [v for v in node.find("input").attrib.values() if " " not in v]
                assert defined >= set(inputs)
            elif node.tag == "element":
                assert node.get("label") not in defined
                defined.add(node.get("label"))
        assert len(defined) >= len(figure.points) + len(figure.segments) + len(figure.circles)


def test_text_stays_text_in_geogebra():
    construction = ggb_construction(SCRIBBLED)
    assert re.fullmatch(r'"<b>&[^"]*"', construction.findall("expression")[-1].get("exp"))
    assert construction.find("element/caption").get("val") == r"}\a<"


def test_png_has_ink_and_shade_where_the_figure_does():
    image = picture(FIGURE.to_png(scale=2))
    assert image.size == (800, 600)
    assert image.getpixel((100, 400)) == (0, 0, 0)
    assert image.getpixel((400, 240)) == (0xCF, 0xE8, 0xFF)
    assert image.getpixel((500, 220)) == (255, 255, 255)


def test_strokes_run_from_red_to_violet_one_frame_each():
    rainbow = picture(FIGURE.export("rainbow"))
    red, green, blue = rainbow.getpixel((180, 500))
    assert red > 200 > 50 > max(green, blue)
    red, green, blue = rainbow.getpixel((760, 320))
    assert blue > red > 150 > green
    assert picture(FIGURE.export("animation")).n_frames == 1 + 4 + 3 + 1 + 1


def test_the_overlay_shows_the_faded_original_under_the_trace():
    overlay = picture(FIGURE.export("overlay", original=Image.new("RGB", (400, 300))))
    assert 100 < overlay.getpixel((5, 5))[0] < 200
    assert overlay.getpixel((100, 400)) == (0x25, 0x63, 0xEB)


def test_the_sketch_lists_lines_circles_and_facts():
    rows = FIGURE.to_sketch().splitlines()
    assert "Lines: A-D-B→; A-C′; C′-B; C′-P1 (dashed)" in rows
    assert "Circles: centre O₁, radius 60, through D" in rows
    assert "Facts: AB = 4√3; ∠ABC′ = 37; AB ⊥ AC′" in rows


@pytest.mark.parametrize("name", FORMATS)
def test_every_format_takes_an_empty_or_an_odd_figure(name):
    for figure in (Figure(1, 1), SCRIBBLED, replace(FIGURE, points=())):
        assert isinstance(figure.export(name), bytes if FORMATS[name].binary else str)
