"""What could be wrong in GeoX's networks without any error being raised."""

import pytest
import torch
from transformers import BertConfig, BertForMaskedLM, ViTMAEConfig, ViTMAEForPreTraining

from geotrace.errors import ModelError
from geotrace.modeling.geox import (
    GeoViTConfig,
    GeoViTForPreTraining,
    GeoViTModel,
    GeoXConfig,
    GeoXForConditionalGeneration,
    GSFormerConfig,
    GSFormerModel,
)
from geotrace.modeling.geox.bert_start import gs_former_from_bert
from geotrace.modeling.geox.layers import gated_softmax
from geotrace.modeling.geox.retrieval import recall_at_one
from geotrace.modeling.geox.sampler import KEEP_PRIOR

SIZES = {"hidden_size": 16, "num_attention_heads": 2, "intermediate_size": 32}
VISION = SIZES | {
    "num_hidden_layers": 1,
    "image_size": 32,
    "patch_size": 8,
    "decoder_hidden_size": 16,
    "decoder_num_attention_heads": 2,
    "decoder_num_hidden_layers": 1,
    "decoder_intermediate_size": 32,
}
FORMER = SIZES | {
    "vision_config": VISION,
    "vocab_size": 20,
    "num_hidden_layers": 3,
    "sampler_layers": [1, 2],
    "num_queries": 4,
    "dropout": 0.0,
    "initializer_range": 0.3,
}
TOKENS = {"vocab_size": 20, "pad_token_id": 0, "bos_token_id": 1, "eos_token_id": 2}
DECODERS = {
    "llama": SIZES | {"num_hidden_layers": 2, "tie_word_embeddings": True},
    "gpt2": {"n_embd": 16, "n_head": 2, "n_layer": 2},
}


@pytest.fixture(autouse=True)
def seeded():
    torch.manual_seed(0)


def pictures(count=3):
    return torch.randn(count, 3, 32, 32)


def captions(count=3):
    return torch.randint(3, 20, (count, 6))


def former(**changes):
    """A GS-Former whose sampler drops about half of the patches at each stage."""
    model = GSFormerModel(GSFormerConfig(**FORMER | changes))
    for stage in model.sampler.stages if model.sampler else ():
        stage.bias.data[1] = KEEP_PRIOR
    return model.eval()


def geox(decoder="llama"):
    text = {"model_type": decoder, "initializer_range": 0.3, **DECODERS[decoder], **TOKENS}
    config = GeoXConfig(gs_former_config=FORMER, text_config=text, initializer_range=0.3)
    return GeoXForConditionalGeneration(config).eval()


def test_the_encoder_keeps_every_patch_in_reading_order():
    model = GeoViTModel(GeoViTConfig(**VISION | {"num_hidden_layers": 0})).eval()
    before = pictures(1)
    after = before.clone()
    after[..., 8:16, 16:24] += 1  # row 1, column 2 of 4
    change = (model(before).last_hidden_state - model(after).last_hidden_state).abs().sum(-1)
    assert change.shape == (1, 17)
    assert change[0].nonzero().flatten().tolist() == [1 + 6]


@pytest.mark.parametrize("stem", [None, [4, 8], [4, 4, 4, 8]])
def test_a_new_encoder_tells_where_each_patch_of_a_blank_picture_is(stem):
    model = GeoViTModel(GeoViTConfig(**VISION, stem_channels=stem)).eval()
    patches = model(torch.zeros(1, 3, 32, 32)).last_hidden_state[0, 1:]
    assert len(patches) == 16
    assert torch.pdist(patches).min() > 0.01


@pytest.mark.parametrize("stem", [None, [4, 8]])
def test_the_auto_encoder_cannot_see_the_three_quarters_that_it_must_redraw(stem):
    model = GeoViTForPreTraining(GeoViTConfig(**VISION, stem_channels=stem)).eval()
    noise = torch.arange(16.0)[None]  # shows the top row alone
    before = pictures(1)
    after = before.clone()
    after[..., 8:, :] += 1
    output = model(before, noise)
    assert output.mask.tolist() == [[0] * 4 + [1] * 12]
    assert torch.equal(output.logits, model(after, noise).logits)
    assert not torch.allclose(output.logits[0, 5], output.logits[0, 10])


