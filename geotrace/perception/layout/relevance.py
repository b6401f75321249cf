"""Whether words of a page may be left out. Nothing that `bears_on_answer` is dropped as
furniture, as a rule of the exam, or for standing outside a problem's number."""

from __future__ import annotations

import re

from geotrace.perception.layout import wording

INSTRUCTS = re.compile(
    r"(?:^|[.:,] )(?:find|calculate|work out|solve|determine|compute|evaluate|prove|show that"
    r"|write down|express|estimate|state|which|what)\b|\bhow (?:far|long|m[au]|high|wide|tall|deep)"
    r"|\b(?:round|nearest|decimal|exact|simpl|terms of|fraction|significant|radical|surd|percent"
    r"|integer|whole|assum|suppos|ignor|includ|exclud|except|without|given|the other|differ"
    r"|larg|small|great|least|long|short|maxim|minim|positive|negative|sum\b|total)"
    rf"|\b(?:in|as) (?:\w+ )?{wording.UNIT}\b|\bpi\b|\b[ds]\. ?[pf]\b"
    rf"|{wording.GROUP.pattern}",
    re.I,
)
# A number that counts something, unless it is what a quiz or a forum counts.
COUNTS = re.compile(
    r"\d ?(?!(?:marks?|p(?:oin)?ts?|credits?|attempts?|tries|votes?|views?|likes?|repl\w+|comments?"
    r"|answers?|questions?|of \d+|out of|\w+ (?:ago|left|remaining))\b)[a-z]"
    r"|\b(?:two|three|four|five|six|seven|eight|nine|ten|twice|half|double|each|both)\b"
)
GEOMETRY = re.compile(
    r"angle|angular|circ(?!le (?:your|the correct|the letter)\b)"
    r"|gon(?:al)?s?\b|lateral|metre|meter|\b(?:square|rhomb|trapez|parallel|kite"
    r"|perpendic|regular|isosc|scalene|acute|obtuse|reflex|similar|congruent|equal|tangent|chord"
    r"|arcs?\b|sector|segment|radi|cent(?:re|er)|midp|bisect|vert|side|edge|base|height|width"
    r"|length|depth|area|volume|surface|shade(?! one| your)|shape|line|cub|cone|cylind"
    r"|spher|prism|pyramid|scale|ratio|speed|cost|price|north|south|east|west|bearing"
    r"|inch|f[eo]+t\b|yard|mile|degree)",
    re.I,
)

_LENGTH = r"(?:[cmk]?m|ft|yd|inch(?:es)?|feet|yards?|miles?|(?:centi|milli|kilo)?met(?:er|re)s?)"
LENGTH = rf"(?:square |sq\.? |cubic )?{_LENGTH}(?:[²³23]|\b)"
PRECISION = (
    r"(?:the )?nearest (?:whole |square )?\w+"
    r"|\w+ ?(?:decimal places?|significant (?:figure|digit)s?|sig\.? figs?|[ds](?:\. ?)?[pf]\b)"
)
# What a paper may settle for all its problems. The π of a formula settles nothing.
CONVENTIONS = {
    "pi": re.compile(r"(?:π|\bpi\b)(?! ?[×x*]? ?[rd](?:[²³2hl]|\b))|\bexact(?<!non-exact)\b", re.I),
    "unit": re.compile(rf"\b(?:in|into|nearest|how many) {LENGTH}", re.I),
    "given unit": re.compile(
        r"\b(?:length|measure(?:ment)?|dimension|unit|side|distance)s? (?:(?!answer)\w+ ){0,4}?"
        rf"(?:are|is|given|shown|marked) (?:all |given |measured |shown )?in {LENGTH}",
        re.I,
    ),
    "rounding": re.compile(
        rf"{PRECISION}|terms of (?:π|pi)|\bexact(?<!non-exact)\b|\b(?:surd|radical)s?\b"
        r"|\bas (?:an? )?(?:\w+ )?(?:fraction|decimal)|\bnot round"
        r"|\bto (?:the )?(?:ten|hundred|thousand)ths?\b"
        r"|\bround(?:ed)? (?:\w+ ){0,2}(?:to|up|down|off)\b",
        re.I,
    ),
}
_DIRECTS = re.compile(
    r"\b(?:give|round|leave|express|write|state|use|using|take|assume|let|answers?|approximate"
    r"|measure(?:ment)?s|dimensions|lengths|units|sides|distances)\b|(?:π|\bpi) ?(?:[=≈]|is) ?\d",
    re.I,
)
_VALUE = re.compile(
    rf"{wording.MEASURE.pattern}|\d ?{LENGTH}|[^\W\d] ?[=≈] ?[\d√(]|[∠△√∥⊥]"
    r"|\b(?:scale|ratio)\b.*\d ?: ?\d"
)
# What has the look of a value or a convention. A paper that allows a calculator's π sets no other.
_NO_VALUE = re.compile(
    r"^(?:(?:did|have) (?:you|I)|(?:is|are|does) your)\b.*"
    r"|(?:www\.|https?:)\S+|= ?\d+ (?:marks?|points?)\b|ruler (?:graduated|marked) in\b.*"
    r"|if your calculator (?:does not|doesn.t|has no)\b.*|.*\beither your calculator\b.*"
    r"|(?:for (?:π|pi), )?use (?:the|your) (?:calculator\S* value|(?:π|pi) (?:button|key))[^\d.,]*",
    re.I,
)
# Where the words of geometry are said of the paper itself.
_OF_PAPER = re.compile(
    r"\bto scale\b|\bsides? of (?:the|this|each|your) (?:paper|page|sheet)"
    r"|\bcent(?:re|er) n[uao]\w*"
    r"|\b(?:answer|dotted) lines?|\blines? provided|\b(?:are|be|is) given\b|\bsquared paper"
    r"|\b(?:circle|shade) (?:the|your|one) (?:\w+ )?(?:answer|letter|option|choice|bubble|circle)",
    re.I,
)
_ALTERS = re.compile(r"\b(?:half|halved|twice|doubled|tripled|folded|cut|removed)\b", re.I)
_TIME_ALLOWED = re.compile(
    r"\b(?:time|duration|allowed|you|spend|paper|exam\w*|test|section)\b", re.I
)
_VERB = re.compile(r"\b(?:is|are|has|have|was|were)\b")


