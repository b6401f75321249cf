"""The package's shape: who may import whom, what is packaged, and its examples in docstrings."""

import ast
import doctest
import importlib
import re
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
HOMES = PROJECT["tool"]["setuptools"]["package-dir"]
# Each source file and its module's name. The links in geotrace/ are not followed.
SOURCES = {
    path.relative_to(ROOT): ".".join(
        [package, *path.relative_to(ROOT / folder).with_suffix("").parts]
    ).removesuffix(".__init__")
    for package, folder in HOMES.items()
    for path in sorted((ROOT / folder).rglob("*.py"))
}
FOLDERS = {name.split(".")[1] for name in PROJECT["tool"]["setuptools"]["packages"][1:]} | {"api"}

LEARNING = {
    "algebra",
    "exports",
    "language",
    "figure",
    "solver",
    "metrics",
    "processing",
    "modeling",
    "perception",
    "dataset_builders",
}
# Anyone may import these, and `checkpoints` holds only data.
LEAVES = {"errors", "remote_code", "shipped"}
MAY_IMPORT = {
    "algebra": set(),
    "figure": {"algebra"},
    "exports": {"algebra", "figure", "solver"},
    "language": {"algebra", "figure"},
    "solver": {"algebra", "figure"},
    "metrics": {"algebra", "figure", "solver"},
    "processing": {"figure"},
    "modeling": {"figure"},
    "perception": {"algebra", "figure", "processing", "modeling"},
    "dataset_builders": LEARNING - {"metrics", "modeling"},
    "trainers": LEARNING | {"api"},
    "checkpoints": set(),
    "examples": {"figure"},
    "model_cards": LEARNING | {"trainers"},
    "api": LEARNING
    | {"trainers", "model_cards", "examples", "restating", "corrections", "variants"},
    "corrections": {"algebra", "figure", "language", "solver"},
    "variants": {"algebra", "figure", "language", "solver"},
    "restating": {"algebra", "figure", "language", "solver", "metrics", "api"},
    "spaces": {"api", "examples", "figure", "exports", "corrections"},
    "cli": FOLDERS,
}
# Ways into the package from outside: `python -m geotrace`, and a checkpoint's remote code.
ENTRIES = ("__main__.py", "geotrace_auto.py")
# The public methods of Figure and Solution that write files import the exports when called.
WRITERS = ("geotrace.figure.figure", "geotrace.solver.solution")
WITHOUT_TORCH = ("algebra", "figure", "exports", "language", "solver")


def folder_of(module):
    """A module's subpackage, or "api" for the public modules."""
    second = [*module.split("."), ""][1]
    return second if second in FOLDERS else "api"


def imports(path):
    for node in ast.walk(ast.parse((ROOT / path).read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".") for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, f"{path}: a relative import"
            yield from ([*node.module.split("."), alias.name] for alias in node.names)


@pytest.mark.parametrize("folder", sorted(FOLDERS))
def test_a_folder_imports_only_what_it_may(folder):
    allowed = MAY_IMPORT[folder] | LEAVES | {folder, "checkpoints"}
    faults = []
    for path in (
        path for path in SOURCES if folder_of(SOURCES[path]) == folder and path.name not in ENTRIES
    ):
        for top, *rest in imports(path):
            part = rest[0] if rest and rest[0] in FOLDERS | LEAVES else "api"
            needs_torch = top in ("torch", "transformers") and folder in WITHOUT_TORCH
            is_allowed = part in allowed or (part == "exports" and SOURCES[path] in WRITERS)
            if needs_torch or (top == "geotrace" and not is_allowed):
                faults.append(f"{path} imports {'.'.join([top, *rest])}")
    assert not faults


def test_no_circle_of_imports_passes_through_a_public_module():
    """Imports inside functions, and those for type checkers alone, count too."""
    modules = set(SOURCES.values())

    def module_of(parts):
        names = (".".join(parts[:count]) for count in range(len(parts), 0, -1))
        return next((name for name in names if name in modules), None)

    needs = {name: set(map(module_of, imports(path))) - {None} for path, name in SOURCES.items()}
    public = {name for name in modules if folder_of(name) == "api"}
    assert {"geotrace.hf", "geotrace.pipelines", "geotrace.proposer", "geotrace.solving"} < public
    for start in sorted(public):
        trails, seen = [[start]], set()
        for trail in trails:
            assert start not in needs[trail[-1]], " imports ".join([*trail, start])
            trails += [[*trail, name] for name in sorted(needs[trail[-1]] - seen)]
            seen |= needs[trail[-1]]


def test_solving_loads_no_exports():
    code = (
        "import sys, geotrace; assert geotrace.solve('In △ABC, AB = BC = CA. Find ∠A.').figure; "
        "assert 'geotrace.exports' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", code], check=True)


def test_no_class_name_is_defined_twice():
    homes = {}
    for path in SOURCES:
        for name in re.findall(r"^class (\w+)", (ROOT / path).read_text("utf-8"), re.MULTILINE):
            homes.setdefault(name, []).append(str(path))
    assert {name: paths for name, paths in homes.items() if len(paths) > 1} == {}


def test_every_subpackage_is_listed():
    found = {name for path, name in SOURCES.items() if path.name == "__init__.py"}
    assert found == set(PROJECT["tool"]["setuptools"]["packages"])


def test_every_library_that_is_imported_is_declared():
    project = PROJECT["project"]
    wanted = sum(project["optional-dependencies"].values(), project["dependencies"])
    declared = {re.match(r"[\w-]+", line)[0] for line in wanted}
    renamed = {"PIL": "pillow", "cv2": "opencv-python-headless", "yaml": "pyyaml"}
    renamed |= {"charset_normalizer": "charset-normalizer", "pi_heif": "pi-heif"}
    used = {top for path in SOURCES for top, *_ in imports(path)} - sys.stdlib_module_names
    assert {renamed.get(name, name) for name in used} - declared == set()


@pytest.mark.parametrize(
    "code, absent",
    [
        ("main(['--help'])", {"numpy", "torch", "PIL"}),
        ("[main([name, '--help']) for name in COMMANDS]", {"torch"}),
        ("main(['solve', 'AB = 2 and BC = 3AB. Find BC.'])", {"torch"}),
        ("main(['parse', 'missing.png'])", {"torch"}),
    ],
)
def test_heavy_libraries_are_loaded_only_when_needed(code, absent):
    script = (
        "import sys; from geotrace.cli.main import COMMANDS, main; "
        f"{code}; print('\\n', *sys.modules)"
    )
    printed = subprocess.check_output([sys.executable, "-c", script], encoding="utf-8")
    assert absent & set(printed.splitlines()[-1].split()) == set()


@pytest.mark.parametrize(
    "name", [name for p, name in SOURCES.items() if b">>> " in (ROOT / p).read_bytes()]
)
def test_the_examples_in_docstrings_hold(name):
    result = doctest.testmod(importlib.import_module(name), optionflags=doctest.ELLIPSIS)
    assert result.attempted and not result.failed
