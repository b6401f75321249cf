"""Bring a question's tokens down to the grammar's own words."""

from __future__ import annotations

import re
from collections.abc import Iterator, Set
from dataclasses import dataclass, replace

from geotrace.algebra.arithmetic import UNITS, is_letter
from geotrace.algebra.notation import Token, TokenKind, tokenize
from geotrace.language.vocabulary import (
    AFTER_NAME,
    EVERYDAY,
    GUARDS,
    IRREGULAR,
    NUMBER_WORDS,
    PHRASES,
    SEPARATORS,
)

_LONGEST_PHRASE = max(map(len, PHRASES))
_PHRASE_WORDS = frozenset(word for phrase in PHRASES for word in phrase)
# Each ending, and what the word's stem may have in its place.
_PLURALS = (("s", ""), ("es", ""), ("ies", "y"))
_TENSES = (("ed", ""), ("ed", "e"), ("ing", ""), ("ing", "e"), ("ting", ""))
# These words are followed by the names of points, which some people type in lower case.
_BEFORE_NAMES = frozenset(
    ["angle", "triangle", "arc", "circle", "point", "chord", "segment", "parallelogram"]
)
_LONGEST_NAME = 6
_FURNITURE = re.compile(
    r"""^\W{0,3}(?:(?i:question|problem|exercise|example|q)\s*\d+\s*[.:)]?|\d{1,3}[.)．、](?!\d))
    |^\s*>|</?(?:p|b|i|u|em|strong|span|div|br)\s?/?>
    |(?<!\S)\*\*(?=[^\s\d(])|(?<=\S)\*\*(?=[,.?:;]?(?:\s+[a-zA-Z∠△]|\s*$))
    |[(\[]\d+\ (?:marks?|points?|pts)[)\]]
    |(?<=[.?:)）_\n])\s*(?:(?i:choices|options):\s*)?
        (?:\(?[Aa][.):．]\s*\S[^=]{0,30}?)\s(?:\(?[Bb][.):．][^=]{1,30}?)\s\(?[Cc][.):．][^=]{1,90}$""",
    re.VERBOSE,
)


@dataclass(frozen=True)
class Word(Token):
    """A token in its standard form, which is the singular."""

    plural: bool = False

    @property
    def keys(self) -> tuple[str, ...]:
        """The spellings by which a pattern may match it."""
        return (self.text, f"{self.text}*") if self.plural else (self.text,)


def read_words(text: str, grammar_words: Set[str]) -> list[Word]:
    """The words of a question, without articles and fillers, and with one word for each idea."""
    known = grammar_words | _PHRASE_WORDS | EVERYDAY | GUARDS | SEPARATORS | set(NUMBER_WORDS)
    tokens = tokenize(_usual_case(without_furniture(text), known))
    words = [_singular(token, known) for token in _without_articles(tokens)]
    words = list(_rephrased(list(_without_counts(words))))
    words = [part for word in words for part in _present_tense(word, grammar_words)]
    return [
        word
        for word, before in zip(words, [None, *words], strict=False)
        if not (
            before
            and word.text in _BEFORE_NAMES
            and before.text in (word.text, f"major_{word.text}")
        )
    ]


def without_furniture(text: str) -> str:
    """The question without its number, marks, markup and list of choices, all else in place."""
    return _FURNITURE.sub(lambda match: " " * len(match.group()), text)


def _usual_case(text: str, known: Set[str]) -> str:
    """Restore the case of a question that is typed all in capitals, or all in small letters."""
    shouted = text.isupper() and any(
        len(word) > 2 and word.lower() in known for word in text.replace(".", " ").split()
    )
    lowered = text.lower() if shouted else text
    tokens = tokenize(lowered)
    if len(lowered) != len(text) or any(token.kind == "name" for token in tokens):
        return text
    letters = list(lowered)
    runs = [t for t in tokens if _may_be_name(t, lowered, known)]
    points = {letter for token in runs if len(token.text) > 1 for letter in token.text}
    for before, token in zip([None, *tokens], tokens, strict=False):
        is_announced = before is not None and before.text in _BEFORE_NAMES
        is_point = token.text in points and token.text != "a"
        if token in runs and (len(token.text) > 1 or is_point or is_announced and points):
            letters[token.start : token.end] = lowered[token.start : token.end].upper()
    return "".join(letters) if shouted or _has_measured_name(tokens, runs) else text


