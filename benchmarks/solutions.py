"""Measure solutions as they would be handed out: their steps, proofs, false claims and variants.

    python benchmarks/solutions.py steps PROBLEMS.jsonl --set school
    python benchmarks/solutions.py proofs PROBLEMS.jsonl --set proofs
    python benchmarks/solutions.py spoiled PROBLEMS.jsonl --set proofs
    python benchmarks/solutions.py variants PROBLEMS.jsonl --set school
    python benchmarks/solutions.py draw PROBLEMS.jsonl --seed 2 -o FOLDER

A row has a `question`, an `image` or null, and for `steps` an `answer` and perhaps a `tolerance`.
Only totals are printed. `draw` writes 50 right solutions, to be marked by marking_guide.md.
"""

from __future__ import annotations

import argparse
import itertools
import random
import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

import geotrace
from geotrace.algebra.expression import Expression, Measure, Part, number, substitute
from geotrace.exports.raster import png_bytes
from geotrace.figure.facts import Fact, Relation, parts_of, with_sides
from geotrace.figure.files import read_records, write_whole
from geotrace.figure.problem import Problem
from geotrace.language.posing import pose
from geotrace.reading import shown
from geotrace.solver.checking.check import holds
from geotrace.solver.construction.sketching import missing_points
from geotrace.solver.derivation.printing import cited
from geotrace.solver.resolving.lowering import resolve
from geotrace.solver.solution import Solution
from geotrace.solver.solve import solve_problem

MOST_STEPS, DRAWN = 6, 50
SPOILED, SPOILED_EACH = 100, 3
# A claim holds in a picture that is drawn to scale within the first share, and clearly fails
# beyond the second.
AS_DRAWN, CLEARLY_FALSE = 0.04, 0.1

Row = dict[str, Any]


def steps(rows: list[Row]) -> Iterator[str]:
    """For each right answer, whether its steps are derived, few, in capitals and well cited."""
    for row in rows:
        solution = geotrace.solve(row["image"], row["question"])
        if not is_right(solution, row):
            continue
        text = " ".join(map(str, solution.steps))
        coined = set(re.findall(r"[A-Z]\d+", text)) - set(re.findall(r"[A-Z]\d+", row["question"]))
        numbered = list(enumerate(solution.steps, 1))
        faults = {
            "not derived": solution.program is None,
            f"over {MOST_STEPS} steps": len(solution.steps) > MOST_STEPS,
            "coined names": coined,
            "a wrong citation": any(not 0 < n < own for own, s in numbered for n in cited(s)),
        }
        yield next((fault for fault, found in faults.items() if found), "short and sound")


def is_right(solution: Solution, row: Row) -> bool:
    if (key := row.get("answer")) is None:
        return solution.status == "proved"
    allowed = row.get("tolerance") or 0.005 * abs(key)
    return solution.answer is not None and abs(solution.answer - key) <= allowed


def draw(rows: list[Row], seed: int, folder: Path) -> Iterator[str]:
    """Write right solutions, drawn at random, with their pictures. Gives the set of each."""
    random.Random(seed).shuffle(rows)
    solved = ((row, geotrace.solve(row["image"], row["question"])) for row in rows)
    right = ((row, solution) for row, solution in solved if is_right(solution, row))
    lines = []
    for count, (row, solution) in enumerate(itertools.islice(right, DRAWN), 1):
        lines += [f"## {count}", "", row["question"], ""]
        pictures = {"question": row["image"] and png_bytes(shown(row["image"]))}
        for place, part in enumerate(solution.parts or (solution,), 1):
            pictures[f"figure-{place}"] = part.figure and part.figure.to_png(1.5)
            lines += [f"**{part.labelled_headline}** {part.why}", ""]
            lines += [f"{n}. {s.statement} [{s.reason}]" for n, s in enumerate(part.steps, 1)]
        for name, content in pictures.items():
            if content:
                write_whole(folder / f"{count}-{name}.png", content)
                lines += ["", f"![{name}]({count}-{name}.png)"]
        lines.append("")
        yield row.get("set", "drawn")
    write_whole(folder / "solutions.md", "\n".join(lines))


