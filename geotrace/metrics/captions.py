"""Caption F1: the lines, or the circles, of two formal captions, compared as sets of labels."""

from __future__ import annotations

import re
from collections.abc import Iterator, Set

from geotrace.metrics.lines import Score

_PLAIN = str.maketrans("₀₁₂₃₄₅₆₇₈₉′’", "0123456789''", "_{}")


def caption_lines(caption: str) -> set[frozenset[str]]:
    r"""The labels of each line of a caption.

    >>> [sorted(line) for line in caption_lines(r"Line B A C \odot O lieson A C")]
    [['A', 'B', 'C']]
    """
    return {frozenset(words) for is_line, words in _clauses(caption) if is_line}


def caption_circles(caption: str) -> set[tuple[frozenset[str], frozenset[str]]]:
    """For each circle of a caption, the label of its centre, if any, and those on it."""
    circles = set()
    for words in (words for is_line, words in _clauses(caption) if not is_line):
        split = words.index("lieson") if "lieson" in words else len(words)
        circles.add((frozenset(words[:split]), frozenset(words[split + 1 :])))
    return circles


def caption_score(predicted: str, truth: str) -> Score:
    """A line is right when it has exactly the labels of a true one."""
    return _overlap(caption_lines(predicted), caption_lines(truth))


def caption_circle_score(predicted: str, truth: str) -> Score:
    """A circle is right when it has the centre of a true one, and exactly its other labels."""
    return _overlap(caption_circles(predicted), caption_circles(truth))


def _overlap(ours: Set[object], true: Set[object]) -> Score:
    return Score.of([clause in true for clause in ours], [clause in ours for clause in true])


def _clauses(caption: str) -> Iterator[tuple[bool, list[str]]]:
    """Whether each clause is of a line, and its words."""
    pieces = re.split(r"(\b[Ll]ine\b|\\odot|⊙)", caption.translate(_PLAIN))
    for keyword, rest in zip(pieces[1::2], pieces[2::2], strict=True):
        if words := re.findall(r"[^\s,;.]+", rest):
            yield keyword.lower() == "line", words
