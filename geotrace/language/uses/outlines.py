"""Outlines that are fenced, bent from wire, set with posts, or travelled round and across."""

from __future__ import annotations

from itertools import pairwise

from geotrace.algebra.expression import Expression, Part, apply, is_constant, length, number
from geotrace.algebra.units import LENGTH, TIME, UNITS, dimension
from geotrace.figure import plane
from geotrace.language.chart import rule
from geotrace.language.discourse import Discourse, Things, name_of, only, part_of, require
from geotrace.language.equations import state_equal
from geotrace.language.lettered.shapes import has_shape
from geotrace.language.lexicon import CORDS, POSTS, ROUND
from geotrace.language.measures import Values
from geotrace.language.phrases import Phrase
from geotrace.language.things.bodies import body_of, is_asking, kind_of, name_for
from geotrace.language.things.making import make_abstract
from geotrace.language.things.owners import FIGURE, embody
from geotrace.language.uses.ledger import (
    BORDER,
    CORD,
    DISTANCE,
    DURATION,
    LAPS,
    NUMBER,
    PACE,
    SPARE,
    WHOLE,
    define,
    measure,
    noting,
    of_all,
    regions,
    settle,
)

TURNS = "revolution|rotation|turn|lap|round|circuit|trip|times|strand|row|layer"
GO = "cover|travel|walk|run|move|go|roll|jog|ride|cycle|drive|swim|skate|crawl|advance"
OPENING = "gate|gateway|door|doorway|opening|entrance|gap|space"
_BENT = ("wire", "string", "rope", "bend", "thread")
WALL = "wall|barn|house|river|creek|building"
_BESIDE = [(word, noun) for word in ("by", "on") for noun in (*WALL.split("|"), "lake", "canal")]
RIM = "outside|edge|perimeter|boundary|rim|border"

noting(
    "around",
    f"[go|run|wrap] around|surround|enclose|along [it] [its] [outer] [{RIM} [of]]",
    cost=0.3,
)
noting("around", f"round [it] [its] [{RIM} [of]]", "along [all] [its] edge*|side* of", cost=0.5)
rule("fragment", "along its side*|edge*", cost=0.3)(lambda state: require(state.owed("around")))
noting("around", "border|bound|edge [by|with]", "on all|each side", "uniform|uniformly")
noting("around", "uniform|even|constant width", "[is] equally wide", cost=0.45)
noting("around", "mark [its] [outside|outer] boundary|edge|perimeter with", cost=0.3)
noting(
    "bend",
    "bend [in]",
    "straighten|open [out|up]",
    "unbend|unfold",
    "same wire|string|rope",
    cost=0.3,
)
noting("go", f"{GO}|cross", cost=0.65)  # "cover" is more often said of a surface
noting(
    "across",
    "diagonally [across]",
    "cross [it] diagonally",
    "along [its] diagonal",
    "[cut] [straight] across [its] diagonal",
    "from [one] corner to [opposite] corner",
)
noting(
    "wall",
    f"[with|has] [one side] {{against ; along ; next to ; beside ; alongside}}"
    f" [long|straight|brick|stone] {WALL}",
    f"no fence|fencing [is] {{along ; on ; next to}} {WALL}",
    f"[it] use {WALL} as|for one [of] [its] side",
    f"one side [of it] {{is ; rely|relying|lean|leaning on|against}} {WALL}",
    cost=0.3,
)
for _words, _told in (("long|longer side", "longer"), ("short|shorter side", "shorter")):
    noting(
        f"{_told} wall",
        f"[with] [one] [of] [its] {_words} [is] {{against ; along ; next to}} {WALL}",
        cost=0.1,
    )


@rule("fragment", "at least", cost=0.2)
def _at_least(state: Discourse) -> None:
    """The least fence leaves out the longer side."""
    require(state.says("how_many") and state.says("fence", "fencing"))
    require(state.owed("longer wall") or state.repay("wall"))
    state.owe("longer wall")


