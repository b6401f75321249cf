"""Letters, measures and names, placed where there is room and true to the geometry."""

from __future__ import annotations

import cmath
import math
import re
from random import Random

import cv2
import numpy as np
from PIL import Image

from geotrace.dataset_builders.scene import SceneCircle
from geotrace.dataset_builders.textbook.clutter import scrawled
from geotrace.dataset_builders.textbook.draft import Draft, EmptyCorner, Lettering
from geotrace.dataset_builders.textbook.lettering import typefaces
from geotrace.dataset_builders.textbook.marks import draw_angle_arcs
from geotrace.figure.figure import TextRole
from geotrace.figure.plane import between, towards, unit

COMPASS = np.exp(2j * np.pi * np.arange(16) / 16)
UNITS = ["", "", "", "", "", "", " cm", " in.", " ft", " m", " mm", " yd"]
NOTES = ["North", "not to scale", "AB=10cm", "r = 4", "S = 20cm²", "diameter"]
LINE_NAMES = [["l₁", "l₂", "l₃", "l₄", "l₅"], list("abcde"), list("ℓmnpq"), list("mnltk")]


def write_letters(draft: Draft) -> None:
    look, rng = draft.look, draft.rng
    added = rng.choice(typefaces(rng.choice(["bold", "sans"]))) if draft.chance(0, 0.15) else None
    gap = look.em * (rng.uniform(0.03, 0.25) if look.exam else rng.uniform(0.2, 0.35))
    low, high = draft.scene.bounds()
    by_mouse, added_count = draft.chance(0, 0.35), rng.choice([1, 2, 2, 3, 6])
    # Some figures put letters wherever there is room, and others always on the outside.
    beside = draft.chance(0.3, 0.5)
    for number, point in enumerate(draft.lettered):
        late = added and number >= len(draft.lettered) - added_count
        letter = draft.set(draft.names[point], *((rng.uniform(0.7, 1.3), added) if late else ()))
        if late and by_mouse:
            letter = scrawled(draft, letter)
        reach = np.minimum(letter.clearance(COMPASS), abs(letter.size) * 0.45)
        centers = point + COMPASS * (reach + gap + look.weight / 2)
        cost = draft.page.crowding(centers, letter.size, 0.5) * 2.0
        cost += draft.page.crowding(centers, letter.size, 0.3 * look.em) * 0.5
        cost -= abs(centers - (low + high) / 2) / look.em * (0.2 if beside else 1)
        cost += [rng.uniform(0, 1.5) for _ in COMPASS]
        center = complex(centers[cost.argmin()])
        if draft.chance(0, 0.12):
            center += towards(rng.uniform(0, 360)) * look.em * 0.22
        draft.write(letter, center, "label", point)


def name_lines(draft: Draft) -> None:
    names = iter(draft.rng.choice(LINE_NAMES))
    for run, stops in zip(draft.runs, draft.stops, strict=True):
        if run.arrows[1] and stops[-1] not in draft.lettered and (name := next(names, None)):
            lettering, step = draft.set(name), unit(run.end - run.start)
            around = step * np.array([1, 1j - 0.4, -1j - 0.4])
            center = draft.room_for(lettering, run.end + around * draft.look.em * 0.75)
            if center is not None:
                draft.write(lettering, center, "line_name", stops[0], stops[-1])
                ends = draft.named(stops[0], stops[-1])
                draft.facts += [f"{end} on line {name.replace('ℓ', 'l')}" for end in ends]


