"""Slips of typing that leave no doubt of the word that was meant."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from os.path import commonprefix

from geotrace.algebra.notation import Token

# No other word that a question would use is one slip away from these.
_TERMS = """radius diameter circumference perimeter hypotenuse triangle rectangle rectangular
    triangular circular parallelogram trapezoid trapezium rhombus quadrilateral pentagon octagon
    polygon equilateral isosceles perpendicular parallel diagonal length height breadth semicircle
    circle respectively midpoint bisector congruent similar difference"""
TERMS = tuple(_TERMS.split())
# A shorter word has too many neighbours that are words themselves.
SHORTEST = 5  # letters


def is_a_slip_for(typed: str, word: str) -> bool:
    """Whether two letters of a word are swapped, or one inside it is added, lost or changed.

    >>> [is_a_slip_for(typed, "height") for typed in ("heigth", "heigt", "weight")]
    [True, True, False]
    """
    if len(word) < SHORTEST or typed[0] != word[0] or abs(len(typed) - len(word)) > 1:
        return False
    same = len(commonprefix([typed, word]))
    wrong, right = typed[same:], word[same:]
    is_swapped = len(right) > 1 and wrong == right[1] + right[0] + right[2:]
    is_inside = typed[-1] == word[-1] and len(word) > SHORTEST
    return is_swapped or is_inside and (wrong[1:] in (right, right[1:]) or wrong == right[1:])


def rejoined(tokens: Sequence[Token], is_known: Callable[[str], bool]) -> Iterator[Token]:
    """The tokens, with each word that a stray space has broken made whole: "leng ths", "t he"."""
    at = 0
    while at < len(tokens):
        first = tokens[at]
        if at + 1 < len(tokens) and _is_broken(first.text, tokens[at + 1].text, is_known):
            at += 1
            first = replace(first, text=first.text + tokens[at].text, end=tokens[at].end)
        yield first
        at += 1


def _is_broken(first: str, second: str, is_known: Callable[[str], bool]) -> bool:
    is_plain = (first + second).isalpha() and first.islower() and second.islower()
    if not is_plain or not is_known(first + second):
        return False
    pieces = [first, second]
    return pieces == ["t", "he"] or any(len(p) > 2 and not is_known(p) for p in pieces)
