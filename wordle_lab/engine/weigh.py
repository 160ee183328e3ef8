"""The scan with weights: it adds up the heaviest answer of each outcome, instead of counting.

Answers must come heaviest first. The answer that opens an outcome is then its heaviest.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ..runtime import Array, i64, inline_kernel, kernel
from .grid import Grid
from .lanes import (
    WIDTH,
    above,
    add_where,
    bits_of,
    both,
    differ,
    either,
    equal,
    larger,
    largest,
    load,
    repeat,
)
from .record import Record
from .scan import (
    candidate_columns,
    codes_to_bits,
    fill_tile,
    keep,
    next_block,
    opens_outcome,
    pairs_pay,
    queue_lanes,
)
from .walk import Walk, legal_guesses

MASS_BITS = 31  # any sum of masses fits a lane of 32 bits


@dataclass(frozen=True)
class Balance(Record):
    """The answers' masses, and one thread's room to weigh guesses."""

    masses: Array  # by answer
    found: Array  # [level, legal guess]: the mass of its outcomes' heaviest answers
    candidate_found: Array  # [level, answer]


def whole_masses(weights: Array) -> Array:
    """Weights as whole numbers from 1, doubled or halved until they sum to 2**30 or more."""
    shares = np.ldexp(weights, -np.frexp(weights.max())[1])
    masses: Array = np.rint(np.ldexp(shares, MASS_BITS - np.frexp(shares.sum())[1]))
    return masses.clip(min=1).astype(np.uint32)


def new_balance(masses: Array, walk: Walk) -> Balance:
    found = (np.empty(rows.shape, np.uint32) for rows in (walk.n_outcomes, walk.candidate_outcomes))
    return Balance(masses, *found)


@inline_kernel
def mass_of(masses: Array, answers: Array) -> int:
    total = i64(0)
    for answer in answers:
        total += masses[answer]
    return total


@inline_kernel
def _weigh_by_pairs(tile: Array, masses: Array, answers: Array, needed: int) -> Any:
    """It gives up once no lane can catch up; `needed` is the mass to beat, less the whole mass."""
    found = repeat(masses, 0)
    for i in range(len(answers)):
        found = add_where(found, opens_outcome(tile, i), repeat(masses, masses[answers[i]]))
        needed += masses[answers[i]]
        if i % 2 and needed > 0 and not bits_of(above(found, repeat(masses, needed))):
            break
    return found


@inline_kernel
def _weigh_by_bits(tile: Array, masses: Array, answers: Array, n_codes: int) -> Any:
    """Tick each code off in a set of bits. An answer opens an outcome if the set changes."""
    n, found = len(answers), repeat(masses, 0)
    codes_to_bits(tile, n)
    for base in range(7, n_codes + 7, 32):
        a = b = c = d = repeat(tile, 0)
        for i in range(n):
            eight, bit = load(tile, i * WIDTH), load(tile, (n + i) * WIDTH)
            p = either(a, both(bit, equal(eight, repeat(tile, base))))
            q = either(b, both(bit, equal(eight, repeat(tile, base + 8))))
            r = either(c, both(bit, equal(eight, repeat(tile, base + 16))))
            s = either(d, both(bit, equal(eight, repeat(tile, base + 24))))
            is_new = either(either(differ(a, p), differ(b, q)), either(differ(c, r), differ(d, s)))
            found = add_where(found, is_new, repeat(masses, masses[answers[i]]))
            a, b, c, d = p, q, r, s
    return found


@kernel
def weigh(
    grid: Grid, tile: Array, masses: Array, answers: Array, guesses: Array,
    out: Array, beat: int, enough: int,
) -> int:  # fmt: skip
    """The most mass that any guess finds, or `beat` if that is more. It stops at `enough`.

    Each guess's own figure goes to `out`, if `beat` is negative and `enough` is out of reach.
    """
    n, start, most = len(answers), 0, beat
    mass = mass_of(masses, answers)
    while start < len(guesses) and most < enough:
        block, n_codes, dense = next_block(grid, n, guesses, start)
        if beat < 0 or n_codes >= n or mass_of(masses, answers[:n_codes]) > most:
            fill_tile(grid.codes, tile, answers, block, dense)
            if pairs_pay(n // 2, n_codes):
                found = _weigh_by_pairs(tile, masses, answers, (beat if beat < 0 else most) - mass)
            else:
                found = _weigh_by_bits(tile, masses, answers, n_codes)
            if beat < 0 or bits_of(above(found, repeat(masses, most))):
                most = max(most, keep(found, block, dense, out, start))
        start += len(block)
    return most


@kernel
def weigh_candidates(grid: Grid, walk: Walk, balance: Balance, level: int, answers: Array) -> int:
    """The best merit of a candidate: what it finds, and its own mass once more."""
    columns, found = candidate_columns(grid, walk, level, answers), balance.candidate_found[level]
    weigh(grid, walk.tile, balance.masses, answers, columns, found, i64(-1), i64(2**32))
    merit = 0
    for i in range(len(answers)):
        merit = max(merit, i64(found[i]) + i64(balance.masses[answers[i]]))
    return merit


@kernel
def queue_band(
    grid: Grid, walk: Walk, balance: Balance, level: int, answers: Array, merit: int
) -> tuple[int, int]:
    """After `weigh_candidates`, queue the guesses with this merit or a little less.

    Returns how many, and the next merit to ask for. No other guess has more merit than the
    answers' whole mass, so the rest are not weighed until that is asked for.
    """
    masses, queue, found = balance.masses, walk.queue[level], balance.found[level]
    mass, n, following = mass_of(masses, answers), 0, 0
    least = merit if merit >= mass else max(2, merit - (mass - merit) // 64)
    for i in range(len(answers)):
        own = i64(balance.candidate_found[level, i]) + i64(masses[answers[i]])
        queue[n] = grid.column_of[answers[i]]
        n += least <= own <= merit
        following = max(following, own if own < least else 0)
    if merit > mass:
        return n, max(following, mass)
    legal, rest = legal_guesses(grid, walk, level), repeat(found, 0)
    if merit == mass:
        weigh(grid, walk.tile, masses, answers, legal, found, i64(-1), i64(2**32))
        found[len(legal) : len(legal) + WIDTH] = 0
    for start in range(0, len(legal), WIDTH):
        merits = load(found, start)
        later = above(repeat(found, least), merits)
        rest = larger(rest, both(merits, later))
        wanted = differ(later, above(repeat(found, merit + 1), merits))
        n = queue_lanes(wanted, legal, start, queue, n)
    return n, max(following, largest(rest))
