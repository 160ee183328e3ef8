"""Words as arrays, so that NumPy can colour one guess against every answer at once."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..support import Array
from ..tiles import Tiling


class Spelling(NamedTuple):
    """Words as columns of small numbers, so that one loop can run across many words."""

    letters: Array  # [place, word]
    counts: Array  # [letter, word]; it has no rows if the alphabet is too large to afford them

    def take(self, words: Array) -> "Spelling":
        return Spelling(self.letters.take(words, axis=1), self.counts.take(words, axis=1))

    def copies(self, letter: int) -> Array:
        """How often each word has this letter."""
        row: Array = self.counts[letter] if len(self.counts) else (self.letters == letter).sum(0)
        return row


def spell(words: Sequence[str], tiling: Tiling) -> Spelling:
    """Number the letters that these words use, and lay the words out as columns."""
    if tiling.tiles is None:
        points: Array = np.frombuffer("".join(words).encode("utf-32-le"), np.uint32)
    else:
        tiles = [tile for word in words for tile in tiling.split(word)]
        points = np.unique_inverse(tiles).inverse_indices
    used = np.bincount(points) > 0
    size, columns = int(used.sum()), points.reshape(len(words), -1).T
    letters = (used.cumsum() - 1).astype(np.min_scalar_type(size))[columns].copy(order="C")
    counts = np.zeros((size if size < 256 else 0, len(words)), np.uint8)
    for column in letters if len(counts) else ():
        counts[column, np.arange(len(words))] += 1
    return Spelling(letters, counts)


def colours(guess: list[int], answers: Spelling) -> Array:
    """`scoring.colour` for many answers at once, as numbers in base 3: grey 0, yellow 1, green 2.

    `guess` is one word's column of `Spelling.letters`. Its first tile is the lowest digit.
    """
    greens = [column == letter for column, letter in zip(answers.letters, guess, strict=True)]
    unmatched = {letter: answers.copies(letter).astype(np.int8) for letter in guess}
    for letter, green in zip(guess, greens, strict=True):
        unmatched[letter] -= green
    codes = np.zeros(len(greens[0]), np.min_scalar_type(3 ** len(guess)))
    for place, (letter, green) in enumerate(zip(guess, greens, strict=True)):
        yellow = ~green & (unmatched[letter] > 0)
        unmatched[letter] -= yellow
        codes += (np.uint8(2) * green + yellow) * codes.dtype.type(3**place)
    return codes
