"""Tie each use to its shape, and find what "how many" and "how much" ask for."""

from __future__ import annotations

from itertools import pairwise

from geotrace.algebra.expression import (
    Expression,
    Part,
    Unknown,
    apply,
    is_constant,
    substitute,
    walk,
)
from geotrace.algebra.units import AREA, LENGTH, MONEY, TIME, Dimension
from geotrace.figure.facts import Equation, parts_of, sides_of
from geotrace.language.cases import Slot, placeholders
from geotrace.language.chart import rule
from geotrace.language.discourse import Discourse, Misfit, Things, only, require
from geotrace.language.lexicon import CORDS, COVERINGS, PIECES
from geotrace.language.phrases import SHADES, Phrase
from geotrace.language.things.bodies import body_of, give_count, kind_of
from geotrace.language.things.owners import embody
from geotrace.language.uses import (
    densities,
    joining,
    largest,
    outlines,
    overlaps,
    portions,
    prices,
    rearranging,
    roads,
    slices,
    surfaces,
    tilings,
    whole_rectangles,
)
from geotrace.language.uses.ledger import (
    BORDER,
    CORD,
    COST,
    DISTANCE,
    DURATION,
    LAPS,
    NUMBER,
    PACE,
    REST,
    SPARE,
    define,
    measure,
    of_all,
    regions,
    settle,
)

_TAKING = ("from", "off", "out", "remove", "in", "into", "along", "half", "through", "except")
_USES = (
    *(portions.share_out, largest.fit_the_largest, slices.fold_a_circle, slices.halve_a_circle),
    *(roads.lay_roads, surfaces.lay_border, slices.take_slices, surfaces.cut_out, slices.slice_up),
    *(
        overlaps.lay_over,
        joining.join_midpoints,
        tilings.wind_round,
        tilings.assemble,
        joining.put_together,
    ),
    *(densities.spread, rearranging.unroll_circle, rearranging.pull_frame),
    *(rearranging.recut, rearranging.scale_up, whole_rectangles.choose_whole_sides),
    outlines.take_the_short_cut,
    *(surfaces.cover_floor, outlines.set_posts, outlines.travel, outlines.bend_cord, prices.charge),
)


@rule(
    "fragment",
    "how_many [full] <thing>",
    "[{find ; what is}] [total|greatest|maximum|minimum] number of <thing>",
    cost=0.1,
)
def _how_many(state: Discourse, things: Things) -> None:
    """Tiles are counted by their shape, and bags or posts by what each does."""
    thing = only(things)
    require(not state.story and not state.goals)
    is_invented = isinstance(thing, Part) and set(thing.names) <= set(state.invented)
    require(not state.drawing.points or is_invented or isinstance(thing, Phrase))
    if isinstance(thing, Phrase) and not PIECES & set(thing.nouns):
        require(thing.plural or thing.nouns[0] in ("sheep", "cattle"))
        state.owe("number")
    else:
        piece = embody(state, thing, "side" if state.says("side") else "length")
        require(
            piece in state.bodies and not is_constant(state.bodies[piece].count or Unknown("n"))
        )
        give_count(state, piece, None)
        state.owe("cover")
    state.ask(NUMBER.of(state))


def implied_goal(state: Discourse, kind: Dimension | None, start: int) -> Expression:
    """What "how many square metres" or "how much fencing" asks for, from a word on."""
    is_counting = state.words[start] == "how_many" and start + 1 in state.plurals
    require(not state.story and (kind or not is_counting))
    noun = next((word for word in state.words[start:] if word in CORDS | COVERINGS), None)
    if kind == MONEY or kind is None and not noun and (state.owed("rate") or state.owed("price")):
        return COST.of(state)
    if kind == TIME or kind is None and state.says("take") and PACE.is_in(state):
        return DURATION.of(state)
    if kind == AREA or kind is None and (noun in COVERINGS or state.owed("cover")):
        if state.owed("cut") and len(regions(state)) > 1 or state.owed("left"):
            # "How much is removed" asks for the piece, and not for the rest.
            asking = [word for word in state.words[start:] if word not in (".", "?")]
            require(state.owed("left") or asking[-2:] not in (["is", "remove"], ["is", "cut"]))
            return REST.of(state)
        if len(regions(state)) > 1 and surfaces.has_openings(state):
            state.warn("The doors and windows were taken to be left out.")
            return REST.of(state)
        named = [p for p in regions(state) if kind_of(state, p) in state.words[start:]]
        if len(named) == 1 < len(regions(state)) and not body_of(state, named[0]).count:
            return measure(state, "area", named[0])
        if len(regions(state)) == 1 and _asks_of_each(state, regions(state)[0], start):
            settle(state, "count")
            return measure(state, "area", regions(state)[0])
        return (
            measure(state, "area", BORDER)
            if BORDER in state.focus[:1]
            else of_all(state, "area", only(regions(state)))
        )
    require(kind == LENGTH or kind is None and noun)
    if strip := state.repay("strip"):
        return apply("/", measure(state, "area", only(regions(state))), strip.values[0])
    if CORD in state.bodies and settle(state, "left"):
        return SPARE.of(state)
    if noun in CORDS or CORD in state.bodies:
        return outlines.cord_length(state)
    require(state.owed("around") or state.owed("go") or state.owed("across") or LAPS.is_in(state))
    return DISTANCE.of(state)


