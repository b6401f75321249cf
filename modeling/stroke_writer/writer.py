"""A causal decoder that writes a picture's stroke text one token after another."""

from __future__ import annotations

from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional
from transformers import GenerationMixin, LogitsProcessorList, PreTrainedConfig, PreTrainedModel
from transformers import initialization as init
from transformers.modeling_outputs import CausalLMOutput

from geotrace.errors import ModelError
from geotrace.figure.stroke_tokens import END, PAD, SPELLINGS, START, VOCABULARY, WORDS
from geotrace.figure.strokes import FRAME
from geotrace.modeling.parser_config import SlowPerceptionConfig
from geotrace.modeling.parser_encoder import FigureEncoder
from geotrace.modeling.stroke_writer.gaze import GLIMPSES, glimpses
from geotrace.modeling.stroke_writer.head import PointingHead
from geotrace.modeling.stroke_writer.pen import BEARINGS, bearings, follow
from geotrace.modeling.stroke_writer.sights import TILES, sights_of
from geotrace.remote_code import SavesRemoteCode

FORMAT_VERSION = 1


class StrokeWriterConfig(SavesRemoteCode, PreTrainedConfig):
    """
    Args:
        vision_config: the settings of the slow-perception parser whose encoder this has.
        max_tips: the most line ends that the decoder is shown.
        tip_size: the channels of what one token sees of one tip.
        ruler, margin: the longest stroke that it was trained to write, and the share of their side
            by which its square pictures were padded.
    """

    model_type = "stroke_writer"
    sub_configs = {"vision_config": SlowPerceptionConfig}

    vision_config: Any = None
    hidden_size: int = 64
    num_hidden_layers: int = 2
    num_attention_heads: int = 2
    max_tips: int = 48
    tip_size: int = 32
    ruler: str = "4"
    margin: float = 0.0
    vocab_size: int = len(VOCABULARY)
    pad_token_id: int | None = WORDS.index(PAD)
    bos_token_id: int | None = WORDS.index(START)
    eos_token_id: int | list[int] | None = WORDS.index(END)
    format_version: int = FORMAT_VERSION

    def __post_init__(self, **kwargs: Any) -> None:
        if self.format_version > FORMAT_VERSION:
            raise ValueError(f"stroke writer format {self.format_version} needs a newer geotrace")
        if not isinstance(self.vision_config, SlowPerceptionConfig):
            self.vision_config = SlowPerceptionConfig(**(self.vision_config or {}))
        super().__post_init__(**kwargs)


