"""Setting up a search, timing it, and sharing it among threads."""

import math
import threading
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from numbers import Real

import numpy as np
import pandas as pd

from ...errors import LabError, Undecided, option
from ...game import Game, check_limit
from ...players import LONGEST_GAME, too_long
from ...support import Array, Item, Result
from ...support.settings import memory_cap
from ...support.threads import in_parallel, on_deep_stack
from ..greedy import CompiledGreedy
from ..grid import NORMAL, aligned, grid_of
from ..runtime import compiling
from ..scan import Scanner
from ..trees import Plays
from ..walk import follow
from ..weigh import whole_masses
from .branch import compile_for, grow, try_guess
from .goals import Misses, Total, WeightedTotal
from .hints import NO, Hints, Search
from .memo import LOST, Memo
from .symmetry import find_duplicates, opener_classes
from .winning import winnable

TICK = 0.005  # seconds between looks at the clock and at `stop`


def check_seconds(seconds: float | None, name: str = "time_limit") -> None:
    if seconds is not None and not (isinstance(seconds, Real) and seconds >= 0):
        raise LabError(f"{option(name, seconds)} is no time; give seconds, from 0, or no limit.")


class Clock:
    """One search's time. Compiled code polls `flag`, and gives up once that is set.

    Inside a `with`, a thread sets the flag when `seconds` have passed or the event `stop` is set.
    Time spent compiling does not count. A `quiet` search shows no progress bar.
    """

    def __init__(
        self, seconds: float | None = None, stop: threading.Event | None = None, quiet: bool = False
    ) -> None:
        check_seconds(seconds)
        if stop is not None and not hasattr(stop, "is_set"):
            raise LabError(f"stop is {stop!r}; give a threading.Event, or None.")
        self.seconds, self.stop, self.quiet = seconds, stop, quiet
        self.flag = np.zeros(1, np.int64)
        self._done = threading.Event()

    def __enter__(self) -> "Clock":
        if self._is_over(0):
            self.halt()
        elif self.seconds is not None or self.stop is not None:
            threading.Thread(target=self._watch, daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self._done.set()

    def halt(self) -> None:
        """Stop the search now."""
        self.flag[0] = 1

    def check(self) -> None:
        """Raise `Undecided` if the flag is set, since what the kernels returned means nothing."""
        if self.flag[0]:
            if self.seconds is None or (self.stop is not None and self.stop.is_set()):
                raise Undecided("The search was stopped before it had a proof.")
            longer = option("time_limit", max(60, math.ceil(10 * self.seconds)))
            raise Undecided(f"No proof within {self.seconds:g} seconds; try {longer}.")

    def map(self, job: Callable[[Item], Result], items: Iterable[Item], label: str) -> list[Result]:
        """Run the jobs on every core. Ctrl-C, or an error in one of them, halts the others."""
        return in_parallel(job, items, None if self.quiet else label, self.halt)

    def _is_over(self, used: float) -> bool:
        asked = self.stop is not None and self.stop.is_set()
        return asked or (self.seconds is not None and used >= self.seconds)

    def _watch(self) -> None:
        used = 0.0
        while not self._is_over(used):
            start, free = time.monotonic(), compiling.busy
            if self._done.wait(TICK):
                return
            used += 0 if free or compiling.busy else time.monotonic() - start
        self.halt()


GOALS = ("total", "wins")
WIDE = 300  # with this many answers, first guesses are worth sharing among threads
ONE_OPENER, MANY_OPENERS = 2**25, 2**29  # bytes of cache; clearing more than is needed costs time


def check_goal(game: Game, goal: str, max_guesses: int | None) -> None:
    if goal not in GOALS:
        raise LabError(f"Unknown goal {goal!r}; choose from {', '.join(GOALS)}.")
    if check_limit(max_guesses) is None and goal == "wins" and game.guesses_left is None:
        example = option("max_guesses", 3)
        raise LabError(f"This game has no limit, so every game is won in time; give {example}.")


class Solver:
    """Exact search of one position, within one limit on guesses, for one goal.

    What it learns carries over from one question to the next, in a cache of at most `memo_size`
    bytes. Unless `totals`, it may be asked only whether it `can_win`. Openers are columns of its
    `grid`. Any number of threads may ask at once, each with a clock of its own.
    """

    def __init__(
        self, game: Game, max_guesses: int | None, memo_size: int, totals: bool, goal: str = "total"
    ) -> None:
        check_goal(game, goal, max_guesses)
        self.goal, self.cap = goal, game.guesses_left if max_guesses is None else max_guesses
        self.depth = LONGEST_GAME if self.cap is None else min(int(self.cap), LONGEST_GAME)
        self.grid = grid = grid_of(game)
        self.n, self.clock = grid.n_answers, Clock()
        self.answers, weights = np.arange(self.n, dtype=np.uint32), grid.weights
        self.is_weighted = totals and weights[0] != weights[-1]
        self.masses = whole_masses(weights) if self.is_weighted else np.ones(self.n, np.uint32)
        self.traps, self.duplicates = game.rules.traps(grid.answer_of), find_duplicates(grid)
        size = min(memo_size, memory_cap() - grid.bytes_needed(), 8 * self.n * grid.codes.nbytes)
        self.slots = aligned(2 ** (max(size // 64, 1).bit_length() - 1), 8, np.uint64)
        self.salts = np.random.default_rng(0).integers(0, 2**64, (len(grid.guess_of), 4), np.uint64)
        self._entries = np.zeros(3, np.int64)
        self._idle: list[Total] = []  # the buffers that no thread is using now
        # Compile now, on trivial input, on the thread that hears Ctrl-C.
        with self._borrow(self.clock) as borrowed:
            winnable(borrowed.search, 0, self.answers[:1], 1, True)
            if totals:
                compile_for(borrowed, self.answers[:1])
        if goal == "wins":
            self.greedy = CompiledGreedy(game, "entropy")  # for the games that are not won in time

    def can_win(self, openers: Sequence[int], clock: Clock) -> bool:
        """Whether every game can be won in time."""
        clock.check()
        if openers or self.n < WIDE:
            wins = self._wins_after(openers, clock)
        else:  # the guess with the most outcomes nearly always settles it
            wins = self._wins_after([0], clock) or self._some_opener_wins(clock)
        if not wins and self.depth != self.cap:
            raise too_long()
        return wins

    def best_plays(self, openers: Sequence[int], clock: Clock) -> Plays | None:
        """The games of the best strategy, or None if no strategy meets the goal."""
        clock.check()
        if self.goal == "total" and not self.can_win(openers, clock):
            return None
        if not openers and self.n >= WIDE and self.depth > 1:
            openers = [self._best_opener(clock)]
        level, longest = len(openers), self.depth if self.goal == "total" else LONGEST_GAME
        plays = Plays(self.grid, longest + level + 1, openers)

        def solve(left: Array) -> None:
            with self._borrow(clock, openers, left[0]) as goal:
                grow(goal, level, left, self.depth - level, plays)

        def finish(left: Array) -> None:
            clock.check()
            self.greedy.play_on(plays, max(self.depth, level), left)

        clock.map(solve, plays.branches(level) if level < self.depth else [], "Solving")
        if self.goal == "wins":
            clock.map(finish, plays.branches(max(self.depth, level)), "Playing")
        # With no limit we looked only LONGEST_GAME deep. A deeper tree has games of every length on
        # the way down, so it cannot be better unless our total is at least the sum of those.
        deeper = (LONGEST_GAME - level) ** 2 // 2 if self.n > LONGEST_GAME else LOST
        if not plays.lengths.all() or (self.depth != self.cap and plays.lengths.sum() > deeper):
            raise too_long()
        return plays

    def cost_under(self, opener: int, budget: int, clock: Clock | None = None) -> int:
        """An opener's least cost if it is under the budget, or else a bound of at least that.

        A cost is a total, or for the goal "wins" a number of misses; with weights, in `masses`.
        Without a clock, it runs on the solver's own.
        """
        clock = clock or self.clock
        with self._borrow(clock) as goal:
            arguments = goal, 0, self.answers, self.depth, int(budget), int(opener), LOST
            return on_deep_stack(lambda: try_guess(*arguments), clock.halt)

    def _wins_after(self, openers: Sequence[int], clock: Clock) -> bool:
        plays, level = Plays(self.grid, len(openers), openers), len(openers)
        if plays.lengths.max() > self.depth or (level > self.depth and not plays.lengths.all()):
            return False
        depth, verdicts = self.depth - level, set[int]()

        def settle(left: Array) -> None:
            if len(left) > depth and NO not in verdicts:
                with self._borrow(clock, openers, left[0]) as goal:
                    verdicts.add(winnable(goal.search, level, left, depth, True))

        # One lost branch settles it, and small branches are the quickest to try. But with three
        # guesses left in normal mode, the largest is so likely to be lost that it goes first.
        largest_first = self.grid.mode == NORMAL and depth <= 3
        clock.map(settle, plays.branches(level)[:: 1 if largest_first else -1], "Searching")
        return NO not in verdicts

    def _some_opener_wins(self, clock: Clock) -> bool:
        winners: list[int] = []

        def attempt(guess: int) -> None:
            if not winners and self._wins_after([guess], clock):
                winners.append(guess)

        clock.map(attempt, self._first_guesses(clock), "Trying openers")
        return bool(winners)

    def _best_opener(self, clock: Clock) -> int:
        """Try all first guesses. Each needs only to be proven no better than the best so far."""
        ranks = np.argsort(self.grid.preferred).tolist()
        leaders = [(LOST, -1, -1)]  # the cost, the rank in a tie, and the guess

        def attempt(guess: int) -> None:
            cost, leaders_rank, _ = min(leaders)
            budget = cost + 1 if ranks[guess] < leaders_rank else cost
            if (cost := self.cost_under(guess, budget, clock)) < budget:
                leaders.append((cost, ranks[guess], guess))

        clock.map(attempt, self._first_guesses(clock), "Trying openers")
        return min(leaders)[-1]

    def _first_guesses(self, clock: Clock) -> list[int]:
        """One of each class of equivalent guesses, with the highest merit first."""
        grid, candidates = self.grid, self.grid.column_of[: self.n]
        labels = pd.Series(self.duplicates[candidates])
        earlier_copies = labels.groupby(labels).cumcount().where(labels > 0, 0).to_numpy()
        kinds = np.zeros(len(grid.codes), np.uint64)
        kinds[: self.n] = self.masses + 2**32 * earlier_copies
        kept = np.delete(grid.preferred, np.flatnonzero(earlier_copies))
        kept = kept[~pd.Index(opener_classes(grid, kinds, clock.check)[kept]).duplicated()]
        merit = grid.n_codes[kept].astype(int) + np.isin(kept, candidates)
        return list(kept[np.argsort(-merit, kind="stable")].tolist())

    @contextmanager
    def _borrow(
        self, clock: Clock, openers: Sequence[int] = (), answer: int = 0
    ) -> Iterator[Total]:
        """A goal with buffers for one thread, set up as the openers leave it for this answer."""
        try:
            goal = self._idle.pop()
        except IndexError:
            walk = Scanner(self.grid, self.depth)
            goal = self._new_goal(walk, Hints(walk, self.traps, self.duplicates), clock)
        if goal.search.memo.stop is not clock.flag:
            goal = self._new_goal(goal.search.walk, goal.search.hints, clock)
        follow(goal.search.walk, np.array(openers, np.uint32), int(answer))
        yield goal
        self._idle.append(goal)
        clock.check()

    def _new_goal(self, walk: Scanner, hints: Hints, clock: Clock) -> Total:
        search = Search(walk, hints, Memo(self.slots, self.salts, clock.flag))
        if self.goal == "wins":
            return Misses(search, self._entries, self.masses)
        if self.is_weighted:
            return WeightedTotal(search, self._entries, self.masses)
        return Total(search, self._entries)
