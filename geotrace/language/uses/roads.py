"""Two roads of one width that cross a rectangle, each parallel to one of its sides."""

from __future__ import annotations

from geotrace.algebra.expression import apply
from geotrace.figure.facts import Inequality
from geotrace.language.chart import rule
from geotrace.language.discourse import Discourse, only, require
from geotrace.language.things.bodies import kind_of
from geotrace.language.things.making import make_abstract
from geotrace.language.uses.ledger import BORDER, REST, define, measure, noting, regions, settle

ROADS = "road*|path*|crossroad*|walkway*|footpath*|pathway*|walk*"
SIDE = "length|width|side|side*"


@rule("region", f"[cross|concrete|gravel] {ROADS} of equal|same|uniform width", cost=-0.5)
@rule("region", f"[cross|concrete|gravel] {ROADS}", cost=-0.1)
def _roads(state: Discourse) -> list[object]:
    require(state.says("cross", "crossroad", "parallel") and not state.drawing.points)
    require(BORDER in state.bodies or 2 in (state.counts.get(at) for at in state.span))
    state.owe("roads")
    return [state.mention(make_abstract(state, "border", ("road",)))]


noting(
    "crossing",
    "[run|cut] [perpendicularly] through|in [its] middle|center [of]",
    "[one|other] [run] parallel to [its] " + SIDE + " [of it]",
    "[run|cut|cross] [each_other] perpendicularly",
    cost=0.2,
)


def lay_roads(state: Discourse) -> None:
    """What the roads leave is a rectangle that is one road shorter and one road narrower."""
    require(settle(state, "roads") and settle(state, "crossing"))
    field, road = only(regions(state)), measure(state, "width", BORDER)
    require(kind_of(state, field) == "rectangle" and not state.owed("around"))
    sides = [measure(state, word, field) for word in ("length", "width")]
    rest = apply("*", *(apply("-", side, road) for side in sides))
    define(state, measure(state, "area", BORDER), apply("-", measure(state, "area", field), rest))
    if REST.is_in(state):
        define(state, REST.of(state), rest)
    state.state(*(Inequality(road, "<", side) for side in sides))
    settle(state, "go", "left", "cover")
