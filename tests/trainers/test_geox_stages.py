"""GeoX's sets and stages from end to end, on tiny models."""

import contextlib
import json
import shutil
import subprocess
import sys
from pathlib import Path

import datasets
import pytest
import torch
from accelerate.commands.config.config_args import load_config_from_file
from peft import PeftModel
from safetensors.torch import load_file
from transformers import AutoModel, AutoProcessor, BertConfig, BertForMaskedLM

import geotrace
import geotrace.hf
from geotrace import proposer
from geotrace.cli.build import builder
from geotrace.errors import DataError, ModelError
from geotrace.processing.geox.masks import PANEL_PIXELS, draw_masks
from geotrace.processing.geox.tokenizer import word_tokenizer
from geotrace.solver.programs import execute
from geotrace.solver.proposals.grammar import ProgramGrammar
from geotrace.trainers.recipe import RECIPES, run_recipe

STAGES = {
    "geox-tiny-1-vit": "geo-vit",
    "geox-tiny-1-llm": "geo-llm",
    "geox-tiny-2-alignment": "gs-former",
    "geox-tiny-3-tuning": "geox",
}
QUESTION = "In △ABC, ∠A = 50° and ∠B = 60°. Find ∠C."


def train(recipe, flags=""):
    run_recipe(recipe, f"--disable_tqdm true {flags}".split())


def weights(folder):
    return load_file(Path(folder) / "model.safetensors")


def moved(before, after):
    return {name for name in before if not torch.equal(before[name], after[name])}


@pytest.fixture(scope="module", autouse=True)
def trained(tmp_path_factory):
    """Works in a folder that holds the sets and a tiny model of each stage."""
    with contextlib.chdir(tmp_path_factory.mktemp("geox")), pytest.MonkeyPatch.context() as patch:
        patch.setattr(datasets.config, "HF_DATASETS_CACHE", Path("cache").resolve())
        builder("diagrams")("runs/diagrams", size=6)
        builder("captions")("runs/captions", size=18)
        builder("programs")("runs/programs", size=10)
        builder("corpus")("runs/corpus", size=3, data="runs/programs")
        for recipe in STAGES:
            train(recipe)
        yield


def test_every_built_program_executes_to_its_answer():
    rows = datasets.load_dataset("runs/programs", split="train")
    assert len(rows) == 8
    for row in rows:
        assert execute(row["program"], row["numbers"]).value == pytest.approx(row["answer"])
        assert row["completion"] == [{"role": "assistant", "content": row["program"]}]
        assert max(row["image"].size) <= 224
    assert datasets.load_dataset("runs/programs", "proofs", split="test")[0]["program"][:2] == "R_"


def test_the_splits_of_the_caption_set_share_no_figure():
    splits = datasets.load_dataset("runs/captions").values()
    rows = [row for split in splits for row in split]
    assert len({row["image"].tobytes() for row in rows}) == len(rows) == 18
    assert all(row["caption"] and row["letters"] for row in rows)


@pytest.mark.parametrize(("recipe", "name"), STAGES.items())
def test_a_killed_run_ends_as_an_unbroken_one_does(recipe, name):
    whole = Path("runs/tiny", name)
    shutil.copytree(whole / "checkpoint-2", f"killed/{name}/checkpoint-2")
    shutil.copytree(whole / "checkpoint-4", f"killed/{name}/checkpoint-4")
    Path(f"killed/{name}/checkpoint-4/trainer_state.json").write_text("{")
    before = Path(f"killed/{name}/checkpoint-2/model.safetensors").stat().st_mtime_ns
    train(recipe, f"--output_dir killed/{name}")
    assert Path(f"killed/{name}/checkpoint-2/model.safetensors").stat().st_mtime_ns == before
    assert moved(weights(whole / "checkpoint-2"), weights(whole))
    torch.testing.assert_close(weights(f"killed/{name}"), weights(whole))


