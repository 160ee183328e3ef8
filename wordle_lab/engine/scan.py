"""Counting the outcomes of many guesses at once, which is where search spends its time."""

from typing import Any

import numpy as np

from ..runtime import Array, i64, inline_kernel, kernel
from .grid import Grid
from .lanes import (
    WIDTH,
    add,
    add_bit_count,
    both,
    differ,
    either,
    equal,
    largest,
    load,
    repeat,
    shift_left,
    smaller,
    store,
)
from .walk import Walk, legal_guesses


@inline_kernel
def _by_pairs(tile: Array, n: int) -> Any:
    """An answer opens a new outcome if its code differs from that of every earlier answer."""
    one = repeat(tile, 1)
    count = one
    for i in range(1, n):
        code, is_new = load(tile, i * WIDTH), one
        for j in range(i):
            is_new = smaller(is_new, differ(code, load(tile, j * WIDTH)))
        count = add(count, is_new)
    return count


@inline_kernel
def _by_bits(tile: Array, n: int, n_codes: int) -> Any:
    """Tick each code off in a set of bits: eight to a lane, and four lanes to a pass."""
    for i in range(n):
        code = load(tile, i * WIDTH)
        store(tile, i * WIDTH, either(code, repeat(tile, 7)))
        store(tile, (n + i) * WIDTH, shift_left(repeat(tile, 1), both(code, repeat(tile, 7))))
    count = repeat(tile, 0)
    for base in range(7, n_codes + 7, 32):
        a = b = c = d = repeat(tile, 0)
        for i in range(n):
            eight, bit = load(tile, i * WIDTH), load(tile, (n + i) * WIDTH)
            a = either(a, both(bit, equal(eight, repeat(tile, base))))
            b = either(b, both(bit, equal(eight, repeat(tile, base + 8))))
            c = either(c, both(bit, equal(eight, repeat(tile, base + 16))))
            d = either(d, both(bit, equal(eight, repeat(tile, base + 24))))
        count = add_bit_count(add_bit_count(add_bit_count(add_bit_count(count, a), b), c), d)
    return count


@kernel
def scan(
    grid: Grid, tile: Array, answers: Array, guesses: Array, out: Array, beat: int, enough: int
) -> int:
    """Write each guess's number of outcomes to `out`, and return the most, or `beat` if more.

    If only the most is wanted, pass `enough`: the scan stops there, and skips guesses that
    cannot beat the best so far. With `enough` 0, all of `out` is filled. More guesses than
    answers must be in ascending order.
    """
    n, codes, end = len(answers), grid.codes, 0
    # Loading 64 columns whole is so much faster than gathering that it pays if a sixth are wanted.
    dense = len(guesses) > max(n, len(grid.guess_of) // 6)
    while end < len(guesses) and not 0 < enough <= beat:
        start, first = end, i64(guesses[end]) // WIDTH * WIDTH
        end = min(start + WIDTH, len(guesses))
        if dense and guesses[end - 1] >= first + WIDTH:
            end = start + 1
            while guesses[end] < first + WIDTH:
                end += 1
        block, n_codes = guesses[start:end], i64(grid.n_codes[first])
        for i in range(0 if dense else len(block)):
            n_codes = max(n_codes, i64(grid.n_codes[block[i]]))
        if enough and n_codes <= beat:
            continue
        for i in range(n):
            if dense:
                store(tile, i * WIDTH, load(codes, answers[i] * codes.shape[1] + first))
            else:
                cells, row = tile[i], codes[answers[i]]
                for j in range(len(block)):
                    cells[j] = row[block[j]]
        count = _by_pairs(tile, n) if 2 * n < n_codes + 24 else _by_bits(tile, n, n_codes)
        if len(block) == WIDTH:
            store(out, start, count)
            beat = max(beat, largest(count))
        else:
            store(tile, 0, count)
            kept = out[start:end]
            for j in range(len(block)):
                kept[j] = tile[0, np.uint64(block[j] - first if dense else j)]
                beat = max(beat, i64(kept[j]))
    return beat


@kernel
def scan_candidates(grid: Grid, walk: Walk, level: int, answers: Array) -> int:
    """Scan the answers themselves as guesses; their columns are left in the level's queue."""
    columns, zero = walk.queue[level, : len(answers)], i64(0)
    for i in range(len(answers)):
        columns[i] = grid.column_of[answers[i]]
    return scan(grid, walk.tile, answers, columns, walk.candidate_outcomes[level], zero, zero)


@kernel
def best_merit(grid: Grid, walk: Walk, level: int, answers: Array) -> int:
    """The most outcomes of any guess, counting one extra for a candidate; see `queue_merit`."""
    merit = scan_candidates(grid, walk, level, answers) + 1
    if merit > len(answers):  # a candidate tells all the answers apart: no other guess matters
        return merit
    legal = legal_guesses(grid, walk, level)
    return scan(grid, walk.tile, answers, legal, walk.n_outcomes[level], merit, i64(0))


@kernel
def queue_merit(grid: Grid, walk: Walk, level: int, answers: Array, merit: int) -> int:
    """After `best_merit`, queue the guesses that have this merit, candidates first; how many."""
    queue, counts, n = walk.queue[level], walk.n_outcomes[level], 0
    for i in range(len(answers)):
        queue[n] = grid.column_of[answers[i]]
        n += walk.candidate_outcomes[level, i] + 1 == merit
    if merit <= min(len(answers), grid.n_codes[0]):
        legal = legal_guesses(grid, walk, level)
        for start in range(0, len(legal), WIDTH):
            if largest(equal(load(counts, start), repeat(counts, merit))):
                for i in range(start, min(start + WIDTH, len(legal))):
                    queue[n] = legal[i]
                    n += counts[i] == merit
    return n
