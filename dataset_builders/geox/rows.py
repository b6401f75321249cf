"""The columns that the program set and the question set share."""

from __future__ import annotations

import io
from collections.abc import Mapping
from random import Random
from typing import Any

from PIL import Image

from geotrace.dataset_builders.geox.proofs import generate_proof
from geotrace.dataset_builders.geox.real import thumbnail
from geotrace.dataset_builders.shards import overall_index
from geotrace.processing.loading import load_image

Row = dict[str, Any]


def proof_row(
    generated: Mapping[str, int], seed: int, split: str, index: int, sketched: bool = True
) -> Row:
    number = overall_index(generated, split, index)
    figure, question, program = generate_proof(Random(f"proof {seed} {number}"))
    picture = stored(load_image(figure.to_png()))
    row = conversation(picture, question, figure.caption if sketched else "", program)
    return row | {"id": f"proof-{seed}-{number}", "source": "generated"}


def conversation(picture: Row, question: str, sketch: str, program: str) -> Row:
    return {
        "image": picture,
        "question": question,
        "sketch": sketch,
        "program": program,
        "prompt": [{"role": "user", "content": f"{question}\n{sketch}".strip()}],
        "completion": [{"role": "assistant", "content": program}],
    }


def stored(image: Image.Image) -> Row:
    """A picture encoded once, for all the rows that show it."""
    png = io.BytesIO()
    thumbnail(image).save(png, "PNG", compress_level=3)
    return {"bytes": png.getvalue(), "path": None}


def blank() -> Row:
    return stored(Image.new("L", (64, 64), "white"))
