"""Surfaces that are bordered, cut out or covered."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from geotrace.algebra.expression import (
    Expression,
    Measure,
    Part,
    Unknown,
    apply,
    is_constant,
    number,
)
from geotrace.algebra.units import AREA, LENGTH, dimension
from geotrace.figure.facts import Equation, Inequality, parts_of
from geotrace.figure.problem import REST_PERIMETER, Notches
from geotrace.language.chart import rule
from geotrace.language.discourse import Body, Discourse, Things, only, parts_among, require
from geotrace.language.equations import difference, state_equal
from geotrace.language.lexicon import BORDERS, CORDS, PIECES, POSTS
from geotrace.language.measures import Values, total
from geotrace.language.phrases import Phrase
from geotrace.language.things.bodies import body_of, give_count, kind_of, name_for
from geotrace.language.things.grounds import is_all_that_is_left
from geotrace.language.things.making import make, make_abstract
from geotrace.language.things.owners import embody
from geotrace.language.things.picking import pick
from geotrace.language.things.reference import refer
from geotrace.language.uses.fitting import (
    check_cuts,
    check_room,
    check_whole_number,
    common_measure,
    extents_of,
    most_that_fit,
)
from geotrace.language.uses.ledger import (
    BORDER,
    CORD,
    NUMBER,
    REST,
    WHOLE,
    Variable,
    define,
    measure,
    noting,
    of_all,
    regions,
    settle,
)

LEFT = "{remaining|left|remain|waste|unused ; thrown away ; not cover [by <thing>] ; not carpet}"
noting("inside", "along dashed|dotted line", cost=0.2)
REST_OUTLINE = Variable(REST_PERIMETER, "p")
_LINEAR = ("length", "width", "side", "diameter", "radius", "perimeter", "circumference")
_WIDENED = {"circle": ["diameter"], "square": ["side"], "rectangle": ["length", "width"]}

noting("inside", "inside|within [it] [of]", "leave", "on inside")
noting("inside", "[run] [all] along|around inside of [edge|boundary|perimeter of]", cost=0.2)
noting("outside", "[on] outside [of]")
noting("cover", "[is] cover [with|by]", "fit [in|on]", "fill", "occupy", "take up", cost=0.6)
noting("cut", "remove [from]", "cut [from|out] [of]", "except [for]")
rule("fragment", "out of", "off [of]", cost=0.5)(lambda state: require(state.owed("cut")))
rule("fragment", "out of", cost=0.5)(
    lambda state: require(state.says("make") and CORDS & {*state.words[state.span.stop :][:5]})
)
noting(
    "left",
    "{not include|including|count ; exclude|excluding} door|window [and|or door|window]",
    cost=0.1,
)


@rule("fragment", "at|from|of|in|off [each|one|all] [of] [its] corner", cost=0.6)
@rule("fragment", "at|in|from center|middle", cost=0.6)
def _where_it_is_cut(state: Discourse) -> None:
    """Where a piece comes from changes no area, but how many corners lose one does."""
    is_pinwheel = state.says("identical") and state.words[state.span.start - 1] == "square"
    require(state.says("remove", "cut", *POSTS, "remaining") or state.drawing.points or is_pinwheel)
    is_every = {"each", "all"} & set(state.words[state.span.start : state.span.stop])
    if (is_every or state.plurals & set(state.span)) and (
        state.invented or not state.drawing.points
    ):
        state.owe("corners")


@rule("clause", "remaining <region> {is ; measure ; has area [of]} <formula>", cost=-0.3)
def _what_remains(state: Discourse, _: Things, size: Expression) -> None:
    require(dimension(size) == AREA and not state.drawing.points)
    state_equal(state, REST.of(state), size)


@rule("simple", "remaining area [of <thing>]", f"area [of <thing>] [it] [is] {LEFT}", cost=-0.1)
@rule("simple", "area of remaining [<region>]", "area of remaining <polygon>", cost=-0.1)
def _remaining_area(state: Discourse, *things: Things | None) -> Values:
    if not state.drawing.regions or state.invented:
        return [REST.of(state)]
    if {"unshaded", "white"} & {state.words[at] for at in state.span}:
        return [measure(state, "area", Part("unshaded"))]
    is_said = any(state.words[at] == "shaded" for at in state.span)
    if not (is_said or is_all_that_is_left(state)):
        state.warn("What is left was taken to be the shaded part.")
    return [measure(state, "area", Part("shaded"))]


@rule(
    "simple",
    "area of <_region_phrase> [of <thing>] [it] [is] [left] {outside [of] ; not cover by} <thing>",
    cost=-0.3,
)
def _area_outside(state: Discourse, outer: Things | None, inner: Things) -> Values:
    """ "The part of the square that lies outside the circle"."""
    require(state.words[state.span.start :][:9].count("part") and not state.drawing.points)
    within = embody(state, only(inner), "area")
    around = only(outer or [part for part in regions(state) if part != within])
    require(isinstance(around, Part) and around != within and len(regions(state)) == 2)
    assert isinstance(around, Part)
    is_touching = any(state.relations("incircle", "inscribed", "tangent_inside"))
    if not (settle(state, "inside") or is_touching or state.says("inscribed_in", "concentric")):
        state.warn("The one shape was taken to lie wholly inside the other.")
    check_room(state, [around, within])
    return [apply("-", measure(state, "area", around), of_all(state, "area", within))]


@rule("clause", "{rest ; remaining [part|region|portion]} is shaded", cost=-0.3)
def _the_rest_is_shaded(state: Discourse) -> None:
    require(not state.drawing.points and state.owed("cut"))
    define(state, Measure("area", (Part("shaded"),)), REST.of(state))


@rule("simple", "perimeter of what remain", cost=-0.1)
@rule("simple", "perimeter of remaining [of] [<region>]", "perimeter of <region> [it] [is] left")
def _remaining_outline(state: Discourse, _: Things | None = None) -> Values:
    require(state.invented or not state.drawing.points)
    require(state.says("corner", "largest", "biggest"))
    REST.of(state)
    return [REST_OUTLINE.of(state)]


rule("fragment", f"[is] {LEFT}", cost=0.7)(lambda state, *_: state.owe("left"))


@rule("simple", "area [of <region>] between {it ; [this] [concentric] circle*}")
def _area_between(state: Discourse, _: object) -> Values:
    if len(parts_among(regions(state), "circle")) < 2 and not parts_among(state.focus, "annulus"):
        refer(state, Phrase("circle", count=2, plural=True))
    return [REST.of(state)]


@rule(
    "fragment", "[one|each] <region> [of <region>] cover|occupy|need|take|has <formula>", cost=0.2
)
@rule(
    "fragment", "<region> <formula> each", "[one|each] <region> <formula> [of <region>]", cost=0.9
)
def _coverage(state: Discourse, things: Things, *rest: Things | Expression | None) -> None:
    """ "One bag covers 50 m²"."""
    size = next(each for each in rest if each and not isinstance(each, list))
    assert not isinstance(size, Sequence)
    thing = only(things)
    require(dimension(size) == AREA and is_constant(size) and isinstance(thing, Phrase))
    assert isinstance(thing, Phrase)
    at = next((at for at, word in enumerate(state.words) if word == "how_many"), len(state.words))
    require(
        set(thing.nouns) & set(state.words[at : at + 4])
        or {"each", "per", "one"} & set(state.words[: state.span.stop + 1])
        and state.says("cover")
    )
    is_shared = thing.count and "each" not in state.words[state.span.start : state.span.stop + 1]
    state.owe("coverage", apply("/", size, thing.count) if thing.count and is_shared else size)


@rule("simple", "total|combined area [of <_head> and [its] <_head>] [together]", cost=-0.2)
@rule("simple", "[total] area of <_head> {and [its] <_head> together ; include <_head>}", cost=-0.2)
@rule("simple", "[total] area [,] include <_head>", cost=-0.2)
def _area_with_the_border(state: Discourse) -> Values:
    said = set(state.words[state.span.start : state.span.stop]) & BORDERS
    require(state.owed("around") and BORDERS & {*state.words[: state.span.start]})
    require(said or BORDERS.isdisjoint(state.words[state.span.stop :][:3]) and not state.goals)
    require(state.words[state.span.stop :][:1] != ("of",))
    make_abstract(state, "border", tuple(word for word in state.words if word in BORDERS)[:1])
    return [measure(state, "area", make_abstract(state, "whole", ("figure",)))]


@rule(
    "clause", "<_head> and [its] <_head> together cover|occupy|has [area of] <formula>", cost=-0.3
)
def _cover_with_the_border(state: Discourse, size: Expression) -> None:
    state_equal(state, only(_area_with_the_border(state)), size)


@rule("simple", "area of <_head> {exclude|excluding|without|except [for]} <_head>", cost=-0.3)
def _area_without_the_border(state: Discourse) -> Values:
    require(BORDER in state.bodies and state.words[state.span.start :][2] not in BORDERS)
    require(BORDERS & {*state.words[state.span.start : state.span.stop]})
    return [REST.of(state)]


@rule("fragment", "[come|sell] in box*|pack*|packet*|carton*|crate* of <count>", cost=0.1)
def _packed(state: Discourse, count: Expression) -> None:
    state.owe("pack", count)


def lay_border(state: Discourse) -> None:
    """A path of even width lies between a shape and a larger or a smaller one."""
    require(BORDER in state.bodies and measure(state, "area", BORDER) not in state.defined)
    require(not state.owed("roads"))
    shapes = [part for part in regions(state) if part.kind != "shaded"]
    base, width = only(shapes), measure(state, "width", BORDER)
    if base.kind == "figure":
        base = pick(state, Phrase("circle" if state.drawing.rings else "rectangle"))
    kind = kind_of(state, base)
    require(kind in _WIDENED)
    is_inside = (settle(state, "inside") or state.says("margin")) and not state.owed("outside")
    if any(("on", noun) in pairwise(state.words) for noun in body_of(state, WHOLE).nouns[:1]):
        is_inside = False
    if state.drawing.points:
        inner, outer = _drawn_edges(state, base, kind)
    else:
        if not is_inside:
            _check_it_is_outside(state, base)
        other = make(state, Phrase(kind, plural=True))
        place = frozenset(["inner" if is_inside else "outer"])
        state.add(other, Body(kind, (), place, base=BORDER))
        inner, outer = (other, base) if is_inside else (base, other)
    for word in _WIDENED[kind]:
        grown = apply("+", measure(state, word, inner), apply("*", 2, width))
        state.equate(
            measure(state, word, outer), grown, because="the border adds its width on both sides"
        )
    inside, whole = measure(state, "area", inner), measure(state, "area", outer)
    define(state, measure(state, "area", BORDER), apply("-", whole, inside))
    define(state, measure(state, "perimeter", BORDER), measure(state, "perimeter", outer))
    if REST.is_in(state):
        define(state, REST.of(state), inside)
    if WHOLE in state.bodies:
        define(state, measure(state, "area", WHOLE), whole)
        define(state, measure(state, "perimeter", WHOLE), measure(state, "perimeter", outer))
    state.state(Inequality(number(0), "<", width))
    settle(state, "around", "outside", "go", "left")


def _check_it_is_outside(state: Discourse, base: Part) -> None:
    """Warn unless a border is said to lie round a shape, and the sizes to be the shape's own."""
    pairs, nouns = set(pairwise(state.words)), state.bodies[BORDER].nouns[:1]
    is_round = state.says("around", "round", "surround", "outside", "enclose", "frame", "mount")
    is_round = is_round or state.says("border") and len(BORDERS & {*state.words}) > 1
    is_round = is_round or bool(pairs & {("border", "by"), ("border", "with")})
    if not (is_round or WHOLE in state.bodies or state.says("pond", "pool", "lake")):
        state.warn(f"{name_for(state, BORDER).capitalize()} was taken to lie outside.")
    is_total = WHOLE not in state.bodies and any(("total", word) in pairs for word in _LINEAR)
    is_the_borders = any(
        any(state.words[at - 2 : at] == (size, "of") for size in _LINEAR if size != "width")
        or state.words[at + 1 : at + 2] in (("is",), ("measure",))
        and any(w == "by" and n[0].isdigit() for w, n in pairwise(state.words[at : at + 6]))
        for at, word in enumerate(state.words)
        if word in nouns
    )
    if is_total or is_the_borders:
        state.warn(f"The sizes of {name_for(state, base)} may be those of the other edge.")


