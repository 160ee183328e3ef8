"""One job in a process of its own. Prints its seconds, its peak MB beyond imports, and a result."""

import re
import resource
import sys
import time
from pathlib import Path

import numpy as np

import wordle_lab as wl


def peak_megabytes():
    if sys.platform == "linux":  # there getrusage starts from the parent's peak
        return int(re.search(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[1]) / 1e3
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6


def use_every_kernel():
    game = wl.wordle_game(["aa", "ab", "ba"])
    wl.rank_guesses(game), wl.greedy_strategy(game), wl.optimal_strategy(game)
    wl.rank_by_match_distance(game.candidates)
    return 0


def rank_random(answers, guesses):
    letters = np.random.default_rng(0).integers(
        ord("a"), ord("z") + 1, (guesses + guesses // 25, 5), np.uint32
    )
    words = list(dict.fromkeys(letters.view("U5").ravel().tolist()))[:guesses]
    return len(wl.rank_guesses(wl.wordle_game(words[:answers], words)))


JOBS = {
    "compile": use_every_kernel,
    "rank": lambda: len(wl.rank_guesses(wl.wordle_game("original-guesses"))),
    "rank-random": lambda: rank_random(12_972, 12_972),
    "rank-large": lambda: rank_random(26_000, 130_000),
    "normal": lambda: wl.optimal_strategy(wl.wordle_game()).total,
    "hard": lambda: wl.optimal_strategy(wl.wordle_game(mode="hard")).total,
}

if __name__ == "__main__":
    before = peak_megabytes()
    if sys.argv[1] != "compile":
        use_every_kernel()
    start = time.perf_counter()
    result = JOBS[sys.argv[1]]()
    print(time.perf_counter() - start, peak_megabytes() - before, result)
