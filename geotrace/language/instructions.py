"""Instructions and asides, which may stand anywhere: how to round, in what unit, by what method.

They are taken out before the clauses are read, so that "Find, to the nearest foot, the height"
reads as "Find the height".
"""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from geotrace.algebra.arithmetic import Arithmetic
from geotrace.algebra.expression import Expression, Number, Operation, Unit, apply, evaluate
from geotrace.algebra.records import replace
from geotrace.algebra.units import DEGREES, PERCENT, UNITS, bare, dimension
from geotrace.errors import FactError
from geotrace.figure.problem import CONGRUENCE_TESTS, Method
from geotrace.language.chart import Chart, Grammar
from geotrace.language.discourse import Misfit, require
from geotrace.language.words import Word

GRAMMAR = Grammar()
_PART_LABELS = ("a", "b", "c", "d", "e"), ("i", "ii", "iii", "iv", "v"), ("1", "2", "3", "4")
NEW_PART = "§"
_ASKING = ("find", "calculate", "work", "determine", "evaluate", "compute", "what", "how")
_ROUGHLY = ("≈", "approximately", "approx", "about", "roughly")
_SHOWN = frozenset(["shown", "pictured", "illustrated", "depicted", "indicated"])


@dataclass(frozen=True)
class Instructions:
    """How an answer is to be given.

    `places` are decimal places, and are negative for the nearest ten. `unit` is the one asked for,
    and `stated_unit` that of numbers which have none. `of_claim` is the rounding of a value that
    is to be shown, and has no places if that is only said to be approximate.
    """

    places: int | None = None
    figures: int | None = None
    exact: bool = False
    unit: Expression | None = None
    stated_unit: Unit | None = None
    pi: Fraction | None = None
    method: Method | None = None
    of_claim: Instructions | None = None

    @property
    def rounds(self) -> bool:
        return self.places is not None or self.figures is not None

    def __or__(self, later: Instructions) -> Instructions:
        said = {k: v for k, v in vars(later).items() if v is not None and v is not False}
        return replace(self, **said)


def _says(*patterns: str, **fields: Any) -> None:
    GRAMMAR.rule("instruction", *patterns)(lambda state, *_: Instructions(**fields))


def _phrase(symbol: str, *patterns: str) -> None:
    GRAMMAR.rule(symbol, *patterns)(lambda state, *_: None)


rule = GRAMMAR.rule
PICTURE = "figure|diagram|picture|image|drawing|sketch|illustration|graph"
_phrase(
    "picture",
    f"[given|following|adjoining|accompanying|adjacent|above|below|right|this] {PICTURE} [<where>]",
)
_phrase(
    "where",
    "below|above|alongside|opposite|shown|provided",
    "at|on|to right|left",
    "given|shown below|above",
)
_phrase(
    "data",
    "[this|given|known|above] information|data|condition [given|provided|marked|shown|labeled]",
    "dimension|measurement given|provided|marked|shown|labeled",
    "degree|degrees|measure of other|known angle",
)
_phrase(
    "answer",
    "[person] [final] answer|result|solution|value",
    "each|all answer|result|value|length|measure",
    "[angle|side] measure|length|area",
    "it",
)
_phrase(
    "give",
    "[and] give|giving|express|expressing|write|writing|leave|leaving|state|keep|provide <answer>",
    "[person] answer|result [should|must] [be|is] [given|expressed]",
    "answer question",
)
_phrase(
    "round",
    "[<give>] [correct|corrected|rounded|accurate|approximated] [off|up] to",
    "[and] round|rounding|approximate [off] [<answer>] [off] to",
    "[<give>] as decimal [rounded|correct] to",
)

