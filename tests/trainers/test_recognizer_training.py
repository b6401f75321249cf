from random import Random

import numpy as np
import pytest
import torch
from safetensors.numpy import load_file
from transformers import AutoModel, AutoProcessor

import geotrace.hf  # noqa: F401
from geotrace.dataset_builders.crop_drawing import draw_crop
from geotrace.errors import ModelError
from geotrace.modeling.recognizer import RecognizerConfig, RecognizerModel
from geotrace.perception.annotation.recognition import load_recognizer
from geotrace.processing.recognizer import RecognizerProcessor
from geotrace.trainers.recipe import run_recipe

CROPS, SPELLINGS = zip(*(draw_crop(Random(f"test {index}")) for index in range(200)), strict=True)


def test_a_crop_reads_the_same_alone_as_in_a_batch():
    recognizer = load_recognizer()
    together = recognizer.frames(CROPS[:6])
    for crop, frames in zip(CROPS, together, strict=False):
        (alone,) = recognizer.frames([crop])
        assert np.allclose(alone, frames[: len(alone)], atol=1e-4)
        assert (frames[len(alone) :].argmax(-1) == 0).all()


def test_the_shipped_recogniser_reads_generated_crops_that_it_has_not_seen():
    readings = load_recognizer().read(CROPS)
    assert np.mean([r.spelling == s for r, s in zip(readings, SPELLINGS, strict=True)]) > 0.85


def test_decoding_keeps_a_doubled_digit_only_across_a_blank():
    processor = RecognizerProcessor()
    (one,) = processor.encode(["1"])[0]
    paths = torch.tensor([[one, one, 0, 0], [one, 0, one, one]])
    assert processor.batch_decode(torch.nn.functional.one_hot(paths)) == ["1", "11"]


def test_training_lowers_the_loss_and_saves_what_the_auto_classes_load(tmp_path):
    flags = "--max_steps 12 --warmup_steps 2 --per_device_train_batch_size 8 --eval_strategy no"
    run_recipe("recognizer-generated", [*flags.split(), "--output_dir", str(tmp_path)])
    model, processor = AutoModel.from_pretrained(tmp_path), AutoProcessor.from_pretrained(tmp_path)
    batch = processor(list(CROPS[:16]), text=SPELLINGS[:16])
    untrained = RecognizerModel(RecognizerConfig(len(processor.vocabulary)))
    assert model.dtype == torch.float32
    assert model.train()(**batch).loss < untrained(**batch).loss / 2


def test_going_on_from_a_missing_recogniser_is_refused(tmp_path):
    with pytest.raises(ModelError, match="no trained recogniser"):
        run_recipe(
            "recognizer", ["--output_dir", str(tmp_path), "--start_from", str(tmp_path / "none")]
        )


def test_the_attachment_recipe_writes_weights_of_the_shipped_shape(tmp_path):
    flags = ["--generated_figures", "60", "--max_steps", "5", "--output_dir", str(tmp_path)]
    run_recipe("attachment", flags)
    from geotrace.perception.annotation.scorer import _weights

    trained = load_file(tmp_path / "attachment.safetensors")
    assert {k: v.shape for k, v in trained.items()} == {k: v.shape for k, v in _weights().items()}
