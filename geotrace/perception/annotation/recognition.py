"""Runs the recogniser on crops."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import cv2
import numpy as np

from geotrace.errors import ModelError
from geotrace.figure.geometry import Box
from geotrace.perception.annotation.boxes import window
from geotrace.perception.runtime import Network, read_settings, read_weights
from geotrace.processing.recognizer_crops import crop_batch, spell_paths
from geotrace.shipped import checkpoint

# Crops wider than this many frames hold more than one character.
MAX_GLYPH_FRAMES = 32
MIN_GLYPH_CHANCE = 1e-5


class Transcript(NamedTuple):
    """What a crop says. `confidence` is the chance of its least certain character, and `glyphs`
    has the chance of each single character being all there is."""

    spelling: str
    confidence: float
    glyphs: dict[str, float]


class Recognizer(ABC):
    vocabulary: Sequence[str]

    @abstractmethod
    def frames(self, crops: Sequence[np.ndarray]) -> np.ndarray:
        """The chances of the tokens, (crops, frames, vocabulary)."""

    def read(self, crops: Sequence[np.ndarray]) -> list[Transcript]:
        if not crops:
            return []
        frames = self.frames(crops)
        vocabulary = self.vocabulary
        spellings = spell_paths(frames.argmax(-1), vocabulary)
        readings = []
        for spelling, chances, alone in zip(spellings, frames, _single_glyphs(frames), strict=True):
            likely = np.flatnonzero((alone > MIN_GLYPH_CHANCE) & (len(spelling) <= 3))
            glyphs = {vocabulary[index]: float(alone[index]) for index in likely.tolist() if index}
            readings.append(Transcript(spelling, _confidence(chances), glyphs))
        return readings


class OnnxRecognizer(Recognizer):
    """The recogniser in a folder that has its graph."""

    def __init__(self, folder: Path) -> None:
        self.network = Network(folder / "model.onnx", read_weights(folder))
        self.settings = read_settings(folder / "preprocessor_config.json")
        self.vocabulary = self.settings["vocabulary"]

    def frames(self, crops: Sequence[np.ndarray]) -> np.ndarray:
        batch = crop_batch(crops, self.settings["height"], self.settings["max_width"])
        return self.network(**batch)["frames"]


class TorchRecognizer(Recognizer):
    def __init__(self, model: Any, processor: Any) -> None:
        self.model, self.processor = model.eval(), processor
        self.vocabulary = processor.vocabulary

    def frames(self, crops: Sequence[np.ndarray]) -> np.ndarray:
        import torch

        with torch.inference_mode():
            logits = self.model(**self.processor(list(crops)).to(self.model.device)).logits
        return logits.float().softmax(-1).cpu().numpy()


def _confidence(frames: np.ndarray) -> float:
    """A character may be split over neighbouring frames, so only other characters count against
    it, and a blank frame is doubtful only where it hides a character that is not beside it."""
    path = frames.argmax(-1)
    steps = np.arange(len(path))
    peaks = frames[steps, path]
    rivals = frames.copy()
    rivals[:, 0] = 0
    for shift in (-1, 0, 1):
        rivals[steps, np.roll(path, shift)] = 0
    starts = np.flatnonzero(np.diff(path, prepend=-1))
    strongest = np.maximum.reduceat(peaks, starts)[path[starts] > 0]
    return float(min(1 - rivals.sum(-1).max(), strongest.min(initial=1.0) ** 0.5))


def _single_glyphs(frames: np.ndarray) -> np.ndarray:
    """CTC's forward sum for every spelling of one token at once, (crops, vocabulary)."""
    before = np.ones((len(frames), 1))
    inside, after = np.zeros(frames[:, 0].shape), np.zeros(frames[:, 0].shape)
    for frame in frames.transpose(1, 0, 2)[:MAX_GLYPH_FRAMES]:
        blank = frame[:, :1]
        before, inside, after = before * blank, (before + inside) * frame, (inside + after) * blank
    return (inside + after) * frames[:, MAX_GLYPH_FRAMES:, 0].prod(1, keepdims=True)


@cache
def load_recognizer(folder: str | None = None) -> Recognizer:
    """The recogniser in a folder, on torch; by default the shipped one, on onnxruntime."""
    if folder:
        return load_torch_recognizer(folder)
    return OnnxRecognizer(Path(checkpoint("recognizer")))


def load_torch_recognizer(folder: str) -> TorchRecognizer:
    from safetensors.torch import load_file

    from geotrace.modeling.recognizer import RecognizerConfig, RecognizerModel
    from geotrace.processing.recognizer import RecognizerProcessor

    if not Path(folder, "model.safetensors").is_file():
        raise ModelError(f"{folder}: no trained recogniser there")
    model = RecognizerModel(RecognizerConfig.from_pretrained(folder))
    model.load_state_dict(load_file(f"{folder}/model.safetensors"))
    return TorchRecognizer(model, RecognizerProcessor.from_pretrained(folder))


def crop_of(grey: np.ndarray, box: Box) -> np.ndarray:
    """The pixels of a box, with paper where it leaves the picture."""
    left, top = round(box.left), round(box.top)
    right, bottom = max(left + 2, round(box.right)), max(top + 2, round(box.bottom))
    crop = grey[window(Box(left, top, right, bottom))]
    if not crop.size:
        return np.full((bottom - top, right - left), 255, np.uint8)
    above, before = max(0, -top), max(0, -left)
    below, after = bottom - top - above - crop.shape[0], right - left - before - crop.shape[1]
    paper = int(crop.max())
    return cv2.copyMakeBorder(crop, above, below, before, after, cv2.BORDER_CONSTANT, value=paper)
