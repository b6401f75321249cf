"""Wording a problem as GeoQA's machine English does, with some of its layout told in passing."""

from __future__ import annotations

import itertools
import re
from collections.abc import Iterator, Sequence
from random import Random

from geotrace.figure.facts import Equation, Fact, Relation
from geotrace.figure.problem import Problem, Ring

# A relation's parts are {0}, {1}, …
RELATIONS = {
    "parallel": ("{0} parallel {1}",) * 3 + ("the straight line {0} parallel {1}",),
    "midpoint": ("{0} is the midpoint of {1}", "point {0} is the midpoint of the edge {1}"),
    "bisects": (
        "{0} bisects ∠{1}",
        "{0} is the bisector of ∠{1}",
        "{0} is the angular bisector of ∠{1}",
    ),
    "diameter": ("{0} is the diameter of circle {1}",) * 3 + ("{0} is the diameter",),
    "congruent": ("triangle {0} congruent triangle {1}",),
    "similar": ("triangle {0} similar triangle {1}",),
    "parallelogram": ("in parallelogram {0}", "the quadrilateral {0} is a parallelogram"),
    "rhombus": ("in the diamond {0}", "the quadrilateral {0} is a diamond"),
    "rectangle": ("in the rectangle {0}", "the quadrilateral {0} is a rectangle"),
    "square": ("in the square {0}", "the quadrilateral {0} is a square"),
    "regular": ("triangle {0} is an equilateral triangle", "in the equilateral triangle {0}"),
    "incenter": (
        "point {0} is the inner center of triangle {1}",
        "circle {0} is the inscribed circle of triangle {1}",
    ),
}
TANGENTS = (
    "{line} is tangent to circle {center} at point {at}",
    "{line} is the tangent of circle {center}",
    "{line} is the tangent of circle {center}, and the tangent point is {at}",
    "passing point {at} to draw the tangent {line} of circle {center}",
    "the tangent of circle {center} passing through point {at} intersects at point {far}",
)
TWO_TANGENTS = (
    "{line} are tangent to circle {center} at points {at} respectively",
    "{line} are the tangents of circle {center}, and the tangent points are {at}",
    "{line} are the two tangents of circle {center}",
)
ENDINGS = ("then {} is ()", "then {} is equal to ()", "then {} = ()", "{} is ()", "find {}.")
MEASURES = {
    r"(area|perimeter)\(△?([A-Z]{3})\)": r"the \1 of triangle \2",
    r"(area|perimeter)\(([A-Z]{4})\)": r"the \1 of the quadrilateral \2",
    r"(radius|diameter|area|circumference)\(⊙(\w)\)": r"the \1 of circle \2",
    r"(sin|cos|tan)\(([^()]*)\)": r"\1 \2",
    r"∠": "angle ",
    r"△": "triangle ",
    r"⊙": "circle ",
    r"(?<== )(\d+)/(\d+)\b": r"frac {\1}{\2}",
    r"(?<== )(\d+)(?=,|$)": r"\1.0",
}
# Relations that set the scene come before the others.
OPENING = ("parallelogram", "rhombus", "rectangle", "square", "regular", "diameter")
# How often: a point's place on a line is told; an angle is named by its vertex, for each number of
# rays that leave it; the angles of a figure with parallels, or with no circle, are numbered.
PLACE_TOLD, BY_VERTEX, NUMBERED = 0.55, {2: 0.7, 3: 0.2}, {True: 0.25, False: 0.04}


def translate(problem: Problem, rng: Random) -> str:
    """One of the many ways to word the problem. It may leave out what the picture shows."""
    facts = [given.fact for given in problem.facts]
    rng.shuffle(facts)
    relations = [fact for fact in facts if isinstance(fact, Relation)]
    opening = [_relation(fact, rng) for fact in relations if fact.kind in OPENING]
    rounds = [told for ring in problem.circles for told in _ring(ring, problem, relations, rng)]
    scene = [*opening, *rounds] or list(_triangle(problem, relations, rng))
    if rng.random() < 0.2:
        scene.reverse()
    middle = [*_places(problem, relations, rng), *_relations(relations, problem, rng)]
    if rng.random() < 0.5:
        rng.shuffle(middle)
    sizes = [_equation(fact, rng) for fact in facts if not isinstance(fact, Relation)]
    sizes.sort(key=lambda text: bool(re.search(r"\d", text)))
    clauses = [*scene, *middle, *sizes]
    if sizes and rng.random() < 0.15:
        clauses.insert(rng.randrange(len(clauses)), clauses.pop())
    text = "".join(clause + rng.choice((", ", ", ", ", and ")) for clause in clauses)
    text = text.removesuffix("and ") + rng.choice(ENDINGS).format(_turned(str(problem.goal), rng))
    text = _angles_named(text, problem, relations, rng)
    for pattern, spelling in MEASURES.items():
        text = re.sub(pattern, spelling, text)
    return f"As shown in the figure, {text}"


