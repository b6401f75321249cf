"""What a parser sees in a picture, before any of its writing is read."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal, get_args

from geotrace.figure.geometry import Arc, Box, Circle, Point, Segment

# "arrow" is a whole leader arrow or dimension line; "head" is one arrowhead, on a line of the
# figure or on an "arrow"; "dot" is a point drawn as a disc.
SymbolKind = Literal["text", "right_angle", "tick", "angle", "parallel", "arrow", "head", "dot"]
SYMBOL_KINDS: tuple[SymbolKind, ...] = get_args(SymbolKind)


@dataclass(frozen=True)
class Symbol:
    """A piece of writing or a mark. `count` is the number of its ticks, arcs or arrows."""

    kind: SymbolKind
    box: Box
    count: int = 1
    score: float = 1.0


@dataclass(frozen=True)
class Trace:
    """The lines, circles and symbols of a picture, in its pixels."""

    segments: tuple[Segment, ...] = ()
    circles: tuple[Circle, ...] = ()
    arcs: tuple[Arc, ...] = ()
    symbols: tuple[Symbol, ...] = ()
    strokes: tuple[tuple[Point, ...], ...] = ()
