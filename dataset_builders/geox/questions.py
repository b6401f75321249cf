"""The question set: problems whose numbers are all in their words, worded in many ways."""

from __future__ import annotations

import itertools
from collections.abc import Iterator, Mapping
from functools import lru_cache, partial
from pathlib import Path
from random import Random

from geotrace.dataset_builders.geox import examples
from geotrace.dataset_builders.geox.examples import ProgramExample
from geotrace.dataset_builders.geox.formulas import ProgramFormula, renumbered, shortened
from geotrace.dataset_builders.geox.real import RealProblem, real_problems
from geotrace.dataset_builders.geox.rows import Row, blank, conversation, proof_row, stored
from geotrace.dataset_builders.geox.styles import STYLES, word_question
from geotrace.dataset_builders.geox.translated import translate
from geotrace.dataset_builders.shards import Subset, split_sizes, write_dataset
from geotrace.errors import DataError
from geotrace.processing.geox.numbers import numbers_in
from geotrace.solver.proposals.grammar import ProgramGrammar

DEFAULT_SIZE = 1500
# The wordings of a published problem, and of each problem that is made out of it; and the most
# rows that they may come to.
WORDINGS, VARIANT_WORDINGS, SLOTS = 14, 3, 40
# The share of wordings that are in GeoQA's English.
TRANSLATED = 0.85
# Seconds for one construction or derivation. Another goal gets this share of them.
TIME_LIMIT, OTHER_GOAL_SHARE = 0.4, 0.25
DESCRIPTION = """
Geometry questions with programs, written by `geotrace build questions`. FormalGeo7k's problems
stand in their own English and in generated rewordings, most of them in the manner of GeoQA's
machine translation; `variant` tells a problem as published from those made out of it. `numbers` are
the question's own, in order, and `program` executes on them to `answer`. The rows whose `source` is
`generated` are proofs in UniGeo's language. Seed: {seed}.
"""


def build_questions(
    folder: str | Path,
    size: int = DEFAULT_SIZE,
    seed: int = 0,
    *,
    data: str | Path | None = None,
    time_limit: float = TIME_LIMIT,
    workers: int = 1,
    overwrite: bool = False,
) -> None:
    """Write `size` generated proofs, and the wordings of FormalGeo7k's problems in `data`."""
    from datasets import Features, Image, List, Value

    if data is None or not _problems(str(data), "train"):
        raise DataError("questions are made from FormalGeo7k; name its folder with --data")
    text = Value("string")
    turns = List({"role": text, "content": text})
    features = Features(
        dict.fromkeys(("id", "source", "variant", "question", "sketch", "program"), text),
        image=Image(),
        prompt=turns,
        completion=turns,
        numbers=List(text),
        answer=Value("float64"),
    )
    proofs = split_sizes(size)
    splits = {s: n + _slots(s) * len(_problems(str(data), s)) for s, n in proofs.items()}
    write_dataset(
        folder,
        [Subset("default", features, splits, partial(_row, proofs, str(data), seed, time_limit))],
        title="Geometry questions",
        description=DESCRIPTION.format(seed=seed),
        settings={"seed": seed, "time_limit": time_limit},
        workers=workers,
        overwrite=overwrite,
    )


@lru_cache
def _problems(folder: str, split: str) -> list[RealProblem]:
    return [real for real in real_problems(folder, split) if real.name == "formalgeo"]


def _slots(split: str) -> int:
    return SLOTS if split == "train" else 2


def _row(
    proofs: Mapping[str, int], folder: str, seed: int, time_limit: float, split: str, index: int
) -> Row | None:
    if index < proofs[split]:
        row = proof_row(proofs, seed, split, index, sketched=False)
        return row | {"variant": "proof", "numbers": [], "answer": None}
    place, slot = divmod(index - proofs[split], _slots(split))
    rows = _real_rows(folder, seed, time_limit, split, place)
    return rows[slot] if slot < len(rows) else None


@lru_cache(maxsize=1)
def _real_rows(folder: str, seed: int, time_limit: float, split: str, place: int) -> list[Row]:
    real = _problems(folder, split)[place]
    worked = _worked(real, seed, time_limit)
    if not worked or (image := real.picture()) is None:
        return []
    picture, rng = stored(image), Random(f"wordings {seed} {real.id}")
    asked = [(worked[0], real.item.question)]
    asked += [(e, question) for e in worked for question in _wordings(e, rng)]
    posed = ((e, question, over_own_numbers(e, question)) for e, question in asked)
    usable = ((e, question, formula) for e, question, formula in posed if formula)
    return [
        conversation(picture if example.fits_picture else blank(), question, "", formula.program)
        | {"id": f"{real.id}-{i}", "source": real.source, "variant": example.variant}
        | {"numbers": list(formula.numbers), "answer": example.answer}
        for i, (example, question, formula) in enumerate(itertools.islice(usable, _slots(split)))
    ]


def _worked(real: RealProblem, seed: int, time_limit: float) -> list[ProgramExample]:
    """The problem with its program and, in training, those that are made out of it."""
    problem = real.problem() if real.item.answer is not None else None
    if not (original := problem and examples.work(problem, real.item.answer, time_limit)):
        return []
    worked = [original]
    if real.split == "train":
        worked += examples.reversals(original)
        rng = Random(f"variants {seed} {real.id}")
        for other in examples.other_goals(original, rng, OTHER_GOAL_SHARE * time_limit):
            worked += [other, *itertools.islice(examples.reversals(other), 1)]
    return worked


def _wordings(example: ProgramExample, rng: Random) -> Iterator[str]:
    problem = example.problem
    for _ in range(WORDINGS if example.variant == "original" else VARIANT_WORDINGS):
        if rng.random() < TRANSLATED:
            yield translate(problem, rng)
        else:
            facts, goal = [g.fact for g in problem.facts], problem.goal or example.resolved.goal
            yield word_question(facts, goal, rng.choice([*STYLES.values()]), rng)


def over_own_numbers(example: ProgramExample, question: str) -> ProgramFormula | None:
    """The example's program over the question's numbers, if it gives the answer on them."""
    numbers = numbers_in(question)
    if (formula := renumbered(example.formula, numbers)) is None:
        return None
    # Shortening also puts the steps in one order, whichever order the numbers come in.
    formula = _shortened(formula)
    right = examples.is_right(formula.value(), example.answer)
    return formula if right and ProgramGrammar(numbers).admits(formula.program) else None


_shortened = lru_cache(maxsize=256)(shortened)
