"""Tell what a sentence that says "prove" takes for granted from what it claims."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from geotrace.algebra.expression import Measure, Part
from geotrace.figure.facts import Equation, Fact, Relation, parts_of, sides_of
from geotrace.figure.kinds import LINES
from geotrace.figure.lettering import renamed
from geotrace.language.cases import Slot, placeholders
from geotrace.language.chart import Tree
from geotrace.language.discourse import Discourse, point
from geotrace.language.lettered.roles import ROLES
from geotrace.language.lettered.shapes import SHAPE_RELATIONS
from geotrace.language.words import Word

# The first words of the phrases that are read as a comma, and bring in a hypothesis.
_SUPPOSING = ("where", "given", "provided", "suppose", "assume", "assuming")
_IN_WHICH = ",", "in"
_VERBS = ("is", "has", "bisect", "form")
_NOUNS = ROLES.keys() - {"parallel", "perpendicular"}
# So many points fix a circle.
_FIXING = 3


def read_in_a_claim(tree: Tree, state: Discourse, words: Sequence[Word]) -> None:
    """Run a clause's actions. What it says of its subject is claimed; what its noun phrases say, as
    "the median AD" and "A(1, 2)" do, is given, and so is the whole of a hypothesis."""
    known, count = _points_known(state), len(state.facts)
    state.is_proving = False
    if tree.action is None or _is_supposed(words, state.span):
        tree.meaning(state)
        state.is_proving = True
        return
    meanings = [child and child.meaning(state) for child in tree.children]
    presupposed, claimed = state.facts[count:], len(state.claims)
    state.is_proving = True
    tree.action(state, *meanings)
    says_more = len(state.claims) > claimed
    has_role = any(words[at].text in _NOUNS for at in state.span)
    for fact in presupposed:
        is_description = _describes(fact) or has_role and isinstance(fact, Relation)
        points = _points_in([fact]) or _points_in(presupposed)
        if points <= known and not (says_more and is_description):
            state.retract(fact)
            state.state(fact)
    _define_crossings(state)
    _define_circles(state)
    _doubt_some_two(state)


def _is_supposed(words: Sequence[Word], span: range) -> bool:
    """Whether a clause is in the "if…, then" or "in…," that opens a claim, in a "with…" or
    "whose…" of its subject, or in an "if…" or "where…" that follows it."""
    texts = [word.text for word in words]
    start = max(at for at in range(span.start) if texts[at] in ("prove", "show")) + 1
    stop = next((at for at in range(start, len(words)) if texts[at] in ".?!"), len(words))
    commas = [
        at
        for at in range(start, stop)
        if texts[at] == "," and texts[start:at].count("(") == texts[start:at].count(")")
    ]
    start += start in commas and not words[start].spelling
    while start < stop and (texts[start] in ("in", "for") or _supposes(words[start])):
        ends = [at for at in commas if at > start]
        if "then" in texts[start:stop]:
            ends = [texts.index("then", start)]
        if not ends:
            break
        start = ends[-1 if _supposes(words[start]) else 0] + 1
    if span.start < start or any(map(_supposes, words[start : span.start])):
        return True
    verbs = [at for at in range(start, stop) if texts[at] in _VERBS] or [start]
    subject = words[start : min(span.start + 1, verbs[0])]
    is_relative = verbs[0] > start + 1 and texts[verbs[0] - 1] in ("that", "it")
    if is_relative or any(
        word.spelling == "whose" or (word.text, word.spelling) == _IN_WHICH for word in subject
    ):
        return span.stop <= verbs[-1]
    return any(word.text == "with" for word in subject) and span.stop <= verbs[0]


def _supposes(word: Word) -> bool:
    return word.text == "if" or word.text == "," and word.spelling in _SUPPOSING


def _describes(fact: Fact) -> bool:
    """Whether a fact gives a polygon its kind, or a point a coordinate."""
    if isinstance(fact, Relation):
        return fact.kind in SHAPE_RELATIONS
    is_measured = isinstance(fact, Equation) and isinstance(fact.left, Measure)
    return is_measured and getattr(fact.left, "kind", "") in ("abscissa", "ordinate")


def _points_in(facts: Iterable[Fact]) -> set[str]:
    return {name for fact in facts for part in parts_of(fact) for name in part.points}


def _points_known(state: Discourse) -> set[str]:
    return _points_in(state.facts) | set(state.drawing.points)


def _places(facts: Iterable[Fact], kinds: Sequence[str]) -> list[Relation]:
    """The facts that put a point on one of these kinds of part."""
    placing = (f for f in facts if isinstance(f, Relation) and f.kind in ("on", "midpoint"))
    return [fact for fact in placing if fact.args[1].kind in kinds]


def _define_crossings(state: Discourse) -> None:
    """A point that only the claim speaks of, on two lines, is where they cross."""
    for name in sorted(_points_in(state.claims) - _points_known(state)):
        own = [claim for claim in _places(state.claims, LINES) if claim.args[0] == point(name)]
        lines = list(dict.fromkeys(claim.args[1].points for claim in own))[:2]
        if len(lines) < 2 or not all(lines):
            continue
        met = sorted(_points_on(state, lines[0]) & _points_on(state, lines[1]))
        if met and name in state.invented:
            state.claims = tuple(renamed(claim, {name: met[0]}) for claim in state.claims)
            name = met[0]
        for ends in lines:
            if name not in _points_on(state, ends):
                state.facts += (Relation("on", (point(name), Part("line", ends))),)
            _withdraw(state, [Relation("on", (point(name), Part("line", ends)))])


def _points_on(state: Discourse, ends: tuple[str, ...]) -> set[str]:
    placed = (f for f in _places(state.facts, LINES) if set(f.args[1].points) == set(ends))
    return {*ends, *(fact.args[0].names[0] for fact in placed)}


def _define_circles(state: Discourse) -> None:
    """A circle that only the claim speaks of is the one through its first three points."""
    is_given = any(part.kind == "circle" for fact in state.facts for part in parts_of(fact))
    own = [claim for claim in _places(state.claims, ["circle"]) if not claim.args[1].names]
    if len(own) > _FIXING and not is_given and not state.drawing.rings:
        state.facts += tuple(own[:_FIXING])
        _withdraw(state, own[:_FIXING])


def _doubt_some_two(state: Discourse) -> None:
    """ "Two sides of a kite are equal" is true of some two, and not of any two."""
    given = placeholders(side for fact in state.facts for side in sides_of(fact))
    for claim in () if state.says("any", "all", "each", "every") else state.claims:
        picked = [s for s in sides_of(claim) if isinstance(s, Slot) and not s.is_ranked]
        if len(picked) == 2 and not given and any(state.counts.get(at) == 2 for at in state.span):
            state.warn("The claim does not say which two are meant.")


def _withdraw(state: Discourse, claims: Sequence[Fact]) -> None:
    kept = [at for at, claim in enumerate(state.claims) if claim not in claims]
    state.claims = tuple(state.claims[at] for at in kept)
    state.claim_parts = tuple(state.claim_parts[at] for at in kept)
