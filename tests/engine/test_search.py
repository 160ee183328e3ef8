import _thread
import gc
import random
import re
import signal
import threading
import time
import tracemalloc
from functools import cache
from string import ascii_lowercase

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from twins import best_games, colours, mastermind, next_positions, small_games, word_games

import wordle_lab as wl
from wordle_lab.engine.grid import grid_of
from wordle_lab.engine.runtime import kernel
from wordle_lab.engine.scan import EVERY, UNREACHABLE, Scanner
from wordle_lab.engine.search import solver
from wordle_lab.engine.search.hints import NO, YES
from wordle_lab.engine.search.solver import Clock
from wordle_lab.engine.search.winning import winnable
from wordle_lab.engine.trees import columns_of

game_of = cache(lambda answers, mode: wl.wordle_game(answers, mode=mode))


def assert_matches_brute_force(game, cap, openers=()):
    expected = best_games(game, cap, openers)
    assert wl.can_win(game, cap, openers) == (expected is not None)
    if expected is None:
        with pytest.raises(wl.Unwinnable):
            wl.optimal_strategy(game, openers, cap)
    else:
        assert wl.optimal_strategy(game, openers, cap).games == expected


@settings(max_examples=250)
@given(small_games, st.integers(1, 7), st.data())
def test_whole_tree_matches_brute_force(game, cap, data):
    most = 2 if game.mode == "normal" else 1
    openers = data.draw(st.lists(st.sampled_from(game.legal_guesses), max_size=most))
    assert_matches_brute_force(game, cap, openers)


@given(small_games, st.integers(1, 5))
def test_racing_openers_on_threads_matches_brute_force(game, cap):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(solver, "WIDE", 2)
        assert_matches_brute_force(game, cap)


@given(word_games(max_answers=25), st.integers(1, 4), st.data())
def test_later_positions_match_brute_force(game, cap, data):
    guess = data.draw(st.sampled_from(game.legal_guesses))
    game = game.after(guess, wl.list_outcomes(game, guess).feedback[0])
    if not game.won:
        assert_matches_brute_force(game, cap)


@pytest.mark.parametrize("mode", ["normal", "hard", "consistent"])
def test_feasibility_on_real_traps_matches_brute_force(mode):
    """Positions large enough that guesses are struck out, and near the edge of being lost."""

    @cache
    def wins(answers, legal, cap):
        return len(answers) <= cap or any(
            all(wins(*p, cap - 1) for p in next_positions(mode, colours, guess, answers, legal))
            for guess in (legal if cap > 1 else ())
        )

    rng, verdicts = random.Random(1), set()
    for pattern in [".a.er", "...[lt]y", "s.a.e", ".[ai].ch", ".o.e."] * 3:
        pool = [w for w in wl.load_words("original-guesses") if re.match(pattern, w)]
        if len(pool) >= 40:
            guesses = rng.sample(pool, 28) + rng.sample(list(wl.load_words("original")), 8)
            game = wl.wordle_game(guesses[: rng.randint(10, 24)], guesses, mode)
            for cap in (3, 4):
                expected = wins(tuple(game.candidates), tuple(game.legal_guesses), cap)
                assert wl.can_win(game, cap) == expected
                verdicts.add(expected)
    assert verdicts == {True, False}


@kernel
def scan(walk, answers, guesses, out, beat, enough):
    return walk.scan(answers, guesses, out, beat, enough)


