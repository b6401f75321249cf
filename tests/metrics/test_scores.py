import json
import math
import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import geotrace.metrics.modules
from geotrace.errors import DataError
from geotrace.metrics.answers import is_right
from geotrace.metrics.captions import caption_circle_score, caption_score
from geotrace.metrics.lines import circle_score, endpoint_score, iou_score
from geotrace.metrics.paper_lines import paper_line_score
from geotrace.metrics.programs import choice, completion, proof_match, run_beams, top_k
from geotrace.metrics.report import bootstrap, record, summarize
from geotrace.metrics.scoring import (
    LENGTHS,
    Reference,
    circles_of,
    score_parse,
    score_solution,
    segments_of,
)

SIZE = (200, 100)
LONG, SHORT = [10, 10, 190, 90], [20, 80, 50, 70]


def endpoint(predicted, truth, lengths="all"):
    return endpoint_score(segments_of(predicted), segments_of(truth), SIZE, lengths)


@settings(derandomize=True, max_examples=40, deadline=None)
@given(st.lists(st.lists(st.integers(0, 100), min_size=4, max_size=4), max_size=6))
def test_truth_scores_one_against_itself(lines):
    assert endpoint(lines, lines) == (1, 1, 1)


def test_an_end_is_right_within_a_fortieth_of_the_longer_side():
    assert endpoint([[190, 90, 13, 14]], [LONG]).f1 == 1
    assert endpoint([[190, 90, 13, 14.1]], [LONG]).f1 == 0


def test_pieces_of_one_line_are_merged():
    assert endpoint([[10, 10, 100, 50], [100, 50, 190, 90]], [LONG]).f1 == 1


def test_one_prediction_cannot_match_two_lines():
    score = endpoint([[10, 12, 190, 12]], [[10, 10, 190, 10], [10, 14, 190, 14]])
    assert score == pytest.approx((1, 1 / 2, 2 / 3))


def test_no_lines_is_right_only_for_a_blank_picture():
    assert [endpoint(a, b).f1 for a, b in [([], []), ([], [LONG]), ([LONG], [])]] == [1, 0, 0]


def test_short_and_long_lines_are_scored_apart():
    assert [endpoint([LONG], [LONG, SHORT], kind).f1 for kind in ("short", "long")] == [0, 1]


def test_the_papers_f1_uses_interval_iou():
    truth, four_fifths = segments_of([[0, 0, 100, 50]]), segments_of([[0, 0, 80, 40]])
    assert [iou_score(four_fifths, truth, SIZE, limit).f1 for limit in (0.75, 0.9)] == [1, 0]
    level = segments_of([[0, 5, 100, 5]])
    assert iou_score(level, level, SIZE).f1 == 0


def test_a_circle_needs_its_centre_and_its_radius():
    predicted = circles_of([[52, 50, 33], [150, 50, 36]])
    assert circle_score(predicted, circles_of([[50, 50, 30], [150, 50, 30]]), SIZE).f1 == 0.5


def test_captions_compare_lines_as_sets_of_labels():
    score = caption_score(
        r"Line C B′ O₁ Line A D \odot O lieson A", "Line O1 B' C Line A D E Line A C"
    )
    assert score == pytest.approx((1 / 2, 1 / 3, 2 / 5))


@pytest.mark.parametrize(
    ("answer", "key", "right"),
    [(101, 100, True), (101.1, 100, False), (1.25, 1.2, True), (1.26, 1.2, False), (0, 0, True)]
    + [(1.27, 1.25, False), (-5, 5, False), (math.nan, 5, False)],
)
def test_answers(answer, key, right):
    assert is_right(answer, key) is right


def test_program_metrics_on_beams_worked_out_by_hand():
    programs = ["g_half", "g_double N_0", "g_equal N_0", "g_minus C_3 N_0 g_half V_0"]
    results = run_beams((program, [50]) for program in programs)
    assert results == [None, 100, 50, 65]
    assert [top_k(results, [60, 65], 65, k) for k in (1, 3, 4)] == [0, 0, 1]
    assert top_k(results, [50, 65], 65, 4) == 0
    assert [completion(results, 65, tries) for tries in (1, 2, 3)] == [0, 0, 1]
    assert [choice(results, offered, 65) for offered in ([50, 65], [60, 65])] == [0, 1]
    assert choice([None, 7], [1, 2, 3, 4], 2) == 0.25
    assert [proof_match(["R_1 E_0", "R_2  E_0"], "R_2 E_0", k) for k in (1, 2)] == [0, 1]


def test_a_choice_may_be_the_answer_rounded():
    assert choice([14.142], [7.1, 14.1], 14.142) == 1


