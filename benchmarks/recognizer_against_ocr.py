"""Our recogniser against RapidOCR on the same real crops.

    python benchmarks/recognizer_against_ocr.py DATA [--figures 100] [--recognizer FOLDER]

The crops are Geometry3K's annotated text boxes and the parser's boxes in FormalGeo's diagrams, from
the validation splits. Neither set says what stands in each box, so a reader is scored on how many
of a figure's annotated names and measures it finds among its readings. The sets also annotate some
that are not in the picture, so neither reader can reach 100%. Case is ignored for both.
"""

from __future__ import annotations

import argparse
import re
import time
import unicodedata
from collections.abc import Callable, Iterator
from itertools import islice

import cv2
import numpy as np
from rapidocr import RapidOCR

from geotrace.dataset_builders.attachments import annotated_measures, geometry3k_figures
from geotrace.dataset_builders.crop_labelling import traced
from geotrace.dataset_builders.problems import read_problems
from geotrace.figure.trace import Trace
from geotrace.perception.annotation.recognition import crop_of, load_recognizer
from geotrace.perception.annotation.spelling import quantity_of, written

Case = tuple[list[np.ndarray], set[str]]
Reader = Callable[[list[np.ndarray]], list[str]]


def crops_of(grey: np.ndarray, trace: Trace) -> list[np.ndarray]:
    return [crop_of(grey, symbol.box) for symbol in trace.symbols if symbol.kind == "text"]


def geometry3k(data: str) -> Iterator[Case]:
    for figure, forms in geometry3k_figures(data, "val"):
        values = {placed.expression for placed in annotated_measures(figure, forms)}
        yield crops_of(np.asarray(figure.image.convert("L")), figure.trace), values


def formalgeo(data: str) -> Iterator[Case]:
    for item in read_problems("formalgeo", data, "val"):
        if seen := traced(item):
            names = set(re.findall(r"\b[A-Z]\b", item.caption or ""))
            yield crops_of(np.asarray(seen[0].convert("L")), seen[1]), names


def meaning(text: str) -> str:
    """A reading as the annotations would put it. A lone zero is the letter O."""
    plain = "".join(text.split()).replace("−", "-").lower()
    quantity = quantity_of(written(plain))
    return quantity.expression if quantity else "o" if plain == "0" else plain


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data")
    parser.add_argument("--figures", type=int, default=100)
    parser.add_argument("--recognizer")
    arguments = parser.parse_args()
    ours = load_recognizer(arguments.recognizer)
    engine = RapidOCR(params={"Global.log_level": "error"})

    def rapid(crop: np.ndarray) -> str:
        colour = cv2.cvtColor(crop, cv2.COLOR_GRAY2BGR)
        text = "".join(engine(colour, use_det=False, use_cls=False, use_rec=True).txts or ())
        return unicodedata.normalize("NFKC", text.replace("º", "°"))

    readers: dict[str, Reader] = {
        "geotrace": lambda crops: [reading.spelling for reading in ours.read(crops)],
        "RapidOCR": lambda crops: [rapid(crop) for crop in crops],
    }
    for title, cases in (("Geometry3K measures", geometry3k), ("FormalGeo letters", formalgeo)):
        sample = list(
            islice((case for case in cases(arguments.data) if all(case)), arguments.figures)
        )
        wanted = sum(len(truth) for _, truth in sample)
        for name, read in readers.items():
            read(sample[0][0])
            start = time.process_time()
            readings = [read(crops) for crops, _ in sample]
            cost = 1000 * (time.process_time() - start) / len(sample)
            found = sum(
                len({item.lower() for item in truth} & set(map(meaning, texts)))
                for (_, truth), texts in zip(sample, readings, strict=True)
            )
            print(f"{title}, {name}: {found / wanted:.1%} of {wanted}, {cost:.1f} CPU ms a figure")


if __name__ == "__main__":
    main()
