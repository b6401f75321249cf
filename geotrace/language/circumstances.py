"""Words that are harmless alone, and that together change what the numbers mean."""

from __future__ import annotations

import re
from collections.abc import Iterator

_GOING = "(?:walk|run|ran|jog|cycle|ride|rode|swim|swam|go|goe|went|travel)(?:s|ed|ged|d)?"
_TIMES = "(?:mon|tues|wednes|thurs|fri|satur|sun|to|yester)day|summer|winter|spring|autumn"
_BUILT = "lighthouse|tower|flagpole|flagstaff|pole|statue|mast|tree|house|building"
_HIGH_GROUND = "cliff|hill|rock|pedestal|roof|building|mountain"
_LENGTH = r"\d ?(?:m|ft|km|metres|meters|feet|yards)\b"
# Two things that a question may say, the story that reads them, and the doubt that is left.
_CLASHES = (
    (r"\bas \w+ again\b", r"\bas\b", "", "“Again” was left out of a comparison."),
    (
        r"\b(?:real|actual|true|life-size)\b",
        r"\b(?:map|model|plan|drawing|blueprint|photo\w*|replica)\b",
        "scale",
        "The sizes may be those of a drawing, and no scale was read.",
    ),
    (
        r"\bshadow",
        r"\b(?:(?:another|different|next) (?:day|time|morning|town|city)|later|earlier)\b",
        "",
        "The shadows were taken to be cast at the same time.",
    ),
    (
        r"\b(?:ball|dome|globe|tin|can|box|tank|barrel|bowl|jar|bottle|block|brick|pillar)s?\b",
        r"\bsurface area\b|\b(?:ball|dome|globe)\b.*\barea\b",
        "",
        "The thing may be a solid, and was taken to be flat.",
    ),
    (
        r"\bdistance from\b[^.?]* (?:on|along|around) the (?:circle|arc|side|edge|rectangle)s?\W*$",
        r"",
        "",
        "The distance was taken in a straight line.",
    ),
    (r"\b(?:cost|pay|price)\b", r"\b(?:each|per) person\b", "", "The cost was not shared out."),
    (
        r"\b(?:increase|decrease|change|reduction|gain|loss) in\b",
        r"\bas a (?:fraction|ratio|decimal)\b",
        "",
        "The change was taken as an amount, and not as a share.",
    ),
    (
        rf"\b(?:{_BUILT}) (?:is |stands |standing )?on (?:top of )?(?:a|the) (?:{_HIGH_GROUND})\b",
        rf"^(?!.*{_LENGTH}.*{_LENGTH})(?=.*\b(?:{_BUILT})\b[^.]*\bis [\d.]+ ?\w+ (?:tall|high))",
        "",
        "What stands on the height was taken to reach down to its foot.",
    ),
    (r"\beach (?:pay|spend)\b", r"", "", "The cost was not shared out."),
    (r"\bsome of (?:it|the|his|her|this)\b", r"", "", "Some of it was taken to be all of it."),
    (r"\bmodel of\b", r"^(?!.*\bmodel\b.*\bmodel\b)", "scale", "The sizes are a model's."),
    (r"\b(?:wire|rope|cable|pendulum)\b", r"\band back\b", "", "The way back was not counted."),
    (r"\b(?:do|does|did) (?:it|this|so|the same) again\b", r"", "", "It was counted once."),
    (
        r"\bshadow",
        rf"\b({_TIMES})\b.*\b(?!\1)(?:{_TIMES})\b",
        "",
        "The shadows were taken to be cast at the same time.",
    ),
    (
        r"\b(?:breaks?|broken?|snap(?:s|ped)?)\b",
        r"\b(?:high|tall|height)\b[^.?,]*\b(?:now|still)\b",
        "",
        "The height may be that of the stump.",
    ),
    (
        r"\b(?:how|what)\b[^.?]*\bstill (?:ha(?:s|ve) to|needs?|to)\b",
        r"\b(?:did|done|already|so far|finished)\b",
        "",
        "What is done already was not taken away.",
    ),
    (r"\bfront\b", r"\band (?:the |its )?back\b", "", "Only one face was counted."),
    (
        r"\b(?:again|and back|daily|(?:each|every|a) (?:day|morning|evening|week))\b",
        rf"\b{_GOING}\b[^.?]* (?:around|round|across)\b",
        "journey",
        "The way may be gone more often than was counted.",
    ),
    (
        r"(?-i:\b[A-Z][a-z]+ and [A-Z][a-z]+ (?:each|both))\b",
        r"\b(?:altogether|together|total|combined|in all)\b",
        "",
        "What each person has or does was counted once.",
    ),
    (
        r"\b(?:two|three|four|five|six|\d+) of these (?:figures|shapes)\b|\bwith an identical\b",
        r"\b(?:arranged|placed|put|joined|laid)\b",
        "",
        "The copies may not have been counted.",
    ),
    (
        r"\b(?:a|its) (?:copy|twin|duplicate)\b",
        r"\b(?:total|combined)\b",
        "",
        "The copy was not counted.",
    ),
    (
        r"^(?!.*\binstead\b).*\b(?:mistakenly|accidentally|thinks?|thought|believes?|guess(?:es|ed)?)\b",
        r"",
        "",
        "What somebody only took to be so was taken to be so.",
    ),
    (
        r"(?-i:\b(?:[A-Z][a-z]+|s?he) (?:says|said|hopes|claims)\b)|\b(?:could|might|may) be \d",
        r"",
        "",
        "What is only said to be so, or to be possible, was taken to be so.",
    ),
    (
        r"\b(?:oval|(?:square|triangular|rectangular|hexagonal)(?:-based)? pyramid)\b",
        r"^(?!.*\b(?:base of|face|shadow|elevation|semicirc))",
        "",
        "The thing was taken to be a plain flat shape.",
    ),
    (
        r"\b(?:miniature|mini|tiny|giant|huge) (?:copy|version|model|replica)\b",
        r"^(?!.*\b(?:scale|times|half|similar|ratio)\b)",
        "",
        "The copy was taken to be of the same size.",
    ),
)
_COMPILED = [(re.compile(a, re.I), re.compile(b, re.I), c, d) for a, b, c, d in _CLASHES]


def asks_of_the_past(text: str) -> bool:
    """
    >>> asks_of_the_past("Its side is doubled. What was it at first?")
    True
    """
    asking = re.findall(
        r"(?<![^.?])[^.?]*\b(?:find|what|how|calculate|work out)\b([^.?,]*)", text, re.I
    )
    turns_back = text.count(" was ") == 1 and re.search(r"\b[Ww]hat was its \w+\?", text)
    return bool(turns_back) or bool(
        asking and re.search(r"\b(?:originally|initially|at first|before|it had)\b", asking[-1])
    )


def doubts_in(text: str, story: str) -> Iterator[str]:
    """The caveats that a question's circumstances call for, when it is read as a kind of story."""
    for first, second, reader, doubt in _COMPILED:
        is_read = bool(reader) and story.startswith(reader)
        if not is_read and first.search(text) and second.search(text):
            yield doubt
