"""What shapes are put to: fenced, bent from wire, bordered, tiled, cut, paid for and gone round.

The words for these are read one by one, as debts. Once the whole question is read, and all its
things are known, each use is tied to its shape.
"""

from __future__ import annotations

from geotrace.algebra.expression import (
    Expression,
    Part,
    Unit,
    Unknown,
    apply,
    is_constant,
    number,
)
from geotrace.algebra.units import AREA, LENGTH, MONEY, SPEED, TIME, Dimension, dimension
from geotrace.figure.facts import Inequality
from geotrace.language.chart import rule
from geotrace.language.discourse import Body, Discourse, Misfit, Things, only, parts_among, require
from geotrace.language.equations import state_equal
from geotrace.language.lexicon import CORDS, COVERINGS, PIECES, POSTS
from geotrace.language.measures import Values, total
from geotrace.language.phrases import Phrase
from geotrace.language.things.attributes import attribute_of
from geotrace.language.things.bodies import embody, kind_of, name_for, refer, shapes_of
from geotrace.language.things.making import make, make_abstract

COST, DISTANCE, LAPS = ("cost", "c"), ("distance", "d"), ("number of turns", "k")
PACE, DURATION, REST = ("speed", "v"), ("time", "t"), ("area that is left", "r")
_REGIONS = (
    "polygon",
    "circle",
    "semicircle",
    "sector",
    "major_sector",
    "circular_segment",
    "major_segment",
    "figure",
    "shaded",
    "annulus",
)
_ROUND_IT = (
    "around",
    "round",
    "enclose",
    "surround",
    "fence",
    "fencing",
    "edge",
    "border",
    "boundary",
)
TURNS = "revolution|rotation|turn|lap|round|circuit|times|strand|row|layer"
GO = "cover|travel|walk|run|move|go|roll|jog|ride|cycle|drive|swim|skate"


def _has(state: Discourse, variable: tuple[str, str]) -> bool:
    return variable[0] in state.labels.values()


def _shapes(state: Discourse) -> list[Part]:
    """The things that enclose an area, in the order that they were brought in."""
    known = dict.fromkeys([*state.bodies, *shapes_of(state)])
    found = [part for part in known if part.kind in _REGIONS]
    bases = {
        state.bodies[part].base
        for part in found
        if part in state.bodies and part not in state.changed
    }
    found = [
        p
        for p in found
        if p not in bases
        and state.bodies.get(p, Body("")).base not in parts_among(found, "annulus")
    ]
    return found or [Part("figure")] * bool(state.drawing.points)


def _measure(state: Discourse, word: str, part: Part) -> Expression:
    return only(attribute_of(state, Phrase(word), [part]))


def _cord(state: Discourse) -> Expression:
    return _measure(
        state,
        "length",
        make_abstract(state, "cord", tuple(w for w in state.words if w in CORDS)[:1]),
    )


def implied_goal(state: Discourse, kind: Dimension | None) -> Expression:
    """What "how many square metres" or "how much fencing" asks for."""
    words = state.words[(state.owed("ask") or state).span.start :]
    nouns = [word for word in words if word in CORDS | COVERINGS]
    if kind == MONEY or kind is None and state.owed("rate") and not nouns:
        return state.variable(*COST)
    if kind == TIME or kind is None and state.says("take") and _has(state, PACE):
        return state.variable(*DURATION)
    if kind == AREA or kind is None and nouns[:1] and nouns[0] in COVERINGS:
        if any(state.owed(debt) for debt in ("cut", "rest")):
            return state.variable(*REST)
        targets = parts_among(state.focus, "border") or _shapes(state)
        return _measure(state, "area", only(targets))
    require(kind == LENGTH or kind is None and nouns)
    if nouns and nouns[0] in CORDS or Part("cord", ("1",)) in state.bodies:
        return _cord(state)
    require(state.owed("around") or state.owed("go") or _has(state, LAPS))
    return state.variable(*DISTANCE)


