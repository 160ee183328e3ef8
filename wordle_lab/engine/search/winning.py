"""Can every answer be found within so many guesses?

Most of a proof is spent with two or three guesses left, so those cases have code of their own.
To show that three are not enough, every guess must be refuted. Two facts let one refutation serve
for many guesses: if some of the answers cannot be won, nor can all of them; and what is lost stays
lost under stricter rules. A guess that is refuted in this way, without being tried, is *struck*.
"""

import numpy as np

from ...support import Array
from ..grid import HARD, NORMAL
from ..runtime import flag, i64, kernel
from ..subroutines import subroutine
from ..walk import BOUND, UNLISTED
from .hints import LARGEST_CORE, NO, UNKNOWN, YES, Search
from .memo import WINNING, U, recall, remember
from .symmetry import all_alike, has_earlier_duplicate

FIRST_SUBSET = 10  # this many answers are quick to test, and often lost already
PATIENCE = 5  # most wins come before this many failures; only then is striking worth its cost
CROWD = 100  # with this many answers, it costs less to look through the cores than to scan


@kernel
def winnable(search: Search, level: int, answers: Array, depth: int, in_full: bool) -> int:
    """YES, NO, or UNKNOWN if it was stopped. Unless `in_full`, it makes only cheap checks."""
    n, walk, hints = len(answers), search.walk, search.hints
    if n <= depth:  # they can be guessed one by one
        return YES
    if depth <= 2:
        return YES if depth == 2 and wins_in_two(search, level, answers) else NO
    key = search.memo.key(walk, level, answers, depth, WINNING)
    verdict = recall(search.memo, key)[0]
    if verdict != UNKNOWN:
        return verdict
    fully, cheaply = flag(True), flag(False)
    # If some of the answers cannot be won, nor can all. A trap is small, and often seen before.
    trap = hints.largest_trap(level, answers)
    if depth < len(trap) < n and winnable(search, level, trap, depth, fully) == NO:
        return NO
    if not in_full:
        return UNKNOWN
    if all_alike(walk, level, answers):
        return NO
    verdict = wins_in_three(search, level, answers) if depth == 3 else NO
    merit = walk.best_merit(level, answers) if depth > 3 else 0
    while merit > 1 and verdict == NO:
        for guess in walk.queue[level, : walk.queue_merit(level, answers, merit)]:
            if has_earlier_duplicate(walk.grid, hints.duplicates, answers, guess):
                continue
            if search.memo.stop[0]:
                return UNKNOWN
            k = walk.outcomes_over(level, walk.split(level, answers, guess), depth - 1)
            # One lost outcome refutes the guess, so check them all cheaply before any in full.
            suspicions, verdict = walk.outcomes[level, :k, BOUND], YES
            for outcome in range(k):
                left = walk.enter(level, guess, outcome)
                if winnable(search, level + 1, left, depth - 1, cheaply) == NO:
                    verdict = NO
                    break
                # Many answers make a loss likely, and few legal guesses make it quick to prove.
                n_legal = len(walk.legal_guesses(level + 1))
                suspicions[outcome] = 1 + 10**7 * len(left) // (n_legal + 30)
            for _ in range(k):
                if verdict == YES:
                    likeliest = i64(suspicions.argmax())
                    left, suspicions[likeliest] = walk.enter(level, guess, likeliest), 0
                    verdict = winnable(search, level + 1, left, depth - 1, fully)
            if verdict != NO:
                break
        merit -= 1
    if verdict != UNKNOWN:
        remember(search.memo, key, n, verdict, True)
    return verdict


@subroutine
def wins_in_two(search: Search, level: int, answers: Array) -> bool:
    """Whether a legal guess tells every answer apart."""
    n, key = len(answers), search.memo.key(search.walk, level, answers, 2, WINNING)
    verdict = recall(search.memo, key)[0]
    if verdict == UNKNOWN:
        verdict = YES if search.walk.most_outcomes(level, answers, n - 1, n) == n else NO
        remember(search.memo, key, n, verdict, True)
    return verdict == YES


