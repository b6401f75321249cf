"""How a figure is printed: as in a US textbook, a Chinese exam paper, or anybody's worksheet."""

from __future__ import annotations

import colorsys
from dataclasses import dataclass
from random import Random

from geotrace.dataset_builders.textbook.lettering import FontFamily, typefaces

Color = tuple[int, int, int]
WHITE, BLACK, PINK = (255, 255, 255), (25, 22, 22), (232, 20, 130)
BLUES = [(0, 114, 188), (10, 95, 160), (20, 125, 200), (0, 90, 150)]
TINTS = [(255, 250, 228), (254, 243, 216), (232, 242, 250), (240, 240, 240), (234, 245, 228)]
# A fill and the line that goes round it.
PAINTS = [
    ((160, 196, 222), (10, 95, 160)),
    ((255, 226, 170), (215, 150, 50)),
    ((182, 216, 160), (95, 155, 70)),
    ((200, 168, 205), (125, 60, 135)),
    ((245, 180, 170), (200, 50, 50)),
    ((200, 200, 200), BLACK),
]


@dataclass(frozen=True)
class Look:
    """Lengths are in pixels. `size` is the longer side of the geometry, without its writing."""

    exam: bool
    size: float
    weight: float
    em: float
    typeface: FontFamily
    paper: Color
    ink: Color
    mark_ink: Color
    dash_ink: Color
    text_ink: Color
    fill: Color
    dash: float
    dash_gap: int = 2  # in thirds of a dash
    aliased: bool = False
    hatched: bool = False
    worksheet: bool = False
    open_heads: bool = False
    grid: Color | None = None


def _textbook(rng: Random, filled: bool) -> Look:
    size = rng.uniform(140, 300)
    em = max(10.0, size * rng.triangular(0.055, 0.2, 0.1))
    fill, outline = rng.choice(PAINTS)
    ink = rng.choice([*BLUES, *BLUES, BLACK, BLACK, outline])
    mark_ink = BLACK if ink == BLACK and rng.random() < 0.8 else rng.choice([PINK] * 6 + [ink])
    return Look(
        exam=False,
        size=size,
        weight=max(1.0, em * rng.uniform(0.06, 0.13)),
        em=em,
        typeface=rng.choice(typefaces("sans" if rng.random() < 0.85 else "serif")),
        paper=rng.choice(TINTS) if rng.random() < 0.12 else WHITE,
        ink=outline if filled and rng.random() < 0.85 else ink,
        mark_ink=mark_ink,
        dash_ink=rng.choice([mark_ink, mark_ink, ink]),
        text_ink=BLACK,
        fill=fill,
        dash=em * rng.uniform(0.3, 0.5),
    )


def _exam(rng: Random) -> Look:
    size = rng.triangular(55, 200, 100)
    grey = rng.choice([0, 0, 0, 20, rng.randint(30, 110)])
    text_ink = (grey, grey, grey)
    ink = text_ink if rng.random() < 0.95 else rng.choice([(0, 0, 130), (20, 20, 200), (190, 0, 0)])
    paper, fill = 255 if rng.random() < 0.93 else rng.randint(190, 250), rng.randint(110, 215)
    return Look(
        exam=True,
        size=size,
        weight=rng.choice(
            [1.0, 1.0, rng.uniform(0.6, 1.3), rng.uniform(0.9, 1.5), rng.uniform(1, 2.2)]
        ),
        em=rng.triangular(9, 20, 15.5) * max(1, size / 160),
        typeface=rng.choice(typefaces(rng.choices(["serif", "bold", "sans"], [85, 10, 5])[0])),
        paper=(paper, paper, paper),
        ink=ink,
        mark_ink=ink,
        dash_ink=ink,
        text_ink=text_ink,
        fill=(fill, fill, fill),
        dash=rng.triangular(1, 7, 2.5),
        dash_gap=rng.choice([2, 2, 3, 3, 4]),
        aliased=rng.random() < 0.25,
        hatched=rng.random() < 0.45,
    )


def _colour(hue: float, lightness: float, saturation: float) -> Color:
    red, green, blue = (round(255 * c) for c in colorsys.hls_to_rgb(hue, lightness, saturation))
    return red, green, blue


def _worksheet(rng: Random, filled: bool) -> Look:
    """Drawn with TikZ, Matplotlib, GeoGebra or a word processor, in any weight and colour."""
    size = rng.uniform(200, 340)
    em = max(11.0, size * rng.triangular(0.035, 0.19, 0.075))
    hue, saturation = rng.random(), rng.choice([0, rng.uniform(0.5, 1)])
    lightness = rng.choice([rng.uniform(0.6, 0.85), rng.uniform(0.8, 0.96), rng.uniform(0, 0.6)])
    fill, black = _colour(hue, lightness, saturation), rng.choice([(0, 0, 0), BLACK])
    ink = rng.choices([black, _colour(rng.random(), 0.33, 0.8), (110, 110, 110)], [16, 3, 1])[0]
    if filled and rng.random() < 0.3:
        ink = _colour(hue, max(0, min(lightness, 0.9) - rng.choice([0, 0.12, 0.25])), saturation)
        ink = fill if lightness < 0.85 and rng.random() < 0.3 else ink
    accents = [(220, 20, 20), (20, 20, 220), _colour(rng.random(), 0.4, 0.8)]
    return Look(
        exam=False,
        size=size,
        weight=max(0.9, size * rng.triangular(0.002, 0.016, 0.006)),
        em=em,
        typeface=rng.choice(
            typefaces(rng.choices(["serif", "bold", "sans", "tex"], [4, 1, 4, 2])[0])
        ),
        paper=WHITE,
        ink=ink,
        mark_ink=rng.choice([black] * 5 + accents),
        dash_ink=rng.choice([ink, ink, black, (150, 150, 150)]),
        text_ink=rng.choice([black] * 12 + accents),
        fill=fill,
        dash=size * rng.uniform(0.008, 0.04),
        dash_gap=rng.choice([1, 2, 2, 3]),
        hatched=rng.random() < 0.1,
        worksheet=True,
        open_heads=rng.random() < 0.5,
        grid=_colour(0.6, rng.uniform(0.82, 0.93), saturation) if rng.random() < 0.05 else None,
    )


def choose_look(rng: Random, exam: bool, filled: bool, worksheet: bool = False) -> Look:
    if worksheet:
        return _worksheet(rng, filled)
    return _exam(rng) if exam else _textbook(rng, filled)
