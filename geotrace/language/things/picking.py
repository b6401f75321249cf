"""Pick things out of the picture: by kind, colour, size or place, or by being the one marked."""

from __future__ import annotations

import colorsys
import math
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import takewhile

from geotrace.algebra.expression import (
    Expression,
    Measure,
    Part,
    Unknown,
    angle,
    is_constant,
    number,
    walk,
)
from geotrace.figure import outlines, plane
from geotrace.figure.drawing import Unresolved
from geotrace.figure.facts import Equation, canonical
from geotrace.figure.problem import Run
from geotrace.figure.shapes import corners_of, polygon_outlines, the_polygon
from geotrace.language.discourse import THE_CIRCLE, THE_POLYGON, Discourse, Misfit, only, require
from geotrace.language.lettered.shapes import QUADRILATERALS, state_shape
from geotrace.language.lexicon import COLOURS, PIECES
from geotrace.language.phrases import CORNERS, LARGER, PLACES, SMALLER, Phrase
from geotrace.language.things.sectors import drawn_sectors
from geotrace.language.things.tearing import torn_triangle

# A drawn corner may be meant as a right angle if it is within this many degrees of one, and two
# drawn sides as equal if they differ by under this share.
LOOKS_RIGHT, LOOKS_EQUAL = 6.0, 0.12
# A polygon is shaded if a region's area is within this factor of its own.
FILLS = 1.45
# The hue, in degrees, of each colour.
_HUES = {"red": 0, "orange": 32, "brown": 28, "yellow": 56, "green": 115, "cyan": 185}
_HUES |= {"azure": 195, "blue": 220, "purple": 280, "violet": 280, "pink": 335}
# A colour is grey below this saturation, and is meant by a name within this many degrees of hue.
GREY, NEAR_HUE = 0.08, 45
_PIECING = ("cut", "divide", "split", "connect", "combine", "together")
_MAKING = frozenset(["bend", "into", "form", "make", "enclose", "surround", "pull"])


def pick(state: Discourse, phrase: Phrase) -> Part:
    """The drawn thing of a phrase's kind."""
    if phrase.head == "circle":
        return _pick_circle(state, phrase)
    if phrase.head not in CORNERS and phrase.head != "polygon":
        require(not phrase.words & (LARGER | SMALLER | PLACES))
        part = Part("sector" if phrase.head == "quadrant" else phrase.head)
        if phrase.head == "quadrant":
            state.equate(sector_angle(state, part), number(90))
        return part
    if phrase.head == "triangle" and (mended := torn_triangle(state)):
        state_shape(state, [phrase.head, *phrase.words], mended)
        return mended
    if phrase.has("each") and (alike := _one_of_the_congruent(state, phrase)):
        return alike
    if (
        phrase.has("each")
        and len(_drawn(state, CORNERS.get(phrase.head))) + len(state.polygons) > 1
    ):
        state.warn(f"Only one {phrase.head} was found for “each”.")
    polygon = _pick_polygon(state, phrase)
    state_shape(state, [phrase.head, *phrase.words], polygon)
    return polygon


def _one_of_the_congruent(state: Discourse, phrase: Phrase) -> Part | None:
    """Any will do for "each square", where a group of them is said to be identical."""
    pieces = list(dict.fromkeys(part for r in state.relations("congruent") for part in r.args))
    groups = [each for each in state.phrases if each.plural]
    is_theirs = len({each.head for each in groups}) == 1 and groups[0].head == phrase.head
    is_theirs = is_theirs and not phrase.words & (LARGER | PLACES) - groups[0].words
    return next((part for part in pieces if is_theirs and part in state.bodies), None)


