"""Makes whole the measures that were boxed in pieces, or in part."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import pairwise, permutations, product

import numpy as np

from geotrace.figure.geometry import Box
from geotrace.perception.annotation.boxes import grown, share_inside, union
from geotrace.perception.annotation.ink import TracedInk
from geotrace.perception.annotation.recognition import Recognizer, crop_of
from geotrace.perception.annotation.spelling import UNITS, quantity_of, written
from geotrace.perception.annotation.writing import (
    MARGIN,
    SIGN_GAP,
    SMALL_LETTER,
    SURE,
    WORD_GAP,
    Writing,
    beside,
    merit,
    writing_of,
)

# Pieces of writing are joined when the whole is read this surely, up to this many at a time.
SURE_JOINED, MAX_JOINED = 0.5, 4
# A box that holds this share of a character may have been read with it.
SHARED = 0.4
# A degree sign's height, as shares of its measure's.
RING = (0.2, 0.7)


def complete_fractions(
    writings: Sequence[Writing], size: float, ink: TracedInk, recognizer: Recognizer
) -> None:
    """A stacked fraction is small in a crop of its whole row, and its box may have cut off a digit.
    So what stands above, below and beside its bar is read apart."""
    blobs = [blob.box for blob in ink.blobs]
    bars = [box for box in blobs if box.width >= max(3 * box.height, 0.3 * size)]
    for writing, bar in product(writings, bars):
        if share_inside(bar, grown(writing.box, 1)) < 0.9:
            continue
        reach = 0.4 * max(size, bar.width)
        column = Box(bar.left - 2, bar.top - 4 * reach, bar.right + 2, bar.bottom + 4 * reach)
        digits = [box for box in blobs if share_inside(box, column) > 0.8 and box.height > reach]
        above = [box for box in digits if 0 <= bar.top - box.bottom <= reach]
        below = [box for box in digits if 0 <= box.top - bar.bottom <= reach]
        if not (above and below):
            continue
        row = [box for box in blobs if share_inside(box, grown(writing.box, 2)) > 0.55]
        before = [box for box in row if box.center.x < bar.left]
        after = [box for box in row if box.center.x > bar.right]
        height = union(above).height
        crops = [_row_crop(ink, part, height) for part in (before, above, below, after) if part]
        readings = iter(recognizer.read(crops))
        left, top, bottom, right = (
            next(readings).spelling if part else "" for part in (before, above, below, after)
        )
        raised, lowered = ("".join(m + c for c in t) for m, t in (("^", top), ("_", bottom)))
        text = written(left + raised + lowered + right)
        if quantity_of(text) and (top + bottom).isdigit():
            writing.box, writing.text = union([writing.box, *above, *below]), text


def _row_crop(ink: TracedInk, pieces: Sequence[Box], height: float) -> np.ndarray:
    """Some pieces of writing on blank paper, in a row no lower than `height`."""
    box = union(pieces)
    paper = int(crop_of(ink.grey, grown(box, 2)).max())
    across, down = round(MARGIN * height), round(MARGIN * height + max(0, height - box.height) / 2)
    return np.pad(crop_of(ink.grey, grown(box, 1)), ((down,), (across,)), constant_values=paper)


def with_pieces_joined(
    writings: Sequence[Writing], size: float, ink: TracedInk, recognizer: Recognizer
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
        whole = writing_of(box, reading)
        is_one = ("=" in whole.text or quantity_of(whole.text)) and whole.text.count("°") < 2
        # Pieces that overlap have read the same character twice.
        is_twice = any(a.box.right - b.box.left > a.box.width / 3 for a, b in pairwise(run))
        longest = max(len(w.text) for w in run if merit(w) >= SURE or w is run[0])
        is_all = len(whole.text) + (is_twice and whole.confidence >= SURE) > longest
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
    return _with_units_joined(_spliced(kept, ink), size, ink, recognizer)


def _spliced(writings: Sequence[Writing], ink: TracedInk) -> list[Writing]:
    """Pieces that both hold some characters, and agree on them, are one measure even if it was
    misread as a whole: 14 and 4 cm. The ink that they share tells how many characters those are."""
    kept = list(writings)
    for first, second in permutations([w for w in writings if w.confidence >= SURE], 2):
        a, b = first.box, second.box
        if not (a.left < b.left < a.right < b.right and beside(a, b, 0)):
            continue
        shared = sum(
            all(share_inside(blob.box, box) > SHARED for box in (a, b)) for blob in ink.blobs
        )
        text = first.text + second.text[shared:]
        agree = shared and first.text[-shared:] == second.text[:shared]
        if agree and quantity_of(text) and first in kept and second in kept:
            whole = Writing(union([a, b]), text, min(first.confidence, second.confidence))
            kept = [writing for writing in kept if writing not in (first, second)] + [whole]
    return kept


def _with_units_joined(
    writings: list[Writing], size: float, ink: TracedInk, recognizer: Recognizer
) -> list[Writing]:
    """A unit that stands alone belongs to the number before it, even across a wide space."""
    for unit in [w for w in writings if w.text.lower().rstrip(".²") in UNITS]:
        for number in writings:
            quantity = quantity_of(number.text)
            is_bare = quantity and not quantity.unit and number.box.right < unit.box.center.x
            if is_bare and _runs_on([number], unit, number.box.height * SIGN_GAP / WORD_GAP, ink):
                number.box, number.glyphs = union([number.box, unit.box]), {}
                # The unit's box may have lost a letter, as the c of cm.
                (reading,) = recognizer.read([crop_of(ink.grey, grown(number.box, MARGIN * size))])
                whole = quantity_of(written(reading.spelling))
                is_longer = whole and whole.unit.endswith(unit.text)
                number.text += f" {whole.unit if whole and is_longer else unit.text.lower()}"
                writings.remove(unit)
                break
    return writings


def without_a_label(writing: Writing, ink: TracedInk) -> list[Writing]:
    """A measure with a unit and a point's letter that stand close may be boxed as one: 2cmH."""
    match = re.fullmatch(r"([A-Z]?)([\d.]+ ?[cdmk]?m)([A-Z]?)", writing.text)
    inside = grown(writing.box, 2)
    boxes = sorted(blob.box for blob in ink.blobs if share_inside(blob.box, inside) > 0.7)
    if not match or bool(match[1]) == bool(match[3]) or len(boxes) < 3:
        return [writing]
    own, letter = boxes.pop(0 if match[1] else -1), match[1] or match[3]
    return [
        Writing(union(boxes), written(match[2].replace(" ", "")), writing.confidence),
        Writing(own, letter, writing.confidence, {letter: writing.confidence}),
    ]


