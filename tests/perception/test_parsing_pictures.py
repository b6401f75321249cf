"""The shipped parser on pictures whose lines are known because they are drawn here."""

import io
import math

import numpy as np
import pytest
from PIL import Image, ImageChops, ImageDraw, ImageFont, ImageOps

import geotrace
from geotrace.dataset_builders.photos import photograph
from geotrace.errors import ModelError
from geotrace.figure.geometry import Arc, Circle, Point, Segment
from geotrace.figure.moving import Move
from geotrace.figure.trace import Trace
from geotrace.metrics.lines import endpoint_score
from geotrace.perception.parse import parse_image
from geotrace.perception.snapping import snap_to_ink

SIZE = (320, 260)
A, B, C, D = Point(30, 220), Point(290, 220), Point(120, 35), Point(180, 220)
TRIANGLE = [Segment(A, B), Segment(B, C), Segment(C, A), Segment(C, D)]
CIRCLE = Circle(Point(130, 130), 90)


def draw(segments=(), circles=(), arcs=(), color=(0, 100, 180)):
    image = Image.new("RGB", (4 * SIZE[0], 4 * SIZE[1]), "white")
    pen = ImageDraw.Draw(image)
    for segment in segments:
        pen.line([(4 * x, 4 * y) for x, y in (segment.start, segment.end)], color, 8)
    for circle, start, end in [*((circle, 0, 360) for circle in circles), *arcs]:
        (x, y), outer = circle.center, circle.radius + 1
        pen.arc(
            [4 * v for v in (x - outer, y - outer, x + outer, y + outer)], -end, -start, color, 8
        )
    return image.reduce(4)


def f1(segments, truth):
    return endpoint_score(segments, truth, SIZE).f1


def test_corners_are_found_to_a_pixel_and_shared_exactly():
    figure = parse_image(draw(TRIANGLE))
    ends = {end for segment in figure.segments for end in (segment.start, segment.end)}
    assert len(figure.segments) == len(ends) == 4
    assert all(min(math.dist(end, true) for true in (A, B, C, D)) < 1 for end in ends)


@pytest.mark.parametrize(("ruler", "strokes"), [(4, {5, 6}), (8, {3}), (12, {2}), (math.inf, {1})])
def test_a_shorter_ruler_takes_more_strokes_along_the_same_lines(ruler, strokes):
    figure = parse_image(draw(TRIANGLE), ruler=ruler, snap=False)
    assert f1(figure.segments, TRIANGLE) == 1
    base = max(figure.strokes, key=lambda walk: abs(walk[0].x - walk[-1].x))
    assert len(base) - 1 in strokes


def test_the_middle_of_three_lines_at_a_corner_is_traced():
    corners = [Point(100, 20), Point(220, 20), Point(220, 240), Point(100, 240)]
    lines = [Segment(corners[k - 1], corners[k]) for k in range(4)] + [Segment(*corners[1::2])]
    assert f1(parse_image(draw(lines)).segments, lines) == 1


def test_a_circle_with_a_chord():
    chord = Segment(Point(40, 130), Point(130, 40))
    figure = parse_image(draw([chord], [CIRCLE]))
    (circle,) = figure.circles
    assert (*circle.center, circle.radius) == pytest.approx((130, 130, 90), abs=1)
    assert f1(figure.segments, [chord]) == 1


def test_a_semicircle_is_an_arc_that_ends_on_its_diameter():
    diameter = Segment(Point(40, 130), Point(220, 130))
    figure = parse_image(draw([diameter], arcs=[(CIRCLE, 180, 360)]))
    (arc,) = figure.arcs
    assert not figure.circles
    assert (arc.start, arc.end, arc.radius) == pytest.approx((180, 360, 90), abs=2)


def test_a_dashed_height_is_one_dashed_segment():
    dashes = [Segment(Point(120, y), Point(120, y + 9)) for y in range(37, 215, 16)]
    figure = parse_image(draw(TRIANGLE[:3] + dashes))
    dashed = [segment for segment in figure.segments if segment.dashed]
    assert f1(dashed, [Segment(C, Point(120, 220))]) == 1


CHANGES = {
    "light on dark": lambda image: (ImageOps.invert(image), Move()),
    "dithered": lambda image: (image.convert("1"), Move()),
    "margins": lambda image: (ImageOps.expand(image, 900, "white"), Move(dx=900, dy=900)),
    "large": lambda image: (ImageOps.scale(image, 4), Move(xx=4, yy=4)),
    "photo": lambda image: photograph(image, seed=1),
}


