"""Exact search with weights and for most wins; answers that are alike, and symmetries."""

import random
from fractions import Fraction
from functools import cache
from itertools import product

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from twins import any_games, feedback_of, mastermind, measures, next_positions, outcomes, tie_order

import wordle_lab as wl
from wordle_lab.engine.grid import grid_of
from wordle_lab.engine.runtime import kernel
from wordle_lab.engine.scan import Scanner
from wordle_lab.engine.search import solver, symmetry
from wordle_lab.engine.weigh import Weigher, whole_masses
from wordle_lab.game import start


def best_for_goal(game, goal, cap, openers=()):
    """The best tree's games under the tie rule, by trying everything; None if there is none."""
    feedback = feedback_of(game)
    weights = None if game.weights is None else game.weights.to_dict()

    def cost(games, cap):
        costs = {a: len(g) if goal == "total" else len(g) > cap for a, g in games.items()}
        return sum(Fraction(weights[a] if weights else 1) * c for a, c in costs.items())

    @cache
    def best(answers, legal, cap, openers):
        if cap <= 0 and goal == "total":
            return None
        guesses = sorted(legal, key=lambda guess: tie_order(guess, answers, weights))
        if cap <= 0:
            entropy = {
                g: measures(outcomes(feedback, g, answers), weights)["entropy"] for g in legal
            }
            guesses = [min(guesses, key=entropy.get)]
        trees = []
        for guess in openers[:1] or guesses:
            positions = list(next_positions(game.mode, feedback, guess, answers, legal))
            if openers or [group for group, _ in positions] != [answers]:
                subtrees = [best(*position, cap - 1, openers[1:]) for position in positions]
                if None not in subtrees:
                    games = {a: (guess, *rest) for tree in subtrees for a, rest in tree.items()}
                    trees.append(games | ({guess: (guess,)} if guess in answers else {}))
        return min(trees, key=lambda games: cost(games, cap), default=None)

    return best(tuple(game.candidates), tuple(game.legal_guesses), cap, tuple(openers))


def assert_matches_brute_force(game, goal, cap, openers=()):
    expected = best_for_goal(game, goal, cap, openers)
    if expected is None:
        with pytest.raises(wl.Unwinnable):
            wl.optimal_strategy(game, openers, cap, goal=goal)
    else:
        assert wl.optimal_strategy(game, openers, cap, goal=goal).games == expected


def with_weights(game, weights):
    """The same game, of whatever kind, with these weights on its answers."""
    by_name = np.zeros(len(game.rules.names))
    by_name[game.candidate_ids] = weights
    game.rules.weights = by_name
    return start(game.rules, game.mode, game.max_guesses)


@st.composite
def weighed(draw, games):
    game = draw(games)
    weight = draw(st.sampled_from([st.just(1), st.integers(1, 3), st.sampled_from([1, 40, 10**6])]))
    return with_weights(game, [draw(weight) for _ in game.candidates])


