"""GeoX's processors, and the constraint on its beams."""

import pytest
import torch
from PIL import Image, ImageDraw
from tokenizers import Tokenizer, decoders, models, pre_tokenizers
from transformers import PreTrainedTokenizerFast

from geotrace.errors import ModelError
from geotrace.processing.geox import GeoViTImageProcessor, GeoXProcessor
from geotrace.processing.geox.constraint import GrammarConstraint
from geotrace.processing.geox.tokenizer import word_tokenizer
from geotrace.solver.proposals.grammar import PROGRAM_WORDS, ProgramGrammar

GREY = GeoViTImageProcessor(32, image_mean=[1.0], image_std=[-1.0])
WORDS = word_tokenizer([" ".join(PROGRAM_WORDS), "Find AB Line A B Program:"])


def letter_tokenizer():
    """Cuts every word into letters, so that N1 begins N10."""
    symbols = ["</s>", *sorted(pre_tokenizers.ByteLevel.alphabet())]
    core = Tokenizer(models.BPE({symbol: i for i, symbol in enumerate(symbols)}, []))
    core.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False)
    core.decoder = decoders.ByteLevel()
    return PreTrainedTokenizerFast(tokenizer_object=core, eos_token="</s>")


def rectangle(margin):
    image = Image.new("RGB", (100 + 2 * margin, 50 + margin), "white")
    ImageDraw.Draw(image).rectangle((margin, 0, margin + 99, 49), outline="black", width=4)
    return image


def test_margins_change_nothing_and_shapes_are_not_stretched():
    tight, wide = GREY([rectangle(10), rectangle(300)])["pixel_values"][:, 0] > 0.5
    assert torch.equal(tight, wide)
    assert tight.any(0).sum() == pytest.approx(2 * tight.any(1).sum(), abs=2)


def test_no_picture_is_a_blank_page():
    blank = Image.new("RGB", (5, 9), "white")
    assert not GREY([None, blank])["pixel_values"].any()


def test_labels_are_the_program_and_its_end_alone():
    batch = GeoXProcessor(GREY, WORDS)(
        None, ["Find AB", "Find"], ["Line A B", None], ["g_half N_0", "g_add N_0 N_1"]
    )
    assert WORDS.convert_ids_to_tokens(batch["input_ids"][1].tolist()) == [
        *["<pad>"] * 3,
        *["Find", "Program", ":", "g_add", "N_0", "N_1", "</s>"],
    ]
    assert batch["attention_mask"].sum(-1).tolist() == [10, 7]
    labelled = batch["labels"] != -100
    assert labelled.tolist() == [[False] * 7 + [True] * 3, [False] * 6 + [True] * 4]
    assert torch.equal(batch["labels"][labelled], batch["input_ids"][labelled])


def test_a_long_prompt_loses_its_sketch_and_keeps_its_cue():
    ids = GeoXProcessor(GREY, WORDS, max_length=5)(None, "Find AB", "Line A B")["input_ids"]
    assert WORDS.decode(ids[0]).split() == ["Find", "AB", "Line", "Program", ":"]


def test_the_ablations_leave_out_the_sketch_and_the_picture():
    processor = GeoXProcessor(GREY, WORDS, use_sketch=False, use_picture=False)
    batch = processor(rectangle(5), "Find AB", "Line A B")
    assert "Line" not in WORDS.decode(batch["input_ids"][0])
    assert not batch["pixel_values"].any()


def test_pictures_and_questions_must_pair_up():
    with pytest.raises(ModelError, match="1 pictures for 2 questions"):
        GeoXProcessor(GREY, WORDS)(rectangle(5), ["Find", "Find"])


@pytest.mark.parametrize("tokenizer", [WORDS, letter_tokenizer()])
def test_the_constraint_follows_the_grammar_through_any_tokenizer(tokenizer):
    processor, end = GeoXProcessor(GREY, tokenizer), tokenizer.eos_token_id
    constraint = GrammarConstraint(ProgramGrammar(["1"] * 11), processor.spell, end)

    def passes(program):
        tokens = (*(token for word in program.split() for token in processor.spell(word)), end)
        return all(token in constraint.allowed(tokens[:i]) for i, token in enumerate(tokens))

    assert passes("Sum N1 N10 V0 Get V0")
    assert passes("g_minus C_3 N_1 g_half V_0")
    assert not passes("Sum N1 N11 V0 Get V0")
    assert not passes("g_minus C_3")


def test_the_chat_template_gives_the_tokens_that_training_does():
    tokenizer = word_tokenizer(["Find x. Line A B Program: g_half N_0"])
    processor = GeoXProcessor(GeoViTImageProcessor(16), tokenizer)
    asked = {"role": "user", "content": [{"type": "text", "text": "Find x.\nLine A B"}]}
    replied = {"role": "assistant", "content": [{"type": "text", "text": "g_half N_0"}]}
    for turns, program in [([asked], None), ([asked, replied], "g_half N_0")]:
        expected = processor(None, "Find x.", "Line A B", program, padding=True)["input_ids"]
        assert processor.apply_chat_template(turns, tokenize=True).tolist() == expected.tolist()
    short = {"role": "user", "content": "x"}
    lists = processor.apply_chat_template([[asked], [short]], tokenize=True, return_tensors=None)
    assert list(map(len, lists)) == [8, 3]