def _drawn_edges(state: Discourse, base: Part, kind: str) -> list[Part]:
    """A drawn path's inner and outer edges. Which of them the words meant must not matter."""
    equations = (fact for fact in state.facts if isinstance(fact, Equation))
    spoken = {p for item in (*equations, *(g.value for g in state.goals)) for p in parts_of(item)}
    if any(part == base or set(part.names) & set(base.names) for part in spoken):
        state.warn(f"The sizes of {name_for(state, base)} may be those of the other edge.")
    state.polygons = ()
    edges = [pick(state, Phrase(kind, frozenset([place]))) for place in ("inner", "outer")]
    require(edges[0] != edges[1])
    return edges


def cut_out(state: Discourse) -> None:
    """What is left is the whole, less whatever comes out of it."""
    if WHOLE in state.bodies and state.owed("cut") and state.says("make", "form"):
        require(not state.says("perimeter") and not state.owed("joined"))
        define(state, measure(state, "area", WHOLE), REST.of(state))
    require(REST.is_in(state) and REST.of(state) not in state.defined)
    if rings := parts_among(list(state.bodies), "annulus"):
        return define(state, REST.of(state), measure(state, "area", only(rings)))
    shapes = regions(state)
    if len(shapes) == 1 and (base := body_of(state, shapes[0]).base):
        shapes = [base, *shapes]
    require(len(shapes) > 1)
    counts = [body_of(state, part).count for part in shapes]
    if REST_OUTLINE.is_in(state):
        _keep_the_outline(state, shapes)
    numbers = {count for count in counts if count and is_constant(count)}
    if state.owed("corners") and numbers - {number(len(part.names)) for part in shapes}:
        state.warn("The pieces that are cut from the corners may have been miscounted.")
    if settle(state, "corners") and not numbers:
        require(len(shapes) == 2 and state.says("each", "all"))
        piece, whole = shapes if counts[0] or _comes_from_the_second(state) else shapes[::-1]
        require(whole.kind == "polygon")
        give_count(state, piece, len(whole.names))
    areas = [of_all(state, "area", part) for part in shapes]
    if len(shapes) == 2:
        check_room(state, shapes)
        define(state, REST.of(state), difference(*areas))
    else:
        kinds = [kind_of(state, part) for part in shapes]
        if (
            kinds.count(kinds[0]) > 1
            and kinds.count(kinds[-1]) == 1
            and not _opens_with_from(state)
        ):
            shapes.reverse()  # "Three circles are cut from a rectangle."
            areas.reverse()
        if body_of(state, shapes[0]).count or not state.says("from", "except", "contain", "has"):
            state.warn(f"The others were taken to come out of {name_for(state, shapes[0])}.")
        define(state, REST.of(state), apply("-", areas[0], total(areas[1:])))
        state.state(Inequality(total(areas[1:]), "<", areas[0]))
    settle(state, "cut", "cover", "inside", "left")


