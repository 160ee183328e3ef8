"""What releases 884b2ec and 71b5da4 offered still works. The lists in formats/ are never edited."""

import argparse
import inspect
import json
import pkgutil
import re
from functools import partial
from pathlib import Path

import pytest

import wordle_lab as wl
from wordle_lab import project
from wordle_lab.cli import main
from wordle_lab.cli.flags import parser
from wordle_lab.engine import runtime
from wordle_lab.engine.record import Record
from wordle_lab.engine.search.solver import MANY_OPENERS, Solver
from wordle_lab.game import start
from wordle_lab.rules.base import Rules

FORMATS = Path(__file__).parents[1] / "formats"


def lines(file):
    return (FORMATS / file).read_text().splitlines()


NAMES = sorted({*lines("names-884b2ec.txt"), *lines("names-71b5da4.txt")})
FLAGS = lines("flags-884b2ec.txt")
# A line has a command, a flag or a positional's name, its nargs, its default and its choices.
ARGUMENTS = [json.loads(line) for line in lines("flags-71b5da4.jsonl")]


def breaks(old, new):
    """The parameters that a call written for the old signature would trip over."""
    before, after = old.parameters, new.parameters
    positional = [p.name for p in after.values() if p.kind == p.POSITIONAL_OR_KEYWORD]
    moved = [
        name
        for i, (name, p) in enumerate(before.items())
        if p.kind == p.POSITIONAL_OR_KEYWORD and positional[i : i + 1] != [name]
    ]
    changed = [
        name
        for name, p in before.items()
        if name not in after or (p.default is not p.empty and p.default != after[name].default)
    ]
    required = [
        name
        for name, p in after.items()
        if name not in before
        and p.default is p.empty
        and p.kind not in (p.VAR_KEYWORD, p.VAR_POSITIONAL)
    ]
    return {*moved, *changed, *required}


def test_a_break_would_be_noticed():
    old = inspect.signature(lambda a, b=1, c=2, *, d=3: 0)
    assert breaks(old, inspect.signature(lambda a, b=1, c=2, d=3, e=4: 0)) == set()
    assert breaks(old, inspect.signature(lambda a, b=2, *, c=2, e: 0)) == {*"bcde"}


@pytest.mark.parametrize("line", NAMES, ids=lambda line: line.partition("(")[0])
def test_names_and_signatures(line):
    name, _, parameters = line.partition("(")
    found = pkgutil.resolve_name(f"wordle_lab.{name}")
    module, _, last = name.rpartition(".")
    if module in ("", "plots", "widgets", "advice"):
        assert last in pkgutil.resolve_name(f"wordle_lab.{module}".rstrip(".")).__all__
    if inspect.isclass(found) and issubclass(found, Record):  # its metaclass hides its signature
        found = partial(found.__init__, None)
    if parameters:
        old = inspect.signature(eval(f"lambda {parameters[:-1]}: 0"))
        assert not breaks(old, inspect.signature(found))


@pytest.mark.parametrize("line", FLAGS, ids=lambda line: line.split()[0])
def test_commands_and_flags(line, capsys):
    command, *flags = line.split()
    with pytest.raises(SystemExit, match="^0$"):
        main([command, "--help"])
    assert set(flags) <= set(re.findall(r"--[\w-]+", capsys.readouterr().out))


@pytest.fixture(scope="module")
def commands():
    return next(a for a in parser()._actions if isinstance(a, argparse._SubParsersAction)).choices


@pytest.mark.parametrize("row", ARGUMENTS, ids=lambda row: f"{row[0]} {row[1]}")
def test_each_flag_takes_what_it_took(row, commands):
    command, name, nargs, default, choices = row
    (now,) = (a for a in commands[command]._actions if name in (a.option_strings or [a.metavar]))
    assert (now.nargs, now.default) == (nargs, default)
    assert now.choices is None or set(choices or [None]) <= set(now.choices)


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
    assert (runtime.thread_count(), runtime.memory_cap()) == (7, 9_000_000)
    assert runtime.progress("Quiet", 1).disable
    assert project.figure_folder() == tmp_path


def test_the_files_that_init_has_copied_keep_their_names():
    root = FORMATS.parent.parent
    assert not [file for file in lines("files-71b5da4.txt") if not (root / file).is_file()]


def test_the_attributes_of_instances():
    words = wl.load_words(["aa", "ab"])
    game = wl.wordle_game(words)
    strategy = wl.greedy_strategy(game)
    solver, assistant = Solver(game, None, MANY_OPENERS, True), wl.widgets.Assistant(game)
    assistant.wait()
    for thing, names in [
        (words, "name notices skipped tiling guesses"),
        (game, "rules mode max_guesses candidate_ids legal_ids clues"),
        (game.rules, "title names index answers weights"),
        (game.feedback("aa", "ab"), "marks guess wrong_name"),
        (strategy, "game games opener total mean_guesses longest losses"),
        (strategy.play("ab"), "rules clues"),
        (game.rules.tiling, "split"),
        (solver, "grid masses clock"),
        (solver.clock, "halt"),
        (assistant, "time_limit games list mode guess colours add_row undo clear tiles replies"),
        (assistant, "board legend error warning left suggestions perfect history"),
    ]:
        assert set(names.split()) <= set(dir(thing))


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
