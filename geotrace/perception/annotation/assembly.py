"""Puts the figure together."""

from __future__ import annotations

from PIL import Image

from geotrace.figure.figure import Figure, NamedPoint
from geotrace.figure.trace import Trace
from geotrace.perception.annotation.findings import Findings
from geotrace.perception.annotation.marks import attach_marks
from geotrace.perception.annotation.measures import attach_dimensions, attach_measures
from geotrace.perception.annotation.recognition import Recognizer, load_recognizer
from geotrace.perception.annotation.regions import find_regions
from geotrace.perception.annotation.scene import Scene, read_scene
from geotrace.perception.annotation.spelling import quantity_of
from geotrace.perception.annotation.statements import attach_line_names, attach_statements

# Writing that is attached to nothing is kept only if it was read at least this surely.
LEGIBLE = 0.5


def annotate(image: Image.Image, trace: Trace, recognizer: Recognizer | None = None) -> Figure:
    """The figure of a trace. The RGB image is dark on light, and the trace is in its pixels."""
    if not (trace.segments or trace.circles or trace.arcs):
        return Figure(*image.size, strokes=trace.strokes)
    scene = read_scene(image, trace, recognizer or load_recognizer())
    findings = plain_findings(scene)
    attach_measures(scene, findings)
    attach_marks(scene, findings)
    loose = [w for w in scene.writings if w not in findings.texts and w.confidence >= LEGIBLE]
    for writing in loose:
        findings.place(writing, "other")
    skeleton = scene.skeleton
    nodes = sorted(skeleton.nodes, key=lambda n: (not n.labelled, len(n.name), n.name))
    return Figure(
        *image.size,
        points=tuple(
            NamedPoint(n.name, float(n.position.x), float(n.position.y), n.labelled) for n in nodes
        ),
        segments=skeleton.joined_segments(),
        circles=trace.circles,
        arcs=trace.arcs,
        facts=tuple(findings.facts),
        texts=tuple(findings.texts[w] for w in scene.writings if w in findings.texts),
        marks=tuple(findings.marks),
        regions=find_regions(scene.ink, skeleton.strokes, [w.box for w in scene.writings]),
        doubts=tuple(findings.doubts),
        strokes=trace.strokes,
        notes=tuple(
            f'"{writing.text}" was read, but not what it measures; add that as a fact'
            for writing in loose
            if quantity_of(writing.text)
        ),
    )


def plain_findings(scene: Scene) -> Findings:
    """All the writing whose meaning does not take the scorer to decide."""
    findings = Findings()
    for writing, node in scene.labels.items():
        findings.place(writing, "label", (node.name,))
    attach_line_names(scene, findings)
    attach_statements(scene, findings)
    attach_dimensions(scene, findings)
    return findings
