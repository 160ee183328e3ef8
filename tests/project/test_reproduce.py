"""Rerunning notebooks loses nothing that a person wrote, and can be asked for a few alone."""

import signal
import subprocess
import sys
import time
from pathlib import Path

import nbformat
import pytest
from matplotlib.image import imread
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from wordle_lab.cli import main
from wordle_lab.project import project_folder
from wordle_lab.project.execution import read

DRAW = "plots.bars(dict(a=1))\nplots.finish('{}', 'A finding')"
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
        assert "Running" not in error
        assert copy.read_bytes() == before


def test_a_list_is_added_beside_the_chapters_own_and_its_results_are_printed(capsys):
    Path("мои.txt").write_text("солнце\nдерево\n", "utf-8")
    table = "{name: len(wl.load_words(words)) for name, words in LISTS.items()}"
    cells = [
        new_code_cell("LISTS = {'Wordle': 'original'}", metadata={"tags": ["parameters"]}),
        new_code_cell(table, metadata={"tags": ["comparison"]}),
    ]
    notebook = new_notebook(cells=cells, metadata={"wordle_lab": {"lists": "words"}})
    nbformat.write(notebook, "notebooks/01_a.ipynb")
    assert main(["reproduce", "01", "--words", "мои.txt"]) == 0
    assert "01_a\n{'Wordle': 2315, 'мои.txt': 2}" in capsys.readouterr().out
    assert has_run("build/notebooks/01_a.ipynb")
    assert not has_run("notebooks/01_a.ipynb")
    assert main(["reproduce", "01", "--words", "мои.txt", "--out", "."]) == 1


def test_figures_for_slides_go_under_build_whatever_kernel_is_installed(tmp_path, monkeypatch):
    (stale := tmp_path / "jupyter" / "kernels" / "python3").mkdir(parents=True)
    (stale / "kernel.json").write_text('{"argv": ["no-such-python"], "display_name": "Old"}')
    monkeypatch.setenv("JUPYTER_PATH", str(tmp_path / "jupyter"))
    write("notebooks/01_a.ipynb", "from wordle_lab import plots", DRAW.format("figure"))
    assert main(["reproduce", "01", "--format", "pdf", "--dpi", "50"]) == 0
    assert not has_run("notebooks/01_a.ipynb")
    assert Path("build/figures/figure.pdf").read_bytes().startswith(b"%PDF")
    assert imread("build/figures/figure.png").shape[1] == 8 * 50


def test_a_notebook_that_fails_is_left_as_it_was_and_stops_the_others(capsys):
    write("notebooks/01_broken.ipynb", "1 / 0")
    write("notebooks/02_endless.ipynb", "import time; time.sleep(10**6)")
    assert main(["reproduce"]) == 1
    assert "ZeroDivisionError" in capsys.readouterr().err
    assert not has_run("notebooks/01_broken.ipynb")


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send Ctrl-C to one process")
def test_ctrl_c_stops_a_run_and_saves_nothing():
    write("notebooks/01_a.ipynb", "open('begun', 'w').close(); import time; time.sleep(10**6)")
    code = "import signal, sys; from wordle_lab.cli import main; "
    code += (
        "signal.signal(signal.SIGINT, signal.default_int_handler); sys.exit(main(['reproduce']))"
    )
    with subprocess.Popen([sys.executable, "-c", code], stderr=subprocess.PIPE) as process:
        while process.poll() is None and not Path("notebooks/begun").exists():
            time.sleep(0.05)
        process.send_signal(signal.SIGINT)
        assert b"Traceback" not in process.communicate(timeout=60)[1]
    assert process.returncode == 130
    assert not has_run("notebooks/01_a.ipynb")


@pytest.mark.parametrize(
    "text", ['{"nbformat": 4, "nbformat_minor": 5, "metadata": {}}', "[]", "x"]
)
def test_a_file_that_is_no_notebook_gets_a_sentence(text, capsys):
    Path("notebooks/01_a.ipynb").write_text(text)
    assert main(["reproduce"]) == 1
    assert "01_a.ipynb cannot be read as a notebook" in capsys.readouterr().err


def test_another_projects_notebooks_are_not_replaced(capsys):
    assert main(["init", "mine"]) == 0
    assert main(["reproduce", "--out", "mine"]) == 1
    assert "project of its own" in capsys.readouterr().err


def test_the_project_is_found_from_the_folder_above_it(tmp_path, monkeypatch):
    Path("colab").mkdir()
    Path("colab/wordle-lab").mkdir()
    Path("notebooks").rename("colab/wordle-lab/notebooks")
    monkeypatch.chdir("colab")
    assert project_folder() == tmp_path / "colab" / "wordle-lab"
