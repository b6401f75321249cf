"""Find whose attribute a phrase such as "the width" is, and the quantities that it names."""

from __future__ import annotations

from dataclasses import replace

from geotrace.algebra.expression import (
    Part,
    apply,
    is_constant,
    number,
)
from geotrace.figure.kinds import LINES
from geotrace.language.cases import Derived, Relative, Slot
from geotrace.language.discourse import (
    THE_POLYGON,
    Body,
    Discourse,
    Misfit,
    Thing,
    Things,
    only,
    require,
)
from geotrace.language.measures import MEASURE_WORDS, Several, Values, measure_of, total
from geotrace.language.phrases import CORNERS, LARGER, ORDINALS, SHADES, SMALLER, Phrase
from geotrace.language.things import polygons
from geotrace.language.things.attribute_table import (
    AROUND,
    IDLE_WORDS,
    INNER,
    OF_A_PIECE,
    OF_A_REGION,
    OUTER,
    TABLE,
)
from geotrace.language.things.bodies import (
    body_of,
    in_order,
    is_asking,
    kind_of,
    name_for,
    sentence_of,
    shapes_of,
)
from geotrace.language.things.making import make, make_abstract
from geotrace.language.things.owners import embody, owner_of
from geotrace.language.things.picking import marked, pick
from geotrace.language.things.reference import refer


def _kinds_with(word: str) -> list[str]:
    kinds = [kind for kind, attributes in TABLE.items() if word in attributes]
    if word in ("radius", "diameter"):
        kinds.remove("chord")
    if word in ("length", "width"):
        kinds = [kind for kind in kinds if kind != "circle"] + [
            "rectangle",
            "square",
            "parallelogram",
            "trapezoid",
        ]
    elif word in polygons.ATTRIBUTES and word not in ("radius", "central_angle"):
        kinds += [*CORNERS, "polygon"]
    return kinds


def attribute_of(state: Discourse, phrase: Phrase, things: Things | None = None) -> Values:
    """The quantities that an attribute names on some things, or on those being spoken of."""
    if not phrase.head:
        require(state.attribute and (not things or phrase.has("other") and phrase.article == "a"))
        assert state.attribute is not None
        kinds = state.attribute.words & {"acute", "parallel", "equal", "interior"}
        head = state.attribute.head
        if "equal" in kinds and phrase.has("other") and not state.attribute.has("one"):
            kinds, phrase = frozenset(["unequal"]), Phrase("")
        phrase = replace(
            phrase, head="side" if head == "side_length" else head, words=phrase.words | kinds
        )
    if (
        phrase.has("missing", "marked")
        and state.drawing.points
        and phrase.head in ("side", "angle", "length")
    ) and (found := marked(state, "angle" if phrase.head == "angle" else "length")):
        require(len(found) == 1 or phrase.plural or phrase.has("each"))
        return found
    if (shades := phrase.words & SHADES) and phrase.head in OF_A_REGION and state.drawing.points:
        things, phrase = (
            refer(state, Phrase("", shades)),
            replace(phrase, words=phrase.words - shades),
        )
    if not things and (size := phrase.words & (LARGER | SMALLER)) and _is_of_a_pair(state, phrase):
        things = refer(state, Phrase("", size, ("one",), article="the"))
        phrase = replace(phrase, words=phrase.words - size)
    owners = list(things) if things else _implied_owners(state, phrase)
    phrase, owners = _in_time(state, phrase, owners)
    single = (
        replace(phrase, plural=False, count=None, words=phrase.words - {"both"})
        if len(owners) > 1
        else phrase
    )
    own = [_of_one(state, single, owner) for owner in owners]
    values = own[0] if len(own) == 1 else [value for each in own for value in each]
    state.attribute, state.last = phrase, tuple(values)
    if phrase.has("total", "combined") and len(values) > 1:
        return [total(list(values))]
    if phrase.has("total", "combined") and phrase.count and phrase.head not in OF_A_REGION:
        return [apply("*", phrase.count, only(values))]
    return values


def _is_of_a_pair(state: Discourse, phrase: Phrase) -> bool:
    """Whether "the larger area" is that of the larger of two things of one shape."""
    kinds = [kind_of(state, part) for part in shapes_of(state)]
    is_pair = kinds in (["circle"] * 2, ["square"] * 2) or len(kinds) == 2 and state.says("similar")
    return is_pair and phrase.head in ("radius", "diameter", *OF_A_REGION) and not phrase.plural


