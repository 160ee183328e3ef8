"""The best guess by a built-in measure, found without measuring most of the guesses.

`players.greedy_player` is the definition. Here each guess first gets a cheap lower bound on its
cost, and only those whose bound can match the best so far are measured.
"""

import numpy as np

from ...support import Array
from .. import tally
from ..record import Record
from ..runtime import i64
from ..scan import EVERY, UNREACHABLE, Scanner
from ..tally import QUICK_WINS, SIZES

Leader = tuple[int, int, int]  # the best guess so far: its cost, its rank in a tie, its column
HUGE = 2**62
NO_LEADER = HUGE, HUGE, -1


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
