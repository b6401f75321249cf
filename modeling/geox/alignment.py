"""The three losses that align pictures with their formal captions, as in BLIP-2."""

from __future__ import annotations

from typing import TYPE_CHECKING

import torch
from torch import Tensor
from torch.nn import functional

from geotrace.modeling.geox.gathering import gather, gather_padded, own_rows

if TYPE_CHECKING:
    from geotrace.modeling.geox.gs_former import GSFormerModel, VisualInput


def similarity(image_embeds: Tensor, text_embeds: Tensor) -> Tensor:
    """Each picture's best query against each caption: (pictures, captions)."""
    return torch.einsum("iqd,td->itq", image_embeds, text_embeds).amax(-1)


def alignment_losses(
    model: GSFormerModel,
    view: VisualInput,
    input_ids: Tensor,
    attention_mask: Tensor,
    image_embeds: Tensor,
    text_embeds: Tensor,
    logits: Tensor,
) -> dict[str, Tensor]:
    """This process's share of each loss. Their mean over processes is the whole batch's loss."""
    own = own_rows(input_ids)
    all_ids, all_masks = gather_padded(input_ids * attention_mask), gather_padded(attention_mask)
    # Two figures may have one caption, and then neither is a negative for the other.
    same = (all_ids[own, None] == all_ids[None]).all(-1)
    scale = model.logit_scale.exp().clamp(max=100)
    to_text = scale * similarity(image_embeds, gather(text_embeds))
    to_image = scale * similarity(gather(image_embeds), text_embeds).T
    targets = same / same.sum(-1, keepdim=True)
    contrast = sum(functional.cross_entropy(s.float(), targets) for s in (to_text, to_image)) / 2

    some = slice(None, None, model.config.matching_stride)
    wrong_text, wrong_image = (
        scores.detach().masked_fill(same, -torch.inf).argmax(-1)[some]
        for scores in (to_text, to_image)
    )
    pictures = torch.cat([own[some], own[some], wrong_image])
    captions = torch.cat([own[some], wrong_text, own[some]])
    verdicts = model.match(
        view.map(lambda part: gather(part)[pictures]), all_ids[captions], all_masks[captions]
    )
    belongs = (all_ids[pictures] == all_ids[captions]).all(-1).long()

    next_ids = input_ids.masked_fill(attention_mask == 0, -100)[:, 1:]
    surprise = functional.cross_entropy(
        logits[:, :-1].flatten(0, 1).float(), next_ids.flatten(), reduction="sum"
    )
    tokens_per_process = all_masks[:, 1:].sum() * len(own) / len(all_ids)
    return {
        "contrast": model.config.contrast_weight * contrast,
        "matching": functional.cross_entropy(verdicts.float(), belongs),
        "caption": model.config.caption_weight * surprise / tokens_per_process,
    }


def links_loss(logits: Tensor, links: Tensor) -> Tensor:
    """The surprise, for each letter that a figure has, at which letters it has and at their links.
    `links` are (batch, letters, letters), and `logits` have a further axis of the kinds of link."""
    present = links.diagonal(dim1=1, dim2=2) > 0
    counted = present[..., None] | torch.eye(links.shape[1], dtype=torch.bool, device=links.device)
    surprise = functional.cross_entropy(logits[counted].float(), links[counted], reduction="sum")
    return surprise / present.sum().clamp(min=1)