class Measures:
    """Writes values as a textbook does: plainly, as an unknown, or as an expression in one."""

    def __init__(self, rng: Random, size: float, worksheet: bool = False) -> None:
        self.rng = rng
        self.per_pixel = rng.uniform(8, 45) / size
        self.unit = rng.choice(UNITS)
        self.algebra = rng.choice([0, 0, 0.3, 0.9])
        self.unknowns = list(rng.choice(["xyz", "xyz", "xyw", "abc", "hxy"]))
        self.variable = self.unknowns.pop(0) if self.algebra else ""
        self.value = rng.randint(2, 12)
        self.greek = list("θαβφ") if worksheet else []
        if worksheet:
            self.unit = rng.choice(
                ["", "", "", " cm", " cm", "cm", "cm", "m", " m", " ft", " feet"]
            )
            self.algebra *= rng.random() < 0.3

    def _symbolic(self, value: float) -> str | None:
        if self.rng.random() < self.algebra:
            factor = self.rng.choice([1, 2, 2, 3, 4, 5, 6, 8, 12, 0.5])
            term = {1: "", 0.5: "1/2"}.get(factor, str(factor)) + self.variable
            rest = round(value - factor * self.value, 1)
            return f"{term} {'+' if rest > 0 else '−'} {abs(rest):g}" if rest else term
        return self.unknowns.pop(0) if self.unknowns and self.rng.random() < 0.25 else None

    def length(self, pixels: float) -> str:
        value = pixels * self.per_pixel
        rounded = round(value) if abs(value - round(value)) < 0.03 * value else round(value, 1)
        for root in (2, 3, 5):
            factor = value / math.sqrt(root)
            if round(factor) > 1 and abs(factor - round(factor)) < 0.02:
                return f"{round(factor)}√{root}"
        return self._symbolic(rounded) or f"{rounded:g}{self.unit}"

    def angle(self, degrees: float) -> str:
        if self.greek and self.rng.random() < 0.15:
            return self.greek.pop(0)
        if self.greek and self.unknowns and self.rng.random() < 0.12:
            return self.unknowns.pop(0)
        text = self._symbolic(round(degrees)) or str(round(degrees))
        return f"({text})°" if " " in text else f"{text}°"


def _value(text: str) -> str:
    """A measure as the right-hand side of a fact."""
    text = re.sub(r" ?([cm]?m|in\.|ft|feet|yd)$", "", text)
    if text.endswith("°"):
        text = text[:-1].strip("()")
    return text.replace("1/2", "(1/2)").replace("−", "-")


def _slanted(lettering: Lettering, way: complex) -> Lettering:
    """Writing turned to run along a direction, from left to right or upward."""
    degrees = (90 - math.degrees(cmath.phase(way))) % 180 - 90
    mask = np.asarray(Image.fromarray(lettering.mask).rotate(degrees, expand=True))
    x, y, width, height = cv2.boundingRect(mask)
    size = complex(width, height) * lettering.size.real / lettering.mask.shape[1]
    return Lettering(lettering.text, mask[y : y + height, x : x + width].copy(), size)


def write_lengths(draft: Draft, measures: Measures, count: int) -> None:
    look, rng = draft.look, draft.rng
    pieces = [(a, b) for a, b in draft.pieces if abs(a - b) > 1.3 * look.em]
    low, high = draft.scene.bounds()
    for a, b in rng.sample(pieces, min(count, len(pieces))):
        lettering, normal = draft.set(measures.length(abs(a - b)), 0.95), unit(b - a) * 1j
        if ((a + b - low - high) / normal).real < 0:
            normal = -normal
        gap = rng.triangular(0.1, 1.5, 0.3) if look.worksheet else rng.uniform(0.2, 0.4)
        clearance = lettering.clearance(normal)
        if look.worksheet and rng.random() < 0.06:
            lettering, clearance = _slanted(lettering, b - a), lettering.clearance(1j)
        away = normal * (clearance + look.em * gap)
        spots = [between(a, b, t) + side * away for side in (1, -1) for t in (0.5, 0.42, 0.58)]
        center = draft.room_for(lettering, np.array([*spots, (a + b) / 2 + away * 1.4]))
        if center is not None:
            draft.write(lettering, center, "measure", a, b)
            draft.facts.append(f"{draft.spell(a, b)} = {_value(lettering.text)}")


