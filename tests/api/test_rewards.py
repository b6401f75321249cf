import pytest
from PIL import Image

from geotrace import rewards


def said(*texts):
    return [[{"role": "assistant", "content": text}] for text in texts]


def test_a_program_is_found_after_reasoning_and_in_a_fence():
    replies = said(
        "<think>g_double N_0</think>g_half N_0",
        "Halve it:\n```\nMultiple V0 C2 N0 Get V0\n```",
        "g_divide N_0 V_0",
        "__import__('os')",
        "",
    )
    columns = {"numbers": [["50"]] * 5, "answer": [25] * 5, "prompts": [""] * 5}
    assert rewards.program_runs(replies, **columns) == [1, 1, 0, 0, 0]
    assert rewards.right_answer(replies, **columns) == [1, 1, 0, 0, 0]


def test_only_the_last_stated_answer_counts_and_a_row_with_no_key_is_not_judged():
    replies = [r"\boxed{6.93} or \boxed{8}", r"\boxed{4\sqrt{3}}", "<answer>7 cm</answer>", "7"]
    keys, within = [6.928, 6.928, 6.928, None], [None, None, 0.1, None]
    assert rewards.right_answer(replies, keys, tolerance=within) == [0, 1, 1, None]


def test_stroke_text_is_scored_in_its_picture_s_frame():
    line, other, circle = "(-9, 8) -- (9, -8)", "(-9, -8) -- (0, 0)", "Circle:\n(0, 0, 3)"
    replies = [f"Line:\n{line}\n{circle}", f"Line:\n{line}", f"Line:\n{line}\n{other}", "Hello"]
    columns = {"image": [Image.new("L", (200, 100))] * 4, "segments": [[[10, 10, 190, 90]]] * 4}
    assert rewards.stroke_f1(replies, **columns) == pytest.approx([1, 1, 2 / 3, 0])
    with_circles = rewards.stroke_f1(replies, **columns, circles=[[[100, 50, 30]]] * 4)
    assert with_circles == pytest.approx([1, 1 / 2, 1 / 3, 0])
