import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from geotrace.figure.geometry import Arc, Circle, Point, Segment
from geotrace.figure.merging import merge_collinear
from geotrace.figure.moving import Move
from geotrace.figure.strokes import RULERS, gaze_points, read_strokes, write_strokes

points = st.builds(Point, st.integers(0, 300), st.integers(0, 200))
segments = st.builds(Segment, points, points).filter(lambda segment: segment.length > 5)


def test_stroke_text_has_y_up_and_a_circle_part():
    line, circle = Segment(Point(40, 130), Point(145, 130)), Circle(Point(100, 87.5), 40)
    assert write_strokes([line], [circle], (200, 200), ruler=4) == (
        "Line:\n(-6.0, -3.0) -- (-2.0, -3.0) -- (2.0, -3.0) -- (4.5, -3.0)\n"
        "Circle:\n(0.0, 1.25, 4.0)"
    )


@settings(derandomize=True, max_examples=40, deadline=None)
@given(segments, st.sampled_from(RULERS))
def test_a_line_comes_back_from_its_text_under_any_ruler(segment, ruler):
    (back,) = read_strokes(write_strokes([segment], [], (300, 200), ruler), (300, 200)).segments
    assert (*back.start, *back.end) == pytest.approx((*segment.start, *segment.end), abs=0.1)


@settings(derandomize=True, max_examples=40, deadline=None)
@given(segments)
def test_every_stroke_but_the_last_is_one_ruler_long(segment):
    walk = gaze_points(segment, 12)
    *whole, last = map(math.dist, walk, walk[1:])
    assert whole == pytest.approx([12] * len(whole))
    assert 0 < last <= 12 + 1e-6


def test_a_broken_row_loses_only_itself():
    text = "Line:\n(0, 0) -- (5, x)\n(-10, 10) -- (10, -10)\n(1, 1) -- (2,\nCircle:\n(0, 0, -1)"
    trace = read_strokes(text, (100, 100))
    assert (trace.segments, trace.circles) == ((Segment(Point(0, 0), Point(100, 100)),), ())


def test_pieces_merge_only_if_they_touch_and_keep_straight():
    a, b, c = Point(0, 0), Point(50, 0), Point(100, 0)
    apart, bent = Segment(Point(110, 0), Point(150, 0)), Segment(a, Point(-50, 20))
    runs = merge_collinear([Segment(a, b), Segment(b, c), apart, bent], reach=2)
    assert set(runs) == {Segment(a, c), apart, bent}


def test_a_mirrored_arc_still_runs_anticlockwise():
    arc = Move(xx=-1, dx=100).arc(Arc(Point(20, 20), 10, 0, 90))
    assert (*arc.center, arc.start, arc.end) == pytest.approx((80, 20, 90, 180))
