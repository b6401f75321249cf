"""Angles that belong to no shape, and are told by how they lie: on a line, or between parallels."""

from __future__ import annotations

from geotrace.algebra.expression import (
    Expression,
    Unknown,
    apply,
    evaluate,
    is_constant,
    number,
    walk,
)
from geotrace.algebra.units import dimension
from geotrace.language.chart import rule
from geotrace.language.discourse import Discourse, only, require
from geotrace.language.equations import deal, state_equal
from geotrace.language.measures import Values, total
from geotrace.language.phrases import LARGER, SMALLER, Phrase
from geotrace.language.remarks import NAMED_ANGLES
from geotrace.language.things.attributes import attribute_of
from geotrace.language.things.making import make_abstract

ON_PARALLELS = "[[form] on|between|by [pair of] parallel]"
SAME_SIDE = "{co interior ; same side interior|exterior ; consecutive interior ; allied}"


def _angles(state: Discourse, count: int, whole: int | None) -> Values:
    """So many angles, which add up to a whole or else are equal."""
    require(not state.names and not state.drawing.points and not state.phrases and count > 1)
    part = make_abstract(state, "angles")
    require(state.bodies[part].count in (None, number(count)))
    state.describe(part, count=number(count))
    state.mention(part)
    sizes = attribute_of(state, Phrase("angle", frozenset(["each"]), plural=True), [part])
    state.equate(*((total(list(sizes)), number(whole)) if whole else sizes))
    return sizes


def _how_many(state: Discourse) -> int:
    """As many as are counted in words, or have shares in a ratio, or are listed in degrees."""
    counted = next((state.counts[at] for at in state.span if at in state.counts), None)
    return counted or (state.words.count(":") + 1 if state.says(":") else state.words.count("°"))


def _group_rules(pattern: str, whole: int | None, count: int = 0, needs: str = "") -> None:
    @rule("simple", f"[one] [pair of] {pattern}", cost=0.05)
    def every(state: Discourse) -> Values:
        require(not needs or state.says(needs))
        return _angles(state, count or _how_many(state), whole)

    @rule("simple", f"<attribute> of {pattern}")
    def one(state: Discourse, phrase: Phrase) -> Values:
        require(not phrase.head)
        every(state)
        return attribute_of(state, Phrase("angle", phrase.words))

    @rule("clause", f"[angle*] [of] [measure] <values> is|form|make [pair of] {pattern}", cost=-0.1)
    @rule("clause", f"[one] [pair of] {pattern} [is] marked [as] <values>")
    @rule("clause", f"[pair of] {pattern} it measure|is <values>")
    def listed(state: Discourse, values: Values) -> None:
        require(count in (0, len(values)) and (not needs or state.says(needs)))
        deal(state, _angles(state, len(values), whole), values)
        state.mentioned |= set(state.last)

    rule("clause", f"[pair of] {pattern}", cost=0.3)(every)
    rule("clause", f"angle* is [pair of] {pattern}", cost=-0.3)(every)


_group_rules("{complementary angle* ; angle* [it] is complementary}", 90, 2)
_group_rules("{supplementary angle* ; angle* [it] is supplementary}", 180, 2)
_group_rules("{angle* [it] form|of|in linear pair ; linear pair [of angle*]}", 180, 2)
_group_rules("[adjacent] angle* [it is] on line", 180)
_group_rules("angle* {[it] [intersect] at|around point ; in|of [full] revolution|turn}", 360)
_group_rules("{vertical ; vertically opposite} angle*", None, 2)
_group_rules(f"{SAME_SIDE} angle* {ON_PARALLELS}", 180, 2, "parallel")
_group_rules("interior angle* on one|same side of line", 180, 2, "parallel")
_group_rules(
    f"{{alternate [interior|exterior] ; corresponding}} angle* {ON_PARALLELS}", None, 2, "parallel"
)


def _given_pair_rule(word: str, whole: int) -> None:
    @rule("clause", f"<quantities> is {word} [angle]", cost=0.4)
    def are(state: Discourse, sizes: Values) -> None:
        state_equal(state, apply("+", sizes[0], only(sizes[1:])), number(whole))


_given_pair_rule("complementary", 90)
_given_pair_rule("supplementary", 180)


@rule("clause", "parallel* [is] cut|intersect by line", "line cut|intersect parallel*")
@rule("clause", "{line* ; straight <_everyday>} intersect [each_other] [to form]", cost=0.3)
def _setting(state: Discourse) -> None:
    """The lines only say what kind of angles will follow."""
    require(not state.names and not state.drawing.points)
    require(state.says("alternate", "corresponding", "interior", "vertical", "vertically"))


@rule("simple", "<attribute> of it", cost=0.2)
def _one_of_them(state: Discourse, phrase: Phrase) -> Values:
    require(not phrase.head and state.attribute and phrase.words & (LARGER | SMALLER))
    return attribute_of(state, phrase)


@rule("simple", "pronumeral|variable", cost=0.35)
def _the_letter(state: Discourse) -> Values:
    """The one letter that the question's own expressions hold."""
    held: set[Expression] = {
        node
        for fact in state.facts
        for node in walk(getattr(fact, "right", number(0)))
        if type(node) is Unknown and node not in state.labels
    }
    return [only(list(held))]


@rule("simple", "<count> it", cost=0.2)
def _some_of_them(state: Discourse, count: Expression) -> Values:
    """ "Two of them are 127° and 148°"."""
    require(state.attribute and state.span.start in state.counts and str(count).isdecimal())
    return attribute_of(state, Phrase("", count=int(str(count)), plural=True))


def _an_angle(state: Discourse) -> Values:
    part = state.mention(make_abstract(state, "angles"))
    return attribute_of(state, Phrase("angle"), [part])


@rule(
    "clause",
    "angle [it] turn|sweep|is [through] <formula> of [full] circle|turn|rotation",
    cost=-0.3,
)
def _part_of_a_turn(state: Discourse, share: Expression) -> None:
    require(is_constant(share) and not dimension(share) and 0 < evaluate(share) <= 1)
    require(state.span.start in state.indefinite and not state.drawing.points)
    state_equal(state, only(_an_angle(state)), apply("*", share, 360))


def _equal_shares_rule(name: str, degrees: int) -> None:
    @rule(
        "clause",
        f"{name} is divide|split|cut [equally] in <count> [equal] angle*|part* [of equal measure]",
        cost=-0.3,
    )
    def shared(state: Discourse, count: Expression) -> None:
        require(state.says("equal", "equally") and not state.names and not state.drawing.points)
        state_equal(state, only(_an_angle(state)), apply("/", degrees, count))
        state.describe(make_abstract(state, "angles"), nouns=("share",))


for _name, _degrees in NAMED_ANGLES.items():
    _equal_shares_rule(_name, _degrees)


@rule(
    "simple",
    "sum of <count> [of] [this] angle*",
    "angle make by combine <count> [of] it",
    cost=-0.3,
)
def _several_shares(state: Discourse, count: Expression) -> Values:
    require(any(body.nouns == ("share",) for body in state.bodies.values()))
    return [apply("*", count, only(_an_angle(state)))]


@rule("clause", "right_angle is split|divide|cut in [smaller] angle*", cost=-0.2)
def _split_right_angle(state: Discourse) -> None:
    require([state.counts[at] for at in state.span if at in state.counts] == [2])
    _angles(state, 2, 90)


rule("fragment", "person draw", cost=0.3)(
    lambda state: require(state.words[state.span.stop :][:1] == ("angle",) and not state.names)
)
