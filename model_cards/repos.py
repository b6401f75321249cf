"""What goes into each repository of a release. Nothing here touches the network."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from importlib import metadata, util
from pathlib import Path
from string import Template
from typing import Literal

from geotrace.errors import DataError
from geotrace.model_cards.cards import TEMPLATES, dataset_card, model_card, shipped_models
from geotrace.remote_code import remote_code_files

Files = dict[str, Path | bytes]

# In a checkout these subpackages lie outside the package's folder.
ROOT_PACKAGES = (
    "checkpoints",
    "dataset_builders",
    "examples",
    "metrics.modules",
    "model_cards",
    "modeling",
    "processing",
    "spaces",
    "trainers",
)
# A Space has no GPU unless one is paid for, and PyPI's torch is a CUDA build.
CPU_TORCH = "--extra-index-url https://download.pytorch.org/whl/cpu"
# ZeroGPU starts only an app that has a function for the GPU, though this one needs none.
ZERO_GPU_APP = b"""import spaces

from geotrace.spaces.app import launch


@spaces.GPU
def unused():
    pass


launch()
"""
INTERRUPTED = "This upload is unfinished. Run `geotrace release` again."
# With no card at all, `load_dataset` would take whichever shards it found for the whole set.
UNFINISHED_SET = f"""---
configs:
- config_name: default
  data_files: this-upload-is-unfinished.parquet
---

{INTERRUPTED}
"""
# What a trainer leaves beside a model.
TRAINING_LEFTOVERS = ("training_args.bin", "trainer_state.json")


@dataclass(frozen=True)
class Repo:
    """`owned` are the folders in which a file that is not among `files` is a stale one.

    `unfinished` stand in for files of the same names while an upload takes several commits.
    """

    kind: Literal["model", "dataset", "space"]
    id: str
    files: Files
    sdk: str | None = None
    owned: tuple[str, ...] = ()
    unfinished: Files = field(default_factory=dict)
    hardware: str | None = None

    @property
    def size(self) -> int:
        return sum(
            len(f) if isinstance(f, bytes) else f.stat().st_size for f in self.files.values()
        )


def model_repos(namespace: str) -> Iterator[Repo]:
    for name, folder in shipped_models().items():
        repo = f"{namespace}/geotrace-{name}"
        card: Files = {"README.md": model_card(folder, repo).encode()}
        yield Repo("model", repo, {**_files(folder), **remote_code_files(folder), **card})


def own_model_repo(namespace: str, folder: Path) -> Repo:
    """A model of the user's own, under its folder's name. A card that they wrote is kept."""
    if not ((folder / "config.json").is_file() and any(folder.glob("*.safetensors"))):
        raise DataError(f"{folder}: holds no model; name the output_dir of a finished run")
    repo = f"{namespace}/{re.sub(r'[^A-Za-z0-9_.]+', '-', folder.resolve().name).strip('-.')}"
    names = (path.name for path in sorted(folder.glob("[!.]*")) if path.is_file())
    files: Files = {name: folder / name for name in names if name not in TRAINING_LEFTOVERS}
    card = folder / "README.md"
    if not card.is_file() or b"generated_from_trainer" in card.read_bytes():
        files["README.md"] = model_card(folder, repo, "own-model").encode()
    return Repo("model", repo, {**files, **remote_code_files(folder)})


def dataset_id(namespace: str, name: str) -> str:
    return f"{namespace}/geotrace-{name}"


def dataset_repo(namespace: str, name: str, folder: Path) -> Repo:
    shards = _files(folder / "data", "data/")
    if not shards:
        raise DataError(f"{folder}: not a finished build; run: geotrace build {name} -o {folder}")
    repo = dataset_id(namespace, name)
    card: Files = {"README.md": dataset_card(name, repo, folder).encode()}
    unfinished: Files = {"README.md": UNFINISHED_SET.encode()}
    return Repo("dataset", repo, shards | card, owned=("data/",), unfinished=unfinished)


def metric_repos(namespace: str) -> Iterator[Repo]:
    """`evaluate.load` looks for a metric in a Space, in a file that is named as the Space is."""
    for card in sorted(_folder("geotrace.metrics.modules").glob("*/README.md")):
        name = card.parent.name
        text = card.read_text("utf-8").replace(
            f'geotrace.metric("{name}")', f'"{namespace}/{name}"'
        )
        page = f'<!doctype html><title>{name}</title><pre>evaluate.load("{namespace}/{name}")</pre>'
        extra: Files = {"README.md": text.encode(), "index.html": page.encode()}
        yield Repo("space", f"{namespace}/{name}", _files(card.parent) | extra, sdk="static")


def space_repo(namespace: str, hardware: str | None = None) -> Repo:
    """The app beside a copy of the package, which is on no index."""
    files = _files(_folder("geotrace"), "geotrace/")
    for name in ROOT_PACKAGES:
        place = f"geotrace/{name.replace('.', '/')}"
        files.pop(place, None)  # a link, which a clone without links holds as a file
        files |= _files(_folder(f"geotrace.{name}"), f"{place}/")
    card = Template((TEMPLATES / "space.md").read_text("utf-8"))
    files["README.md"] = card.substitute(gradio=_gradio_version()).encode()
    on_zero_gpu = hardware is not None and hardware.startswith("zero")
    files["app.py"] = ZERO_GPU_APP if on_zero_gpu else _folder("geotrace.spaces") / "app.py"
    needs = [line for line in metadata.requires("geotrace") or () if "extra ==" not in line]
    files["requirements.txt"] = "\n".join([*[CPU_TORCH] * (not on_zero_gpu), *needs, ""]).encode()
    unfinished: Files = {"app.py": f"raise SystemExit({INTERRUPTED!r})\n".encode()}
    repo = f"{namespace}/geotrace"
    return Repo("space", repo, files, "gradio", ("geotrace/",), unfinished, hardware)


def _gradio_version() -> str:
    """The installed one, or else the oldest that the package admits."""
    try:
        return metadata.version("gradio")
    except metadata.PackageNotFoundError:
        return re.findall(
            r"^gradio.*>=([\d.]+)", "\n".join(metadata.requires("geotrace") or ()), re.M
        )[0]


def _folder(package: str) -> Path:
    spec = util.find_spec(package)
    assert spec and spec.origin
    return Path(spec.origin).parent


def _files(folder: Path, prefix: str = "") -> Files:
    inside = (path.relative_to(folder) for path in sorted(folder.rglob("*")) if path.is_file())
    return {
        prefix + path.as_posix(): folder / path
        for path in inside
        if not any(part.startswith(".") or part == "__pycache__" for part in path.parts)
    }
