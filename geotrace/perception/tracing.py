"""Loading a parser, and running it on a picture."""

from __future__ import annotations

import functools
from pathlib import Path
from typing import Any, Protocol

from PIL import Image
from transformers import PreTrainedConfig
from transformers.utils import logging

from geotrace import checkpoints
from geotrace.errors import ModelError
from geotrace.figure.trace import Trace
from geotrace.modeling.parser import SlowPerceptionModel
from geotrace.modeling.parser_config import SlowPerceptionConfig
from geotrace.processing.parser_processor import (
    SlowPerceptionImageProcessor,
    SlowPerceptionProcessor,
    ruler_tokenizer,
)

SHIPPED = Path(checkpoints.__file__).parent / "parser"


class Parser(Protocol):
    def trace(self, image: Image.Image, ruler: float | None = None) -> Trace: ...


class StrokeParser:
    """A slow-perception model with its processor."""

    def __init__(self, model: SlowPerceptionModel, processor: SlowPerceptionProcessor) -> None:
        self.model, self.processor = model, processor

    def trace(self, image: Image.Image, ruler: float | None = None) -> Trace:
        inputs = self.processor(image, ruler=ruler).to(self.model.device)
        return self.processor.post_process(self.model.generate(**inputs), inputs)[0]


def load_parser(name: str | None = None) -> tuple[SlowPerceptionModel, SlowPerceptionProcessor]:
    """A slow-perception parser from a folder or a Hub id; the shipped one by default."""
    source = name or str(SHIPPED)
    showing = logging.is_progress_bar_enabled()
    logging.disable_progress_bar()
    try:
        model, report = SlowPerceptionModel.from_pretrained(source, output_loading_info=True)
        settings = SlowPerceptionProcessor.get_processor_dict(source)[0]
        images = SlowPerceptionImageProcessor(settings["image_processor"]["side"])
    except Exception as error:  # each file format has errors of its own
        raise ModelError(f"{source}: not a usable parser: {_first_line(error)}") from error
    finally:
        if showing:
            logging.enable_progress_bar()
    if report["missing_keys"]:
        raise ModelError(f"{source}: not a usable parser: some of its weights are missing")
    return model, SlowPerceptionProcessor(images, ruler_tokenizer(), settings["ruler"])


def find_parser(parser: str | tuple[Any, Any] | None) -> Parser:
    """The parser that a folder, a Hub id or a loaded (model, processor) stands for."""
    return StrokeParser(*parser) if isinstance(parser, tuple) else _cached(parser and str(parser))


@functools.lru_cache(maxsize=2)
def _cached(name: str | None) -> Parser:
    if name and not _is_ours(name):
        from geotrace.perception.text_parser import TextParser

        return TextParser(name)
    return StrokeParser(*load_parser(name))


def _is_ours(name: str) -> bool:
    if Path(name).is_dir() and not (Path(name) / "config.json").is_file():
        if (Path(name) / "adapter_config.json").is_file():
            return False
        raise ModelError(f"{name}: no config.json in this folder, so it holds no parser")
    if not Path(name).is_dir() and (name.count("/") != 1 or name.startswith(("/", "."))):
        raise ModelError(f"{name}: no such folder, and not a Hub id such as NAME/geotrace-parser")
    try:
        settings = PreTrainedConfig.get_config_dict(name)[0]
    except (OSError, ValueError) as error:
        raise ModelError(f"{name}: not a usable parser: {_first_line(error)}") from error
    return bool(settings.get("model_type") == SlowPerceptionConfig.model_type)


def _first_line(error: Exception) -> str:
    return (str(error).strip() or type(error).__name__).splitlines()[0]