@rule("fragment", "[use|with|from] [all] [of] {rest ; remaining wire|string|rope}", cost=0.2)
def _with_the_rest(state: Discourse) -> None:
    require(CORD in state.bodies and regions(state) and not state.drawing.points)
    require(not state.owed("ask") and state.words[state.span.stop :][:1] != ("is",))
    state.owe("rest of the cord")


@rule("clause", "<region_phrase> is cut in [2] piece*|part*", cost=-0.2)
def _cut_in_two(state: Discourse, cord: Phrase) -> None:
    require(cord.nouns[:1] and cord.nouns[0] in CORDS and len(state.phrases) == 2)
    require(
        2 in [state.counts.get(at) for at in state.span] or "2" in state.words[: state.span.stop]
    )
    cord_length(state)
    state.owe("rest of the cord")


rule("fragment", "{one piece|part ; other [piece|part]} {form|make ; [is] [bend] in}", cost=0.1)(
    lambda state: require(state.owed("rest of the cord"))
)


@rule("fragment", "[person|it] is {short [of|by] <formula> ; <formula> short}", cost=-0.1)
def _falls_short(state: Discourse, size: Expression) -> None:
    require(dimension(size) == LENGTH and CORDS & {*state.words})
    state_equal(state, SPARE.of(state), apply("neg", size))


@rule("polygon", "largest|biggest|widest [possible] <polygon>", cost=-0.1)
def _encloses_the_most(state: Discourse, things: Things) -> Things:
    require(kind_of(state, part_of(only(things), "polygon")) == "rectangle")
    require(state.says(*_BENT) and len(state.phrases) == 1 and not state.drawing.points)
    require("area" in state.words[state.span.start : state.span.stop] and is_asking(state))
    state.owe("greatest")
    return things


@rule("polygon", "largest|biggest [possible] <polygon>", cost=0.1)
def _uses_it_all(state: Discourse, things: Things) -> Things:
    """The largest square that a wire makes takes all of the wire."""
    part = part_of(only(things), "polygon")
    require(
        state.says("wire", "string", "rope") and not state.says("inscribed_in", "inside", "cut")
    )
    require(has_shape(state, part, "square", "regular", "equilateral") and not state.drawing.points)
    require(sum(kind_of(state, each) == kind_of(state, part) for each in regions(state)) == 1)
    return things


rule("fragment", "instead", cost=0.3)(lambda state: require(state.owed("bend")))
rule("fragment", "without slip|skid", cost=0.1)(lambda state: None)
rule("fragment", "along|in line", "collinear", cost=0.1)(lambda state: require(state.says("roll")))


@rule("fragment", "along|around|on all <count> side*|edge* [of]", cost=0.0)
def _on_every_side(state: Discourse, count: Expression) -> None:
    require(count == number(4) and state.says("rectangle", "rectangular", "square"))
    state.owe("around")


@rule("fragment", "[on|only] [other|remaining] <count> [other|remaining] side* [only]", cost=0.1)
def _on_three_sides(state: Discourse, count: Expression) -> None:
    has_four = state.says("rectangle", "rectangular", "square") or state.drawing.points
    require(count == number(3) and CORDS & set(state.words) and has_four)
    state.owe("wall")


@rule(
    "fragment",
    "leave [one] side of <formula> remaining|open",
    "[with] open|remaining side [of|is] <formula>",
)
@rule(
    "clause",
    f"side {{parallel to ; along ; opposite ; facing ; face}} {WALL} is <formula> [long]",
    cost=-0.3,
)
def _open_side(state: Discourse, size: Expression) -> None:
    state.owe("open", size)


@rule(
    "fragment",
    f"[leave|except] [for|across] {OPENING} [of|is] <formula> [wide|long] [for {OPENING}]",
    cost=0.1,
)
@rule(
    "fragment",
    f"[leave|except] [for|across] <formula> [wide] [for] {OPENING} [for {OPENING}]",
    cost=0.1,
)
def _opening(state: Discourse, size: Expression) -> None:
    require(dimension(size) == LENGTH and state.says("leave", "except"))
    count = next((state.counts[at] for at in state.span if at in state.counts), None)
    is_many = any(state.words[at] in OPENING.split("|") for at in state.plurals & {*state.span})
    is_on_each = state.words[state.span.stop + 1 :][:1] in (("each",), ("all",), ("both",))
    require((count or not is_many) and not is_on_each)
    state.owe("opening", apply("*", count, size) if count else size)


