"""The wording by which the parts of a page are told apart."""

from __future__ import annotations

import re

# What stands in the text for a line to write on.
BLANK = "____"
# What stands for ink in a line that could not be read, so that the question is not taken as whole.
UNREAD = "\ufffd"
UNIT = r"(?:[cmk]?m|ft|in|yd|mi|units?|inch(?:es)?|feet|foot|(?:centi)?met(?:er|re)s?|degrees?|sq)"
ASKS = re.compile(
    r"\b(?:find|calculate|work out|solve|determine|compute|evaluate|prove|show that|write down|"
    r"express|estimate|what|which|how|state|explain)\b|\?(?!\w+=)",
    re.I,
)
_CLAUSE = r"(?:^|[.:,;)\]] ?|\b(?:then|hence|and|now) |(?=(?-i:[A-Z][a-z])))"
# A question that is put outright, as "to find the area, multiply" is not.
QUESTION = re.compile(
    rf"{_CLAUSE}(?:find|calculate|work out|solve|determine|compute|evaluate|prove|show that"
    r"|express|estimate|what|which of|how (?:far|long|m[au]|high|wide|tall|deep))\b|\?(?!\w+=)",
    re.I,
)
# Any task that a problem may set, whether or not it can be solved here.
TASK = re.compile(
    rf"(?:{_CLAUSE}|\bto )(?:find|calculate|work out|solve|determine|compute|evaluate|prove"
    r"|show that|express|estimate|state|explain|write|simplify|expand|factori?[sz]?e?|convert"
    r"|round|draw|sketch|plot|construct|graph|name|classify|identify|define|describe|list|measure"
    r"|complete|fill in|match|decide|tell|compare|verify|reflect|rotate|translate|enlarge)"
    r"\b(?! ?[:_]| \.{3})|[求证]",
    re.I,
)
# How a line opens that says what to assume, or how to give the answer.
CONDITION = re.compile(
    r"(?:^|[.):] )(?:Give|Round|Leave|Assume|Ignore|(?:Use|Take) (?:π|pi\b|3\.14|22/7))"
)
MEASURE = re.compile(rf"\d ?(?:°|{UNIT}\b(?! (?:the|all|each|this)\b))")
# How a sentence opens, how a line ends that cannot end one, and what only a problem has.
OPENER = re.compile(
    r"(?:Find|Work|Calculate|Give|The|What|How|Angle|Show|Prove|Write|Round|Determine|You)\b"
)
LEADS_ON = re.compile(r"(?:[,;=+×/(-]|\b(?:and|of|the|a|is|are|to|that|with|if|where|when|in))$")
MATHS = re.compile(rf"[=°∠△√π∥⊥]|\d ?{UNIT}\b|^\(?[A-E][.)]? ?[\d√(-]")
# What may stand before a problem's number: a star, a box to tick, or its section's letter.
_BULLET = r"(?:[*★☆□☐▢口■●•○◆▶►✓\ufffd]{1,3} ?|[A-HP](?=\d+[.)](?:$| [A-Z])))?"
# A problem's number, by its style. OCR takes a 1 for an l or an I.
NUMBERS = {
    "word": re.compile(
        r"(?i:question|problem|exercise|task|card|item|puzzle|challenge|q(?:ues?|n)?\.?|no\."
        r"|[#№])(?i: ?no\.?| ?[#-])? ?0?([1-9lI]\d{0,2})"
        r"(?: (?:of|/) \d+)?(?:[.:)](?!\d)|(?= |$|[A-Z][a-z]|A [a-z]))"
    ),
    "example": re.compile(r"(?i:example) ?([1-9lI]\d{0,2})(?:[.:)](?!\d)|(?= |$|[A-Z][a-z]))"),
    "stop": re.compile(
        rf"{_BULLET}0?([1-9lI]\d{{0,2}}) ?(?:\.(?!\d| ?\))|[,:]$|[:|](?= [A-Z][a-z ]))"
    ),
    "dashes": re.compile(r"[-—~] ?([1-9]\d{0,2}) ?[-—~]$"),
    "bracket": re.compile(rf"{_BULLET}([1-9lI]\d{{0,2}}) ?\.?\)(?![°²])"),
    "brackets": re.compile(r"[(\[]([1-9lI]\d{0,2})[)\]]"),
    "bare": re.compile(
        r"\*?0? ?([1-9]\d{0,2})(?: of \d+$)?(?=$| ?[★☆]| \(?[A-Z△∠]|[A-Z][a-z]| \([a-z]\))"
    ),
}
# A number within its chapter, as in "5.12".
DOTTED = re.compile(
    r"((?i:question|problem|exercise|q)\.? ?)?((?:\d\d?\.)?[1-9]\d?)[.-]([1-9]\d{0,2})[.:)]?"
    r"(?=$|(?(1) | (?:[A-Z][a-z ]|\()))"
)
# A textbook's pointer to its worked example, in the margin before a problem's number.
EXAMPLE_TAG = re.compile(r"(?:see )?examples? \d+[a-z]?(?: ?(?:[-,&]|and) ?\d+[a-z]?)*", re.I)
PART = re.compile(r"\(?([a-h]|i{1,3}|iv)\)|([a-h])\.(?= |$)")
CHOICE = re.compile(r"\(?[A-E][.)](?: |$|\d)")
# What stands by a figure and says nothing about it, whole or as one of its two lines.
CAPTION = re.compile(
    r"\(?(?:note: ?)?(?:(?:the )?(?:diagrams?|figures?)(?: is| are)? ?)?"
    r"(?:not(?: ?(?:drawn|[ti1]o|accurately|scale|necessarily|actual|full|size))*"
    r"|actual(?: size)?|size"
    r"|(?:drawn|to|accurately|scale)(?: ?(?:drawn|to|accurately|scale))*)\.?\)?"
    r"|fig(?:ure|\.)? ?\d[\d.]*|diagram\ufffd?(?: is)?",
    re.I,
)
# OCR may take a digit between square brackets for a sign of another script.
MARKS = re.compile(
    r"[(\[] ?(?:(?:total|max(?:imum|\.)? marks?|(?:\w+ ){0,2}time(?=:| allowed))\b[^)\]]*"
    r"|(?:\d+ \w+ ?/ ?)?\d+(?:\.\d)? ?(?:marks?|mks?|points?|pts?)\.?) ?[)\]]|^\d+ marks?$"
    r"|[(\[](?-i:[A-Z]{3})[^)\]=]*\b(?:19|20)\d\d\b[^)\]=]*[)\]]$"
    r"|^\[\d\d?\]|\[(?:\d\d?|[^ -~])\]\.?$|(?:(?<=[.?_] )|^)\(\d\d?\)$",
    re.I,
)
# What stands before a line to write the answer on, and after it.
ANSWER = re.compile(r"(?:your |final |\w+ ?/ ?)?ans(?:wer)?\b ?(?:\(\w+\))?[:.]?", re.I)
ANSWER_UNIT = re.compile(rf"(?:square |sq\.? )?{UNIT} ?[²³23]?\.?|[°o%]", re.I)
ANSWER_LINE = re.compile(
    rf"(?:\(?[a-z]{{1,3}}\) ?)?(?:{ANSWER.pattern} ?)?(?:([^=_]{{1,24}}?) ?[=:] ?)?"
    rf"[£$]? ?(?:{BLANK}[ .]*)+({ANSWER_UNIT.pattern})?|{ANSWER.pattern}",
    re.I,
)
# Codes, numbers and names, which may share a line with a footer's words.
_CODES = r"(?:(?!\b(?-i:[a-z]{2}(?<![ap]m))).)*"
# Whole lines that belong to the paper or the screen, and not to a problem.
FURNITURE = re.compile(
    r"(?:name|date|class|period|score|teacher)\b ?(?:[:_].*)?"
    r"|(?:topic|tags?|level|difficulty|skills?|standards?|objective|category|source) ?:.*"
    r"|(?:question|candidate|cent(?:re|er)|index|roll|student|seat) "
    r"(?:number|no\.?|name|id) ?[:_].*"
    rf"|\d\d?:\d\d\b(?!\.|[ ,]\d{{3}}\b(?!%)){_CODES}|page \d+(?: of \d+)?{_CODES}"
    r"|[\w ]*[a-z]{3} ?[>›»] ?(?-i:[A-Z])[^=?]*[^.?]"
    r"|.*(?:©|copyright|all rights reserved|www\.|https?:).*"
    r"|\S+\.(?:com|org|net|edu|uk|example)\b.*"
    r"|total for (?:the |this )?(?:q|section|paper|part|page).*"
    r"|end of (?:the )?(?:questions?|paper|test|section|exam\w*|part)\b.*"
    rf"|{_CODES}(?:please )?(?:turn over(?: for .*)?|blank page"
    rf"|go on to the next(?: page)?){_CODES}"
    rf"|{_CODES}(?:please )?(?:do not write|(?:use )?this space for|space for (?:work|comp)).*"
    r"|(?:out)?side the box|computations\.|leave blank"
    r"|.*(?:written in the margin|will not be marked).*",
    re.I,
)
# Sentences about sitting the paper.
RUBRIC = re.compile(
    r"answer all|each question|spaces? provided|calculators?\b|your name"
    r"|(?:show|write down) (?:all|your)\b.*work"
    r"|\bmarks\b|(?:\d|total|maximum) mark\b"
    r"|\bminutes\b|\bpencil\b|best (?:answer|completes)|circle the (?:correct|letter)",
    re.I,
)
# What else a numbered list of instructions to candidates speaks of.
SITTING = re.compile(
    rf"{RUBRIC.pattern}|\b(?:questions?|paper|sections?|booklet|pen|ink|candidates?|answer sheet"
    r"|wherever|permitted|allowed|exam\w*|test|rough work|instructions?|to scale"
    r"|unless (?:otherwise|stated|told)|invigilator|proctor|supervisor|do not|options?|mcqs?"
    r"|(?:correct|wrong|incorrect|your|final) (?:answers?|choices?|responses?)|an example|hand in"
    r"|your (?:work\w*|teacher|partner)|phones?|compulsory|forbidden|prohibited|attempt)\b"
    r"|^(?:(?:did|have) (?:you|I)|I (?:can|have|know|understand))\b",
    re.I,
)
# The heading of a column in a table of marks or of answers.
TALLY = re.compile(
    r"(?:(?:q(?:uestion|n)?s?|problems?|no|number|marks?|points|score|total|topic|answers?|out of"
    r"|max(?:imum)?|possible|awarded|obtained|available|grade)\.? ?)+",
    re.I,
)
# How an instruction says that it is for several problems, and for which.
GROUP = re.compile(
    r"(?:\b(?:for|in|to answer) )?(?:(?:each of )?the following (?:exercises|problems|questions)"
    r"|the next (?:\w+ )?(?:question|problem)s?"
    r"|\b(?:exercises|problems|questions|items|nos\.) "
    r"(\d+(?:(?:, ?| ?(?:[-–&]|to|through|,? ?and) ?)\d+\b)+))[,:]? ?",
    re.I,
)
# How a direction says that it is for what comes after it.
ONWARDS = re.compile(
    r"\banswers below\b|\b(?:following|remaining) answers\b|\bin this section\b"
    r"|\bfrom (?:here|now) on",
    re.I,
)
# What a heading may name, and so change what the figures under it are for.
QUANTITY = re.compile(r"\b(area|perimeter|circumference|volume)s?\b", re.I)
EACH = re.compile(r"\b(?:each(?! other)|the following|these|missing|indicated)\b", re.I)
# OCR may read hatching as one Chinese character over and over.
_WORD = re.compile(rf"\b(?!{UNIT}\b)[A-Za-z][a-z]+\b|([\u4e00-\u9fff])(?!\1)[\u4e00-\u9fff]")


def number_in(text: str) -> int:
    """The number of the problem that a row may open, or 0.

    >>> [number_in(text) for text in ("Q7. Find x.", "l2)", "3.5 cm")]
    [7, 12, 0]
    """
    matches = (form.match(text) for form in NUMBERS.values())
    return next((int(re.sub("[lI]", "1", match[1])) for match in matches if match), 0)


def word_count(text: str) -> int:
    return len(_WORD.findall(text))


def is_sentence(text: str) -> bool:
    """Whether a row is running text wherever it stands. A figure has labels of a few words.

    >>> [is_sentence(text) for text in ("Find x.", "line of sight", "Area = 24 cm²")]
    [True, False, False]
    """
    words = word_count(text)
    opens = text[:1].isupper()
    return (
        words >= 5
        or (words >= 3 and opens and "=" not in text)
        or (words >= 2 and text.endswith((".", "?", ":")))
        or (opens and " " in text and bool(ASKS.match(text)))
    )


def is_finished(text: str) -> bool:
    return text.rstrip(")\"'”").endswith((".", "?", "!", ":"))
