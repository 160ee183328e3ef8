"""The strategies that notebooks 13 and 14 read, and the search for fixed words."""

import json
import random
import runpy
from collections import defaultdict
from itertools import combinations

import pytest

import wordle_lab as wl
from wordle_lab.project import data_file


@pytest.fixture(scope="module")
def script():
    return runpy.run_path(str(data_file("results/fixed_words.py")))


def always_wins(words, answers, turns):
    """Whether these words, and then any answers that fit, always win within the turns."""
    if not answers or (not words and len(answers) <= turns):
        return True
    if turns == 0:
        return False
    for guess in words[:1] or answers:
        piles = defaultdict(list)
        for answer in answers:
            if answer != guess:
                piles[wl.score(guess, answer)].append(answer)
        if not all(always_wins(words[1:], pile, turns - 1) for pile in piles.values()):
            return False
    return True


@pytest.mark.parametrize(("mode", "total"), [("normal", 11219), ("hard", 11627)])
def test_todays_strategies_replay(mode, total):
    game = wl.wordle_game("wordlebot", mode=mode)
    strategy = wl.load_strategy(data_file(f"results/today-{mode}.txt"), game)
    assert (strategy.opener, strategy.total, strategy.losses) == ("tarse", total, 0)


def test_the_stored_fixed_words_always_win(script):
    searches = json.loads(data_file("results/fixed-words.json").read_bytes())["searches"]
    assert [(s["answers"], s["size"], s["vocabulary"]) for s in searches] == script["QUESTIONS"]
    (found,) = [search for search in searches if search["best"]]
    assert always_wins(found["best"], list(wl.load_words(found["answers"])), 6)
    assert not always_wins(found["best"], list(wl.load_words("wordlebot")), 6)


@pytest.mark.parametrize("warm_up", [0, 5])
def test_the_search_for_fixed_words_agrees_with_trying_every_set(script, warm_up):
    original, verdicts = wl.load_words("original"), set()
    for seed in range(12):
        rng, size = random.Random(seed), 3 + seed % 2
        answers = rng.sample([word for word in original if word.endswith("er")], 22)
        words = rng.sample(list(original), 9)
        game = wl.wordle_game(answers, words, max_guesses=size + 1 + seed % 3 // 2)
        sure = [c for c in combinations(words, size) if always_wins(c, answers, game.max_guesses)]
        found = list(script["Search"](game, words, size, warm_up).sure_sets())
        assert {*map(tuple, found)} <= set(sure)
        best = min((words.index(chosen[-1]) for chosen in sure), default=None)
        assert best == (words.index(found[-1][-1]) if found else None)
        verdicts.add(bool(sure))
    assert verdicts == {True, False}
