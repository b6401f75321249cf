import math
import re

import pytest

from geotrace.figure.figure import Figure, NamedPoint
from geotrace.figure.geometry import Circle, Segment
from geotrace.figure.grammar import parse_expression, parse_facts
from geotrace.figure.problem import Given, Problem


def _draw(points, lines="", circles="", facts=(), dashed="", **more):
    """A figure from points (y up), the ends of its lines, and each circle's centre and a point.

    Names with a digit are unlabelled points.
    """
    named = {
        n: NamedPoint(n, 300 + 20 * x, 300 - 20 * y, n.isalpha()) for n, (x, y) in points.items()
    }

    def ends(text):
        return [[named[n].position for n in re.findall(r"[A-Z]\d*", word)] for word in text.split()]

    segments = [Segment(*pair) for pair in ends(lines)]
    segments += [Segment(*pair, dashed=True) for pair in ends(dashed)]
    rounds = tuple(Circle(center, math.dist(center, rim)) for center, rim in ends(circles))
    return Figure(
        600, 600, tuple(named.values()), tuple(segments), rounds, facts=tuple(facts), **more
    )


@pytest.fixture(scope="session")
def sketch():
    return _draw


@pytest.fixture(scope="session")
def stated():
    """A problem from its facts, with semicolons between them, and its goal."""

    def problem(facts, goal, **more):
        found = [fact for text in facts.split(";") for fact in parse_facts(text)]
        givens = tuple(Given(fact, "question") for fact in found)
        return Problem(givens, parse_expression(goal), **more)

    return problem
