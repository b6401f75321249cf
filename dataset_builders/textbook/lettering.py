"""Sets a figure's writing, fractions, roots and subscripts included, as a coverage mask."""

from __future__ import annotations

import re
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

import cv2
import matplotlib
import numpy as np
from PIL import Image, ImageDraw, ImageFont

# Glyphs are set once at this size, in pixels, on a strip two ems high, and then scaled.
EM = 40
BASELINE = 52
OVERHANG = 12
SYSTEM_FONTS = ("/usr/share/fonts", "/usr/share/texmf/fonts/opentype")
# Upright and italic files. Matplotlib brings STIX, DejaVu and Computer Modern; the rest are used
# where they are installed.
FAMILIES = {
    "serif": [
        *[("STIXGeneral", "STIXGeneralItalic")] * 3,
        *[("LiberationSerif-Regular", "LiberationSerif-Italic")] * 4,
        ("NimbusRoman-Regular", "NimbusRoman-Italic"),
        ("FreeSerif", "FreeSerifItalic"),
        ("STIXGeneral", "STIXGeneral"),
        ("cmr10", "cmmi10"),
        ("DejaVuSerif", "DejaVuSerif-Italic"),
    ],
    "bold": [
        ("STIXGeneralBol", "STIXGeneralBolIta"),
        ("LiberationSerif-Bold", "LiberationSerif-BoldItalic"),
        ("DejaVuSans-Bold", "DejaVuSans-Bold"),
        ("LiberationSans-Bold", "LiberationSans-Bold"),
    ],
    "tex": [("cmr10", "cmmi10"), ("lmroman10-regular", "lmroman10-italic")],
    "sans": [
        ("DejaVuSans", "DejaVuSans-Oblique"),
        ("LiberationSans-Regular", "LiberationSans-Italic"),
        ("LiberationSans-Regular", "LiberationSans-Regular"),
        *[("NimbusSans-Regular", "NimbusSans-Italic")] * 2,
        ("NimbusSansNarrow-Regular", "NimbusSans-Italic"),
        ("texgyreheroscn-regular", "texgyreheros-italic"),
        ("RobotoCondensed-Regular", "Roboto-Italic"),
        ("FreeSans", "FreeSansOblique"),
        ("OpenSans-Regular", "OpenSans-Italic"),
        ("Carlito-Regular", "Carlito-Regular"),
    ],
}
# Not every font has these, and STIX does.
RARE = "√′ℓπαβγθφ−°²"
SUBSCRIPTS = "₀₁₂₃₄₅₆₇₈₉"
_TOKEN = re.compile(r"\d+/\d+|√\d+|[a-z]{2,}\.?|(?<= )m$|.")


class FontFamily(NamedTuple):
    upright: str
    italic: str


class _Strip(NamedTuple):
    mask: np.ndarray
    advance: int


@cache
def _font_files() -> dict[str, Path]:
    folders = [*map(Path, SYSTEM_FONTS), Path(matplotlib.get_data_path()) / "fonts/ttf"]
    return {path.stem: path for folder in folders for path in sorted(folder.rglob("*.[ot]tf"))}


@cache
def typefaces(family: str) -> list[FontFamily]:
    return [FontFamily(*pair) for pair in FAMILIES[family] if set(pair) <= _font_files().keys()]


@cache
def _font(name: str, size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(_font_files()[name], size, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=4096)
def _glyphs(text: str, font_name: str, size: int = EM, rise: int = 0) -> _Strip:
    font = _font(font_name, size)
    advance = round(font.getlength(text))
    image = Image.new("L", (advance + 2 * OVERHANG, 2 * EM))
    ImageDraw.Draw(image).text((OVERHANG, BASELINE - rise), text, 255, font, anchor="ls")
    return _Strip(np.asarray(image), advance)


def _overlay(placed: list[tuple[int, _Strip]]) -> _Strip:
    advance = max(left + strip.advance for left, strip in placed)
    mask = np.zeros((2 * EM, advance + 2 * OVERHANG), np.uint8)
    for left, strip in placed:
        window = mask[:, left : left + strip.mask.shape[1]]
        np.maximum(window, strip.mask, out=window)
    return _Strip(mask, advance)


def _token(token: str, face: FontFamily) -> _Strip:
    if "/" in token[1:]:
        parts = [
            _glyphs(digits, face.upright, 33, rise)
            for digits, rise in zip(token.split("/"), (19, -17), strict=True)
        ]
        width = max(part.advance for part in parts) + 4
        strip = _overlay([((width - part.advance) // 2, part) for part in parts])
        strip.mask[BASELINE - 14 : BASELINE - 12, OVERHANG : OVERHANG + width] = 255
        return strip
    if token[0] == "√" and token[1:]:
        strip = _overlay([(24, _glyphs(token[1:], face.upright))])
        hook = [(1, -13), (6, -16), (13, 2), (22, -35), (strip.advance, -35)]
        cv2.polylines(
            strip.mask, [np.array(hook) + (OVERHANG, BASELINE)], False, 255, 2, cv2.LINE_AA
        )
        return strip
    if token in SUBSCRIPTS:
        return _glyphs(str(SUBSCRIPTS.index(token)), face.upright, 26, -8)
    if token in RARE or (face.upright == "cmr10" and token in "?="):
        return _glyphs(token, "STIXGeneralItalic" if token.isalpha() else "STIXGeneral")
    return _glyphs(token, face.italic if token.isalpha() and len(token) == 1 else face.upright)


@lru_cache(maxsize=2048)
def set_text(text: str, face: FontFamily) -> np.ndarray:
    """The text's ink at `EM` pixels to the em, cropped tight. `1/2` is a stacked fraction."""
    placed, left = [], 0
    for token in _TOKEN.findall(text):
        strip = _token(token, face)
        placed.append((left, strip))
        left += strip.advance
    mask = _overlay(placed).mask
    x, y, width, height = cv2.boundingRect(mask)
    return mask[y : y + height, x : x + width].copy()
