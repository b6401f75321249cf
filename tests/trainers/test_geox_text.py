"""The GeoX that reads questions as they are worded: its words, its data and its weights."""

import contextlib
from pathlib import Path
from random import Random

import datasets
import pytest
import torch
from PIL import Image
from safetensors.torch import load_file
from transformers import AutoModel, AutoModelForImageTextToText, AutoProcessor, GenerationConfig

import geotrace
import geotrace.hf
from geotrace import proposer, solving
from geotrace.cli.build import builder
from geotrace.cli.program_writer import ProgramWriter
from geotrace.dataset_builders.geox import examples
from geotrace.dataset_builders.geox.questions import over_own_numbers
from geotrace.dataset_builders.geox.translated import translate
from geotrace.errors import DataError, ModelError
from geotrace.language.posing import pose
from geotrace.processing.geox.numbers import numbers_in
from geotrace.processing.geox.wording import plain_words
from geotrace.solver.programs import execute
from geotrace.trainers.geox.alignment_scores import score_alignment
from geotrace.trainers.recipe import run_recipe

INSCRIBED = "As shown in the figure, C is on circle O, angle AOB = 76.0, then angle ACB is ()"


@pytest.mark.parametrize(
    ("question", "numbers"),
    [
        ("∠1 = 35°, and the area is 12.50 cm^2. Find ∠2.", ("35", "12.50")),
        (r"sinA = \frac{3}{5}, AB = 4\sqrt{2}", ("3/5", "4√2")),
        ("The arc is 2π long, and A1B = 7.0", ("2π", "7")),
        ("Find x.", ()),
    ],
)
def test_a_questions_numbers_leave_out_the_digits_of_names(question, numbers):
    assert numbers_in(question) == numbers


def test_questions_that_differ_in_letters_and_notation_read_alike():
    words = plain_words("In △ABC, AB ⊥ BC, ∠A = 35°. Find ∠C.")
    assert words == plain_words(
        "In triangle PQR, PQ perpendicular QR, angle P = 41.0, then the degree of angle R is ()"
    )
    assert words != plain_words("In △ABC, AB ⊥ BC, ∠A = 35°. Find ∠B.")


def test_a_proof_reads_alike_with_spaces_between_its_letters():
    spaced = "Given ∠ K L M = ∠ P Q R . Prove K L ∥ P Q . (Elements: ∠ K L M , P Q , K L , )"
    close = "Given ∠KLM = ∠PQR. Prove KL ∥ PQ. (Elements: ∠KLM, PQ, KL)"
    assert plain_words(spaced) == plain_words(close)
    assert "E_2" in plain_words(close) and "E_3" not in plain_words(close)


def test_the_spellings_that_the_shipped_model_was_trained_on():
    question = "In Rt△PQR, sinP = 3/5, Q′R ∥ ST and ∠α = 30°. Connect PS, then ⊙O has the area ()"
    assert " ".join(plain_words(question)) == (
        "right triangle E D C , sin E N_0 <90 , D ' C parallel "
        "A B and angle α N_1 30 , find circle O has area"
    )


def test_each_rewording_gets_a_program_over_its_own_numbers():
    example = examples.work(pose(None, "In △ABC, ∠C = 90°, AC = 5 and AB = 13. Find BC."), 12, 60)
    questions = {translate(example.problem, Random(seed)) for seed in range(12)}
    assert len({numbers_in(question) for question in questions}) > 1
    for question in questions:
        program = over_own_numbers(example, question).program
        assert execute(program, numbers_in(question)).value == pytest.approx(12)
    assert over_own_numbers(example, "AC = 5. Find BC.") is None


def test_the_question_set_needs_its_source(tmp_path):
    with pytest.raises(DataError, match="FormalGeo7k"):
        builder("questions")(tmp_path / "questions", size=3)


