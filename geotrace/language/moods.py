"""Clauses that look like statements and state nothing: "Is AB = AC?", "Do not assume that …"."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from geotrace.language.words import Word

# The rest of a sentence. A decimal point ends none.
_REST = r"(?:[^.?!]|\.(?=\d))*"
_SENTENCE = re.compile(rf"{_REST}[.?!]?")
# What asks for a value: a word, a blank, or a statement that breaks off.
_ASKS = re.compile(
    r"(?i)\b(?:find|what|which|how|calculate|work|determine|tell|give|many|much)\b|_|\(\s*\)"
    r"|(?:=|\b(?:is|equals|to))\W*\?"
)
_AUXILIARY = "is|are|was|were|does|do|did|can|could|would|will|should|must|has|have"
# In a sentence that asks for no value: a verb before its subject, or an equation and nothing else.
_YES_OR_NO = re.compile(
    rf"(?i)(?:^|(?<=[,;:])|(?<=\b[a-z]\)))\s*(?:{_AUXILIARY}) [^,]*(?=\?)|^[^,]*= ?[\d.]+°?(?=\?)"
)
_LEFT_OPEN = re.compile(
    r"(?i)\b(?:(?:tell|decide|see|asks?|check|wonders?|say|state) if"
    r"|(?:do not|don't|never|cannot|(?:may|must|should) not) assume"
    rf"|it is not (?:known|given|stated))\b{_REST}"
)


def without_unasserted(text: str, words: Sequence[Word]) -> tuple[list[Word], list[str]]:
    """The words of a question that are left to read, and the clauses that were taken out."""
    spans = list(_unasserted(text))
    kept = [word for word in words if not any(word.start in span for span in spans)]
    return kept, [text[span.start : span.stop].strip() for span in spans]


def _unasserted(text: str) -> Iterator[range]:
    for sentence in _SENTENCE.finditer(text):
        words, start = sentence.group(), sentence.start()
        if (
            found := _LEFT_OPEN.search(words)
            or not _ASKS.search(words)
            and _YES_OR_NO.search(words)
        ):
            yield range(start + found.start(), start + found.end())
