"""Attaches measures and angle numbers to their segments, angles and arcs."""

from __future__ import annotations

import math
import re
from collections.abc import Mapping

import numpy as np

from geotrace.algebra.expression import Measure, Pi, Unknown, angle, apply, walk
from geotrace.figure.facts import Equation
from geotrace.figure.geometry import Segment, polar
from geotrace.perception.annotation.boxes import gap_to
from geotrace.perception.annotation.candidates import Target, angle_number, candidates_for
from geotrace.perception.annotation.findings import Findings
from geotrace.perception.annotation.scene import ARC_RADII, ParsedScene
from geotrace.perception.annotation.scorer import chances
from geotrace.perception.annotation.skeleton import Bow, Skeleton, Span, Wedge
from geotrace.perception.annotation.spelling import QUERY, WrittenMeasure, quantity_of
from geotrace.perception.annotation.writing import Writing
from geotrace.perception.assignment import linear_sum_assignment

# A part less likely than this does not get the measure, and one at least this likely, as a share
# of the chosen part's chance, is offered to the solver as an alternative.
MIN_CHANCE = 0.02
RIVAL_SHARE = 0.15
MAX_RIVALS = 2
# A length that the scorer gives to nothing goes to a free side whose middle it faces: within this
# share of the side's length from that middle, and this many heights of a capital from the side.
FACING, FURTHEST_FROM_SIDE = 0.25, 4.0
# Likewise an angle goes to an arc whose middle is within this many heights of a capital.
BY_ITS_ARC = 2.5
# A length within this share of a radius from an unlettered centre is nearer the diameter's middle.
BY_THE_CENTRE = 0.25
# One within this share of the diameter from its middle can be meant for nothing else.
AT_THE_CENTRE = 0.05
# A dashed line is drawn to be measured. It has a length that is this many times nearer to it than
# to any solid rival.
NEARER = 1.5
# A letter and its value, such as "a = 8", stand where a measure would.
_NAMED = re.compile("^[a-zα-ω] = ")


def open_measures(scene: ParsedScene, findings: Findings) -> dict[Writing, WrittenMeasure]:
    """The measures of length and angle that are not attached yet."""
    used = "".join(writing.text for writing in scene.writings)
    spare = (letter for letter in "xyzwvu" if letter not in used)
    measures = {}
    for writing in scene.writings:
        quantity = quantity_of(_NAMED.sub("", writing.text))
        if writing not in findings.texts and quantity and not quantity.is_area:
            tree = Unknown(next(spare, "t")) if quantity.tree == QUERY else quantity.tree
            measures[writing] = quantity._replace(tree=tree)
    return measures


def attach_measures(scene: ParsedScene, findings: Findings) -> None:
    """Give each measure its likeliest part, and no part two measures."""
    measures = open_measures(scene, findings)
    likely = {w: chances(found) for w, found in candidates_for(scene, measures).items()}
    chosen = _assigned(measures, likely)
    if strays := _stray_names(scene, measures, chosen):
        for writing in strays:
            likely[writing] = {t: p for t, p in likely[writing].items() if not isinstance(t, Wedge)}
        chosen = _assigned(measures, likely)
    for writing, quantity in measures.items():
        if writing in chosen or _NAMED.match(writing.text):
            continue
        options = _arced_angles(scene, writing) if quantity.unit in ("", "°") else {}
        if not options and quantity.unit != "°" and (quantity.value or quantity.unit):
            options = _faced_sides(scene, writing)
        likely[writing] = {part: w for part, w in options.items() if part not in chosen.values()}
        if likely[writing]:
            chosen[writing] = max(likely[writing], key=likely[writing].__getitem__)
    taken = {_slot(measures[writing], target) for writing, target in chosen.items()}
    for writing, target in chosen.items():
        quantity, odds = measures[writing], likely[writing]
        rivals = [
            rival
            for rival in sorted(odds, key=lambda t: -odds[t])  # noqa: B023
            if _slot(quantity, rival) not in taken and odds[rival] >= RIVAL_SHARE * odds[target]
        ]
        if isinstance(target, Span) and writing not in scene.leaders:
            target, rivals = _plainest(scene, writing, target, rivals)
        diameter = isinstance(target, Span) and _diameter_instead(scene.skeleton, writing, target)
        if diameter and (diameter, False) not in taken:
            is_central = abs(diameter.segment.fraction_of(writing.box.center) - 0.5) < AT_THE_CENTRE
            target, rivals = diameter, [target] * (not is_central)
        if isinstance(target, Span) and quantity.expression == "α":
            writing.text, quantity = "a", quantity._replace(tree=Unknown("a"))
        target, *rivals = (_right_way_round(scene, quantity, t) for t in (target, *rivals))
        facts = [_fact(quantity, part) for part in (target, *rivals[:MAX_RIVALS])]
        if findings.state(*facts, unit=quantity.unit):
            role = "angle_name" if _is_name(quantity, target) else "measure"
            findings.place(writing, role, target.names)  # type: ignore[arg-type]
            if isinstance(target, Wedge):
                findings.angles[target] = quantity
    for writing, quantity in measures.items():
        if _NAMED.match(writing.text):
            letter = Pi() if writing.text[0] == "π" else Unknown(writing.text[0])
            findings.state(Equation(letter, quantity.tree), unit=quantity.unit)
            if writing not in findings.texts:
                findings.place(writing, "measure")


