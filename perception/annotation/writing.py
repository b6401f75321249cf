"""Reads a figure's writing: the parser's boxes fitted to the ink, and any that it missed."""

from __future__ import annotations

import math
import re
import statistics
from collections.abc import Sequence
from dataclasses import dataclass, field

import cv2
import numpy as np

from geotrace.figure.geometry import Box, Segment, bearing
from geotrace.figure.trace import Trace
from geotrace.perception.annotation.boxes import around, grown, share_inside, union
from geotrace.perception.annotation.ink import Blob, Ink
from geotrace.perception.annotation.recognition import Reading, Recognizer, crop_of
from geotrace.perception.annotation.spelling import (
    LINE_NAME,
    POINT_NAME,
    quantity_of,
    written,
)

# The paper left round the ink of a crop, as a share of the height of the figure's capitals.
MARGIN = 0.17
# A reading less sure than this is tried again from other crops.
SURE = 0.9
# Writing that the parser did not box is believed only when read this surely.
SURE_UNBOXED = 0.8
# Pieces of writing are joined when the whole is read this surely, up to this many at a time.
SURE_JOINED, MAX_JOINED = 0.5, 4
# A degree sign's height, as shares of its measure's.
RING = (0.2, 0.7)
# The widest gap between the characters of one piece of writing, and beside a sign, in heights of a
# capital.
WORD_GAP, SIGN_GAP = 0.55, 0.9
# Of a capital's height: small letters such as x and c are about 0.7, so this parts the cases.
SMALL_LETTER = 0.86
# Characters that a tick, a dash or a piece of a line is easily taken for.
STROKE_LIKE = set("1lIijrtfLTVvYJ7()/-+=.,:′°√∠?cCuUno")
# The slope in degrees below which writing along a line reads as it is.
LEVEL = 10.0
MAX_PIECES = 200


@dataclass(eq=False)
class Writing:
    """One label, measure or note. `glyphs` has the chance of each character that it might be, when
    it is only one. `boxed` tells whether the parser saw it."""

    box: Box
    text: str
    confidence: float = 1.0
    glyphs: dict[str, float] = field(default_factory=dict)
    boxed: bool = True


def read_writing(ink: Ink, trace: Trace, recognizer: Recognizer) -> tuple[list[Writing], float]:
    """The writing of a figure, and the height of its capitals in pixels."""
    found = sorted((s for s in trace.symbols if s.kind == "text"), key=lambda s: -s.score)
    boxes = [s.box for s in found if min(s.box.width, s.box.height) > 0][:MAX_PIECES]
    groups, free = _claim(boxes, ink.blobs)
    size = _capital_height([union(b.box for b in group) for group in groups if group], free, ink)
    marks = [s.box for s in trace.symbols if s.kind not in ("text", "arrow")]
    free = [b for b in free if all(share_inside(b.box, mark) < 0.7 for mark in marks)]
    fitted = [_fit(box, group, size) for box, group in zip(boxes, groups, strict=True)]
    strays = _stray_words(free, size)
    crops = [crop_of(ink.grey, grown(box, MARGIN * size)) for box in fitted + strays]
    readings = recognizer.read(crops)
    writings = [_writing(b, r) for b, r in zip(fitted + strays, readings, strict=True)]
    _reread(writings[: len(boxes)], boxes, free, size, ink, trace, recognizer)
    for writing in writings[len(boxes) :]:
        writing.boxed = False
    writings = _with_pieces_joined(writings, size, ink, recognizer)
    writings = _distinct([w for w in writings if _believable(w, size, ink)])
    writings = _with_degree_signs(writings, ink)
    heights = [w.box.height for w in writings if re.fullmatch(r"[ABD-HK-NRT]|[\d.]+°?", w.text)]
    if heights:
        size = statistics.median(heights)
        for writing in writings:
            _weigh_case(writing, size)
    return writings, size