def _noting(kind: str, *patterns: str, cost: float = 0.3) -> None:
    """Words that tell of a use, and must be made use of."""
    rule("fragment", *patterns, cost=cost)(lambda state: state.owe(kind))


_noting(
    "around", "[go|run] around|surround|enclose|along [it] [outside|edge|perimeter|boundary [of]]"
)
_noting(
    "around", "border|bound|edge [by|with]", "on all|each side", "uniform", "uniformly", cost=0.5
)
rule("fragment", "inside|within|outside|between|together|compose|consist|connect", cost=0.8)(
    lambda state: require(state.drawing.points)
)
_noting("inside", "inside|within [it] [of]", "leave", "on inside", "along inside of", cost=0.5)
_noting("outside", "outside [of]", "on outside", cost=0.5)
_noting("bend", "bend [in]", "straighten [out]", "open [out|up]", "unbend", "same wire|string|rope")
rule("fragment", "at each|one corner", "from all|each corner*|corner", cost=0.6)(
    lambda state: require(state.says("remove", "cut", "post", "pole"))
)
_noting("go", GO, cost=0.6)
_noting("cover", "[is] cover [with|by]", "fit [in|on]", "fill", cost=0.6)
_noting("cut", "remove [from]", "cut [from|out]", cost=0.5)


@rule("fragment", "<formula>", cost=0.8)
def _amount(state: Discourse, value: Expression) -> None:
    """A price, a speed or a time needs no words to say what it is."""
    kind = dimension(value)
    require(kind and is_constant(value))
    assert kind is not None
    if kind in (Dimension(-1, money=1), Dimension(-2, money=1), Dimension(-1), Dimension(-2)):
        require(kind.money or state.says("cost", "rate", "price", "@"))
        state.owe("rate", value if kind.money else apply("*", value, Unit("$")))
    elif kind == MONEY:
        state_equal(state, state.variable(*COST), value)
    elif kind in (SPEED, TIME):
        state_equal(state, state.variable(*(PACE if kind == SPEED else DURATION)), value)
    else:
        raise Misfit


rule(
    "fragment",
    "{at rate of ; rate of|is ; @ ; cost ; charge ; price is ; sell for ; speed of|is ; at speed of} <formula>",
    cost=0.4,
)(_amount)


@rule("fragment", "[cost] <formula> {each ; apiece ; per <region>}", cost=0.4)
@rule("fragment", "each|one <region> cost <formula>", cost=0.3)
def _price_of_each(state: Discourse, *words: object) -> None:
    price = next(word for word in words if word and not isinstance(word, list))
    require(dimension(price) == MONEY)  # type: ignore[arg-type]
    state.owe("price", price)  # type: ignore[arg-type]


@rule("simple", "[total] cost|price|expense|expenditure|amount|money", cost=0.2)
def _cost(state: Discourse) -> Values:
    require(
        state.says(*("dollar", "pound", "rupee", "naira", "euro", "cost", "pence", "cent", "paise"))
    )
    return [state.variable(*COST)]


@rule(
    "clause",
    "how_many [money] [it] cost|pay|spend",
    "how_many [money] person pay|spend",
    "what [it] cost",
)
def _how_much_money(state: Discourse) -> None:
    state.ask(state.variable(*COST))


rule("fragment", "cost|pay|spend|charge", cost=0.9)(
    lambda state: require(state.owed("rate") or state.owed("price") or state.says("per"))
)


@rule("simple", "[total] distance [it|person] [has] {" + GO + "} [by <region>]", cost=0.1)
@rule("simple", "[total] distance", cost=0.6)
def _distance(state: Discourse, things: Things | None = None) -> Values:
    require(state.says(*GO.split("|"), *TURNS.split("|")) and not state.names)
    return [state.variable(*DISTANCE)]


@rule("clause", f"how far [it|person] [has] [{GO}]", f"how far <thing> [has] {GO}")
def _how_far(state: Discourse, things: Things | None = None) -> None:
    state.ask(only(_distance(state)))


