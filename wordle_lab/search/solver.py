"""Sharing a search among threads, with a clock and a stop flag."""

import copy
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from numbers import Real
from typing import Any

import numpy as np

from ..engine.grid import Grid, grid_of
from ..engine.scan import best_merit, queue_merit
from ..engine.trees import Plays, branches, follow, new_plays, too_deep
from ..engine.walk import MAX_DEPTH, Walk, new_walk
from ..errors import LabError, Undecided
from ..game import Game, check_limit
from ..runtime import Array, in_parallel, memory_cap
from .hints import NO, UNKNOWN, Hints, new_hints
from .memo import LOST, Memo, new_memo
from .totals import grow, solve
from .winning import winnable

WIDE = 300  # with this many answers, first guesses are worth sharing among threads
UNLIMITED = 2**62
EFFORTS = (300, UNLIMITED)  # guesses tried in each round
ONE_OPENER, MANY_OPENERS = 2**25, 2**29  # bytes of memo; clearing more than is needed costs time


class Solver:
    """Exact search of one position under one cap. What it learns carries over between calls.

    Openers are columns of the grid.
    """

    def __init__(self, game: Game, max_guesses: int | None, memo_size: int, totals: bool) -> None:
        if totals and game.weights is not None and game.weights.nunique() > 1:
            raise LabError(
                "Exact search finds the least unweighted total, and these answers have weights. "
                "Pass list(words) to drop the weights, or use greedy_strategy."
            )
        self.cap = game.guesses_left if max_guesses is None else check_limit(max_guesses)
        self.grid, self.n = grid_of(game), len(game.candidates)
        self.depth = MAX_DEPTH if self.cap is None else min(self.cap, MAX_DEPTH)
        self.answers = np.arange(self.n, dtype=np.uint32)
        self.traps = game.rules.traps(game.candidate_ids)
        table_size = self.grid.codes.nbytes
        size = min(memo_size, memory_cap() - 2 * table_size, 8 * self.n * table_size)
        self.memo = new_memo(self.grid, size)
        self.threaded, self.seconds = True, 0.0
        self._rooms: list[tuple[Walk, Hints]] = []
        self._flags: dict[int, Array] = {}
        self.cancelled = threading.Event()
        # Compile now, on trivial input: off the clock, and on the thread that hears Ctrl-C.
        with self._room([], self.answers) as room:
            winnable(*room, self.answers[:1], 1, True)
            if totals:
                grow(*room, self.answers[:1], 1, new_plays(self.n, 1))

    @contextmanager
    def within(self, seconds: float | None, threaded: bool = True) -> Iterator["Solver"]:
        """This solver with a clock of its own."""
        check_seconds(seconds)
        timed, flag = copy.copy(self), np.zeros(1, np.int64)
        timed.memo, timed.threaded = self.memo._replace(stop=flag), threaded
        timed.seconds = min(seconds or 0, threading.TIMEOUT_MAX)
        timer = threading.Timer(timed.seconds, flag.fill, [1])
        self._flags[id(flag)] = flag
        if self.cancelled.is_set() or seconds == 0:
            flag.fill(1)
        elif seconds is not None:
            timer.start()
        try:
            yield timed
        finally:
            timer.cancel()
            del self._flags[id(flag)]

    def cancel(self) -> None:
        """Stop every search of this solver, now and from now on."""
        self.cancelled.set()
        for flag in list(self._flags.values()):
            flag.fill(1)

    def can_win(self, openers: Sequence[int]) -> bool:
        """Whether every game can be won within the cap."""
        if openers or self.n < WIDE:
            wins = self._wins_after(openers, "Searching")
        else:
            winners: list[int] = []

            def attempt(guess: int) -> None:
                if not winners and self._wins_after([guess], None):
                    winners.append(guess)

            self._map(attempt, self._first_guesses(), "Trying openers")
            wins = bool(winners)
        if not wins and self.depth != self.cap:
            raise too_deep()
        return wins

    def best_plays(self, openers: Sequence[int]) -> Plays | None:
        """The games of the best strategy, or None if there is no strategy."""
        if not self.can_win(openers):
            return None
        if not openers and self.n >= WIDE:
            openers = [self._best_opener()]
        plays = new_plays(self.n, self.depth + len(openers))

        def fill(left: Array) -> None:
            with self._room(openers, left) as room:
                grow(*room, left, self.depth - len(openers), plays)

        self._map(fill, branches(self.grid, plays, openers), "Solving")
        # A tree that is deeper than we looked has games of every length on the way down.
        deeper = (MAX_DEPTH - len(openers)) ** 2 // 2 if self.n > MAX_DEPTH else LOST
        if self.depth != self.cap and plays.lengths.sum() > deeper:
            raise too_deep()
        return plays

    def _wins_after(self, openers: Sequence[int], label: str | None) -> bool:
        plays, depth = new_plays(self.n, len(openers)), self.depth - len(openers)
        unsettled = [b for b in branches(self.grid, plays, openers)[::-1] if len(b) > depth]
        lost = [True] if plays.lengths.max() > self.depth else []
        n_legal: dict[int, int] = {}  # by a branch's first answer

        def settle(left: Array, effort: int) -> bool:
            with self._room(openers, left, effort) as room:
                verdict = NO if lost else winnable(*room, left, depth, True)
                _, walk, _, _, level = room
                n_legal[left[0]] = walk.n_legal[level]
            if verdict == NO:
                lost.append(True)
            return verdict != UNKNOWN

        # One lost branch settles it, so every branch gets a little effort before any gets a lot.
        # A proof of loss tries every legal guess, so the branch with fewest goes first.
        for effort in EFFORTS:
            if unsettled and not lost:
                done = self._map(partial(settle, effort=effort), unsettled, label)
                unsettled = [left for left, d in zip(unsettled, done, strict=True) if not d]
                unsettled.sort(key=lambda left: (n_legal[left[0]], -len(left)))
        return not lost

    def _best_opener(self) -> int:
        """Race all first guesses: each needs only to be proven no better than the leader."""
        candidates = set(self.grid.column_of[: self.n].tolist())
        leaders = [(LOST, -1, -1, -1)]  # total, tie order (two fields), guess

        def attempt(guess: int) -> None:
            order, leader = (guess not in candidates, int(self.grid.guess_of[guess])), min(leaders)
            budget = leader[0] + (order < leader[1:3])
            with self._room([], self.answers) as room:
                total, _ = solve(*room, self.answers, self.depth, budget, guess)
            if total < budget:
                leaders.append((total, *order, guess))

        self._map(attempt, self._first_guesses(), "Trying openers")
        return min(leaders)[-1]

    def _first_guesses(self) -> list[int]:
        """Every guess that tells anything, most merit first."""
        walk = new_walk(self.grid, self.n, 0)
        order: list[int] = []
        for merit in range(best_merit(self.grid, walk, 0, self.answers), 1, -1):
            order += walk.queue[0, : queue_merit(self.grid, walk, 0, self.answers, merit)].tolist()
            if merit > self.n:
                break
        return list(dict.fromkeys(order))

    def _map(self, job: Callable[[Any], Any], items: Iterable[Any], label: str | None) -> list[Any]:
        """On all cores, unless we are already in a worker thread, where there is no label."""
        if self.threaded and label:
            return in_parallel(job, items, label, partial(self.memo.stop.fill, 1))
        return [job(item) for item in items]

    @contextmanager
    def _room(
        self, openers: Sequence[int], answers: Array, effort: int = UNLIMITED
    ) -> Iterator[tuple[Grid, Walk, Memo, Hints, int]]:
        """A kernel's first arguments, below the openers, in memory of this thread's own."""
        try:
            walk, hints = self._rooms.pop()
        except IndexError:
            walk = new_walk(self.grid, self.n, self.depth)
            hints = new_hints(self.traps, walk)
        level = min(len(openers), self.depth)
        follow(self.grid, walk, openers[:level], answers)
        hints.effort[0] = effort
        yield self.grid, walk, self.memo, hints, level
        self._rooms.append((walk, hints))
        if self.memo.stop[0]:
            raise Undecided(f"No proof within {self.seconds:g} seconds; raise time_limit.")


def check_seconds(seconds: float | None) -> None:
    if seconds is not None and not (isinstance(seconds, Real) and seconds >= 0):
        raise LabError(f"time_limit is {seconds!r}; give a number of seconds, or None.")
