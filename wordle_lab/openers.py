"""Comparing openers by the whole games that follow them, here or on a cluster."""

import threading
import uuid
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Executor, as_completed
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import pandas as pd

from .engine.trees import check_openers, columns_of
from .entropy import MEASURES
from .errors import LabError, Undecided
from .game import Game, check_game, check_limit
from .greedy import Greedy
from .runtime import in_parallel, progress, thread_count
from .search.solver import MANY_OPENERS, ONE_OPENER, Solver, check_seconds
from .strategy import summarise

METHODS = (*MEASURES, "optimal", "winnable")
BATCHES = 256  # the game travels with each batch that an executor is sent
NUMBERS = {"total": "Int64", "mean_guesses": "float64", "longest": "Int64", "losses": "Int64"}


class Row(NamedTuple):
    opener: str
    total: int | None = None
    mean_guesses: float | None = None
    longest: int | None = None
    losses: int | None = None
    status: str = "undecided"


@dataclass(frozen=True)
class Sweep:
    """What to find out about each opener."""

    game: Game
    by: str
    max_guesses: int | None = None
    time_limit: float | None = None
    token: str = field(default_factory=lambda: uuid.uuid4().hex)

    def __post_init__(self) -> None:
        check_game(self.game)
        if self.by not in METHODS:
            raise LabError(f"Unknown method {self.by!r}; choose from {', '.join(METHODS)}.")
        if check_limit(self.max_guesses) and self.by in MEASURES:
            raise LabError("Greedy play has no cap; to count losses, set the game's max_guesses.")
        check_seconds(self.time_limit)

    def names(self, openers: Iterable[str] | None) -> list[str]:
        """The openers in the game's spelling, once each; by default every legal guess."""
        if openers is None:
            return list(self.game.legal_guesses)
        listed = [openers] if isinstance(openers, str) else openers
        return list(dict.fromkeys(check_openers(self.game, [name])[0] for name in listed))

    def run(
        self, openers: Sequence[str], report: Callable[[Row], None], executor: Executor | None
    ) -> None:
        """Report each opener's row as soon as it is known, from any thread."""
        if executor is not None:
            self._run_on(executor, openers, report)
        elif openers:
            judge = Judge(self, len(openers))
            if len(openers) < thread_count():
                for opener in openers:
                    report(judge.row(opener, threaded=True))
            else:
                in_parallel(lambda o: report(judge.row(o)), openers, "Openers", judge.engine.cancel)

    def _run_on(
        self, executor: Executor, openers: Sequence[str], report: Callable[[Row], None]
    ) -> None:
        batches = [openers[i::BATCHES] for i in range(min(BATCHES, len(openers)))]
        futures = [executor.submit(_judge_batch, self, batch, len(openers)) for batch in batches]
        try:
            with progress("Openers", len(openers)) as bar:
                for future in as_completed(futures):
                    for row in future.result():
                        report(row)
                        bar.update()
        finally:
            for future in futures:
                future.cancel()
            if judge := _judges.pop(self.token, None):  # the executor's workers are our threads
                judge.engine.cancel()


class Judge:
    """A sweep's tables and memory, shared by the threads of one process."""

    def __init__(self, sweep: Sweep, n_openers: int) -> None:
        self.sweep = sweep
        self.engine: Greedy | Solver
        if sweep.by in MEASURES:
            self.engine = Greedy(sweep.game, sweep.by)
        else:
            size = min(MANY_OPENERS, ONE_OPENER * n_openers)
            self.engine = Solver(sweep.game, sweep.max_guesses, size, sweep.by == "optimal")

    def row(self, opener: str, threaded: bool = False) -> Row:
        game = self.sweep.game
        if isinstance(self.engine, Greedy):
            return Row(opener, *summarise(game, self.engine.lengths(opener)), status="played")
        columns = columns_of(game, self.engine.grid, [opener])
        try:
            with self.engine.within(self.sweep.time_limit, threaded) as solver:
                if self.sweep.by == "winnable":
                    return Row(
                        opener, status="winnable" if solver.can_win(columns) else "unwinnable"
                    )
                plays = solver.best_plays(columns)
        except Undecided:
            if self.engine.cancelled.is_set():
                raise
            return Row(opener, status="undecided")
        if plays is None:
            return Row(opener, status="unwinnable")
        return Row(opener, *summarise(game, plays.lengths), status="optimal")


_judges: dict[str, Judge] = {}  # a worker's latest sweep
_judges_lock = threading.Lock()


def _judge_batch(sweep: Sweep, openers: Sequence[str], n_openers: int) -> list[Row]:
    with _judges_lock:
        if (judge := _judges.get(sweep.token)) is None:
            _judges.clear()
            judge = _judges[sweep.token] = Judge(sweep, n_openers)
    return [judge.row(opener) for opener in openers]


def ranked(game: Game, rows: Iterable[Row]) -> list[Row]:
    """Lowest total first; then an opener that could be the answer; then the alphabet."""
    candidates = set(game.candidates)

    def order(row: Row) -> tuple[Any, ...]:
        tie = row.opener not in candidates, game.rules.index[row.opener]
        return row.total is None, row.total, row.status != "winnable", row.status, *tie

    return sorted(rows, key=order)


def as_table(rows: Sequence[Row]) -> pd.DataFrame:
    return pd.DataFrame(rows, columns=list(Row._fields)).astype(NUMBERS).set_index("opener")


def compare_openers(
    game: Game,
    openers: Iterable[str] | None = None,
    by: str = "entropy",
    *,
    max_guesses: int | None = None,
    time_limit: float | None = None,
    executor: Executor | None = None,
) -> pd.DataFrame:
    """Play every game from each opener (by default every legal guess); lowest total first.

    `by` is a greedy measure (status "played"), "optimal", or "winnable", which asks only whether
    every game can be won. The last two take a cap and a time limit for each opener; an opener
    that is "unwinnable" or "undecided" has missing numbers. Any `concurrent.futures` executor can
    do the work, such as a Dask client's `get_executor()`.

    >>> wl.compare_openers(wl.wordle_game(mode="hard"), ["leant", "salet"], by="optimal").round(2)
            total  mean_guesses  longest  losses      status
    opener
    salet    8122          3.51        6       0     optimal
    leant    <NA>           NaN     <NA>    <NA>  unwinnable
    """
    sweep = Sweep(game, by, max_guesses, time_limit)
    rows: list[Row] = []
    sweep.run(sweep.names(openers), rows.append, executor)
    return as_table(ranked(game, rows))
