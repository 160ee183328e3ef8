import json
from pathlib import Path

import pytest
from hypothesis import given
from twins import small_games

import wordle_lab as wl

WORDS, PROBES = ["bumpy", "dumpy", "jumpy"], ["jibed"]
VERSION_1 = Path(__file__).parent / "formats" / "strategy-1.json"


@given(small_games)
def test_saving_and_loading_keeps_every_game(tmp_path_factory, game):
    path, strategy = tmp_path_factory.getbasetemp() / "tree.json", wl.greedy_strategy(game)
    strategy.save(path)
    assert wl.load_strategy(path, game).games == strategy.games


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_version_1_opens(tmp_path, encoding):
    (tmp_path / "tree.json").write_text(VERSION_1.read_text(), encoding, newline="\r\n")
    strategy = wl.load_strategy(tmp_path / "tree.json", wl.wordle_game(WORDS, PROBES))
    assert strategy.play("JUMPY") == ["jibed", "jumpy"]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"games": [["bumpy"], ["dumpy"], ["jumpy"]]}, "same clues lead to both"),
        ({"games": [["bumpy"], ["bumpy", "dumpy"], ["bumpy", "jumpy"]]}, "same clues lead to both"),
        ({"games": [["bumpy"], *(["bumpy", "jibed", w] for w in WORDS[1:])]}, "illegal in hard"),
        ({"games": [["zzzzz", w] for w in WORDS]}, "not among"),
        ({"games": [["jibed", w] for w in WORDS[1:]]}, "no game for 'bumpy'"),
        ({"games": [["jibed", w] for w in WORDS * 2]}, "a game too many"),
        ({"games": [["jibed", w, w] for w in WORDS]}, "after it is won"),
        ({"games": [[]]}, "lists of guesses"),
        ({"total": 5}, "claims 5"),
        ({"version": 2}, "upgrade"),
        ({"format": "other"}, "not a saved strategy"),
    ],
)
def test_loading_catches_a_false_strategy(tmp_path, change, message):
    (tmp_path / "tree.json").write_text(json.dumps(json.loads(VERSION_1.read_text()) | change))
    with pytest.raises(wl.LabError, match=message):
        wl.load_strategy(tmp_path / "tree.json", wl.wordle_game(WORDS, PROBES, "hard"))


def test_files_that_are_missing_cut_short_or_unwritable(tmp_path):
    game, path = wl.wordle_game(WORDS, PROBES), tmp_path / "tree.json"
    with pytest.raises(wl.LabError, match="Cannot read"):
        wl.load_strategy(path, game)
    path.write_text(VERSION_1.read_text()[:-9])
    with pytest.raises(wl.LabError, match="cut short"):
        wl.load_strategy(path, game)
    with pytest.raises(wl.LabError, match="Cannot write"):
        wl.greedy_strategy(game).save(path / "tree.json")
    assert list(tmp_path.iterdir()) == [path]