class StrokeWriterForConditionalGeneration(PreTrainedModel, GenerationMixin):
    """The picture is given as `pixel_values`, or as the `sights` and `ink` that `look` makes of
    them. Texts are padded on the right. The encoder is never trained here."""

    config: StrokeWriterConfig
    config_class = StrokeWriterConfig
    input_modalities = ("image", "text")
    _no_split_modules = ["FigureEncoder", "TransformerDecoderLayer"]

    def __init__(self, config: StrokeWriterConfig) -> None:
        super().__init__(config)
        size, tip_size = config.hidden_size, config.tip_size
        self.vision_model = FigureEncoder(config.vision_config)
        self.sight = nn.Sequential(nn.Linear(5, size), nn.GELU(), nn.Linear(size, size))
        self.kinds = nn.Embedding(len(WORDS) + len(SPELLINGS), size)
        self.numbers = nn.Linear(6, size)
        self.bearing = nn.Sequential(
            nn.Linear(BEARINGS + GLIMPSES, tip_size), nn.ReLU(True), nn.Linear(tip_size, tip_size)
        )
        self.glance = nn.Linear(tip_size, size)
        self.layers = nn.ModuleList(
            nn.TransformerDecoderLayer(
                size, config.num_attention_heads, 2 * size, 0.0, batch_first=True, norm_first=True
            )
            for _ in range(config.num_hidden_layers)
        )
        self.norm = nn.LayerNorm(size)
        self.head = PointingHead(size, tip_size)
        self.post_init()

    def _init_weights(self, module: nn.Module) -> None:
        super()._init_weights(module)
        if isinstance(module, nn.Linear) and module is not self.head.guess:
            init.normal_(module.weight, std=module.in_features**-0.5)
        elif isinstance(module, nn.Embedding):
            init.normal_(module.weight)

    def get_input_embeddings(self) -> nn.Module:
        return self.kinds

    @torch.no_grad()
    def look(self, pixel_values: Tensor) -> tuple[Tensor, Tensor]:
        """The picture's tokens, (batch, tiles + tips, 5), and the heat of its lines."""
        maps = self.vision_model.eval()(pixel_values.to(self.dtype))
        return sights_of(maps, self.config.max_tips), maps["lines"].amax(1).sigmoid()

    def forward(
        self,
        input_ids: Tensor,
        attention_mask: Tensor | None = None,
        pixel_values: Tensor | None = None,
        sights: Tensor | None = None,
        ink: Tensor | None = None,
        labels: Tensor | None = None,
        **kwargs: Any,
    ) -> CausalLMOutput:
        """`logits` are log probabilities, (batch, length, vocabulary)."""
        if attention_mask is not None and not attention_mask[:, 0].all():
            raise ModelError("the stroke writer's texts must be padded on the right")
        if sights is None or ink is None:
            if pixel_values is None:
                raise ModelError("the stroke writer needs a picture")
            sights, ink = self.look(pixel_values)
        sights = sights[:, : TILES + max(2, int((sights[:, TILES:, 4] > 0).sum(-1).max()))]
        tips, pen = sights[:, TILES:], follow(input_ids, sights.dtype)
        absent = functional.pad(tips[..., 4] == 0, (TILES, 0))
        memory = self.sight((sights / sights.new_tensor([FRAME / 4] * 2 + [1] * 3)).to(self.dtype))
        around = torch.cat([bearings(pen, tips), glimpses(pen, tips, ink)], -1)
        seen = self.bearing((2 * around).to(self.dtype))
        # An absent tip counts as 0, so the floor is 0 whether or not the batch has padded this row.
        glanced = (seen * ~absent[:, None, TILES:, None]).max(2).values.relu()
        places = torch.cat([pen.value[..., None], pen.point, pen.start], -1) / FRAME
        places = torch.cat([places, pen.down[..., None]], -1).to(self.dtype)
        hidden = self.kinds(pen.kind) + self.numbers(places) + self.glance(glanced)
        causal = nn.Transformer.generate_square_subsequent_mask(
            hidden.shape[1], hidden.device, hidden.dtype
        )
        for layer in self.layers:
            hidden = layer(
                hidden, memory, causal, memory_key_padding_mask=absent, tgt_is_causal=True
            )
        logits = self.head(self.norm(hidden), seen, tips, pen)
        loss = None
        if labels is not None:
            targets = functional.pad(labels[:, 1:], (0, 1), value=-100).flatten()
            total = functional.nll_loss(logits.flatten(0, 1), targets, reduction="sum")
            loss = total / (kwargs.get("num_items_in_batch") or (targets >= 0).sum())
        return CausalLMOutput(loss=loss, logits=logits)

    def generate(self, *args: Any, pixel_values: Tensor | None = None, **options: Any) -> Any:
        """As any model's, but that the picture is read once and the text anew for each token."""
        if pixel_values is not None:
            options["sights"], options["ink"] = self.look(pixel_values)
        guards = LogitsProcessorList([*(options.get("logits_processor") or ()), _end_a_stall])
        return super().generate(*args, **options | {"use_cache": False, "logits_processor": guards})


def _end_a_stall(input_ids: Tensor, scores: Tensor) -> Tensor:
    """A line whose last stroke went nowhere ends there. It would repeat that point for good."""
    if input_ids.shape[1] < 5:
        return scores
    onward = WORDS.index(" -- ")
    stalled = (input_ids[:, -3] == onward) & (input_ids[:, -5:-3] == input_ids[:, -2:]).all(-1)
    scores = scores.clone()
    scores[stalled, onward] = -torch.inf
    return scores
