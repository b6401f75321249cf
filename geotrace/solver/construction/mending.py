"""Mend a problem that is open, by assuming what is drawn, or impossible, by doubting a fact."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from geotrace.algebra.budget import Budget
from geotrace.algebra.expression import Measure, Number, number, walk
from geotrace.figure.drawing import Drawing
from geotrace.figure.facts import Equation, Fact, Relation, parts_of, same_quantity, sides_of
from geotrace.figure.problem import Given, Problem, Run
from geotrace.figure.statement import facts_in
from geotrace.solver.checking.check import holds
from geotrace.solver.construction import assumptions
from geotrace.solver.construction.building import build
from geotrace.solver.construction.outcome import Outcome
from geotrace.solver.resolving.lowering import named_parts
from geotrace.solver.resolving.misfit import misfit
from geotrace.solver.resolving.naming import corrections
from geotrace.solver.resolving.parts import angle_naming

# Each other reading that is taken must bend the drawing this much less than the first one did.
SECOND_READING = 0.06
# The price of facts that hold only roughly, in the same units.
INEXACT = 0.04
# Problems are set so that their answers are positive, and most often round.
UNROUND, UNROUND_MENDED, NOT_POSITIVE = 0.06, 0.25, 0.3
# A reading that the question's own words bear out leads any other by this much.
MISPLACED = 1.0
MAX_ASSUMPTIONS = 14
MAX_MOVES = 3
MAX_BENDS = 4


@dataclass(frozen=True)
class Attempt:
    """One reading as built, with the price of the liberties that it takes."""

    outcome: Outcome
    price: float = 0.0
    assumed: tuple[str, ...] = ()
    caveats: tuple[str, ...] = ()

    @property
    def rank(self) -> tuple[bool, bool, float]:
        outcome = self.outcome
        price = self.price + outcome.strain + INEXACT * (not outcome.is_exact)
        if outcome.value is not None:
            unround = UNROUND_MENDED if self.caveats else UNROUND
            price += unround * (abs(math.remainder(outcome.value, 0.5)) > 1e-6)
            price += NOT_POSITIVE * (outcome.value < 1e-6)
        return outcome.value is None, outcome.state != "open", price

    def then(self, outcome: Outcome, price: float = 0.0, caveat: str = "") -> Attempt:
        caveats = (*self.caveats, caveat) if caveat else self.caveats
        return Attempt(outcome, self.price + price, self.assumed, caveats)


def _assuming(problem: Problem, facts: Iterable[Fact]) -> Problem:
    return replace(problem, facts=(*problem.facts, *(Given(fact, "assumed") for fact in facts)))


def without(problem: Problem, *dropped: Given) -> Problem:
    return replace(problem, facts=tuple(given for given in problem.facts if given not in dropped))


def _fewest(start: Outcome, candidates: list[Fact], budget: Budget) -> tuple[Outcome, list[Fact]]:
    """Assume candidates in turn until the goal is fixed, then take back those not needed."""
    outcome, tried = start, 0
    taken: list[Fact] = []
    candidates = [fact for fact in candidates if not _is_implied(fact, start)]
    if len(candidates) > 2:
        everything = build(_assuming(start.problem, candidates), budget, thorough=False)
        if everything.state == "open" and everything.is_exact:
            return start, []
    for fact in candidates:
        if _is_implied(fact, outcome) or (tried := tried + 1) > MAX_ASSUMPTIONS:
            continue
        trial = build(_assuming(start.problem, [*taken, fact]), budget)
        if trial.state in ("open", "determined") and trial.error < max(3 * start.error, 5e-3):
            outcome, taken = trial, [*taken, fact]
        if outcome.value is not None:
            break
    for fact in taken[-2::-1] if outcome.value is not None else ():
        fewer = [other for other in taken if other != fact]
        trial = build(_assuming(start.problem, fewer), budget)
        if trial.value is not None:
            outcome, taken = trial, fewer
    return outcome, taken


def _is_implied(fact: Fact, outcome: Outcome) -> bool:
    is_checkable = not isinstance(fact, Relation) or fact.kind in ("parallel", "perpendicular")
    return is_checkable and all(misfit(fact, spots) < 1e-4 for _, spots in outcome.variants)


def overrules(mended: Attempt, old: Attempt) -> bool:
    """Whether a mend leaves out a firm fact, or assumes one that the user removed."""
    before, after = old.outcome, mended.outcome
    had, has = (sum(g.origin == "picture" for g in each.problem.facts) for each in (before, after))
    if before.problem.rulings.firm and (has < had or not after.problem.points):
        return True
    assumed = [g.fact for g in after.problem.facts if g.origin == "assumed"]
    assumed = [fact for fact in assumed if Given(fact, "assumed") not in before.problem.facts]
    for text in after.problem.rulings.denied if assumed else ():
        for fact in facts_in(text):
            names = {name for part in parts_of(fact) for name in part.points}
            is_placed = all(spots.keys() >= names for _, spots in before.variants + after.variants)
            if any(same_quantity(fact, other) for other in assumed) or (
                is_placed and _is_implied(fact, after) and not _is_implied(fact, before)
            ):
                return True
    return False


def _with_drawn_incidences(attempt: Attempt, budget: Budget) -> Iterator[Attempt]:
    if attempt.outcome.state == "open" and attempt.outcome.problem.points:
        candidates = assumptions.incidences(attempt.outcome.problem)
        outcome, taken = _fewest(attempt.outcome, candidates, budget)
        if outcome.value is not None:
            rest = [fact for fact in candidates if fact not in taken]
            yield attempt.then(_with_every_touch(outcome, rest, budget))


def _with_every_touch(outcome: Outcome, rest: list[Fact], budget: Budget) -> Outcome:
    """A few tangents fix a row of circles, but its working goes by all that are drawn."""
    built = outcome.resolved
    if built is None or len(outcome.problem.circles) < 2:
        return outcome
    touches = [
        f for f in rest if getattr(f, "kind", "") in ("tangent", "incircle") and holds(f, built)
    ]
    fuller = build(_assuming(outcome.problem, touches), budget) if touches else outcome
    return fuller if fuller.value is not None and fuller.is_exact else outcome


def _as_rectilinear(attempt: Attempt, budget: Budget) -> Iterator[Attempt]:
    """Books leave the right angles of an L shape, a frame or a running track unmarked."""
    problem = attempt.outcome.problem
    if attempt.outcome.state != "open" or not (square := assumptions.squared_up(problem)):
        return
    outcome = build(_assuming(problem, square), budget)
    if outcome.state == "open" and outcome.is_exact:
        outcome, _ = _fewest(
            outcome, assumptions.incidences(problem) + assumptions.in_line(problem), budget
        )
    if (
        outcome.value is None
        or not outcome.is_exact
        or not _needs_numbers(problem, outcome, budget)
    ):
        return
    caveat = "It rests on right angles that are drawn but neither marked nor stated."
    yield attempt.then(outcome, 0.0, "" if assumptions.is_rectilinear(problem) else caveat)


def _needs_numbers(problem: Problem, outcome: Outcome, budget: Budget) -> bool:
    """An answer that needs none of the problem's numbers would only be read off the drawing."""
    numbered = [given for given in problem.facts if _holds_a_number(given.fact)]
    return build(without(outcome.problem, *numbered), budget).value is None


