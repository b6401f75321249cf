"""Load a release by its ids, in a process that has not imported geotrace. Prints what it found."""

import json
import sys

import datasets
import evaluate
from transformers import AutoModel, AutoProcessor, pipeline

datasets.config.USE_PARQUET_EXPORT = False  # the dataset viewer is another host than the Hub
picture, folder, *models = sys.argv[1:]
assert "geotrace" not in sys.modules

found = {"models": {}}
for name in models:
    model = AutoModel.from_pretrained(name, trust_remote_code=True)
    processor = AutoProcessor.from_pretrained(name, trust_remote_code=True)
    found["models"][name] = sum(p.double().abs().sum().item() for p in model.parameters())
    if name == models[0]:
        for part in (model, processor):
            part.save_pretrained(folder)
found["caption"] = pipeline("geometry-parsing", model="ada/geotrace-parser")(picture)["caption"]

for name in ("sp1", "captions", "programs"):
    row = datasets.load_dataset(f"ada/geotrace-{name}", split="train")[0]
    streamed = next(
        iter(datasets.load_dataset(f"ada/geotrace-{name}", split="train", streaming=True))
    )
    found[name] = [row["image"].size, streamed["image"].size]

line = [[[0, 0, 5, 5]]]
found["f1"] = evaluate.load("ada/line_f1").compute(predictions=line, references=line)["endpoint_f1"]
found["metrics"] = [
    evaluate.load(f"ada/{name}").name for name in ("caption_f1", "program_accuracy")
]
print(json.dumps(found))