def _may_be_name(token: Token, text: str, known: Set[str]) -> bool:
    word = token.text
    return (
        token.kind == "word"
        and text[token.start : token.end] == word
        and word.isascii()
        and len(set(word)) == len(word) <= _LONGEST_NAME
        and (len(word) == 1 or not (word in UNITS or word in ("the", "an", "pi")))
        and (len(word) == 1 or _singular(token, known).text not in known)
    )


def _has_measured_name(tokens: list[Token], runs: list[Token]) -> bool:
    """Whether small letters are used as names are: `ab = 3`, `angle abc`."""
    return any(
        len(token.text) > 1
        and token in runs
        and (after.text == "=" or before.text in _BEFORE_NAMES and len(token.text) == 3)
        for before, token, after in zip(
            tokens[-1:] + tokens, tokens, tokens[1:] + tokens[:1], strict=False
        )
    )


def _without_articles(tokens: list[Token]) -> Iterator[Token]:
    for index, token in enumerate(tokens):
        is_adjective = token.text == "given" and tokens[index - 1].text == "the"
        if token.text not in ("the", "an") and not is_adjective and not _is_article(tokens, index):
            yield token


def _is_article(tokens: list[Token], index: int) -> bool:
    """Tell "a point" and "A ladder" from "line a and" and "A is"."""
    if tokens[index].text not in ("a", "A") or index + 1 == len(tokens):
        return False
    before = tokens[index - 1] if index else None
    after, *rest = tokens[index + 1 : index + 4]
    if tokens[index].text == "A" and before and before.text not in ".?!":
        return False
    if before and (before.kind == "number" or before.text in ("line", "angle", "+", "-", "=")):
        return False
    if after.text in ("parallel", "perpendicular"):
        others = [token for token in rest if token.text != "to"]
        is_line = bool(others) and (others[0].kind == "name" or is_letter(others[0].text))
        return not is_line or before is not None and before.text in ("draw", "is")
    if after.kind != "word":
        return after.kind == "number"
    return after.text not in AFTER_NAME and not is_letter(after.text)


def _singular(token: Token, known: Set[str]) -> Word:
    text = token.text
    if token.kind == "word" and text not in known and text not in UNITS:
        for stem in _stems(text, _PLURALS):
            if stem in known and len(stem) > 2:
                return Word("word", stem, token.start, token.end, plural=True)
    plural = text in ("radii", "vertices")
    return Word(token.kind, text, token.start, token.end, plural)


def _stems(text: str, endings: tuple[tuple[str, str], ...]) -> Iterator[str]:
    return (text.removesuffix(end) + stem for end, stem in endings if text.endswith(end))


def _without_counts(words: list[Word]) -> Iterator[Word]:
    """Drop the "two" of "two chords", and spell that of "two times" as a number."""
    for index, word in enumerate(words):
        after = words[index + 1].text if index + 1 < len(words) else ""
        if word.text not in NUMBER_WORDS:
            yield word
        elif after in UNITS and after != "in" or after in ("times", "degree", "more", "less", "."):
            yield replace(word, kind="number", text=NUMBER_WORDS[word.text])
        elif _phrase_around(words, index):
            yield word


def _phrase_around(words: list[Word], index: int) -> bool:
    return any(
        start + _phrase_length(words, start) > index
        for start in range(max(0, index - _LONGEST_PHRASE), index + 1)
    )


def _phrase_length(words: list[Word], at: int) -> int:
    texts = tuple(word.text for word in words[at : at + _LONGEST_PHRASE])
    return next((n for n in range(len(texts), 0, -1) if texts[:n] in PHRASES), 0)


def _rephrased(words: list[Word]) -> Iterator[Word]:
    at = 0
    while at < len(words):
        if not (count := _phrase_length(words, at)):
            yield words[at]
            at += 1
            continue
        phrase = words[at : at + count]
        plural = any(word.plural for word in phrase)
        for text in PHRASES[tuple(word.text for word in phrase)]:
            kind: TokenKind = "word" if text[0].isalpha() else "sign"
            yield Word(kind, text, phrase[0].start, phrase[-1].end, plural)
        at += count


def _present_tense(word: Word, grammar_words: Set[str]) -> Iterator[Word]:
    if word.kind == "word" and word.text not in grammar_words and word.text not in EVERYDAY:
        for stem in (IRREGULAR.get(word.text, ""), *_stems(word.text, _TENSES)):
            meaning = PHRASES.get((stem,), (stem,))
            if len(stem) > 2 and all(text in grammar_words for text in meaning):
                yield from (replace(word, text=text) for text in meaning)
                return
    yield word
