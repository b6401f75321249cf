"""State and withdraw a figure's facts."""

from __future__ import annotations

from collections.abc import Callable, Collection
from dataclasses import replace
from functools import partial

from geotrace.algebra.units import bare
from geotrace.corrections.showing import Showing, squeezed
from geotrace.errors import FactError
from geotrace.figure import plane
from geotrace.figure.facts import Fact, parts_of, same_quantity, stated_value, with_sides
from geotrace.figure.figure import Doubt, Figure
from geotrace.figure.statement import Statement, facts_in
from geotrace.solver.construction.assumptions import IN_LINE
from geotrace.solver.resolving.misfit import misfit


def holds(figure: Figure, fact: Fact) -> bool:
    return fact in _facts(figure)


def stated(figure: Figure, fact: Fact, own: Collection[Fact]) -> Figure:
    """The figure with a fact in place of what was read about the same quantity, and no doubt of it.

    The user's `own` facts replace none of each other. One about points that the picture lacks is
    no part of the figure.
    """
    names = {name for part in parts_of(fact) for name in part.points}
    if not (names <= {point.name for point in figure.points} and _can_be_stored(fact)):
        return figure
    is_same = partial(_same, Showing(figure), fact)
    kept = [old for old in _facts(figure) if old != fact and (old in own or not is_same(old))]
    return _with_facts(figure, [*kept, fact], is_same)


def withdrawn(figure: Figure, fact: Fact) -> Figure:
    """The figure without a fact, or else without what it says of the same quantity. One that
    the solver might assume from the drawing can be withdrawn too."""
    facts, showing = _facts(figure), Showing(figure)
    gone = [old for old in facts if old == fact] or [f for f in facts if _same(showing, fact, f)]
    gone = gone or [fact] * _may_be_assumed(figure, fact)
    if not gone:
        raise FactError(f"the figure has no such fact; it has {'; '.join(figure.facts) or 'none'}")
    denied = tuple(dict.fromkeys([*figure.rulings.denied, *map(Statement.of, gone)]))
    figure = replace(figure, rulings=replace(figure.rulings, denied=denied))
    return without(figure, gone.__contains__)


def _may_be_assumed(figure: Figure, fact: Fact) -> bool:
    """Whether a fact is of the figure's points, gives no size but a right angle's, and is drawn."""
    spots = plane.to_spots({point.name: point.position for point in figure.points})
    names = {name for part in parts_of(fact) for name in part.points}
    value = stated_value(fact)
    is_size = value is not None and squeezed(str(value[1])) != "90"
    return (
        bool(names)
        and names <= spots.keys()
        and not is_size
        and _can_be_stored(fact)
        and misfit(with_sides(fact, lambda side: bare(side, {})), spots) < 2 * IN_LINE
    )


def without(figure: Figure, goes: Callable[[Fact], bool]) -> Figure:
    return _with_facts(figure, [fact for fact in _facts(figure) if not goes(fact)], goes)


def without_writing(figure: Figure, words: str) -> Figure | None:
    """The figure without a piece of writing and the fact that it gave, or None if it has none."""
    words, showing = squeezed(words), Showing(figure)
    unread = [each for each in figure.unread if each.text and squeezed(each.text) == words]
    texts = [t for t in figure.texts if t.role != "label" and squeezed(t.text) == words]
    if unread:
        texts = [text for text in texts if text.role == "other"]
    elif len(texts) > 1:
        raise FactError(f"that is written {len(texts)} times; remove its fact instead")
    if not (texts or unread):
        return None
    given = [fact for fact in _facts(figure) if showing.writing_of(fact) in texts]
    figure = without(figure, given.__contains__)
    return replace(
        figure,
        texts=tuple(text for text in figure.texts if text not in texts),
        unread=tuple(each for each in figure.unread if each not in unread),
        notes=tuple(note for note in figure.notes if note not in map(str, unread)),
    )


def _with_facts(figure: Figure, facts: list[Fact], is_settled: Callable[[Fact], bool]) -> Figure:
    """The figure with these facts drawn in it. No doubt is left about any that `is_settled`."""
    spelt = {read[0]: text for text in figure.facts if len(read := _read(text)) == 1}

    def is_open(text: str) -> bool:
        return not any(map(is_settled, _read(text)))

    doubts = (
        Doubt(doubt.fact, tuple(filter(is_open, doubt.alternatives)))
        for doubt in figure.doubts
        if is_open(doubt.fact)
    )
    return replace(
        Showing(figure).changed(_facts(figure), facts),
        facts=tuple(spelt.get(fact) or Statement.of(fact) for fact in facts),
        doubts=tuple(doubt for doubt in doubts if doubt.alternatives),
    )


def _same(showing: Showing, first: Fact, second: Fact) -> bool:
    return same_quantity(showing.plain(first), showing.plain(second))


def _facts(figure: Figure) -> list[Fact]:
    return [fact for text in figure.facts for fact in _read(text)]


def _read(text: str) -> list[Fact]:
    return facts_in(text, keep_units=True)


def _can_be_stored(fact: Fact) -> bool:
    """A fact about "the longest side", say, has no spelling in a figure's facts."""
    try:
        return len(_read(str(fact))) == 1
    except FactError:
        return False
