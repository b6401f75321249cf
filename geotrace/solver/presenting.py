"""Make a solution fit to hand out: its letters, the numbers of its steps, and its figure."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Container, Iterator, Mapping
from functools import partial
from itertools import groupby

from geotrace.algebra.expression import Part, Unit, is_constant
from geotrace.algebra.real import exactly
from geotrace.algebra.records import replace
from geotrace.algebra.units import LENGTH, dimension
from geotrace.figure.facts import Equation, Relation, canonical
from geotrace.figure.lettering import COINED, capitals_in_use, free_letters, spare_letter
from geotrace.figure.problem import Given, Problem
from geotrace.solver.arms import by_ends
from geotrace.solver.construction import Construction
from geotrace.solver.derivation.naming import Additions
from geotrace.solver.derivation.printing import Style, after, listed
from geotrace.solver.derivation.wording import as_a_corner, stated
from geotrace.solver.exclusions import exclusions, with_equal_sides
from geotrace.solver.illustration import illustrate
from geotrace.solver.methods import with_notice
from geotrace.solver.namesakes import namesakes
from geotrace.solver.solution import Solution, Step

# The letters that textbooks reach for, by the initial of a point's made-up name.
_USUAL = {"O": "OQ", "M": "MN", "T": "TS", "R": "RP", "N": "N", "H": "HMNKG"}
_METRIC = ("perpendicular", "parallel", "congruent", "similar")
_WITH_UNIT = re.compile(r" = ([\d./]+ ([a-z]+)(²?))$")
_ALSO, _AS_DRAWN, _TOUCHES = "could also mean ", "assumed, as drawn", " is tangent to "
_NAME = re.compile(r"[A-Z][0-9]*[₀-₉]*[′″']*")
_OF_A_POLYGON = ("angle sum of ", "parts of ", "center of ", "inscribed in ", "area of the square ")
# Some points in a row, after any word that shows whether their order matters.
_RUN = re.compile(
    rf"(area\(△?|perimeter\(△?|{'|'.join(_OF_A_POLYGON)}|∠|bearing\(|ray |Extend |"
    rf"Draw (?:the height )?|⊙|)((?:{_NAME.pattern})+)"
)


def present(
    solution: Solution,
    posed: Problem,
    built: Construction,
    additions: Additions | None = None,
    used: Container[Given] | None = None,
) -> Solution:
    """The solution in capitals, with its figure.

    Its steps are those that state assumptions, and then some that are numbered among themselves.
    Doubtful readings and assumptions that the working has not `used` stay among its facts, but get
    no step. So do letters that were placed by the question, unless the answer is in doubt.
    """
    unused = [g for g in built.problem.facts if used is not None and g not in used]
    idle = [g for g in unused if g.alternatives or g.origin == "assumed" and _is_metric(g)]
    additions = additions or Additions()
    if not posed.points:
        # The points that the construction gave the problem are only its first guess.
        built = replace(built, problem=replace(built.problem, points={}))
    assumed = [step for step in solution.steps if step.reason.startswith("assumed")]
    working = solution.steps[len(assumed) :]
    placed = [step for step in assumed if "was read as" in step.statement]
    unsaid = {*map(stated, idle), *(step.statement for step in placed)}
    assumed = [step for step in assumed if step.statement not in unsaid]
    corners = {stated(g): stated(c) for g in built.problem.facts if (c := as_a_corner(g, posed))}
    assumed = [replace(s, statement=corners.get(s.statement, s.statement)) for s in assumed]
    if posed.points and not posed.is_sketch:
        assumed = [replace(s, reason=_AS_DRAWN) if s.reason == "assumed" else s for s in assumed]
    names = sorted(n for n in {s.statement.split()[0] for s in placed} if not COINED.fullmatch(n))
    if names and solution.status not in ("verified", "proved"):
        assumed.insert(0, replace(placed[0], statement=f"Take {listed(names)} as the figure shows"))
    if idle and built.resolved:
        premises = tuple(p for p in built.resolved.premises if p.source not in idle)
        built = replace(built, resolved=replace(built.resolved, premises=premises))
    givens = [given for given in built.problem.facts if used is not None and given in used]
    excluded = list(exclusions(posed, built.problem)) if used is not None else []
    steps = after(
        [*_gathered(assumed), *_conversions(givens, posed.unit), *excluded],
        with_equal_sides(working, built.problem) if excluded else working,
    )
    solution, built = by_ends(solution, built, COINED.findall(" ".join(map(str, steps))))
    steps = with_notice(steps, posed.method) if working else steps
    facts = [fact.fact for fact in solution.facts if "was read as" not in fact.fact]
    texts = [
        *map(str, steps),
        *facts,
        solution.reason or "",
        str(built.problem.goal) * (not posed.words),
    ]
    letters = _letters(posed, built, additions, COINED.findall(" ".join(texts)))
    spoken = _NAME.findall(" ".join(map(str, steps)))
    letters |= namesakes(built.problem, additions, spoken)
    # A number of the picture's that the working does without may well have been misread.
    misread = [given for given in unused if given.origin == "picture"]
    draw = partial(illustrate, built.problem, built.resolved, additions, letters, misread)
    return replace(
        solution,
        steps=tuple(Step(_spelt(s.statement, letters), _spelt(s.reason, letters)) for s in steps),
        letters={name: letter for name, letter in letters.items() if name not in additions.points},
    ).illustrated(draw)


def _is_metric(given: Given) -> bool:
    """Whether a fact says nothing of what lies on what, which a working uses without a word."""
    return not isinstance(given.fact, Relation) or given.fact.kind in _METRIC


def _conversions(givens: list[Given], unit: str | None) -> Iterator[Step]:
    """One step for the lengths and areas that are given in another unit than the working's."""
    changes = []
    for given in givens:
        fact, found = given.fact, _WITH_UNIT.search(given.worded)
        if not (found and unit and isinstance(fact, Equation) and is_constant(fact.right)):
            continue
        if found[2] != unit and dimension(Unit(found[2])) == LENGTH:
            value = Style().result(exactly(fact.right), False, 0, last=False)
            changes.append(f"{found[1]} {value} {unit}{found[3]}")
    if changes:
        yield Step(listed(list(dict.fromkeys(changes))), f"changing to {unit}")


