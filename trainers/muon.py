"""Muon for convolutions, in fp32. PyTorch's own takes matrices only and works in bf16, which is
very slow on a CPU that lacks it."""

from __future__ import annotations

from typing import Any

import torch
from torch import nn

# The quintic iteration that takes a matrix's singular values toward 1 (Jordan et al., 2024).
NEWTON_SCHULZ = (3.4445, -4.7750, 2.0315)
ITERATIONS = 5
MOMENTUM = 0.92
SECOND_MOMENT = 0.99


def orthogonalized(matrix: torch.Tensor) -> torch.Tensor:
    if matrix.shape[0] > matrix.shape[1]:
        return orthogonalized(matrix.T).T
    a, b, c = NEWTON_SCHULZ
    matrix = matrix / (matrix.norm() + 1e-7)
    for _ in range(ITERATIONS):
        gram = matrix @ matrix.T
        matrix = torch.addmm(matrix, torch.addmm(gram, gram, gram, beta=b, alpha=c), matrix, beta=a)
    return matrix


class Muon(torch.optim.Optimizer):
    """Orthogonalised momentum for groups with `orthogonal=True`, and AdamW for the others.
    Updates are scaled so that one learning rate serves both."""

    def __init__(self, groups: list[dict[str, Any]], lr: float) -> None:
        super().__init__(groups, {"lr": lr, "weight_decay": 0.0, "orthogonal": False})

    @torch.no_grad()
    def step(self, closure: None = None) -> None:
        for group in self.param_groups:
            for weight in group["params"]:
                if weight.grad is not None:
                    update = self._update(weight, group["orthogonal"])
                    weight.mul_(1 - group["lr"] * group["weight_decay"])
                    weight.add_(update, alpha=-group["lr"])

    def _update(self, weight: torch.Tensor, orthogonal: bool) -> torch.Tensor:
        state, gradient = self.state[weight], weight.grad
        if not state:
            state.update(step=0, mean=torch.zeros_like(weight), square=torch.zeros_like(weight))
        state["step"] += 1
        mean = state["mean"].lerp_(gradient, 1 - MOMENTUM)
        if orthogonal:
            matrix = gradient.lerp(mean, MOMENTUM).flatten(1)
            return orthogonalized(matrix).reshape(weight.shape) * 0.2 * max(matrix.shape) ** 0.5
        square = state["square"].lerp_(gradient * gradient, 1 - SECOND_MOMENT)
        spread = (square / (1 - SECOND_MOMENT ** state["step"])).sqrt() + 1e-8
        return mean / (1 - MOMENTUM ** state["step"]) / spread


def muon_for(model: nn.Module, config: Any) -> Muon:
    """Orthogonal updates for the hidden matrices, at a training config's rate and decay."""
    tables = {module.weight for module in model.modules() if isinstance(module, nn.Embedding)}
    hidden: list[nn.Parameter] = []
    others: list[nn.Parameter] = []
    for weight in (weight for weight in model.parameters() if weight.requires_grad):
        is_hidden = weight.dim() > 1 and len(weight) > 2 and weight not in tables
        (hidden if is_hidden else others).append(weight)
    groups = [{"params": hidden, "orthogonal": True, "weight_decay": config.weight_decay}]
    return Muon([*groups, {"params": others}], lr=config.learning_rate)
