"""Write answers as they are asked for: named, rounded, with units, and part by part."""

from __future__ import annotations

import math
import re
from collections.abc import Sequence
from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction

from geotrace.algebra.expression import Expression, Measure, Number, Operation
from geotrace.algebra.records import replace
from geotrace.figure.lettering import COINED, free_letters, lettered
from geotrace.figure.problem import REST_PERIMETER, Problem
from geotrace.language.instructions import Instructions
from geotrace.language.posing import Task
from geotrace.solver.derivation.narration import ARITHMETIC
from geotrace.solver.derivation.printing import in_fractions, is_in_decimals, outside_brackets
from geotrace.solver.derivation.vocabulary import as_spoken
from geotrace.solver.solution import ListedFact, Solution, Step

# Unless the question says otherwise, a decimal has this many significant figures.
FIGURES = 6

# A step's decimal is within this share of the value that it shows.
SHOWN = 1e-4

# A count is whole if it is this near to a whole number.
WHOLE = 1e-6

_WEAKEST_FIRST = ("unsolved", "unverified", "verified", "proved")

# A question that is read, by whether there is a drawing and whether things have no letters.
_EXAMPLES = {
    (False, False): "In △ABC, AB = 5 and BC = 12. ∠B = 90°. Find AC.",
    (False, True): "A rectangle has length 8 cm. Its width is 5 cm. Find its area.",
    (True, False): "AB ∥ CD. ∠ABC = 40°. Find x.",
    (True, True): "The figure is a parallelogram. Find its area.",
}
_STORY = (
    "A ladder 5 m long leans against a wall. Its foot is 3 m from the wall. How high does it reach?"
)

_BEFORE_THE_NUMBER = tuple("$£€₹₦")
_PRICES = (*_BEFORE_THE_NUMBER, "yuan", "cents")
_BY_ORDER = re.compile(
    r"(?:^|(?<=, so ))"
    r"((first|second|third|fourth|fifth|sixth) (side|leg|angle)|(side|interior angle) \d)"
    r" = (?=[A-Z∠(])"
)
# A rule in a polygon's number of sides, being worked out and not solved.
_COUNT = re.compile(r"\(?n [×−](?!.*, so )")
_CORNERS = "each cut corner takes away two edges, and leaves two new ones of the same lengths"
_ARITHMETIC_SIGN = re.compile(r"[-+×/^]|\d[A-Za-z∠]")


def written(task: Task, solution: Solution) -> Solution:
    """A task's solution with its `text`, `unit` and `label`."""
    notes = [
        ListedFact(f"{fact} is replaced by the user's fact", "user") for fact in task.overridden
    ]
    solution = replace(solution, facts=(*solution.facts, *notes), label=task.label or None)
    if solution.reason:
        solution = replace(solution, reason=_in_own_words(solution.reason, task.problem))
    if solution.answer is None:
        return _with_advice(task, solution)
    if task.is_count and abs(solution.answer - round(solution.answer)) > WHOLE:
        solution = _in_whole_pieces(solution, task.rounds_down)
    assert solution.answer is not None
    exact = solution.exact
    if exact and not task.instructions.exact and is_in_decimals(task.problem):
        exact = None
    told = task.instructions
    exact = in_fractions(exact) if exact and not is_in_decimals(task.problem) else exact
    if not is_in_decimals(task.problem) and (fraction := _as_fraction(task, exact)):
        exact, told = fraction, replace(told, exact=True)
    unit, value = task.unit or "", rounded(solution.answer, exact, told)
    if unit and (" + " in value or " - " in value):
        value = f"({value})"
    if unit in _BEFORE_THE_NUMBER:
        value = unit + value
    else:
        value += unit if unit in ("", "°", "%") else f" {unit}"
    name = _as_other(_tidied(lettered(task.name, solution.letters)), task.problem)
    text, steps = (
        f"{name} = {value}" if name else value,
        _with_last_step(task, name, solution.steps),
    )
    if steps:
        last = _rounded_once(steps[-1].statement, solution.answer, told)
        last = _as_percentage(last) if unit == "%" else last
        steps = (*steps[:-1], replace(steps[-1], statement=last))
    return replace(solution, text=text, unit=task.unit, steps=steps)


