"""Geo-ViT: a masked auto-encoder of diagrams, whose encoder is GeoX's eye."""

from __future__ import annotations

from typing import Any

import torch
from torch import Tensor, nn
from transformers import ViTMAEConfig, ViTMAEForPreTraining, ViTMAEModel
from transformers import initialization as init
from transformers.models.vit_mae.modeling_vit_mae import (
    ViTMAEDecoder,
    ViTMAEEmbeddings,
    ViTMAEPreTrainedModel,
    build_2d_sinusoidal_position_embedding,
)

from geotrace.remote_code import SavesRemoteCode

# No label, and A to Z.
LETTER_CLASSES = 27
# A patch with no label counts for this much of one with a label, as nine in ten have none.
UNLETTERED_WEIGHT = 0.2
# Ink is sparse, so the stem's first filters start this much stronger than for a photograph.
INK_GAIN = 4.0


class GeoViTConfig(SavesRemoteCode, ViTMAEConfig):
    """ViT-MAE's settings, and three that are not the paper's, for a briefly trained encoder.

    Args:
        stem_channels: embed the patches by one convolution of each width and a maximum over the
            patch, and not by a linear map, which learns a letter anew at each place. Each halves
            the patch's side while that is even.
        letter_share: the share of each batch on which the encoder names the point label in each
            patch, instead of redrawing.
        joins_weight: the weight of also telling which two labels share a line.
    """

    model_type = "geo_vit"

    stem_channels: list[int] | None = None
    letter_share: float = 0.0
    joins_weight: float = 0.0


def _places(config: GeoViTConfig, width: int) -> Tensor:
    """A frozen table of positions. ViT-MAE zeroes a new model's, which then cannot tell where a
    patch is."""
    side = config.image_size // config.patch_size
    return build_2d_sinusoidal_position_embedding(side, side, width, cls_token=True)[None]


