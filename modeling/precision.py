"""Which device to run on, and whether it gains from half precision."""

from __future__ import annotations

import torch


def best_device() -> torch.device:
    """The accelerator, if there is one that works, or else the CPU."""
    accelerator = torch.accelerator
    return accelerator.current_accelerator() if accelerator.is_available() else torch.device("cpu")


def gains_from_bf16(device: torch.device) -> bool:
    """Whether bf16 is faster than fp32 here. A CPU without it in hardware is 80 times as slow."""
    if device.type == "cuda":
        return bool(torch.cuda.is_bf16_supported(including_emulation=False))
    if device.type == "cpu":
        return bool(getattr(torch.cpu, "_is_avx512_bf16_supported", lambda: False)())
    return False
