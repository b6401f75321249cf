"""Varying a training figure: its place and turn, its colours, and the wear of its picture."""

from __future__ import annotations

import math

import cv2
import numpy as np
from PIL import Image

from geotrace.figure.moving import Move
from geotrace.perception.page import undithered
from geotrace.processing.parser_images import MARGIN, resized

# A picture with a longer side under this many pixels is worn enough as it is.
SMALL = 240


def worn(pixels: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """The same picture, perhaps grey or recoloured, and perhaps as a poor copy."""
    colours = rng.random()
    if colours < 0.22:
        pixels = cv2.cvtColor(cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY), cv2.COLOR_GRAY2RGB)
        if colours < 0.04:
            pixels = cv2.threshold(pixels, float(rng.uniform(130, 190)), 255, cv2.THRESH_BINARY)[1]
        elif colours < 0.07 and max(pixels.shape) > SMALL:
            pixels = undithered(np.asarray(Image.fromarray(pixels).convert("1").convert("RGB")))
    elif colours < 0.37:
        pixels = np.ascontiguousarray(pixels[..., rng.permutation(3)])
    height, width = pixels.shape[:2]
    if max(height, width) > SMALL and rng.random() < 0.25:
        scale = min(1.0, rng.uniform(120, 220) / math.sqrt(width * height))
        pixels = resized(pixels, round(width * scale), round(height * scale))
    if rng.random() < 0.15:
        quality = [cv2.IMWRITE_JPEG_QUALITY, int(rng.integers(25, 85))]
        pixels = cv2.imdecode(cv2.imencode(".jpg", pixels, quality)[1], cv2.IMREAD_COLOR)
    return pixels


def photographed(pixels: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """Perhaps with the blur, grain and shading left in a photo once its light is evened."""
    if rng.random() > 0.22:
        return pixels
    height, width = pixels.shape[:2]
    soft = cv2.GaussianBlur(pixels, (0, 0), rng.uniform(0.3, 1.1)).astype(np.float32)
    light = cv2.resize(rng.uniform(0.9, 1.04, (3, 3)).astype(np.float32), (width, height))
    grain = rng.standard_normal((height, width), np.float32) * rng.uniform(1, 10)
    return (soft * light[..., None] + grain[..., None]).clip(0, 255).astype(np.uint8)


def random_turn(rng: np.random.Generator) -> np.ndarray:
    """A 2×2 matrix that tilts a figure a little, and now and then mirrors or transposes it."""
    angle = math.radians(rng.normal(0, 5)) if rng.random() < 0.4 else 0.0
    turn = np.array([[math.cos(angle), -math.sin(angle)], [math.sin(angle), math.cos(angle)]])
    turn = turn * [-1 if rng.random() < 0.25 else 1, -1 if rng.random() < 0.12 else 1]
    return turn[::-1] if rng.random() < 0.08 else turn


def placed(
    pixels: np.ndarray,
    size: tuple[int, int],
    turn: np.ndarray,
    canvas: tuple[int, int],
    rng: np.random.Generator,
) -> tuple[np.ndarray, Move]:
    """Lay a picture, whose trace is for this width and height, somewhere on a white canvas."""
    extent = np.abs(turn) @ size
    room = np.array(canvas) - 2 * MARGIN
    scale = (room / extent).min() * (rng.uniform(0.65, 1.0) if rng.random() < 0.3 else 1.0)
    middle = np.array(canvas) / 2 + (room - scale * extent) * rng.uniform(-0.5, 0.5, 2)
    shift = middle - scale * turn @ size / 2
    small = resized(pixels, round(size[0] * scale), round(size[1] * scale))
    linear = scale * turn * (np.array(size) / small.shape[1::-1])
    # OpenCV counts from the middle of the first pixel, and a trace from its corner.
    warp = np.column_stack([linear, shift + linear.sum(1) / 2 - 0.5])
    if np.count_nonzero(turn) == 2:
        # Keep an upright picture sharp, as it is when a user's is parsed.
        nudge = warp[:, 2].round() - warp[:, 2]
        warp[:, 2] += nudge
        shift += nudge
    image = cv2.warpAffine(small, warp, canvas, borderValue=(255, 255, 255))
    return image, Move(*np.column_stack([scale * turn, shift]).ravel().tolist())