def is_undrawn(state: Discourse, phrase: Phrase) -> bool:
    """Whether a thing is yet to be made out of what the picture shows, and is not in it."""
    before = state.words[max(phrase.start - 4, 0) : phrase.start + 1]
    is_largest = not {"largest", "biggest", "possible"}.isdisjoint(before)
    is_made = phrase.article == "a" and not _MAKING.isdisjoint(before)
    is_made = is_made and not state.says("divide", "split", "cut") or "how_many" in before[-2:]
    others = {p.head for p in state.phrases} - {phrase.head}
    is_new = phrase.article == "a" and bool(others or state.polygons or state.says("this"))
    is_likened = is_new and _is_likened(state, phrase)
    has_size = any(word[0].isdigit() for word in state.words[max(phrase.start - 2, 0) :][:9])
    is_cut_out = is_new and has_size and state.says("cut", "remove") and state.says("from")
    if not (is_largest or is_made or is_likened or is_cut_out or PIECES & {*phrase.nouns}):
        return False
    if phrase.head == "circle":
        return (
            all(ring.ink for ring in state.drawing.rings)
            and not is_cut_out
            or not state.drawing.rings
        )
    if is_likened and not state.drawing.regions or is_largest and "trapezoid" in others:
        return phrase.head in CORNERS and len(polygon_outlines(state.drawing.working)) < 2
    corners = CORNERS.get(phrase.head)
    if not corners or not (state.drawing.rings or polygon_outlines(state.drawing.working)):
        return False
    return not any(_looks_like(state, each, phrase) for each in _drawn(state, corners))


def _is_likened(state: Discourse, phrase: Phrase) -> bool:
    """As in "a square has the same area as the trapezoid"."""
    rest = takewhile(lambda word: word not in ".?", state.words[phrase.start :])
    return {"same", "as"} <= {*rest} and not state.says("connect", "together")


def _drawn(state: Discourse, corners: int | None) -> list[Run]:
    """The polygons that are drawn with so many corners."""
    drawing = state.drawing.working
    if corners in (3, 4):
        return state.drawing.polygons(corners)
    found = [p for p in polygon_outlines(drawing) if corners in (None, len(p))]
    loops = () if found else outlines.faces(drawing, outlines.straight_edges(drawing))
    cells = (corners_of(drawing, [edge.start for edge in loop]) for loop in loops)
    return found or [cell for cell in cells if len(cell) == corners]


def sector_angle(state: Discourse, sector: Part) -> Expression:
    """The angle of the picture's sector, between its two drawn radii."""
    return angle(*drawn_sector(state, sector))


def drawn_sector(state: Discourse, sector: Part) -> Run:
    if sector.names:
        return sector.names
    require(state.drawing.sector)
    return state.drawing.sector


def _pick_circle(state: Discourse, phrase: Phrase) -> Part:
    rings = list(state.drawing.rings)
    taken = {part.names[0] for part in state.circles if part.names}
    if len(rings) < 2 or not phrase.words & (LARGER | SMALLER | PLACES | {"other"}):
        return THE_CIRCLE
    if phrase.has("other"):
        return Part("circle", (only([r for r in rings if r.center not in taken]).center,))
    spots = state.drawing.points
    ranked = _ranked(phrase, [(r.radius, spots[r.center].x, spots[r.center].y) for r in rings])
    return _circle_part(state, rings[ranked[0]].center, rings[ranked[0]].points)


def _circle_part(state: Discourse, center: str, rim: Run) -> Part:
    """A circle by its centre, and by a point on it too if it shares that centre."""
    if sum(ring.center == center for ring in state.drawing.rings) == 1:
        return Part("circle", (center,))
    require(rim)
    return Part("circle", (center, rim[0]))


def _ranked(phrase: Phrase, looks: list[tuple[float, float, float]]) -> list[int]:
    """The order in which things of some sizes and places fit "larger", "left" and the like."""
    for words, axis, sign in (
        (LARGER | {"outer"}, 0, -1),
        (SMALLER | {"inner", "middle"}, 0, 1),
        ({"left"}, 1, 1),
        ({"upper", "top"}, 2, 1),
        ({"lower", "bottom"}, 2, -1),
    ):
        if phrase.words & words:
            return sorted(range(len(looks)), key=lambda i: sign * looks[i][axis])
    return sorted(range(len(looks)), key=lambda i: -looks[i][0])


