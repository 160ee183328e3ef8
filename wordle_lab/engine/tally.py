"""Counting the outcomes in each row of a table, and the built-in measures of them.

`entropy.py` defines the measures. Here each is a *cost*: a whole number, lower being better, so
that equal guesses tie exactly. For the same reason weights become *masses*, which are whole numbers
in the same proportions. Masses that are all zero stand for answers with no weights.
"""

import math
from functools import lru_cache

import numpy as np

from ..support import Array
from .runtime import i64, kernel
from .subroutines import inline

ENTROPY, EXPECTED_LEFT, WORST_CASE, OUTCOMES, QUICK_WINS = range(5)
BIT = 2.0**52  # one bit of weighted entropy, in fixed point

# The rows of a tally. The first two are by feedback code, and are all zero between uses. The last
# two list just the outcomes that occur.
SIZE_OF, MASS_OF, SIZES, MASSES = range(4)


def new_tally(n_codes: int) -> Array:
    """A buffer in which to count one guess's outcomes."""
    return np.zeros((4, n_codes + 1), np.int64)


def sorted_outcomes(codes: Array, weights: Array | None) -> Array:
    """A table [size or weight, outcome, guess]: NumPy sums long rows far faster than short ones."""
    n, n_codes = codes.shape[1], int(codes.max()) + 1
    masses, exponent = masses_of(weights, n)
    total_mass = int(masses.sum())
    table = np.zeros((2 if total_mass else 1, min(n, n_codes), len(codes)), np.int64)
    table = table[:, : _sort_outcomes(codes, masses, total_mass, new_tally(n_codes), table)]
    return np.stack([table[0], np.ldexp(table[1], exponent)]) if total_mass else table


def cost_rows(codes: Array, masses: Array, n_measures: int) -> Array:
    """A table [guess, measure] of `cost`, for the first so many measures."""
    costs, tally = np.empty((len(codes), n_measures), np.int64), new_tally(int(codes.max()) + 1)
    _cost_rows(codes, masses, int(masses.sum()), tally, fixed_logs(len(masses)), costs)
    return costs


def in_units(costs: Array, masses: Array) -> list[Array]:
    """The first four measures' costs as people quote them: bits, answers, answers, outcomes."""
    n, total_mass = len(masses), masses.sum()
    (spread, squares, largest, fewness), logs = costs.T[:QUICK_WINS], fixed_logs(n)
    bits = -spread / BIT if total_mass else (n * logs[n] - spread) / (n * logs[2])
    return [bits, squares / (total_mass or n), largest, -fewness]


def masses_of(weights: Array | None, n: int) -> tuple[Array, int]:
    """The masses of n answers, and the power of two that turns a mass back into a weight."""
    masses, everyone = np.zeros(n, np.int64), np.arange(n, dtype=np.uint32)
    if weights is None or not (total := to_masses(weights, everyone, masses)):
        return masses, 0
    return masses, round(np.log2(weights.sum()) - np.log2(total))


@kernel
def to_masses(weights: Array, answers: Array, masses: Array) -> int:
    """Write these answers' masses, as large as can safely be summed, and return their total."""
    weight = 0.0
    for answer in answers:
        weight += weights[answer]
    total = 0
    if weight > 0:
        shift = math.floor(61 - np.log2(len(answers)) - np.log2(weight))
        for i, answer in enumerate(answers):
            masses[i] = np.rint(math.ldexp(weights[answer], shift))
            total += masses[i]
    return total


@inline
def count_outcomes(codes: Array, masses: Array, total_mass: int, tally: Array, measure: int) -> int:
    """List the sizes and masses of one guess's outcomes in the tally, and return how many.

    For the measure QUICK_WINS an outcome's mass is that of its heaviest answer, not of them all.
    """
    size_of, mass_of = tally[SIZE_OF], tally[MASS_OF]
    for i in range(len(codes)):
        size_of[codes[i]] += 1
    if total_mass:
        for i in range(len(codes)):
            old, mass = mass_of[codes[i]], masses[i]
            mass_of[codes[i]] = max(old, mass) if measure == QUICK_WINS else old + mass
    k = 0
    by_answer = len(codes) < len(size_of)  # or else by code, whichever is the shorter loop
    for i in range(min(len(codes), len(size_of))):
        code = np.uint32(codes[i] if by_answer else i)
        tally[SIZES, k], tally[MASSES, k] = size_of[code], mass_of[code]
        k += size_of[code] > 0
        size_of[code] = mass_of[code] = 0
    return k


@kernel
def _sort_outcomes(codes: Array, masses: Array, total_mass: int, tally: Array, table: Array) -> int:
    """Fill table[size or mass, outcome, guess], and return the most outcomes of any guess.

    Once sorted, equal splits are equal rows, so a measure's rounding cannot tell them apart.
    """
    sizes, weights, most = tally[SIZES], tally[MASSES], 0
    for guess in range(len(codes)):
        gap = k = count_outcomes(codes[guess], masses, total_mass, tally, ENTROPY)
        while gap > 1:  # Shell's sort, which needs no buffer
            gap = gap // 5 + 1
            for i in range(gap, k):
                outcome, j = (sizes[i], weights[i]), i
                while j >= gap and (sizes[j - gap], weights[j - gap]) < outcome:
                    sizes[j], weights[j] = sizes[j - gap], weights[j - gap]
                    j -= gap
                sizes[j], weights[j] = outcome
        for i in range(k):
            table[0, i, guess] = sizes[i]
            if total_mass:
                table[1, i, guess] = weights[i]
        most = max(most, k)
    return most


@lru_cache(maxsize=256)
def fixed_logs(n: int) -> Array:
    """log2 of 0..n + 1 in fixed point, built from primes so that log 6 is exactly log 2 + log 3."""
    logs = np.zeros(n + 2, np.int64)
    for prime in range(2, n + 2):
        if logs[prime] == 0:
            power, log = prime, round(np.log2(prime) * 2.0 ** (56 - n.bit_length()))
            while power < n + 2:
                logs[power::power] += log
                power *= prime
    return logs


@inline
def cost(measure: int, tally: Array, logs: Array, k: int, total_mass: int) -> int:
    """The cost of the k outcomes that are listed in the tally.

    For QUICK_WINS, the caller still has to count a candidate's own mass.
    """
    if measure == OUTCOMES or (measure == QUICK_WINS and not total_mass):
        return -k
    result = 0
    for i in range(k):
        size, mass = tally[SIZES, i], tally[MASSES, i]
        if measure == WORST_CASE:
            result = max(result, size)
        elif measure == QUICK_WINS:
            result -= mass
        elif measure == EXPECTED_LEFT:
            result += size * (mass if total_mass else size)
        elif total_mass == 0:
            result += size * logs[size]
        elif mass:
            chance = mass / total_mass
            result += i64(BIT * chance * np.log2(chance))
    return result


@kernel
def _cost_rows(
    codes: Array, masses: Array, total_mass: int, tally: Array, logs: Array, costs: Array
) -> None:
    for row in range(len(codes)):
        for measure in range(costs.shape[1]):
            if measure % QUICK_WINS == 0:  # the first four measures share one tally
                k = count_outcomes(codes[row], masses, total_mass, tally, measure)
            costs[row, measure] = cost(measure, tally, logs, k, total_mass)
