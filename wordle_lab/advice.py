"""Help with a game in progress, and a verdict on an opener."""

import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import pandas as pd

from .distance import rank_by_match_distance
from .entropy import list_outcomes, rank_guesses
from .errors import NoAnswerFits, Undecided
from .game import Game, count, start
from .greedy import greedy_strategy
from .letters import letter_scores
from .review import is_wide_open, label, perfect_play
from .rules.wordle import WordRules
from .search import can_win
from .words import Words

_opening = lru_cache(maxsize=4)(start)  # a Game keeps its table, so the same one is reused


def restart(game: Game, mode: str) -> Game:
    """The first position of the same game, in any mode.

    >>> restart(wl.wordle_game().after("crane", "-----"), "hard")
    Wordle, hard mode: 2,315 answers, 12,972 legal guesses, 6 turns left
    """
    same = mode == game.mode and not game.clues
    return game if same else _opening(game.rules, mode, game.max_guesses)


def play(game: Game, guess: str, feedback: object) -> Game:
    """Like `game.after`, but if no listed answer fits, go on with the allowed guesses that do.

    >>> play(wl.wordle_game().after("salet", "-/---"), "round", "-//+-").candidates
    ['guano']
    """
    try:
        return game.after(guess, feedback)
    except NoAnswerFits as error:
        if not error.fitting:
            raise
        ids = np.array([game.rules.index[name] for name in error.fitting])
        return replace(game, candidate_ids=ids).after(guess, feedback)


def listed(game: Game, names: Sequence[str], most: int = 30) -> str:
    """The first few names, for a sentence.

    >>> listed(wl.wordle_game(), ["daunt", "gaunt", "haunt"], most=2)
    'DAUNT, GAUNT and 1 more'
    """
    more = f" and {len(names) - most:,} more" * (len(names) > most)
    return ", ".join(label(game, name) for name in names[:most]) + more


def describe(game: Game, most: int = 30) -> str:
    """What is left, in a sentence or two.

    >>> describe(wl.wordle_game().after("leant", "--/++"), most=2)
    '10 answers left: DAUNT, FAINT and 8 more.'
    """
    if game.won:
        late = game.max_guesses is not None and len(game.clues) > game.max_guesses
        return f"Solved in {count(len(game.clues), 'guess')}{', past the limit' * late}."
    n, names = len(game.candidates), listed(game, game.candidates, most)
    over = "Out of turns. " * (game.guesses_left == 0)
    if game.candidate_ids[0] in game.rules.answers:
        return f"{over}{count(n, 'answer')} left: {names}."
    fit = f"{count(n, 'allowed guess')} {'does' if n == 1 else 'do'}"
    return f"{over}No answer on the list fits these clues, but {fit}: {names}."


def suggest(game: Game, n: int = 5) -> pd.DataFrame:
    """The best few guesses by entropy; on the last turn, only those that could win.

    >>> list(suggest(wl.wordle_game().after("leant", "--/++"), 2).index)
    ['thigs', 'thuds']
    """
    ranking = rank_guesses(game)
    informs = (ranking.outcomes > 1) & (game.guesses_left != 1)
    return ranking[ranking.is_candidate | informs].head(n)


def perfect_advice(game: Game, time_limit: float | None = 10) -> str:
    """What perfect play does here, or why we cannot say.

    >>> perfect_advice(wl.wordle_game().after("leant", "--/++"))
    'Perfect play guesses THIGS. Counting that one, it needs 2.40 more on average, ...'
    """
    if is_wide_open(game):
        return "The perfect opener takes minutes to prove, so exact advice starts after one row."
    best = perfect_play(game, None, time_limit)
    if isinstance(best, str):
        return {
            "unwinnable": "No play is sure to win from here in the turns left.",
            "undecided": "Perfect play was not found in the time allowed.",
            "weighted": "Exact advice needs equally likely answers, and these have weights.",
        }[best]
    return (
        f"Perfect play guesses {label(game, best.opener)}. Counting that one, it needs "
        f"{best.mean_guesses:.2f} more on average, and {best.longest} at most."
    )


def safety(game: Game, guess: str, time_limit: float | None = 10) -> str:
    """Whether a win is still sure after this guess: "safe", "risky" or "undecided".

    >>> safety(wl.wordle_game(mode="hard"), "leant")
    'risky'
    """
    try:
        return "safe" if can_win(game, opener=guess, time_limit=time_limit) else "risky"
    except Undecided:
        return "undecided"


