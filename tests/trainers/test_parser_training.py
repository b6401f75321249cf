import dataclasses
import json
import shutil

import numpy as np
import pytest
import torch
from safetensors.torch import load_file
from transformers import AutoModel, AutoProcessor

import geotrace.hf
from geotrace.dataset_builders.textbook import draw_textbook
from geotrace.errors import ModelError
from geotrace.figure.geometry import Point, Segment
from geotrace.figure.trace import Trace
from geotrace.perception.tracing import SHIPPED
from geotrace.trainers.muon import orthogonalized
from geotrace.trainers.parser_augmentation import placed
from geotrace.trainers.parser_data import ParserCollator
from geotrace.trainers.parser_sources import Sources
from geotrace.trainers.parser_targets import DenseTargets
from geotrace.trainers.recipe import RECIPES, load_recipe, run_recipe

TINY = """
stage: parser
model: {widths: [8, 8, 8, 8], head_width: 8, decoder_width: 8}
sizes: [64, 64]
sp1_share: 0
validation_size: 1
per_device_train_batch_size: 2
max_steps: 12
learning_rate: 2e-2
logging_steps: 4
eval_strategy: steps
eval_steps: 12
save_steps: 4
save_total_limit: 3
bf16: false
"""


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    folder = tmp_path_factory.mktemp("parser")
    (folder / "tiny.yaml").write_text(TINY)
    run_recipe(folder / "tiny.yaml", ["--output_dir", str(folder / "run")])
    return folder


def test_the_loss_falls_and_validation_is_logged(trained):
    _, config = load_recipe(trained / "tiny.yaml")
    batch = ParserCollator(config, Sources(config), 32)([{"index": n} for n in range(4)])
    early, late = (
        AutoModel.from_pretrained(trained / f"run/checkpoint-{step}").train()(**batch["groups"][0])
        for step in (4, 12)
    )
    assert late.loss < early.loss
    log = json.loads((trained / "run/checkpoint-12/trainer_state.json").read_text())["log_history"]
    assert any("eval_endpoint_f1" in entry for entry in log)


def test_a_run_killed_while_saving_resumes_to_the_same_weights(trained):
    for name in ("checkpoint-4", "checkpoint-8"):
        shutil.copytree(trained / "run" / name, trained / "killed" / name)
    (trained / "killed/checkpoint-8/trainer_state.json").write_text('{\n  "global_step"')
    early = (trained / "killed/checkpoint-4/model.safetensors").stat().st_mtime_ns
    run_recipe(trained / "tiny.yaml", ["--output_dir", str(trained / "killed")])
    assert (trained / "killed/checkpoint-4/model.safetensors").stat().st_mtime_ns == early
    whole, resumed = (load_file(trained / run / "model.safetensors") for run in ("run", "killed"))
    torch.testing.assert_close(resumed, whole)


def test_the_result_is_stored_in_half_and_loads_in_full_precision(trained):
    assert load_file(trained / "run/model.safetensors")["encoder.head.weight"].dtype == torch.half
    assert AutoModel.from_pretrained(trained / "run").dtype == torch.float32
    figure = geotrace.parse(draw_textbook(0, 0).image, parser=str(trained / "run"))
    assert figure.width == draw_textbook(0, 0).image.width


def test_a_picture_is_traced_alike_alone_and_in_a_batch():
    model, processor = AutoModel.from_pretrained(SHIPPED), AutoProcessor.from_pretrained(SHIPPED)
    pictures = [draw_textbook(0, index).image for index in range(3)]

    def traces(images):
        inputs = processor(images)
        return processor.post_process(model.generate(**inputs), inputs)

    together = traces(pictures)
    assert together == [traces(picture)[0] for picture in pictures]
    assert all(trace.segments for trace in together)


@pytest.mark.parametrize(
    "turn", [[[1, 0], [0, 1]], [[0, -1], [1, 0]], [[0.96, 0.28], [-0.28, 0.96]]]
)
def test_labels_move_with_their_picture(turn):
    pixels = np.full((100, 200, 3), 255, np.uint8)
    pixels[28:32, 148:152] = 0
    image, move = placed(
        pixels, (200, 100), np.array(turn, float), (160, 128), np.random.default_rng(0)
    )
    ink = 255.0 - image[..., 0]
    y, x = (np.indices(ink.shape) * ink).sum((1, 2)) / ink.sum() + 0.5
    assert (x, y) == pytest.approx(move.point((150, 30)), abs=0.2)


def test_a_line_starts_at_each_end_heading_for_the_other():
    trace = Trace(segments=(Segment(Point(2.5, 3.5), Point(2.5, 12.5)),))
    starts = DenseTargets(trace, 16, 16, headings=32).maps["starts"]
    assert np.argwhere(starts == 1).tolist() == [[8, 3, 2], [24, 12, 2]]


def test_muon_evens_out_singular_values():
    matrix = torch.diag(torch.tensor([10.0, 1.0, 0.1]))
    assert torch.linalg.svdvals(orthogonalized(matrix)).tolist() == pytest.approx([1] * 3, abs=0.35)


@pytest.mark.parametrize("recipe", sorted(RECIPES.glob("parser*.yaml")), ids=lambda path: path.stem)
def test_flags_override_a_bundled_recipe(recipe):
    flags = ["--learning-rate=1e-4", "--rulers", "8", "inf", "--save_strategy", "no"]
    _, config = load_recipe(recipe.stem, flags)
    assert (config.learning_rate, config.rulers) == (1e-4, [8, float("inf")])
    assert config.save_strategy == "no"


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--max_step", "3"], "did you mean max_steps"),
        (["--max_steps", "many"], "max_steps cannot be 'many'"),
        (["--rulers", "5"], "rulers are chosen from"),
        (["--stray"], "no field stray"),
    ],
)
def test_a_wrong_flag_is_named(flags, cause):
    with pytest.raises(ModelError, match=cause):
        load_recipe("parser", flags)


def test_corrected_figures_fine_tune_the_shipped_parser(tmp_path, cli):
    shutil.copy(geotrace.example("tangent").image, tmp_path / "a.png")
    assert cli("parse", tmp_path, "-o", tmp_path).status == 0
    figure = geotrace.Figure.load(tmp_path / "a.json")
    dataclasses.replace(figure, segments=figure.segments[:2]).save(tmp_path / "a.json")
    flags = ["--figures", str(tmp_path), "--own_share=1", "--validation_size=1", "--max_steps=2"]
    flags += ["--per_device_train_batch_size=1", "--output_dir", str(tmp_path / "run")]
    assert len(Sources(load_recipe("parser-own", flags)[1]).draw(0).trace.segments) == 2
    run_recipe("parser-own", flags)
    shipped = load_file(f"{geotrace.checkpoint('parser')}/model.safetensors")
    tuned = load_file(tmp_path / "run" / "model.safetensors")
    assert not torch.equal(shipped["encoder.head.weight"], tuned["encoder.head.weight"])
    assert cli("evaluate", "parse", tmp_path, "--parser", tmp_path / "run").status == 0
