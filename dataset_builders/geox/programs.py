"""The program set: questions about pictures, answered by programs, and UniGeo proofs."""

from __future__ import annotations

import itertools
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import lru_cache, partial
from pathlib import Path
from random import Random
from typing import Any

from PIL import Image

from geotrace.algebra.expression import Unknown, is_constant, walk
from geotrace.dataset_builders.geox import examples
from geotrace.dataset_builders.geox.examples import ProgramExample
from geotrace.dataset_builders.geox.real import real_problems
from geotrace.dataset_builders.geox.rows import Row, blank, conversation, proof_row, stored
from geotrace.dataset_builders.geox.styles import STYLES, word_question
from geotrace.dataset_builders.shards import Subset, overall_index, split_sizes, write_dataset
from geotrace.dataset_builders.textbook import draw_textbook
from geotrace.figure.facts import Equation, parts_of
from geotrace.language.pictured import problem_of
from geotrace.solver.proposals.wording import sketch_of

DEFAULT_SIZE = 2000
# The rows that one real problem may yield: itself, reworded, in outline, reversed, and with
# other goals.
VARIANTS = 12
# Seconds for one construction or derivation; a problem that takes longer is left out.
TIME_LIMIT = 10.0
# The figures that are tried for one generated row.
ATTEMPTS = 40
DESCRIPTION = """
Geometry problems with programs, written by `geotrace build programs`. Each `program` comes from
geotrace's derivation, is shortened where a chain of four steps computes the same, and executes on
`numbers` to the problem's known `answer`. `source` tells generated problems from those of
Geometry3K and FormalGeo7k, and `variant` tells a problem as published from those made out of it.
`brief` is the problem as the shipped GeoX reads it, and `solution` the derivation's steps.
The `proofs` configuration holds generated congruence and similarity proofs in UniGeo's language.
`image`, `prompt` and `completion` are what TRL's `SFTTrainer` takes. Seed: {seed}.
"""


def build_programs(
    folder: str | Path,
    size: int = DEFAULT_SIZE,
    seed: int = 0,
    *,
    data: str | Path | None = None,
    time_limit: float = TIME_LIMIT,
    workers: int = 1,
    overwrite: bool = False,
) -> None:
    """Write `size` generated problems and proofs, and those of the public sets in `data`."""
    from datasets import Features, List, Value
    from datasets import Image as Picture

    text = Value("string")
    turns = List({"role": text, "content": text})
    shared = dict.fromkeys(("id", "source", "question", "sketch", "program"), text)
    shared |= {"image": Picture(), "prompt": turns, "completion": turns}
    own = dict.fromkeys(("variant", "solution", "brief", "unsketched_brief", "brief_program"), text)
    features = Features(shared | own | {"numbers": List(text), "answer": Value("float64")})
    public, generated = None if data is None else str(data), split_sizes(size)
    splits = {s: n + _slots(s) * len(real_problems(public, s)) for s, n in generated.items()}
    write_dataset(
        folder,
        [
            Subset("default", features, splits, partial(_row, generated, public, seed, time_limit)),
            Subset("proofs", Features(shared), generated, partial(proof_row, generated, seed)),
        ],
        title="Geometry programs",
        description=DESCRIPTION.format(seed=seed),
        settings={"seed": seed, "real": bool(data), "time_limit": time_limit},
        workers=workers,
        overwrite=overwrite,
    )


def _generated_example(
    seed: int, number: int, time_limit: float
) -> tuple[ProgramExample, Image.Image] | None:
    """A question about a generated figure: it asks for one of its unknowns."""
    rng = Random(f"problem {seed} {number}")
    for attempt in range(ATTEMPTS):
        # Even figures are the textbook ones, which carry measures.
        sample = draw_textbook(seed, 2 * number + ((attempt + 1) << 40))
        problem = problem_of(sample.figure)
        equations = [given.fact for given in problem.facts if isinstance(given.fact, Equation)]
        nodes = (node for fact in equations for node in walk(fact.right))
        unknowns = list(dict.fromkeys(node for node in nodes if isinstance(node, Unknown)))
        if not unknowns or not any(is_constant(fact.right) for fact in equations):
            continue
        example = examples.work(replace(problem, goal=rng.choice(unknowns)), None, time_limit)
        if example and example.formula.used:
            return example, sample.image
    return None