# Where the figure is, and that it is only a sketch.
_says(
    "[as] [is|are] shown|pictured|illustrated|depicted|seen|indicated in|on|by <picture>",
    "[as] [is|are] shown|pictured|illustrated|depicted [here] [<where>]",
    "as in <picture>",
    "as follow|follows|indicated",
    "in <picture>",
    "{according to ; from ; refer to ; referring to ; use ; using ; see ; given ; look"
    " at} <picture>",
    "[this] diagram|picture|illustration [<where>] show|depict|represent|feature [that]",
    "[this] figure|sketch|drawing [<where>] show|depict|feature [that]",
    "here is|are",
    "below|above|alongside|pictured",
    "at|on right|left",
    "[note :] [<picture>] [is|are] not [necessarily] [accurately] [drawn] to scale",
    "[<picture>] [is] not accurately drawn",
    "[<picture>] [is] not drawn accurately",
    "not to scale",
    "[note :] <picture> is drawn to scale",
    "observe|study|examine [carefully] [each] <picture> [carefully]",
    "read [and understand|analyze] [each] problem|question|item [carefully]",
    "[and] answer {what is asked ; question [that] [follow]}",
    "write|show <_working> on|in [separate|person] {sheet [of paper] ; answer sheet ; notebook}",
    "write|show <_working> on|in space|box|line provided",
    "{according to ; based on ; from ; use ; using} <data> [in|on|from <picture>]",
    "with [its|relevant] data|dimension|measurement [as] shown|marked|given|labeled in <picture>",
)
# What to show, and what does not change the answer.
_says(
    "[person must] give|giving|state|stating [full|geometrical|geometric] reason [for <stage>]",
    "[and] justify|explain|check <answer>",
    "[and] explain person reasoning",
    "with reason",
    "[person must] show|showing [all] [of] [person] working|work|step|calculation [out] [clearly]",
    "if|where|when|as necessary|needed|required|possible|appropriate",
    "unless otherwise stated",
    "[and] state|include|give [correct] unit|units [of|with|in <answer>]",
    "for [given] information",
    "to solve problem",
    "use|using [given] area|information to",
    "form [and solve] equation [and solve it] to",
    "write [and solve] equation to",
    "[do not] use|using calculator [to]",
    "without [use|using] calculator|table|protractor|measuring",
    "choose|select|use|using suitable|appropriate|necessary|relevant data|information [to]",
    "{according to ; based on} marked|given|known angle|length|measure|area|data",
    "[and] [other|relevant|related] data is|are marked|shown|given [in <picture>]",
    "by|use|using [method of] translation [method] ,",
    "dashed|dotted line show|indicate where it was [before]",
    "unless stated otherwise",
    "without using mathematical table [or calculator]",
    "assume [that] [any|all] segment|line that appear [to be] tangent is|are tangent",
    "assume [that] [all] polygon that appear [to be] regular is|are regular",
    "draw auxiliary line",
    "hint",
    "based on <picture>",
    "[in|for] [this|following] exercise [,] [solve]",
    "in|for exercise|problem|question <_number> -|to|through <_number> [,]",
    "solve use|using <_topic>",
    "by splitting|breaking|dividing|decomposing it|figure|shape into [simpler|smaller]"
    " rectangle|triangle|shape|figure|part",
    "identify|find [pair of] similar triangle [in <picture>] [,] and use them|it to",
    "so as not to overlap",
    "see fig [.]",
    "[solve] use|using [property] of triangle|rectangle|circle|trapezoid|angle",
    "[and] {without [any|leaving] ; with no ; leaving no ; so that there is|are no} <waste>",
    "solve following",
    "translate [to system of equation] and solve",
    "{try it ; everyday math ; mixed practice ; person turn ; review exercise}",
    "use|using [inverse] trig|trigonometric function|ratio [to]",
    "use|using what person know about <_topic> [to]",
    "use|using [property of] <_topic> to",
    "use|using length|measure|measurement|dimension|angle [given|shown|marked] in <picture> [to]",
    "{according to ; based on} length|measure|measurement|dimension|angle in <picture>",
    "write|set [up] [and solve] equation|proportion [with|using <_topic>] to|and",
    "decide|determine which law|rule|ratio|theorem apply|applies|to [use] [, then|and]",
    "break|split|divide|decompose [irregular|composite] figure|shape into simpler|smaller|basic"
    " shape|figure|part to",
    "arrow [on [pair of] line] indicate|show|mean [that] [they are] parallel [line]",
    "joint|knot|thickness is ignored|negligible",
    "ignore|ignoring joint|knot|thickness",
    "answer question",
)
# How a proof is to be laid out.
_phrase("layout", "[-] column", "paragraph|flow|flowchart|formal", "flow chart")
_phrase("proof", "[following|this|given|partial] [<layout>] proof [<where>]")
_phrase("blanks", "[missing] statement|reason|step|blank|justification [and|or statement|reason]")
_says(
    "[copy and] complete|finish|write|give|provide|construct|use|using <proof> [to]",
    "in|as|with <layout> proof|form|format",
    "{fill in ; supply ; provide ; complete} <blanks> [in|of|for <proof>]",
    "{fill in ; supply ; provide} <blanks> to complete <proof>",
)
_phrase(
    "topic",
    "[isosceles|right|special] triangle",
    "parallel line",
    "trigonometric|trig ratio|function",
    "angle|circle|polygon",
)
_phrase(
    "waste",
    "overlap|overlapping|gap|space|waste|wastage [left] [or|and|nor overlap|overlapping|gap]",
    "[any] {remainder ; leftover ; left over}",
)
_says("with none|nothing left [over]", "[and|that] {do|does not ; donot} overlap")
_phrase("working", "[all] [person] [complete|full] solution|answer|work|working")
_phrase("stage", "<answer>", "each stage|step [of|in person working|answer|work]")
_says(
    "[<give>] in term of pi|radical",
    "[<give>] as multiple of pi",
    "[<give>] in [its] simplest|simplified|exact|lowest [radical|surd|fractional] form|term",
    "[<give>] in surd|radical form",
    "[<give>] as [common|simplified|exact|improper] fraction|surd [in [its]"
    " simplest|lowest form|term]",
    "[<give>] as mixed number",
    "give exact answer|value",
    "result|value keep|retain pi|sqrt [sign]",
    "keep|retain pi|sqrt [sign] [in result]",
    exact=True,
)
_says("[<give>] as decimal [number]")
_says("[<give>] in decimal degree|degrees", unit=DEGREES)
_says("[<give>] as percentage|percent", "in percentage|percent", unit=PERCENT)
_says("radian measure of", unit=Unit("rad"))
_says("[<give>] in degree|° and minute", unit=DEGREES)

