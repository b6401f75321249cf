import json
import os
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from hub_stand_in import TOKEN, StandIn, Stored
from huggingface_hub import DatasetCard, ModelCard, constants

import geotrace
from geotrace.cli import release
from geotrace.figure.files import write_whole
from geotrace.model_cards import cards
from geotrace.model_cards.repos import space_repo
from geotrace.remote_code import CODE, remote_code_files

MODELS = cards.shipped_models()
RELEASE = ("release", "--namespace", "ada")
REFRESH = "out of date; run `make cards`"


@pytest.fixture
def hub(monkeypatch, tmp_path):
    server = StandIn()
    settings = {
        "ENDPOINT": server.url,
        "HF_HUB_DISABLE_XET": True,
        "HF_HUB_OFFLINE": False,
        "HF_TOKEN_PATH": str(tmp_path / "no token"),
    }
    for name, value in settings.items():
        monkeypatch.setattr(constants, name, value)
    monkeypatch.delenv("HUGGING_FACE_HUB_TOKEN", raising=False)
    monkeypatch.setenv("HF_TOKEN", TOKEN)
    monkeypatch.setattr(release, "SAMPLE_ROWS", 12)
    yield server
    server.shutdown()
    server.server_close()


def test_a_dry_run_needs_no_network_and_no_token(cli, hub, monkeypatch):
    monkeypatch.delenv("HF_TOKEN")
    status, out, _ = cli(*RELEASE, "--dry-run")
    assert (status, hub.requests) == (0, [])
    for line in (
        "model ada/geotrace-parser:",
        "dataset ada/geotrace-sp1:",
        "space ada/line_f1:",
        "space ada/geotrace:",
        "model.safetensors",
    ):
        assert line in out


@pytest.mark.parametrize(
    "token, namespace, cause",
    [
        ("", "ada", "no Hugging Face token"),
        ("hf_wrong", "ada", "refused the token"),
        (TOKEN, "eve", "may not write"),
    ],
)
def test_a_missing_or_refused_token_is_one_line(cli, hub, monkeypatch, token, namespace, cause):
    monkeypatch.setenv("HF_TOKEN", token)
    status, out, err = cli("release", "--namespace", namespace)
    assert (status, out, err.count("\n"), hub.repos) == (2, "", 1, {})
    assert cause in err and "hf_" not in err


def test_private_hides_a_repository_that_was_public_and_stale_files_go(cli, hub):
    space = hub.repos["space", "ada/geotrace"] = Stored(
        False, {"geotrace/old.py": b"", "mine.txt": b""}
    )
    assert cli(*RELEASE, "--private", "--only", "metrics", "space").status == 0
    assert len(hub.repos) == 4 and all(repo.private for repo in hub.repos.values())
    assert "mine.txt" in space.files and "geotrace/old.py" not in space.files


def test_a_built_set_replaces_a_sample_but_a_sample_replaces_nothing(cli, hub, tmp_path):
    for name in cards.DATASETS:
        hub.repos["dataset", f"ada/geotrace-{name}"] = Stored(False, {"data/old.parquet": b"old"})
    assert cli(*RELEASE, "--only", "datasets").status == 0
    assert not any(repo.commits for repo in hub.repos.values())
    cli("build", "sp1", "-o", tmp_path / "sp1", "--size", 3, "--configurations", "textbook")
    assert cli(*RELEASE, "--only", "datasets", "--datasets", tmp_path).status == 0
    files = hub.repos["dataset", "ada/geotrace-sp1"].files
    assert "data/old.parquet" not in files and b"| textbook | train | 1 |" in files["README.md"]