def _tidied(name: str) -> str:
    """The name of what was asked, as a teacher would write it.

    >>> [_tidied(name) for name in ("PS^2", "smallest side", "first side length", "side 1")]
    ['PS²', 'shortest side', 'side length', '']
    >>> [_tidied(name) for name in ("length(arc PA)", "distance(P, AD)")]
    ['length of arc PA', 'distance from P to AD']
    """
    name = re.sub(r"^length\((arc \w+)\)$", r"length of \1", name)
    name = re.sub(r"^distance\((\w+), (\w+)\)$", r"distance from \1 to \2", name)
    if re.fullmatch(r"(side|interior angle) \d", name):
        return ""
    return as_spoken(name.replace("^2", "²")).replace("first side length", "side length")


def _as_other(name: str, problem: Problem) -> str:
    """The second of two sides or angles, of which the first is given, is the other."""
    order, _, noun = name.partition(" ")
    orders = {word.split()[0] for word in problem.words.values() if word.endswith(f" {noun}")}
    is_other = order == "second" and noun in ("side", "leg", "angle")
    return f"other {noun}" if is_other and orders == {"first", "second"} else name


def _rounded_once(statement: str, answer: float, told: Instructions) -> str:
    """A last step with enough digits that rounding it as asked gives the answer.

    >>> _rounded_once("C ≈ 18.85 m", 18.849556, Instructions(places=1))
    'C ≈ 18.8496 m'
    """
    found = re.search(r"≈ (\d+\.\d+)[^\d=≈]*$", statement)
    if not found or told.places is None and told.figures is None:
        return statement
    if not math.isclose(float(found[1]), answer, rel_tol=SHOWN):
        return statement
    texts = (found[1], *(f"{answer:.{figures}g}" for figures in range(FIGURES, 13)))
    text = next(t for t in texts if rounded(float(t), None, told) == rounded(answer, None, told))
    return statement[: found.start(1)] + text + statement[found.end(1) :]


def _as_percentage(statement: str) -> str:
    """A share that is multiplied by 100, with the sign on every side of the equation.

    >>> _as_percentage("100 × (a/b) = 100 × (3/4) = 75%")
    '(a/b) × 100% = (3/4) × 100% = 75%'
    """
    parts = re.split(r"( [=≈] )", statement)
    for place, part in list(enumerate(parts))[::2]:
        if outside_brackets(part) in ("100 × ", " × 100"):
            parts[place] = part.removeprefix("100 × ").removesuffix(" × 100") + " × 100%"
        elif re.fullmatch(r"−?[\d./]+%?", part):
            parts[place] = (f"({part})" if "/" in part else part.removesuffix("%")) + "%"
        elif re.search(r"\d", part):
            return statement
    return "".join(parts) if "× 100%" in "".join(parts) else statement


def _with_last_step(task: Task, name: str, steps: tuple[Step, ...]) -> tuple[Step, ...]:
    """The last step calls what it finds by the answer's name, and has its unit."""
    if not steps:
        return steps
    if name == REST_PERIMETER and getattr(task.problem.goal, "kind", "") == "perimeter":
        value = re.split(" [=≈] ", steps[-1].statement)[-1]
        return (*steps, Step(f"{name} = {value}", _CORNERS))
    if steps[-1].reason != ARITHMETIC:
        statement = _BY_ORDER.sub(f"{name} = " * bool(name), steps[-1].statement)
        if name and _COUNT.match(statement) and not _ARITHMETIC_SIGN.search(name):
            statement = f"{name} = {statement}"
        statement += "°" * (task.unit == "°" and not name and statement[-1].isdigit())
        return (*steps[:-1], replace(steps[-1], statement=statement))
    statement, reason, unit = steps[-1].statement, ARITHMETIC, task.unit or ""
    measured_in = unit.rstrip("²")
    worked_in = task.problem.unit or measured_in
    if _is_scaled(task.problem.goal) and worked_in != measured_in and unit not in ("", *_PRICES):
        before = worked_in + unit.removeprefix(measured_in)
        statement, reason = statement.partition(" = ")[2], f"changing {before} to {unit}"
    if name and not _ARITHMETIC_SIGN.search(name) and name not in statement.split(" = "):
        statement = f"{name} = {statement}"
    if unit and unit not in _BEFORE_THE_NUMBER and not statement.endswith((unit, "°")):
        statement += unit if unit in "°%" else f" {unit}"
    return (*steps[:-1], Step(statement, reason))