@rule(
    "clause",
    "[<count> side* of] <thing> {total ; add up to ; measure} <formula> [in length]",
    cost=-0.6,
)
def _length_in_all(state: Discourse, _: object, things: Things, size: Expression) -> None:
    require(dimension(size) == LENGTH and embody(state, only(things), "length") == CORD)
    state_equal(state, cord_length(state), size)


@rule("simple", "[total] <region> length", cost=-0.1)
def _length_of_the_cord(state: Discourse, things: Things) -> Values:
    require(embody(state, only(things), "length") == CORD)
    return [cord_length(state)]


@rule("clause", "how_many <unit> is one [full] lap", "find length of one [full] lap", cost=-0.2)
def _one_lap(state: Discourse, unit: Expression | None = None) -> None:
    state.ask(measure(state, "perimeter", the_outline(state)), unit)


@rule("fragment", "[along line] from <point> to <point>", cost=0.4)
def _rolls_from(state: Discourse, start: Things, end: Things) -> None:
    require(state.says("roll") and LAPS.is_in(state))
    state.equate(DISTANCE.of(state), length(name_of(only(start)), name_of(only(end))))


@rule("fragment", "<formula> [of <region>] [is] left|remaining|remain [unused]", cost=0.1)
def _left_over(state: Discourse, size: Expression, _: Things | None) -> None:
    require(dimension(size) == LENGTH)
    state_equal(state, SPARE.of(state), size)


@rule("simple", f"[total] distance [it|person] [has] {{{GO}}} [by <region>]", cost=0.1)
@rule("simple", "[total] distance", cost=0.6)
def _distance(state: Discourse, things: Things | None = None) -> Values:
    require(
        state.says(*GO.split("|"), *TURNS.split("|"), "corner")
        and not state.names
        and not state.story
    )
    return [DISTANCE.of(state)]


@rule("clause", f"how far [is] [it|person] [has] [{GO}]", f"how far <thing> [has] {GO}")
def _how_far(state: Discourse, things: Things | None = None) -> None:
    # "How far is she from the start" asks where she is, and not what way she went.
    is_where = state.words[state.span.stop - 1] not in GO.split("|")
    after = [word for word in state.words[state.span.stop :] if word not in ("is", "person", "it")]
    require(not (is_where and after[:1] in (["from"], ["?"])) or state.says("corner"))
    state.ask(only(_distance(state)))


@rule("fragment", f"{GO} [for] [distance of] <formula>", "[in|for] distance of <formula>", cost=0.3)
def _goes(state: Discourse, size: Expression) -> None:
    require(dimension(size) == LENGTH and is_constant(size))
    state_equal(state, only(_distance(state)), size)


@rule("fragment", "[for] total [distance] of <formula>", "it is <formula>", cost=0.1)
def _laps_come_to(state: Discourse, size: Expression) -> None:
    require(LAPS.is_in(state))
    _goes(state, size)


@rule("fragment", "in|over <formula>", cost=0.5)
def _turns_in_a_distance(state: Discourse, size: Expression) -> None:
    require(state.goals and LAPS.is_in(state))
    _goes(state, size)


@rule(
    "fragment",
    f"[make|take|in|{GO}|rotate] [through] <count> [full] {TURNS} [of [{RIM}]]",
    cost=0.2,
)
@rule(
    "fragment",
    f"[for|in] one [full] {TURNS}",
    "once",
    "each|per revolution|turn|rotation",
    cost=0.3,
)
def _laps(state: Discourse, count: Expression | None = None) -> None:
    is_round = state.words[state.span.stop :][:1] == ("around",) and not state.says("rotate")
    is_lettered = state.names and not (state.says("roll") or is_round)
    require(not is_lettered and not state.story and (count is None or is_constant(count)))
    state_equal(state, LAPS.of(state), count or number(1))