def _plainest(
    scene: ParsedScene, writing: Writing, span: Span, rivals: list[Target]
) -> tuple[Target, list[Target]]:
    """A length's part and its rivals, less those that no draughtsman would mean."""
    box, spans = writing.box, [each for each in (span, *rivals) if isinstance(each, Span)]

    def off_middle(each: Span) -> float:
        return abs(each.segment.fraction_of(box.center) - 0.5)

    def gap(each: Span) -> float:
        return gap_to(box, each.segment.at(each.segment.fraction_of(box.center)))

    central = [each for each in spans if off_middle(each) < AT_THE_CENTRE]
    for whole in central:
        # Where circles touch a side, the stretch between two of them is not what is measured.
        is_touched = all(n.kind == "touch" and not n.labelled and not n.dot for n in span[:2])
        if is_touched and {*span[:2]} <= {*whole.inner}:
            return whole, [each for each in rivals if each != whole]
    for height in (each for each in spans if each.dashed and off_middle(each) < FACING):
        others = [each for each in spans if each != height]
        is_nearest = all(not o.dashed and gap(o) > NEARER * gap(height) for o in others)
        if others and is_nearest and gap(height) < scene.size:
            return height, [each for each in rivals if each not in spans]
    if span in central and not any(node.labelled for node in span.inner):
        ends = {*span[:2], *span.inner}
        halves = [s for s in spans if {*s[:2]} < ends and off_middle(s) > 0.5 - AT_THE_CENTRE]
        return span, [each for each in rivals if each not in halves]
    return span, rivals


def _diameter_instead(skeleton: Skeleton, writing: Writing, radius: Span) -> Span | None:
    """The drawn diameter that a radius is half of, if its measure stands by the centre."""
    for circle, rim in zip(skeleton.rounds, skeleton.rims, strict=True):
        center = skeleton.center_of(circle)
        if center not in radius[:2] or center.labelled:
            continue
        tip = radius.end if radius.start is center else radius.start
        if Segment(center.position, tip.position).fraction_of(writing.box.center) >= BY_THE_CENTRE:
            continue
        for span in (s for index in range(len(skeleton.runs)) for s in skeleton.spans(index)):
            is_diameter = span.inner == (center,) and {span.start, span.end} <= {*rim}
            if is_diameter and tip in span[:2]:
                return span
    return None


def _slot(quantity: WrittenMeasure, target: Target) -> tuple[Target, bool]:
    """An angle has room for a number as well as a measure."""
    return target, _is_name(quantity, target)


