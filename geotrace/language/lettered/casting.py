"""The setting that a role is played in, which every way of casting one takes."""

from __future__ import annotations

from dataclasses import dataclass

from geotrace.algebra.expression import Part
from geotrace.language.discourse import (
    Discourse,
    Things,
    parts_among,
    require,
)


@dataclass(frozen=True)
class Setting:
    """What a role is played in: "of △ABC", "on BC", "through P", "at A"."""

    owners: Things = ()
    through: tuple[str, ...] = ()
    at: tuple[str, ...] = ()

    def polygon(self, state: Discourse, corners: int | None = None, *having: str) -> Part:
        named = [part for part in parts_among(self.owners, "polygon") if part.names]
        require(not named or corners in (None, len(named[0].names)))
        return named[0] if named else state.polygon(corners, having)

    def owner(self, *kinds: str) -> Part | None:
        return next(iter(parts_among(self.owners, *kinds)), None)