@rule("fragment", f"{GO} [distance of] <formula>", "[in] distance of <formula>", cost=0.3)
def _goes(state: Discourse, size: Expression) -> None:
    require(dimension(size) == LENGTH and is_constant(size))
    state_equal(state, only(_distance(state)), size)


@rule("fragment", f"[make|complete|take|{GO}|rotate] <count> [full] {TURNS} [of]", cost=0.2)
@rule("fragment", f"one [full] {TURNS}", "once", "each|per revolution|turn|rotation", cost=0.3)
def _laps(state: Discourse, count: Expression | None = None) -> None:
    require(not state.names and (count is None or is_constant(count)))
    state_equal(state, state.variable(*LAPS), count or number(1))


rule("fragment", "twice", cost=0.6)(lambda state: _laps(state, number(2)))
rule("fragment", "thrice", cost=0.6)(lambda state: _laps(state, number(3)))


@rule("simple", f"number of [full] {TURNS} [it] [make]")
def _number_of_laps(state: Discourse) -> Values:
    return [state.variable(*LAPS)]


@rule("fragment", f"how_many [full] {TURNS}", cost=0.1)
def _how_many_laps(state: Discourse) -> None:
    state.ask(state.variable(*LAPS))


rule("fragment", "rotate|complete", cost=0.6)(
    lambda state: require(_has(state, LAPS) or state.says("revolution", "times"))
)
rule("simple", "[it|person] speed", cost=0.3)(lambda state: [state.variable(*PACE)])
rule("simple", "time [take]", cost=0.3)(lambda state: [state.variable(*DURATION)])


@rule("fragment", "how_many <thing>", "{find ; what is} [total] number of <thing>", cost=0.1)
def _how_many(state: Discourse, things: Things) -> None:
    thing = only(things)
    noun = thing.nouns[0] if isinstance(thing, Phrase) and thing.nouns else ""
    if noun in POSTS and noun not in PIECES:
        state.ask(state.variable(f"number of {noun}s", "n"))
        state.owe("posts", state.variable(f"number of {noun}s", "n"))
        return
    require(not isinstance(thing, Phrase) or thing.plural)
    piece = embody(state, thing, "side" if state.says("side") else "length")
    require(piece in state.bodies)
    count = state.bodies[piece].count or state.variable(
        f"number of {(state.bodies[piece].nouns or [kind_of(state, piece)])[0]}s", "n"
    )
    require(isinstance(count, Unknown))
    state.describe(piece, count=count)
    state.ask(count)
    state.owe("cover")


@rule("fragment", "<formula> apart", "each <formula>", "at segment* of <formula>", cost=0.4)
def _spacing(state: Discourse, gap: Expression) -> None:
    require(dimension(gap) == LENGTH)
    state.owe("gap", gap)


LEFT = "{remaining ; left ; remain ; waste}"


@rule("simple", "remaining area [of <thing>]", f"area [of <thing>] [it] [is] {LEFT}", cost=0.1)
@rule(
    "simple",
    "area of remaining [<region>]",
    "area of remaining <polygon>",
    "area [of <thing>] [it] [is] not cover",
    cost=-0.1,
)
def _remaining_area(state: Discourse, things: Things | None) -> Values:
    require(not state.drawing.points)
    return [state.variable(*REST)]


@rule(
    "simple",
    "area [of <region>] between [it|this] [concentric] circle*",
    "area [of <region>] between it",
)
def _area_between(state: Discourse, _: object) -> Values:
    if len(parts_among(_shapes(state), "circle")) < 2 and not parts_among(state.focus, "annulus"):
        refer(state, Phrase("circle", count=2, plural=True))
    return [state.variable(*REST)]


