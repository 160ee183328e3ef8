"""The project on the versions that Google Colab has, which are listed in colab.txt.

`make test-full` installs those versions, then the project, and names that environment's Python in
WORDLE_LAB_COLAB. Every notebook is run there on its own list, for errors only, since other versions
print some tables differently. The forms are driven without a browser. Colab itself is not tried.
"""

import os
import subprocess
from pathlib import Path

import pytest

pytestmark = pytest.mark.slow
ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="module")
def python():
    """Runs that environment's Python, and returns what it printed."""
    if not (found := os.environ.get("WORDLE_LAB_COLAB")):
        pytest.skip("needs Colab's versions; `make test-full` installs them")
    # Two versions of numba that share a cache throw each other's kernels away.
    env = {"NUMBA_CACHE_DIR": str(ROOT / "build" / "colab-kernels"), **os.environ}

    def run(*arguments):
        command = [Path(found).absolute(), *arguments]
        done = subprocess.run(command, cwd=ROOT, env=env, capture_output=True, encoding="utf-8")
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    return run


def test_installing_the_project_changed_none_of_the_versions(python):
    pins = {line for line in (ROOT / "tests/colab.txt").read_text().splitlines() if "==" in line}
    installed = python("-m", "pip", "list", "--format=freeze").replace("_", "-").splitlines()
    assert pins and pins <= set(installed)
    assert any(line.startswith("wordle-lab==") for line in installed)
    python("-m", "pip", "check")


def test_the_forms_work_on_that_ipywidgets(python):
    python(
        "-m",
        "pytest",
        "-q",
        "-o",
        "addopts=",
        "-p",
        "no:cacheprovider",
        "tests/widgets/test_widgets.py",
    )


def test_every_notebook_runs(python, tmp_path):
    python("-m", "wordle_lab", "reproduce", "--out", tmp_path)
    ran, written = (
        sorted(path.name for path in folder.glob("notebooks/*.ipynb"))
        for folder in (tmp_path, ROOT)
    )
    assert ran == written
