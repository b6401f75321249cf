"""Loading a checkpoint quietly, with one line for each way that it can fail."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import Any

from safetensors import SafetensorError
from transformers.utils import logging

from geotrace.errors import ModelError


def load(loader: Callable[..., Any], name: str, **options: Any) -> Any:
    """Call a `from_pretrained` on a folder or a Hub id."""
    if not Path(name).is_dir() and (name.count("/") > 1 or name.startswith(("/", ".", "runs/"))):
        raise ModelError(f"{name}: no such folder, and not a Hub id")
    bars = logging.is_progress_bar_enabled()
    logging.disable_progress_bar()
    try:
        return loader(name, **options)
    except (OSError, ValueError, SafetensorError) as error:
        cause = (str(error).strip() or type(error).__name__).splitlines()[0]
        raise ModelError(f"{name}: cannot be loaded: {cause}") from error
    finally:
        if bars:
            logging.enable_progress_bar()
