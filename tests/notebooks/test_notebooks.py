"""Running the notebooks on other data. nbval checks their committed outputs."""

import json
import re
import shutil
from pathlib import Path
from unittest.mock import ANY

import nbformat
import pytest
from bs4 import BeautifulSoup
from matplotlib.image import imread

import wordle_lab as wl
from wordle_lab.claims import scorecard
from wordle_lab.cli import main
from wordle_lab.project.report import is_report, write_report
from wordle_lab.project.reproduce import read, reproduce, settings

NOTEBOOKS = sorted((Path(__file__).parents[2] / "notebooks").glob("*.ipynb"))
FOLLOWERS = ["01", "02", "03", "05", "06", "09", "10", "12"]
RUSSIAN = [
    *["солнце", "дерево", "яблоко", "корова", "молоко", "дорога"],
    *["ворона", "корона", "собака", "машина", "погода", "работа"],
]
TABLE = """name,<i>team,year
<b>,Red,2001
$^$,Red,2001
Ann,Red,2001
<script>,Blue,2001
Cy,Blue,2003
Di,<i>,2004
"""
DRAWING = """from wordle_lab import plots
plots.setup({})
plots.bars(dict(a=1))
plots.finish("{}", "A finding")"""


def notebook_of(path, *cells):
    nbformat.write(nbformat.v4.new_notebook(cells=[*map(nbformat.v4.new_code_cell, cells)]), path)
    return path


def read_page(path):
    return BeautifulSoup(path.read_text("utf-8"), "html.parser")


def project_with(notebooks, folder, monkeypatch):
    (folder / "notebooks").mkdir()
    nbformat.write(nbformat.v4.new_notebook(), folder / "notebooks" / "00_start_here.ipynb")
    for path in notebooks:
        shutil.copy(path, folder / "notebooks")
    monkeypatch.chdir(folder)


def assert_untouched(notebooks, folder):
    assert all((folder / "notebooks" / p.name).read_bytes() == p.read_bytes() for p in notebooks)
    assert not (folder / "figures").exists()


def assert_no_warnings(notebooks):
    outputs = [
        o
        for p in notebooks
        for c in json.loads(p.read_bytes())["cells"]
        for o in c.get("outputs", [])
    ]
    assert outputs
    assert not [output["text"] for output in outputs if output.get("name") == "stderr"]


def test_without_downloads_results_go_under_build(tmp_path, monkeypatch, capsys):
    needy = [path for path in NOTEBOOKS if settings(path)["downloads"]]
    project_with(needy, tmp_path, monkeypatch)
    monkeypatch.delenv("WORDLE_LAB_DATA", raising=False)
    for cache in ("HOME", "XDG_CACHE_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA"):
        monkeypatch.setenv(cache, str(tmp_path))
    assert main(["reproduce"]) == 0
    assert "under build/" in capsys.readouterr().err
    assert_untouched(needy, tmp_path)
    built = [tmp_path / "build" / "notebooks" / path.name for path in needy]
    assert_no_warnings(built)
    assert set(scorecard(built).query("Verdict == 'not checked'").Notebook) == {"04_loldle"}
    assert all("stand-in" in read(path).cells[0].source for path in built)
    assert list((tmp_path / "build" / "figures").glob("04_*.png"))


@pytest.mark.slow
def test_every_word_notebook_runs_on_a_users_list(tmp_path, monkeypatch, capsys):
    project_with(NOTEBOOKS[1:], tmp_path, monkeypatch)
    Path("мои слова.txt").write_text("\r\n".join(RUSSIAN).upper(), "cp1251")
    assert (
        main(["reproduce", "--words", "мои слова.txt", "--encoding", "cp1251", "--out", "out"]) == 0
    )
    assert_untouched(NOTEBOOKS[1:], tmp_path)
    assert "report.html" in capsys.readouterr().out.splitlines()[-1]
    written = sorted((tmp_path / "out" / "notebooks").iterdir())
    assert {path.name[:2] for path in written} >= {*FOLLOWERS, "07", "yo"}
    assert_no_warnings(written)
    for path in written:
        assert "This run is on" in read(path).cells[0].source, path.name
        text, number = path.read_text("utf-8"), path.name[:2]
        assert number == "07" or any(word in text.lower() for word in RUSSIAN), path.name
        assert number not in [*FOLLOWERS, "07"] or "<th>your list</th>" in text, path.name
    for example in "05_boards.png", "06_subtree.png":
        assert not (tmp_path / "out" / "figures" / example).exists()
    text = read_page(tmp_path / "out" / "report.html").text
    assert "12 words of 6 letters" in text
    assert "_ОРОНА" in text
    assert not re.search("AROSE|SALET|NLTK|Basic English|undecided", text)


@pytest.mark.slow
def test_the_table_notebook_runs_on_a_users_table(tmp_path, monkeypatch):
    project_with(NOTEBOOKS[1:], tmp_path, monkeypatch)
    Path("t.csv").write_text(TABLE)
    assert main(["reproduce", "--table", "t.csv", "--out", "out"]) == 0
    assert_untouched(NOTEBOOKS[1:], tmp_path)
    written = sorted((tmp_path / "out" / "notebooks").iterdir())
    assert [path.stem for path in written] == ["04_loldle", "your_game"]
    assert_no_warnings(written)
    assert "13 guesses for 6 answers" in written[0].read_text("utf-8")


