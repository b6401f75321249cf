"""The ways to write a direction: 065°, N 40° E, south-west, 30° north of east."""

from __future__ import annotations

import re

from geotrace.algebra.expression import Expression, Measure, apply, is_constant
from geotrace.algebra.units import ANGLE, DEGREES
from geotrace.language.discourse import Discourse, require, segment
from geotrace.language.stories.story import story_grammar, wording
from geotrace.language.stories.told import measured

RULES = story_grammar()
rule = RULES.rule

COMPASS = {"north": 0, "east": 90, "south": 180, "west": 270}
HALF_WINDS = {"north east": 45, "south east": 135, "south west": 225, "north west": 315}
_WINDS = {word[0].upper(): word for word in COMPASS}
_QUADRANT = re.compile(
    r"\b([NS])\s*(\d[\d.]*)\s*(?:°|º|\^\{?\\circ\}?|degrees)?\s*(\d+[′'])?\s*([EW])\b"
)
_UPRIGHT_TYPE = re.compile(r"\\(?:mathrm|text|textrm)\s*\{~?\s*([NSEW])\s*\}")
_CLOCK = r"(?:\d{1,2}(?:[:.]\d\d)? ?[AaPp]\.?[Mm]\b|\d{1,2}:\d\d|noon|midday|midnight|dawn)"
_ANY_TIME = re.compile(_CLOCK)
_AT_A_TIME = re.compile(rf" at {_CLOCK}(?:(\.)(?= [A-Z])|\.)?")
_AN_HOUR = re.compile(r"(?:(?<=fter )|(?<=for ))(half )?an hour\b(?! and)")
_FIRST_LETTER = re.compile(
    r"(?<=[.?] )A(?= (?:sails|walks|flies|travels|drives|runs|moves|leaves)\b)"
)
_TRUE = re.compile(r"(?<=\d[°º]) ?T\b")


def respell(text: str) -> str:
    """Spell out the letters of N40°E, which would be taken for points, and say that A is one."""
    if len(_ANY_TIME.findall(text)) == 1:  # With two, the time between them would matter.
        text = _AT_A_TIME.sub(lambda found: "." * bool(found[1]), text)
    text = _AN_HOUR.sub(lambda found: "0.5 hours" if found[1] else "1 hour", text)
    text = _UPRIGHT_TYPE.sub(r"\1", text)
    text = _QUADRANT.sub(lambda m: f"{_WINDS[m[1]]} {m[2]}°{m[3] or ''} {_WINDS[m[4]]}", text)
    return _FIRST_LETTER.sub("Point A", _TRUE.sub("", text))


def bearing(start: str, end: str) -> Expression:
    return Measure("bearing", (segment(start, end),))


def in_degrees(size: int) -> Expression:
    return apply("*", size, DEGREES)


def _wind_rule(words: str, size: int) -> None:
    joined = words.replace(" ", "")

    @rule("wind", f"{{{words} ; {joined} ; {joined}ward ; {joined}wards ; {joined}erly}}")
    def wind(state: Discourse) -> Expression:
        return in_degrees(size)


for _words, _size in (COMPASS | HALF_WINDS).items():
    _wind_rule(_words, _size)


def _quadrant_rules(pole: str, side: str) -> None:
    is_clockwise = (pole == "north") == (side == "east")

    @rule("wind", f"{pole} <formula> {side}", f"<formula> [to] {side} of {pole}")
    def from_pole(state: Discourse, size: Expression) -> Expression:
        base = 360 if (pole, side) == ("north", "west") else COMPASS[pole]
        return apply("+" if is_clockwise else "-", in_degrees(base), measured(size, ANGLE))

    @rule("wind", f"<formula> [to] {pole} of {side}")
    def from_side(state: Discourse, size: Expression) -> Expression:
        return apply("-" if is_clockwise else "+", in_degrees(COMPASS[side]), measured(size, ANGLE))


for _pole in ("north", "south"):
    for _side in ("east", "west"):
        _quadrant_rules(_pole, _side)

ON_BEARING = wording(
    RULES, "on_bearing", "[on|at|with|along|in] [compass] bearing|course|heading|direction [of]"
)


@rule("heading", "[due|directly|straight|towards|to|in] <wind> [direction]", f"{ON_BEARING} <wind>")
@rule("heading", f"{ON_BEARING} <formula>", "on <formula>")
def _heading(state: Discourse, size: Expression) -> Expression:
    require(is_constant(size))
    return measured(size, ANGLE, None)


@rule("value", "<wind>")
def _as_a_value(state: Discourse, size: Expression) -> list[Expression]:
    return [size]