for _words, _places in {
    "{whole number ; whole ; integer ; unit}": 0,
    "tenth": 1,
    "hundredth": 2,
    "thousandth": 3,
    "cent|penny|paisa|kobo": 2,
    "minute": 2,
}.items():
    _says(f"<round> nearest {_words}", places=_places)

for _method, _names in {
    "sine rule": "{sine rule|law ; law of sine}",
    "cosine rule": "{cosine rule|law ; law of cosine}",
    "pythagoras": "pythagorean|pythagoras [′] [theorem|triple|property]",
    "heron": "heron|hero formula",
    "distance formula": "distance formula",
    "similarity": "{proportion ; [property of] similar triangle ; similarity}",
    "trigonometry": "{trigonometry ; [one of] [three] trigonometric ratio}",
}.items():
    _says(f"[solve] [by] use|using|apply|applying {_names} [to]", f"by {_names}", method=_method)
for _test in CONGRUENCE_TESTS:
    _says(
        f"{{[by] use|using|apply|applying ; by}} {_test}{'|RHS' * (_test == 'HL')}"
        " [congruence|congruency|similarity]"
        " [rule|test|criterion|condition|postulate|theorem] [to]",
        method=_test,
    )
_says("use area to", "according to perpendicular bisector theorem")


@rule("instruction", "<round> nearest [whole] <unit>")
def _nearest_unit(state: None, _: None, unit: Expression) -> Instructions:
    return Instructions(places=0, unit=unit)


for _words, _places in {"tenth": 1, "hundredth": 2, "thousandth": 3}.items():
    rule("instruction", f"<round> nearest {_words} of <unit>")(
        lambda state, _, unit, places=_places: Instructions(places=places, unit=unit)
    )
    rule("instruction", f"<round> {_words}|{_words}s of <unit>")(
        lambda state, _, unit, places=_places: Instructions(places=places, unit=unit)
    )
    _says(f"<round> {_words}|{_words}s", places=_places)


