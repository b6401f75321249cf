"""The settings of reinforcement learning on programs."""

from __future__ import annotations

from dataclasses import dataclass, field

from trl import GRPOConfig

from geotrace import rewards
from geotrace.trainers.geox.arguments import StageArguments

PROGRAM_REWARDS = {
    reward.__name__: reward for reward in (rewards.program_runs, rewards.right_answer)
}


@dataclass
class GRPOTrainingConfig(StageArguments, GRPOConfig):
    """`start_from` is a tuned GeoX that reads the question as it is worded.

    Args:
        rewards: names from `PROGRAM_REWARDS`, which `reward_weights` weighs.
        save_half: store the result in half precision.
    """

    rewards: list[str] = field(default_factory=lambda: list(PROGRAM_REWARDS))
    save_half: bool = False
    max_completion_length: int | None = 64

    def __post_init__(self) -> None:
        if not self.rewards or not set(self.rewards) <= PROGRAM_REWARDS.keys():
            raise ValueError(f"rewards are chosen from {', '.join(PROGRAM_REWARDS)}")
        self.generation_kwargs: dict = {**(self.generation_kwargs or {}), "return_prompt": True}
        super().__post_init__()