rule("fragment", "[make] half turn|revolution|rotation|lap", cost=0.2)(
    lambda state: _laps(state, number("1/2"))
)
rule("fragment", f"[make|{GO}] <formula> [full] lap*|turn*|revolution*", cost=0.3)(_laps)
rule("fragment", "wrap once", cost=0.2)(_laps)
rule("fragment", "twice", cost=0.6)(lambda state: _laps(state, number(2)))
rule("fragment", "thrice", cost=0.6)(lambda state: _laps(state, number(3)))
rule("simple", f"number of [full] {TURNS} [it] [make]")(lambda state: [LAPS.of(state)])
rule("simple", "[it|person] speed", cost=0.3)(lambda state: [PACE.of(state)])
rule("simple", "time [take]", cost=0.3)(lambda state: [DURATION.of(state)])
rule("fragment", "rotate|turn", cost=0.6)(lambda state: require(LAPS.is_in(state)))


@rule("fragment", f"how_many [full] {TURNS}", cost=0.1)
def _how_many_laps(state: Discourse) -> None:
    require(not state.changed)
    if "full" in state.words[state.span.start : state.span.stop]:
        state.counted += (LAPS.of(state),)
    state.ask(LAPS.of(state))


@rule(
    "fragment",
    f"{{how_many ; [{{find ; what is}}] number of}} {TURNS} per|in [one] <unit>",
    cost=0.05,
)
def _turns_in_a_time(state: Discourse, unit: Expression) -> None:
    require(dimension(unit) == TIME)
    state_equal(state, DURATION.of(state), apply("*", 1, unit))
    state.ask(LAPS.of(state))


@rule("fragment", f"[make|rotate] [at] <count> {TURNS} per <unit>", cost=0.05)
def _turns_so_fast(state: Discourse, count: Expression, unit: Expression) -> None:
    require(dimension(unit) == TIME and state.words.count("per") + state.words.count("/") < 3)
    require(state.says("speed"))
    state_equal(state, DURATION.of(state), apply("*", 1, unit))
    _laps(state, count)


@rule(
    "fragment",
    f"{{instead of ; rather than}} [{GO}] along|around [its] [2] [adjacent] side*|edge*",
    f"person {GO} along [its] [adjacent] side*",
    cost=0.1,
)
def _by_the_sides(state: Discourse) -> None:
    counts = [state.counts[at] for at in state.span if at in state.counts]
    require(counts == [2] or not counts and state.says("instead", "rather"))
    state.owe("detour")


@rule("clause", "how_many <unit> [is] [person] save", "how_many distance [is] [person] save")
@rule("clause", f"how_many <unit> is save by [{GO}]")
@rule("clause", f"how_many [<unit>] further|farther person {GO} [than person]")
def _how_much_is_saved(state: Discourse, unit: Expression | None = None) -> None:
    """A short cut across a rectangle saves two of its sides, less its diagonal."""
    field = only(regions(state))
    require(kind_of(state, field) in ("rectangle", "square"))
    detour = apply("/", measure(state, "perimeter", field), 2)
    state.ask(apply("-", detour, measure(state, "diagonal", field)), unit)
    state.owe("saving")


def take_the_short_cut(state: Discourse) -> None:
    require(settle(state, "saving") and settle(state, "detour") and settle(state, "across"))
    settle(state, "go")


@rule(
    "fragment",
    "<formula> apart",
    "each <formula>",
    "at [equal|regular] segment of <formula>",
    cost=0.2,
)
def _spacing(state: Discourse, gap: Expression) -> None:
    require(dimension(gap) == LENGTH and not state.story)
    state.owe("gap", gap)


def cord_length(state: Discourse) -> Expression:
    nouns = tuple(word for word in state.words if word in CORDS)[:1]
    return measure(state, "length", make_abstract(state, "cord", nouns))


def _cord(state: Discourse) -> str:
    return next((word for word in state.words if word in CORDS), "edging")


def _way_round(state: Discourse) -> str:
    """Where a fence or a wire goes, in words."""
    is_open = any(map(state.owed, ("wall", "longer wall", "shorter wall", "open")))
    way = "along every side but one" if is_open else "all round"
    way += ", leaving a gap" * bool(state.owed("opening"))
    return way + ", allowing for what is over or short" * SPARE.is_in(state)


