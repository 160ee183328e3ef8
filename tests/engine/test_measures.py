from collections import Counter
from functools import partial

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from twins import any_games, feedback_of, measures, outcomes, tie_order, word_lists

import wordle_lab as wl
from wordle_lab.engine.ranking import NAMED_MEASURES
from wordle_lab.entropy import DEFINITIONS, MEASURES, entropy, expected_left


@given(any_games, st.sampled_from(NAMED_MEASURES))
def test_ranking_matches_its_definition(game, by):
    weights = None if game.weights is None else game.weights.to_dict()
    costs = {
        guess: measures(outcomes(feedback_of(game), guess, game.candidates), weights, guess)
        for guess in game.legal_guesses
    }
    ranking = wl.rank_guesses(game, by)
    order = sorted(
        costs, key=lambda guess: (costs[guess][by], *tie_order(guess, game.candidates, weights))
    )
    assert list(ranking.index) == order
    assert list(ranking) == [*MEASURES, "is_candidate", *{by} - {*MEASURES}]
    for measure in {*MEASURES, by}:
        sign = 1 if measure in ("expected_left", "worst_case") else -1
        assert list(sign * ranking[measure]) == approx([costs[g][measure] for g in order], abs=1e-9)


def test_the_definitions_on_cases_that_can_be_done_by_hand():
    table = [[4, 2, 1, 1], [8, 0, 0, 0]]
    expected = [[1.75, 0], [2.75, 8], [4, 8], [4, 1]]
    assert [measure(table).tolist() for measure in DEFINITIONS] == expected
    assert [measure(table[0]) for measure in DEFINITIONS] == [1.75, 2.75, 4, 4]
    assert (entropy([3, 1], weights=[5, 5]), expected_left([3, 1], weights=[5, 5])) == (1, 2)
    assert str(entropy([8])) == "0.0"


@given(any_games)
def test_the_definitions_turn_outcome_sizes_into_the_ranking(game):
    ranking, sizes = wl.rank_guesses(game).loc[game.legal_guesses], wl.outcome_sizes(game)
    for measure in DEFINITIONS:
        weights = [wl.outcome_sizes(game, True)] if measure in (entropy, expected_left) else []
        assert list(ranking[measure.__name__]) == approx(list(measure(sizes, *weights)), abs=1e-9)


@pytest.mark.parametrize("measure", DEFINITIONS)
def test_a_definition_stands_for_its_name(measure):
    game = wl.wordle_game(["bat", "cat", "hat"], ["bch", "zzz"])
    assert wl.rank_guesses(game, measure).equals(wl.rank_guesses(game, measure.__name__))
    assert wl.greedy_strategy(game, by=measure).opener == "bch"


def test_any_callable_that_takes_weights_is_given_them():
    def powers(sizes, weights=None, p=1):
        return ((sizes if weights is None else weights) ** p).sum(axis=1)

    class Squares:
        def __call__(self, sizes, weights=None):
            return powers(sizes, weights, 2)

    game = wl.wordle_game({"bat": 1, "cat": 9, "hat": 2})
    for by in (partial(powers, p=2), Squares(), Squares().__call__):
        assert wl.rank_guesses(game, by).iloc[:, -1].to_dict() == {
            "cat": 90,
            "hat": 104,
            "bat": 122,
        }


@given(any_games)
def test_outcomes_partition_the_answers(game):
    guess = game.legal_guesses[0]
    table = wl.list_outcomes(game, guess)
    expected = outcomes(feedback_of(game), guess, game.candidates)
    assert sorted(map(tuple, table.answers)) == sorted(expected)
    assert table.probability.sum() == approx(1)


def test_equal_entropies_tie_exactly():
    """6 log 6 is twice 3 log 3 plus three times 2 log 2."""
    splits = {"x": "aaaaaabcdefg", "y": "aaabbbccddee"}
    game = wl.custom_game(range(12), lambda g, a: splits.get(g, "-" * 12)[a], splits)
    entropy = wl.rank_guesses(game).entropy
    assert entropy["x"] == entropy["y"]


@pytest.mark.parametrize("unit", [1e-300, 1e200])
def test_the_unit_of_the_weights_does_not_matter(unit):
    ranking = wl.rank_guesses(wl.wordle_game({"aa": 2 * unit, "ab": unit, "bb": unit}))
    assert list(ranking.entropy) == approx([1.5] * 3)


def test_known_rankings():
    ranking = wl.rank_guesses(wl.wordle_game())
    ends = ranking.entropy.iloc[[0, 1, 2, -1]].round(4).to_dict()
    assert ends == {"soare": 5.8860, "roate": 5.8828, "raise": 5.8779, "qajaq": 1.8918}
    assert ranking.expected_left.min() == ranking.expected_left["roate"] == approx(60.4246, 1e-6)
    assert ranking.outcomes.max() == ranking.outcomes["trace"] == 150
    assert sorted(ranking.index[ranking.worst_case == 168]) == [
        "aesir",
        "arise",
        "raise",
        "reais",
        "serai",
    ]
    nltk = wl.rank_guesses(wl.wordle_game(wl.load_words("nltk", weights=True))).entropy
    assert nltk.iloc[[0, 32, -1]].round(4).to_dict() == {
        "tarie": 6.0364,
        "arose": 5.737,
        "kikki": 2.0801,
    }


def test_all_loldle_entropies_match_the_authors(outside):
    published = pd.read_csv(outside / "published" / "loldle-entropy.csv", index_col="champion")
    ours = wl.rank_guesses(wl.attribute_game(outside / "articles" / "loldle-2023-03-20.json"))
    assert len(published) == 162
    assert ours.entropy.to_dict() == approx(published.entropy.to_dict(), abs=0.00051)


@given(st.integers(2, 11).flatmap(lambda n: word_lists(n, "abcé", max_size=40)), st.booleans())
def test_match_distance_totals(words, mirrored):
    def distance(guess, target):
        return wl.match_distance(*(sorted([guess, target]) if mirrored else [guess, target]))

    expected = {guess: sum(distance(guess, target) for target in words) for guess in words}
    assert wl.rank_by_match_distance(words, mirrored).to_dict() == approx(expected)


@pytest.mark.parametrize(("mirrored", "total"), [(True, 50102.8), (False, 50363.6)])
def test_tares_is_closest(mirrored, total):
    assert wl.rank_by_match_distance("original-guesses", mirrored)[:1].to_dict() == {"tares": total}


def test_match_distance_examples():
    assert (wl.match_distance("aahed", "aalii"), wl.match_distance("angel", "angle")) == (3, 0.4)


@given(st.lists(st.text("abñ", min_size=3, max_size=3), min_size=1))
def test_letters_are_counted_by_weight(entries):
    words = wl.load_words(entries, weights=True)
    assert wl.letter_counts(words).to_dict() == Counter("".join(entries))
    assert +Counter(wl.position_counts(words)[2].to_dict()) == Counter(w[1] for w in entries)
