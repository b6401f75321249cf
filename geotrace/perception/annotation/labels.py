"""Gives letters to points, all at once, so that no point has two and no letter is used twice."""

from __future__ import annotations

import math
import re
import string
from collections.abc import Mapping, Sequence

import numpy as np

from geotrace.figure.geometry import Box, Point
from geotrace.figure.trace import Symbol
from geotrace.perception.annotation.boxes import around, gap_to, grown, share_inside
from geotrace.perception.annotation.ink import TracedInk
from geotrace.perception.annotation.pointers import Leader
from geotrace.perception.annotation.skeleton import Node, Skeleton, nearest_on
from geotrace.perception.annotation.spelling import POINT_NAME
from geotrace.perception.annotation.writing import Writing
from geotrace.perception.assignment import linear_sum_assignment

# Costs are in heights of a capital: a letter this much further off is as unlikely.
KIND_COSTS = {"end": 0.0, "crossing": 0.15, "touch": 0.1, "dot": 0.0, "center": 0.1, "label": 0.0}
DOT_BONUS = 0.3
BEHIND_A_LINE = 0.45
ON_A_BARE_LINE = 1.15
BARE_CORNER = 0.35  # a corner is lettered more often than not, so leaving one bare has a price
STUB = 0.6  # a line that is drawn a little past a crossing is lettered at the crossing
LONGEST_STUB = 1.5
CENTER_BONUS = 0.35  # for O
UNATTACHED = 3.2
# The price, per nat, of taking a character for what the recogniser found less likely.
MISREADING = 0.45
MIN_CAPITAL_CHANCE = 0.01
MIN_NAME_CHANCE = 2e-3
_IMPOSSIBLE = 1e3
# The share of a character's chance that counts for the capital it resembles.
LOOKALIKES = {"0": ("O", 1.0), "o": ("O", 1.0), "°": ("O", 0.5), "c": ("C", 0.1), "p": ("P", 0.1)}

# These look like their small letters, so one that names no point is an unknown.
SAME_SHAPE = set("CSUVWXZ")


def add_dots(
    skeleton: Skeleton, ink: TracedInk, symbols: Sequence[Symbol], writings: Sequence[Writing]
) -> None:
    """Add the points that are drawn as discs, and the centres of circles that are marked."""
    for symbol in symbols:
        if symbol.kind == "dot" and all(share_inside(symbol.box, w.box) < 0.5 for w in writings):
            spot = ink.dot_in(grown(symbol.box, 1))
            if spot:
                node = skeleton.node_near(spot, symbol.box.width / 2)
                (node or skeleton.add(_on_stroke(skeleton, spot), "dot")).dot = True
    for circle in skeleton.rounds:
        if skeleton.center_of(circle) is None:
            spot = ink.dot_in(around(circle.center, max(3.0, 0.1 * circle.radius)))
            if spot and all(gap_to(writing.box, spot) > 0 for writing in writings):
                skeleton.add(_on_stroke(skeleton, spot), "center").dot = True


def _on_stroke(skeleton: Skeleton, spot: Point) -> Point:
    feet = (nearest_on(stroke, spot) for stroke in skeleton.strokes)
    foot = min(feet, key=lambda foot: math.dist(foot, spot), default=spot)
    return foot if math.dist(foot, spot) <= 1.5 * skeleton.tolerance else spot


def _names(writing: Writing) -> dict[str, float]:
    """The chance of each point's name that some writing might be."""
    text = writing.text
    if match := re.fullmatch(r"([A-Z]′?)\([A-Z]′?\)|([A-Z]′?)[.,:]|([A-Z])\(.*,.*\)", text):
        return {match[1] or match[2] or match[3]: 1.0}
    if re.fullmatch(r"[0ocp][′₀-₉]", text):
        text = LOOKALIKES[text[0]][0] + text[1:]
    chances = {c: p for c, p in writing.glyphs.items() if c in string.ascii_uppercase}
    for glyph, (capital, share) in LOOKALIKES.items():
        if glyph in writing.glyphs:
            chances[capital] = chances.get(capital, 0.0) + share * writing.glyphs[glyph]
    if len(text) > 1 and POINT_NAME.fullmatch(text):
        chances[text] = max(writing.confidence, 0.5)
    elif POINT_NAME.fullmatch(text):
        chances.setdefault(text, writing.confidence)
    return chances if sum(chances.values()) >= MIN_CAPITAL_CHANCE else {}


def _distance(box: Box, point: Point, size: float) -> float:
    return (0.6 * gap_to(box, point) + 0.4 * max(0, math.dist(box.center, point) - size / 2)) / size


def _places(skeleton: Skeleton, box: Box, ink: TracedInk, size: float) -> tuple[float, Point]:
    """The best place for a letter's point where the figure has no node, and its cost."""
    options = [(UNATTACHED, box.center)]
    for stroke in skeleton.strokes:
        foot = nearest_on(stroke, box.center)
        cost = _distance(box, foot, size)
        if cost < 1.5:
            dot = ink.dot_in(around(foot, 0.7 * size))
            if dot and skeleton.touches(stroke, dot) and not skeleton.node_near(dot, 0.5 * size):
                options.append((_distance(box, dot, size) + 0.2, nearest_on(stroke, dot)))
        options.append((cost + ON_A_BARE_LINE, foot))
    for blob in ink.blobs:
        side = max(blob.box.width, blob.box.height)
        round_ = blob.area >= 0.6 * side**2 and ink.line_width <= side <= 0.7 * size
        if round_ and gap_to(box, blob.box.center) > 0:
            options.append((_distance(box, blob.box.center, size) + 0.6, blob.box.center))
    return min(options)