@subroutine
def wins_in_three(search: Search, level: int, answers: Array) -> int:
    """YES, NO, or UNKNOWN if it was stopped."""
    walk, hints, mode = search.walk, search.hints, search.walk.grid.mode
    standing = walk.legal_guesses(level)
    n_queued = len(standing)
    if mode == NORMAL and len(answers) >= CROWD:
        hints.cores.strike(answers, hints.struck)
        n_queued = 0
        for guess in standing:
            walk.queue[level, n_queued] = guess
            n_queued += not hints.is_struck(guess)
    # If old cores leave few guesses standing, those are tried as they come, in one batch.
    # Otherwise all are tried, in batches of equal merit, the highest first.
    one_batch = n_queued < len(standing) // 4
    failures = PATIENCE if one_batch else 0
    for merit in range(2 if one_batch else walk.best_merit(level, answers), 1, -1):
        n_queued = n_queued if one_batch else walk.queue_merit(level, answers, merit)
        for guess in walk.queue[level, :n_queued]:
            if failures >= PATIENCE and hints.is_struck(guess):
                continue
            if search.memo.stop[0]:
                return UNKNOWN
            core = _refute(search, level, answers, guess)
            if len(core) == 0:
                return YES
            failures += 1
            if failures == PATIENCE:
                hints.cores.strike(answers, hints.struck)
            # In consistent mode no two guesses leave rules that can be compared.
            if failures >= PATIENCE and mode == NORMAL:
                hints.cores.add(_shrink(search, level + 1, core), hints.struck)
            elif failures >= PATIENCE and mode == HARD:
                standing = _strike_in_hard_mode(search, level, core, standing)
    return NO


@subroutine
def _refute(search: Search, level: int, answers: Array, guess: int) -> Array:
    """A core that this guess leaves together, or no answers at all if the guess wins."""
    walk, subsets = search.walk, search.hints.subset
    k = walk.outcomes_over(level, walk.split(level, answers, guess), 2)
    for outcome in range(k):
        trap = search.hints.largest_trap(level + 1, walk.enter(level, guess, outcome))
        if len(trap) > 2 and not wins_in_two(search, level + 1, trap):
            return trap
    for outcome in range(k):
        left, size = walk.enter(level, guess, outcome), 0
        while size < len(left):
            size = min(len(left), max(FIRST_SUBSET, 2 * size))
            if not wins_in_two(search, level + 1, left[:size]):
                for i in range(size):
                    subsets[level + 1, i] = left[i]
                return subsets[level + 1, :size]
    return answers[:0]


@subroutine
def _shrink(search: Search, level: int, core: Array) -> Array:
    """A small core without the answers that its loss does not need."""
    size = len(core)
    for i in range(size - 1 if size <= LARGEST_CORE else -1, -1, -1):
        core[i], core[size - 1] = core[size - 1], core[i]
        size -= not wins_in_two(search, level, core[: size - 1])
    return core[:size]


@subroutine
def _strike_in_hard_mode(search: Search, level: int, core: Array, standing: Array) -> Array:
    """Strike the guesses that leave this core together under rules as strict; return the rest."""
    walk, hints, grid = search.walk, search.hints, search.walk.grid
    before, after = walk.revealed[level], walk.revealed[level + 1]
    # Drop each newly revealed fact that the loss does not need, so that more guesses match.
    for word in range(len(after) if len(core) < 2 * FIRST_SUBSET else 0):
        new = after[word] & ~before[word]
        while new:
            fact = new & ~(new - np.uint64(1))
            new ^= fact
            after[word] ^= fact
            walk.n_legal[level + 1] = UNLISTED
            if wins_in_two(search, level + 1, core):
                after[word] ^= fact
    first, last = grid.codes[core[0]], grid.codes[core[-1]]
    kept = 0
    for guess in standing:
        doomed = first[guess] == last[guess]
        if doomed:
            for word in range(len(after)):
                doomed &= after[word] & ~(before[word] | grid.facts[guess, word]) == 0
            for answer in core:
                if not doomed:
                    break
                doomed = grid.codes[answer, guess] == first[guess]
            hints.struck[guess // 64] |= U(doomed) << U(guess % 64)
        hints.standing[np.uint64(kept)] = guess
        kept += not doomed
    return hints.standing[:kept]
