"""SP-1: pictures of figures with their stroke text."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from geotrace.dataset_builders.paper_figures import draw_paper_figure
from geotrace.dataset_builders.sample import Sample
from geotrace.dataset_builders.shards import Subset, overall_index, split_sizes, write_dataset
from geotrace.dataset_builders.textbook import draw_textbook
from geotrace.errors import DataError
from geotrace.figure.strokes import write_strokes

FULL_SIZE = 200_000
CONFIGURATIONS: dict[str, Callable[[int, int], Sample]] = {
    "paper": draw_paper_figure,
    "textbook": draw_textbook,
}
# Black-on-white pictures are stored in grey, at under half the size, and decode as RGB.
STORED = CONFIGURATIONS | {"paper": partial(draw_paper_figure, mode="L")}
DESCRIPTION = """
Generated plane-geometry figures with their lines and circles, written by `geotrace build sp1`.
`paper` follows the recipe of *Slow Perception* (Wei et al., 2024); `textbook` imitates US textbooks
and Chinese exam papers. `image`, `prompt` and `completion` (the stroke text, ruler {ruler:g}) are
what TRL's `SFTTrainer` takes. `segments` (x1, y1, x2, y2) and `circles` (x, y, radius) are in
pixels, and `caption` is the formal caption. Seed: {seed}.
"""


def sp1_subset(name: str, size: int = FULL_SIZE, seed: int = 0, ruler: float = 4) -> Subset:
    """One configuration, with `size` figures over its three splits."""
    from datasets import Features, Image, List, Value

    if name not in CONFIGURATIONS:
        raise DataError(f"SP-1 has no configuration {name}; it has {', '.join(CONFIGURATIONS)}")
    turns = List({"role": Value("string"), "content": Value("string")})
    features = Features(
        id=Value("string"),
        image=Image(mode="RGB"),
        prompt=turns,
        completion=turns,
        segments=List(List(Value("float32"))),
        circles=List(List(Value("float32"))),
        caption=Value("string"),
    )
    splits = split_sizes(size)
    return Subset(name, features, splits, partial(_row, name, splits, seed, ruler))


def build_sp1(
    folder: str | Path,
    size: int = FULL_SIZE,
    seed: int = 0,
    *,
    configurations: Sequence[str] = tuple(CONFIGURATIONS),
    ruler: float = 4,
    workers: int = 1,
    overwrite: bool = False,
) -> None:
    """Write SP-1 to a folder for `load_dataset`, with `size` figures in each configuration."""
    write_dataset(
        folder,
        [sp1_subset(name, size, seed, ruler) for name in dict.fromkeys(configurations)],
        title="SP-1",
        description=DESCRIPTION.format(ruler=ruler, seed=seed),
        settings={"seed": seed, "ruler": f"{ruler:g}"},
        workers=workers,
        overwrite=overwrite,
    )


def _row(
    name: str, splits: Mapping[str, int], seed: int, ruler: float, split: str, index: int
) -> dict[str, Any]:
    number = overall_index(splits, split, index)
    sample = STORED[name](seed, number)
    segments, circles = sample.trace.segments, sample.trace.circles
    strokes = write_strokes(segments, circles, sample.image.size, ruler)
    return {
        "id": f"{name}-{seed}-{number}",
        "image": sample.image,
        "prompt": [{"role": "user", "content": ""}],
        "completion": [{"role": "assistant", "content": strokes}],
        "segments": [[*segment.start, *segment.end] for segment in segments],
        "circles": [[*circle.center, circle.radius] for circle in circles],
        "caption": sample.figure.caption,
    }
