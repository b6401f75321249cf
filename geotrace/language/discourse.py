"""What the reader knows part of the way through a question."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, TypeVar

from geotrace.algebra.expression import Expression, Part, Unknown, substitute
from geotrace.algebra.records import replace
from geotrace.figure.facts import Equation, Fact, Relation, canonical
from geotrace.figure.geometry import Point
from geotrace.figure.grammar import check_fact
from geotrace.figure.kinds import ARCS, LINES, RELATIONS
from geotrace.figure.problem import Notches
from geotrace.language.drawing import Depiction
from geotrace.language.phrases import Phrase

First = TypeVar("First")
Second = TypeVar("Second")

THE_CIRCLE = Part("circle")
THE_POLYGON = Part("polygon")


class Misfit(Exception):
    """Words that fit a pattern but make no sense in it, so that another reading must be tried."""


@dataclass(frozen=True, eq=False)
class Locus:
    """A line or an arc that is described but not named, such as "the bisector of ∠A".

    `admit` states what follows from its last point being on it, given those before.
    """

    admit: Callable[[Discourse, tuple[str, ...]], None]
    points: tuple[str, ...] = ()
    is_round: bool = False


# A phrase stands for an everyday thing until something gives it a shape.
Thing = Part | Locus | Phrase
Things = Sequence[Thing]
# What is said of a subject, waiting for that subject.
Predicate = Callable[["Discourse", Things], None]


@dataclass(frozen=True)
class Motion:
    """A fold, a rotation or a translation, which a question may tell over several clauses.

    One that `is_stated` has had its effect stated already, and needs no images.
    """

    kind: str
    body: Part | None = None
    axis: Part | None = None
    amount: Expression | None = None
    images: tuple[tuple[str, str], ...] = ()
    sense: str = ""
    is_stated: bool = False


@dataclass(frozen=True)
class Body:
    """What is known of a thing beyond its facts: what it is called, and what it belongs to.

    `pickers` tell it from others of its kind: "first", "larger". One that is `awaited` was needed
    before it was mentioned. `base` is what it is a part of, lies around, or was changed from.
    """

    kind: str
    nouns: tuple[str, ...] = ()
    pickers: frozenset[str] = frozenset()
    count: Expression | None = None
    base: Part | None = None
    awaited: bool = False
    owner: str = ""
    sentence: int = 0
    starts: tuple[int, ...] = ()  # where the everyday phrases that came to mean it start
    name: str = ""

    def __post_init__(self) -> None:
        noun = (self.nouns[0] if self.nouns else self.kind).replace("_", " ")
        object.__setattr__(
            self, "name", self.name or " ".join(["the", *sorted(self.pickers)[:1], noun])
        )


@dataclass(frozen=True)
class Goal:
    """Something asked for, in a part of the question (0 is its stem), and perhaps in a unit."""

    value: Expression
    part: int = 0
    unit: Expression | None = None
    extreme: Literal["greatest", "least"] | None = None


@dataclass(frozen=True)
class Debt:
    """Words that were read on trust: they stay unread unless something later makes use of them."""

    kind: str
    span: range
    values: tuple[Expression, ...] = ()


@dataclass
class Discourse:
    """The facts so far, and what later words may refer back to.

    Every field holds an immutable value, so that a shallow copy is a state to go back to.
    `circles` and `polygons` start as all that the question names, and `doubt` sums how
    far-fetched the readings so far have been. `span` is the words being read. `focus` is the things
    last spoken of, and `noun` an everyday thing just named. `invented` are the points that the
    reader has made up, and `labels` say in words what their measures are.
    """

    drawing: Depiction
    names: frozenset[str]
    circles: tuple[Part, ...]
    polygons: tuple[Part, ...]
    words: tuple[str, ...] = ()
    phrases: tuple[Phrase, ...] = ()  # all that tell a thing's kind
    indefinite: frozenset[int] = frozenset()  # the places of words that follow "a"
    counts: Mapping[int, int] = field(default_factory=dict)
    plurals: frozenset[int] = frozenset()
    story: str = ""
    looks_back: bool = False  # whether it asks how a thing was before it changed
    inmates: tuple[str, ...] = ()  # the nouns of things that a shape has in it
    span: range = range(0)
    sentence: int = 0
    facts: tuple[Fact, ...] = ()
    reasons: Mapping[Fact, str] = field(default_factory=dict)  # of facts that were worked out
    telling: frozenset[int] = frozenset()  # where phrases start that gave more than a shape's kind
    assumed: tuple[Fact, ...] = ()
    claims: tuple[Fact, ...] = ()
    claim_parts: tuple[int, ...] = ()
    is_proving: bool = False
    goals: tuple[Goal, ...] = ()
    parts: tuple[tuple[str, int], ...] = ()  # each label, and how many facts came before it
    caveats: tuple[str, ...] = ()
    debts: tuple[Debt, ...] = ()
    doubt: float = 0.0
    topic: Things = ()
    verb: Callable[[Things, Sequence[str]], Predicate] | None = None
    through: tuple[str, ...] = ()
    footless: tuple[Things, ...] = ()
    loci: Mapping[Locus, tuple[str, ...]] = field(default_factory=dict)
    motions: tuple[Motion, ...] = ()
    located: Mapping[tuple[Expression, Expression], str] = field(default_factory=dict)
    halves: frozenset[Part] = frozenset()  # circles of which only a semicircle is meant
    aliases: Mapping[str, Part] = field(default_factory=dict)  # the circles called ω or Γ
    strange: tuple[int, ...] = ()
    bodies: Mapping[Part, Body] = field(default_factory=dict)
    measured: frozenset[Part] = frozenset()  # the things whose attributes have been spoken of
    focus: tuple[Part, ...] = ()
    noun: Phrase | None = None
    attribute: Phrase | None = None
    compared: Phrase | None = None  # what "that of" stands for, whatever has been described since
    last: tuple[Expression, ...] = ()
    invented: tuple[str, ...] = ()
    notches: Notches | None = None
    labels: Mapping[Expression, str] = field(default_factory=dict)
    mentioned: frozenset[Expression] = frozenset()
    dealt: Mapping[tuple[Expression, ...], int] = field(default_factory=dict)
    changed: Mapping[Part, frozenset[Expression]] = field(default_factory=dict)
    whole: frozenset[str] = frozenset()
    links: tuple[object, ...] = ()  # what a story has noted on the way, such as its places
    sketch: Mapping[str, Point] = field(default_factory=dict)
    runs: tuple[tuple[str, ...], ...] = ()
    counted: tuple[Expression, ...] = ()
    defined: Mapping[Expression, Expression] = field(default_factory=dict)

    def __copy__(self) -> Discourse:
        """Several times as fast as the general way, and every phrase is tried on a copy."""
        twin = object.__new__(Discourse)
        twin.__dict__ = self.__dict__.copy()
        return twin

    def state(self, *facts: Fact) -> None:
        for fact in facts:
            check_fact(fact)
            is_naming = isinstance(fact, Relation) and fact.kind == "polygon"
            if self.is_proving and not is_naming:
                is_new = fact not in self.claims + self.facts
                self.claims += (fact,) * is_new
                self.claim_parts += (len(self.parts),) * is_new
            elif fact not in self.facts:
                self.facts += (fact,)
                if isinstance(fact, Equation) or len(getattr(fact, "args", ())) > 1:
                    self.telling |= {self.span.start}

    def ask(self, value: Expression, unit: Expression | None = None) -> None:
        asking = self.repay("ask")
        unit = unit or (asking.values[0] if asking and asking.values else None)
        extreme = next((kind for kind in ("greatest", "least") if self.repay(kind)), None)
        if all(goal.value != value or goal.part != len(self.parts) for goal in self.goals):
            self.goals += (Goal(value, len(self.parts), unit, extreme),)  # type: ignore[arg-type]

    def owe(self, kind: str, *values: Expression) -> None:
        self.debts += (Debt(kind, self.span, values),)

    def owed(self, kind: str) -> Debt | None:
        return next((debt for debt in self.debts[::-1] if debt.kind == kind), None)

    def repay(self, kind: str) -> Debt | None:
        """Settle the latest debt of a kind, if there is one."""
        debt = self.owed(kind)
        self.debts = tuple(other for other in self.debts if other is not debt)
        return debt

    def warn(self, caveat: str) -> None:
        self.caveats += (caveat,) * (caveat not in self.caveats)

    def says(self, *words: str) -> bool:
        """Whether any of these words is anywhere in the question."""
        return not set(words).isdisjoint(self.words)

    def variable(self, label: str, letter: str) -> Unknown:
        """The unknown for a quantity that no figure holds, such as a cost."""
        for known, its_label in self.labels.items():
            if its_label == label and isinstance(known, Unknown):
                return known
        spellings = (letter + index for index in ("", *"₁₂₃₄₅₆₇₈₉"))
        taken = {*self.words, *map(str, self.labels), *self.drawing.unknowns}
        name = next((each for each in spellings if each not in taken), None)
        require(name)
        self.labels = {**self.labels, Unknown(str(name)): label}
        return Unknown(str(name))

    def invent(self, count: int) -> tuple[str, ...]:
        """Names for the points of a thing that has no letters."""
        taken = self.names | set(self.drawing.points) | set(self.invented)
        free = (name for n in range(1, len(taken) + count + 1) if (name := f"P{n}") not in taken)
        names = tuple(free)[:count]
        self.invented += names
        return names

    def add(self, part: Part, body: Body) -> None:
        """Put a thing on the list."""
        self.bodies = {**self.bodies, part: replace(body, sentence=self.sentence)}

    def meaning(self, leaf: Expression) -> Expression:
        """What a stand-in has turned out to mean."""
        return substitute(self.defined[leaf], self.meaning) if leaf in self.defined else leaf

    def describe(self, part: Part, **changes: object) -> None:
        self.bodies = {**self.bodies, part: replace(self.bodies[part], **changes)}  # type: ignore[arg-type]

    def assume(self, *facts: Fact, because: str = "") -> None:
        """Take for granted what the words only suggest, with the grounds that a teacher gives."""
        for fact in facts:
            check_fact(fact)
            if fact not in self.facts + self.assumed:
                self.assumed += (fact,)
                self.reasons = {**self.reasons, fact: because} if because else self.reasons

    def retract(self, fact: Fact) -> None:
        self.facts = tuple(other for other in self.facts if other != fact)

    def equate(self, left: Expression, right: Expression, *, because: str = "") -> None:
        """State an equation, with its reason if the question does not say it outright."""
        if left != right:
            self.state(fact := Equation(left, right))
            if because:
                self.reasons = {**self.reasons, fact: because}

    def relate(self, kind: str, *things: Thing) -> None:
        slots = zip(things, RELATIONS[kind].args, strict=True)
        parts = tuple(part_of(thing, *kinds) for thing, kinds in slots)
        if kind != "on":
            parts = tuple(segment(*p.names) if p.kind in LINES and p.points else p for p in parts)
        require(len(set(map(canonical, parts))) == len(parts) or not parts[0].names)
        self.state(Relation(kind, parts))

    def relations(self, *kinds: str) -> Iterator[Relation]:
        return (fact for fact in self.facts if isinstance(fact, Relation) and fact.kind in kinds)

    def place(self, name: str, thing: Thing) -> None:
        """State that a point is on a line, a circle or an arc."""
        if isinstance(thing, Phrase):
            raise Misfit
        if isinstance(thing, Locus):
            known = self.loci.get(thing, thing.points)
            if name not in known:
                self.loci = {**self.loci, thing: (*known, name)}
                thing.admit(self, (*known, name))
        elif thing.kind == "circle":
            require(thing.names != (name,))
            if name not in thing.names:
                self.relate("on", point(name), thing)
        elif thing.kind in ARCS and name in thing.names:
            self.place(name, self.circle())
        elif name not in part_of(thing, *LINES, *ARCS).names:
            self.relate("on", point(name), thing)

    def circle(self, among: Things = ()) -> Part:
        """The circle among some things, or else the one that the question is speaking of."""
        return next(iter((*parts_among(among, "circle"), *self.circles)), THE_CIRCLE)

    def polygon(self, corners: int | None = None, having: Iterable[str] = ()) -> Part:
        """The polygon that the question is speaking of, among those with certain vertices."""
        wanted = set(having)
        for polygon in self.known_polygons():
            if corners in (None, len(polygon.names)) and wanted <= set(polygon.names):
                return polygon
        raise Misfit

    def known_polygons(self) -> tuple[Part, ...]:
        """Those that the question names, or if it names none, the figure's outline."""
        outline = self.drawing.outline
        return self.polygons or ((Part("polygon", outline),) if outline else ())

    def mention(self, part: Part) -> Part:
        """Make a thing the one that "it", "the circle" or "the area" means."""
        if part.kind == "circle":
            self.circles = (part, *(other for other in self.circles if other != part))
        elif part.kind == "polygon" and part.names:
            self.polygons = (part, *(other for other in self.polygons if other != part))
        if self.focus[:1] != (part,):
            self.focus = (part, *(other for other in self.focus if other != part))
        self.noun = None
        return part

    def new_point(self) -> str:
        """A name for a point that the question describes and does not name."""
        return self.invent(1)[0]

    def side_with(self, name: str, polygon: Part) -> Part | None:
        """The side of a polygon that a point is said, or else drawn, to be on."""
        said = [r.args[1] for r in self.relations("on", "midpoint") if r.args[0] == point(name)]
        stated = [side for side in sides_of(polygon) if canonical(side) in map(canonical, said)]
        drawn = [side for side in sides_of(polygon) if self.drawing.is_between(name, *side.names)]
        return next(iter(stated + drawn), None)