def variants(rows: list[Row]) -> Iterator[str]:
    """For each verified problem with a picture, how many of three variants solve from their own."""
    for row in rows:
        if not row["image"] or geotrace.solve(row["image"], row["question"]).status != "verified":
            continue
        try:
            found = geotrace.vary(row["image"], row["question"], count=3)
        except geotrace.GeotraceError as error:
            yield str(error)
            continue
        solved = [
            is_right(geotrace.solve(v.figure.to_png(), v.question), {"answer": v.solution.answer})
            for v in found
            if v.figure
        ]
        yield f"{sum(solved)} variants"


def proofs(rows: list[Row]) -> Iterator[str]:
    return (geotrace.solve(row["image"], row["question"]).status for row in rows)


def spoiled(rows: list[Row]) -> Iterator[str]:
    """The statuses of claims that were made false by changing letters, as the picture shows."""
    rng, false = random.Random(0), []
    for row in rows:
        problem = pose(geotrace.parse(row["image"]), row["question"])
        if len(problem.claims) != 1 or missing_points(problem):
            continue
        drawn = resolve(replace(problem, goal=number(1)))
        stated = [*problem.claims, *(g.fact for g in problem.facts if g.origin == "question")]
        if all(holds(fact, drawn, AS_DRAWN) for fact in stated):
            changed = dict.fromkeys(_changed(problem, rng) for _ in range(10 * SPOILED_EACH))
            claims = [claim for claim in changed if not holds(claim, drawn, CLEARLY_FALSE)]
            false += [replace(problem, claims=(claim,)) for claim in claims[:SPOILED_EACH]]
    return (
        solve_problem(problem).status for problem in rng.sample(false, min(SPOILED, len(false)))
    )


def _changed(problem: Problem, rng: random.Random) -> Fact:
    """The claim with two letters of one of its parts swapped, or one replaced."""
    claim = problem.claims[0]
    old = rng.choice(list(parts_of(claim)))
    first = rng.choice(old.names)
    second = rng.choice(sorted(problem.points.keys() - problem.unlabelled - {first}))
    new = Part(old.kind, tuple({first: second, second: first}.get(n, n) for n in old.names))

    def within(leaf: Expression) -> Expression:
        return (
            replace(leaf, args=(new,)) if isinstance(leaf, Measure) and old in leaf.args else leaf
        )

    if isinstance(claim, Relation):
        return replace(claim, args=tuple(new if part == old else part for part in claim.args))
    return with_sides(claim, lambda side: substitute(side, within))


def load_rows(path: Path) -> Iterator[Row]:
    for _, row in read_records(path):
        if isinstance(row, Exception):
            raise SystemExit(str(row))
        yield row | {"image": row.get("image") and path.parent / row["image"]}


def main() -> None:
    measures: dict[str, Callable[[list[Row]], Iterator[str]]] = {
        "steps": steps,
        "proofs": proofs,
        "spoiled": spoiled,
        "variants": variants,
        "draw": lambda rows: draw(rows, arguments.seed, arguments.output),
    }
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("measure", choices=measures)
    parser.add_argument("problems", type=Path)
    parser.add_argument("--set", help="only the rows of this set")
    parser.add_argument("--seed", type=int, default=0, help="of the draw")
    parser.add_argument("-o", "--output", type=Path, default="marking", help="for the draw")
    arguments = parser.parse_args()
    rows = [row for row in load_rows(arguments.problems) if arguments.set in (None, row.get("set"))]
    counts = Counter(measures[arguments.measure](rows))
    for outcome, count in counts.most_common():
        print(f"{outcome}: {count} of {counts.total()} ({count / counts.total():.1%})")


if __name__ == "__main__":
    main()
