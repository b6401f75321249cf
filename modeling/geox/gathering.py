"""Sharing a batch between processes, so that each sees the others' examples as negatives."""

from __future__ import annotations

from typing import Any

import torch
from torch import Tensor, distributed
from torch.nn import functional


def _shared() -> bool:
    return distributed.is_available() and distributed.is_initialized()


def own_rows(batch: Tensor) -> Tensor:
    """Where this process's rows are in the gathered batch."""
    first = len(batch) * distributed.get_rank() if _shared() else 0
    return torch.arange(first, first + len(batch), device=batch.device)


class _Gather(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, batch: Tensor) -> Tensor:
        parts = [torch.empty_like(batch) for _ in range(distributed.get_world_size())]
        distributed.all_gather(parts, batch)
        return torch.cat(parts)

    @staticmethod
    def backward(context: Any, gradient: Tensor) -> Tensor:
        gradient = gradient.contiguous().clone()
        distributed.all_reduce(gradient)
        return gradient.chunk(distributed.get_world_size())[distributed.get_rank()]


def gather(batch: Tensor) -> Tensor:
    """Every process's batch, in rank order. Gradients flow back to the process it came from."""
    return _Gather.apply(batch.contiguous()) if _shared() else batch


def gather_padded(batch: Tensor) -> Tensor:
    """Gather (batch, length) tensors whose lengths differ, padding them with 0 on the right."""
    longest = int(gather(torch.tensor([batch.shape[1]], device=batch.device)).max())
    return gather(functional.pad(batch, (0, longest - batch.shape[1])))
