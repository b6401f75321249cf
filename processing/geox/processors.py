"""Pictures with captions for GS-Former, and pictures with questions for GeoX."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from transformers import BatchFeature, ProcessorMixin

from geotrace.errors import ModelError
from geotrace.remote_code import SavesRemoteCode

IGNORED = -100
# Ends the prompt. It is one word, and a colon, to a word-level tokenizer.
CUE = "Program:"


def _listed(value: Any) -> list[Any]:
    return list(value) if isinstance(value, list | tuple) else [value]


class GSFormerProcessor(SavesRemoteCode, ProcessorMixin):
    """Prepares pictures, formal captions, or both. Captions are cut at `max_length` tokens."""

    def __init__(self, image_processor: Any, tokenizer: Any, max_length: int = 512) -> None:
        self.max_length = max_length
        super().__init__(image_processor, tokenizer)

    def __call__(
        self,
        images: Any = None,
        text: str | Sequence[str] | None = None,
        return_tensors: str | None = "pt",
    ) -> BatchFeature:
        batch = {} if images is None else dict(self.image_processor(images, return_tensors=None))
        if text is not None:
            batch |= self.tokenizer(
                _listed(text),
                padding=True,
                padding_side="right",
                truncation=True,
                max_length=self.max_length,
                return_token_type_ids=False,
            )
        return BatchFeature(batch, tensor_type=return_tensors)


class GeoXProcessor(SavesRemoteCode, ProcessorMixin):
    """Prepares a picture, a question and the parser's sketch, and in training the program.

    The settings record how the model was trained, so that it is asked in the same way.

    Args:
        brief: its `text` is a brief from `geotrace.solver.proposals.posing`, which abridges
            the question and the sketch together.
        use_sketch: if false, a sketch is left out.
        use_picture: if false, every picture is a blank page.
        max_length: the tokens of a prompt; a longer one loses the end of its sketch first.
    """

    def __init__(
        self,
        image_processor: Any,
        tokenizer: Any,
        brief: bool = False,
        use_sketch: bool = True,
        use_picture: bool = True,
        max_length: int = 512,
    ) -> None:
        self.brief = brief
        self.use_sketch = use_sketch
        self.use_picture = use_picture
        self.max_length = max_length
        self._spellings: dict[str, tuple[int, ...]] = {}
        super().__init__(image_processor, tokenizer)

    def __call__(
        self,
        images: Any = None,
        text: str | Sequence[str] = "",
        sketch: str | Sequence[str | None] | None = None,
        program: str | Sequence[str] | None = None,
        return_tensors: str | None = "pt",
    ) -> BatchFeature:
        """A batch padded on the left. With `program`, it has `labels` on the reply alone."""
        batch = self.encode(text, sketch, program)
        count = len(batch["input_ids"])
        pictures = _listed(images) if images is not None and self.use_picture else [None] * count
        if len(pictures) != count:
            raise ModelError(f"{len(pictures)} pictures for {count} questions; give one for each")
        batch |= self.image_processor(pictures, return_tensors=None)
        return BatchFeature(batch, tensor_type=return_tensors)

    def encode(
        self,
        text: str | Sequence[str],
        sketch: str | Sequence[str | None] | None = None,
        program: str | Sequence[str] | None = None,
    ) -> dict[str, Any]:
        """The text's part of a batch, as lists."""
        questions = _listed(text)
        sketches = _listed(sketch) if sketch and self.use_sketch else [None] * len(questions)
        bodies = ["\n".join(filter(None, pair)) for pair in zip(questions, sketches, strict=True)]
        cue, *bodies = self.tokenizer([f"\n{CUE}", *bodies], add_special_tokens=False)["input_ids"]
        prompts = [[*body[: self.max_length - len(cue)], *cue] for body in bodies]
        replies = [[] for _ in prompts] if program is None else map(self._reply, _listed(program))
        pairs = list(zip(prompts, replies, strict=True))
        longest = max(len(prompt) + len(reply) for prompt, reply in pairs)

        def padded(rows: list[list[int]], filler: int) -> list[list[int]]:
            return [[filler] * (longest - len(row)) + row for row in rows]

        rows = [prompt + reply for prompt, reply in pairs]
        batch = {
            "input_ids": padded(rows, self.pad_token_id),
            "attention_mask": padded([[1] * len(row) for row in rows], 0),
        }
        if program is not None:
            batch["labels"] = padded([reply for _, reply in pairs], IGNORED)
        return batch

    @property
    def pad_token_id(self) -> int:
        """The tokenizer's padding token, or its end token if it has none."""
        pad = self.tokenizer.pad_token_id
        return self.tokenizer.eos_token_id if pad is None else pad

    def spell(self, word: str) -> tuple[int, ...]:
        """The tokens of one word of a program; none if the tokenizer cannot spell it.

        Replies are spelt word by word, so that training and constrained beams agree.
        """
        if word not in self._spellings:
            ids = self.tokenizer.encode(f" {word}", add_special_tokens=False)
            known = self.tokenizer.decode(ids).strip() == word
            self._spellings[word] = tuple(ids) if known else ()
        return self._spellings[word]

    def _reply(self, program: str) -> list[int]:
        unknown = (self.tokenizer.unk_token_id,)
        words = (self.spell(word) or unknown for word in program.split())
        return [*(token for word in words for token in word), self.tokenizer.eos_token_id]