def test_the_letter_loss_counts_only_the_rows_that_are_named_and_known():
    model = GeoViTForPreTraining(GeoViTConfig(**VISION, letter_share=0.5)).eval()
    batch, noise = pictures(2), torch.rand(2, 16)
    redrawing = model(batch[1:], noise[1:]).loss
    letters = torch.tensor([[-100] * 16, [1] * 16])
    assert model(batch, noise, letters).loss == redrawing
    assert model(batch, noise, letters.flip(0)).loss > redrawing


def test_recall_counts_a_tie_as_a_miss():
    texts = torch.eye(4)[[0, 1, 2, 2]]
    assert recall_at_one(texts[:, None], texts, pool=4) == 0.5
    assert recall_at_one(torch.eye(4)[[1, 0, 2, 3]][:, None], torch.eye(4), pool=2) == 0.5


def test_geo_vit_starts_as_the_vit_mae_that_it_was_given(tmp_path):
    source = ViTMAEForPreTraining(ViTMAEConfig(**VISION)).eval()
    source.save_pretrained(tmp_path)
    model = GeoViTForPreTraining.from_vit_mae(tmp_path).eval()
    batch, noise = pictures(), torch.rand(3, 16)
    assert torch.equal(model(batch, noise).logits, source(batch, noise).logits)


@pytest.mark.parametrize("term", ["contrast", "matching", "caption", "sparsity"])
def test_each_loss_reaches_the_sampler_through_the_hard_mask(term):
    model = former(sampler_layers=[0, 1]).train()
    output = model(pictures(), captions(), return_loss=True)
    assert set(output.masks.unique().tolist()) == {0.0, 1.0}
    output.losses[term].backward()
    assert all(stage.weight.grad.abs().sum() > 0 for stage in model.sampler.stages)


@pytest.mark.parametrize("training", [True, False])
def test_masks_only_shrink(training):
    masks = former().train(training)(pictures(8)).masks
    assert (masks[:, 1] <= masks[:, 0]).all()
    assert 0 < masks[:, 1].sum() < masks[:, 0].sum() < masks[:, 0].numel()


@pytest.mark.parametrize(("layers", "unchanged"), [([0, 2], True), ([1, 2], False)])
def test_a_dropped_patch_cannot_change_the_layers_that_drop_it(layers, unchanged):
    model = former(sampler_layers=layers)
    view = model.look(torch.randn(2, 17, 16))
    dropped = (view.masks[:, 0] == 0)[..., None]
    spoiled = view._replace(patches=view.patches + 1e4 * dropped)
    same = torch.equal(model.transform(view, None, None), model.transform(spoiled, None, None))
    assert same == unchanged  # layer 0 sees every patch unless it has a sampler


def test_gated_softmax_is_the_softmax_of_what_is_kept():
    weights = gated_softmax(torch.tensor([1.0, 3.0, 1e30]).log(), torch.tensor([1.0, 1.0, 0.0]))
    assert weights.tolist() == pytest.approx([0.25, 0.75, 0.0])


def test_dropping_every_patch_leaves_finite_queries():
    model = former()
    model.sampler.stages[0].bias.data[1] = 1e3
    output = model(pictures())
    assert output.masks.sum() == 0
    assert output.last_hidden_state.isfinite().all()


def test_captioning_cannot_see_ahead_and_the_queries_cannot_see_the_caption():
    model, batch, before = former(), pictures(), captions()
    after = before.clone()
    after[:, 4:] = 1
    first, second = model(batch, before), model(batch, after)
    assert torch.equal(first.logits[:, :4], second.logits[:, :4])
    assert not torch.allclose(first.logits[:, 4], second.logits[:, 4])
    assert not torch.allclose(first.logits, model(pictures(), before).logits)
    torch.testing.assert_close(first.image_embeds, model(batch).image_embeds)