class ConvolutionalStem(nn.Sequential):
    """(batch, channels, height, width) to (batch, hidden, patch rows, patch columns)."""

    def __init__(self, config: GeoViTConfig) -> None:
        widths = [config.num_channels, *(config.stem_channels or ())]
        layers: list[nn.Module] = []
        cells = config.patch_size
        for before, after in zip(widths, widths[1:], strict=False):
            kernel, stride = 3 if layers else 5, 1 if cells % 2 else 2
            layers += [nn.Conv2d(before, after, kernel, stride, kernel // 2), nn.ReLU(inplace=True)]
            cells //= stride
        super().__init__(*layers, nn.MaxPool2d(cells), nn.Conv2d(widths[-1], config.hidden_size, 1))

    def forward(self, pixels: Tensor) -> Tensor:
        # The same values, laid out channels last, in which convolutions are quicker on a CPU.
        return super().forward(
            torch.empty_like(pixels, memory_format=torch.channels_last).copy_(pixels)
        )

    @property
    def weight(self) -> Tensor:
        """The last projection, which ViT-MAE initialises as it would its own."""
        return self[-1].weight


class GeoViTEmbeddings(ViTMAEEmbeddings):
    """Keeps every patch, in reading order, unless `noise` says which to hide."""

    def __init__(self, config: GeoViTConfig) -> None:
        super().__init__(config)
        if config.stem_channels:
            self.patch_embeddings.projection = ConvolutionalStem(config)

    def forward(self, pixel_values: Tensor, noise: Tensor | None = None, **kwargs: Any) -> Any:
        if noise is not None and self.config.stem_channels:
            # The stem looks past a patch's border, so hidden patches must be wiped first.
            _, hidden, _ = self.random_masking(noise[..., None], noise)
            side = pixel_values.shape[-1] // self.patch_size
            shown = 1 - hidden.view(-1, 1, side, side).to(pixel_values.dtype)
            pixel_values = pixel_values * nn.functional.interpolate(shown, pixel_values.shape[-2:])
        return super().forward(pixel_values.to(self.cls_token.dtype), noise, **kwargs)

    def random_masking(self, sequence: Tensor, noise: Tensor | None = None) -> Any:
        if noise is not None:
            return super().random_masking(sequence, noise)
        batch, length, _ = sequence.shape
        order = torch.arange(length, device=sequence.device).expand(batch, -1)
        return sequence, sequence.new_zeros(batch, length), order


class GeoViTModel(ViTMAEModel):
    """The encoder. `last_hidden_state` is (batch, 1 + patches, hidden), the class token first."""

    config: GeoViTConfig
    config_class = GeoViTConfig
    _no_split_modules = ["ViTMAELayer"]
    _keys_to_ignore_on_load_unexpected = [r"^decoder\.", r"^(letter|joins)_head\."]

    def __init__(self, config: GeoViTConfig) -> None:
        super().__init__(config)
        self.embeddings = GeoViTEmbeddings(config)
        self.post_init()

    def _init_weights(self, module: nn.Module) -> None:
        super()._init_weights(module)
        if isinstance(module, nn.Conv2d) and self.config.stem_channels:
            gain = INK_GAIN if module.in_channels == self.config.num_channels else 1.0
            init.normal_(module.weight, std=gain * (2 / module.weight[0].numel()) ** 0.5)
        elif isinstance(module, GeoViTEmbeddings):
            init.copy_(module.position_embeddings, _places(self.config, self.config.hidden_size))


class GeoViTForPreTraining(ViTMAEForPreTraining):
    """The encoder with the decoder that redraws the hidden patches."""

    config: GeoViTConfig
    config_class = GeoViTConfig
    _no_split_modules = ["ViTMAELayer"]

    def __init__(self, config: GeoViTConfig) -> None:
        ViTMAEPreTrainedModel.__init__(self, config)
        self.vit = GeoViTModel(config)
        self.decoder = ViTMAEDecoder(config, self.vit.embeddings.patch_embeddings.num_patches)
        if config.letter_share:
            self.letter_head = nn.Linear(config.hidden_size, LETTER_CLASSES)
        if config.joins_weight:
            self.joins_head = nn.Linear(config.hidden_size, config.hidden_size)
        self.post_init()

    def _init_weights(self, module: nn.Module) -> None:
        if not isinstance(module, ViTMAEDecoder):
            super()._init_weights(module)
            return
        init.copy_(module.decoder_pos_embed, _places(self.config, self.config.decoder_hidden_size))
        init.normal_(module.mask_token, std=self.config.initializer_range)

    def forward(
        self,
        pixel_values: Tensor,
        noise: Tensor | None = None,
        letters: Tensor | None = None,
        return_loss: bool = True,
        joins: Tensor | None = None,
    ) -> Any:
        """Hide the patches with the highest `noise` (batch, patches), and redraw them.

        `letters` (batch, patches) are 0 for no label, 1 for A, and -100 where it is not known.
        `joins` (batch, patches, patches) are 1 for two labels on one line, 0 for two that are not,
        and -100 elsewhere.
        There is always a loss; `return_loss` in the signature is how `Trainer` learns of it.
        """
        named = 0 if letters is None else int(len(pixel_values) * self.config.letter_share)
        if noise is None:
            patches = self.vit.embeddings.patch_embeddings.num_patches
            noise = torch.rand(len(pixel_values), patches, device=pixel_values.device)
        output = super().forward(pixel_values[named:], noise=noise[named:])
        if named and letters is not None:
            features = self.vit(pixel_values[:named]).last_hidden_state[:, 1:]
            logits = self.letter_head(features).flatten(0, 1).float()
            weights = logits.new_tensor([UNLETTERED_WEIGHT] + [1.0] * (LETTER_CLASSES - 1))
            wrong = nn.functional.cross_entropy(
                logits, letters[:named].flatten(), weights, reduction="none"
            )
            output.loss = output.loss + wrong.mean()
            if joins is not None:
                loss = self._joins_loss(features, joins[:named])
                output.loss = output.loss + self.config.joins_weight * loss
        return output

    def _joins_loss(self, features: Tensor, joins: Tensor) -> Tensor:
        scores = self.joins_head(features) @ features.mT / (2 * features.shape[-1] ** 0.5)
        known = joins >= 0
        wrong = nn.functional.binary_cross_entropy_with_logits(
            (scores + scores.mT)[known].float(), joins[known].float(), reduction="sum"
        )
        return wrong / known.sum().clamp(min=1)

    @classmethod
    def from_vit_mae(cls, name: str) -> GeoViTForPreTraining:
        """Start from a ViT-MAE checkpoint, such as `facebook/vit-mae-base`."""
        source = ViTMAEForPreTraining.from_pretrained(name, dtype=torch.float32)
        settings = source.config.to_dict()
        del settings["model_type"]
        model = cls(GeoViTConfig(**settings))
        model.load_state_dict(source.state_dict())
        return model
