"""Bring a question's tokens down to the grammar's own words."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise, takewhile

from geotrace.algebra.arithmetic import is_letter
from geotrace.algebra.notation import Token, TokenKind, tokenize
from geotrace.algebra.records import replace
from geotrace.algebra.units import UNITS
from geotrace.language.lexicon import COLOURS, IDLE, NOUNS, PEOPLE, WEIGHTS
from geotrace.language.numerals import NUMBER_WORDS, ROUND, read_numeral
from geotrace.language.slips import TERMS, is_a_slip_for, rejoined
from geotrace.language.text import BEFORE_NAMES
from geotrace.language.vocabulary import (
    AFTER_NAME,
    GLUE,
    GUARDS,
    IRREGULAR,
    PHRASES,
    SENSES,
    SEPARATORS,
)

PERSON = "person"
_TITLES = ("mr", "mrs", "ms", "miss", "dr", "uncle", "aunt", "xiao")
# What follows one of these is a thing, even if it has a capital.
_OF_SHAPE = ("rectangular", "circular", "triangular", "shaped", "round")
_LONGEST_PHRASE = max(map(len, PHRASES))
_PHRASE_OPENERS = frozenset(phrase[0] for phrase in PHRASES)
# Each ending, and what the word's stem may have in its place.
_PLURALS = (("s", ""), ("es", ""), ("ies", "y"))
_TENSES = (("ed", "e"), ("ed", ""), ("ing", "e"), ("ing", ""), ("ied", "y"))
_CURRENCIES = {"¤": "dollar", "£": "pound", "€": "euro", "₹": "rupee", "₦": "naira"}
# A number in words is a value before these. Before any other word it counts things.
_AFTER_A_VALUE = frozenset(["times", "more", "less", "by", "and", "to", "percent", "per", "square"])
_HEADINGS = (("review", "exercise"), ("your", "turn"), ("everyday", "math"), ("try", "it"))
_AFTER_I = re.compile("have|had|am|want|need|walk|cut|make|made|drew|draw|get|got|used?")
# A capital word that opens a sentence is somebody's name if a verb follows it, and these are none.
_NO_VERBS = frozenset(
    ["the", "a", "an", "its", "each", "all", "both", "that", "of", "it", "this", "by"]
)


@dataclass(frozen=True)
class Word(Token):
    """A token in its standard form: the singular, and the present tense.

    The `article` and the `count` in words that stood before it are kept with it. It `is_shown` if
    "as shown" or the like came after it.
    """

    plural: bool = False
    possessive: bool = False
    article: str = ""
    count: int | None = None
    spelling: str = ""
    is_shown: bool = False

    @property
    def keys(self) -> tuple[str, ...]:
        """The spellings by which a pattern may match it."""
        return _keys(self.text, self.plural)


@lru_cache(maxsize=4096)
def _keys(text: str, is_plural: bool) -> tuple[str, ...]:
    senses = (text, *SENSES.get(text, ()))
    return (*senses, *(f"{sense}*" for sense in senses)) if is_plural else senses


class Speller:
    """Makes words of tokens, given the words that the rules use."""

    def __init__(self, rule_words: Set[str], instruction_words: Set[str]) -> None:
        self._meaningful = rule_words | GUARDS | GLUE | SEPARATORS | set(SENSES) | COLOURS
        self._things = {
            "angle",
            "side",
            "circle",
            "triangle",
            "square",
            "rectangle",
            "point",
            "line",
        }
        self._idle = IDLE - self._meaningful - NOUNS
        self._lemmas = self._meaningful | NOUNS | PEOPLE | IDLE
        phrase_words = {word for phrase in PHRASES for word in phrase}
        self._known = (
            self._lemmas | phrase_words | instruction_words | NUMBER_WORDS | {*UNITS, "the", "an"}
        )

    def knows(self, text: str) -> bool:
        """Whether a word, in any of its forms, is in the vocabulary."""
        return text in self._known or not self._known.isdisjoint(_stems(text, _PLURALS + _TENSES))

    def spell(self, text: str) -> list[Word]:
        """The words of a tidied text, in the singular, with numbers in figures."""
        tokens = _with_money_last(_with_by(list(rejoined(tokenize(text), self.knows))))
        words = [self._singular(token, text, tokens, at) for at, token in enumerate(tokens)]
        return _without_articles(list(_with_numerals(words)))

    def standardise(self, words: Sequence[Word]) -> list[Word]:
        """One word for each idea, and none that is idle."""
        tensed = [self._present(word) for word in _rephrased(words)]
        kept: list[Word] = []
        waiting: Word | None = None
        for word in _rephrased(tensed):
            last = kept[-1].text if kept else ""
            if word.text in self._idle or word.text in ("all", "both") and _floats(word, tensed):
                waiting = waiting or word
            elif word.text == "-" and _is_hyphen(word, tensed):
                continue
            elif word.text == last == PERSON or word.text in BEFORE_NAMES and last == word.text:
                spelling = word.spelling if last == PERSON else kept[-1].spelling
                kept[-1] = replace(
                    kept[-1], end=word.end, possessive=word.possessive, spelling=spelling
                )
            elif waiting and word.text == last == ",":
                del kept[-1]  # "are, respectively, 3 and 4"
                waiting = None
            elif word.text == last == "is":
                continue
            else:
                if waiting and not word.article:
                    word = replace(word, article=waiting.article, count=word.count or waiting.count)
                kept.append(word)
                waiting = None
        return _with_owned_nouns(_with_counting_blanks(_without_findings(kept)))

    def _singular(self, token: Token, source: str, tokens: Sequence[Token], at: int) -> Word:
        text, possessive = token.text.removesuffix("′s"), token.text.endswith("′s")
        word = Word(token.kind, token.text, token.start, token.end)
        after = tokens[at + 1].text if at + 1 < len(tokens) else ""
        if token.text == "which" and after == "is" and (at == 0 or tokens[at - 1].text == "."):
            return replace(word, text="what")
        if token.text == "I" and _AFTER_I.fullmatch(after):
            return replace(word, kind="word", text=PERSON)
        if token.text == "cans" or token.text == "can" and after in ("of", "covers", "costs"):
            return replace(word, text="tin", plural=token.text == "cans")
        if token.kind != "word" or token.text == "what′s":
            return word
        plural = text in ("radii", "vertices")
        word = replace(word, spelling=text, text=text, possessive=possessive, plural=plural)
        if source[token.start].islower() and not self.knows(text):
            text = self._meant(text, tokens)
            word = replace(word, text=text)
        if text not in self._known:
            stems = (s for s in _stems(text, _PLURALS) if s in self._known and len(s) > 2)
            if stem := next(stems, None):
                word = replace(word, text=stem, plural=True)
        is_title = at > 0 and tokens[max(at - 1 - (tokens[at - 1].text == "."), 0)].text in _TITLES
        if word.text in PEOPLE or is_title and source[token.start].isupper():
            owns = possessive or text in ("his", "her", "your", "our", "my")
            return replace(word, text=PERSON, possessive=owns)
        if source[token.start].isupper() and len(text) > 1 and not self.knows(text):
            if any(a.text in _OF_SHAPE and b.text == text for a, b in pairwise(tokens)):
                return word
            opens = at == 0 or tokens[at - 1].text in ".?!:)"
            is_subject = after.isalpha() and after.islower() and after not in _NO_VERBS
            is_subject = is_subject and after.removesuffix("s") not in self._things
            is_subject = is_subject and not text.endswith(("ally", "ely", "tly", "ing"))
            is_named = at + 1 < len(tokens) and source[tokens[at + 1].start :][:2].istitle()
            if (
                not opens
                or possessive
                or is_subject
                or after in IDLE
                or [token.text for token in tokens[at + 1 : at + 3]] == [",", "who"]
                or is_named
                and len(after) > 1
            ):
                return replace(word, text=PERSON)
        return word

    def _meant(self, text: str, tokens: Sequence[Token]) -> str:
        """The term of geometry, or the noun of this question, that an unknown word misspells."""
        nouns = {token.text for token in tokens} & NOUNS
        meant = [each for each in (*TERMS, *nouns) if is_a_slip_for(text, each)]
        return meant[0] if len(set(meant)) == 1 else text

    def _present(self, word: Word) -> Word:
        text = word.text
        if word.kind != "word" or text in self._lemmas or text in UNITS:
            return word
        doubled = [stem[:-1] for stem in _stems(text, _TENSES) if stem[-2:-1] == stem[-1:]]
        for stem in (IRREGULAR.get(text, ""), *_stems(text, _TENSES), *doubled):
            if len(stem) > 1 and (stem in self._lemmas or (stem,) in PHRASES):
                return replace(word, text=stem)
        return word


def _without_findings(words: list[Word]) -> list[Word]:
    """ "They find the angle to be 33°" asks for nothing, and says that the angle is 33°."""
    texts = [word.text for word in words]
    idle: set[int] = set()
    for at in (at for at, text in enumerate(texts) if text == "find"):
        before = texts[:at][-3:] if at else [""]
        if texts[at : at + 2] == ["find", "it"] and texts[at + 2 : at + 3] in (["is"], ["has"]):
            idle.add(at)
        if texts[at : at + 2] == ["find", "that"] and at + 2 < len(words):
            opens_a_clause = words[at + 2].article or texts[at + 2] in ("it", "its", PERSON)
            idle |= (
                {at, at + 1} if opens_a_clause and before[-1] in (PERSON, "it", "and") else set()
            )
        if before[-1] in ("it", PERSON) or before[-1] == "and" and idle:
            clause = [*takewhile(lambda t: t not in (".", "?", "find"), texts[at + 1 :])]
            pairs = list(pairwise(clause))
            if ("to", "is") in pairs:
                idle |= {at, at + 1 + pairs.index(("to", "is"))}
    return [word for at, word in enumerate(words) if at not in idle]


def _with_owned_nouns(words: list[Word]) -> list[Word]:
    """ "Ann's garden is larger than Bo's" leaves out the second garden."""
    told: list[Word] = []
    noun: Word | None = None
    for at, word in enumerate(words):
        told.append(word)
        if word.text == PERSON and word.possessive and word.spelling not in ("her", "his"):
            own = list(takewhile(lambda w: w.text in NOUNS, words[at + 1 :]))
            is_bare = all(w.text in ("is", "has", ".", "?", ",") for w in words[at + 1 : at + 2])
            if noun and is_bare:
                told.append(replace(noun, start=word.start, end=word.end))
            noun = own[-1] if own else noun
    return told


def _with_counting_blanks(words: list[Word]) -> list[Word]:
    """The blank of "a total of ( ) tiles" or "at most ( ) kg" asks how many."""
    told: list[Word] = []
    for at, word in enumerate(words):
        if word.text != "what" or word.spelling in ("what", "which"):
            told.append(word)
            continue
        after = list(takewhile(lambda w: w.kind == "word" and w.text not in GLUE, words[at + 1 :]))
        is_counted = any(w.plural or w.text in WEIGHTS or w.text == "sheep" for w in after[:3])
        if is_counted and not any(w.text in UNITS for w in after[:2]):
            if [w.text for w in told[-2:]] in (["total", "of"], ["at", "least"], ["at", "most"]):
                del told[-2:]
            word = replace(word, kind="word", text="how_many")
        told.append(word)
    return told


def _stems(text: str, endings: tuple[tuple[str, str], ...]) -> list[str]:
    return [text.removesuffix(end) + stem for end, stem in endings if text.endswith(end)]


def _floats(quantifier: Word, words: Sequence[Word]) -> bool:
    """Whether "all" or "both" only stresses a list before it: "A, B and C all lie on a circle"."""
    at = next((at for at, word in enumerate(words) if word.start == quantifier.start), 0)
    return at > 0 and (words[at - 1].kind == "name" or words[at - 1].text == "is")


def _is_hyphen(dash: Word, words: Sequence[Word]) -> bool:
    """Whether a dash joins two words, as in 15-foot and x-coordinate, and subtracts nothing."""
    at = words.index(dash) if dash in words else 0
    if not 0 < at < len(words) - 1:
        return False
    before, after = words[at - 1], words[at + 1]
    slack = before.kind == "number" and after.text in UNITS  # for the dollar sign of "$5$-foot"
    is_tight = 0 <= dash.start - before.end <= slack and dash.end == after.start
    is_long = after.kind == "word" and (len(after.text) > 1 or after.text in UNITS)
    is_term = after.text in ("angle", "sqrt", "frac", "pi", "sin", "cos", "tan", "arc")
    return is_long and not is_term and (is_tight or before.kind == "word" and len(before.text) > 1)


def _with_money_last(tokens: list[Token]) -> list[Token]:
    """Write £5 as 5 pound, as other units are written."""
    for at in range(len(tokens) - 1):
        if (name := _CURRENCIES.get(tokens[at].text)) and tokens[at + 1].kind == "number":
            tokens[at : at + 2] = tokens[at + 1], replace(tokens[at], kind="word", text=name)
    return tokens


def _with_by(tokens: list[Token]) -> list[Token]:
    """The × of "4 cm × 9 cm" and of "a 4 × 9 rectangle" is the word "by"."""
    texts = [*(token.text for token in tokens), "", "", ""]
    for at, token in enumerate(tokens[1:-1], start=1):
        if token.text in ("*", "x") and tokens[at + 1].kind == "number":
            follows_number = tokens[at - 1].kind == "number"
            is_size = texts[at + 2] in UNITS or len(texts[at + 2]) > 3 or token.text == "x"
            if texts[at - 1] in UNITS and texts[at - 1] != "°" or follows_number and is_size:
                tokens[at] = replace(token, kind="word", text="by")
    return tokens


def _with_numerals(words: list[Word]) -> Iterator[Word]:
    """Spell numbers in figures, but for those that count the things named after them."""
    texts, at = [word.text + "s" * (word.plural and word.text in ROUND) for word in words], 0
    while at < len(words):
        word, found = words[at], read_numeral(texts, at)
        if not found or _phrase_length(words, at) > 1 or texts[at - 1 : at + 1] == ["on", "one"]:
            yield word
            at += 1
            continue
        value, at = found
        word = replace(word, end=words[at - 1].end)
        after = words[at + (texts[at : at + 1] == ["-"])] if at + 1 < len(words) else None
        is_unit = after is not None and after.text in UNITS and after.text != "in"
        is_value = after is None or after.kind == "sign" or is_unit or after.text in _AFTER_A_VALUE
        if after and after.text == "square" and after.plural:
            is_value = False
        if value.denominator > 1:
            pieces: list[tuple[TokenKind, str]] = [("word", "frac")]
            pieces += [("number", str(n)) for n in value.as_integer_ratio()]
            yield from (replace(word, kind=kind, text=text) for kind, text in pieces)
        elif word.text == "one" == texts[at - 1] and not is_unit:
            yield word
        elif is_value or word.kind == "number":
            yield replace(word, kind="number", text=str(value))
        else:
            at += texts[at] == "of" and at + 1 < len(words)
            at += texts[at] in ("the", "its", "-") and at + 1 < len(words)
            count = word.count or int(value)  # "Three of the four angles" are three.
            words[at] = replace(words[at], count=count, article=word.article)


def _without_articles(words: list[Word]) -> list[Word]:
    kept, article = [], ""
    for at, word in enumerate(words):
        if word.text in ("the", "an") or _is_article(words, at):
            is_rate = at > 0 and word.text != "the" and _is_rate(words, at)
            article = "" if is_rate else "the" if word.text == "the" else "a"
            kept += [replace(word, kind="word", text="per")] * is_rate
        else:
            article = "a" if word.text == "another" else article
            kept.append(replace(word, article=article) if article else word)
            article = ""
    return kept


def _is_rate(words: list[Word], at: int) -> bool:
    """Whether "a" means "per", as in 5 dollars a metre."""
    after = [word.text for word in words[at + 1 : at + 3] if word.text not in ("square", "sq")]
    return words[at - 1].text in UNITS and words[at - 2].kind == "number" and after[0] in UNITS


def _is_article(words: list[Word], index: int) -> bool:
    """Tell "a point" and "A ladder" from "line a and" and "A is"."""
    if words[index].text not in ("a", "A") or index + 1 == len(words):
        return False
    before = words[index - 1] if index else None
    after, *rest = words[index + 1 : index + 4]
    is_headed = index == 2 and (words[0].spelling, words[1].text) in _HEADINGS
    # A heading that is run in names what the story is about: "Mirror A hall mirror is".
    is_titled = index == 1 and any(word.text == words[0].text for word in words[2:6])
    is_headed = (
        is_headed
        or is_titled
        and words[0].text in NOUNS
        and after.kind == "word"
        and (not any(word.names for word in words[2:]))
    )
    if words[index].text == "A" and before and before.text not in ".?!:)" and not is_headed:
        return False
    if before and (before.kind == "number" or before.text in ("line", "angle", "+", "-", "=")):
        return after.text in NOUNS or after.text in (PERSON, "point")
    if after.text in ("parallel", "perpendicular"):
        others = [word for word in rest if word.text != "to"]
        is_line = bool(others) and (others[0].kind == "name" or is_letter(others[0].text))
        return not is_line or before is not None and before.text in ("draw", "is")
    if after.kind != "word":
        return after.kind == "number"
    spelt = after.text + "s" * after.plural
    return not {after.text, spelt} & AFTER_NAME and not is_letter(after.text)


def _phrase_length(words: Sequence[Word], at: int) -> int:
    if words[at].text not in _PHRASE_OPENERS:
        return 0
    texts = tuple(word.text for word in words[at : at + _LONGEST_PHRASE])
    count = next((n for n in range(len(texts), 0, -1) if texts[:n] in PHRASES), 0)
    # In "one angle measures 30°", that is a verb.
    is_verb = (
        texts[:2] == ("angle", "measure")
        and (words[at].plural or words[at + 1].plural)
        and texts[2:3] not in (("of",), ("is",), ("are",))
    )
    is_ordinal = texts[:2] == ("at", "first") and bool(words[at + 1].article)
    return 0 if is_verb or is_ordinal else count


def _rephrased(words: Sequence[Word]) -> Iterator[Word]:
    at = 0
    while at < len(words):
        if not (count := _phrase_length(words, at)):
            yield words[at]
            at += 1
            continue
        first, last = words[at], words[at + count - 1]
        plural = any(word.plural for word in words[at : at + count])
        meaning = PHRASES[tuple(word.text for word in words[at : at + count])]
        for text in meaning:
            kind: TokenKind = "word" if text[0].isalpha() else "sign"
            shown = last.is_shown
            yield replace(first, kind=kind, text=text, end=last.end, plural=plural, is_shown=shown)
            first = replace(first, article="", count=None)
        at += count