def test_a_report_is_one_page_on_which_names_stay_text(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("t.csv").write_text(TABLE)
    assert main(["report", "t.csv", "--table", "--out", "page.html"]) == 0
    assert sorted(path.name for path in tmp_path.iterdir()) == ["page.html", "t.csv"]
    assert is_report(Path("page.html"))
    page = read_page(Path("page.html"))
    assert not page.select("b, i, script, pre, code, link, a")
    assert {image["src"][:15] for image in page("img")} == {"data:image/png;"}
    rows = [[cell.text for cell in row("td")] for row in page("tr")]
    assert ["3", "$^$, <b>, Ann"] in rows  # identical
    best = wl.optimal_strategy(wl.attribute_game("t.csv"))
    assert ["Perfect play", best.opener, ANY, f"{best.mean_guesses:.3f}", ANY] in rows
    assert ["normal", ANY, "3", ANY] in rows


def test_a_report_says_undecided_where_time_runs_out(tmp_path):
    words = wl.load_words("original")[::10]
    write_report(tmp_path / "page.html", {"ANSWERS": repr(words), "TIME_LIMIT": "0"})
    text = read_page(tmp_path / "page.html").text
    assert text.count("undecided: at least 3") == 3
    assert "Greedy play from" in text
    assert "Perfect play takes" not in text


def test_a_report_replaces_only_a_report(tmp_path):
    (tmp_path / "page.html").write_text("<!doctype html>mine")
    with pytest.raises(wl.LabError, match="holds something else"):
        write_report(tmp_path / "page.html", {})
    assert (tmp_path / "page.html").read_text() == "<!doctype html>mine"


def test_another_projects_notebooks_are_not_replaced(tmp_path, monkeypatch):
    project_with([], tmp_path, monkeypatch)
    assert main(["init", "mine"]) == 0
    with pytest.raises(wl.LabError, match="project of its own"):
        reproduce(tmp_path, Path("mine"))


def test_a_changed_first_cell_leaves_the_project_as_it_was(tmp_path, monkeypatch):
    """Also for a notebook of the first release, and whatever kernel the user has installed."""
    stale = tmp_path / "jupyter" / "kernels" / "python3"
    stale.mkdir(parents=True)
    (stale / "kernel.json").write_text('{"argv": ["no-such-python"], "display_name": "Old"}')
    monkeypatch.setenv("JUPYTER_PATH", str(tmp_path / "jupyter"))
    setups = {"01_new": "data=ANSWERS, written_for='nltk'", "02_old": ""}
    sources = [
        notebook_of(tmp_path / f"{name}.ipynb", "ANSWERS = 'nyt'", DRAWING.format(setup, name))
        for name, setup in setups.items()
    ]
    project_with(sources, tmp_path, monkeypatch)
    reproduce(tmp_path)
    assert_untouched(sources, tmp_path)
    for name in setups:
        assert (tmp_path / "build" / "figures" / f"{name}.png").is_file()
        top = read(tmp_path / "build" / "notebooks" / f"{name}.ipynb").cells[0]
        assert top.cell_type == "markdown"
        assert re.search("other data.*build.figures", top.source)


def test_figures_for_slides_go_under_build(tmp_path, monkeypatch):
    source = notebook_of(tmp_path / "01_a.ipynb", DRAWING.format("", "figure"))
    project_with([source], tmp_path, monkeypatch)
    assert main(["reproduce", "--format", "pdf", "--dpi", "50"]) == 0
    assert_untouched([source], tmp_path)
    assert Path("build/figures/figure.pdf").read_bytes().startswith(b"%PDF")
    assert imread("build/figures/figure.png").shape[1] == 8 * 50


def test_a_notebook_that_fails_is_left_as_it_was_and_stops_the_others(
    tmp_path, monkeypatch, capsys
):
    endless = notebook_of(tmp_path / "02_endless.ipynb", "import time; time.sleep(10**6)")
    sources = [notebook_of(tmp_path / "01_broken.ipynb", "1 / 0"), endless]
    project_with(sources, tmp_path, monkeypatch)
    assert main(["reproduce"]) == 1
    assert "ZeroDivisionError" in capsys.readouterr().err
    assert_untouched(sources, tmp_path)


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore:.*Check CHANGES for Sphinx")
def test_the_book_folds_solutions_and_fails_on_a_broken_link(tmp_path):
    from book import build

    (tmp_path / "notebooks").mkdir()
    solution = nbformat.v4.new_code_cell("1", metadata={"tags": ["hide-input", "solution"]})
    cells = [nbformat.v4.new_markdown_cell("# One\n[Home](../README.md)"), solution]
    about = {"language_info": {"name": "python"}}
    nbformat.write(
        nbformat.v4.new_notebook(cells=cells, metadata=about), tmp_path / "notebooks/01.ipynb"
    )
    (tmp_path / "README.md").write_text("# Home\n[One](notebooks/01.ipynb)\n")
    site = tmp_path / "build" / "book"
    assert build(tmp_path, site)
    assert read_page(site / "index.html").select("article a[href='notebooks/01.html']")
    assert "Show the solution" in read_page(site / "notebooks" / "01.html").details.text
    (tmp_path / "README.md").write_text("# Home\n[Two](notebooks/02.ipynb)\n")
    assert not build(tmp_path, site)