def test_strokes_are_scored_apart_from_snapped_lines():
    truth = Reference(SIZE, segments_of([LONG]))
    scores = score_parse({"segments": [LONG], "strokes": [[[10, 10], [99, 50], [150, 72]]]}, truth)
    assert (scores["Endpoint F1"], scores["Endpoint F1, before snapping"]) == (1, 0)
    assert score_parse({"strokes": "Line:\n(-9, 8) -- (9, -8)"}, truth)["Endpoint F1"] == 1


def test_shares_of_verified_answers_have_their_own_denominators():
    step = [{"statement": "x = 5", "reason": "given"}]
    predictions = [
        {"answer": 5, "status": "verified", "steps": step},
        {"answer": 6, "status": "verified", "steps": step},
        {"answer": 5, "status": "unverified"},
        {"answer": 5, "status": "unverified"},
        {},
    ]
    rows = summarize([score_solution(line, Reference(answer=5)) for line in predictions])
    assert {row.metric: (row.value, row.count) for row in rows} == {
        "Answer within 1%": (60, 5),
        "Answered": (80, 5),
        "Verified": (40, 5),
        "Answers that are right": (75, 4),
        "Verified answers that are right": (50, 2),
        "Right answers that are verified, with steps": (33.33, 3),
    }


def test_the_interval_is_the_textbook_one_for_a_fair_coin():
    assert bootstrap([0, 1] * 200) == pytest.approx((0.5 - 0.049, 0.5 + 0.049), abs=0.006)


def test_recording_replaces_only_the_same_result(tmp_path):
    first, second = ({"dataset": "D", "split": "test", "metric": name, "value": 1} for name in "ab")
    record(tmp_path, [first, second])
    record(tmp_path, [first | {"value": 2}])
    stored = json.loads((tmp_path / "results.json").read_text())
    assert stored == {"version": 1, "results": [first | {"value": 2}, second]}
    (tmp_path / "results.json").write_text("[]")
    with pytest.raises(DataError, match="not a results file"):
        record(tmp_path, [first])


@pytest.mark.parametrize("name", ["line_f1", "caption_f1", "program_accuracy"])
def test_each_evaluate_module_does_what_its_card_shows(name):
    folder = Path(geotrace.metrics.modules.__file__).parent / name
    (example,) = re.findall(r"```python\n(.*?)```", (folder / "README.md").read_text(), re.S)
    assert "assert" in example
    exec(example, {})


def test_the_modules_take_their_columns_batch_by_batch():
    import evaluate

    programs = evaluate.load(geotrace.metric("program_accuracy"))
    programs.add_batch(predictions=[["g_half N_0"]], references=[25], numbers=[[50]])
    programs.add(prediction=["g_half N_0"], reference=25, numbers=["2√3"], choices=[25, 1.732])
    programs.add_batch(predictions=[["R_1 E_0", "R_2 E_0"]], references=["R_2 E_0"])
    result = programs.compute()
    assert (result["completion"], result["choice"]) == (0.5, 0)
    assert (result["proof_top_1"], result["proof_top_k"]) == (0, 1)

    lines = evaluate.load(geotrace.metric("line_f1"))
    near = {"predictions": [[[10, 10, 190, 94]]], "references": [[LONG]]}
    lines.add_batch(**near, sizes=[SIZE])
    lines.add_batch(**near, sizes=[(100, 100)])
    assert lines.compute()["endpoint_f1"] == 0.5
    lines.add_batch(**near)
    assert lines.compute(sizes=[SIZE])["endpoint_f1"] == 1


def test_a_caption_s_circles_need_their_centre_and_their_points():
    truth = r"Line A B \odot O lieson A B C \odot P lieson D E"
    assert caption_circle_score(r"\odot O lieson C A B \odot D lieson P E", truth).f1 == 0.5


def test_the_authors_score_differs_from_ours_where_their_code_does():
    def theirs(predicted, truth, lengths="all", size=None):
        return paper_line_score(segments_of(predicted), segments_of(truth), size, 0.75, lengths).f1

    whole, halves = [[0, 0, 8, 8]], [[0, 0, 4, 4], [4, 4, 8, 8]]
    assert theirs([[0, 0, 1, 1], [7, 7, 8, 8]], whole) == 1  # a gap is bridged
    assert theirs(whole, halves) == 0  # the truth is not merged
    assert theirs([[0, 0, 4, 4.01], [4, 4.01, 8, 8]], whole) == 0  # nor is a slight bend
    # 7.8 units against 8.2: a match, but not within either class of length.
    assert [theirs([[0, 0, 5.5, 5.5]], [[0, 0, 5.8, 5.8]], k) for k in LENGTHS] == [1, 0, 0]
    assert theirs(whole, whole, "short") == 0
    # Half of a picture's side is 10 units of its own frame, and 7.1 of the padded one.
    assert theirs([[0, 0, 40, 30]], [[0, 0, 40, 30]], "short", (100, 100)) == 1
