"""A last resort for a question whose sentences cannot be read: keep its one shape, its measures and
what it asks, and say them plainly. Most words are passed over, so the answer is never verified."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise, takewhile

from geotrace.algebra.arithmetic import Arithmetic
from geotrace.algebra.expression import Expression, is_constant
from geotrace.algebra.units import ANGLE, AREA, LENGTH, MONEY, UNITS, dimension
from geotrace.errors import FactError
from geotrace.language.discourse import Misfit, only, require
from geotrace.language.equations import with_shared_unit
from geotrace.language.lexicon import CORDS, COVERINGS, ROUND
from geotrace.language.phrases import CORNERS, KINDS, LARGER, SMALLER, TRAITS
from geotrace.language.things.bodies import ASKING
from geotrace.language.things.properties import EXTENTS
from geotrace.language.vocabulary import GUARDS
from geotrace.language.words import Word

_NAMED = """side side_length edge base_angle vertex_angle exterior_angle central_angle angle leg
    hypotenuse base height altitude length width diagonal radius diameter perimeter circumference
    area apothem"""
_AROUND = "around round surround rim border boundary outline hem enclose"
# What each word says that a measure is.
_ATTRIBUTES = {word: word for word in _NAMED.split()} | dict.fromkeys(_AROUND.split(), "perimeter")
_FOLLOWING = EXTENTS | {"apart": "height", "top": "base", "bottom": "base"}
_NEVER_IDLE = ("radius", "diameter", "diagonal", "hypotenuse", "apothem", "area")
_OF_CIRCLES = {"radius", "diameter", "circumference"}
# With one of these, something is done to the shape or to its measures, which skimming would lose.
_OPERATIONS = """cut remove fold bend left shaded unshaded still rotate rotation revolution lap turn
    per double triple halve divide split share scale similar congruent identical same new original
    except exclude inside outside inscribed_in inscribed circumscribe against open path
    chord arc tangent overlap attach connect together both off exceed differ part sphere ball cube
    cylinder cone prism pyramid"""
_PLAIN = {"area", "perimeter", "distance", "no", "between", "longest", "shortest", "sqrt", "frac"}
_STOPS = (GUARDS - _PLAIN - {*"-*/^="}) | {*_OPERATIONS.split()}
_ENDS_A_PHRASE = (",", ".", "?", "and", "with", "by", "if")
# How far after a number the word that names it may stand.
_REACH = 4  # words


@dataclass(frozen=True)
class _Size:
    span: range
    value: Expression
    attribute: str = ""


def skimmed(words: Sequence[Word], unit: Expression | None) -> str | None:
    """The plain wording of a question about one shape, if every measure in it finds a place.

    `unit` is the one that an instruction asks for.
    """
    try:
        require(not any(len(word.names) > 1 or word.text in _STOPS for word in words))
        require(not any(noun.text in KINDS and name.names for noun, name in pairwise(words)))
        sizes, cues = _named(words, list(_sizes(words)))
        shape = _shape(words, sizes)
        given = _by_attribute(shape, sizes)
        request = _request(words, cues | {at for s in sizes for at in s.span}, shape, given, unit)
        plain = " ".join([*_statements(shape, given), request])
        require(all(word.text in plain for word in words if word.text in _NEVER_IDLE))
        return plain
    except (Misfit, FactError):
        return None


def _sizes(words: Sequence[Word]) -> Iterator[_Size]:
    """The lengths, areas and angles. A price is idle, and a count of things would matter."""
    arithmetic, at = Arithmetic(words, lambda at: None, keep_units=True), 0
    while at < len(words):
        word = words[at]
        is_a_part = any(each.text in ("side", "edge", "sided") for each in words[at + 1 : at + 3])
        is_a_value = word.kind == "number" or word.text in ("sqrt", "frac")
        if not is_a_value or is_a_part and not arithmetic.unit(at + 1):
            require(not word.count or word.text not in KINDS)
            at += 1
            continue
        parsed = arithmetic.expression(at)
        require(parsed and is_constant(parsed[0]))
        assert parsed is not None
        value, end = parsed
        if dimension(value) != MONEY:
            require(dimension(value) in (None, LENGTH, AREA, ANGLE))
            yield _Size(range(at, end), value)
        at = end


def _sentence(words: Sequence[Word], at: int) -> range:
    stops = [-1, *(place for place, word in enumerate(words) if word.text in ".?"), len(words)]
    return range(max(s for s in stops if s < at) + 1, min(s for s in stops if s >= at))


def _named(words: Sequence[Word], sizes: list[_Size]) -> tuple[list[_Size], set[int]]:
    """Each size with the attribute that the words next to it name, and those words' places."""
    named: list[_Size] = []
    used: set[int] = set()
    listed = ""  # a plural, which names the sizes that follow too
    for size in sizes:
        start = max(_sentence(words, size.span.start).start, named[-1].span.stop if named else 0)
        before = [at for at in range(start, size.span.start) if at not in used]
        reach = range(size.span.stop, min(size.span.stop + _REACH, len(words)))
        after = list(takewhile(lambda at: _goes_on(words[at]), reach))
        cues = [(at, _FOLLOWING.get(words[at].text)) for at in after]
        cues += [(at, _ATTRIBUTES.get(words[at].text)) for at in (*before[::-1], *after)]
        cues += [(at, "perimeter") for at in after if words[at].text in CORDS]
        fitting = [(at, name) for at, name in cues if name and _measures(name, size.value)]
        at, name = fitting[0] if fitting else (-1, listed)
        listed = name if at < 0 or words[at].plural else ""
        by_unit = {AREA: "area", ANGLE: "angle"}.get(dimension(size.value) or LENGTH, "")
        require(name or dimension(size.value) or len(size.span) == 1 and size is not sizes[-1])
        named.append(replace(size, attribute=name or by_unit))
        used.add(at)
    return named, used