def trap_warning(game: Game, guess: str, time_limit: float = 10) -> str:
    """Whether a guess is safe, in a sentence; if it is not, one feedback that shows why.

    >>> trap_warning(wl.wordle_game(mode="hard"), "leant")
    'Warning: after LEANT no play is sure to win. The feedback --/++ leaves 5 turns for DAUNT, ...'
    """
    name, verdict = label(game, game.check_guess(guess)), safety(game, guess, time_limit)
    if verdict == "safe":
        return f"{name} is safe: with the right play after it, every answer is found in time."
    if verdict == "undecided":
        return f"Whether {name} is safe was not settled in the time allowed."
    warning, deadline = f"Warning: after {name} no play is sure to win.", time.time() + time_limit
    with suppress(Undecided):  # the warning is proven already; only its example is given up
        for feedback in list_outcomes(game, guess).feedback[::-1]:
            trap, seconds = game.after(guess, feedback), max(0, deadline - time.time())
            turns = trap.guesses_left or 0
            if turns and len(trap.candidates) > turns and not can_win(trap, time_limit=seconds):
                left = listed(game, trap.candidates, 12)
                return (
                    f"{warning} The feedback {feedback} leaves {count(turns, 'turn')} for {left}."
                )
    return warning


@lru_cache(maxsize=1)
def opener_ranks(game: Game) -> pd.DataFrame:
    """Every guess's rank by each article's method; equal guesses share the better rank.

    Match distance is measured among the guesses, as in its article, and the rest on the answers.

    >>> opener_ranks(wl.wordle_game()).loc["roate"].head(3).to_dict()
    {'letter frequency': 1, 'entropy': 2, 'expected left': 1}
    """
    measures = rank_guesses(game)
    scores = {"entropy": -measures.entropy, "expected left": measures.expected_left}
    if isinstance(game.rules, WordRules):
        distance = rank_by_match_distance(Words(game.legal_guesses))
        answers = game.candidates if game.weights is None else game.weights
        letters = letter_scores(answers, game.legal_guesses)
        scores = {"letter frequency": letters, **scores, "match distance": distance}
    return pd.DataFrame(scores).reindex(measures.index).rank(method="min").astype(int)


class OpenerReport(NamedTuple):
    """What `judge_opener` found; `lost` is what greedy play loses in the stricter mode.

    >>> judge_opener(wl.wordle_game(mode="hard"), "leant").lost
    ['shave', 'vaunt', 'waste', 'willy']
    """

    ranks: pd.DataFrame
    totals: pd.DataFrame
    lost: list[str]
    summary: str


def judge_opener(game: Game, opener: str, time_limit: float | None = 10) -> OpenerReport:
    """An opener's ranks, and its totals in normal and hard (for a table, consistent) mode.

    Greedy play is by `expected_left`. A missing optimal total is replaced by the reason.

    >>> judge_opener(wl.wordle_game(), "plaid").totals
            greedy total  greedy losses  optimal total
    normal          8188              0           8135
    hard            8380              0           8308
    """
    opener = game.rules.find(opener)
    everyone = opener_ranks(restart(game, "normal"))
    best = everyone.idxmin().map(lambda name: label(game, str(name)))
    ranks = pd.DataFrame({"rank": everyone.loc[opener], "of": len(everyone), "best": best})
    rows, strict = {}, "hard" if isinstance(game.rules, WordRules) else "consistent"
    for mode in ("normal", strict):
        greedy = greedy_strategy(restart(game, mode), opener, by="expected_left")
        perfect = perfect_play(greedy.game, opener, time_limit)
        rows[mode] = greedy.total, greedy.losses, getattr(perfect, "total", perfect)
    columns = ["greedy total", "greedy losses", "optimal total"]
    totals = pd.DataFrame.from_dict(rows, orient="index", columns=columns)
    lost = listed(game, greedy.lost) or "no game"
    summary = f"In {strict} mode, greedy play from {label(game, opener)} loses {lost}."
    if greedy.lost and not isinstance(perfect, str):
        summary += " Perfect play loses none."
    elif perfect == "unwinnable":
        summary += " No play from it wins every game."
    return OpenerReport(ranks, totals, greedy.lost, summary)