def _opens_with_from(state: Discourse) -> bool:
    return "from" in state.words[: state.phrases[0].start] if state.phrases else False


def has_openings(state: Discourse) -> bool:
    """Whether all the things but the first are doors and windows in it."""
    rest = regions(state)[1:]
    return all({"door", "window", "doorway"} & {*body_of(state, part).nouns} for part in rest)


def _keep_the_outline(state: Discourse, shapes: list[Part]) -> None:
    """A rectangle loses none of its perimeter when smaller ones are cut from its corners."""
    require(len(shapes) == 2 and {kind_of(state, part) for part in shapes} <= set(_WIDENED))
    require(all(part.kind == "polygon" for part in shapes))
    if not state.says("corner"):
        # The largest square takes as much from the length as it is wide, on two sides.
        require(sorted(kind_of(state, part) for part in shapes) == ["rectangle", "square"])
        sheet = next(part for part in shapes if kind_of(state, part) == "rectangle")
        state.warn("The square was taken to be cut from one end.")
        longer = measure(state, "side", sheet, "longer")
        return define(state, REST_OUTLINE.of(state), apply("*", 2, longer))
    sizes = [extents_of(state, part) for part in shapes]
    drawn = [part for part in shapes if state.drawing.has(*part.names)]
    whole = only(drawn) if drawn else shapes[sizes.index(max(sizes))]
    times = 2 if state.owed("corners") or any(body_of(state, p).count for p in shapes) else 1
    if not all(sizes) or times * min(sizes)[-1] >= max(sizes)[0]:
        state.warn("The pieces were taken to leave some of each side.")
    else:
        piece = only([part for part in shapes if part != whole])
        for word in ("length", "width"):
            taken = apply("*", times, measure(state, word, piece))
            state.state(Inequality(taken, "<", measure(state, word, whole)))
    cut = shapes[shapes[0] == whole]
    counted = [n for n in range(1, 5) if body_of(state, cut).count == number(n)]
    state.notches = Notches(whole.names, cut.names, counted[0] if counted else times**2)
    define(state, REST_OUTLINE.of(state), measure(state, "perimeter", whole))


