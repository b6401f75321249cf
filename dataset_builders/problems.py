"""Readers of the public sets' problems, from their folders or zips."""

from __future__ import annotations

import contextlib
import json
import re
import zipfile
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from PIL import Image

from geotrace.algebra.expression import evaluate
from geotrace.dataset_builders.geometry3k import read_figures
from geotrace.dataset_builders.geox.native import PICKLES, READERS, native_records
from geotrace.errors import DataError, FactError
from geotrace.figure.files import read_records
from geotrace.figure.geometry import Circle, Point, Segment
from geotrace.figure.grammar import parse_expression
from geotrace.processing.loading import load_image

Folder = Path | zipfile.Path
SPLITS = ("train", "val", "test")
# Generated test and validation figures come from series that no training run draws from.
GENERATED_SEEDS = {"train": 0, "val": -1, "test": -2}
GENERATED_COUNT = 500
NATIVE_SUFFIXES = (".json", *PICKLES)
# Where a native file's pictures may be, from its own folder. PGPS9K's are in ../Diagram.
PICTURE_FOLDERS = (".", "images", "Diagram", "../Diagram")


@dataclass(frozen=True)
class Item:
    """One problem of a set. What the set does not give is None or empty.

    `path` is the picture's place within the set, and `picture()` loads it. `unseen` says that the
    figure is not in the training split. `annotation` is the set's own formal statement of the
    problem, and `program` its gold program, which runs on `numbers`; `sketch` gives the set's own
    notes on the figure as a model is trained on them. A problem of the user's own may have a
    `subset`, a `tolerance` for its answer, and `options` for `solve`.
    """

    id: str
    question: str = ""
    choices: tuple[float, ...] = ()
    answer: float | None = None
    path: str = ""
    picture: Callable[[], Image.Image] | None = None
    unseen: bool | None = None
    segments: tuple[Segment, ...] | None = None
    circles: tuple[Circle, ...] | None = None
    caption: str | None = None
    annotation: Mapping[str, Any] = field(default_factory=dict)
    program: str | None = None
    numbers: tuple[str | float, ...] = ()
    sketch: str | None = None
    subset: str | None = None
    tolerance: float | None = None
    wants_proof: bool = False
    options: Mapping[str, Any] = field(default_factory=dict)


def caption_of_construction(construction: Sequence[str]) -> str:
    r"""The formal caption of a FormalGeo construction, its points in the order given there.

    >>> caption_of_construction(["Shape(AB,BC,CA)", "Collinear(ABD)", "Cocircular(O,ABC)"])
    'Line A B D Line B C Line C A \\odot O lieson A B C'
    """
    arguments: dict[str, list[list[str]]] = {"Shape": [], "Collinear": [], "Cocircular": []}
    for name, inside in re.findall(r"(\w+)\((.*?)\)", " ".join(construction)):
        arguments.setdefault(name, []).append(inside.replace(" ", "").split(","))
    lines = [run for run, *_ in arguments["Collinear"]]
    for edge in (edge for shape in arguments["Shape"] for edge in shape if len(edge) == 2):
        if not any(set(edge) <= set(line) for line in lines):
            lines.append(edge)
    clauses = [["Line", *line] for line in lines] + [
        ["\\odot", center, *(["lieson", *rim[0]] if rim else [])]
        for center, *rim in arguments["Cocircular"]
    ]
    return " ".join(word for clause in clauses for word in clause)


def key_value(value: Any) -> float | None:
    """A key's value. FormalGeo's keys with sines and cosines are in radians, and are left out."""
    if isinstance(value, int | float):
        return float(value)
    if isinstance(value, str) and not re.search("sin|cos|tan", value):
        with contextlib.suppress(FactError):
            return evaluate(parse_expression(value.replace("**", "^")))
    return None


def _numbers(values: Sequence[Any] | None) -> tuple[float, ...]:
    return tuple(number for number in map(key_value, values or ()) if number is not None)


def _find(root: Path, holding: str, *places: str) -> Folder:
    """The first of these places under `root`, folder or zip, that holds this entry."""
    for place in (*places, ""):
        for path in (root / place, root / f"{place}.zip"):
            if path.is_dir() or (path.is_file() and path.suffix.lower() == ".zip"):
                folder: Folder = path if path.is_dir() else zipfile.Path(path)
                for inner in (folder, folder / path.stem):
                    if (inner / holding).exists():
                        return inner
    raise DataError(f"{root}: found no {holding} there, in a folder or in a zip")


