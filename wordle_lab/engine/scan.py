"""Counting the outcomes of many guesses at once, which is where a search spends its time.

A *scan* takes the guesses in blocks of up to 64, one to a lane. It copies the answers' cells for a
block into a small buffer, the *tile*, and counts the different codes in each lane. If there are
more guesses than answers, the guesses must come in ascending order.

A guess's *merit* is its number of outcomes, plus one if it could be the answer.
"""

from typing import Any

import numpy as np

from ..support import Array
from .grid import Grid, aligned
from .lanes import WIDTH, bit_count, bits_of, largest, load, repeat, smaller, store
from .runtime import i64
from .subroutines import inline
from .walk import Walk, lowest_bit

EVERY, UNREACHABLE = -1, 2**32  # as `beat` and `enough`, these ask for every guess's own count
SMALL_POSITION = 48  # with no more answers, a guess may tell nearly all of them apart


class Scanner(Walk):
    """A walk that can also scan the guesses at each level, and queue them to be tried."""

    def __init__(self, grid: Grid, depth: int) -> None:
        super().__init__(grid, depth)
        (levels, width), n, cell = self.legal.shape, grid.n_answers, grid.codes.dtype
        self.n_outcomes = np.empty((levels + 1, width), cell)  # by legal guess; one row is spare
        self.candidate_outcomes = np.empty((levels, n + 2 * WIDTH), cell)  # by answer
        self.queue = np.empty((levels, width + n), np.uint32)
        self.tile = aligned(2 * n, WIDTH, cell)

    def scan(self, answers: Array, guesses: Array, out: Array, beat: int, enough: int) -> int:
        """The most outcomes of any guess, or `beat` if that is more. It stops at `enough`.

        Guesses that cannot pass `beat` are skipped, so `out` gets every guess's count only if that
        is EVERY.
        """
        n, tile, start, most = len(answers), self.tile, 0, beat
        while start < len(guesses) and most < enough:
            block, n_codes, dense = self.next_block(n, guesses, start)
            if beat == EVERY or n_codes > most:
                self.fill_tile(answers, block, dense)
                if pairs_are_quicker(n, n_codes):
                    count = repeat(tile, 1)
                    for i in range(1, n):
                        count += opens_outcome(tile, i)
                else:
                    count = _count_by_bits(tile, n, n_codes)
                if beat == EVERY or bits_of(count > most):
                    most = max(most, write_lanes(count, block, dense, out, start))
            start += len(block)
        return most

    def most_outcomes(self, level: int, answers: Array, beat: int, enough: int) -> int:
        """The same for the level's legal guesses, when only the most is wanted."""
        legal, codes, tile = self.legal_guesses(level), self.grid.codes, self.tile
        n, width = len(answers), codes.shape[1]
        if len(legal) < len(self.grid.guess_of) or n > SMALL_POSITION or beat >= enough:
            return self.scan(answers, legal, self.n_outcomes[-1], beat, enough)
        # This is the commonest case by far. Every column is legal, and a block can be left as soon
        # as the answers still to come could not take any lane past `beat`.
        for first in range(0, width, WIDTH):
            count = repeat(tile, 0)
            for i in range(n):
                store(tile, i * WIDTH, load(codes, answers[i] * width + first))
                count += opens_outcome(tile, i)
                needed = beat - (n - 1 - i)
                if needed > 2 and not bits_of(count > needed):
                    break
            else:
                beat = max(beat, largest(count))
                if beat >= enough:
                    break
        return beat

    def candidate_columns(self, level: int, answers: Array) -> Array:
        """The answers themselves as guesses. They are written to the level's queue."""
        columns = self.queue[level, : len(answers)]
        for i in range(len(answers)):
            columns[i] = self.grid.column_of[answers[i]]
        return columns

    def candidates_merit(self, level: int, answers: Array) -> int:
        """The highest merit of any guess that could be the answer."""
        columns = self.candidate_columns(level, answers)
        return self.scan(answers, columns, self.candidate_outcomes[level], EVERY, UNREACHABLE) + 1

    def best_merit(self, level: int, answers: Array) -> int:
        """The highest merit of any legal guess. It leaves what `queue_merit` needs."""
        merit = self.candidates_merit(level, answers)
        if merit > len(answers):  # a candidate tells all the answers apart, so no other matters
            return merit
        legal = self.legal_guesses(level)
        return max(merit, self.scan(answers, legal, self.n_outcomes[level], EVERY, UNREACHABLE))

    def queue_merit(self, level: int, answers: Array, merit: int) -> int:
        """After `best_merit`, queue the guesses of this merit, candidates first; say how many."""
        queue, counts, n = self.queue[level], self.n_outcomes[level], 0
        for i in range(len(answers)):
            queue[n] = self.grid.column_of[answers[i]]
            n += self.candidate_outcomes[level, i] + 1 == merit
        if merit <= min(len(answers), self.grid.n_codes[0]):
            legal = self.legal_guesses(level)
            for start in range(0, len(legal), WIDTH):
                n = queue_lanes(load(counts, start) == merit, legal, start, queue, n)
        return n

    @inline
    def next_block(self, n_answers: int, guesses: Array, start: int) -> tuple[Array, int, bool]:
        """The next block of guesses, the most codes that any of them has, and whether it is dense.

        A *dense* block lies within 64 adjacent columns, which are loaded whole. That is so much
        faster than gathering cells one by one that it pays if a sixth of the columns are wanted.
        """
        end, first = min(start + WIDTH, len(guesses)), i64(guesses[start]) // WIDTH * WIDTH
        dense = len(guesses) > n_answers and 6 * (end - start) > i64(guesses[end - 1]) - first
        n_codes = i64(self.grid.n_codes[first])
        if dense:
            return dense_block(guesses, start), n_codes, dense
        for guess in guesses[start:end]:
            n_codes = max(n_codes, i64(self.grid.n_codes[guess]))
        return guesses[start:end], n_codes, dense

    @inline
    def fill_tile(self, answers: Array, block: Array, dense: bool) -> None:
        """Copy the answers' cells for a block of guesses into the tile, a row for each answer."""
        codes, tile = self.grid.codes, self.tile
        if dense:
            first = i64(block[0]) // WIDTH * WIDTH
            for i in range(len(answers)):
                store(tile, i * WIDTH, load(codes, answers[i] * codes.shape[1] + first))
        else:
            for i in range(len(answers)):
                cells, row = tile[i], codes[answers[i]]
                for j in range(len(block)):
                    cells[j] = row[block[j]]


