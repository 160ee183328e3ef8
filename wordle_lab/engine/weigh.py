"""The scan with weights: it adds up the heaviest answer of each outcome, instead of counting.

That sum is the mass that a guess *finds*, since the next guess can win with any one of those
answers. Answers come heaviest first, so the one that opens an outcome is its heaviest. With
weights, a guess's *merit* is what it finds, plus its own mass if it could be the answer.
"""

from typing import Any

import numpy as np

from ..support import Array
from . import scan
from .lanes import WIDTH, add_where, bits_of, larger, largest, load, repeat
from .record import Record
from .runtime import i64
from .scan import EVERY, UNREACHABLE, Scanner
from .subroutines import inline

MASS_BITS = 31  # any sum of masses fits a lane of 32 bits


def whole_masses(weights: Array) -> Array:
    """Weights as whole numbers from 1, doubled or halved until they sum to 2**30 or more."""
    shares = np.ldexp(weights, -np.frexp(weights.max())[1])
    masses: Array = np.rint(np.ldexp(shares, MASS_BITS - np.frexp(shares.sum())[1]))
    return masses.clip(min=1).astype(np.uint32)


class Weigher(Record):
    """The answers' masses, and one thread's buffers for weighing guesses along its walk."""

    def __init__(self, walk: Scanner, masses: Array) -> None:
        self.walk, self.masses = walk, masses
        self.found = np.empty(walk.n_outcomes.shape, np.uint32)  # [level, legal guess]
        self.candidate_found = np.empty(walk.candidate_outcomes.shape, np.uint32)

    @inline
    def mass_of(self, answers: Array) -> int:
        total = 0
        for answer in answers:
            total += self.masses[answer]
        return total

    def weigh(self, answers: Array, guesses: Array, out: Array, beat: int, enough: int) -> int:
        """The most mass that any guess finds. The arguments are those of `Scanner.scan`."""
        n, start, most, mass = len(answers), 0, beat, self.mass_of(answers)
        while start < len(guesses) and most < enough:
            block, n_codes, dense = self.walk.next_block(n, guesses, start)
            if beat == EVERY or n_codes >= n or self.mass_of(answers[:n_codes]) > most:
                self.walk.fill_tile(answers, block, dense)
                if scan.pairs_are_quicker(n // 2, n_codes):
                    found = self._weigh_by_pairs(answers, (beat if beat == EVERY else most) - mass)
                else:
                    found = self._weigh_by_bits(answers, n_codes)
                if beat == EVERY or bits_of(found > most):
                    most = max(most, scan.write_lanes(found, block, dense, out, start))
            start += len(block)
        return most

    def most_found(self, level: int, answers: Array, beat: int, enough: int) -> int:
        """The same for the level's legal guesses."""
        return self.weigh(answers, self.walk.legal_guesses(level), self.found[level], beat, enough)

    def candidates_merit(self, level: int, answers: Array) -> int:
        """The highest merit of any guess that could be the answer."""
        found, merit = self.candidate_found[level], 0
        self.weigh(answers, self.walk.candidate_columns(level, answers), found, EVERY, UNREACHABLE)
        for i in range(len(answers)):
            merit = max(merit, i64(found[i]) + i64(self.masses[answers[i]]))
        return merit

    def queue_merit(self, level: int, answers: Array, merit: int) -> tuple[int, int]:
        """After `candidates_merit`, queue the guesses with this merit or a little less.

        Returns how many, and the next merit to ask for. Only a candidate can have more merit than
        the answers' whole mass, so the other guesses are not weighed until that is asked for.
        """
        walk, found = self.walk, self.found[level]
        queue, mass, n, following = walk.queue[level], self.mass_of(answers), 0, 0
        least = merit if merit >= mass else max(2, merit - (mass - merit) // 64)
        for i in range(len(answers)):
            own = i64(self.candidate_found[level, i]) + i64(self.masses[answers[i]])
            queue[n] = walk.grid.column_of[answers[i]]
            n += least <= own <= merit
            following = max(following, own if own < least else 0)
        if merit > mass:
            return n, max(following, mass)
        legal, rest = walk.legal_guesses(level), repeat(found, 0)
        if merit == mass:
            self.weigh(answers, legal, found, EVERY, UNREACHABLE)
            found[len(legal) : len(legal) + WIDTH] = 0
        for start in range(0, len(legal), WIDTH):
            merits = load(found, start)
            later = repeat(found, least) > merits
            rest = larger(rest, merits & later)
            wanted = later ^ (repeat(found, merit + 1) > merits)
            n = scan.queue_lanes(wanted, legal, start, queue, n)
        return n, max(following, largest(rest))

    @inline
    def _weigh_by_pairs(self, answers: Array, needed: int) -> Any:
        """It gives up once no lane can catch up. `needed` is the mass to beat, less the whole."""
        masses, found = self.masses, repeat(self.masses, 0)
        for i in range(len(answers)):
            mass = masses[answers[i]]
            found = add_where(found, scan.opens_outcome(self.walk.tile, i), repeat(masses, mass))
            needed += mass
            if i % 2 and needed > 0 and not bits_of(found > needed):
                break
        return found

    @inline
    def _weigh_by_bits(self, answers: Array, n_codes: int) -> Any:
        """Tick each code off in a set of bits. An answer opens an outcome if the set changes."""
        n, tile, masses, found = len(answers), self.walk.tile, self.masses, repeat(self.masses, 0)
        scan.codes_to_bits(tile, n)
        for base in range(7, n_codes + 7, 32):
            a = b = c = d = repeat(tile, 0)
            for i in range(n):
                group, bit = load(tile, i * WIDTH), load(tile, (n + i) * WIDTH)
                p = a | bit & (group == base)
                q = b | bit & (group == base + 8)
                r = c | bit & (group == base + 16)
                s = d | bit & (group == base + 24)
                is_new = (a ^ p) | (b ^ q) | (c ^ r) | (d ^ s)
                found = add_where(found, is_new, repeat(masses, masses[answers[i]]))
                a, b, c, d = p, q, r, s
        return found