def _gathered(assumed: list[Step]) -> Iterator[Step]:
    """One step for all the assumptions of a sort."""
    for reason, group in groupby(
        assumed, key=lambda step: "".join(step.reason.partition(_ALSO)[:2])
    ):
        steps = list(group)
        others = " or ".join(step.reason.partition(_ALSO)[2] for step in steps) * (_ALSO in reason)
        yield Step(_together([step.statement for step in steps]), reason + others)


def _together(statements: list[str]) -> str:
    """Statements in a list, with all that is tangent to one circle said at once.

    >>> _together(["AB is tangent to ⊙O", "AB ⊥ BC", "⊙O is tangent to ⊙Q"])
    'AB and ⊙Q are tangent to ⊙O; AB ⊥ BC'
    """
    pairs = [text.split(_TOUCHES) for text in statements if _TOUCHES in text]
    groups = []
    while counts := Counter(name for pair in pairs for name in pair if name.startswith("⊙")):
        circle = max(counts, key=counts.__getitem__)
        if counts[circle] == 1:
            break
        others = [pair[pair[0] == circle] for pair in pairs if circle in pair]
        groups.append(f"{listed(others)} are tangent to {circle}")
        pairs = [pair for pair in pairs if circle not in pair]
    rest = [text for text in statements if _TOUCHES not in text or text.split(_TOUCHES) in pairs]
    return "; ".join([*groups, listed(rest)] if rest else groups)


def _spelt(text: str, letters: Mapping[str, str]) -> str:
    """The text in capitals, with segments, angles and outlines spelt from their earliest letter.

    >>> _spelt("area(P1P2P3P4) = P2P3 × sin ∠P1P2P3", dict(P1="C", P2="B", P3="A", P4="D"))
    'area(ABCD) = AB × sin ∠ABC'
    """

    def respelt(match: re.Match[str]) -> str:
        names = tuple(letters.get(name, name) for name in _NAME.findall(match[2]))
        kind = (
            "polygon" if match[1].startswith(("area", "perimeter", *_OF_A_POLYGON)) else "segment"
        )
        is_free = kind == "polygon" or (match[1], len(names)) in (("", 2), ("∠", 3))
        is_ours = match[1] in _OF_A_POLYGON or any(
            name in letters for name in _NAME.findall(match[2])
        )
        return match[1] + "".join(
            canonical(Part(kind, names)).names if is_free and is_ours else names
        )

    return _RUN.sub(respelt, text)


def _letters(
    posed: Problem, built: Construction, additions: Additions, used: list[str]
) -> dict[str, str]:
    """A capital for each of the `used` names that is of our own making."""
    problem, free = built.problem, free_letters(posed)
    points = {
        *problem.points,
        *(built.resolved.points if built.resolved else ()),
        *additions.points,
    }
    spoken = " ".join(str(given.fact) for given in problem.facts) + f" {problem.goal}"
    own = (problem.points.keys() | set(COINED.findall(spoken))) - problem.unlabelled
    coined = [name for name in dict.fromkeys(used) if name in (points | problem.unlabelled) - own]
    # A shape with some of its corners lettered looks wrong without the others.
    shapes = built.resolved.polygons if built.resolved else ()
    corners = [name for shape in shapes if not set(shape).isdisjoint(coined) for name in shape]
    coined += [name for name in dict.fromkeys(corners) if name in free and name not in coined]
    letters = {name: free[name] for name in coined if name in free and free[name] not in points}
    in_use = capitals_in_use(posed)
    for name in coined:
        if name not in letters:
            taken = {*points, *in_use, *free.values(), *letters.values()}
            letters[name] = spare_letter(taken, _USUAL.get(name[0], ""))
    return letters
