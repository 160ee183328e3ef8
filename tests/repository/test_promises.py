"""What the docs promise a program: the columns of tables, the settings, and new kinds of game."""

from pathlib import Path

import pytest

import wordle_lab as wl
from wordle_lab.cli import main
from wordle_lab.game import start
from wordle_lab.project.folders import figure_folder
from wordle_lab.rules.base import Rules
from wordle_lab.support.notices import progress
from wordle_lab.support.settings import memory_cap, thread_count


@pytest.mark.parametrize(
    ("command", "header"),
    [
        ("rank w.txt --csv", "guess,entropy,expected_left,worst_case,outcomes,is_candidate"),
        (
            "compare w.txt w.txt --csv",
            "name,n_answers,n_guesses,opener,entropy,mean_guesses,longest,losses",
        ),
    ],
)
def test_the_commands_csv(command, header, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("w.txt").write_text("bumpy\ndumpy\njumpy\n")
    assert main(command.split()) == 0
    assert capsys.readouterr().out.splitlines()[0] == header


def test_the_columns_of_tables():
    game = wl.wordle_game(["aa", "ab"])
    strategy = wl.greedy_strategy(game)
    for table, columns in [
        (wl.rank_guesses(game), "entropy expected_left worst_case outcomes is_candidate"),
        (wl.compare_openers(game), "total mean_guesses longest losses status"),
        (wl.compare_strategies({"a": strategy}), "opener mean_guesses total longest losses"),
        (wl.list_outcomes(game, "aa"), "feedback n_answers probability answers"),
        (strategy.cheat_sheet(), "second_guess n_answers answers"),
        (
            wl.review_game(game, ["aa", "ab"], "ab"),
            "guess feedback n_before n_after expected_bits bits best_guess skill luck",
        ),
    ]:
        assert list(table)[: len(columns.split())] == columns.split()


def test_the_environment_variables(tmp_path, monkeypatch):
    """WORDLE_LAB_DATA and WORDLE_LAB_OFFLINE are held by test_datasets.py."""
    for name, value in {"THREADS": 7, "MEMORY_MB": 9, "QUIET": 1, "FIGURES": tmp_path}.items():
        monkeypatch.setenv(f"WORDLE_LAB_{name}", str(value))
    assert (thread_count(), memory_cap()) == (7, 9_000_000)
    assert progress("Quiet", 1).disable
    assert figure_folder() == tmp_path


def test_rules_need_only_a_feedback_and_a_coder():
    class Higher(Rules):
        title = "Higher or lower"

        def feedback(self, guess, answer):
            return (answer > guess) - (answer < guess)

        def coder(self, targets):
            return lambda g: (targets > g[:, None]) + (targets >= g[:, None]).astype("uint8")

    game = start(Higher("1234567", "1234567"), "consistent", None)
    assert wl.rank_guesses(game).index[0] == "4"
    assert wl.greedy_strategy(game).total == wl.optimal_strategy(game).total == 17
    assert list(wl.review_game(game, ["4", "6", "7"], "7").n_after) == [3, 1, 1]
