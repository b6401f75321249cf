"""Generated crops for the recogniser: writing set glyph by glyph, among lines, badly printed."""

from __future__ import annotations

import math
import re
from functools import cache
from pathlib import Path
from random import Random

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from geotrace.dataset_builders.crop_texts import random_writing
from geotrace.processing.recognizer import tokens_of

EM = 40  # pixels; the writing is set at this size and scaled afterwards
# Upright and italic faces, and how often each pair is used. Those not installed are left out;
# the STIX, Computer Modern and DejaVu faces come with Matplotlib.
FAMILIES = {
    ("LiberationSerif-Regular", "LiberationSerif-Italic"): 8,
    ("NimbusRoman-Regular", "NimbusRoman-Italic"): 4,
    ("STIXGeneral", "STIXGeneralItalic"): 3,
    ("LiberationSerif-Bold", "LiberationSerif-BoldItalic"): 3,
    ("texgyreheroscn-regular", "texgyreheros-italic"): 6,
    ("texgyreheroscn-regular", "texgyreheroscn-italic"): 3,
    ("LiberationSans-Regular", "LiberationSans-Italic"): 5,
    ("LiberationSans-Bold", "LiberationSans-BoldItalic"): 1,
    ("texgyreheroscn-bold", "texgyreheroscn-bolditalic"): 1,
    ("RobotoCondensed-Regular", "RobotoCondensed-Italic"): 2,
    ("Roboto-Medium", "Roboto-Italic"): 1,
    ("DejaVuSans", "DejaVuSans-Oblique"): 4,
    ("DejaVuSans-Bold", "DejaVuSans-BoldOblique"): 1,
    ("DejaVuSerif", "DejaVuSerif-Italic"): 1,
    ("cmr10", "cmmi10"): 7,
    ("lmroman10-regular", "lmroman10-italic"): 2,
    ("lmsans10-regular", "lmsans10-oblique"): 1,
    ("OpenSans-Regular", "OpenSans-Italic"): 3,
    ("OpenSans-Semibold", "OpenSans-SemiboldItalic"): 1,
    ("Carlito-Regular", "Carlito-Italic"): 2,
    ("Caladea-Regular", "Caladea-Italic"): 1,
    ("ComicNeue-Bold", "ComicNeue-BoldItalic"): 1,
    ("P052-Roman", "P052-Italic"): 1,
    ("C059-Roman", "C059-Italic"): 1,
    ("LiberationMono-Regular", "FreeMonoBoldOblique"): 1,
}
SCRIPT = "Z003-MediumItalic"  # the hand in which US textbooks name lines
FALLBACK = "STIXGeneral"
SHAPES = {"-": "−−–-", "′": "′′'’", "φ": "φϕϕ"}
# Computer Modern's italic keeps its Greek at these codes.
TEX_GREEK = dict(zip("αβγδθπϕφψ", "®¯°±µ¼Á'Ã", strict=True))


@cache
def _font_files() -> dict[str, str]:
    import matplotlib
    from matplotlib.font_manager import findSystemFonts

    bundled = (Path(matplotlib.get_data_path()) / "fonts" / "ttf").glob("*.ttf")
    return {Path(file).stem: str(file) for file in [*sorted(findSystemFonts()), *bundled]}


@cache
def _characters(face: str) -> frozenset[int]:
    from matplotlib.ft2font import FT2Font

    known = frozenset(FT2Font(_font_files()[face]).get_charmap())
    # Computer Modern keeps other symbols at the codes of punctuation.
    return (
        frozenset(c for c in known if c < 128 and chr(c).isalnum()) if face[:2] == "cm" else known
    )


@cache
def _glyph(face: str, character: str, size: int) -> tuple[np.ndarray, int, int, float]:
    """A character's ink, its offset from the pen on the baseline, and its advance."""
    if face == "cmmi10" and character in TEX_GREEK:
        character = TEX_GREEK[character]
    elif face not in _font_files() or ord(character) not in _characters(face):
        face = FALLBACK
    font = ImageFont.truetype(_font_files()[face], size)
    left, top, right, bottom = map(int, font.getbbox(character, anchor="ls"))
    picture = Image.new("L", (max(1, right - left), max(1, bottom - top)))
    ImageDraw.Draw(picture).text((-left, -top), character, 255, font, anchor="ls")
    return np.asarray(picture), left, top, font.getlength(character)


