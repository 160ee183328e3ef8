"""The simulated ordinary player, held to exact chances worked out from its definition."""

from collections import Counter
from functools import cache
from itertools import islice, product
from math import log2
from string import ascii_lowercase

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from twins import any_games

import wordle_lab as wl
from wordle_lab.datasets import dataset_path, is_available
from wordle_lab.ordinary import PER_BIT, POWER, OrdinaryPlayer, difficulty

ANSWERS = ["batch", "catch", "hatch", "match", "chair"]
USES = {"batch": 10, "catch": 300, "match": 900, "chair": 200, "champ": 50, "watch": 5000}
GAME = wl.wordle_game(ANSWERS, ["champ", "watch", "natch"], max_guesses=3)


def exact_means(game, uses, clues=(), openers=()):
    """Each answer's expected number of guesses, by trying every draw."""

    def bits(guess):
        piles = Counter((game.feedback(guess, word), guess == word) for word in uses)
        return sum(size / len(uses) * log2(len(uses) / size) for size in piles.values())

    appeal = {word: uses[word] ** POWER * PER_BIT ** bits(word) for word in uses}

    def after(words, guess, answer):
        told = game.feedback(guess, answer)
        return tuple(w for w in words if w != guess and game.feedback(guess, w) == told)

    @cache
    def mean(words, answer, openers):
        chances = {openers[0]: 1} if openers else {word: appeal[word] for word in words}
        more = sum(
            chance * mean(after(words, guess, answer), answer, openers[1:])
            for guess, chance in chances.items()
            if guess != answer
        )
        return 1 + more / sum(chances.values())

    words = tuple(w for w in uses if all(game.feedback(g, w) == told for g, told in clues))
    return {answer: mean(words, answer, tuple(openers)) for answer in game.candidates}


def assert_close(lengths, expected):
    """Each mean is within four standard errors of its exact value, give or take a rare draw."""
    errors = (lengths.mean() - pd.Series(expected)).abs()
    assert (errors <= 4 * lengths.sem() + 5 / len(lengths)).all()


KNOWN = USES | {"hatch": 10}  # an answer with no count is as rare as the rarest; NATCH is unknown


@pytest.mark.parametrize("openers", [(), ("natch",), ("chair", "hatch")])
def test_the_fast_games_have_the_exact_means(openers):
    lengths = OrdinaryPlayer(GAME, USES).lengths(1000, openers)
    assert_close(lengths, exact_means(GAME, KNOWN, openers=openers))


def test_so_do_games_played_one_at_a_time():
    games = wl.play_games(GAME, OrdinaryPlayer(GAME, USES), runs=400)
    lengths = games.pivot(index="run", columns="answer", values="length").astype(int)
    assert_close(lengths, exact_means(GAME, KNOWN))
    assert set(games.guesses.explode()) == set(KNOWN)  # it guesses words that are no answers


def test_so_do_games_from_a_later_position():
    position = GAME.after("batch", "-++++")
    lengths = OrdinaryPlayer(position, USES).lengths(1000)
    assert_close(lengths, exact_means(position, KNOWN, position.clues))
    assert difficulty(position, USES).eval("loss_rate + within_2").to_numpy() == pytest.approx(1)


def test_a_game_whose_win_looks_like_other_feedback():
    game = wl.custom_game(range(1, 8), lambda guess, answer: answer > guess)
    uses = dict.fromkeys(game.candidates, 1)
    assert_close(OrdinaryPlayer(game).lengths(1000), exact_means(game, uses))
    assert not difficulty(game).loss_rate.any()  # it has no limit


@settings(max_examples=30)
@given(any_games)
def test_any_game_in_any_mode(game):
    assert wl.play_games(game, OrdinaryPlayer(game)).error.isna().all()
    table = difficulty(game, runs=5)
    within = table.filter(like="within")
    assert sorted(table.index) == sorted(game.candidates)
    assert table.mean_guesses.is_monotonic_decreasing
    assert (within.iloc[:, -1] == 1).all()
    assert table.mean_guesses.to_numpy() == pytest.approx(1 + (1 - within).sum(axis=1).to_numpy())


