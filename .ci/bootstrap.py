"""Make a virtual environment and install into it, with a CPU build of torch where there is no GPU.

usage: python3 .ci/bootstrap.py FOLDER PIP_INSTALL_ARGUMENT...
"""

from __future__ import annotations

import shutil
import subprocess
import sys
from pathlib import Path

OLDEST_PYTHON = (3, 11)
TESTED_TORCH = "2.13.0"
# On Linux, PyPI's torch brings several gigabytes of CUDA. These are tried in order instead.
CPU_BUILDS = (
    [f"torch=={TESTED_TORCH}+cpu"],  # from a mirror or a folder that pip is already set up with
    ["--index-url", "https://download.pytorch.org/whl/cpu", "torch"],
)


def succeeds(*command: str | Path) -> bool:
    return subprocess.run(command, capture_output=True).returncode == 0


def has_gpu() -> bool:
    return shutil.which("nvidia-smi") is not None and succeeds("nvidia-smi", "-L")


def main(folder: Path, requirements: list[str]) -> None:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit("geotrace needs Python 3.11 or later; name one, as in: make PYTHON=python3.12")
    python = folder / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
    pip = [str(python), "-m", "pip", "--disable-pip-version-check"]
    if not (python.exists() and succeeds(*pip, "--version")):
        subprocess.run([sys.executable, "-m", "venv", folder], check=True)
    install = [*pip, "install", "--quiet", "--no-compile"]
    if sys.platform == "linux" and not has_gpu() and not succeeds(*pip, "show", "torch"):
        print("Installing torch for the CPU ...", file=sys.stderr)
        if not any(succeeds(*install, "--no-deps", *source) for source in CPU_BUILDS):
            sys.exit(f"No CPU build of torch could be had. Install torch into {folder}, and retry.")
    print(f"Installing {requirements[-1]} into {folder} ...", file=sys.stderr)
    subprocess.run([*install, *requirements], check=True)


if __name__ == "__main__":
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    try:
        main(Path(sys.argv[1]), sys.argv[2:])
    except subprocess.CalledProcessError as error:
        sys.exit(error.returncode)
