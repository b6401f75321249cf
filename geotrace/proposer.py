"""GeoX as `solve` uses it: a picture and a question in, up to ten well-formed programs out."""

from __future__ import annotations

import functools
import os
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from geotrace import checkpoints
from geotrace.errors import ModelError
from geotrace.figure.figure import Figure
from geotrace.language.posing import pose
from geotrace.solver.proposals.grammar import MOST_WORDS, ProgramGrammar
from geotrace.solver.proposals.posing import abridge, abridge_unresolved
from geotrace.solver.proposals.wording import sketch_of
from geotrace.solver.resolving import Unresolved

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
    a loaded model and processor, in place of the shipped one. Without `even_unresolved` there are
    no programs for a question whose goal cannot be found in the figure.
    """
    model, processor = find_geox(geox)
    problem = pose(figure, question, facts)
    try:
        posed = abridge(problem)
    except Unresolved:
        if not even_unresolved:
            return []
        posed = abridge_unresolved(problem)
    if not processor.brief:
        worded = " ".join([question, *(f"{g.fact}." for g in problem.facts if g.origin == "user")])
        batch = processor(image, worded, sketch_of(problem, posed.numbers))
        grammar = ProgramGrammar(posed.numbers)
        return [(program, posed.numbers) for program in beams(model, processor, batch, grammar)]
    batch = processor(image, posed.brief if processor.use_sketch else posed.unsketched)
    programs = beams(model, processor, batch, ProgramGrammar(posed.numbers, posed.letters))
    return [(posed.in_own_letters(program), posed.numbers) for program in programs]


def beams(model: Any, processor: Any, batch: Any, grammar: ProgramGrammar) -> list[str]:
    """Search for the likeliest programs of the grammar, for a batch of one problem."""
    from geotrace.processing.geox.constraint import GrammarConstraint

    end = processor.tokenizer.eos_token_id
    constraint = GrammarConstraint(grammar, processor.spell, end)
    pieces = max(1, len(processor.spell("gougu_minus")))
    replies = model.generate(
        **batch.to(model.device),
        logits_processor=[constraint],
        num_beams=BEAMS,
        num_return_sequences=BEAMS,
        do_sample=False,
        length_penalty=0.0,
        max_new_tokens=MOST_WORDS * pieces + 1,
        eos_token_id=end,
        pad_token_id=processor.pad_token_id,
    )
    ended = [tuple(reply[: reply.index(end)]) for reply in replies.tolist() if end in reply]
    texts = (processor.tokenizer.decode(tokens) for tokens in ended if constraint.is_whole(tokens))
    return list(dict.fromkeys(" ".join(text.split()) for text in texts))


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
