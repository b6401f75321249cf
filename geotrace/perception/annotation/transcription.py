"""Reads a figure's writing: the parser's boxes fitted to the ink, and any that it missed."""

from __future__ import annotations

import math
import re
import statistics
from collections.abc import Sequence

import cv2
import numpy as np

from geotrace.figure.geometry import Box
from geotrace.figure.trace import Trace
from geotrace.perception.annotation.boxes import grown, share_inside, union, window
from geotrace.perception.annotation.impostors import (
    is_a_stray_stroke,
    is_an_arc,
    is_in_hatching,
    with_ring,
)
from geotrace.perception.annotation.ink import Blob, TracedInk
from geotrace.perception.annotation.pieces import (
    SURE_JOINED,
    complete_fractions,
    with_degree_signs,
    with_pieces_joined,
    without_a_label,
)
from geotrace.perception.annotation.recognition import Recognizer, crop_of
from geotrace.perception.annotation.slanted import turned_crops, with_slanted_measures
from geotrace.perception.annotation.spelling import written
from geotrace.perception.annotation.writing import (
    MARGIN,
    SMALL_LETTER,
    SURE,
    Writing,
    beside,
    merit,
    writing_of,
)
from geotrace.processing.parser_symbols import MARKS

# Writing that the parser did not box is believed only when read this surely.
SURE_UNBOXED = 0.8
# Characters that a tick, a dash or a piece of a line is easily taken for.
STROKE_LIKE = set("1lIijrtfLTVvYJ7()/-+=.,:′°√∠?cCuUno")
HEAD_LIKE = set("γvV")
# Writing that is read this surely is believed even in the box of a mark.
CERTAIN = 0.97
MAX_PIECES = 200
_AS_HIGH_AS_A_CAPITAL = re.compile(r"[ABD-HK-NRT]|[\d.]+(°| [cm]?m)?")


def read_writing(
    ink: TracedInk, trace: Trace, recognizer: Recognizer
) -> tuple[list[Writing], float]:
    """The writing of a figure, and the height of its capitals in pixels."""
    found = sorted((s for s in trace.symbols if s.kind == "text"), key=lambda s: -s.score)
    boxes = [s.box for s in found if min(s.box.width, s.box.height) > 0][:MAX_PIECES]
    groups, free = _claim(boxes, ink.blobs)
    size = _capital_height([union(b.box for b in group) for group in groups if group], free, ink)
    # What the parser took for a mark is none unless it is on a line; a dot or a head may be free.
    marks = [
        s.box
        for s in trace.symbols
        if s.kind in ("dot", "head") or s.kind in MARKS and ink.band[window(grown(s.box, 2))].any()
    ]
    free = [b for b in free if all(share_inside(b.box, mark) < 0.7 for mark in marks)]
    free = [blob for blob in free if not is_an_arc(blob, ink)]
    fitted = [_fit(box, group, size) for box, group in zip(boxes, groups, strict=True)]
    strays = _stray_words(free, size)
    crops = [crop_of(ink.grey, grown(box, MARGIN * size)) for box in fitted + strays]
    readings = recognizer.read(crops)
    writings = [writing_of(b, r) for b, r in zip(fitted + strays, readings, strict=True)]
    _reread(writings[: len(boxes)], boxes, free, size, ink, trace, recognizer)
    for writing in writings[len(boxes) :]:
        writing.boxed = False
    complete_fractions(writings, size, ink, recognizer)
    writings = with_pieces_joined(writings, size, ink, recognizer)
    writings = _distinct([w for w in writings if _believable(w, size, ink)])
    drawn = [s.box for s in trace.symbols if s.box in marks and s.kind not in ("angle", "dot")]
    writings = [with_ring(w, ink) for w in writings if not _is_part_of_mark(w, drawn)]
    writings = [w for w in writings if not is_in_hatching(w, ink)]
    writings = [piece for w in writings for piece in without_a_label(w, ink)]
    writings = with_degree_signs(writings, ink)
    writings = with_slanted_measures(writings, ink, trace.segments, size, recognizer)
    if any(writing.text.endswith(" cm") for writing in writings):
        # Among centimetres, "6c" has lost its m to a line.
        for writing in writings:
            writing.text = re.sub(r"^([\d.]+)c$", r"\1 cm", writing.text)
    level = (w for w in writings if not w.turn)
    heights = [w.box.height for w in level if _AS_HIGH_AS_A_CAPITAL.fullmatch(w.text)]
    if heights:
        size = statistics.median(heights)
        for writing in writings:
            _weigh_case(writing, size)
    writings = [w for w in writings if not is_a_stray_stroke(w, size, ink, trace)]
    if not any(re.fullmatch("[A-HJ-WYZ].?", w.text) for w in writings):
        for writing in writings:
            _as_no_name(writing)
    return writings, size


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


