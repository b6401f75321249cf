"""Put a figure, a question and the user's own facts together as problems, one for each goal."""

from __future__ import annotations

import math
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import reduce
from operator import or_
from typing import NamedTuple

from geotrace.algebra.expression import (
    Expression,
    Measure,
    Number,
    Operation,
    Part,
    Unit,
    Unknown,
    apply,
    evaluate,
    is_constant,
    substitute,
    walk,
)
from geotrace.algebra.records import replace
from geotrace.algebra.units import bare
from geotrace.errors import FactError
from geotrace.figure.drawing import Drawing
from geotrace.figure.facts import (
    Equation,
    Fact,
    parts_of,
    same_quantity,
    sides_of,
    stated_value,
    with_sides,
)
from geotrace.figure.figure import Figure
from geotrace.figure.lettering import free_letters, renamed
from geotrace.figure.problem import Given, Problem
from geotrace.figure.statement import facts_in
from geotrace.language.cases import MOST_CASES, cases, placeholders
from geotrace.language.conversion import Units, in_the_unit_of
from geotrace.language.discourse import Goal
from geotrace.language.implied_pi import implied_pi
from geotrace.language.instructions import Instructions
from geotrace.language.pictured import problem_of
from geotrace.language.question import read_facts, read_question
from geotrace.language.reading import Reading
from geotrace.language.wording import name_of_goal, short_words, worded

_GIVEN = "What is asked for was taken to be one of the things that are given."
_SELF_SAME = "Two quantities that are compared were taken to be the same one."


@dataclass(frozen=True)
class Task:
    """A problem, and how to write its answer: by what `name`, in what `unit`, how rounded.

    `label` is that of its part. `is_count` says that only a whole number makes sense, and
    `overridden` are the question's facts that a user's have replaced. A claim that only gives a
    quantity its value is `stated` too.
    """

    problem: Problem
    name: str = ""
    unit: str | None = None
    instructions: Instructions = Instructions()
    label: str = ""
    is_count: bool = False
    overridden: tuple[str, ...] = ()
    rounds_down: bool = False
    part: int = 0
    stated: StatedValue | None = None


@dataclass(frozen=True)
class StatedValue:
    """The task of `finding` a quantity, and the `value` that it is claimed to have, in that task's
    unit. Where no rounding is stated, `places` are those of a decimal."""

    finding: Task
    value: float
    places: int | None = None


class _Claims(NamedTuple):
    part: int
    facts: tuple[Fact, ...]


def pose(
    figure: Figure | None, question: str, facts: Iterable[str] = (), deadline: float = math.inf
) -> Problem:
    """The first problem that a question asks of a figure."""
    return set_tasks(figure, question, facts, deadline)[0].problem


def set_tasks(
    figure: Figure | None, question: str, facts: Iterable[str] = (), deadline: float = math.inf
) -> list[Task]:
    """A task for each thing that a question asks. Each of `facts` adds or corrects one."""
    return tasks_of(read_question(question, figure, deadline), figure, facts, deadline)


def tasks_of(
    reading: Reading, figure: Figure | None, facts: Iterable[str] = (), deadline: float = math.inf
) -> list[Task]:
    """As `set_tasks`, for a question that has been read."""
    texts = [facts] if isinstance(facts, str) else facts
    own = [Given(fact, "user") for text in texts for fact in read_facts(text, figure, deadline)]
    if figure and not reading.sketch:
        drawn = problem_of(figure, keep_units=True)
    else:
        drawn = Problem(points=reading.sketch, lines=reading.runs, is_sketch=bool(reading.sketch))
    requests: list[Goal | _Claims] = [*reading.goals, *_claims(reading)]
    requests = requests or [_Claims(len(reading.parts), ())]
    if own and (drawn.unlabelled or reading.invented):
        letters = free_letters(_task(reading, drawn, (), requests[0]).problem)
        points = {letter: name for name, letter in letters.items()}
        own = [replace(given, fact=renamed(given.fact, points)) for given in own]

    def task(request: Goal | _Claims, told: Instructions | None = None) -> Task:
        caveats = _unexplained(figure, reading, own, request if isinstance(request, Goal) else None)
        caveats += _stray_letters(reading, drawn, own)
        return _task(reading, replace(drawn, caveats=caveats), own, request, told)

    return [
        replace(task(each), stated=_stated(reading, each, task))
        if isinstance(each, _Claims)
        else task(each)
        for each in requests
    ]