def _slots(split: str) -> int:
    return VARIANTS if split == "train" else 1


def _row(
    generated: Mapping[str, int],
    folder: str | None,
    seed: int,
    time_limit: float,
    split: str,
    index: int,
) -> Row | None:
    if index >= generated[split]:
        place, slot = divmod(index - generated[split], _slots(split))
        rows = _real_rows(folder, seed, time_limit, split, place)
        return rows[slot] if slot < len(rows) else None
    return generated_row(seed, overall_index(generated, split, index), time_limit)


def generated_row(seed: int, number: int, time_limit: float = TIME_LIMIT) -> Row | None:
    """A generated problem, with some of its picture's facts told in the question."""
    if (found := _generated_example(seed, number, time_limit)) is None:
        return None
    example, image = found
    rng = Random(f"wording {seed} {number}")
    retold = [replace(g, origin=rng.choice(("picture", "question"))) for g in example.problem.facts]
    if all(_is_lettered(given.fact, example) for given in retold):
        example = replace(example, problem=replace(example.problem, facts=tuple(retold)))
    row = _example_row(example, _worded(example, rng), stored(image))
    return row | {"id": f"generated-{seed}-{number}", "source": "generated"}


@lru_cache(maxsize=1)
def _real_rows(
    folder: str | None, seed: int, time_limit: float, split: str, place: int
) -> list[Row]:
    real = real_problems(folder, split)[place]
    problem = real.problem() if real.item.answer is not None else None
    original = problem and examples.work(problem, real.item.answer, time_limit)
    if not original or (image := real.picture()) is None:
        return []
    picture, rng = stored(image), Random(f"variants {seed} {real.id}")
    rows = [_example_row(original, real.item.question, picture)]
    if split == "train":
        made = _variants(original, rng, time_limit)
        for example in itertools.islice(made, VARIANTS - 1):
            shown = picture if example.fits_picture else blank()
            rows.append(_example_row(example, _worded(example, rng), shown))
    return [row | {"id": f"{real.id}-{i}", "source": real.source} for i, row in enumerate(rows)]


def _variants(original: ProgramExample, rng: Random, time_limit: float) -> Iterator[ProgramExample]:
    yield replace(original, variant="reworded")
    yield from filter(None, [examples.in_outline(original)])
    yield from examples.reversals(original)
    for other in examples.other_goals(original, rng, time_limit):
        yield other
        yield from itertools.islice(examples.reversals(other), 1)


def _is_lettered(fact: Any, example: ProgramExample) -> bool:
    names = {name for part in parts_of(fact) for name in part.names}
    return not names & example.problem.unlabelled


def _worded(example: ProgramExample, rng: Random) -> str:
    problem = example.problem
    facts = [given.fact for given in problem.facts if given.origin == "question"]
    style = rng.choice([*STYLES.values()])
    return word_question(facts, problem.goal or example.resolved.goal, style, rng)


def _example_row(example: ProgramExample, question: str, picture: Row) -> Row:
    posed = example.posed
    sketch = sketch_of(example.problem, posed.numbers)
    return conversation(picture, question, sketch, example.program) | {
        "variant": example.variant,
        "numbers": list(posed.numbers),
        "answer": example.answer,
        "solution": "\n".join(f"{step.statement} ({step.reason})" for step in example.steps),
        "brief": posed.brief,
        "unsketched_brief": posed.unsketched,
        "brief_program": posed.in_brief_letters(example.program),
    }
