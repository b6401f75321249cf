"""Puts a textbook figure together: a scene, a look, ink, marks and writing."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from itertools import count
from random import Random

from PIL import Image

from geotrace.dataset_builders.sample import Sample
from geotrace.dataset_builders.scene import SAME, Scene
from geotrace.dataset_builders.textbook import clutter, composite, curved, marks, straight, writing
from geotrace.dataset_builders.textbook.draft import Draft
from geotrace.dataset_builders.textbook.look import BLACK, Look, choose_look
from geotrace.dataset_builders.textbook.page import TextbookPage, degrade
from geotrace.figure.figure import Figure, NamedPoint, Region
from geotrace.figure.geometry import Arc, Box, Circle
from geotrace.figure.plane import as_point, towards, unit
from geotrace.figure.trace import Trace

# A kind of scene: its weight among textbook figures and among exam figures, and the most
# constructions that are added to it.
SCENES: dict[Callable[[Random], Scene], tuple[float, float, int]] = {
    straight.triangle: (16, 14, 4),
    straight.cevians: (4, 4, 1),
    straight.similar_triangles: (6, 7, 2),
    straight.quadrilateral: (14, 13, 4),
    straight.with_height: (6, 0.5, 0),
    straight.polygon: (4, 1.5, 2),
    straight.pair: (6, 1, 0),
    straight.transversals: (6, 6, 1),
    straight.between_parallels: (1.5, 5, 1),
    straight.ruler_and_set_square: (0.1, 3, 0),
    straight.bearings: (0.2, 0.8, 0),
    straight.rays: (1.5, 2.5, 1),
    straight.number_line: (0.2, 2.5, 0),
    straight.folded: (0.3, 3.5, 1),
    straight.rotated: (1, 2.5, 1),
    straight.stepped: (1.5, 0.3, 0),
    straight.shadows: (1, 3, 0),
    curved.chords: (7, 13, 2),
    curved.inscribed_angle: (2, 6, 2),
    curved.inscribed_polygon: (4, 7, 3),
    curved.radii: (4, 1, 2),
    curved.bisected_chord: (3, 4, 2),
    curved.tangents: (6, 7, 3),
    curved.tangent_at_point: (1.5, 3, 2),
    curved.circumscribed_polygon: (2, 1.5, 2),
    curved.semicircle: (0.5, 2.5, 1),
    curved.arch: (0.3, 1.2, 0),
    curved.sector: (2.5, 1.5, 1),
    curved.several_circles: (2.5, 1.2, 1),
    curved.circles_in_box: (0.7, 0.1, 0),
    curved.rounded: (1.8, 0.3, 0),
    curved.arbelos: (0.5, 0.2, 0),
    composite.tiles: (0, 0, 1),
    composite.skyline: (0, 0, 0),
    composite.squares: (0, 0, 0),
    composite.quarter_circles: (0, 0, 1),
}
# On worksheets these weights replace a textbook's.
WORKSHEET_WEIGHTS: dict[Callable[[Random], Scene], float] = {
    straight.triangle: 28,
    straight.stepped: 3,
    curved.sector: 7,
    curved.rounded: 4,
    curved.arbelos: 2,
    curved.circles_in_box: 2.5,
    curved.several_circles: 4,
    composite.tiles: 4,
    composite.skyline: 5,
    composite.squares: 4,
    composite.quarter_circles: 5,
}
# Points and lines keep this share of the figure's size apart; any closer and no reader could
# tell them from one another.
LEGIBLE = 0.055
ALPHABET = "ABCDEFGHJKLMNPQRSTUVWXYZ"


def draw_textbook(seed: int, index: int, worksheet: bool = False) -> Sample:
    """Figure number `index` of the series `seed`: even ones as in a textbook, odd as in an exam.
    With `worksheet`, any is drawn in the looser styles of worksheets, contests and the web."""
    rng = Random(f"textbook {seed} {index}")
    exam = index % 2 == 1 and not worksheet
    weights = {build: row[exam] for build, row in SCENES.items()}
    weights |= WORKSHEET_WEIGHTS if worksheet else {}
    build = rng.choices(list(weights), list(weights.values()))[0]
    scene = _scene(build, rng, exam)
    if worksheet and not scene.fills and rng.random() < 0.15:
        composite.shade_triangles(scene, rng)
    look = choose_look(rng, exam, bool(scene.fills), worksheet)
    scene = _pose(scene, look, rng)
    draft = _name_points(scene, look, rng)
    _ink(draft)
    if len(draft.runs) == 1 and not scene.rounds and draft.chance(0.2, 0.6):
        clutter.notch_points(draft)
    else:
        _dot_points(draft)
    if build is straight.shadows or draft.chance(0, 0.02):
        for add in (clutter.hatch_ground, clutter.draw_scenery, clutter.draw_scenery):
            if draft.chance(0.2, 0.4):
                add(draft)
    if draft.only_on_worksheets(0.03):
        clutter.hatch_ground(draft)
    _annotate(draft)
    if draft.only_on_worksheets(0.04):
        clutter.point_north(draft)
    return _finish(draft)


def _scene(build: Callable[[Random], Scene], rng: Random, exam: bool) -> Scene:
    scene = build(rng)
    while not ((scene.lines or scene.points) and scene.legible(LEGIBLE)):
        scene = build(rng)
    most = SCENES[build][2]
    for _ in range(rng.randint(0, most + (most > 0)) if exam else rng.randint(-most, most)):
        richer = scene.moved()
        straight.elaborate(richer, rng)
        if richer.legible(LEGIBLE):
            scene = richer
    return scene


def _pose(scene: Scene, look: Look, rng: Random) -> Scene:
    """Turn the scene and bring it to pixels. Most printed figures keep their base at the bottom."""
    angle = rng.choices(
        [0, 180, rng.choice([90, 270]), rng.uniform(0, 360), rng.uniform(-2, 2)],
        [72, 6, 6, 11, 5] if look.exam or look.worksheet else [56, 12, 10, 22, 0],
    )[0]
    mirrored = rng.random() < 0.5
    scene = scene.moved(towards(angle + 180 * mirrored), flip=not mirrored)
    low, high = scene.bounds()
    wide = (high - low).real > 1.7 * (high - low).imag
    scale = look.size * (1.25 if wide else 1) / scene.size
    return scene.moved(scale, complex(rng.random(), rng.random()))


def _name_points(scene: Scene, look: Look, rng: Random) -> Draft:
    nodes = scene.nodes()
    lettered = []
    if rng.random() < (0.93 if look.exam else 0.3 if scene.fills else 0.65 - 0.2 * look.worksheet):
        lettered = list(scene.points)
        tips = [end for line in scene.lines for end in (line.start, line.end)]
        ends_too = rng.random() < (0.6 if look.exam else 0.15)
        for node in nodes[len(lettered) :]:
            wanted = ends_too if any(abs(node - tip) < SAME for tip in tips) else rng.random() < 0.4
            if wanted and all(abs(node - other) > look.em for other in lettered):
                lettered.append(node)
    lettered = lettered[:14]
    start = rng.choice([0, 0, 0, rng.randrange(len(ALPHABET))] if look.exam else [0, *range(18)])
    letters = list(ALPHABET[start:] + ALPHABET[:start])
    names: dict[complex, str] = {}
    for point in lettered:
        central = any(abs(point - curve.center) < SAME for curve in scene.rounds)
        if central and "O" not in names.values() and rng.random() < (0.95 if look.exam else 0.3):
            names[point] = "O"
        elif len(names) > 2 and rng.random() < 0.03:
            names[point] = letters.pop(0).replace("P", "O") + rng.choice("′′₁₂")
        else:
            names[point] = letters.pop(rng.choice([0, 0, 0, 0, 1, rng.randrange(len(letters))]))
    spare = (f"P{number}" for number in count(1))
    names |= {node: next(spare) for node in nodes if node not in names}
    arrowheads = rng.random() < (0.04 if look.exam else 0.3 if look.worksheet else 0.9)
    return Draft(scene, look, TextbookPage(look), rng, nodes, names, lettered, arrowheads)


def _ink(draft: Draft) -> None:
    scene, look, page, rng = draft.scene, draft.look, draft.page, draft.rng
    for outlines in scene.fills:
        page.fill(outlines)
    for curve in scene.rounds:
        page.stroke(curve.path(), look.weight, look.ink, curve.dashed)
    head = look.em * rng.uniform(0.5, 0.75)
    overdrawn, uneven = draft.chance(0.03, 0.06), draft.chance(0.03, 0.25)
    for line in scene.lines:
        step = unit(line.end - line.start) * head / 2 * draft.arrowheads
        ends = [line.start + step * line.arrows[0], line.end - step * line.arrows[1]]
        weight = look.weight * (rng.uniform(1.6, 3.2) if overdrawn and rng.random() < 0.3 else 1)
        weight *= rng.uniform(0.7, 1.3) if uneven else 1
        page.stroke(ends, weight, look.dash_ink if line.dashed else look.ink, line.dashed)
    for run in draft.runs if draft.arrowheads else ():
        for tip, tail, pointed in zip(
            (run.start, run.end), (run.end, run.start), run.arrows, strict=True
        ):
            if pointed:
                draft.note("head", draft.arrowhead(tip, unit(tip - tail), head, look.ink))


def _dot_points(draft: Draft) -> None:
    scene, look, rng = draft.scene, draft.look, draft.rng
    radius = rng.uniform(1.3, 2.4) if look.exam else look.em * rng.uniform(0.13, 0.22)
    color = rng.choice([look.ink, look.ink, BLACK])
    radius *= rng.uniform(1, 2) if draft.only_on_worksheets(0.3) else 1
    everywhere, centers = draft.chance(0.1, 0.06, 0.15), draft.chance(0.9, 0.6)
    for point in scene.points:
        through = [run for run in draft.runs if run.holds(point)]
        rims = [curve for curve in scene.rounds if curve.holds(point)]
        central = any(abs(point - curve.center) < SAME for curve in scene.rounds)
        bare = len(through) + len(rims) == 0 or len(draft.runs) + len(scene.rounds) == 1
        if everywhere or bare or (central and (centers or len(through) == 1)):
            draft.dot(point, max(radius, look.weight * 1.2), color)


def _annotate(draft: Draft) -> None:
    rng = draft.rng
    for mark, textbook, exam, worksheet in (
        (marks.mark_right_angles, 0.9, 0.45, 0.55),
        (marks.mark_equal_lengths, 0.4, 0.01, 0.25),
        (marks.mark_equal_angles, 0.25, 0.02, 0.15),
        (marks.mark_parallels, 0.35, 0, 0.35),
    ):
        if draft.chance(textbook, exam, worksheet):
            mark(draft)
    writing.write_letters(draft)
    open_lines = any(any(run.arrows) for run in draft.runs)
    if open_lines and draft.chance(0.4, 0.7):
        writing.name_lines(draft)
    measures = writing.Measures(rng, draft.look.size, draft.look.worksheet)
    if not open_lines and draft.chance(0.4, 0.02, 0.3):
        for _ in range(rng.choice([1, 1, 2, 3])):
            writing.write_dimension(draft, measures)
    if draft.chance(*((0.4, 0.7) if open_lines else (0.08, 0.1 if draft.lettered else 0.8))):
        writing.number_angles(draft, rng.randint(1, 4 if draft.look.exam else 10))
    if draft.chance(0.45, 0.05, 0.55):
        writing.write_angles(draft, measures, rng.randint(1, 2 if draft.look.exam else 4))
    for add in (writing.write_reflex_angle, writing.mark_bare_angle):
        if draft.only_on_worksheets(0.08):
            add(draft)
    if draft.chance(0.35 if open_lines else 0.65, 0.04):
        writing.write_lengths(draft, measures, rng.randint(1, 5))
    for curve in draft.scene.rounds:
        if curve.sweep == 360 and draft.chance(0.35, 0, 0.1):
            writing.write_arc(draft, measures, curve)
    if draft.chance(0.05, 0.02, 0.15):
        writing.write_aside(draft)


def _finish(draft: Draft) -> Sample:
    frame = draft.page.frame(draft.rng)
    picture = draft.page.print(frame, draft.rng)
    if draft.chance(0, 0.2):
        picture = clutter.watermark(picture, draft)
    picture = degrade(picture, draft.look.exam, draft.rng)
    origin = complex(frame.left, frame.top)
    scene = draft.scene.moved(shift=-origin)

    def shifted(box: Box) -> Box:
        return Box(
            box.left - frame.left,
            box.top - frame.top,
            box.right - frame.left,
            box.bottom - frame.top,
        )

    segments = tuple(
        (run if draft.arrowheads else replace(run, arrows=(False, False))).segment()
        for run in scene.runs()
    )
    shapes = [curve.shape() for curve in scene.rounds]
    circles = tuple(shape for shape in shapes if isinstance(shape, Circle))
    arcs = tuple(shape for shape in shapes if isinstance(shape, Arc))
    symbols = tuple(replace(symbol, box=shifted(symbol.box)) for symbol in draft.symbols)
    rings = [[tuple(map(as_point, outline)) for outline in fill] for fill in scene.fills]
    figure = Figure(
        int(frame.width),
        int(frame.height),
        points=tuple(
            NamedPoint(name, *as_point(node - origin), node in draft.lettered)
            for node, name in draft.names.items()
        ),
        segments=segments,
        circles=circles,
        arcs=arcs,
        facts=tuple(draft.facts),
        texts=tuple(replace(text, box=shifted(text.box)) for text in draft.texts),
        marks=tuple(draft.marks),
        regions=tuple(
            Region(outline, tuple(holes), "#" + bytes(draft.look.fill).hex())
            for outline, *holes in rings
        ),
    )
    return Sample(Image.fromarray(picture), Trace(segments, circles, arcs, symbols), figure)