def _with_lost_marks(attempt: Attempt, budget: Budget) -> Iterator[Attempt]:
    """Assume what looks marked, where a mark or a clause may have gone unread."""
    problem = attempt.outcome.problem
    if attempt.outcome.state != "open" or not problem.points:
        return
    if not problem.may_lack_facts and not problem.unlabelled >= problem.points.keys():
        return  # A lettered figure whose facts were all read has simply been given too little.
    candidates = assumptions.incidences(problem) + assumptions.lost_marks(problem)
    outcome, taken = _fewest(attempt.outcome, candidates, budget)
    if outcome.value is not None and _needs_numbers(problem, outcome, budget):
        listed = "; ".join(map(str, taken))
        caveat = f"It rests on what is drawn but neither marked nor stated: {listed}."
        yield attempt.then(outcome, SECOND_READING * len(taken), caveat)


def _holds_a_number(fact: Fact) -> bool:
    sides = (fact.left, fact.right) if isinstance(fact, Equation) else ()
    return any(isinstance(node, Number) for side in sides for node in walk(side))


def _without_a_contradiction(attempt: Attempt, budget: Budget) -> Iterator[Attempt]:
    yield from _without_a_misreading(attempt, budget)
    yield from _by_one_kind(attempt, budget)
    yield from _with_a_bend(attempt, budget)


