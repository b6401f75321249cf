"""Loading a checkpoint quietly, with one line for each way that it can fail."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import Any

import torch
from safetensors import SafetensorError
from transformers import AutoTokenizer, PreTrainedConfig
from transformers.utils import logging

from geotrace.errors import ModelError
from geotrace.shipped import located


def load(loader: Callable[..., Any], name: str, **options: Any) -> Any:
    """Call a `from_pretrained` on a folder, a Hub id or a shipped model's name."""
    name = located(name)
    if not Path(name).is_dir() and (name.count("/") > 1 or name.startswith(("/", ".", "runs/"))):
        raise ModelError(f"{name}: no such folder, and not a Hub id")
    bars = logging.is_progress_bar_enabled()
    logging.disable_progress_bar()
    try:
        return loader(name, **options)
    except (OSError, ValueError, SafetensorError) as error:
        cause = (str(error).strip() or type(error).__name__).splitlines()[0]
        if "/" not in name and not Path(name).is_dir():
            cause = "no such folder, Hub id or shipped model (geox-text, geox, gs-former, geo-vit)"
        raise ModelError(f"{name}: cannot be loaded: {cause}") from error
    finally:
        if bars:
            logging.enable_progress_bar()


def load_tokenizer(name: str) -> Any:
    """The tokenizer of a checkpoint. None of the checkpoint's own code is run for it."""
    # Unless our classes are registered, transformers warns that it does not know the model's type.
    level = logging.get_verbosity()
    logging.set_verbosity_error()
    try:
        return load(AutoTokenizer.from_pretrained, name, trust_remote_code=False)
    finally:
        logging.set_verbosity(level)


def type_of(name: str) -> str | None:
    """The `model_type` of a checkpoint, or None if it has no config."""
    return load(PreTrainedConfig.get_config_dict, name)[0].get("model_type")


def load_model(model_class: Any, name: str) -> Any:
    """One of GeoX's networks in full precision. Another kind of checkpoint would load as noise."""
    found, wanted = type_of(name), model_class.config_class.model_type
    if found != wanted:
        raise ModelError(f"{name}: holds {found or 'no model'}, not {wanted}")
    return load(model_class.from_pretrained, name, dtype=torch.float32)
