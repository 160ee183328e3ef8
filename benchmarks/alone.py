"""One job in its own process. Prints its seconds, its peak MB beyond imports, and a result."""

import re
import resource
import sys
import time
from collections import Counter
from functools import cache
from itertools import product
from pathlib import Path

import numpy as np

import wordle_lab as wl

ANSWERS, GUESSES = list(wl.load_words("original")), list(wl.load_words("original-guesses"))


def timed(job, repeats=5):
    """The median seconds of a few runs, and the result. One that takes seconds runs once."""
    times = []
    while len(times) < repeats and sum(times) < 4:
        start = time.perf_counter()
        result = job()
        times.append(time.perf_counter() - start)
    return float(np.median(times)), result


def game(mode="normal", answers=ANSWERS):
    """From the lists, with nothing remembered."""
    return wl.wordle_game(answers, GUESSES, mode)


def peak_megabytes():
    if sys.platform == "linux":  # there getrusage starts from the parent's peak
        return int(re.search(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[1]) / 1e3
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6


def first_use():
    """What a new reader runs first. The result is the seconds that each of the three steps took."""
    steps = [
        lambda: wl.rank_guesses(game()),
        lambda: wl.greedy_strategy(game(), "salet"),
        lambda: wl.optimal_strategy(game(), "salet"),
    ]
    return "+".join(f"{timed(step, 1)[0]:.1f}" for step in steps)


def warm_up():
    """Compile the kernels that the other jobs use, or load them from the cache."""
    small = wl.wordle_game(["aa", "ab", "ba"])
    wl.rank_guesses(small), wl.optimal_strategy(small), wl.rank_by_match_distance(small.candidates)
    wl.greedy_strategy(small), wl.greedy_strategy(small, by="expected_left")


def rank_random(answers, guesses):
    letters = np.random.default_rng(0).integers(
        ord("a"), ord("z") + 1, (guesses + guesses // 25, 5), np.uint32
    )
    words = list(dict.fromkeys(letters.view("U5").ravel().tolist()))[:guesses]
    return len(wl.rank_guesses(wl.wordle_game(words[:answers], words)))


@cache
def random_table():
    """10,000 rows with LoLdle's kinds of column."""
    rng = np.random.default_rng(0)
    return wl.attribute_game(
        {"name": f"row {i}", "year": int(rng.integers(2009, 2025))}
        | {f"single {k}": f"v{rng.integers(k)}" for k in (2, 3, 10)}
        | {f"set {k}": [f"v{v}" for v in rng.choice(k, rng.integers(1, 3))] for k in (5, 13, 25)}
        for i in range(10_000)
    )


@cache
def mastermind():
    """With its table built."""

    def pegs(guess, code):
        return sum(map(str.__eq__, guess, code)), (colours[guess] & colours[code]).total()

    colours = {"".join(code): Counter(code) for code in product("123456", repeat=4)}
    board = wl.custom_game(colours, pegs)
    wl.greedy_strategy(board)
    wl.optimal_strategy(board)  # compiles the search for symmetries
    return board


def solve(opener, mode, cap):
    return lambda: wl.optimal_strategy(game(mode), opener, cap).total


JOBS = {
    "first-use": first_use,
    "rank": lambda: len(wl.rank_guesses(game(answers=GUESSES))),
    "rank-random": lambda: rank_random(12_972, 12_972),
    "rank-large": lambda: rank_random(26_000, 130_000),
    "rank-table": lambda: len(wl.rank_guesses(random_table())),
    "sweep": lambda: wl.compare_openers(game("hard"), ANSWERS, "expected_left").total.sum(),
    "normal": solve(None, "normal", 6),
    "hard": solve(None, "hard", 6),
    "wordlebot": lambda: wl.optimal_strategy(wl.wordle_game("wordlebot")).total,
    "four": lambda: wl.can_win(game(), 4),
    "mastermind": lambda: wl.optimal_strategy(mastermind()).total,
}
UNTIMED = {"rank-table": random_table, "mastermind": mastermind}


if __name__ == "__main__":
    for public in wl.__all__:  # each is imported on first use, which is not what is timed
        getattr(wl, public)
    name, before = sys.argv[1], peak_megabytes()
    if name != "first-use":
        warm_up()
    UNTIMED.get(name, int)()
    # A search remembers nothing from one call to the next, but compiling happens only once.
    seconds, result = timed(JOBS[name], 1 if name == "first-use" else 5)
    print(seconds, peak_megabytes() - before, result)
