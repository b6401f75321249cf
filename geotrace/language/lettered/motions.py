"""Folds, rotations and translations, stated as the lengths and angles that they keep."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from itertools import combinations, pairwise
from typing import Any

from geotrace.algebra.expression import (
    Expression,
    Measure,
    Part,
    angle,
    evaluate,
    is_constant,
    length,
)
from geotrace.algebra.units import bare
from geotrace.figure.facts import Equation, parts_of
from geotrace.figure.kinds import LINES
from geotrace.language.chart import rule
from geotrace.language.discourse import (
    Discourse,
    Motion,
    Predicate,
    Things,
    ends_of,
    name_of,
    only,
    part_of,
    parts_among,
    require,
    segment,
    sides_of,
    whole_line,
)
from geotrace.language.lettered.casting import Setting
from geotrace.language.lettered.mirrors import drawn_folds, is_plain_to_see
from geotrace.language.lettered.roles import play
from geotrace.language.measures import Values
from geotrace.language.things.bodies import shapes_of

Detail = Callable[[Discourse], None]

_BODIES = ("polygon", "point", *LINES)


def _update(state: Discourse, **changes: Any) -> None:
    require(state.motions)
    state.motions = (*state.motions[:-1], replace(state.motions[-1], **changes))


def _begin(state: Discourse, kind: str, body: Things | None, details: Detail | None) -> None:
    require(not state.says("roll"))  # "It rolls one turn."
    last = state.facts[-1] if state.facts else None
    if not body and isinstance(last, Equation) and state.words[state.span.start - 1] == "is":
        body = parts_among(list(parts_of(last.left)), "segment")  # "OA = 6 is rotated"
    state.motions += (Motion(kind, part_of(only(body), *_BODIES) if body else None),)
    if details:
        details(state)


def _motion_rules(kind: str) -> None:
    @rule("clause", f"[after] {kind} [<body>] [<details>]")
    @rule("clause", f"[after] <body> [is] {kind} [<details>]")
    def move(state: Discourse, body: Things | None, details: Detail | None) -> None:
        if body or details or not state.motions:
            _begin(state, kind, body, details)

    @rule("continuation", f"is {kind} [<details>]", cost=0.2)
    def is_moved(state: Discourse, details: Detail | None) -> None:
        """ "ABCD, with AB = 4, is folded"."""
        require(not state.motions and state.words[state.span.start - 1][-1] not in ".?")
        _begin(state, kind, [only(state.polygons)], details)

    @rule("clause", f"<head> is [figure] get by|from|after {kind} <body> [<details>]")
    @rule("clause", f"<head> is [figure] get by|from|after <body> [is] {kind} [<details>]")
    def result_of(state: Discourse, image: Things, body: Things, details: Detail | None) -> None:
        _begin(state, kind, body, details)
        _becomes(state, image)(state)


for _kind in ("fold", "rotate", "translate"):
    _motion_rules(_kind)


@rule("body", "<thing>")
def _body(state: Discourse, things: Things) -> Things:
    return things


@rule("body", "[this] <everyday>", "[one] corner of <place> [over]", cost=0.2)
@rule("body", "[its] left|right|upper|lower|top|bottom side|part|corner [of <place>]")
def _unnamed_body(state: Discourse, words: object) -> Things:
    return []


@rule("details", "<detail> [<details>]")
def _details(state: Discourse, first: Detail, rest: Detail | None) -> Detail:
    def tell(state: Discourse) -> None:
        first(state)
        if rest:
            rest(state)

    return tell


@rule("detail", "along|around|on [direction of] <thing> [direction]", "in direction of <thing>")
@rule("detail", "along|around|across|over axis <line>", "across|over <line>")
@rule("detail", "in <line> direction", "along line , <line> is", "with <thing> as crease|center")
def _axis(state: Discourse, axis: Things) -> Detail:
    return lambda state: _update(state, axis=part_of(only(axis), "point", *LINES))


@rule("detail", "[by|through|for] [angle|distance [of]] <value>")
def _amount(state: Discourse, amount: Values) -> Detail:
    return lambda state: _update(state, amount=only(amount))


for _sense in ("clockwise", "anticlockwise"):
    rule("detail", _sense)(lambda state, sense=_sense: lambda state: _update(state, sense=sense))


@rule(
    "detail",
    "[by] angle|distance",
    "[to] right|left|up|down|upward|downward",
    "in plane",
)
def _direction(state: Discourse) -> Detail:
    """Which way a thing moved is as it is drawn."""
    return lambda state: None


@rule("detail", "get|to|in <thing> [position]", "to form|make [new] <thing>")
def _becomes(state: Discourse, images: Things) -> Detail:
    def tell(state: Discourse) -> None:
        body, image = state.motions[-1].body, part_of(only(images), *_BODIES)
        require(body and len(body.names) == len(image.names))
        assert body is not None
        _add_images(state, _correspondence(state.motions[-1], body.names, image.names))

    return tell


def _correspondence(
    motion: Motion, names: tuple[str, ...], images: tuple[str, ...]
) -> list[tuple[str, str]]:
    """Match primes, and the points that stay; the rest correspond in the order written."""
    pairs = [(name, f"{name}{mark}") for name in names for mark in "′₁" if name + mark in images]
    stays = motion.axis.names if motion.axis and motion.kind != "translate" else ()
    pairs += [(name, name) for name in stays if name in names and name in images]
    left = [name for name in names if name not in dict(pairs)]
    right = [image for image in images if image not in dict(pairs).values()]
    require(len(left) == len(right))
    return pairs + list(zip(left, right, strict=True))


def _add_images(state: Discourse, pairs: list[tuple[str, str]]) -> None:
    require(state.motions)
    _update(state, images=state.motions[-1].images + tuple(pairs))


@rule("continuation", "[it] get|become <thing>", "<thing> is get")
def _gives(state: Discourse, images: Things) -> None:
    require(state.motions)
    _becomes(state, images)(state)


@rule("clause", "crease is <line>", "get crease <line>", "<line> is|as crease", "crease <line>")
def _crease(state: Discourse, line: Things) -> None:
    _axis(state, line)(state)
    state.topic = line


@rule("clause", "[by|through] how_many <unit> [has|is] it [is] rotate|translate")
@rule("clause", "it [has] is rotate|translate [by|through] what <unit>")
@rule("clause", "{find ; what is} {angle of rotation ; rotation angle ; translation distance}")
def _how_far_it_moved(state: Discourse, unit: Expression | None = None) -> None:
    require(len(state.motions) == 1 and not state.motions[0].amount)
    is_turned = state.motions[0].kind == "rotate"
    amount = state.variable(*(("angle of rotation", "θ") if is_turned else ("distance moved", "d")))
    _update(state, amount=amount)
    state.ask(amount, unit)


@rule("clause", "angle of rotation is <value>", "rotation angle is <value>")
@rule("clause", "translation distance is <value>", "distance of translation is <value>")
def _amount_is(state: Discourse, amount: Values) -> None:
    _amount(state, amount)(state)


@rule("predicate", "fall at|on|with|to|in [position of] <things> [position] [after fold|rotate]")
@rule("predicate", "go|map to|on <things>", "is map|send|sent|take|carry to|on <things>")
@rule("predicate", "correspond to <things>", "is fold|rotate|translate to <things>")
def _falls_at(state: Discourse, images: Things) -> Predicate:
    def say(state: Discourse, subject: Things) -> None:
        require(len(subject) == len(images))
        _add_images(state, list(zip(map(name_of, subject), map(name_of, images), strict=True)))

    return say


@rule("predicate", "fall on <owners> at <point>")
def _falls_on_at(state: Discourse, place: Things, image: Things) -> Predicate:
    state.place(name_of(only(image)), only(place))
    return _falls_at(state, image)


@rule("clause", "{it ; <_line>} fall on|with|along <thing>", cost=-0.2)
def _edge_falls_on(state: Discourse, lines: Things) -> None:
    """An edge that is folded onto a line from the same corner has the crease for their bisector."""
    motion = only(state.motions)
    require(motion.kind == "fold" and motion.body and motion.axis)
    assert motion.body is not None and motion.axis is not None
    edge, crease, target = (set(ends_of(each)) for each in (motion.body, motion.axis, only(lines)))
    named = next(word for word in state.words[state.span.start :] if word == "it" or word.isupper())
    require(named == "it" or set(named) == edge)
    vertex = only(list(edge & crease & target))
    start, end = (only(list(each - {vertex})) for each in (edge, target))
    state.relate("bisects", motion.axis, Part("angle", (start, vertex, end)))
    _update(state, is_stated=True)


rule("fragment", "after translation|rotation", cost=0.2)(lambda state: require(state.motions))


def _swept(state: Discourse, name: str) -> tuple[str, str, str]:
    """The sector that a point goes round the edge of, as it turns."""
    motion = only(state.motions)
    require(motion.kind == "rotate" and motion.axis and motion.amount)
    assert motion.axis is not None and motion.amount is not None
    require(is_constant(motion.amount) and 0 < evaluate(bare(motion.amount, {})) < 180)
    center = name_of(motion.axis)
    require(name != center and (not motion.body or name in motion.body.names))
    primed = name + "′"
    image = dict(motion.images).get(name) or (primed if primed in state.names else None)
    if image is None:
        image = primed if state.drawing.has(primed) else state.new_point()
        _add_images(state, [(name, image)])
    for each in (name, image):
        state.place(each, Part("circle", (center,)))
    return name, center, image


@rule("simple", "area [of region|figure] [it] [is] sweep|swept [out|through] by <line>", cost=-0.3)
def _area_swept(state: Discourse, lines: Things) -> Values:
    ends, axis = ends_of(only(lines)), only(state.motions).axis
    tip = only([name for name in ends if axis and name not in axis.names])
    return [Measure("area", (Part("sector", _swept(state, tip)),))]


PATH = "{length of path|route|arc ; distance ; path length}"


@rule("simple", f"{PATH} [is] travel|trace|describe|cover|through|of [by] <point>", cost=-0.3)
@rule("simple", f"{PATH} [it] <point> [has] travel|move|trace|describe|cover", cost=-0.3)
def _path_of(state: Discourse, points: Things) -> Values:
    start, _, end = _swept(state, name_of(only(points)))
    return [Measure("arc_length", (Part("arc", (start, end)),))]


@rule("predicate", "fall")
def _coincide(state: Discourse) -> Predicate:
    require(not any(word[0].isupper() for word in state.words[state.span.stop :][:1]))
    return lambda state, points: _falls_at(state, points[1:])(state, points[:1])


@rule("clause", "corresponding point of <points> is <points>")
@rule("point", "corresponding point of <point> <point>")
def _image_is(state: Discourse, points: Things, images: Things) -> Things:
    _falls_at(state, images)(state, points)
    return images


@rule("point", "corresponding point <name1> of <point>")
def _image_of(state: Discourse, names: tuple[str, ...], points: Things) -> Things:
    return _image_is(state, points, [Part("point", names)])


@rule("predicate", "is symmetric|symmetrical {around ; with respect to ; to ; along} <thing>")
def _symmetric(state: Discourse, axis: Things) -> Predicate:
    def say(state: Discourse, pair: Things) -> None:
        if len(pair) == 1:
            return play(state, "axis_of_symmetry", axis, Setting(pair))
        _begin(state, "fold", pair[:1], _axis(state, [part_of(only(axis), *LINES)]))
        _becomes(state, pair[1:])(state)

    return say


def lower_motion(state: Discourse, motion: Motion) -> None:
    """State what a motion keeps. Raises Misfit if the question did not say enough about it."""
    images = dict(motion.images)
    if len(state.motions) == 1:
        primed = {
            n[:-1]: n for n in sorted(state.names | set(state.drawing.points)) if n[-1] == "′"
        }
        images = {
            name: image for name, image in primed.items() if image not in images.values()
        } | images
    moved = {name: image for name, image in images.items() if name != image}
    require(moved or motion.is_stated or _changes_nothing(state, motion))
    if moved:
        _LOWERINGS[motion.kind](state, motion, moved)


def _changes_nothing(state: Discourse, motion: Motion) -> bool:
    """Whether all that is asked is the size of a shape that only slides or turns."""
    sizes = {Measure(kind, (motion.body,)) for kind in ("area", "perimeter") if motion.body}
    is_alone = len(shapes_of(state)) == 1 and not state.drawing.regions
    is_asked = bool(state.goals) and all(goal.value in sizes for goal in state.goals)
    return motion.kind != "fold" and is_alone and is_asked


def fold_as_drawn(state: Discourse) -> None:
    """Take from the picture a fold of which the words say too little."""
    axes = [motion.axis.names for motion in state.motions if motion.axis]
    folds = drawn_folds(state.drawing, *axes[:1]) or drawn_folds(state.drawing)
    require(folds and state.says("fold", "crease", "reflect"))
    stated = len(state.facts)
    for crease, pairs in folds:
        for pair in pairs:
            _keep_shape(state, (pair[0], *crease), dict([pair]))
    state.facts, folded = state.facts[:stated], state.facts[stated:]
    state.assume(*folded, because="the fold lays one on the other, as the picture shows")
    if not is_plain_to_see(state.drawing, folds):
        state.warn("The crease, and where each corner falls, were taken from the picture.")


def _keep_shape(state: Discourse, names: tuple[str, ...], images: dict[str, str]) -> None:
    after = tuple(images.get(name, name) for name in names)
    if len(names) > 2 and set(names) != set(after):
        state.relate("congruent", Part("polygon", names), Part("polygon", after))
    else:
        for start, end in combinations(range(len(names)), 2):
            if {names[start], names[end]} != {after[start], after[end]}:
                state.equate(length(names[start], names[end]), length(after[start], after[end]))


def _lower_fold(state: Discourse, motion: Motion, moved: dict[str, str]) -> None:
    if motion.axis is None:
        return require(motion.is_stated and len(moved) == 1)
    crease = ends_of(motion.axis)
    require(not set(crease) & {*moved, *moved.values()})
    for name in moved:
        _keep_shape(state, (name, *crease), {name: moved[name]})
    for pair in combinations(moved, 2):
        _keep_shape(state, pair, moved)


def _lower_rotation(state: Discourse, motion: Motion, moved: dict[str, str]) -> None:
    require(motion.axis)
    assert motion.axis is not None
    center = name_of(motion.axis)
    require(center not in (*moved, *moved.values()))
    turns = [angle(name, center, image) for name, image in moved.items()]
    for name in moved:
        _keep_shape(state, (center, name), moved)
    for pair in pairwise(moved):
        _keep_shape(state, (center, *pair), moved)
    _all_equal(state, turns, motion)
    is_half_turn = (
        motion.amount is not None and is_constant(motion.amount) and evaluate(motion.amount) >= 180
    )
    # With nothing else to tell left from right, either sense gives the other's mirror image.
    is_alone = not state.drawing.points and len(state.motions) == 1 and len(moved) > 1
    sense = motion.sense or "anticlockwise" * (is_alone and not state.says("origin", "axis"))
    for name, image in moved.items():
        if sense and not is_half_turn and not state.drawing.has(center, name, image):
            corners = (center, name, image) if sense == "anticlockwise" else (center, image, name)
            state.relate("anticlockwise", Part("polygon", corners))


def _lower_translation(state: Discourse, motion: Motion, moved: dict[str, str]) -> None:
    paths = [segment(*pair) for pair in moved.items()]
    _all_equal(state, [length(*path.names) for path in paths], motion)
    _keep_shape(state, tuple(moved), moved)
    along = parts_among([motion.axis] if motion.axis else [], *LINES)
    for first, second in combinations(moved, 2):
        if along and {first, second} == set(along[0].names):
            for name in (moved[first], moved[second]):
                state.place(name, whole_line(along[0]))
        elif not {first, second} & {moved[first], moved[second]}:
            state.relate("parallel", segment(first, second), segment(moved[first], moved[second]))
            state.relate("parallel", segment(first, moved[first]), segment(second, moved[second]))


def _all_equal(state: Discourse, sizes: Values, motion: Motion) -> None:
    for size in sizes:
        state.equate(size, motion.amount or sizes[0])


_LOWERINGS = {"fold": _lower_fold, "rotate": _lower_rotation, "translate": _lower_translation}


@rule(
    "predicate", "is [positionally] similar|homothetic [figure] with <point> as [<everyday>] center"
)
@rule("predicate", "is [positionally] similar|homothetic [figure] with center <point> [<everyday>]")
def _homothetic(state: Discourse, centers: Things, _: object) -> Predicate:
    def say(state: Discourse, pair: Things) -> None:
        first, second = part_of(pair[0], "polygon"), part_of(only(pair[1:]), "polygon")
        state.relate("similar", first, second)
        center = name_of(only(centers))
        for name, image in zip(first.names, second.names, strict=True):
            if name != center:
                state.place(image, Part("line", (center, name)))
        for side, image_side in zip(sides_of(first), sides_of(second), strict=True):
            if center not in side.names:
                state.relate("parallel", side, image_side)

    return say
