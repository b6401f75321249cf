"""From the recogniser's spelling to text as people write it, and what that text can be."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import NamedTuple

from geotrace.algebra.expression import (
    Expression,
    Measure,
    Unit,
    Unknown,
    evaluate,
    is_constant,
    walk,
)
from geotrace.errors import FactError
from geotrace.figure.grammar import parse_expression

_LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
# Each unit as it may be written, the longer first, and as facts spell it.
UNITS = {
    **{"units": "", "unit": "", "inches": "in", "inch": "in", "feet": "ft", "miles": "mi"},
    **{"meters": "m", "metres": "m", "yards": "yd"},
    **{unit: unit for unit in ("cm", "dm", "mm", "km", "ft", "in", "yd", "mi", "m")},
}
_FEET_AND_INCHES = re.compile(r"(?:([\d.]+)′(?!′))?(?:([\d.]+)′′)?")
COORDINATES = re.compile(r"([A-Z]′?)?\( ?(−? ?[\d.]+), ?(−? ?[\d.]+)\)")
_UNIT = re.compile(rf"(?<=[\d)a-zπ?])\s?({'|'.join(UNITS)})\.?(²?)$")
POINT_NAME = re.compile(r"[A-Z](?:′{1,2}|[₀-₉])?")
LINE_NAME = re.compile(r"[a-w](?:′|[₀-₉])?")
# A question mark stands for a measure until it is given a letter.
QUERY = Unknown("?")


class WrittenMeasure(NamedTuple):
    """A measure: its expression, and its value unless it has an unknown."""

    tree: Expression
    value: float | None
    unit: str  # "°", a unit of length such as "cm", of area such as "cm²", or ""

    @property
    def expression(self) -> str:
        return str(self.tree)

    @property
    def is_area(self) -> bool:
        return self.unit.endswith("²")


def _fraction(match: re.Match[str]) -> str:
    above, below = match["above"].replace("^", ""), match["below"].replace("_", "")
    fraction = f"({above})/{below}" if re.search("[-+]", above) else f"{above}/{below}"
    if match["whole"]:
        return f"{match['whole']} {fraction}"
    return (
        f"({fraction})"
        if re.match(r"[a-z(π√](?![mtndi])", match.string[match.end() :])
        else fraction
    )


def written(spelling: str) -> str:
    """
    >>> [written(s) for s in ("O_1", "(2y-5)°", "^1_2x+3", "2^1_2ft", "A=13.5ft^2")]
    ['O₁', '(2y − 5)°', '(1/2)x + 3', '2 1/2 ft', 'A = 13.5 ft²']
    >>> written("1oft")
    '10 ft'
    """
    text = re.sub(
        r"(?P<whole>(?<![\^_])\d*)(?P<above>(?:\^.)+)(?P<below>(?:_.)+)", _fraction, spelling
    )
    text = re.sub(r"\^(.)", lambda match: match[1].translate(_RAISED), text)
    text = re.sub(r"_(.)", lambda match: match[1].translate(_LOWERED), text)
    # Beside a digit, these shapes are digits.
    text = re.sub(r"(?<=\d)[Oo](?=[\d°]|$|(?:[cmk]?m|ft|in|yd)\b)|[Oo](?=\.?\d)", "0", text)
    text = re.sub(r"(?<=\d)[Il](?=[\d°.]|$)|^[Il](?=\.?\d{2}|\d°|\.\d)", "1", text)
    text = re.sub(r"(?<=[\da-zX])(C[mM]|cM)(?=²?$)", "cm", text)
    text = re.sub(r"(?<=\d)c[nr°]n?(?=²?$)", "cm", text)
    text = re.sub(r"^X(?=[cdmk]?m$|ft$|in$)", "x", text)
    text = re.sub(r"(?<=∠)[A-Za-z]{3}(?==)", lambda match: match[0].upper(), text)
    if re.fullmatch(r"(Fig|Figure)\W*[\d.]+", text, re.IGNORECASE):
        return re.sub(r"([a-z])(\W*)(?=\d)", lambda m: m[1] + ". "[not m[2] :], text, count=1)
    if text.rstrip(".") in UNITS:
        return text
    if re.search(r"[\d°+-]", text) and "=" not in text and not POINT_NAME.fullmatch(text):
        text = re.sub("[XYZWVS]", lambda match: match[0].lower(), text)
    # Brackets round a whole measure are there for its degree sign. A dash before them is a leader.
    text = re.sub(r"^-?(\([^()]*[-+][^()]*\))[°²]?$", r"\1°", text)
    if not re.fullmatch("[a-zA-Z]{4,}", text) or re.fullmatch("[xyzh](units|feet|inches)", text):
        text = _UNIT.sub(lambda match: " " + match[0], text)
    return re.sub(r"(?<=[^(,=])([-+=])", r" \1 ", text).replace("-", "−")


def unit_in_facts(unit: str) -> Unit | None:
    """A unit of length or area as facts hold it. Degrees and plain "units" go unsaid."""
    symbol = UNITS.get(unit.removesuffix("²"), "")
    return Unit(symbol, 1 + unit.endswith("²")) if symbol else None


@lru_cache(maxsize=1024)
def quantity_of(text: str) -> WrittenMeasure | None:
    """The measure that some text states, or None if it is no measure.

    >>> quantity_of("4.5 cm")[1:], quantity_of("Atlanta")
    ((4.5, 'cm'), None)
    """
    unit = ""
    if "°" in text:
        text, unit = text.replace("°", ""), "°"
    elif "′" in text and (match := _FEET_AND_INCHES.fullmatch(text)):
        feet, inches = match.groups()
        text = f"{feet} + {inches}/12" if feet and inches else feet or inches
        unit = "ft" if feet else "in"
    elif " " in text and (match := _UNIT.search(text)):
        text, unit = text[: match.start()], match[1] + match[2]
    if text == "?":
        return WrittenMeasure(QUERY, None, unit)
    text = re.sub(r"(\d+) (\d+/\d+)", r"(\1 + \2)", text)
    if re.search(r"[A-Z]|[a-z]{2}|^0\d|^[.,]|[.,]$|:|[a-z]\d|[′①-⑥]", text):
        return None
    try:
        expression = parse_expression(text)
        value = evaluate(expression) if is_constant(expression) else None
    except FactError:
        return None
    if (
        any(isinstance(node, Measure) for node in walk(expression))
        or (value or 1) < 0
        or value == 0
    ):
        return None
    return WrittenMeasure(expression, value, unit)
