"""Measures of how well a guess splits the answers.

A guess sorts the candidates into *outcomes*, one for each feedback that it can get. The four
functions in this file define the measures. Each takes the sizes of one guess's outcomes, or
a table with a row for each guess, as `outcome_sizes` gives. `rank_guesses` has a column for each
of them, which it fills by compiled code that the tests hold to these definitions.

>>> game = wl.wordle_game(["bat", "cat", "hat"], ["bch"])
>>> entropy(wl.outcome_sizes(game)).round(2).tolist()
[0.92, 1.58, 0.92, 0.92]
>>> wl.rank_guesses(game).entropy.round(2).to_dict()
{'bch': 1.58, 'bat': 0.92, 'cat': 0.92, 'hat': 0.92}
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike


def entropy(sizes: ArrayLike, weights: ArrayLike | None = None) -> Any:
    """The information that a guess gives on average, in bits. Higher is better.

    `sizes` are the numbers of answers in its outcomes; zeros are ignored. If some answers are
    likelier than others, `weights` are the same outcomes' total weights.

    >>> float(entropy([2, 1, 1]))
    1.5
    """
    chances = _chances(sizes, weights)
    surprises = -np.log2(np.where(chances > 0, chances, 1))
    return (chances * surprises).sum(axis=-1) + 0.0  # adding zero turns -0.0 into 0.0


def expected_left(sizes: ArrayLike, weights: ArrayLike | None = None) -> Any:
    """How many answers a guess leaves on average. Lower is better.

    `sizes` and `weights` are those of its outcomes, as for `entropy`.

    >>> float(expected_left([2, 1, 1]))
    1.5
    """
    return (_chances(sizes, weights) * sizes).sum(axis=-1)


def worst_case(sizes: ArrayLike) -> Any:
    """The most answers that a guess can leave: the largest of `sizes`. Lower is better.

    >>> worst_case([[2, 1, 1], [4, 0, 0]]).tolist()
    [2, 4]
    """
    return np.max(sizes, axis=-1)


def outcomes(sizes: ArrayLike) -> Any:
    """How many different feedbacks a guess can get: the `sizes` above zero. Higher is better.

    >>> outcomes([[2, 1, 1], [4, 0, 0]]).tolist()
    [3, 1]
    """
    return np.count_nonzero(sizes, axis=-1)


def _chances(sizes: ArrayLike, weights: ArrayLike | None) -> Any:
    amounts = np.asarray(sizes if weights is None else weights)
    return amounts / amounts.sum(axis=-1, keepdims=True)


Measure = Callable[..., Any]

DEFINITIONS = (entropy, expected_left, worst_case, outcomes)
MEASURES = tuple(measure.__name__ for measure in DEFINITIONS)  # the columns of every ranking
