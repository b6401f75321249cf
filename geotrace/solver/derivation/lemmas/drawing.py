"""What the arguments of lemmas draw: the lines that they speak of, and points of their own."""

from __future__ import annotations

import re
from dataclasses import replace
from itertools import count

from geotrace.figure import plane
from geotrace.figure.problem import Run
from geotrace.solver.derivation.naming import Additions
from geotrace.solver.derivation.sketch import Sketch

# An argument writes {G=AB,CD} where it first speaks of G, the point at which AB and CD meet.
_CROSSING = re.compile(r"\{(\w)=(\w\w),(\w\w)\}")
_POINTS = re.compile(r"\{(\w+)\}")
_OUTLINE = re.compile(r"\{(\w\w)\}|△\{(\w+)\}")


class ArgumentLines:
    """The points and lines that one solution's arguments add. The sketch is left as it is."""

    def __init__(self, sketch: Sketch) -> None:
        self._sketch = sketch
        self._names: dict[Run, str] = {}
        self._segments: list[Run] = []

    def said(self, text: str, letters: dict[str, str]) -> str:
        """A line of an argument in the figure's points. `letters` gains those that it defines."""
        for letter, *lines in _CROSSING.findall(text):
            letters[letter] = self._crossing(tuple(letters[each] for each in "".join(lines)))
        text = _CROSSING.sub(r"{\1}", text)
        for outline in map("".join, _OUTLINE.findall(text)):
            self._segments += plane.sides([letters[each] for each in outline])
        return _POINTS.sub(lambda found: "".join(letters[each] for each in found[1]), text)

    def added_to(self, additions: Additions) -> Additions:
        points = {name: parents for parents, name in self._names.items()}
        reaches = [(name, parent) for name, parents in points.items() for parent in parents]
        return replace(
            additions,
            points={**additions.points, **points},
            segments=tuple(dict.fromkeys((*additions.segments, *reaches, *self._segments))),
        )

    def _crossing(self, parents: Run) -> str:
        sketch = self._sketch
        there = sketch.point_at(plane.meet(*(sketch.at[name] for name in parents)))
        if there is not None and there not in sketch.made:
            return there
        taken = {*sketch.at, *self._names.values()}
        free = next(name for n in count(1) if (name := f"P{n}") not in taken)
        return self._names.setdefault(parents, free)
