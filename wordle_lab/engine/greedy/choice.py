"""The best guess by a built-in measure, found without measuring most of the guesses.

`players.greedy_player` is the definition. Here each guess first gets a cheap lower bound on its
cost, and only those whose bound can match the best so far are measured.
"""

import numpy as np

from ...support import Array
from .. import tally
from ..lanes import WIDTH, bits_of, load, repeat, store
from ..record import Record
from ..runtime import i64
from ..scan import EVERY, UNREACHABLE, Scanner, dense_block, opens_outcome
from ..tally import EXPECTED_LEFT, QUICK_WINS, SIZES
from ..walk import lowest_bit

Leader = tuple[int, int, int]  # the best guess so far: its cost, its rank in a tie, its column
HUGE = 2**62
NO_LEADER = HUGE, HUGE, -1

PAIRS_FIT = 22  # so many answers make under 256 pairs, which one byte can count
LANE_LIMIT = 255  # the most that is counted in a lane at a time
PROBES = 48  # a guess that survives this many is measured in full
PRIME = 2_654_435_761  # stepping by it visits the answers in a scattered order


class Chooser(Record):
    """A measure, and one thread's buffers for applying it. Work ends once `stop[0]` is set."""

    def __init__(self, walk: Scanner, measure: int, stop: Array) -> None:
        n = walk.grid.n_answers
        self.walk, self.measure, self.stop = walk, measure, stop
        self.masses = np.zeros(n, np.int64)  # of the answers in the position being judged
        self.cells = np.empty(n, np.uint16)  # their feedback from the guess being measured
        self.bounds = np.zeros(n + 1, np.int64)  # the least cost of a guess with so many outcomes
        self.tally, self.logs = tally.new_tally(int(walk.grid.n_codes[0])), tally.fixed_logs(n)

    def choose(self, level: int, answers: Array) -> int:
        """The best legal guess for three or more answers."""
        total_mass = tally.to_masses(self.walk.grid.weights, answers, self.masses)
        leader, is_unbeatable = self.best_candidate(answers, total_mass)
        if is_unbeatable:
            return leader[2]
        legal, n_outcomes = self.walk.legal_guesses(level), self.walk.n_outcomes[level]
        most = self.walk.scan(answers, legal, n_outcomes, EVERY, UNREACHABLE)
        self.fill_bounds(len(answers), most, total_mass)
        for i in range(len(legal)):
            # While a candidate leads, a tie is not enough.
            bound = self.bounds[n_outcomes[i]] + (leader[1] < len(answers))
            if bound <= leader[0] and not self.stop[0]:
                cost = self.measure_guess(answers, legal[i], total_mass)[0]
                leader = self.challenge(leader, answers, legal[i], cost)
        return leader[2]

    def best_candidate(self, answers: Array, total_mass: int) -> tuple[Leader, bool]:
        """The best guess that could be the answer, and whether it tells all the answers apart."""
        leader = NO_LEADER
        for i in range(len(answers)):
            guess = i64(self.walk.grid.column_of[answers[i]])
            cost, k = self.measure_guess(answers, guess, total_mass)
            if self.measure == QUICK_WINS:
                cost -= self.masses[i] if total_mass else 1
            if cost < leader[0]:
                leader = cost, i, guess
            if k == len(answers):
                return leader, True
        return leader, False

    def fill_bounds(self, n: int, most: int, total_mass: int) -> None:
        """Work out the least that a guess can cost, for each number of outcomes up to `most`."""
        for k in range(1, most + 1):
            if not total_mass:  # no split does better than k equal outcomes
                for i in range(k):
                    self.tally[SIZES, i] = (n + i) // k
                self.bounds[k] = tally.cost(self.measure, self.tally, self.logs, k, 0)
            elif self.measure == QUICK_WINS:  # at best it parts the k heaviest answers
                self.bounds[k] = self.bounds[k - 1] - self.masses[k - 1]
            else:
                self.bounds[k] = -HUGE

    def measure_guess(self, answers: Array, guess: int, total_mass: int) -> tuple[int, int]:
        """A guess's cost and its number of outcomes."""
        cells, codes = self.cells[: len(answers)], self.walk.grid.codes
        for i in range(len(answers)):
            cells[i] = codes[answers[i], np.uint64(guess)]
        k = tally.count_outcomes(cells, self.masses, total_mass, self.tally, self.measure)
        return tally.cost(self.measure, self.tally, self.logs, k, total_mass), k

    def challenge(self, leader: Leader, answers: Array, guess: int, cost: int) -> Leader:
        """Whichever is better: the leader, or this guess."""
        if cost <= leader[0]:
            rank = self.walk.grid.tie_rank(answers, guess)
            if cost < leader[0] or rank < leader[1]:
                return cost, rank, guess
        return leader


