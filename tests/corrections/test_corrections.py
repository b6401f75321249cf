"""Corrections give one figure, which the drawing, the stored file and the answer all follow."""

import json
import re
from dataclasses import replace
from pathlib import Path

import pytest

import geotrace
from geotrace.corrections import correct, firm, reread, second_readings
from geotrace.corrections.points import named_like, with_names
from geotrace.figure.figure import Doubt, Figure, NamedPoint, Text, Unread
from geotrace.figure.geometry import Box, Point, Segment


def stored(name):
    return Path(geotrace.example(name).image).with_suffix(".json")


TANGENT, ISOSCELES = Figure.load(stored("tangent")), Figure.load(stored("isosceles"))
BARE = with_names(TANGENT, {"O": "P1", "A": "P2", "B": "P3", "P": "P4"})

CORNERS = [(40, 40), (160, 40), (160, 190), (340, 190), (340, 280), (40, 280)]
L_SHAPE = Figure(
    380,
    320,
    points=tuple(NamedPoint(f"P{n}", *at, labelled=False) for n, at in enumerate(CORNERS, 1)),
    segments=tuple(Segment(Point(*CORNERS[n - 1]), Point(*CORNERS[n])) for n in range(6)),
    facts=("P1P2 = 4", "P4P5 = 3", "P5P6 = 10", "P1P6 = 8"),
)
AREA = "Find the area of the shape."


def after(figure, *corrections):
    return correct(figure, corrections).figure


def measures(figure):
    return sorted(text.text for text in figure.texts if text.role == "measure")


def test_a_changed_fact_changes_the_writing_the_file_and_the_answer(cli, tmp_path):
    cli("parse", stored("tangent"), "--fact", "AO = 15", "-o", tmp_path / "mended.json")
    figure = Figure.load(tmp_path / "mended.json")
    assert (sorted(figure.facts), measures(figure)) == (
        ["AO = 15", "AP = 8", "OA ⊥ AP"],
        ["15", "8"],
    )
    assert ">15<" in figure.to_svg() and ">6<" not in figure.to_svg()
    assert geotrace.solve(figure, "Find OP.").answer == pytest.approx(17)
    solution = geotrace.solve(TANGENT, "Find OP.", facts=["AO = 15"])
    assert solution.answer == pytest.approx(17) and "AO = 15 [user]" in solution.fact_lines


def test_new_facts_are_written_and_marked():
    figure = after(TANGENT, "∠APO = 37", "OB = OA", "BP = 4 cm")
    assert measures(figure) == ["37°", "4 cm", "6", "8"]
    ticks = {frozenset(mark.points) for mark in figure.marks if mark.kind == "tick"}
    assert ticks == {frozenset("OA"), frozenset("OB")}


def test_an_angle_of_any_spelling_replaces_a_right_angle_and_its_box():
    figure = after(TANGENT, "∠A = 80")
    assert "OA ⊥ AP" not in figure.facts and figure.marks == ()
    assert "80°" in measures(figure)


@pytest.mark.parametrize("wording", ["remove OA = 6", "delete the fact AO = 6", 'remove "6"'])
def test_a_removed_fact_takes_its_writing_and_leaves_its_line(wording):
    figure = after(TANGENT, wording)
    assert (figure.facts, measures(figure)) == (("AP = 8", "OA ⊥ AP"), ["8"])
    assert figure.segments == TANGENT.segments


def test_a_removed_mark_is_not_assumed_again():
    assert not [m for m in after(ISOSCELES, "remove AC = AB").marks if m.kind == "tick"]
    unmarked = replace(TANGENT, facts=TANGENT.facts[:2])
    assert geotrace.solve(unmarked, "Find OP.").answer == pytest.approx(10)
    assert geotrace.solve(TANGENT, "Find OP.", facts=["remove ∠OAP"]).answer is None
    again = Figure.from_json(after(TANGENT, "remove OA ⊥ AP").to_json())
    assert geotrace.solve(again, "Find OP.").answer is None


