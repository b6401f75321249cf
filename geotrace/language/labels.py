"""Capitals that are no points: "rectangle A" and "shape B" become the first and the second."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from geotrace.language.phrases import CORNERS, ORDINALS
from geotrace.language.words import Word

_MEASURES = ("area", "perimeter", "circumference", "length", "radius", "diameter")
_NOUNS = (*CORNERS, "polygon", "shape", "figure")


def with_ordinals(words: Sequence[Word]) -> list[Word]:
    """The words with no such capitals, if every capital in them is one."""
    nouns = _nouns_by_label(words)
    if not nouns or any(word.names and word.text not in nouns for word in words):
        return list(words)
    told: list[Word] = []
    for at, word in enumerate(words):
        if word.text not in nouns:
            told.append(word)
            continue
        noun = nouns[word.text]
        alike = [label for label in nouns if nouns[label] == noun]
        if told and told[-1].text == noun and told[-1].plural:
            told[-1] = replace(told[-1], count=len(alike))
            continue
        if _is_in_a_list(words, at):
            while told[-1].text != noun:
                told.pop()
            continue
        if told and told[-1].text == noun:
            word = replace(word, start=told.pop().start)
        is_new = all(before.text != word.text for before in words[:at])
        order = [list(ORDINALS)[alike.index(word.text)]] if 1 < len(alike) <= len(ORDINALS) else []
        for place, text in enumerate([*order, noun]):
            article = "" if place else "a" if is_new else "the"
            told.append(replace(word, kind="word", text=text, spelling=text, article=article))
    return told


def without_a_symbol(words: Sequence[Word]) -> list[Word]:
    """The words less the K of "the area K", if that is their only capital."""
    capitals = [at for at, word in enumerate(words) if word.names]
    if len(capitals) == 1 and len(words[at := capitals[0]].names) == 1:
        is_given = [word.text for word in words[at + 1 : at + 2]] == ["="]
        if at and words[at - 1].text in _MEASURES and not is_given:
            return [*words[:at], *words[at + 1 :]]
    return list(words)


def _nouns_by_label(words: Sequence[Word]) -> dict[str, str]:
    nouns: dict[str, str] = {}
    for at, word in enumerate(words):
        if at and len(word.names) == 1 and words[at - 1].text in _NOUNS:
            nouns.setdefault(word.text, words[at - 1].text)
        elif len(word.names) == 1 and _is_in_a_list(words, at):
            nouns.setdefault(word.text, [*nouns.values()][-1])
    return nouns


def _is_in_a_list(words: Sequence[Word], at: int) -> bool:
    """Whether a capital is the second of "shapes A and B"."""
    if at < 3 or words[at - 1].text != "and" or len(words[at - 2].names) != 1:
        return False
    return words[at - 3].text in _NOUNS and words[at - 3].plural
