"""The numbers of a question, as a program refers to them."""

from __future__ import annotations

import re

DECIMAL = r"\d+(?:\.\d+)?"
_ROOT = rf"(?:√|\\?sqrt)\s*[{{(]*\s*{DECIMAL}[)}}]*"
_TERM = rf"(?:{DECIMAL}\s*\*?)?{_ROOT}|{DECIMAL}(?:\s*\*?(?:π|\\?pi\b))?"
# The digits of ∠1, A2 and cm^2 belong to names, and match the first group.
NUMBER = re.compile(
    rf"((?:∠|\bangle|\^)\s*\{{?\d(?![\d°]|\.\d)|(?<=[A-Zl_])\d+)"
    rf"|\\?frac\s*\{{\s*(?:{_TERM})\s*\}}\s*\{{\s*(?:{_TERM})\s*\}}"
    rf"|(?<!:)(?:{_TERM})\s*[:/]\s*(?:{_TERM})(?![:\d]|\.\d)|{_TERM}"
)


def numbers_in(question: str) -> tuple[str, ...]:
    """What a program calls N_0, N_1, …

    >>> numbers_in("angle 1 = 50.0, AD:DB = 2.0:3.0, and BC = 2√{3.0}. Find A2B.")
    ('50', '2/3', '2√3')
    """
    return tuple(value_of(match[0]) for match in NUMBER.finditer(question) if not match[1])


def value_of(text: str) -> str:
    text = re.sub(r"\\?sqrt", "√", re.sub(r"\\?pi", "π", re.sub(r"\}\s*\{|:", "/", text)))
    text = re.sub(r"\\?frac|[\s{}()*]", "", text)
    return re.sub(r"/(\d[\d.]*[√π][\d.]*)$", r"/(\1)", re.sub(r"\.0+(?!\d)", "", text))
