"""Entropy and the three other measures of how well a guess splits the answers."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import pandas as pd

from .errors import LabError
from .game import Game, check_game
from .runtime import Array, blocks, i64, in_parallel, inline_kernel, kernel

MEASURES = ("entropy", "expected_left", "worst_case", "outcomes")
ENTROPY, EXPECTED_LEFT, WORST_CASE, OUTCOMES = range(4)
N_MEASURES = len(MEASURES)
BIT = 2.0**52  # the fixed point of weighted entropy


class Tally(NamedTuple):
    """Room to count one guess's outcomes."""

    size_of: Array  # by code; all zero between uses
    mass_of: Array
    sizes: Array  # the outcomes that occur, packed
    masses: Array
    logs: Array


def new_tally(n_codes: int, n_answers: int) -> Tally:
    by_code = np.zeros(n_codes, np.int32), np.zeros(n_codes, np.int64)
    sizes, masses = np.empty((2, n_answers + 1), np.int64)
    return Tally(*by_code, sizes, masses, _logs(n_answers))


@lru_cache(maxsize=8)
def _logs(n: int) -> Array:
    """log2 of 0..n + 1 in fixed point, built from primes so that log 6 is exactly log 2 + log 3."""
    logs = np.zeros(n + 2, np.int64)
    for prime in range(2, n + 2):
        if logs[prime] == 0:
            power, log = prime, round(np.log2(prime) * 2.0 ** (56 - n.bit_length()))
            while power < n + 2:
                logs[power::power] += log
                power *= prime
    return logs


@kernel
def to_masses(weights: Array, answers: Array, masses: Array) -> int:
    """These answers' weights as whole numbers, whose sums do not depend on order; their total."""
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


@inline_kernel
def count_outcomes(codes: Array, masses: Array, total_mass: int, tally: Tally) -> int:
    """Pack the sizes of one guess's outcomes into the tally, and say how many there are."""
    size_of, mass_of = tally.size_of, tally.mass_of
    for i in range(len(codes)):
        size_of[codes[i]] += 1
    if total_mass:
        for i in range(len(codes)):
            mass_of[codes[i]] += masses[i]
    k = 0
    few = len(codes) < len(size_of)  # collect by answer or by code, whichever is shorter
    for i in range(min(len(codes), len(size_of))):
        code = np.uint32(codes[i] if few else i)
        tally.sizes[k], tally.masses[k] = size_of[code], mass_of[code]
        k += size_of[code] > 0
        size_of[code] = mass_of[code] = 0
    return k


@inline_kernel
def cost(measure: int, tally: Tally, k: int, total_mass: int) -> int:
    """A measure of the tallied outcomes as an integer, lower being better, so ties are exact."""
    if measure == OUTCOMES:
        return -k
    result = 0
    for i in range(k):
        size = tally.sizes[i]
        if measure == WORST_CASE:
            result = max(result, size)
        elif measure == EXPECTED_LEFT:
            result += size * (tally.masses[i] if total_mass else size)
        elif total_mass == 0:
            result += size * tally.logs[size]
        elif tally.masses[i]:
            chance = tally.masses[i] / total_mass
            result += i64(BIT * chance * np.log2(chance))
    return result


@kernel
def _cost_rows(codes: Array, masses: Array, total_mass: int, tally: Tally, costs: Array) -> None:
    for row in range(len(codes)):
        k = count_outcomes(codes[row], masses, total_mass, tally)
        for measure in range(N_MEASURES):
            costs[row, measure] = cost(measure, tally, k, total_mass)


def measure_number(by: str) -> int:
    if by not in MEASURES:
        raise LabError(f"Unknown measure {by!r}; choose from {', '.join(MEASURES)}.")
    return MEASURES.index(by)


def rank_guesses(game: Game, by: str = "entropy") -> pd.DataFrame:
    """Every legal guess under the four measures, best first.

    `entropy` is in bits; `expected_left` and `worst_case` count the answers in an outcome.
    Ties go to a guess that could be the answer, then to alphabetical order.

    >>> wl.rank_guesses(wl.wordle_game()).head(2).round(2)
           entropy  expected_left  worst_case  outcomes  is_candidate
    guess
    soare     5.89          62.30         183       127         False
    roate     5.88          60.42         195       126         False
    """
    check_game(game)
    measure, guesses, n = measure_number(by), game.legal_ids, len(game.candidate_ids)
    # Neighbours in the alphabet often share an outcome, and counts to one place must queue up.
    answers = np.random.default_rng(0).permutation(game.candidate_ids)
    masses, total_mass = np.zeros(n, np.int64), 0
    if game.rules.weights is not None:
        total_mass = to_masses(game.rules.weights, answers, masses)
    costs = np.empty((len(guesses), N_MEASURES), np.int64)
    coder, logs = game.rules.coder(answers), _logs(n)

    def rank(block: slice) -> None:
        codes = coder(guesses[block])
        _cost_rows(codes, masses, total_mass, new_tally(int(codes.max()) + 1, n), costs[block])

    in_parallel(rank, blocks(guesses, n), "Ranking")
    spread = costs[:, ENTROPY]
    is_candidate = np.isin(guesses, game.candidate_ids)
    columns = {
        "entropy": -spread / BIT if total_mass else (n * logs[n] - spread) / (n * logs[2]),
        "expected_left": costs[:, EXPECTED_LEFT] / (total_mass or n),
        "worst_case": costs[:, WORST_CASE],
        "outcomes": -costs[:, OUTCOMES],
        "is_candidate": is_candidate,
    }
    ranking = pd.DataFrame(columns, index=pd.Index(game.legal_guesses, name="guess"))
    return ranking.take(np.lexsort((~is_candidate, costs[:, measure])))


def list_outcomes(game: Game, guess: str) -> pd.DataFrame:
    """Each feedback that a guess can get, largest first, with the answers that give it.

    >>> wl.list_outcomes(wl.wordle_game(["bumpy", "dumpy", "jumpy"]), "jumpy").round(2)
      feedback  n_answers  probability         answers
    0    -++++          2         0.67  [bumpy, dumpy]
    1    +++++          1         0.33         [jumpy]
    """
    check_game(game)
    guess = game.check_guess(guess)
    codes = game.rules.coder(game.candidate_ids)(np.array([game.rules.index[guess]]))[0]
    weights = np.ones(len(codes)) if game.weights is None else game.weights.to_numpy()
    names, rows = np.array(game.candidates, object), []
    for code in pd.unique(codes):
        inside = codes == code
        answers, chance = list(names[inside]), weights[inside].sum() / weights.sum()
        rows.append((game.feedback(guess, answers[0]), len(answers), chance, answers))
    rows.sort(key=lambda row: -row[1])
    return pd.DataFrame(rows, columns=["feedback", "n_answers", "probability", "answers"])