def test_an_interrupted_release_goes_on_and_everything_loads_back_by_id(cli, hub, tmp_path):
    hub.commits_left = 1
    status, _, err = cli(*RELEASE)
    assert status == 2 and "run it again" in err and TOKEN not in err
    hub.commits_left = float("inf")
    assert cli(*RELEASE).status == 0
    *others, app = (repo.commits for repo in hub.repos.values())
    assert others == [1] * (len(MODELS) + 3 + 3) and app > 1 and hub.largest_commit < 100

    hub.requests.clear()
    status, out, _ = cli(*RELEASE)
    assert status == 0 and "uploaded" not in out
    assert not [path for _, path in hub.requests if "/commit/" in path or path.startswith("/lfs/")]

    names = sorted(MODELS, key=lambda name: name != "parser")
    picture = geotrace.example().image
    script = [sys.executable, Path(__file__).with_name("load_back.py"), picture, tmp_path / "saved"]
    settings = {"HF_ENDPOINT": hub.url, "HF_HOME": str(tmp_path), "HF_HUB_DISABLE_XET": "1"}
    environment = {k: v for k, v in os.environ.items() if not k.endswith("_OFFLINE")} | settings
    ids = [f"ada/geotrace-{name}" for name in names]
    found = json.loads(subprocess.check_output([*script, *ids], cwd=tmp_path, env=environment))
    assert list(found["models"].values()) == pytest.approx([weight_sum(MODELS[n]) for n in names])
    assert found["caption"] == "Line A P Line O A Line O B P \\odot O lieson A B"
    assert all(found[name][0] == found[name][1] for name in cards.DATASETS)
    assert (found["f1"], found["metrics"]) == (1, ["caption_f1", "program_accuracy"])
    assert (tmp_path / "saved" / "geotrace_auto.py").read_text() == CODE


def weight_sum(folder):
    from transformers import AutoModel

    import geotrace.hf  # noqa: F401

    return sum(
        p.double().abs().sum().item() for p in AutoModel.from_pretrained(folder).parameters()
    )


def test_remote_code_says_when_the_package_is_missing(tmp_path):
    command = [sys.executable, "-S", "-I", MODELS["parser"] / "geotrace_auto.py"]
    assert (
        "needs the geotrace package"
        in subprocess.run(command, capture_output=True, text=True).stderr
    )


def test_a_card_s_results_are_the_measured_ones(tmp_path):
    folder = shutil.copytree(MODELS["parser"], tmp_path / "parser")
    result = {
        "task": "geometry-parsing",
        "dataset": "Set",
        "split": "test, unseen figures",
        "input": "the picture",
        "count": 40,
        "metric": "Line F1",
        "value": 12.5,
    }
    (folder / "results.json").write_text(json.dumps({"version": 1, "results": [result]}))
    card = ModelCard(cards.model_card(folder, "ada/parser"))
    (measured,) = card.data.eval_results
    assert (measured.metric_name, measured.metric_value) == ("Line F1", 12.5)
    assert (measured.dataset_name, measured.dataset_split) == (
        "Set (40 items of test, unseen figures; from the picture)",
        "test",
    )
    assert (
        "| Set, test, unseen figures | Line F1 | 12.5 %" in card.text
        and 'model="ada/parser"' in card.text
    )


def test_the_cards_and_the_remote_code_are_up_to_date():
    for name, text in cards.local_cards().items():
        assert (cards.TEMPLATES.parent / name).read_text("utf-8") == text, f"{name} is {REFRESH}"
        kind = DatasetCard if name.removesuffix(".md") in cards.DATASETS else ModelCard
        assert kind(text).data.license == "mit"
    for folder in MODELS.values():
        for name, content in remote_code_files(folder).items():
            assert (folder / name).read_bytes() == content, f"{folder / name} is {REFRESH}"


def test_the_space_holds_the_whole_package():
    root = Path(__file__).parents[2]
    homes = tomllib.loads((root / "pyproject.toml").read_text("utf-8"))["tool"]["setuptools"]
    wanted = {
        f"{package.replace('.', '/')}/{path.relative_to(root / folder).as_posix()}"
        for package, folder in homes["package-dir"].items()
        for path in (root / folder).rglob("[!.]*.*")
        if path.is_file() and path.suffix != ".pyc"
    }
    assert "geotrace/checkpoints/parser/config.json" in wanted
    assert {name for name in space_repo("ada").files if "/" in name} == wanted


