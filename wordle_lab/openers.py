"""Comparing openers by the whole games that follow them."""

from collections.abc import Iterable

import pandas as pd

from .game import Game
from .greedy import Greedy
from .runtime import in_parallel
from .strategy import summarise


def compare_openers(
    game: Game, openers: Iterable[str] | None = None, by: str = "entropy"
) -> pd.DataFrame:
    """Every game from each opener, lowest total first."""
    names = [game.check_guess(o) for o in (game.legal_guesses if openers is None else openers)]
    greedy = Greedy(game, by)
    rows = in_parallel(lambda o: summarise(game, greedy.lengths(o)), names, "Openers", greedy.stop)
    columns = ["total", "mean_guesses", "longest", "losses"]
    table = pd.DataFrame(rows, pd.Index(names, name="opener"), columns).assign(status="played")
    return table.sort_values("total", kind="stable")
