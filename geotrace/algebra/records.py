"""Quicker ways with the records that are made, compared and copied many times in one problem."""

from __future__ import annotations

from dataclasses import fields
from functools import cache
from threading import Lock
from typing import TYPE_CHECKING, Any
from weakref import WeakValueDictionary

__all__ = ["RECENT", "Unique", "replace", "unique"]

# Unique records are found quickest here, by their class and fields. So many are kept at most,
# which is some hundreds of problems' worth.
RECENT: dict[tuple[Any, ...], Any] = {}
MAX_RECENT = 20_000
_alive: WeakValueDictionary[tuple[Any, ...], Any] = WeakValueDictionary()
_making = Lock()


class Unique:
    """A frozen dataclass whose equal instances are one object, so that hashing or comparing them
    runs no Python. Its `__new__` gets them from `unique`.

    >>> import copy, pickle
    >>> from geotrace.algebra.expression import Part
    >>> side = Part("segment", ("A", "B"))
    >>> RECENT.clear()
    >>> twins = [copy.deepcopy(side), pickle.loads(pickle.dumps(side))]
    >>> twins += [Part("segment", ("A", "B")), replace(Part("segment"), names=("A", "B"))]
    >>> [twin == side for twin in twins], side == Part("segment", ("B", "A"))
    ([True, True, True, True], False)
    """

    __match_args__: tuple[str, ...]

    def __reduce__(self) -> tuple[type, tuple[Any, ...]]:
        return type(self), tuple(getattr(self, name) for name in self.__match_args__)


def unique(kind: Any, *values: Any) -> Any:
    """The one instance of a `Unique` class with these fields."""
    key = kind, *values
    with _making:
        if (record := _alive.get(key)) is None:
            record = _alive[key] = object.__new__(kind)
            vars(record).update(zip(kind.__match_args__, values, strict=True))
        if len(RECENT) >= MAX_RECENT:
            RECENT.clear()
        RECENT[key] = record
    return record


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
    if isinstance(record, Unique):
        return kind(**values)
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
