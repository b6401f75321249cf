"""Let a saved model load with `trust_remote_code=True`, where geotrace has not been imported."""

from __future__ import annotations

import json
import os
from pathlib import Path
from typing import Any, NamedTuple

from geotrace.figure.files import write_whole

MODULE = "geotrace_auto"
CODE = '''\
"""Hands the Auto classes over to the geotrace package, which holds the model's code."""

try:
    from geotrace.hf import remote_classes
except ModuleNotFoundError as error:
    if error.name != "geotrace":
        raise
    raise ImportError(
        "This model needs the geotrace package, which is on no index: "
        "run `pip install .` in a clone of its repository."
    ) from error

globals().update(remote_classes(__name__))
'''
PROCESSOR_FILES = ("processor_config.json", "preprocessor_config.json")


class Family(NamedTuple):
    """A model's classes, each as `module:name` below `geotrace`, and its Auto classes."""

    config: str
    model: str
    processor: str
    image_processor: str
    auto_models: tuple[str, ...] = ("AutoModel",)

    @property
    def classes(self) -> tuple[str, ...]:
        return self.config, self.model, self.processor, self.image_processor


FAMILIES = {
    "slow_perception": Family(
        "modeling.parser_config:SlowPerceptionConfig",
        "modeling.parser:SlowPerceptionModel",
        "processing.parser_processor:SlowPerceptionProcessor",
        "processing.parser_processor:SlowPerceptionImageProcessor",
    ),
    "stroke_writer": Family(
        "modeling.stroke_writer:StrokeWriterConfig",
        "modeling.stroke_writer:StrokeWriterForConditionalGeneration",
        "processing.stroke_writer:StrokeWriterProcessor",
        "processing.stroke_writer:StrokeWriterImageProcessor",
        ("AutoModel", "AutoModelForImageTextToText"),
    ),
    "geotrace_recognizer": Family(
        "modeling.recognizer:RecognizerConfig",
        "modeling.recognizer:RecognizerModel",
        "processing.recognizer:RecognizerProcessor",
        "processing.recognizer:RecognizerProcessor",
    ),
    "geo_vit": Family(
        "modeling.geox:GeoViTConfig",
        "modeling.geox:GeoViTModel",
        "processing.geox:GeoViTImageProcessor",
        "processing.geox:GeoViTImageProcessor",
    ),
    "gs_former": Family(
        "modeling.geox:GSFormerConfig",
        "modeling.geox:GSFormerModel",
        "processing.geox:GSFormerProcessor",
        "processing.geox:GeoViTImageProcessor",
    ),
    "geox": Family(
        "modeling.geox:GeoXConfig",
        "modeling.geox:GeoXForConditionalGeneration",
        "processing.geox:GeoXProcessor",
        "processing.geox:GeoViTImageProcessor",
        ("AutoModel", "AutoModelForImageTextToText"),
    ),
}


class SavesRemoteCode:
    """Makes `save_pretrained` write the remote code too. List it first among the bases of a config
    or a processor."""

    # `save_pretrained` calls this after it has noted the folder's files and before it pushes any.
    def to_json_file(self, json_file_path: str | os.PathLike[str], **options: Any) -> None:
        super().to_json_file(json_file_path, **options)  # type: ignore[misc]
        if (path := Path(json_file_path)).name in ("config.json", *PROCESSOR_FILES):
            add_remote_code(path.parent)


def remote_code_files(folder: Path) -> dict[str, bytes]:
    """The files to add to a `from_pretrained` folder, or to replace in it."""
    saved = {
        name: json.loads((folder / name).read_bytes())
        for name in ("config.json", *PROCESSOR_FILES)
        if (folder / name).is_file()
    }
    ours = {_name(target) for family in FAMILIES.values() for target in family.classes}
    maps: dict[str, dict[str, str]] = {}
    for name in (name for name in PROCESSOR_FILES if name in saved):
        processor = saved[name].get("processor_class") or saved[name].get("image_processor_type")
        if processor in ours and not maps:
            maps[name] = {"AutoProcessor": processor}
    if family := FAMILIES.get(saved.get("config.json", {}).get("model_type")):
        maps["config.json"] = {
            "AutoConfig": _name(family.config),
            "AutoProcessor": _name(family.processor),
            **dict.fromkeys(family.auto_models, _name(family.model)),
        }
    files = {f"{MODULE}.py": CODE.encode()} if maps else {}
    for name, classes in maps.items():
        saved[name]["auto_map"] = {auto: f"{MODULE}.{own}" for auto, own in classes.items()}
        files[name] = (json.dumps(saved[name], indent=2, sort_keys=True) + "\n").encode()
    return files


def add_remote_code(folder: str | Path) -> None:
    for name, content in remote_code_files(Path(folder)).items():
        write_whole(Path(folder) / name, content)


def _name(target: str) -> str:
    return target.partition(":")[2]
