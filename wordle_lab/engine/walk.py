"""Walking down a game tree: which guesses are legal, and how a guess splits the answers.

A *level* is the number of guesses made since the grid's position.
"""

from typing import Any

import numpy as np
from numba.cpython.unsafe import numbers

from ..support import Array
from .grid import CONSISTENT, HARD, NORMAL, Grid
from .lanes import WIDTH
from .record import Record
from .runtime import i64, kernel
from .subroutines import inline

UNLISTED = -1  # in place of the number of legal guesses, until they are asked for
START, SIZE, BOUND, STATE = range(4)  # what is kept of an outcome; the last two are the search's
lowest_bit: Any = numbers.trailing_zeros


class Walk(Record):
    """One thread's path down a tree, at most `depth` guesses deep.

    Compiled code cannot allocate, so most of these buffers have a row for each level.
    """

    def __init__(self, grid: Grid, depth: int) -> None:
        levels, n_guesses, n_codes = depth + 3, len(grid.guess_of), int(grid.n_codes[0])
        self.grid = grid
        self.revealed = np.zeros((levels, grid.facts.shape[1]), np.uint64)  # hard mode's facts
        self.legal = np.empty((levels, grid.codes.shape[1] + 2 * WIDTH), np.uint32)  # ascending
        self.n_legal = np.full(levels, UNLISTED)
        self.legal[0, :n_guesses], self.n_legal[0] = np.arange(n_guesses), n_guesses
        # What `split` leaves: the answers grouped by outcome, and each outcome's START and SIZE.
        self.answers = np.empty((levels, grid.n_answers), np.uint32)
        self.outcomes = np.empty((levels, n_codes + 1, 4), np.int64)
        self.counts = np.zeros(n_codes, np.uint32)  # scratch by code; all zero between uses
        self.bits = np.empty(grid.holders.shape[1], np.uint64)  # scratch, a bit for each column

    def reveal(self, level: int, guess: int, answer: int) -> None:
        """Set up the next level as it is when `guess` has been scored against `answer`."""
        grid = self.grid
        if grid.mode == HARD:
            column = grid.column_of[answer]
            for word in range(grid.facts.shape[1]):
                shared = grid.facts[guess, word] & grid.facts[column, word]
                self.revealed[level + 1, word] = self.revealed[level, word] | shared
            self.n_legal[level + 1] = UNLISTED
        elif grid.mode == CONSISTENT:
            kept, code = 0, grid.codes[answer, guess]
            for column in self.legal[level, : self.n_legal[level]]:
                self.legal[level + 1, kept] = column
                kept += grid.codes[grid.row_of[column], guess] == code
            self.n_legal[level + 1] = kept

    @inline
    def legal_guesses(self, level: int) -> Array:
        """The columns that may be guessed at this level, in ascending order."""
        row = 0 if self.grid.mode == NORMAL else level
        if self.n_legal[row] == UNLISTED:
            self.n_legal[row] = self._list_legal(self.revealed[row], self.legal[row])
        return self.legal[row, : self.n_legal[row]]

    def _list_legal(self, revealed: Array, legal: Array) -> int:
        """Hard mode: list the guesses that have every revealed fact, and return how many."""
        bits, one = self.bits, np.uint64(1)
        for i in range(len(bits)):
            bits[i] = ~np.uint64(0)
        bits[-1] >>= np.uint64(-len(self.grid.guess_of) % 64)
        for word in range(len(revealed)):
            facts = revealed[word]
            while facts:
                holders = self.grid.holders[64 * word + i64(lowest_bit(facts))]
                for i in range(len(bits)):
                    bits[i] &= holders[i]
                facts &= facts - one
        n = np.uint64(0)
        for word in range(len(bits)):
            columns = bits[word]
            while columns:
                legal[n] = 64 * word + i64(lowest_bit(columns))
                n += one
                columns &= columns - one
        return i64(n)

    def split(self, level: int, answers: Array, guess: int) -> int:
        """Group the answers by outcome, largest first, leaving out the win. Returns how many."""
        counts, outcomes, grouped = self.counts, self.outcomes[level], self.answers[level]
        cells, column_of = self.grid.codes[:, guess], self.grid.column_of
        k = 0
        for answer in answers:  # STATE holds each outcome's code for now
            if column_of[answer] != guess:
                code = cells[answer]
                outcomes[k, STATE] = code
                k += counts[code] == 0
                counts[code] += 1
        for i in range(k):  # an insertion sort: there are few outcomes, and most hold one answer
            code = outcomes[i, STATE]
            size, place = i64(counts[code]), i
            while place > 0 and outcomes[place - 1, SIZE] < size:
                outcomes[place, SIZE] = outcomes[place - 1, SIZE]
                outcomes[place, STATE] = outcomes[place - 1, STATE]
                place -= 1
            outcomes[place, SIZE], outcomes[place, STATE] = size, code
        start = 0
        for i in range(k):
            outcomes[i, START] = counts[outcomes[i, STATE]] = start
            start += outcomes[i, SIZE]
        for answer in answers:
            if column_of[answer] != guess:
                code = cells[answer]
                grouped[counts[code]] = answer
                counts[code] += 1
        for i in range(k):
            counts[outcomes[i, STATE]] = 0
        return k

    @inline
    def outcome_answers(self, level: int, outcome: int) -> Array:
        """The answers in one outcome of the level's last split."""
        start = self.outcomes[level, outcome, START]
        return self.answers[level, start : start + self.outcomes[level, outcome, SIZE]]

    @inline
    def enter(self, level: int, guess: int, outcome: int) -> Array:
        """The same, with the next level set up to play on among them."""
        answers = self.outcome_answers(level, outcome)
        if self.grid.mode != NORMAL:
            self.reveal(level, guess, answers[0])
        return answers

    def outcomes_over(self, level: int, k: int, size: int) -> int:
        """How many of the last split's k outcomes hold more than `size` answers."""
        while k and self.outcomes[level, k - 1, SIZE] <= size:
            k -= 1
        return k


@kernel
def follow(walk: Walk, openers: Array, answer: int) -> None:
    """Take a walk down some fixed first guesses, as they are scored against this answer."""
    for level in range(len(openers)):
        walk.reveal(level, openers[level], answer)