def _claims(reading: Reading) -> Iterator[_Claims]:
    """The claims of a part share a proof, but a value that may be rounded is shown by itself."""
    for part in dict.fromkeys(reading.claim_parts):
        own = [c for c, at in zip(reading.claims, reading.claim_parts, strict=True) if at == part]
        values = [
            c for c in own if (value := stated_value(c)) and _rounding(reading, part, value[1])
        ]
        if others := tuple(claim for claim in own if claim not in values):
            yield _Claims(part, others)
        yield from (_Claims(part, (claim,)) for claim in values)


def _rounding(reading: Reading, part: int, value: Expression) -> tuple[Instructions, bool] | None:
    """How a claimed value may have been rounded, and whether the question says that it was."""
    said = reading.instructions
    told = said[min(part, len(said) - 1)].of_claim or said[0].of_claim
    if told and told.rounds:
        return told, True
    digits = _without_unit(value)[0]
    digits = digits.args[0] if isinstance(digits, Operation) and digits.op == "neg" else digits
    if isinstance(digits, Number) and (told or digits.value in reading.places):
        return Instructions(places=reading.places.get(digits.value, 0)), told is not None
    return None


def _without_unit(value: Expression) -> tuple[Expression, Expression | None]:
    match value:
        case Operation("*", (size, Unit() as unit)):
            return size, unit
    return value, None


def _stated(
    reading: Reading, claims: _Claims, task: Callable[[Goal, Instructions], Task]
) -> StatedValue | None:
    if len(claims.facts) != 1 or not (sides := stated_value(claims.facts[0])):
        return None
    quantity, value = sides
    rounding, is_said = _rounding(reading, claims.part, value) or (Instructions(), False)
    size, own_unit = _without_unit(value)
    unit = rounding.unit or own_unit
    finding = task(
        Goal(quantity, claims.part, unit), rounding if is_said else Instructions(exact=True)
    )
    try:
        claimed = evaluate(bare(apply("/", value, unit) if unit and own_unit else size, {}))
    except (FactError, ArithmeticError):
        return None
    return StatedValue(finding, claimed, None if is_said else rounding.places)


def _unexplained(
    figure: Figure | None, reading: Reading, own: Sequence[Given], goal: Goal | None
) -> tuple[str, ...]:
    """What the picture holds that was not read, where it could bear on the goal.

    A measure whose number the question or the user gives has been accounted for. No line
    changes the area of a circle, or of a shape in solid lines that the question names by letters.
    """
    facts = [*reading.facts, *(given.fact for given in own)]
    told = {str(node) for fact in facts for side in sides_of(fact) for node in walk(side)}
    nodes = walk(goal.value) if goal else ()
    sized = [n.args[0] for n in nodes if isinstance(n, Measure) and n.kind in ("area", "perimeter")]
    is_solid = figure is not None and not any(line.dashed for line in figure.segments)
    is_outlined = any(
        part.kind != "circle"
        and not (is_solid and part.points and reading.letters >= {*part.points})
        for part in sized
    )
    return tuple(
        f"In the picture, {each}."
        for each in (figure.unread if figure else ())
        if (each.kind == "measure" and not _is_accounted_for(each.text, told, goal))
        or (each.kind != "measure" and is_outlined)
    )


def _is_accounted_for(text: str, told: set[str], goal: Goal | None) -> bool:
    """Whether unplaced writing repeats numbers that were told, or is a letter of no use."""
    if len(text) == 1 and text.isalpha() and goal and text not in told:
        return not any(isinstance(node, Unknown) for node in walk(goal.value))
    return told.issuperset(re.findall(r"[\d.]+", text) or "?")


