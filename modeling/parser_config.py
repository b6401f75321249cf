"""The slow-perception parser's config."""

from __future__ import annotations

from typing import Any

from transformers import PreTrainedConfig

from geotrace.remote_code import SavesRemoteCode

FORMAT_VERSION = 1


class SlowPerceptionConfig(SavesRemoteCode, PreTrainedConfig):
    """
    Args:
        widths: the encoder's channels at strides 4, 8, 16 and 32.
        head_width: the channels that the dense maps are read from.
        headings: how many directions a line can start in; a multiple of two.
        gaze_features: the learned channels that the decoder looks at.
        decoder_width: the decoder's channels.
        lanes: how many samples wide the decoder's view is.
        rulers: the stroke lengths, in twentieths of the picture's longer side, in the order of
            the ruler tokens. `None` is no ruler.
        start_threshold: how likely a line's start must be for a walk to set out from it.
        max_walks: the most walks in one picture.
    """

    model_type = "slow_perception"

    def __init__(
        self,
        widths: tuple[int, ...] = (48, 64, 96, 128),
        head_width: int = 64,
        headings: int = 32,
        gaze_features: int = 6,
        decoder_width: int = 64,
        lanes: int = 7,
        rulers: tuple[float | None, ...] = (4, 8, 10, 12, None),
        start_threshold: float = 0.12,
        max_walks: int = 160,
        format_version: int = FORMAT_VERSION,
        **kwargs: Any,
    ) -> None:
        if format_version > FORMAT_VERSION:
            raise ValueError(f"parser format {format_version} needs a newer geotrace")
        self.widths = list(widths)
        self.head_width = head_width
        self.headings = headings
        self.gaze_features = gaze_features
        self.decoder_width = decoder_width
        self.lanes = lanes
        self.rulers = list(rulers)
        self.start_threshold = start_threshold
        self.max_walks = max_walks
        self.format_version = format_version
        super().__init__(**kwargs)
