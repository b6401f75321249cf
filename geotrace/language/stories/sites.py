"""The things and places of a story. A noun that only names one need not be known."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence, Set
from dataclasses import dataclass, replace
from itertools import pairwise

from geotrace.language.lexicon import FLYERS, NOUNS, PEOPLE, SLANTS, TRAVELLERS, UPRIGHTS
from geotrace.language.words import PERSON, Word

Key = tuple[str, str]


def listed(text: str) -> frozenset[str]:
    return frozenset(text.split())


ENDS = dict.fromkeys(("top", "tip", "summit", "peak", "upper", "eye"), "top")
ENDS |= dict.fromkeys(("foot", "base", "bottom", "lower", "feet"), "foot")
PICKERS = {word: word for word in ("first", "second", "nearer", "farther", "taller", "shorter")}
PICKERS |= {"other": "second", "same": "", "further": "farther", "closer": "nearer"}
PICKERS |= {"smaller": "shorter", "larger": "taller", "higher": "taller"}
_ADJECTIVES = listed(
    """vertical straight upright high small large big level horizontal guy observation one
    extension"""
)
_STATIONS = listed("point place position spot location station")
_LAMPS = listed("lamp lamppost streetlight streetlamp bulb")
_SYNONYMS = dict.fromkeys(_LAMPS, "lamp") | dict.fromkeys(("flag", "flagstaff"), "flagpole")
_SYNONYMS |= dict.fromkeys(("jet", "airplane", "aeroplane", "aircraft"), "plane")
_SYNONYMS |= {"lift": "cable", "chairlift": "cable", "treetop": "tree", "rim": "ledge"}
_SYNONYMS |= {"trunk": "tree", "transit": PERSON}
_SYNONYMS |= dict.fromkeys(("theodolite", "clinometer", "goniometer", "instrument"), PERSON)
# These would change a story's figure, and so must never pass for part of a name.
_SHAPING = listed(
    """uphill downhill oblique askew uneven slack steep crooked bent sunken underground
    underwater reflex halfway midway rest remainder average total extra additional maximum
    minimum
    beside beneath underneath atop alongside near beyond amid slanting tilting sagging sinking"""
)
SITE_WORDS = frozenset([*ENDS, *PICKERS, *_ADJECTIVES, *_STATIONS, *_SYNONYMS, *_SHAPING])
_MAIN = UPRIGHTS | FLYERS | SLANTS | TRAVELLERS | _LAMPS | {PERSON, "mirror"}
_NO_SITES = frozenset(
    [*ENDS, "sun", "wind", "ground", "shadow", "course", "incline", "inclination"]
)
# After a noun, these are what it does.
_VERBS = listed("walk sail spot watch view sight slide step cycle head drive place")
_DEEDS = ("spot", "walk", "sight", "mount", "place")  # With no article, these are no things.
_BEFORE_A_PLACE = ("from", "to", "of", "leave", "reach", "between", "at", "town", "village", "city")
_LONGEST_NAME = 5
# What "the tree" or "the boat" may refer back to.
_SORTS = {
    "tree": listed("oak pine palm redwood sequoia fir spruce elm maple cedar birch eucalyptus"),
    "boat": listed("sailboat yacht canoe kayak ferry trawler motorboat speedboat rowboat lifeboat"),
    "ship": listed("tanker freighter liner ferry battleship"),
    "building": listed("skyscraper hotel"),
    "pole": listed("flagpole flagstaff"),
}
_PRONOUNS = listed("he she him her his who whom you your my me")


@dataclass(frozen=True)
class Name(Word):
    """A noun or a place's name that is in no list."""


@dataclass(frozen=True)
class Site:
    """A thing in a story, or its top or its foot. `which` tells it from another of its name."""

    noun: str
    end: str = ""
    which: str = ""
    plural: bool = False

    @property
    def thing(self) -> Key:
        return self.noun, self.which

    @property
    def letter(self) -> str:
        return self.which if self.which[:1].isupper() else ""

    @property
    def is_tall(self) -> bool:
        return self.noun in UPRIGHTS or self.noun in FLYERS

    @property
    def is_aloft(self) -> bool:
        return (
            self.end == "top" and self.noun != PERSON or self.noun in FLYERS and self.end != "foot"
        )

    def __str__(self) -> str:
        name = self.letter or " ".join(filter(None, ["the", self.which, self.noun]))
        return f"the {self.end} of {name}" if self.end else name


