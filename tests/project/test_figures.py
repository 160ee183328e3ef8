"""Where a notebook's figures go."""

from pathlib import Path

import pytest
from matplotlib.image import imread

import wordle_lab as wl
from wordle_lab import plots


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("WORDLE_LAB_FIGURES")
    (tmp_path / "notebooks").mkdir()
    (tmp_path / "notebooks" / "00_start_here.ipynb").touch()
    yield
    plots.setup()


@pytest.mark.parametrize(
    ("fallback", "scratch", "folder"),
    [(False, False, "figures"), (False, True, "build/figures"), (True, False, "build/figures")],
)
def test_only_the_storys_own_figures_replace_the_projects(fallback, scratch, folder):
    plots.setup(fallback)
    plots.bars({"a": 1})
    plots.finish("01_bars", "A title", scratch=scratch, dpi=20)
    assert list(Path().rglob("*.png")) == [Path(folder, "01_bars.png")]


def test_finish_takes_a_dpi():
    plots.bars({"a": 1})
    plots.finish("mine.png", dpi=50)
    assert imread("mine.png").shape[1] == 8 * 50
    plots.bars({"a": 1})
    with pytest.raises(wl.LabError, match="dpi"):
        plots.finish("mine.png", dpi=0)
    plots.finish("mine.png")
