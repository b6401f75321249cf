import json
import os
from dataclasses import replace
from pathlib import Path

import pytest

from geotrace import Figure
from geotrace.errors import DataError, FigureError
from geotrace.figure.figure import Guide, Mark, NamedPoint, Unread
from geotrace.figure.files import read_lines, read_records, whole_file, write_whole
from geotrace.figure.geometry import Arc, Box, Circle, Point, Segment

VERSION_1 = Path(__file__).parent / "fixtures" / "version1.json"
TEXT = VERSION_1.read_text("utf-8")


def test_version_1_opens_and_is_written_back_unchanged():
    figure = Figure.load(VERSION_1)
    assert figure.points[4] == NamedPoint("P1", 290, 70, labelled=False)
    assert figure.segments[0] == Segment(Point(50, 250), Point(370, 250), arrows=(False, True))
    assert figure.arcs == (Arc(Point(290, 160), 90, 270, 450, dashed=True),)
    assert figure.marks[2] == Mark("tick", ("A", "C′"), 2)
    assert json.loads(figure.to_json()) == json.loads(TEXT)
    assert Figure.from_json(figure.to_json()) == figure


def test_every_field_of_a_figure_is_stored():
    old = Figure.load(VERSION_1)
    figure = replace(
        old,
        points=(replace(old.points[0], dot=3.5), replace(old.points[1], dot=0.0)),
        texts=(replace(old.texts[0], turn=-30.0, color="#0000ff"),),
        marks=(Mark("angle", ("A", "B", "D"), 2, 21.0, 0.4, True, "#ff0000"),),
        guides=(
            Guide(Segment(Point(1, 2), Point(3, 4), True, (False, True)), 2.0, "#808080"),
            Guide(Arc(Point(5, 6), 7, 10, 80)),
            Guide(Circle(Point(5, 6), 7)),
        ),
        unread=(Unread("measure", Box(1, 2, 3, 4), "7 cm"),),
        line_width=2.5,
        line_color="#0868ac",
    )
    assert all(vars(figure).values())
    assert Figure.from_json(figure.to_json()) == figure


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le"])
def test_a_figure_saved_on_windows_is_the_same(encoding, tmp_path):
    (tmp_path / "f.json").write_text(TEXT, encoding, newline="\r\n")
    assert Figure.load(tmp_path / "f.json") == Figure.load(VERSION_1)


def test_a_typed_figure_needs_few_keys():
    point = {"name": "A'", "x": 1, "y": 2}
    figure = Figure.from_dict(
        {"width": 9, "height": 9, "points": [point], "arcs": [[0, 0, 5, -90, 90]]}
    )
    assert figure == Figure(9, 9, (NamedPoint("A′", 1, 2),), arcs=(Arc(Point(0, 0), 5, 270, 450),))


@pytest.mark.parametrize(
    "old, new, message",
    [
        ('"version": 1', '"version": 2', "needs a newer geotrace"),
        ('"width": 400,', "", "width must be a number, and is missing"),
        ('"x": 290.0', '"x": "290"', r'points\[1\].x must be a number, not "290"'),
        ('"x": 290.0', '"x": NaN', r"points\[1\].x must be a number"),
        ('"name": "B"', '"name": "A"', "two points are named A"),
        ("[50.0, 250.0, 50.0, 70.0]", "[50, 250, 50]", r"segments\[1\] must be \[x1, y1, x2, y2\]"),
        ("190.0, 60.0]", "190.0, -6]", "positive radius"),
        ('"segments": [3]', '"segments": [4]', "one of the 4 segments"),
        ('"kind": "tick"', '"kind": "tock"', "one of right_angle, angle, tick, parallel"),
        ("#cfe8ff", "red}", "a colour such as"),
        ('"AB ⊥ AC′"]', '"AB ⊥ AC′",]', "line 15, column .*not JSON"),
        (TEXT, TEXT + TEXT, "several figures"),
        (TEXT, "[1, 2]", "must be a JSON object"),
    ],
    ids=range(13),
)
def test_a_slip_in_an_edited_figure_is_pointed_out(old, new, message):
    with pytest.raises(FigureError, match=message):
        Figure.from_json(TEXT.replace(old, new, 1))


RECORDS = [{"id": 1, "q": "50° é", "of": {"a": [1]}}, {"id": 2}]
LINES = "\n".join(json.dumps(record, ensure_ascii=False) for record in RECORDS)


@pytest.mark.parametrize(
    "content",
    [
        *(LINES.encode(encoding) for encoding in ("utf-8", "utf-8-sig", "utf-16", "cp1252")),
        *(LINES.replace("\n", end).encode() for end in ("\r\n", "\r", "\n\n \n", ",\n", "")),
        f"# a comment\n{LINES}\n\n".encode(),
        json.dumps(RECORDS).encode(),
        json.dumps(RECORDS, indent=2).encode(),
        "\n".join(json.dumps(record, indent=4) for record in RECORDS).encode(),
    ],
    ids=range(13),
)
def test_json_lines_are_read_as_people_save_them(content, tmp_path):
    (tmp_path / "batch").write_bytes(content)
    assert [record for _, record in read_records(tmp_path / "batch")] == RECORDS


def test_utf8_that_is_full_of_signs_is_not_taken_for_windows_text(tmp_path):
    record = {"q": "∠B = ∠C, △ABC ∼ △DEF"}
    (tmp_path / "batch").write_bytes(json.dumps(record, ensure_ascii=False).encode())
    assert list(read_records(tmp_path / "batch")) == [(1, record)]


def test_a_broken_line_loses_only_itself(tmp_path):
    (tmp_path / "batch").write_text('{"id": 1}\n{"id": \n7\n{"id": 4}\n')
    first, broken, number, last = (record for _, record in read_records(tmp_path / "batch"))
    assert (first, last) == ({"id": 1}, {"id": 4})
    assert "line 2: not JSON" in str(broken) and "line 3: not a JSON object" in str(number)


def test_an_interrupted_write_leaves_the_old_file(tmp_path):
    write_whole(tmp_path / "new" / "a.txt", "old")
    with pytest.raises(KeyboardInterrupt), whole_file(tmp_path / "new" / "a.txt") as file:
        file.write(b"half of the n")
        raise KeyboardInterrupt
    assert [path.read_text() for path in (tmp_path / "new").iterdir()] == ["old"]


def test_a_place_that_cannot_be_written_is_named(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(DataError, match="a.txt: cannot be written"):
        write_whole(tmp_path / "file" / "a.txt", "")


def test_utf_16_is_read_through_a_pipe():
    reading, writing = os.pipe()
    os.write(writing, "∠A = 30\r\nAB = 4\r\n".encode("utf-16"))
    os.close(writing)
    assert list(read_lines(f"/dev/fd/{reading}")) == ["∠A = 30\n", "AB = 4\n"]
    os.close(reading)
