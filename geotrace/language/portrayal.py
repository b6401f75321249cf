"""Words which say that the picture shows more or less than the thing that is asked about."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise

from geotrace.algebra.expression import Measure, substitute, walk
from geotrace.language.discourse import Discourse
from geotrace.language.lexicon import CORDS, COVERINGS, NOUNS, PIECES
from geotrace.language.phrases import KINDS, SHADES
from geotrace.language.things.bodies import ASKING, body_of, kind_of
from geotrace.language.words import Word

_SHARES = PIECES | {"corner", "hole", "piece", "half", "halve", "part", "portion", "section"}
_ALL = frozenset(["total", "combined", "all", "both"])
# The words between a share and the whole that it is of are at most so many.
_REACH = 3


def _request(state: Discourse) -> range:
    """The places of the last sentence that asks."""
    asks = max((at for at, word in enumerate(state.words) if word in ASKING), default=0)
    stops = [at for at, word in enumerate(state.words) if word in ".?"]
    start = max((at + 1 for at in stops if at < asks), default=0)
    return range(start, min((at for at in stops if at > asks), default=len(state.words)))


def _asked_sizes(state: Discourse) -> list[Measure]:
    nodes = (node for goal in state.goals for node in walk(substitute(goal.value, state.meaning)))
    return [n for n in nodes if isinstance(n, Measure) and n.kind in ("area", "perimeter")]


def _shows_one_of_many(state: Discourse, spelt: Sequence[Word]) -> bool:
    """ "One of four tiles is shown. Find the total area", and "made of three of these"."""
    request, words = _request(state), state.words
    is_copied = any(words[at] in ("this", "it") for at in state.counts if at < request.start)
    is_one = any(
        pair == ("one", "of") and any(w in NOUNS or w in KINDS for w in words[at + 2 : at + 5])
        for at, pair in enumerate(pairwise(words[: request.start]))
    )
    is_of_all = any(
        words[at] in _ALL or at in state.plurals and words[at] in NOUNS for at in request
    )
    return len(_asked_sizes(state)) == 1 and (is_copied or is_one and is_of_all)


def _shows_a_share(state: Discourse, spelt: Sequence[Word]) -> bool:
    """ "The triangle is a corner of a field. Find the area of the field"."""
    request, words = _request(state), state.words
    owners = {words[at] for at in request if words[at] in NOUNS and "of" in words[at - 2 : at]}
    firsts = [words.index(noun) for noun in owners - _SHARES - CORDS - COVERINGS]
    is_cut_short = any(
        words[: phrase.start][-2:] in (("part", "of"), ("portion", "of"))
        and phrase.article == "a"
        and "is" not in words[: phrase.start + 2]
        for phrase in state.phrases
    )
    is_within = any(
        at < request.start
        and words[at - 1] in ("of", "from", "in")
        and not _SHARES.isdisjoint(words[max(at - _REACH, 0) : at])
        and not state.says("shaded", "remaining", "left")
        for at in firsts
    )
    return bool(_asked_sizes(state)) and (is_cut_short or is_within)


def _counts_a_hole(state: Discourse, spelt: Sequence[Word]) -> bool:
    """Whether the area of a thing is taken as all that its outline holds, though it has a hole."""
    sizes = _asked_sizes(state)
    if [size.kind for size in sizes] != ["area"] or sizes[0].args[0].kind in SHADES:
        return False
    part, asked = sizes[0].args[0], {state.words[at] for at in _request(state)}
    is_by_kind = kind_of(state, part) in {KINDS.get(word) for word in asked} or "hole" in asked
    is_by_kind = is_by_kind or "".join(part.names) in asked or "original" in asked
    is_said = state.says("hole", "remove") and len(state.phrases) > 1
    is_drawn = any(region.holes for region in state.drawing.regions)
    has_inner = bool(state.drawing.rings and state.drawing.runs) or len(state.bodies) > 1
    is_inner = "hole" in body_of(state, part).nouns
    return not (is_by_kind or is_inner) and (
        is_drawn or is_said and has_inner and _is_closed(state)
    )


def _is_closed(state: Discourse) -> bool:
    """Whether what was taken out is still drawn in solid lines, and leaves no notch."""
    return any(not ring.ink for ring in state.drawing.rings) or len(state.drawing.polygons(4)) > 1


def _shades_more(state: Discourse, spelt: Sequence[Word]) -> bool:
    return ("also", "shaded") in pairwise(word.text for word in spelt)


_CHECKS: dict[Callable[[Discourse, Sequence[Word]], bool], str] = {
    _shows_one_of_many: "The picture shows one of several, and only that one was counted.",
    _shows_a_share: "The picture may show only a part of what is asked about.",
    _counts_a_hole: "No hole was taken out of the area.",
    _shades_more: "Only what the picture shades was counted.",
}


def misportrayals(state: Discourse, spelt: Sequence[Word]) -> Iterator[str]:
    """The caveats of a question with a picture, given its words as they were first `spelt`."""
    if state.goals and state.drawing.points:
        yield from (caveat for check, caveat in _CHECKS.items() if check(state, spelt))