def _pick_polygon(state: Discourse, phrase: Phrase) -> Part:
    drawing, corners = state.drawing.working, CORNERS.get(phrase.head)
    taken = {canonical(part) for part in state.polygons}
    is_told_apart = phrase.words & (LARGER | SMALLER | PLACES | COLOURS | {"shaded", "unshaded"})
    is_folded = state.says("fold") and phrase.head in QUADRILATERALS
    if not is_told_apart and (original := _before_it_grew(state, phrase)):
        state.warn(f"“The {phrase.head}”, before it was changed, was taken to be {original}.")
        return original
    if not is_told_apart and (joined := _formed_of_the_named(state, phrase)):
        return joined
    if not (is_told_apart or is_folded) and not any(
        CORNERS.get(p.head) and p.head != phrase.head for p in state.phrases
    ):
        try:
            main = Part("polygon", the_polygon(drawing, [phrase.head, *phrase.words]))
        except Unresolved:
            return THE_POLYGON
        if corners in (None, len(main.names)) and canonical(main) not in taken:
            others = [o for o in polygon_outlines(drawing) if len(o) == len(main.names)]
            if len(others) > 1 and not state.says("similar", "congruent"):
                state.warn(f"“The {phrase.head}” was taken to be {main}.")
            return THE_POLYGON if len(others) > 1 and state.says("similar") else main
    found = candidates(state, phrase)
    if phrase.words & (COLOURS | {"shaded"}) and len(found) == 1:
        return Part("polygon", found[0])
    if not phrase.words & (LARGER | SMALLER) or len(found) < 2:
        found = [p for p in found if canonical(Part("polygon", p)) not in taken]
    require(found)
    looks = [(_area(state, p), (c := _middle(state, p)).real, -c.imag) for p in found]
    polygon = Part("polygon", found[_ranked(phrase, looks)[0]])
    is_only = len(found) > 1 and not is_told_apart
    every = range(len(state.drawing.regions))
    if (
        is_only
        and len(shaded := [p for p in found if any(_filling(state, p, every, 1 / FILLS))]) == 1
    ):
        polygon = polygon if state.says("shaded") else Part("polygon", shaded[0])
    # A dashed height or cut makes smaller shapes of the kind, which nobody would call "the".
    solid = [p for p in found if not any(state.drawing.is_dashed(*s) for s in plane.sides(p))]
    is_plain = solid == [polygon.names] and not state.says("divide", "split", "small", "other")
    is_plain = is_plain or is_only and _is_only_dashed_across(state, polygon.names, found)
    # A sheet that is folded holds every other shape that the fold makes.
    is_plain = is_plain or is_folded and all(_covers(state, polygon.names, p) for p in found)
    is_plain = is_plain or is_only and _stands_out(state, polygon.names, found, phrase)
    if len(found) > 1 and not is_plain and not phrase.words & (LARGER | SMALLER | PLACES):
        state.warn(f"“The {phrase.head}” was taken to be {polygon}.")
    return polygon


def _formed_of_the_named(state: Discourse, phrase: Phrase) -> Part | None:
    """In "△ABC and △BCE form a parallelogram", it is the one that has their corners."""
    corners = {name for part in state.polygons for name in part.names}
    sizes = [len(part.names) for part in state.polygons]
    if sizes != [3, 3] or len(corners) != 4 or not state.says("form", "make"):
        return None
    found = [p for p in candidates(state, phrase) if set(p) == corners]
    return Part("polygon", found[0]) if len(found) == 1 else None


def _is_only_dashed_across(state: Discourse, polygon: Run, found: list[Run]) -> bool:
    """Whether the others of a kind are all pieces that a dashed height makes of this one."""
    own = plane.sides(polygon)
    rims = [run for run in state.drawing.runs if any({*side} <= {*run} for side in own)]
    cuts = [
        side
        for piece in found
        for side in plane.sides(piece)
        if not any({*side} <= {*run} for run in rims)
    ]
    is_dashed = all(state.drawing.is_dashed(*side) for side in cuts)
    is_whole = all(_covers(state, polygon, piece) for piece in found)
    return is_dashed and is_whole and not state.says("divide", "split", "cut", "small", "other")


