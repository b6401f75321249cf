"""The headings that open a paper's problems, and those that open its other matter: directions,
formulae, worked examples and answers."""

from __future__ import annotations

import math
import re
from collections.abc import Sequence
from typing import Literal

from geotrace.perception.layout import wording
from geotrace.perception.layout.parts import Run
from geotrace.perception.layout.relevance import INSTRUCTS, conventions_set_by, is_about_sitting

Heading = Literal["problems", "notes", "recap", "example", "solution", "back"]

# What may go before a heading's own words, such as "General" or "B.", and after them.
_BEFORE = r"(?:\W{1,3}|[A-Z\d]{1,3}[.)] |\d+(?:\.\d+)? )?"
_SOME = r"(?:(?!(?:is|are|the|of)\b)[\w'’&-]+ ){0,2}"
_AFTER = r"(?: ?[\dA-Z][\d.]{0,4}[a-z]?)?(?: ?\([^=]*\))? ?[:.!-]{0,3}"
_TITLED = r"(?: ?[:(-][^=?]*| (?:to|for) [^=?.]*)?"
SECTION = re.compile(
    r"(?:section ?[-:]? ?(?:[A-F]|\d|[IV]+|one|two|three)|part (?-i:[IV]+))\b", re.I
)
_FORMS: dict[Heading, str] = {
    "back": rf"(?:(?:selected|brief|model|suggested|hints (?:and|&)) )?(?:answers|solutions"
    rf"|answer ?(?:key|sheet|grid|bank)|mark(?:ing)? (?:scheme|guide\w*)|memo(?:randum)?)"
    rf"(?: (?:and|&|with) \w+)?{_TITLED}{_AFTER}"
    rf"|{_SOME}(?:acknowledge?ments?|references|bibliography|footnotes|reflection|assessment grid"
    rf"|self[ -]?(?:assessment|evaluation)|related \w+|further reading|rubric|glossary){_AFTER}"
    r"|for (?:\w+'?s?'? ){1,2}use(?: only)?:?",
    "solution": rf"(?:worked |model |sample )?(?:solution|explanation|hints){_AFTER}"
    r"|(?:sol(?:ution|n)?|explanation) ?[:.] ?\S.*",
    "example": rf"(?:worked|solved|sample) (?:examples?|problems?|questions?){_AFTER}(?:[:.] .*)?"
    rf"|examples?{_AFTER}|example ?\d*[:.]? (?-i:[A-Z]).*",
    "recap": rf"{_SOME}(?:objectives?|outcomes|intentions?|goals|targets?|criteria|recap|summary"
    rf"|vocabulary|agenda|standards(?: \w+)?|checklist"
    rf"|(?:of )?contents|walt|wilf|key (?:ideas|points|words|terms)){_AFTER}"
    r"|.*\b(?:able to|will(?: learn)?(?: how)?(?: to)?|learning to|I can) ?(?::|\.\.\.|…)",
    "notes": rf"{_SOME}(?:instructions?|directions|information|advice|guidelines|rules|notes?"
    r"|formula[es]?|remember|reminders?|tips?|definitions|theorems|properties|materials|equipment"
    r"|steps|method|reference|(?:key|important) \w+|what to do|how to \w+)"
    r"(?: (?:sheet|list|box|first|carefully|(?:to|for|and|&) [\w ]{1,24}))?"
    rf"{_AFTER}|.*\b(?:assume the following|following instructions[\w ]*) ?[:.]",
    "problems": SECTION.pattern
    + rf"(?: ?[:.(-][^=?]*| (?-i:[A-Z])[^=?.]*)?|{_SOME}(?:exercises?|practice|questions|problems"
    rf"|your turn|try (?:these|it|this)|true (?:or|/) false|multiple choice){_AFTER}",
}
_HEADINGS = {kind: re.compile(f"{_BEFORE}(?:{form})", re.I) for kind, form in _FORMS.items()}


def heading_of(text: str) -> Heading | None:
    """
    >>> [heading_of(text) for text in ("General Instructions :", "ANSWER KEY", "Answer: 5")]
    ['notes', 'back', None]
    """
    if text[:1].islower():
        return None
    kind = next((kind for kind, form in _HEADINGS.items() if form.fullmatch(text)), None)
    # "Answers to the nearest tenth" opens no key.
    return None if kind == "back" and INSTRUCTS.search(wording.GROUP.sub("", text)) else kind


def is_for_several(text: str) -> bool:
    """Whether it sets one task for the problems that follow.

    >>> is_for_several("Name each polygon."), is_for_several("Which of the following is true?")
    (True, False)
    """
    is_task = wording.TASK.search(text) and not wording.RUBRIC.search(text)
    return bool(wording.GROUP.search(text) or is_task and wording.EACH.search(text))


def matter_in(lines: Sequence[Run], is_front: bool, set_at: float = math.inf) -> list[list[Run]]:
    """The stretches of lines that a heading sets apart from the question before it. If the lines
    are the `front` of a page of problems, there need be no such question. Nor need there for a
    section's heading below `set_at`, where a problem has given its figure or a value."""
    stretches: list[list[Run]] = []
    under: Heading | None = None
    is_asked = False
    for line in lines:
        kind = heading_of(line.text)
        # A note under a question may be one of its conditions.
        is_section = line.box.top > set_at and SECTION.match(line.text)
        if kind and (is_front or is_section or (is_asked and kind != "notes")):
            under = None if is_front and kind == "problems" else kind
            stretches += [[]] * bool(under)
        elif under and _ends_matter(line.text, under):
            under = None
        if under:
            stretches[-1].append(line)
        else:
            is_asked = is_asked or bool(wording.ASKS.search(line.text))
    return stretches


def _ends_matter(text: str, under: Heading) -> bool:
    if under not in ("back", "example") and wording.PART.match(text):
        return bool(wording.ASKS.search(text)) and not is_about_sitting(text)
    if under == "solution" and wording.CONDITION.search(text):
        return True
    if under == "problems" and conventions_set_by(text) and not wording.GROUP.search(text):
        return False
    if under in ("notes", "recap", "problems") and wording.TASK.match(text):
        return not wording.SITTING.search(text)
    return is_for_several(text)
