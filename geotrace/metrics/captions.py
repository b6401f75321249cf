"""Caption F1: the lines of two formal captions, each compared as a set of labels."""

from __future__ import annotations

import re

from geotrace.metrics.lines import Score

_PLAIN = str.maketrans("₀₁₂₃₄₅₆₇₈₉′’", "0123456789''", "_{}")


def caption_lines(caption: str) -> set[frozenset[str]]:
    r"""The labels of each line of a caption. Circles do not count.

    >>> [sorted(line) for line in caption_lines(r"Line B A C \odot O lieson A C")]
    [['A', 'B', 'C']]
    """
    clauses = re.split(r"(\b[Ll]ine\b|\\odot|⊙)", caption.translate(_PLAIN))
    return {
        labels
        for keyword, rest in zip(clauses[1::2], clauses[2::2], strict=True)
        if keyword.lower() == "line" and (labels := frozenset(re.findall(r"[^\s,;.]+", rest)))
    }


def caption_score(predicted: str, truth: str) -> Score:
    """A line is right when it has exactly the labels of a true one."""
    ours, true = caption_lines(predicted), caption_lines(truth)
    return Score.of([line in true for line in ours], [line in ours for line in true])
