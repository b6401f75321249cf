"""Reward functions in the signature of TRL's `GRPOTrainer`.

Each takes the `completions`, as texts or as conversations, and the dataset's columns by name. It
gives a reward from 0 to 1 for each completion, or None where a row has nothing to judge it by.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from geotrace.figure.figure import Figure
from geotrace.figure.strokes import read_strokes
from geotrace.metrics.answers import is_right
from geotrace.metrics.lines import circle_score, endpoint_score
from geotrace.metrics.replies import program_in, program_result, stated_answer
from geotrace.metrics.scoring import circles_of, segments_of
from geotrace.restating.prompt import opening_turns
from geotrace.restating.restatement import solve_restated

__all__ = [
    "formalisation_prompt",
    "formalisation_solves",
    "program_runs",
    "right_answer",
    "stroke_f1",
]

Column = Sequence[Any] | None


def program_runs(completions: Sequence[Any], numbers: Column = None, **_: Any) -> list[float]:
    """1 for a program, in the language of GeoQA or of PGPS9K, that gives a number.

    Args:
        numbers: for each row, the numbers that its program calls N0, N1, …

    >>> program_runs(["g_half N_0", "g_half N_1", "25"], numbers=[[50]] * 3)
    [1.0, 0.0, 0.0]
    """
    rows = _rows(completions, numbers)
    return [float(program_result(program_in(text), own or ()) is not None) for text, own in rows]


def right_answer(
    completions: Sequence[Any],
    answer: Sequence[float | None],
    numbers: Column = None,
    tolerance: Column = None,
    **_: Any,
) -> list[float | None]:
    r"""1 for the right answer: a program's result, or else the value that the completion states.

    Args:
        answer: each row's key.
        numbers: as for `program_runs`.
        tolerance: how far from each key an answer may be; 1% of it by default.

    >>> right_answer(["g_half N_0", r"So \boxed{25}.", "25 or 50"], [25] * 3, [[50]] * 3)
    [1.0, 1.0, 0.0]
    """
    rewards = []
    for text, key, own, within in _rows(completions, answer, numbers, tolerance):
        program = program_in(text)
        value = program_result(program, own or ()) if program else stated_answer(text)
        rewards.append(None if key is None else float(is_right(value, float(key), within)))
    return rewards


def formalisation_solves(
    completions: Sequence[Any],
    question: Sequence[str],
    answer: Sequence[float | None],
    figure: Column = None,
    tolerance: Column = None,
    **_: Any,
) -> list[float | None]:
    r"""1 for facts and a Find line from which the solver gets the right answer.

    A number that the question does not hold scores 0, so stating the answer gains nothing.

    Args:
        question: each row's question as it is worded.
        answer, tolerance: as for `right_answer`.
        figure: each row's figure as JSON text, or None.

    >>> replies = ["AB = 7\nBC = 2*AB\nFind BC", "BC = 14\nFind BC"]
    >>> formalisation_solves(replies, ["How long is twice a rod of 7?"] * 2, [14] * 2)
    [1.0, 0.0]
    """
    rewards = []
    for text, asked, key, drawn, within in _rows(completions, question, answer, figure, tolerance):
        value = None if key is None else solve_restated(text, asked, _figure(drawn)).answer
        rewards.append(None if key is None else float(is_right(value, float(key), within)))
    return rewards


def formalisation_prompt(question: str, figure: str | None = None) -> list[dict[str, str]]:
    """The conversation that asks for what `formalisation_solves` rewards, as `--reader` does."""
    return opening_turns(question, _figure(figure))


def _figure(text: str | None) -> Figure | None:
    return Figure.from_json(text) if text else None


def stroke_f1(
    completions: Sequence[Any],
    image: Sequence[Any],
    segments: Sequence[Any],
    circles: Column = None,
    **_: Any,
) -> list[float | None]:
    """The endpoint F1 of stroke text. Where there are circles, the mean of that and their F1.

    Args:
        image: each row's picture, whose size gives the frame of the stroke text.
        segments, circles: the true ones in pixels, as in SP-1.
    """
    rewards: list[float | None] = []
    for text, picture, lines, rounds in _rows(completions, image, segments, circles):
        size = picture.size
        trace, true_circles = read_strokes(text, size), circles_of(rounds)
        scores = []
        if lines or trace.segments:
            scores.append(endpoint_score(trace.segments, segments_of(lines), size).f1)
        if rounds is not None and (true_circles or trace.circles):
            scores.append(circle_score(trace.circles, true_circles, size).f1)
        rewards.append(None if lines is None else sum(scores) / len(scores) if scores else 1.0)
    return rewards


def _rows(completions: Sequence[Any], *columns: Column) -> list[tuple[Any, ...]]:
    filled = ([None] * len(completions) if column is None else column for column in columns)
    return list(zip(map(_text, completions), *filled, strict=True))


def _text(message: Any) -> str:
    """A text, or that of a conversation's last turn."""
    content = message if isinstance(message, str) else message[-1].get("content") or ""
    if isinstance(content, str):
        return content
    return "\n".join(part["text"] for part in content if part.get("type") == "text")
