"""Comparing openers by the whole games that follow them, here or on a cluster.

A `Sweep` says what to find out about each opener, and can be sent to another process. A `Trial`
holds the tables and the cache with which one process finds it out, a `Row` at a time.
"""

import math
import threading
import time
import uuid
from collections.abc import Callable, Iterable, Sequence
from concurrent import futures
from concurrent.futures import Executor
from dataclasses import dataclass, field
from functools import partial
from typing import Any, NamedTuple
from weakref import WeakValueDictionary

import numpy as np
import pandas as pd

from ..engine.greedy import CompiledGreedy
from ..engine.ranking import NAMED_MEASURES, check_measure, greedy_player
from ..engine.search import solver
from ..engine.search.solver import Clock, Solver, check_goal, check_seconds
from ..engine.trees import columns_of
from ..entropy import Measure
from ..errors import LabError, Undecided, option
from ..game import Game, check_game
from ..players import check_openers, tie_order
from ..strategy import summarise
from ..strategy.playing import play_out
from ..support import Array
from ..support.notices import progress
from ..support.settings import thread_count
from ..support.threads import in_parallel, on_deep_stack

SEARCHES = ("optimal", "winnable")
METHODS = (*NAMED_MEASURES, *SEARCHES)
BATCHES = 256  # few, because the whole game travels with each batch that an executor is sent
COUNTS, MEANS = ("total", "longest", "losses", "wins"), ("mean_guesses", "win_rate")


class Row(NamedTuple):
    """What was found about one opener. It has numbers only if all its games were played."""

    opener: str
    total: int | None = None
    mean_guesses: float | None = None
    longest: int | None = None
    losses: int | None = None
    wins: int | None = None  # these two only when the goal is wins
    win_rate: float | None = None
    status: str = "undecided"


@dataclass(frozen=True)
class Sweep:
    """What to find out about each opener. `compare_openers` explains the fields."""

    game: Game
    by: str | Measure
    max_guesses: int | None = None
    time_limit: float | None = None
    goal: str = "total"
    total_time_limit: float | None = None
    token: str = field(default_factory=lambda: uuid.uuid4().hex)  # names the sweep to a worker

    def __post_init__(self) -> None:
        check_game(self.game)
        check_goal(self.game, self.goal, self.max_guesses)
        check_seconds(self.time_limit)
        check_seconds(self.total_time_limit, "total_time_limit")
        if not callable(self.by) and self.by not in METHODS:
            choices = ", ".join(METHODS)
            raise LabError(f"Unknown method {self.by!r}; give a function, or one of {choices}.")
        if self.goal == "total" and self.max_guesses and self.is_greedy:
            raise LabError(
                f"Greedy play has no cap. Add {option('by', 'optimal')} to search within it, or "
                f"{option('goal', 'wins')} to count the games won within it."
            )
        if self.goal == "wins" and self.by == "winnable":
            raise LabError(f"To count the most wins, pass {option('by', 'optimal')}.")

    @property
    def is_greedy(self) -> bool:
        return self.by not in SEARCHES

    @property
    def cap(self) -> int | None:
        """The most guesses that a game may take."""
        return self.max_guesses or self.game.guesses_left

    @property
    def columns(self) -> tuple[str, ...]:
        return Row._fields if self.goal == "wins" else (*Row._fields[:-3], "status")

    def names(self, openers: Iterable[str] | None) -> list[str]:
        """The openers in the game's spelling, once each; by default every legal guess."""
        if openers is None:
            return list(self.game.legal_guesses)
        if not isinstance(openers, Iterable):
            raise LabError(f"openers is {openers!r}; give a list of guesses, or None for all.")
        listed = [openers] if isinstance(openers, str) else openers
        return list(dict.fromkeys(check_openers(self.game, [name])[0] for name in listed))

    def run(
        self, openers: Sequence[str], report: Callable[[Row], None], executor: Executor | None
    ) -> None:
        """Call `report` with each opener's row as soon as it is known, from any thread."""
        if executor is not None:
            _run_on(executor, self, openers, report)
        elif openers:
            trial = Trial(self, len(openers))
            # With fewer openers than cores, it is quicker to give each search all the cores.
            if len(openers) < thread_count() and not self.is_greedy:
                for opener in openers:
                    report(trial.row(opener))
            else:
                in_parallel(lambda o: report(trial.row(o)), openers, "Openers", trial.cancel)

    def ranked(self, rows: Iterable[Row]) -> list[Row]:
        """The rows with the best first, and those that have no numbers last."""
        ties = dict(zip(self.game.legal_guesses, tie_order(self.game).argsort(), strict=True))

        def order(row: Row) -> tuple[Any, ...]:
            cost = row.mean_guesses if row.win_rate is None else -row.win_rate
            # Equal weighted means differ in their last bits, by the order of the sum.
            result = cost is None, round(cost or 0, 12), row.status != "winnable", row.status
            return *result, ties[row.opener]

        return sorted(rows, key=order)

    def table(self, rows: Iterable[Row]) -> pd.DataFrame:
        types = dict.fromkeys(COUNTS, "Int64") | dict.fromkeys(MEANS, "float64")
        table = pd.DataFrame(self.ranked(rows), columns=list(Row._fields)).astype(types)
        return table[list(self.columns)].set_index("opener")