def _comes_from_the_second(state: Discourse) -> bool:
    """Whether "the corner" is that of a thing named after it, and after the piece."""
    corner = state.words.index("corner")
    is_owned = state.words[corner + 1 : corner + 2] == ("of",)
    return is_owned and sum(phrase.start < corner for phrase in state.phrases) == 1


def cover_floor(state: Discourse) -> None:
    """So many tiles, or so many bags, cover a floor."""
    shapes = regions(state)
    if coverage := state.repay("coverage"):
        floor = measure(state, "area", BORDER if BORDER in state.bodies else only(shapes))
        state.equate(
            NUMBER.of(state),
            apply("/", floor, coverage.values[0]),
            because="the area to cover, over what one covers",
        )
        state.counted += (NUMBER.of(state),) * (not state.says("litre", "liter", "gallon", "kg"))
        if (state.owed("price") or state.owed("sum")) and state.counted:
            covered = BORDER if BORDER in state.bodies else only(shapes)
            check_whole_number(state, covered, coverage.values[0])
        settle(state, "cover", "number")
        return
    tiles = [part for part in shapes if PIECES & set(body_of(state, part).nouns)]
    if state.owed("number") and not state.owed("price") and (pack := state.repay("pack")):
        areas = (measure(state, "area", p) for p in (only([*{*shapes} - {*tiles}]), only(tiles)))
        state.equate(
            NUMBER.of(state),
            apply("/", apply("/", *areas), pack.values[0]),
            because="the pieces needed, over the number in a pack",
        )
        state.counted += (NUMBER.of(state),)
        settle(state, "cover", "number")
        return
    if state.owed("price") and len(tiles) == 1 and not state.bodies[tiles[0]].count:
        give_count(state, tiles[0], None)
    counted = [part for part in shapes if body_of(state, part).count]
    if not counted and len(shapes) == 1:
        settle(state, "cover")
        return
    piece = only(counted)
    require(state.owed("cover") or piece in tiles or state.owed("cut") and not REST.is_in(state))
    require(piece.kind == "polygon" and CORD not in state.bodies)
    if piece in tiles and (asked := state.owed("number")):
        # "How many boxes of tiles" does not count the tiles.
        require(state.words[asked.span.stop :][:1] != ("of",) or state.says("piece", "sheet"))
    floor_part = BORDER if BORDER in state.bodies else only([p for p in shapes if p != piece])
    count = state.bodies[piece].count
    assert count is not None
    is_free = kind_of(state, piece) == "square" and not extents_of(state, piece)
    if is_free and state.says("least", "minimum", "fewest", "largest") and not state.owed("price"):
        state.equate(
            measure(state, "side", piece),
            common_measure(state, floor_part),
            because="the highest common factor of the sides",
        )
        settle(state, "least", "greatest")
    fitting = state.says("cut", "fit") and most_that_fit(state, piece, floor_part)
    if isinstance(count, Unknown) and fitting:
        state.equate(
            count,
            number(fitting),
            because="the whole pieces that fit along, times those that fit across",
        )
        state.warn("The pieces were taken to lie all one way, square to the edges.")
        define(state, NUMBER.of(state), count)
    elif isinstance(count, Unknown):
        state.equate(
            count,
            apply("/", measure(state, "area", floor_part), measure(state, "area", piece)),
            because="the whole area, over that of one piece",
        )
        state.counted += (count,)
        if state.says("cut", "fit"):
            check_cuts(state, piece, floor_part)
        define(state, NUMBER.of(state), count)
    else:
        require(not state.owed("cut") or state.says("into", "in"))
        state.equate(
            of_all(state, "area", piece),
            measure(state, "area", floor_part),
            because="the pieces make up the whole area",
        )
    settle(state, "cover", "cut", "number")


@rule(
    "clause",
    "{how_many <unit> of ; what length of ; find length of} carpet|matting|paper|wallpaper|cloth"
    " [,] <formula> wide [,] [is] [to] cover <thing>",
    cost=-0.3,
)
def _length_of_a_roll(state: Discourse, *words: Any) -> None:
    *unit, width, things = words
    area = measure(state, "area", embody(state, only(things), "area"))
    require(dimension(width) == LENGTH)
    state.ask(apply("/", area, width), *unit)
