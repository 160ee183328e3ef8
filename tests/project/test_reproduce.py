"""Rerunning notebooks loses nothing that a person wrote, and can be asked for a few alone."""

from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from wordle_lab.cli import main
from wordle_lab.project.execution import read

DRAW = "plots.bars(dict(a=1))\nplots.finish('{}', 'A finding', 'A subject')"
ADD_A_CELL = """import nbformat
notebook = nbformat.read({0!r}, 4)
notebook.cells.append(nbformat.v4.new_markdown_cell("My thought"))
nbformat.write(notebook, {0!r})"""


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write("notebooks/00_start_here.ipynb")


def write(path, *cells, **metadata):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    nbformat.write(new_notebook(cells=[*map(new_code_cell, cells)], metadata=metadata), path)


def has_run(path):
    return read(Path(path)).cells[0].execution_count is not None


def test_an_edit_saved_during_the_run_stays(monkeypatch, capsys):
    monkeypatch.setenv("WORDLE_LAB_THREADS", "1")
    write("notebooks/01_a.ipynb", ADD_A_CELL.format("02_b.ipynb"), ADD_A_CELL.format("01_a.ipynb"))
    write("notebooks/02_b.ipynb", "from wordle_lab import plots", DRAW.format("02_figure"))
    assert main(["reproduce", "01", "02"]) == 0
    assert capsys.readouterr().err.count("has just been edited") == 2
    for name in "01_a.ipynb", "02_b.ipynb":
        assert read(Path("notebooks", name)).cells[-1].source == "My thought"
        assert has_run(f"build/notebooks/{name}")
    assert list(Path().rglob("*.png")) == [Path("build/figures/02_figure.png")]


def test_only_the_named_notebooks_run_and_they_keep_their_metadata(capsys):
    for name in "05_a", "06_b", "15_c":
        write(f"notebooks/{name}.ipynb", "1", authors=[{"name": "Ann"}])
    assert main(["reproduce", "5", "notebooks/06_b.ipynb"]) == 0
    assert [has_run(f"notebooks/{name}.ipynb") for name in ("05_a", "06_b", "15_c")] == [1, 1, 0]
    assert read(Path("notebooks/05_a.ipynb")).metadata.authors == [{"name": "Ann"}]
    assert main(["reproduce", "15", "1"]) == 1
    assert "is called '1'; choose from 00_start_here, 05_a" in capsys.readouterr().err
    assert not has_run("notebooks/15_c.ipynb")


def test_out_replaces_only_its_own_unedited_copies(capsys):
    write("notebooks/01_a.ipynb", "1")
    assert main(["reproduce", "01", "--out", "out"]) == 0
    write("notebooks/01_a.ipynb", "2")
    assert main(["reproduce", "01", "--out", "out"]) == 0
    copy = Path("out/notebooks/01_a.ipynb")
    edited = read(copy)
    assert edited.cells[0].source == "2"
    edited.cells.append(new_markdown_cell("My thought"))
    capsys.readouterr()
    for mine in edited, new_notebook(cells=[new_code_cell("mine")]):
        nbformat.write(mine, copy)
        before = copy.read_bytes()
        assert main(["reproduce", "--out", "out"]) == 1
        error = capsys.readouterr().err
        assert "edited by hand" in error
        assert "[1/" not in error
        assert copy.read_bytes() == before


def test_rerunning_only_the_first_cell_and_a_plot_spares_the_tracked_figure():
    setup = "from wordle_lab import plots\nplots.setup(data=(ANSWERS,), written_for=('nltk',))"
    unchanged, changed = "ANSWERS, TIME_LIMIT = 'nltk', 5", "ANSWERS = ['bat', 'cat']"
    cells = "ANSWERS, TIME_LIMIT = 'nltk', 1", setup, unchanged, DRAW.format("01_own")
    write("notebooks/01_a.ipynb", *cells, changed, DRAW.format("01_other"))
    assert main(["reproduce", "01"]) == 0
    assert sorted(path.as_posix() for path in Path().rglob("*.png")) == [
        "build/figures/01_other.png",
        "figures/01_own.png",
    ]
    ran = read(Path("build/notebooks/01_a.ipynb"))
    assert "other data" in ran.cells[0].source
    assert ran.cells[-1].outputs[-1].data["text/plain"] == "Figure: A subject"
