"""Call a problem's quantities what its question calls them, or else what a textbook would."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Mapping

from geotrace.algebra.expression import Measure, Unknown, number
from geotrace.figure import plane
from geotrace.figure.facts import Relation, parts_of
from geotrace.figure.kinds import SPOKEN
from geotrace.figure.lettering import COINED
from geotrace.figure.problem import Problem, Run
from geotrace.solver.derivation.claims import Claim, quantities_in
from geotrace.solver.derivation.printing import listed
from geotrace.solver.derivation.quantities import SUBSCRIPTS, Quantities, Quantity
from geotrace.solver.derivation.wording import name_of

_EQUAL_SIDED = ("square", "rhombus", "regular", "equilateral")
# The goals that are lowered to an angle, but are not called by its points.
_TURNS = ("bearing", "arc", "reflex_angle")
# A formula in longer words than this, in characters, is harder to read than one in letters.
LONGEST_WORD = 30
# What the figure makes plain.
_PLAIN = ("side", "length", "width", "base", "hypotenuse", "diagonal", "leg", "angle")
_PLACES = {"top", "bottom", "upper", "lower", "horizontal", "vertical", "side", "included"}
_BY_ORDER = re.compile(
    r"(first|second|third|fourth|fifth|sixth|equal|other) (\w+ )?(side|leg|angle)|"
    r"side \d|interior angle \d"
)
_NUMBERED = re.compile(r" of the (first|second|third|fourth|fifth|sixth) ")
_DIAGONALS = ("first diagonal", "second diagonal")
_EXTREMES = {"smallest": "short", "largest": "long"}
_OF_LENGTH = re.compile(r"^(smallest|largest)(?= (side|base|diagonal|leg)\b)")


def coined_points(posed: Problem, points: Iterable[str]) -> set[str]:
    """Of a resolved problem's points, those that neither the question nor a picture has."""
    if posed.goal is None:
        return set()
    stated = [posed.goal, *(given.fact for given in posed.facts), *posed.claims]
    spoken = {name for item in stated for part in parts_of(item) for name in part.points}
    spoken |= posed.unlabelled | (set() if posed.is_sketch else posed.points.keys())
    if not posed.points:
        circles = (part for item in stated for part in parts_of(item) if part.kind == "circle")
        spoken -= {name for part in circles for name in part.names[:1]} & posed.unlabelled
    return {name for name in points if name not in spoken and COINED.fullmatch(name)}


def choose_words(
    quantities: Quantities, posed: Problem, measures: Iterable[tuple[int, Measure]], goal: int
) -> None:
    """Set the quantities' words. `measures` pairs some of them with what was posed."""
    sketch = quantities.sketch
    unlettered = sketch.coined | posed.unlabelled | sketch.made.keys()
    words: dict[int, str] = {}
    for index, measure in measures:
        points = quantities[index].points
        if measure in posed.words:
            words[index] = posed.words[measure]
            if measure.args[0].kind == "circle" and index != goal:
                words[index] = words[index].replace("perimeter", "circumference")
        elif measure.kind in SPOKEN:
            continue
        elif measure.kind == "angle" and not measure.args[0].points:
            words[index] = str(measure)
        elif measure.kind in ("length", "angle", "radius", "side") or set(points) - unlettered:
            continue
        elif quantities[index].kind != "area":
            words[index] = name_of(measure)
        elif len(sketch.measured) == 1 and len(points) < 5:
            words[index] = "area"
    for index, quantity in enumerate(quantities):
        if quantity.kind == "letter" and Unknown(quantity.label) in posed.words:
            words[index] = posed.words[Unknown(quantity.label)]
    if posed.goal is not None and posed.goal in posed.words:
        words.setdefault(goal, posed.words[posed.goal])
    elif isinstance(posed.goal, Measure) and posed.goal.kind in _TURNS:
        words[goal] = name_of(posed.goal)
    is_pictured = bool(posed.points) and not posed.is_sketch
    for index, word in words.items():
        words[index] = as_spoken(_by_letters(quantities, index, word) if is_pictured else word)
    counts = Counter(words.values())
    for index, word in words.items():
        quantities[index].word = word * (counts[word] == 1)
    _share_words(quantities, posed, goal)


def as_spoken(word: str) -> str:
    """A side is the shortest, and not the smallest; and one of a pair is the shorter.

    >>> as_spoken("smallest side"), as_spoken("largest base")
    ('shortest side', 'longer base')
    """
    return _OF_LENGTH.sub(lambda m: _EXTREMES[m[1]] + ("est" if m[2] == "side" else "er"), word)