def test_a_saved_copy_loads_where_geotrace_has_not_been_imported(tmp_path):
    from transformers import AutoModel, AutoProcessor

    import geotrace.hf

    for name in MODELS:
        for auto in (AutoProcessor, AutoModel):
            auto.from_pretrained(geotrace.checkpoint(name)).save_pretrained(tmp_path / name)
        for file, content in remote_code_files(tmp_path / name).items():
            assert (tmp_path / name / file).read_bytes() == content
    script = (
        "from transformers import AutoModelForImageTextToText as Model, AutoProcessor\n"
        "processor = AutoProcessor.from_pretrained('geox', trust_remote_code=True)\n"
        "print(Model.from_pretrained('geox', trust_remote_code=True).config.model_type)"
    )
    environment = os.environ | {"HF_HOME": str(tmp_path)}
    printed = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, env=environment)
    assert printed.split() == [b"geox"]


def test_an_unknown_model_or_metric_is_one_line():
    assert Path(geotrace.metric("line_f1"), "line_f1.py").is_file()
    with pytest.raises(geotrace.GeotraceError, match="no model '../examples'; it has .*parser"):
        geotrace.checkpoint("../examples")


def test_a_free_account_gets_all_but_the_app_and_can_ask_for_zero_gpu(cli, hub):
    hub.is_free_account = True
    status, _, err = cli(*RELEASE, "--only", "space", "metrics")
    assert (status, len(hub.repos), err.count("\n")) == (2, 3, 1)
    assert "paid plan" in err and "--hardware zero-a10g" in err
    assert cli(*RELEASE, "--only", "space", "--hardware", "zero-a10g").status == 0
    app = hub.repos["space", "ada/geotrace"]
    assert app.hardware == "zero-a10g" and b"@spaces.GPU" in app.files["app.py"]
    assert cli(*RELEASE, "--only", "space", "--hardware", "cpu-basic").status == 0
    assert app.hardware == "cpu-basic"
    assert "is one of" in cli(*RELEASE, "--hardware", "gpu").err


def test_a_set_that_is_half_uploaded_does_not_load(cli, hub, monkeypatch, tmp_path):
    import datasets

    def load():
        folder = tmp_path / f"copy-{hub.repos['dataset', 'ada/geotrace-sp1'].commits}"
        for name, content in hub.repos["dataset", "ada/geotrace-sp1"].files.items():
            write_whole(folder / name, content)
        return datasets.load_dataset(str(folder), cache_dir=tmp_path / "cache")

    monkeypatch.setattr("geotrace.model_cards.hub.MOST_FILES", 2)
    cli("build", "sp1", "-o", tmp_path / "sp1", "--size", 3, "--configurations", "textbook")
    words = (*RELEASE, "--only", "datasets", "--datasets", tmp_path)
    hub.commits_left = 1
    assert cli(*words).status == 2
    with pytest.raises(FileNotFoundError, match="unfinished"):
        load()
    hub.commits_left = float("inf")
    assert cli(*words).status == 0
    assert sum(load().num_rows.values()) == 3


def test_a_model_of_one_s_own_goes_alone_with_its_own_card(cli, hub, tmp_path):
    folder = shutil.copytree(MODELS["parser"], tmp_path / "my parser")
    for name in ("results.json", "training.json", "geotrace_auto.py"):
        (folder / name).unlink()
    write_whole(folder / "checkpoint-2" / "optimizer.pt", b"")
    write_whole(folder / "training_args.bin", b"")
    assert cli(*RELEASE, "--model", folder).status == 0
    assert list(hub.repos) == [("model", "ada/my-parser")]
    files = hub.repos["model", "ada/my-parser"].files
    assert {"model.safetensors", "geotrace_auto.py"} < files.keys()
    assert not [name for name in files if name.endswith((".pt", ".bin"))]
    assert b"No score has been recorded" in files["README.md"]
    assert b"Geometry3K" not in files["README.md"]
    assert "holds no model" in cli(*RELEASE, "--model", tmp_path).err