def test_a_stated_fact_is_not_overruled_by_another_reading():
    facts = ("OP = 6", "AP = 8", "OA ⊥ AP")
    doubtful = replace(TANGENT, facts=facts, doubts=(Doubt("OP = 6", ("OA = 6",)),))
    assert geotrace.solve(doubtful, "Find OB.").answer == pytest.approx(6)
    solution = geotrace.solve(doubtful, "Find OB.", facts=["OP = 6"])
    assert "OA = 6" not in [fact.fact for fact in solution.facts]
    assert after(doubtful, "OP = 6").doubts == after(doubtful, "OA = 7").doubts == ()


def test_no_firm_fact_is_left_out_to_mend_a_contradiction():
    assert "left out" in geotrace.solve(TANGENT, "Find OP.", facts=["OB = 7"]).reason
    checked = Figure.from_json(firm(TANGENT).to_json())
    assert geotrace.solve(checked, "Find OP.", facts=["OB = 7"]).answer is None


def test_a_figure_takes_the_reading_that_its_answer_took():
    facts = ("OP = 6", "AP = 8", "OA ⊥ AP")
    doubtful = replace(TANGENT, facts=facts, doubts=(Doubt("OP = 6", ("OA = 6",)),))
    figure = reread(doubtful, second_readings(doubtful, geotrace.solve(doubtful, "Find OB.")))
    assert (figure.facts, figure.doubts) == (TANGENT.facts, (Doubt("OA = 6", ("OP = 6",)),))


def test_a_removed_line_takes_what_was_written_on_it():
    figure = after(TANGENT, "remove OA")
    assert (len(figure.segments), figure.facts, figure.marks) == (2, ("AP = 8",), ())
    assert measures(figure) == ["8"]
    assert "Line O B \\odot" in after(TANGENT, "remove BP").caption


def test_a_joined_line_no_longer_has_to_be_assumed():
    broken = after(TANGENT, "remove BP")
    mended = after(broken, "join B to P")
    assert (len(mended.segments), mended.caption) == (3, TANGENT.caption)
    assert "assumed" in {fact.origin for fact in geotrace.solve(broken, "Find PB.").facts}
    solution = geotrace.solve(broken, "Find PB.", facts=["join BP"])
    assert (solution.answer, solution.status) == (pytest.approx(4), "verified")
    assert "join BP [user]" in solution.fact_lines
    assert "assumed" not in {fact.origin for fact in solution.facts}


def test_a_crossing_is_a_point_while_both_lines_are_there():
    crossed = after(ISOSCELES, "add D at 230 290", "join AD")
    assert [(p.name, p.x, p.y) for p in crossed.points if not p.labelled] == [("P1", 230, 260)]
    assert [p.name for p in after(crossed, "remove AD", "remove D").points] == ["A", "B", "C"]


def test_letters_are_given_exchanged_and_taken_away():
    figure = after(BARE, "P1 is O", "P2 is A", "P3 is B", "P4 is P")
    assert (figure.facts, figure.caption) == (TANGENT.facts, TANGENT.caption)
    assert ">O<" in figure.to_svg() and ">O<" not in BARE.to_svg()
    for exchange in (["O is P"], ["O is P", "P is O"]):
        assert after(TANGENT, *exchange).facts == ("PA = 6", "AO = 8", "PA ⊥ AO")
    assert after(TANGENT, "remove letter O").facts[0] == "P1A = 6"


def test_a_fact_follows_its_point_to_a_new_letter_and_can_be_taken_back():
    solution = geotrace.solve(BARE, "Find XP4.", facts=["P1P2 = 15", "P1 is X"])
    assert solution.answer == pytest.approx(17)
    assert correct(TANGENT, ["OB = 7", "remove OB = 7", "AP = 9"]).facts == ("AP = 9",)