@st.composite
def games_with_duplicates(draw):
    """Answers come in classes, and feedback depends on the classes alone."""
    sizes = draw(st.lists(st.integers(1, 3), min_size=1, max_size=4))
    names = [f"{kind}{copy}" for kind, size in enumerate(sizes) for copy in range(size)]
    table = {pair: draw(st.integers(0, 2)) for pair in product("0123", repeat=2)}
    answers = names[draw(st.integers(0, len(names) - 1)) // 2 :]
    mode = draw(st.sampled_from(["normal", "consistent"]))
    return wl.custom_game(answers, lambda guess, answer: table[guess[0], answer[0]], names, mode)


@st.composite
def games_on_a_ring(draw):
    """Feedback depends on how far round the answer is, except perhaps in one cell."""
    n = draw(st.integers(3, 8))
    marks = [draw(st.integers(0, 2)) for _ in range(n)]
    flaw = draw(st.tuples(st.integers(0, 2 * n), st.integers(0, n - 1)))
    mode = draw(st.sampled_from(["normal", "consistent"]))
    answers = range(0, n, draw(st.integers(1, 2)))
    return wl.custom_game(
        answers, lambda g, a: marks[(a - g) % n] + ((g, a) == flaw), range(n), mode
    )


games = weighed(st.one_of(any_games, games_with_duplicates(), games_on_a_ring()))


@pytest.mark.parametrize("goal", solver.GOALS)
@settings(max_examples=200)
@given(game=games, cap=st.integers(1, 6), data=st.data())
def test_whole_tree_matches_brute_force(goal, game, cap, data):
    most = 2 if game.mode == "normal" else 1
    openers = data.draw(st.lists(st.sampled_from(game.legal_guesses), max_size=most))
    assert_matches_brute_force(game, goal, cap, openers)


@pytest.mark.parametrize("goal", solver.GOALS)
@settings(max_examples=100)
@given(game=games, cap=st.integers(1, 5))
def test_racing_one_opener_of_each_class_matches_brute_force(goal, game, cap):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(solver, "WIDE", 2)
        assert_matches_brute_force(game, goal, cap)


@pytest.mark.parametrize("mode", ["normal", "hard", "consistent"])
def test_real_words_match_brute_force(mode):
    """Trees deep enough for bounds to be remembered and for budgets to be shared out."""
    rng = random.Random(mode)
    words = [word for word in wl.load_words("original") if word[1] in "ao" and word[3] in "elc"]
    for goal, cap, heaviest in [("total", 5, 1), ("total", 4, 50), ("wins", 3, 1), ("wins", 3, 50)]:
        weights = {word: rng.randint(1, heaviest) for word in rng.sample(words, 26)}
        game = wl.wordle_game(wl.load_words(weights), rng.sample(words, 6), mode)
        assert_matches_brute_force(game, goal, cap)


@kernel
def weigh(weigher, answers, guesses, out, beat, enough):
    return weigher.weigh(answers, guesses, out, beat, enough)


@pytest.mark.parametrize(("length", "letters"), [(5, "abcdefgh"), (9, "abcd")])
def test_weighing_adds_the_first_answer_of_each_outcome(length, letters):
    rng = random.Random(length)
    game = wl.wordle_game(["".join(rng.choices(letters, k=length)) for _ in range(700)])
    grid, n_words = grid_of(game), len(game.candidates)
    masses = whole_masses(np.sort([rng.random() ** 4 for _ in range(n_words)])[::-1])
    weigher = Weigher(Scanner(grid, 1), masses)
    out = weigher.found[0]
    for n, k in product((1, 9, 70, 650), (70, 300, n_words)):
        answers, guesses = (np.uint32(sorted(rng.sample(range(n_words), i))) for i in (n, k))
        firsts = (np.unique(grid.codes[answers, g], return_index=True)[1] for g in guesses)
        expected = [masses[answers[first]].sum() for first in firsts]
        arguments = weigher, answers, guesses, out
        assert weigh(*arguments, 0, 2**32) == weigh(*arguments, -1, 2**32) == max(expected)
        assert list(out[:k]) == expected


@given(st.lists(st.floats(0, 1e308), min_size=1).filter(any))
def test_weights_are_rounded_as_stated(weights):
    masses = whole_masses(np.array(weights))
    shares = [Fraction(weight) / sum(map(Fraction, weights)) for weight in weights]
    assert 2**30 - len(weights) <= masses.sum() <= 2**31 + len(weights)
    for mass, share in zip(masses.tolist(), shares, strict=True):
        assert mass >= 1
        assert abs(mass - share * int(masses.sum())) <= 1 + share * len(weights)


def test_whole_weights_are_not_rounded():
    assert list(whole_masses(np.array([1.0, 2**31 - 2]))) == [1, 2**31 - 2]
    assert list(whole_masses(np.array([1.0, 2, 4])) / 2**28) == [1, 2, 4]


def test_answers_of_no_weight_are_still_found_as_soon_as_the_others_allow():
    weights = {"bumpy": 0, "dumpy": 0, "jumpy": 0, "lumpy": 0, "crane": 1}
    best = wl.optimal_strategy(wl.wordle_game(wl.load_words(weights), ["jibed"]))
    assert (best.mean_guesses, best.total) == (1, 1 + 4 * 3)


@pytest.mark.parametrize(("opener", "total"), [("salet", 30_804), ("crane", 30_797)])
def test_weighted_totals_of_an_independent_solver(opener, total):
    weights = {word: i % 7 + 1 for i, word in enumerate(sorted(wl.load_words("original")))}
    game = wl.wordle_game(wl.load_words(weights), "original-guesses", max_guesses=None)
    assert (wl.optimal_strategy(game, opener).lengths * game.weights).sum() == total


def test_most_wins():
    game = wl.wordle_game()
    for opener, cap, wins in [(None, 2, 150), ("slate", 3, 1387), ("tenor", 4, 2315 - 17)]:
        best = wl.optimal_strategy(game, opener, cap, goal="wins")
        assert (best.opener, (best.lengths <= cap).sum()) == (opener or "trace", wins)
        assert wl.Strategy(game, best.games).total == best.total


def test_with_no_turns_left_all_play_is_greedy():
    game = wl.wordle_game(max_guesses=1).after("salet", "-----")
    assert wl.optimal_strategy(game, goal="wins").games == wl.greedy_strategy(game).games


def test_a_goal_is_checked():
    with pytest.raises(wl.LabError, match="choose from total, wins"):
        wl.optimal_strategy(wl.wordle_game(["aa"]), goal="luck")
    with pytest.raises(wl.LabError, match="give max_guesses"):
        wl.optimal_strategy(wl.wordle_game(["aa"], max_guesses=None), goal="wins")


@pytest.mark.parametrize("mode", ["normal", "consistent"])
def test_identical_rows_are_guessed_one_by_one(mode):
    table = pd.DataFrame({"name": [f"Row {i}" for i in range(60)], "team": "red"})
    game = wl.attribute_game(wl.load_table(table), mode)
    assert wl.optimal_strategy(game).total == 60 * 61 // 2
    assert not wl.can_win(game, 59)
    heavy_last = with_weights(game, range(1, 61))
    assert list(wl.optimal_strategy(heavy_last).lengths) == list(range(60, 0, -1))
    assert wl.optimal_strategy(heavy_last, max_guesses=30, goal="wins").total == 60 * 61 // 2


def test_duplicates_that_no_feedback_sets_apart_from_the_rest():
    """Two classes of 30. Any guess of the lower class parts them, and none of the upper does."""
    game = wl.custom_game(range(60), lambda guess, answer: answer // 30 > guess // 30)
    assert wl.optimal_strategy(game).total == 2 * (30 * 31 // 2) + 30
    assert (wl.can_win(game, 30), wl.can_win(game, 31)) == (False, True)


def test_answers_that_only_illegal_guesses_tell_apart():
    letters = "абвгдежзиклмнопрстуфхцчшщыэюя"
    words = [letter + "ab" for letter in letters]
    game = wl.wordle_game(words, [letters[i : i + 3] for i in range(27)], "hard", max_guesses=None)
    assert wl.optimal_strategy(game, words[0]).total == 29 * 30 // 2


@pytest.mark.parametrize("mode", ["normal", "consistent"])
def test_two_columns_of_champions(mode):
    table = wl.load_table("champions")
    game = wl.attribute_game(wl.load_table(table, columns=list(table.columns[:2])), mode)
    assert wl.optimal_strategy(game).longest > 20
    assert wl.optimal_strategy(game).total <= wl.greedy_strategy(game).total


def test_mastermind_has_five_kinds_of_opener():
    game = mastermind(4, 6)
    search = solver.Solver(game, None, 2**16, totals=False)
    names = [game.rules.names[search.grid.guess_of[c]] for c in search._first_guesses(search.clock)]
    assert sorted(names) == ["1111", "1112", "1122", "1123", "1234"]
    best = wl.optimal_strategy(game)
    assert (best.opener, best.total) == ("1123", 5625)


def test_a_symmetry_is_checked_against_the_table(monkeypatch):
    """With every colour the same, the guesses at symmetries are random permutations."""
    grid = grid_of(wl.custom_game(range(9), lambda guess, answer: answer > guess))
    blank = np.zeros(9, np.uint64)
    monkeypatch.setattr(symmetry, "_refine", lambda *_: (blank, blank))
    assert len(set(symmetry.opener_classes(grid, blank, lambda: None))) == 9
