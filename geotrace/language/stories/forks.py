"""Two travellers who leave one place, on courses of which only the angle between them is told."""

from __future__ import annotations

from geotrace.algebra.expression import Expression
from geotrace.algebra.units import ANGLE
from geotrace.language.discourse import Discourse
from geotrace.language.stories.headings import RULES, rule
from geotrace.language.stories.legs import Fork
from geotrace.language.stories.story import wording
from geotrace.language.stories.told import measured, note

_WAYS = wording(
    RULES, "ways", "[straight] road*|course*|path*|route*|track*|direction*|highway*|trail*"
)


@rule(
    "fragment",
    f"{_WAYS} [it] form|make|has|diverge|intersect|differ [at|by] [angle of] <formula> [angle]"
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