@pytest.mark.parametrize("change", CHANGES)
def test_a_changed_picture_gives_the_same_lines(change):
    image, move = CHANGES[change](draw(TRIANGLE))
    size = [side * move.scale for side in SIZE]
    found = geotrace.parse(image).segments
    assert endpoint_score(found, [move.segment(s) for s in TRIANGLE], size).f1 == 1


@pytest.mark.parametrize("size", [(1, 1), (3, 900), (400, 300)])
@pytest.mark.parametrize("paper", ["white", "black", (200, 190, 170)])
def test_a_blank_page_has_no_lines(size, paper):
    figure = geotrace.parse(Image.new("RGB", size, paper))
    assert (figure.segments, figure.circles, figure.points) == ((), (), ())
    assert "blank" in figure.notes[0]


def test_a_photo_of_a_blank_page_has_no_lines():
    assert not geotrace.parse(photograph(draw(), seed=2)[0]).segments


def noise():
    return Image.fromarray(np.random.default_rng(0).integers(0, 256, (200, 300, 3), np.uint8))


def portrait():
    from matplotlib import cbook

    with cbook.get_sample_data("grace_hopper.jpg") as file:
        return Image.open(io.BytesIO(file.read()))


def letter():
    page = Image.new("RGB", (500, 200), "white")
    words = "Dear parents, the school trip leaves on Monday\nat nine. Please bring a packed lunch."
    ImageDraw.Draw(page).text((20, 40), words, "black", ImageFont.load_default(20))
    return page


@pytest.mark.parametrize("picture", [noise, portrait, letter])
def test_a_picture_of_something_else_says_so(picture):
    figure = geotrace.parse(picture())
    assert not figure.segments
    assert "not look like a geometry figure" in figure.notes[0]


def test_snapping_moves_a_stroke_onto_its_ink_and_drops_one_with_none():
    astray = Segment(Point(32, 222.5), Point(288, 218))
    invented = Segment(Point(200, 30), Point(300, 120))
    trace = Trace(segments=(astray, invented), circles=(Circle(Point(240, 70), 30),))
    snapped = snap_to_ink(np.asarray(draw(TRIANGLE)), trace)
    (base,) = snapped.segments
    assert (base.start.y, base.end.y) == pytest.approx((220, 220), abs=0.4)
    assert not snapped.circles


def test_a_folder_with_no_parser_is_named(tmp_path):
    with pytest.raises(ModelError, match="holds no parser"):
        parse_image(draw(TRIANGLE), parser=str(tmp_path))


def test_pale_lines_beside_black_writing_are_a_figure_at_any_size():
    image = draw(TRIANGLE, color=(235, 190, 110))
    for spot, text in (((150, 228), "12 ft"), ((20, 110), "9 ft"), ((225, 110), "15 ft")):
        ImageDraw.Draw(image).text(spot, text, "black", ImageFont.load_default(22))
    assert len(parse_image(ImageOps.scale(image, 4)).segments) == 4


def test_a_circle_and_an_arc_that_the_parser_missed_are_found_in_the_ink():
    small, large = Circle(Point(120, 150), 30), Circle(A, 150)
    picture = draw(TRIANGLE[:3], [small], [(large, 0, 64)])
    snapped = snap_to_ink(np.asarray(picture), Trace(segments=tuple(TRIANGLE[:3])))
    (circle,), (arc,) = snapped.circles, snapped.arcs
    assert (*circle.center, circle.radius) == pytest.approx((120, 150, 30), abs=1)
    assert (arc.radius, arc.end - arc.start) == pytest.approx((150, 64), abs=3)


def test_a_stretch_of_a_circle_is_no_line():
    stretch = Segment(Point(115, 41), Point(145, 41))
    trace = Trace(segments=(stretch,), circles=(CIRCLE,))
    assert not snap_to_ink(np.asarray(draw(circles=[CIRCLE])), trace).segments


BOX = [Point(40, 30), Point(240, 30), Point(240, 230), Point(40, 230)]
SIDES = [Segment(BOX[k - 1], BOX[k]) for k in range(4)]


