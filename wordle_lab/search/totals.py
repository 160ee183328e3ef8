"""The fewest total guesses for a position, by branch and bound.

With n answers, a guess with k outcomes costs at least 3n - k, or one less if it could be the
answer: n for the guess itself, and then in each outcome one answer may be found next while the
others take two more. So a guess's *merit* is k, plus one for a candidate, and its *floor* is
3n - merit.
"""

from ..engine.grid import NORMAL, Grid
from ..engine.scan import best_merit, queue_merit, scan, scan_candidates
from ..engine.trees import Plays, record
from ..engine.walk import BOUND, SIZE, STATE, Walk, enter, legal_guesses, split
from ..runtime import Array, flag, i64, inline_kernel, kernel
from .hints import NO, Hints
from .memo import LOST, TOTAL, Memo, key_of, recall, remember
from .winning import winnable

UNSEEN, BOUNDED, EXACT = range(3)  # what is known of an outcome
ANY, FIRST = -1, -2  # in place of a guess: find the total; find the tie rule's guess too
MANY = 64


@kernel
def _floor(grid: Grid, walk: Walk, level: int, answers: Array, depth: int) -> tuple[int, bool]:
    """The best floor of any guess, and whether it is the position's exact total."""
    n = len(answers)
    merit = 0
    if n <= MANY:  # with more, scanning the candidates costs more than the 1 that it may gain
        merit = scan_candidates(grid, walk, level, answers) + 1
        if merit > n or (merit == n and depth > 2):  # at most one pair is left
            return 3 * n - merit, True
        merit = n - 1 if depth == 2 else merit
    legal = legal_guesses(grid, walk, level)
    merit = scan(grid, walk.tile, answers, legal, walk.n_outcomes[level], merit, n)
    if depth == 2 and merit < n:
        return LOST, True
    return (3 * n - merit, merit == n) if n <= MANY else (3 * n - merit - 1, False)


@kernel
def _bound_guess(
    grid: Grid, walk: Walk, memo: Memo, hints: Hints,
    level: int, n: int, depth: int, guess: int, k: int, top: int, budget: int,
) -> int:  # fmt: skip
    """Bound the total of the guess just split, by ever dearer means, up to the budget."""
    outcomes, total = walk.outcomes[level], n
    for i in range(k):
        size = outcomes[i, SIZE]
        # No guess has more merit on part of the answers than the best has on all of them.
        bound = max(2 * size - 1, 3 * size - top)
        outcomes[i, BOUND] = LOST if depth < min(size, 2) + 1 else bound
        outcomes[i, STATE] = EXACT if size <= 2 else UNSEEN
        total += outcomes[i, BOUND]
    for effort in range(3):
        for i in range(k):
            if total >= budget or memo.stop[0]:
                return total
            if outcomes[i, STATE] == EXACT or (effort == 1 and outcomes[i, STATE] == BOUNDED):
                continue
            left = enter(grid, walk, level, guess, i)
            if effort == 2:  # proving a loss is much cheaper than failing to find a total
                if grid.mode != NORMAL or depth <= 4:
                    deep = flag(True)
                    if winnable(grid, walk, memo, hints, level + 1, left, depth - 1, deep) == NO:
                        return LOST
                continue
            key = key_of(grid, walk, memo, level + 1, left, depth - 1, i64(TOTAL))
            if effort == 0:
                bound, exact = recall(memo, key)
            else:
                bound, exact = _floor(grid, walk, level + 1, left, depth - 1)
                remember(memo, key, len(left), bound, exact)
            if bound:
                total += max(0, bound - outcomes[i, BOUND])
                outcomes[i, BOUND] = max(bound, outcomes[i, BOUND])
                outcomes[i, STATE] = EXACT if exact else BOUNDED
    return total


@inline_kernel
def _tie_order(grid: Grid, answers: Array, guess: int) -> int:
    """Candidates first, then the alphabet."""
    order = i64(grid.guess_of[guess]) + 2**32
    for answer in answers:
        if grid.column_of[answer] == guess:
            order -= 2**32
    return order


@kernel
def solve(
    grid: Grid, walk: Walk, memo: Memo, hints: Hints,
    level: int, answers: Array, depth: int, budget: int, only: int,
) -> tuple[int, int]:  # fmt: skip
    """The least total if it is under the budget, or else a bound of at least the budget.

    `only` is the one guess to try, or ANY, or FIRST. Unless it is ANY, the guess comes back too.
    """
    n, chosen = len(answers), i64(ANY)
    key = key_of(grid, walk, memo, level, answers, depth, i64(TOTAL))
    known, exact = recall(memo, key)
    if only == ANY and (exact or known >= budget):
        return known, chosen
    best = min(budget, known + 1) if exact and only == FIRST else budget
    top = n + 1 if only >= 0 else best_merit(grid, walk, level, answers)
    for merit in range(top, top - 1 if only >= 0 else 1, -1):
        ties = only == FIRST and chosen != ANY
        if 3 * n - merit >= best + ties or (best <= known and only == ANY):
            break
        walk.queue[level, 0] = only
        for i in range(1 if only >= 0 else queue_merit(grid, walk, level, answers, merit)):
            guess, limit = i64(walk.queue[level, i]), best
            if only == FIRST and chosen != ANY:
                limit += _tie_order(grid, answers, guess) < _tie_order(grid, answers, chosen)
            if 3 * n - merit >= limit:
                continue
            if memo.stop[0]:
                return LOST, chosen
            k = split(grid, walk, level, answers, guess)
            total = _bound_guess(grid, walk, memo, hints, level, n, depth, guess, k, top, limit)
            for outcome in range(k):
                if total >= limit:
                    break
                if walk.outcomes[level, outcome, STATE] != EXACT:
                    # The outcome may use whatever the others' bounds leave of the budget.
                    others = total - walk.outcomes[level, outcome, BOUND]
                    left = enter(grid, walk, level, guess, outcome)
                    allowed = LOST if limit == LOST else limit - others
                    total = others + solve(
                        grid, walk, memo, hints, level + 1, left, depth - 1, allowed, i64(ANY)
                    )[0]  # fmt: skip
            if total < limit:
                best, chosen = total, guess
    if only < 0:
        remember(memo, key, n, best, chosen != ANY or best == LOST)
    return best, chosen


@kernel
def grow(
    grid: Grid, walk: Walk, memo: Memo, hints: Hints,
    level: int, answers: Array, depth: int, plays: Plays,
) -> None:  # fmt: skip
    """Record the games of the best tree. If there is none, their lengths stay 0."""
    n, guess = len(answers), i64(grid.column_of[answers[0]])
    if depth < min(n, 2):
        return
    if n > 2:
        guess = solve(grid, walk, memo, hints, level, answers, depth, i64(LOST), i64(FIRST))[1]
    if guess == ANY or memo.stop[0]:
        return
    record(grid, plays, level, answers, guess)
    for outcome in range(split(grid, walk, level, answers, guess)):
        left = enter(grid, walk, level, guess, outcome)
        grow(grid, walk, memo, hints, level + 1, left, depth - 1, plays)
