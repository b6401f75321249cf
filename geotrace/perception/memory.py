"""Keeping memory level over many pictures, each of another size."""

from __future__ import annotations

import ctypes
import itertools
import os
import sys

# oneDNN keeps a compiled kernel for each shape that it has met, 1,024 of them by default. This many
# hold those that recur.
KERNELS = 200
RELEASE_EVERY = 20  # pictures

_pictures = itertools.count(1)


def limit_kernels() -> None:
    """This takes effect only before torch's first convolution, and yields to the user's setting."""
    for name in ("ONEDNN_PRIMITIVE_CACHE_CAPACITY", "LRU_CACHE_CAPACITY"):
        os.environ.setdefault(name, str(KERNELS))


def release() -> None:
    """Hand freed memory back to the system, which glibc does not do of itself."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)


def release_now_and_then() -> None:
    if next(_pictures) % RELEASE_EVERY == 0:
        release()