def test_the_recipes_run_from_captions_and_questions_to_a_model_that_reads_words(tmp_path):
    row = {"question": INSCRIBED, "sketch": "", "program": "g_half N_0", "numbers": ["76"]}
    few = "--max_steps 2 --warmup_steps 0 --per_device_train_batch_size 3 --eval_strategy no"
    with contextlib.chdir(tmp_path), pytest.MonkeyPatch.context() as patch:
        patch.setattr(datasets.config, "HF_DATASETS_CACHE", Path("cache").resolve())
        builder("captions")("runs/text/captions", size=8)
        rows = datasets.Dataset.from_list([row | {"image": Image.new("L", (9, 9))}] * 12)
        rows.to_parquet("runs/text/questions/train.parquet")
        builder("captions")("runs/text/more-captions", size=8, seed=2)
        for stage in ("1-vit", "1-llm", "2-alignment", "2-more", "3-tuning"):
            run_recipe(f"geox-text-{stage}", f"{few} --disable_tqdm true".split())
        assert load_file("runs/text/geo-vit/model.safetensors")["joins_head.bias"].any()
        processor = AutoProcessor.from_pretrained("runs/text/geox")
        assert GenerationConfig.from_pretrained("runs/text/geox").max_new_tokens > 32
        again = f"{few} --output_dir runs/other --start_from runs/text/geox"
        with pytest.raises(ModelError, match="needs `plain: true`"):
            run_recipe("geox-text-3-tuning", f"{again} --plain false".split())
        rows.map(lambda _: {"numbers": ["90", "76"]}).to_parquet("runs/sketched/train.parquet")
        with pytest.raises(DataError, match="not the questions' own"):
            run_recipe("geox-text-3-tuning", f"{again} --dataset runs/sketched".split())
    ids = processor(text=f"Xiaodong says: {INSCRIBED}").input_ids[0]
    assert processor.decode(ids).endswith("angle B O C N_0 <90 , find angle B A C Program :")
    assert processor.tokenizer.unk_token_id not in ids


def test_the_shipped_model_writes_a_program_through_the_auto_classes():
    folder = geotrace.checkpoint("geox-text")
    model = AutoModelForImageTextToText.from_pretrained(folder)
    processor = AutoProcessor.from_pretrained(folder)
    inputs = processor(images=geotrace.example("inscribed").image, text=INSCRIBED)
    (program,) = processor.batch_decode(model.generate(**inputs), skip_special_tokens=True)
    assert execute(program, processor.numbers_in(INSCRIBED)).value == 38


def test_it_takes_nothing_from_the_question_reader_or_the_parser(monkeypatch):
    monkeypatch.delattr(proposer, "pose")
    question = "In △ABC, ∠C = 90°, AC = 5 and BC = 12. Find AB."
    assert execute(*proposer.propose(None, question, None, geox="geox-text")[0]).value == 13
    monkeypatch.delattr(solving, "read")
    solution = geotrace.solve(geotrace.example().image, question, engine="geox", geox="geox-text")
    assert (solution.answer, solution.status, solution.facts) == (13, "unverified", ())
    with pytest.raises(ModelError, match="leave out --parser"):
        ProgramWriter("geox-text", named_parser=True)


def test_the_shipped_gs_former_finds_and_writes_captions_and_drops_empty_patches():
    scored = score_alignment(geotrace.checkpoint("gs-former"), 100)

    def mean(name):
        return torch.tensor([scores[name] for scores in scored if name in scores]).mean()

    assert mean("Recall at 1 among 100") > 0.8 and mean("Caption F1") > 0.4
    assert mean("Empty patches dropped") > max(0.5, mean("Inked patches dropped"))


def test_a_caption_does_not_depend_on_the_rest_of_its_batch():
    folder = geotrace.checkpoint("gs-former")
    model, processor = AutoModel.from_pretrained(folder), AutoProcessor.from_pretrained(folder)

    def captions(*names):
        pixels = processor([geotrace.example(name).image for name in names]).pixel_values
        ids = model.write_captions(pixels, *processor.caption_ends)
        return processor.batch_decode(ids, skip_special_tokens=True)

    assert captions("tangent", "inscribed") == captions("tangent") + captions("inscribed")
    assert captions("tangent") != captions("inscribed")


@pytest.mark.parametrize("question", ["Find x.", "In △ABC, ∠A = 50° and ∠B = 60°. Find ∠C."])
def test_the_text_checkpoint_says_that_a_picture_is_blank(question):
    options = {"engine": "geox", "geox": "geox-text"}
    blank = geotrace.solve(Image.new("RGB", (400, 300), "white"), question, **options)
    drawn = geotrace.solve(geotrace.example("tangent").image, question, **options)
    assert blank.reason.startswith("The picture is blank.") and "blank" not in drawn.reason