def _stray_letters(reading: Reading, drawn: Problem, own: Sequence[Given]) -> tuple[str, ...]:
    """Doubts about the user's measures whose points are neither in a fully lettered picture, nor
    spoken of in the question, nor placed by another of the user's facts."""
    if not own or not drawn.points or drawn.is_sketch or drawn.unlabelled:
        return ()
    measures = [given.fact for given in own if stated_value(given.fact)]
    others = [*reading.facts, *reading.claims, *(g.fact for g in own if g.fact not in measures)]
    items = [*others, *(goal.value for goal in reading.goals)]
    known = {*drawn.points, *(n for item in items for part in parts_of(item) for n in part.points)}
    return tuple(
        f"The picture has no point {name}, of which “{fact}” speaks; it has "
        f"{', '.join(drawn.points)}."
        for fact in measures
        for name in dict.fromkeys(n for part in parts_of(fact) for n in part.points)
        if name not in known
    )


def _task(
    reading: Reading,
    drawn: Problem,
    own: Sequence[Given],
    request: Goal | _Claims,
    rounding: Instructions | None = None,
) -> Task:
    part = request.part
    goal, claims = (request, ()) if isinstance(request, Goal) else (None, request.facts)
    # What is said after the last part's question, such as how to round, is said of them all.
    said = reading.instructions
    told = reduce(
        or_, [replace(said[-1], unit=None, exact=False), said[0], said[min(part, len(said) - 1)]]
    )
    if rounding:
        told = replace(told, places=None, figures=None, unit=None) | rounding
    denied = [fact for text in drawn.rulings.denied for fact in facts_in(text, keep_units=True)]
    read = [
        *(
            Given(fact, "question", reason=reading.reasons.get(fact, ""))
            for fact in _facts_of_part(reading, part)
        ),
        *(
            Given(fact, "assumed", reason=reading.reasons.get(fact, ""))
            for fact in reading.assumed
            if fact not in denied
        ),
        *drawn.facts,
    ]
    drawing = Drawing(drawn)
    corrections = [by_rays(drawing, given.fact) for given in own]
    kept: dict[Fact, Given] = {}
    overridden = []
    for given in read:
        if not any(same_quantity(by_rays(drawing, given.fact), new) for new in corrections):
            kept.setdefault(given.fact, given)
        elif given.origin == "question" and by_rays(drawing, given.fact) not in corrections:
            overridden.append(worded(given.fact, reading))
    givens = [*kept.values(), *(_with_its_unit(drawing, given, read) for given in own)]
    if told.pi is None and not (told.rounds or told.exact or claims):
        told = replace(told, pi=implied_pi(given.fact for given in givens))
    name = name_of_goal(goal.value, reading) if goal else ""
    units = Units([given.fact for given in givens], goal, told, name)
    problem = replace(
        drawn,
        facts=tuple(replace(g, worded=worded(g.fact, reading)) for g in givens),
        goal=units.asked(goal.value) if goal else None,
        claims=claims,
        unlabelled=drawn.unlabelled | set(reading.invented),
        unread=reading.unread,
        is_described=reading.describes_picture,
        caveats=(*drawn.caveats, *reading.caveats, *units.caveats),
        extreme=goal.extreme if goal else None,
        whole=reading.whole,
        notches=reading.notches,
        unit=units.length,
        pi=told.pi,
        method=told.method,
    )
    return Task(
        _in_cases(problem, reading, units),
        name,
        units.of_answer,
        told,
        reading.parts[part - 1][0] if part else "",
        goal is not None and goal.value in reading.counted,
        tuple(overridden),
        reading.rounds_down,
        part,
    )


def _with_its_unit(drawing: Drawing, correction: Given, read: Sequence[Given]) -> Given:
    fact = correction.fact
    for given in read:
        if same_quantity(by_rays(drawing, given.fact), by_rays(drawing, correction.fact)):
            fact = in_the_unit_of(fact, given.fact)
    return replace(correction, fact=fact)


