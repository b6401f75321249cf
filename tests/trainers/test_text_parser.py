import json
import math

import pytest
import torch
import transformers
from datasets import load_dataset
from PIL import Image, ImageDraw
from tokenizers import Tokenizer, decoders, models, pre_tokenizers
from trl import SFTConfig, SFTTrainer

import geotrace
from geotrace.dataset_builders.sp1 import build_sp1
from geotrace.errors import DataError, ModelError
from geotrace.perception.text_parser import TextParser
from geotrace.processing.text_parser import pad_picture, without_video
from geotrace.trainers.recipe import load_recipe, run_recipe
from geotrace.trainers.text_parser_trainer import TextParserTrainer

SPECIAL = ["<pad>", "<|im_start|>", "<|im_end|>", "<img>", "</img>", "<imgpad>", "<|image_pad|>"]
SPECIAL += ["<|video_pad|>"]
TEMPLATE = (
    "{% for m in messages %}<|im_start|>{% for part in m.content %}"
    "{{ '<img><|image_pad|></img>' if part.type == 'image' else part.text }}{% endfor %}<|im_end|>"
    "{% endfor %}{% if add_generation_prompt %}<|im_start|>{% endif %}"
)
TEXT = {"hidden_size": 48, "intermediate_size": 96, "num_hidden_layers": 2, "vocab_size": 264}
TEXT |= {"num_attention_heads": 4, "num_key_value_heads": 2, "bos_token_id": 1, "eos_token_id": 2}


def tokenizer():
    vocabulary = [*SPECIAL, *sorted(pre_tokenizers.ByteLevel.alphabet())]
    bytewise = Tokenizer(models.BPE({token: k for k, token in enumerate(vocabulary)}, []))
    bytewise.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False)
    bytewise.decoder = decoders.ByteLevel()
    bytewise.add_special_tokens(SPECIAL)
    return transformers.PreTrainedTokenizerFast(
        tokenizer_object=bytewise, pad_token="<pad>", eos_token="<|im_end|>", unk_token="<pad>"
    )


def tiny_got():
    vision = {"hidden_size": 16, "output_channels": 8, "num_hidden_layers": 1, "mlp_dim": 16}
    vision |= {"num_attention_heads": 2, "global_attn_indexes": []}
    config = transformers.GotOcr2Config(
        vision_config=vision, text_config={"model_type": "qwen2", **TEXT}, image_token_index=5
    )
    images = transformers.GotOcr2ImageProcessorPil(size={"height": 1024, "width": 1024})
    processor = transformers.GotOcr2Processor(images, tokenizer())
    return transformers.GotOcr2ForConditionalGeneration(config), processor


def tiny_qwen():
    rope = {"rope_type": "default", "mrope_section": [2, 2, 2]}
    config = transformers.Qwen2VLConfig(
        vision_config={"depth": 1, "embed_dim": 16, "hidden_size": 48, "num_heads": 2},
        text_config={**TEXT, "rope_parameters": rope},
        image_token_id=6,
        video_token_id=7,
        vision_start_token_id=3,
        vision_end_token_id=4,
    )
    images = transformers.Qwen2VLImageProcessorPil(min_pixels=56 * 56, max_pixels=56 * 56)
    processor = without_video(transformers.Qwen2VLProcessor)(
        images, tokenizer(), chat_template=TEMPLATE
    )
    return transformers.Qwen2VLForConditionalGeneration(config), processor


@pytest.fixture(scope="module")
def bases(tmp_path_factory):
    folders = {}
    for name, make in {"got-ocr2": tiny_got, "qwen2-vl": tiny_qwen}.items():
        torch.manual_seed(0)
        folders[name] = tmp_path_factory.mktemp(name)
        for part in make():
            part.save_pretrained(folders[name])
    return folders


def flags(base, output, **fields):
    usual = {"train_size": 4, "eval_size": 0, "max_steps": 2, "dataloader_num_workers": 0}
    usual |= {"gradient_accumulation_steps": 1, "learning_rate": 0.01, "max_new_tokens": 40}
    usual |= {"data": "textbook", "ruler": "inf", "per_device_train_batch_size": 1}
    usual |= {"model": base, "output_dir": output, "bf16": False, "warmup_steps": 0}
    return [f"--{name}={value}" for name, value in (usual | fields).items()]


