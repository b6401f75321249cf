"""Crops as the recogniser takes them, and its frames as writing, in numpy alone."""

from __future__ import annotations

from collections.abc import Sequence

import cv2
import numpy as np

# Grey levels. A crop with less contrast than this is paper, and is not stretched into ink.
MIN_CONTRAST = 60.0


def crop_batch(greys: Sequence[np.ndarray], height: int, max_width: int) -> dict[str, np.ndarray]:
    """The model's `pixel_values` and `widths`, from grey crops that are dark on light."""
    crops = [_ink(grey, height, max_width) for grey in greys]
    widths = np.array([crop.shape[1] for crop in crops], np.int64)
    pixels = np.zeros((len(crops), 1, height, widths.max()), np.float32)
    for row, crop in zip(pixels, crops, strict=True):
        row[0, :, : crop.shape[1]] = crop
    return {"pixel_values": pixels, "widths": widths}


def spell_paths(paths: np.ndarray, vocabulary: Sequence[str]) -> list[str]:
    """The spelling along each crop's frames, given a token's number for each."""
    fresh = (path[np.diff(path, prepend=0) != 0] for path in paths)
    return ["".join(vocabulary[index] for index in tokens) for tokens in fresh]


def _ink(grey: np.ndarray, height: int, max_width: int) -> np.ndarray:
    rows, columns = grey.shape
    width = min(max_width, max(16, 4 * round(columns * height / rows / 4)))
    method = cv2.INTER_AREA if rows > height else cv2.INTER_CUBIC
    scaled = cv2.resize(grey.astype(np.float32), (width, height), interpolation=method)
    levels = np.sort(scaled[::2, ::2], axis=None)
    paper, ink = levels[len(levels) * 3 // 4], levels[len(levels) // 100]
    return np.clip((paper - scaled) / max(paper - ink, MIN_CONTRAST), 0, 1)