def as_drawn(state: Discourse, names: Sequence[str], sides: Sequence[Part]) -> list[Part]:
    """The sides, in the order of the points that are drawn on them if each has its own."""
    found = [
        [s for s in sides if len(s.points) == 2 and state.drawing.is_between(name, *s.names)]
        for name in names
    ]
    matched = [each[0] for each in found if len(each) == 1]
    return matched if len(set(matched)) == len(names) == len(sides) else list(sides)


def require(condition: object) -> None:
    if not condition:
        raise Misfit


def part_of(thing: Thing, *kinds: str) -> Part:
    """The thing, which must be a named part of one of these kinds."""
    if isinstance(thing, Part) and thing.kind in kinds:
        return thing
    raise Misfit


def parts_among(things: Things, *kinds: str) -> list[Part]:
    return [thing for thing in things if isinstance(thing, Part) and thing.kind in kinds]


def only(items: Sequence[First]) -> First:
    require(len(items) == 1)
    return items[0]


def point(name: str) -> Part:
    return Part("point", (name,))


def segment(start: str, end: str) -> Part:
    require(start != end)
    return Part("segment", (start, end))


def name_of(thing: Thing) -> str:
    return part_of(thing, "point").names[0]


def ends_of(thing: Thing) -> tuple[str, str]:
    """The two points that name a segment, a ray or a line."""
    names = part_of(thing, *LINES).points
    require(len(names) == 2)
    return names[0], names[1]


def whole_line(thing: Thing) -> Thing:
    """The endless line of a segment; anything else as it is."""
    is_segment = isinstance(thing, Part) and thing.kind == "segment"
    return Part("line", ends_of(thing)) if is_segment else thing


def sides_of(polygon: Part) -> list[Part]:
    names = polygon.names
    return [segment(*pair) for pair in zip(names, names[1:] + names[:1], strict=True)]


def corner_of(polygon: Part, vertex: str) -> Part:
    """The angle of a polygon at one of its vertices."""
    require(vertex in polygon.names)
    index = polygon.names.index(vertex)
    after = polygon.names[(index + 1) % len(polygon.names)]
    return Part("angle", (polygon.names[index - 1], vertex, after))


def paired(first: Sequence[First], second: Sequence[Second]) -> list[tuple[First, Second]]:
    """Match two lists as "respectively" does, or a single item with each of the other list."""
    require(first and second and (len(first) == len(second) or 1 in (len(first), len(second))))
    if len(first) == len(second):
        return list(zip(first, second, strict=True))
    return [(left, right) for left in first for right in second]
