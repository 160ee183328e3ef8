"""Branch and bound: the least cost of a position, for any goal.

`solve` tries a position's guesses in order of merit, and `try_guess` solves the outcomes of one
guess. They call each other by address. A goal supplies the bounds, and these kernels are compiled
for it when it is first asked for. `grow` then reads off the best tree.
"""

import math

from ...support import Array
from ..entries import address_of, call_at
from ..runtime import i64, kernel
from ..subroutines import subroutine
from ..trees import Plays
from ..walk import BOUND, SIZE, START, STATE
from .goals import SOLVE, TRY_GUESS, WINNABLE, Total
from .memo import COST, LOST, recall, remember
from .symmetry import all_alike, has_earlier_duplicate
from .winning import winnable

UNSEEN, BOUNDED, EXACT = range(3)  # an outcome's STATE: how much is known of its cost


@kernel
def solve(goal: Total, level: int, answers: Array, depth: int, budget: int) -> int:
    """A position's least cost if that is under the budget, or else a bound of at least that."""
    walk, memo, duplicates = goal.search.walk, goal.search.memo, goal.search.hints.duplicates
    key = memo.key(walk, level, answers, depth, COST)
    known, exact = recall(memo, key)
    if exact or known >= budget:
        return known
    alike = all_alike(walk, level, answers)
    top, base = goal.rate(level, answers, depth)
    # `best` is the cost to beat, and `least` the lowest cost or bound of any guess that was tried.
    merit, best, least = top, budget, LOST
    while merit > 1 and max(known, base - merit) < best and not memo.stop[0]:
        n_queued, following = goal.queue(level, answers, merit)
        for guess in walk.queue[level, :n_queued]:
            if alike and guess != walk.grid.column_of[answers[0]]:
                continue
            if has_earlier_duplicate(walk.grid, duplicates, answers, guess):
                continue
            cost = call_at(goal.entries[TRY_GUESS], goal, level, answers, depth, best, guess, top)
            best, least = min(best, cost), min(least, cost)
            if max(known, base - merit) >= best:
                break
        else:
            merit = following
    least = max(known, min(least, base - merit) if merit > 1 else least)
    remember(memo, key, len(answers), least, least < budget or least == LOST)
    return least


@kernel
def try_guess(
    goal: Total, level: int, answers: Array, depth: int, budget: int, guess: int, top: int
) -> int:
    """As `solve`, for one guess. `top` is the best merit of any guess here, or LOST if unknown.

    Each outcome's bound is raised by ever dearer means, until the bounds use up the budget or all
    are exact. The *slack* is what is left of the budget, and each step returns it.
    """
    walk = goal.search.walk
    k, outcomes = walk.split(level, answers, guess), walk.outcomes[level]
    if goal.search.memo.stop[0] or (k == 1 and outcomes[0, SIZE] == len(answers)):
        return LOST
    slack = budget - goal.turn_cost(answers)
    for i in range(k):
        bound, exact = goal.quick_bound(walk.outcome_answers(level, i), depth - 1, top)
        outcomes[i, BOUND], outcomes[i, STATE] = bound, EXACT if exact else UNSEEN
        slack -= bound
    if slack > 0:
        slack = _bound_outcomes(goal, level, depth, guess, k, slack)
    # Each step up in an outcome's bound is dearer than the last, so first ask a little of all.
    if slack > 0 and budget < LOST:
        slack = _share_out_slack(goal, level, depth, guess, k, slack)
    for i in range(k):
        if slack > 0 and outcomes[i, STATE] != EXACT:
            allowed = outcomes[i, BOUND] + slack if budget < LOST else LOST
            slack -= _solve_outcome(goal, level, depth, guess, i, allowed)
    return min(budget - slack, LOST)