@rule("instruction", "<round> nearest <number> [<unit>]", "<round> <step> [<unit>]")
def _nearest_step(state: None, _: None, step: Fraction, unit: Expression | None) -> Instructions:
    places = next((n for n in range(-6, 7) if Fraction(10) ** -n == step), None)
    require(places is not None)
    return Instructions(places=places, unit=unit)


rule("round", "give|write [all] [any] angle|length [correct|rounded] to")(lambda state: None)
_says("<round> nearest hundred", places=-2)
_says("<round> nearest thousand", places=-3)
_phrase("places", "decimal place|digit", "decimal", "d . p [.]", "dp", "place of decimal")
_phrase("figures", "significant|sig [.] figure|digit|fig [.]", "s . f [.]", "sf")


@rule("instruction", "[<round>] <count> <places>", "give|keep|use|with <count> <places>")
def _decimal_places(state: None, *words: Any) -> Instructions:
    return Instructions(places=words[-2])


for _places, _ordinal in enumerate(("first", "second", "third", "fourth"), start=1):
    _says(f"<round> {_ordinal} decimal [place]", places=_places)


@rule("instruction", "[<round>] <count> <figures>")
def _significant_figures(state: None, _: None, count: int, __: None) -> Instructions:
    require(count > 0)
    return Instructions(figures=count)


@rule("instruction", "[<give>] <in> <unit>", "<give> <unit>")
def _in_unit(state: None, *words: Any) -> Instructions:
    return Instructions(unit=words[-1])


@rule("instruction", "( <unit> )")
def _bracketed_unit(state: None, unit: Expression) -> Instructions:
    return Instructions(unit=unit)


@rule(
    "instruction",
    "[all] length|measurement|dimension|measure|distance [shown|marked|given] are"
    " [given|measured|marked|shown] in <unit>",
    "all length|measurement|dimension in <unit>",
    "unit|units :|is <unit>",
)
def _stated_unit(state: None, unit: Expression) -> Instructions:
    require(isinstance(unit, Unit))
    assert isinstance(unit, Unit)
    return Instructions(stated_unit=Unit(unit.symbol))


@rule(
    "instruction",
    "[use|using|take|taking|assume|let|where|with|given] [that] [value of] pi =|as|is|≈ <number>",
    "unless stated otherwise [,] use|take pi =|as <number>",
    "[use|using|take|taking|assume|let] [value of] pi {to be ; is taken as ; be ; equal"
    " to} <number>",
    "use|using|with <number> for|as [value of] <_pi>",
    "use|using <number> as circumference",
    "[calculate] pi :|as <number>",
    "use|using <number> as approximation for|of pi",
    "[however] [,] [calculate|use|using|take|taking|assume|let|when|if] [that] <_pi> [is]"
    " [calculated|taken] [as|:|=|take|takes] <number>",
    "use|using <number> to approximate pi",
    "approximate pi with|by|as <number>",
)
def _value_of_pi(state: None, value: Fraction) -> Instructions:
    require(3 <= value < Fraction("3.2"))
    return Instructions(pi=value)


_phrase(
    "pi",
    "pi",
    "circumference|circumferential|circular ratio|rate|constant",
    "ratio of circumference",
)


@rule("instruction", "[there are|is] <number> <unit> =|is|in <number> <unit>")
def _conversion(state: None, *words: Any) -> Instructions:
    """A reminder such as "1 mile = 5280 feet", which tells nothing if it is true."""
    first, second = (apply("*", Number(words[at]), words[at + 1]) for at in (0, 2))
    require(dimension(first) == dimension(second) and words[1] != words[3] and 1 in words[::2])
    require(math.isclose(*(evaluate(bare(each, {})) for each in (first, second)), rel_tol=1e-3))
    return Instructions()


@rule("instruction", "[use|using|take|taking|given] [that] sqrt <number> =|as|≈ <number>")
def _value_of_root(state: None, square: Fraction, root: Fraction) -> Instructions:
    """A root's first few decimals, which the exact root serves for."""
    require(abs(root**2 / square - 1) < Fraction(1, 100))
    return Instructions()


