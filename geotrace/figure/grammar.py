"""The one-line grammar of facts: it reads what `str()` of a fact prints, however that is typed."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import pairwise

from geotrace.algebra.arithmetic import Arithmetic, Parsed, is_letter
from geotrace.algebra.expression import (
    COUNTED,
    Expression,
    Measure,
    Operation,
    Part,
    Unknown,
    apply,
    evaluate,
    is_constant,
)
from geotrace.algebra.notation import Token, tokenize
from geotrace.errors import FactError
from geotrace.figure.facts import Equation, Fact, Inequality, Relation, parts_of
from geotrace.figure.kinds import MEASURES, RELATIONS

MAX_CHARACTERS = 500
MAX_CORNERS = 26
_QUOTED_CHARACTERS = 60
_MANY = range(3, MAX_CORNERS + 1)

# The words before a part's names, its kind, and how many points it may have.
_PART_FORMS: tuple[tuple[str, str, Sequence[int]], ...] = (
    ("angle", "angle", (1, 3)),
    ("major arc", "major_arc", (2,)),
    ("minor arc", "arc", (2,)),
    ("arc", "arc", (2, 3)),
    ("circle", "circle", (0, 1, 2, 3)),
    ("semicircle", "semicircle", (0, 2)),
    ("major sector", "major_sector", (0, 3)),
    ("major segment", "major_segment", (0, 2)),
    ("triangle", "polygon", (3,)),
    ("quadrilateral", "polygon", (4,)),
    ("parallelogram", "polygon", (4,)),
    ("polygon", "polygon", (0, *_MANY)),
    ("sector", "sector", (0, 3)),
    ("circular segment", "circular_segment", (0, 2)),
    ("segment", "segment", (2,)),
    ("line", "line", (2,)),
    ("ray", "ray", (2,)),
    ("figure", "figure", (0,)),
    ("shaded", "shaded", (0,)),
    ("unshaded", "unshaded", (0,)),
    ("point", "point", (1,)),
    ("", "point", (1,)),
    ("", "segment", (2,)),
    ("", "polygon", _MANY),
)
# Words that a relation may have or lack: "AB ∥ CD" is "AB is parallel to CD".
_OPTIONAL = ("is", "lies", "a", "an", "the", "to")
_AMERICAN = {f"{s}centre": f"{s}center" for s in ("", "in", "circum", "ortho")}
_FUNCTIONS: dict[str, tuple[str, ...]] = {
    name: (name,) for name in MEASURES if name not in ("angle", "arc", "reflex_angle", "arc_length")
}
_FUNCTIONS |= {"length": ("length", "arc_length"), "circumference": ("perimeter",)}
_FUNCTIONS |= {"x": ("abscissa",), "y": ("ordinate",)}
_COMPARISONS = ("<", "≤", "≠", ">", "≥")
_BARE_MEASURES = {"segment": "length", "angle": "angle", "arc": "arc", "major_arc": "arc"}
_TEMPLATES = {
    kind: [
        token.text
        for token in tokenize(form.template.replace("{}", "#"))
        if token.text not in _OPTIONAL
    ]
    for kind, form in RELATIONS.items()
}


def parse_expression(text: str) -> Expression:
    """Read a number or a formula, plain, Unicode or LaTeX. Units and degree signs are dropped.

    >>> str(parse_expression(r"4\\sqrt{3} cm"))
    '4√3'
    """
    with _naming(text, "an expression"):
        line = _FactLine(text)
        terms, end = line.ratio(0)
        if end < len(line.tokens) or len(terms) not in (1, 2):
            raise line.error_at(end)
        expression = terms[0] if len(terms) == 1 else apply("/", *terms)
        _check_values(expression)
        return expression


def parse_facts(text: str, keep_units: bool = False) -> list[Fact]:
    """Read a line that may state several facts: `AB = BC = 3`, or `a : b : c = 1 : 2 : 3`."""
    with _naming(text, "a fact"):
        facts = _FactLine(text, keep_units).facts()
        for fact in facts:
            check_fact(fact)
        return facts


def parse_fact(text: str) -> Fact:
    """Read one fact.

    >>> str(parse_fact("m<ABC = 50º")), str(parse_fact("AB || CD"))
    ('∠ABC = 50', 'AB ∥ CD')
    """
    facts = parse_facts(text)
    if len(facts) > 1:
        raise FactError(f"{_quoted(text)} states {len(facts)} facts; give them one at a time")
    return facts[0]


def point_name(text: str) -> str:
    """The standard spelling of a point's name: A′ for A', and O₁ for O1 or O_1."""
    tokens = tokenize(text[:MAX_CHARACTERS])
    if len(tokens) != 1 or len(tokens[0].names) != 1:
        raise FactError(f"{_quoted(text)} is not a point's name, such as A, B′ or O₁")
    return tokens[0].text


def equate(sides: Sequence[Sequence[Expression]]) -> list[Fact]:
    """The equations of a chain whose sides are values or ratios, each a list of its terms."""
    if max(map(len, sides)) <= 2:
        values = [side[0] if len(side) == 1 else apply("/", *side) for side in sides]
        if is_constant(values[-1]):
            return [Equation(value, values[-1]) for value in values[:-1]]
        return [Equation(left, right) for left, right in pairwise(values)]
    if len(set(map(len, sides))) > 1:
        raise FactError("its ratios have different numbers of terms")
    steps = range(len(sides[0]) - 1)
    return [fact for i in steps for fact in equate([side[i : i + 2] for side in sides])]


def compare(left: Expression, sign: str, right: Expression) -> Fact:
    """The fact that a sign states: one of <, ≤, >, ≥ and ≠, or else an equation."""
    if sign in (">", "≥"):
        left, right = right, left
    if sign not in _COMPARISONS:
        return Equation(left, right)
    return Inequality(left, "≠" if sign == "≠" else "<" if sign in "<>" else "≤", right)


def check_fact(fact: Fact) -> None:
    """Refuse a fact that is well spelt but can mean nothing, such as `∠ABA = 1/0`."""
    for part in parts_of(fact):
        if len(set(part.names)) < len(part.names):
            raise FactError(f"{part} names a point twice")
    if not isinstance(fact, Relation):
        _check_values(fact.left)
        _check_values(fact.right)
        if is_constant(fact.left) and is_constant(fact.right):
            raise FactError("it names nothing in the figure, and no unknown")
        return
    corners = [len(part.names) for part in fact.args if part.kind == "polygon" and part.names]
    if len(set(corners)) > 1:
        raise FactError("its polygons have different numbers of corners")
    if corners and corners[0] != (needed := RELATIONS[fact.kind].corners or corners[0]):
        raise FactError(f"that takes a polygon with {needed} corners")


def _check_values(expression: Expression) -> None:
    if is_constant(expression):
        evaluate(expression)
    elif isinstance(expression, Operation):
        for operand in expression.args:
            _check_values(operand)


def _quoted(text: str) -> str:
    line = " ".join(text.split())
    return f'"{line[:_QUOTED_CHARACTERS]}{"…" * (len(line) > _QUOTED_CHARACTERS)}"'


@contextmanager
def _naming(text: str, what: str) -> Iterator[None]:
    try:
        yield
    except FactError as error:
        example = "AB = 6, ∠ABC = 50 or AB ∥ CD" if what == "a fact" else "12, 4√3 or 3x + 20"
        cause = "" if str(error) == f"cannot read {_quoted(text)}" else f": {error}"
        raise FactError(f"{_quoted(text)} is not {what} like {example}{cause}") from None


class _FactLine:
    """The tokens of one fact or expression."""

    def __init__(self, text: str, keep_units: bool = False) -> None:
        if len(text) > MAX_CHARACTERS:
            raise FactError(f"it is longer than {MAX_CHARACTERS} characters")
        self._source = text
        self.tokens: list[Token] = tokenize(text.strip("'‘’") if text[:1] in "'‘" else text)
        while self.tokens and self.tokens[-1].text in (".", ",", ";"):
            self.tokens.pop()
        self._arithmetic = Arithmetic(self.tokens, self._measure, keep_units)

    def _text(self, at: int) -> str:
        text = self.tokens[at].text if at < len(self.tokens) else ""
        return _AMERICAN.get(text, text)

    def error_at(self, at: int) -> FactError:
        if at >= len(self.tokens):
            return FactError("it is incomplete" if self.tokens else "it is empty")
        return FactError(f"cannot read {_quoted(self._source[self.tokens[at].start :])}")

    def ratio(self, at: int) -> tuple[list[Expression], int]:
        terms: list[Expression] = []
        while parsed := self._arithmetic.expression(at + bool(terms)):
            terms.append(parsed[0])
            at = parsed[1]
            if self._text(at) != ":":
                break
        return terms, at

    def facts(self) -> list[Fact]:
        words = {"#", *map(self._text, range(len(self.tokens)))}
        for kind, template in _TEMPLATES.items():
            if not words.issuperset(template):
                continue
            if (parts := self._match(template, RELATIONS[kind].args, 0)) is not None:
                return [Relation(kind, parts)]
        sides, signs, at = [], [], -1
        while at < 0 or self._text(at) in ("=", "congruent", "is", "equals", *_COMPARISONS):
            signs += [self._text(at)] if at >= 0 else []
            terms, at = self.ratio(at + 1)
            if not terms:
                raise self.error_at(at)
            sides.append(terms)
        if at < len(self.tokens) or len(sides) < 2:
            raise self.error_at(at)
        if set(signs).isdisjoint(_COMPARISONS):
            return equate(sides)
        if any(len(side) > 1 for side in sides):
            raise FactError("write a ratio in an inequality as a fraction")
        return [
            compare(a[0], sign, b[0]) for sign, (a, b) in zip(signs, pairwise(sides), strict=True)
        ]

    def _match(
        self, template: Sequence[str], kinds: Sequence[Sequence[str]], at: int
    ) -> tuple[Part, ...] | None:
        if not template:
            return () if at == len(self.tokens) else None
        if template[0] == "#":
            for part, end in self._parts(at, kinds[0]):
                if (rest := self._match(template[1:], kinds[1:], end)) is not None:
                    return part, *rest
        elif self._text(at) == template[0]:
            return self._match(template[1:], kinds, at + 1)
        return self._match(template, kinds, at + 1) if self._text(at) in _OPTIONAL else None

    def _parts(self, at: int, kinds: Sequence[str]) -> Iterator[tuple[Part, int]]:
        """Each way to read a part of one of some kinds at a token, with where it ends."""
        first = self._text(at)
        for prefix, kind, counts in _PART_FORMS:
            if kind not in kinds or (prefix and not prefix.startswith(first)):
                continue
            words = prefix.split()
            if any(self._text(at + i) != word for i, word in enumerate(words)):
                continue
            end = at + len(words)
            names = self.tokens[end].names if end < len(self.tokens) else ()
            text = self._text(end)
            if kind == "shaded":
                while self._text(end + len(names)).isdigit():
                    names += (self._text(end + len(names)),)
                yield Part(kind, names), end + len(names)
            elif len(names) in counts:
                yield Part(kind, names), end + bool(names)
            elif kind == "angle" and (text.isdigit() or is_letter(text)):
                yield Part(kind, (text,)), end + 1
        named = at + (self._text(at) == "line")
        if "line" in kinds and is_letter(self._text(named)):
            yield Part("line", (self._text(named),)), named + 1
        if COUNTED in kinds and is_letter(first) and self._words(at + 1, 2) == ("-", "gon"):
            yield Part(COUNTED, (first,)), at + 3

    def _words(self, at: int, count: int) -> tuple[str, ...]:
        return tuple(map(self._text, range(at, at + count)))

    def _measure(self, at: int) -> Parsed | None:
        for count in (1, 2):
            if self._text(at + count) in ("(", "of"):
                for kind in _FUNCTIONS.get("_".join(self._words(at, count)), ()):
                    if parsed := self._call(kind, at + count):
                        return parsed
        if self._text(at) == "reflex":
            for part, end in self._parts(at + 1, ("angle",)):
                return Measure("reflex_angle", (part,)), end
        for part, end in self._parts(at + (self._text(at) == "m"), tuple(_BARE_MEASURES)):
            if is_letter(part.names[0]):
                return Unknown(part.names[0]), end
            return Measure(_BARE_MEASURES[part.kind], (part,)), end
        return None

    def _call(self, kind: str, at: int) -> Parsed | None:
        """The arguments of `area(ABC)` or `area of ABC`, from the bracket or the "of"."""
        bracketed, parts = self._text(at) == "(", []
        for index, kinds in enumerate(MEASURES[kind]):
            found = next(self._parts(at + 1, kinds), None)
            if not found or index and self._text(at) != ",":
                return None
            parts.append(found[0])
            at = found[1]
        if bracketed and self._text(at) != ")":
            return None
        return Measure(kind, tuple(parts)), at + bracketed
