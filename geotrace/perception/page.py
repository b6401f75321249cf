"""Making any picture of a figure look like print: dark ink on even white, cut to the ink."""

from __future__ import annotations

import cv2
import numpy as np

from geotrace.figure.geometry import Box
from geotrace.perception.darkness import pieces_of, shades
from geotrace.processing.parser_images import resized

# The paper's colour is judged on a copy with a longer side of this many pixels.
SURVEY = 96
# Paper at least this bright, out of 255, needs no evening.
WHITE = 250
# A picture with this share of such paper is print already, and what tints its rim is a fill.
CLEAN_SHARE = 0.2
# A spot this much darker than the fitted paper, in log brightness, is a fill or a shadow.
NOT_PAPER = 0.035
# Ink is at least this much darker than its surroundings, out of 255, and this share of the darkest.
FAINTEST, INK_SHARE = 28, 0.3
# A blot smaller than this share of the largest one's extent is a speck.
SPECK = 0.012
# A picture with this many lone pixels of each colour is dithered, and is blurred by this many.
LONE_PIXELS, DITHER_BLUR = 25, 1.1
# A drawing less dark than the first is made as dark as the second, after a blur in pixels that
# keeps its grain from growing too.
PALE, DEEPENED, GRAIN_BLUR = 60, 130, 1.0
# The margin left around the ink, as a share of its longer side.
BORDER = 0.03


def shrunk(pixels: np.ndarray, side: int) -> np.ndarray:
    """No longer than `side`."""
    height, width = pixels.shape[:2]
    scale = side / max(height, width)
    return resized(pixels, round(width * scale), round(height * scale)) if scale < 1 else pixels


def undithered(pixels: np.ndarray) -> np.ndarray:
    """A black-and-white picture that shows its greys as scattered dots gets its greys back."""
    rows = pixels[::5, :, 1]
    if np.any((rows > 0) & (rows < 255)):
        return pixels
    plane = pixels[..., 1]
    unlike = (plane[1:-1, 1:-1] != plane[1:-1, :-2]) & (plane[1:-1, 1:-1] != plane[1:-1, 2:])
    unlike &= (plane[1:-1, 1:-1] != plane[:-2, 1:-1]) & (plane[1:-1, 1:-1] != plane[2:, 1:-1])
    # A thin slanting line has lone pixels too, but only of the ink's colour.
    lone = min(int((unlike & (plane[1:-1, 1:-1] == level)).sum()) for level in (0, 255))
    return cv2.GaussianBlur(pixels, (0, 0), DITHER_BLUR) if lone >= LONE_PIXELS else pixels


def as_print(pixels: np.ndarray) -> np.ndarray:
    """Dark on white, whatever the paper and the light."""
    if _is_light_on_dark(pixels):
        pixels = 255 - pixels
    deep = max(pixels.shape[:2]) // SURVEY + 1
    margins = pixels[:deep], pixels[-deep:], pixels[:, :deep], pixels[:, -deep:]
    if all(margin.min() >= WHITE for margin in margins):
        return pixels
    small = shrunk(pixels, SURVEY)
    survey = cv2.dilate(small, np.ones((3, 3), np.uint8))
    if np.percentile(_rim(survey).min(-1), 20) >= WHITE:
        return pixels
    if (small.min(-1) >= WHITE).mean() >= CLEAN_SHARE:
        return pixels
    paper = cv2.resize(_paper(survey), pixels.shape[1::-1])
    even = pixels.astype(np.float32) / paper
    # Lift the white point over the grain, so that the paper comes out clean.
    spots = even[::3, ::3, 1]
    grain = 1.5 * float(np.median(np.abs(spots - np.median(spots))))
    return cv2.convertScaleAbs(even, alpha=255 / (1 - min(2 * grain, 0.15)))


