"""Runs the shipped networks on onnxruntime, which starts in a tenth of the time that torch does."""

from __future__ import annotations

import json
import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime
from safetensors.numpy import load_file

# These networks are too small to gain from more threads.
MOST_THREADS = 4


class Network:
    """An ONNX graph. Weights that it names without holding them are given beside it."""

    def __init__(
        self,
        path: Path,
        weights: Mapping[str, np.ndarray] | None = None,
        threads: int | None = None,
    ) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = threads or _threads()
        options.log_severity_level = 4
        # Every picture has another size, so no plan of memory would be used twice.
        options.enable_mem_pattern = False
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        graph = path.read_bytes() if weights else b""
        # onnxruntime refuses a weight that the graph does not name.
        used = {name: array for name, array in (weights or {}).items() if name.encode() in graph}
        values = [onnxruntime.OrtValue.ortvalue_from_numpy(array) for array in used.values()]
        if used:
            options.add_external_initializers(list(used), values)
        self.session = onnxruntime.InferenceSession(
            graph or path, options, ["CPUExecutionProvider"]
        )
        self.outputs = [output.name for output in self.session.get_outputs()]

    def __call__(self, **inputs: np.ndarray) -> dict[str, np.ndarray]:
        return dict(zip(self.outputs, self.session.run(None, inputs), strict=True))


def read_weights(folder: Path) -> dict[str, np.ndarray]:
    stored = load_file(folder / "model.safetensors")
    return {name: array.astype(np.float32) for name, array in stored.items()}


def read_settings(path: Path) -> dict[str, Any]:
    return dict(json.loads(path.read_bytes()))


def _threads() -> int:
    """onnxruntime does not read OMP_NUM_THREADS, by which users limit every other library."""
    asked = os.environ.get("OMP_NUM_THREADS", "")
    return int(asked) if asked.isdecimal() else min(MOST_THREADS, os.cpu_count() or 1)