def test_the_encoder_stays_as_geo_vit_left_it_and_the_rest_learns():
    vit = {k.removeprefix("vit."): v for k, v in weights("runs/tiny/geo-vit").items()}
    former, geox = weights("runs/tiny/gs-former"), weights("runs/tiny/geox")
    kept = {k.removeprefix("gs_former."): v for k, v in geox.items() if k.startswith("gs_former.")}
    encoder = {k.removeprefix("encoder."): v for k, v in kept.items() if k.startswith("encoder.")}
    assert encoder
    assert not moved(encoder, vit)
    assert {"queries", "sampler.stages.0.weight"} <= moved(kept, former)


@pytest.mark.parametrize(
    ("recipe", "name"), [("geox-tiny-2-alignment", "gs-former"), ("geox-tiny-3-tuning", "geox")]
)
def test_cached_features_give_the_same_loss(recipe, name):
    def first_loss(folder):
        return json.loads(Path(folder, "trainer_state.json").read_text())["log_history"][0]["loss"]

    train(recipe, f"--output_dir cached/{name} --cache_pictures true --max_steps 1")
    assert first_loss(f"cached/{name}") == pytest.approx(first_loss(f"runs/tiny/{name}"), rel=1e-3)


def test_lora_changes_only_the_decoders_linear_layers_and_the_projection():
    train("geox-tiny-3-tuning", "--output_dir lora --start_from runs/tiny/geox --lora_rank 2")
    changed = moved(weights("runs/tiny/geox"), weights("lora"))
    assert {"query_projection.weight", "language_model.model.layers.0.mlp.up_proj.weight"} < changed
    assert all("_proj" in name and "gs_former" not in name for name in changed)
    adapted = PeftModel.from_pretrained(AutoModel.from_pretrained("runs/tiny/geox"), "lora/adapter")
    batch = AutoProcessor.from_pretrained("lora")(None, "Find x.")
    expected = AutoModel.from_pretrained("lora")(**batch).logits
    torch.testing.assert_close(adapted(**batch).logits, expected)


def test_geo_llm_takes_lora_too():
    train("geox-tiny-1-llm", "--output_dir lora-llm --start_from runs/tiny/geo-llm --lora_rank 2")
    changed = moved(weights("runs/tiny/geo-llm"), weights("lora-llm"))
    assert changed
    assert all("_proj" in name for name in changed)


def test_two_processes_learn_what_one_does():
    # Plain descent, because Adam would hide a gradient that is off by a factor. No sampler noise.
    shared = "--optim sgd --learning_rate 0.05 --max_grad_norm 0 --max_steps 2 --disable_tqdm true"
    runs = {
        "geox-tiny-2-alignment": f"{shared} --use_sampler false",
        "geox-tiny-3-tuning": f"{shared} --freeze_gs_former true",
    }
    calls = [
        f"run_recipe({recipe!r}, {f'{flags} --output_dir two/{recipe}'!r}.split())"
        for recipe, flags in runs.items()
    ]
    Path("two.py").write_text(
        "\n".join(["from geotrace.trainers.recipe import run_recipe", *calls])
    )
    launch = (
        "-m torch.distributed.run --nproc-per-node 2 --local-addr 127.0.0.1 --rdzv-backend c10d"
    )
    command = [sys.executable, *launch.split(), "--rdzv-endpoint", "127.0.0.1:0", "two.py"]
    subprocess.run(command, check=True, timeout=900)
    for recipe, flags in runs.items():
        train(recipe, f"{flags} --output_dir one/{recipe} --per_device_train_batch_size 8")
        train(recipe, f"{flags} --output_dir half/{recipe}")
        one, two, half = (weights(f"{run}/{recipe}") for run in ("one", "two", "half"))
        torch.testing.assert_close(two, one, atol=2e-5, rtol=1e-3)
        assert max((half[name] - one[name]).abs().max() for name in one) > 1e-3


def test_accumulated_steps_learn_what_one_large_step_does():
    flags = "--optim sgd --max_grad_norm 0 --max_steps 1 --freeze_gs_former true --output_dir"
    train("geox-tiny-3-tuning", f"{flags} large --per_device_train_batch_size 8")
    train("geox-tiny-3-tuning", f"{flags} accumulated --gradient_accumulation_steps 2")
    torch.testing.assert_close(weights("accumulated"), weights("large"), atol=2e-6, rtol=1e-4)