class _Setter:
    """Sets one piece of writing on a sheet of ink, left to right."""

    def __init__(self, random: Random, text: str) -> None:
        self.random = random
        families = [f for f in FAMILIES if set(f) <= _font_files().keys()]
        self.upright, self.italic = random.choices(families, [FAMILIES[f] for f in families])[0]
        if random.random() < 0.3:
            self.italic = self.upright
        elif re.fullmatch("[a-w](_.)?", text) and random.random() < 0.25:
            self.italic = SCRIPT
        self.sheet = np.zeros((4 * EM, EM * (len(text) + 4)), np.uint8)
        self.x, self.baseline = 1.5 * EM, round(2.3 * EM)
        self.tracking = random.uniform(-0.03, 0.06) * EM
        self.space = random.choice([0, 0.15, 0.25, 0.3, 0.35]) * EM
        self.rule = random.randint(2, 3)
        self.words = self.italic if random.random() < 0.15 else self.upright
        for piece in re.findall(r"(?:\^.)+(?:_.)+|√\d+|[A-Za-z]?[a-z]{2,}|(?<= )m$|[\^_]?.", text):
            self._set(piece, alone=len(text) <= 3)

    def _set(self, piece: str, alone: bool) -> None:
        random = self.random
        if piece == " ":
            self.x += self.space
        elif piece[0] == "^" and "_" in piece:
            self._fraction(piece)
        elif piece[0] in "^_":
            rise = random.uniform(0.3, 0.42) if piece[0] == "^" else -random.uniform(0.0, 0.22)
            self._write(piece[1], self.upright, random.choice([22, 26, 29]), rise * EM)
        elif piece[0] == "√":
            self._root(piece[1:])
        elif piece == "l" and alone and random.random() < 0.4:
            self._write("ℓ", random.choice([FALLBACK, "DejaVuSans", "LiberationSerif-Italic"]))
        elif len(piece) == 1 and piece.isalpha():
            letter = random.choice(SHAPES.get(piece, piece))
            self._write(letter, self.words if piece == "m" and not alone else self.italic)
        elif piece.isalpha():
            self._write(piece, self.words)
        elif piece == "°":
            self.x += random.uniform(0, random.choice([0.12, 0.12, 0.3])) * EM
            self._write(
                piece, self.upright, random.choice([30, EM, EM]), random.uniform(0, 0.2) * EM
            )
        else:
            self.x += random.uniform(0, 0.12) * EM * (piece == "′")
            self._write(random.choice(SHAPES[piece]) if piece in SHAPES else piece, self.upright)

    def _write(self, text: str, face: str, size: int = EM, rise: float = 0.0) -> None:
        for character in text:
            ink, left, top, advance = _glyph(face, character, size)
            x, y = round(self.x) + left, self.baseline + top - round(rise)
            spot = self.sheet[y : y + ink.shape[0], x : x + ink.shape[1]]
            np.maximum(spot, ink[: spot.shape[0], : spot.shape[1]], out=spot)
            self.x += advance + self.tracking

    def _fraction(self, piece: str) -> None:
        size = self.random.choice([29, 34, EM])
        rows = ["".join(re.findall(rf"{sign}(.)", piece)) for sign in (r"\^", "_")]
        widths = [sum(_glyph(self.upright, c, size)[3] for c in row) for row in rows]
        start, span = self.x + 3, max(widths) + self.random.uniform(0, 8)
        gap = self.random.uniform(4, 9)
        rises = (0.3 * EM + gap, 0.3 * EM - gap - 0.7 * size)
        for row, width, rise in zip(rows, widths, rises, strict=True):
            self.x = start + (span - width) / 2
            for character in row.replace("-", "−"):
                face = self.italic if character.isalpha() else self.upright
                self._write(character, face, size, rise)
        self._stroke([(start, 0.3 * EM), (start + span, 0.3 * EM)])
        self.x = start + span + 4

    def _root(self, digits: str) -> None:
        start, width = self.x + 2, self.random.uniform(0.45, 0.8) * EM
        top, foot = self.random.uniform(0.8, 0.95) * EM, self.random.uniform(-0.15, 0) * EM
        self.x = start + width + 1
        self._write(digits, self.upright, self.random.choice([EM, EM, 32]))
        hook = [(0, 0.3 * EM), (0.15, 0.38 * EM), (0.45, foot), (1, top)]
        end = self.x + 2 if self.random.random() < 0.8 else start + width
        self._stroke([*((start + share * width, rise) for share, rise in hook), (end, top)])

    def _stroke(self, path: list[tuple[float, float]]) -> None:
        corners = np.array([(x, self.baseline - rise) for x, rise in path], np.int32)
        cv2.polylines(self.sheet, [corners], False, 255, self.rule - 1, cv2.LINE_AA)


