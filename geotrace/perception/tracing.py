"""Loading a parser, and running it on a picture."""

from __future__ import annotations

import functools
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol

import numpy as np
from PIL import Image

from geotrace.errors import ModelError
from geotrace.figure.trace import Trace
from geotrace.modeling.parser_walks import STRIDE, Walkers, reach_of, walk_picture
from geotrace.perception.runtime import Network, read_settings, read_weights
from geotrace.processing.parser_images import prepare
from geotrace.processing.parser_traces import read_trace, ruler_id
from geotrace.shipped import checkpoint, located

if TYPE_CHECKING:
    from geotrace.modeling.parser import SlowPerceptionModel
    from geotrace.processing.parser_processor import SlowPerceptionProcessor

SHIPPED = Path(checkpoint("parser"))


class Parser(Protocol):
    def trace(self, image: Image.Image, ruler: float | None = None) -> Trace: ...


class StrokeParser:
    """A slow-perception model with its processor."""

    def __init__(self, model: SlowPerceptionModel, processor: SlowPerceptionProcessor) -> None:
        self.model, self.processor = model, processor

    def trace(self, image: Image.Image, ruler: float | None = None) -> Trace:
        inputs = self.processor(image, ruler=ruler).to(self.model.device)
        return self.processor.post_process(self.model.generate(**inputs), inputs)[0]


class OnnxParser:
    """The slow-perception parser in a folder that has its graphs."""

    def __init__(self, folder: Path) -> None:
        weights = read_weights(folder)
        self.encoder = Network(folder / "encoder.onnx", weights)
        self.decoder = Network(folder / "decoder.onnx", weights)
        self.config = read_settings(folder / "config.json")
        self.settings = read_settings(folder / "processor_config.json")

    def trace(self, image: Image.Image, ruler: float | None = None) -> Trace:
        config, settings = self.config, self.settings
        token = ruler_id(settings["ruler"] if ruler is None else ruler)
        values, scale = prepare(np.asarray(image), settings["image_processor"]["side"])
        maps = self.encoder(pixel_values=values[None])
        reach = reach_of(config["rulers"][token], max(values.shape[1:]))
        fixed = {name: maps[name] for name in ("features", "lines", "starts")}
        fixed |= {"ruler_ids": np.array([token], np.int64), "reach": np.array(reach, np.int64)}

        def look(walkers: Walkers) -> tuple[np.ndarray, ...]:
            gaze = {k: v[None].astype(np.float32) for k, v in walkers._asdict().items()}
            return tuple(part[0] for part in self.decoder(**fixed, **gaze).values())

        planes = {name: stack[0] for name, stack in maps.items()}
        walks = walk_picture(look, planes, reach, config["start_threshold"], config["max_walks"])
        return read_trace(planes, walks, STRIDE, scale)


def load_parser(name: str | None = None) -> tuple[SlowPerceptionModel, SlowPerceptionProcessor]:
    """A slow-perception parser from a folder or a Hub id; the shipped one by default."""
    from transformers.utils import logging

    from geotrace.modeling.parser import SlowPerceptionModel
    from geotrace.processing.parser_processor import (
        SlowPerceptionImageProcessor,
        SlowPerceptionProcessor,
        ruler_tokenizer,
    )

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
    if not isinstance(parser, tuple):
        return _cached(parser and str(parser))
    from geotrace.modeling.parser_config import SlowPerceptionConfig
    from geotrace.perception.text_parser import TextParser

    walks = isinstance(parser[0].config, SlowPerceptionConfig)
    return StrokeParser(*parser) if walks else TextParser(parser)


@functools.lru_cache(maxsize=2)
def _cached(name: str | None) -> Parser:
    if not name:
        return OnnxParser(SHIPPED)
    name = located(name)
    if not _is_ours(name):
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
    from transformers import PreTrainedConfig

    from geotrace.modeling.parser_config import SlowPerceptionConfig

    try:
        settings = PreTrainedConfig.get_config_dict(name)[0]
    except (OSError, ValueError) as error:
        raise ModelError(f"{name}: not a usable parser: {_first_line(error)}") from error
    return bool(settings.get("model_type") == SlowPerceptionConfig.model_type)


def _first_line(error: Exception) -> str:
    return (str(error).strip() or type(error).__name__).splitlines()[0]
