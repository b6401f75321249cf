"""For each kind of relation, figures that have it and as little else as they can.

There is one for each way in which the relation can hold, such as each corner of a right triangle.
"""

from __future__ import annotations

import cmath
import math
from collections.abc import Mapping
from typing import NamedTuple


class Specimen(NamedTuple):
    """Facts, with semicolons between them, and a figure in which they hold."""

    facts: str
    spots: Mapping[str, complex]


def _at(degrees: float, reach: float = 1.0) -> complex:
    return cmath.rect(reach, math.radians(degrees))


def _lettered(*spots: complex) -> dict[str, complex]:
    return dict(zip("ABCDEFGH", spots, strict=False))


def _of(spots: Mapping[str, complex], *facts: str) -> tuple[Specimen, ...]:
    return tuple(Specimen(each, spots) for each in facts)


def _from_each_corner(words: str, *spots: complex) -> tuple[Specimen, ...]:
    """A polygon, with each of its corners in turn as A."""
    name = "".join(_lettered(*spots))
    turned = (spots[start:] + spots[:start] for start in range(len(spots)))
    return tuple(Specimen(f"{name} {words}", _lettered(*each)) for each in turned)


def _regular(words: str, *counts: int) -> tuple[Specimen, ...]:
    polygons = (_lettered(*(_at(360 * step / count) for step in range(count))) for count in counts)
    return tuple(Specimen(f"{''.join(spots)} {words}", spots) for spots in polygons)


def _round_the_circle(*degrees: float) -> dict[str, complex]:
    """The polygon whose sides touch the unit circle about O in these directions. T is on it."""
    pairs = zip((degrees[-1] - 360, *degrees), degrees, strict=False)
    corners = (_at((a + b) / 2, 1 / math.cos(math.radians(b - a) / 2)) for a, b in pairs)
    return _lettered(*corners) | {"O": 0, "T": _at(19)}


# A to E are in line, and C is midway from B to D. FG is parallel to them, and FH perpendicular.
_LINES = _lettered(-2.3, 0, 3.7, 7.4, 8.9, 1.3 + 2.9j, 5.6 + 2.9j, 1.3 - 4.3j) | {"K": 1.1}
# A to F are on the circle about O. C halves the arc AB, and AE is a diameter.
_CIRCLE = _lettered(*map(_at, (0, 106, 53, 31, 180, 227))) | {"O": 0, "P": 0.3 + 0.5j, "Q": 2 + 1j}
# P, T, Q and R are on a tangent. The circles about E, I and J touch that about O at T.
_TOUCHING: dict[str, complex] = {"O": 0, "T": 1, "P": 1 - 0.7j, "Q": 1 + 1.9j, "R": 1 + 3.2j}
_TOUCHING |= {"E": 2.7, "I": 0.63, "J": -0.9, "A": _at(131), "B": 2.7 + _at(47, 1.7)}
_TOUCHING |= {"C": 0.63 + _at(71, 0.37), "D": -0.9 + _at(203, 1.9)}
_ACUTE, _OBTUSE = (_at(0), _at(106), _at(227)), (_at(0), _at(47), _at(139))
_TRIANGLES = [
    _lettered(*corners) | {"O": 0, "G": sum(corners) / 3, "H": sum(corners)}
    for corners in (_ACUTE, _OBTUSE)
]
_TANGENTIAL = _round_the_circle(0, 106, 227), _round_the_circle(0, 47, 211)
_TANGENTIAL_FOUR = _round_the_circle(0, 67, 173, 251)
_SLANTED = _lettered(0, 7.3, 9.2 + 3.1j, 1.9 + 3.1j) | {"O": 4.6 + 1.55j}
_IRREGULAR = (0, 7.3, 6.1 + 4.7j, 1.7 + 2.9j)
_PLACES = _lettered(*_IRREGULAR[:3]) | {"P": 4.9 + 1.3j, "Q": 3.1 - 2.3j, "R": 9.7 + 3.1j, "S": 4j}


def _copies(sign: str, factor: complex) -> tuple[Specimen, ...]:
    """A triangle and a quadrilateral beside their copies, and beside their mirror images."""
    found: tuple[Specimen, ...] = ()
    for shapes in (_IRREGULAR, [spot.conjugate() for spot in _IRREGULAR]):
        spots = _lettered(*_IRREGULAR, *(17 + 3j + factor * spot for spot in shapes))
        found += _of(spots, f"ABC {sign} EFG", f"ABCD {sign} EFGH")
    return found


def _in_triangles(*facts: str) -> tuple[Specimen, ...]:
    return tuple(specimen for spots in _TRIANGLES for specimen in _of(spots, *facts))


_ON_THE_RIM = "A on ⊙O; B on ⊙O"
_ISOSCELES_TRAPEZOID = (0, 7.3, 5.6 + 3.1j, 1.7 + 3.1j)

