"""The kernels that fill a table of Wordle's feedback, which `scoring.colour` defines."""

from collections.abc import Callable

import numpy as np

from ..rules.base import Rules
from ..rules.spelling import Spelling
from ..support import Array
from .runtime import kernel
from .subroutines import inline

FEW = 64  # a row shorter than this is not worth a vector loop


def fast_coder(rules: Rules, targets: Array) -> Callable[[Array], Array]:
    """`rules.coder`, compiled if the names are words."""
    if rules.spelling is None:
        return rules.coder(targets)
    letters, answers = rules.spelling.letters, rules.spelling.take(targets)
    return lambda guesses: score_table(letters.take(guesses, axis=1), answers)


def score_table(guesses: Array, answers: Spelling) -> Array:
    """A table [guess, answer] of feedback in base 3: grey 0, yellow 1, green 2, first tile last."""
    (length, n_guesses), n = guesses.shape, answers.letters.shape[1]
    dtype, scratch = np.min_scalar_type(3**length), np.empty((2, max(n, n_guesses)), np.uint8)
    if n < FEW < n_guesses:
        codes = np.empty((n, n_guesses), dtype)
        _score_by_answer(guesses, answers.letters, scratch[0], codes)
        return codes.T.copy()
    codes = np.empty((n_guesses, n), dtype)
    _score_by_guess(guesses, answers, scratch, codes)
    return codes


@inline
def copies_of(words: Spelling, letter: int, scratch: Array) -> Array:
    """`Spelling.copies`, for kernels."""
    row: Array = words.counts[letter] if len(words.counts) else scratch[: words.letters.shape[1]]
    if len(words.counts) == 0:
        row[:] = 0
        for column in words.letters:
            for w in range(len(row)):
                row[w] += column[w] == letter
    return row


@kernel
def _score_by_guess(guesses: Array, answers: Spelling, scratch: Array, codes: Array) -> None:
    length, n = answers.letters.shape
    code, needed = codes.dtype.type, scratch[0, :n]
    for g in range(len(codes)):
        row = codes[g]
        row[:] = 0
        for i in range(length):
            letter = guesses[i, g]
            column, copies = answers.letters[i], copies_of(answers, letter, scratch[1])
            # This copy of the letter is yellow if the answer has more copies than are claimed
            # by the guess's earlier copies and by its later green ones.
            earlier = 0
            for j in range(i):
                earlier += int(guesses[j, g] == letter)
            needed[:] = earlier
            for j in range(i + 1, length):
                if guesses[j, g] == letter:
                    later = answers.letters[j]
                    for a in range(n):
                        needed[a] += later[a] == letter
            yellow, green = code(3**i), code(2 * 3**i)
            for a in range(n):
                elsewhere = yellow if copies[a] > needed[a] else code(0)
                row[a] += green if column[a] == letter else elsewhere


@kernel
def _score_by_answer(guesses: Array, answers: Array, spare: Array, codes: Array) -> None:
    """The same rule with the loops the other way round, for when few answers are left."""
    length, n = guesses.shape
    code = codes.dtype.type
    for a in range(len(codes)):
        row = codes[a]
        row[:] = 0
        for i in range(length):
            column = guesses[i]
            spare[:] = length  # plus the answer's copies, less those claimed
            for j in range(length):
                letter, other, earlier, later = answers[j, a], guesses[j], j < i, j > i
                for g in range(n):
                    claimed = (other[g] == column[g]) & (earlier | (later & (other[g] == letter)))
                    spare[g] += np.uint8(column[g] == letter) - np.uint8(claimed)
            letter, yellow, green = answers[i, a], code(3**i), code(2 * 3**i)
            for g in range(n):
                elsewhere = yellow if spare[g] > np.uint8(length) else code(0)
                row[g] += green if column[g] == letter else elsewhere
