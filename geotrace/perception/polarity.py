"""Turning the light-on-dark parts of a picture over, where the rest of it is dark on light."""

from __future__ import annotations

import cv2
import numpy as np

from geotrace.figure.geometry import Box
from geotrace.perception.annotation.boxes import grown, window
from geotrace.perception.layout.blots import square

# Grey levels: a dark screen is below the first, and a card on a screen above the second.
DARK, LIGHT = 130, 200
# A card is at least this share of the picture, and fills this share of its box.
LEAST_CARD, CARD_FILL = 0.03, 0.93
# A screen's ground is one grey level over this share of the picture's rim, as no desk is.
FLAT_SHARE = 0.6
# White print is set on nothing lighter than this grey level.
FACE = 175
# In capitals' heights: the size of a badge round a problem's number, and of a bar across the text.
BADGE_HEIGHTS, BAR_HEIGHTS, SHORTEST_BAR = (1.35, 4.4), (1.35, 7.0), 18.0
# Likewise, the tallest of their letters.
TALLEST_WHITE = 2.6
# In a copy, a badge's face varies by this many grey levels, and its edge spreads this many pixels.
GRAIN, BLURRED_EDGE = 20, 3


def without_dark_screen(pixels: np.ndarray) -> np.ndarray:
    """An app in dark mode shows its text light on dark, and its figure on a white card."""
    rim = np.concatenate([pixels[0], pixels[-1], pixels[:, 0], pixels[:, -1]])[:, 1]
    ground = float(np.median(rim))
    if ground > DARK or (np.abs(rim - ground) <= 2).mean() < FLAT_SHARE:
        return pixels
    grey = cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY)
    light = (grey > LIGHT).view(np.uint8)
    cards = np.zeros_like(light)
    for outline in cv2.findContours(light, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
        left, top, width, height = cv2.boundingRect(outline)
        if cv2.contourArea(outline) >= max(LEAST_CARD * grey.size, CARD_FILL * width * height):
            inside = light[top + height // 20 :, left + width // 20 :]
            if 0.5 < inside[: height * 9 // 10, : width * 9 // 10].mean() < 0.998:
                # Ink may touch a card's edge.
                cv2.fillConvexPoly(cards, cv2.convexHull(outline), 1)
    if not cards.any():
        return pixels
    turned = 255 - cv2.convertScaleAbs(cv2.subtract(grey, ground), alpha=255 / (255 - ground))
    turned[cv2.dilate(cards, square(5)) > 0] = 255
    return np.where(cv2.erode(cards, square(3))[..., None] > 0, pixels, turned[..., None])


def without_badges(pixels: np.ndarray, unit: float) -> np.ndarray:
    """What is set in white on a dark disc, tile or bar, as plain print. `unit` is the height of a
    capital."""
    changed = pixels
    for box in _dark_faces(pixels, unit):
        is_bar = box.width > SHORTEST_BAR * unit
        lowest, tallest = (side * unit for side in (BAR_HEIGHTS if is_bar else BADGE_HEIGHTS))
        if not (lowest <= box.height <= tallest and box.width >= 0.85 * box.height):
            continue
        grey = cv2.cvtColor(pixels[window(box)], cv2.COLOR_RGB2GRAY)
        dark = (grey < (np.percentile(grey, 25) + 255) / 2).view(np.uint8)
        if dark.mean() < 0.5:
            continue
        face = cv2.fillConvexPoly(np.zeros_like(dark), cv2.convexHull(cv2.findNonZero(dark)), 1)
        face = cv2.erode(face, square(5), borderValue=0)
        left, top, width, height = cv2.boundingRect(light := face & ~dark)
        # The hole of a heavy 9 is all light, and that of an O reaches nearer to its top.
        if width > 0.6 * height and light.sum() > 0.68 * width * height:
            continue
        most, margin = (0.85, 0.07) if box.width > 1.6 * box.height else (0.68, 0.14)
        if 0.6 * unit <= height <= most * box.height and min(left, top) >= margin * box.height:
            changed = changed.copy() if changed is pixels else changed
            ground = float(np.median(grey[dark > 0])) + GRAIN
            digits = np.interp(
                grey, (ground, max(float(grey[face > 0].max()), ground + 1)), (255, 0)
            )
            # Its blurred edge would be left as ink.
            changed[window(grown(box, BLURRED_EDGE))] = 255
            changed[window(box)] = np.where(face, digits, 255)[..., None]
    return changed


def _dark_faces(pixels: np.ndarray, unit: float) -> list[Box]:
    """The solid dark patches, with any letters in them, and without the frames that they touch."""
    if not unit:
        return []
    dark = (cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY) < FACE).view(np.uint8)
    if not cv2.countNonZero(cv2.erode(dark, square(max(3, round(unit / 3))))):
        return []
    outlines, nesting = cv2.findContours(dark, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE)
    for outline, (*_, parent) in zip(outlines, nesting[0] if outlines else (), strict=True):
        if parent >= 0 and 0.5 * unit < cv2.boundingRect(outline)[3] < TALLEST_WHITE * unit:
            _, _, width, height = cv2.boundingRect(outline)
            # An empty box is no letter.
            if cv2.contourArea(outline) < 0.9 * width * height or width < height / 2:
                cv2.drawContours(dark, [outline], 0, 1, cv2.FILLED)
    solid = cv2.morphologyEx(dark, cv2.MORPH_OPEN, square(max(3, round(unit / 2)) | 1))
    faces = cv2.findContours(solid, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
    return [Box(x, y, x + w, y + h) for x, y, w, h in map(cv2.boundingRect, faces)]