class SquaresChooser(Chooser):
    """`expected_left` without weights, whose cost is the sum of the outcomes' squared sizes.

    That has a much tighter bound, which rules out 64 guesses at a time and makes a sweep of all
    openers three times as fast. A bit in `wanted` marks each lane whose guess is still in play.
    """

    def __init__(self, walk: Scanner, measure: int, stop: Array) -> None:
        super().__init__(walk, measure, stop)
        self.counts = np.empty(WIDTH, walk.grid.codes.dtype)  # these three are by lane
        self.sizes, self.lower_bounds = np.empty((2, WIDTH), np.uint32)

    def choose(self, level: int, answers: Array) -> int:
        n, walk, leader = len(answers), self.walk, NO_LEADER
        if n <= PAIRS_FIT:
            leader, is_unbeatable = self.best_candidate(answers, 0)
            if is_unbeatable:
                return leader[2]
        legal, start, names = walk.legal_guesses(level), 0, walk.grid.guess_of
        shuffled = walk.answers[level, :n]  # neighbours in the alphabet often share an outcome
        for i in range(n):
            shuffled[i] = answers[i * PRIME % n]
        while start < len(legal) and not self.stop[0]:
            block = dense_block(legal, start)
            start += len(block)
            walk.fill_tile(shuffled, block, True)
            wanted = ~np.uint64(0) if len(block) == WIDTH else np.uint64(0)
            for i in range(len(block) % WIDTH):
                wanted |= np.uint64(1) << np.uint64(block[i] % WIDTH)
            if n <= PAIRS_FIT:
                wanted &= self.with_few_pairs(n, (leader[0] - n) // 2 + (leader[1] >= n))
            elif leader[0] < 2**32:
                wanted = self.with_small_outcomes(n, wanted, leader[0])
            while wanted:
                lane = i64(lowest_bit(wanted))
                wanted &= wanted - np.uint64(1)
                guess = i64(block[0]) // WIDTH * WIDTH + lane
                if leader[0] == n <= PAIRS_FIT and names[guess] > names[leader[2]]:
                    continue  # it could only lose a tie
                cells = walk.tile[:n, lane]
                k = tally.count_outcomes(cells, self.masses, 0, self.tally, EXPECTED_LEFT)
                cost = tally.cost(EXPECTED_LEFT, self.tally, self.logs, k, 0)
                leader = self.challenge(leader, answers, guess, cost)
        return leader[2]

    def with_few_pairs(self, n: int, too_many: int) -> np.uint64:
        """The lanes that leave fewer pairs together than this. The squares sum to n + 2 * pairs."""
        tile = self.walk.tile
        pairs = repeat(tile, 0)
        for i in range(1, n):
            code = load(tile, i * WIDTH)
            for j in range(i):
                pairs += (code == load(tile, j * WIDTH)) & 1
        return np.uint64(bits_of(repeat(tile, too_many) > pairs))

    def with_small_outcomes(self, n: int, wanted: np.uint64, lowest: int) -> np.uint64:
        """The wanted lanes, less those whose squares must sum to more than `lowest`.

        An answer picked at random most likely lies in a large outcome, so the outcomes of the first
        few answers make up most of a poor guess's sum. An overflow could only lower a bound.
        """
        tile, sizes, bounds = self.walk.tile, self.sizes, self.lower_bounds
        store(bounds, 0, repeat(bounds, n))
        for i in range(min(n, PROBES)):
            if not wanted & (wanted - np.uint64(1)):  # measuring one is cheaper than probing on
                break
            is_new, code = opens_outcome(tile, i), load(tile, i * WIDTH)
            if not bits_of(is_new) & wanted:
                continue
            store(sizes, 0, repeat(sizes, 0))
            for first in range(i, n, LANE_LIMIT):
                count = repeat(tile, 0)
                for j in range(first, min(n, first + LANE_LIMIT)):
                    count += (code == load(tile, j * WIDTH)) & 1
                store(self.counts, 0, count & (is_new == 1))
                for lane in range(WIDTH):
                    sizes[lane] += self.counts[lane]
            for lane in range(WIDTH):
                bounds[lane] += sizes[lane] * sizes[lane] - sizes[lane]
            wanted &= ~bits_of(load(bounds, 0) > lowest)
        return wanted
