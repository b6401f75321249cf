"""Loading what a stage starts from, freezing parts of it, and running it to a saved model."""

from __future__ import annotations

import contextlib
from collections.abc import Callable
from pathlib import Path
from typing import Any

from torch import nn
from torch.nn.attention import SDPBackend, sdpa_kernel

from geotrace.trainers.common import save_half, train_resuming
from geotrace.trainers.geox.arguments import LoraArguments
from geotrace.trainers.muon import muon_for


def freeze(network: nn.Module) -> None:
    """Stop a network's weights, statistics and random choices from changing in training."""
    network.requires_grad_(False)
    network.register_forward_pre_hook(_stay_in_eval)


def _stay_in_eval(network: nn.Module, inputs: Any) -> None:
    network.eval()


def lora(config: LoraArguments, targets: str, also: list[str] | None = None) -> Any:
    """peft's config for the layers that match `targets`; the modules in `also` train whole."""
    if not config.lora_rank:
        return None
    from peft import LoraConfig

    return LoraConfig(
        r=config.lora_rank,
        lora_alpha=config.lora_alpha,
        lora_dropout=config.lora_dropout,
        target_modules=targets,
        modules_to_save=also,
    )


def run(trainer: Any, build: Callable[[], Any]) -> None:
    """Train, resuming if there is a checkpoint, and leave a whole model in the output folder.

    After LoRA that is the merged model, for which `build` makes the base again, and the
    adapter alone is in `adapter/`.
    """
    config, processor = trainer.args, trainer.processing_class
    folder = Path(config.output_dir)
    adapted = bool(getattr(config, "lora_rank", 0))
    half = getattr(config, "save_half", False)
    if config.muon:
        trainer.optimizer = muon_for(trainer.model, config)
    # On a CPU the fused kernel's bf16 backward pass more than doubles the time of a step.
    plain = config.use_cpu and config.bf16
    with sdpa_kernel(SDPBackend.MATH) if plain else contextlib.nullcontext():
        train_resuming(trainer)
    trainer.save_model(str(folder / "adapter" if adapted else folder))
    trainer.save_state()
    if trainer.is_world_process_zero() and (adapted or half):
        if adapted:
            from peft import PeftModel

            model = PeftModel.from_pretrained(build(), folder / "adapter").merge_and_unload()
        else:
            model = type(build()).from_pretrained(folder)
        if half:
            save_half(model, processor, folder)
        else:
            model.save_pretrained(folder)
            processor.save_pretrained(folder)
    trainer.accelerator.wait_for_everyone()