def _turned(text: str, rng: Random) -> str:
    """Segments and angles, mostly in the order of the alphabet as books name them."""

    def turned(match: re.Match[str]) -> str:
        return sorted((match[0], match[0][::-1]))[rng.random() < 0.25]

    return re.sub(r"(?<=∠)[A-Z]{3}\b|\b[A-Z]{2}\b", turned, text)


def _listed(names: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))


def _names(fact: Relation) -> list[str]:
    return ["".join(part.names) for part in fact.args]


def _equation(fact: Fact, rng: Random) -> str:
    text = _turned(str(fact), rng)
    if isinstance(fact, Equation) and rng.random() < 0.5:
        text = re.sub(r"^(\w+) ?/ ?(\w+) = (\d+)/(\d+)$", r"\1:\2 = \3:\4", text)
        text = re.sub(r"^(radius|diameter)\(⊙\w\) =", r"the \1 is", text)
    return text


def _relation(fact: Relation, rng: Random) -> str:
    names = _names(fact)
    if fact.kind not in RELATIONS or (fact.kind == "regular" and len(names[0]) != 3):
        return str(fact)
    if len(names) == 1:
        names = [_polygon_name(names[0])]
    text = rng.choice(RELATIONS[fact.kind]).format(*names)
    return _turned(text, rng) if fact.kind != "bisects" else text


def _polygon_name(corners: str) -> str:
    """
    >>> _polygon_name("DBAC")
    'ABDC'
    """
    start = corners.index(min(corners))
    cycle = corners[start:] + corners[:start]
    return min(cycle, cycle[0] + cycle[:0:-1])


def _relations(relations: list[Relation], problem: Problem, rng: Random) -> Iterator[str]:
    middles = {
        frozenset(line): at for at, line in (_names(f) for f in relations if f.kind == "midpoint")
    }
    said = set()
    for first, second in (_names(fact) for fact in relations if fact.kind == "perpendicular"):
        if frozenset(second) in middles and rng.random() < 0.7:
            said.add(frozenset(second))
            verb = rng.choice(("is the perpendicular bisector of", "perpendicularly bisects"))
            yield _turned(f"{first} {verb} {second}", rng)
        else:
            yield _perpendicular(first, second, problem, rng)
    yield from _tangents([_names(f) for f in relations if f.kind == "tangent"], problem, rng)
    if len(middles) == 2 and not said and rng.random() < 0.7:
        said = set(middles)
        lines = _listed(["".join(sorted(line)) for line in middles])
        yield f"{_listed([*middles.values()])} are the midpoints of {lines} respectively"
    for fact in relations:
        if fact.kind == "midpoint" and frozenset(_names(fact)[1]) in said:
            continue
        if fact.kind == "parallel" and rng.random() < 0.7:
            whole = (_whole(line, problem) for line in _names(fact))
            yield _turned(" parallel ".join(sorted(whole, key=sorted)), rng)
        elif fact.kind not in (*OPENING, "perpendicular", "tangent"):
            yield _relation(fact, rng)


def _whole(line: str, problem: Problem) -> str:
    return next((run[0] + run[-1] for run in problem.lines if set(line) <= set(run)), line)


def _perpendicular(first: str, second: str, problem: Problem, rng: Random) -> str:
    foot = "".join(set(first) & set(second))
    wholes = sorted((_whole(line, problem) for line in (first, second)), key=lambda n: foot in n)
    if len(foot) == 1 and rng.random() < (0.7 if foot in wholes[0] else 0.1):
        return _turned(f"∠{first.replace(foot, '')}{foot}{second.replace(foot, '')} = 90", rng)
    ends = ("", "", f" at point {foot}", f", and the foot of perpendicular is {foot}")
    return _turned(f"{wholes[1]} perpendicular {wholes[0]}", rng) + rng.choice(ends) * len(foot)


def _tangents(tangents: list[list[str]], problem: Problem, rng: Random) -> Iterator[str]:
    rim = {point for ring in problem.circles for point in ring.points}
    touching = [(*sorted(line, key=rim.__contains__), center) for line, center in sorted(tangents)]
    if len(touching) > 1 and rng.random() < 0.8:
        lines, points = zip(*((far + at, at) for far, at, _ in touching), strict=True)
        names = {"line": _listed(lines), "at": _listed([*dict.fromkeys(points)])}
        yield rng.choice(TWO_TANGENTS).format(**names, center=touching[0][2])
        return
    for far, at, center in touching:
        line = _turned(far + at, rng)
        yield rng.choice(TANGENTS).format(line=line, center=center, at=at, far=far)


def _is_drawn(polygon: Sequence[str], problem: Problem) -> bool:
    def joined(*points: str) -> bool:
        return any(set(points) <= set(run) for run in problem.lines)

    sides = zip(polygon, [*polygon[1:], polygon[0]], strict=True)
    return all(joined(*side) for side in sides) and not joined(*polygon)