def encoder_and_decoder_moved(before, after):
    return tuple(
        any(not torch.equal(a, b) for a, b in zip(old.parameters(), new.parameters(), strict=True))
        for old, new in [
            (before.get_encoder("image"), after.get_encoder("image")),
            (before.get_decoder(), after.get_decoder()),
        ]
    )


@pytest.mark.parametrize(
    ("name", "rank", "encoder_trains"),
    [("got-ocr2", 0, True), ("qwen2-vl", 0, False), ("qwen2-vl", 2, False)],
)
def test_paper_recipes_train_what_the_paper_trains(bases, tmp_path, name, rank, encoder_trains):
    run_recipe(f"text-parser-{name}", flags(bases[name], tmp_path, lora_rank=rank))
    assert (tmp_path / "adapter_config.json").exists() == bool(rank)
    before, after = TextParser(bases[name]), TextParser(tmp_path)
    assert encoder_and_decoder_moved(before.model, after.model) == (encoder_trains, True)
    assert after.trace(Image.new("RGB", (60, 40), "white")).segments == ()


@pytest.mark.parametrize("name", ["got-ocr2", "qwen2-vl"])
def test_loss_is_on_the_stroke_text_alone(bases, tmp_path, name):
    _, config = load_recipe(f"text-parser-{name}", flags(bases[name], tmp_path, ruler="inf"))
    trainer = TextParserTrainer(config)
    examples = [trainer.train_dataset[0], trainer.train_dataset[1]]
    assert len(examples[0]["strokes"]) != len(examples[1]["strokes"])
    for example, labels in zip(examples, trainer.data_collator(examples)["labels"], strict=True):
        assert tokenizer().decode(labels[labels >= 0]) == example["strokes"] + "<|im_end|>"


@pytest.fixture(scope="module")
def memorised(bases, tmp_path_factory):
    """A parser that has learnt one picture from a file in the paper's format."""
    folder = tmp_path_factory.mktemp("memorised")
    picture = Image.new("RGB", (200, 100), "white")
    ImageDraw.Draw(picture).line([4, 96, 196, 4], "black", 2)
    picture.save(folder / "line.png")
    reply = {"from": "gpt", "value": "Line:\n(-9.6, -9.2) -- (9.6, 9.2)"}
    turns = [{"from": "human", "value": "<image>\n"}, reply]
    (folder / "set.json").write_text(json.dumps([{"image": "line.png", "conversations": turns}]))
    fields = {"data": folder / "set.json", "ruler": math.inf, "max_steps": 70, "augment": False}
    fields |= {"activation_checkpointing": False}
    run_recipe("text-parser-qwen2-vl", flags(bases["qwen2-vl"], folder / "run", **fields))
    return picture, folder / "run"


def test_a_trained_parser_gives_the_line_in_the_pictures_own_pixels(memorised):
    picture, folder = memorised
    parser = TextParser(folder)
    assert parser.write(pad_picture(picture, 0.2)[0]) == "Line:\n(-6.86, -3.29) -- (6.86, 3.29)"
    (line,) = parser.trace(picture).segments
    assert [*line.start, *line.end] == pytest.approx([4, 96, 196, 4], abs=0.1)


def test_parse_takes_a_text_parser(memorised):
    picture, folder = memorised
    (line,) = geotrace.parse(picture, parser=folder).segments
    left, right = sorted([line.start, line.end])
    assert [*left, *right] == pytest.approx([4, 96, 196, 4], abs=3)


def test_another_ruler_than_the_trained_one_is_refused(memorised):
    picture, folder = memorised
    with pytest.raises(ModelError, match="trained with ruler inf"):
        TextParser(folder).trace(picture, ruler=4)


def test_a_run_resumes_from_its_last_checkpoint(bases, tmp_path):
    fields = {"save_steps": 1, "logging_steps": 1, "lr_scheduler_type": "constant", "ruler": "inf"}
    for folder, steps in [("whole", 3), ("stopped", 2), ("stopped", 3)]:
        words = flags(
            bases["qwen2-vl"], tmp_path / folder, max_steps=steps, augment=False, **fields
        )
        if steps == 3 and folder == "stopped":
            saved = (tmp_path / "stopped/checkpoint-2/model.safetensors").stat().st_mtime_ns
        run_recipe("text-parser-qwen2-vl", words)
    assert (tmp_path / "stopped/checkpoint-2/model.safetensors").stat().st_mtime_ns == saved
    whole, resumed = (TextParser(tmp_path / name).model for name in ("whole", "stopped"))
    torch.testing.assert_close(whole.state_dict(), resumed.state_dict())


