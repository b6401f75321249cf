"""A generated picture with its exact labels."""

from __future__ import annotations

from dataclasses import dataclass

from PIL import Image

from geotrace.figure.figure import Figure
from geotrace.figure.trace import Trace


@dataclass(frozen=True)
class Sample:
    """An RGB picture, what a parser should see in it, and what it says.

    Coordinates are in pixels, where pixel i spans i to i + 1.
    """

    image: Image.Image
    trace: Trace
    figure: Figure
