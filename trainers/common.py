"""What every stage's config and run share: the precision, resuming, and the final save."""

from __future__ import annotations

import copy
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch

from geotrace.modeling.precision import best_device, gains_from_bf16


@dataclass
class PortableArguments:
    """Defaults that suit whichever device is there. List it before `SFTConfig` or
    `TrainingArguments` among a config's bases."""

    bf16: bool | None = None
    use_cpu: bool | None = None
    activation_checkpointing: bool | None = False
    remove_unused_columns: bool = False
    dataloader_pin_memory: bool = False
    report_to: str | list[str] | None = "none"
    save_total_limit: int | None = 2

    def __post_init__(self) -> None:
        if self.use_cpu is None:
            self.use_cpu = best_device().type == "cpu"
        if self.bf16 is None:
            device = torch.device("cpu") if self.use_cpu else best_device()
            self.bf16 = not getattr(self, "fp16", False) and gains_from_bf16(device)
        super().__post_init__()  # type: ignore[misc]


def last_checkpoint(output_dir: str | Path) -> str | None:
    """The newest checkpoint that was written to its end; a kill can leave a later one partial."""
    steps = {
        int(digits): folder
        for folder in Path(output_dir).glob("checkpoint-*")
        if (digits := folder.name.removeprefix("checkpoint-")).isdigit()
    }
    for step in sorted(steps, reverse=True):
        state = steps[step] / "trainer_state.json"
        if state.is_file() and state.read_text().rstrip().endswith("\n}"):
            return str(steps[step])
    return None


def train_resuming(trainer: Any) -> None:
    """Train, going on from the last whole checkpoint in the output folder if there is one."""
    arguments = trainer.args
    checkpoint = arguments.resume_from_checkpoint or last_checkpoint(arguments.output_dir)
    trainer.train(resume_from_checkpoint=checkpoint)


def save_half(model: Any, processor: Any, folder: str | Path) -> None:
    """Write a `from_pretrained` folder with half-precision weights that load as fp32."""
    half = copy.deepcopy(model).to("cpu", torch.float16)
    half.save_pretrained(folder)
    half.config.dtype = torch.float32
    half.config.save_pretrained(folder)
    if processor is not None:
        processor.save_pretrained(folder)
    # safetensors writes a file that only its owner can read.
    for weights in Path(folder).glob("*.safetensors"):
        weights.chmod((Path(folder) / "config.json").stat().st_mode)