def _implied_owners(state: Discourse, phrase: Phrase) -> list[Thing]:
    word, kinds = phrase.head, _kinds_with(phrase.head)
    known = [part for part in shapes_of(state) if kind_of(state, part) in kinds]
    if (
        word == "angle"
        and not known
        and not state.phrases
        and not state.names
        and not state.drawing.points
    ):
        part = make_abstract(state, "angles")
        if phrase.count or phrase.plural or state.says("other"):
            state.describe(part, count=number(phrase.count or 2))
        return [state.mention(part)]
    if (
        word in ("hypotenuse", "leg")
        and not known
        and not state.drawing.points
        and not any(p.head == "triangle" for p in state.phrases)
    ):
        return [state.mention(_a_right_triangle(state))]
    group = [p for p in known if body_of(state, p).pickers & {*ORDINALS}]
    if len(group) == len(ORDINALS):  # Any more of them have no ordinal.
        group = [p for p in known if kind_of(state, p) == kind_of(state, group[0])]
    is_shared = (
        word in ("area", "radius", "diameter", "height", *AROUND)
        or phrase.has("corresponding")
        or all(kind_of(state, p) == "square" for p in group)
    )
    is_pair = len(known) == 2 and not state.changed
    if is_pair and phrase.plural and not group and word in ("area", "radius", *AROUND):
        group = known
    if (phrase.plural or phrase.has("total", "combined")) and len(group) > 1 and is_shared:
        return [*in_order(state, group)]
    if (
        phrase.has(*INNER, *OUTER)
        and word in TABLE["annulus"]
        and not any(p.kind == "polygon" for p in known)
    ):
        return [
            state.mention(make_abstract(state, "annulus", state.noun.nouns if state.noun else ()))
        ]
    part = owner_of(state, word, kinds)
    if part.kind == "figure" and word not in TABLE["figure"]:
        shade = frozenset(each.kind for each in state.focus[:1]) & {"shaded"}
        part = (
            Part("circle")
            if word in OF_A_PIECE and word != "angle"
            else pick(state, Phrase("quadrilateral" if shade else "polygon", shade))
        )
    return [part]


def _a_right_triangle(state: Discourse) -> Part:
    triangle = make(state, Phrase("triangle", frozenset(["right"])))
    state.bodies = {**state.bodies, triangle: Body("triangle", sentence=state.sentence)}
    return triangle


def _in_time(state: Discourse, phrase: Phrase, owners: list[Thing]) -> tuple[Phrase, list[Thing]]:
    """ "The new area" is that of the thing as changed, and "the original" of it as it was."""
    if state.looks_back and state.changed and is_asking(state) and not phrase.has("new"):
        phrase = replace(phrase, words=phrase.words | {"original"})
    # In "the original length is 4 and the width is 2", both are as they were.
    before = [state.words[at] for at in sentence_of(state) if at < phrase.start]
    if before[-1:] == ["and"] and before[0] == "original" and not phrase.has("new"):
        phrase = replace(phrase, words=phrase.words | {"original"})
    if not phrase.has("new", "original"):
        return phrase, owners
    later = list(state.changed)
    if later:
        owners = [later[-1] if phrase.has("new") else state.bodies[later[-1]].base or later[-1]]
    else:
        require(phrase.has("original") or len(shapes_of(state)) > 1)
        owners = [list(state.bodies)[0]] if phrase.has("original") and state.bodies else owners
    return replace(phrase, words=phrase.words - {"new", "original"}), owners


