"""Strategies side by side, and games side by side."""

from collections.abc import Iterator, Mapping
from typing import Any

import pandas as pd

from ..engine.greedy import advise_on_weights, greedy_strategy
from ..engine.grid import check_strategy_room
from ..engine.ranking import rank_guesses
from ..entropy import Measure
from ..errors import LabError
from ..game import Game
from ..strategy import Strategy
from ..support.notices import announce

# A list that is a tenth longer takes a few hundredths of a guess more, which is as much as good
# openers differ by. So sizes that differ by more than this get a notice.
NOTICEABLE_RATIO = 1.1


def compare_strategies(strategies: Mapping[str, Strategy]) -> pd.DataFrame:
    """A row for each strategy, ending with how many games it wins in 1, 2, 3... guesses.

    `strategies` is a dict from names to strategies.

    >>> game = wl.wordle_game(["bumpy", "dumpy", "jumpy"], ["jibed"])
    >>> wl.compare_strategies({w: wl.greedy_strategy(game, w) for w in ["bumpy", "jibed"]})
          opener  mean_guesses  total  longest  losses  in 1  in 2  in 3
    name
    bumpy  bumpy           2.0      6        3       0     1     1     1
    jibed  jibed           2.0      6        2       0     0     3     0
    """
    _check_named(strategies, Strategy, "wl.greedy_strategy(game)")
    facts = "opener", "mean_guesses", "total", "longest", "losses"
    columns = {fact: [getattr(each, fact) for each in strategies.values()] for fact in facts}
    for n in range(1, max(columns["longest"]) + 1):
        columns[f"in {n}"] = [(each.lengths == n).sum() for each in strategies.values()]
    return pd.DataFrame(columns, pd.Index(list(strategies), name="name"))


def compare_games(games: Mapping[str, Game], by: str | Measure = "entropy") -> pd.DataFrame:
    """A row for each game, played greedily from the opener that the same measure ranks first.

    `games` is a dict from names to games. `by` is the measure, as in `greedy_strategy`; for answers
    with weights, "quick_wins" is the fairer one. The column `entropy` is always the opener's.

    A difference in size, guesses or rules can by itself explain a difference in the results. Each
    gets a notice, which is also kept in `attrs["notices"]`. A game that is too big for this
    machine is refused before any is played.

    >>> words = wl.load_words("original")
    >>> games = {"all": wl.wordle_game(words), "no cigar": wl.wordle_game(words.without(["cigar"]))}
    >>> wl.compare_games(games).round(2)
              n_answers  n_guesses opener  entropy  mean_guesses  longest  losses
    name
    all            2315      12972  soare     5.89          3.46        6       0
    no cigar       2314      12972  soare     5.89          3.46        6       0
    """
    _check_named(games, Game, "wl.wordle_game(words)")
    for game in games.values():
        check_strategy_room(game)
    table = pd.DataFrame([_play(g, by) for g in games.values()], pd.Index(list(games), name="name"))
    for notice in (differences := list(_differences(games, table))):
        announce(notice)
    on_weights = {advise_on_weights(game, by) for game in games.values()}  # announced already
    table.attrs["notices"] = (*differences, *filter(None, on_weights))
    return table


def _play(game: Game, by: str | Measure) -> dict[str, Any]:
    bits = rank_guesses(game, by).entropy
    strategy = greedy_strategy(game, bits.index[0], by)
    sizes = {"n_answers": len(game.candidate_ids), "n_guesses": len(game.legal_ids)}
    results = {fact: getattr(strategy, fact) for fact in ("mean_guesses", "longest", "losses")}
    return {**sizes, "opener": strategy.opener, "entropy": bits.iloc[0], **results}


def _differences(games: Mapping[str, Game], table: pd.DataFrame) -> Iterator[str]:
    """A notice for each way in which the games differ, other than in their words."""
    for what, effect in {"answers": "harder", "guesses": "easier"}.items():
        if (sizes := table[f"n_{what}"]).max() > NOTICEABLE_RATIO * sizes.min():
            big, small = (f"{k} has {sizes[k]:,}" for k in sizes.agg(["idxmax", "idxmin"]))
            yield f"{big} {what} and {small}. More {what} alone make a game {effect}."
    terms: dict[str, list[Any]] = {
        "mode": [game.mode for game in games.values()],
        "limit on guesses": [game.guesses_left for game in games.values()],
        "number of tiles": [game.rules.width for game in games.values()],
        "use of weights": [game.weights is None for game in games.values()],
    }
    if unlike := [term for term, values in terms.items() if len(set(values)) > 1]:
        yield f"These games differ in their {' and '.join(unlike)} too."


def _check_named(things: object, kind: type, example: str) -> None:
    values = things.values() if isinstance(things, Mapping) else ()
    if not values or not all(isinstance(value, kind) for value in values):
        raise LabError(f"Give a dict from names to {kind.__name__} objects: {{'mine': {example}}}.")
