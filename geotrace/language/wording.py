"""Facts and goals in the question's own words, where its things have no letters."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping

from geotrace.algebra.expression import Expression, Measure, Operation, Unknown
from geotrace.algebra.units import DEGREES
from geotrace.figure.facts import Fact, Relation, with_sides
from geotrace.figure.kinds import RELATIONS, SPOKEN
from geotrace.language.reading import Reading

_LONGEST_NAME = 20  # A longer one is a formula of the reader's own, such as that of a slope.


def worded(fact: Fact, reading: Reading) -> str:
    """A fact with its units, but for degrees, and with the words for what has no letters."""
    if isinstance(fact, Relation):
        names = [
            reading.called.get(part, part) if set(part.names) <= set(reading.invented) else part
            for part in fact.args
        ]
        said = RELATIONS[fact.kind].template.format(*names)
        return str(fact) if said == f"the {fact.kind} is a {fact.kind}" else said
    return str(with_sides(fact, lambda side: _in_words(_without_degrees(side), reading)))


def _without_degrees(value: Expression) -> Expression:
    if not isinstance(value, Operation):
        return value
    if value.op == "*" and value.args[1] == DEGREES:
        return _without_degrees(value.args[0])
    return Operation(value.op, tuple(map(_without_degrees, value.args)))


def _in_words(value: Expression, reading: Reading) -> Expression:
    if value in reading.labels:
        return Unknown(reading.labels[value])
    if isinstance(value, Operation):
        return Operation(value.op, tuple(_in_words(operand, reading) for operand in value.args))
    return value


def name_of_goal(goal: Expression, reading: Reading) -> str:
    """What an answer is called: BC, x, area, or "width"."""
    if goal in reading.labels:
        return _without_owner(reading.labels[goal])
    if isinstance(goal, Measure) and goal.kind in ("area", "perimeter", "radius", "diameter"):
        return str(goal).partition("(")[0]
    if isinstance(goal, Measure) and goal.kind in SPOKEN:
        return SPOKEN[goal.kind]
    name = str(_without_degrees(goal))
    return "" if _in_words(goal, reading) != goal or len(name) > _LONGEST_NAME else name


def _without_owner(label: str) -> str:
    """A label up to its owner, unless that would leave a phrase unfinished.

    >>> _without_owner("width of the lawn"), _without_owner("height of the top of the mast")
    ('width', 'height of the top of the mast')
    """
    head = label.rpartition(" of the ")[0]
    return head if head and not head.endswith((" the top", " the foot")) else label


def short_words(labels: Mapping[Expression, str]) -> dict[Expression, str]:
    """Each label without its owner, where that leaves it unlike the others."""
    short = {value: _without_owner(label) for value, label in labels.items()}
    counts = Counter(short.values())
    chosen = {value: word if counts[word] == 1 else labels[value] for value, word in short.items()}
    unique = Counter(chosen.values())
    return {value: word for value, word in chosen.items() if unique[word] == 1}