def _writing(box: Box, reading: Reading) -> Writing:
    return Writing(box, written(reading.spelling), reading.confidence, reading.glyphs)


def _claim(boxes: Sequence[Box], blobs: Sequence[Blob]) -> tuple[list[list[Blob]], list[Blob]]:
    """The blobs of each box, and those of none."""
    groups: list[list[Blob]] = [[] for _ in boxes]
    free = []
    for blob in blobs:
        shares = [share_inside(blob.box, box) for box in boxes]
        if shares and max(shares) >= 0.55:
            groups[shares.index(max(shares))].append(blob)
        else:
            free.append(blob)
    return groups, free


def _capital_height(inked: Sequence[Box], free: Sequence[Blob], ink: Ink) -> float:
    side = max(ink.grey.shape)
    upright = [b.box for b in free if 0.3 < b.box.width / b.box.height < 1.5]
    heights = [b.height for b in inked or upright if 5 <= b.height <= 0.3 * side]
    return statistics.median(heights) if heights else max(8.0, 0.06 * side)


def _fit(box: Box, blobs: Sequence[Blob], size: float) -> Box:
    """A box drawn in to its ink. Where a line has taken much of that ink, it is only trimmed."""
    trimmed = grown(box, -min(MARGIN * size, box.width / 4, box.height / 4))
    if not blobs:
        return trimmed
    tight = union(blob.box for blob in blobs)
    whole = tight.height >= 0.55 * size and tight.width >= trimmed.width - 0.8 * size
    return tight if whole else union([tight, trimmed])


def _beside(first: Box, second: Box, size: float) -> bool:
    """Whether two boxes are on one row, no more than a word's gap apart."""
    gap = max(first.left, second.left) - min(first.right, second.right)
    shared = min(first.bottom, second.bottom) - max(first.top, second.top)
    return gap <= WORD_GAP * size and shared >= 0.4 * min(first.height, second.height)


def _glyph_sized(blob: Blob, size: float) -> bool:
    return blob.box.height <= 1.7 * size and blob.box.width <= 2.5 * size


def _stray_words(blobs: Sequence[Blob], size: float) -> list[Box]:
    words: list[Box] = []
    for blob in sorted(blobs, key=lambda blob: -blob.area)[:MAX_PIECES]:
        if _glyph_sized(blob, size):
            near = [word for word in words if _beside(word, blob.box, size)]
            words = [word for word in words if word not in near] + [union([blob.box, *near])]
    return [word for word in words if 0.55 * size <= word.height <= 1.9 * size]


def _meaningful(text: str) -> bool:
    return bool(
        POINT_NAME.fullmatch(text) or LINE_NAME.fullmatch(text) or "=" in text or quantity_of(text)
    )


def _merit(writing: Writing) -> float:
    sure = writing.confidence
    if len(writing.text) == 1:
        cases = {writing.text.lower(), writing.text.upper()}
        sure = max(sure, sum(writing.glyphs.get(case, 0.0) for case in cases))
    return sure if _meaningful(writing.text) else 0.3 * sure * bool(writing.text)


