import json
import os
import re
from pathlib import Path

import pytest

from geotrace.solver.programs import elements_of, execute, read_proof

# A word of a PGPS9K question that is a value: it has a digit and is no unit, or is a lone
# letter after "=".
VALUE = re.compile(
    r"(?<!\\angle )(?<!\S)(?![a-z]*m\^)(?:\S*\d\S*?|(?<== )[a-z](?! \\))(?=[.,?]?(?:\s|$))"
)


def problems(name):
    path = Path(os.environ.get("GEOTRACE_DATA", "")) / "programs" / f"{name}.json"
    if not path.is_file():
        pytest.skip(f"set GEOTRACE_DATA to a folder with programs/{name}.json")
    return json.loads(path.read_text(encoding="utf-8")).values()


def numbers_of(problem):
    sides = [clause.rpartition("=")[2] for clause in problem["parsing_sem_seqs"] if "=" in clause]
    drawn = [side for side in sides if not re.search(r"[A-Z]|\\angle", side)]
    return VALUE.findall(problem["text"]) + drawn


def test_every_unigeo_program_gives_its_answer():
    gold = problems("unigeo_calculation")
    answers = [execute(problem["program"], problem["numbers"]).value for problem in gold]
    keys = [problem["choice_numbers"][problem["label"]] for problem in gold]
    assert len(keys) == 369
    assert answers == pytest.approx(keys, abs=0.001)


def test_every_pgps9k_program_gives_its_answer():
    gold = problems("pgps9k")
    answers = [execute(problem["expression"], numbers_of(problem)).value for problem in gold]
    assert len(answers) == 458
    assert answers == pytest.approx([float(problem["answer"]) for problem in gold], abs=0.005)


def test_every_unigeo_proof_is_read():
    for problem in problems("unigeo_proving"):
        proof = read_proof(problem["program"], elements_of(problem["problem"]))
        assert len(proof.steps) == problem["program"].count("R_")