def _before_it_grew(state: Discourse, phrase: Phrase) -> Part | None:
    """A picture of a shape whose side is changed may show it both as it was and as it is."""
    is_changed = state.says("increase", "decrease") and state.says("length", "width", "base")
    if not is_changed or state.polygons or state.says(*_PIECING):
        return None
    found = sorted(candidates(state, phrase), key=lambda polygon: -_area(state, polygon))
    if len(found) < 2:
        return None
    solid = [p for p in found if not any(state.drawing.is_dashed(*s) for s in plane.sides(p))]
    if len(solid) == 1 and state.says("increase"):
        return None
    bare = [p for p in found[1:] if not any(_holds_shading(state, p))]
    return Part("polygon", bare[0] if bare and state.says("increase") else found[0])


def _stands_out(state: Discourse, polygon: Run, found: list[Run], phrase: Phrase) -> bool:
    """Whether the others of a kind are only what lines happen to make, which nobody would call
    "the": it is the whole figure and no one piece rivals it, or it alone is shaded."""
    if (
        state.says("other", "fold")
        or sum(p.head == phrase.head and p.article == "a" for p in state.phrases) > 1
    ):
        return False
    drawing = state.drawing.working
    wholes = [set(outline) for outline in polygon_outlines(drawing)]
    every = range(len(state.drawing.regions))
    shaded = [p for p in found if any(_filling(state, p, every, 1 / FILLS))]
    if wholes == [set(polygon)]:
        loops = outlines.faces(drawing, outlines.straight_edges(drawing))
        cells = [set(corners_of(drawing, [edge.start for edge in loop])) for loop in loops]
        rivals = [p for p in found if p != polygon]
        is_pieced = sum(set(p) in cells for p in rivals) > 1 and not state.says(*_PIECING, "small")
        return not any(p in shaded or set(p) in cells and not is_pieced for p in rivals)
    is_whole = any(set(p) in wholes for p in found)
    return shaded == [polygon] and not is_whole and not state.says("shaded")


def pick_all(state: Discourse, phrase: Phrase) -> list[Part]:
    """The drawn things that a plural means, from left to right."""
    if phrase.head == "circle":
        rings = sorted(state.drawing.rings, key=lambda ring: state.drawing.points[ring.center].x)
        require(len(rings) > 1 and phrase.count in (None, len(rings)))
        return [_circle_part(state, ring.center, ring.points) for ring in rings]
    if phrase.head == "semicircle":
        return [Part("semicircle", ends) for ends in state.drawing.semicircles]
    if phrase.head in ("quadrant", "sector"):
        return drawn_sectors(state, phrase)
    require(phrase.head in CORNERS or phrase.head == "polygon")
    found = sorted(candidates(state, phrase), key=lambda polygon: _area(state, polygon))
    apart: list[Run] = []
    for polygon in found:
        if not any(_covers(state, polygon, other) for other in apart):
            apart.append(polygon)
    if phrase.has("identical", "congruent", "equal") and phrase.count not in (None, len(apart)):
        sizes = [_area(state, polygon) for polygon in found]
        alike = [
            [p for p, s in zip(found, sizes, strict=True) if abs(s / size - 1) < LOOKS_EQUAL]
            for size in sizes
        ]
        apart = next((group for group in alike if len(group) == phrase.count), apart)
    chosen = next((each for each in (apart, found) if phrase.count in (None, len(each))), [])
    require(len(chosen) > 1)
    parts = [Part("polygon", p) for p in sorted(chosen, key=lambda p: _middle(state, p).real)]
    for part in parts:
        state_shape(state, [phrase.head, *phrase.words], part)
    return parts


