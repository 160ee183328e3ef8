import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from twins import any_games

import wordle_lab as wl
from wordle_lab.strategy.formats import FORMATS

WORDS, PROBES = ["bumpy", "dumpy", "jumpy"], ["jibed"]
VERSION_1 = Path(__file__).parents[1] / "formats" / "strategy-1.json"


@given(any_games, st.sampled_from(FORMATS))
def test_saving_and_loading_keeps_every_game(tmp_path_factory, game, format):
    format = "lines" if format == "tree" and not game.rules.spells_names else format
    path, strategy = tmp_path_factory.getbasetemp() / "tree.json", wl.greedy_strategy(game)
    strategy.save(path, format)
    assert wl.load_strategy(path, game).games == strategy.games


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_version_1_opens(tmp_path, encoding):
    (tmp_path / "tree.json").write_text(VERSION_1.read_text(), encoding, newline="\r\n")
    strategy = wl.load_strategy(tmp_path / "tree.json", wl.wordle_game(WORDS, PROBES))
    assert strategy.play("JUMPY") == ["jibed", "jumpy"]


def test_a_page_of_version_1_opens():
    strategy = wl.load_strategy(VERSION_1.with_suffix(".html"), wl.wordle_game(WORDS, PROBES))
    assert strategy.play("jumpy") == ["jibed", "jumpy"]


@pytest.mark.parametrize(
    ("name", "start"), [("a.HTML", "<!doctype"), ("a.tree", "bumpy BGGGG1"), ("a.txt", "{")]
)
def test_the_suffix_chooses_the_format(tmp_path, name, start):
    wl.greedy_strategy(wl.wordle_game(WORDS)).save(tmp_path / name)
    assert (tmp_path / name).read_text("utf-8").startswith(start)


def test_a_cheat_sheet_names_an_obscenity_only_if_it_is_the_last_answer():
    game = wl.wordle_game(["bitch", "ditch", "hitch", "crane"])
    strategy = wl.play_out(game, lambda position: position.candidates[0], "crane")
    assert strategy.games["ditch"][1] == "bitch"
    assert strategy.cheat_sheet().second_guess.tolist() == ["ditch", ""]
    last = wl.greedy_strategy(wl.wordle_game(["bitch", "crane"]), "crane")
    assert set(last.cheat_sheet().second_guess) == {"bitch", ""}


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
        ({"format": "other"}, "not a wordle-lab strategy"),
    ],
)
def test_loading_catches_a_false_strategy(tmp_path, change, message):
    total = {"total": sum(map(len, change["games"]))} if "games" in change else {}
    saved = json.loads(VERSION_1.read_text()) | change | total
    (tmp_path / "tree.json").write_text(json.dumps(saved))
    with pytest.raises(wl.LabError, match=message):
        wl.load_strategy(tmp_path / "tree.json", wl.wordle_game(WORDS, PROBES, "hard"))


def test_files_that_are_missing_cut_short_or_unwritable(tmp_path):
    game, path = wl.wordle_game(WORDS, PROBES), tmp_path / "tree.json"
    with pytest.raises(wl.LabError, match="Cannot read"):
        wl.load_strategy(path, game)
    path.write_text(VERSION_1.read_text()[:-9])
    with pytest.raises(wl.LabError, match="Cannot read .* line 10"):
        wl.load_strategy(path, game)
    with pytest.raises(wl.LabError, match="Cannot write"):
        wl.greedy_strategy(game).save(path / "tree.json")
    assert list(tmp_path.iterdir()) == [path]
    with pytest.raises(wl.LabError, match="Cannot read None"):
        wl.load_strategy(None, game)


TREE = """\
bumpy BGGGG1 dumpy BGGGG2 jumpy GGGGG3
                   GGGGG2
      GGGGG1
"""
LINES = "bumpy\nbumpy,dumpy\nbumpy,dumpy,jumpy\n"