def _is_label(writing: Writing, size: float) -> bool:
    is_tall = writing.box.height >= SMALL_LETTER * size
    return is_tall and merit(writing) >= SURE and bool(re.fullmatch("[A-HJ-NP-Ws]", writing.text))


def _runs_on(pieces: Sequence[Writing], writing: Writing, size: float, ink: TracedInk) -> bool:
    """Whether writing follows on a row, with no line of the figure between them."""
    row, box = union(piece.box for piece in pieces), writing.box
    is_spaced = set(pieces[-1].text.strip()[-1:] + writing.text.strip()[:1]) & set("+−=")
    if not beside(row, box, size * (SIGN_GAP / WORD_GAP if is_spaced else 1)):
        return False
    middle = int((max(row.top, box.top) + min(row.bottom, box.bottom)) / 2)
    left, right = sorted((round(row.right), round(box.left)))
    return not ink.band[max(middle, 0) : middle + 1, max(left - 1, 0) : right + 1].any()


def with_degree_signs(writings: list[Writing], ink: TracedInk) -> list[Writing]:
    """A small ring at a measure's shoulder is its degree sign, though it was boxed apart."""
    for writing in list(writings):
        text, box = writing.text.replace("X", "x"), writing.box
        quantity = quantity_of(text)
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
                writing.box, writing.text = union([box, ring]), text + "°"
                break
    return writings
