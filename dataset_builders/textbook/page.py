"""A page that collects ink, finds room for writing, and is printed once its extent is known."""

from __future__ import annotations

import math
from collections.abc import Sequence
from random import Random

import cv2
import numpy as np

from geotrace.dataset_builders.textbook.look import Color, Look
from geotrace.figure.geometry import Box

Path = Sequence[complex] | np.ndarray
# OpenCV takes fixed-point coordinates with this many bits after the point.
SHIFT = 4
# Ink is remembered as points this many pixels apart, to keep writing off it.
SPACING = 2.5


def box_of(path: Path, pad: float = 0) -> Box:
    spots = np.asarray(path, complex)
    x, y = spots.real, spots.imag
    return Box(
        float(x.min() - pad), float(y.min() - pad), float(x.max() + pad), float(y.max() + pad)
    )


def resample(path: Path, step: float) -> np.ndarray:
    """Evenly spaced points along a path, about `step` apart, with both its ends."""
    spots = np.asarray(path, complex)
    distance = np.concatenate([[0], np.abs(spots[1:] - spots[:-1]).cumsum()])
    count = max(1, round(distance[-1] / step))
    return np.interp(np.arange(count + 1) * (distance[-1] / count), distance, spots)


class TextbookPage:
    def __init__(self, look: Look) -> None:
        self.look = look
        self._fills: list[list[np.ndarray]] = []
        self._strokes: list[tuple[list[np.ndarray], float, Color]] = []
        self._tints: list[tuple[np.ndarray, Color]] = []
        self._solids: list[tuple[np.ndarray, Color]] = []
        self._writing: list[tuple[np.ndarray, Box, Color]] = []
        self._taken = np.empty(0, complex)

    def _take(self, spots: np.ndarray) -> None:
        self._taken = np.concatenate([self._taken, spots])

    def fill(self, outlines: list[np.ndarray]) -> None:
        self._fills.append(outlines)

    def tint(self, outline: Path, color: Color) -> None:
        """Colour under the lines that is no shaded region, as inside an angle's arc."""
        self._tints.append((np.asarray(outline, complex), color))

    def stroke(self, path: Path, weight: float, color: Color, dashed: bool = False) -> None:
        pieces = [np.asarray(path, complex)]
        if dashed:
            steps = resample(path, (self.look.dash + weight) / 3)
            period = 3 + self.look.dash_gap
            pieces = [steps[k : k + 4] for k in range(0, len(steps) - 1, period)] + [steps[-2:]]
        self._strokes.append((pieces, weight, color))
        self._take(resample(path, SPACING))

    def solid(self, outline: Path, color: Color) -> None:
        self._solids.append((np.asarray(outline, complex), color))
        self._take(self._solids[-1][0])

    def write(self, mask: np.ndarray, center: complex, size: complex, color: Color) -> Box:
        box = box_of([center - size / 2, center + size / 2])
        self._writing.append((mask, box, color))
        xs = np.arange(box.left, box.right + 1, SPACING)
        self._take((xs + 1j * np.arange(box.top, box.bottom + 1, SPACING)[:, None]).ravel())
        return box

    def crowding(self, centers: np.ndarray, size: complex, pad: float) -> np.ndarray:
        """How much ink a box of this size would cover at each centre."""
        gaps = self._taken - centers[:, None]
        inside = (abs(gaps.real) < size.real / 2 + pad) & (abs(gaps.imag) < size.imag / 2 + pad)
        return inside.sum(axis=1)

    def frame(self, rng: Random) -> Box:
        """Whole-pixel edges for the picture: tight for an exam, with margins for a textbook."""
        corners = [complex(*c) for _, box, _ in self._writing for c in (box[:2], box[2:])]
        ink = box_of(np.concatenate([self._taken, corners]), self.look.weight / 2)
        tight = self.look.exam and rng.random() < 0.8
        left, top, right, bottom = (
            rng.uniform(0, 2.5) if tight else rng.uniform(2, 0.11 * self.look.size)
            for _ in range(4)
        )
        return Box(
            math.floor(ink.left - left),
            math.floor(ink.top - top),
            math.ceil(ink.right + right),
            math.ceil(ink.bottom + bottom),
        )

    def print(self, frame: Box, rng: Random) -> np.ndarray:
        """Paint the frame at several times its size and average it down."""
        look = self.look
        zoom = 4 if look.size < 125 else 3 if look.size < 200 else 2
        size = int(frame.width), int(frame.height)
        origin = complex(frame.left, frame.top)

        def fixed(path: np.ndarray, scale: int = zoom) -> np.ndarray:
            spots = ((path - origin) * scale - (0.5 + 0.5j)) * (1 << SHIFT)
            return np.rint(spots.view(float)).astype(np.int32).reshape(-1, 2)

        canvas = np.empty((size[1] * zoom, size[0] * zoom, 3), np.uint8)
        cv2.rectangle(canvas, (0, 0), canvas.shape[1::-1], look.paper, cv2.FILLED)
        if look.grid:
            step = round(zoom * look.size / rng.randint(5, 12))
            for line in range(zoom):
                canvas[line::step] = canvas[:, line::step] = look.grid
        for outlines in self._fills:
            self._shade(canvas, [fixed(outline) for outline in outlines], zoom, rng)
        for outline, color in self._tints:
            cv2.fillPoly(canvas, [fixed(outline)], color, shift=SHIFT)
        hairlines = []
        for pieces, weight, color in self._strokes:
            if look.aliased and weight < 1.5:
                hairlines.append((pieces, color))
                continue
            for piece in pieces:
                cv2.fillPoly(
                    canvas, [fixed(_ribbon(piece, weight - 0.9 / zoom))], color, shift=SHIFT
                )
        for outline, color in self._solids:
            cv2.fillPoly(canvas, [fixed(outline)], color, shift=SHIFT)
        for mask, box, color in self._writing:
            left, top = round((box.left - frame.left) * zoom), round((box.top - frame.top) * zoom)
            window = canvas[
                top : top + round(box.height * zoom) or 1,
                left : left + round(box.width * zoom) or 1,
            ]
            cover = cv2.resize(mask, window.shape[1::-1], interpolation=cv2.INTER_AREA)
            window[cover > (80 if look.exam else 110)] = color
        picture = cv2.resize(canvas, size, interpolation=cv2.INTER_AREA)
        for pieces, color in hairlines:
            paths = [fixed(piece, 1) for piece in pieces]
            cv2.polylines(picture, paths, False, color, 1, cv2.LINE_8, SHIFT)
        return picture

    def _shade(
        self, canvas: np.ndarray, outlines: list[np.ndarray], zoom: int, rng: Random
    ) -> None:
        if not self.look.hatched:
            cv2.fillPoly(canvas, outlines, self.look.fill, shift=SHIFT)
            return
        height, width = canvas.shape[:2]
        inside, hatching = np.zeros((2, height, width), np.uint8)
        cv2.fillPoly(inside, outlines, 255, shift=SHIFT)
        lean = rng.choice([-height, height])
        for x in range(-height, width + height, round(zoom * rng.uniform(4, 8))):
            cv2.line(hatching, (x, 0), (x + lean, height), 255, 2)
        canvas[(inside & hatching) > 0] = self.look.ink