def _with_a_bend(attempt: Attempt, budget: Budget) -> Iterator[Attempt]:
    """Segments that meet almost in line may have been read as one line."""
    problem = attempt.outcome.problem
    if attempt.outcome.state != "impossible" or not problem.points:
        return
    inner = [name for run in problem.lines for name in run[1:-1]]
    for name in sorted(dict.fromkeys(inner), key=inner.count, reverse=True)[:MAX_BENDS]:
        lines: list[Run] = []
        for run in problem.lines:
            place = run.index(name) if name in run[1:-1] else 0
            lines += [run[: place + 1], run[place:]] if place else [run]
        outcome = build(replace(problem, lines=tuple(lines)), budget, thorough=False)
        caveat = (
            f"Straight lines through {name} contradict the facts, and were taken to bend there."
        )
        yield attempt.then(outcome, SECOND_READING, caveat)


def _without_a_misreading(attempt: Attempt, budget: Budget) -> Iterator[Attempt]:
    """Mend an impossible figure by doubting one thing that was read from the picture."""
    start, problem = attempt.outcome, attempt.outcome.problem
    if start.state not in ("impossible", "open") or start.is_exact or not problem.points:
        return
    outcome = build(problem, budget, rearrange=True)
    if outcome.value is not None:
        yield attempt.then(outcome, 0.0, "The facts do not fit the figure as it is arranged.")
    for given in problem.facts:
        if given.origin in ("picture", "assumed"):
            caveat = f"{given} contradicts the other facts, and was left out."
            outcome = build(without(problem, given), budget, thorough=False)
            mended = attempt.then(outcome, 0.0, caveat)
            if outcome.is_exact and _is_misplaced(given, problem):
                mended = attempt.then(outcome, -MISPLACED)
            yield mended
            yield from _with_drawn_incidences(mended, budget)


def _is_misplaced(read: Given, problem: Problem) -> bool:
    """Whether a picture's length is one that the question gives to more or less of the same line,
    and that the picture has nowhere else."""
    lengths = [g for g in problem.facts if _gives(g.fact, False) and g.origin != "assumed"]
    values = {given: sides_of(given.fact)[1] for given in lengths}
    twins = [given for given in lengths if given != read and values[given] == values.get(read)]
    if [given.origin for given in twins] != ["question"]:
        return False
    one, other = ({n for part in parts_of(g.fact) for n in part.names} for g in (read, *twins))
    along = ([name for name in run if name in one | other] for run in problem.lines)
    return any(len(names) == 3 and one & other in ({names[0]}, {names[2]}) for names in along)


def _by_one_kind(attempt: Attempt, budget: Budget) -> Iterator[Attempt]:
    """Textbooks reuse a figure for several exercises, with lengths and angles that cannot hold
    together. Answer from the measures of the goal's own kind, if those are enough."""
    problem = attempt.outcome.problem
    if attempt.outcome.state != "impossible" or not problem.points or problem.goal is None:
        return
    if any(given.origin == "user" for given in problem.facts):
        return
    for is_angle in (True, False):
        dropped = [given for given in problem.facts if _gives(given.fact, is_angle)]
        if dropped:
            listed = "; ".join(map(str, dropped))
            caveat = f"These contradict the other facts, and were left out: {listed}."
            outcome = build(without(problem, *dropped), budget, thorough=False)
            yield attempt.then(outcome, -SECOND_READING, caveat)


