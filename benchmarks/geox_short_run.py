"""A few steps of each of GeoX's paper recipes on real pretrained models, and the loss around them.

It reads `runs/captions`, `runs/corpus` and `runs/programs`, and downloads about 1.2 GB.
"""

import argparse
import json
from pathlib import Path

import geotrace
from geotrace.trainers.recipe import run_recipe

OUTPUT = Path("runs/geox-short")
STAGES = {
    "geo-vit": ("geox-paper-1-vit", "--dataset runs/captions --dataloader_num_workers 0"),
    "geo-llm": (
        "geox-paper-1-llm",
        "--start_from HuggingFaceTB/SmolLM2-135M-Instruct --max_length 96 --learning_rate 5e-5",
    ),
    "gs-former": ("geox-paper-2-alignment", f"--encoder {OUTPUT}/geo-vit"),
    "geox": (
        "geox-paper-3-geoqa",
        f"--dataset runs/programs --dataset_format null --gs_former {OUTPUT}/gs-former "
        f"--language_model {OUTPUT}/geo-llm --learning_rate 1e-4",
    ),
}
SHORT = (
    "--per_device_train_batch_size 2 --per_device_eval_batch_size 4 --max_eval_rows 8 "
    "--eval_strategy steps --eval_on_start true --save_strategy no --activation_checkpointing false"
)

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=12)
    steps = parser.parse_args().steps
    for name, (recipe, flags) in STAGES.items():
        folder = OUTPUT / name
        if not (folder / "trainer_state.json").is_file():
            length = f"--max_steps {steps} --eval_steps {steps}"
            run_recipe(recipe, f"{SHORT} {length} {flags} --output_dir {folder}".split())
        history = json.loads((folder / "trainer_state.json").read_text())["log_history"]
        before, *_, after = (entry["eval_loss"] for entry in history if "eval_loss" in entry)
        print(f"{name}: validation loss {before:.3f} before, {after:.3f} after", flush=True)
    solution = geotrace.solve(*geotrace.example(), engine="geox", geox=OUTPUT / "geox")
    print("its program for the bundled example:", solution.program)