def _capital_height(inked: Sequence[Box], free: Sequence[Blob], ink: TracedInk) -> float:
    side = max(ink.grey.shape)
    upright = [b.box for b in free if 0.3 < b.box.width / b.box.height < 1.5]
    heights = [b.height for b in inked or upright if 5 <= b.height <= 0.3 * side]
    size = statistics.median(heights) if heights else max(8.0, 0.06 * side)
    # Large coloured writing may be boxed only in scraps, but its colour tells it from the lines.
    accents = [
        box.height
        for box in upright
        if 1.5 * size < box.height <= 0.3 * side
        and ink.accented[window(box)].mean() > 0.15
        and not ink.band[window(grown(box, 2))].any()
    ]
    return min(accents) if len(accents) > len(heights) / 2 and len(accents) > 1 else size


def _fit(box: Box, blobs: Sequence[Blob], size: float) -> Box:
    """A box drawn in to its ink. Where a line has taken much of that ink, it is only trimmed."""
    trimmed = grown(box, -min(MARGIN * size, box.width / 4, box.height / 4))
    if not blobs:
        return trimmed
    tight = union(blob.box for blob in blobs)
    whole = tight.height >= 0.55 * size and tight.width >= trimmed.width - 0.8 * size
    return tight if whole else union([tight, trimmed])


def _glyph_sized(blob: Blob, size: float) -> bool:
    return blob.box.height <= 1.7 * size and blob.box.width <= 2.5 * size


def _stray_words(blobs: Sequence[Blob], size: float) -> list[Box]:
    words: list[Box] = []
    for blob in sorted(blobs, key=lambda blob: -blob.area)[:MAX_PIECES]:
        if _glyph_sized(blob, size):
            near = [word for word in words if beside(word, blob.box, size)]
            words = [word for word in words if word not in near] + [union([blob.box, *near])]
    return [word for word in words if 0.55 * size <= word.height <= 1.9 * size]