def _gives(fact: Fact, angle: bool) -> bool:
    """Whether a fact gives the size of one slanted angle, or else of one length."""
    if not isinstance(fact, Equation) or not isinstance(fact.left, Measure):
        return False
    kinds = ("angle", "arc") if angle else ("length",)
    return fact.left.kind in kinds and not any(parts_of(fact.right)) and fact.right != number(90)


def _with_letters_moved(attempt: Attempt, budget: Budget) -> Iterator[Attempt]:
    """A label may have been attached to the wrong point, or two labels exchanged."""
    frontier = [attempt]
    for _ in range(MAX_MOVES):
        old, frontier = frontier[0], []
        for problem, note in corrections(old.outcome.problem):
            moved = old.then(build(problem, budget, thorough=False), SECOND_READING)
            moved = moved if moved.outcome.value is None else _thoroughly(moved, problem, budget)
            frontier.append(replace(moved, assumed=(*moved.assumed, note)))
        yield from frontier
        if not frontier or any(moved.outcome.value is not None for moved in frontier):
            return


def _thoroughly(attempt: Attempt, problem: Problem, budget: Budget) -> Attempt:
    """An attempt that gave a value, once a second figure has been looked for."""
    outcome = build(problem, budget)
    if outcome.value is not None:
        return attempt.then(outcome)
    caveat = "With the letters so placed, the facts allow more than one figure."
    return attempt.then(attempt.outcome, caveat=caveat)


def _with_less_of_the_picture(attempt: Attempt, budget: Budget) -> Iterator[Attempt]:
    """Where the picture was badly read, trust only the points that the question names; failing
    that, trust none of it."""
    problem = attempt.outcome.problem
    if not problem.points:
        return
    read = [given for given in problem.facts if given.origin == "picture"]
    measures = [given for given in read if not angle_naming(given.fact)]
    firm = "; ".join(str(g) for g in measures if _holds_a_number(g.fact) and not g.alternatives)
    caveat = firm and f"These contradict the other facts or are no help, and were left out: {firm}."
    bare = without(problem, *measures)
    named = {name for part in named_parts(bare) for name in part.points} & problem.points.keys()
    alone = replace(without(problem, *read), points={}, lines=(), circles=(), dashed=(), regions=())
    outcome = build(alone, budget)
    if outcome.value is not None:
        if attempt.outcome.state == "impossible" and any(g.origin == "user" for g in bare.facts):
            caveat = caveat or "The picture contradicts the facts as corrected, and was set aside."
        if lost := "; ".join(str(g) for g in measures if not _bears_out(outcome, g)):
            caveat = caveat or f"The picture was set aside, and with it: {lost}."
        yield Attempt(outcome, caveats=(caveat,) if caveat else ())
    elif attempt.outcome.state == "impossible":
        points = {name: spot for name, spot in problem.points.items() if name in named}
        fewer = Drawing.of_placed(replace(bare, points=points, regions=())).problem
        for reading in (fewer, replace(fewer, circles=()), replace(fewer, circles=(), lines=())):
            outcome = build(reading, budget, thorough=False)
            if outcome.value is not None:
                doubt = "Some lines or circles as read contradict the facts, and were left out."
                yield attempt.then(outcome, 0.0, f"{doubt} {caveat}".strip())
                return


def _bears_out(outcome: Outcome, given: Given) -> bool:
    """Whether a figure that was built without a fact meets some reading of it all the same."""
    built = outcome.resolved
    return built is not None and any(
        {name for part in parts_of(fact) for name in part.points} <= built.points.keys()
        and holds(fact, built)
        for fact in (given.fact, *given.alternatives)
    )


# The mildest first: each is tried only if those before it gave no answer.
MENDS = (
    _with_drawn_incidences,
    _with_letters_moved,
    _without_a_contradiction,
    _with_less_of_the_picture,
    _as_rectilinear,
    _with_lost_marks,
)
