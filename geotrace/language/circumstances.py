"""Words that are harmless alone, and that together change what the numbers mean."""

from __future__ import annotations

import re
from collections.abc import Iterator

# Two things that a question may say, the story that reads them, and the doubt that is left.
_CLASHES = (
    (r"\bas \w+ again\b", r"\bas\b", "", "“Again” was left out of a comparison."),
    (
        r"\b(?:real|actual|true|life-size)\b",
        r"\b(?:map|model|plan|drawing|blueprint|photo\w*|replica)\b",
        "scale",
        "The sizes may be those of a drawing, and no scale was read.",
    ),
    (
        r"\bshadow",
        r"\b(?:(?:another|different|next) (?:day|time|morning|town|city)|later|earlier)\b",
        "",
        "The shadows were taken to be cast at the same time.",
    ),
)


def doubts_in(text: str, story: str) -> Iterator[str]:
    """The caveats that a question's circumstances call for, when it is read as a kind of story."""
    for first, second, reader, doubt in _CLASHES:
        is_read = bool(reader) and story.startswith(reader)
        if not is_read and re.search(first, text, re.I) and re.search(second, text, re.I):
            yield doubt
