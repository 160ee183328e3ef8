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


@pytest.mark.parametrize("errors", [{"b": 0.5, "a": 0.25}, [0.25, 0.5]])
def test_dots_take_error_bars(errors):
    bars = plots.dots({"a": 3, "b": 4}, errors=errors).collections[0].get_segments()
    plots.finish("dots.png", dpi=20)
    assert [bar[:, 0].tolist() for bar in bars] == [[2.75, 3.25], [3.5, 4.5]]
    for wrong in [1, 2, 3], -1:
        with pytest.raises(wl.LabError, match="error"):
            plots.dots({"a": 3, "b": 4}, errors=wrong)
