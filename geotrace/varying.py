"""From a problem to the same problem with other numbers."""

from __future__ import annotations

import random
from collections.abc import Sequence
from typing import TYPE_CHECKING

from geotrace.errors import GeotraceError, VariantError
from geotrace.figure.figure import Figure
from geotrace.reading import ParserSource, read
from geotrace.solving import is_prose, solve

if TYPE_CHECKING:
    from geotrace.processing.loading import ImageSource
    from geotrace.solver.solution import Solution
    from geotrace.variants.search import Variant

MOST_VARIANTS = 100


def vary(
    image: ImageSource | Figure | None = None,
    question: str | None = None,
    *,
    count: int = 3,
    seed: int = 0,
    time_limit: float = 10.0,
    ruler: float | None = None,
    crop: Sequence[float] | None = None,
    parser: ParserSource = None,
) -> list[Variant]:
    """The same problem with other numbers that are as plain, each with a verified solution.

    >>> [variant] = vary("A square has sides of 7 cm. Find its area.", count=1)
    >>> variant.question, variant.solution.text
    ('A square has sides of 8 cm. Find its area.', 'area = 64 cm²')

    Args:
        image, question: as for `solve`.
        count: how many to make. Fewer come back if no more are found.
        seed: the same seed gives the same variants.
        time_limit: seconds for each solving.
        ruler, crop, parser: as for `parse`.

    Returns:
        Each variant's `question`, its `figure` if there was a picture, and its `solution`.

    Raises:
        GeotraceError: for bad input, or with the reason that the problem cannot be varied.
    """
    from geotrace import corrections
    from geotrace.language.posing import pose
    from geotrace.language.text import without_trimmings
    from geotrace.variants.search import VariantSearch, confirms
    from geotrace.variants.template import template_of

    if not (isinstance(count, int) and 1 <= count <= MOST_VARIANTS):
        raise GeotraceError(f"the count must be from 1 to {MOST_VARIANTS}, not {count!r}")
    if not isinstance(seed, int):
        raise GeotraceError(f"the seed must be a whole number, not {seed!r}")
    if question is None and isinstance(image, str) and is_prose(image):
        image, question = None, image
    figure = None if image is None else read(image, ruler=ruler, crop=crop, parser=parser)[0]

    def solved(picture: Figure | bytes | None, words: str | None) -> Solution:
        return solve(picture, words, time_limit=time_limit, parser=parser)

    original = solved(figure, question)
    if original.status == "proved":
        raise VariantError("this problem cannot be varied: it asks for a proof, not a number")
    if original.status != "verified":
        why = f"it is {original.status}. {original.why}"
        raise VariantError(f"this problem cannot be varied: {why}")
    question = without_trimmings(question or original.question or "")
    figure = corrections.correct(figure, corrections.letters_moved(original), question).figure
    # A picture may only illustrate the words, as that of a tree or a kite does.
    sources: list[Figure | None] = (
        [figure] if figure and not pose(figure, question).is_sketch else []
    )
    sources += [None] * (figure is None or confirms(solved(None, question), original))
    found, reasons = list["Variant"](), []
    for source in sources:
        if len(found) < count and (template := template_of(question, source)).blanks:
            search = VariantSearch(template, figure is not None, solved)
            found = max(found, search.run(count, random.Random(seed), time_limit), key=len)
            reasons.append(search.refusal)
    if not found:
        why = reasons[0] if reasons else "it has no measure in digits that could change"
        raise VariantError(f"this problem cannot be varied: {why}")
    return found
