"""Ranking every legal guess, by the measures that `entropy.py` defines or by one of your own."""

import inspect

import numpy as np
import pandas as pd

from ..entropy import DEFINITIONS, MEASURES, Measure
from ..errors import LabError
from ..game import Game, check_game
from ..players import Player, are_tied, best_guess, one_for_each_guess, tie_order
from ..support import Array
from .tables import map_rows, sizes_and_weights
from .tally import QUICK_WINS, cost_rows, in_units, masses_of

NAMED_MEASURES = (*MEASURES, "quick_wins")  # what `by` may name


def rank_guesses(game: Game, by: str | Measure = "entropy") -> pd.DataFrame:
    """Every legal guess in the position `game` under the four measures, best first.

    `by` is the measure to sort by: "entropy", in bits; "expected_left" or "worst_case", which count
    the answers in an outcome; or "outcomes". Ties go to a guess that could be the answer, then to
    the heavier, then to alphabetical order.

    >>> wl.rank_guesses(wl.wordle_game()).head(2).round(2)
           entropy  expected_left  worst_case  outcomes  is_candidate
    guess
    soare     5.89          62.30         183       127         False
    roate     5.88          60.42         195       126         False

    `by="quick_wins"` suits answers with weights, and adds a column. It is the weight that this
    guess and the next can find: the heaviest answer of each outcome, summed, and the guess's own
    weight once more if it is a candidate. Without weights, every answer weighs 1.

    >>> game = wl.wordle_game({"bat": 1, "cat": 9, "hat": 2}, ["bch"])
    >>> wl.rank_guesses(game, by="quick_wins").quick_wins.to_dict()
    {'cat': 20.0, 'hat': 13.0, 'bch': 12.0, 'bat': 11.0}

    Your own measure turns `outcome_sizes(game)` into a number for each guess, lower being better,
    and gets a column. If it has an argument `weights`, that is given the outcomes' weights.

    >>> def singles(sizes):
    ...     return -(sizes == 1).sum(axis=1)
    >>> wl.rank_guesses(wl.wordle_game(), by=singles).singles.head(1).to_dict()
    {'laten': -41}
    """
    check_game(game)
    by = check_measure(by)
    own = apply_measure(game, by) if callable(by) else None
    # Neighbours in the alphabet often share an outcome, and a CPU is slow to add to one counter
    # twice running, so the answers are shuffled.
    answers = np.random.default_rng(0).permutation(game.candidate_ids)
    weights = None if game.rules.weights is None else game.rules.weights[answers]
    masses, exponent = masses_of(weights, len(answers))
    n_measures = len(NAMED_MEASURES if by == "quick_wins" else MEASURES)
    costs = np.concatenate(map_rows(game, answers, lambda c: cost_rows(c, masses, n_measures)))
    columns = dict(zip(MEASURES, in_units(costs, masses), strict=True))
    columns["is_candidate"] = np.isin(game.legal_ids, answers)
    if by == "quick_wins":
        costs[game.legal_ids.searchsorted(answers), QUICK_WINS] -= masses if masses.any() else 1
        columns["quick_wins"] = np.ldexp(-costs[:, QUICK_WINS], exponent)
    if own is not None:
        name = getattr(by, "__name__", "")
        columns[name if name.isidentifier() and name not in columns else "measure"] = own
    scores = costs[:, NAMED_MEASURES.index(by)] if own is None else _ranks(own)
    ranking = pd.DataFrame(columns, index=pd.Index(game.legal_guesses, name="guess"))
    order = tie_order(game)
    return ranking.take(order[scores[order].argsort(kind="stable")])


def check_measure(by: str | Measure) -> str | Measure:
    """A built-in measure's name, or a user's function. The four definitions stand for their names.

    Otherwise `by=entropy` would be read as a score to keep low, and would pick the worst guess.
    """
    if callable(by):
        return by.__name__ if by in DEFINITIONS else by
    if not isinstance(by, str) or by not in NAMED_MEASURES:
        choices = ", ".join(NAMED_MEASURES)
        raise LabError(f"Unknown measure {by!r}; give a function, or one of {choices}.")
    return by


def apply_measure(game: Game, measure: Measure) -> Array:
    """A user's measure of each legal guess."""
    try:
        weighted = "weights" in inspect.signature(measure).parameters
    except ValueError:  # some functions written in C have no signature
        weighted = False
    sizes, weights = sizes_and_weights(game, weighted)
    scores = measure(sizes, weights=weights) if weighted else measure(sizes)
    return one_for_each_guess(game, scores)


def greedy_player(measure: Measure) -> Player:
    """The player that takes the best legal guess by `measure`: the definition of greedy play."""
    return lambda position: best_guess(position, apply_measure(position, measure))


def _ranks(scores: Array) -> Array:
    """Each score's rank from 0, where scores that differ only by rounding share a rank."""
    values, which = np.unique(scores, return_inverse=True)
    return np.cumsum([False, *~are_tied(values[1:], values[:-1])]).take(which)