def _ribbon(path: np.ndarray, width: float) -> np.ndarray:
    """The outline of a smooth path drawn with a pen of this width."""
    steps = path[1:] - path[:-1]
    ahead = np.concatenate([steps, steps[-1:]]) + np.concatenate([steps[:1], steps])
    ahead *= max(width, 0.05) / 2 / np.maximum(abs(ahead), 1e-9)
    middle = path.copy()
    middle[0] -= ahead[0] / 2
    middle[-1] += ahead[-1] / 2
    return np.concatenate([middle + 1j * ahead, (middle - 1j * ahead)[::-1]])


def degrade(picture: np.ndarray, exam: bool, rng: Random) -> np.ndarray:
    """Blur, darken, speckle and compress a picture, as copying and scanning do."""
    if rng.random() < (0.35 if exam else 0.3):
        picture = cv2.GaussianBlur(picture, (5, 5), rng.uniform(0.35, 0.7 if exam else 1))
    if exam and rng.random() < 0.25:
        curve = 255 * (np.arange(256) / 255) ** rng.uniform(1.2, 2.5)
        picture = cv2.LUT(picture, curve.astype(np.uint8))
    if rng.random() < 0.08:
        grain = np.random.default_rng(rng.getrandbits(32)).standard_normal(picture.shape[:2], "f4")
        picture = (picture + grain[..., None] * rng.uniform(2, 7)).clip(0, 255).astype(np.uint8)
    if rng.random() < 0.3:
        _, data = cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, rng.randint(35, 92)])
        picture = cv2.imdecode(data, cv2.IMREAD_COLOR)
    return picture
