"""The stroke writer: its tokens, its causality, its training, and what the shipped ones trace."""

import shutil

import pytest
import torch
from PIL import Image, ImageDraw
from safetensors.torch import load_file, save_file
from transformers import AutoModelForImageTextToText, AutoProcessor

import geotrace
import geotrace.hf
from geotrace.errors import ModelError
from geotrace.figure.geometry import Point, Segment
from geotrace.figure.strokes import read_strokes
from geotrace.metrics.lines import endpoint_score
from geotrace.trainers.recipe import run_recipe

SIZE = (300, 300)
A, B, C, D = Point(30, 250), Point(270, 230), Point(110, 40), Point(150, 240)
LINES = [Segment(A, B), Segment(B, C), Segment(C, A), Segment(C, D)]
TEXT = "<s>Line:\n(-8.0, -6.7) -- (8.0, -5.3)\n(8.0, -5.3) -- (-2.7, 7.3)\nCircle:\n(0.0, 1.0, 2.5)"


def drawn(lines):
    picture = Image.new("RGB", SIZE, "white")
    for line in lines:
        ImageDraw.Draw(picture).line([*line.start, *line.end], "black", 2)
    return picture


@pytest.fixture(scope="module")
def shipped():
    folder = geotrace.checkpoint("stroke-writer")
    return AutoModelForImageTextToText.from_pretrained(folder), AutoProcessor.from_pretrained(
        folder
    )


def test_a_coordinate_is_one_token_and_is_rounded_to_the_nearest(shipped):
    _, processor = shipped
    (ids,) = processor(text="Line:\n(-0.04, 3.27) -- (10.4, -7)\nCircle:\n(1, 2, 3.06)").input_ids
    assert len(ids) == 12
    assert processor.decode(ids) == "Line:\n(0.0, 3.3) -- (10.0, -7.0)\nCircle:\n(1.0, 2.0, 3.1)"


def test_a_token_sees_neither_later_tokens_nor_the_rest_of_its_batch(shipped):
    model, processor = shipped
    texts, pictures = [TEXT[: TEXT.index(" -5.3) --")], TEXT], [drawn(LINES[:2]), drawn(LINES)]
    alone = model(**processor(pictures[0], TEXT)).logits[0]
    batch = processor(pictures, texts, padding=True)
    cut = int(batch.attention_mask[0].sum())
    torch.testing.assert_close(
        model(**batch).logits[0, :cut].exp(), alone[:cut].exp(), atol=1e-4, rtol=0
    )
    torch.testing.assert_close(alone.exp().sum(-1), torch.ones(len(alone)))


def test_it_writes_only_the_lines_that_the_text_so_far_lacks(shipped):
    model, processor = shipped
    inputs = processor(drawn(LINES))
    whole = processor.decode(model.generate(**inputs)[0])
    rows = whole.removesuffix("</s>").splitlines()
    begun = processor(drawn(LINES), "\n".join([rows[0], *rows[:1:-1], ""]))
    rest = model.generate(**begun)[0, begun.input_ids.shape[1] :]
    missing = read_strokes(rows[1], SIZE).segments
    written = read_strokes(processor.decode(rest, skip_special_tokens=True), SIZE).segments
    assert len(missing) == 1 and endpoint_score(written, missing, SIZE).f1 == 1


@pytest.mark.parametrize(("name", "points"), [("stroke-writer", 5), ("stroke-writer-inf", 2)])
def test_a_shipped_writer_traces_a_figure_in_strokes_of_its_ruler(name, points):
    figure = geotrace.parse(drawn(LINES), parser=name)
    assert endpoint_score(figure.segments, LINES, SIZE).f1 == 1
    lengths = sorted(map(len, figure.strokes))
    assert lengths[len(lengths) // 2] in range(points, points + 2 * (points > 2) + 1)
    assert lengths[-1] < 2 * points
    assert not geotrace.parse(drawn([]), parser=name).segments
    with pytest.raises(ModelError, match="was trained with ruler"):
        geotrace.parse(drawn(LINES), parser=name, ruler=8)


def test_a_loaded_writer_and_its_saved_copy_trace_a_wide_picture_alike(shipped, tmp_path):
    wide = Image.new("RGB", (480, 300), "white")
    wide.paste(drawn(LINES))
    for part in shipped:
        part.save_pretrained(tmp_path)
    figure = geotrace.parse(wide, parser=shipped, snap=False)
    score = endpoint_score(figure.segments, LINES, wide.size)
    assert score.recall == 1 and score.precision >= 0.8
    assert geotrace.parse(wide, parser=str(tmp_path), snap=False).segments == figure.segments


def test_a_line_whose_pen_has_stopped_is_ended(shipped):
    model, processor = shipped
    begun = processor(drawn(LINES), "<s>Line:\n(6.0, -8.0) -- (9.2, -8.9)" + " -- (9.2, -8.9)" * 6)
    (ids,) = model.generate(**begun, max_new_tokens=1)
    assert processor.decode(ids[-1:]).strip() != "--"


def test_texts_that_are_padded_on_the_left_are_refused(shipped):
    model, processor = shipped
    batch = processor([drawn(LINES)] * 2, ["<s>", TEXT], padding=True, padding_side="left")
    with pytest.raises(ModelError, match="padded on the right"):
        model(**batch)


def test_a_writer_that_lacks_weights_is_refused(tmp_path):
    folder = shutil.copytree(geotrace.checkpoint("stroke-writer"), tmp_path / "writer")
    weights = load_file(folder / "model.safetensors")
    save_file(
        {k: v for k, v in weights.items() if "pointer" not in k}, folder / "model.safetensors"
    )
    with pytest.raises(ModelError, match="some of its weights are missing"):
        geotrace.parse(drawn(LINES), parser=str(folder))


def test_training_resumes_and_leaves_the_encoder_alone(tmp_path):
    def train(folder):
        flags = "--train_size 4 --eval_size 0 --max_steps 4 --save_steps 2 --warmup_steps 0"
        flags += " --per_device_train_batch_size 2 --disable_tqdm true"
        run_recipe("stroke-writer", [*flags.split(), "--output_dir", str(folder)])
        return load_file(folder / "model.safetensors")

    whole = train(tmp_path / "whole")
    halfway = shutil.copytree(tmp_path / "whole/checkpoint-2", tmp_path / "killed/checkpoint-2")
    before = load_file(halfway / "model.safetensors")
    torch.testing.assert_close(train(tmp_path / "killed"), whole)
    assert not torch.equal(before["head.pointer.weight"].half(), whole["head.pointer.weight"])
    parser = load_file(f"{geotrace.checkpoint('parser')}/model.safetensors")
    for name in (name for name in parser if name.startswith("encoder.")):
        assert torch.equal(parser[name], whole[name.replace("encoder", "vision_model", 1)])
