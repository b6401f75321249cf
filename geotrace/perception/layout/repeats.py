"""What most of a page's problems say in the same words, which is the paper's and not theirs."""

from __future__ import annotations

import math
import re
from collections import Counter
from collections.abc import Iterable, Sequence

from geotrace.perception.layout import wording
from geotrace.perception.layout.parts import Run
from geotrace.perception.layout.relevance import INSTRUCTS, is_of_shapes

LONGEST_TAG = 12  # words
_CODE = re.compile(r"[A-Z]{1,4}[ .-]?\d[\d.]*[a-z]?")
_OPENS = re.compile(r"[A-Z][a-z]+\b|A [a-z\d]|[△∠⊙]|[A-Z]{2,4}\b|$")
# A word that can only open a sentence, so that what is before it is no part of that.
_FIRST_WORD = re.compile(
    rf"{wording.OPENER.pattern}|(?:If|In|An|As|Use|Given|Let|Solve|One|Two|There|When)\b"
    r"|A [a-z]+ (?:is|has|of|with)\b"
)


def key_of(text: str) -> str:
    """Its letters alone, since a code or a count of marks may change from problem to problem. A
    measure keeps its number."""
    whole = re.sub(r"[\W_]", "", text).lower()
    return whole if is_of_shapes(text) else re.sub(r"\d", "", whole) or whole


def most_have(problems: Sequence[Iterable[str]]) -> frozenset[str]:
    """The keys that several problems have, and most of them."""
    seen = Counter(key for keys in problems for key in set(keys))
    return frozenset(key for key, count in seen.items() if count > max(1, len(problems) / 2))


def codes_in(problems: Sequence[Sequence[Run]], page: Sequence[Run], unit: float) -> set[Run]:
    """Such as "CO2" in a column of its own: to the right of a problem's sentences, and in line with
    as many on the `page` as most of its problems. Each problem is given as its runs."""
    codes = [run for run in page if _CODE.fullmatch(run.text)]
    least = max(1, len(problems) / 2)
    lined = [r for r in codes if sum(abs(r.box.left - o.box.left) < unit for o in codes) > least]
    found = set()
    for runs in problems:
        edge = max((r.box.right for r in runs if wording.is_sentence(r.text)), default=math.inf)
        found |= {run for run in runs if run in lined and run.box.left > edge + unit}
    return found


def tags_of(problems: Sequence[Sequence[Run]]) -> list[str]:
    """For each problem, given as its lines, the words before its first sentence that most have."""
    firsts = [lines[0].text if lines else "" for lines in problems]
    options = [_tags_in(text, len(lines) > 1) for text, lines in zip(firsts, problems, strict=True)]
    shared = most_have([map(key_of, tags) for tags in options])
    apart = {
        key_of(tag)
        for text, lines, tags in zip(firsts, problems, options, strict=True)
        for tag in tags
        if _FIRST_WORD.match(text[len(tag) :].strip() or lines[1].text)
    }
    return [next((t for t in tags[::-1] if key_of(t) in shared & apart), "") for tags in options]


def _tags_in(line: str, may_be_whole: bool) -> list[str]:
    """Its openings that say nothing of a problem, and that a sentence may follow."""
    tags = []
    for word in list(re.finditer(r"\S+", line))[:LONGEST_TAG]:
        tag, rest = line[: word.end()], line[word.end() :].strip()
        if is_of_shapes(tag) or wording.ASKS.search(tag) or INSTRUCTS.search(tag):
            break
        is_whole = wording.is_sentence(tag) and tag.endswith(".") or wording.PART.match(tag)
        if is_whole or wording.LEADS_ON.search(tag.lower()):
            continue
        if _OPENS.match(rest) and (rest or may_be_whole):
            tags.append(tag)
    return tags
