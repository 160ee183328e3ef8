"""How common each letter is, overall and by position."""

import pandas as pd

from .datasets import WordSource, load_words


def position_counts(words: WordSource) -> pd.DataFrame:
    """How often each letter stands in each position (from 1), by weight if the words have any.

    >>> wl.position_counts(["bat", "tab", "tat"])
    position  1  2  3
    letter
    a         0  3  0
    b         1  0  1
    t         2  0  2
    """
    loaded = load_words(words)
    weights = pd.Series(1, index=list(loaded)) if loaded.weights is None else loaded.weights
    columns = {i + 1: weights.groupby(weights.index.str[i]).sum() for i in range(loaded.length)}
    counts = pd.DataFrame(columns).fillna(0).astype(weights.dtype).sort_index()
    return counts.rename_axis(index="letter", columns="position")


def letter_counts(words: WordSource) -> "pd.Series[float]":
    """How often each letter occurs, most common first, by weight if the words have any.

    >>> wl.letter_counts(["bat", "tab", "tat"]).to_dict()
    {'t': 4, 'a': 3, 'b': 2}
    """
    counts = position_counts(words).sum(axis=1)
    return counts.sort_values(ascending=False, kind="stable").rename("count")