class Trial:
    """A sweep's tables and cache, shared by the threads of one process."""

    def __init__(self, sweep: Sweep, n_openers: int) -> None:
        self.sweep, self.cancelled = sweep, threading.Event()
        self.engine: CompiledGreedy | Measure | Solver
        if sweep.is_greedy:
            by = check_measure(sweep.by)
            self.engine = by if callable(by) else CompiledGreedy(sweep.game, by)
        else:
            size, totals = (
                min(solver.MANY_OPENERS, solver.ONE_OPENER * n_openers),
                sweep.by == "optimal",
            )
            self.engine = Solver(sweep.game, sweep.max_guesses, size, totals, sweep.goal)
        # The clock starts here, so that building tables and compiling are not charged to it.
        self.deadline = time.monotonic() + _seconds(sweep.total_time_limit)

    def cancel(self) -> None:
        """Stop the work on every opener, now and from now on."""
        self.cancelled.set()
        if isinstance(self.engine, CompiledGreedy):
            self.engine.cancel()

    def row(self, opener: str) -> Row:
        """Judge one opener. A search uses every core, unless this is one of several jobs."""
        if (left := self.deadline - time.monotonic()) <= 0:
            return Row(opener)
        if isinstance(self.engine, CompiledGreedy):
            return self._summary(opener, self.engine.lengths(opener), "played")
        if not isinstance(self.engine, Solver):
            strategy = play_out(self.sweep.game, partial(self._guess, self.engine), opener)
            return self._summary(opener, strategy.lengths.to_numpy(), "played")
        columns = columns_of(self.sweep.game, self.engine.grid, [opener])
        seconds = min(left, _seconds(self.sweep.time_limit))
        try:
            with Clock(seconds, self.cancelled) as clock:
                if self.sweep.by == "winnable":
                    wins = self.engine.can_win(columns, clock)
                    return Row(opener, status="winnable" if wins else "unwinnable")
                plays = self.engine.best_plays(columns, clock)
        except Undecided:
            if self.cancelled.is_set():
                raise
            return Row(opener)
        if plays is None:
            return Row(opener, status="unwinnable")
        return self._summary(opener, plays.game_lengths(), "optimal")

    def _guess(self, measure: Measure, position: Game) -> object:
        if self.cancelled.is_set():
            raise LabError("Play was stopped.")
        return greedy_player(measure)(position)

    def _summary(self, opener: str, lengths: Array, status: str) -> Row:
        game = self.sweep.game
        row = Row(opener, *summarise(game, lengths), status=status)
        if self.sweep.goal != "wins":
            return row
        won = lengths <= self.sweep.cap
        win_rate = float(np.average(won, weights=game.weights))
        return row._replace(wins=int(won.sum()), win_rate=win_rate)


def _seconds(limit: float | None) -> float:
    return math.inf if limit is None else limit


