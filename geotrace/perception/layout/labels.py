"""Numbers that open lines in any form at all, such as "Station 4", "T-4" or "4 of 20". Nothing
marks one as a problem's, so they are known by coming in a series: of one shape, and counting up."""

from __future__ import annotations

import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from typing import NamedTuple

from geotrace.perception.layout import wording
from geotrace.perception.layout.relevance import GEOMETRY

# The most characters and words that stand before the number.
LONGEST_PREFIX, MOST_WORDS = 28, 4
# Two prefixes that are this much alike are one, with a slip of OCR.
ALIKE = 0.75

_NUMBER = re.compile(
    r"(?<![\d,])(?<!\d\.)(?:(?P<section>(?:\d\d?\.)?[1-9]\d?)[.-])?0{0,2}(?P<value>[1-9]\d{0,2})(?![.,]?\d)"
    r"(?P<close>(?: ?(?:of|/) ?\d+)?(?: ?[-.:)\]|—·•>»›→]){0,3})"
)
# What is numbered within a problem, or apart from all of them.
_OTHER_MATTER = re.compile(
    r"\b(?:fig(?:ure)?|table|diagram|step|part|page|hint|example|method|case|option|choice|note"
    r"|statement|solution|answer|total|marks?|section|rule|formula|theorem|definition)\b",
    re.I,
)


class Label(NamedTuple):
    """`shape` is the letters before the number, `section` is the 5 of 5.12 or else empty, and
    `rest` is what follows on its line."""

    shape: str
    section: str
    value: int
    rest: str

    def is_like(self, other: Label) -> bool:
        is_alike = SequenceMatcher(None, self.shape, other.shape).ratio() >= ALIKE
        return is_alike and bool(self.section) == bool(other.section)


def labels_in(text: str) -> Iterator[Label]:
    """Each way in which a line may open with a problem's number.

    >>> [tuple(label) for label in labels_in("> TRY IT :: 9.10 Find x.")]
    [('tryit', '9', 10, 'Find x.')]
    >>> [*labels_in("Radius 4"), *labels_in("It takes 4 hours."), *labels_in("Figure 2")]
    []
    """
    for number in _NUMBER.finditer(text):
        before, rest = text[: number.start()], text[number.end() :].strip()
        if len(before) > LONGEST_PREFIX or len(re.findall("[A-Za-z]{2,}", before)) > MOST_WORDS:
            return
        if any(form.search(before) for form in (_OTHER_MATTER, GEOMETRY, wording.ASKS)):
            return
        if re.search("[=∠△√]", before) or re.match("[a-z]{2}", before):
            return
        runs_on = rest[:1].islower() and not (number["close"] and f" {rest}" in text)
        is_operand = re.match(r"[°²³=+×/%,π√]", rest) or wording.LEADS_ON.search(before.strip())
        if not runs_on and not (is_operand and before[-1:] not in ("-", "(")):
            shape = re.sub("[^a-z]", "", before.lower())
            yield Label(shape, number["section"] or "", int(number["value"]), rest)
