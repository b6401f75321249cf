"""Puts the figure together."""

from __future__ import annotations

import math
import re
from dataclasses import replace

from PIL import Image

from geotrace.figure.figure import Figure, NamedPoint, Unread
from geotrace.figure.geometry import Box
from geotrace.figure.trace import Trace
from geotrace.perception.annotation.dimensions import attach_dimensions
from geotrace.perception.annotation.findings import Findings
from geotrace.perception.annotation.leftovers import find_guides, unread_curves, unread_lines
from geotrace.perception.annotation.marks import attach_marks
from geotrace.perception.annotation.measures import attach_measures
from geotrace.perception.annotation.recognition import Recognizer, load_recognizer
from geotrace.perception.annotation.regions import find_regions
from geotrace.perception.annotation.scene import ParsedScene, read_scene
from geotrace.perception.annotation.skeleton import Node
from geotrace.perception.annotation.spelling import quantity_of
from geotrace.perception.annotation.statements import (
    attach_axis_names,
    attach_coordinates,
    attach_line_names,
    attach_statements,
)
from geotrace.perception.annotation.writing import Writing

# Writing that is attached to nothing is kept only if it was read at least this surely.
LEGIBLE = 0.5
# A dot that the parser did not box has a radius of at least this many line widths, and a pixel.
DOT = 1.25


def annotate(image: Image.Image, trace: Trace, recognizer: Recognizer | None = None) -> Figure:
    """The figure of a trace. The RGB image is dark on light, and the trace is in its pixels."""
    if not (trace.segments or trace.circles or trace.arcs):
        return Figure(*image.size, strokes=trace.strokes)
    scene = read_scene(image, trace, recognizer or load_recognizer())
    findings = plain_findings(scene)
    attach_measures(scene, findings)
    attach_marks(scene, findings)
    loose = [w for w in scene.writings if w not in findings.texts]
    unread = [Unread("measure", w.box, w.text) for w in loose if _may_be_measure(w)]
    for writing in loose:
        if writing.confidence >= LEGIBLE or writing.boxed and len(writing.text) > 1:
            findings.place(writing, "other")
    skeleton, ink = scene.skeleton, scene.ink
    written = [w for w in scene.writings if w in findings.texts]
    guides = find_guides(scene, [w.box for w in written], findings.marked)
    curves = unread_curves(scene, guides, [w.box for w in written])
    regions, shading = find_regions(scene)
    nodes = sorted(skeleton.nodes, key=lambda n: (not n.labelled, len(n.name), n.name))
    return Figure(
        *image.size,
        points=tuple(
            NamedPoint(n.name, float(n.position.x), float(n.position.y), n.labelled, _dot(scene, n))
            for n in nodes
        ),
        segments=skeleton.joined_segments(),
        circles=trace.circles,
        arcs=trace.arcs,
        facts=tuple(findings.facts),
        texts=tuple(replace(findings.texts[w], color=ink.colour_in(w.box)) for w in written),
        marks=tuple(findings.marks),
        regions=regions,
        doubts=tuple(findings.doubts),
        strokes=trace.strokes,
        notes=tuple(map(str, unread)),
        guides=tuple(guides),
        unread=(*unread, *(unread_lines(scene, guides) or curves), *shading),
        line_width=ink.line_width,
        line_color=ink.colour_in(Box(0, 0, *image.size), ink.band & ink.mask),
    )


def _may_be_measure(writing: Writing) -> bool:
    """A measure, a statement of one, or a garbled number with a unit."""
    value = writing.text.rpartition(" = ")[2]
    if quantity_of(value):
        return writing.confidence >= LEGIBLE or len(value) > 1
    return bool(re.search(r"\d.*(°|[cdm]m|ft)|\d m$", value))


def _dot(scene: ParsedScene, node: Node) -> float:
    """The radius of a point's disc, or 0. Lines that meet make a blot too, but no round one."""
    ink = scene.ink
    radius = ink.dot_radius(node.position, ink.line_width + 1)
    is_tip = any(
        arrow and math.dist(end, node.position) <= scene.skeleton.tolerance
        for s in scene.skeleton.segments
        for arrow, end in zip(s.arrows, (s.start, s.end), strict=True)
    )
    return radius if node.dot or (radius >= DOT * ink.line_width + 1 and not is_tip) else 0.0


def plain_findings(scene: ParsedScene) -> Findings:
    """All the writing whose meaning does not take the scorer to decide."""
    findings = Findings()
    for writing, node in scene.labels.items():
        findings.place(writing, "label", (node.name,))
    attach_line_names(scene, findings)
    attach_axis_names(scene, findings)
    attach_coordinates(scene, findings)
    attach_statements(scene, findings)
    attach_dimensions(scene, findings)
    return findings
