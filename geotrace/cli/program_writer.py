"""For `geotrace evaluate programs`: putting a set's problems to a model."""

from __future__ import annotations

import re
from typing import Any

from geotrace.cli.batch import Record
from geotrace.dataset_builders.problems import Item
from geotrace.errors import ModelError
from geotrace.figure.figure import Figure

BRIEF = "a brief that geotrace's grammar and parser make of the picture and the question"
READS_NO_PARSE = "reads nothing from a parser; leave out --parser, --ruler and --figures"
# For a model with no limit of its own: room for a few lines of reasoning before the answer.
MOST_TOKENS = 512


class ProgramWriter:
    """A GeoX or any image-text model, asked as it was trained to be.

    With `named_parser` its sketch is the parser's. Without, it is the set's own annotation, if the
    model can have been trained on that; failing which, a GeoX gets the shipped parser's.
    """

    def __init__(self, name: str | None, named_parser: bool) -> None:
        from geotrace.chat_models import load_chat_model
        from geotrace.modeling.geox.loading import type_of
        from geotrace.proposer import find_geox

        self.named_parser = named_parser
        self.chat = load_chat_model(name) if name and type_of(name) != "geox" else None
        if self.chat and not self.chat.sees:
            raise ModelError(f"{name}: neither a GeoX nor an image-text model")
        pair: Any = (None, None) if self.chat else find_geox(name)
        self.model, self.processor = pair
        if named_parser and self.processor and self.processor.plain:
            raise ModelError(f"{name}: {READS_NO_PARSE}")

    def parses(self, item: Item) -> bool:
        """Whether the model is told what the parser reads in the picture."""
        if self.processor and self.processor.plain:
            return False
        if self.chat or self.named_parser:
            return self.named_parser
        return not (self.processor.dataset_format and item.sketch is not None)

    def input(self, item: Item) -> str:
        """What the model is given, in words."""
        if self.processor and self.processor.brief:
            return BRIEF
        sees = self.chat or self.processor.use_picture
        given = "the picture and the question" if sees else "the question"
        if self.processor and self.processor.plain:
            return f"{given}, respelt and relettered by the model's processor"
        source = "parser's" if self.parses(item) else "set's own" if item.sketch is not None else ""
        told = "sketch" if self.chat or self.processor.use_sketch else "numbers"
        return f"{given}, with the {source} {told}" if source else given

    def beams(self, item: Item, figure: Figure | None) -> list[Record]:
        from geotrace.proposer import beams, propose
        from geotrace.solver.proposals.grammar import ProgramGrammar

        picture = item.picture() if item.picture else None
        if self.chat:
            return self._chat_beams(item, picture, figure)
        poses = self.processor.plain or self.parses(item)
        if self.processor.brief or (poses and not item.wants_proof):
            found = propose(picture, worded(item), figure, geox=(self.model, self.processor))
            return [{"program": program, "numbers": list(numbers)} for program, numbers in found]
        batch = self.processor(picture, item.question, figure.caption if figure else item.sketch)
        grammar = None if item.wants_proof else ProgramGrammar(list(map(str, item.numbers)))
        return [{"program": text} for text in beams(self.model, self.processor, batch, grammar)]

    def _chat_beams(self, item: Item, picture: Any, figure: Figure | None) -> list[Record]:
        from geotrace.dataset_builders.geox.native import posed_as
        from geotrace.language.posing import pose
        from geotrace.metrics.replies import final_part, program_in, stated_answer
        from geotrace.proposer import BEAMS, sketch_and_numbers

        assert self.chat
        question, sketch, numbers = item.question, item.sketch, item.numbers
        if figure and item.wants_proof:
            sketch = figure.caption
        elif figure:
            question = worded(item)
            sketch, numbers = sketch_and_numbers(pose(figure, question), question)
        elif sketch is None:
            sketch, numbers = posed_as("geox-tuning", question, "", ())
        replies = self.chat.replies(
            [{"role": "user", "content": f"{question}\n{sketch or ''}".strip()}],
            picture,
            num_beams=BEAMS,
            num_return_sequences=BEAMS,
            max_new_tokens=self.chat.model.generation_config.max_new_tokens or MOST_TOKENS,
        )

        def beam(reply: str) -> Record:
            if program := final_part(reply) if item.wants_proof else program_in(reply):
                return {"program": program, "numbers": list(numbers)}
            return {"answer": stated_answer(reply), "reply": reply}

        return [beam(reply) for reply in replies]


def worded(item: Item) -> str:
    """The question with its numbers, where the set writes N_0 for the first of them."""
    values = {f"N_{index}": str(number) for index, number in enumerate(item.numbers)}
    return re.sub(r"\bN_\d+", lambda name: values.get(name[0], name[0]), item.question)