def _json(path: Folder) -> Any:
    return json.loads(path.read_bytes())


def _picture(path: Folder) -> Callable[[], Image.Image]:
    def load() -> Image.Image:
        if not path.exists():
            raise DataError(f"{path}: no such picture")
        return load_image(path if isinstance(path, Path) else path.read_bytes())

    return load


def _records(path: Path) -> Iterator[dict[str, Any]]:
    for _, record in read_records(path):
        if isinstance(record, DataError):
            raise record
        yield record


def _geometry3k(root: Path, split: str) -> Iterator[Item]:
    if _is_native(root):
        yield from _native("pgps9k", root.name, root, split)
        return
    root = root / "geometry3k" if (root / "geometry3k").is_dir() else root
    home = root.parent if root.is_file() or root.name == split else root
    folder = _find(root if root.is_file() else home, split, split) / split
    folder = folder / split if (folder / split).exists() else folder
    known = _geometry3k_lines(home, split)
    for name in sorted((p.name for p in folder.iterdir() if p.name.isdigit()), key=int):
        data, forms = _json(folder / name / "data.json"), folder / name / "logic_form.json"
        yield Item(
            name,
            data["problem_text"],
            _numbers(data["precise_value"]),
            key_value(data["precise_value"]["ABCD".index(data["answer"])]),
            f"{split}/{name}/img_diagram.png",
            _picture(folder / name / "img_diagram.png"),
            annotation=_json(forms) if forms.exists() else {},
            **known.get(name, {}),
        )


def _geometry3k_lines(folder: Path, split: str) -> dict[str, dict[str, Any]]:
    """True lines and circles by id, from a split's reference file or else from IMP-Geometry3K."""
    if (reference := folder / f"{split}_reference.jsonl").is_file():
        return {
            str(record["id"]): {
                "unseen": record.get("unseen"),
                "segments": None
                if record.get("segments") is None
                else tuple(Segment(Point(a, b), Point(c, d)) for a, b, c, d in record["segments"]),
                "circles": tuple(Circle(Point(x, y), r) for x, y, r in record.get("circles") or ()),
            }
            for record in _records(reference)
        }
    if not (folder / "imp_annotations.json").is_file():
        return {}
    return {
        figure.id: {"segments": figure.trace.segments, "circles": figure.trace.circles}
        for figure in read_figures(folder, split)
    }


def _geoqa(root: Path, split: str) -> Iterator[Item]:
    if _is_native(root):
        yield from _native("geoqa", root.name, root, split)
        return
    root = root.parent if root.is_file() else root / "geoqa" if (root / "geoqa").is_dir() else root
    images = _find(root, "images", "test_images")
    for record in _records(root / "test.jsonl"):
        if (int(record["id"]) % 4 == 1) == (split == "val"):
            construction = record.get("construction_cdl")
            yield Item(
                str(record["id"]),
                record["question"],
                _numbers(record.get("choices")),
                key_value(record["answer"]),
                record["image"],
                _picture(images / record["image"]),
                record.get("unseen"),
                caption=caption_of_construction(construction) if construction else None,
                annotation=record if construction else {},
            )


def _formalgeo(root: Path, split: str) -> Iterator[Item]:
    folder = _find(root, "problems", "formalgeo7k_v1")
    names = [path.name.removesuffix(".json") for path in (folder / "problems").iterdir()]
    for number in sorted(int(name) for name in names if name.isdigit()):
        if (number % 10 == 0) == (split == "val"):
            data = _json(folder / "problems" / f"{number}.json")
            yield Item(
                str(number),
                data["problem_text_en"],
                answer=key_value(data["problem_answer"]),
                path=f"diagrams/{number}.png",
                picture=_picture(folder / "diagrams" / f"{number}.png"),
                caption=caption_of_construction(data["construction_cdl"]),
                annotation=data,
            )


