"""Keep a figure's writing and marks in step with its facts."""

from __future__ import annotations

import re
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace

from geotrace.algebra.expression import Measure, angle, is_constant, length, number, walk
from geotrace.figure.drafting.scene import writing_size
from geotrace.figure.drawing import Drawing
from geotrace.figure.facts import Equation, Fact, Relation, parts_of
from geotrace.figure.figure import Figure, Mark, Text
from geotrace.figure.geometry import Box
from geotrace.figure.moving import Move
from geotrace.figure.problem import Given, Run
from geotrace.language.pictured import problem_of
from geotrace.language.posing import by_rays
from geotrace.solver import captioning
from geotrace.solver.resolved import Premise

_ANGLES = ("angle", "reflex_angle", "arc")


def squeezed(writing: str) -> str:
    """A measure without what varies between a picture's spelling and a fact's.

    >>> squeezed("(2x − 5)°"), squeezed("2x - 5")
    ('2x-5', '2x-5')
    """
    return re.sub(r"[\s°()]", "", writing).replace("−", "-")


class Showing:
    """Which writing and which marks of a figure stand for which facts."""

    def __init__(self, figure: Figure) -> None:
        self.figure = figure
        self.drawing = Drawing(problem_of(figure))

    def plain(self, fact: Fact) -> Fact:
        """One spelling for an angle, and for the square corner of two lines."""
        if isinstance(fact, Relation) and fact.kind == "perpendicular":
            for mark in self._marks_for(fact):
                fact = Equation(angle(*mark.points), number(90))
        return by_rays(self.drawing, fact)

    def changed(self, old: Sequence[Fact], new: Sequence[Fact]) -> Figure:
        """The figure as it is drawn once its facts have changed."""
        figure = self.figure
        stale = {text: f for f in old if f not in new and (text := self.writing_of(f))}
        lost = {key for fact in old for key in self._keys(fact)}
        lost -= {key for fact in new for key in self._keys(fact)}
        figure = replace(
            figure,
            texts=tuple(text for text in figure.texts if text not in stale),
            marks=tuple(mark for mark in figure.marks if self._key(mark) not in lost),
        )
        for fact in (fact for fact in new if fact not in old):
            figure = self._marked(figure, fact)
            if isinstance(fact, Equation) and (words := _words(fact)):
                place = next((t for t, was in stale.items() if self._alike(was, fact)), None)
                figure = self._written(figure, fact, words, place)
        return figure

    def writing_of(self, fact: Fact) -> Text | None:
        """The measure that gave a fact: the one that says its value, at its part if several do."""
        if not isinstance(fact, Equation) or _is_between_parts(fact):
            return None
        names = {name for part in parts_of(fact) for name in part.points}
        value = squeezed(str(fact.right))
        texts = [text for text in self.figure.texts if text.role == "measure"]
        saying = [t for t in texts if squeezed(t.text.rpartition("=")[2]) == value]
        subject = self._subject(_points(fact.left))
        at_it = [t for t in texts if subject and self._subject(t.points) == subject]
        saying.sort(key=lambda text: (text not in at_it, len(names ^ set(text.points))))
        found = [text for text in saying if text in at_it] or at_it or saying
        return found[0] if found else None

    def _alike(self, first: Fact, second: Fact) -> bool:
        one, other = (
            {frozenset(part.names) for part in parts_of(self.plain(fact))}
            for fact in (first, second)
        )
        return one == other

    def _subject(self, names: Run) -> Hashable:
        """One name for a segment, or for an angle; and none for anything else."""
        if len(names) == 2:
            return frozenset(names)
        if len(names) not in (1, 3) or not self.drawing.spots.keys() >= set(names):
            return None
        fact = by_rays(self.drawing, Equation(angle(*names), number(0)))
        names = next(parts_of(fact)).names
        return min(names, names[::-1])

    def _key(self, mark: Mark) -> Hashable:
        names = mark.points
        if mark.kind == "parallel":
            return mark.kind, frozenset(self.drawing.line_through(*names) or names)
        if mark.kind == "right_angle" and len(names) == 3:
            arms = (names[:2], names[1:])
            return mark.kind, frozenset(self.drawing.line_through(*arm) or arm for arm in arms)
        return mark.kind, self._subject(names)

    def _keys(self, fact: Fact) -> Iterator[Hashable]:
        """The marks that would show a fact, and the arc that an angle's measure may have."""
        yield from map(self._key, self._marks_for(fact))
        if isinstance(fact, Equation) and fact.right != number(90):
            angles = (part.points for part in parts_of(fact) if part.kind == "angle")
            yield from (("angle", self._subject(names)) for names in angles)

    def _marks_for(self, fact: Fact) -> list[Mark]:
        if isinstance(fact, Equation):
            fact = by_rays(self.drawing, fact) if len(_points(fact.left)) == 1 else fact
        return list(captioning.marks_of([Premise(fact, Given(fact, "user"))], self.drawing.lines))

    def _marked(self, figure: Figure, fact: Fact) -> Figure:
        """Parts that are equal to marked ones get as many ticks, and others one more than any."""
        marks = self._marks_for(fact)
        drawn = {self._key(mark): mark.count for mark in figure.marks}
        counts = [drawn[key] for key in map(self._key, marks) if key in drawn]
        added = []
        for mark in (mark for mark in marks if self._key(mark) not in drawn):
            used = [m.count for m in figure.marks if m.kind == mark.kind != "right_angle"]
            added.append(replace(mark, count=counts[0] if counts else max(used, default=0) + 1))
        return replace(figure, marks=(*figure.marks, *added))

    def _written(self, figure: Figure, fact: Equation, words: str, place: Text | None) -> Figure:
        """Write a measure over the one that it replaces, or claim it, or find it room."""
        plain = self.plain(fact) if len(_points(fact.left)) == 1 else fact
        names = _points(plain.left) if isinstance(plain, Equation) else ()
        if place:
            label, sign, _ = place.text.rpartition("= ")
            box = _resized(place.box, len(label + sign + words) / max(len(place.text), 1))
            text = replace(place, text=label + sign + words, box=box)
            return replace(figure, texts=(*figure.texts, text))
        for unread in (u for u in figure.unread if squeezed(u.text) == squeezed(words)):
            others = [t for t in figure.texts if (t.role, t.text) != ("other", unread.text)]
            return replace(
                figure,
                texts=(*others, Text(unread.text, unread.box, "measure", names)),
                unread=tuple(each for each in figure.unread if each is not unread),
                notes=tuple(note for note in figure.notes if note != str(unread)),
            )
        if len(names) < 2:
            return figure
        scale = captioning.WRITING / writing_size(figure)
        small = Move(xx=scale, yy=scale).figure(figure)
        given = Equation((angle if len(names) == 3 else length)(*names), fact.right)
        captioned = captioning.with_measures(small, [Premise(given, Given(given, "user"))])
        for text in captioned.texts[len(small.texts) :]:
            box = _resized(text.box, len(words) / len(text.text))
            text = Text(words, Move(xx=1 / scale, yy=1 / scale).box(box), "measure", names)
            figure = replace(figure, texts=(*figure.texts, text))
        return figure


def _words(fact: Equation) -> str:
    """What a picture would write for a fact: nothing, if that is a mark's job."""
    if _is_between_parts(fact):
        return ""
    kinds = {node.kind for node in walk(fact.left) if isinstance(node, Measure)}
    words = str(fact.right).removesuffix("°")
    if not kinds & set(_ANGLES) or "π" in words:
        return words
    if words == "90" and kinds == {"angle"}:
        return ""
    return f"({words})°" if " " in words else words + "°" * is_constant(fact.right)


def _is_between_parts(fact: Equation) -> bool:
    return any(parts_of(fact.right))


def _points(side: object) -> Run:
    """The points of a plain length or angle."""
    if isinstance(side, Measure) and side.kind in ("length", "angle"):
        return side.args[0].points
    return ()


def _resized(box: Box, widening: float) -> Box:
    half = box.width * widening / 2
    return Box(box.center.x - half, box.top, box.center.x + half, box.bottom)