@pytest.mark.parametrize("corrections", [["P1 is X", "P1P2 = 15"], ["XP2 = 15", "P1 is X"]])
def test_a_letter_and_a_fact_may_come_in_either_order(corrections):
    figure = after(BARE, *corrections)
    assert "XP2 = 15" in figure.facts and measures(figure) == ["15", "8"]


def test_a_solution_s_capitals_stay_on_their_points():
    question = "Find the radius of the circle."
    letters = geotrace.solve(BARE, question).letters
    side = letters["P2"] + letters["P4"]
    assert "P2P4 = 8" not in correct(BARE, [f"remove {side}"], question).figure.facts
    later = geotrace.solve(BARE, question, facts=["P2 is Z"]).letters
    assert later == {name: letter for name, letter in letters.items() if name != "P2"}


def test_a_letter_that_the_user_placed_is_not_moved():
    question = "PA is tangent to the circle at A, and B is on OP. Find PB."
    wrong = with_names(TANGENT, {"B": "P", "P": "B"})
    assert "was read as" in str(geotrace.solve(wrong, question))
    assert "was read as" not in str(geotrace.solve(TANGENT, question, facts=["P is B"]))


def test_a_centre_that_is_not_drawn_is_known_by_its_capital():
    inscribed = Figure.load(stored("inscribed"))
    plain = after(inscribed, "remove O")
    assert "O" not in [point.name for point in plain.points]
    assert geotrace.solve(plain, "Find the radius of the circle.", facts=["OA = 5"]).answer == 5
    assert Figure.from_json((joined := after(plain, "join OA")).to_json()) == joined
    assert len(joined.segments) == len(plain.segments) + 1


def test_a_circle_and_a_point_are_removed():
    assert after(TANGENT, "radius(⊙O) = 6", "remove circle O").facts == TANGENT.facts
    assert after(TANGENT, "remove ⊙O").circles == ()
    assert after(TANGENT, "remove P").caption == "Line O A Line O B \\odot O lieson A B"


def test_a_measure_with_no_place_is_claimed_or_removed():
    loose = Unread("measure", Box(350, 200, 380, 215), "4 cm")
    texts = (*TANGENT.texts, Text("4 cm", loose.box))
    figure = replace(TANGENT, texts=texts, unread=(loose,), notes=(str(loose),))
    claimed, removed = after(figure, "BP = 4 cm"), after(figure, "remove 4 cm")
    assert claimed.unread == claimed.notes == removed.unread == removed.notes == ()
    assert [t.points for t in claimed.texts if t.text == "4 cm"] == [("B", "P")]
    assert removed.texts == TANGENT.texts


def test_a_second_reading_keeps_the_first_s_names():
    other = with_names(BARE, {"P1": "P4", "P4": "P1"})
    assert named_like(other, BARE) == BARE


@pytest.mark.parametrize(
    ("correction", "cause"),
    [
        ("join AZ", "no point Z; it has O, A, B, P"),
        ("join A", "name two points"),
        ("join AA", "at one place"),
        ("join the dots!", "name two points"),
        ("remove AB", "no line joins A and B"),
        ("remove OB = 3", "no such fact; it has OA = 6; AP = 8"),
        ("remove arc AB", "no such arc"),
        ("add Q at 9000 5", "only 460 × 345"),
        ("add Q at 175 175", "say O is Q"),
        ("P7 is Q", "no point P7"),
    ],
)
def test_a_correction_that_cannot_be_made_is_one_line(cli, correction, cause):
    status, out, err = cli("solve", stored("tangent"), "Find OP.", "--fact", correction)
    assert (status, out) == (2, "")
    assert re.fullmatch(rf'geotrace: cannot do "{correction}": .*{cause}.*\n', err)


def test_an_edit_needs_a_picture(cli):
    assert "none was given" in cli("solve", "AB = 2. Find AB.", "--fact", "join AB").err