@rule(
    "polygon",
    "largest [possible] <polygon> [it] [is] [cut|draw|remove|fit|inscribed_in|make] [from|in|inside|out of] <thing>",
)
@rule(
    "circle",
    "largest [possible] <circle> [it] [is] [cut|draw|remove|fit|inscribed_in|make] [from|in|inside|out of] <thing>",
)
def _largest_within(state: Discourse, inner: Things, outer: Things) -> Things:
    within, around = embody(state, only(inner), "area"), embody(state, only(outer), "area")
    kinds = kind_of(state, within), kind_of(state, around)
    if kinds == ("square", "circle"):
        state_equal(state, _measure(state, "diagonal", within), _measure(state, "diameter", around))
    else:
        require(kinds[0] in ("circle", "square") and kinds[1] in ("square", "rectangle"))
        room = only(attribute_of(state, Phrase("side", frozenset(["shorter"])), [around]))
        state_equal(
            state, _measure(state, "diameter" if kinds[0] == "circle" else "side", within), room
        )
    state.mention(within)
    return inner


def tie_up(state: Discourse) -> None:
    """Tie each use to its shape. One that finds none stays a debt."""
    for use in (_border, _rest, _pieces, _posts, _travel, _cords, _costs):
        facts, debts = state.facts, state.debts
        try:
            use(state)
        except Misfit:
            state.facts, state.debts = facts, debts


def _settle(state: Discourse, *kinds: str) -> bool:
    was_owed = any(debt.kind in kinds for debt in state.debts)
    state.debts = tuple(debt for debt in state.debts if debt.kind not in kinds)
    return was_owed


def _border(state: Discourse) -> None:
    """A path of even width lies between a shape and a larger or a smaller one."""
    border = Part("border", ("1",))
    require(border in state.bodies)
    shapes = _shapes(state)
    base, width = shapes[0], _measure(state, "width", border)
    kind = kind_of(state, base)
    is_inside = _settle(state, "inside") and not state.owed("outside")
    sides = {"circle": ["diameter"], "square": ["side"], "rectangle": ["length", "width"]}.get(kind)
    require(sides and len(shapes) < 3)
    if len(shapes) == 2:
        other = shapes[1]
        require(kind_of(state, other) == kind)
        state.warn("Which shape the border lies around was taken from their order.")
    else:
        other = make(state, Phrase(kind, plural=True))
        pickers = frozenset(["inner" if is_inside else "outer"])
        state.bodies = {**state.bodies, other: Body(kind, (), pickers, base=border)}
    inner, outer = (other, base) if is_inside else (base, other)
    for word in sides or ():
        grown = apply("+", _measure(state, word, inner), apply("*", 2, width))
        state.equate(_measure(state, word, outer), grown)
    inside, whole = _measure(state, "area", inner), _measure(state, "area", outer)
    state.defined = {**state.defined, _measure(state, "area", border): apply("-", whole, inside)}
    if _has(state, REST):
        state.defined = {**state.defined, state.variable(*REST): inside}
    state.state(Inequality(number(0), "<", width))
    _settle(state, "around", "outside", "go")


def _times(state: Discourse, part: Part, size: Expression) -> Expression:
    count = state.bodies.get(part, Body("")).count
    return apply("*", count, size) if count else size


def _rest(state: Discourse) -> None:
    require(_has(state, REST) and state.variable(*REST) not in state.defined)
    if rings := parts_among(list(state.bodies), "annulus"):
        state.defined = {
            **state.defined,
            state.variable(*REST): _measure(state, "area", only(rings)),
        }
        return
    shapes = _shapes(state)
    require(len(shapes) > 1)
    areas = [_times(state, part, _measure(state, "area", part)) for part in shapes]
    # The whole is whichever the others come out of, and so the largest.
    if len(shapes) == 2:
        state.defined = {
            **state.defined,
            state.variable(*REST): apply("sqrt", apply("^", apply("-", *areas), 2)),
        }
    else:
        state.warn(f"The others were taken to come out of {name_for(state, shapes[0])}.")
        state.defined = {
            **state.defined,
            state.variable(*REST): apply("-", areas[0], total(areas[1:])),
        }
    _settle(state, "cut", "cover", "inside")


