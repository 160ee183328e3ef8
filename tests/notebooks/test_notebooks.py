"""Running the chapters without their downloads, or edited. nbval checks their committed outputs."""

import shutil
from pathlib import Path

import pytest

from wordle_lab.claims import scorecard
from wordle_lab.cli import main
from wordle_lab.project.execution import outputs, read
from wordle_lab.project.reproduce import settings

NOTEBOOKS = sorted((Path(__file__).parents[2] / "notebooks").glob("*.ipynb"))


@pytest.mark.slow
@pytest.mark.parametrize(
    "source", [p for p in NOTEBOOKS if settings(p)["downloads"]], ids=lambda p: p.stem
)
def test_without_downloads_a_chapter_runs_and_goes_under_build(
    source, tmp_path, monkeypatch, capsys
):
    (tmp_path / "notebooks").mkdir()
    for path in NOTEBOOKS[0], source:
        shutil.copy(path, tmp_path / "notebooks")
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("WORDLE_LAB_DATA", raising=False)
    for cache in ("HOME", "XDG_CACHE_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA"):
        monkeypatch.setenv(cache, str(tmp_path))
    assert main(["reproduce", source.stem]) == 0
    assert "under build/" in capsys.readouterr().err
    assert (tmp_path / "notebooks" / source.name).read_bytes() == source.read_bytes()
    assert not (tmp_path / "figures").exists()
    built = tmp_path / "build" / "notebooks" / source.name
    assert "lacks a download" in built.read_text("utf-8")
    assert not [out.text for out in outputs(read(built).cells) if out.get("name") == "stderr"]
    assert ("not checked" in set(scorecard([built]).Verdict)) == (source.stem == "04_loldle")


@pytest.mark.slow
def test_the_first_chapter_plays_the_player_on_its_page(edited):
    _, after = edited("00", "return max(words,", "return min(words,")
    assert "longest 10" in after
