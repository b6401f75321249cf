"""Wording facts and a goal as a question, in the ways that people and translators write them."""

from __future__ import annotations

import re
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from geotrace.algebra.expression import Expression, Measure
from geotrace.figure.facts import Fact


class Phrasing(NamedTuple):
    """Patterns to replace in the one-line grammar, and frames for `{facts}` and `{goal}`."""

    spellings: Sequence[tuple[str, str]]
    frames: Sequence[str]
    nouns: bool = False


_OF = (r"(area|perimeter|radius|diameter|circumference|length)\(([^()]*)\)", r"the \1 of \2")
_WORDS = ((r"∠", "angle "), (r"△", "triangle "), (r"⊙", "circle "))
STYLES = {
    "symbols": Phrasing(
        (_OF, (r"(∠\w+ = [\d.]+)$", r"\1°")),
        ("{facts}. Find {goal}.", "Given {facts}, what is {goal}?", "If {facts}, find {goal}."),
    ),
    "latex": Phrasing(
        (
            _OF,
            (r"∠", r"m \\angle "),
            (r"△", r"\\triangle "),
            (r"⊙", r"\\odot "),
            (r"∥", r"\\parallel"),
            (r"⊥", r"\\perp"),
            (r"≅", r"\\cong"),
            (r"∼", r"\\sim"),
            (r"π", r"\\pi"),
            (r"√([\d.]+)", r"\\sqrt{\1}"),
            (r"arc (\w+)", r"\\widehat{\1}"),
        ),
        ("If {facts}, find {goal}.", "In the figure, {facts}. Find {goal}."),
    ),
    "words": Phrasing(
        (
            _OF,
            *_WORDS,
            (r"∥", "is parallel to"),
            (r"⊥", "is perpendicular to"),
            (r"≅", "is congruent to"),
            (r"∼", "is similar to"),
        ),
        ("As shown in the diagram, {facts}. Find {goal}.", "Suppose that {facts}. What is {goal}?"),
        nouns=True,
    ),
    "translated": Phrasing(
        (
            _OF,
            *_WORDS,
            (r"∥", "parallel "),
            (r"⊥", "perpendicular "),
            (r"≅", "congruent "),
            (r"∼", "similar "),
            (r"= (\d+)$", r"= \1.0"),
        ),
        (
            "As shown in the figure, {facts}, then {goal} is ()",
            "As shown in the figure, it is known that {facts}, then {goal} is equal to ()",
        ),
        nouns=True,
    ),
}
NOUNS = {"angle": ("the measure of", "the degree of", "the size of"), "length": ("the length of",)}
_ON = (r"^(\S+) on ", r"\1 is on ")


def word_question(facts: Sequence[Fact], goal: Expression, style: Phrasing, rng: Random) -> str:
    """A question that states the facts, in any order, and asks for the goal."""

    def spelt(item: object) -> str:
        text = str(item)
        for pattern, replacement in (_ON, *style.spellings):
            text = re.sub(pattern, replacement, text)
        return text

    asked = spelt(goal)
    if style.nouns and isinstance(goal, Measure) and goal.kind in NOUNS:
        asked = f"{rng.choice(NOUNS[goal.kind])} {asked}"
    if not facts:
        return f"Find {asked}."
    *others, last = map(spelt, rng.sample(facts, len(facts)))
    stated = f"{', '.join(others)}, and {last}" if others else last
    return rng.choice(style.frames).format(facts=stated, goal=asked)
