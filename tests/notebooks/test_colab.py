"""The project on the versions that Google Colab has, which are listed in colab.txt.

`make test-full` installs those versions, then the project, and names that environment's Python in
WORDLE_LAB_COLAB. Every notebook is run there, with a reader's list where it takes one. That is for
errors only, since other versions print some tables differently. The forms are driven without a
browser. Colab itself is not tried.
"""

import os
import re
import subprocess
from pathlib import Path

import pytest

from wordle_lab.project.execution import outputs, read
from wordle_lab.project.reproduce import settings

pytestmark = pytest.mark.slow
RUSSIAN = "солнце дерево яблоко корова молоко дорога ворона корона собака машина погода работа"
ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="module")
def python():
    """Runs that environment's Python, and returns what it printed."""
    if not (found := os.environ.get("WORDLE_LAB_COLAB")):
        pytest.skip("needs Colab's versions; `make test-full` installs them")
    # Two versions of numba that share a cache throw each other's kernels away.
    env = {"NUMBA_CACHE_DIR": str(ROOT / "build" / "colab-kernels"), **os.environ}

    def run(*arguments, cwd=ROOT):
        command = [Path(found).absolute(), *arguments]
        done = subprocess.run(command, cwd=cwd, env=env, capture_output=True, encoding="utf-8")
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


@pytest.fixture
def reproduce(python, tmp_path):
    """Runs the command in the folder above a project, as on Colab; what it said and wrote."""
    python("-m", "wordle_lab", "init", tmp_path / "wordle-lab")

    def run(*arguments):
        said = python("-m", "wordle_lab", "reproduce", *arguments, "--out", "out", cwd=tmp_path)
        written = {path.stem: read(path) for path in sorted(tmp_path.glob("out/notebooks/*"))}
        shown = [output for notebook in written.values() for output in outputs(notebook.cells)]
        assert shown and not [output for output in shown if output.get("name") == "stderr"]
        return said, written

    return run


def takers(lists):
    paths = sorted(ROOT.glob("notebooks/*.ipynb"))
    return [path.stem for path in paths if settings(path)["lists"] == lists]


def test_every_chapter_on_words_compares_a_readers_list(reproduce, tmp_path):
    (tmp_path / "мои.txt").write_text("\r\n".join(RUSSIAN.split()).upper(), "cp1251")
    said, written = reproduce("--words", "мои.txt")
    assert list(written) == takers("words")
    _, *sections = re.split(r"(?m)^\d\d_\w+$", said)
    assert ["мои.txt" in section for section in sections] == [True] * len(written)
    assert "12 words of 6 letters" in (tmp_path / "out" / "report.html").read_text("utf-8")
    assert "reproduced" in str(written["00_start_here"].cells[-3].outputs)  # the scorecard


def test_the_chapter_on_tables_compares_a_readers_table(reproduce, tmp_path):
    (tmp_path / "$^$.csv").write_text("name,team,year\n<b>,Red,2001\nAnn,Red,2001\nCy,Blue,2003\n")
    said, written = reproduce("04", "--table", "$^$.csv")
    assert list(written) == takers("tables")
    assert "$^$.csv" in said


def test_every_other_notebook_runs(reproduce):
    assert list(reproduce(*takers(None))[1]) == takers(None)