def the_outline(state: Discourse) -> Part:
    """What is gone round: the one shape, or the whole picture if the words name its pieces."""
    shapes = regions(state)
    is_pieces = len(shapes) > 1 or state.says("end") or any(p.plural for p in state.phrases)
    return FIGURE if state.drawing.points and is_pieces else only(shapes)


def edging(state: Discourse, shape: Part) -> Expression:
    """How much goes round a shape: its perimeter, less a wall or a gate, so many times."""
    size = of_all(state, "perimeter", shape)
    if BORDER in state.bodies and not state.drawing.points and _may_be_the_border(state, shape):
        state.warn(f"The way round was taken to be that of {name_for(state, shape)}.")
    if state.drawing.points and settle(state, "wall"):
        size = apply("-", size, _along_the_wall(state, shape))
    elif kind_of(state, shape) == "semicircle" and settle(state, "wall"):
        size = apply("-", size, measure(state, "diameter", shape))
    elif told := next((w for w in ("longer", "shorter") if settle(state, f"{w} wall")), None):
        require(kind_of(state, shape) == "rectangle")
        size = apply("-", size, measure(state, "side", shape, told))
        settle(state, "wall")
    elif settle(state, "wall") or state.owed("open"):
        is_square = kind_of(state, shape) == "square"
        require(is_square or kind_of(state, shape) == "rectangle")
        side = measure(state, "side" if is_square else "length", shape)
        if given := state.repay("open"):
            is_so_long = any(
                a in UNITS and b == "long" for a, b in pairwise(state.words[: given.span.start])
            )
            require(not is_so_long and not state.says("length", "width", "wide"))
            state_equal(state, side, given.values[0])
        elif not is_square:
            state.warn("The side that is left open was taken to be the length.")
        size = apply("-", size, side)
    if state.says("fence", "fencing") and any(pair in _BESIDE for pair in pairwise(state.words)):
        state.warn("The side by the wall or the water was taken to be fenced too.")
    while opening := state.repay("opening"):
        size = apply("-", size, opening.values[0])
    return apply("*", LAPS.of(state), size) if LAPS.is_in(state) else size


def _may_be_the_border(state: Discourse, shape: Part) -> bool:
    """Whether it is not plain that the shape is gone round, and not the path around it."""
    names = {kind_of(state, shape), *body_of(state, shape).nouns}
    named = (word for word in state.words[::-1] if word in {*names, *state.bodies[BORDER].nouns})
    return next(named, None) not in names


def _along_the_wall(state: Discourse, shape: Part) -> Expression:
    """A half circle's diameter, or the side whose line is drawn on past both of its ends."""
    if kind_of(state, shape) == "semicircle":
        return measure(state, "diameter", shape)
    corners = shape.names or state.drawing.outline
    walls = [
        length(*side)
        for side in plane.sides(corners)
        if any(set(side) <= set(run[1:-1]) for run in state.drawing.runs)
    ]
    return only(walls)


def set_posts(state: Discourse) -> None:
    gap, posts = state.repay("gap"), state.repay("number") or state.repay("count")
    require(gap and posts and state.says(*POSTS, "lamp", "streetlight", "lamppost"))
    assert gap and posts
    if not (state.owed("around") or state.says("post", "pole", "fence", *RIM.split("|"))):
        state.warn("They were taken to stand round the edge, and not in rows.")
    count = posts.values[0] if posts.values else NUMBER.of(state)
    why = "round a closed edge there are as many of them as there are gaps"
    state.equate(
        count,
        apply("/", measure(state, "perimeter", only(regions(state))), gap.values[0]),
        because=why,
    )
    state.counted += (count,)
    settle(state, "around", "corners")