def _of_one(state: Discourse, phrase: Phrase, thing: Thing) -> Values:
    part = embody(state, thing, phrase.head)
    kind, word = kind_of(state, part), phrase.head
    state.measured |= {part}
    if part in state.halves and word not in ("radius", "diameter"):
        diameters = [fact.args[0] for fact in state.relations("diameter") if fact.args[1] == part]
        part, kind = Part("semicircle", only(diameters).names), "semicircle"
    if part.kind == "figure" and word not in TABLE["figure"]:
        part = Part("circle") if word in ("radius", "diameter") else pick(state, Phrase("polygon"))
        kind = kind_of(state, part)
    is_unnamed = not (state.phrases or state.names) and word == "angle"
    if (
        is_unnamed
        and phrase.words & (LARGER | SMALLER)
        and state.drawing.points.keys() - {*part.names}
    ):
        state.warn(f"Only the angles of {part} were counted.")
    if kind == "semicircle" and phrase.has("straight", "curved"):
        phrase = Phrase("diameter" if phrase.has("straight") else "arc_length")
        word = phrase.head
    if part.kind == "circle" and phrase.has(*INNER, *OUTER):
        part, kind = (
            state.mention(make_abstract(state, "annulus", state.bodies.get(part, Body("")).nouns)),
            "annulus",
        )
    if part == THE_POLYGON:
        require(phrase.words <= IDLE_WORDS)
        word = {"side": "side_length", "circumference": "perimeter"}.get(word, word)
        require(word in MEASURE_WORDS)
        return [measure_of(word, part)]
    if part.kind == "polygon":
        require(word in polygons.ATTRIBUTES)
        values = polygons.ATTRIBUTES[word](polygons.Polygon(state, part, kind), phrase)
    elif word in TABLE.get(kind, ()):
        values = TABLE[kind][word](state, part, phrase)
    elif part.kind in LINES and word in ("central_angle", "arc_length"):
        values = OF_A_PIECE[word](state, Part("arc", part.names), phrase)
    else:
        raise Misfit
    count = state.bodies.get(part, Body("")).count
    if count and word in ("area", *AROUND) and phrase.plural and polygons.is_summed(state, phrase):
        state.repay("count")
        return Several([apply("*", count, values[0])])
    if (
        count
        and kind != "angles"
        and (
            phrase.has("total", "combined")
            or isinstance(thing, Part)
            and is_plural_here(state, part)
            and word == "area"
        )
    ):
        state.repay("count")
        return [apply("*", count, values[0])]
    if count and is_constant(count) and word in OF_A_REGION and _may_be_of_all(state, phrase, part):
        state.warn(f"The {word} was taken to be that of each, and not of all together.")
    _label(state, phrase, part, values)
    return values


def _may_be_of_all(state: Discourse, phrase: Phrase, part: Part) -> bool:
    """Whether nothing says that the area of "four identical squares" is that of each."""
    places = sentence_of(state)
    said = {state.words[at] for at in places}
    if not state.span or phrase.plural or said & {"each", "one", "single", "per"}:
        return False
    names = {kind_of(state, part), *body_of(state, part).nouns}
    named = [at for at in places if state.words[at] in names]
    if not named:
        return is_asking(state)
    after = state.words[named[-1] + 1 : named[-1] + 3]
    is_described = after in (("of", phrase.head), ("with", phrase.head))
    return named[-1] in state.plurals and not is_described


def is_plural_here(state: Discourse, part: Part) -> bool:
    """Whether the words being read speak of all of a counted thing, and not of each."""
    said = state.words[state.span.start : state.span.stop]
    if any(
        said[at][0].isdigit() and said[at + 1 : at + 3] == ("of", "this") for at in range(len(said))
    ):
        return "each" not in said
    here = [p for p in state.phrases if p.start in state.span and p.head == kind_of(state, part)]
    return (
        any(p.plural and (p.article == "the" or p.has("all")) for p in here)
        and "each" not in state.words[state.span.start : state.span.stop + 3]
    )


def _label(state: Discourse, phrase: Phrase, part: Part, values: Values) -> None:
    """Keep the words for a measure of a thing that has no letters."""
    if part not in state.bodies:
        return
    words = sorted(phrase.words - IDLE_WORDS - {"all", "both"})
    noun = " ".join([*words, phrase.head.replace("_", " ")])
    for index, value in enumerate(values):
        name = noun
        if isinstance(value, Slot | Relative) and not isinstance(value, Derived):
            name = value.name
        if (
            len(values) > 1
            and name == noun
            and index < len(ORDINALS)
            and not isinstance(values, Several)
        ):
            name = f"{list(ORDINALS)[index]} {noun}"
        label = f"{name} of {name_for(state, part)}"
        is_taken = isinstance(values, Several) and name == noun
        label = f"{noun} {index + 1} of {name_for(state, part)}" if is_taken else label
        state.labels = {value: label, **state.labels} if value not in state.labels else state.labels
