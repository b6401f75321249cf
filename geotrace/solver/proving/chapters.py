"""The order in which books prove the theorems, so that none is proved by itself or its sequels."""

from __future__ import annotations

from collections.abc import Sequence

from geotrace.solver.derivation.claims import Claim
from geotrace.solver.derivation.search import STAGES, Stage
from geotrace.solver.proving.criteria import Criterion

# Theorems, by their names. Those of the first chapter are taken as they are. Each of the others is
# proved from the chapters before its own, and a theorem that is not listed comes after them all.
# fmt: off
CHAPTERS = (
    ("{M} lies on {AB}", "{M} is the midpoint of {AB}", "{OB} bisects ∠{AOC}", "adjacent angles",
     "angles around a point", "angles on a straight line", "right angles on a straight line",
     "halves of equal lengths", "radii", "a diameter is twice the radius",
     "alternate angles", "corresponding angles", "alternate angles are equal",
     "corresponding angles are equal", "co-interior angles are supplementary",
     "angle sum of △{ABC}", "SSS", "SAS", "ASA", "AAS", "HL", "AA"),
    ("co-interior angles",),
    ("vertically opposite angles", "exterior angle of △{ABC}", "acute angles of right △{ABC}",
     "angle sum of {ABCD}", "base angles of an isosceles triangle", "sides opposite equal angles",
     "opposite sides of a parallelogram", "opposite angles of a parallelogram",
     "opposite sides of a rectangle", "both pairs of opposite sides are parallel"),
    ("Pythagoras", "an angle at the centre is twice the inscribed angle",
     "an inscribed angle is half the reflex angle at the centre",
     "angle in a semicircle, on diameter {AB}",
     "diagonals of a parallelogram bisect each other"),
)
# fmt: on
_CHAPTER = {name: number for number, names in enumerate(CHAPTERS) for name in names}
_LAST = len(CHAPTERS)


def chapter_of(claim: Claim) -> int:
    """The chapter of a claim's theorem. What is given, or true by definition, is in the first."""
    if claim.inference:
        return _CHAPTER.get(claim.inference.reason, _LAST)
    kind = getattr(claim.given and claim.given.fact, "kind", "")
    if kind == "kite" and not claim.is_equality:
        return _LAST  # A kite comes with its perpendicular diagonals.
    return _CHAPTER.get(claim.reason, 0)


def stages(before: int) -> list[Stage]:
    """The search's stages, with only the theorems of the chapters before one. Triangles are
    compared from the start, as they are in books."""
    every = (theorem for stage in STAGES for theorem in stage.theorems)
    earlier = tuple(theorem for theorem in every if _CHAPTER.get(theorem.name, _LAST) < before)
    first, *later = (stage._replace(theorems=(), heron=False) for stage in STAGES)
    return [first._replace(theorems=earlier), *later]


def restated(options: Sequence[Sequence[Criterion]], shown: Sequence[Claim]) -> int | None:
    """The first chapter with a theorem that leads straight from the givens to one of the claims,
    each of which has its `options`. None if there is no such theorem that needs proving."""
    given = {c.key({}): chapter_of(c) for c in shown[::-1] if c.form and not c.inference}
    given[frozenset()] = 0
    cited: dict[frozenset, int] = {}
    for claim in (claim for claim in shown if claim.form):
        keys = [need.key({}) for need, _ in claim.inference.needs] if claim.inference else []
        compares = claim.inference is not None and len(claim.inference.polygons) > 1
        if not compares and all(key in given for key in keys):
            chapter = max([chapter_of(claim), *(given[key] for key in keys)])
            cited[claim.key({})] = min(chapter, cited.get(claim.key({}), _LAST))
    chapters = []
    for ways in options:
        direct = []
        for way in ways:
            keys = [condition.key({}) for condition in way.conditions]
            if len(keys) == 1 and keys[0] in cited:
                direct.append(cited[keys[0]])
            elif way.is_theorem and all(key in given for key in keys):
                direct.append(_LAST - 1)
        chapters.append(min(direct, default=0))
    return min(filter(None, chapters), default=None)
