"""Notebooks 13 and 14 follow a reader's edits, and 14's quick simulation plays the plain games."""

import ast
import re
from pathlib import Path

import nbformat
import numpy as np
import pandas as pd
import pytest
from wordfreq import word_frequency

import wordle_lab as wl
from wordle_lab.datasets import is_available

HOW_TO_PLAY = Path(__file__).parents[2] / "notebooks" / "14_how_to_play.ipynb"


def figures_after(label, text):
    return [float(n) for n in re.search(rf"^{re.escape(label)}  +(.*)$", text, re.M)[1].split()]


@pytest.fixture(scope="module")
def page():
    """The names that notebook 14's simulation needs, without its races and trials."""
    cells = {cell.id: cell.source for cell in nbformat.read(HOW_TO_PLAY, 4).cells}
    steps = [s for s in ast.parse(cells["imports"]).body if not isinstance(s, ast.Expr)]
    for name in ["words", "shuffle", "table", "play", "probe", "careful"]:
        steps += ast.parse(cells[name]).body
    names = {}
    exec(compile(ast.Module(steps, []), HOW_TO_PLAY.name, "exec"), names)
    return names


def plain_game(page, run, answer, start, card):
    """The guesses of one game, played by the advice as it is worded."""
    fitting, guesses, greens = page["known"][page["shuffle"](run)].tolist(), [], set()
    while answer not in guesses:
        turns_left, ideas = 6 - len(guesses), fitting[:6]
        if len(guesses) == 1 and str(wl.score(guesses[0], answer)) in card:
            guess = card[str(wl.score(guesses[0], answer))]
        elif len(guesses) < len(start):
            guess = start[len(guesses)]
        elif len(greens) >= 3 and len(ideas) > turns_left > 1:
            guess = page["probe"](ideas)
        else:
            guess = ideas[0]
        seen = wl.score(guess, answer)
        greens |= {place for place, mark in enumerate(str(seen)) if mark == "+"}
        fitting = [word for word in fitting if wl.score(guess, word) == seen]
        guesses.append(guess)
    return guesses


@pytest.mark.parametrize(
    ("start", "card"), [("slant price", {}), ("slant", {"-----": "cried", "--+--": "champ"})]
)
def test_the_simulation_plays_the_games_that_the_advice_describes(page, start, card):
    known, first = page["known"].tolist(), page["table"][page["row"]["slant"]]
    numbers = {str(wl.score("slant", word)): n for word, n in zip(known, first, strict=True)}
    by_number = {numbers[colours]: word for colours, word in card.items()}
    lengths = page["play"](7, start, by_number, page["careful"])
    probes_mattered = np.flatnonzero(lengths != page["play"](7, start, by_number))[::40]
    assert len(probes_mattered) > 5
    for i in [*probes_mattered, *range(0, len(known), 500)]:
        assert lengths[i] == len(plain_game(page, 7, known[i], start.split(), card)), known[i]


def test_no_word_that_may_be_advised_is_offensive(page):
    offensive = set(np.array(page["allowed"])[page["is_offensive"](page["allowed"])])
    assert any(word_frequency(word, "en") > 1e-6 for word in offensive & set(page["answers"]))
    assert not offensive & set(page["familiar"])


@pytest.mark.slow
def test_a_careful_player_that_never_probes_gains_nothing(edited):
    before, after = edited("14", "(turns_left > 1)", "False")
    assert figures_after("careful", before) != figures_after("never probes", before)
    assert figures_after("careful", after) == figures_after("never probes", after)
    pair = " ".join(re.search(r"Open with (\w+) and then (\w+)", after).groups())
    advice = figures_after(f"{pair} and probes (the advice)", after)
    assert advice == figures_after(f"{pair}, with no probes", after)


@pytest.mark.slow
@pytest.mark.skipif(not is_available("history"), reason="it needs the history (run `make data`)")
def test_another_history_gets_its_own_backtest(edited, tmp_path):
    history = wl.load_history("history").iloc[:-60].shift(1, freq="D")
    history.iloc[[-1, -300]] = history.iloc[[-300, -1]].to_numpy()
    history.to_csv(file := tmp_path / "answers.csv")
    before, after = edited("13", 'HISTORY = "history"', f"HISTORY = {str(file)!r}")

    assert "201 days, from 2025-12-05 to 2026-06-23" in after
    strategy = wl.greedy_strategy(wl.wordle_game("wordlebot"), "tarse", by="quick_wins")
    lengths = pd.concat([strategy.lengths, pd.Series({"kefir": 3, "loris": 4})])
    assert figures_after("No memory", after)[0] == round(history.tail(201).map(lengths).mean(), 2)
    assert figures_after("Our prior", after) != figures_after("Our prior", before)
