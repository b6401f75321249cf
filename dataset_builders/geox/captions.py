"""Diagrams for masked auto-encoding, and diagrams with their formal captions."""

from __future__ import annotations

from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import Any

from geotrace.dataset_builders.geox.real import real_problems, thumbnail
from geotrace.dataset_builders.sample import Sample
from geotrace.dataset_builders.shards import Subset, overall_index, split_sizes, write_dataset
from geotrace.dataset_builders.textbook import draw_textbook
from geotrace.processing.geox.pictures import frame_of

PAPER_DIAGRAMS, PAPER_CAPTIONS = 120_000, 6_232
INSTRUCTION = "Write the formal caption of the figure."
DIAGRAMS = """
Plane-geometry diagrams for masked auto-encoding, written by `geotrace build diagrams`.
`source` tells generated figures from those of Geometry3K and FormalGeo7k. `letters` places a
generated figure's point labels, in shares of the square around its ink. Seed: {seed}.
"""
CAPTIONS = """
Diagrams with GeoX's formal captions, written by `geotrace build captions`. A generated figure's
`caption` is exact; those whose `source` is Geometry3K or FormalGeo7k come from that set's
annotations. `image`, `prompt` and `completion` are what TRL's `SFTTrainer` takes. Seed: {seed}.
"""


def build_diagrams(
    folder: str | Path,
    size: int = PAPER_DIAGRAMS,
    seed: int = 0,
    *,
    data: str | Path | None = None,
    workers: int = 1,
    overwrite: bool = False,
) -> None:
    """Write `size` generated diagrams, and those of the public sets in the folder `data`."""
    subset = _subset(size, seed, data, captioned=False)
    settings = {"seed": seed, "real": bool(data)}
    text = {"title": "Geometry diagrams", "description": DIAGRAMS.format(seed=seed)}
    write_dataset(folder, [subset], **text, settings=settings, workers=workers, overwrite=overwrite)


def build_captions(
    folder: str | Path,
    size: int = PAPER_CAPTIONS,
    seed: int = 0,
    *,
    data: str | Path | None = None,
    workers: int = 1,
    overwrite: bool = False,
) -> None:
    """Write `size` generated captions, and those of the public sets in the folder `data`."""
    subset = _subset(size, seed, data, captioned=True)
    settings = {"seed": seed, "real": bool(data)}
    text = {"title": "Formal captions", "description": CAPTIONS.format(seed=seed)}
    write_dataset(folder, [subset], **text, settings=settings, workers=workers, overwrite=overwrite)


def _subset(size: int, seed: int, data: str | Path | None, captioned: bool) -> Subset:
    from datasets import Features, Image, List, Value

    letters = List({"letter": Value("string"), "x": Value("float32"), "y": Value("float32")})
    features = Features(id=Value("string"), source=Value("string"), image=Image(), letters=letters)
    if captioned:
        turns = List({"role": Value("string"), "content": Value("string")})
        features.update(caption=Value("string"), prompt=turns, completion=turns)
    generated = split_sizes(size)
    folder = None if data is None else str(data)
    splits = {split: n + len(real_problems(folder, split)) for split, n in generated.items()}
    return Subset("default", features, splits, partial(_row, generated, folder, seed, captioned))


def _row(
    generated: Mapping[str, int],
    folder: str | None,
    seed: int,
    captioned: bool,
    split: str,
    index: int,
) -> dict[str, Any] | None:
    row: dict[str, Any]
    if index < generated[split]:
        number = overall_index(generated, split, index)
        sample = draw_figure(seed, number, captioned)
        image, caption = thumbnail(sample.image), sample.figure.caption
        letters = _letters(sample, image)
        row = {"id": f"generated-{seed}-{number}", "source": "generated", "letters": letters}
    else:
        problem = real_problems(folder, split)[index - generated[split]]
        if (picture := problem.picture()) is None:
            return None
        image, caption = thumbnail(picture), problem.caption() if captioned else ""
        row = {"id": problem.id, "source": problem.source, "letters": None}
    if not captioned:
        return row | {"image": image}
    if not caption:
        return None
    return row | {
        "image": image,
        "caption": caption,
        "prompt": [{"role": "user", "content": INSTRUCTION}],
        "completion": [{"role": "assistant", "content": caption}],
    }


def draw_figure(seed: int, number: int, captioned: bool = True) -> Sample:
    """A generated figure. One with no letters has no caption, so another is drawn in its place."""
    sample, attempt = draw_textbook(seed, number), 0
    while captioned and not sample.figure.caption:
        attempt += 1
        sample = draw_textbook(seed, number + (attempt << 32))
    return sample


def _letters(sample: Sample, stored: Any) -> list[dict[str, Any]]:
    frame, scale = frame_of(stored), stored.width / sample.image.width
    return [
        {
            "letter": text.text[0],
            "x": (text.box.center.x * scale - frame.left) / frame.width,
            "y": (text.box.center.y * scale - frame.top) / frame.width,
        }
        for text in sample.figure.texts
        if text.role == "label"
    ]
