"""Every word's total `letters.match_distance` to all the others."""

import numpy as np
import pandas as pd

from ..datasets import WordSource
from ..game import Game
from ..letters import words_of
from ..rules.spelling import Spelling, spell
from ..support import Array
from ..support.threads import in_parallel
from .runtime import kernel
from .spelling import copies_of

ROWS_A_JOB = 256


def rank_by_match_distance(words: WordSource | Game, mirrored: bool = True) -> "pd.Series[float]":
    """Each word's total distance to all the words, smallest first.

    `words` is anything that `load_words` takes, or a game, whose candidates are measured. Weights
    play no part. With `mirrored`, as in the article's code, each pair is measured once, from the
    word that comes first in the alphabet. Otherwise each word is the guess in all its own pairs.

    >>> wl.rank_by_match_distance("original").head(1).to_dict()
    {'slate': 9407.4}
    """
    loaded = words_of(words)
    parts = total_distances(spell(loaded, loaded.tiling), bool(mirrored))
    totals = pd.Series(parts / loaded.length, pd.Index(loaded, name="word"), name="match_distance")
    return totals.sort_values(kind="stable")


def total_distances(words: Spelling, mirrored: bool) -> Array:
    """Each word's distance to all the words, in units of 1 / length."""
    n = words.letters.shape[1]
    step = max(ROWS_A_JOB, n // 200)

    def add(first: int) -> Array:
        totals, scratch = np.zeros(n, np.int32), np.empty((4, n), np.uint8)
        _add_distances(words, first, min(first + step, n), mirrored, scratch, totals)
        return totals

    return sum(in_parallel(add, range(0, n, step), "Measuring"), np.zeros(n, np.int64))


@kernel
def _add_distances(
    words: Spelling, first: int, last: int, mirrored: bool, scratch: Array, totals: Array
) -> None:
    """Add the distances from words first..last to the totals."""
    length = len(words.letters)
    for g in range(first, last):
        start = g + 1 if mirrored else 0
        differ, near, matched = scratch[0, start:], scratch[1, start:], scratch[2, start:]
        differ[:] = 0
        near[:] = 0
        for i in range(length):
            letter = words.letters[i, g]
            matched[:] = 0
            for j in range(length):
                if words.letters[j, g] == letter:
                    column = words.letters[j, start:]
                    for t in range(len(column)):
                        matched[t] += column[t] == letter
            column, copies = words.letters[i, start:], copies_of(words, letter, scratch[3])[start:]
            for t in range(len(column)):
                differ[t] += column[t] != letter
                near[t] += (column[t] != letter) & (copies[t] > matched[t])
        total, back = 0, totals[start:]
        for t in range(len(back)):
            parts = np.uint8(near[t] * (differ[t] - 1) + (differ[t] - near[t]) * length)
            total += int(parts)
            if mirrored:
                back[t] += parts
        totals[g] += total