def test_each_paper_recipe_starts_on_tiny_models():
    tokenizer = word_tokenizer(["Line A B C"], enclose=True)
    tokenizer.save_pretrained("bert")
    sizes = {"hidden_size": 8, "num_attention_heads": 2, "intermediate_size": 8}
    BertForMaskedLM(BertConfig(vocab_size=len(tokenizer), **sizes)).save_pretrained("bert")
    turns = [{"from": "human", "value": "<image>\nFind x."}, {"from": "gpt", "value": "g_half N_0"}]
    Path("native.json").write_text(json.dumps([{"image": "tangent.png", "conversations": turns}]))
    tiny = {
        "1-vit": "--start_from runs/tiny/geo-vit",
        "1-llm": "--start_from runs/tiny/geo-llm",
        "2-alignment": "--bert bert",
    }
    native = f"--dataset native.json --image_folder {Path(geotrace.example().image).parent}"
    order = sorted(path.stem for path in RECIPES.glob("geox-paper-*.yaml"))
    assert len(order) == 7
    for recipe in order:
        assert "Not run at this size" in (RECIPES / f"{recipe}.yaml").read_text()
        flags = tiny.get(recipe.removeprefix("geox-paper-"), native)
        train(recipe, f"{flags} --max_steps 2 --dataloader_num_workers 0")
    states = [json.loads(p.read_text()) for p in Path("runs/paper").glob("*/trainer_state.json")]
    assert [state["global_step"] for state in states] == [2] * 7
    assert all(0 < state["log_history"][-1]["train_loss"] < 50 for state in states)


@pytest.mark.parametrize(("name", "kind"), [("ddp", "MULTI_GPU"), ("fsdp", "FSDP")])
def test_accelerate_reads_the_launch_configs(name, kind):
    config = load_config_from_file(str(RECIPES.parent / "accelerate" / f"{name}.yaml"))
    assert config.distributed_type == kind


def test_even_an_untrained_geox_writes_only_well_formed_programs():
    beams = proposer.propose(None, QUESTION, None, geox="runs/tiny/geox")
    assert len({program for program, _ in beams}) == 10
    for program, numbers in beams:
        assert sorted(numbers) == ["50", "60"]
        assert ProgramGrammar(numbers).admits(program)


def test_the_masks_are_drawn_a_panel_to_a_stage():
    model = AutoModel.from_pretrained("runs/tiny/gs-former")
    model.sampler.stages[1].bias.data[1] = 1e3  # the second stage drops every patch
    processor = AutoProcessor.from_pretrained("runs/tiny/gs-former").image_processor
    sheet = draw_masks(model, processor, geotrace.example().image)
    assert sheet.getpixel((1, sheet.height - 1)) == (255, 255, 255)
    assert max(sheet.getpixel((PANEL_PIXELS + 20, sheet.height - 1))) < 200


@pytest.mark.parametrize(
    ("flags", "error", "words"),
    [
        ("--dataset ./missing", DataError, "make it with `geotrace build`"),
        ("--dataset runs/captions", DataError, "needs the column question"),
        ("--gs_former ./missing", ModelError, "no such folder"),
        ("--gs_former runs/tiny/geo-llm", ModelError, "llama, not gs_former"),
    ],
)
def test_a_bad_recipe_gets_one_line(flags, error, words):
    with pytest.raises(error, match=words):
        train("geox-tiny-3-tuning", f"--output_dir bad {flags}")


def test_a_model_that_is_no_geox_is_refused():
    with pytest.raises(ModelError, match="gs_former, not geox"):
        proposer.propose(None, QUESTION, None, geox="runs/tiny/gs-former")


def test_with_no_weights_installed_the_geox_engine_says_so(monkeypatch, cli):
    monkeypatch.setattr(proposer, "SHIPPED", Path("nothing"))
    proposer.load_geox.cache_clear()
    status, _, error = cli("solve", QUESTION, "--engine", "geox")
    assert (status, error.count("\n")) == (2, 1)
    assert "no GeoX is installed" in error
