"""How common each letter is, overall and by position."""

from collections.abc import Iterable
from math import prod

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


def letter_scores(words: WordSource, guesses: Iterable[str]) -> "pd.Series[int]":
    """Lowest for the commonest distinct letters, and among those for the likeliest order.

    >>> letter_scores(["bat", "bad", "tab"], ["tab", "bat", "dad"]).to_dict()
    {'tab': 1, 'bat': 0, 'dad': 2}
    """
    table = position_counts(words)
    common, placed = table.sum(axis=1).to_dict(), table.stack().to_dict()
    scores = {
        word: (
            -sum(common.get(letter, 0) for letter in sorted(set(word))),
            -prod(placed.get((c, i), 0) / (common.get(c) or 1) for i, c in enumerate(word, 1)),
        )
        for word in guesses
    }
    place = {score: i for i, score in enumerate(sorted(set(scores.values())))}
    return pd.Series({word: place[score] for word, score in scores.items()})
