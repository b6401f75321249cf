"""Drawn figures that are made of pieces."""

from __future__ import annotations

from geotrace.algebra.expression import Expression, Part, apply, length
from geotrace.figure import outlines
from geotrace.figure.problem import PERIMETER_CHANGE
from geotrace.figure.shapes import polygon_outlines
from geotrace.language.chart import rule
from geotrace.language.discourse import Discourse, Things, ends_of, only, require
from geotrace.language.equations import state_equal
from geotrace.language.measures import Values, total
from geotrace.language.phrases import CORNERS, Phrase
from geotrace.language.things.picking import candidates
from geotrace.language.uses.ledger import SEAMS

OUTLINE = "[total|combined] perimeter [of <thing>]"


def _seams(state: Discourse) -> Expression:
    """What joining the pieces takes from their perimeters, or cutting them apart adds: each inner
    line twice."""
    if not state.drawing.points:
        require(any(body.count for body in state.bodies.values()) or state.owed("unrolled"))
        state.owe("seams")
        return SEAMS.of(state)
    drawing = state.drawing.working
    edges = [*outlines.straight_edges(drawing), *outlines.curved_edges(drawing)]
    loops = outlines.outlines(drawing, edges)
    require(len(loops) == 1)
    rim = {frozenset((edge.start, edge.end)) for edge in loops[0] if edge.circle is None}
    inner = [e for e in edges if e.circle is None and frozenset((e.start, e.end)) not in rim]
    require(inner)
    pieces = {*state.counts.values(), *(phrase.count for phrase in state.phrases)}
    if len(outlines.faces(drawing, edges)) - len(loops) not in pieces:
        state.warn("Every line inside the figure was taken to be a join or a cut.")
    change = apply("*", 2, total([length(edge.start, edge.end) for edge in inner]))
    state.labels = {**state.labels, change: PERIMETER_CHANGE}
    return change


@rule("clause", f"{OUTLINE} [has|is] increase|decrease by [total of] <value>")
def _changed_by_seams(state: Discourse, _: Things | None, amount: Values) -> None:
    state_equal(state, _seams(state), only(amount))


@rule("clause", f"[by] how_many [<unit>] [has|is] {OUTLINE} [has|is] increase|decrease")
def _ask_for_seams(state: Discourse, unit: Expression | None, _: Things | None) -> None:
    state.ask(_seams(state), unit)


rule("clause", f"{OUTLINE} [has|is] increase|decrease by what|how_many [<unit>]", cost=0.1)(
    lambda state, things, unit: _ask_for_seams(state, unit, things)
)


ADDED = "{additional|extra|add|increase [edge] length [of edge] [add] ; increase in perimeter}"


@rule("simple", f"[this] [length of this] {ADDED}", cost=-0.2)
def _what_cutting_adds(state: Discourse) -> Values:
    require(state.drawing.points and state.says("cut", "divide", "split"))
    return [_seams(state)]


@rule(
    "fragment",
    "[cut|divide|split] in <_count> [equal] part*|piece* [along [line|segment] <lines>]",
    "cut|divide|split along [line|segment] <lines>",
    cost=0.3,
)
def _cut_as_drawn(state: Discourse, lines: Things | None) -> None:
    require(state.drawing.points and state.says("compare", "additional", "increase"))
    require(all(state.drawing.joins(*ends_of(line)) for line in lines or ()))


APART = "{sum of perimeter* ; total|combined perimeter} of [this] <_head>"
WHOLE = "{[original] perimeter [of <_head>] ; that of <_head> ; <_head> perimeter}"


def _needs_a_seam(state: Discourse) -> None:
    require(state.says("cut", "divide", "split", "connect", "combine", "combined", "together"))


@rule("clause", f"{APART} is <value> more than {WHOLE}", cost=-0.5)
@rule("clause", f"{WHOLE} is <value> less than {APART}", cost=-0.5)
def _longer_apart(state: Discourse, amount: Values) -> None:
    _needs_a_seam(state)
    _changed_by_seams(state, None, amount)


@rule("clause", f"{APART} is what|how_many <unit> more than {WHOLE}", cost=-0.5)
@rule("clause", f"{WHOLE} is what|how_many <unit> less than {APART}", cost=-0.5)
@rule("clause", f"[by] how_many [<unit>] {{is {APART} more ; more is {APART}}} than {WHOLE}")
@rule("clause", f"[by] how_many [<unit>] {{is {WHOLE} less ; less is {WHOLE}}} than {APART}")
def _how_much_longer_apart(state: Discourse, unit: Expression | None) -> None:
    _needs_a_seam(state)
    _ask_for_seams(state, unit, None)


@rule("fragment", "compare to|with [original] [<thing>]", "compare to before [tile]", cost=0.6)
@rule("fragment", "compare to|with original perimeter [of <thing>]", cost=0.3)
@rule("fragment", f"compare to|with {APART}", cost=0.1)
def _compared_to_before(state: Discourse, _: Things | None = None) -> None:
    require(state.says("increase", "decrease", "additional"))
    require(state.says("perimeter", "circumference"))


@rule(
    "fragment",
    "[is] make|compose|consist|form [up] of|from|by <polygon_phrase> and <polygon_phrase>",
    cost=-0.3,
)
def _made_of_undrawn_pieces(state: Discourse, *pieces: Phrase) -> None:
    """No line parts an arrow into its rectangle and its triangle, so they are no things of their
    own, and what follows is about the whole."""
    outline = only(polygon_outlines(state.drawing.working))
    require(len(outline) > 4 and not state.drawing.rings)
    require(all(piece.head in CORNERS and piece.article == "a" for piece in pieces))
    require(not any(candidates(state, piece) for piece in pieces))
    require(all(phrase.start < state.span.stop for phrase in state.phrases))
    state.mention(Part("figure"))
