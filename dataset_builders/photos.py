"""Simulates a phone's photo of a printed figure."""

from __future__ import annotations

import math

import cv2
import numpy as np
from PIL import Image

from geotrace.figure.moving import Move

MOST_TILT_DEGREES = 4.0
# How bright the paper is at its brightest, and the share of that which its darkest part loses.
PAPER, SHADOW = (0.7, 0.92), (0.15, 0.4)
BLUR_PIXELS, NOISE_LEVELS, JPEG_QUALITY = (0.4, 1.0), (3.0, 8.0), (60, 90)


def photograph(image: Image.Image, seed: int) -> tuple[Image.Image, Move]:
    """The picture tilted, on grey paper, in uneven light, blurred, noisy and compressed; and the
    move that takes its coordinates to the photo's."""
    rng = np.random.default_rng(seed)
    tilt = math.radians(rng.choice([-1, 1]) * rng.uniform(1, MOST_TILT_DEGREES))
    cos, sin = math.cos(tilt), math.sin(tilt)
    width = math.ceil(image.width * cos + image.height * abs(sin))
    height = math.ceil(image.height * cos + image.width * abs(sin))
    x, y = Move(cos, -sin, 0, sin, cos, 0).point((image.width / 2, image.height / 2))
    move = Move(cos, -sin, width / 2 - x, sin, cos, height / 2 - y)

    pixels = np.asarray(image.convert("RGB"), np.float32)
    paper = np.median(np.concatenate([pixels[0], pixels[-1], pixels[:, 0], pixels[:, -1]]), axis=0)
    # OpenCV puts a pixel's centre at whole coordinates, and a figure puts its corner there.
    x, y = move.point((0.5, 0.5))
    matrix = np.array([[cos, -sin, x - 0.5], [sin, cos, y - 0.5]])
    pixels = cv2.warpAffine(pixels, matrix, (width, height), borderValue=paper.tolist())

    patches = cv2.resize(rng.random((3, 3)), (width, height), interpolation=cv2.INTER_CUBIC)
    light = rng.uniform(*PAPER) * (
        1 - rng.uniform(*SHADOW) * (patches - patches.min()) / np.ptp(patches)
    )
    pixels = pixels * light[..., None] * rng.uniform(0.94, 1, 3)
    pixels = cv2.GaussianBlur(pixels, (5, 5), rng.uniform(*BLUR_PIXELS))
    pixels += rng.normal(0, rng.uniform(*NOISE_LEVELS), (height, width, 1))
    quality = [cv2.IMWRITE_JPEG_QUALITY, int(rng.integers(*JPEG_QUALITY))]
    _, jpeg = cv2.imencode(".jpg", pixels.clip(0, 255).astype(np.uint8), quality)
    return Image.fromarray(cv2.imdecode(jpeg, cv2.IMREAD_COLOR)), move