@subroutine
def _bound_outcomes(goal: Total, level: int, depth: int, guess: int, k: int, slack: int) -> int:
    """Raise the outcomes' bounds from the cache, then by scans, then by asking which can be won."""
    walk, memo, outcomes = goal.search.walk, goal.search.memo, goal.search.walk.outcomes[level]
    for i in range(k):
        if slack > 0 and outcomes[i, STATE] == UNSEEN:
            left = walk.enter(level, guess, i)
            bound, exact = recall(memo, memo.key(walk, level + 1, left, depth - 1, COST))
            if bound or exact:
                slack -= _raise_bound(outcomes[i], bound, exact)
    if slack <= 0 or k == 0:
        return slack
    # Scan the medium outcomes first: they raise the lower bound most for the time spent.
    n_large = walk.outcomes_over(level, k, max(16, outcomes[k - 1, START] // 8))
    for turn in range(k):
        i = n_large + turn if n_large + turn < k else k - 1 - turn
        if slack > 0 and outcomes[i, STATE] == UNSEEN and not memo.stop[0]:
            left = walk.enter(level, guess, i)
            key = memo.key(walk, level + 1, left, depth - 1, COST)
            bound, exact = goal.scan_bound(level + 1, left, depth - 1)
            remember(memo, key, len(left), bound, exact)
            slack -= _raise_bound(outcomes[i], bound, exact)
    for i in range(k):
        if slack > 0 and outcomes[i, STATE] != EXACT and not memo.stop[0]:
            bound, exact = goal.win_bound(level + 1, walk.enter(level, guess, i), depth - 1)
            slack -= _raise_bound(outcomes[i], bound, exact)
    return slack


@subroutine
def _share_out_slack(goal: Total, level: int, depth: int, guess: int, k: int, slack: int) -> int:
    """Search each outcome, smallest first, with a share of the slack by the root of its size."""
    outcomes, unasked = goal.search.walk.outcomes[level], 0.0
    for i in range(k):
        unasked += 0 if outcomes[i, STATE] == EXACT else math.sqrt(outcomes[i, SIZE])
    for i in range(k - 1, -1, -1):
        if slack > 0 and outcomes[i, STATE] != EXACT:
            part = math.sqrt(outcomes[i, SIZE])
            allowed = outcomes[i, BOUND] + min(slack, 1 + int(slack * part / unasked))
            unasked = max(1.0, unasked - part)
            slack -= _solve_outcome(goal, level, depth, guess, i, allowed)
    return slack


@subroutine
def _solve_outcome(goal: Total, level: int, depth: int, guess: int, i: int, budget: int) -> int:
    """Search one outcome within a budget, and return how much its bound rose."""
    left = goal.search.walk.enter(level, guess, i)
    cost = call_at(goal.entries[SOLVE], goal, level + 1, left, depth - 1, budget)
    return _raise_bound(goal.search.walk.outcomes[level, i], cost, cost < budget)


@subroutine
def _raise_bound(outcome: Array, bound: int, exact: bool) -> int:
    """Note a new bound on an outcome's cost, and return how much it adds."""
    gain = max(0, bound - i64(outcome[BOUND]))
    outcome[BOUND] += gain
    outcome[STATE] = EXACT if exact else BOUNDED
    return gain


@kernel
def grow(goal: Total, level: int, answers: Array, depth: int, plays: Plays) -> None:
    """Record the best tree of a position that is not lost.

    When the guesses run out, one or two answers are still played out. More keep the length 0.
    """
    n, walk = len(answers), goal.search.walk
    guess = i64(walk.grid.column_of[answers[0]])
    if n > 2 and depth > 1:
        guess = _best_guess(goal, level, answers, depth)
    if goal.search.memo.stop[0] or (n > 2 and depth < 1):
        return
    plays.record(level, answers, guess)
    for outcome in range(walk.split(level, answers, guess)):
        grow(goal, level + 1, walk.enter(level, guess, outcome), depth - 1, plays)


@subroutine
def _best_guess(goal: Total, level: int, answers: Array, depth: int) -> int:
    """Of the guesses that reach the least cost, the one that the tie rule prefers."""
    walk, entry = goal.search.walk, goal.entries[TRY_GUESS]
    budget = i64(call_at(goal.entries[SOLVE], goal, level, answers, depth, LOST)) + 1
    for answer in answers:  # they are in the tie rule's order, and ahead of all other guesses
        guess = i64(walk.grid.column_of[answer])
        if call_at(entry, goal, level, answers, depth, budget, guess, LOST) < budget:
            return guess
    top, base = goal.rate(level, answers, depth)
    merit, chosen, chosen_rank = top, 0, LOST
    while merit > 1 and base - merit < budget and not goal.search.memo.stop[0]:
        n_queued, merit = goal.queue(level, answers, merit)
        for column in walk.queue[level, :n_queued]:
            rank = walk.grid.tie_rank(answers, column)
            if rank < chosen_rank:
                cost = call_at(entry, goal, level, answers, depth, budget, column, top)
                if cost < budget:
                    chosen, chosen_rank = i64(column), rank
    return chosen


def compile_for(goal: Total, one_answer: Array) -> None:
    """Compile the search for this kind of goal, and fill in its entries."""
    position = goal, 0, one_answer, 1
    goal.entries[WINNABLE] = address_of(winnable, goal.search, *position[1:], True)
    goal.entries[SOLVE] = address_of(solve, *position, LOST)
    goal.entries[TRY_GUESS] = address_of(try_guess, *position, LOST, 0, LOST)
    grow(*position, Plays(goal.search.walk.grid, 1))