def _assigned(
    measures: Mapping[Writing, WrittenMeasure], likely: Mapping[Writing, Mapping[Target, float]]
) -> dict[Writing, Target]:
    odds = [{_slot(q, t): p for t, p in likely[w].items()} for w, q in measures.items()]
    slots = list({slot: 0 for own in odds for slot, chance in own.items() if chance >= MIN_CHANCE})
    costs = np.full((len(measures), len(slots) + len(measures)), -math.log(MIN_CHANCE))
    for row, own in zip(costs, odds, strict=True):
        row[: len(slots)] = [-math.log(own.get(slot, 0.0) + 1e-9) for slot in slots]
    columns = linear_sum_assignment(costs)[1]
    return {w: slots[c][0] for w, c in zip(measures, columns, strict=True) if c < len(slots)}


def _stray_names(
    scene: ParsedScene, measures: Mapping[Writing, WrittenMeasure], chosen: Mapping[Writing, Target]
) -> list[Writing]:
    """A lone number among others like it that are lengths is a length too, unless it is a 1 in an
    arc."""
    names = {w: t for w, t in chosen.items() if isinstance(t, Wedge) and _is_name(measures[w], t)}
    lengths = [w for w, t in chosen.items() if isinstance(t, Span) and angle_number(measures[w])]
    is_odd = len(names) == 1 and len(lengths) >= 2
    return [
        writing
        for writing, wedge in names.items()
        if is_odd and (measures[writing].value != 1 or not scene.arc_radius(wedge))
    ]


def _arced_angles(scene: ParsedScene, writing: Writing) -> dict[Target, float]:
    """The angles whose arc some writing stands at the middle of, each with a weight."""
    weights: dict[Target, float] = {}
    for node in scene.skeleton.nodes:
        if gap_to(writing.box, node.position) <= (ARC_RADII[-1] + BY_ITS_ARC) * scene.size:
            for wedge in scene.skeleton.wedges(node):
                if radius := scene.arc_radius(wedge):
                    gap = gap_to(writing.box, polar(node.position, radius, wedge.bisector))
                    weights[wedge] = math.exp(-2 * gap / scene.size)
    return {wedge: w for wedge, w in weights.items() if w >= math.exp(-2 * BY_ITS_ARC)}


def _faced_sides(scene: ParsedScene, writing: Writing) -> dict[Target, float]:
    """The sides whose middle some writing faces, each with a weight."""
    skeleton, center = scene.skeleton, writing.box.center
    weights: dict[Target, float] = {}
    for span in (s for index in range(len(skeleton.runs)) for s in skeleton.spans(index)):
        fraction = span.segment.fraction_of(center)
        foot = span.segment.at(fraction)
        gap, off_middle = gap_to(writing.box, foot) / scene.size, abs(fraction - 0.5)
        is_faced = gap <= FURTHEST_FROM_SIDE and off_middle <= FACING
        if is_faced and not skeleton.strokes_between(center, foot):
            weights[span] = math.exp(-gap - 3 * off_middle / FACING)
    return weights


def _right_way_round(scene: ParsedScene, quantity: WrittenMeasure, target: Target) -> Target:
    """An angle or the rest of its turn: its value tells which, or else its arc."""
    if not isinstance(target, Wedge) or _is_name(quantity, target):
        return target
    if quantity.value is not None:
        return target.rest if (quantity.value > 180) != (target.sweep > 180) else target
    has_arc_outside = not scene.arc_radius(target) and scene.arc_radius(target.rest)
    return target.rest if has_arc_outside and not target.rest.inner else target


def _is_name(quantity: WrittenMeasure, target: Target) -> bool:
    return isinstance(target, Wedge) and angle_number(quantity) is not None


def _fact(quantity: WrittenMeasure, target: Target) -> Equation:
    value, measure = quantity.tree, target.measure
    if _is_name(quantity, target):
        return Equation(angle(str(value)), measure)
    if isinstance(target, Wedge) and target.sweep > 180:
        return Equation(apply("-", 360, measure), value)
    # Degrees are not written with π, so that is an arc's length even with no unit.
    # So is a bare s, by custom.
    is_length = quantity.unit not in ("", "°") or Pi() in walk(value)
    if isinstance(target, Bow) and (is_length or value == Unknown("s") and not quantity.unit):
        return Equation(Measure("arc_length", measure.args), value)
    return Equation(measure, value)