def test_padding_changes_no_loss():
    model, batch, ids = former(), pictures(), captions()
    padded = torch.cat([ids, captions()], 1)
    mask = (torch.arange(12) < 6).long().expand(3, -1)
    torch.testing.assert_close(
        model(batch, ids, return_loss=True).losses,
        model(batch, padded, mask, return_loss=True).losses,
    )


def test_inference_is_deterministic_and_training_is_not():
    model, batch = former(), pictures()
    assert torch.equal(model(batch).last_hidden_state, model(batch).last_hidden_state)
    model.train()
    assert not torch.equal(model(batch).masks, model(batch).masks)


@pytest.mark.parametrize("part", ["query_generator", "sampler"])
def test_a_part_that_is_switched_off_has_no_weights_and_the_rest_all_learn(part):
    model = former(**{f"use_{part}": False}).train()
    model(pictures(), captions(), return_loss=True).loss.backward()
    assert not [name for name, _ in model.named_parameters() if name.startswith(part)]
    assert not [n for n, p in model.named_parameters() if p.requires_grad and p.grad is None]


def test_cross_attention_in_every_second_layer():
    layers = former(cross_attention_frequency=2).layers
    assert [layer.cross_attention is not None for layer in layers] == [True, False, True]


def test_a_sampler_past_the_last_layer_is_refused():
    with pytest.raises(ModelError, match="only layers 0 to 2"):
        former(sampler_layers=[3])


def test_the_text_side_starts_as_bert(tmp_path):
    bert = BertForMaskedLM(BertConfig(**SIZES, vocab_size=20, num_hidden_layers=2)).eval()
    bert.save_pretrained(tmp_path)
    model = gs_former_from_bert(tmp_path, vision_config=VISION, sampler_layers=[1]).eval()
    ids = captions()
    torch.testing.assert_close(model.transform(None, ids, None), bert.bert(ids).last_hidden_state)


@pytest.mark.parametrize("decoder", DECODERS)
@pytest.mark.parametrize("beams", [1, 4])
def test_generation_is_the_same_batched_padded_and_uncached(decoder, beams):
    model, batch, ids = geox(decoder), pictures(2), captions(2)
    mask = torch.tensor([[1] * 6, [0] * 3 + [1] * 3])
    options = {"num_beams": beams, "num_return_sequences": beams}
    options |= {"min_new_tokens": 5, "max_new_tokens": 5}
    together = model.generate(ids, mask, batch, **options)
    alone = [
        model.generate(ids[:1], pixel_values=batch[:1], **options),
        model.generate(ids[1:, 3:], pixel_values=batch[1:], **options),
    ]
    assert together.shape == (2 * beams, 5)
    assert torch.equal(together, torch.cat(alone))
    assert torch.equal(together, model.generate(ids, mask, batch, use_cache=False, **options))


@pytest.mark.parametrize("decoder", DECODERS)
def test_training_and_generation_see_the_same_thing(decoder):
    model, batch, ids = geox(decoder), pictures(2), captions(2)
    mask = torch.tensor([[1] * 6, [0] * 3 + [1] * 3])
    output = model.generate(
        ids, mask, batch, max_new_tokens=1, output_logits=True, return_dict_in_generate=True
    )
    torch.testing.assert_close(output.logits[0], model(ids, mask, batch).logits[:, -1])
    assert not torch.allclose(output.logits[0], model(ids, mask, pictures(2)).logits[:, -1])


def test_the_loss_is_on_the_labelled_tokens_alone():
    model, batch, ids = geox(), pictures(1), captions(1)
    labels = ids.masked_fill(torch.arange(6) < 5, -100)
    expected = -model(ids, pixel_values=batch).logits[0, 4].log_softmax(-1)[ids[0, 5]]
    for kept in (0, 2):
        loss = model(ids, pixel_values=batch, labels=labels, logits_to_keep=kept).loss
        torch.testing.assert_close(loss, expected)


