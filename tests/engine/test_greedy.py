import csv
import random
from itertools import chain

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from twins import greedy_games, mastermind, small_games, weighted_games, word_games

import wordle_lab as wl
from wordle_lab.engine.ranking import NAMED_MEASURES
from wordle_lab.entropy import MEASURES

HARD = wl.wordle_game(mode="hard")


@settings(max_examples=200)
@given(
    st.one_of(small_games, weighted_games(), word_games(60)),
    st.sampled_from(NAMED_MEASURES),
    st.data(),
)
def test_greedy_play_matches_its_definition(game, by, data):
    most = 3 if game.mode == "normal" else 1
    openers = data.draw(st.lists(st.sampled_from(game.legal_guesses), max_size=most))
    assert wl.greedy_strategy(game, openers, by).games == greedy_games(game, by, openers)


@pytest.mark.parametrize(
    ("game", "totals"),
    [(wl.wordle_game(), [7946, 7979, 8158, 7937]), (HARD, [8154, 8203, 8299, 8150])],
)
def test_totals_from_salet(game, totals):
    assert [wl.greedy_strategy(game, "salet", by).total for by in MEASURES] == totals


@pytest.mark.parametrize(("length", "letters"), [(5, "abcdefgh"), (9, "abcd")])
@pytest.mark.parametrize("mode", ["normal", "hard", "consistent"])
def test_striking_out_guesses_loses_none_that_matter(length, letters, mode):
    """Hundreds of answers, with cells of one byte and of two."""
    rng = random.Random(length)
    words = ["".join(rng.choices(letters, k=length)) for _ in range(1200)]
    game = wl.wordle_game(words[:600], [*words, letters[0] * length], mode)
    for opener in (None, letters[0] * length):
        plain = wl.greedy_strategy(game, opener, lambda sizes: (sizes**2).sum(axis=1))
        assert wl.greedy_strategy(game, opener, "expected_left").games == plain.games


def test_mastermind_matches_the_literature():
    game, openers = mastermind(4, 6), ["1234", "1123", "1122", "1123"]
    totals = [wl.greedy_strategy(game, *pair).total for pair in zip(openers, MEASURES, strict=True)]
    assert totals == [5722, 5696, 5801, 5668]


def test_losses_count_at_full_length():
    leant = wl.greedy_strategy(HARD, "leant", "expected_left")
    assert (leant.total, leant.longest, leant.losses) == (8229, 7, 4)
    assert leant.lost == ["shave", "vaunt", "waste", "willy"]


def test_the_mean_is_weighted_and_the_total_is_not():
    strategy = wl.greedy_strategy(wl.wordle_game(wl.load_words({"aa": 3, "ab": 1, "ac": 0})), "aa")
    assert (strategy.total, strategy.mean_guesses) == (6, 1.25)


def test_a_weighted_game_played_by_entropy_is_told_of_quick_wins_once(monkeypatch, capsys):
    def notices(game, by):
        wl.greedy_strategy(game, by=by)
        return capsys.readouterr().err.count("by='quick_wins'")

    monkeypatch.setenv("WORDLE_LAB_QUIET", "0")
    game, even = wl.wordle_game({"aa": 3, "ab": 1}), wl.wordle_game({"aa": 2, "ab": 2})
    assert [notices(game, by) for by in ("quick_wins", "entropy", "entropy")] == [0, 1, 0]
    assert notices(even, "entropy") == notices(wl.wordle_game(["aa", "ab"]), "entropy") == 0


def test_a_game_too_long_to_play_out_is_refused():
    with pytest.raises(wl.LabError, match="over 500 guesses"):
        wl.greedy_strategy(wl.custom_game(range(502), lambda guess, answer: None))


def test_all_plaid_games_match_the_authors(outside):
    lines = (outside / "published" / "plaid-hard-mode-games.txt").read_text().splitlines()
    published = [tuple(row[:5] for row in line.split()) for line in lines if "plaid:" in line]
    assert len(published) == 2315
    assert wl.greedy_strategy(HARD, "plaid", "expected_left").games == {g[-1]: g for g in published}


def test_all_loldle_games_match_the_authors(outside):
    table = wl.load_table(outside / "articles" / "loldle-2023-03-21.json")
    # The author breaks ties in file order; numbering the names makes that alphabetical.
    table.index = [f"{i:03} {name}" for i, name in enumerate(table.index)]
    ours = wl.greedy_strategy(wl.attribute_game(table, "consistent")).games.values()
    with (outside / "published" / "loldle-games.csv").open() as file:
        published = [list(filter(None, row[2:])) for row in list(csv.reader(file))[1:]]
    assert sorted([name[4:] for name in game] for game in ours) == sorted(published)
    assert len(list(chain(*published))) == 398
