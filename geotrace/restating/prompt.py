"""What the chat model is told. The lists of what it may write are made from the kinds of fact."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from geotrace.algebra.expression import COUNTED, Measure, Part
from geotrace.figure.facts import Relation
from geotrace.figure.figure import Figure
from geotrace.figure.kinds import MEASURES, PARTS, RELATIONS

TASK = """\
You restate a geometry problem as facts for a solver, which builds the figure and does all the \
calculation. Do not solve the problem, and do not work anything out.

Reply with one fact on each line and then a line that begins with Find, and nothing else.

- Points are capitals. Use the names in the sketch, if there is one, where P1, P2, … are points \
with no letter. Give any other point or thing free capitals: a lawn becomes ABCD.
- Unknowns are single small letters, such as a cost c or a number of tiles n.
- Write only numbers that the problem or the sketch holds, with their units. Beside those, 1 and 2 \
may be factors or terms, and 0, 90, 180 and 360 may be angles.
- Equations and inequalities take + - * / ^, brackets, sqrt(), π, sin(), cos() and tan(), in \
degrees: AB = 2*BC - 3 cm, AB : BC = 2 : 3, ∠ABC > 90.
- State what the words take for granted: a pole is upright, a fold keeps lengths.
- "D on AB" means between A and B. For D on AB extended past B, write "B on AD".
- The lines, circles and facts of the sketch hold already. A machine read it: to drop one of its \
facts write "Ignore" and the fact, and to drop all of it write "Ignore the picture".
- Find takes an expression, and the unit that is asked for, if any: "Find area(ABCD) - area(⊙O) \
in m²". For an extreme, write "Find the greatest AB"; for several things, several Find lines."""
EXAMPLES = {
    "A 13 ft ladder leans on a wall, its foot 60 inches away. How many feet up does it reach?": (
        "△ABC is a polygon\nAB ⊥ BC\nAC = 13 ft\nBC = 60 in\nFind AB in ft"
    ),
    "A lawn 20 m by 12 m has a round pond 4 m across. Turf costs 3 per m². What does it cost?": (
        "ABCD is a rectangle\nAB = 20 m\nBC = 12 m\ndiameter(⊙O) = 4 m\n"
        "c = 3*(area(ABCD) - area(⊙O))\nFind c"
    ),
}
RETRY = "That did not work. {complaint}\nWrite the whole restatement again, corrected."
# How many points name each kind of part in the examples. The other kinds take no names.
_NAMES = {"point": 1, "circle": 1, "polygon": 3, "angle": 3, "sector": 3, "major_sector": 3}
_NAMES |= dict.fromkeys(("segment", "ray", "line", "arc", "major_arc", "semicircle"), 2)
_NAMES |= dict.fromkeys(("circular_segment", "major_segment"), 2) | {COUNTED: 1}


def _parts(kinds: Sequence[str], corners: int | None = None) -> tuple[Part, ...]:
    """A part of each of these kinds, no two with a point in common."""
    letters, sources = iter("ABCDEFGHJKLM"), {"circle": iter("OQ"), COUNTED: iter("n")}
    return tuple(
        Part(kind, tuple(next(sources.get(kind, letters)) for _ in range(count)))
        for kind in kinds
        for count in [corners if kind == "polygon" and corners else _NAMES.get(kind, 0)]
    )


def _variants(
    args: Sequence[Sequence[str]], corners: int | None = None
) -> Iterator[tuple[Part, ...]]:
    """The first kind of each argument; then, for one argument at a time, each other family."""
    usual = [kinds[0] for kinds in args]
    yield _parts(usual, corners)
    for place, kinds in enumerate(args):
        for kind in kinds[1:]:
            if kind in ("circle", "polygon", "arc"):
                yield _parts([*usual[:place], kind, *usual[place + 1 :]], corners)


def example_relations() -> list[Relation]:
    return [
        Relation(kind, parts)
        for kind, form in RELATIONS.items()
        for parts in _variants(form.args, form.corners)
    ]


def example_measures() -> list[Measure]:
    return [Measure(kind, parts) for kind, args in MEASURES.items() for parts in _variants(args)]


def notation() -> str:
    """Every kind of part, measure and relation, as it is written."""
    parts = (f"{_parts([kind])[0]}: {PARTS[kind]}" for kind in PARTS)
    sections = [
        "Parts of a figure, and the points that name each, where () means that no letters follow:\n"
        + "\n".join(parts),
        "Measures, where a polygon may have any number of corners, and area and perimeter take "
        "any region. x(A) and y(A) are coordinates, and a bearing is clockwise from north:\n"
        + "; ".join(map(str, example_measures())),
        "Relations:\n" + "; ".join(map(str, example_relations())),
    ]
    return "\n\n".join(sections)


def opening_turns(
    question: str, figure: Figure | None, facts: Sequence[str] = ()
) -> list[dict[str, str]]:
    """The conversation up to the model's first reply. Some models take no system turn."""
    examples = (f"Problem: {problem}\nReply:\n{reply}" for problem, reply in EXAMPLES.items())
    told = [TASK, notation(), *examples, "Now restate this one."]
    told += [figure.to_sketch()] if figure else []
    told += [f"The user adds these facts, which hold already: {'; '.join(facts)}"] if facts else []
    return [{"role": "user", "content": "\n\n".join([*told, f"Problem: {question}\nReply:"])}]
