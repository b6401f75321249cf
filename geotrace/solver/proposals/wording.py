"""The sketch that GeoX is given in words."""

from __future__ import annotations

from collections.abc import Sequence

from geotrace.figure.problem import Problem


def list_numbers(numbers: Sequence[str], prefix: str = "N") -> str:
    """Tell the model what a program calls each number.

    >>> list_numbers(["50", "3x + 20"])
    'Numbers: N0 = 50; N1 = 3x + 20'
    """
    entries = "; ".join(f"{prefix}{index} = {number}" for index, number in enumerate(numbers))
    return f"Numbers: {entries}" if entries else ""


def sketch_of(problem: Problem, numbers: Sequence[str]) -> str:
    """The caption, the facts that were read from the picture, and the list of numbers."""
    facts = "; ".join(str(given.fact) for given in problem.facts if given.origin == "picture")
    return "\n".join(filter(None, [caption_of(problem), facts, list_numbers(numbers)]))


def caption_of(problem: Problem) -> str:
    """The formal caption of a problem's lines and circles."""

    def labelled(points: Sequence[str]) -> list[str]:
        return [point for point in points if point not in problem.unlabelled]

    lines = set()
    for run in map(labelled, problem.lines):
        if len(run) > 1:
            first, last = problem.points.get(run[0]), problem.points.get(run[-1])
            lines.add(" ".join(["Line", *(run[::-1] if first and last and first > last else run)]))
    clauses = sorted(lines)
    for ring in problem.circles:
        center, rim = labelled([ring.center]), labelled(ring.points[::-1])
        if center or rim:
            clauses.append(" ".join(["\\odot", *center, *(["lieson", *rim] if rim else [])]))
    return " ".join(clauses)
