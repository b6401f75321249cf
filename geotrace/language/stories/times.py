"""The time of day, as clocks show it: 2:35, 7.10 a.m., half past four, 3 o'clock."""

from __future__ import annotations

import re
from typing import NamedTuple

from geotrace.algebra.expression import Expression, number
from geotrace.language.chart import Grammar
from geotrace.language.discourse import Discourse, require
from geotrace.language.stories.told import amount, here

_HALF_DAY = re.compile(r"(?<![a-z])([ap]) ?\.? ?m\b(?: ?\.(?! +(?-i:[A-Z])))?", re.IGNORECASE)
_FIGURES = re.compile(
    r"\b(\d{1,2}) ?: ?([0-5]\d)\b"
    r"|\b(\d{1,2})\.([0-5]\d)\b(?= *(?:[?,.]|$|(?:antemeridiem|pm|and|to|is)\b))"
)
# "am" would be read as a verb.
_HALVES = {"am": "antemeridiem", "pm": "pm"}
_O_CLOCK = re.compile(r"o ?['’′]? ?clock", re.IGNORECASE)


class Time(NamedTuple):
    """`half` is "am" or "pm", if it is known."""

    hour: int
    minute: int
    half: str = ""


def respell(text: str) -> str:
    """Write times so that they are not taken for ratios, decimals or metres."""
    text = _HALF_DAY.sub(lambda m: f" {_HALVES[m[1].lower() + 'm']}", text)
    text = _FIGURES.sub(lambda m: f"{m[1] or m[3]} oclock {m[2] or m[4]}", text)
    return _O_CLOCK.sub("oclock", text)


def minutes_between(start: Time, end: Time) -> int:
    """The minutes until the clock next shows a time."""
    hours = 24 if start.half and end.half or max(start.hour, end.hour) > 12 else 12
    first, last = (
        60 * (each.hour % 12 + 12 * (each.half == "pm" or each.hour > 12)) + each.minute
        for each in (start, end)
    )
    return (last - first) % (60 * hours)


def _whole(value: Expression, limit: int) -> int:
    size = amount(value)
    require(size == int(size) and 0 <= size <= limit)
    return int(size)


def add_times(grammar: Grammar) -> None:
    """Give a grammar the symbol `time`."""

    @grammar.rule("time", "<count> oclock [<count>]")
    def in_figures(state: Discourse, hour: Expression, minute: Expression | None) -> Time:
        return Time(_whole(hour, 24), _whole(minute, 59) if minute else 0)

    @grammar.rule("time", "noon|midday|midnight", "12 [oclock] noon|midnight")
    def twelve(state: Discourse) -> Time:
        return Time(12, 0, "am" if "midnight" in here(state) else "pm")

    for half in ("am", "pm"):
        _half_day_rule(grammar, half)
    for words, minute in {"half past": 30, "quarter past": 15, "quarter to": -15}.items():
        _past_rule(grammar, words, minute)

    @grammar.rule("time", "<count> [minutes|minute] past <count> [oclock]")
    def past(state: Discourse, minute: Expression, hour: Expression) -> Time:
        return Time(_whole(hour, 12), _whole(minute, 59))


def _half_day_rule(grammar: Grammar, half: str) -> None:
    @grammar.rule("time", f"<count> [oclock [<count>]] {_HALVES[half]}")
    def in_half(state: Discourse, hour: Expression, minute: Expression | None) -> Time:
        return Time(_whole(hour, 12), _whole(minute, 59) if minute else 0, half)


def _past_rule(grammar: Grammar, words: str, minute: int) -> None:
    @grammar.rule("time", f"{words} <count> [oclock]")
    def past(state: Discourse, hour: Expression) -> Time:
        return Time(*divmod(60 * _whole(hour, 12) + minute, 60))

    @grammar.rule("time", f"{words} one [oclock]")
    def past_one(state: Discourse) -> Time:
        return past(state, number(1))
