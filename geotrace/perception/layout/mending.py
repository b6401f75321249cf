"""Mending the slips that a row's characters show only once they stand together."""

from __future__ import annotations

import re

# What stands for the two ends of an overline until the text under it is known.
OVER, END = "\x02", "\x03"
LOOKALIKES = str.maketrans("◦∘º˚∆Δ▵∡−–‖•。、", "°°°°△△△∠--∥·.,")
_NAME = r"[A-Z][A-Z]"
MENDS = [
    (rf"√ ?{OVER} ?([^{END}]*?) ?{END}", r"√(\1)"),
    (rf"(\.\d*){OVER}(\d+){END}", "\\1\\2\u0305"),
    (rf"{OVER}( ?\d*\.\d+){END}", "\\1\u0305"),
    (f"[{OVER}{END}]", ""),
    (r"√\(([\d.]+)\)(?![\w(])", r"√\1"),
    (r"[©◎Θ] ?(?=[A-Z]\b)", "⊙"),
    (rf"({_NAME}) ?(?:ll|II|Il|lI|\|\|?|//|∥∥) ?(?={_NAME}\b)", r"\1 ∥ "),
    (r"(?<=[\d)a-z])([.,]) ?°(?!\d)", r"°\1"),
    (r" ?°+", "°"),
    (r"\b(Find|and|of|for|is|angle|marked|side|length)(?=m∠|[xyz](?![a-z]))", r"\1 "),
    (r"(?<!\.)\.\.(?!\.)", "."),
    (r"°?%o\b|°%", "%"),
    (r"\bm +∠", "m∠"),
    (r"(?<=[a-z])(?<!\bm)∠(?=[a-z]{2}|e\b)", "z"),
    (r"△(?=[a-z]{2})", "a"),
    (r"\b([FTW]) (?=(?:ind|he|here|wo|hat|ork|rite|hich)\b)", r"\1"),
    (r"^(?:ll|II|\|\||//)$", "∥"),
    (r"(?<=[A-Za-z])[°¹](?=[a-z])", ""),
    (r"(?<=[a-z]{2})°?(?=[△∠])|(?<=[a-z]{3})°(?=[A-Z][a-z])", " "),
    (r"^([A-E][.)])(?=\d)", r"\1 "),
    (r"(?<=[∠△])([A-Z0]*0[A-Z0]*)\b", lambda m: m[1].replace("0", "O")),
    (r"(?<![\w.,])0(?=(?:ne?|f|r|ut\w*|ther)\b)", "O"),
    (r"\bCm(?![a-z])", "cm"),
    (r"(?<=\d )(?:ff\b|f(?=[.,]))", "ft"),
    (r"\b([Oo]f|[Ii]f|[Ii]n|to|is|and|[Ff]ind|at|on|for|by)(the|its|a)\b", r"\1 \2"),
    (r"√/", "√"),
    (r"√\(³ ?([\d.]+)\)", r"(\1^(1/3))"),
    (r"(?<=[a-z]{3})°|^°(?=[A-Z][a-z])", ""),
    (r"(?:(?<=fi)|(?<=\bfl)) (?=[a-z])", ""),
    (r"(?<=[.?])¹$|(?<=[a-z]{5}[.?])[²³⁴⁵]$", ""),
    (r"πτ", "π"),
    (r"^Ihe\b", "The"),
    (r"\b(?=[A-Z0]*[A-Z]0|0[A-Z])[A-Z0]{2,4}\b", lambda m: m[0].replace("0", "O")),
    (r"\b((?:[Cc]ent(?:re|er)|[Cc]ircle|[Pp]oint|origin) |⊙)0(?![\d°]|\.\d)", r"\1O"),
    (r"(?<=[a-z]{2}[.,?])(?=[A-Z][a-z])|(?<=[a-z]{2},)(?=\w)", " "),
    (r" ([.,?])(?= |$)", r"\1"),
    (r"\s+", " "),
]


def mended(text: str) -> str:
    """
    >>> mended("∠A0B = 40 ° and AB ll CD")
    '∠AOB = 40° and AB ∥ CD'
    """
    text = text.translate(LOOKALIKES)
    for pattern, replacement in MENDS:
        text = re.sub(pattern, replacement, text)  # type: ignore[call-overload]
    return text.strip()