def write_dimension(draft: Draft, measures: Measures) -> None:
    """A double arrow beside a side or a part of one, with its measure in it or beside it."""
    look, rng = draft.look, draft.rng
    sides = [s for s, run in zip(draft.stops, draft.runs, strict=True) if not any(run.arrows)]
    spans = [(stops[0], stops[-1]) for stops in sides] + list(draft.pieces)
    for a, b in rng.sample(spans, min(6, len(spans))) if sides else ():
        lettering, step = draft.set(measures.length(abs(a - b)), 0.95), unit(b - a)
        hole = float(lettering.clearance(step)) + 0.2 * look.em
        hole *= not draft.only_on_worksheets(0.65)
        if abs(a - b) < 2 * hole + 1.3 * look.em:
            continue
        distance = float(lettering.clearance(step * 1j)) + look.em * rng.uniform(0.3, 1.3)
        gap, pen = look.em * rng.uniform(0.1, 0.5), max(0.8, look.weight * rng.uniform(0.45, 0.8))
        if look.worksheet:
            distance *= 1 if hole else 0.6
            gap, pen = gap * rng.choice([0, 1]), max(0.8, look.weight * rng.uniform(0.5, 1.1))
        for away in (step * way * distance * far for far in (1, 2, 3) for way in (1j, -1j)):
            middle, track = (a + b) / 2 + away, np.linspace(a, b, 16) + away
            if draft.page.crowding(track, 0j, 0.4 * look.em).any():
                continue
            aside = 0 if hole else float(lettering.clearance(step * 1j)) + 0.3 * look.em
            spot = middle + unit(away) * aside
            if draft.room_for(lettering, np.array([spot])) is None:
                continue
            extent, barred = [], draft.chance(0.9, 0.9, 0.7)
            for end, outward in ((a + away, -step), (b + away, step)):
                draft.page.stroke([middle + outward * hole, end], pen, look.text_ink)
                head = draft.arrowhead(end, outward, look.em * 0.5, look.text_ink)
                draft.note("head", head)
                out = unit(away)
                bar = [end - away + out * gap, end + out * look.em * 0.45] if barred else []
                if bar:
                    draft.page.stroke(bar, pen, look.text_ink)
                extent += head + bar
            draft.note("arrow", extent, pen / 2)
            draft.write(lettering, spot, "measure", a, b)
            draft.facts.append(f"{draft.spell(a, b)} = {_value(lettering.text)}")
            return


def _write_in_corner(
    draft: Draft, corner: EmptyCorner, lettering: Lettering, role: TextRole
) -> bool:
    """Write inside the angle, or outside it with a leader arrow. False if neither has room."""
    em, middle = draft.look.em, corner.arms[0] * towards(corner.degrees / 2)
    sine = math.sin(math.radians(corner.degrees / 2))
    first, second = ((float(lettering.clearance(arm * 1j)) + 0.12 * em) for arm in corner.arms)
    snug = (corner.arms[0] * second + corner.arms[1] * first) / math.sin(
        math.radians(corner.degrees)
    )
    if draft.look.worksheet and corner in draft.arc_radii:
        clear = draft.arc_radii[corner] + float(lettering.clearance(middle))
        steps = np.array([0.2, 0.4, 0.7, 1.1, 1.6]) * em
        center = draft.room_for(lettering, corner.vertex + middle * (clear + steps))
        if center is not None and abs(center - corner.vertex) < 0.8 * corner.reach:
            draft.write(lettering, center, role, *corner)
            return True
    if max(first, second) / sine < max(0.6 * corner.reach, 1.5 * em):
        steps = np.array([0.1, 0.3, 0.5, 0.75, 1.0]) * em
        center = draft.room_for(lettering, corner.vertex + snug + middle * steps)
        if center is not None:
            draft.write(lettering, center, role, *corner)
            return True
    if not draft.chance(0.6, 0.03, 0.1):
        return False
    tip = corner.vertex + middle * min(1.1 * em, 0.5 * corner.reach)
    ways = np.roll(COMPASS, draft.rng.randrange(16))
    center = draft.room_for(lettering, tip + ways * (lettering.clearance(ways) + 1.8 * em))
    if center is None:
        return False
    tail = tip + unit(center - tip) * 1.7 * em
    t = np.linspace(0, 1, 8)
    path = tail + (tip - tail) * (t + 1j * t * (1 - t) * draft.rng.choice([-0.7, 0, 0.7]))
    draft.page.stroke(path[:-1], max(0.8, draft.look.weight * 0.45), draft.look.text_ink)
    head = draft.arrowhead(tip, unit(tip - path[-3]), em * 0.4, draft.look.text_ink)
    draft.note("head", head)
    draft.note("arrow", [*path, *head], 0.5)
    draft.write(lettering, center, role, *corner)
    return True