def pick_separate(state: Discourse) -> list[Part]:
    """The circle, if there is one, and the polygons that stand beside it or each other."""
    outlines = polygon_outlines(state.drawing.working)
    polygons = [Part("polygon", outline) for outline in outlines]
    is_apart = len({name for outline in outlines for name in outline}) == sum(map(len, outlines))
    return [THE_CIRCLE] * (len(state.drawing.rings) == 1) + polygons if is_apart else []


def candidates(state: Discourse, phrase: Phrase) -> list[Run]:
    """The drawn polygons that look as a phrase says."""
    found = _drawn(state, CORNERS.get(phrase.head))
    # A shape may be drawn out of true. But a folded sheet leaves others that are not the sheet.
    is_only = len(found) == 1 and not state.says("fold")
    found = [p for p in found if _looks_like(state, p, phrase)] or found[:is_only]
    if phrase.has("white", "unshaded"):
        every = range(len(state.drawing.regions))
        white = [p for p in found if not any(_filling(state, p, every, 0))]
        filled = [p for p in white if any(_holds_shading(state, p))]
        return [p for p in white if p not in filled] or white
    if phrase.words & (COLOURS | {"shaded"}):
        return [p for p in found if any(_filling(state, p, _regions(state, phrase), 1 / FILLS))]
    return found


def _looks_like(state: Discourse, polygon: Run, phrase: Phrase) -> bool:
    spots = state.drawing.working.at(polygon)
    sides = sorted(abs(a - b) for a, b in plane.sides(spots))
    turns = [plane.turn(*corner) for corner in plane.corners(spots)]
    rights = sum(abs(abs(turn) - 90) < LOOKS_RIGHT for turn in turns)
    is_even = sides[0] > (1 - LOOKS_EQUAL) * sides[-1]
    if phrase.has("right") and not rights or phrase.has("regular", "equilateral") and not is_even:
        return False
    if phrase.has("regular") and len({turn > 0 for turn in turns}) > 1:
        return False
    if len(polygon) == 3 and phrase.has("isosceles"):
        return any(a > (1 - LOOKS_EQUAL) * b for a, b in zip(sides, sides[1:], strict=False))
    if phrase.head not in QUADRILATERALS:
        return True
    a, b, c, d = spots
    parallels = (plane.slant(b - a, c - d) < LOOKS_RIGHT) + (
        plane.slant(d - a, c - b) < LOOKS_RIGHT
    )
    return {
        "square": rights == 4 and is_even,
        "rectangle": rights == 4 and not (is_even and state.says("square")),
        "rhombus": parallels == 2 and is_even,
        "parallelogram": parallels == 2 and not (rights == 4 and state.says("square", "rectangle")),
        "trapezoid": parallels == 1,
        "kite": parallels == 0,
    }[phrase.head]


def _area(state: Discourse, polygon: Run) -> float:
    return abs(plane.signed_area(state.drawing.working.at(polygon)))


def _middle(state: Discourse, polygon: Run) -> complex:
    return sum(state.drawing.working.at(polygon), 0j) / len(polygon)


def _covers(state: Discourse, polygon: Run, other: Run) -> bool:
    return plane.contains(state.drawing.working.at(polygon), _middle(state, other))


def _filling(
    state: Discourse, polygon: Run, regions: Iterable[int], least: float
) -> Iterator[bool]:
    """For each region, whether it lies at a polygon's middle and is about as large."""
    for index in regions:
        region = state.drawing.regions[index]
        rims = [[complex(x, -y) for x, y in rim] for rim in (region.outline, *region.holes)]
        is_inside = sum(plane.contains(rim, _middle(state, polygon)) for rim in rims) % 2 == 1
        share = abs(plane.signed_area(rims[0])) / (_area(state, polygon) or 1)
        yield is_inside and (not least or least < share < 1 / least)