def test_a_hatched_square_is_a_figure_with_a_region():
    picture = draw(SIDES, color="black")
    for k in range(6, 400, 6):
        ends = (40 + max(k - 200, 0), 30 + min(k, 200)), (40 + min(k, 200), 30 + max(k - 200, 0))
        ImageDraw.Draw(picture).line(ends, "black")
    figure = parse_image(picture)
    assert f1(figure.segments, SIDES) == 1
    assert len(figure.regions) == 1 and not figure.circles + figure.arcs


def test_a_cross_hatched_quarter_circle_is_a_figure_with_a_region():
    mesh, quarter = Image.new("RGB", SIZE, "white"), Image.new("L", SIZE)
    for x in range(-260, 580, 8):
        for lean in (260, -260):
            ImageDraw.Draw(mesh).line((x, 0, x + lean, 260), "black")
    ImageDraw.Draw(quarter).pieslice((-159, 31, 239, 429), 270, 360, 255)
    picture = draw(SIDES, arcs=[(Circle(Point(40, 230), 200), 0, 90)], color="black")
    picture.paste(ImageChops.darker(picture, mesh), mask=quarter)
    figure = parse_image(picture)
    assert f1(figure.segments, SIDES) == 1
    assert [arc.radius for arc in figure.arcs] == [pytest.approx(200, rel=0.05)]
    (region,) = figure.regions
    assert min(math.dist(corner, (40, 230)) for corner in region.outline) < 5
    assert min(math.dist(corner, (240, 30)) for corner in region.outline) > 70


def test_the_curved_edge_of_a_black_fill_is_an_arc():
    picture = draw(SIDES, color="black")
    ImageDraw.Draw(picture).pieslice((40, 30, 440, 430), 180, 270, "black")
    (arc,) = parse_image(picture).arcs
    assert arc.radius == pytest.approx(200, rel=0.05)


def test_an_arch_and_its_walls_end_where_they_run_into_each_other():
    arch = Circle(Point(160, 100), 70)
    floor = Segment(Point(90, 240), Point(230, 240))
    walls = [Segment(Point(x, 240), Point(x, 100)) for x in (90, 230)]
    pixels = np.asarray(draw([floor, *walls], arcs=[(arch, 0, 180)]))
    overshot = [Segment(wall.start, Point(wall.end.x, 84)) for wall in walls]
    snapped = snap_to_ink(pixels, Trace((floor, *overshot), arcs=(Arc(arch.center, 70, 13, 167),)))
    tops = [min(s.start.y, s.end.y) for s in snapped.segments if abs(s.start.x - s.end.x) < 5]
    assert tops == pytest.approx([100, 100], abs=3)
    assert snapped.arcs[0].end - snapped.arcs[0].start == pytest.approx(180, abs=4)


def test_a_coloured_side_at_the_very_edge_of_the_picture_is_kept():
    corners = [Point(40, 30), Point(280, 30), Point(280, 259), Point(40, 259)]
    sides = [Segment(corners[k - 1], corners[k]) for k in range(4)]
    picture = np.asarray(draw(sides, color=(90, 230, 200)))[:-1]
    assert len(snap_to_ink(picture, Trace(tuple(sides))).segments) == 4


def test_a_short_arc_that_was_fitted_to_the_crown_of_a_half_circle_gives_way_to_it():
    diameter = Segment(Point(60, 140), Point(260, 140))
    pixels = np.asarray(draw([diameter], arcs=[(Circle(Point(160, 140), 100), 0, 180)]))
    snapped = snap_to_ink(pixels, Trace((diameter,), arcs=(Arc(Point(160, 220), 178, 70, 110),)))
    assert [arc.radius for arc in snapped.arcs] == pytest.approx([100], abs=2)


def test_the_strokes_along_a_wall_are_no_row_of_sevens():
    picture = Image.new("RGB", (1280, 720), "white")
    draw = ImageDraw.Draw(picture)
    draw.line([(40, 560), (1240, 560)], "black", 5)
    draw.arc((200, 120, 1080, 1000), 180, 360, "black", 5)
    draw.line([(640, 560), (920, 222)], "black", 4)
    for x in range(68, 1240, 24):
        draw.line([(x, 560), (x - 18, 586)], "black", 3)
    figure = geotrace.parse(picture.resize((640, 360), Image.LANCZOS))
    assert [text.text for text in figure.texts] == []
