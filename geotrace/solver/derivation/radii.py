"""The letters for the radii of a working: one for those that are given equal, and no gaps."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Mapping

from geotrace.solver.derivation.planning import Deduction
from geotrace.solver.derivation.printing import listed
from geotrace.solver.derivation.quantities import SUBSCRIPTS, Quantities

_OF_A_CIRCLE = "radius of ⊙"
_LETTER = re.compile(r"(?<![a-z])[rρ][₀-₉]*(?![a-z])")


def share_letters(
    quantities: Quantities, plan: Mapping[int, Deduction], meanings: Mapping[str, str]
) -> dict[str, str]:
    """Give one letter to the radii that are given one length. Gives the letters' new `meanings`."""

    def is_given(index: int) -> bool:
        if index not in plan:
            return index in quantities.constants
        claim, *others = plan[index].claims
        is_copy = claim.evident and claim.is_equality and not others
        return is_copy and all(map(is_given, plan[index].inputs))

    words = {name: word for word, name in meanings.items() if word.startswith(_OF_A_CIRCLE)}
    equals: dict[float, list[str]] = defaultdict(list)
    for index, deduction in plan.items():
        if quantities[index].kind == "radius" and quantities[index].label in words:
            equals[deduction.value.value] += [quantities[index].label] * is_given(index)
    shared = dict(meanings)
    for names in (sorted(names) for names in equals.values() if len(names) > 1):
        circles = [words[name].removeprefix("radius of ") for name in names]
        each = f"radius of each of {listed(circles)}"
        shared = {each if n == names[0] else w: n for w, n in shared.items() if n not in names[1:]}
        for quantity in quantities:
            quantity.label = names[0] if quantity.label in names else quantity.label
            quantity.word = names[0] if quantity.word in names else quantity.word
    return shared


def renumbering(quantities: Quantities, text: str) -> dict[str, str]:
    """New letters for the radii that a text speaks of: r₁, r₂ and so on, or r for an only one."""
    labels = {quantity.label for quantity in quantities if quantity.kind == "radius"}
    names = sorted(labels.intersection(_LETTER.findall(text)))
    return {
        name: name[0] + str(place).translate(SUBSCRIPTS) * (len(names) > 1)
        for place, name in enumerate(names, 1)
    }


def renumbered(text: str, names: Mapping[str, str]) -> str:
    """The text with the new letters.

    >>> renumbered("area = πr₃² − perimeter", {"r₃": "r"})
    'area = πr² − perimeter'
    """
    return _LETTER.sub(lambda found: names.get(found[0], found[0]), text)
