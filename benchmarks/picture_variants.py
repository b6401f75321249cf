"""Endpoint F1 on the same figures, saved in each of the ways that people have them."""

import argparse
import io
import itertools
import statistics
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from PIL import Image, ImageOps

import geotrace
from geotrace.dataset_builders.geometry3k import read_figures
from geotrace.dataset_builders.textbook import draw_textbook
from geotrace.figure.moving import Move
from geotrace.metrics.lines import endpoint_score

MARGIN = 400
TURNED = Image.Exif()
TURNED[0x0112] = 6


class Variant(NamedTuple):
    """How to change and save a picture, and the move from its pixels back to the original's."""

    change: Callable[[Image.Image], Image.Image] = lambda image: image
    format: str = "PNG"
    options: dict[str, Any] = {}
    back: Move = Move()


def on_nothing(image: Image.Image) -> Image.Image:
    """The same ink on a transparent background, whose hidden colour is black."""
    pixels = np.asarray(image, float)
    lightest = pixels.min(axis=2, keepdims=True)
    alpha = 255 - lightest
    colors = 255 * (pixels - lightest) / np.maximum(alpha, 1)
    return Image.fromarray(np.dstack([colors, alpha]).round().astype(np.uint8))


VARIANTS = {
    "clean": Variant(),
    **{kind: Variant(format=kind) for kind in ("JPEG", "WebP", "GIF", "BMP", "TIFF")},
    "grey": Variant(lambda image: image.convert("L")),
    "palette": Variant(lambda image: image.quantize(16)),
    "1-bit": Variant(lambda image: image.convert("L").point(lambda level: level > 190, "1")),
    "1-bit, dithered": Variant(lambda image: image.convert("1")),
    "16-bit": Variant(
        lambda image: Image.fromarray(np.asarray(image.convert("L"), np.uint16) * 257)
    ),
    "CMYK": Variant(lambda image: image.convert("CMYK"), "JPEG"),
    "transparent": Variant(on_nothing),
    "EXIF rotation": Variant(lambda image: image.rotate(90, expand=True), "JPEG", {"exif": TURNED}),
    "light on dark": Variant(ImageOps.invert),
    "wide margins": Variant(
        lambda image: ImageOps.expand(image, MARGIN, "white"), back=Move(dx=-MARGIN, dy=-MARGIN)
    ),
    "four times the size": Variant(
        lambda image: ImageOps.scale(image, 4), back=Move(xx=0.25, yy=0.25)
    ),
}


def score(sample: Any, variant: Variant) -> float:
    file = io.BytesIO()
    variant.change(sample.image.convert("RGB")).save(file, variant.format, **variant.options)
    segments = [variant.back.segment(s) for s in geotrace.parse(file.getvalue()).segments]
    return 100 * endpoint_score(segments, sample.trace.segments, sample.image.size).f1


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=100)
    parser.add_argument(
        "--geometry3k", metavar="FOLDER", help="its validation figures, in place of generated ones"
    )
    parser.add_argument("--only", nargs="+", choices=VARIANTS, default=VARIANTS)
    arguments = parser.parse_args()
    drawn = (draw_textbook(7, index) for index in itertools.count())
    source = read_figures(arguments.geometry3k, "val") if arguments.geometry3k else drawn
    samples = list(itertools.islice(source, arguments.count))
    means = {}
    for name in dict.fromkeys(["clean", *arguments.only]):
        means[name] = statistics.fmean(score(sample, VARIANTS[name]) for sample in samples)
        print(f"{name:20} {means[name]:5.1f} {means[name] - means['clean']:+5.1f}", flush=True)
