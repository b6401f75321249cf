"""Shaded regions: the faces between a figure's strokes that are filled or hatched."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

import cv2
import numpy as np

from geotrace.algebra.expression import Part
from geotrace.figure.figure import Region, Unread
from geotrace.figure.geometry import Box, Point, Segment
from geotrace.perception.annotation.boxes import grown, window
from geotrace.perception.annotation.ink import Stroke, TracedInk, path_of, sample
from geotrace.perception.annotation.scene import ParsedScene
from geotrace.perception.annotation.skeleton import Skeleton, nearest_on

# Grey levels, in the channel that differs most, between a fill and the paper or another fill.
FILL_LEVELS = 18
# A paler fill counts from this many levels, if it is as flat as a drawing program makes it.
PALE_LEVELS, FLAT_LEVELS = 8, 2
# A face is hatched when leftover ink covers this share of it, spread over most of it.
HATCH_SHARE = 0.14
HATCH_SPREAD = 0.75
HATCH_COLOUR = (204, 204, 204)
# The smallest face, as a share of the picture. Smaller ones are slivers between strokes.
MIN_FACE = 0.0015
OUTLINE_PIXELS = 0.9  # how far an outline may stray from the ink
# The thin tip of a fill is lost under its lines for at most this many tolerances.
LONGEST_TIP = 12
# A face is the polygon of its corners if their areas differ by less than this share.
SAME_AREA = 0.15

Colour = tuple[int, ...]


class ColorPatch(NamedTuple):
    """A colour, and the pixels that have it in a window of the picture."""

    colour: Colour
    spot: tuple[slice, slice]
    face: np.ndarray
    is_bounded: bool = True


def find_regions(scene: ParsedScene) -> tuple[tuple[Region, ...], list[Unread]]:
    """The regions, each of neighbouring faces of one colour; and the shading among them whose
    outline was not traced."""
    ink, strokes = scene.ink, scene.skeleton.strokes
    fills: dict[Colour, np.ndarray] = {}
    unread = []
    for colour, spot, face, is_bounded in _shaded_faces(
        ink, strokes, [w.box for w in scene.writings]
    ):
        if not is_bounded:
            x, y, width, height = cv2.boundingRect(face.astype(np.uint8))
            x, y = x + spot[1].start, y + spot[0].start
            unread.append(Unread("shading", Box(x, y, x + width, y + height)))
        alike = (
            known for known in fills if np.abs(np.subtract(known, colour)).max() <= FILL_LEVELS
        )
        fills.setdefault(next(alike, colour), np.zeros_like(ink.mask))[spot] |= face
    regions = (region for colour, fill in fills.items() for region in _outlined(fill, colour))
    return tuple(_on_strokes(scene.skeleton, region) for region in regions), unread


def _on_strokes(skeleton: Skeleton, region: Region) -> Region:
    """A region with its corners moved to the figure's points, and its curves on to the figure's."""

    def moved(corner: Point) -> Point:
        if node := skeleton.node_near(corner, skeleton.tolerance):
            return node.position
        # Where two strokes close in on each other, the fill goes on to where they meet.
        near = {stroke for stroke in skeleton.strokes if skeleton.touches(stroke, corner)}
        tips = [n.position for n in skeleton.nodes if len(near & set(skeleton.strokes_at(n))) > 1]
        tip = min(tips, key=lambda tip: math.dist(tip, corner), default=None)
        if tip and math.dist(tip, corner) <= LONGEST_TIP * skeleton.tolerance:
            return tip
        feet = (nearest_on(stroke, corner) for stroke in skeleton.strokes)
        foot = min(feet, key=lambda foot: math.dist(foot, corner))
        return foot if math.dist(foot, corner) <= skeleton.tolerance else corner

    def fitted(outline: tuple[Point, ...]) -> tuple[Point, ...]:
        corners = [corner for corner, _ in groupby(map(moved, outline))]
        corners = corners[:-1] if corners[0] == corners[-1] else corners
        return tuple(corners) if len(corners) >= 3 else outline

    return Region(fitted(region.outline), tuple(map(fitted, region.holes)), region.color)


def _open_space(ink: TracedInk, strokes: Sequence[Stroke]) -> np.ndarray:
    open_space = np.ones_like(ink.mask)
    for stroke in strokes:
        path = path_of(stroke, 2 if isinstance(stroke, Segment) else 91)[0]
        cv2.polylines(open_space, [path.astype(np.int32)], False, 0, 2)
    return open_space


def face_around(scene: ParsedScene, point: Point) -> Part | None:
    """The polygon that the solid strokes enclose round a point, if they do."""
    skeleton = scene.skeleton
    open_space = _open_space(scene.ink, [s for s in skeleton.strokes if not s.dashed])
    faces = cv2.connectedComponents(open_space, connectivity=4)[1]
    label = sample(faces, np.array(point))
    if label in (0, faces[0, 0]):
        return None
    face = (faces == label).astype(np.uint8)
    rim = cv2.findContours(face, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)[0][0][:, 0]
    gaps = {node: np.linalg.norm(rim - node.position, axis=1) for node in skeleton.nodes}
    near = [node for node in gaps if gaps[node].min() <= 3 * skeleton.tolerance]
    near.sort(key=lambda node: int(gaps[node].argmin()))
    corners = [
        node
        for before, node, after in zip(near[-1:] + near, near, near[1:] + near[:1], strict=False)
        if Segment(before.position, after.position).offset_of(node.position) > skeleton.tolerance
    ]
    area = cv2.contourArea(np.array([n.position for n in corners], np.float32)) if corners else 0
    polygon = Part("polygon", tuple(node.name for node in corners))
    return polygon if abs(area / face.sum() - 1) <= SAME_AREA else None


def _shaded_faces(
    ink: TracedInk, strokes: Sequence[Stroke], writing: Sequence[Box]
) -> Iterator[ColorPatch]:
    open_space = _open_space(ink, strokes)
    count, faces, stats, _ = cv2.connectedComponentsWithStats(open_space, connectivity=4)
    rim = np.concatenate([ink.rgb[0], ink.rgb[-1], ink.rgb[:, 0], ink.rgb[:, -1]])
    paper = np.median(rim, axis=0)
    hatching = ink.without(grown(box, 1) for box in writing)
    outside = {faces[0, 0], faces[0, -1], faces[-1, 0], faces[-1, -1]}
    for label in range(1, count):
        x, y, width, height, area = stats[label].tolist()
        if area < MIN_FACE * faces.size:
            continue
        spot = window(Box(x, y, x + width, y + height))
        face = faces[spot] == label
        step = max(1, round((area / 300) ** 0.5))
        clear = (face & (ink.band[spot] == 0))[::step, ::step]
        pixels = ink.rgb[spot][::step, ::step][clear]
        if len(pixels) < 12:
            continue
        tinted = (paper - pixels).max(1) > FILL_LEVELS
        usual = _usual(pixels)
        # JPEG makes a fill uneven, but only a fill has a hue that its paper has not.
        has_hue = np.ptp(paper - usual) >= PALE_LEVELS
        slack = (paper - usual).max() / 2 if has_hue else FLAT_LEVELS
        is_flat = (np.abs(pixels - usual).max(1) <= slack).mean() > 0.75
        if label not in outside and _is_hatched(hatching[spot], face):
            yield ColorPatch(HATCH_COLOUR, spot, face)
        elif label not in outside and tinted.mean() > 0.75:
            yield ColorPatch(_usual(pixels[tinted]), spot, face)
        elif label not in outside and is_flat and (paper - usual).max() >= PALE_LEVELS:
            yield ColorPatch(usual, spot, face)
        elif tinted.mean() > 0.1:
            yield from _unbounded_fill(ink, spot, face, paper)


def _usual(pixels: np.ndarray) -> Colour:
    return tuple(np.median(pixels, axis=0).astype(int).tolist())


def _is_hatched(leftover: np.ndarray, face: np.ndarray) -> bool:
    inked = leftover & face
    if inked.sum() < HATCH_SHARE * face.sum():
        return False
    side = max(3, round(face.sum() ** 0.5 / 5)) | 1
    reached = cv2.dilate(inked, np.ones((side, side), np.uint8)) & face
    pieces = max(
        cv2.connectedComponents(part, connectivity=4)[0] for part in (inked, face & (1 - inked))
    )
    return reached.sum() >= HATCH_SPREAD * face.sum() and pieces > 5


def _unbounded_fill(
    ink: TracedInk, spot: tuple[slice, slice], face: np.ndarray, paper: np.ndarray
) -> Iterator[ColorPatch]:
    """A fill whose edge is not wholly traced, taken from its pixels."""
    pixels = ink.rgb[spot]
    tinted = ((paper - pixels).max(-1) > 2 * FILL_LEVELS) & face
    solid = cv2.morphologyEx(tinted.astype(np.uint8), cv2.MORPH_OPEN, ink.kernel) > 0
    is_backdrop = solid.shape == ink.mask.shape and (
        solid[[0, -1]].any() or solid[:, [0, -1]].any()
    )
    if solid.any() and not is_backdrop:
        # Opening has blunted its corners.
        whole = (cv2.dilate(solid.astype(np.uint8), ink.kernel) > 0) & tinted
        yield ColorPatch(_usual(pixels[solid]), spot, whole, is_bounded=False)


def _outlined(fill: np.ndarray, colour: Colour) -> Iterator[Region]:
    # The faces stop short of the strokes between them, so they are grown to meet.
    joined = cv2.morphologyEx(fill, cv2.MORPH_CLOSE, np.ones((5, 5), np.uint8))
    joined = cv2.dilate(joined, np.ones((3, 3), np.uint8))
    contours, tree = cv2.findContours(joined, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE)
    outlines = {
        index: tuple(Point(x + 0.5, y + 0.5) for x, y in corners.reshape(-1, 2).tolist())
        for index, contour in enumerate(contours)
        if cv2.contourArea(contour) >= MIN_FACE * fill.size
        and len(corners := cv2.approxPolyDP(contour, OUTLINE_PIXELS, True)) >= 3
    }
    for index, outline in outlines.items():
        if tree[0, index, 3] < 0:
            holes = tuple(hole for other, hole in outlines.items() if tree[0, other, 3] == index)
            yield Region(outline, holes, "#{:02x}{:02x}{:02x}".format(*colour))