def travel(state: Discourse) -> None:
    """A wheel rolls its circumference in each turn, and a runner goes a perimeter in each lap."""
    is_wound = CORD in state.bodies or state.owed("rate")
    require(DISTANCE.is_in(state) or PACE.is_in(state) or LAPS.is_in(state) and not is_wound)
    shape = the_outline(state)
    if settle(state, "across"):
        require(not LAPS.is_in(state))
        way = _corner_to_corner(state, shape)
    else:
        require(LAPS.is_in(state) or state.owed("around"))
        if not (LAPS.is_in(state) or state.says("around", "round", *RIM.split("|"))):
            state.warn("The way along it was taken to go all round.")
        if body_of(state, shape).count and ROUND & set(body_of(state, shape).nouns):
            state.describe(shape, count=None)  # A car goes as far as one of its wheels does.
            settle(state, "count")
        way = edging(state, shape)
    if PACE.is_in(state) or DURATION.is_in(state):
        state.equate(
            way, apply("*", PACE.of(state), DURATION.of(state)), because="distance is speed × time"
        )
    define(state, DISTANCE.of(state), way)
    settle(state, "around", "go", "cover")


def _corner_to_corner(state: Discourse, shape: Part) -> Expression:
    """The way to the opposite corner: by the diagonal, unless it is said to keep to the edge."""
    if state.owed("around") and state.says("around", "round", *RIM.split("|")):
        require(kind_of(state, shape) in ("rectangle", "square"))
        require(not state.says("diagonal", "diagonally", "straight", "directly"))
        return apply("/", measure(state, "perimeter", shape), 2)
    return measure(state, "diagonal", shape)


def bend_cord(state: Discourse) -> None:
    """A wire is as long as the outline that it is bent into, and a fence as what it goes round."""
    shapes = [part for part in regions(state) if part not in state.changed]
    shapes += [part for part in state.bodies if part.kind == "ngon"]
    if len(shapes) == 2 and settle(state, "rest of the cord"):
        require(not SPARE.is_in(state))
        both = apply("+", *(edging(state, part) for part in shapes))
        state.equate(cord_length(state), both, because=f"the {_cord(state)} makes both outlines")
        settle(state, "bend")
        return
    if state.drawing.points and not state.says(*_BENT):
        shapes = [the_outline(state)]
    elif len(shapes) == 2 and WHOLE in state.bodies and not state.says(*_BENT):
        shapes = [WHOLE]
    pieces = [at for at, word in enumerate(state.words) if word == "piece"]
    is_whole = all(
        state.words[at + 1 : at + 2] == ("of",) and at not in state.plurals for at in pieces
    )
    is_whole = is_whole and len(pieces) < 2 and not state.says("both")
    shapes = list({(part.kind, frozenset(part.names)): part for part in shapes}.values())
    is_rebent = len(shapes) == 2 and state.says(*_BENT) and is_whole
    if is_rebent and any(p.plural or state.words[p.start - 1] == "and" for p in state.phrases):
        # "Bent into a square and a circle" shares the wire between them.
        wires = [at for at, word in enumerate(state.words) if word in CORDS]
        is_several = len(wires) > 1 or state.plurals.intersection(wires)
        require(is_several or state.says("same", "equal", "=", "other", "open", "straighten"))
    require(is_rebent or len(shapes) == 1 and CORD in state.bodies)
    require(CORD in state.bodies or state.owed("bend") or state.says("wire", "string"))
    way = _way_round(state)
    outlines = [edging(state, part) for part in shapes]
    if is_rebent:
        state.equate(
            outlines[0], outlines[1], because=f"the same length of {_cord(state)} makes both"
        )
    if CORD in state.bodies:
        used = apply("+", outlines[0], SPARE.of(state)) if SPARE.is_in(state) else outlines[0]
        count = body_of(state, shapes[0]).count
        if count and not is_constant(count) and NUMBER.is_in(state):
            state.equate(
                count,
                apply("/", cord_length(state), measure(state, "perimeter", shapes[0])),
                because=f"each takes one perimeter of {_cord(state)}",
            )
            state.counted += (count,)
            define(state, NUMBER.of(state), count)
            settle(state, "cover")
        else:
            state.equate(cord_length(state), used, because=f"the {_cord(state)} goes {way}")
    settle(state, "around", "bend", "go", *["cut"] * bool(state.owed("bend") and is_rebent))
