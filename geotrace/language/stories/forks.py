"""Two travellers who leave one place, on courses of which only the angle between them is told."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from geotrace.algebra.expression import Expression
from geotrace.algebra.units import ANGLE
from geotrace.language.discourse import Discourse
from geotrace.language.lexicon import PEOPLE
from geotrace.language.stories.headings import RULES, rule
from geotrace.language.stories.legs import Fork
from geotrace.language.stories.routes import GO
from geotrace.language.stories.story import wording
from geotrace.language.stories.told import measured, note
from geotrace.language.words import PERSON, Word

_WAYS = wording(
    RULES, "ways", "[straight] road*|course*|path*|route*|track*|direction*|highway*|trail*"
)


@rule(
    "fragment",
    f"[its] {_WAYS} [it] form|make|has|diverge|intersect|differ [at|by]"
    f" [angle of] <formula> [angle]"
    " [between it] [with|to each_other]",
    f"{_WAYS} [it] [is] <formula> apart",
    f"angle between {{it ; [its] {_WAYS}}} is <formula>",
    "at angle of <formula> to|with|from each_other",
    "angle of <formula> between it",
    cost=-0.2,
)
def _part_at(state: Discourse, size: Expression) -> None:
    note(state, Fork(measured(size, ANGLE)))


@rule("fragment", f"[on|along] {_WAYS}", "in different direction", cost=0.3)
def _ways(state: Discourse) -> None:
    pass


rule("fragment", "along", cost=0.5)(_ways)


def with_the_other_traveller(words: Sequence[Word], text: str) -> list[Word]:
    """Where Ann walks and then Raj walks, Raj is "the other"."""
    going = [
        at
        for at, (word, after) in enumerate(pairwise(words))
        if word.text == PERSON and word.spelling not in PEOPLE and after.text in GO.split("|")
    ]
    is_two = len(going) == 2 and words[going[0]].spelling != words[going[1]].spelling
    is_two = is_two and any(word.text in ("same", "leave") for word in words[: going[0]])
    return [
        replace(word, text="other") if is_two and at == going[1] else word
        for at, word in enumerate(words)
    ]
