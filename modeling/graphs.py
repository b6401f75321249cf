"""Writes the ONNX graphs that the shipped parser and recogniser run from.

    python -m geotrace.modeling.graphs checkpoints/parser checkpoints/recognizer

A graph names its weights and holds none: they are read from the folder's `model.safetensors`. So it
needs writing again when a model's layers or config change, and not when its weights do.
"""

from __future__ import annotations

import argparse
import io
import json
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import Any

import onnx
import torch
from torch import nn

from geotrace.modeling.parser import SlowPerceptionModel
from geotrace.modeling.parser_decoder import Gaze, Outlook
from geotrace.modeling.recognizer import RecognizerModel

# The first version of ONNX's operators that samples a volume.
OPSET = 20
# Each input's example, and the axes whose size may vary.
Inputs = dict[str, tuple[torch.Tensor, list[int]]]


class _Part(nn.Module):
    """A function of a model, with the model's weights under their own names."""

    def __init__(self, model: nn.Module, function: Callable[..., Any]) -> None:
        super().__init__()
        for name, child in model.named_children():
            self.add_module(name, child)
        self.function = function

    def forward(self, *inputs: torch.Tensor) -> Any:
        return self.function(*inputs)


def write_graphs(folder: Path) -> None:
    """Write the graphs of the parser or the recogniser in a folder, beside its weights."""
    kind = json.loads((folder / "config.json").read_bytes())["model_type"]
    writers = {
        SlowPerceptionModel.config_class.model_type: _write_parser,
        RecognizerModel.config_class.model_type: _write_recognizer,
    }
    writers[kind](folder)


def _write_parser(folder: Path) -> None:
    model = SlowPerceptionModel.from_pretrained(folder, dtype=torch.float32)
    pixels = torch.zeros(1, 3, 80, 112)
    maps = model.encoder(pixels)
    encoder = _Part(model, lambda values: tuple(model.encoder(values).values()))
    _write(folder / "encoder.onnx", encoder, {"pixel_values": (pixels, [2, 3])}, list(maps))

    seen = ("features", "lines", "starts")

    def look(*inputs: Any) -> Any:
        *planes, position, heading, walked, ruler_ids, reach = inputs
        gaze = Gaze(position, heading, walked)
        return tuple(model.decoder(dict(zip(seen, planes, strict=True)), gaze, ruler_ids, reach))

    inputs: Inputs = {name: (maps[name].detach(), [2, 3]) for name in seen} | {
        "position": (torch.ones(1, 5, 2), [1]),
        "heading": (torch.ones(1, 5), [1]),
        "walked": (torch.ones(1, 5), [1]),
        "ruler_ids": (torch.zeros(1, dtype=torch.long), []),
        "reach": (torch.tensor(9), []),
    }
    _write(folder / "decoder.onnx", _Part(model, look), inputs, list(Outlook._fields))


def _write_recognizer(folder: Path) -> None:
    model = RecognizerModel.from_pretrained(folder, dtype=torch.float32)
    inputs: Inputs = {
        "pixel_values": (torch.zeros(3, 1, model.config.height, 48), [0, 3]),
        "widths": (torch.tensor([48, 16, 24]), [0]),
    }
    part = _Part(model, lambda pixels, widths: model(pixels, widths).logits.softmax(-1))
    _write(folder / "model.onnx", part, inputs, ["frames"])


def _write(path: Path, part: _Part, inputs: Inputs, outputs: list[str]) -> None:
    exported = io.BytesIO()
    with warnings.catch_warnings():
        # The tracer warns of each size that it takes for a constant.
        warnings.simplefilter("ignore")
        torch.onnx.export(
            part.eval(),
            tuple(example for example, _ in inputs.values()),
            exported,
            input_names=list(inputs),
            output_names=outputs,
            dynamic_axes={name: axes for name, (_, axes) in inputs.items() if axes},
            opset_version=OPSET,
            do_constant_folding=False,
            keep_initializers_as_inputs=True,
            dynamo=False,
        )
    network = onnx.load_from_string(exported.getvalue())
    graph = network.graph
    for weight in graph.initializer:
        onnx.external_data_helper.set_external_data(weight, "model.safetensors")
        weight.ClearField("raw_data")
    for entry in [entry for entry in graph.input if entry.name not in inputs]:
        graph.input.remove(entry)
    path.write_bytes(network.SerializeToString())


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folders", nargs="+", type=Path, metavar="FOLDER")
    for checkpoint in parser.parse_args().folders:
        write_graphs(checkpoint)
