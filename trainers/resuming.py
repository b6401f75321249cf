"""A run is resumed only with the settings that it was started with."""

from __future__ import annotations

import dataclasses
import json
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from geotrace.errors import ModelError
from geotrace.figure.files import write_whole
from geotrace.trainers.common import last_checkpoint

SETTINGS_FILE, VERSION = ".settings.json", 1
# These say how long a run is, where it runs and how it is watched, and not what it learns.
MAY_CHANGE = re.compile(
    r"(logging|log|save|eval|dataloader|hub|ddp)_.*|.*_checkpointing|max_steps|num_train_epochs"
    r"|output_dir|resume_from_checkpoint|report_to|run_name|disable_tqdm|push_to_hub|use_cpu|bf16"
    r"|fp16|cache_pictures|per_device_eval_batch_size|max_eval_rows|validation_size"
)


def hold_settings(stage: str, config: Any, given: Mapping[str, Any]) -> None:
    """Note a new run's settings, or refuse to resume one that had others.

    `given` are the fields that the recipe and the flags set.
    """
    if not (folder := getattr(config, "output_dir", None)):
        return
    now = json.loads(json.dumps({"stage": stage, **given}, default=str))
    checkpoint = getattr(config, "resume_from_checkpoint", None) or last_checkpoint(folder)
    if checkpoint and (stored := Path(checkpoint).parent / SETTINGS_FILE).is_file():
        defaults = _defaults(config)
        before, after = defaults | _settings_in(stored), defaults | now
        changed = [
            f"{name} was {json.dumps(before.get(name))} and is now {json.dumps(after.get(name))}"
            for name in sorted(before.keys() | after.keys())
            if before.get(name) != after.get(name) and not MAY_CHANGE.fullmatch(name)
        ]
        if changed:
            raise ModelError(
                f"{stored.parent}: holds a run with other settings: {'; '.join(changed)}. "
                "Resume it as it was, or give another --output_dir"
            )
    write_whole(Path(folder) / SETTINGS_FILE, json.dumps({"version": VERSION, "settings": now}))


def _defaults(config: Any) -> dict[str, Any]:
    values = {
        field.name: field.default_factory() if callable(field.default_factory) else field.default
        for field in dataclasses.fields(config)
    }
    return dict(json.loads(json.dumps(values, default=lambda _: None)))


def _settings_in(path: Path) -> dict[str, Any]:
    try:
        stored = json.loads(path.read_bytes())
        if stored["version"] == VERSION:
            return dict(stored["settings"])
    except (ValueError, KeyError, TypeError):
        pass
    raise ModelError(f"{path}: damaged, or from a newer geotrace; delete it to resume unchecked")
