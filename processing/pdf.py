"""A PDF's pages as pictures, each with the letters of its text layer."""

from __future__ import annotations

import contextlib
import threading
from collections.abc import Iterator
from typing import IO, Any, NamedTuple

from PIL import Image

from geotrace.errors import ImageError
from geotrace.figure.geometry import Box

DOTS_PER_INCH, POINTS_PER_INCH = 200, 72
# Whatever size a page claims, its longer side is rendered at between these many pixels.
SMALLEST, LARGEST = 800, 4000
# A page with more letters than this is no worksheet, and its text layer is left out.
MOST_LETTERS = 20_000
# Letters abut if they are within this share of their height of each other.
ABUTTING = 0.1
# The signs that TeX makes by printing one character over another.
OVERSTRUCK = {"∼=": "≅", "\u0338=": "≠", "/=": "≠", "\u0338∥": "∦"}
# PDFium keeps global state, so only one thread may be in it.
_LOCK = threading.RLock()


class Letter(NamedTuple):
    """A character of a text layer, the box of its ink, and whether a space comes before it."""

    text: str
    box: Box
    spaced: bool


class PdfFile:
    """An open PDF. `name` is for messages."""

    def __init__(self, file: IO[bytes], name: str) -> None:
        import pypdfium2

        self.name = name
        with self._guarded():
            self.document = pypdfium2.PdfDocument(file)
            self.count = len(self.document)

    def close(self) -> None:
        with _LOCK:
            self.document.close()

    def page(self, index: int) -> tuple[Image.Image, tuple[Letter, ...]]:
        with self._guarded(), contextlib.closing(self.document[index]) as page:
            longer = max(*page.get_size(), 1)
            side = min(max(longer * DOTS_PER_INCH / POINTS_PER_INCH, SMALLEST), LARGEST)
            with contextlib.closing(page.render(side / longer, rev_byteorder=True)) as bitmap:
                return bitmap.to_pil().convert("RGB"), _letters(page, bitmap.get_posconv(page))

    @contextlib.contextmanager
    def _guarded(self) -> Iterator[None]:
        import pypdfium2

        try:
            with _LOCK:
                yield
        except pypdfium2.PdfiumError as error:
            if error.err_code == pypdfium2.raw.FPDF_ERR_PASSWORD:
                cause = "the PDF needs a password; save a copy without one"
            else:
                cause = "the PDF is truncated or damaged"
            raise ImageError(f"{self.name}: {cause}") from error


def _letters(page: Any, place: Any) -> tuple[Letter, ...]:
    """Invisible text is left out: it is a scanner's guess, which knows no mathematics."""
    from pypdfium2 import raw

    letters: list[Letter] = []
    with contextlib.closing(page.get_textpage()) as layer:
        count, spaced = layer.count_chars(), True
        for index in range(count if count <= MOST_LETTERS else 0):
            text = chr(min(raw.FPDFText_GetUnicode(layer, index), 0x10FFFF))
            mode = raw.FPDFTextObj_GetTextRenderMode(raw.FPDFText_GetTextObject(layer, index))
            if not text.isspace() and mode != raw.FPDF_TEXTRENDERMODE_INVISIBLE:
                left, bottom, right, top = layer.get_charbox(index)
                xs, ys = zip(
                    place.to_bitmap(left, top), place.to_bitmap(right, bottom), strict=True
                )
                text = "-" if raw.FPDFText_IsHyphen(layer, index) == 1 else text
                spaced = spaced and not (_abuts(layer, index) or _goes_on_a_name(layer, index))
                letter = Letter(text, Box(min(xs), min(ys), max(xs), max(ys)), spaced)
                if letters and (sign := _overstruck(letters[-1], letter)):
                    letters[-1] = sign
                else:
                    letters.append(letter)
            spaced = text.isspace()
    return tuple(letters)


def _abuts(layer: Any, index: int) -> bool:
    """Whether a line break just before a character is false. PDFium may take a narrow column for
    vertical writing, and break the line after each letter."""
    if index < 3 or layer.get_text_range(index - 2, 2) != "\r\n":
        return False
    return _is_next_to(layer, index - 3, index) and not layer.get_text_range(index - 3, 1).isspace()


def _goes_on_a_name(layer: Any, index: int) -> bool:
    """Whether the space before a capital is false. PDFium takes the room that TeX leaves for the
    lean of an italic P, T or V for one."""
    from pypdfium2 import raw

    if index < 2 or raw.FPDFText_IsGenerated(layer, index - 1) != 1:
        return False
    is_name = all(layer.get_text_range(k, 1).isupper() for k in (index - 2, index))
    return is_name and _is_next_to(layer, index - 2, index)


def _is_next_to(layer: Any, first: int, second: int) -> bool:
    (_, base, end, _), (left, bottom, _, top) = (
        layer.get_charbox(k, loose=True) for k in (first, second)
    )
    return max(abs(left - end), abs(bottom - base)) < ABUTTING * (top - bottom)


def _overstruck(first: Letter, second: Letter) -> Letter | None:
    """The one sign that two characters make, if they are printed at one place."""
    one, other = first.box, second.box
    if first.text + second.text not in OVERSTRUCK or not other.left < one.center.x < other.right:
        return None
    box = Box(*map(min, one[:2], other[:2]), *map(max, one[2:], other[2:]))
    return Letter(OVERSTRUCK[first.text + second.text], box, first.spaced)
