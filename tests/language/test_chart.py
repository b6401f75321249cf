"""The chart passes over patterns that cannot match, and over no others."""

import pytest

from geotrace.language.chart import Chart, Grammar


def meanings(grammar, text, at=0):
    keys = [word.split("/") for word in text.split()]
    found = Chart(grammar, keys, {}).readings("size", at)
    return {end: [tree.meaning(None) for tree in trees] for end, trees in found.items()}


@pytest.fixture
def grammar():
    grammar = Grammar()
    grammar.rule("shape", "square|kite")(lambda state: "shape")
    grammar.rule("size", "[total] area {of <shape> ; within [the] <shape>}")(lambda _, s: "area")
    grammar.rule("size", "{<_shape> ; whole} [outer] edge")(lambda state: "edge")
    grammar.rule("size", "how far it is all the way round")(lambda state: "lap")
    return grammar


@pytest.mark.parametrize(
    ("text", "at", "expected"),
    [
        ("area of kite", 0, {3: ["area"]}),
        ("find total surface/area within square", 1, {5: ["area"]}),
        ("kite edge", 0, {2: ["edge"]}),
        ("how far it is all the way round", 0, {8: ["lap"]}),
        ("of area kite", 1, {}),
        ("round how far it is all the way", 1, {}),
    ],
)
def test_a_pattern_needs_only_the_words_that_it_cannot_leave_out(grammar, text, at, expected):
    assert meanings(grammar, text, at) == expected


def test_a_grammar_may_be_without_its_bases_rules_of_a_module(grammar):
    assert meanings(Grammar(grammar), "kite edge") == {2: ["edge"]}
    assert meanings(Grammar(grammar, without=(__name__,)), "kite edge") == {}