def test_built_sp1_suits_plain_sft_trainer_and_ours(bases, tmp_path):
    build_sp1(tmp_path / "sp1", 4, configurations=["textbook"], ruler=math.inf)
    rows = load_dataset(str(tmp_path / "sp1"), split="train", cache_dir=tmp_path / "cache")
    model, processor = tiny_qwen()
    config = SFTConfig(tmp_path / "plain", max_steps=1, max_length=None, use_cpu=True, bf16=False)
    plain = SFTTrainer(model, config, train_dataset=rows, processing_class=processor)
    assert plain.train().training_loss == pytest.approx(math.log(264), abs=0.3)
    words = flags(bases["qwen2-vl"], tmp_path / "ours", data=tmp_path / "sp1", eval_size=1)
    ours = TextParserTrainer(load_recipe("text-parser-qwen2-vl", words)[1])
    assert (len(ours.train_dataset), len(ours.eval_dataset)) == (2, 1)
    assert ours.evaluate()["eval_loss"] == pytest.approx(math.log(264), abs=0.3)


def test_bad_sources_are_named(bases, tmp_path):
    (tmp_path / "set.json").write_text('[{"image": "a.png"}]')
    with pytest.raises(DataError, match="not a JSON list of images"):
        run_recipe("text-parser-got-ocr2", flags(tmp_path, tmp_path, data=tmp_path / "set.json"))
    with pytest.raises(ModelError, match="not a usable image-text-to-text model"):
        run_recipe("text-parser-got-ocr2", flags(tmp_path, tmp_path))
    with pytest.raises(ModelError, match="not a usable parser"):
        TextParser(tmp_path)


@pytest.mark.parametrize("with_parser", [False, True])
def test_any_image_text_model_is_scored_on_a_published_file(
    bases, tmp_path, cli, monkeypatch, with_parser
):
    from geotrace.chat_models import LocalChatModel

    picture, question = geotrace.example("tangent")
    row = {"image": str(picture), "problem": question, "program": "g_half N_0", "numbers": [8]}
    (tmp_path / "test.json").write_text(json.dumps([row | {"choice_numbers": [3, 4], "label": 1}]))
    prompts, replies = [], LocalChatModel.replies

    def with_a_last_word(model, turns, image, **settings):
        prompts.append(turns[0]["content"])
        return [*replies(model, turns, image, **settings)[:9], r"So PB = \boxed{4}."]

    monkeypatch.setattr(LocalChatModel, "replies", with_a_last_word)
    monkeypatch.setattr("geotrace.cli.program_writer.MOST_TOKENS", 2)
    words = ["programs", "unigeo", "--data", tmp_path / "test.json", "--geox", bases["qwen2-vl"]]
    report = json.loads(
        cli("evaluate", *words, "--json", *["--parser", "shipped"] * with_parser).out
    )
    scores = {row["metric"]: row["value"] for row in report["results"]}
    assert (report["failed"], scores["Top-1"], scores["Top-10"]) == (0, 0, 100)
    assert ("Line O A" in prompts[0]) == ("parser's sketch" in report["input"]) == with_parser


def test_a_local_image_text_model_is_shown_the_picture_as_the_reader(bases, monkeypatch):
    pictures, generate = [], transformers.Qwen2VLForConditionalGeneration.generate

    def watched(model, **inputs):
        pictures.append(len(inputs["image_grid_thw"]))
        return generate(model, **inputs | {"max_new_tokens": 2})

    monkeypatch.setattr(transformers.Qwen2VLForConditionalGeneration, "generate", watched)
    monkeypatch.setattr("geotrace.restating.asking.TRIES", 2)
    solution = geotrace.solve(geotrace.example().image, "Hoe groot?", reader=bases["qwen2-vl"])
    assert pictures == [1, 1] and "none of its 2 restatements" in solution.reason
