"""The three goals of a search: what each counts as cost, and its lower bounds on that cost.

Take the total number of guesses. With n answers, a guess with k outcomes costs at least 3n - k:
n for the guess itself, and then in each outcome one answer may be found by the next guess while
the others take two more. It is one less if the guess could be the answer. So a guess costs at least
3n - merit, where its *merit* is k, plus one for a candidate.

Each method that returns a bound also returns whether the bound is the exact cost.
"""

from ...support import Array
from ..entries import call_at
from ..grid import NORMAL
from ..record import Record
from ..runtime import i64
from ..weigh import Weigher
from .hints import NO, YES, Search
from .memo import LOST

Bound = tuple[int, bool]
MANY = 64  # with more answers, scanning the candidates costs more than the 1 that it may gain
WINNABLE, SOLVE, TRY_GUESS = range(3)  # places in a goal's `entries`


class Total(Record):
    """The goal of fewest guesses in all, for one thread. The other goals override its methods.

    `entries` holds the addresses of three kernels, as compiled for this goal.
    """

    def __init__(self, search: Search, entries: Array) -> None:
        self.search, self.entries = search, entries
        self.most = int(search.walk.grid.n_codes[0])  # no guess has more outcomes

    def turn_cost(self, answers: Array) -> int:
        """What making a guess adds to the costs of the positions that follow it."""
        return len(answers)

    def quick_bound(self, answers: Array, depth: int, top: int) -> Bound:
        """A bound that needs no scan. `top` is the best merit in the position before this one."""
        n = len(answers)
        if depth < min(n, 2):
            return LOST, True
        # No guess has more merit on part of the answers than the best has on all of them.
        return max(2 * n - 1, 3 * n - min(top, self.most + 1)), n <= 2

    def scan_bound(self, level: int, answers: Array, depth: int) -> Bound:
        """A bound from one scan of the legal guesses."""
        n, merit = len(answers), 0
        if n <= MANY:
            merit = self.search.walk.candidates_merit(level, answers)
            if merit > n or (merit == n and depth > 2):  # at most one pair is left together
                return 3 * n - merit, True
            merit = n - 1 if depth == 2 else merit
        merit = self.search.walk.most_outcomes(level, answers, merit, n)
        if depth == 2 and merit < n:
            return LOST, True
        return (3 * n - merit, merit == n) if n <= MANY else (3 * n - merit - 1, False)

    def win_bound(self, level: int, answers: Array, depth: int) -> Bound:
        """A bound from whether every answer can be found in time.

        Proving a loss is much cheaper than failing to find a total.
        """
        if self.search.walk.grid.mode == NORMAL and depth > 3:  # losses are too rare to look for
            return 0, False
        lost = call_at(self.entries[WINNABLE], self.search, level, answers, depth, True) == NO
        return LOST if lost else 0, lost

    def rate(self, level: int, answers: Array, depth: int) -> tuple[int, int]:
        """Prepare to queue the guesses. Returns a merit that none exceeds, and a base.

        No guess costs less than the base minus its merit.
        """
        return self.search.walk.best_merit(level, answers), 3 * len(answers)

    def queue(self, level: int, answers: Array, merit: int) -> tuple[int, int]:
        """Queue the guesses of this merit. Returns how many, and the next merit to ask for."""
        return self.search.walk.queue_merit(level, answers, merit), merit - 1


class WeightedTotal(Total):
    """The same goal, when each answer counts as many times as its mass.

    The reasoning is the same, with the heaviest answer of each outcome found first. With a mass of
    W left, a guess costs at least 3W - merit, for the merit that `weigh` defines.
    """

    def __init__(self, search: Search, entries: Array, masses: Array) -> None:
        super().__init__(search, entries)
        self.weigher, self.masses = Weigher(search.walk, masses), masses
        self.is_even = bool(masses.max() == 1)

    def turn_cost(self, answers: Array) -> int:
        return self.weigher.mass_of(answers)

    def quick_bound(self, answers: Array, depth: int, top: int) -> Bound:
        if depth < min(len(answers), 2):
            return LOST, True
        mass, late = self.weigher.mass_of(answers), self.weigher.mass_of(answers[self.most :])
        return 2 * mass - i64(self.masses[answers[0]]) + late, len(answers) <= 2

    def scan_bound(self, level: int, answers: Array, depth: int) -> Bound:
        mass, merit = self.weigher.mass_of(answers), self.weigher.candidates_merit(level, answers)
        if merit >= mass:  # it is exact if the heaviest answer tells all the others apart
            return 3 * mass - merit, merit == mass + self.masses[answers[0]]
        merit = self.weigher.most_found(level, answers, merit, mass)
        return 3 * mass - merit, merit == mass

    def rate(self, level: int, answers: Array, depth: int) -> tuple[int, int]:
        mass = self.weigher.mass_of(answers)
        return max(mass, self.weigher.candidates_merit(level, answers)), 3 * mass

    def queue(self, level: int, answers: Array, merit: int) -> tuple[int, int]:
        return self.weigher.queue_merit(level, answers, merit)


class Misses(WeightedTotal):
    """The goal of most wins: a position's cost is the mass of the answers not found in time.

    The last guess finds the heaviest answer left. So the guess before it finds the heaviest of each
    outcome, and one scan settles a position with two guesses to go.
    """

    def turn_cost(self, answers: Array) -> int:
        return 0

    def quick_bound(self, answers: Array, depth: int, top: int) -> Bound:
        if depth <= 1:
            return self.weigher.mass_of(answers[depth:]), True
        late = self.weigher.mass_of(answers[self.most :]) if depth == 2 else 0
        return late, len(answers) <= depth

    def scan_bound(self, level: int, answers: Array, depth: int) -> Bound:
        if depth > 2:
            return 0, False
        mass = self.weigher.mass_of(answers)
        if self.is_even:  # every mass is 1, and counting is faster than weighing
            return mass - self.search.walk.most_outcomes(level, answers, 0, mass), True
        return mass - self.weigher.most_found(level, answers, 0, mass), True

    def win_bound(self, level: int, answers: Array, depth: int) -> Bound:
        won = call_at(self.entries[WINNABLE], self.search, level, answers, depth, True) == YES
        return 0 if won else i64(self.masses[answers[-1]]), won

    def rate(self, level: int, answers: Array, depth: int) -> tuple[int, int]:
        mass = self.weigher.mass_of(answers)
        top = max(mass, self.weigher.candidates_merit(level, answers))
        return top, mass if depth == 2 else 0