def _reread(
    writings: Sequence[Writing],
    boxes: Sequence[Box],
    free: Sequence[Blob],
    size: float,
    ink: Ink,
    trace: Trace,
    recognizer: Recognizer,
) -> None:
    """Try other crops of doubtful writing, and longer ones of writing with ink left beside it."""
    trials: list[tuple[Writing, Box, np.ndarray, bool]] = []
    for writing, box in zip(writings, boxes, strict=True):
        longer = writing.box
        for blob in sorted(free, key=lambda blob: abs(blob.box.center.x - box.center.x)):
            if _glyph_sized(blob, size) and _beside(longer, blob.box, size):
                longer = union([longer, blob.box])
        if longer != writing.box:
            trials.append((writing, longer, crop_of(ink.grey, grown(longer, MARGIN * size)), True))
        crops = []
        if _merit(writing) < SURE:
            clean = np.where(ink.band > ink.leftover, ink.grey + ink.darkness, ink.grey)
            crops += [crop_of(ink.grey, box), crop_of(clean, grown(writing.box, MARGIN * size))]
        if _merit(writing) < SURE or writing.box.height > 1.5 * size:
            crops += _turned(writing.box, ink, trace.segments, size)
        trials += [(writing, writing.box, crop, False) for crop in crops]
    readings = recognizer.read([crop for _, _, crop, _ in trials])
    for (writing, box, _, extends), reading in zip(trials, readings, strict=True):
        trial = _writing(box, reading)
        if extends:
            better = len(trial.text) > len(writing.text) and _merit(trial) >= min(
                SURE, _merit(writing)
            )
        else:
            better = _merit(trial) > _merit(writing) + 0.05
        if better:
            writing.box, writing.text = trial.box, trial.text
            writing.confidence, writing.glyphs = trial.confidence, trial.glyphs


def _with_pieces_joined(
    writings: Sequence[Writing], size: float, ink: Ink, recognizer: Recognizer
) -> list[Writing]:
    """A long measure may be boxed in pieces. Neighbours become one if together they read as one."""
    rows: list[list[Writing]] = []
    for writing in sorted(writings, key=lambda w: w.box.left):
        row = next((r for r in rows if _runs_on(r, writing, size, ink)), None)
        if row is None:
            rows.append([writing])
        else:
            row.append(writing)
    runs = [
        row[start : start + count]
        for row in rows
        for count in range(min(len(row), MAX_JOINED), 1, -1)
        for start in range(len(row) - count + 1)
    ]
    boxes = [union(writing.box for writing in run) for run in runs]
    readings = recognizer.read([crop_of(ink.grey, grown(box, MARGIN * size)) for box in boxes])
    kept = list(writings)
    for run, box, reading in zip(runs, boxes, readings, strict=True):
        whole = _writing(box, reading)
        is_one = ("=" in whole.text or quantity_of(whole.text)) and whole.text.count("°") < 2
        is_all = len(whole.text) > max(len(w.text) for w in run if _merit(w) >= SURE or w is run[0])
        apart = any(w.text.endswith("°") and w.box.right < box.right - size / 2 for w in run) or (
            "=" not in whole.text and any(_is_label(writing, size) for writing in run)
        )
        if (
            is_one
            and is_all
            and not apart
            and whole.confidence >= SURE_JOINED
            and all(w in kept for w in run)
        ):
            kept = [writing for writing in kept if writing not in run] + [whole]
    return kept


def _is_label(writing: Writing, size: float) -> bool:
    is_tall = writing.box.height >= SMALL_LETTER * size
    return (
        is_tall and writing.confidence >= SURE and bool(re.fullmatch("[A-HJ-NP-W]", writing.text))
    )


def _with_degree_signs(writings: list[Writing], ink: Ink) -> list[Writing]:
    """A small ring at a measure's shoulder is its degree sign, though it was boxed apart."""
    for writing in list(writings):
        quantity, box = quantity_of(writing.text), writing.box
        if quantity is None or quantity.unit or writing not in writings:
            continue
        for blob in ink.blobs:
            ring = blob.box
            is_round = max(ring.width, ring.height) <= 1.4 * min(ring.width, ring.height)
            is_small = RING[0] <= ring.height / box.height <= RING[1]
            is_after = -0.1 <= (ring.left - box.right) / box.height <= 0.45
            is_raised = -0.45 <= (ring.center.y - box.top) / box.height <= 0.35
            if is_round and is_small and is_after and is_raised and ink.is_hollow(ring):
                writings = [
                    w for w in writings if w is writing or share_inside(w.box, grown(ring, 3)) < 0.5
                ]
                writing.box, writing.text = union([box, ring]), writing.text + "°"
                break
    return writings


