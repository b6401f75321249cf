"""The wording of corrections, and their order: each speaks of the figure as it then stands."""

from __future__ import annotations

import math
import re
from collections.abc import Callable, Collection, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import pairwise
from operator import ne
from typing import NamedTuple

from geotrace.algebra.budget import check_clock
from geotrace.corrections import lines, points, statements
from geotrace.errors import FactError
from geotrace.figure.facts import Fact, parts_of, same_quantity
from geotrace.figure.figure import Figure
from geotrace.figure.grammar import MAX_CHARACTERS, parse_facts, point_name
from geotrace.figure.lettering import COINED, free_letters, renamed
from geotrace.language import read_facts
from geotrace.language.posing import pose

_NAME = r"[A-Z](?:_?[0-9]{1,3}|[₀-₉]{1,3})?['′″’]{0,2}"
_NAMES = rf"(?:{_NAME}[ -]?)+"
_NUMBER = r"[0-9]{1,6}(?:\.[0-9]+)?"
_REMOVE = "(?i:remove|delete)(?: the)?"
_SHOWN_CHARACTERS = 60


class Corrected(NamedTuple):
    """The one figure that drawings and answers follow. `facts` are the user's that still stand, in
    its letters, and `edits` are the other corrections. `respelt` are all the corrections with the
    figure's names for a solution's capitals, so that they mean the same under any question."""

    figure: Figure | None
    facts: tuple[str, ...] = ()
    edits: tuple[str, ...] = ()
    respelt: tuple[str, ...] = ()


def check(text: str, deadline: float = math.inf) -> None:
    """Refuse what is neither a fact nor an edit, without the figure that it is about."""
    if not _command(text):
        read_facts(text, deadline=deadline)


def correct(
    figure: Figure | None,
    corrections: Iterable[str],
    question: str = "",
    deadline: float = math.inf,
) -> Corrected:
    """Apply facts and edits in order.

    Points may be called by the capitals that a solution of the `question` gives them. Raises
    TimeoutError once `time.monotonic()` has passed the deadline.
    """
    texts = list(corrections)
    edits = tuple(_tidy(text) for text in texts if _command(text))
    if figure is None and edits:
        raise FactError(f'"{_short(edits[0])}" corrects a picture, and none was given')
    if figure is None or not texts:
        return Corrected(figure, tuple(texts), respelt=tuple(texts))
    desk, respelt = _Desk(figure, question, deadline), []
    for text in texts:
        check_clock(deadline)
        respelt += desk.respelt(text)
        if not (command := _command(text)):
            desk.state(text)
            continue
        action, match = command
        try:
            action(desk, *match.groups())
        except FactError as error:
            raise FactError(f'cannot do "{_short(match[0])}": {error}') from None
        desk.draw_stated()
    facts = tuple(text for text, _ in desk.stated)
    return Corrected(points.without_strays(desk.figure, figure), facts, edits, tuple(respelt))


def differences(old: Sequence[str], new: Sequence[str], own: Collection[str] = ()) -> list[str]:
    """The corrections that turn one list of facts into another. Where a new fact would replace
    one that is in both lists, that is stated too. The user's `own` facts are never replaced, so
    they are removed.

    >>> differences(["AB = 6"], ["AB = 8"], own=["AB = 6"])
    ['remove AB = 6', 'AB = 8']
    >>> differences(["AB = 6", "AB ⊥ BC"], ["BA = 8", "join AC"])
    ['remove AB ⊥ BC', 'BA = 8', 'join AC']
    >>> differences(["AB = 2x"], ["AB = 2x", "AB = 8"])
    ['AB = 2x', 'AB = 8']
    """
    added = [text for text in new if text not in old]
    stated: list[Fact] = []
    for text in added:
        with suppress(FactError):
            stated += parse_facts(text)

    def is_replaced(text: str) -> bool:
        return any(same_quantity(fact, other) for fact in parse_facts(text) for other in stated)

    theirs = [fact for text in own for fact in read_facts(text)]

    def is_read(text: str) -> bool:
        return not any(fact in theirs for fact in read_facts(text))

    gone = [text for text in old if text not in new and not (is_replaced(text) and is_read(text))]
    kept = [text for text in old if text in new and is_replaced(text) and is_read(text)]
    return [*(f"remove {text}" for text in gone), *kept, *added]