def _run_on(
    executor: Executor, sweep: Sweep, openers: Sequence[str], report: Callable[[Row], None]
) -> None:
    """Share the openers among an executor's workers, in batches."""
    if not isinstance(executor, Executor):
        raise LabError(f"executor is {executor!r}; give a concurrent.futures executor, or None.")
    pending = set()
    try:
        for i in range(min(BATCHES, len(openers))):
            pending.add(executor.submit(_try_batch, sweep, openers[i::BATCHES], len(openers)))
        with progress("Openers", len(openers)) as bar:
            while pending:  # on Windows, a wait with no timeout does not hear Ctrl-C
                done, pending = futures.wait(pending, 0.1, futures.FIRST_COMPLETED)
                # Batches that succeeded go first, so that a failure loses no finished row.
                for batch in sorted(done, key=lambda f: f.cancelled() or bool(f.exception())):
                    for row in batch.result():
                        report(row)
                        bar.update()
    except Exception as error:
        # Dask's error is known by its name, since Dask need not be installed.
        lost = isinstance(error, futures.BrokenExecutor | futures.CancelledError)
        if lost or type(error).__name__ == "KilledWorker":
            raise LabError(
                "The executor's workers were lost, perhaps for lack of memory. Start them again, "
                "with a lower WORDLE_LAB_MEMORY_MB if so."
            ) from error
        raise
    finally:
        for batch in pending:
            batch.cancel()
        # Cancelling leaves a running task running, so each worker is also told to stop.
        _end(sweep.token)
        dask = getattr(executor, "_client", None)
        if dask is not None and dask.status == "running":
            dask.run(_end, sweep.token, on_error="ignore")


# What an executor's worker remembers between batches, by the sweep's token.
_trials: WeakValueDictionary[str, Trial] = WeakValueDictionary()
_latest: dict[str, Trial] = {}  # keeps one alive while no batch is running
_ended: set[str] = set()
_starting = threading.Lock()


def _try_batch(sweep: Sweep, openers: Sequence[str], n_openers: int) -> list[Row]:
    with _starting:
        if (trial := _trials.get(sweep.token)) is None:
            _latest.clear()
            trial = _trials[sweep.token] = _latest[sweep.token] = Trial(sweep, n_openers)
    if sweep.token in _ended:
        _end(sweep.token)
        return []
    return on_deep_stack(lambda: [trial.row(opener) for opener in openers], trial.cancel)


def _end(token: str) -> None:
    """Stop this process's work on a sweep, and free its memory."""
    _ended.add(token)
    if trial := _trials.get(token):
        trial.cancel()
    _latest.pop(token, None)


def compare_openers(
    game: Game,
    openers: Iterable[str] | None = None,
    by: str | Measure = "entropy",
    *,
    max_guesses: int | None = None,
    time_limit: float | None = None,
    executor: Executor | None = None,
    goal: str = "total",
    total_time_limit: float | None = None,
) -> pd.DataFrame:
    """Play every game from each opener, and return a table with the best opener first.

    `game` is the position to start from. `openers` are the first guesses to compare; by default,
    every legal guess. `by` says how each game goes on:

    - "entropy", "expected_left", "worst_case", "outcomes", "quick_wins" or a function of your own
      plays greedily by that measure, as `greedy_strategy` does. The status is "played".
    - "optimal" plays perfectly. The status is "optimal", or "unwinnable" if it is proven that no
      strategy wins every game.
    - "winnable" asks only whether every game can be won, which is much quicker. The status is
      "winnable" or "unwinnable", and there are no numbers.

    `max_guesses` is how many guesses a search may use; by default, as many as the game has left.
    `goal="wins"` adds the number and the share of games won within them, and sorts by the share.
    "optimal" then makes that share as large as it can be, whatever that does to the total.

    `time_limit` is the seconds allowed for each opener's search, and `total_time_limit` the
    seconds for all the openers together, which are begun in the order given. An opener for which
    time runs out is "undecided". `executor` is any `concurrent.futures` executor that should do
    the work, such as a Dask client's `get_executor()`; by default, every core here is used. A pool
    of processes can be sent only functions that are defined at the top of a module.

    The columns `mean_guesses` and `win_rate` use the answers' weights. A tie goes to an opener
    that could be the answer, then to the heavier, and then to the first in the alphabet.

    >>> wl.compare_openers(wl.wordle_game(mode="hard"), ["leant", "salet"], by="optimal").round(2)
            total  mean_guesses  longest  losses      status
    opener
    salet    8122          3.51        6       0     optimal
    leant    <NA>           NaN     <NA>    <NA>  unwinnable
    """
    sweep = Sweep(game, by, max_guesses, time_limit, goal, total_time_limit)
    rows: list[Row] = []
    sweep.run(sweep.names(openers), rows.append, executor)
    return sweep.table(rows)
