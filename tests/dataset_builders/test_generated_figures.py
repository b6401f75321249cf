import math
from random import Random

import numpy as np
import pytest

from geotrace.dataset_builders.paper_figures import compose_scene, draw_paper_figure
from geotrace.dataset_builders.photos import photograph
from geotrace.dataset_builders.scene import Scene
from geotrace.dataset_builders.textbook import draw_textbook
from geotrace.figure.geometry import bearing, polar
from geotrace.figure.grammar import parse_fact
from geotrace.figure.trace import SYMBOL_KINDS


@pytest.fixture(scope="module")
def textbook():
    return [draw_textbook(1, index) for index in range(200)]


def inked(image, points):
    """The share of these points that have a pixel clearly darker than the paper beside them."""
    grey = np.asarray(image.convert("L"), float)
    paper = np.percentile(grey, 95)
    windows = [
        grey[max(0, int(y) - 1) : int(y) + 2, max(0, int(x) - 1) : int(x) + 2] for x, y in points
    ]
    return np.mean([window.min() < 0.9 * paper for window in windows])


def assert_on_ink(image, trace):
    steps = np.linspace(0, 1, 30)
    for segment in trace.segments:
        assert inked(image, map(segment.at, steps)) > 0.6
    for circle in trace.circles:
        assert inked(image, (polar(circle.center, circle.radius, 360 * t) for t in steps)) > 0.95
    for arc in trace.arcs:
        angles = arc.start + steps * (arc.end - arc.start)
        assert inked(image, (polar(arc.center, arc.radius, angle) for angle in angles)) > 0.95


def test_textbook_lines_lie_on_the_ink(textbook):
    for sample in textbook:
        assert_on_ink(sample.image, sample.trace)


def test_paper_lines_lie_on_the_ink():
    for sample in (draw_paper_figure(1, index) for index in range(16)):
        assert_on_ink(sample.image, sample.trace)


def test_every_kind_of_symbol_is_drawn_inside_the_picture(textbook):
    assert {s.kind for sample in textbook for s in sample.trace.symbols} == set(SYMBOL_KINDS)
    for sample in textbook:
        for symbol in sample.trace.symbols:
            x, y = symbol.box.center
            assert 0 < x < sample.image.width and 0 < y < sample.image.height


def test_marks_and_measures_are_true(textbook):
    checked = 0
    for figure in (sample.figure for sample in textbook):
        at = {point.name: point.position for point in figure.points}
        assert len(at) == len(figure.points)
        for fact in figure.facts:
            parse_fact(fact)
        angles = [(m.points, 90) for m in figure.marks if m.kind == "right_angle"]
        angles += [
            (text.points, int(text.text[:-1]))
            for text in figure.texts
            if len(text.points) == 3 and text.text.endswith("°") and text.text[:-1].isdigit()
        ]
        for (a, b, c), degrees in angles:
            turn = (bearing(at[b], at[a]) - bearing(at[b], at[c])) % 360
            assert turn == pytest.approx(degrees, abs=0.51)
        ticks = {}
        for mark in (m for m in figure.marks if m.kind == "tick"):
            length = math.dist(*(at[name] for name in mark.points))
            assert ticks.setdefault(mark.count, length) == pytest.approx(length, abs=0.01)
        checked += len(angles) + len(ticks)
    assert checked > 60


@pytest.mark.parametrize("draw", [draw_textbook, draw_paper_figure])
def test_a_figure_depends_only_on_its_seed_and_index(draw):
    first, other, _, again = (draw(*key) for key in [(3, 7), (4, 7), (3, 8), (3, 7)])
    assert first == again
    assert first.trace != other.trace


def test_pieces_of_a_line_make_one_run():
    scene = Scene()
    scene.join(0j, 1 + 0j)
    scene.join(2 + 0j, 3 + 0j, 3 + 1j)
    assert len(scene.runs()) == 3
    scene.join(1 + 0j, 2 + 0j, dashed=True)
    assert sorted(run.length for run in scene.runs()) == [1, 3]


def test_the_papers_recipe_deletes_a_point_or_adds_up_to_six():
    scenes = [compose_scene(Random(seed)) for seed in range(150)]
    assert {len(scene.points) for scene in scenes} == set(range(3, 11))
    assert {len(scene.rounds) for scene in scenes} == {0, 1, 2}


def test_every_fourth_paper_figure_is_at_96_dpi():
    assert {draw_paper_figure(0, index).image.size for index in (3, 7, 11)} == {(384, 384)}


def test_a_photo_moves_the_truth_with_the_ink():
    sample = draw_paper_figure(0, 3)
    photo, move = photograph(sample.image, seed=5)
    grey = np.asarray(photo.convert("L"))
    assert np.median(grey) < 235 and photo.width > sample.image.width

    def brightness(trace):
        spots = [s.at(t) for s in trace.segments for t in np.linspace(0, 1, 20)]
        return np.mean([grey[int(y), int(x)] for x, y in spots]) / np.median(grey)

    assert brightness(move.trace(sample.trace)) < 0.5 < 0.8 < brightness(sample.trace)