def _ring(ring: Ring, problem: Problem, relations: list[Relation], rng: Random) -> Iterator[str]:
    circle = f"circle {ring.center}"
    named = "".join(_names(f)[0] for f in relations if f.kind in ("diameter", "tangent"))
    others = sorted(set(ring.points) - set(named))
    ways = [""] * 2 * bool(named) or [f"in {circle}"]
    if others:
        ways += [f"points {_listed(others)} are on {circle}"] * 2
        chords = [p + q for p, q in itertools.combinations(sorted(ring.points), 2)]
        chords = [c for c in chords if c not in named and c[::-1] not in named]
        if chords := [c for c in chords if any(set(c) <= set(run) for run in problem.lines)]:
            ways.append(f"{rng.choice(chords)} is the chord of {circle}")
    for count, shape in ((3, "triangle"), (4, "quadrilateral")):
        corners = (c for c in itertools.combinations(ring.points, count) if _is_drawn(c, problem))
        if name := min((_polygon_name("".join(c)) for c in corners), default=""):
            ways += [
                f"{shape} {name} is inscribed in {circle}",
                f"{circle} is the circumscribed circle of {shape} {name}",
                f"{shape} {name} is the inscribed {shape} of {circle}",
            ] * (count - 2)
    yield from filter(None, [rng.choice(ways)])


def _triangle(problem: Problem, relations: list[Relation], rng: Random) -> Iterator[str]:
    if _is_drawn("ABC", problem) and rng.random() < 0.7:
        sides = {frozenset(_whole(side, problem)) for side in ("AB", "BC", "CA")}
        square = (_names(fact) for fact in relations if fact.kind == "perpendicular")
        right = any({frozenset(_whole(line, problem)) for line in pair} <= sides for pair in square)
        right = right and rng.random() < 0.5
        yield f"in {'Rt' * right}triangle ABC"


def _places(problem: Problem, relations: list[Relation], rng: Random) -> Iterator[str]:
    """Where points lie on lines, unless a relation has said so."""
    known = [set("".join(_names(f))) for f in relations if f.kind in ("diameter", "midpoint")]
    between: dict[str, list[str]] = {}
    for run in problem.lines:
        for point in run[1:-1]:
            if {run[0], point, run[-1]} not in known:
                between.setdefault(point, []).append(run[0] + run[-1])
    rim = {point for ring in problem.circles for point in ring.points}
    told = [item for item in sorted(between.items()) if rng.random() < PLACE_TOLD][:3]
    if len(told) == 2 and not rim and all(len(lines) == 1 for _, lines in told):
        sides = _listed([lines[0] for _, lines in told])
        yield _turned(f"{_listed([p for p, _ in told])} are points on {sides} respectively", rng)
        return
    for point, (line, *crossing) in told:
        near, far = sorted(line)
        if crossing:
            ways = [f"{line} and {crossing[0]} intersect at point {point}"] * 2
            ways += [f"the diagonals {line} and {crossing[0]} intersect at point {point}"]
            ways += [f"{line} intersects {crossing[0]} at point {point}"]
        elif far > point and (near in rim or not rim):
            ways = [f"point {far} is on the extended line of {near}{point}"]
            ways += [f"extend {near}{point} to {far}", f"point {point} is on {near}{far}"]
            yield rng.choice(ways)  # the order of the letters gives the direction
            continue
        elif point in rim:
            ways = [f"{line} intersects circle {problem.circles[0].center} at point {point}"]
        else:
            ways = [f"point {point} is on {line}", f"{point} is a point on the edge {line}"]
        yield _turned(rng.choice(ways), rng)


def _angles_named(text: str, problem: Problem, relations: list[Relation], rng: Random) -> str:
    """Some angles by their vertex alone, or by a number, which is not drawn in the picture."""
    parallels = any(fact.kind == "parallel" for fact in relations)
    numbered = not problem.circles and rng.random() < NUMBERED[parallels]
    centers, numbers = {ring.center for ring in problem.circles}, itertools.count(1)
    angles = list(dict.fromkeys(re.findall(r"∠([A-Z]{3})\b(?! = 90)|∠([A-Z]{3})", text)))
    for sized, right in angles:
        name = sized or right
        vertex = name[1]
        rays = sum(1 + (vertex in run[1:-1]) for run in problem.lines if vertex in run)
        alone = sum((a or b)[1] == vertex for a, b in angles) == 1 and vertex not in centers
        if numbered and sized and not re.search(rf"bisect\w+ (?:of )?∠{name}", text):
            text = text.replace(f"∠{name}", f"∠{next(numbers)}")
        elif alone and rng.random() < BY_VERTEX.get(rays, 0):
            text = text.replace(f"∠{name}", f"∠{vertex}")
    if numbered and rng.random() < 0.6:
        text = re.sub(r"[A-Z]{2} parallel [A-Z]{2}", "a parallel b", text, count=1)
        text = re.sub(r"[^,]*(?: on |intersect|extend|in triangle)[^,]*, ", "", text)
    return text
