"""Well-known figures, each with the short argument that a textbook has for it.

They are kept apart from the theorems: a proof may not cite them, and they are looked for only when
the theorems give no working or a long one.
"""

from __future__ import annotations

from geotrace.solver.derivation.lemmas import circles, parallelograms, regular, squares, triangles
from geotrace.solver.derivation.sketch import Sketch
from geotrace.solver.derivation.theorems import Theorem

LEMMAS = tuple(
    lemma
    for each in (circles, parallelograms, regular, squares, triangles)
    for lemma in each.LEMMAS
)


def lemmas_for(sketch: Sketch) -> tuple[Theorem, ...]:
    """Those whose figure the sketch seems to have."""
    patterns = dict.fromkeys(lemma.pattern for lemma in LEMMAS)
    seen = {pattern for pattern in patterns if any(pattern.find(sketch))}
    return tuple(lemma for lemma in LEMMAS if lemma.pattern in seen)