def _facts_of_part(reading: Reading, part: int) -> list[Fact]:
    """A part has the facts of those before it, unless it says otherwise."""
    starts = [0, *(start for _, start in reading.parts), len(reading.facts)]
    if not part:
        return list(reading.facts)
    own = reading.facts[starts[part] : starts[part + 1]]
    earlier = reading.facts[starts[1] : starts[part]]
    unchanged = [old for old in earlier if not any(same_quantity(old, new) for new in own)]
    return [*reading.facts[: starts[1]], *unchanged, *own]


def _in_cases(problem: Problem, reading: Reading, units: Units) -> Problem:
    """The problem with bare numbers, and with a case for each way to fill its slots."""
    expressions = [side for given in problem.facts for side in sides_of(given.fact)]
    claimed = [side for claim in problem.claims for side in sides_of(claim)]
    found = placeholders([*expressions, *claimed, *filter(None, [problem.goal])])
    filled = []
    for assignment, order in cases(
        found, reading.mentioned, {node for each in expressions for node in walk(each)}
    ):

        def fill(value: Expression, to: Mapping[Expression, Expression] = assignment) -> Expression:
            return units.bare(substitute(value, lambda leaf: to.get(leaf, leaf)))

        facts = [
            replace(
                given,
                fact=with_sides(given.fact, fill),
                alternatives=tuple(with_sides(other, fill) for other in given.alternatives),
            )
            for given in problem.facts
        ]
        facts += [Given(fact, "question") for fact in order]
        goal = problem.goal and fill(problem.goal)
        words = short_words(
            {
                fill(value): label
                for value, label in reading.labels.items()
                if all(p in assignment for p in placeholders([value]))
            }
        )
        caveats = (*problem.caveats, *[_SELF_SAME] * _compares_with_itself(goal))
        caveats += (_GIVEN,) * any(
            _gives(each, goal) and _is_quoted(was.fact, reading)
            for each, was in zip(facts, problem.facts, strict=False)
        )
        case = replace(problem, facts=tuple(facts), goal=goal, words=words, caveats=caveats)
        filled.append(replace(case, claims=tuple(with_sides(c, fill) for c in problem.claims)))
    if not 0 < len(filled) <= MOST_CASES:
        unread = (*problem.unread, "which side or angle is which")
        return replace(problem, facts=(), goal=None, claims=(), unread=unread)
    return replace(filled[0], cases=tuple(filled)) if len(filled) > 1 else filled[0]


def _gives(given: Given, goal: Expression | None) -> bool:
    """Whether the question gives the goal a value, under another name."""
    fact = given.fact
    is_stated = isinstance(fact, Equation) and fact.left == goal and is_constant(fact.right)
    return is_stated and given.origin == "question" and given.worded != str(fact)


def _is_quoted(fact: Fact, reading: Reading) -> bool:
    """Whether a fact's value is one of the question's own, as against one that was worked out."""
    nodes = [node for side in sides_of(fact)[1:] for node in walk(side)]
    numbers = {node.value for node in nodes if isinstance(node, Number)}
    is_a_difference = any(isinstance(node, Operation) and node.op == "-" for node in nodes)
    return bool(numbers) and numbers <= reading.numbers and not is_a_difference


def _compares_with_itself(goal: Expression | None) -> bool:
    steps = (node for node in (walk(goal) if goal else ()) if isinstance(node, Operation))
    return any(s.op in "-/" and s.args[1:] == s.args[:1] and not is_constant(s) for s in steps)


def by_rays(drawing: Drawing, fact: Fact) -> Fact:
    """The fact with each angle named by the far ends of its rays, so that an angle has one name."""

    def rename(leaf: Expression) -> Expression:
        if not (isinstance(leaf, Measure) and leaf.kind == "angle" and leaf.args[0].points):
            return leaf
        names = leaf.args[0].names
        vertex = names[len(names) // 2]
        rays = drawing.rays(vertex)
        ends = [ray[-1] for ray in rays if len(names) == 1 or {names[0], names[2]} & set(ray)]
        if len(ends) != 2:
            return leaf
        return Measure("angle", (Part("angle", (ends[0], vertex, ends[1])),))

    if isinstance(fact, Equation):
        return Equation(substitute(fact.left, rename), substitute(fact.right, rename))
    return fact