def _reread(
    writings: Sequence[Writing],
    boxes: Sequence[Box],
    free: Sequence[Blob],
    size: float,
    ink: TracedInk,
    trace: Trace,
    recognizer: Recognizer,
) -> None:
    """Try other crops of doubtful writing, and longer ones of writing with ink left beside it."""
    trials: list[tuple[Writing, Box, np.ndarray, bool]] = []
    turns: dict[int, tuple[float, Box]] = {}
    for writing, box in zip(writings, boxes, strict=True):
        longer = writing.box
        for blob in sorted(free, key=lambda blob: abs(blob.box.center.x - box.center.x)):
            if _glyph_sized(blob, size) and beside(longer, blob.box, size):
                longer = union([longer, blob.box])
        if longer != writing.box:
            trials.append((writing, longer, crop_of(ink.grey, grown(longer, MARGIN * size)), True))
        # Characters that touch a mark or a line are lost with it when the box is fitted.
        if box.width > writing.box.width + 0.8 * size:
            trimmed = Box(box.left, writing.box.top, box.right, writing.box.bottom)
            trials.append((writing, trimmed, crop_of(ink.grey, box), True))
        crops = []
        if merit(writing) < SURE:
            clean = np.where(ink.band > ink.leftover, cv2.add(ink.grey, ink.darkness), ink.grey)
            crops += [crop_of(ink.grey, box), crop_of(clean, grown(writing.box, MARGIN * size))]
        trials += [(writing, writing.box, crop, False) for crop in crops]
        if merit(writing) < SURE or writing.box.height > 1.5 * size:
            for crop, turn, level in turned_crops(writing.box, ink, trace.segments, size):
                turns[len(trials)] = turn, level
                trials.append((writing, writing.box, crop, False))
    readings = recognizer.read([crop for _, _, crop, _ in trials])
    for index, ((writing, box, _, extends), reading) in enumerate(
        zip(trials, readings, strict=True)
    ):
        trial = writing_of(box, reading)
        if _is_whole_of(trial, writing) if extends else merit(trial) > merit(writing) + 0.05:
            writing.box, writing.text = trial.box, trial.text
            writing.confidence, writing.glyphs = trial.confidence, trial.glyphs
            writing.turn, writing.level = turns.get(index, (0.0, None))


def _is_whole_of(longer: Writing, writing: Writing) -> bool:
    """Whether a wider crop has found more of some writing, and not just a leader before it."""
    if len(longer.text) <= len(writing.text) or longer.text == "−" + writing.text:
        return False
    goes_on = writing.text.isdigit() and re.fullmatch(rf"{writing.text}\d+°?", longer.text)
    return merit(longer) >= min(SURE_JOINED if goes_on else SURE, merit(writing))


def _believable(writing: Writing, size: float, ink: TracedInk) -> bool:
    if writing.boxed:
        return bool(writing.text)
    if merit(writing) < SURE_UNBOXED:
        return False
    if set(writing.text) <= STROKE_LIKE:
        clear = crop_of(1 - ink.band, grown(writing.box, 1)).all()
        return bool(clear) and 0.8 * size <= writing.box.height <= 1.3 * size
    return True


def _is_part_of_mark(writing: Writing, marks: Sequence[Box]) -> bool:
    """Half a right-angle box reads as a 1 or a 7, and an arrowhead as a v or a γ."""
    if writing.text in HEAD_LIKE and writing.confidence < SURE_UNBOXED:
        return True
    return writing.text in STROKE_LIKE | HEAD_LIKE and any(
        share_inside(writing.box, grown(mark, 2)) > 0.5 or share_inside(mark, writing.box) > 0.3
        for mark in marks
        if writing.confidence < CERTAIN
    )


def _distinct(writings: Sequence[Writing]) -> list[Writing]:
    """Of writing that was read twice, whole and in part, the whole."""
    kept: list[Writing] = []
    for writing in sorted(writings, key=lambda w: (not w.boxed, -w.box.width * w.box.height)):
        if all(
            share_inside(writing.box, other.box) < 0.6 and not _ends(writing, other)
            for other in kept
        ):
            kept.append(writing)
    return sorted(kept, key=lambda writing: (writing.box.top, writing.box.left))


def _ends(letter: Writing, measure: Writing) -> bool:
    """Whether a letter is the rest of a unit's m, which a line has cut through."""
    is_rest = letter.text in set("nmr") and measure.text.endswith("m")
    gap = abs(letter.box.left - measure.box.right)
    return (
        is_rest
        and beside(measure.box, letter.box, measure.box.height)
        and gap < letter.box.width / 2
    )


def _as_no_name(writing: Writing) -> None:
    """Where no other point has a letter, X is the unknown x, and I is a one or a stray stroke."""
    if writing.text in ("X", "x", "I"):
        writing.text = "1" if writing.text == "I" else "x"
        writing.glyphs = {writing.text: writing.confidence}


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
