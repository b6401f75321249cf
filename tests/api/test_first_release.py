"""What was written against geotrace 0.1.0, or stored by it, still works.

The files in stored/0.1.0 and the values here were made by that release. Never make them afresh.
"""

import importlib
from pathlib import Path

import datasets
import pytest
from PIL import Image, ImageDraw
from transformers import AutoModel, AutoProcessor

import geotrace
import geotrace.hf
from geotrace.trainers.geox.arguments import StageArguments
from geotrace.trainers.geox.data import load_splits

STORED = Path(__file__).parent / "stored" / "0.1.0"
# The names in its manual, and those that its released metrics and remote code import.
NAMES = {
    "": "Figure GeotraceError Solution example parse run_program solve",
    ".dataset_builders.builder": "SubsetBuilder",
    ".dataset_builders.problems": "read_problems",
    ".dataset_builders.sp1": "sp1_subset",
    ".dataset_builders.textbook": "draw_textbook",
    ".hf": "remote_classes",
    ".metrics.captions": "caption_score",
    ".metrics.lines": "Score endpoint_score has_lines iou_score",
    ".metrics.programs": "choice completion run_beams top_k",
    ".metrics.scoring": "LENGTHS segments_of",
    ".modeling.geox": "GeoViTModel GeoViTForPreTraining GSFormerModel GeoXForConditionalGeneration",
    ".processing.geox": "GeoViTImageProcessor GSFormerProcessor GeoXProcessor",
    ".processing.geox.masks": "draw_masks",
    ".proposer": "propose",
    ".solver.formal": "problem_from_cdl problem_from_logic_forms",
    ".solver.solve": "solve_problem",
}


@pytest.mark.parametrize("module", NAMES)
def test_its_imports_work(module):
    found = importlib.import_module(f"geotrace{module}")
    assert [name for name in NAMES[module].split() if not hasattr(found, name)] == []


@pytest.mark.parametrize(
    ("name", "texts", "pick", "expected"),
    [
        ("geox", {"text": "find x", "sketch": "N0"}, lambda out: out.logits, 42.74690072983503),
        ("parser", {}, lambda out: out.maps["lines"], 38397.114),
        ("recognizer", {}, lambda out: out.logits[:, :8], 556.5826),
    ],
)
def test_its_checkpoints_compute_what_they_did(name, texts, pick, expected):
    picture = Image.new("RGB", (64, 48), "white")
    ImageDraw.Draw(picture).polygon([(8, 40), (56, 40), (24, 8)], outline="black", width=2)
    model, report = AutoModel.from_pretrained(STORED / name, output_loading_info=True)
    assert not any(report.values())
    output = model(**AutoProcessor.from_pretrained(STORED / name)(picture, **texts))
    assert pick(output).abs().sum().item() == pytest.approx(expected, rel=1e-4)


def test_its_parser_is_taken_by_name():
    figure = geotrace.parse(geotrace.example().image, parser=STORED / "parser")
    assert figure.segments != geotrace.parse(geotrace.example().image).segments


def test_its_built_sets_open_whole(monkeypatch, tmp_path):
    monkeypatch.setattr(datasets.config, "HF_DATASETS_CACHE", tmp_path)
    (figure,) = datasets.load_dataset(str(STORED / "sp1"), split="train")
    assert (figure["image"].size, len(figure["segments"])) == ((326, 338), 7)
    assert figure["completion"][0]["content"].endswith("Circle:\n(-1.04, -0.02, 5.46)")

    settings = object.__new__(StageArguments)
    settings.dataset = str(STORED / "programs")
    rows, _ = load_splits(settings, ["image", "question", "sketch", "program", "numbers", "brief"])
    answers = [geotrace.run_program(row["program"], row["numbers"]) for row in rows]
    assert answers == pytest.approx([13, 29 / 3])
