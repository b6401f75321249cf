"""A batch in two processes prints what it does in one."""

import json
from pathlib import Path

import pytest

import geotrace
from geotrace.cli.main import main

EXAMPLES = Path(geotrace.example("tangent")[0]).parent


def both_ways(capfd, *command):
    runs = [(main([*command, "--jobs", jobs]), capfd.readouterr()) for jobs in ("1", "2")]
    assert runs[0] == runs[1]
    return runs[0][0], [json.loads(line) for line in runs[0][1].out.splitlines()]


def test_pictures_keep_their_order_and_a_bad_one_its_place(capfd):
    names = [str(EXAMPLES / f"{name}.png") for name in ("tangent", "missing", "isosceles")]
    status, rows = both_ways(capfd, "parse", *names)
    assert (status, ["error" in row for row in rows]) == (1, [False, True, False])


def test_problems_keep_their_order(capfd, tmp_path):
    lines = [json.dumps({"question": f"AB = {n} and BC = 3AB. Find BC."}) for n in range(1, 41)]
    (tmp_path / "batch.jsonl").write_text("\n".join([*lines, "not JSON"]))
    status, rows = both_ways(capfd, "solve", "--batch", str(tmp_path / "batch.jsonl"))
    assert (status, [row.get("answer") for row in rows]) == (1, [*range(3, 121, 3), None])


@pytest.mark.parametrize("jobs", ["0", "two", "5000"])
def test_a_senseless_count_is_refused(capfd, jobs):
    assert main(["parse", "a.png", "--jobs", jobs]) == 2
    assert "give 1 to 61 processes" in capfd.readouterr().err
