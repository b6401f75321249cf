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
from PIL import Image
from safetensors.torch import load_file
from transformers import AutoModel, AutoProcessor, BertConfig, BertForMaskedLM

import geotrace
import geotrace.hf
from geotrace import proposer, rewards
from geotrace.cli.build import builder
from geotrace.errors import DataError, ModelError
from geotrace.processing.geox import GeoXProcessor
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
    run_recipe(recipe, f"--disable_tqdm true --bf16 false {flags}".split())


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
    shared += " --bf16 false"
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


def test_a_run_is_not_resumed_with_other_settings():
    stored = Path("runs/tiny/geox/processor_config.json").read_bytes()
    with pytest.raises(ModelError, match="use_picture was true and is now false"):
        train("geox-tiny-3-tuning", "--use_picture false --logging_steps 3")
    assert Path("runs/tiny/geox/processor_config.json").read_bytes() == stored
    shutil.copytree("runs/tiny/geox", "longer")
    train("geox-tiny-3-tuning", "--output_dir longer --max_steps 6 --use_picture true")
    assert moved(weights("runs/tiny/geox"), weights("longer"))


@pytest.mark.parametrize("format", ["geox-tuning", "unigeo"])
def test_a_model_is_prompted_as_its_published_file_prompts(format, monkeypatch, cli):
    picture, question = geotrace.example().image, "∠1 = 50° and AB = 7. Find ∠2."
    turns = [{"from": "human", "value": question}, {"from": "gpt", "value": "g_half N_0"}]
    row = {"image": str(picture), "conversations": turns, "problem": question, "numbers": [50, 7]}
    row |= {"program": "g_half N_0", "choice_numbers": [25], "label": 0}
    Path("file.json").write_text(json.dumps([row]))
    prompts, tokens = set(), GeoXProcessor._tokens
    monkeypatch.setattr(
        GeoXProcessor, "_tokens", lambda own, *text: prompts.add(text) or tokens(own, *text)
    )
    flags = f"--dataset file.json --dataset_format {format} --max_steps 1 --output_dir {format}"
    train("geox-tiny-3-tuning", flags)
    assert proposer.propose(None, question, None, geox=format)[0][1] == ("50", "7")
    assert (
        cli("evaluate", "programs", "unigeo", "--data", "file.json", "--geox", format).status == 0
    )
    assert len(prompts) == 1


def test_a_proof_is_scored_from_the_model_s_own_beams(cli):
    row = {"problem": "Prove it.", "program": "R_14 E_0 congruent E_0"}
    Path("proofs.json").write_text(json.dumps([row]))
    words = ("programs", "unigeo-proofs", "--data", "proofs.json", "--json")
    report = json.loads(cli("evaluate", *words, "--geox", "runs/tiny/geox").out)
    assert (report["failed"], report["results"][0]["value"]) == (0, 0)


def test_the_stock_trainers_take_geox_and_the_programs_set():
    from trl import GRPOConfig, GRPOTrainer, SFTConfig, SFTTrainer

    rows = datasets.load_dataset("runs/programs", split="train")
    shared = {"max_steps": 2, "use_cpu": True, "bf16": False, "report_to": "none"}
    SFTTrainer("runs/tiny/geox", SFTConfig("sft", **shared), train_dataset=rows).train()
    assert moved(weights("runs/tiny/geox"), weights("sft/checkpoint-2"))

    written = []

    def length(completions, **_):
        written.extend(completion[0]["content"] for completion in completions)
        return [float(len(completion[0]["content"])) for completion in completions]

    sizes = {"num_generations": 4, "max_completion_length": 5}
    config = GRPOConfig("rl", generation_kwargs={"return_prompt": True}, **sizes, **shared)
    GRPOTrainer("runs/tiny/geox", [length, rewards.right_answer], config, rows).train()
    assert moved(weights("runs/tiny/geox"), weights("rl/checkpoint-2"))
    assert max(len(text.split()) for text in written) == 5


def test_grpo_raises_the_share_of_right_answers_on_new_problems():
    """Tuning shows a right and a wrong program equally often; only the reward tells them apart."""

    def problems(name, sides):
        Image.new("L", (8, 8), "white").save("blank.png")
        rows = [
            {
                "problem": "Find x.",
                "image": "blank.png",
                "numbers": [side],
                "program": f"{step} N_0",
            }
            | {"choice_numbers": [side / 2], "label": 0}
            for side in sides
            for step in ("g_half", "g_double")
        ]
        Path(name).write_text(json.dumps(rows))

    problems("seen.json", range(2, 10))
    problems("new.json", range(20, 28))
    data = "--dataset seen.json --dataset_format unigeo --save_strategy no"
    tuning = "--output_dir even --max_steps 40 --learning_rate 0.02 --cache_pictures true"
    train("geox-tiny-3-tuning", f"{data} {tuning}")
    train(
        "geox-4-grpo",
        f"{data} --eval_dataset new.json --start_from even --max_steps 20 --eval_steps 20 "
        "--learning_rate 0.01 --per_device_train_batch_size 16 --max_completion_length 4",
    )
    log = json.loads(Path("runs/geox-grpo/trainer_state.json").read_text())["log_history"]
    name = "eval_rewards/right_answer/mean"
    before, after = (entry[name] for entry in log if name in entry)
    assert before < 0.65 and after > before + 0.2
    assert proposer.propose(None, "AB = 12.", None, geox="runs/geox-grpo")[0][0] == "g_half N_0"


class TwoDevices(torch.nn.Module):
    """Gives the losses as `DataParallel` does: a vector, with one for each half of the batch."""

    def __init__(self, module):
        super().__init__()
        self.module = module

    def forward(self, **inputs):
        def half(index):
            return {k: v.chunk(2)[index] if getattr(v, "ndim", 0) else v for k, v in inputs.items()}

        def joined(first, second):
            if isinstance(first, dict):
                return type(first)(**{name: joined(first[name], second[name]) for name in first})
            return torch.cat([torch.atleast_1d(first), torch.atleast_1d(second)])

        return joined(self.module(**half(0)), self.module(**half(1)))


@pytest.mark.parametrize("recipe", ["geox-tiny-2-alignment", "geox-tiny-3-tuning"])
def test_a_loss_may_come_back_as_a_vector(recipe, monkeypatch):
    from transformers import Trainer

    flags = "--optim sgd --max_grad_norm 0 --max_steps 1 --output_dir"
    is_tuning = "tuning" in recipe
    flags = "--freeze_gs_former true " * is_tuning + flags
    train(recipe, f"{flags} whole-{recipe}")
    step = Trainer.training_step
    monkeypatch.setattr(
        Trainer, "training_step", lambda own, model, *rest: step(own, TwoDevices(model), *rest)
    )
    train(recipe, f"{flags} split-{recipe}")
    whole, split = weights(f"whole-{recipe}"), weights(f"split-{recipe}")
    if is_tuning:
        torch.testing.assert_close(split, whole, atol=2e-6, rtol=1e-4)
    else:  # each half contrasts only its own pairs
        assert moved(whole, split) and all(weight.isfinite().all() for weight in split.values())
