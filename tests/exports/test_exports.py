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
from geotrace.figure.figure import Mark, NamedPoint, Region, Text
from geotrace.figure.geometry import Box, Circle, Point, Segment, polar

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
    assert not commands.keys() & {"O", "A"}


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


def test_geogebra_keeps_the_colour_of_the_lines():
    construction = ggb_construction(replace(FIGURE, line_color="#ff0080"))
    colour = construction.find("element[@label='s_{1}']/objColor")
    assert [colour.get(channel) for channel in "rgb"] == ["255", "0", "128"]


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


def test_the_overlay_rubs_out_the_writing_that_it_writes_again():
    box = Box(100, 100, 160, 130)
    figure = Figure(400, 300, texts=(Text("7", box, "measure"),))
    overlay = picture(figure.export("overlay", original=Image.new("RGB", (400, 300))))
    assert overlay.getpixel((204, 204)) == (255, 255, 255) != overlay.getpixel((190, 190))


def test_the_sketch_lists_lines_circles_and_facts():
    rows = FIGURE.to_sketch().splitlines()
    assert "Lines: A-D-B→; A-C′; C′-B; C′-P1 (dashed)" in rows
    assert "Circles: centre O₁, radius 60, through D" in rows
    assert "Facts: AB = 4√3; ∠ABC′ = 37; AB ⊥ AC′" in rows


@pytest.mark.parametrize("name", FORMATS)
def test_every_format_takes_an_empty_or_an_odd_figure(name):
    for figure in (Figure(1, 1), SCRIBBLED, replace(FIGURE, points=())):
        assert isinstance(figure.export(name), bytes if FORMATS[name].binary else str)


def drawing(lines, radius=None, **points):
    named = tuple(NamedPoint(name, *at) for name, at in points.items())
    segments = tuple(Segment(Point(*points[a]), Point(*points[b])) for a, b in lines.split())
    circles = (Circle(Point(*points["O"]), radius),) if radius else ()
    return Figure(400, 400, named, segments, circles)


def test_geogebra_keeps_a_midpoint_and_a_foot():
    figure = drawing(
        "AB BC CA CM CF", A=(20, 300), B=(380, 300), C=(100, 60), M=(200, 300), F=(100, 300)
    )
    commands = ggb_commands(figure)
    assert commands["M"] == ("Midpoint", "A", "B")
    assert commands["F"] == ("ClosestPoint", "Line[A, B]", "C")


def test_geogebra_keeps_a_diameter_and_a_tangent():
    figure = drawing("AB BP", 100, O=(200, 200), A=(100, 200), B=(300, 200), P=(300, 40))
    commands = ggb_commands(figure)
    assert commands["B"] == ("Mirror", "A", "O")
    assert commands[commands["P"][1]] == ("OrthogonalLine", "B", "Segment[O, B]")


def test_tikz_places_marks_and_writing_from_the_points():
    tikz = FIGURE.to_tikz()
    assert re.search(r"\\path \(A\) \+\(.*\) node \{\$A\$\};", tikz)
    assert re.search(r"\\path \(A\) -- \(B\) node\[pos=.*\] \{\$4\\sqrt\{3\}\$\};", tikz)
    assert "right mark=B--A--C' size" in tikz


def test_a_reflex_arc_is_drawn_the_long_way_at_its_own_size():
    figure = drawing("AB AC", A=(200, 200), B=(300, 200), C=(200, 100))
    figure = replace(figure, marks=(Mark("angle", ("B", "A", "C"), size=30, reflex=True),))
    assert svg_layer(figure, "marks")[0].get("d") == "M 200,170 A 30 30 0 1 0 230,200"


def test_a_sector_is_filled_along_its_arc():
    figure = drawing("OA OB", 100, O=(200, 200), A=(300, 200), B=(200, 100))
    outline = Point(200, 200), *(polar((200, 200), 100, degrees) for degrees in range(0, 91, 15))
    (fill,) = svg_layer(replace(figure, regions=(Region(outline),)), "regions")
    assert fill.get("d") == "M 200,200 L 300,200 A 100 100 0 0 0 200,100 Z"


def test_variables_are_italic_and_units_are_not():
    (text,) = svg_layer(Figure(99, 99, texts=(Text("2x cm", Box(0, 0, 50, 12)),)), "texts")
    assert ("".join(text.itertext()), [italic.text for italic in text]) == ("2x cm", ["x"])
