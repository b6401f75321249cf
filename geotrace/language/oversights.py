"""Words that a finished reading passed over as small, and that matter in this question."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from geotrace.algebra.expression import Measure
from geotrace.language.cases import Slot
from geotrace.language.discourse import Discourse
from geotrace.language.lexicon import NOUNS, ROOMS
from geotrace.language.phrases import ATTRIBUTES, LARGER, PRONOUNS, SMALLER
from geotrace.language.things.bodies import ASKING, name_for
from geotrace.language.things.symmetries import LEAST_TURN
from geotrace.language.uses.ledger import BORDER, CORD, COST, DISTANCE, REST, WHOLE
from geotrace.language.words import PERSON, Word

_PERIODS = ("day", "week", "month", "year")
_SURFACES = frozenset(["wall", "floor", "ceiling", "roof", "door", "window"])


@dataclass(frozen=True)
class _Text:
    """A question's `words`, its last sentence that is `asking`, and its words as first `spelt`."""

    words: Sequence[Word]
    asking: Sequence[Word]
    spelt: Sequence[Word]

    def asks(self, *texts: str) -> bool:
        return any(word.text in texts for word in self.asking)


def _sentences(words: Sequence[Word]) -> list[Sequence[Word]]:
    stops = [0, *(at + 1 for at, word in enumerate(words) if word.text in ".?"), len(words)]
    return [words[start:stop] for start, stop in pairwise(stops)]


def _is_asking(sentence: Sequence[Word]) -> bool:
    return any(word.text in ASKING for word in sentence)


def _shares_a_given(state: Discourse, text: _Text) -> bool:
    """ "The equal sides are 10 cm altogether"."""
    for sentence in _sentences(text.spelt):
        texts = [word.text for word in sentence]
        if "altogether" in texts and not {"total", "sum", "add", "each"} & set(texts):
            before = sentence[: texts.index("altogether")]
            if not _is_asking(before) and any(w.plural and w.text in ATTRIBUTES for w in before):
                return True
    return False


def _totals_one(state: Discourse, text: _Text) -> bool:
    """ "The total length of the tangents"."""
    is_single = all(
        isinstance(goal.value, Measure) and goal.value.kind == "length" for goal in state.goals
    )
    is_many = any(word.plural and word.text in ("tangent", "chord") for word in text.asking)
    return is_single and is_many and text.asks("total", "combined")


def _pays_for_two(state: Discourse, text: _Text) -> bool:
    """ "The cost of painting the floor and the ceiling"."""
    texts = [word.text for word in text.asking]
    start = next((at for at, word in enumerate(texts) if word in ASKING), 0)
    is_pair = any(
        word == "and" and {texts[at - 1], texts[at + 1]} <= NOUNS and texts[at - 2] != "with"
        for at, word in enumerate(texts[start:-1], start)
    )
    return is_pair and COST.is_in(state) and not REST.is_in(state)


def _pays_again(state: Discourse, text: _Text) -> bool:
    """ "$2 per m² each week. Find the cost for a year"."""
    return COST.is_in(state) and sum(map(state.says, _PERIODS)) > 1


def _means_the_walls(state: Discourse, text: _Text) -> bool:
    nouns = {noun for body in state.bodies.values() for noun in body.nouns}
    has_walls = any(word.text == "wall" and word.plural for word in text.asking)
    is_a_floor = text.asks("floor", "carpet", "ceiling", "around", "along", "perimeter")
    return has_walls and not is_a_floor and bool(nouns & ROOMS) and "wall" not in nouns


def _has_company(state: Discourse, text: _Text) -> bool:
    """Two people go round a field, and the distance is not that of each."""
    words = text.words
    is_pair = any(state.words[at : at + 3] == (PERSON, "and", PERSON) for at in range(len(words)))
    is_group = is_pair or any(word.text == PERSON and word.count for word in words)
    return is_group and DISTANCE.is_in(state) and not text.asks("each")


def _has_a_new_owner(state: Discourse, text: _Text) -> bool:
    """ "A garden has side 10 m. Find the area of the neighbour's garden"."""
    earlier = [word for word in text.words if text.asking and word.start < text.asking[0].start]
    known = {word.spelling for word in text.spelt if earlier and word.start <= earlier[-1].start}
    has_one_thing = len(state.bodies) == 1 and any(word.kind == "number" for word in earlier)
    return has_one_thing and any(
        word.text == PERSON and word.possessive and word.spelling not in {*known, *PRONOUNS}
        for word in text.asking
    )


def _means_the_other_sector(state: Discourse, text: _Text) -> bool:
    sectors = [phrase for phrase in state.phrases if phrase.head == "sector"]
    is_rest = len(sectors) > 1 and sectors[-1].has("other", *LARGER)
    points = {part.names for part in state.bodies if part.kind.endswith("sector")}
    return is_rest and len(points) == 1


def _is_either_of_two(state: Discourse, text: _Text) -> bool:
    """ "The sides are in the ratio 2:3, and the area of one is 36"."""
    is_told = state.says("first", "second", *LARGER, *SMALLER)
    is_either = ("of", "one") in pairwise(state.words) and state.says("other")
    is_given = state.says("ratio", "scale") and state.says(":") and not state.names
    return state.says("similar") and is_either and is_given and not is_told