def test_joining_the_parts_keeps_what_they_learned():
    aligned, batch = former(), pictures()
    model = GeoXForConditionalGeneration.from_parts(aligned, geox().language_model).eval()
    assert torch.equal(model.gs_former(batch).last_hidden_state, aligned(batch).last_hidden_state)
    assert not any(tensor.is_meta for tensor in model.state_dict().values())


@pytest.mark.parametrize(
    ("make", "run"),
    [
        (
            lambda: GeoViTForPreTraining(GeoViTConfig(**VISION, stem_channels=[4])),
            lambda model, batch, ids: model(batch, torch.arange(48.0).view(3, 16)).logits,
        ),
        (former, lambda model, batch, ids: model(batch, ids, return_loss=True).loss),
        (geox, lambda model, batch, ids: model(ids, pixel_values=batch).logits),
        (lambda: geox("gpt2"), lambda model, batch, ids: model(ids, pixel_values=batch).logits),
    ],
)
def test_saving_and_loading_give_equal_outputs(make, run, tmp_path):
    model, batch, ids = make().eval(), pictures(), captions()
    model.save_pretrained(tmp_path)
    loaded = type(model).from_pretrained(tmp_path)
    torch.testing.assert_close(run(model, batch, ids), run(loaded, batch, ids))


def test_the_encoder_loads_from_the_auto_encoders_folder(tmp_path):
    model, batch = GeoViTForPreTraining(GeoViTConfig(**VISION)).eval(), pictures()
    model.save_pretrained(tmp_path)
    loaded = GeoViTModel.from_pretrained(tmp_path)
    assert torch.equal(loaded(batch).last_hidden_state, model.vit(batch).last_hidden_state)


@pytest.mark.parametrize("decoder", DECODERS)
def test_geox_takes_the_usual_arguments(decoder):
    model, ids, pixels = geox(decoder), captions(), pictures()
    model.set_attn_implementation("eager")
    asked = {"output_hidden_states": True, "output_attentions": True}
    whole = model(ids, pixel_values=pixels, **asked)
    assert [state.shape for state in whole.hidden_states] == [(3, 4 + 6, 16)] * 3
    assert [weights.shape for weights in whole.attentions] == [(3, 2, 10, 10)] * 2
    (logits,) = model(ids, pixel_values=pixels, return_dict=False)
    torch.testing.assert_close(logits, whole.logits)

    begun = model(ids[:, :4], pixel_values=pixels, use_cache=True)
    torch.testing.assert_close(model(ids[:, 4:], cache=begun.cache).logits, whole.logits[:, 4:])
    hidden = model.base_model(input_ids=ids, pixel_values=pixels).last_hidden_state
    torch.testing.assert_close(model.get_output_embeddings()(hidden), whole.logits)


def test_a_resized_vocabulary_keeps_its_old_words_and_is_saved(tmp_path):
    model, inputs = geox(), {"input_ids": captions(), "pixel_values": pictures()}
    before = model(**inputs).logits
    model.resize_token_embeddings(23)
    model.save_pretrained(tmp_path)
    after = GeoXForConditionalGeneration.from_pretrained(tmp_path)(**inputs).logits
    assert after.shape[-1] == 23
    torch.testing.assert_close(after[..., :20], before)


def test_a_generation_setting_puts_the_prompt_before_the_reply():
    model, ids, pixels = geox(), captions(), pictures()
    options = {"pixel_values": pixels, "max_new_tokens": 3, "num_beams": 2}
    options["num_return_sequences"] = 2
    replies = model.generate(ids, **options)
    model.generation_config.return_prompt = True
    whole = model.generate(ids, **options, return_dict_in_generate=True).sequences
    assert torch.equal(whole, torch.cat([ids.repeat_interleave(2, 0), replies], 1))
