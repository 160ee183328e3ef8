"""Judging a word by its letters alone: how common they are, and its match distance.

Match distance is the measure of the article "An Informed First Wordle".
"""

from collections.abc import Iterable, Mapping
from math import prod

import pandas as pd

from .datasets import WordSource, load_words
from .errors import LabError
from .game import Game
from .scoring import same_length
from .tiles import tiling_of
from .words import Words


def words_of(source: WordSource | Game) -> Words:
    """A position's candidates, or anything that `load_words` takes."""
    if not isinstance(source, Game):
        return load_words(source)
    if source.rules.tiling is None:
        raise LabError(f"This needs words, and a game like this ({source.rules.title}) has none.")
    weights = None if source.weights is None else dict(source.weights)
    return Words(source.candidates, weights, tiling=source.rules.tiling)


def position_counts(words: WordSource | Game) -> pd.DataFrame:
    """How often each letter stands in each place: a row for a letter, a column for a place from 1.

    `words` is anything that `load_words` takes, or a game, whose candidates are counted. If the
    words have weights, each counts as much as its weight.

    >>> wl.position_counts(["bat", "tab", "tat"])
    position  1  2  3
    letter
    a         0  3  0
    b         1  0  1
    t         2  0  2
    """
    loaded = words_of(words)
    weights = pd.Series(1, index=list(loaded)) if loaded.weights is None else loaded.weights
    tiles = zip(*map(loaded.tiling.split, weights.index), strict=True)
    columns = {i: weights.groupby(pd.Index(column)).sum() for i, column in enumerate(tiles, 1)}
    counts = pd.DataFrame(columns).fillna(0).astype(weights.dtype).sort_index()
    return counts.rename_axis(index="letter", columns="position")


def letter_counts(words: WordSource | Game) -> "pd.Series[float]":
    """How often each letter occurs, most common first.

    `words` is anything that `load_words` takes, or a game, whose candidates are counted. If the
    words have weights, each counts as much as its weight.

    >>> wl.letter_counts(["bat", "tab", "tat"]).to_dict()
    {'t': 4, 'a': 3, 'b': 2}
    """
    counts = position_counts(words).sum(axis=1)
    return counts.sort_values(ascending=False, kind="stable").rename("count")


def letter_scores(words: WordSource | Game, guesses: Iterable[str]) -> "pd.Series[int]":
    """Rank `guesses` by the letters of `words`, from 0 for the best. Equal guesses share a rank.

    The better guess is the one whose distinct letters are commoner in `words`. If those tie, as
    they do for anagrams, it is the one whose letters stand where they usually do.

    >>> letter_scores(["bat", "bad", "tab"], ["tab", "bat", "dad"]).to_dict()
    {'tab': 1, 'bat': 0, 'dad': 2}
    """
    loaded = words_of(words)
    table = position_counts(loaded)
    common, placed = table.sum(axis=1).to_dict(), table.stack().to_dict()

    def sort_key(guess: str) -> tuple[float, float]:
        tiles = loaded.tiling.split(guess)
        # Sorted, so that anagrams add their fractional weights in one order and tie exactly.
        coverage = sum(common.get(letter, 0) for letter in sorted(set(tiles)))
        shares = (placed.get((c, i), 0) / (common.get(c) or 1) for i, c in enumerate(tiles, 1))
        return -coverage, -prod(shares)

    keys = pd.Series({guess: sort_key(guess) for guess in guesses})
    return keys.map({key: rank for rank, key in enumerate(sorted(set(keys)))}.get)


def match_distance(
    guess: str,
    target: str,
    tiles: str | Iterable[str] | None = None,
    same: Mapping[str, str] | None = None,
) -> float:
    """How far the word `guess` is from the word `target`. The way back may be longer or shorter.

    A place where the two agree costs nothing. If they differ in u places, each of those costs
    (u - 1) / length when the target has the guess's letter in another of them, and 1 when it does
    not. `tiles` and `same` say how the language is spelt, as in `load_words`.

    >>> wl.match_distance("speed", "abide"), wl.match_distance("abide", "speed")
    (4.4, 4.6)
    """
    tiling = tiling_of(tiles, same)
    ours, theirs = map(tiling.split, same_length(guess, target, tiling))
    differing = [(g, t) for g, t in zip(ours, theirs, strict=True) if g != t]
    unmatched = {t for _, t in differing}
    parts = sum(len(differing) - 1 if g in unmatched else len(ours) for g, _ in differing)
    return parts / len(ours) if parts else 0.0