@inline
def dense_block(guesses: Array, start: int) -> Array:
    """The guesses from `start` that lie in the same 64 columns."""
    end, beyond = min(start + WIDTH, len(guesses)), (i64(guesses[start]) // WIDTH + 1) * WIDTH
    if guesses[end - 1] >= beyond:
        end = start + 1
        while guesses[end] < beyond:
            end += 1
    return guesses[start:end]


@inline
def write_lanes(results: Any, block: Array, dense: bool, out: Array, start: int) -> int:
    """Write the results of a block's guesses to `out` from `start`, and return the largest."""
    store(out, start, results)
    if len(block) == WIDTH:
        return i64(largest(results))
    kept, most = out[start:], 0
    for j in range(len(block)):
        kept[j] = kept[np.uint64(block[j] % WIDTH if dense else j)]
        most = max(most, i64(kept[j]))
    return most


@inline
def queue_lanes(wanted: Any, legal: Array, start: int, queue: Array, n: int) -> int:
    """Add to a queue of n the legal guesses from `start` whose lanes are set; return its length."""
    lanes = bits_of(wanted)
    while lanes:
        i = start + i64(lowest_bit(lanes))
        if i < len(legal):
            queue[n] = legal[i]
            n += 1
        lanes &= lanes - np.uint64(1)
    return n


@inline
def pairs_are_quicker(n: int, n_codes: int) -> bool:
    """Whether comparing n answers two by two takes less time than ticking off their codes."""
    return 2 * n < n_codes + 24


@inline
def opens_outcome(tile: Array, i: int) -> Any:
    """1 in the lanes where answer i has a code that no earlier answer has, and 0 elsewhere."""
    code, is_new = load(tile, i * WIDTH), repeat(tile, 1)
    for j in range(i):
        is_new = smaller(is_new, code ^ load(tile, j * WIDTH))
    return is_new


@inline
def codes_to_bits(tile: Array, n: int) -> None:
    """Round each code up to the last of its group of 8, and put a bit for its place n rows down."""
    for i in range(n):
        code = load(tile, i * WIDTH)
        store(tile, i * WIDTH, code | 7)
        store(tile, (n + i) * WIDTH, repeat(tile, 1) << (code & 7))


@inline
def _count_by_bits(tile: Array, n: int, n_codes: int) -> Any:
    """Tick each code off in a set of bits. A pass keeps four sets of eight codes for each lane."""
    codes_to_bits(tile, n)
    count = repeat(tile, 0)
    for base in range(7, n_codes + 7, 32):
        a = b = c = d = repeat(tile, 0)
        for i in range(n):
            group, bit = load(tile, i * WIDTH), load(tile, (n + i) * WIDTH)
            a |= bit & (group == base)
            b |= bit & (group == base + 8)
            c |= bit & (group == base + 16)
            d |= bit & (group == base + 24)
        count += bit_count(a) + bit_count(b) + bit_count(c) + bit_count(d)
    return count
