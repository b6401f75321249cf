import io
from pathlib import Path

import numpy as np
import pytest
import torch
from peft import LoraConfig, PeftModel, get_peft_model
from PIL import Image, ImageOps
from transformers import AutoModel, AutoProcessor, pipeline

import geotrace
import geotrace.hf
from geotrace import Figure
from geotrace.metrics.lines import endpoint_score
from geotrace.model_cards.cards import shipped_models

PATH, QUESTION = geotrace.example("tangent")
TRUTH = Figure.load(Path(PATH).with_suffix(".json"))
PICTURE = Image.open(PATH).convert("RGB")
PARSER = shipped_models()["parser"]


def test_a_path_bytes_an_image_and_an_array_give_one_figure():
    first, *rest = geotrace.parse(
        [Path(PATH), Path(PATH).read_bytes(), PICTURE, np.asarray(PICTURE)]
    )
    assert (first.image, first.caption) == (PATH, TRUTH.caption)
    assert all(figure.segments == first.segments for figure in rest)
    assert Figure.from_json(first.to_json()) == first


@pytest.mark.parametrize("name", ["light on dark", "JPEG"])
def test_a_picture_as_people_have_it_gives_the_same_lines(name):
    file = io.BytesIO()
    (ImageOps.invert(PICTURE) if name == "light on dark" else PICTURE).save(
        file, "JPEG", quality=60
    )
    figure = geotrace.parse(file.getvalue())
    assert endpoint_score(figure.segments, TRUTH.segments, PICTURE.size).f1 == 1


def test_a_solution_has_steps_and_draws_itself():
    solution = geotrace.solve(geotrace.parse(PATH), QUESTION)
    assert (solution.answer, solution.status) == (pytest.approx(4), "verified")
    assert solution.steps and "verified" in solution._repr_html_()
    assert geotrace.run_program(solution.program, solution.numbers) == pytest.approx(4)


def test_the_parsing_pipeline_takes_batches_and_defaults_to_the_shipped_weights():
    parse = pipeline("geometry-parsing")
    assert Figure.from_dict(parse(PATH)) == geotrace.parse(PATH)
    both = parse([PICTURE, geotrace.example("isosceles").image], batch_size=2, ruler=8)
    assert [len(figure["circles"]) for figure in both] == [1, 0]
    assert next(parse(image for image in [PICTURE]))["caption"] == TRUTH.caption


def test_the_solving_pipeline_takes_batches():
    solve = pipeline("geometry-solving")
    assert solve(PATH, QUESTION)["answer"] == pytest.approx(4)
    problems = [
        {"image": PICTURE, "question": QUESTION, "facts": ["OA = 15"]},
        {"question": "AB = 2 and BC = 3AB. Find BC."},
    ]
    assert [reply["answer"] for reply in solve(problems, batch_size=2)] == pytest.approx([2, 6])


def test_a_pipeline_runs_in_the_precision_that_it_is_given():
    parse = pipeline("geometry-parsing", dtype=torch.float64, device_map="cpu")
    seen = []
    parse.model.encoder.register_forward_pre_hook(lambda _, inputs: seen.append(inputs[0].dtype))
    assert parse(PATH)["caption"] == TRUTH.caption and set(seen) == {torch.float64}


@pytest.mark.parametrize("name", shipped_models())
def test_each_checkpoint_loads_through_the_auto_classes(name):
    folder = shipped_models()[name]
    model, report = AutoModel.from_pretrained(folder, output_loading_info=True)
    assert model.dtype == torch.float32 and not any(report.values())
    assert type(AutoProcessor.from_pretrained(folder)).__module__.startswith("geotrace.")
    half = AutoModel.from_pretrained(folder, dtype=torch.bfloat16, device_map="auto")
    assert {parameter.dtype for parameter in half.parameters()} == {torch.bfloat16}


def test_a_lora_adapter_loads_and_merges(tmp_path):
    torch.manual_seed(0)
    pixels = AutoProcessor.from_pretrained(PARSER)(PICTURE.resize((64, 48)))["pixel_values"]

    @torch.no_grad()
    def lines(model):
        return model.eval()(pixel_values=pixels).maps["lines"]

    lora = LoraConfig(target_modules=["encoder.head"], r=2, init_lora_weights=False)
    adapted = get_peft_model(AutoModel.from_pretrained(PARSER), lora)
    adapted.save_pretrained(tmp_path)
    base = AutoModel.from_pretrained(PARSER)
    assert not torch.allclose(lines(base), lines(adapted), atol=1e-3)
    merged = PeftModel.from_pretrained(base, tmp_path).merge_and_unload()
    for model in (merged, AutoModel.from_pretrained(tmp_path)):
        torch.testing.assert_close(lines(model), lines(adapted), atol=1e-3, rtol=1e-3)
