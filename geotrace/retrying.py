"""Solving a question that was read from a page again, without what may be no part of it."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence

from geotrace.answers import in_doubt
from geotrace.perception.layout import wording
from geotrace.perception.layout.passages import as_prose
from geotrace.perception.layout.relevance import conventions_in, has_value, is_of_shapes
from geotrace.solver.solution import Solution

# A line of less than this share of the longest was not broken for want of room.
FULL_LINE = 0.7

_UNREAD = re.compile("not understood: “([^”]*)”")
_STOP = re.compile(r"(?<=[.?!])(?<!\bsq\.)(?<!\bMr\.)(?<!\bMrs\.) (?=[^a-z\d(]|\(?[a-e1]\))")
# Where a sentence plainly opens, after words that are run in before it.
_RUN_IN = re.compile(
    rf"(?<=[^.,] )(?={wording.OPENER.pattern}|(?:If|In|An|As|Use|Given|Let|Solve|One|Two|There)\b"
    r"|A [a-z\d][\w-]* [a-z]+ )(?!Angle)"
)
# What OCR makes of a stamp, an icon or a speck.
_SPECKS = re.compile(
    rf"[{wording.UNREAD}\u2190-\u21ff\u2600-\u27bf\u4e00-\u9fff■□▲▼●○]"
    r"|(?<=[a-z]{2})°|^°|⊙(?! ?[A-Z])"
)


def with_retries(lines: Sequence[str], solve: Callable[[str], Solution]) -> Solution:
    """The solution of the question in these lines. If that is in doubt, and the question without
    its asides has another answer that is not, then that answer, which is `unverified`."""
    question = as_prose(lines)
    first = solve(question)
    unread = _UNREAD.findall(" ".join(each.reason or "" for each in (first, *first.parts)))
    if first.status in ("verified", "proved") or first.possible or first.is_refuted:
        return first
    if first.answer is not None and not unread:
        return first
    best = first
    plainer = list(dict.fromkeys(_plainer(lines, unread)))
    for plain in (each for each in plainer if each != question):
        found = solve(plain)
        is_sure = found.status == "verified"
        if is_sure and found.answer == first.answer:
            return first
        if found.answer is not None and (is_sure or first.answer is None and plain == plainer[0]):
            best = in_doubt(
                found, f"Other print may stand with the question. It was taken to be: “{plain}”"
            )
        if is_sure:
            break
    return best


def _plainer(lines: Sequence[str], unread: Sequence[str]) -> Iterator[str]:
    """The question without what has nothing of a problem in it. Then also without what follows it
    and was not understood; and then without what comes before it, a sentence at a time."""
    pieces = _pieces(lines)
    asking = [k for k, piece in enumerate(pieces) if wording.ASKS.search(piece)]
    if not asking:
        return
    goal = max(
        asking, key=lambda k: (_is_of_problem(pieces[k]), wording.is_finished(pieces[k]), -k)
    )
    kept = [k for k, piece in enumerate(pieces) if k == goal or not _is_idle(piece)]
    doubtful = [
        k
        for k in kept
        if k != goal
        and not conventions_in(pieces[k])
        and (not wording.is_finished(pieces[k]) or any(words in pieces[k] for words in unread))
    ]
    after = [k for k in doubtful if k > goal]
    before = [k for k in doubtful if k < goal and not has_value(pieces[k])]
    for gone in ([], *(after + before[:count] for count in (0, 1, len(before)))):
        yield as_prose([pieces[k] for k in kept if k not in gone])


def _pieces(lines: Sequence[str]) -> list[str]:
    """Its sentences, and the scraps between them.

    >>> _pieces(["Warm-up", "Hard A square has a side of 3 m. Find its", "area. GRADE 5"])
    ['Warm-up', 'Hard', 'A square has a side of 3 m.', 'Find its area.', 'GRADE 5']
    """
    lines = [clean for line in lines if (clean := " ".join(_SPECKS.sub("", line).split()))]
    longest = max(map(len, lines), default=0)
    passages: list[list[str]] = []
    for before, line in zip(["", *lines], lines, strict=False):
        is_cut = len(before) < FULL_LINE * longest or re.match("[A-Z][a-z]+ [a-z]", line)
        if not passages or (is_cut and not (line[0].islower() or wording.LEADS_ON.search(before))):
            passages.append([])
        passages[-1].append(line)
    pieces = []
    for sentence in (s for passage in passages for s in _STOP.split(as_prose(passage))):
        lead, *rest = _RUN_IN.split(sentence, maxsplit=1)
        is_apart = rest and not wording.LEADS_ON.search(lead.strip()) and not _is_of_problem(lead)
        pieces += [lead.strip(), *rest] if is_apart else [sentence]
    return pieces


def _is_of_problem(piece: str) -> bool:
    return bool(is_of_shapes(piece) or re.search(r"\b(?:[xyz]|[A-Z]{3})\b", piece))


def _is_idle(piece: str) -> bool:
    """Whether it is no sentence and has no measure, or is one with no number and no shape."""
    if (
        has_value(piece)
        or conventions_in(piece)
        or wording.PART.match(piece)
        and wording.ASKS.search(piece)
    ):
        return False
    if not wording.is_finished(piece) and not re.search(r"\b(?:is|are|has)\b", piece):
        return not (wording.ASKS.search(piece) and _is_of_problem(piece))
    return not (_is_of_problem(piece) or re.search(r"\d|[A-Z]{2}", piece))