def _goes_on(word: Word) -> bool:
    return word.text not in _ENDS_A_PHRASE and word.kind != "number"


def _measures(attribute: str, value: Expression) -> bool:
    kind = AREA if attribute == "area" else ANGLE if attribute.endswith("angle") else LENGTH
    return dimension(value) in (None, kind)


def _shape(words: Sequence[Word], sizes: Sequence[_Size]) -> str:
    """The one shape that is named, or else the one that the words suggest."""
    texts = [*(word.text for word in words), ""]
    kinds = {
        KINDS[word.text]
        for at, word in enumerate(words)
        if word.text in KINDS.keys() - {"ring"}
        and not (word.text == "square" and texts[at + 1] in UNITS.keys() - {"in"})
        and not (word.text == "round" and not word.article and not _is_owned(words, at))
    }
    traits = sorted(TRAITS.intersection(texts) - ({"acute"} if "right" in texts else set()))
    if not kinds and (_OF_CIRCLES.intersection(texts) or ROUND.intersection(texts)):
        kinds = {"circle"}
    elif not kinds and {"hypotenuse", "isosceles", "equilateral", "scalene"} & {*texts}:
        kinds = {"triangle"}
    elif not kinds:
        kinds = {_by_its_sides(words, sizes)}
    kind = only(list(kinds))
    require(kind in CORNERS or kind in ("circle", "semicircle", "quadrant"))
    is_regular = "equal" in texts and CORNERS.get(kind, 0) > 4
    return " ".join(["regular"] if is_regular else traits * (kind in CORNERS)) + " " + kind


def _is_owned(words: Sequence[Word], at: int) -> bool:
    return at > 0 and words[at - 1].possessive


def _by_its_sides(words: Sequence[Word], sizes: Sequence[_Size]) -> str:
    """The polygon with as many sides as are counted or measured, or else a rectangle."""
    counts = [word.count for word in words if word.text in ("side", "edge", "sided", "equal")]
    taken = {at for size in sizes for at in size.span}
    counts += [int(w.text) for at, w in enumerate(words) if w.text.isdecimal() and at not in taken]
    sides = sum(size.attribute in ("side", "edge") for size in sizes)
    corners = next(filter(None, counts), sides if sides == 3 else None)
    if corners in (None, 2, 4):
        require(len(sizes) == 2 and not any(s.attribute in ("base", "angle") for s in sizes))
        return "rectangle"
    return only([kind for kind, count in CORNERS.items() if count == corners])