def _is_a_stub(skeleton: Skeleton, node: Node, size: float) -> bool:
    if node.dot or node.kind != "end" or not skeleton.is_loose_end(node):
        return False
    beside = (ray.nodes[0] for ray in skeleton.rays[node] if ray.nodes)
    return any(math.dist(node.position, n.position) < LONGEST_STUB * size for n in beside)


def attach_labels(
    skeleton: Skeleton,
    writings: Sequence[Writing],
    leaders: Mapping[Writing, Leader],
    ink: TracedInk,
    size: float,
) -> dict[Writing, Node]:
    """Name the nodes that have a letter, adding those that only their letter shows."""
    chances = {writing: names for writing in writings if (names := _names(writing))}
    letters = list(chances)
    bare = [circle.center for circle in skeleton.rounds if skeleton.center_of(circle) is None]
    nodes = [*skeleton.nodes, *(Node(center, "center") for center in bare)]
    centers = [skeleton.center_of(circle) for circle in skeleton.rounds]
    costs = np.full((len(letters), len(nodes) + 2 * len(letters)), _IMPOSSIBLE)
    places = []
    for row, writing in enumerate(letters):
        box = around(leaders[writing].tip, 1) if writing in leaders else writing.box
        for column, node in enumerate(nodes):
            # What looks like a letter's leader may be a dimension's extension.
            cost = min(
                _distance(box, node.position, size),
                _distance(writing.box, node.position, size) + 0.2,
            )
            spot = min((box, writing.box), key=lambda b: gap_to(b, node.position)).center
            if cost < UNATTACHED:
                cost += KIND_COSTS[node.kind] - DOT_BONUS * node.dot
                cost += BEHIND_A_LINE * skeleton.strokes_between(spot, node.position)
                cost -= BARE_CORNER * (node.kind == "end" and not skeleton.is_loose_end(node))
                cost += STUB * _is_a_stub(skeleton, node, size)
                cost -= CENTER_BONUS * (
                    writing.text == "O" and (node in centers or node.kind == "center")
                )
                costs[row, column] = cost
        cost, place = _places(skeleton, box, ink, size)
        places.append(place)
        costs[row, len(nodes) + row] = cost if cost < UNATTACHED else _IMPOSSIBLE
        capital = min(sum(chances[writing].values()), 1 - 1e-6)
        odds = MISREADING * math.log(capital / (1 - capital))
        costs[row, len(nodes) + len(letters) + row] = min(UNATTACHED, 0.7 + odds)
    chosen = {
        letters[row]: (row, column)
        for row, column in zip(*linear_sum_assignment(costs), strict=True)
        if column < len(nodes) + len(letters)
    }
    attached = {}
    for writing, name in _distinct_names({w: chances[w] for w in chosen}).items():
        row, column = chosen[writing]
        node = nodes[column] if column < len(nodes) else Node(places[row], "label")
        if node not in skeleton.nodes:
            node = skeleton.add(node.position, node.kind)
        if not node.labelled:
            node.name, node.labelled = name, True
            writing.text = writing.text if "(" in writing.text else name
            attached[writing] = node
    for writing in letters:
        if writing not in attached and writing.text in SAME_SHAPE:
            writing.text = writing.text.lower()
    return attached


def _distinct_names(chances: Mapping[Writing, Mapping[str, float]]) -> dict[Writing, str]:
    """The likeliest names with none used twice. A letter that is surely a repeat gets none."""
    writings, names = list(chances), sorted({name for c in chances.values() for name in c})
    costs = np.full((len(writings), len(names) + len(writings)), -math.log(MIN_NAME_CHANCE))
    for row, writing in enumerate(writings):
        for column, name in enumerate(names):
            costs[row, column] = -math.log(chances[writing].get(name, 0.0) + 1e-12)
        costs[row, len(names) :] -= 0 if writing.boxed else 2
    pairs = zip(*linear_sum_assignment(costs), strict=True)
    return {writings[row]: names[column] for row, column in pairs if column < len(names)}


def name_the_rest(skeleton: Skeleton) -> None:
    """Call the points without a letter P1, P2, … in reading order."""
    taken = {
        node.name.translate(str.maketrans("₀₁₂₃₄₅₆₇₈₉", string.digits)) for node in skeleton.nodes
    }
    rows: list[list[Node]] = []
    for node in sorted((n for n in skeleton.nodes if not n.labelled), key=lambda n: n.position.y):
        if not rows or node.position.y - rows[-1][0].position.y > 2 * skeleton.tolerance:
            rows.append([])
        rows[-1].append(node)
    names = (f"P{n}" for n in range(1, 2 * len(skeleton.nodes) + 1) if f"P{n}" not in taken)
    for row in rows:
        for node in sorted(row, key=lambda node: node.position.x):
            node.name = next(names)
