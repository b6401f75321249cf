"""A picture as a flat page of print, with its problems and figures found but not yet traced."""

from __future__ import annotations

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np
from PIL import Image

from geotrace.figure.geometry import Box
from geotrace.figure.moving import Move
from geotrace.perception.annotation.boxes import grown, window
from geotrace.perception.flattening import flattened, quarter_turns, tilt_of
from geotrace.perception.layout.blots import PageInk
from geotrace.perception.layout.directions import Directions, applied, directions_in
from geotrace.perception.layout.exercises import Exercise, split_page
from geotrace.perception.layout.lists import Count
from geotrace.perception.layout.sorting import cut_out, lay_out
from geotrace.perception.layout.wording import ASKS
from geotrace.perception.page import as_print, deepened, ink_box, shrunk, undithered
from geotrace.perception.polarity import without_badges, without_dark_screen
from geotrace.processing.pdf import Letter

# A page is worked on at a longer side of this many pixels, or if it is long, at this many in all.
PAGE_SIDE, PAGE_PIXELS = 2400, 4_000_000
# A photo has perspective if no turn and scale brings its sheet's corners this near, in diagonals.
LEAST_PERSPECTIVE = 0.005
LEAST_WORDS = 5  # that must be read on a page for it to stay turned


@dataclass(frozen=True)
class View:
    """Part of a picture, perhaps smaller or turned, and the move back to the picture's pixels."""

    pixels: np.ndarray
    back: Move = Move()

    def showing(self, pixels: np.ndarray, move: Move) -> View:
        """A view of this one, where `move` takes the new pixels to its own."""
        return View(pixels, _move(_matrix(self.back) @ _matrix(move)))

    def cropped(self, box: Box) -> View:
        rows, columns = window(box)
        pixels = np.ascontiguousarray(self.pixels[rows, columns])
        return self.showing(pixels, Move(dx=columns.start, dy=rows.start))

    def within(self, side: int) -> View:
        small = shrunk(self.pixels, side)
        down, across = (self.pixels.shape[axis] / small.shape[axis] for axis in (0, 1))
        return self.showing(small, Move(xx=across, yy=down))

    def turned(self, degrees: float) -> View:
        """Anticlockwise, on white paper that is large enough to lose no corner."""
        height, width = self.pixels.shape[:2]
        turn = np.vstack([cv2.getRotationMatrix2D((0, 0), degrees, 1), (0, 0, 1)])
        reach = _mapped(Box(0, 0, width, height), turn)
        turn[:2, 2] = -reach.left, -reach.top
        size = math.ceil(reach.width), math.ceil(reach.height)
        white = 255, 255, 255
        pixels = cv2.warpAffine(
            self.pixels, turn[:2], size, flags=cv2.INTER_CUBIC, borderValue=white
        )
        return self.showing(pixels, _move(np.linalg.inv(turn)))

    def into(self, other: View) -> Move:
        """The move from this view's pixels to another's."""
        return _move(np.linalg.inv(_matrix(other.back)) @ _matrix(self.back))