def without(words: Sequence[Word], idle: Set[str]) -> list[Word]:
    """The words but for some, whose articles pass on to those after them."""
    kept: list[Word] = []
    for before, word in zip([None, *words], words, strict=False):
        if before and before.text in idle and not word.article:
            word = replace(word, article=before.article, count=word.count or before.count)
        if word.text not in idle:
            kept.append(word)
    return kept


def with_nouns(words: Sequence[Word], text: str, knows: Callable[[str], bool]) -> list[Word]:
    """Mark the unknown words that name things: "a kayak", and the gum of "a gum tree"."""
    names = set()
    is_open = False  # whether a noun phrase has begun, and has not reached a verb
    for at, word in enumerate(words):
        is_open = is_open or bool(word.article or word.count) or word.text == "one"
        spelt = text[word.start : word.end].lower()
        if word.text == PERSON and _is_a_place(words, at, spelt):
            names.add(spelt)
        elif is_open and not knows(word.text) and _may_name(words, at):
            names.add(word.text.removesuffix("s") if word.count else word.text)
            continue
        is_noun = word.text in NOUNS and not word.plural
        is_open = word.possessive or is_open and (is_noun or word.text in _ADJECTIVES)
    return [_named(word, text, names) for word in words]


def with_place_names(words: Sequence[Word], text: str) -> list[Word]:
    """Make one name of each run of capitalised words: "Alton", "New York"."""
    inner = set(re.findall(r"(?<=[\w,] )[A-Z][a-z]+\b(?! \$?[A-Z]\b)", text))
    told: list[Word] = []
    for word in words:
        spelt = text[word.start : word.end].removesuffix("'s").removesuffix("’s")
        is_someone = word.text == PERSON and word.spelling not in PEOPLE and spelt.istitle()
        if not (is_someone or spelt in inner):
            told.append(word)
            continue
        is_joined = told and isinstance(told[-1], Name) and told[-1].end + 1 == word.start
        first = told.pop() if is_joined else word
        name = f"{first.text} {spelt}" if is_joined else spelt
        told.append(
            Name("word", name, first.start, word.end, False, word.possessive, first.article)
        )
    return told


def with_everyone_placed(words: Sequence[Word], text: str) -> list[Word]:
    """Settle who and what an upright story's loose words mean: "I", "the tree", "the line"."""
    texts = [word.text for word in words]
    meanings = {"I": PERSON} if texts.count("I") == sum(bool(w.names) for w in words) else {}
    for kind, known in _SORTS.items():
        if kind in texts and len(sorts := known.intersection(texts)) == 1:
            is_one = all(w.article == "the" and not w.plural for w in words if w.text == kind)
            is_first = texts.index(min(sorts)) < texts.index(kind)
            meanings |= dict.fromkeys(sorts, kind) if is_one and is_first else {}
    if ("zip", "line") in pairwise(texts):
        meanings |= {"zip": "zipline", "line": "zipline"}
    told = [
        replace(w, kind="word", text=meanings[w.text]) if w.text in meanings else w for w in words
    ]
    return _with_two_people(told) if "shadow" in texts and UPRIGHTS.isdisjoint(texts) else told


def _with_two_people(words: Sequence[Word]) -> list[Word]:
    """Where two people's shadows are compared, each goes by name, and "his" is the last one's."""
    names = {w.spelling for w in words if w.text == PERSON and w.spelling not in _PRONOUNS}
    if len(names) != 2:
        return list(words)
    told, last = [], ""
    for word in words:
        if word.text == PERSON:
            last = word.spelling if word.spelling in names else last
            word = Name("word", last or PERSON, word.start, word.end, False, word.possessive, "the")
        told.append(word)
    return told


def _is_a_place(words: Sequence[Word], at: int, spelt: str) -> bool:
    """Whether what was taken for somebody's name is a town's, in a story that has several."""
    is_proper = (
        spelt.replace(" ", "").isalpha()
        and spelt.removesuffix("s") not in PEOPLE
        and spelt not in PEOPLE
    )
    after = [word.text for word in words[at + 1 : at + 3]]
    is_located = after[:1] == ["is"] and (after[-1] == "due" or after[-1][0].isdigit())
    follows = at > 0 and words[at - 1].text in _BEFORE_A_PLACE or is_located
    is_placed = is_proper and follows and not words[at].possessive and not words[at].article
    return is_placed and not any(
        word.text in ("shadow", "elevation", "depression", "high") for word in words
    )


