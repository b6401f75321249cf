"""The API routes `/parse` and `/solve`."""

from __future__ import annotations

from typing import Any

import gradio

from geotrace.errors import GeotraceError
from geotrace.reading import read
from geotrace.solving import solve
from geotrace.spaces import inputs


def parse_route(image: str | None, ruler: str | None = None) -> dict[str, Any]:
    """Read the figure in a picture. The ruler is 4, 8, 10, 12 or inf."""
    try:
        return read(inputs.upload(image), ruler=inputs.ruler(ruler))[0].to_dict()
    except GeotraceError as error:
        raise gradio.Error(inputs.sentence(error), print_exception=False) from None


def solve_route(
    image: str | None = None, question: str | None = None, facts: str | list[str] | None = None
) -> dict[str, Any]:
    """Answer a question about a picture. Facts, one a line, add to or correct what is read."""
    try:
        picture, stated = inputs.upload(image) if image else None, inputs.lines(facts)
        return solve(picture, question or None, facts=stated, **inputs.READER).to_dict()
    except GeotraceError as error:
        raise gradio.Error(inputs.sentence(error), print_exception=False) from None