@pytest.mark.parametrize("mode", ["normal", "hard"])
@pytest.mark.parametrize(("length", "letters"), [(5, "abcdefgh"), (9, "abcd")])
def test_scan_counts_outcomes(length, letters, mode):
    rng = random.Random(length)
    words = ["".join(rng.choices(letters, k=length)) for _ in range(900)]
    game = wl.wordle_game(words, mode=mode)
    grid, n_words = grid_of(game), len(game.candidates)
    for column, n_codes in enumerate(grid.n_codes):
        assert n_codes <= grid.n_codes[column // 64 * 64] <= grid.n_codes[0]
    assert grid.codes.itemsize == (1 if length == 5 else 2)
    walk = Scanner(grid, 1)
    for n in (1, 2, 9, 70, 400):
        for guesses in (
            range(n_words),
            *(sorted(rng.sample(range(n_words), k)) for k in (70, 300)),
        ):
            answers, out = rng.sample(range(n_words), n), walk.n_outcomes[0]
            expected = [len(set(grid.codes[answers, guess])) for guess in guesses]
            arguments = walk, np.uint32(answers), np.uint32(guesses), out
            assert scan(*arguments, 0, n) == scan(*arguments, EVERY, UNREACHABLE) == max(expected)
            assert list(out[: len(guesses)]) == expected


@pytest.mark.parametrize(
    ("pegs", "totals"),
    [(2, [8, 21, 45, 81, 132, 198, 284]), (3, [18, 73, 206, 451]), (4, [44, 246, 905])],
)
def test_mastermind_optima(pegs, totals):
    found = [wl.optimal_strategy(mastermind(pegs, c)).total for c in range(2, len(totals) + 2)]
    assert found == totals


@pytest.mark.parametrize(
    ("answers", "mode", "cap", "opener", "total"),
    [
        ("original", "normal", 6, "salet", 7920),
        ("original", "normal", 5, "salet", 7920),
        ("original", "normal", 6, "arose", 8011),
        ("original", "hard", 6, "salet", 8122),
        ("original", "hard", 6, "decal", 8280),
        ("original", "hard", 7, "leant", 8132),
        ("original", "hard", 5, "palet", 8206),
        ("original", "hard", 6, "plaid", 8308),
        ("original", "consistent", 6, "salet", 8125),
        ("nyt", "normal", 6, "tarse", 7883),
        ("nyt", "hard", 6, "salet", 8097),
        pytest.param("original", "hard", 5, "split", 8286, marks=pytest.mark.slow),
        pytest.param("original", "hard", 5, "scamp", 8447, marks=pytest.mark.slow),
        pytest.param("wordlebot", "normal", 6, "tarse", 11219, marks=pytest.mark.slow),
        pytest.param("wordlebot", "hard", 6, "tarse", 11627, marks=pytest.mark.slow),
    ],
)
def test_totals_proven_by_selby(answers, mode, cap, opener, total, tmp_path):
    game = game_of(answers, mode)
    wl.optimal_strategy(game, opener, cap).save(tmp_path / "tree.json")
    replayed = wl.load_strategy(tmp_path / "tree.json", game)
    assert replayed.total == total
    assert replayed.longest <= cap


def test_verdicts_proven_by_selby():
    hard = game_of("original", "hard")
    assert not any(wl.can_win(hard, 6, w) for w in ["leant", "arose", "soare", "slate", "trace"])
    assert [wl.can_win(hard, 5, w) for w in ["salet", "galas", "plaid", "whios"]] == [0, 0, 1, 1]


@pytest.mark.slow
@pytest.mark.parametrize("name", ["optimal-normal-top105", "optimal-hard-top101"])
def test_selbys_best_openers(outside, name):
    lines = (outside / "published" / f"{name}.txt").read_text().splitlines()
    expected = {word: int(total) for word, total in map(str.split, lines)}
    found = wl.compare_openers(game_of("original", name.split("-")[1]), expected, "optimal")
    assert found.total.to_dict() == expected


@pytest.mark.slow
def test_no_opener_beats_salet():
    best = wl.optimal_strategy(wl.wordle_game())
    assert (best.opener, best.total) == ("salet", 7920)


def test_fixed_pair():
    game = wl.wordle_game("nyt", "original-guesses")
    assert wl.optimal_strategy(game, ["parse", "clint"]).total == 8302


def test_a_cap_can_change_the_tree_without_changing_the_total():
    game = wl.wordle_game(["bumpy", "dumpy", "jumpy"], ["jibed"])
    loose, tight = wl.optimal_strategy(game), wl.optimal_strategy(game, max_guesses=2)
    assert (loose.total, loose.opener, tight.total, tight.opener) == (6, "bumpy", 6, "jibed")


def test_neither_threads_nor_a_full_memo_change_the_tree(monkeypatch):
    game = game_of("original", "hard")
    expected = wl.optimal_strategy(game, "plaid").games
    monkeypatch.setattr("wordle_lab.engine.search.ONE_OPENER", 2**16)
    for threads in ("1", "5"):
        monkeypatch.setenv("WORDLE_LAB_THREADS", threads)
        assert wl.optimal_strategy(game, "plaid").games == expected


class StopOnceLearning(threading.Event):
    """Set as soon as a solver's memo has gained some results, so in the middle of its search."""

    def __init__(self, slots, results):
        super().__init__()
        self.slots, self.wanted = slots, np.count_nonzero(slots) + 2 * results

    def is_set(self):
        return np.count_nonzero(self.slots) >= self.wanted


def test_a_stopped_search_leaves_nothing_false_behind():
    game = game_of("original", "hard")
    shared = solver.Solver(game, 5, 2**23, totals=True)
    columns = columns_of(game, shared.grid, ["split"])
    for results in (1, 30, 300, 1000):
        before, stop = np.count_nonzero(shared.slots), StopOnceLearning(shared.slots, results)
        with pytest.raises(wl.Undecided, match="stopped"), Clock(None, stop) as clock:
            shared.best_plays(columns, clock)
        assert np.count_nonzero(shared.slots) > before
    assert shared.best_plays(columns, Clock()).lengths.sum() == 8286


@pytest.mark.parametrize("search", [wl.optimal_strategy, wl.can_win])
def test_a_search_that_is_stopped_or_has_no_time_is_undecided(search):
    game, stop = wl.wordle_game(["aa", "ab"]), threading.Event()
    assert search(game, stop=stop)
    stop.set()
    with pytest.raises(wl.Undecided, match="stopped"):
        search(game, stop=stop)
    with pytest.raises(wl.Undecided, match="within 0 seconds"):
        search(game, time_limit=0)


def test_the_time_limit_cuts_short_the_building_of_a_table(monkeypatch):
    rng = random.Random(7)
    game = wl.wordle_game(["".join(rng.choices(ascii_lowercase, k=7)) for _ in range(18_000)])
    coder, scored = game.rules.coder, []

    def counting_coder(targets):
        code = coder(targets)
        return lambda guesses: scored.extend(guesses) or code(guesses)

    monkeypatch.setattr(type(game.rules), "coder", lambda _, targets: counting_coder(targets))
    with pytest.raises(wl.Undecided):
        wl.optimal_strategy(game, time_limit=0.01)
    assert len(scored) < 9_000


@pytest.mark.parametrize("interrupted", [False, True])
def test_a_custom_table_is_left_unfinished_when_time_is_up_or_on_ctrl_c(interrupted):
    calls = []

    def feedback(guess, answer):
        calls.append(guess)
        if len(calls) == 2000 and interrupted:
            _thread.interrupt_main()
        if len(calls) % 100 == 0:
            time.sleep(0.001)
        return answer % (guess + 1) % 3

    game = wl.custom_game(range(840), feedback)
    usual = signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job ignores it
    try:
        with pytest.raises(KeyboardInterrupt if interrupted else wl.Undecided):
            wl.optimal_strategy(game, time_limit=60 if interrupted else 0.05)
    finally:
        signal.signal(signal.SIGINT, usual)
    assert len(calls) < 840**2 / 4


def test_a_search_that_runs_out_of_time_frees_its_memory_at_once():
    game = game_of("original", "normal")
    wl.optimal_strategy(game, "salet")
    gc.disable()
    tracemalloc.start()
    try:
        with pytest.raises(wl.Undecided) as kept:
            wl.optimal_strategy(game, time_limit=0.5)
        now, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
        gc.enable()
    assert kept.match("time_limit")
    assert now < 5e6 < solver.MANY_OPENERS < peak


def test_hard_mode_on_a_huge_alphabet_stays_near_the_memory_cap(monkeypatch):
    rng, letters = random.Random(0), [chr(0x4E00 + i) for i in range(5_000)]
    words = ["".join(rng.choices(letters, k=4)) for _ in range(30_000)]
    game = wl.wordle_game(words[:500], words, "hard")
    monkeypatch.setenv("WORDLE_LAB_MEMORY_MB", "40")
    with pytest.raises(wl.LabError, match="over the cap of 40 MB"):
        wl.can_win(game, 2)
    wl.can_win(wl.wordle_game(["aa"]))
    monkeypatch.setenv("WORDLE_LAB_MEMORY_MB", "100")
    tracemalloc.start()
    try:
        assert not wl.can_win(game, 2, words[0])
        assert tracemalloc.get_traced_memory()[1] < 130e6
    finally:
        tracemalloc.stop()


def test_proofs_that_reuse_old_cores_match_brute_force():
    rng, words = random.Random(0), list(wl.load_words("original"))
    game = wl.wordle_game(rng.sample(words, 260), rng.sample(words, 100))
    shared = solver.Solver(game, 3, 2**22, totals=False)
    codes = shared.grid.codes[:, : len(game.legal_guesses)]

    def wins_in_two(rows):
        return np.diff(np.sort(codes[rows], axis=0), axis=0).all(axis=0).any()

    def wins_after(rows, cells):
        commonest = np.argsort(-np.bincount(cells))
        return all(wins_in_two(rows[cells == code]) for code in commonest)

    verdicts = set()
    for size in range(260, 100, -8):
        rows = np.uint32(sorted(rng.sample(range(260), size)))
        expected = any(wins_after(rows, cells) for cells in codes[rows].T)
        with shared._borrow(Clock()) as goal:
            assert winnable(goal.search, 0, rows, 3, True) == (YES if expected else NO)
            assert goal.search.hints.cores.n_added[0] > 0
        verdicts.add(expected)
    assert verdicts == {True, False}


@pytest.mark.slow
def test_four_guesses_are_never_enough():
    assert not wl.can_win(wl.wordle_game(), 4)


def test_loldle(outside):
    table = wl.load_table(outside / "articles" / "loldle-2023-03-20.json")
    in_three = wl.compare_openers(wl.attribute_game(table), by="optimal", max_guesses=3)
    assert in_three.total.dropna().to_dict() == {"Talon": 397, "Varus": 407, "Kayn": 416}
    assert not wl.can_win(wl.attribute_game(table, "consistent"), 3)


def test_a_game_with_no_turns_left_is_lost():
    game = wl.wordle_game(["bumpy", "dumpy"], max_guesses=1).after("bumpy", "-++++")
    assert not wl.can_win(game)
    assert wl.can_win(game, max_guesses=1)


def test_refusals():
    weighted = wl.wordle_game(wl.load_words(["aa", "aa", "ab"], weights=True))
    with pytest.raises(wl.LabError, match="Event"):
        wl.optimal_strategy(weighted, stop=True)
    with pytest.raises(wl.LabError, match="'clint' is illegal in hard mode"):
        wl.optimal_strategy(game_of("original", "hard"), ["parse", "clint"])
    with pytest.raises(wl.LabError, match="max_guesses"):
        wl.can_win(weighted, 0)
    with pytest.raises(wl.LabError, match="time_limit"):
        wl.can_win(weighted, time_limit=-1)


def test_a_table_that_would_not_fit_is_refused_with_its_size(monkeypatch):
    monkeypatch.setenv("WORDLE_LAB_MEMORY_MB", "50")
    with pytest.raises(wl.LabError, match="needs 60 MB"):
        wl.optimal_strategy(wl.wordle_game(), "salet")