class _Terminals:
    def __init__(self, words: Sequence[Word]) -> None:
        self._words = words
        self._arithmetic = Arithmetic(words, lambda at: None)

    def number(self, at: int) -> Iterator[tuple[Fraction, int]]:
        if self._words[at].kind == "number" and len(self._words[at].text) < 20:
            yield Fraction(self._words[at].text), at + 1
        try:
            parsed = self._arithmetic.expression(at)
        except FactError:
            return
        match parsed:
            case Operation("/", (Number(top), Number(bottom))), end if bottom:
                yield top / bottom, end

    def unlikely(self, at: int) -> list[str]:
        """The terminals that a glance at a word rules out."""
        word = self._words[at]
        found = ["number", "step"] * (word.kind in ("word", "name") and word.text != "frac")
        return found if word.text in UNITS or word.text.startswith("sq") else [*found, "unit", "in"]

    def step(self, at: int) -> Iterator[tuple[Fraction, int]]:
        """The 0.1 of "accurate to 0.1"."""
        if at and self._words[at - 2].text == "accurate":
            yield from self.number(at)

    def count(self, at: int) -> Iterator[tuple[int, int]]:
        word = self._words[at]
        if word.count is not None:
            yield word.count, at
        elif word.text == "one" or word.text.isdecimal() and len(word.text) < 3:
            yield 1 if word.text == "one" else int(word.text), at + 1

    def preposition(self, at: int) -> Iterator[tuple[None, int]]:
        """An "in" that is no inch."""
        is_inch = at > 0 and self._words[at - 1].kind == "number"
        is_inch = is_inch and self._words[at - 2].text != "angle"
        if self._words[at].text == "in" and not is_inch:
            yield None, at + 1

    def unit(self, at: int) -> Iterator[tuple[Expression, int]]:
        found = self._arithmetic.unit(at)
        is_one = self._words[at].article and self._words[at - 1].text != "of"
        if not found or is_one or self._words[at].count:
            return
        unit, end = found
        texts = [word.text for word in self._words[end : end + 2]] + ["", ""]
        if texts[0] in ("per", "/") and (
            time := UNITS.get({"h": "hr", "s": "sec"}.get(texts[1], texts[1]))
        ):
            yield apply("/", unit, Unit(time)), end + 2
        elif self._words[at].text != "in" or texts[0] in ("", ")", ".", "?", ","):
            yield unit, end


def take_instructions(
    words: Sequence[Word], deadline: float = math.inf
) -> tuple[list[Word], list[Instructions]]:
    """The words without instructions, and the instructions of the stem and of each part.

    A part's label, such as (a), becomes a sign of its own.
    """
    words = _with_parts(words)
    terminals = _Terminals(words)
    table = {name: getattr(terminals, name) for name in ("number", "step", "count", "unit")}
    table["in"] = terminals.preposition
    chart = Chart(GRAMMAR, [word.keys for word in words], table, deadline, terminals.unlikely)
    kept: list[Word] = []
    found, at = [Instructions()], 0
    while at < len(words):
        said, end = _longest(chart, at)
        is_upward = end > at and {"up", "nearest"} <= {word.text for word in words[at:end]}
        if _is_approximate(words, at) and _is_in_a_claim(words, at):
            found[-1] = Instructions(of_claim=Instructions()) | found[-1]
        if said is None or is_upward or _is_needed(words, at, end):
            found += [Instructions()] * words[at].text.startswith(NEW_PART)
            kept.append(words[at])
            at += 1
            continue
        repeats = words[at].text == "(" and kept and kept[-1].text in (*UNITS, "2")
        if said.rounds and _is_in_a_claim(words, at):
            said = replace(said, of_claim=said)
        found[-1] |= Instructions() if repeats else said
        if kept and not _SHOWN.isdisjoint(word.text for word in words[at:end]):
            kept[-1] = replace(kept[-1], is_shown=True)
        at, before = end, kept[-1].text if kept else ""
        after = words[at].text if at < len(words) else ""
        if words[at - 1].text == "proof" and after == "that":
            kept.append(replace(words[at - 1], text="prove"))
        if before + after in ("()", "[]") or before == after == ",":
            is_aside = before != "," or any(word.kind == "word" for word in kept[-2:-1])
            del kept[len(kept) - is_aside :]
            at += 1
    return kept, found


