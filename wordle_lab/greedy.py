"""Strategies that always play the guess that looks best one move ahead."""

import threading
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from .engine.grid import Grid, grid_of
from .engine.scan import scan, scan_candidates
from .engine.trees import (
    Opener,
    Plays,
    branches,
    check_openers,
    columns_of,
    follow,
    new_plays,
    record,
    to_strategy,
    too_deep,
)
from .engine.walk import MAX_DEPTH, Walk, enter, legal_guesses, new_walk, split
from .entropy import (
    ENTROPY,
    EXPECTED_LEFT,
    Tally,
    cost,
    count_outcomes,
    measure_number,
    new_tally,
    to_masses,
)
from .game import Game
from .runtime import Array, i64, in_parallel, inline_kernel, kernel
from .strategy import Strategy

NONE = -1


class Judge(NamedTuple):
    """A measure, and one thread's room to apply it."""

    measure: int
    weights: Array  # by candidate; zeros if unweighted
    masses: Array
    cells: Array
    ideal: Array  # by number of outcomes: the cost of an even split, which no split beats
    steps: Array  # by size: what one more answer adds to an outcome's cost; empty if not a sum
    running_sizes: Array
    tally: Tally
    stop: Array


@inline_kernel
def _cost_of(grid: Grid, judge: Judge, answers: Array, guess: int, total_mass: int) -> int:
    cells = judge.cells[: len(answers)]
    for i in range(len(answers)):
        cells[i] = grid.codes[answers[i], guess]
    k = count_outcomes(cells, judge.masses, total_mass, judge.tally)
    return cost(judge.measure, judge.tally, k, total_mass)


@inline_kernel
def _too_costly(grid: Grid, judge: Judge, answers: Array, guess: int, lowest: int) -> bool:
    """Add up a cost answer by answer, which lets most guesses be dropped part way."""
    sizes, cells, total = judge.running_sizes, judge.cells[: len(answers)], 0
    sizes[:] = 0
    for i in range(len(answers)):
        cells[i] = grid.codes[answers[i], np.uint64(guess)]
    for i in range(1, len(cells), 2):
        a, b = cells[i - 1], cells[i]
        size = sizes[a]
        sizes[a] = size + 1
        total += judge.steps[size] + judge.steps[sizes[b]]
        sizes[b] += 1
        if total > lowest:
            return True
    return False


@kernel
def _choose(grid: Grid, walk: Walk, judge: Judge, level: int, answers: Array) -> int:
    """The best guess by the measure; then a candidate; then the first in the alphabet."""
    n, n_outcomes = len(answers), walk.n_outcomes[level]
    if n <= 2:
        return i64(grid.column_of[answers[0]])
    total_mass = to_masses(judge.weights, answers, judge.masses)
    best, lowest, best_is_candidate = NONE, 0, True
    most = scan_candidates(grid, walk, level, answers)
    for guess in walk.queue[level, :n]:
        value = _cost_of(grid, judge, answers, guess, total_mass)
        if best == NONE or value < lowest:
            best, lowest = i64(guess), value
    if most == n:  # nothing beats telling every answer apart
        return best
    legal = legal_guesses(grid, walk, level)
    most = scan(grid, walk.tile, answers, legal, n_outcomes, i64(0), i64(0))
    for k in range(1, most + 1):
        for i in range(k):
            judge.tally.sizes[i] = (n + i) // k
        judge.ideal[k] = -(2**62) if total_mass else cost(judge.measure, judge.tally, k, total_mass)
    for i in range(len(legal)):
        if judge.ideal[n_outcomes[i]] + best_is_candidate <= lowest and not judge.stop[0]:
            guess = i64(legal[i])
            if len(judge.steps) and _too_costly(grid, judge, answers, guess, lowest):
                continue
            value = _cost_of(grid, judge, answers, guess, total_mass)
            wins_tie = not best_is_candidate and grid.guess_of[guess] < grid.guess_of[best]
            if value < lowest or (value == lowest and wins_tie):
                best, lowest, best_is_candidate = guess, value, False
    return best


