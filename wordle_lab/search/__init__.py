"""Exact search: the best strategy, or proof that there is none."""

from ..engine.trees import Opener, check_openers, columns_of, to_strategy
from ..errors import Unwinnable
from ..game import Game, count
from ..strategy import Strategy
from .solver import MANY_OPENERS, ONE_OPENER, WIDE, Solver


def _solver(game: Game, openers: list[str], max_guesses: int | None, totals: bool) -> Solver:
    races = not openers and len(game.candidates) >= WIDE
    return Solver(game, max_guesses, MANY_OPENERS if races else ONE_OPENER, totals)


def optimal_strategy(
    game: Game,
    opener: Opener = None,
    max_guesses: int | None = None,
    time_limit: float | None = None,
) -> Strategy:
    """The strategy with the fewest total guesses among those that win every game in time.

    `opener` is one guess, or several to play in turn. `max_guesses` counts from this position;
    None is what the game has left. Raises `Unwinnable` if it is proven that there is no such
    strategy, and `Undecided` if `time_limit` seconds of search pass first. Ties go to a guess that
    could be the answer, then to alphabetical order. Answers with unequal weights are refused.

    >>> wl.optimal_strategy(wl.wordle_game(), "salet").total
    7920
    """
    openers = check_openers(game, opener)
    with _solver(game, openers, max_guesses, totals=True).within(time_limit) as solver:
        plays = solver.best_plays(columns_of(game, solver.grid, openers))
    if plays is None:
        start = f" from {', '.join(openers)}" * bool(openers)
        limit = count(solver.depth, "guess")
        raise Unwinnable(f"No strategy{start} wins every game within {limit}; allow more.")
    return to_strategy(game, solver.grid, plays)


def can_win(
    game: Game,
    max_guesses: int | None = None,
    opener: Opener = None,
    time_limit: float | None = None,
) -> bool:
    """Whether some strategy wins every game in time; either answer is proven.

    The arguments are those of `optimal_strategy`. Weights play no part.

    >>> hard = wl.wordle_game(mode="hard")
    >>> wl.can_win(hard, opener="leant"), wl.can_win(hard, 5, opener="palet")
    (False, True)
    """
    openers = check_openers(game, opener)
    with _solver(game, openers, max_guesses, totals=False).within(time_limit) as solver:
        return solver.can_win(columns_of(game, solver.grid, openers))