def _by_letters(quantities: Quantities, index: int, word: str) -> str:
    """A picture does not show which of its shapes is the second, so those go by their letters."""
    kind, quantity = word.partition(" of the ")[0], quantities[index]
    if not _NUMBERED.search(word) or kind not in ("area", "perimeter", "circumference"):
        return word
    parts = map(quantities.__getitem__, quantities_in(quantity.expression or number(0)))
    centers = {part.points[0] for part in parts if part.kind == "radius"}
    is_circle = word.endswith(" circle") and len(centers) == 1
    return f"{kind} of ⊙{centers.pop()}" if is_circle else "" if quantity.points else word


def equal_sided(posed: Problem) -> list[Run]:
    """The polygons whose sides are all said to be equal."""
    relations = (given.fact for given in posed.facts if isinstance(given.fact, Relation))
    return [fact.args[0].names for fact in relations if fact.kind in _EQUAL_SIDED]


def _share_words(quantities: Quantities, posed: Problem, goal: int) -> None:
    """Give equal sides one word, and a radius that has no letters the radius's."""
    sketch = quantities.sketch
    plain = sketch.coined | posed.unlabelled
    shapes = equal_sided(posed)
    # One shape's "side" would be taken for that of another polygon that is asked about.
    outline = quantities[goal].points if quantities[goal].kind in ("area", "perimeter") else ()
    is_another = bool(outline and posed.points) and set(outline) not in map(set, shapes)
    if len(shapes) == 1 and set(shapes[0]) <= plain and not is_another:
        sides = [quantities.find("length", side) for side in plane.sides(shapes[0])]
        word = quantities[goal].word if goal in sides else ""
        owners = (quantities[side].word.partition(" of the ")[2] for side in sides)
        owner = next(filter(None, owners), "")
        for side in sides:
            quantities[side].word = word or "side" + f" of the {owner}" * bool(owner)
    for radius in [quantity for quantity in quantities if quantity.kind == "radius"]:
        center, first = radius.points
        rim = next(ring for own, ring in sketch.circles if own == center and ring[0] == first)
        for ends in ((center, point) for point in rim):
            if not sketch.coined.isdisjoint(ends) or set(ends) <= plain:
                quantities[quantities.find("length", ends)].word = radius.word or radius.label


def settle_words(quantities: Quantities, claims: Iterable[Claim], goal: int) -> dict[str, str]:
    """Keep the question's words for lengths and angles only if they will do for all that are used.

    Otherwise the steps use letters, and this gives the letters for each of the words.
    """
    used = [quantities[i] for i in dict.fromkeys(i for claim in claims for i in claim.ids)]
    used += [quantities[q.angle] for q in used if q.angle is not None]
    meanings = {q.word: q.label for q in used if q.token and " " in q.word}
    own = [quantity for quantity in used if quantity.kind == "radius"]
    named, asked = _name_radii(quantities, own), quantities[goal]
    # The one radius in the working of a circle's measure is plainly that circle's.
    is_round = asked.kind == "radius" or asked.kind == "term" and asked.asked
    centers = [center for center, _ in quantities.sketch.circles]
    if len(own) > 1 or not is_round or len(set(centers)) < len(centers):
        meanings |= named
    _shorten(used, asked)
    _tell_apart(used, asked)
    radii = {
        quantity.word or quantity.label for quantity in quantities if quantity.kind == "radius"
    }
    lettered = [q for q in used if q.kind in ("length", "angle") and q.points]
    lettered = [q for q in lettered if q.word not in radii and not q.word.startswith("∠")]
    for quantity in used:
        quantity.word *= not (quantity.token and " " in quantity.word)
    if all(_will_do(quantity.word) for quantity in lettered):
        # Others may yet be needed to show that a theorem applies.
        for quantity in quantities:
            if quantity.kind == "length" and quantity.word not in radii:
                quantity.word *= _will_do(quantity.word)
        return meanings
    for quantity in lettered:
        is_turn = quantity.word.startswith(("arc ", "bearing ", "reflex "))
        is_plain = is_turn or _is_plain(quantity.word) or _is_by_order(quantity.word)
        is_drawn = not quantities.sketch.made.keys().isdisjoint(quantity.points)
        if quantity.word and not (is_plain or is_drawn):
            meanings[quantity.word] = quantity.label
    for quantity in quantities:
        if quantity.kind in ("length", "angle") and quantity.points and quantity.word not in radii:
            quantity.word *= quantity.word.startswith("∠")
    return meanings