def _holds_shading(state: Discourse, polygon: Run) -> Iterator[bool]:
    """For each region, whether all of its corners are on a polygon or in it."""
    middle, corners = _middle(state, polygon), state.drawing.working.at(polygon)
    grown = [middle + (corner - middle) * (1 + LOOKS_EQUAL / 2) for corner in corners]
    for region in state.drawing.regions:
        yield all(plane.contains(grown, complex(x, -y)) for x, y in region.outline)


def _regions(state: Discourse, phrase: Phrase) -> list[int]:
    """The places, among the picture's regions, of those that have the phrase's colour."""
    regions = state.drawing.regions
    named = sorted(phrase.words & COLOURS)
    found = [i for i, region in enumerate(regions) if named and _is_colour(region.color, named[0])]
    if named and not found:
        require(len({_hue(region.color) // NEAR_HUE for region in regions}) < 2)
    return found or list(range(len(regions)))


def _hue(colour: str) -> float:
    """Degrees round the colour wheel, or less than none for a grey."""
    hue, saturation, _ = colorsys.rgb_to_hsv(*bytes.fromhex(colour[1:]))
    return 360 * hue if saturation >= GREY else -NEAR_HUE


def _is_colour(colour: str, name: str) -> bool:
    if name not in _HUES:
        is_dark = max(bytes.fromhex(colour[1:])) < 80
        return _hue(colour) < 0 and is_dark == (name == "black")
    return _hue(colour) >= 0 and abs(math.remainder(_hue(colour) - _HUES[name], 360)) < NEAR_HUE


def pick_shading(state: Discourse, phrase: Phrase) -> list[Part]:
    """ "The shaded part", "the white square", "the blue triangles"."""
    if phrase.head == "polygon" and len(state.drawing.regions) == 1 and phrase.words & COLOURS:
        return [pick(state, replace(phrase, words=phrase.words - COLOURS))]
    if phrase.head in CORNERS:
        try:
            return pick_all(state, phrase) if phrase.plural else [pick(state, phrase)]
        except Misfit:
            require(phrase.head in ("triangle", "quadrilateral") or not state.drawing.regions)
            polygons = (part for part in dict.fromkeys(state.focus) if part.kind == "polygon")
            alike = [part for part in polygons if len(part.names) == CORNERS[phrase.head]]
            if len(alike) > 1 and not phrase.plural:
                state.warn(f"“The {phrase.head}” was taken to be {alike[0]}.")
                return alike[:1]
            if not state.drawing.regions:
                part = pick(state, Phrase(phrase.head, phrase.words - COLOURS - {"shaded"}))
                state.warn(f"No shading was found, and the {phrase.head} was taken to be {part}.")
                return [part]
    if phrase.head in ("sector", "circular_segment", "semicircle") and not phrase.plural:
        is_shaded = phrase.head == "semicircle" and not phrase.has("white", "unshaded")
        return [Part("shaded" if is_shaded else phrase.head)]
    if phrase.has("white", "unshaded"):
        return [Part("unshaded")]
    chosen = _regions(state, phrase)
    return [
        Part("shaded", () if len(chosen) == len(state.drawing.regions) else tuple(map(str, chosen)))
    ]


def marked(state: Discourse, kind: str) -> list[Expression]:
    """The sides, or the angles, that the picture marks as wanted: by a letter, or by a bare arc."""
    equations = [fact for fact in state.drawing.facts if isinstance(fact, Equation)]
    kinds = ("length", "distance") if kind == "length" else ("angle", "reflex_angle")
    lettered = [
        fact.right if isinstance(fact.right, Unknown) else fact.left
        for fact in equations
        if any(isinstance(node, Measure) and node.kind in kinds for node in walk(fact.left))
        if not is_constant(fact.right) and not isinstance(fact.right, Measure)
    ]
    if lettered or kind == "length" or state.drawing.unknowns:
        return list(dict.fromkeys(lettered))
    measured = {
        p.names[1:2]
        for f in equations
        if isinstance(f.left, Measure) and f.left.kind == "angle"
        for p in f.left.args
    }
    return [angle(*names) for names in state.drawing.arcs if names[1:2] not in measured]
