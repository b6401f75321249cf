"""The Slow Perception paper's parser: an image-text-to-text model that writes stroke text."""

from __future__ import annotations

import json
from pathlib import Path
from typing import Any

import torch
from PIL import Image
from transformers import AutoModelForImageTextToText
from transformers.utils import cached_file, logging

from geotrace.errors import ModelError
from geotrace.figure.moving import Move
from geotrace.figure.strokes import read_strokes
from geotrace.figure.trace import Trace
from geotrace.modeling.precision import best_device, gains_from_bf16
from geotrace.modeling.stroke_writer import StrokeWriterConfig, StrokeWriterForConditionalGeneration
from geotrace.processing.stroke_writer import (
    StrokeWriterImageProcessor,
    StrokeWriterProcessor,
    stroke_tokenizer,
)
from geotrace.processing.text_parser import (
    SETTINGS_FILE,
    SETTINGS_VERSION,
    encode,
    load_processor,
    pad_picture,
    picture_prompt,
)

# Enough for 25 lines at ruler 4, with a token to each digit.
MAX_NEW_TOKENS = 1500


class TextParser:
    """A fine-tuned model or a LoRA adapter, from a folder or a Hub id; or one that is loaded.

    One that `geotrace train` did not write is taken to have seen its pictures unpadded, as
    `SFTTrainer` shows those of `geotrace build sp1`.
    """

    def __init__(self, source: str | Path | tuple[Any, Any]) -> None:
        self.settings: dict[str, Any] = {}
        if isinstance(source, tuple):
            self.name, (self.model, self.processor) = source[0].name_or_path, source
        else:
            self.name = str(source)
            self._load()
        if isinstance(config := self.model.config, StrokeWriterConfig):
            longest = self.model.generation_config.max_new_tokens or MAX_NEW_TOKENS
            self.settings = {"ruler": config.ruler, "margin": config.margin}
            self.settings["max_new_tokens"] = longest

    def _load(self) -> None:
        showing = logging.is_progress_bar_enabled()
        logging.disable_progress_bar()
        try:
            self.settings = _stored_json(self.name, SETTINGS_FILE) or {"version": SETTINGS_VERSION}
            if self.settings["version"] != SETTINGS_VERSION:
                raise ValueError("it needs a newer geotrace")
            self.model, self.processor = _load(self.name)
        except Exception as error:  # each file format has errors of its own
            cause = (str(error).strip() or type(error).__name__).splitlines()[0]
            raise ModelError(f"{self.name}: not a usable parser: {cause}") from error
        finally:
            if showing:
                logging.enable_progress_bar()

    def write(self, picture: Image.Image) -> str:
        """The stroke text of a picture that is already padded."""
        inputs = encode(self.processor, [picture], [picture_prompt(self.processor)])
        inputs = inputs.to(self.model.device, self.model.dtype)
        tokenizer, usual = self.processor.tokenizer, self.model.generation_config.eos_token_id
        stops = [tokenizer.eos_token_id, *(usual if isinstance(usual, list) else [usual])]
        tokens = self.model.generate(
            **inputs,
            do_sample=False,
            use_cache=True,
            # Stroke text repeats itself by design, and some models come with a penalty for that.
            repetition_penalty=1.0,
            max_new_tokens=self.settings.get("max_new_tokens", MAX_NEW_TOKENS),
            eos_token_id=[stop for stop in stops if stop is not None],
            pad_token_id=tokenizer.eos_token_id,
        )
        return tokenizer.decode(tokens[0, inputs["input_ids"].shape[1] :], skip_special_tokens=True)

    def trace(self, image: Image.Image, ruler: float | None = None) -> Trace:
        trained = self.settings.get("ruler")
        if ruler is not None and trained is not None and ruler != float(trained):
            raise ModelError(f"{self.name}: was trained with ruler {trained}, and has no other")
        picture, move = pad_picture(image, self.settings.get("margin"))
        trace = read_strokes(self.write(picture), picture.size)
        return Move(dx=-move.dx, dy=-move.dy).trace(trace)


def _stored_json(source: str, name: str) -> dict[str, Any] | None:
    path = cached_file(source, name, _raise_exceptions_for_missing_entries=False)
    return json.loads(Path(path).read_bytes()) if path else None


def _load(source: str) -> tuple[Any, Any]:
    stored = _stored_json(source, "config.json") or {}
    if stored.get("model_type") != StrokeWriterConfig.model_type:
        return _load_model(source), load_processor(source)
    model, report = StrokeWriterForConditionalGeneration.from_pretrained(
        source, output_loading_info=True
    )
    if report["missing_keys"]:
        raise ValueError("some of its weights are missing")
    settings = StrokeWriterProcessor.get_processor_dict(source)[0]
    images = StrokeWriterImageProcessor(settings["image_processor"]["side"])
    return model.to(best_device()), StrokeWriterProcessor(images, stroke_tokenizer())


def _load_model(source: str) -> Any:
    device = best_device()
    dtype = torch.bfloat16 if gains_from_bf16(device) else torch.float32
    adapter = _stored_json(source, "adapter_config.json")
    base = adapter["base_model_name_or_path"] if adapter else source
    model = AutoModelForImageTextToText.from_pretrained(base, dtype=dtype)
    if adapter:
        from peft import PeftModel

        model = PeftModel.from_pretrained(model, source).merge_and_unload()
    return model.to(device).eval()