def _runs_on(pieces: Sequence[Writing], writing: Writing, size: float, ink: Ink) -> bool:
    """Whether writing follows on a row, with no line of the figure between them."""
    row, box = union(piece.box for piece in pieces), writing.box
    is_spaced = set(pieces[-1].text.strip()[-1:] + writing.text.strip()[:1]) & set("+−=")
    if not _beside(row, box, size * (SIGN_GAP / WORD_GAP if is_spaced else 1)):
        return False
    middle = int((max(row.top, box.top) + min(row.bottom, box.bottom)) / 2)
    left, right = sorted((round(row.right), round(box.left)))
    return not ink.band[max(middle, 0) : middle + 1, max(left - 1, 0) : right + 1].any()


def _turned(box: Box, ink: Ink, segments: Sequence[Segment], size: float) -> list[np.ndarray]:
    """Crops turned level, of writing that may run along the nearest line."""
    line = min(segments, key=lambda segment: segment.distance_to(box.center), default=None)
    if line is None or box.height < 1.15 * size and box.width < 1.15 * size:
        return []
    slope = (bearing(line.start, line.end) + 90) % 180 - 90
    if abs(slope) < LEVEL:
        return []
    frame = around(box.center, math.hypot(box.width, box.height) / 2 + MARGIN * size)
    grey, mask = crop_of(ink.grey, frame), np.zeros_like(ink.leftover)
    inside = (
        slice(max(0, int(box.top)), int(box.bottom)),
        slice(max(0, int(box.left)), int(box.right)),
    )
    mask[inside] = ink.leftover[inside]
    blank = crop_of(1 - mask, frame)
    crops = []
    for turn in [slope, slope - 180] if abs(slope) > 80 else [slope]:
        warp = cv2.getRotationMatrix2D((grey.shape[1] / 2, grey.shape[0] / 2), -turn, 1.0)
        x, y, width, height = cv2.boundingRect(cv2.warpAffine(1 - blank, warp, grey.shape[::-1]))
        if width > 0.9 * height and height < box.height:
            level = cv2.warpAffine(grey, warp, grey.shape[::-1], borderMode=cv2.BORDER_REPLICATE)
            crops.append(crop_of(level, grown(Box(x, y, x + width, y + height), MARGIN * height)))
    return crops


def _believable(writing: Writing, size: float, ink: Ink) -> bool:
    if writing.boxed:
        return bool(writing.text)
    if _merit(writing) < SURE_UNBOXED:
        return False
    if set(writing.text) <= STROKE_LIKE:
        clear = crop_of(1 - ink.band, grown(writing.box, 1)).all()
        return bool(clear) and 0.8 * size <= writing.box.height <= 1.3 * size
    return True


def _distinct(writings: Sequence[Writing]) -> list[Writing]:
    """Of writing that was read twice, whole and in part, the whole."""
    kept: list[Writing] = []
    for writing in sorted(writings, key=lambda w: (not w.boxed, -w.box.width * w.box.height)):
        if all(share_inside(writing.box, other.box) < 0.6 for other in kept):
            kept.append(writing)
    return sorted(kept, key=lambda writing: (writing.box.top, writing.box.left))


def _weigh_case(writing: Writing, size: float) -> None:
    """A crop cannot show whether its letter is x or X, but its height among the others can."""
    glyphs = writing.glyphs
    if len(writing.text) != 1 or not glyphs:
        return
    tall = 1 / (1 + math.exp(min(4.0, max(-4.0, 25 * (SMALL_LETTER - writing.box.height / size)))))
    for small in "cosuvwxz":
        capital = small.upper()
        both = glyphs.get(small, 0.0) + glyphs.get(capital, 0.0)
        if both:
            lower = (glyphs.get(small, 0.0) + 0.05 * both) * (1 - tall)
            upper = (glyphs.get(capital, 0.0) + 0.05 * both) * tall
            glyphs[small], glyphs[capital] = (both * p / (lower + upper) for p in (lower, upper))
    writing.text = written(max(glyphs, key=glyphs.__getitem__))
