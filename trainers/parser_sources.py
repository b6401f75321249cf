"""Where the parser's training figures come from, and how far each source's labels are trusted."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import cv2
import numpy as np

from geotrace.dataset_builders.geometry3k import read_figures
from geotrace.dataset_builders.model_labelled import read_model_labelled
from geotrace.dataset_builders.own_data import LabelledFigures
from geotrace.dataset_builders.paper_figures import draw_paper_figure
from geotrace.dataset_builders.textbook import draw_textbook
from geotrace.figure.geometry import Arc, Circle
from geotrace.figure.moving import Move
from geotrace.figure.trace import SYMBOL_KINDS, Trace
from geotrace.perception.page import ink_box
from geotrace.processing.parser_circles import PixelCircle, drawn_parts, sample
from geotrace.processing.parser_images import resized
from geotrace.trainers.parser_config import ParserTrainingConfig

# Pictures are kept no larger than this many pixels, which is more than the parser sees.
LARGEST = 480
# Generated validation figures take their numbers from here on, far past any training run's.
VALIDATION_OFFSET = 2**30
# Two pictures are one figure if their thumbnails differ by less than this, out of 255.
SAME_PICTURE = 1.0


def _trust(dashed: float, writing: float, others: float, **kinds: float) -> dict[str, np.ndarray]:
    return {
        "ink_trust": np.array([1, dashed, writing], np.float32),
        "symbols_trust": np.array([kinds.get(k, others) for k in SYMBOL_KINDS], np.float32),
    }


EXACT = _trust(1, 1, 1)
# Geometry3K does not mark dashes, and boxes few arrowheads, dots, dimension lines and plain arcs.
ANNOTATED = _trust(0, 1, 1, head=0, dot=0, arrow=0.05, angle=0.3)
LINES_ONLY = _trust(0, 0, 0)
LINES_AND_WRITING = _trust(0, 1, 0, text=1)


@dataclass(frozen=True)
class ParserExample:
    pixels: np.ndarray
    trace: Trace
    trust: dict[str, np.ndarray]

    @staticmethod
    def of(image: object, trace: Trace, trust: dict[str, np.ndarray]) -> ParserExample:
        pixels = np.asarray(image)
        height, width = pixels.shape[:2]
        if (scale := LARGEST / max(width, height)) < 1:
            pixels = resized(pixels, round(width * scale), round(height * scale))
            trace = Move(xx=pixels.shape[1] / width, yy=pixels.shape[0] / height).trace(trace)
        return ParserExample(pixels, trace, trust)

    def cut_to_ink(self) -> ParserExample:
        """Without its margins, as a user's picture is when it is parsed."""
        if (box := ink_box(self.pixels)) is None:
            return self
        left, top, right, bottom = map(int, box)
        pixels = np.ascontiguousarray(self.pixels[top:bottom, left:right])
        return ParserExample(pixels, Move(dx=-left, dy=-top).trace(self.trace), self.trust)


class Sources:
    """Gives the figure of each row number. Validation figures are never in the training set."""

    def __init__(self, config: ParserTrainingConfig) -> None:
        self.config = config
        self.own = LabelledFigures(Path(config.figures)) if config.figures else None
        self.real: list[ParserExample] = []
        self.validation: list[ParserExample] = []
        if config.geometry3k:
            seen: list[np.ndarray] = []
            self.real = list(_new_figures(config.geometry3k, "train", seen))
            self.validation = list(_new_figures(config.geometry3k, "val", seen))
            del self.validation[config.validation_size :]
        else:
            numbers = range(VALIDATION_OFFSET, VALIDATION_OFFSET + config.validation_size)
            self.validation = [self._textbook(number) for number in numbers]
        self.model_labelled: list[ParserExample] = []
        if config.formalgeo and config.formalgeo_parses:
            labelled = read_model_labelled(config.formalgeo, config.formalgeo_parses)
            self.model_labelled = [ParserExample.of(*pair, LINES_AND_WRITING) for pair in labelled]

    def draw(self, index: int) -> ParserExample:
        rng = np.random.default_rng([self.config.seed, index])
        if self.own and rng.random() < self.config.own_share:
            return ParserExample.of(*self.own[int(rng.integers(len(self.own)))], LINES_ONLY)
        ticket = rng.random()
        for examples, share in (
            (self.real, self.config.real_share),
            (self.model_labelled, self.config.model_labelled_share),
        ):
            if examples and 0 <= ticket < share:
                return examples[rng.integers(len(examples))]
            ticket -= share
        if 0 <= ticket < self.config.sp1_share:
            drawn = draw_paper_figure(self.config.seed, index)
            return ParserExample.of(drawn.image, drawn.trace, EXACT)
        return self._textbook(index)

    def _textbook(self, index: int) -> ParserExample:
        ticket = np.random.default_rng([index, self.config.seed]).random()
        drawn = draw_textbook(self.config.seed, index, ticket < self.config.worksheet_share)
        return ParserExample.of(drawn.image, drawn.trace, EXACT)


def _new_figures(folder: str, split: str, seen: list[np.ndarray]) -> Iterator[ParserExample]:
    """A split's figures, less those that repeat one in `seen`, which this adds to."""
    for figure in read_figures(folder, split):
        example = ParserExample.of(
            figure.image, figure.trace, ANNOTATED if figure.trace.symbols else LINES_ONLY
        )
        grey = cv2.cvtColor(example.pixels, cv2.COLOR_RGB2GRAY)
        thumbnail = resized(grey, 16, 16).astype(np.int16).ravel()
        if seen and np.abs(np.array(seen) - thumbnail).mean(1).min() < SAME_PICTURE:
            continue
        seen.append(thumbnail)
        yield replace(example, trace=_with_arcs(grey, example.trace))


def _with_arcs(grey: np.ndarray, trace: Trace) -> Trace:
    """Geometry3K annotates a semicircle as its whole circle: keep only what is drawn."""
    if not trace.circles:
        return trace
    window = np.ones((max(grey.shape) // 40 | 1,) * 2, np.uint8)
    edges = cv2.morphologyEx(grey, cv2.MORPH_GRADIENT, window).astype(np.float32)
    angles = np.linspace(0, 2 * np.pi, 180, endpoint=False)
    parts: list[Circle | Arc] = []
    for circle in trace.circles:
        ring = PixelCircle(*circle.center, circle.radius)
        x, y = ring.x + ring.radius * np.cos(angles), ring.y - ring.radius * np.sin(angles)
        parts += drawn_parts(ring, sample(edges, x, y) > 30, 0.04 * max(grey.shape), False)
    return replace(
        trace,
        circles=tuple(part for part in parts if isinstance(part, Circle)),
        arcs=tuple(p for p in parts if isinstance(p, Arc) and p.end - p.start >= 50),
    )
