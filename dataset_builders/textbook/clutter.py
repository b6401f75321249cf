"""Ink that figures carry and that is no part of their geometry."""

from __future__ import annotations

import cv2
import numpy as np

from geotrace.dataset_builders.textbook.draft import Draft, Lettering
from geotrace.dataset_builders.textbook.look import Color
from geotrace.figure.plane import between, towards, unit

FOLIAGE: list[Color] = [(20, 20, 20), (25, 90, 30), (130, 130, 130)]
WATERMARKS = ["example.com", "mathpapers", "exam bank"]


def hatch_ground(draft: Draft) -> None:
    """Short slanting strokes under the lowest line, if it is level."""
    bottom = draft.scene.bounds()[1].imag
    for run in draft.runs:
        if min(run.start.imag, run.end.imag) > bottom - 1:
            scale = 2 if draft.look.worksheet else 1
            slant = towards(draft.rng.choice([50, 130])) * draft.rng.uniform(4, 8) * scale
            count = int(run.length / draft.rng.uniform(4, 9) / scale)
            for spot in np.linspace(run.start, run.end, count):
                draft.page.stroke([spot, spot + slant], draft.look.weight * 0.8, draft.look.ink)


def point_north(draft: Draft) -> None:
    """An arrow beside the figure, with a word above it."""
    look, (low, high) = draft.look, draft.scene.bounds()
    tip = complex(high.real + 2.2 * look.em, low.imag + look.em)
    tail = tip + 1j * look.size * draft.rng.uniform(0.15, 0.35)
    draft.page.stroke([tail, tip + 0.2j * look.em], 1.3 * look.weight, look.text_ink)
    head = draft.arrowhead(tip, -1j, 0.6 * look.em, look.text_ink)
    draft.note("head", head)
    draft.note("arrow", [tail, *head], look.weight)
    draft.write(draft.set(draft.rng.choice(["N", "North"])), tip - 0.7j * look.em, "other")


def draw_scenery(draft: Draft) -> None:
    """A tree or a person: blots up an upright line."""
    rng = draft.rng
    posts = [run for run in draft.runs if abs((run.end - run.start).real) < 0.05 * run.length]
    if not posts:
        return
    post = rng.choice(posts)
    top, bottom = sorted((post.start, post.end), key=lambda end: end.imag)
    color, girth = rng.choice(FOLIAGE), post.length * rng.uniform(0.06, 0.16)
    for _ in range(rng.randint(8, 40)):
        share = rng.uniform(0.08, 0.75)
        center = between(top, bottom, share) + rng.uniform(-1, 1) * girth * (0.3 + share)
        blot = [center + towards(60 * k) * rng.uniform(0.5, 1 + girth / 2) for k in range(6)]
        draft.page.solid(blot, color)


def notch_points(draft: Draft) -> None:
    """Mark the points of a lone line with short strokes, as on a ruler."""
    (run,) = draft.runs
    across = unit(run.end - run.start) * 1j * draft.rng.uniform(2.5, 5.5)
    across *= -1 if across.imag > 0 else 1
    below = draft.rng.choice([0, 0, 0.7])
    for point in draft.scene.points:
        notch = [point - below * across, point + across]
        draft.page.stroke(notch, draft.look.weight, draft.look.ink)
        draft.note("dot", notch, 1.5)


def scrawled(draft: Draft, letter: Lettering) -> Lettering:
    """The letter as if it had been added with a mouse: large and shaky."""
    mask = np.pad(letter.mask, 5)
    noise = np.random.default_rng(draft.rng.getrandbits(32)).uniform(-3.5, 3.5, (4, 4, 2))
    shake = cv2.resize(noise, mask.shape[::-1], interpolation=cv2.INTER_CUBIC)
    places = np.indices(mask.shape)[::-1].transpose(1, 2, 0) + shake
    mask = cv2.remap(mask, places.astype(np.float32), None, cv2.INTER_LINEAR)
    x, y, width, height = cv2.boundingRect(mask)
    return Lettering(letter.text, mask[y : y + height, x : x + width], letter.size * 1.25)


def watermark(picture: np.ndarray, draft: Draft) -> np.ndarray:
    """A faint line of writing across the picture."""
    rng, (height, width) = draft.rng, picture.shape[:2]
    layer, shade = np.full_like(picture, 255), rng.randint(228, 250)
    origin = rng.randint(0, width // 3), rng.randint(height // 3, height)
    font, scale = cv2.FONT_HERSHEY_SIMPLEX, rng.uniform(0.4, 0.6)
    cv2.putText(layer, rng.choice(WATERMARKS), origin, font, scale, [shade] * 3, 1, cv2.LINE_AA)
    return np.minimum(picture, layer)