SPECIMENS: dict[str, tuple[Specimen, ...]] = {
    "center": _of(_CIRCLE, "O is the center of ⊙ABF", "O is the center of ABF")
    + _of(_SLANTED, "O is the center of ABCD"),
    "on": _of(_LINES, "K on BD", "K on ray BD", "E on ray BD")
    + _of(_LINES, "A on line BD", "K on line BD", "E on line BD")
    + _of(_CIRCLE, _ON_THE_RIM, f"{_ON_THE_RIM}; D on arc AB", f"{_ON_THE_RIM}; F on major arc AB"),
    "diameter": _of(_CIRCLE, "AE is a diameter of ⊙O", "AE is a diameter of ⊙OB"),
    "circumcenter": _in_triangles("O is the circumcenter of ABC"),
    "midpoint": _of(_LINES, "C is the midpoint of BD")
    + _of(_CIRCLE, f"{_ON_THE_RIM}; C is the midpoint of arc AB"),
    "tangent_at": _of(_TOUCHING, "PQ is tangent to ⊙OA at T", "TQ is tangent to ⊙OA at T")
    + _of(_TOUCHING, "line QR is tangent to ⊙OA at T", "⊙EB is tangent to ⊙OA at T"),
    "tangent_inside": _of(
        _TOUCHING, "⊙IC is internally tangent to ⊙OA", "⊙JD is internally tangent to ⊙OA"
    ),
    "tangent_outside": _of(_TOUCHING, "⊙EB is externally tangent to ⊙OA"),
    "tangent": _of(_TOUCHING, "PQ is tangent to ⊙OA", "TQ is tangent to ⊙OT")
    + _of(_TOUCHING, *(f"⊙{name} is tangent to ⊙OA" for name in ("EB", "IC", "JD"))),
    "parallelogram": _of(_SLANTED, "ABCD is a parallelogram", "BCDA is a parallelogram"),
    "rectangle": _from_each_corner("is a rectangle", 0, 7.3, 7.3 + 3.1j, 3.1j)[:2],
    "rhombus": _from_each_corner("is a rhombus", 7.3, 3.1j, -7.3, -3.1j)[:2],
    "square": _regular("is a square", 4),
    "trapezoid": _from_each_corner("is a trapezoid", 0, 7.3, 6.2 + 3.1j, 1.9 + 3.1j),
    "isosceles_trapezoid": _from_each_corner("is an isosceles trapezoid", *_ISOSCELES_TRAPEZOID),
    "kite": _from_each_corner("is a kite", 7.3, 3.1j, -1.9, -3.1j),
    "isosceles": _from_each_corner("is isosceles", 7.3, 3.1j, -3.1j)
    + _of(_lettered(1.9, 3.1j, -3.1j), "ABC is isosceles")
    + _from_each_corner("is isosceles", *_ISOSCELES_TRAPEZOID)[:2],
    "right": _from_each_corner("is a right triangle", 0, 7.3, 3.1j),
    "regular": _regular("is regular", 3, 4, 5, 6, 8),
    "equilateral": _regular("is equilateral", 3)
    + _of(_lettered(7.3, 3.1j, -7.3, -3.1j), "ABCD is equilateral"),
    "equiangular": _regular("is equiangular", 3, 5)
    + _of(_lettered(0, 7.3, 7.3 + 3.1j, 3.1j), "ABCD is equiangular"),
    "polygon": _in_triangles("ABC is a polygon") + _of(_lettered(*_IRREGULAR), "ABCD is a polygon"),
    "incircle": tuple(Specimen("⊙OT is inscribed in ABC", spots) for spots in _TANGENTIAL)
    + _of(_TANGENTIAL_FOUR, "⊙OT is inscribed in ABCD"),
    "centroid": _in_triangles("G is the centroid of ABC"),
    "incenter": tuple(Specimen("O is the incenter of ABC", spots) for spots in _TANGENTIAL),
    "orthocenter": _in_triangles("H is the orthocenter of ABC"),
    "bisects": _of(
        {"A": 7.3, "B": 0, "C": _at(74, 3.1), "D": _at(37, 1.9), "E": _at(37, 8.9)},
        "BD bisects ∠ABC",
        "DE bisects ∠ABC",
    ),
    "congruent": _copies("≅", _at(37)),
    "similar": _copies("∼", _at(37, 1.7)) + _copies("∼", _at(131, 0.43))[:1],
    "parallel": _of(_LINES, "BD ∥ FG", "BD ∥ GF"),
    "perpendicular": _of(_LINES, "BD ⊥ FH", "DE ⊥ FH", "FG ⊥ FH"),
    "acute": _from_each_corner("is acute", *_ACUTE),
    "obtuse": _from_each_corner("is obtuse", *_OBTUSE),
    "scalene": _from_each_corner("is scalene", *_ACUTE) + _in_triangles("ACB is scalene"),
    "inside": _of(_PLACES, "P is inside ABC") + _of(_CIRCLE, "P is inside ⊙OA"),
    "outside": _of(_PLACES, *(f"{name} is outside ABC" for name in "QRS"))
    + _of(_CIRCLE, "Q is outside ⊙OA"),
    "same_side": _of(_PLACES, "P and R are on the same side of AB"),
    "opposite_sides": _of(_PLACES, "P and Q are on opposite sides of AB"),
    "anticlockwise": _in_triangles("ABC runs anticlockwise"),
}