def deepened(pixels: np.ndarray) -> np.ndarray:
    """Darken a print whose largest drawing is pale, as a tinted one is in a grey copy."""
    darkness = cv2.GaussianBlur(255 - shades(pixels)[-1], (3, 3), 0)
    labels, stats = pieces_of((darkness > FAINTEST / 2).view(np.uint8))
    if len(stats) < 2:
        return pixels
    largest = 1 + int((stats[1:, 2] * stats[1:, 3]).argmax())
    # Its outline, and not any writing on its fill.
    drawing = (labels == largest).view(np.uint8)
    outline = drawing > cv2.erode(drawing, np.ones((9, 9), np.uint8))
    level = float(np.percentile(darkness[outline], 90)) if outline.any() else 255.0
    dark = pieces_of((darkness > DEEPENED).view(np.uint8))[1][1:, 2:4]
    # Dark lines on it make it a backdrop.
    if level >= PALE or dark.max(initial=0) > stats[largest, 2:4].max() / 3:
        return pixels
    curve = 255 - np.interp(255 - np.arange(256), (0, level, 255), (0, DEEPENED, 255))
    # Writing is dark already, and its holes would fill in.
    written = cv2.dilate((darkness > 1.5 * PALE).view(np.uint8), np.ones((7, 7), np.uint8)) > 0
    under = cv2.morphologyEx(pixels, cv2.MORPH_CLOSE, np.ones((15, 15), np.uint8))
    pale = np.where(written[..., None], under, pixels)
    deep = cv2.LUT(cv2.GaussianBlur(pale, (0, 0), GRAIN_BLUR), curve.round().astype(np.uint8))
    return cv2.subtract(deep, cv2.subtract(pale, pixels))


def _rim(pixels: np.ndarray) -> np.ndarray:
    return np.concatenate([pixels[0], pixels[-1], pixels[:, 0], pixels[:, -1]])


def _is_light_on_dark(pixels: np.ndarray) -> bool:
    """Ink is thin and paper is wide, which tells a blackboard from a page on a dark desk."""
    if np.median(_rim(pixels).mean(-1)) > 150:
        return False
    grey = cv2.cvtColor(shrunk(pixels, 400), cv2.COLOR_RGB2GRAY)
    standing_out = grey.astype(np.int16) - cv2.medianBlur(grey, 15)
    return bool((standing_out.astype(np.float32) ** 3).sum() > 0)


def _paper(survey: np.ndarray) -> np.ndarray:
    """The paper's colour everywhere: a smooth surface over the brightest spots, so that the
    figure's own fills are kept."""
    height, width = survey.shape[:2]
    y, x = np.mgrid[-1 : 1 : height * 1j, -1 : 1 : width * 1j].reshape(2, -1)
    logs = np.log(survey.reshape(-1, 3).astype(np.float64) + 1)
    keep = np.ones(len(logs), bool)
    for degree in (1, 1, 1, 2, 2, 2, 3, 4, 4):
        terms = np.stack([x**i * y**j for i in range(degree + 1) for j in range(degree + 1 - i)], 1)
        kept = terms[keep]
        normal = kept.T @ kept + 1e-6 * np.eye(terms.shape[1])
        fitted = terms @ np.linalg.solve(normal, kept.T @ logs[keep])
        keep = (logs - fitted).mean(1) > -NOT_PAPER
    fitted = fitted.clip(logs.min(0), logs.max(0))
    return np.maximum(np.exp(fitted) - 1, 8).reshape(height, width, 3).astype(np.float32)


def ink_box(pixels: np.ndarray) -> Box | None:
    """The whole pixels that hold a print's ink and a small margin, or None on a blank page."""
    height, width = pixels.shape[:2]
    darkest = cv2.min(cv2.min(pixels[..., 0], pixels[..., 1]), pixels[..., 2])
    edges = cv2.morphologyEx(
        cv2.GaussianBlur(darkest, (3, 3), 0), cv2.MORPH_GRADIENT, np.ones((5, 5), np.uint8)
    )
    inked = edges > max(FAINTEST, INK_SHARE * int(edges.max()))
    blots = pieces_of(inked.astype(np.uint8))[1][1:]
    if not len(blots):
        return None
    extents = blots[:, 2:4].max(1)
    blots = blots[extents >= min(max(SPECK * extents.max(), 7), extents.max())]
    left, top = blots[:, :2].min(0)
    right, bottom = (blots[:, :2] + blots[:, 2:4]).max(0)
    border = round(BORDER * max(right - left, bottom - top))
    return Box(
        int(max(left - border, 0)),
        int(max(top - border, 0)),
        int(min(right + border, width)),
        int(min(bottom + border, height)),
    )
