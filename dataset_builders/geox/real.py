"""The training and validation problems of Geometry3K and FormalGeo7k, for GeoX's sets."""

from __future__ import annotations

import hashlib
import re
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from PIL import Image

from geotrace.dataset_builders.problems import SOURCES, Item, read_problems
from geotrace.errors import DataError, GeotraceError
from geotrace.figure.problem import Problem
from geotrace.solver.formal.formalgeo import problem_from_cdl
from geotrace.solver.formal.geometry3k import problem_from_logic_forms
from geotrace.solver.proposals.wording import caption_of

# Each set's usual name in a data folder, and the loader of its annotations.
PUBLIC = {
    "formalgeo": ("formalgeo7k_v1", problem_from_cdl),
    "geometry3k": ("geometry3k", problem_from_logic_forms),
}
# Our splits, and the sets' own. Their test splits are never read.
SPLITS = {"train": "train", "validation": "val"}
# Pictures are stored no larger than the paper's encoder sees them, in pixels.
STORED_SIDE = 224


@dataclass(frozen=True)
class RealProblem:
    """A problem of one of `PUBLIC`, in the data folder `folder`."""

    folder: str
    name: str
    split: str
    item: Item

    @property
    def source(self) -> str:
        return SOURCES[self.name].title

    @property
    def id(self) -> str:
        return f"{self.source}-{self.item.id}"

    def picture(self) -> Image.Image | None:
        """Its picture, or None for a training problem whose picture is also in validation."""
        picture = self.item.picture() if self.item.picture else None
        if picture and self.split == "train" and _digest(picture) in _held_out(self.folder):
            return None
        return picture

    def problem(self) -> Problem | None:
        """The problem as annotated, or None if the annotation cannot be read."""
        try:
            return PUBLIC[self.name][1](dict(self.item.annotation))
        except GeotraceError:
            return None

    def caption(self) -> str:
        """The formal caption by the annotation, or "" if the picture may have no letters.

        Geometry3K's annotators named unlabelled points too, so only a question that names points
        vouches for them. FormalGeo has no coordinates, so its lines run in either direction.
        """
        if self.item.caption:
            return self.item.caption
        problem = self.problem() if re.search(r"[A-Z] [A-Z]", self.item.question) else None
        return caption_of(problem) if problem else ""


@lru_cache
def real_problems(folder: str | None, split: str) -> list[RealProblem]:
    """The problems of whichever public sets the folder holds; none for no folder."""
    if folder is None or split not in SPLITS:
        return []
    names = [name for name, (usual, _) in PUBLIC.items() if any(Path(folder).glob(f"{usual}*"))]
    if not names:
        raise DataError(f"{folder}: holds neither geometry3k nor formalgeo7k_v1")
    return [
        RealProblem(folder, name, split, item)
        for name in names
        for item in read_problems(name, folder, SPLITS[split])
    ]


def thumbnail(image: Image.Image) -> Image.Image:
    """The picture as the sets store it: grey, and small."""
    small = image.convert("L")
    small.thumbnail((STORED_SIDE, STORED_SIDE), Image.Resampling.HAMMING)
    return small


def _digest(picture: Image.Image) -> bytes:
    return hashlib.sha1(picture.tobytes()).digest()


@lru_cache
def _held_out(folder: str) -> set[bytes]:
    pictures = (problem.picture() for problem in real_problems(folder, "validation"))
    return {_digest(picture) for picture in pictures if picture}