def _may_name(words: Sequence[Word], at: int) -> bool:
    """Verbs and prepositions do not, and nor does a word for a part: "the rim of the dish"."""
    word, after = words[at], words[at + 1 : at + 3]
    is_inflected = word.text.endswith(("ed", "ing", "ly", "est"))
    is_a_use = word.article and word.text.endswith("ing") and after and after[0].text in _MAIN
    is_inflected = is_inflected and not is_a_use  # "a loading ramp"
    is_verb = word.text.endswith("s") and not (word.article or word.count)
    is_part = len(after) == 2 and after[0].text == "of" and word.article == "the"
    is_plain = word.kind == "word" and word.text.isalpha() and len(word.text) > 2
    follows_a_noun = not (word.article or word.count) and words[at - 1].text in _MAIN
    is_owned = words[at - 1].possessive
    goes_on = bool(after) and after[0].text in NOUNS and not after[0].article
    is_afterword = follows_a_noun and not (is_owned or goes_on)
    return is_plain and not (is_inflected or is_verb or is_part or is_afterword)


def _named(word: Word, text: str, names: Set[str]) -> Word:
    spelt = text[word.start : word.end].lower() if word.text == PERSON else word.text
    name = next((each for each in (spelt, spelt.removesuffix("s")) if each in names), None)
    if name is None:
        return word
    plural = name != spelt
    return Name(
        "word", name, word.start, word.end, plural, word.possessive, word.article, word.count
    )


def _is_noun(word: Word) -> bool:
    is_known = word.text in NOUNS or word.text in _STATIONS or word.text in _MAIN
    is_known = is_known or word.text in _SYNONYMS or word.text == "anchor" and bool(word.article)
    return isinstance(word, Name) or is_known and word.text not in _NO_SITES


def sites_at(words: Sequence[Word], at: int) -> Iterator[tuple[Site, int]]:
    """The things of a story that are named from a word on: "the second ship", "a point P"."""
    which, noun = "", ""
    for place, word in enumerate(words[at : at + _LONGEST_NAME], at):
        if (
            place > at
            and word.article
            or noun
            and (word.text in _VERBS or word.spelling in _PRONOUNS)
        ):
            return
        if word.text in _DEEDS and place == at and not (word.article or word.count):
            return
        if len(word.names) == 1 and (noun or place == at):
            yield Site(noun or _noun_of(words, word.text), which=word.text), place + 1
            return
        if word.text in PICKERS and not noun:
            which = PICKERS[word.text]
        elif _is_noun(word):
            noun = _compound(noun, word)
            is_plural = word.plural or bool(words[at].count)
            yield Site(noun, "", which or _sort(words, place), is_plural), place + 1
            if word.possessive and (place > at or word.text != PERSON):
                return
            noun = "" if word.possessive else noun  # "her tent" is a tent
        elif noun or word.text not in _ADJECTIVES:
            return


def _compound(noun: str, word: Word) -> str:
    """What a run of nouns is called by: "a guy wire", "a tower block", "a lamp post"."""
    if word.text in _SYNONYMS or noun == "lamp":
        return _SYNONYMS.get(word.text, noun)
    if word.text in _STATIONS:
        return noun if noun in _MAIN and word.text != "station" else "point"
    return word.text if word.text in _MAIN or noun not in _MAIN else noun


def _sort(words: Sequence[Word], at: int) -> str:
    """The word that tells a palm tree from a gum tree, if the story has both."""
    sorts = {
        place: words[place - 1].text
        for place, word in enumerate(words)
        if place and word.text == words[at].text and not word.article
        if _is_noun(words[place - 1]) and words[place - 1].text != PERSON
    }
    articles = [
        next((word.article for word in words[place::-1] if word.article), "")
        for place, word in enumerate(words)
        if word.text == words[at].text
    ]
    return sorts.get(at, "") if len(set(sorts.values())) > 1 or articles.count("a") > 1 else ""


def _noun_of(words: Sequence[Word], letter: str) -> str:
    """What a letter names: B is a ship after "ship B" and "ships A and B"."""
    for at, word in enumerate(words):
        if word.text == letter:
            start = at
            while start and (words[start - 1].text in (",", "and") or words[start - 1].names):
                start -= 1
            head = words[start - 1]
            if (
                start
                and _is_noun(head)
                and head.text not in _VERBS
                and (start == at or head.plural)
            ):
                return _compound("", head)
    return "point"
