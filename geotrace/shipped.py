"""Where the models and the metrics that come with the package are."""

from __future__ import annotations

from importlib.resources import files
from pathlib import Path

from geotrace.errors import GeotraceError


def checkpoint(name: str) -> str:
    """The folder of a shipped model, for `from_pretrained`.

    Args:
        name: "parser", "stroke-writer", "stroke-writer-inf", "recognizer", "geo-vit",
            "gs-former", "geox" or "geox-text".
    """
    return _folder("geotrace.checkpoints", "config.json", "model", name)


def located(name: str) -> str:
    """A shipped model's folder, if that is its name and no folder's; or else the name as it is."""
    home = Path(str(files("geotrace.checkpoints")))
    is_shipped = name in (path.parent.name for path in home.glob("*/config.json"))
    return str(home / name) if is_shipped and not Path(name).exists() else name


def metric(name: str) -> str:
    """The folder of a metric, for `evaluate.load`.

    Args:
        name: "line_f1", "caption_f1" or "program_accuracy".
    """
    return _folder("geotrace.metrics.modules", "README.md", "metric", name)


def _folder(package: str, holding: str, kind: str, name: str) -> str:
    home = Path(str(files(package)))
    names = sorted(path.parent.name for path in home.glob(f"*/{holding}"))
    if name not in names:
        raise GeotraceError(f"geotrace has no {kind} {name!r}; it has {', '.join(names)}")
    return str(home / name)