class PageSurvey:
    """`opening` is what stands before the first numbered problem, and `exercises` are those. Their
    boxes are in the pixels of `page`. `picture` is what figures' coordinates refer to: the one
    given, unless its perspective was taken out. `last` is the last number of the page before,
    and the paper `goes_on` if another page follows."""

    def __init__(
        self,
        image: Image.Image,
        crop: Box | None = None,
        letters: Sequence[Letter] = (),
        last: Count | None = None,
        goes_on: bool = False,
    ) -> None:
        self._place = last, goes_on
        self.picture, self.has_perspective = image, False
        # From the pixels of `picture` to those of the one given.
        self._to_given = np.eye(3)
        view = self._flat(View(without_dark_screen(undithered(np.asarray(image)))))
        if crop is not None:
            inside = _mapped(crop, np.linalg.inv(self._to_given @ _matrix(view.back)))
            part = view.cropped(inside)
            view = part if part.pixels.size else View(np.asarray(image)).cropped(crop)
        height, width = view.pixels.shape[:2]
        view = view.within(
            max(PAGE_SIDE, round(max(height, width) * math.sqrt(PAGE_PIXELS / height / width)))
        )
        self.page = View(as_print(view.pixels), view.back)
        page, ink = self.page, PageInk(self.page.pixels)
        if turns := quarter_turns(ink):
            upright = page.turned(90 * turns)
            self._lay_out(upright, PageInk(upright.pixels), ())
            # Hatching, too, may look like lines of letters.
            if len(re.findall("[a-z]{3,}", self.prose)) >= LEAST_WORDS:
                return
            self.page = page
        self._lay_out(page, ink, letters)

    def _flat(self, view: View) -> View:
        found = flattened(view.pixels)
        if found is None:
            return view
        pixels, back = found
        height, width = pixels.shape[:2]
        corners = np.array([0, width, width + 1j * height, 1j * height])
        seen = _points(corners.view(float).reshape(-1, 2), back) @ (1, 1j)
        turn, shift = np.polyfit(corners, seen, 1)
        if abs(turn * corners + shift - seen).max() >= LEAST_PERSPECTIVE * math.hypot(
            width, height
        ):
            turn = min(1.0, self.picture.width / width, self.picture.height / height)
            shift = (complex(*self.picture.size) - turn * corners[2]) / 2
            self.has_perspective = True
        move = Move(
            *map(float, (turn.real, -turn.imag, shift.real, turn.imag, turn.real, shift.imag))
        )
        if self.has_perspective:
            self._to_given = back @ np.linalg.inv(_matrix(move))
            self.picture = Image.fromarray(
                cv2.warpAffine(pixels, _matrix(move)[:2], self.picture.size)
            )
        return View(pixels, move)

    def _lay_out(self, page: View, ink: PageInk, letters: Sequence[Letter]) -> None:
        if tilt := tilt_of([blot.box for blot in ink.lettering]):
            page = page.turned(tilt)
            ink = PageInk(page.pixels)
        if (plain := without_badges(page.pixels, ink.unit)) is not page.pixels:
            ink = PageInk(plain)
        onto = _move(np.linalg.inv(_matrix(page.back)))
        placed = [] if self.has_perspective else [c._replace(box=onto.box(c.box)) for c in letters]
        self._plain, self._ink, self._layout = plain, ink, lay_out(ink, placed)
        self.exercises: list[Exercise] = []
        if self._layout is None:
            whole = Box(0, 0, *self.page.pixels.shape[1::-1])
            self.opening = Exercise(None, whole, [], [whole])
        else:
            self.page = page
            self.opening, self.exercises = split_page(self._layout, ink.unit, *self._place)

    @property
    def figures(self) -> list[Box]:
        return [box for each in (self.opening, *self.exercises) for box in each.all_figures]

    @property
    def prose(self) -> str:
        """The one question without its number, or all of several with theirs."""
        problems = self.problems
        if len(problems) == 1:
            return " ".join([*self._leading_into(problems[0]), problems[0].text]).strip()
        texts = [] if problems else [self.opening.text]
        for exercise in problems:
            shared = directions_in(exercise.instruction.lines) if exercise.instruction else []
            texts += [*(each.text for each in shared), f"{exercise.number}.", exercise.text]
        return " ".join(filter(None, texts))

    @property
    def problems(self) -> list[Exercise]:
        """The exercises, without the start of another that a screenshot happened to take in."""
        whole = [each for each in self.exercises if each.all_figures or ASKS.search(each.text)]
        return whole if len(whole) == 1 else self.exercises

    def _leading_into(self, problem: Exercise) -> list[str]:
        """What stands above the only problem and bears on it."""
        directions: Directions[Box] = Directions()
        for preamble in self.opening.preambles:
            directions.open(preamble, self.exercises[0].count, is_alone=True)
        for exercise in self.exercises[: self.exercises.index(problem) + 1]:
            directions.reach(exercise.count)
            for preamble in exercise.preambles:
                directions.open(preamble, exercise.count, is_alone=True)
            if exercise.instruction:
                directions.instruct(exercise.instruction.lines, [])
        return applied(directions.in_force, problem.text, bool(self.figures))

    def view_of(self, box: Box) -> View | None:
        """The figure in a box, as print with no text; or None if there is no ink."""
        view = self.page
        if self._layout is not None:
            pixels = view.pixels
            if self._plain is not pixels:
                # The ink knows nothing of a dark bar that reaches into the figure's margin.
                pixels = self._plain.copy()
                pixels[window(box)] = view.pixels[window(box)]
            box = grown(box, self._ink.unit)
            pixels = as_print(cut_out(pixels, self._ink, self._layout, box))
            view = View(deepened(pixels), view.cropped(box).back)
        inked = ink_box(view.pixels)
        return view.cropped(inked) if inked else None

    def given_box(self, box: Box) -> Box:
        """Where a box of the page is in the picture that was given, in whole pixels."""
        box = _mapped(grown(box, self._ink.unit / 2), self._to_given @ _matrix(self.page.back))
        return Box(*np.clip(np.round(box), 0, self.picture.size * 2).astype(int).tolist())


def _matrix(move: Move) -> np.ndarray:
    return np.reshape([*move, 0.0, 0.0, 1.0], (3, 3))


def _move(matrix: np.ndarray) -> Move:
    return Move(*matrix[:2].ravel().tolist())


def _points(points: np.ndarray, matrix: np.ndarray) -> np.ndarray:
    return np.asarray(cv2.perspectiveTransform(points[None].astype(float), matrix)[0])


def _mapped(box: Box, matrix: np.ndarray) -> Box:
    """The box round a box's corners, once they are moved."""
    corners = _points(np.array([(x, y) for x in box[::2] for y in box[1::2]]), matrix)
    return Box(*corners.min(0).tolist(), *corners.max(0).tolist())
