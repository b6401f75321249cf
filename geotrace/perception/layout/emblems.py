"""What is drawn in the margin before a line of text, and is no figure: a number in very large
print, or a shape with a number in it. Lengths are in capitals' heights."""

from __future__ import annotations

import re

import numpy as np

from geotrace.figure.geometry import Box
from geotrace.perception.annotation.boxes import grown, share_inside, union, window
from geotrace.perception.layout import wording
from geotrace.perception.layout.blots import Blot, corners, level_pairs, linked
from geotrace.perception.layout.parts import (
    HUGGING,
    LABEL_REACH,
    WIDE_SPACE,
    PageParts,
    gap_between,
)
from geotrace.perception.layout.rows import InkRow
from geotrace.perception.layout.transcribing import read_alone

LARGEST_EMBLEM = 6.0


def take_emblems(page: PageParts) -> None:
    """Move each from the page's drawings to its frames, and its number to the text. The boxes of
    those whose number cannot be read are kept as `emblems`."""
    unit = page.unit
    small = [b for b in page.drawn if max(b.box.width, b.box.height) < LARGEST_EMBLEM * unit]
    lines = [row.box for row in page.text if wording.is_sentence(page.says(row))]
    for group in linked(small, *level_pairs(corners(b.box for b in small), unit)):
        box = union(blot.box for blot in group)
        rows = [row for row in page.rows if row.letters and row not in page.text]
        inside = [row for row in rows if share_inside(row.box, box) > 0.9]
        others = [blot.box for blot in page.drawn if blot not in group]
        is_labelled = any(
            gap_between(row.box, box) < HUGGING * unit
            and all(gap_between(row.box, other) > LABEL_REACH * unit for other in others)
            for row in rows
            if row not in inside and not wording.word_count(page.says(row))
        )
        is_part = any(share_inside(box, other) > 0.5 for other in others)
        if is_labelled or is_part or not any(_leads(box, line, unit) for line in lines):
            continue
        page.drawn = [blot for blot in page.drawn if blot not in group]
        page.frames += group
        numbers = [row for row in inside if wording.number_in(page.says(row))]
        page.text += numbers or _as_number(page, group)
        page.emblems.append(box)


def _leads(box: Box, line: Box, unit: float) -> bool:
    is_before = -unit / 2 < line.left - box.right < 1.5 * WIDE_SPACE * unit
    return is_before and box.top - unit < line.center.y < box.bottom


def _as_number(page: PageParts, blots: list[Blot]) -> list[InkRow]:
    """Heavy print is taken for a fill, so it is read from the page's greys."""
    row = InkRow(blots, page.unit)
    part = window(grown(row.box, 2))
    grey = page.ink.paper[part].astype(np.float32) - page.ink.darkness[part]
    depth = np.percentile(grey, 90) - grey
    text = read_alone((depth / max(float(depth.max()), 1)).clip(0, 1))
    if not re.fullmatch(r"\d{1,3}", text):
        return []
    page.rows.append(row)
    page.said[row] = text
    return [row]
