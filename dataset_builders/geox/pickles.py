"""Reading pickles that hold plain data and arrays, and refusing any that would run code."""

from __future__ import annotations

import collections
import pickle
from pathlib import Path
from typing import Any

import numpy as np

from geotrace.errors import DataError

_PLAIN_KINDS = "biufcSU"  # booleans, numbers and fixed-width text: nothing that holds a pointer


class _Type:
    """Stands in for a dtype. NumPy's own would let a file's state mark raw bytes as objects."""

    def __init__(self, code: str, *flags: Any) -> None:
        self.dtype = np.dtype(str(code))
        if self.dtype.kind not in _PLAIN_KINDS:
            raise pickle.UnpicklingError("it holds an array of objects")

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        self.dtype = self.dtype.newbyteorder(state[1])


class _Array(np.ndarray):
    """An array that is filled from bytes alone."""

    def __setstate__(self, state: tuple[Any, ...]) -> None:  # type: ignore[override]
        _, shape, kind, fortran, content = state
        checked = _from_buffer(content, kind, shape, "F" if fortran else "C")
        plain: Any = (1, checked.shape, checked.dtype, False, checked.tobytes())
        super().__setstate__(plain)


def _from_buffer(content: Any, kind: _Type, shape: Any, order: Any) -> np.ndarray:
    if not isinstance(kind, _Type):
        raise pickle.UnpicklingError("it holds an array of no known type")
    raw = content.encode("latin-1") if isinstance(content, str) else content
    return np.frombuffer(raw, kind.dtype).reshape(shape, order=order)


_ADMITTED: dict[tuple[str, str], Any] = {
    ("builtins", "set"): set,
    ("builtins", "frozenset"): frozenset,
    ("collections", "OrderedDict"): collections.OrderedDict,
    ("_codecs", "encode"): lambda text, encoding: text.encode("latin-1"),
    ("numpy", "ndarray"): None,
    ("numpy", "dtype"): _Type,
    ("numpy.core.multiarray", "_reconstruct"): lambda *ignored: _Array(0),
    ("numpy.core.multiarray", "scalar"): lambda kind, raw: _from_buffer(raw, kind, (), "C").item(),
    ("numpy.core.numeric", "_frombuffer"): _from_buffer,
}


class _PlainUnpickler(pickle.Unpickler):
    def find_class(self, module: str, name: str) -> Any:
        key = (module.replace("numpy._core", "numpy.core").replace("__builtin__", "builtins"), name)
        if key not in _ADMITTED:
            raise pickle.UnpicklingError(f"it calls for {module}.{name}")
        admitted = _ADMITTED[key]
        # A new function each time, so that a file cannot set attributes on anything shared.
        return lambda *arguments: admitted(*arguments)


def load_plain_pickle(path: str | Path) -> Any:
    """The lists, dicts, numbers, text and NumPy arrays in a pickle."""
    with open(path, "rb") as file:
        try:
            return _PlainUnpickler(file, encoding="latin-1").load()
        except Exception as error:  # a damaged pickle can raise any kind
            cause = " ".join(str(error).split())[:120]
            raise DataError(f"{path}: not a pickle of plain data and arrays: {cause}") from error
