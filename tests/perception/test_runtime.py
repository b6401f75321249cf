"""The shipped graphs on onnxruntime, against the transformers classes that they were made from."""

import math
import shutil
import subprocess
import sys

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont

import geotrace
from geotrace.modeling.graphs import write_graphs
from geotrace.perception.annotation.recognition import OnnxRecognizer, load_recognizer
from geotrace.perception.tracing import find_parser

STALE = "write the graphs again: python -m geotrace.modeling.graphs checkpoints/NAME"


def crop(text, size):
    image = Image.new("L", (len(text) * size * 2 // 3 + 4, size + 6), 255)
    ImageDraw.Draw(image).text((2, 0), text, 0, ImageFont.load_default(size))
    return np.asarray(image)


CROPS = [crop("A", 20), crop("3x + 12", 40), crop("7.5 cm", 14), crop("40", 28)]


def numbers(trace):
    walks = [point for walk in trace.strokes for point in walk]
    circles = [(*circle.center, circle.radius) for circle in trace.circles]
    return np.concatenate([[], *walks, *circles, *(symbol.box for symbol in trace.symbols)])


@pytest.mark.parametrize(
    ("name", "ruler"), [("tangent", None), ("parallels", 10), ("inscribed", math.inf)]
)
def test_both_runtimes_trace_alike(name, ruler):
    picture = Image.open(geotrace.example(name)[0]).convert("RGB")
    fast = find_parser(None).trace(picture, ruler)
    true = find_parser(geotrace.checkpoint("parser")).trace(picture, ruler)
    assert len(true.segments) >= 3
    assert [s.kind for s in fast.symbols] == [s.kind for s in true.symbols], STALE
    assert numbers(fast) == pytest.approx(numbers(true), abs=0.05), STALE


@pytest.mark.parametrize("count", [1, 4])
def test_both_runtimes_read_alike(count):
    true = load_recognizer(geotrace.checkpoint("recognizer")).frames(CROPS[:count])
    assert np.abs(load_recognizer().frames(CROPS[:count]) - true).max() < 1e-3, STALE


def test_a_graph_is_written_without_its_weights(tmp_path):
    folder = tmp_path / "recognizer"
    shutil.copytree(geotrace.checkpoint("recognizer"), folder, ignore=lambda *_: ["model.onnx"])
    write_graphs(folder)
    assert (folder / "model.onnx").stat().st_size < 100_000
    assert OnnxRecognizer(folder).read(CROPS)[1].spelling == "3x+12"


def test_a_picture_is_solved_without_the_heavy_libraries():
    script = (
        "import sys, geotrace; print(geotrace.solve(geotrace.example('screenshot')[0]).status); "
        "print(*sys.modules)"
    )
    status, *modules = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert status == "verified"
    assert {"torch", "transformers", "scipy", "matplotlib"} & set(modules) == set()