def _native(format: str, name: str, root: Path, split: str) -> Iterator[Item]:
    """The problems of a file as published, or of the one called `name` in a folder."""
    if _is_native(root):
        home, records = root.parent, native_records(root)
    else:
        folder = _find(root, name, "programs")
        home, records = folder if isinstance(folder, Path) else root, _json(folder / name).items()
    for key, record in records:
        row = READERS[format](record)
        yield Item(
            str(key if isinstance(key, str) else record.get("id", key)),
            row["question"],
            _numbers(row["choices"]),
            row["answer"],
            row["image"] if isinstance(row["image"], str) else "",
            _native_picture(row["image"], home),
            program=row["program"],
            numbers=tuple(row["numbers"]),
            sketch=row["sketch"],
            wants_proof=(row["program"] or "").startswith("R_"),
        )


def _is_native(root: Path) -> bool:
    return root.is_file() and root.suffix.lower() in NATIVE_SUFFIXES


def _native_picture(picture: Any, home: Path) -> Callable[[], Image.Image] | None:
    if not isinstance(picture, str):
        return None if picture is None else partial(load_image, np.asarray(picture))
    places = (home / folder / picture for folder in PICTURE_FOLDERS)
    return next((_picture(path) for path in places if path.is_file()), None)


def _mathvista(root: Path, split: str) -> Iterator[Item]:
    def value(text: Any) -> float | None:
        return key_value(re.sub(r"\s*(?:°|\*?\\degree|[cdkm]?m[²2]?)$", "", str(text).strip()))

    places = (root, root / "testmini.json", root / "mathvista" / "testmini.json")
    if not (path := next((place for place in places if place.is_file()), None)):
        raise DataError(f"{root}: found no testmini.json there")
    for name, data in native_records(path):
        if data["metadata"]["task"] == "geometry problem solving":
            yield Item(
                str(name),
                data["question"],
                _numbers([value(choice) for choice in data.get("choices") or ()]),
                value(data["answer"]),
                data["image"],
                _native_picture(data["image"], path.parent),
            )


def _generated(configuration: str, root: Path, split: str) -> Iterator[Item]:
    from geotrace.dataset_builders.sp1 import CONFIGURATIONS

    for index in range(GENERATED_COUNT):
        sample = CONFIGURATIONS[configuration](GENERATED_SEEDS[split], index)
        yield Item(
            str(index),
            picture=sample.image.copy,
            segments=sample.trace.segments,
            circles=sample.trace.circles,
            caption=sample.figure.caption or None,
        )


class Source(NamedTuple):
    """A set: its name in print, its reader, and its splits, the one to report on last."""

    title: str
    read: Callable[[Path, str], Iterator[Item]]
    splits: tuple[str, ...]
    generated: bool = False


SOURCES = {
    "geometry3k": Source("Geometry3K", _geometry3k, SPLITS),
    "geoqa": Source("GeoQA", _geoqa, ("val", "test")),
    "formalgeo": Source("FormalGeo7k", _formalgeo, ("train", "val")),
    "unigeo": Source(
        "UniGeo calculation", partial(_native, "unigeo", "unigeo_calculation.json"), ("test",)
    ),
    "unigeo-proofs": Source(
        "UniGeo proving", partial(_native, "unigeo", "unigeo_proving.json"), ("test",)
    ),
    "pgps9k": Source("PGPS9K", partial(_native, "pgps9k", "pgps9k.json"), ("test",)),
    "mathvista": Source("MathVista geometry", _mathvista, ("test",)),
    "sp1": Source("SP-1", partial(_generated, "paper"), SPLITS, True),
    "textbook": Source("SP-1 textbook", partial(_generated, "textbook"), SPLITS, True),
}


def read_problems(name: str, folder: str | Path, split: str) -> Iterator[Item]:
    """The problems of one split of a set, in order.

    `folder` is the set's own folder or zip, or a folder that holds it under its usual name.
    """
    source, root = SOURCES[name], Path(folder).expanduser()
    if split not in source.splits:
        raise DataError(f"{name} has no split {split}; it has {', '.join(source.splits)}")
    if not root.exists():
        raise DataError(f"{folder}: no such folder or zip")
    try:
        yield from source.read(root, split)
    except (
        KeyError,
        IndexError,
        TypeError,
        ValueError,
        AttributeError,
        zipfile.BadZipFile,
    ) as error:
        cause = f"no {error}" if isinstance(error, KeyError) else error
        raise DataError(f"{folder}: not in the layout of {source.title} ({cause})") from error
