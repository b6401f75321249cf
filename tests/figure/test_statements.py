"""A figure's facts are strings that carry their trees."""

import json
import pickle
from dataclasses import replace

import pytest

import geotrace
from geotrace.errors import FactError
from geotrace.figure import statement
from geotrace.figure.figure import Figure
from geotrace.figure.grammar import parse_facts
from geotrace.figure.statement import Statement, facts_in

CORNERS = {"A": (20, 20), "B": (20, 140), "C": (180, 140)}
TRIANGLE = {
    "width": 200,
    "height": 160,
    "points": [{"name": name, "x": x, "y": y} for name, (x, y) in CORNERS.items()],
    "segments": [[*CORNERS[a], *CORNERS[b]] for a, b in ("AB", "BC", "CA")],
    "facts": ["AB _|_ BC", "AB=3cm", "BC = 40 mm"],
}


@pytest.fixture
def parsed(monkeypatch):
    """The texts that are parsed as a figure's facts."""
    texts = []

    def noting(text, keep_units):
        texts.append(text)
        return parse_facts(text, keep_units)

    monkeypatch.setattr(statement, "parse_facts", noting)
    return texts


def test_stored_facts_are_parsed_once_and_keep_their_spelling(parsed):
    figure = Figure.from_dict(TRIANGLE)
    assert geotrace.solve(figure, "Find AC in cm.").answer == pytest.approx(5)
    assert geotrace.solve(
        figure, "Find AC in cm.", facts=["C is D", "D is C"]
    ).answer == pytest.approx(5)
    assert [parsed.count(text) for text in TRIANGLE["facts"]] == [1, 1, 1]
    assert json.loads(figure.to_json())["facts"] == list(figure.facts) == TRIANGLE["facts"]
    assert {type(text) for text in figure.to_dict()["facts"]} == {str}


def test_a_picture_s_facts_reach_the_solver_without_being_parsed(parsed):
    example = geotrace.example()
    figure = pickle.loads(pickle.dumps(geotrace.parse(example.image)))
    solution = geotrace.solve(figure, example.question)
    assert solution.status == "verified" and "picture" in {fact.origin for fact in solution.facts}
    assert parsed == []


def test_a_mistyped_fact_is_refused_only_when_it_is_needed():
    figure = replace(Figure.from_dict(TRIANGLE), facts=("AB = = 3",))
    assert Figure.from_json(figure.to_json()).to_svg()
    with pytest.raises(FactError, match="in the figure's facts"):
        geotrace.solve(figure, "Find AC.")


@pytest.mark.parametrize(
    "text",
    [
        "AB = 5 ft 6 in",
        "AB = x + 3 cm",
        "area(ABC) = 2/3 m²",
        "∠A = 50°30′",
        "AB = 20% × BC",
        "A on BC",
    ],
)
def test_leaving_the_units_out_of_a_tree_is_as_reading_without_them(text):
    assert facts_in(Statement(text)) == parse_facts(text)