def test_the_seed_fixes_the_result_on_any_number_of_threads(monkeypatch):
    game = wl.wordle_game("original", "original")
    tables = []
    for threads, seed in [("1", 0), ("3", 0), ("3", 1)]:
        monkeypatch.setenv("WORDLE_LAB_THREADS", threads)
        tables.append(difficulty(game, "en", 5, seed))
    assert tables[0].equals(tables[1])
    assert not tables[0].equals(tables[2])


def test_counts_may_have_any_scale_and_spelling_and_default_to_the_weights():
    table = difficulty(GAME, USES)
    shouted = pd.Series({word.upper(): count / 1024 for word, count in USES.items()})
    assert difficulty(GAME, shouted).equals(table)
    assert difficulty(wl.wordle_game(USES)).equals(difficulty(wl.wordle_game([*USES]), USES))
    assert len(OrdinaryPlayer(GAME).known) == len(GAME.legal_guesses)


def test_a_language_finds_words_without_their_accents_and_names_of_several_words():
    uses = [OrdinaryPlayer(wl.wordle_game([word]), "fr").uses[0] for word in ("école", "ecole")]
    assert uses[0] == uses[1]
    places = wl.custom_game(["New Zealand", "Tuvalu"], lambda guess, answer: guess < answer)
    assert np.diff(OrdinaryPlayer(places, "en").uses) < 0


def test_a_notice_when_most_answers_have_no_count(monkeypatch, capsys):
    monkeypatch.delenv("WORDLE_LAB_QUIET")
    difficulty(GAME, {"catch": 1})
    assert "a count for 1 of the 5 answers" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"familiarity": "english"}, "no language; choose from ar, "),
        ({"familiarity": {"other": 3}}, "0 of the 5 answers"),
        ({"familiarity": ["catch"]}, "a dict of counts"),
        *[({"familiarity": {"catch": n}}, "not negative") for n in (-1, np.nan, np.inf, "3")],
        ({"runs": 0}, "whole number from 1"),
        ({"runs": 10**12}, "over the cap"),
        *[({"seed": seed}, "whole number from 0") for seed in (-1, 0.5, None)],
        ({"game": "original"}, "needs a Game"),
        ({"game": GAME.after("catch", "+++++")}, "was won"),
    ],
)
def test_bad_arguments(arguments, message):
    with pytest.raises(wl.LabError, match=message):
        difficulty(**{"game": GAME, **arguments})


def test_a_list_too_long_for_the_memory_cap_is_refused_before_any_word_is_scored(monkeypatch):
    game = wl.wordle_game(map("".join, islice(product(ascii_lowercase, repeat=5), 130_000)))
    monkeypatch.setattr("wordle_lab.engine.tables.map_rows", lambda *_: pytest.fail("It scored."))
    with pytest.raises(wl.LabError, match="130,000 by 130,000 needs .* over the cap"):
        difficulty(game)


def test_games_too_long_to_play_are_refused(monkeypatch):
    monkeypatch.setattr("wordle_lab.ordinary.LONGEST_GAME", 9)
    with pytest.raises(wl.LabError, match="too long"):
        difficulty(wl.custom_game(range(10), lambda guess, answer: 0))


@pytest.mark.skipif(not is_available("scores"), reason="it needs the scores (run `make data`)")
def test_it_predicts_peoples_scores_in_2023():
    days = pd.read_csv(dataset_path("scores")).query("year == 2023").set_index("answer")
    shares = days.filter(like="pct_").apply(lambda day: day / day.sum(), axis=1)
    real = shares @ np.arange(1, 8)
    simulated = difficulty(wl.wordle_game("wordlebot"), "en").loc[days.index]
    assert simulated.mean_guesses.corr(real) >= 0.8
    assert simulated.mean_guesses.mean() == pytest.approx(real.mean(), abs=0.1)
    assert np.polyfit(simulated.mean_guesses, real, 1)[0] == pytest.approx(0.55, abs=0.1)
    assert simulated.loss_rate.mean() == pytest.approx(shares.pct_fail.mean(), abs=0.01)
