"""Pictures with captions for GS-Former, and pictures with questions for GeoX."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any

from transformers import BatchFeature, ProcessorMixin

from geotrace.errors import ModelError
from geotrace.processing.geox.captions import alphabetical
from geotrace.processing.geox.numbers import numbers_in
from geotrace.processing.geox.wording import plain_words
from geotrace.remote_code import SavesRemoteCode

IGNORED = -100
# Ends the prompt. It is one word, and a colon, to a word-level tokenizer.
CUE = "Program:"
# A user's turn, and the cue; an assistant's, and the end token. Pictures take no place in the text.
CHAT_TEMPLATE = (
    "{% for message in messages %}"
    "{% if message.role == 'assistant' %}{{ ' ' }}{% endif %}"
    "{% if message.content is string %}{{ message.content }}"
    "{% else %}{{ message.content | selectattr('type', 'eq', 'text') | join('\\n', 'text') }}"
    "{% endif %}"
    "{{ {'user': '\\n" + CUE + "', 'assistant': eos_token}.get(message.role, '\\n') }}"
    "{% endfor %}"
)


def _listed(value: Any) -> list[Any]:
    return list(value) if isinstance(value, list | tuple) else [value]


class GSFormerProcessor(SavesRemoteCode, ProcessorMixin):
    """Prepares pictures, formal captions, or both. Captions are cut at `max_length` tokens, and
    with `in_order` are first put in the order of the alphabet."""

    def __init__(
        self, image_processor: Any, tokenizer: Any, max_length: int = 512, in_order: bool = False
    ) -> None:
        self.max_length, self.in_order = max_length, in_order
        super().__init__(image_processor, tokenizer)

    @property
    def caption_ends(self) -> tuple[int, int]:
        """The tokens that begin and end every caption."""
        start, end = self.tokenizer("")["input_ids"]
        return start, end

    def __call__(
        self,
        images: Any = None,
        text: str | Sequence[str] | None = None,
        return_tensors: str | None = "pt",
        padding: bool | str = True,
    ) -> BatchFeature:
        batch = {} if images is None else dict(self.image_processor(images, return_tensors=None))
        if text is not None:
            batch |= self.tokenizer(
                [alphabetical(each) if self.in_order else each for each in _listed(text)],
                padding=padding,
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
        dataset_format: that of the published file that it was trained on, if it was. Such files
            have their own sketches, and count a problem's numbers in their own order.
        plain: it reads a question by `plain_words`, less the words that its tokenizer lacks, and
            its programs count the numbers as `numbers_in` does.
    """

    def __init__(
        self,
        image_processor: Any,
        tokenizer: Any,
        brief: bool = False,
        use_sketch: bool = True,
        use_picture: bool = True,
        max_length: int = 512,
        dataset_format: str | None = None,
        chat_template: str | None = None,
        plain: bool = False,
    ) -> None:
        self.plain = plain
        self.dataset_format = dataset_format
        self.brief = brief
        self.use_sketch = use_sketch
        self.use_picture = use_picture
        self.max_length = max_length
        self._spellings: dict[str, tuple[int, ...]] = {}
        super().__init__(image_processor, tokenizer, chat_template=chat_template or CHAT_TEMPLATE)

    def __call__(
        self,
        images: Any = None,
        text: str | Sequence[str] = "",
        sketch: str | Sequence[str | None] | None = None,
        program: str | Sequence[str] | None = None,
        return_tensors: str | None = "pt",
        *,
        padding: bool | str = True,
        padding_side: str = "left",
        pad_to_multiple_of: int | None = None,
        truncation: bool | None = None,
        max_length: int | None = None,
        add_special_tokens: bool = False,
        videos: None = None,
        audio: None = None,
    ) -> BatchFeature:
        """A batch, by default padded on the left. With `program`, it has `labels` on the reply.

        Args:
            images: a picture or None for each text, each alone or in a list of its own.
            text: questions, or what the chat template wrote. Both give the same tokens.
            padding, padding_side, pad_to_multiple_of, truncation, max_length: as a tokenizer's.
            add_special_tokens, videos, audio: TRL and transformers pass these; GeoX has none.
        """
        if videos is not None or audio is not None:
            raise ModelError("GeoX takes pictures, and no video or sound")
        rows = self._rows(text, sketch, program)
        if truncation and max_length:
            rows = {name: [row[:max_length] for row in column] for name, column in rows.items()}
        count = len(rows["input_ids"])
        pictures = _listed(images) if images is not None and self.use_picture else [None] * count
        pictures = [each for picture in pictures for each in _listed(picture) or [None]]
        if len(pictures) != count:
            raise ModelError(f"{len(pictures)} pictures for {count} questions; give one for each")
        if padding not in (False, "do_not_pad"):
            least = (max_length or self.max_length) if padding == "max_length" else 0
            rows = self._padded(rows, padding_side, least, pad_to_multiple_of or 1)
        batch = rows | dict(self.image_processor(pictures, return_tensors=None))
        return BatchFeature(batch, tensor_type=return_tensors)

    @staticmethod
    def numbers_in(question: str) -> tuple[str, ...]:
        """The numbers that a `plain` model's programs call N_0, N_1, …"""
        return numbers_in(question)

    def apply_chat_template(self, conversation: Any, *args: Any, **kwargs: Any) -> Any:
        # Asked for lists, other processors leave them unpadded, and `GRPOTrainer` relies on it.
        if kwargs.get("return_tensors", "pt") is None and "padding" not in kwargs:
            kwargs["processor_kwargs"] = {
                "padding": False,
                **(kwargs.get("processor_kwargs") or {}),
            }
        return super().apply_chat_template(conversation, *args, **kwargs)

    def encode(
        self,
        text: str | Sequence[str],
        sketch: str | Sequence[str | None] | None = None,
        program: str | Sequence[str] | None = None,
    ) -> dict[str, Any]:
        """The text's part of a batch, as lists."""
        return self._padded(self._rows(text, sketch, program))

    def _rows(self, text: Any, sketch: Any, program: Any) -> dict[str, list[list[int]]]:
        texts = _listed(text)
        sketches = _listed(sketch) if sketch and self.use_sketch else [None] * len(texts)
        prompts = [self._tokens(*pair) for pair in zip(texts, sketches, strict=True)]
        replies = [[] for _ in prompts] if program is None else map(self._reply, _listed(program))
        pairs = list(zip(prompts, replies, strict=True))
        rows = {"input_ids": [prompt + reply for prompt, reply in pairs]}
        rows["attention_mask"] = [[1] * len(row) for row in rows["input_ids"]]
        if program is not None:
            rows["labels"] = [[IGNORED] * len(prompt) + reply for prompt, reply in pairs]
        return rows

    def _tokens(self, text: str, sketch: str | None) -> list[int]:
        """Of a question, or of the chat template's prompt, reply or both."""
        end = self.tokenizer.eos_token
        question, cued, reply = text.partition(f"\n{CUE}")
        if not cued and text.endswith(end):
            return self._reply(text.removesuffix(end))
        if self.plain:
            question = " ".join(plain_words(question))
        body = "\n".join(filter(None, [question, sketch]))
        cue, words = self.tokenizer([f"\n{CUE}", body], add_special_tokens=False)["input_ids"]
        if self.plain:
            unknown = self.tokenizer.unk_token_id
            words = [word for word in words if word != unknown]
        begun = self._reply(reply.removesuffix(end))[: None if reply.endswith(end) else -1]
        return [*words[: self.max_length - len(cue)], *cue, *begun]

    def _padded(
        self, rows: dict[str, Any], side: str = "left", least: int = 0, multiple: int = 1
    ) -> dict[str, Any]:
        length = multiple * math.ceil(max(least, *map(len, rows["input_ids"])) / multiple)
        fillers = {"input_ids": self.pad_token_id, "attention_mask": 0, "labels": IGNORED}

        def padded(row: list[int], filler: int) -> list[int]:
            filling = [filler] * (length - len(row))
            return filling + row if side == "left" else row + filling

        return {name: [padded(row, fillers[name]) for row in rows[name]] for name in rows}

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
