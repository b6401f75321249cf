"""A corpus of geometry text for Geo-LLM: theorems, worked problems and proofs."""

from __future__ import annotations

from collections.abc import Mapping
from functools import lru_cache, partial
from pathlib import Path
from random import Random
from typing import Any

from pyarrow import parquet

from geotrace.dataset_builders.geox.programs import DEFAULT_SIZE, generated_row
from geotrace.dataset_builders.geox.proofs import generate_proof
from geotrace.dataset_builders.shards import Subset, overall_index, split_sizes, write_dataset
from geotrace.errors import DataError
from geotrace.solver.derivation.theorems import ADVANCED, COMPARING, ELEMENTARY, TRIGONOMETRIC
from geotrace.solver.programs import elements_of, read_proof

Row = dict[str, Any]
THEOREMS = (*ELEMENTARY, *COMPARING, *TRIGONOMETRIC, *ADVANCED)
COLUMNS = ["question", "sketch", "solution", "program", "brief", "brief_program"]
DESCRIPTION = """
Geometry text, written by `geotrace build corpus`. By `source`, a `text` is a theorem of geotrace's
derivation, a problem with its worked solution, a two-column proof, or a problem's brief with its
program. Seed: {seed}.
"""


def build_corpus(
    folder: str | Path,
    size: int = DEFAULT_SIZE,
    seed: int = 0,
    *,
    data: str | Path | None = None,
    workers: int = 1,
    overwrite: bool = False,
) -> None:
    """Write the theorems and `size` generated texts. `data`, a folder from
    `geotrace build programs`, adds its problems."""
    from datasets import Features, Value

    programs, generated = None if data is None else str(data), split_sizes(size)
    splits = {split: count + len(_ready(programs, split)) for split, count in generated.items()}
    features = Features(source=Value("string"), text=Value("string"))
    write_dataset(
        folder,
        [Subset("default", features, splits, partial(_row, generated, programs, seed))],
        title="Geometry corpus",
        description=DESCRIPTION.format(seed=seed),
        settings={"seed": seed, "programs": bool(data)},
        workers=workers,
        overwrite=overwrite,
    )


def _row(
    generated: Mapping[str, int], programs: str | None, seed: int, split: str, index: int
) -> Row | None:
    if index >= generated[split]:
        return _ready(programs, split)[index - generated[split]]
    number = overall_index(generated, split, index)
    if number % 3 == 2:
        _, question, program = generate_proof(Random(f"proof {seed} {number}"))
        proof = read_proof(program, elements_of(question))
        steps = "\n".join(f"{step.statement} ({step.reason})" for step in proof.steps)
        return {"source": "proof", "text": f"{question}\n{steps}\nProgram: {program}"}
    problem = generated_row(seed, number)
    return problem and (_solution, _brief)[number % 3](problem)


@lru_cache
def _ready(programs: str | None, split: str) -> list[Row]:
    """The texts that need no generating."""
    rows = []
    for theorem in THEOREMS if split == "train" else ():
        condition = f"if {theorem.given}, then " if theorem.given else ""
        text = f"{theorem.name}: {condition}{theorem.gives}."
        rows.append({"source": "theorem", "text": text.replace("{", "").replace("}", "")})
    for problem in _problems(programs, split) if programs else ():
        rows += [_brief(problem), *([_solution(problem)] if problem["solution"] else [])]
    return rows


def _problems(folder: str, split: str) -> list[Row]:
    shards = sorted(Path(folder).glob("data/default/*.parquet"))
    if not shards or not set(COLUMNS) <= set(parquet.read_schema(shards[0]).names):
        raise DataError(
            f"{folder}: for the corpus, --data is a folder of `geotrace build programs`"
        )
    mine = (shard for shard in shards if shard.name.startswith(split))
    return [row for shard in mine for row in parquet.read_table(shard, columns=COLUMNS).to_pylist()]


def _solution(problem: Row) -> Row:
    text = "{question}\n{sketch}\n{solution}\nProgram: {program}".format_map(problem)
    return {"source": "solution", "text": text}


def _brief(problem: Row) -> Row:
    return {"source": "brief", "text": "{brief}\nProgram: {brief_program}".format_map(problem)}
