from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from twins import any_games

import wordle_lab as wl
from wordle_lab.studies import comparisons

WORDS = wl.load_words("original")[::20]


@given(any_games)
def test_a_row_is_greedy_play_by_entropy(game):
    row, strategy = wl.compare_games({"it": game}).loc["it"], wl.greedy_strategy(game)
    assert row.to_dict() == {
        "n_answers": len(game.candidates),
        "n_guesses": len(game.legal_guesses),
        "opener": strategy.opener,
        "entropy": wl.rank_guesses(game).entropy.max(),
        "mean_guesses": strategy.mean_guesses,
        "longest": strategy.longest,
        "losses": strategy.losses,
    }


@pytest.mark.parametrize(
    ("other", "notices"),
    [
        (lambda: wl.wordle_game(WORDS[1:], WORDS), []),
        (lambda: wl.wordle_game(WORDS[::2], WORDS), ["a has 116 answers and b has 58"]),
        (lambda: wl.wordle_game(WORDS, "original"), ["b has 2,315 guesses and a has 116"]),
        (lambda: wl.wordle_game(WORDS, mode="hard"), ["These games differ in their mode too"]),
    ],
)
def test_unlike_terms_are_announced(other, notices, capsys, monkeypatch):
    monkeypatch.setenv("WORDLE_LAB_QUIET", "0")
    table = wl.compare_games({"a": wl.wordle_game(WORDS), "b": other()})
    assert [notice.split(".")[0] for notice in table.attrs["notices"]] == notices
    said = capsys.readouterr().err
    assert all(notice in said for notice in notices)


def test_strategies_side_by_side():
    game = wl.wordle_game(WORDS)
    strategies = {
        "best": wl.optimal_strategy(game),
        "first": wl.play_out(game, lambda p: p.candidates[0]),
    }
    table = wl.compare_strategies(strategies)
    for name, strategy in strategies.items():
        counts = table.filter(like="in ").loc[name]
        assert sum(n * int(label[3:]) for label, n in counts.items()) == strategy.total
        assert table.mean_guesses[name] == strategy.mean_guesses


@pytest.mark.parametrize("compare", [wl.compare_games, wl.compare_strategies])
@pytest.mark.parametrize("things", [{}, {"a": "original"}, ["original"]])
def test_only_a_dict_of_the_right_things_is_taken(compare, things):
    with pytest.raises(wl.LabError, match="Give a dict from names"):
        compare(things)


def test_a_weighted_game_is_pointed_to_quick_wins(capsys, monkeypatch):
    monkeypatch.setenv("WORDLE_LAB_QUIET", "0")
    game = wl.wordle_game({word: 0.8**i for i, word in enumerate(WORDS)})
    quick = wl.compare_games({"it": game}, by="quick_wins").loc["it"]
    assert "quick_wins" not in capsys.readouterr().err
    by_entropy = wl.compare_games({"it": game})
    assert capsys.readouterr().err.count("by='quick_wins'") == 1
    strategy = wl.greedy_strategy(game, by="quick_wins")
    assert (quick.opener, quick.mean_guesses) == (strategy.opener, strategy.mean_guesses)
    assert quick.entropy == wl.rank_guesses(game).entropy[quick.opener]
    assert quick.mean_guesses < by_entropy.mean_guesses["it"]


def test_a_weighted_game_played_by_entropy_keeps_a_notice_that_names_quick_wins():
    games = {"a": wl.wordle_game({"bumpy": 1, "dumpy": 5, "jumpy": 2})}
    assert "quick_wins" in wl.compare_games(games).attrs["notices"][0]
    assert not wl.compare_games(games, by="quick_wins").attrs["notices"]


def test_a_game_that_is_too_big_is_refused_before_any_is_played(monkeypatch):
    monkeypatch.setattr(comparisons, "rank_guesses", lambda *_: pytest.fail("It began to play."))
    small = wl.wordle_game(WORDS)
    ids = np.zeros(2_000_000, int)
    huge = replace(small, candidate_ids=ids, legal_ids=ids)
    with pytest.raises(wl.LabError, match="2,000,000 by 2,000,000"):
        wl.compare_games({"small": small, "huge": huge})
