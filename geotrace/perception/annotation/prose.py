"""Finds and reads running text beside a figure, such as the question in a screenshot."""

from __future__ import annotations

import re
import statistics
from collections.abc import Sequence
from functools import cache
from typing import Any

import cv2
import numpy as np
from PIL import Image

from geotrace.figure.geometry import Box
from geotrace.perception import memory
from geotrace.perception.annotation.boxes import grown, share_inside, union
from geotrace.perception.annotation.recognition import crop_of, load_recognizer

# Characters in a row. Fewer than the first are never prose on their own, and more than the second
# are no measure. Between the two, the recogniser looks for a word.
MIN_CHARACTERS = 4
LONG_ROW = 24
# In heights of the row: the widest space between words, and the widest gap between lines.
WORD_SPACE = 1.1
LINE_GAP = 1.3
MIN_HEIGHT_PIXELS = 5
MAX_PIECES = 6000  # more pieces of ink than a page of print has are a photograph's texture
_NOT_WORDS = re.compile(r"units?|inches|feet|[cmk]m|ft|in\.?|yd|mi|Area=|Perimeter=")


def find_prose(image: Image.Image) -> list[Box]:
    """The lines of running text in a dark-on-light picture, in reading order."""
    grey = np.asarray(image.convert("L"))
    mask = cv2.threshold(grey, 0, 1, cv2.THRESH_BINARY_INV | cv2.THRESH_OTSU)[1]
    stats = cv2.connectedComponentsWithStats(mask)[2][1:].tolist()
    if not MIN_CHARACTERS <= len(stats) <= MAX_PIECES:
        return []
    pieces = [Box(x, y, x + width, y + height) for x, y, width, height, _ in stats]
    rows = _rows(pieces)
    boxes = [union(row) for row in rows]
    worded = [i for i, row in enumerate(rows) if _is_prose(row, pieces, grey)]
    lines = [boxes[index] for index in worded]
    # A paragraph's last line may be short, and a line may go on after a wide space.
    rest = [box for index, box in enumerate(boxes) if index not in worded]
    while more := [box for box in rest if any(_continues(line, box, pieces) for line in lines)]:
        lines += more
        rest = [box for box in rest if box not in more]
    return [_with_marks(line, pieces) for line in _joined(lines)]


def _rows(pieces: Sequence[Box]) -> list[list[Box]]:
    """Pieces of like height that follow one another closely, left to right."""
    rows: list[list[Box]] = []
    open_rows: list[tuple[Box, list[Box]]] = []
    for piece in sorted(pieces):
        open_rows = [(b, r) for b, r in open_rows if piece.left - b.right <= WORD_SPACE * b.height]
        for index, (box, row) in enumerate(open_rows):
            shared = min(box.bottom, piece.bottom) - max(box.top, piece.top)
            fits = piece.height <= 2.2 * box.height and piece.width <= 5 * box.height
            if fits and shared >= 0.5 * min(box.height, piece.height):
                row.append(piece)
                open_rows[index] = union(row[-12:]), row
                break
        else:
            if piece.height >= MIN_HEIGHT_PIXELS and piece.width <= 5 * piece.height:
                rows.append([piece])
                open_rows.append((piece, rows[-1]))
    return rows


def _in_a_drawing(box: Box, pieces: Sequence[Box]) -> bool:
    large = (p for p in pieces if min(p.width, p.height) > 3 * box.height)
    return any(share_inside(box, piece) > 0.5 for piece in large)


def _is_prose(row: Sequence[Box], pieces: Sequence[Box], grey: np.ndarray) -> bool:
    box = union(row)
    letters = [piece for piece in row if piece.height >= 0.4 * box.height]
    if len(letters) < MIN_CHARACTERS or box.width < 2.2 * box.height:
        return False
    if statistics.median(piece.height for piece in letters) < MIN_HEIGHT_PIXELS:
        return False
    if len(letters) >= LONG_ROW:
        return len({(round(p.width / 2), round(p.height / 2)) for p in letters}) > 2
    if len(letters) < LONG_ROW / 2 and _in_a_drawing(box, pieces):
        return False
    step = round(8 * box.height)
    starts = range(round(box.left), round(box.right - box.height), step)
    parts = [Box(left, box.top, min(left + step, box.right), box.bottom) for left in starts]
    readings = load_recognizer().read([crop_of(grey, grown(p, 0.15 * box.height)) for p in parts])
    text = _NOT_WORDS.sub(" ", "".join(r.spelling for r in readings).replace("ind", "IND"))
    return bool(re.search("[A-Za-z][a-z]{3}|[Ff]IND", text))


def _continues(line: Box, box: Box, pieces: Sequence[Box]) -> bool:
    height = line.height
    if not 0.45 * height <= box.height <= 1.6 * height:
        return False
    if abs(box.center.y - line.center.y) < 0.4 * height:
        return max(box.left - line.right, line.left - box.right) <= 1.6 * height
    below = max(box.top - line.bottom, line.top - box.bottom) <= LINE_GAP * height
    reach = grown(box, height)
    large = (piece for piece in pieces if max(piece.width, piece.height) > 4 * height)
    clear = all(share_inside(reach, piece) == 0 for piece in large)
    return below and clear and abs(box.left - line.left) <= 0.6 * height and box.width > height


def _joined(lines: Sequence[Box]) -> list[Box]:
    """Parts of one line as one box, and the lines from top to bottom."""
    joined: list[Box] = []
    for line in sorted(lines):
        for index, other in enumerate(joined):
            level = abs(line.center.y - other.center.y) < 0.5 * max(line.height, other.height)
            if level and line.left - other.right <= 3 * other.height:
                joined[index] = union([line, other])
                break
        else:
            joined.append(line)
    return sorted(joined, key=lambda line: line.center.y)


def _with_marks(line: Box, pieces: Sequence[Box]) -> Box:
    """A line with its dots, overlines and commas, and a pixel of their blur."""
    reach = Box(*np.add(line, np.multiply((-0.6, -0.35, 0.8, 0.3), line.height)).tolist())
    return grown(union([line, *(p for p in pieces if share_inside(p, reach) > 0.99)]), 1.5)


@cache
def _engine() -> Any:
    from rapidocr import RapidOCR

    engine = RapidOCR(params={"Global.log_level": "error"})
    # It loads its model on first use. What that leaves behind is released before the real work.
    engine(np.full((32, 32, 3), 255, np.uint8), use_det=False, use_cls=False, use_rec=True)
    memory.release()
    return engine


def read_prose(image: Image.Image, lines: Sequence[Box]) -> str:
    """What some lines of running text say, as one line."""
    grey = np.asarray(image.convert("L"))
    words: list[str] = []
    for line in lines:
        memory.release()
        crop = cv2.cvtColor(crop_of(grey, grown(line, 0.12 * line.height)), cv2.COLOR_GRAY2BGR)
        words += _engine()(crop, use_det=False, use_cls=False, use_rec=True).txts or ()
    memory.release()
    return re.sub("[©◎Θ] ?(?=[A-Z])", "⊙", " ".join(" ".join(words).split()))