def _is_scaled(goal: Expression | None) -> bool:
    """Whether a goal is one length or area, multiplied or divided by a number."""
    match goal:
        case Operation("*" | "/", (Measure(), Number()) | (Number(), Measure())):
            return True
    return False


def _as_fraction(task: Task, exact: str | None) -> str | None:
    """One measure over another as a fraction, though its decimal ends."""
    match task.problem.goal:
        case Operation("/", (Measure(), Measure())) if exact and re.fullmatch(r"\d+\.\d+", exact):
            return str(Fraction(exact))
    return None


def _in_own_words(text: str, problem: Problem) -> str:
    """A text with "the width", or else with letters, for what the reader has named itself."""
    named = {str(value): word for value, word in problem.words.items() if COINED.search(str(value))}
    for name in sorted(named, key=len, reverse=True):
        text = re.sub(rf"(?<![\w∠△]){re.escape(name)}(?!\w)", f"the {named[name]}", text)
    return lettered(text[0].upper() + text[1:] if named else text, free_letters(problem))


def _with_advice(task: Task, solution: Solution) -> Solution:
    """Suggest a wording that works, where some words were not understood."""
    if not task.problem.unread and task.problem.goal is not None or task.problem.claims:
        return solution
    example = _EXAMPLES[bool(task.problem.points), bool(task.problem.unlabelled)]
    example = _STORY if task.problem.is_sketch else example
    return replace(solution, reason=f"{solution.reason} Try one fact to a sentence: “{example}”")


def _in_whole_pieces(solution: Solution, rounds_down: bool) -> Solution:
    """Enough whole tiles to cover a floor, or as many whole squares as can be cut."""
    assert solution.answer is not None
    count = float(math.floor(solution.answer) if rounds_down else math.ceil(solution.answer))
    reason = (
        f"{solution.answer:.6g} was rounded {'down' if rounds_down else 'up'} to a whole number."
    )
    reason = " ".join(filter(None, [solution.reason, reason]))
    return replace(
        solution,
        answer=count,
        exact=None,
        program=None,
        numbers=(),
        status="unverified",
        reason=reason,
    )


def rounded(value: float, exact: str | None, told: Instructions) -> str:
    """A value as it is to be written.

    >>> rounded(11.4018, None, Instructions(places=2))
    '11.40'
    >>> rounded(1234.5, None, Instructions(figures=3))
    '1230'
    """
    decimal = Decimal(f"{value:.12g}")
    if told.places is None and told.figures is None:
        is_short = decimal == Decimal(f"{value:.{FIGURES}g}")
        if exact and (told.exact or not is_short and told.pi is None and len(exact) < 12):
            return exact
        return f"{Decimal(f'{value:.{max(FIGURES, decimal.adjusted() + 1)}g}'):f}"
    places = told.places if told.figures is None else told.figures - 1 - decimal.adjusted()
    assert places is not None
    if decimal.adjusted() + places > 20:
        return f"{decimal:f}"
    return f"{decimal.quantize(Decimal(f'1e{-places}'), ROUND_HALF_UP):f}"


def together(tasks: Sequence[Task], solutions: Sequence[Solution]) -> Solution:
    """One solution for a question's parts: the first value asked for, and the weakest status."""
    if len(solutions) == 1:
        return solutions[0]
    labels = [task.label for task in tasks]
    parts = tuple(
        replace(
            solution,
            label=task.label
            if labels.count(task.label) == 1 and task.label
            else " ".join(filter(None, [task.label, task.name or str(number)])),
        )
        for number, (task, solution) in enumerate(zip(tasks, solutions, strict=True), 1)
    )
    first = parts[0]
    parts = tuple(parts[i] for i in sorted(range(len(tasks)), key=lambda i: tasks[i].part))
    weakest = min(parts, key=lambda part: _WEAKEST_FIRST.index(part.status))
    reason = weakest.reason and f"({weakest.label}) {weakest.reason}"
    return replace(first, parts=parts, label=None, status=weakest.status, reason=reason)
