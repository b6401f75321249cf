"""Any chat or image-text model, from a folder or a Hub id, run on this machine."""

from __future__ import annotations

import functools
from collections.abc import Mapping, Sequence
from typing import Any

import torch
import transformers
from PIL import Image

from geotrace.errors import ModelError
from geotrace.modeling.geox.loading import load, load_tokenizer, type_of
from geotrace.modeling.precision import best_device, gains_from_bf16
from geotrace.processing.text_parser import encode, load_processor, picture_prompt

Turn = Mapping[str, str]


class LocalChatModel:
    """`sees` tells whether it takes pictures. None of the checkpoint's own code is run."""

    def __init__(self, name: str) -> None:
        if type_of(name) is None:
            raise ModelError(f"{name}: holds no model")
        config = load(transformers.AutoConfig.from_pretrained, name, trust_remote_code=False)
        self.sees = type(config) in transformers.MODEL_FOR_IMAGE_TEXT_TO_TEXT_MAPPING
        auto = "AutoModelForImageTextToText" if self.sees else "AutoModelForCausalLM"
        device = best_device()
        dtype = torch.bfloat16 if gains_from_bf16(device) else torch.float32
        loader = getattr(transformers, auto).from_pretrained
        self.model = load(loader, name, dtype=dtype, trust_remote_code=False).to(device).eval()
        self.processor = load(load_processor, name) if self.sees else load_tokenizer(name)
        self.tokenizer = self.processor.tokenizer if self.sees else self.processor

    def replies(
        self, turns: Sequence[Turn], picture: Image.Image | None, **settings: Any
    ) -> list[str]:
        """The likeliest replies to turns of `role` and `content`. `settings` are `generate`'s.

        A model that sees is shown the picture with the first of the user's turns.
        """
        shown = picture if self.sees else None
        prompt = self._prompt(turns, shown is not None)
        if shown is None:
            inputs = self.tokenizer(prompt, add_special_tokens=False, return_tensors="pt")
            inputs = inputs.to(self.model.device)
        else:
            inputs = encode(self.processor, [shown], [prompt])
            inputs = inputs.to(self.model.device, self.model.dtype)
        tokens = self.model.generate(
            **inputs, do_sample=False, pad_token_id=self.tokenizer.eos_token_id, **settings
        )
        written = tokens[:, inputs["input_ids"].shape[1] :]
        return list(self.tokenizer.batch_decode(written, skip_special_tokens=True))

    def _prompt(self, turns: Sequence[Turn], with_picture: bool) -> str:
        if not self.processor.chat_template:
            opening = picture_prompt(self.processor) if with_picture else ""
            return opening + "".join(f"{turn['content']}\n" for turn in turns)
        messages: list[dict[str, Any]] = [dict(turn) for turn in turns]
        if self.sees:
            for message in messages:
                message["content"] = [{"type": "text", "text": message["content"]}]
            if with_picture:
                messages[0]["content"].insert(0, {"type": "image"})
        return self.processor.apply_chat_template(
            messages, add_generation_prompt=True, tokenize=False
        )


@functools.lru_cache(maxsize=1)
def load_chat_model(name: str) -> LocalChatModel:
    return LocalChatModel(name)
