"""The mechanisms with which a notebook follows the list in its first cell."""

import json
from pathlib import Path

import pandas as pd
import pytest
from matplotlib.image import imread

import wordle_lab as wl
from wordle_lab import plots
from wordle_lab.project import stored

FORMATS = Path(__file__).parents[1] / "formats"
WORDS = ["bumpy", "dumpy", "jumpy"]


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("WORDLE_LAB_FIGURES")
    (tmp_path / "notebooks").mkdir()
    (tmp_path / "notebooks" / "00_start_here.ipynb").touch()
    yield
    plots.setup()


def on(answers, fallback=False):
    plots.setup(fallback, data=(answers, None), written_for=("original", None))


@pytest.mark.parametrize("answers", ["original", WORDS])
def test_an_example_says_that_it_stays_and_is_not_among_the_readers_figures(answers, capsys):
    on(answers)
    plots.example()
    plots.bars({"a": 1})
    plots.finish("05_example", "LEANT loses", example=True)
    said, is_own = capsys.readouterr().out, answers == "original"
    assert ("stays on its own data (original)" in said) != is_own
    assert ("own data: LEANT loses" in said) != is_own
    assert list(Path().rglob("*.png")) == ([Path("figures/05_example.png")] if is_own else [])


@pytest.mark.parametrize(
    ("answers", "other"),
    [("original", {"wordlebot": 3158}), ("nyt", {"nyt": 2309}), (WORDS, {"your list": 3})],
)
def test_side_by_side(answers, other):
    on(answers)
    table = plots.side_by_side(lambda words, guesses: {"Answers": len(wl.load_words(words))})
    assert table.loc["Answers"].to_dict() == {"original": 2315, **other}


def test_the_ladder_shows_earlier_chapters_and_the_new_rung():
    Path("data/results").mkdir(parents=True)
    rungs = "player,chapter,guesses a game\nGood,1,3.5\nOld,2,9\nLater,3,3.0\n"
    Path("data/results/ladder.csv").write_text(rungs)
    assert plots.ladder(2, "New", 4.0).to_dict("split")["data"] == [[2, 4.0], [1, 3.5]]


def test_a_stored_table_serves_that_very_game_alone(monkeypatch, capsys):
    limits = []

    def answers(game, time_limit):
        limits.append(time_limit)
        return pd.DataFrame({"n": pd.array([len(game.candidates), None])}, ["nan", "null"])

    monkeypatch.setenv("WORDLE_LAB_STORE", "1")
    first = stored(answers)(wl.wordle_game(WORDS), 5)
    monkeypatch.delenv("WORDLE_LAB_STORE")
    later = stored(answers)
    pd.testing.assert_frame_equal(later(wl.wordle_game(WORDS[::-1]), 5), first)
    assert (limits, first.n["nan"]) == ([None], 3)
    assert "Read from data/results/stored/answers-" in capsys.readouterr().out
    others = [
        wl.wordle_game(WORDS[:2], WORDS),
        wl.wordle_game(WORDS, ["lumpy"]),
        wl.wordle_game(WORDS, mode="hard"),
        wl.wordle_game(WORDS, max_guesses=5),
        wl.wordle_game(dict(zip(WORDS, [1, 2, 3], strict=True))),
    ]
    for game in others * 2:
        later(game, 5)
    assert limits == [None, 5, 5, 5, 5, 5]
    assert len(list(Path().rglob("*.json"))) == 1


def test_a_stored_table_of_version_1_opens_and_a_later_one_is_refused():
    def sample(game, time_limit):
        raise AssertionError

    game, text = wl.wordle_game(WORDS), (FORMATS / "stored-table-1.json").read_text()
    file = Path("data/results/stored/sample-424ca04d5b.json")
    file.parent.mkdir(parents=True)
    file.write_text(text)
    assert stored(sample)(game).total.to_dict() == {"bumpy": 6, "dumpy": 6, "jumpy": 6}
    file.write_text(json.dumps(json.loads(text) | {"version": 2}))
    with pytest.raises(wl.LabError, match="later format"):
        stored(sample)(game)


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
