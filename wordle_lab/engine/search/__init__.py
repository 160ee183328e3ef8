"""Exact search: the best strategy, or proof that there is none.

The search is branch and bound over positions, with a shared cache of what is known about each. Only
the two functions here are public. To read the rest, begin with `goals` (the lower bounds), then
`branch` (the search), then `winning` (whether a position can be won at all). `solver`
shares the work among threads.

A few words recur:

- *level*: how many guesses have been made. *depth*: how many are left.
- *cost*: what a goal keeps low, such as the total number of guesses.
- *budget*: a cost to get under. A search that cannot do so returns a lower bound instead.
- *slack*: the budget, less the lower bounds of a guess's outcomes. At zero the guess is dropped.
- *merit*: a guess's number of outcomes, plus one if it could be the answer. It bounds the cost.
- *mass*: a weight, as a whole number.
- *core*: a small set of answers that is lost by itself, and so proves any larger set lost.
"""

import threading
from collections.abc import Callable

from ...errors import Undecided, Unwinnable
from ...game import Game
from ...players import Opener, check_openers
from ...strategy import Strategy
from ...support import Result
from ...support.wording import count
from ..grid import grid_of
from ..trees import columns_of
from .solver import MANY_OPENERS, ONE_OPENER, WIDE, Clock, Solver, check_goal


def optimal_strategy(
    game: Game,
    opener: Opener = None,
    max_guesses: int | None = None,
    time_limit: float | None = None,
    *,
    goal: str = "total",
    stop: threading.Event | None = None,
) -> Strategy:
    """The strategy from the position `game` that is proven best for a goal.

    The `goal` "total" is the fewest guesses in all (with weights, the least weighted mean) among
    strategies that win every game in time; `Unwinnable` is raised if it is proven that none does.
    "wins" is the most answers (or weight) found in time, however slowly; the rest are played out
    greedily.

    `opener` is one guess, or several to play in turn; without it, every opener is tried.
    `max_guesses` counts from this position, and None is what the game has left. `Undecided` is
    raised if `time_limit` seconds pass first, or if another thread sets the event `stop`. Ties go
    to a guess that could be the answer, then to the heavier, then to alphabetical order.

    The proof is exact for the weights rounded to steps of under a billionth of their sum, each at
    least one step. Whole numbers from 1 that sum to under 2**31 need no rounding.

    >>> wl.optimal_strategy(wl.wordle_game(), "salet").total
    7920
    >>> wins = wl.optimal_strategy(wl.wordle_game(), "trace", max_guesses=3, goal="wins")
    >>> int((wins.lengths <= 3).sum())
    1388
    """
    openers, clock = check_openers(game, opener), Clock(time_limit, stop, quiet=stop is not None)
    plays = _ask(Solver.best_plays, game, openers, max_guesses, goal, clock)
    if plays is None:
        start = f" from {', '.join(openers)}" if openers else ""
        limit = count(max_guesses or game.guesses_left or 0, "guess")
        raise Unwinnable(f"No strategy{start} wins every game within {limit}; allow more.")
    return plays.to_strategy(game)


def can_win(
    game: Game,
    max_guesses: int | None = None,
    opener: Opener = None,
    time_limit: float | None = None,
    *,
    stop: threading.Event | None = None,
) -> bool:
    """Whether some strategy from the position `game` wins every game in time. Either is proven.

    `max_guesses` counts from this position, and None is what the game has left. `opener` is one
    guess, or several to play in turn. `Undecided` is raised if `time_limit` seconds pass first, or
    if another thread sets the event `stop`. Weights play no part.

    >>> hard = wl.wordle_game(mode="hard")
    >>> wl.can_win(hard, opener="leant"), wl.can_win(hard, 5, opener="palet")
    (False, True)
    """
    openers, clock = check_openers(game, opener), Clock(time_limit, stop, quiet=stop is not None)
    return _ask(Solver.can_win, game, openers, max_guesses, "total", clock)


def _ask(
    question: Callable[[Solver, list[int], Clock], Result],
    game: Game, openers: list[str], cap: int | None, goal: str, clock: Clock,
) -> Result:  # fmt: skip
    """Put one question to a new solver. Building its table counts against the clock too."""
    check_goal(game, goal, cap)
    size = MANY_OPENERS if not openers and len(game.candidate_ids) >= WIDE else ONE_OPENER
    try:
        with clock:
            columns = columns_of(game, grid_of(game, clock.check, clock.quiet), openers)
            totals = question is Solver.best_plays
            return question(Solver(game, cap, size, totals, goal), columns, clock)
    except (Undecided, KeyboardInterrupt) as error:
        # The traceback holds the solver, and so its memory, for as long as anyone keeps the error.
        raise error.with_traceback(None) from None
