"""Pick one problem from a page, by its number or by a crop, and read it."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from PIL import Image

from geotrace.figure.drafting.scene import bounds, writing_size
from geotrace.figure.figure import Figure
from geotrace.figure.geometry import Box
from geotrace.figure.moving import Move
from geotrace.perception import notes
from geotrace.perception.annotation.boxes import grown, union
from geotrace.perception.parse import parse_survey, parse_views, views_of
from geotrace.perception.survey import PageSurvey, View
from geotrace.processing.loading import ImageSource, first_page
from geotrace.reading import crop_box, rounded
from geotrace.sheets import problems_on

# The margin round a figure that is cut from its page, in heights of its writing.
MARGIN = 1.5


class Choice(NamedTuple):
    """One of a page's problems or figures. `box` is in the page's pixels."""

    label: str
    box: Box
    question: str
    views: Sequence[View]


class Picked(NamedTuple):
    """A figure with its question as `prose`, and the part of the page that it is drawn in."""

    figure: Figure
    picture: Image.Image


class Page:
    """A page of a file, counted from 1, or all or a `crop` of a picture.

    It has `choices` if it holds several problems or figures.
    """

    def __init__(self, source: ImageSource, number: int = 1, crop: Sequence[float] | None = None):
        self.image, letters, self.of = first_page(source, max(number - 1, 0))
        self.number = min(max(number, 1), self.of)
        self.crop = crop_box(crop, self.image.size) if crop else None
        self._survey = PageSurvey(self.image, self.crop, letters)
        self.choices = list(_choices(self._survey))

    def read(self, choice: Choice | None = None, ruler: float | None = None) -> Picked:
        """A choice, or all that there is. A figure with text beside it is cut out of its page."""
        picture = self._survey.picture
        if choice:
            figure = parse_views(choice.views, picture.size, ruler=ruler)
            figure = replace(figure, prose=choice.question)
        else:
            figure = parse_survey(self._survey, ruler=ruler)
        if not is_drawn(figure):
            unwanted = (notes.BLANK, notes.NO_FIGURE) if figure.prose else ()
            figure = replace(figure, notes=tuple(n for n in figure.notes if n not in unwanted))
        elif choice or self.crop or figure.prose:
            figure, picture = _cut_out(figure, picture)
        is_last = not choice or choice.box == self.choices[-1].box
        if is_last and figure.prose and self.number < self.of and not self.crop:
            figure = replace(figure, notes=(*figure.notes, notes.NEXT_PAGE_UNREAD))
        return Picked(rounded(figure), picture)


def is_drawn(figure: Figure) -> bool:
    return bool(figure.points or figure.segments or figure.circles or figure.arcs)


def _choices(survey: PageSurvey) -> Iterator[Choice]:
    if len(survey.problems) < 2 and len(survey.figures) < 2:
        return
    problems = list(problems_on(survey)) if survey.exercises else []
    for number, box, question, views in problems:
        if len(views) < 2:
            yield Choice(number, box, question, views)
        else:
            for count, view in enumerate(views, 1):
                yield Choice(f"{number}, figure {count}", box, question, [view])
    for count, box in enumerate(() if problems else survey.figures, 1):
        label = f"Figure {count}"
        yield Choice(label, survey.given_box(box), survey.prose, views_of(survey, [box]))


def _cut_out(figure: Figure, picture: Image.Image) -> Picked:
    written = [each.box for each in figure.texts] + [each.box for each in figure.unread]
    box = grown(union([bounds(figure), *written]), MARGIN * writing_size(figure))
    box = crop_box([math.floor(side) for side in box], picture.size)
    moved = Move(dx=-box.left, dy=-box.top).figure(figure)
    # A note on what was not read says where that is.
    said = dict(zip(map(str, figure.unread), map(str, moved.unread), strict=True))
    picture = picture.crop(box)
    warnings = tuple(said.get(note, note) for note in figure.notes)
    return Picked(
        replace(moved, width=picture.width, height=picture.height, notes=warnings), picture
    )
