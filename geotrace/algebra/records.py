"""A quicker `dataclasses.replace`, for the records that are copied many times in one problem."""

from __future__ import annotations

from dataclasses import fields
from functools import cache
from typing import TYPE_CHECKING, Any

__all__ = ["replace"]


@cache
def _layout(kind: type) -> tuple[frozenset[str], Any]:
    return frozenset(field.name for field in fields(kind)), getattr(kind, "__post_init__", None)


def _replace(record: Any, /, **changes: Any) -> Any:
    """A copy with some fields changed. What was cached on the record is left behind.

    >>> from geotrace.algebra.expression import Unit
    >>> replace(Unit("cm"), power=2)
    Unit(symbol='cm', power=2)
    >>> replace(Unit("cm"), size=2)
    Traceback (most recent call last):
    TypeError: Unit has no field size
    """
    kind: type = type(record)
    names, finish = _layout(kind)
    if not names.issuperset(changes):
        raise TypeError(f"{kind.__name__} has no field {min(changes.keys() - names)}")
    values = record.__dict__ | changes
    if len(values) > len(names):
        for name in values.keys() - names:
            del values[name]
    twin: Any = object.__new__(kind)
    object.__setattr__(twin, "__dict__", values)
    if finish:
        finish(twin)
    return twin


if TYPE_CHECKING:
    # Type checkers know this one's fields.
    from dataclasses import replace
else:
    replace = _replace
