"""From a picture to a Figure."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import fields, replace
from typing import Any

from PIL import Image

from geotrace.figure.figure import Figure
from geotrace.figure.geometry import Box
from geotrace.figure.trace import Trace
from geotrace.perception import memory, notes
from geotrace.perception.annotation import annotate
from geotrace.perception.annotation.boxes import union
from geotrace.perception.darkness import hollowed
from geotrace.perception.dashes import with_dashes_apart
from geotrace.perception.plausibility import is_figure
from geotrace.perception.snapping import snap_to_ink
from geotrace.perception.survey import PageSurvey, View
from geotrace.perception.tracing import find_parser

# Longer sides, in pixels, at which one figure is worked on, and all the figures of a page.
FIGURE_SIDE, FIGURES_SIDE = 900, 1400
Parsing = str | tuple[Any, Any] | None


def figure_view(image: Image.Image, crop: Box | None = None) -> tuple[View | None, str]:
    """The figure alone, as print, or None if there is no ink; and the running text beside it."""
    survey = PageSurvey(image, crop)
    view = survey.view_of(union(survey.figures)) if survey.figures else None
    return view and view.within(FIGURE_SIDE), survey.prose


def parse_image(image: Image.Image, *, crop: Box | None = None, **options: Any) -> Figure:
    """Read an RGB picture's figure. Coordinates are the whole picture's, with `crop` too."""
    return parse_survey(PageSurvey(image, crop), **options)


def parse_survey(survey: PageSurvey, **options: Any) -> Figure:
    """All that is on a page, with a note if that is several figures or problems."""
    figure = parse_views(views_of(survey, survey.figures), survey.picture.size, **options)
    said = list(figure.notes)
    if survey.prose and said == [notes.BLANK]:
        said = [notes.NO_FIGURE]
    if len(survey.figures) > 1:
        said.insert(0, notes.several_figures([survey.given_box(box) for box in survey.figures]))
    elif len(survey.problems) > 1:
        said.insert(0, notes.several_problems(len(survey.problems)))
    if survey.has_perspective:
        said.append(notes.FLATTENED)
    return replace(figure, prose=survey.prose, notes=tuple(said))


def views_of(survey: PageSurvey, boxes: Sequence[Box]) -> list[View]:
    """A view of each figure, and last, if there are several, one of them all."""
    views = [view.within(FIGURE_SIDE) for box in boxes if (view := survey.view_of(box))]
    if len(views) > 1 and (whole := survey.view_of(union(boxes))):
        views.append(whole.within(FIGURES_SIDE))
    return views


def parse_views(
    views: Sequence[View],
    size: tuple[int, int],
    *,
    ruler: float | None = None,
    parser: Parsing = None,
    snap: bool = True,
) -> Figure:
    """Each figure is traced at its own size. They are annotated together, so that no two points
    get one name."""
    memory.release_now_and_then()
    tracer = find_parser(parser)
    if not views:
        return Figure(*size, notes=(notes.BLANK,))
    whole, traces = views[-1], []
    for view in views[:-1] or views:
        pixels = hollowed(view.pixels)
        trace = tracer.trace(Image.fromarray(pixels), ruler)
        if snap and not is_figure(pixels, trace):
            continue
        trace = snap_to_ink(pixels, trace) if snap else trace
        traces.append(trace if view is whole else view.into(whole).trace(trace))
    if not traces:
        return Figure(*size, notes=(notes.NO_FIGURE,))
    trace = Trace(*(sum((getattr(t, part.name) for t in traces), ()) for part in fields(Trace)))
    figure = replace(annotate(Image.fromarray(whole.pixels), trace), strokes=trace.strokes)
    figure = with_dashes_apart(figure, whole.pixels) if snap else figure
    return replace(whole.back.figure(figure), width=size[0], height=size[1])