def bears_on_answer(text: str) -> bool:
    """Whether a line or a sentence has a value, says how to give an answer, or states or asks
    something of a shape. A title only names one, and a rule of the exam is about the paper.

    >>> [bears_on_answer(s) for s in ("Use π = 3 and no calculator.", "Each side is doubled.")]
    [True, True]
    >>> [bears_on_answer(s) for s in ("Use no calculator.", "Sides and angles", "Time: 50 minutes")]
    [False, False, False]
    """
    text = _NO_VALUE.sub("", text)
    if has_value(text) or conventions_set_by(text):
        return True
    if wording.FURNITURE.fullmatch(text):
        return bool(wording.ASKS.search(text))
    text = _OF_PAPER.sub("", text)
    if wording.QUESTION.search(text) and not wording.SITTING.match(text):
        return True
    if wording.SITTING.search(text):
        is_timed = "minutes" in text and not _TIME_ALLOWED.search(text)
        is_instructed = INSTRUCTS.search(text) and not wording.RUBRIC.search(text)
        return bool(is_timed or is_instructed or GEOMETRY.search(text) or _ALTERS.search(text))
    is_said = wording.is_finished(text) or _VERB.search(text) or wording.PART.match(text)
    return bool(is_said and (is_geometry(text) or _ALTERS.search(text)))


def is_furniture(line: str) -> bool:
    """Whether a whole line belongs to the paper or the screen.

    >>> is_furniture("P4721A Turn over"), is_furniture("Ann lets it turn over.")
    (True, False)
    """
    return bool(wording.FURNITURE.fullmatch(line)) and not bears_on_answer(line)


def is_about_sitting(sentence: str) -> bool:
    """Whether it does no more than tell candidates how to sit the paper."""
    is_task = wording.TASK.search(sentence) and not wording.RUBRIC.search(sentence)
    return bool(wording.SITTING.search(sentence)) and not (is_task or bears_on_answer(sentence))


def has_value(text: str) -> bool:
    return bool(_VALUE.search(text))


def is_of_shapes(text: str) -> bool:
    return has_value(text) or bool(GEOMETRY.search(text))


def conventions_in(text: str) -> set[str]:
    """The keys of `CONVENTIONS` that it speaks of."""
    rest, count = CONVENTIONS["given unit"].subn("", text)
    kinds = {kind for kind, form in CONVENTIONS.items() if form.search(rest)}
    return kinds | {"given unit"} if count else kinds


def conventions_set_by(sentence: str) -> set[str]:
    """Those that it lays down, as a formula, a title or a question does not.

    >>> conventions_set_by("Give all answers in mm."), conventions_set_by("Use A = πr².")
    ({'unit'}, set())
    """
    sentence = _NO_VALUE.sub("", sentence)
    asks = wording.QUESTION.search(re.sub(r"(?i)\bexpress\b|\w+ \w+ answers?\b", "", sentence))
    return conventions_in(sentence) if _DIRECTS.search(sentence) and not asks else set()


def is_geometry(text: str) -> bool:
    """Whether it has a measure, a part's letter, or any of the words that problems are put in.

    >>> is_geometry("Copying this page is illegal."), is_geometry("The lid is a square.")
    (False, True)
    """
    forms = wording.MATHS, wording.ASKS, INSTRUCTS, GEOMETRY, COUNTS
    return bool(wording.PART.match(text)) or any(form.search(text) for form in forms)
