"""Generated congruence and similarity proofs in UniGeo's language."""

from __future__ import annotations

import cmath
import re
import string
from collections.abc import Callable
from random import Random
from typing import NamedTuple

from geotrace.figure.figure import Figure, NamedPoint
from geotrace.figure.geometry import Segment

SIDE_PIXELS, MARGIN_PIXELS = 224, 28
SIGNS = {"≅": "congruent", "∼": "similar", "=": "=", "/": "/"}


class Layout(NamedTuple):
    """The points from a number in (0, 1) and an apex above the x axis, and the lines to draw."""

    place: Callable[[float, complex], dict[str, complex]]
    lines: str


BOW_TIE = Layout(lambda t, z: {"A": z, "B": 1, "C": -z, "D": -1, "E": 0}, "AC BD AB CD")
HOURGLASS = Layout(lambda t, z: {"A": z, "B": 1, "C": -t * z, "D": -t, "E": 0}, "AC BD AB CD")
KITE = Layout(lambda t, z: {"A": 0, "B": z, "C": 1 + t, "D": z.conjugate()}, "AB BC CD DA AC")
PARALLELOGRAM = Layout(lambda t, z: {"A": 0, "B": 1 + t, "C": 1 + t + z, "D": z}, "AB BC CD DA AC")
NESTED = Layout(
    lambda t, z: {"A": z, "B": 0, "C": 1, "D": z - t * z, "E": z + t * (1 - z)}, "AB BC CA DE"
)
ISOSCELES = Layout(lambda t, z: {"A": 1j * z.imag, "B": -t, "C": t, "D": 0}, "AB BC CA AD")
ALTITUDE = Layout(lambda t, z: {"A": 1j * t, "B": -1, "C": t * t, "D": 0}, "AB BC CA AD")

# A layout, what is given, and the steps. A proof may stop at any step from its triangles on.
ARGUMENTS = (
    (BOW_TIE, "AE ≅ CE and BE ≅ DE", "R_4 ∠AEB ≅ ∠CED; R_13 △AEB ≅ △CED; R_6 AB ≅ CD"),
    (
        BOW_TIE,
        "AB ∥ CD and AE ≅ CE",
        "R_22 ∠BAE ≅ ∠DCE; R_4 ∠AEB ≅ ∠CED; R_29 △AEB ≅ △CED; R_6 BE ≅ DE",
    ),
    (
        HOURGLASS,
        "AB ∥ CD",
        "R_22 ∠BAE ≅ ∠DCE; R_4 ∠AEB ≅ ∠CED; R_21 △AEB ∼ △CED; R_28 AB / CD = AE / CE",
    ),
    (KITE, "AB ≅ AD and BC ≅ CD", "R_14 AC ≅ AC; R_30 △ABC ≅ △ADC; R_6 ∠ABC ≅ ∠ADC"),
    (
        KITE,
        "AC bisects ∠BAD and AB ≅ AD",
        "R_35 ∠BAC ≅ ∠DAC; R_14 AC ≅ AC; R_13 △ABC ≅ △ADC; R_6 BC ≅ CD",
    ),
    (
        KITE,
        "AC bisects ∠BAD and ∠ABC ≅ ∠ADC",
        "R_35 ∠BAC ≅ ∠DAC; R_14 AC ≅ AC; R_0 △ABC ≅ △ADC; R_6 AB ≅ AD",
    ),
    (
        PARALLELOGRAM,
        "AB ∥ CD and AD ∥ BC",
        "R_22 ∠BAC ≅ ∠DCA; R_22 ∠BCA ≅ ∠DAC; R_14 AC ≅ AC; R_29 △ABC ≅ △CDA; R_6 AB ≅ CD",
    ),
    (
        NESTED,
        "DE ∥ BC",
        "R_33 ∠ADE ≅ ∠ABC; R_14 ∠BAC ≅ ∠BAC; R_21 △ADE ∼ △ABC; R_28 AD / AB = DE / BC",
    ),
    (
        ISOSCELES,
        "D is the midpoint of BC and AB ≅ AC",
        "R_19 BD ≅ CD; R_14 AD ≅ AD; R_30 △ABD ≅ △ACD; R_6 ∠BAD ≅ ∠CAD",
    ),
    (
        ALTITUDE,
        "AB ⊥ AC and AD ⊥ BC",
        "R_3 ∠BAC ≅ ∠BDA; R_14 ∠ABC ≅ ∠ABC; R_21 △ABC ∼ △DBA; R_28 AB / BD = BC / AB",
    ),
)


class ProofProblem(NamedTuple):
    figure: Figure
    question: str
    program: str


def generate_proof(rng: Random) -> ProofProblem:
    """A figure, a question that ends in its list of elements, and the proof."""
    layout, given, argument = rng.choice(ARGUMENTS)
    letters = dict(zip("ABCDE", rng.sample(string.ascii_uppercase, 5), strict=True))
    table = str.maketrans(letters)
    steps = [step.split(" ", 1) for step in argument.split("; ")]
    steps = steps[: len(steps) - rng.randrange(2)]
    claims = [claim.translate(table).split() for _, claim in steps]
    elements = list(dict.fromkeys(word for claim in claims for word in claim if word not in SIGNS))
    rng.shuffle(elements)
    words = SIGNS | {element: f"E_{index}" for index, element in enumerate(elements)}
    program = " ".join(
        " ".join([reason, *map(words.__getitem__, claim)])
        for (reason, _), claim in zip(steps, claims, strict=True)
    )
    question = (
        f"Proving: Given {given.translate(table)}. Complete the proof that "
        f"{' '.join(claims[-1])}. (Elements: {', '.join(elements)})"
    )
    return ProofProblem(_figure(layout, letters, rng), question, program)


def _figure(layout: Layout, letters: dict[str, str], rng: Random) -> Figure:
    apex = complex(rng.uniform(0.2, 0.7), rng.uniform(0.6, 1.1))
    turn = cmath.rect(1, rng.choice([0, cmath.pi, rng.uniform(0, cmath.tau)]))
    spots = {n: turn * z for n, z in layout.place(rng.uniform(0.45, 0.75), apex).items()}
    xs, ys = [z.real for z in spots.values()], [z.imag for z in spots.values()]
    middle = complex(min(xs) + max(xs), min(ys) + max(ys)) / 2
    scale = (SIDE_PIXELS - 2 * MARGIN_PIXELS) / max(max(xs) - min(xs), max(ys) - min(ys))
    pixels = {n: (z - middle) * scale + (1 + 1j) * SIDE_PIXELS / 2 for n, z in spots.items()}
    points = {n: NamedPoint(letters[n], z.real, z.imag) for n, z in pixels.items()}
    ends = re.findall(r"(\w)(\w)", layout.lines)
    segments = (Segment(points[a].position, points[b].position) for a, b in ends)
    return Figure(SIDE_PIXELS, SIDE_PIXELS, tuple(points.values()), tuple(segments))
