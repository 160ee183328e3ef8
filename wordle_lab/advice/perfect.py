"""The searches for perfect play, against which advice and reviews measure a guess. Internal."""

from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import lru_cache, partial
from threading import Event
from typing import Any, NamedTuple

from ..engine.search import can_win, optimal_strategy
from ..engine.search.solver import WIDE
from ..errors import Undecided, Unwinnable
from ..game import Game
from ..strategy import Strategy
from .lists import is_off_list, preference, proven_opener, suggest

N_RIVALS = 10  # the most informative guesses, among which a better word is sought
N_OPENERS = 200  # the most informative openers, among which a safe one is sought


class Finding(NamedTuple):
    """The result of a search: a strategy, or proof that no play is sure to win, or neither.

    `is_best` is false if the strategy's first guess was chosen for its word, at some cost.
    """

    strategy: Strategy | None = None
    unwinnable: bool = False
    is_best: bool = True

    def cell(self, attribute: str = "mean_guesses") -> Any:
        """For a table: one of the strategy's figures, or else the word for why there is none."""
        return getattr(self.strategy, attribute, "unwinnable" if self.unwinnable else "undecided")


@dataclass(frozen=True)
class Search:
    """The terms on which perfect play is sought, which are those of `optimal_strategy`.

    A long list's best opener takes minutes to prove, so `likely_opener` stands in for it.

    >>> Search(10).best(wl.wordle_game(["bumpy", "dumpy", "jumpy"], max_guesses=2)).unwinnable
    True
    """

    time_limit: float | None
    stop: Event | None = field(default=None, compare=False)  # no part of the cache's key
    goal: str = "total"
    opener: str | None = None

    def starting_with(self, game: Game, guess: str | None) -> Finding:
        """Perfect play after this guess, or with None, after whichever guess is best."""
        with suppress(Undecided):
            return _solve(self, game, guess)
        return Finding()

    def best(self, game: Game) -> Finding:
        """Perfect play, whatever its words."""
        opener = self.likely_opener(game) if is_wide_open(game) else None
        return self.starting_with(game, opener) if opener or not is_wide_open(game) else Finding()

    def choose(self, game: Game) -> Finding:
        """Perfect play after a guess that a person would want to type.

        That is the commonest of the likely guesses that are as good as any. If the perfect guess
        offends, it is the best of them, and off the list it is the most familiar safe one. If none
        that may be advised is safe, the finding is "unwinnable".
        """
        if not (best := (found := self.best(game)).strategy) or is_wide_open(game):
            return found
        bits, rank = suggest(game, len(game.legal_ids)).entropy, preference(game)
        likely = {*bits.index[:N_RIVALS], *bits.index[bits == bits.get(best.opener)][:1]}
        nicer = rank.index[rank.index.isin(likely) & (rank < rank[best.opener])]
        plays = [self.starting_with(game, guess).strategy for guess in nicer]
        safe = [play for play in [*plays, best] if play and play.opener in bits.index]
        gap = partial(cost, best=best, goal=self.goal)
        ours = min(safe[:1] if is_off_list(game) else safe, key=gap, default=None)
        return Finding(ours, not ours, is_best=ours is not None and gap(ours) <= 0)

    def advise(self, game: Game) -> Finding:
        """What `choose` finds, or if that is no sure win, the play with the best chance."""
        if not (found := self.choose(game)).unwinnable or is_wide_open(game):
            return found
        return replace(self, goal="wins").choose(game)._replace(unwinnable=True)

    def likely_opener(self, game: Game) -> str | None:
        """For the start of a long list: the given opener, the proven one, or else a strong one.

        A strong opener is the first safe one among the most informative, taken in the order of
        their number of outcomes (with weights, of their entropy), or the first if none is safe.
        It is None if time runs out.

        >>> Search(10).likely_opener(wl.wordle_game("nyt"))
        'tarse'
        """
        with suppress(Undecided):
            return self.opener or proven_opener(game) or _strong_opener(self, game)
        return None


# Each move and each review asks for the opener's search again, which is the slowest. A search that
# ran out of time raises, so it is not kept.
@lru_cache(maxsize=64)
def _solve(search: Search, game: Game, guess: str | None) -> Finding:
    limit, goal, stop = search.time_limit, search.goal, search.stop
    with suppress(Unwinnable):
        return Finding(optimal_strategy(game, guess, None, limit, goal=goal, stop=stop))
    return Finding(unwinnable=True)


@lru_cache(maxsize=8)
def _strong_opener(search: Search, game: Game) -> str:
    by = "outcomes" if game.weights is None else "entropy"
    likely = suggest(game, N_OPENERS).sort_values(by, ascending=False, kind="stable").index
    is_safe = partial(can_win, game, None, time_limit=search.time_limit, stop=search.stop)
    return str(next(filter(is_safe, likely), likely[0]))


def odds(strategy: Strategy) -> str:
    """The chance of a win as a percentage, rounded down so that only a sure win reads 100%."""
    return f"{int(round(100 * strategy.win_rate(), 9))}%"


def cost(ours: Strategy, best: Strategy, goal: str = "total") -> float:
    """How much worse one strategy is: in guesses a game, or in the chance of a win."""
    wins = goal == "wins"
    gap = best.win_rate() - ours.win_rate() if wins else ours.mean_guesses - best.mean_guesses
    return 0.0 if abs(gap) <= 1e-12 else gap  # weighted sums round by their order


def is_wide_open(game: Game) -> bool:
    """Whether this is the start of a long list, whose best opener takes minutes to prove.

    >>> is_wide_open(wl.wordle_game()), is_wide_open(wl.attribute_game("champions"))
    (True, False)
    """
    return not game.clues and len(game.candidates) >= WIDE