def _will_do(word: str) -> bool:
    """Whether a formula can be written with a word in place of a length's or an angle's letters."""
    return 0 < len(word) <= LONGEST_WORD and not _BY_ORDER.match(word)


def _is_by_order(word: str) -> bool:
    """Whether a word tells a measure from others only by an order of the reader's own.

    >>> _is_by_order("first diagonal"), _is_by_order("side of the second square")
    (True, True)
    """
    is_of_a_shape = word.startswith("side") and _NUMBERED.search(word)
    return bool(_BY_ORDER.match(word) or is_of_a_shape or word in _DIAGONALS)


def _is_plain(word: str) -> bool:
    """Whether the figure shows what a word means, so that no step need say it.

    >>> _is_plain("top base"), _is_plain("longest side"), _is_plain("width of the river")
    (True, False, False)
    """
    *before, head = word.split(" ")
    return word == "distance" or head in _PLAIN and set(before) <= _PLACES


def _shorten(used: list[Quantity], goal: Quantity) -> None:
    """Say just "length" for "length of the rectangle", if no other length is spoken of and no other
    thing is asked about; and "old length" and "new length" of a shape that is changed."""
    words = {quantity.word for quantity in used}
    heads = Counter(word.partition(" of the ")[0] for word in words)
    owners = sorted({word.partition(" of the ")[2] for word in words} - {""}, key=len)
    is_changed = len(owners) == 2 and owners[1] == f"new {owners[0]}"
    subject = goal.word.partition(" of the ")[2]
    for quantity in (quantity for quantity in used if not quantity.token):
        head, _, owner = quantity.word.partition(" of the ")
        if is_changed and owner:
            quantity.word = f"{'new' if owner == owners[1] else 'old'} {head}"
        elif heads[head] == 1 and head in _PLAIN and subject in ("", owner):
            quantity.word = head


def _tell_apart(used: list[Quantity], goal: Quantity) -> None:
    """Of several areas none is just "area", and "the circle" beside a second is the first."""
    areas = [q for q in used if q.kind == "area" or q.kind == "term" and q.dimension == 2]
    for quantity in areas if len(areas) > 1 else ():
        is_among_polygons = quantity.kind == "area" and sum(q.kind == "area" for q in areas) > 1
        if is_among_polygons or quantity is not goal and not quantity.label.islower():
            quantity.word *= quantity.word != "area"
    words = {quantity.word for quantity in used}
    for quantity in used:
        if quantity.word.replace(" of the ", " of the second ") in words - {quantity.word}:
            quantity.word = quantity.word.replace(" of the ", " of the first ")


def _name_radii(quantities: Quantities, used: list[Quantity]) -> dict[str, str]:
    """Of several circles' radii, call those that are used r, or r₁, r₂ and so on."""
    radii = [quantity for quantity in quantities if quantity.kind == "radius"]
    if len(radii) < 2 and len(quantities.sketch.circles) < 2:
        return {}
    stem = "ρ" if any(q.kind == "letter" and q.label[0] == "r" for q in quantities) else "r"
    names, meanings = {}, {}
    for place, radius in enumerate(
        [*used, *(q for q in radii if all(q is not other for other in used))], 1
    ):
        name = stem + str(place).translate(SUBSCRIPTS) * (len(used) > 1 or place > 1)
        center, rim = radius.points
        is_shared = sum(other == center for other, _ in quantities.sketch.circles) > 1
        word = f"radius {center}{rim}" if is_shared else f"radius of ⊙{center}"
        names[radius.word or radius.label] = meanings[word] = name
        radius.word, radius.label = "", name
    for quantity in quantities:
        quantity.word = names.get(quantity.word, quantity.word)
    return meanings


def let(meanings: Mapping[str, str], text: str) -> str:
    """The sentence that introduces those of the letters that a text uses. One that
    a reason says is the shorter side needs none."""
    spoken = [
        (word, name)
        for word, name in meanings.items()
        if re.search(rf"(?<![a-z]){re.escape(name.strip('(').partition(',')[0])}(?![a-z₀-₉])", text)
        if not (word.endswith("est side") and word.replace("est side", "er side") in text)
    ]
    phrases = [f"{name} {'be ' * (i == 0)}the {word}" for i, (word, name) in enumerate(spoken)]
    return f"Let {listed(phrases)}" if phrases else ""
