"""The settings that GeoX's stages share."""

from __future__ import annotations

from dataclasses import dataclass

from geotrace.trainers.common import PortableArguments


@dataclass
class StageArguments(PortableArguments):
    """Where a stage's data is, and what it starts from.

    Args:
        dataset: a folder from `geotrace build` or a Hub id; with `dataset_format`, a native file.
        dataset_config: the configuration of a built set, if not its default.
        dataset_format: a key of `geotrace.dataset_builders.geox.native.READERS`.
        eval_dataset: a native file to validate on. A built set has its own split.
        image_folder: the pictures of a native file, if they are not beside it.
        sources: keep only the rows of these sources.
        max_eval_rows: validate on no more rows than this.
        start_from: a checkpoint, by folder or Hub id. Without one the model is new.
        model: the settings of a new model, as its config class takes them.
        muon: train the hidden matrices with Muon, which needs fewer steps than the paper's AdamW.
    """

    dataset: str | None = None
    dataset_config: str | None = None
    dataset_format: str | None = None
    eval_dataset: str | None = None
    image_folder: str | None = None
    sources: list[str] | None = None
    max_eval_rows: int = 500
    start_from: str | None = None
    model: dict | None = None
    muon: bool = False


@dataclass
class PictureStageArguments(StageArguments):
    """The settings of a stage that trains one of our own models, all of which see pictures.

    Args:
        cache_pictures: keep each picture in memory as the last frozen part leaves it.
        save_half: store the result in half precision.
    """

    cache_pictures: bool = False
    save_half: bool = False


@dataclass
class LoraArguments:
    """A `lora_rank` above 0 trains adapters on the language model's linear layers alone."""

    lora_rank: int = 0
    lora_alpha: int = 32
    lora_dropout: float = 0.05
