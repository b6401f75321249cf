"""Undo what typing, pasting and typesetting did to a question's text, before it is tokenised."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable
from fractions import Fraction

from geotrace.algebra.notation import Token, tokenize
from geotrace.algebra.units import UNITS
from geotrace.language.ellipses import with_names_in_full

_CHOICE = r"(?:\\(?:text|textbf|mathrm)\s*\{{\s*)?[(\[]?\s?[{}]\s?[.):．\]]"
_FIRST, _SECOND, _THIRD = (_CHOICE.format(letters) for letters in ("Aa", "Bb", "Cc"))
# A choice is a value: no sentence, and nothing that asks.
_OPTION = r"(?:(?!(?i:find|calculate|work out|what|how|determine|the)\b)[^=?]){1,45}?"
_MONEY = r"\d[\d,]*(?:\.\d+)?"
_DOLLAR_SIGN = "¤"
# A decimal whose last digits recur, under a bar or between dots.
_RECURRING = re.compile(
    r"(\d{1,9})\.(\d{0,9}?)(\\(?:overline|bar|dot) ?\{\d{1,9}\}"
    r"|\d[\u0305\u0307](?:\d{1,9}[\u0305\u0307]){0,9})"
)
_NUMBERING = [
    (
        r"^\W{0,3}(?:(?i:question|problem|exercise|example|ex|q|no)\.?\s*\d+(?:\.\d+)*\s*[.:)]?)",
        " ",
    ),
    (r"^\W{0,3}\d{1,3}[.)\]．、](?!\d)|^\s*\d{1,2}\s+(?=[A-Z][a-z]*\s|[A-Z]{2,}\b|\(a\))", " "),
    (r"^\s*[#*]?\d{1,3}(?:\.\d{1,2}){0,2}[a-d]?\s*[:-]?\s+(?=(?:The|An?|In|If|Find) [a-z])", " "),
]
_CHOICES = [
    (
        rf"(?s)(?<=[.?:)）_\n=$a-z-])\s*\$?\s*(?:(?i:choices|options)\s*:\s*)?(?<![A-Za-z]){_FIRST}"
        rf"{_OPTION}(?<![A-Za-z]){_SECOND}{_OPTION}(?<![A-Za-z]){_THIRD}[^=?]{{1,140}}$",
        " ",
    ),
    (rf"(?s)(?<=[.?:\n])\s*\(?1\){_OPTION}\(?2\){_OPTION}\(?3\)[^=?]{{1,90}}$", " "),
    (
        rf"(?s)(?<=[.?:\n])\s+[AF][.)]?\s{_OPTION}\s[BG][.)]?\s{_OPTION}\s[CH][.)]?\s[^=?]{{1,90}}$",
        " ",
    ),
]

# Each pattern, and what it becomes. None changes what a question means.
_REPAIRS: list[tuple[str, str]] = [
    (r"\\n(?![a-z])", " "),
    # LaTeX's blanks and ties, and units that an equation editor has taken apart.
    (r"~?\\(?:uline|underline)\s*\{(?:[~\s]|\\q?quad|\\[ ,;]|\\hspace\{[^}]*\})*\}~?", " _ "),
    (r"[(（](?:\s*(?:~|\\q?quad))+\s*[)）]", "( )"),
    (r"(?<=[a-z]{2})~+(?=[\s$a-z.,?])|(?<=[$.,?])~+(?=\s*[a-z]{2}|[.,?]|\s*$)", " "),
    (r"\\text\{([cdkm])\}\s*\{+\\text\{m\}\}?\^\{?2\}+", r"\1m^2"),
    (r"\{\s?\}(?=\^)", ""),
    (r"(?i)[(\[]\s*(?:adapted from|source:|(?:19|20)\d\d [A-Z][a-z]+)[^)\]]{0,90}[)\]]", " "),
    (r"(\btwo \w+s\b[^.,]{0,40} are \d{1,3}),(?=\d{3}\b(?![^.,]*(?: and |each)))", r"\1 and "),
    (r"\bNOT(?= (?i:accurately|drawn|to scale|necessarily)\b)", "not"),
    (r"\b(the|of|an|and|with)\.(?= [a-z])", r"\1"),
    (r"\b([Aa]) different\b", r"\1nother"),
    (r",? with square corners\b", ""),
    (r"\b(area|perimeter|circumference)((?: has)?) gr[oe]w[ns]?\b", r"\1\2 increase"),
    # Copied from a PDF of TeX's, which prints ≅ as two signs.
    (r"[∼~]\s?=", "≅"),
    (r"\bb/w\b", "between"),
    (r"^\s*(?:CHALLENGE|EXTENSION|BONUS|Challenge|Extension|Bonus)(?: \w+)?\s*:", " "),
    (r"(?<=liter|litre)(s?) \([Llℓ]\)|(?<=gram)(s?) \(k?g\)", r"\1\2"),
    (
        r"(?i)(?:,? and )?(?:ignore the (?:thickness|width) of the [a-z ]{3,20}|the"
        r" (?:thickness|width) of the [a-z ]{3,20}? (?:is|are)"
        r" (?:not considered|ignored|negligible))(?=[.)])",
        "",
    ),
    (r"\b((?:is|(?:side|length|width|height|base|radius|diameter) of) \d+) and (?=\d+/\d)", r"\1 "),
    (r"(?<=[A-Z]{3})(\$?)\s*:(?=\s*\$?\s*[A-Za-z]\s*=)", r"\1,"),
    (r"^\s*>|</?(?:p|b|i|u|em|strong|span|div|br)\s?/?>", " "),
    (r"(?<!\S)\*\*(?=[^\s\d(])|(?<=\S)\*\*(?=[,.?:;]?(?:\s+[a-zA-Z∠△]|\s*$))", " "),
    # A question's number, its marks, and its place in a book.
    *_NUMBERING,
    (r"(?i)\b(?:on\s+)?page\s+\d+\s*,?\s*(?:(?:problem|question|exercise)\s+\d+)?\s*:?", " "),
    (r"(?i)[(\[]\s*(?:total[^)\]]{0,30}?)?\d+\s*(?:marks?|points?|pts)\s*[)\]]", " "),
    (r"(?<=[.?)\]])\s*[(\[]\d[)\]]\s*$|(?<=[.?])\s*\d+ marks?\.?\s*$", " "),
    (r"[(\[](?:[A-Z]{3,6}|Regents)[\s,-]+(?:[A-Za-z]+\s)?(?:19|20)\d\d[^)\]]{0,12}[)\]]", " "),
    (r"\b([Ff]ig)(?:ure|\.)?\s*\d+(?:\.\d+)?(?:\s?\([a-z]+\))?", r"\1ure"),
    *_CHOICES,
    (r"(?<=[.?\n)])\s*Answer\s*:?\s*[._…]{2,}\s*([^\s.]{0,6})\s*$", r" (\1)"),
    (r"(?<=[.?\n])\s*\(\)\s*$|\b(?<=Mr)\.|(?<=Mrs)\.|(?<=\bMs)\.|(?<=\bDr)\.", " "),
    (
        r"(?<=\d)( ?(?:sq ?\.? ?)?(?:[cmk]?m|ft|yds?|in)) ?\.(?= ?(?:[a-z]{2,}|[,x×]))"
        r"(?! ?(?:find|what|if|the|how|its)\b)",
        r"\1",
    ),
    (
        r"\b([A-Z][a-z]{1,5})-[A-Za-z][a-z]{1,5}\b"
        r"(?= (?:[a-z]+ed|made|has|had|wants|drew|cut|is)\b)",
        r"\1",
    ),
    (r"\b(?:just fits|fits (?:exactly|snugly|perfectly)) (?:inside|within)\b", "is inscribed in"),
    (r"\brunning track\b", "track"),
    (r"(?<=[Aa] )1/4 circle\b", "quadrant"),
    (r"\bshadow(?= (?:triangle|rectangle|square|sector|trapezoid|parallelogram)\b)", "shaded"),
    (r"\bhalf as (\w+) again\b", r"1.5 times as \1"),
    (r"(\d)-(foot|ft)-(\d)", r"\1 \2 \3"),
    (r"\.{3,}|…+|\\(?:ldots|dots)\s*$", " _ "),
    # Money. A dollar sign that opens mathematics is closed again before any prose.
    (r"\\\$|\\textdollar", _DOLLAR_SIGN),
    (r"(?i)\b(?:rs|re|inr)\s?\.?\s*(?=\d)", "₹"),
    (r"(?<![A-Za-z∠])[N#](?=\d[\d,]+)", "₦"),
    (r"(?<=\d)p\b(?= (?:per|each|a)\b)", " pence"),
    (r"(?<=\d)\s?/-", ""),
    # Numbers as other countries write them.
    (r"(?<=\()(\s*[-−]?[\d.]+\s*);(?=\s*[-−]?[\d.]+\s*\))", r"\1,"),
    (r"\bhalf an? (?=(?:kilo|centi|deci)?met(?:re|er)|inch|foot|yard|mile)", "0.5 "),
    (r"(?<![\d,.(])0,(?=\d+(?![\d,]*\)))", "0."),
    (r"(=\s*\d+),(?=\d{1,2}(?![\d,]|\s*[A-Za-z]{1,3}\s*=))", r"\1."),
    (r"(?<![\d,.(])(\d+),(?=\d{1,2}\s?(?:[cmdk]?m\b|°))", r"\1."),
    (r"(?<![\d.,/{^])(\d{1,3})(?:[ \u2009\u202f\u00a0]|\\,|\{,\}|,\\!)(?=\d{3}(?![\d/°]))", r"\1,"),
    (r"(?<![\d.,])(\d{1,2}),(\d\d),(\d{3})(?!\d)", r"\1\2\3"),
    (r"(?<=\d)\s?[o⁰](?![a-z])", "°"),
    (r"(?<=\d)[\"”](?=\s|$|[.,])", "″"),
    # Angles and lengths as West African and South African papers write them.
    (r"\b([A-Z])\s*\\(?:hat|widehat)\s*\{?\s*([A-Z])\s*\}?\s*([A-Z])\b", r"∠\1\2\3"),
    (r"\b([A-Z])([A-Z])\u0302([A-Z])\b", r"∠\1\2\3"),
    (r"(?<![\w/])/([A-Z]{2})/", r"\1"),
    (r"\bTV\b(?= (?:screen|set|tower|monitor))|(?<=[Aa] )TV\b", "television"),
    (r"(?<=\d)\s?(?:sqm|sq\.?mt?s?)\b", " sq m"),
    (r"(?<=\d)\s?(?:kmph|kph)\b", " km/h"),
    (r"(?<=\d)\s?knots\b", " nmi/h"),
    (r"(?<=\d)\s?mph\b", " mi/h"),
    (r"\bnautical miles?\b", "nmi"),
    (r"(?<=[a-z])s['’](?=\s)", "s′s"),
]
_COMPILED = [(re.compile(pattern), replacement) for pattern, replacement in _REPAIRS]
_PRICE = re.compile(rf"\$\s?(?={_MONEY}(?:\s*[.,?]?\s*$|[.,?]?\s+[A-Za-z]+\b(?![^$]{{0,6}}\$)|/))")
# These words are followed by the names of points, which some people type in lower case.
BEFORE_NAMES = frozenset(
    ["angle", "triangle", "arc", "circle", "point", "chord", "segment", "parallelogram"]
)
_SHAPES_NAMED = BEFORE_NAMES | {"rectangle", "square", "rhombus", "trapezium", "quadrilateral"}
_LONGEST_NAME = 6


def tidy(text: str, is_known: Callable[[str], bool]) -> str:
    """The question without its number, marks, markup and choices, in ordinary case and numerals.

    >>> tidy("3. AB = 2,5 cm. Find AB. (2 marks)", str.islower).strip()
    'AB = 2.5 cm. Find AB.'
    """
    text = text.replace("Ô", "O\u0302").replace("Â", "A\u0302").replace("Ĉ", "C\u0302")
    text = re.sub(r"\b[A-Z]\w*[à-ÿ]\w*", lambda name: _without_accents(name[0]), text)
    if text.islower():
        text = re.sub(r"(?<=\d) , (?=\d{3}\b)", ",", text)
    text = with_names_in_full(text)
    text = _RECURRING.sub(_as_a_fraction, text)
    for pattern, replacement in _COMPILED:
        text = pattern.sub(replacement, text)
    if text.count("$") % 2 or len(_PRICE.findall(text)) == text.count("$"):
        text = _PRICE.sub(_DOLLAR_SIGN, text)
    return _usual_case(text, is_known)


def _as_a_fraction(decimal: re.Match[str]) -> str:
    digits = re.sub(r"\D", "", decimal[3])
    places = 10 ** len(decimal[2])
    value = (int(decimal[1] + decimal[2]) + Fraction(int(digits), 10 ** len(digits) - 1)) / places
    return rf"\frac{{{value.numerator}}}{{{value.denominator}}}"


def _without_accents(name: str) -> str:
    return "".join(unicodedata.normalize("NFD", letter)[0] for letter in name)


def without_trimmings(text: str) -> str:
    """The question as it is written, less its number and its choices.

    >>> without_trimmings("3. Find AB. (A) 5 (B) 6 (C) 7")
    'Find AB.'
    """
    for pattern, replacement in (*_NUMBERING, *_CHOICES):
        text = re.sub(pattern, replacement, text)
    return text.strip()


def _usual_case(text: str, is_known: Callable[[str], bool]) -> str:
    """Restore the case of a question that is typed all in capitals, or all in small letters."""
    shouted = text.isupper() and any(
        len(word) > 2 and is_known(word.lower()) for word in text.replace(".", " ").split()
    )
    lowered = text.lower() if shouted else text
    tokens = tokenize(lowered)
    if len(lowered) != len(text) or any(token.kind == "name" for token in tokens):
        return text
    letters = list(lowered)
    runs = [t for t in tokens if _may_be_name(t, lowered, is_known)]
    points = {letter for token in runs if len(token.text) > 1 for letter in token.text}
    for before, token in zip([None, *tokens], tokens, strict=False):
        is_announced = before is not None and before.text in (*BEFORE_NAMES, "centre", "center")
        is_point = token.text in points and token.text != "a"
        is_unit = before is not None and before.kind == "number" and token.text == "m"
        if token in runs and not is_unit and (len(token.text) > 1 or is_point or is_announced):
            letters[token.start : token.end] = lowered[token.start : token.end].upper()
    return "".join(letters) if shouted or _has_measured_name(tokens, runs) else text


def _may_be_name(token: Token, text: str, is_known: Callable[[str], bool]) -> bool:
    word = token.text
    return (
        token.kind == "word"
        and text[token.start : token.end] == word
        and word.isascii()
        and len(set(word)) == len(word) <= _LONGEST_NAME
        and (len(word) == 1 or not (word in UNITS or word in ("the", "an", "pi") or is_known(word)))
    )


def _has_measured_name(tokens: list[Token], runs: list[Token]) -> bool:
    """Whether small letters are used as names are: `ab = 3`, `angle abc`."""
    return any(
        len(token.text) > 1
        and token in runs
        and (after.text == "=" or before.text in _SHAPES_NAMED and _is_alphabetic(token.text))
        for before, token, after in zip(
            tokens[-1:] + tokens, tokens, tokens[1:] + tokens[:1], strict=False
        )
    )


def _is_alphabetic(word: str) -> bool:
    """Whether letters are as near together in the alphabet as those of a figure's name."""
    return len(word) == 3 or ord(max(word)) - ord(min(word)) <= len(word)