def _pieces(state: Discourse) -> None:
    """So many tiles cover a floor."""
    shapes = _shapes(state)
    counted = [part for part in shapes if state.bodies.get(part, Body("")).count]
    is_tiled = any(set(state.bodies.get(part, Body("")).nouns) & PIECES for part in shapes)
    require(state.owed("cover") or state.owed("price") or is_tiled and counted)
    if state.owed("price") and not counted:
        counted = [only([p for p in shapes if set(state.bodies.get(p, Body("")).nouns) & PIECES])]
        state.describe(counted[0], count=state.variable("number of pieces", "n"))
    piece = only(counted)
    floor = only(parts_among(list(state.bodies), "border") or [p for p in shapes if p != piece])
    require(piece.kind == "polygon" or state.says("area"))
    state.equate(
        _times(state, piece, _measure(state, "area", piece)), _measure(state, "area", floor)
    )
    count = state.bodies[piece].count
    if isinstance(count, Unknown):
        state.counted += (count,)
    if price := state.repay("price"):
        state.equate(state.variable(*COST), _times(state, piece, price.values[0]))
    _settle(state, "cover", "cut")


def _posts(state: Discourse) -> None:
    posts, gap = state.repay("posts"), state.repay("gap")
    require(posts and gap)
    assert posts and gap
    state.equate(
        apply("*", posts.values[0], gap.values[0]),
        _measure(state, "perimeter", only(_shapes(state))),
    )
    state.counted += posts.values
    _settle(state, "around")


def _travel(state: Discourse) -> None:
    """A wheel rolls its circumference in each turn, and a runner goes a perimeter in each lap."""
    has_cord = Part("cord", ("1",)) in state.bodies
    require(
        _has(state, DISTANCE)
        or _has(state, PACE)
        or _has(state, LAPS)
        and not has_cord
        and not state.owed("rate")
    )
    distance, shape = state.variable(*DISTANCE), only(_shapes(state))
    require(_has(state, LAPS) or state.owed("around"))
    lap = _measure(state, "perimeter", shape)
    state.equate(distance, apply("*", state.variable(*LAPS), lap) if _has(state, LAPS) else lap)
    if _has(state, PACE) or _has(state, DURATION):
        state.equate(distance, apply("*", state.variable(*PACE), state.variable(*DURATION)))
    _settle(state, "around", "go", "cover")


def _cords(state: Discourse) -> None:
    """A wire is as long as the outline that it is bent into, and a fence as what it goes round."""
    shapes = [part for part in _shapes(state) if part not in state.changed]
    has_cord = Part("cord", ("1",)) in state.bodies
    require(
        has_cord
        or state.owed("bend")
        or state.says("wire")
        and len(shapes) == 2
        and state.says("same")
    )
    require(
        len(shapes) == 1
        and has_cord
        or len(shapes) == 2
        and state.says("wire", "string", "rope", "bend", "thread")
    )
    outlines = [_times(state, part, _measure(state, "perimeter", part)) for part in shapes]
    if _has(state, LAPS):
        outlines = [apply("*", state.variable(*LAPS), outline) for outline in outlines]
    for outline in outlines[not has_cord :]:
        state.equate(outline, _cord(state) if has_cord else outlines[0])
    _settle(state, "around", "bend", "go")


def _costs(state: Discourse) -> None:
    rates = [debt for debt in state.debts if debt.kind == "rate"]
    rate = only(rates).values[0]
    require(_has(state, COST))
    is_by_area = (dimension(rate) or Dimension()).length == -2
    borders = parts_among(list(state.bodies), "border")
    if is_by_area and _has(state, REST) or is_by_area and state.owed("cut"):
        extent: Expression = state.variable(*REST)
    elif is_by_area:
        extent = _measure(state, "area", only(borders or _shapes(state)))
        if (
            borders
            and state.focus[:1] != (borders[0],)
            and not (state.noun or state.words[::-1].index(state.bodies[borders[0]].nouns[0]) < 12)
        ):
            state.warn(f"The cost was taken to be that of {name_for(state, borders[0])}.")
    else:
        extent = _measure(state, "perimeter", only(_shapes(state)))
        extent = apply("*", state.variable(*LAPS), extent) if _has(state, LAPS) else extent
    state.equate(state.variable(*COST), apply("*", rate, extent))
    _settle(state, "rate", "cover" if is_by_area else "around")
