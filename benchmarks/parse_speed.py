"""The time of a warm parse, by stage, and against SmolVLM-256M writing as many strokes."""

import argparse
import itertools
import statistics
import time
from collections.abc import Callable
from typing import Any

from PIL import Image

import geotrace
from geotrace.dataset_builders.geometry3k import read_figures
from geotrace.dataset_builders.textbook import draw_textbook
from geotrace.figure.strokes import write_strokes
from geotrace.perception.annotation import annotate
from geotrace.perception.parse import figure_view
from geotrace.perception.snapping import snap_to_ink
from geotrace.perception.tracing import find_parser

SMOLVLM = "HuggingFaceTB/SmolVLM-256M-Instruct"


def timed(times: list[float], work: Callable[..., Any], *inputs: Any) -> Any:
    start = time.perf_counter()
    result = work(*inputs)
    times.append(1000 * (time.perf_counter() - start))
    return result


def by_stage(pictures: list[Image.Image]) -> dict[str, list[float]]:
    times: dict[str, list[float]] = {s: [] for s in ("page", "trace", "snap", "read", "whole")}
    for picture in pictures:
        timed(times["whole"], geotrace.parse, picture)
        view, _ = timed(times["page"], figure_view, picture)
        cut = Image.fromarray(view.pixels)
        trace = timed(times["trace"], find_parser(None).trace, cut)
        trace = timed(times["snap"], snap_to_ink, view.pixels, trace)
        timed(times["read"], annotate, cut, trace)
    return times


def smolvlm_times(pictures: list[Image.Image]) -> list[float]:
    """It is made to write as many tokens as our parse's stroke text has, from one image tile."""
    import torch
    from transformers import AutoModelForImageTextToText

    from geotrace.processing.text_parser import encode, load_processor, picture_prompt

    processor = load_processor(SMOLVLM)
    processor.image_processor.do_image_splitting = False
    model = AutoModelForImageTextToText.from_pretrained(SMOLVLM, dtype=torch.float32).eval()

    def write(picture: Image.Image, tokens: int) -> None:
        inputs = encode(processor, [picture], [picture_prompt(processor)])
        model.generate(**inputs, do_sample=False, min_new_tokens=tokens, max_new_tokens=tokens)

    write(pictures[0], 2)
    times: list[float] = []
    for picture in pictures:
        figure = geotrace.parse(picture)
        text = write_strokes(figure.segments, figure.circles, picture.size, ruler=4)
        timed(times, write, picture, len(processor.tokenizer(text)["input_ids"]))
    return times


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=100)
    parser.add_argument("--geometry3k", metavar="FOLDER", help="in place of generated figures")
    parser.add_argument("--smolvlm", type=int, default=0, metavar="N", help="compare on N figures")
    arguments = parser.parse_args()
    drawn = (draw_textbook(7, index) for index in itertools.count())
    source = read_figures(arguments.geometry3k, "val") if arguments.geometry3k else drawn
    images = [sample.image for sample in itertools.islice(source, arguments.count)]
    by_stage(images[:3])
    stages = by_stage(images)
    print(f"{len(images)} figures, medians")
    for stage, taken in stages.items():
        print(f"{stage:8} {statistics.median(taken):7.1f} ms")
    if count := arguments.smolvlm:
        ours, theirs = (
            statistics.median(t[:count]) for t in (stages["whole"], smolvlm_times(images[:count]))
        )
        print(f"SmolVLM  {theirs:7.1f} ms on {count} figures: {theirs / ours:.0f} times as long")
