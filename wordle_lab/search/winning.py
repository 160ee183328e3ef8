"""Can every answer be found within so many guesses?"""

from typing import NamedTuple

import numpy as np

from ..engine.grid import Grid
from ..engine.scan import best_merit, queue_merit, scan
from ..engine.walk import BOUND, SIZE, Walk, enter, legal_guesses, split
from ..runtime import Array, inline_kernel, kernel
from .memo import WINNING, Memo, key_of, recall, remember

UNKNOWN, NO, YES = range(3)


class Hints(NamedTuple):
    """One thread's hints about where a loss may hide. They change the speed, never the result."""

    traps: Array  # [answer, way]: the answer's families, such as _IGHT
    members: Array  # scratch by family; all zero between uses
    family: Array  # [level]: the answers in the family being tried
    blame: Array  # by answer: how much it has featured in recent losses
    effort: Array  # effort[0] guesses may still be tried before giving up


def new_hints(traps: Array, walk: Walk) -> Hints:
    members = np.zeros(int(traps.max(initial=0)) + 1, np.uint32)
    blame = np.zeros(len(traps))
    return Hints(traps, members, np.empty_like(walk.answers), blame, np.array([2**62]))


@kernel
def _largest_family(hints: Hints, level: int, answers: Array) -> int:
    """Copy the largest family among these answers to hints.family[level]; its size."""
    size, largest, way = 0, 0, 0
    for answer in answers:
        for i, family in enumerate(hints.traps[answer]):
            hints.members[family] += 1
            if hints.members[family] > size:
                size, largest, way = size + 1, np.int64(family), i
    n = 0
    for answer in answers:
        for family in hints.traps[answer]:
            hints.members[family] = 0
        if size and hints.traps[answer, way] == largest:
            hints.family[level, n] = answer
            n += 1
    return n


@inline_kernel
def _most_suspect(walk: Walk, level: int, k: int) -> int:
    best = 0
    for outcome in range(k):
        if walk.outcomes[level, outcome, BOUND] > walk.outcomes[level, best, BOUND]:
            best = outcome
    return best


@kernel
def winnable(
    grid: Grid, walk: Walk, memo: Memo, hints: Hints, level: int, answers: Array, depth: int, deep: bool
) -> int:  # fmt: skip
    """YES, NO, or UNKNOWN if the effort ran out. Unless `deep`, it only makes the cheap checks."""
    n = len(answers)
    if n <= depth:  # guess them one by one
        return YES
    if depth <= 1:
        return NO
    key = key_of(grid, walk, memo, level, answers, depth, np.int64(WINNING))
    verdict = recall(memo, key)[0]
    if verdict != UNKNOWN:
        return verdict
    thorough = np.bool_(n > 0)  # True, but not a literal, which would be compiled separately
    # If some of the answers cannot be won, nor can all. A family is small and often seen before.
    size = _largest_family(hints, level, answers)
    if depth < size < n:
        family = hints.family[level, :size]
        if winnable(grid, walk, memo, hints, level, family, depth, thorough) == NO:
            return NO
    if not deep:
        return UNKNOWN
    verdict, legal = NO, legal_guesses(grid, walk, level)
    if depth == 2:  # the next guess must tell every answer apart
        if scan(grid, walk.tile, answers, legal, walk.n_outcomes[level], n - 1, n) == n:
            verdict = YES
        remember(memo, key, n, verdict, thorough)
        return verdict
    top = best_merit(grid, walk, level, answers)
    capacity = top ** min(depth - 2, 3) if depth <= 5 else n  # no later guess has more outcomes
    for merit in range(top, 1, -1):
        for guess in walk.queue[level, : queue_merit(grid, walk, level, answers, merit)]:
            hints.effort[0] -= 1
            if hints.effort[0] < 0 or memo.stop[0]:
                return UNKNOWN
            k = split(grid, walk, level, answers, np.int64(guess))
            while k and walk.outcomes[level, k - 1, SIZE] < depth:
                k -= 1
            verdict = NO if k and walk.outcomes[level, 0, SIZE] > capacity else YES
            # One lost outcome refutes the guess: look at all cheaply before going deep in any.
            for outcome in range(k):
                if verdict == NO:
                    break
                left = enter(grid, walk, level, np.int64(guess), outcome)
                known = winnable(grid, walk, memo, hints, level + 1, left, depth - 1, not thorough)
                verdict = NO if known == NO else YES
                blame = 0.0
                for answer in left:
                    blame += hints.blame[answer]
                walk.outcomes[level, outcome, BOUND] = (
                    0 if known == YES else 1 + 1000 * blame / len(left)
                )
            while k and verdict == YES:
                outcome = _most_suspect(walk, level, k)
                if walk.outcomes[level, outcome, BOUND] == 0:
                    break
                walk.outcomes[level, outcome, BOUND] = 0
                left = enter(grid, walk, level, np.int64(guess), outcome)
                verdict = winnable(grid, walk, memo, hints, level + 1, left, depth - 1, thorough)
                if depth > 3:
                    for answer in left:
                        hints.blame[answer] = 0.8 * hints.blame[answer] + (verdict == NO)
            if verdict != NO:
                break
        if verdict != NO:
            break
    if verdict != UNKNOWN:
        remember(memo, key, n, verdict, thorough)
    return verdict
