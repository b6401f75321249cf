import signal
import subprocess
import sys
from functools import partial

import pytest
from datasets import Features, Value, load_dataset
from PIL import Image

from geotrace.cli.main import main
from geotrace.dataset_builders import shards
from geotrace.dataset_builders.builder import SubsetBuilder
from geotrace.dataset_builders.paper_figures import draw_paper_figure
from geotrace.dataset_builders.shards import Subset, write_dataset
from geotrace.dataset_builders.sp1 import build_sp1, sp1_subset
from geotrace.dataset_builders.textbook import draw_textbook
from geotrace.errors import DataError
from geotrace.figure.strokes import read_strokes


@pytest.fixture(autouse=True)
def small_shards(monkeypatch):
    monkeypatch.setattr(shards, "SHARD_ROWS", 4)


@pytest.fixture
def load(tmp_path):
    return lambda folder, *name, **options: load_dataset(
        str(folder), *name, cache_dir=tmp_path / "cache", **options
    )


def contents(folder):
    return {p.relative_to(folder): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


def write(folder, row, seed=0, **options):
    subset = Subset("numbers", Features(n=Value("int64")), {"train": 10}, row)
    write_dataset(folder, [subset], title="T", description="", settings={"seed": seed}, **options)


def numbered(start, split, index):
    return {"n": start + index}


def test_sp1_loads_with_typed_features_and_splits_that_share_nothing(tmp_path, load):
    assert main(["build", "sp1", "-o", str(tmp_path / "sp1"), "--size", "7", "--seed", "2"]) == 0
    paper = load(tmp_path / "sp1")
    assert {split: len(rows) for split, rows in paper.items()} == {
        "train": 5,
        "validation": 1,
        "test": 1,
    }
    rows = [row for split in paper.values() for row in split]
    assert len({str(row["segments"]) for row in rows}) == 7
    assert rows[0]["image"].tobytes() == draw_paper_figure(2, 0).image.tobytes()
    for row in rows:
        trace = read_strokes(row["completion"][0]["content"], row["image"].size)
        ends = [value for line in trace.segments for value in (*line.start, *line.end)]
        assert ends == pytest.approx(sum(row["segments"], []), abs=0.5)
    first = next(iter(load(tmp_path / "sp1", "textbook", split="test", streaming=True)))
    assert first["id"] == "textbook-2-6" and isinstance(first["image"], Image.Image)


def test_sp1_is_also_a_datasets_builder(tmp_path):
    builder = SubsetBuilder(sp1_subset("textbook", 4, seed=2), cache_dir=str(tmp_path))
    builder.download_and_prepare()
    (row,) = builder.as_dataset("test")
    assert row["image"].tobytes() == draw_textbook(2, 3).image.tobytes()
    other = SubsetBuilder(sp1_subset("textbook", 4, seed=3), cache_dir=str(tmp_path))
    assert other.cache_dir != builder.cache_dir
    assert next(iter(other.as_streaming_dataset("train")))["id"] == "textbook-3-0"


def test_workers_change_no_byte(tmp_path):
    for workers in (1, 2):
        build_sp1(tmp_path / str(workers), 7, configurations=["textbook"], workers=workers)
    assert contents(tmp_path / "1") == contents(tmp_path / "2")


KILLED = """
import os, signal, sys
from datasets import Features, Value
from geotrace.dataset_builders import shards
shards.SHARD_ROWS = 4
row = lambda split, index: {"n": index} if index < 6 else os.kill(os.getpid(), signal.SIGKILL)
subset = shards.Subset("numbers", Features(n=Value("int64")), {"train": 10}, row)
shards.write_dataset(sys.argv[1], [subset], title="T", description="", settings={"seed": 0})
"""


def test_a_killed_build_does_not_load_and_goes_on_where_it_stopped(tmp_path, load):
    killed = tmp_path / "killed"
    assert subprocess.run([sys.executable, "-c", KILLED, killed]).returncode == -signal.SIGKILL
    with pytest.raises(FileNotFoundError):
        load(killed)
    made = []
    write(killed, lambda split, index: made.append(index) or {"n": index})
    assert made == [4, 5, 6, 7, 8, 9]
    write(tmp_path / "whole", partial(numbered, 0))
    assert contents(killed) == contents(tmp_path / "whole")


def test_a_finished_build_is_kept_and_a_lost_shard_is_made_again(tmp_path):
    write(tmp_path, partial(numbered, 0))
    before = contents(tmp_path)
    write(tmp_path, partial(numbered, 100))
    assert contents(tmp_path) == before
    next(tmp_path.rglob("*.parquet")).unlink()
    write(tmp_path, partial(numbered, 0))
    assert contents(tmp_path) == before


def test_other_settings_need_overwrite(tmp_path, load):
    folder = tmp_path / "set"
    write(folder, partial(numbered, 0))
    with pytest.raises(DataError, match="other settings"):
        write(folder, partial(numbered, 100), seed=1)
    write(folder, partial(numbered, 100), seed=1, overwrite=True)
    assert list(load(folder, split="train")["n"]) == list(range(100, 110))


def test_a_folder_of_other_files_is_never_touched(tmp_path):
    (tmp_path / "README.md").write_text("mine")
    with pytest.raises(DataError, match="holds other files"):
        write(tmp_path, partial(numbered, 0), overwrite=True)
    assert list(contents(tmp_path).values()) == [b"mine"]


def test_rows_may_be_left_out_even_a_whole_shard_of_them(tmp_path, load):
    write(tmp_path / "set", lambda split, index: {"n": index} if index > 6 else None)
    assert list(load(tmp_path / "set", split="train")["n"]) == [7, 8, 9]


@pytest.mark.parametrize(
    ("flags", "cause"),
    [(["--size", "0"], "above 0"), (["--configurations", "x"], "no configuration x")]
    + [(["--data", "."], "does not apply")],
)
def test_bad_options_get_one_line_and_write_nothing(tmp_path, capsys, flags, cause):
    assert main(["build", "sp1", "-o", str(tmp_path / "set"), *flags]) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert cause in line and not (tmp_path / "set").exists()


def test_a_folder_that_is_built_again_loads_its_new_rows(tmp_path, load):
    for start in (0, 100):
        write(tmp_path / "set", partial(numbered, start), seed=start, overwrite=True)
        assert load(tmp_path / "set")["train"][0] == {"n": start}
