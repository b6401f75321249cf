"""Let a saved model load with `trust_remote_code=True`, where geotrace has not been imported."""

from __future__ import annotations

import json
import re
from pathlib import Path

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


def remote_code_files(folder: Path) -> dict[str, bytes]:
    """The files to add to a `from_pretrained` folder, or to replace in it."""
    config = json.loads((folder / "config.json").read_bytes())
    model = config["architectures"][0]
    classes = {
        "AutoConfig": re.sub("(Model|For[A-Z].*)$", "", model) + "Config",
        "AutoModel": model,
    }
    settings = {"config.json": (config, classes)}
    for name in ("processor_config.json", "preprocessor_config.json"):
        saved = json.loads((folder / name).read_bytes()) if (folder / name).is_file() else {}
        if processor := saved.get("processor_class") or saved.get("image_processor_type"):
            settings[name] = (saved, {"AutoProcessor": processor})
            classes["AutoProcessor"] = processor
            break
    files = {f"{MODULE}.py": CODE.encode()}
    for name, (values, auto) in settings.items():
        values["auto_map"] = {key: f"{MODULE}.{value}" for key, value in auto.items()}
        files[name] = (json.dumps(values, indent=2, sort_keys=True) + "\n").encode()
    return files


def add_remote_code(folder: str | Path) -> None:
    for name, content in remote_code_files(Path(folder)).items():
        write_whole(Path(folder) / name, content)
