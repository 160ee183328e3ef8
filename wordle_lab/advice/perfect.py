"""The searches for perfect play, against which advice and reviews measure a guess. Internal."""

from dataclasses import dataclass, field, replace
from functools import lru_cache, partial
from threading import Event
from typing import NamedTuple

from ..engine.greedy import greedy_strategy
from ..engine.ranking import rank_guesses
from ..engine.search import optimal_strategy
from ..engine.search.solver import WIDE
from ..errors import Undecided, Unwinnable
from ..game import Game
from ..strategy import Strategy
from .lists import bundled_name, preference, ranked

# With six turns. Alex Selby proved these, and `optimal_strategy` takes minutes to do it again.
BEST_OPENERS = {
    "original": {"normal": "salet", "hard": "salet"},
    "nyt": {"normal": "tarse", "hard": "salet"},
    "wordlebot": {"normal": "tarse", "hard": "tarse"},
}
N_TRIED = 10  # guesses tried as a long list's opener, or as a commoner word than the perfect one


class Finding(NamedTuple):
    """The result of a search: a strategy, or proof that no play is sure to win, or neither."""

    strategy: Strategy | None = None
    unwinnable: bool = False

    def cell(self, attribute: str) -> object:
        """For a table: one of the strategy's figures, or else the word for why there is none."""
        return getattr(self.strategy, attribute, "unwinnable" if self.unwinnable else "undecided")


@dataclass(frozen=True)
class Search:
    """The terms on which perfect play is sought, which are those of `optimal_strategy`.

    A long list's best opener takes minutes to prove, so `opener`, or else `best_opener`, stands in.

    >>> Search(10).best(wl.wordle_game(["bumpy", "dumpy", "jumpy"], max_guesses=2))
    Finding(strategy=None, unwinnable=True)
    """

    time_limit: float | None
    stop: Event | None = field(default=None, compare=False)  # no part of the cache's key
    goal: str = "total"
    opener: str | None = None

    def starting_with(self, game: Game, guess: str | None) -> Finding:
        """Perfect play after this guess, or with None, after whichever guess is best."""
        try:
            return (_solve if game.clues else _solve_opening)(self, game, guess)
        except Undecided:
            return Finding()

    def best(self, game: Game) -> Finding:
        """Perfect play, from a common word if one of the likely guesses is as good as any."""
        if is_wide_open(game):
            return self.starting_with(game, self.opener or best_opener(game, self.stop))
        found = self.starting_with(game, None)
        if best := found.strategy:
            entropy, rank = ranked(game).entropy, preference(game)
            alike = entropy.index[entropy == entropy[best.opener]]
            likely = rank[[*{*entropy.index[:N_TRIED], alike[0]}]].sort_values()
            for guess in likely.index[likely < rank[best.opener]]:
                rival = self.starting_with(game, guess)
                if rival.strategy and not cost(rival.strategy, best, self.goal):
                    return rival
        return found

    def advise(self, game: Game) -> Finding:
        """Perfect play, or in a position that is unwinnable, the play with the best chance."""
        found = self.best(game)
        if found.unwinnable and not is_wide_open(game):
            return Finding(replace(self, goal="wins").best(game).strategy, unwinnable=True)
        return found


def _solve(search: Search, game: Game, guess: str | None) -> Finding:
    limit, goal, stop = search.time_limit, search.goal, search.stop
    try:
        return Finding(optimal_strategy(game, guess, None, limit, goal=goal, stop=stop))
    except Unwinnable:
        return Finding(unwinnable=True)


# The slowest searches are those of openers, and each move and each review asks for them again.
# A search that ran out of time raises, so it is not kept.
_solve_opening = lru_cache(maxsize=8)(_solve)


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


def proven_opener(game: Game) -> str | None:
    """The opener that is known to be best, if this is a bundled game."""
    name = bundled_name(game) if game.max_guesses == 6 else None
    return BEST_OPENERS.get(name or "", {}).get(game.mode)


def best_opener(game: Game, stop: Event | None = None) -> str:
    """The proven opener, or else the one of the most informative few that plays best greedily.

    >>> best_opener(wl.wordle_game("nyt"))
    'tarse'
    """
    if proven := proven_opener(game):
        return proven
    likely = list(rank_guesses(game).index[:N_TRIED])
    tried = (opener for opener in likely if not (stop and stop.is_set()))
    return str(min(tried, key=partial(_greedy_record, game), default=likely[0]))


@lru_cache(maxsize=3 * N_TRIED)
def _greedy_record(game: Game, opener: str) -> tuple[int, float]:
    if game.weights is not None:  # here the games that greedy play loses are the rarest ones
        return 0, greedy_strategy(game, opener, "quick_wins").mean_guesses
    strategy = greedy_strategy(game, opener)
    return strategy.losses, strategy.mean_guesses


def title_of_best(game: Game) -> str:
    """What we may honestly call the opener that `Search.best` chooses."""
    proven = not is_wide_open(game) or proven_opener(game)
    return "the best opener" if proven else f"the best of {N_TRIED} likely openers"
