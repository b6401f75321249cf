"""Reads one line of print with PP-OCR's recogniser, whose weights come in RapidOCR's package."""

from __future__ import annotations

from functools import cache
from importlib.util import find_spec
from pathlib import Path

import numpy as np

from geotrace.errors import ModelError
from geotrace.perception.runtime import Network

# Pixels: the height of the network's input, and the least width that it reads well.
HEIGHT, LEAST_WIDTH = 48, 64


@cache
def _network() -> tuple[Network, list[str]]:
    """Importing RapidOCR itself would take longer than reading a question does."""
    package = find_spec("rapidocr")
    folder = Path(package.origin).parent if package and package.origin else Path("rapidocr")
    found = sorted(folder.glob("models/*_rec_*.onnx"))
    if not found:
        raise ModelError(f"{folder}: no text recogniser there; install rapidocr again")
    # Most strips hold a few words, on which a second thread costs far more CPU than it saves time.
    network = Network(found[-1], threads=1)
    alphabet = network.session.get_modelmeta().custom_metadata_map["character"].splitlines()
    return network, ["", *alphabet, " "]


def read_line(darkness: np.ndarray) -> list[tuple[float, str]]:
    """Each character of a line that is `HEIGHT` high, with ink from 0 to 1, and its x."""
    network, alphabet = _network()
    width = max(LEAST_WIDTH, -(-darkness.shape[1] // 8) * 8)
    line = np.ones((1, 3, HEIGHT, width), np.float32)
    line[..., : darkness.shape[1]] -= 2 * darkness
    (frames,) = network(x=line).values()
    path = frames[0].argmax(-1)
    starts = np.flatnonzero(np.diff(path, prepend=-1))
    middles = (starts + np.append(starts[1:], len(path))) / 2 * width / len(path)
    return [(x, alphabet[n]) for x, n in zip(middles.tolist(), path[starts], strict=True) if n]