@pytest.mark.parametrize(("format", "text"), [("tree", TREE), ("lines", LINES)])
def test_other_solvers_formats_as_people_save_them(tmp_path, format, text):
    game, path = wl.wordle_game(WORDS), tmp_path / "tree.txt"
    strategy = wl.greedy_strategy(game)
    strategy.save(path, format)
    assert path.read_text() == text
    for saved in (text.upper(), f"\n{text}\n\n", text.replace("  ", "").replace(",", ", ")):
        for encoding in ("utf-8-sig", "utf-16"):
            path.write_text(saved, encoding, newline="\r\n")
            assert wl.load_strategy(path, game).games == strategy.games


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (TREE.replace("BGGGG2", "YGGGG2"), "colours in .* are wrong"),
        (TREE[:31], "cut short"),
        (LINES[6:], "no game for 'bumpy'"),
        ("", "no game for 'bumpy'"),
        ("bumpy\ndumpy\njumpy\n", "same clues"),
    ],
)
def test_false_files_in_other_formats(tmp_path, text, message):
    (tmp_path / "tree.txt").write_text(text)
    with pytest.raises(wl.LabError, match=message):
        wl.load_strategy(tmp_path / "tree.txt", wl.wordle_game(WORDS))


def test_selbys_tree_is_read_and_written_back_byte_for_byte(outside, tmp_path):
    theirs = outside / "published" / "salet-hard.tree"
    strategy = wl.load_strategy(theirs, wl.wordle_game(mode="hard"))
    strategy.save(tmp_path / "ours.tree", "tree")
    assert strategy.total == 8122
    assert (tmp_path / "ours.tree").read_bytes() == theirs.read_bytes()


def test_awkward_names_survive_a_game_a_line(tmp_path):
    game = wl.custom_game(["=1+1", "'tis", "a, b", '"c"', "{d}"], max)
    strategy = wl.greedy_strategy(game, "=1+1")
    strategy.save(tmp_path / "games.csv", "lines")
    assert (tmp_path / "games.csv").read_text().startswith("'=1+1,")
    assert wl.load_strategy(tmp_path / "games.csv", game).games == strategy.games
    with pytest.raises(wl.LabError, match="for games of words"):
        strategy.save(tmp_path / "games.tree", "tree")


@pytest.mark.parametrize(
    ("games", "message"),
    [
        ({w: ["bumpy"] for w in WORDS}, "'dumpy' is never won"),
        ({w: [] for w in WORDS}, "never won"),
        ({w: [w] for w in WORDS}, "same clues"),
        ({w: w for w in WORDS}, "list of guesses"),
        ({"bumpy": ["bumpy"]}, "no game for 'dumpy'"),
        (WORDS, "needs a list of guesses"),
    ],
)
def test_an_impossible_strategy_cannot_be_made(games, message):
    with pytest.raises(wl.LabError, match=message):
        wl.Strategy(wl.wordle_game(WORDS), games)


@given(any_games)
def test_a_strategy_is_a_player_and_its_tables_agree_with_it(game):
    strategy = wl.greedy_strategy(game)
    assert wl.Strategy(game, strategy.games).games == strategy.games
    assert wl.play_out(game, strategy.next_guess).games == strategy.games
    assert wl.play_out(game, strategy).games == strategy.games
    frame, sheet = strategy.to_frame(), strategy.cheat_sheet()
    assert frame.guesses.map(tuple).to_dict() == strategy.games
    assert frame.length.sum() == strategy.total
    assert sheet.n_answers.sum() == len(game.candidates)
    for second, _, answers in sheet.itertuples(index=False):
        assert {(*strategy.games[answer], "")[1] for answer in answers} == {second}


def test_next_guess_from_the_middle_of_a_game_and_off_the_tree():
    game = wl.wordle_game(WORDS, PROBES)
    later = game.after("bumpy", "-++++")
    strategy = wl.greedy_strategy(later)
    assert strategy.next_guess(later) == "dumpy"
    assert strategy.next_guess(later.after("dumpy", "-++++")) == "jumpy"
    for elsewhere in (game, game.after("jumpy", "-++++")):
        with pytest.raises(wl.LabError, match="never reaches"):
            strategy.next_guess(elsewhere)


def test_the_win_rate_is_by_weight_and_within_the_limit():
    game = wl.wordle_game({"bumpy": 5, "dumpy": 3, "jumpy": 2}, max_guesses=2)
    strategy = wl.greedy_strategy(game, "bumpy")
    assert [strategy.win_rate(n) for n in (1, None, 3)] == [0.5, 0.8, 1.0]
    assert wl.greedy_strategy(wl.wordle_game(WORDS, max_guesses=None)).win_rate() == 1