@kernel
def _play(
    grid: Grid, walk: Walk, judge: Judge, plays: Plays, level: int, answers: Array, guess: int
) -> None:
    """Play out every answer, beginning with `guess` unless it is NONE."""
    if judge.stop[0] or level >= MAX_DEPTH:
        return
    if guess == NONE:
        guess = _choose(grid, walk, judge, level, answers)
    record(grid, plays, level, answers, guess)
    for outcome in range(split(grid, walk, level, answers, guess)):
        left = enter(grid, walk, level, guess, outcome)
        _play(grid, walk, judge, plays, level + 1, left, i64(NONE))


class Greedy:
    """Greedy play of one game, from any number of threads."""

    def __init__(self, game: Game, by: str) -> None:
        self.game, self.measure, self.grid = game, measure_number(by), grid_of(game)
        self.n = len(game.candidates)
        self.stop = np.zeros(1, np.int64)
        self._threads = threading.local()
        # Compile now, on trivial input, on the thread that hears Ctrl-C.
        self._play(new_plays(self.n, 1), [], np.zeros(1, np.uint32), NONE)

    def cancel(self) -> None:
        self.stop[0] = 1

    def _new_judge(self) -> Judge:
        weights, n_codes = self.game.weights, self.grid.n_codes[0]
        tally, sizes = new_tally(n_codes, self.n), np.arange(self.n + 2)
        sums = {ENTROPY: sizes * tally.logs, EXPECTED_LEFT: sizes**2} if weights is None else {}
        return Judge(
            measure=self.measure,
            weights=np.zeros(self.n) if weights is None else np.array(weights),
            masses=np.zeros(self.n, np.int64),
            cells=np.empty(self.n, np.uint16),
            ideal=np.zeros(self.n + 1, np.int64),
            steps=np.diff(sums.get(self.measure, sizes[:0])),
            running_sizes=np.zeros(n_codes, np.uint32),
            tally=tally,
            stop=self.stop,
        )

    def _play(self, plays: Plays, openers: Sequence[int], answers: Array, guess: int) -> None:
        if not hasattr(self._threads, "room"):
            self._threads.room = new_walk(self.grid, self.n, MAX_DEPTH), self._new_judge()
        walk, judge = self._threads.room
        follow(self.grid, walk, openers, answers)
        _play(self.grid, walk, judge, plays, len(openers), answers, guess)

    def lengths(self, opener: str) -> Array:
        """How long each game lasts from this opener, on the calling thread alone."""
        plays, answers = new_plays(self.n, MAX_DEPTH), np.arange(self.n, dtype=np.uint32)
        self._play(plays, [], answers, *columns_of(self.game, self.grid, [opener]))
        return _finished(plays).lengths

    def strategy(self, openers: Sequence[str]) -> Strategy:
        plays, columns = new_plays(self.n, MAX_DEPTH), columns_of(self.game, self.grid, openers)
        groups = branches(self.grid, plays, columns)
        in_parallel(
            lambda left: self._play(plays, columns, left, NONE), groups, "Playing", self.cancel
        )
        return to_strategy(self.game, self.grid, _finished(plays))


def _finished(plays: Plays) -> Plays:
    if not plays.lengths.all():
        raise too_deep()
    return plays


def greedy_strategy(game: Game, opener: Opener = None, by: str = "entropy") -> Strategy:
    """Play the opener (or several, in turn), then always the best legal guess by one measure.

    `by` is "entropy", "expected_left", "worst_case" or "outcomes".

    >>> strategy = wl.greedy_strategy(wl.wordle_game(mode="hard"), "plaid", by="expected_left")
    >>> strategy.total, strategy.play("vaunt")
    (8380, ['plaid', 'cater', 'tangy', 'haunt', 'jaunt', 'vaunt'])
    """
    openers = check_openers(game, opener)
    return Greedy(game, by).strategy(openers)