def test_a_corrected_figure_loads_back_equal():
    figure = after(BARE, "P1 is O", "remove P2P4 = 8", "join P2P3")
    assert Figure.from_dict(json.loads(figure.to_json())) == figure


def test_a_mistyped_letter_renames_no_point_that_was_read():
    solution = geotrace.solve(TANGENT, "Find OP.", facts=["OD = 3"])
    assert (solution.answer, solution.status) == (pytest.approx(10), "unverified")
    assert solution.reason.startswith("The picture has no point D, of which “OD = 3” speaks")
    placed = geotrace.solve(TANGENT, "Find OP.", facts=["D is the midpoint of OA", "OD = 3"])
    assert (placed.answer, placed.status) == (pytest.approx(10), "verified")


@pytest.mark.parametrize("line, is_dashed", [("P1P5", True), ("P2P4", True), ("P3P6", False)])
def test_a_line_that_is_added_leaves_a_shape_its_area(line, is_dashed):
    figure = after(L_SHAPE, f"join {line}")
    assert figure.segments[-1].dashed == is_dashed and Figure.from_json(figure.to_json()) == figure
    solution = geotrace.solve(figure, AREA)
    assert (solution.answer, solution.status) == (pytest.approx(50), "verified")


def test_a_fact_that_was_only_assumed_can_be_removed():
    assumed = [f for f in geotrace.solve(L_SHAPE, AREA).shown_facts if f.origin == "assumed"]
    solution = geotrace.solve(L_SHAPE, AREA, facts=[f"remove {assumed[0].fact}"])
    assert solution.status != "verified" and assumed[0] not in solution.shown_facts
    with pytest.raises(geotrace.GeotraceError, match="no such fact"):
        correct(L_SHAPE, ["remove P1P2 ∥ P2P3"])


def test_a_shape_has_the_same_letters_whatever_the_question_says_of_it():
    plain, squared = (
        geotrace.solve(L_SHAPE, AREA + more).letters
        for more in ("", " All corners are right angles.")
    )
    assert plain == squared and (plain["P1"], plain["P2"]) == ("A", "B")


def test_a_solution_s_capitals_are_respelt_as_the_figure_s_names():
    typed = ["AB = 5", "join A to C", "remove DE", "F is Q", "add Z at 250 100"]
    respelt = ("P1P2 = 5", "join P1 to P3", "remove P4P5", "P6 is Q", "add Z at 250 100")
    corrected = correct(L_SHAPE, typed, AREA)
    assert corrected.respelt == respelt
    assert correct(L_SHAPE, respelt, AREA).figure == corrected.figure


def test_a_picture_that_contradicts_a_correction_is_not_dropped_in_silence():
    question = "In △OAP, OA = 6, AP = 8 and ∠OAP = 90°. Find OB."
    solution = geotrace.solve(TANGENT, question, facts=["OB = 8"])
    assert solution.status != "verified" and "set aside" in solution.reason
    checked = geotrace.solve(firm(TANGENT), question, facts=["OB = 8"])
    assert checked.answer is None and "contradict each other" in checked.reason


def test_a_letter_that_only_the_goal_has_overrules_none_of_the_pictures():
    solution = geotrace.solve(TANGENT, "Find PT.", facts=["remove OA"])
    assert solution.status != "verified" and "no point T" in solution.reason


def test_the_words_alone_do_not_verify_the_area_of_a_drawn_shape():
    corners = [(20, 220), (320, 220), (320, 120), (170, 120), (170, 20), (20, 20)]
    points = tuple(NamedPoint(f"P{k}", *at, labelled=False) for k, at in enumerate(corners, 1))
    sides = zip(corners, corners[1:] + corners[:1], strict=True)
    shape = Figure(340, 240, points, tuple(Segment(Point(*a), Point(*b)) for a, b in sides))
    question = "A rectangle has length 6 cm and width 4 cm. Find the area of the shape."
    assert geotrace.solve(shape, question).status != "verified"
