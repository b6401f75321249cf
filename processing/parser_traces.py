"""From the parser's maps and walks to a trace in the picture's own pixels."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

import numpy as np

from geotrace.errors import ModelError
from geotrace.figure.moving import Move
from geotrace.figure.strokes import RULERS
from geotrace.figure.trace import Trace
from geotrace.processing.parser_circles import read_circles
from geotrace.processing.parser_images import MARGIN
from geotrace.processing.parser_lines import read_lines
from geotrace.processing.parser_symbols import read_symbols


def ruler_id(ruler: float) -> int:
    if ruler not in RULERS:
        raise ModelError(f"ruler {ruler}: choose one of {', '.join(f'{r:g}' for r in RULERS)}")
    return RULERS.index(ruler)


def read_trace(
    maps: Mapping[str, np.ndarray],
    walks: Sequence[tuple[np.ndarray, float]],
    stride: int,
    scale: Sequence[float],
) -> Trace:
    """`maps` are one picture's logits, and `walks` are in their cells of `stride` pixels. `scale`
    is that at which the picture lay in the parser's input, in x and y."""
    ink, lines, heat = (0.5 + 0.5 * np.tanh(0.5 * maps[k]) for k in ("ink", "lines", "symbols"))
    round_ink, dashed, _ = ink
    segments, strokes = read_lines(walks, lines, dashed)
    circles, arcs = read_circles(round_ink, dashed)
    symbols = read_symbols(heat, maps["sides"], maps["counts"])
    x, y = scale
    back = Move(xx=stride / x, dx=-MARGIN / x, yy=stride / y, dy=-MARGIN / y)
    return back.trace(
        Trace(tuple(segments), tuple(circles), tuple(arcs), tuple(symbols), tuple(strokes))
    )
