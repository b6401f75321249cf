"""GeoX as `solve` uses it: a picture and a question in, up to ten well-formed programs out."""

from __future__ import annotations

import functools
import os
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from geotrace import checkpoints
from geotrace.errors import ModelError
from geotrace.figure.drawing import Unresolved
from geotrace.figure.figure import Figure
from geotrace.figure.problem import Problem
from geotrace.language.posing import pose
from geotrace.solver.proposals.grammar import MOST_WORDS, ProgramGrammar
from geotrace.solver.proposals.posing import Posed, abridge, abridge_unresolved
from geotrace.solver.proposals.wording import caption_of, sketch_of

if TYPE_CHECKING:
    from PIL import Image

SHIPPED = Path(checkpoints.__file__).parent / "geox"
BEAMS = 10

GeoXSource = str | os.PathLike[str] | tuple[Any, Any] | None


def propose(
    image: Image.Image | None,
    question: str,
    figure: Figure | None,
    *,
    geox: GeoXSource = None,
    facts: Iterable[str] = (),
    even_unresolved: bool = True,
) -> list[tuple[str, tuple[str, ...]]]:
    """GeoX's programs, the likeliest first, each with the problem's numbers.

    `figure` is what was read from `image`, and `facts` correct it. `geox` is a folder, a Hub id or
    a loaded model and processor, in place of the shipped one. Without `even_unresolved` a model
    that reads briefs writes nothing for a question whose goal cannot be found in the figure.
    """
    model, processor = find_geox(geox)
    if processor.plain:
        worded = " ".join([*(f"{fact}." for fact in facts), question])
        if not (numbers := processor.numbers_in(worded)):
            return []  # They are in the picture, from which this model reads none.
        programs = beams(model, processor, processor(image, worded), ProgramGrammar(numbers))
        return [(program, numbers) for program in programs]
    problem = pose(figure, question, facts)
    if not processor.brief:
        worded = " ".join([question, *(f"{g.fact}." for g in problem.facts if g.origin == "user")])
        sketch, numbers = sketch_and_numbers(problem, worded, processor.dataset_format)
        programs = beams(
            model, processor, processor(image, worded, sketch), ProgramGrammar(numbers)
        )
        return [(program, numbers) for program in programs]
    if (posed := _posed(problem, even_unresolved)) is None:
        return []
    batch = processor(image, posed.brief if processor.use_sketch else posed.unsketched)
    programs = beams(model, processor, batch, ProgramGrammar(posed.numbers, posed.letters))
    return [(posed.in_own_letters(program), posed.numbers) for program in programs]


def sketch_and_numbers(
    problem: Problem, question: str, dataset_format: str | None = None
) -> tuple[str, tuple[str, ...]]:
    """The sketch for a model that reads the wording, and the numbers as its programs count them.

    Both are as in the model's training rows: those of `geotrace build programs`, or those of a
    published file of this format.
    """
    if dataset_format is None:
        numbers = (_posed(problem, False) or abridge_unresolved(problem)).numbers
        return sketch_of(problem, numbers), numbers
    from geotrace.dataset_builders.geox.native import posed_as

    facts = [str(given.fact) for given in problem.facts if given.origin == "picture"]
    return posed_as(dataset_format, question, caption_of(problem), facts)


def _posed(problem: Problem, even_unresolved: bool) -> Posed | None:
    try:
        return abridge(problem)
    except Unresolved:
        return abridge_unresolved(problem) if even_unresolved else None


def beams(model: Any, processor: Any, batch: Any, grammar: ProgramGrammar | None) -> list[str]:
    """Search for the likeliest replies to a batch of one problem, held to a grammar if given."""
    from geotrace.processing.geox.constraint import GrammarConstraint

    end = processor.tokenizer.eos_token_id
    constraints = [GrammarConstraint(grammar, processor.spell, end)] if grammar else []
    pieces = max(1, len(processor.spell("gougu_minus")))
    replies = model.generate(
        **batch.to(model.device),
        logits_processor=constraints,
        num_beams=BEAMS,
        num_return_sequences=BEAMS,
        do_sample=False,
        length_penalty=0.0,
        max_new_tokens=MOST_WORDS * pieces + 1,
        eos_token_id=end,
        pad_token_id=processor.pad_token_id,
        return_prompt=False,
    )
    ended = [tuple(reply[: reply.index(end)]) for reply in replies.tolist() if end in reply]
    whole = (tokens for tokens in ended if all(held.is_whole(tokens) for held in constraints))
    return list(dict.fromkeys(" ".join(processor.tokenizer.decode(t).split()) for t in whole))


def find_geox(geox: GeoXSource) -> tuple[Any, Any]:
    """The model and the processor that a folder, a Hub id, a loaded pair or None stands for."""
    return geox if isinstance(geox, tuple) else load_geox(os.fspath(geox) if geox else None)


@functools.lru_cache(maxsize=2)
def load_geox(name: str | None = None) -> tuple[Any, Any]:
    """The model and the processor of a folder or a Hub id, or the shipped ones."""
    if name is None and not (SHIPPED / "config.json").is_file():
        raise ModelError("no GeoX is installed with this geotrace; name one with --geox")

    import geotrace.auto_classes  # noqa: F401
    from geotrace.modeling.geox import GeoXForConditionalGeneration
    from geotrace.modeling.geox.loading import load, load_model
    from geotrace.processing.geox import GeoXProcessor

    name = name or str(SHIPPED)
    model = load_model(GeoXForConditionalGeneration, name)
    return model, load(GeoXProcessor.from_pretrained, name)