def _bare_corners(draft: Draft, count: int) -> list[EmptyCorner]:
    used = {thing.points for thing in draft.marks} | {thing.points for thing in draft.texts}
    corners = [c for c in draft.corners if draft.named(*c) not in used and c.reach > draft.look.em]
    return draft.rng.sample(corners, min(count, len(corners)))


def write_angles(draft: Draft, measures: Measures, count: int) -> None:
    arcs = draft.chance(0.1, 0.7, 0.8)
    for corner in _bare_corners(draft, count):
        if arcs:
            draw_angle_arcs(draft, corner)
        lettering = draft.set(measures.angle(corner.degrees), 0.8 if draft.look.exam else 0.92)
        if _write_in_corner(draft, corner, lettering, "measure"):
            draft.facts.append(f"∠{draft.spell(*corner)} = {_value(lettering.text)}")


def write_reflex_angle(draft: Draft) -> None:
    """An arc round the outside of a corner where only two lines end, and its degrees."""
    vertices = [corner.vertex for corner in draft.corners]
    for corner in _bare_corners(draft, 2):
        if vertices.count(corner.vertex) == 1:
            outside = EmptyCorner(corner.second, corner.vertex, corner.first)
            draw_angle_arcs(draft, outside)
            lettering = draft.set(f"{outside.degrees:.0f}°")
            way = outside.arms[0] * towards(outside.degrees / 2)
            reach = draft.arc_radii[outside] + float(lettering.clearance(way)) + 0.3 * draft.look.em
            draft.write(lettering, corner.vertex + way * reach, "measure", *corner)
            draft.facts.append(f"360 - ∠{draft.spell(*corner)} = {_value(lettering.text)}")
            return


def mark_bare_angle(draft: Draft) -> None:
    """An arc with no writing, as on "the marked angle"."""
    for corner in _bare_corners(draft, 1):
        draw_angle_arcs(draft, corner)


def number_angles(draft: Draft, count: int) -> None:
    arcs, scale = draft.chance(0.05, 0.85, 0.8), draft.rng.uniform(0.75, 1)
    names = (
        list("αβ") if count < 3 and draft.chance(0, 0.15) else [str(k + 1) for k in range(count)]
    )
    for corner in _bare_corners(draft, count):
        if arcs:
            draw_angle_arcs(draft, corner)
        if _write_in_corner(draft, corner, draft.set(names[0], scale), "angle_name"):
            name = names.pop(0)
            draft.facts.append(f"∠{draft.spell(*corner)} = {'∠' * name.isdigit()}{name}")


def write_arc(draft: Draft, measures: Measures, circle: SceneCircle) -> None:
    """The degrees of the arc between two neighbouring points, outside its middle."""
    rim = sorted(filter(circle.holds, draft.nodes), key=lambda p: cmath.phase(p - circle.center))
    if len(rim) < 2:
        return
    k = draft.rng.randrange(len(rim))
    corner = EmptyCorner(rim[k - 1], circle.center, rim[k])
    if 25 < corner.degrees < 179:
        lettering = draft.set(measures.angle(corner.degrees), 0.92)
        way = corner.arms[0] * towards(corner.degrees / 2)
        spot = circle.center + way * (
            circle.radius + lettering.clearance(way) + 0.25 * draft.look.em
        )
        if draft.room_for(lettering, np.array([spot])) is not None:
            draft.write(lettering, complex(spot), "measure", rim[k - 1], rim[k])
            draft.facts.append(f"arc {draft.spell(rim[k - 1], rim[k])} = {_value(lettering.text)}")


def write_aside(draft: Draft) -> None:
    """Writing that belongs to no part of the figure: an exercise number or a title."""
    low, high = draft.scene.bounds()
    number, em = draft.rng.randint(1, 48), draft.look.em
    below = complex((low + high).real / 2, high.imag + 1.6 * em)
    text, spot = draft.rng.choice(
        [
            (f"{number}.", low - 1.3 * em),
            (f"({number % 4 + 1})", below),
            (f"figure {number}", below),
            *[(note, below) for note in NOTES if draft.look.worksheet],
        ]
    )
    lettering = draft.set(text, 1, None if text in NOTES else draft.rng.choice(typefaces("bold")))
    if draft.room_for(lettering, np.array([spot])) is not None:
        draft.write(lettering, spot, "other")
