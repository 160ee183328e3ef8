"""Counting the outcomes of many guesses at once, which is where search spends its time.

A scan takes guesses in blocks of up to 64, a lane each. More guesses than answers must come in
ascending order.
"""

from typing import Any

import numpy as np

from ..runtime import Array, i64, inline_kernel, kernel
from .grid import Grid
from .lanes import (
    WIDTH,
    above,
    add,
    add_bit_count,
    bits_of,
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
from .walk import Walk, legal_guesses, lowest_bit

FEW = 48  # answers: up to here a guess can have nearly as many outcomes, and none is skipped


@inline_kernel
def dense_block(guesses: Array, start: int) -> Array:
    """The guesses from `start` that lie in the same 64 columns."""
    end, beyond = min(start + WIDTH, len(guesses)), (i64(guesses[start]) // WIDTH + 1) * WIDTH
    if guesses[end - 1] >= beyond:
        end = start + 1
        while guesses[end] < beyond:
            end += 1
    return guesses[start:end]


@inline_kernel
def next_block(grid: Grid, n_answers: int, guesses: Array, start: int) -> tuple[Array, int, bool]:
    """The guesses from `start` that fit in the lanes, the most codes that any has, and `dense`.

    Loading a dense block's columns whole is so much faster than gathering that it pays where a
    sixth of them are wanted.
    """
    end, first = min(start + WIDTH, len(guesses)), i64(guesses[start]) // WIDTH * WIDTH
    dense = len(guesses) > n_answers and 6 * (end - start) > i64(guesses[end - 1]) - first
    n_codes = i64(grid.n_codes[first])
    if dense:
        return dense_block(guesses, start), n_codes, dense
    for guess in guesses[start:end]:
        n_codes = max(n_codes, i64(grid.n_codes[guess]))
    return guesses[start:end], n_codes, dense


@inline_kernel
def fill_tile(codes: Array, tile: Array, answers: Array, block: Array, dense: bool) -> None:
    """Copy the answers' cells for a block of guesses, an answer a row."""
    if dense:
        first = i64(block[0]) // WIDTH * WIDTH
        for i in range(len(answers)):
            store(tile, i * WIDTH, load(codes, answers[i] * codes.shape[1] + first))
    else:
        for i in range(len(answers)):
            cells, row = tile[i], codes[answers[i]]
            for j in range(len(block)):
                cells[j] = row[block[j]]


@inline_kernel
def keep(results: Any, block: Array, dense: bool, out: Array, start: int) -> int:
    """Write the block's own lanes to `out` from `start`; the largest of them."""
    store(out, start, results)
    if len(block) == WIDTH:
        return i64(largest(results))
    kept, most = out[start:], 0
    for j in range(len(block)):
        kept[j] = kept[np.uint64(block[j] % WIDTH if dense else j)]
        most = max(most, i64(kept[j]))
    return most


@inline_kernel
def pairs_pay(n: int, n_codes: int) -> bool:
    return 2 * n < n_codes + 24


@inline_kernel
def opens_outcome(tile: Array, i: int) -> Any:
    """1 in the lanes where answer i has a code that no earlier answer has, and 0 elsewhere."""
    code, is_new = load(tile, i * WIDTH), repeat(tile, 1)
    for j in range(i):
        is_new = smaller(is_new, differ(code, load(tile, j * WIDTH)))
    return is_new


@inline_kernel
def codes_to_bits(tile: Array, n: int) -> None:
    """Part each code into its group of eight, and a bit for its place there (n rows down)."""
    for i in range(n):
        code = load(tile, i * WIDTH)
        store(tile, i * WIDTH, either(code, repeat(tile, 7)))
        store(tile, (n + i) * WIDTH, shift_left(repeat(tile, 1), both(code, repeat(tile, 7))))


@inline_kernel
def _count_by_pairs(tile: Array, n: int) -> Any:
    count = repeat(tile, 1)
    for i in range(1, n):
        count = add(count, opens_outcome(tile, i))
    return count


@inline_kernel
def _count_by_bits(tile: Array, n: int, n_codes: int) -> Any:
    """Tick each code off in a set of bits: eight to a lane, and four lanes to a pass."""
    codes_to_bits(tile, n)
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
def _most_of_every_column(codes: Array, tile: Array, answers: Array, beat: int, enough: int) -> int:
    """By pairs, leaving a block as soon as the answers still to come could not save any lane."""
    n, width = len(answers), codes.shape[1]
    for first in range(0, width, WIDTH):
        count = repeat(tile, 0)
        for i in range(n):
            store(tile, i * WIDTH, load(codes, answers[i] * width + first))
            count = add(count, opens_outcome(tile, i))
            needed = beat - (n - 1 - i)
            if needed > 2 and not bits_of(above(count, repeat(tile, needed))):
                break
        else:
            beat = max(beat, largest(count))
            if beat >= enough:
                break
    return beat


@kernel
def scan_all(grid: Grid, tile: Array, answers: Array, guesses: Array, out: Array) -> int:
    """Write each guess's number of outcomes to `out`, and return the most."""
    n, start, most = len(answers), 0, 0
    while start < len(guesses):
        block, n_codes, dense = next_block(grid, n, guesses, start)
        fill_tile(grid.codes, tile, answers, block, dense)
        if pairs_pay(n, n_codes):
            count = _count_by_pairs(tile, n)
        else:
            count = _count_by_bits(tile, n, n_codes)
        most = max(most, keep(count, block, dense, out, start))
        start += len(block)
    return most


@kernel
def scan_most(
    grid: Grid, tile: Array, answers: Array, guesses: Array, beat: int, enough: int
) -> int:
    """The most outcomes of any guess, or `beat` if that is more. It stops on reaching `enough`."""
    n, start = len(answers), 0
    if len(guesses) == len(grid.guess_of) and n <= FEW and beat < enough:
        return _most_of_every_column(grid.codes, tile, answers, beat, enough)
    while start < len(guesses) and beat < enough:
        block, n_codes, dense = next_block(grid, n, guesses, start)
        start += len(block)
        if n_codes <= beat:
            continue
        fill_tile(grid.codes, tile, answers, block, dense)
        if pairs_pay(n, n_codes):
            count = _count_by_pairs(tile, n)
        else:
            count = _count_by_bits(tile, n, n_codes)
        if bits_of(above(count, repeat(tile, beat))):
            beat = max(beat, keep(count, block, dense, tile[0], 0))
    return beat


@inline_kernel
def candidate_columns(grid: Grid, walk: Walk, level: int, answers: Array) -> Array:
    """The answers themselves as guesses, in the level's queue."""
    columns: Array = walk.queue[level, : len(answers)]
    for i in range(len(answers)):
        columns[i] = grid.column_of[answers[i]]
    return columns


@kernel
def scan_candidates(grid: Grid, walk: Walk, level: int, answers: Array) -> int:
    """Scan the answers themselves as guesses; their columns are left in the level's queue."""
    columns = candidate_columns(grid, walk, level, answers)
    return scan_all(grid, walk.tile, answers, columns, walk.candidate_outcomes[level])


@kernel
def best_merit(grid: Grid, walk: Walk, level: int, answers: Array) -> int:
    """The most outcomes of any guess, counting one extra for a candidate; see `queue_merit`."""
    merit = scan_candidates(grid, walk, level, answers) + 1
    if merit > len(answers):  # a candidate tells all the answers apart: no other guess matters
        return merit
    legal = legal_guesses(grid, walk, level)
    return max(merit, scan_all(grid, walk.tile, answers, legal, walk.n_outcomes[level]))


@inline_kernel
def queue_lanes(wanted: Any, legal: Array, start: int, queue: Array, n: int) -> int:
    """Add to a queue of n the legal guesses from `start` whose lanes are set; its new length."""
    lanes = bits_of(wanted)
    while lanes:
        i = start + i64(lowest_bit(lanes))
        if i < len(legal):
            queue[n] = legal[i]
            n += 1
        lanes &= lanes - np.uint64(1)
    return n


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
            wanted = equal(load(counts, start), repeat(counts, merit))
            n = queue_lanes(wanted, legal, start, queue, n)
    return n