def _by_attribute(shape: str, sizes: Sequence[_Size]) -> dict[str, list[Expression]]:
    """A rectangle's unnamed sizes are its length and width, and a polygon's are its sides."""
    kind = shape.split()[-1]
    given: dict[str, list[Expression]] = {}
    for size in sizes:
        name = _as_said_of(kind, size.attribute)
        if not name and kind == "rectangle":
            others = {each.attribute for each in sizes} | {*given}
            name = only([each for each in ("length", "width") if each not in others][:1])
        is_stock = "equilateral" in shape or "regular" in shape or kind == "square"
        require(name or kind in CORNERS and (len(sizes) > 1 or not is_stock))
        given.setdefault(name or "side", []).append(size.value)
    require(given)
    return given


def _as_said_of(kind: str, attribute: str) -> str:
    if attribute in ("edge", "side_length"):
        return "side"
    if attribute in ("length", "width", "height") and kind == "square":
        return "side"
    return "diameter" if attribute == "width" and kind not in CORNERS else attribute


def _statements(shape: str, given: dict[str, list[Expression]]) -> Iterator[str]:
    subject = f"{'An' if shape.strip()[0] in 'aeio' else 'A'} {shape.strip()}"
    for attribute, values in given.items():
        *others, last = map(str, with_shared_unit(values))
        listed = f"s {', '.join(others)} and {last}" if others else f" {last}"
        yield f"{subject} has {attribute.replace('_', ' ')}{listed}."
        subject = "It"


def _request(
    words: Sequence[Word],
    taken: set[int],
    shape: str,
    given: dict[str, list[Expression]],
    unit: Expression | None,
) -> str:
    """What the last sentence that asks is asking for, in the words that are not `taken`."""
    asking = [at for at, word in enumerate(words) if {*ASKING, "?"}.intersection(word.keys)]
    sentence = _sentence(words, asking[-1] if asking else len(words) - 1)
    start = next((at for at in sentence if words[at].text in ASKING), sentence.start)
    free = [at for at in sorted(sentence, key=lambda at: at < start) if at not in taken]
    require(not any(words[at].text in ("cost", "pay", "spend", "price", "bill") for at in free))
    arithmetic = Arithmetic(words, lambda at: None, keep_units=True)
    spelt = [found[0] for at in free if words[at].text != "in" and (found := arithmetic.unit(at))]
    units: list[Expression] = [unit] if unit else [*spelt]
    is_a_count = words[start].text == "how_many" and words[start + 1 :][:1] and not units
    require(not (is_a_count and words[start + 1].plural))
    texts = [words[at].text for at in free]
    kind = shape.split()[-1]
    wanted = ["area"] * any(dimension(each) == AREA for each in units)
    wanted += [_ATTRIBUTES[text] for text in texts if text in _ATTRIBUTES and text != "length"]
    wanted += ["diagonal"] * _is_corner_to_corner(words)
    wanted += ["perimeter" for text in texts if text in CORDS]
    wanted += [EXTENTS.get(text, text) for text in texts if text in (*EXTENTS, "length")]
    wanted += ["area" for text in texts if text in COVERINGS]
    goal = _as_said_of(kind, only(wanted[:1]))
    ranks = [text for text in texts if text in (LARGER | SMALLER) - {"long"}]
    is_one_more = kind != "square" and "equilateral" not in shape and "regular" not in shape
    is_one_more = is_one_more and goal in given and goal in ("side", "angle", "base", "leg")
    require(is_one_more or goal not in given)
    picker = "other " if is_one_more else f"{ranks[0]} " if ranks and goal == "side" else ""
    in_unit = f" in {units[0]}" if units and _measures(goal, units[0]) else ""
    in_unit = in_unit.replace(" in in", " in inches")
    return f"Find its {picker}{goal.replace('_', ' ')}{in_unit}."


def _is_corner_to_corner(words: Sequence[Word]) -> bool:
    texts = [word.text for word in words]
    is_far = {"opposite", "far"}.intersection(texts) and texts.count("corner") == 2
    return bool(is_far) and {*_AROUND.split(), "along"}.isdisjoint(texts)