class _Desk:
    """A figure that is being corrected, and the user's facts so far, as text and as read."""

    def __init__(self, figure: Figure, question: str, deadline: float) -> None:
        self.deadline = deadline
        problem = pose(figure, question if question.strip() else "Find x.", (), deadline)
        undrawn = {ring.center for ring in problem.circles} - points.places(figure).keys()
        self.centers = {name: at for name, at in problem.points.items() if name in undrawn}
        letters = tuple(item for item in free_letters(problem).items() if item[0] in problem.points)
        self.figure = replace(figure, rulings=replace(figure.rulings, letters=letters))
        self.stated: list[tuple[str, list[Fact]]] = []
        self.former: dict[str, str] = {}
        self.swapped: tuple[str, str] | None = None

    @property
    def aliases(self) -> dict[str, str]:
        """A point also answers to its capital in a solution, and to the P1 that it once was."""
        lost = self.former.keys() - points.places(self.figure)
        capitals = {letter: name for name, letter in self.figure.rulings.letters}
        return capitals | {name: self.former[name] for name in lost}

    @property
    def own(self) -> list[Fact]:
        return [fact for _, facts in self.stated for fact in facts]

    def point(self, typed: str) -> str:
        """The figure's name for a point."""
        name = point_name(typed)
        self._place_centers([name])
        name = self.aliases.get(name, name)
        if name not in points.places(self.figure):
            known = ", ".join(points.places(self.figure)) or "none"
            raise FactError(f"the figure has no point {name}; it has {known}")
        return name

    def _place_centers(self, names: Iterable[str]) -> None:
        """A centre that was not drawn becomes a point once it is spoken of."""
        for name in names:
            for old in [
                c for c in self.centers if name == point_name(c) or self.aliases.get(name) == c
            ]:
                new = self.former[point_name(old)] = points.next_name(self.figure)
                figure = points.added(self.figure, new, self.centers.pop(old), labelled=False)
                letters = tuple((new if p == old else p, to) for p, to in figure.rulings.letters)
                self.figure = replace(figure, rulings=replace(figure.rulings, letters=letters))

    def respelt(self, text: str) -> list[str]:
        """A correction that is yet to be made, with the figure's names for the capitals in it."""
        drawn = points.places(self.figure)
        names = {new: old for old, new in self.figure.rulings.letters if old in drawn}
        if not (command := _command(text)):
            typed = read_facts(text, self.figure, self.deadline)
            meant = [renamed(fact, names) for fact in typed]
            return [text] if meant == typed else list(map(str, meant))
        action, match = command
        if action is _Desk.add or not match.lastindex or '"' in text:
            return [text]
        start, end = match.span(1 if action is _Desk.rename else match.lastindex)
        whole = match[0]
        named = re.sub(rf"{_NAME}(?![a-z])", lambda m: names.get(m[0], m[0]), whole[start:end])
        is_same = named == whole[start:end] or re.search(r"\b(?:AND|TO|WITH)\b", whole)
        return [text if is_same else whole[:start] + named + whole[end:]]

    def run(self, text: str) -> list[str]:
        return [self.point(name) for name in re.findall(_NAME, text)]

    def facts(self, text: str) -> list[Fact]:
        facts = read_facts(text, self.figure, self.deadline)
        self._place_centers(name for f in facts for part in parts_of(f) for name in part.points)
        return [renamed(fact, self.aliases) for fact in facts]

    def state(self, text: str) -> None:
        facts = self.facts(text)
        is_as_typed = facts == read_facts(text, self.figure, self.deadline)
        self.stated += [(text, facts)] if is_as_typed else [(str(f), [f]) for f in facts]
        for fact in facts:
            self.figure = statements.stated(self.figure, fact, self.own)

    def draw_stated(self) -> None:
        """Take in the facts that were stated before their points had those letters."""
        for fact in self.own:
            if not statements.holds(self.figure, fact):
                self.figure = statements.stated(self.figure, fact, self.own)

    def join(self, text: str) -> None:
        pieces = re.split(r",? (?:AND|TO|WITH) |, ?", text.upper())
        if not all(re.fullmatch(_NAMES, piece) for piece in pieces):
            raise FactError("name two points, as in join AB")
        runs = [self.run(piece) for piece in pieces]
        if min(map(len, runs)) < 2:
            runs = [[name for run in runs for name in run]]
        for run in runs:
            if len(run) < 2:
                raise FactError("name two points, as in join AB")
            for start, end in pairwise(run):
                self.figure = lines.joined(self.figure, start, end)

    def add(self, name: str, x: str, y: str) -> None:
        self.figure = points.added(self.figure, point_name(name), (float(x), float(y)))

    def rename(self, old: str, new: str) -> None:
        old, new = self.point(old), point_name(new)
        # "A is B" has exchanged the two already, so a following "B is A" only repeats it.
        if self.swapped != (new, old):
            self.swapped = (old, new) if new in points.places(self.figure) else None
            self._respell(*points.lettered(self.figure, old, new))

    def remove_letter(self, name: str) -> None:
        self._respell(*points.unlettered(self.figure, self.point(name)))

    def remove_point(self, name: str) -> None:
        name = self.point(name)
        self._shrink(points.removed(lines.without_ends_at(self.figure, name), name))

    def remove_line(self, text: str) -> None:
        run = self.run(text)
        if len(run) < 2:
            raise FactError("name the line by two of its points, as in remove AB")
        for start, end in pairwise(run):
            self._shrink(lines.cut(self.figure, start, end))

    def remove_curve(self, kind: str, text: str | None) -> None:
        names = self.run(text or "")
        self._shrink(lines.without_curve(self.figure, names, is_arc=kind.lower() == "arc"))

    def remove(self, text: str) -> None:
        """Remove a fact, what is said of a measure, or a piece of writing."""
        if (erased := statements.without_writing(self.figure, text.strip('"“”'))) is not None:
            self._shrink(erased)
            return
        try:
            facts = self.facts(text)
        except FactError as error:
            try:
                facts = [renamed(f, self.aliases) for f in parse_facts(f"{text} = 1")]
            except FactError:
                raise error from None
        for fact in facts:
            if fact in self.own and not statements.holds(self.figure, fact):
                self._keep(partial(ne, fact))
            else:
                self._shrink(statements.withdrawn(self.figure, fact))

    def _shrink(self, figure: Figure) -> None:
        """Take a figure with less in it, and let go of the user's facts that it has lost."""
        was, self.figure = self.figure, figure
        self._keep(lambda fact: statements.holds(figure, fact) or not statements.holds(was, fact))

    def _keep(self, stays: Callable[[Fact], bool]) -> None:
        self._restate(lambda facts: [fact for fact in facts if stays(fact)])

    def _respell(self, figure: Figure, names: dict[str, str]) -> None:
        self.figure = figure
        self.former = {old: names.get(new, new) for old, new in self.former.items()}
        self.former |= {old: new for old, new in names.items() if COINED.fullmatch(old)}
        self._restate(lambda facts: [renamed(fact, names) for fact in facts])

    def _restate(self, change: Callable[[list[Fact]], list[Fact]]) -> None:
        before, self.stated = self.stated, []
        for text, facts in before:
            now = change(facts)
            self.stated += [(text, facts)] if now == facts else [(str(f), [f]) for f in now]


