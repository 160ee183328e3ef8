"""No edit can get an old table out of `@stored`."""

import json
import linecache
from itertools import count
from pathlib import Path

import pytest

import wordle_lab as wl
from wordle_lab.project import read_stored

SAMPLE = Path(__file__).parents[1] / "formats" / "stored-table-1.json"
WORDS = ["bumpy", "dumpy", "jumpy"]
GAME = wl.wordle_game(WORDS)
IMPORTS = "import pandas as pd\nimport wordle_lab as wl\nfrom wordle_lab.project import stored\n"
PROOF = """
@stored
def proof(game, limit=3):
    return pd.DataFrame({"total": [wl.optimal_strategy(game, None, limit).total for _ in "a"]})
"""
cell_numbers = count()


def cell(code):
    """The function `proof`, as a notebook's cell with this code defines it."""
    name, code, names = f"cell-{next(cell_numbers)}", IMPORTS + code, {"__name__": "__main__"}
    linecache.cache[name] = len(code), None, code.splitlines(True), name
    exec(compile(code, name, "exec"), names)
    return names["proof"]


@pytest.fixture(autouse=True)
def stored_file(tmp_path, monkeypatch):
    """A stored proof, whose total is changed to 99 so that any reading of it shows."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "notebooks").mkdir()
    (tmp_path / "notebooks" / "00_start_here.ipynb").touch()
    monkeypatch.setenv("WORDLE_LAB_STORE", "1")
    assert cell(PROOF)(GAME).total[0] == 6
    monkeypatch.delenv("WORDLE_LAB_STORE")
    [file] = Path().rglob("*.json")
    file.write_text(file.read_text().replace("[[6]]", "[[99]]"))
    return file


def test_the_same_code_and_arguments_read_the_table_and_say_so(capsys):
    assert cell("unrelated = 1" + PROOF)(wl.wordle_game(WORDS[::-1]), limit=3).total[0] == 99
    said = capsys.readouterr().out
    assert "This proof was read from data/results/stored/proof-" in said
    assert "A fresh one takes up to 1 minute" in said


@pytest.mark.parametrize(
    "arguments",
    [
        (GAME, 4),
        (wl.wordle_game(WORDS[:2], WORDS),),
        (wl.wordle_game(WORDS, ["lumpy"]),),
        (wl.wordle_game(WORDS, mode="hard"),),
        (wl.wordle_game(WORDS, max_guesses=5),),
        (wl.wordle_game(dict(zip(WORDS, [1, 2, 3], strict=True))),),
    ],
)
def test_other_arguments_run_afresh(arguments):
    assert cell(PROOF)(*arguments).total[0] <= 6


def test_edited_code_runs_afresh():
    assert cell(PROOF.replace(".total", ".longest"))(GAME).total[0] == 3


def test_a_name_that_is_imported_from_elsewhere_is_another_key():
    code = "from wordle_lab import {} as play" + PROOF.replace("wl.optimal_strategy", "play")
    files = {cell(code.replace("{}", f)).file(GAME) for f in ("optimal_strategy", "can_win")}
    assert len(files - {None}) == 2


@pytest.mark.parametrize(
    ("before", "limit"),
    [
        ("LIMIT = 3", "LIMIT"),
        ("def helper(): return 3", "helper()"),
        ("class Settings: limit = 3", "(lambda: Settings.limit)()"),
        ("from functools import cache\n@cache\ndef helper(): return 3", "helper()"),
        ("game_of = wl.wordle_game", "len(game_of(['a', 'b', 'c']).candidates)"),
        ("after = wl.wordle_game(['aa']).after", "3 if after else 4"),
        ("import twins", "3 if twins else 4"),
        ("", "len(wl.load_words(['a', 'b', 'c']))"),
        ("", "len(open(pd.__file__).read(3))"),
    ],
)
def test_a_function_that_reads_more_than_its_arguments_is_never_stored(before, limit):
    assert cell(before + PROOF.replace("None, limit", f"None, {limit}")).file(GAME) is None


def test_an_argument_that_holds_code_is_never_stored(monkeypatch):
    monkeypatch.setenv("WORDLE_LAB_STORE", "1")
    assert cell(PROOF)(wl.custom_game(WORDS, max)).total[0] == 5
    assert cell(PROOF).file(GAME, len) is None
    assert len(list(Path().rglob("*.json"))) == 1


def test_a_check_fails_on_a_difference_and_changes_nothing(stored_file, monkeypatch):
    monkeypatch.setenv("WORDLE_LAB_STORE", "check")
    with pytest.raises(wl.LabError, match="differs from the proof"):
        cell(PROOF)(GAME)
    assert read_stored(stored_file).total[0] == 99
    stored_file.write_text(right := stored_file.read_text().replace("[[99]]", "[[6]]"))
    assert cell(PROOF)(GAME).total[0] == 6
    assert stored_file.read_text() == right


def test_version_1_opens_and_a_later_one_is_refused(stored_file):
    assert read_stored(SAMPLE).total.to_dict() == {"bumpy": 6, "dumpy": 6, "jumpy": 6}
    stored_file.write_text(json.dumps(json.loads(SAMPLE.read_text()) | {"version": 2}))
    with pytest.raises(wl.LabError, match="later format"):
        cell(PROOF)(GAME)
