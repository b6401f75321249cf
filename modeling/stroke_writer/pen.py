"""Where the text so far has left the pen, and how each tip lies from there.

This is the stroke writer's relative position encoding. It has no weights, and each token's values
depend only on the tokens up to it.
"""

from __future__ import annotations

from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn import functional

from geotrace.figure.stroke_tokens import CLOSES, COORDINATES, NEW_ROW, OPENS, STEP, WORDS

BEARINGS = 14
# Two places are near within about these distances, in frame units.
NEAR, FAR = 0.35, 4.0
# Two directions agree within about these angles, in radians.
SHARP, BLUNT = 0.06, 0.25


class PenState(NamedTuple):
    """At each token, (batch, length, …). `kind` counts the words, then the numbers' spellings."""

    kind: Tensor
    value: Tensor  # the token's number, or 0
    point: Tensor  # the last whole point
    start: Tensor  # the first point of that point's row
    down: Tensor  # whether this row has a whole point yet


def _latest(values: Tensor, when: Tensor) -> Tensor:
    """At each token, the (batch, length, n) values of the last token that `when` marks."""
    places = (when * torch.arange(when.shape[1], device=when.device)).cummax(1).values
    return values.take_along_dim(places[..., None], 1)


def follow(input_ids: Tensor, dtype: torch.dtype) -> PenState:
    number = input_ids - len(WORDS)
    kind = torch.where(number < 0, input_ids, len(WORDS) + number // len(COORDINATES))
    value = ((number >= 0) * (number % len(COORDINATES) * STEP + COORDINATES[0])).to(dtype)

    def earlier(values: Tensor, by: int) -> Tensor:
        return functional.pad(values, (by, 0))[:, :-by]

    whole = (kind == len(WORDS) + CLOSES) & (earlier(kind, 1) == len(WORDS) + OPENS)
    new_row = kind == WORDS.index(NEW_ROW)
    points = torch.stack([earlier(value, 1), value], -1)
    start = _latest(points, whole & earlier(new_row, 2))
    down = _latest(whole[..., None], whole | new_row)[..., 0]
    return PenState(kind, value, _latest(points, whole), start, down)


def bearings(pen: PenState, tips: Tensor) -> Tensor:
    """(batch, length, tips, `BEARINGS`), each near the range −1 to 1."""
    x, y, cos, sin, sure = tips[:, None].unbind(-1)

    def seen_from(point: Tensor) -> tuple[Tensor, Tensor]:
        """Each tip's distance, and the cosine of the angle by which it misses the point."""
        dx, dy = point[..., :1] - x, point[..., 1:] - y
        distance = torch.hypot(dx, dy)
        return distance, (dx * cos + dy * sin) / distance.clamp(min=STEP)

    def near(distance: Tensor, within: float = NEAR) -> Tensor:
        return 1 / (1 + (distance / within) ** 2)

    def agrees(cosine: Tensor, within: float) -> Tensor:
        return 1 / (1 + 2 * (1 - cosine).clamp(min=0) / within**2)

    (to_pen, faces_pen), (to_start, faces_start) = seen_from(pen.point), seen_from(pen.start)
    way = functional.normalize(pen.point - pen.start, dim=-1)
    along = way[..., :1] * cos + way[..., 1:] * sin
    # Coverage, as in pointer networks: how well an earlier row began or ended at the tip.
    drawn = near(to_start) * agrees(along, BLUNT) + near(to_pen) * agrees(-along, BLUNT)
    covered = (drawn * (pen.kind == WORDS.index(NEW_ROW))[..., None]).cummax(1).values
    in_row = [
        near(to_pen),
        near(to_pen, FAR),
        to_pen / FAR / 2,
        agrees(faces_pen, BLUNT),
        near(to_start),
        agrees(faces_start, SHARP),
        agrees(faces_start, BLUNT),
        agrees(along, BLUNT),
        agrees(-along, BLUNT),
        drawn,
    ]
    # Whether the tip is opposite in heading to one that is still free at the row's start.
    leaves = near(to_start) * sure * (1 - covered.clamp(max=1))
    opposed = agrees(-tips[..., 2:4] @ tips[..., 2:4].mT, 2 * SHARP)
    in_row.append((leaves @ opposed).clamp(max=1))
    opened = (pen.kind == len(WORDS) + OPENS)[..., None]
    others = [covered, near(pen.value[..., None] - x, NEAR / 2) * opened, sure.expand_as(covered)]
    return torch.stack([*(part * pen.down[..., None] for part in in_row), *others], -1)
