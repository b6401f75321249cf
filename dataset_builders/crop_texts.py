"""The kinds of writing that figures hold, drawn at random, in the recogniser's spelling."""

from __future__ import annotations

import string
from collections.abc import Callable
from random import Random

UNITS = (
    *("cm", "m") * 5,
    *("ft", "ft", "in.", "in", "mm", "dm", "yd", "km", "mi", "units", "feet", "inches", "miles"),
)
WORDS = (
    *("Area", "Perimeter", "Figure", "Fig.", "Note", "not", "drawn", "to", "scale", "Diagram"),
    *("NOT", "accurately", "North", "East", "diameter", "radius", "height", "base", "wall"),
)


def _whole(random: Random) -> str:
    return str(random.randint(1, random.choice([9, 9, 30, 30, 99, 180, 180, 999, 2500])))


def _variable(random: Random) -> str:
    return random.choice(random.choice(["x", "x", "xyy", "yzab", "abcdfghkmnpqrstuvwz"]))


def _fraction(random: Random) -> str:
    above = str(random.randint(1, random.choice([5, 9, 25])))
    if random.random() < 0.25:
        above = random.choice(["x", "y", f"{above}x", f"x+{above}", f"a-{above}", "b", "π", "√3"])
    below = random.choice([*"2233445678", "x", "y", str(random.randint(9, 30))])
    return "".join(f"^{c}" for c in above) + "".join(f"_{c}" for c in below)


def _decimal(random: Random) -> str:
    return f"{random.randint(0, random.choice([9, 30, 130]))}.{random.randint(0, 99)}"[
        : random.choice([3, 4, 4, 5])
    ].rstrip(".")


def _number(random: Random) -> str:
    return random.choices([_whole, _decimal, _fraction], [14, 4, 1])[0](random)


def _special(random: Random) -> str:
    factor = random.choice(["", str(random.randint(2, 9)), str(random.randint(2, 30))])
    root = f"√{random.choice([2, 3, 5, 6, 7, random.randint(2, 99)])}"
    plain = f"{random.randint(1, 9)}/{random.randint(2, 9)}"
    return random.choice(
        [factor + root] * 4 + [factor + _fraction(random)] * 3 + [factor + "π", plain]
    )


def _term(random: Random) -> str:
    factor = random.choices(["", str(random.randint(2, 12)), _number(random)], [3, 5, 3])[0]
    return factor + _variable(random) + ("^2" if random.random() < 0.05 else "")


def _sum(random: Random) -> str:
    sign = random.choice([" + ", " - "])
    kinds = [(_term, _number), (_number, _term), (_term, _term)]
    first, second = random.choices(kinds, [8, 1, 1])[0]
    text = first(random) + sign + second(random)
    return f"{random.randint(2, 9)}({text})" if random.random() < 0.04 else text


def _angle(random: Random) -> str:
    whole = str(random.randint(5, 179))
    plain = [whole] * 3 + [_number(random), _variable(random), _term(random)]
    return (
        random.choice([*plain, f"({_sum(random)})", f"({_sum(random)})", f"({_term(random)})"])
        + "°"
    )


def _length(random: Random) -> str:
    value = random.choices([_number, _term, _special, _variable], [8, 1, 1, 1.5])[0](random)
    if random.random() < 0.08:
        feet, inches = f"{_whole(random)}′", f"{random.randint(1, 11)}′′"
        return random.choice([feet, inches, feet + inches])
    if random.random() < 0.05:
        value = f"({_sum(random)})"
    return f"{value} {random.choice(UNITS)}"


def _capital(random: Random) -> str:
    return random.choice(random.choice(["ABCDEFOP", string.ascii_uppercase]))


def _decorated(random: Random) -> str:
    index = f"_{random.choice('1112223340')}"
    return random.choice(
        [_capital(random) + mark for mark in ("′", "′", "′", index, index)]
        + [_capital(random) + random.choice(["′′", f"({_capital(random)})", _capital(random)])]
        + [random.choice("llllrhS") + index] * 2
    )


def _small(random: Random) -> str:
    kinds = ["xyz", "abch", "abclmnrt", "αβγθθ?", "αβθφφψδ?", string.ascii_lowercase]
    return random.choice(random.choice(kinds))


def _coordinates(random: Random) -> str:
    x, y = (random.randint(-9, 15) for _ in range(2))
    return f"{random.choice(['', _capital(random)])}({x}, {y})"


def _circled(random: Random) -> str:
    """The number of a part, which is no measure."""
    return random.choice("①①②②③③④⑤⑥")


def _statement(random: Random) -> str:
    square = f"{_number(random)} {random.choice(UNITS).rstrip('.')}^2"
    pair, vertex = _capital(random) + _capital(random), random.choice([*"1234", _capital(random)])
    return random.choice(
        [
            f"{random.choice(['A', 'A', 'Area'])} = {square}",
            square,
            f"{random.choice([*'PCSrdhbx', pair, pair, pair])} = {_length(random)}",
            f"{random.choice(['m∠', '∠'])}{vertex} = {_angle(random)}",
            f"{random.choice([*'rRdDabch', pair, pair])} = {_number(random)}",
            f"{random.randint(1, 9)}{random.choice(',:')}{random.randint(100, 999)}",
        ]
    )


def _word(random: Random) -> str:
    letters = "".join(random.choices(string.ascii_lowercase, k=random.randint(2, 7)))
    return random.choice([random.choice(WORDS), letters, letters.title()])


KINDS: dict[Callable[[Random], str], int] = {
    _capital: 24,
    _decorated: 6,
    _small: 12,
    _number: 14,
    _special: 4,
    _term: 3,
    _sum: 5,
    _angle: 11,
    _length: 11,
    _statement: 3,
    _coordinates: 1,
    _circled: 1,
    _word: 2,
    lambda random: "": 7,
}


def random_writing(random: Random) -> str:
    """A label, a measure or a note; or nothing, for a crop that holds only lines and marks."""
    return random.choices(list(KINDS), list(KINDS.values()))[0](random)