# The first pattern that matches the whole of a correction is taken.
COMMANDS: dict[str, Callable[..., None]] = {
    r"(?i:join)(?: points?| lines?| segments?)?\b ?(.*)": _Desk.join,
    rf"(?i:add)(?: point)? ({_NAME}) at \(?({_NUMBER})[, ]+({_NUMBER})\)?": _Desk.add,
    rf"(?i:point )?({_NAME}) is (?:point |called )?({_NAME})": _Desk.rename,
    rf"(?i:rename)(?: point)? ({_NAME})(?: to| as)? ({_NAME})": _Desk.rename,
    rf"{_REMOVE} (?:letter|label) ({_NAME})": _Desk.remove_letter,
    rf"{_REMOVE}(?: point)? ({_NAME})": _Desk.remove_point,
    rf"{_REMOVE}(?: line| segment| side)? ({_NAMES})": _Desk.remove_line,
    rf"{_REMOVE} (circle|⊙|arc) ?({_NAMES})?": _Desk.remove_curve,
    rf"{_REMOVE}(?: fact)? (.+)": _Desk.remove,
}


def _command(text: str) -> tuple[Callable[..., None], re.Match[str]] | None:
    if len(text) <= MAX_CHARACTERS:
        for pattern, action in COMMANDS.items():
            if match := re.fullmatch(pattern, _tidy(text)):
                return action, match
    return None


def _tidy(text: str) -> str:
    return " ".join(text.split()).removesuffix(".")


def _short(text: str) -> str:
    return text if len(text) <= _SHOWN_CHARACTERS else text[:_SHOWN_CHARACTERS] + "…"