def _is_approximate(words: Sequence[Word], at: int) -> bool:
    return words[at].text in _ROUGHLY and any(w.kind == "number" for w in words[at : at + 4])


def _is_in_a_claim(words: Sequence[Word], at: int) -> bool:
    """Whether the request that a word belongs to is to show something, and not to find it.

    That is the last request before it in its part, or else the first after it.
    """
    for places in (range(at, -1, -1), range(at, len(words))):
        for place in places:
            text, *after = (word.text for word in words[place : place + 2])
            if text.startswith(NEW_PART):
                break
            if text == "prove" or text in ("show", "verify") and after == ["that"]:
                return True
            if text in _ASKING:
                return False
    return False


def _longest(chart: Chart, at: int) -> tuple[Instructions | None, int]:
    for end, trees in sorted(chart.readings("instruction", at).items(), reverse=True):
        for tree in trees:
            try:
                return tree.meaning(None), end
            except Misfit:
                continue
    return None, at


def _is_needed(words: Sequence[Word], at: int, end: int) -> bool:
    """Whether what looks like an aside is part of a clause: "8 m above it", "on the right side"."""
    before, last = words[at - 1].text if at else "", words[end - 1].text
    after = words[end] if end < len(words) else None
    said = {word.text for word in words[at:end]}
    if words[at].text == "in" and said & {*UNITS} - {"in"} and _is_of_a_given(words, at):
        return True
    if said & {"each", "all"} and "round" in said and after and after.text in ("and", "then", ","):
        return any(word.text in _ASKING for word in words[end : end + 3])
    if last == "solve" and after and after.text == "for":
        return True
    if last in ("above", "below") and end == at + 1:
        is_a_thing = after and (after.article or after.kind == "name" or after.possessive)
        is_after_a_size = before in (*UNITS, "is", "directly", "high", "height", "far")
        return is_after_a_size or bool(is_a_thing and before not in ("", "figure"))
    if last in ("percentage", "percent", "fraction") or last == "shape" and end == at + 2:
        return after is not None and after.text == "of"
    follows = after is not None and after.text in ("triangle", "angle", "side", "of", "-", "angled")
    return last in ("right", "left") and words[at].text in ("at", "on") and follows


def _is_of_a_given(words: Sequence[Word], at: int) -> bool:
    """Whether "in feet" tells the unit of something that is given, and not that of the answer."""
    stops = [k for k, word in enumerate(words) if word.text in ".?"]
    start = max((k + 1 for k in stops if k < at), default=0)
    sentence = {
        word.text for word in words[start : min((k for k in stops if k > at), default=None)]
    }
    is_told = sentence & {"is", "are"} and not sentence & {*_ASKING, "_", "answer", "(", "="}
    return bool(is_told) and any(word.text in _ASKING for word in words[at:])


def _with_parts(words: Sequence[Word]) -> list[Word]:
    """Mark the labels of parts, which are two or more in their order: (a), (b) or (i), (ii)."""
    for labels in _PART_LABELS:
        places: list[range] = []
        for at, word in enumerate(words[:-1]):
            is_next = len(places) < len(labels) and word.text == labels[len(places)]
            before = words[at - 1].text if at else "."
            if is_next and words[at + 1].text == ")" and before in "(.?:,;":
                places.append(range(at - (before == "("), at + 2))
        is_pair = labels[0] == "1" and any(words[p.start].text != "(" for p in places)
        if len(places) > 1 and not is_pair:
            marked = list(words)
            for label, place in reversed(list(zip(labels, places, strict=False))):
                sign = replace(words[place.start], kind="sign", text=NEW_PART + label)
                marked[place.start : place.stop] = [sign]
            return marked
    return list(words)