def _asks_of_each(state: Discourse, part: Part, start: int) -> bool:
    """Whether "each tile" is asked about, and not all the tiles."""
    names = {kind_of(state, part), *body_of(state, part).nouns}
    pairs = pairwise(state.words[start:])
    is_single = any(word in ("each", "one") and noun in names for word, noun in pairs)
    return is_single and bool(body_of(state, part).count) and not state.says("total", "all")


def tie_up(state: Discourse) -> None:
    """Tie each use to its shape. One that finds none stays a debt."""
    for use in _USES:
        before = dict(vars(state))
        try:
            use(state)
        except Misfit:
            vars(state).update(before)
    is_one = len(regions(state)) == 1 and not any(b.count for b in state.bodies.values())
    if is_one and not state.says(*_TAKING) and "shaped" in state.words:
        settle(state, "cut")  # Something is cut in the shape of a triangle.
    if is_one and _is_cut_to_size(state):
        settle(state, "cut")
    if state.drawing.points:
        # The picture shows how.
        settle(state, "inside", "outside", "cut", "joined", "row", "split", "seam", "ends")
        settle(state, "slices", *["lapped"] * bool(state.drawing.regions))
        if not state.invented and len(state.bodies) > 1 and state.says("fit") and not state.counts:
            settle(state, "cover")
        if state.goals and all(_is_of_the_shading(state, goal.value) for goal in state.goals):
            settle(state, "left")
        if CORD not in state.bodies and not state.says("perimeter", "circumference", "around"):
            settle(state, "wall")
        if _is_only_of_wire(state):
            settle(state, "bend")
        is_of_wire = any(pair == ("enclose", "by") for pair in pairwise(state.words))
        if CORD not in state.bodies and is_of_wire and state.says("wire"):
            settle(state, "around")
    _put_in_values(state)


def _is_only_of_wire(state: Discourse) -> bool:
    """Whether a wire that nothing measures is bent, once, into the one shape that is named."""
    bends = [debt.span.start for debt in state.debts if debt.kind == "bend"]
    is_wire = len(bends) == 1 and "wire" in state.words[max(bends[0] - 2, 0) : bends[0]]
    is_first = all(phrase.start > min(bends, default=0) for phrase in state.phrases)
    is_one = len({phrase.head for phrase in state.phrases}) < 2
    return is_wire and is_first and is_one and CORD not in state.bodies


def _is_of_the_shading(state: Discourse, value: Expression) -> bool:
    """Whether a measure is that of the shaded part, whatever else it is called."""
    parts = list(parts_of(value))
    is_shaded = [part.kind for part in parts] == ["shaded"]
    return is_shaded or len(parts) == 1 and bool(body_of(state, parts[0]).pickers & SHADES)


def _is_cut_to_size(state: Discourse) -> bool:
    """Whether somebody cuts the one piece that is measured, and nothing is taken from it."""
    cuts = [state.words[debt.span.start :][:3] for debt in state.debts if debt.kind == "cut"]
    is_made = ("cut", "piece", "that") in cuts or ("remove", "piece", "that") in cuts
    shape = only(regions(state))
    names = {"piece", kind_of(state, shape), *body_of(state, shape).nouns}
    objects = [debt.span.stop for debt in state.debts if debt.kind == "cut"]
    is_brought_in = all(
        names.intersection(state.words[at : at + 1])
        and (at in state.indefinite or state.words[at] in COVERINGS)
        for at in objects
    )
    is_made = is_made or is_brought_in and not state.says("remove", "off", "corner", "diagonally")
    return is_made and not state.says("from", "into", "half", "along", "remaining", "left")


def _put_in_values(state: Discourse) -> None:
    """A variable that one fact gives outright gives way to its value, and is no unknown at all."""
    for fact in state.facts:
        if not isinstance(fact, Equation):
            continue
        left, right = (substitute(side, state.meaning) for side in sides_of(fact))
        is_own = type(left) is Unknown and left in state.labels and left.name not in state.whole
        is_own = is_own and not any(left in members for members in _families(state))
        is_used = any(
            left in walk(substitute(side, state.meaning))
            for other in state.facts
            if other != fact
            for side in sides_of(other)
        )
        is_asked = any(left in walk(substitute(goal.value, state.meaning)) for goal in state.goals)
        if (
            is_own
            and left not in walk(right)
            and (is_used or is_asked)
            and not (
                is_asked
                and is_constant(right)
                and not is_used
                and any(g.value == left for g in state.goals)
            )
        ):
            define(state, left, right)
            state.retract(fact)


def _families(state: Discourse) -> list[tuple[Expression, ...]]:
    """The quantities among which "the largest" or "one of them" has yet to be found."""
    held = [side for fact in state.facts for side in sides_of(fact)]
    found = placeholders([*held, *(goal.value for goal in state.goals)])
    return [slot.members for slot in found if isinstance(slot, Slot)]