def _leaves_out_the_border(state: Discourse, text: _Text) -> bool:
    """ "The side of the whole figure", of a garden with a path around it."""
    start = text.asking[0].start if text.asking else 0
    is_whole = any(w.text in ("whole", "entire") and w.start > start for w in text.spelt)
    is_plain = all(
        isinstance(goal.value, Measure) and goal.value not in state.defined for goal in state.goals
    )
    return is_whole and is_plain and BORDER in state.bodies


def _adds_what_is_within(state: Discourse, text: _Text) -> bool:
    """A circle that is drawn in a square adds nothing to the area of the figure."""
    is_within = state.says("contain") or ("in", "it") in pairwise(state.words)
    is_whole = WHOLE in state.bodies and BORDER not in state.bodies
    return is_within and is_whole and not REST.is_in(state)


def _asks_for_a_share_of_wire(state: Discourse, text: _Text) -> bool:
    """ "The length of wire in each square"."""
    is_many = any(body.count for body in state.bodies.values())
    label = f"length of {name_for(state, CORD)}"
    is_asked = any(state.labels.get(goal.value) == label for goal in state.goals)
    pairs = pairwise(word.text for word in text.asking)
    is_share = any(pair[0] in ("in", "for") and pair[1] in ("each", "one") for pair in pairs)
    return is_many and is_asked and is_share


def _takes_a_corner_for_a_turn(state: Discourse, text: _Text) -> bool:
    """ "The angle of rotation", where nothing was turned."""
    is_corner = any(getattr(goal.value, "kind", "") == "angle" for goal in state.goals)
    is_corner = is_corner or any(isinstance(goal.value, Slot) for goal in state.goals)
    return is_corner and text.asks("rotation") and not state.motions


def _measures_several_at_once(state: Discourse, text: _Text) -> bool:
    """ "The length of 3 sides is 12"."""
    for sentence in _sentences(text.words):
        texts = [word.text for word in sentence]
        for first, second, third, fourth in zip(*(sentence[n:] for n in range(4)), strict=False):
            is_counted = third.count or third.kind == "number" and fourth.plural
            if first.text == "length" and not first.plural and second.text == "of" and is_counted:
                values = sum(word.kind == "number" for word in sentence) - (not third.count)
                if values == 1 and not {"each", "total", "sum", "combined"} & {*texts}:
                    return True
    return False


def _means_the_pieces(state: Discourse, text: _Text) -> bool:
    """ "A rectangle is made of 5 squares. Their perimeter is 48"."""
    counted = [bool(body.count) for body in state.bodies.values()]
    is_theirs = any(
        first.spelling == "their" and second.text in ("area", "perimeter")
        for first, second in pairwise(text.words)
        if not second.plural
    )
    return is_theirs and any(counted) and not all(counted)


def _means_another_surface(state: Discourse, text: _Text) -> bool:
    """ "A floor is 4 m by 3 m. How many tiles are needed for the wall?"."""
    known = {noun for body in state.bodies.values() for noun in body.nouns} & _SURFACES
    asked = {word.text for word in text.asking if word.article == "the"} & _SURFACES
    return bool(known and asked) and known.isdisjoint(asked)


def _ignores_itself(state: Discourse, text: _Text) -> bool:
    pairs = pairwise(word.text for word in text.spelt)
    is_said = any(
        pair[0] in ("onto", "into", "with", "to") and pair[1] == "itself" for pair in pairs
    )
    return is_said and LEAST_TURN not in state.labels.values()


_CHECKS: dict[Callable[[Discourse, _Text], bool], str] = {
    _shares_a_given: "What several measure altogether was taken to be the measure of each.",
    _measures_several_at_once: "The length of several sides was taken to be that of each.",
    _means_the_pieces: "“Their” was taken to mean the whole, and not its pieces.",
    _means_another_surface: "The surface that is asked about may not be the one that is measured.",
    _totals_one: "The total is that of one of them.",
    _pays_for_two: "Two things are paid for, and only one was counted.",
    _pays_again: "The cost was counted once, though it comes again and again.",
    _means_the_walls: "The walls were taken to be the floor.",
    _has_company: "The distance is that of one person.",
    _has_a_new_owner: "The thing that is asked about may be somebody else's.",
    _means_the_other_sector: "The two sectors were taken to be one.",
    _is_either_of_two: "“One” of the two shapes was taken to be the first.",
    _leaves_out_the_border: "The whole was taken to be without its border.",
    _adds_what_is_within: "The shapes were taken to lie side by side.",
    _takes_a_corner_for_a_turn: "The angle of rotation was taken to be that of a corner.",
    _asks_for_a_share_of_wire: "The length is that for all of them, and not for each.",
}


def oversights(state: Discourse, words: Sequence[Word], spelt: Sequence[Word]) -> Iterator[str]:
    """The caveats of a question. A story or a picture settles all but the first."""
    asking = next(filter(_is_asking, _sentences(words)[::-1]), ())
    text = _Text(words, asking, spelt)
    if _ignores_itself(state, text):
        yield "Nothing was made of the shape's falling on itself."
    if state.goals and not (state.story or state.drawing.points):
        yield from (caveat for check, caveat in _CHECKS.items() if check(state, text))