def _scribble(
    sheet: np.ndarray, box: tuple[int, int, int, int], random: Random, bare: bool
) -> None:
    """Lines, arcs and marks that pass the writing, graze it or now and then cross it."""
    left, top, width, height = box
    shade, thick = random.choice([255, 255, 190, 130]), random.choice([1, 2, 2, 3, 4])
    for _ in range(random.choice([1, 2, 2, 3] if bare else [0, 0, 1, 1, 2, 3])):
        turn = random.choice([random.uniform(0, math.tau), random.randrange(4) * math.pi / 2])
        normal = np.array([math.cos(turn), math.sin(turn)])
        along = np.array([-normal[1], normal[0]])
        edge = (abs(normal[0]) * width + abs(normal[1]) * height) / 2
        through = bare or random.random() < 0.05
        away = random.uniform(0, edge) if through else edge + random.uniform(-5, 10)
        foot = np.array([left + width / 2, top + height / 2]) + away * normal
        kind = random.random()
        if kind < 0.25:
            radius = random.uniform(18, 200)
            centre = (
                foot + random.choice([1, 1, -1] if radius > 2 * edge else [1]) * radius * normal
            )
            cv2.circle(sheet, centre.astype(int).tolist(), int(radius), shade, thick, cv2.LINE_AA)
            continue
        if kind < 0.35:
            dot = foot if bare else foot + 6 * normal
            cv2.circle(
                sheet, dot.astype(int).tolist(), random.randint(3, 7), shade, -1, cv2.LINE_AA
            )
        ends = [foot + 300 * along, foot - random.choice([300, 300, 0]) * along]
        if kind > 0.85:
            ends.append(ends[1] + 60 * normal)
        cv2.polylines(sheet, [np.array(ends, np.int32)], False, shade, thick, cv2.LINE_AA)


def degrade(grey: np.ndarray, random: Random) -> np.ndarray:
    """Blur, ink spread, noise and JPEG, each some of the time."""
    levels = grey.astype(np.float32) / 255
    if random.random() < 0.35:
        levels = cv2.GaussianBlur(levels, (0, 0), random.uniform(0.3, 0.4 + len(grey) / 45))
    levels = levels ** math.exp(random.uniform(-0.5, 0.8))
    if random.random() < 0.08 and len(grey) > 11:
        cut = levels.min() + random.uniform(0.5, 0.7) * (levels.max() - levels.min())
        levels = (levels > cut).astype(np.float32)
    paper = random.choice([255, 255, random.uniform(170, 255)])
    levels = paper - (1 - levels) * (paper - random.uniform(0, 70))
    if random.random() < 0.2:
        noise = np.random.default_rng(random.getrandbits(32)).standard_normal(levels.shape)
        levels = levels + random.uniform(2, 9) * noise
    result = np.clip(levels, 0, 255).astype(np.uint8)
    if random.random() < 0.25:
        packed = cv2.imencode(".jpg", result, [cv2.IMWRITE_JPEG_QUALITY, random.randint(35, 90)])[1]
        result = cv2.imdecode(packed, cv2.IMREAD_GRAYSCALE)
    return result


def draw_crop(random: Random) -> tuple[np.ndarray, str]:
    """A grey crop, with a tight or a loose box, and its spelling."""
    text = random_writing(random)
    sheet = _Setter(random, text).sheet
    if random.random() < 0.12:
        sheet = cv2.dilate(sheet, np.ones((random.randint(1, 2), 2), np.uint8))
    box = cv2.boundingRect(sheet) if text else (EM, EM, random.randint(20, 60), 30)
    left, top, width, height = box
    _scribble(sheet, box, random, bare=not text)
    slack = random.choice([5, 8, 8, 13])
    before, above, after, below = (random.uniform(-1, slack) for _ in range(4))
    across, down = width + before + after, height + above + below
    limit = 5 if len(text) <= 3 else 1.5
    tilt = random.gauss(0, limit) if random.random() < 0.3 else 0.0
    warp = cv2.getRotationMatrix2D((left + width / 2, top + height / 2), tilt, 1.0)
    warp[:, 2] -= (left - before, top - above)
    crop = cv2.warpAffine(sheet, warp, (max(4, round(across)), max(4, round(down))))
    # Exam figures have capitals 7 to 13 pixels high; long measures are seldom that small.
    tiny = random.random() < (0.4 if len(tokens_of(text)) <= 3 else 0.15)
    scale = random.uniform(0.27, 0.5) if tiny else random.uniform(0.45, 1.0)
    stretch = random.uniform(0.85, 1.15)
    size = (max(3, round(across * scale * stretch)), max(5, round(down * scale)))
    small = cv2.resize(crop, size, interpolation=cv2.INTER_AREA)
    return degrade(255 - small, random), text.replace(" ", "")
