"""Looking back on a game: the skill, the luck and the proven cost of each guess."""

import re
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from .entropy import list_outcomes, rank_guesses
from .errors import LabError, Undecided, Unwinnable
from .game import Game, check_game, wordle_game
from .rules.wordle import WordRules
from .runtime import announce
from .scoring import same_length, shout
from .search import optimal_strategy
from .search.solver import WIDE
from .strategy import Strategy
from .words import Words, normalise


def review_game(
    game: Game,
    guesses: Iterable[str],
    answer: str,
    *,
    costs: bool = False,
    baseline: str | None = None,
    time_limit: float | None = 10,
) -> pd.DataFrame:
    """A row for each guess of a game, won or not.

    `skill` is the guess's entropy as a percentage of the best guess's. `luck` is the percentage
    of candidates that would have told less, ties counting half and a win beating everything. An
    answer that is not on the list is added to it, and `attrs["notice"]` says so.

    `costs=True` adds `cost`, the expected guesses lost against perfect play, with `perfect_guess`
    and `status`. Each search gets `time_limit` seconds. A long list's best opener takes too long
    to find, so there the opener is costed against `baseline`. A missing cost has the status
    "no baseline", "trap" (the guess gave up a sure win), "no sure win" (there was none to give
    up), "undecided" or "weighted".

    >>> review = wl.review_game(wl.wordle_game(), ["crane", "moist", "shout"], "shout", costs=True)
    >>> review[["guess", "n_after", "skill", "luck", "cost", "status"]].round(2)
       guess  n_after  skill   luck  cost       status
    0  crane      263  97.57   5.68   NaN  no baseline
    1  moist        4  97.67  64.64  0.08       proven
    2  shout        1  75.00  87.50  0.00       proven
    """
    check_game(game)
    guesses = split_guesses(game, guesses) if isinstance(guesses, str) else guesses
    game, answer, notice = _admit(game, answer)
    played = [game.rules.find(guess) for guess in guesses]
    if not played:
        raise LabError("There are no guesses to review; list them in the order played.")
    if answer in played[:-1]:
        raise LabError(f"{answer!r} won the game; leave out the guesses after it.")
    positions = [game]  # replayed first, so that an illegal guess is refused before any search
    for guess in played:
        positions.append(positions[-1].after(guess, game.feedback(guess, answer)))
    rows = [
        _marks(position, guess, answer)
        | (_cost(position, guess, baseline, time_limit) if costs else {})
        for position, guess in zip(positions, played, strict=False)
    ]
    review = pd.DataFrame(rows).astype({"perfect_guess": "str"} if costs else {})
    review.attrs["notice"] = notice
    if notice:
        announce(notice)
    return review


def split_guesses(game: Game, text: str) -> list[str]:
    """Guesses as typed: commas part them, and so do spaces unless they are a table's names.

    >>> split_guesses(wl.attribute_game("champions"), "Talon, Xin Zhao")
    ['Talon', 'Xin Zhao']
    """
    gap = r"[,\s]" if isinstance(game.rules, WordRules) else r"[,\n]"
    return [guess.strip() for guess in re.split(gap, text) if guess.strip()]


def _admit(game: Game, answer: str) -> tuple[Game, str, str]:
    """A game in which the answer is possible, the answer's spelling, and a notice of any change."""
    rules = game.rules
    is_word = (
        isinstance(rules, WordRules) and isinstance(answer, str) and normalise(answer).isalpha()
    )
    answer = same_length(answer, rules.names[0])[0] if is_word else rules.find(answer)
    weights = game.weights
    if answer in game.candidates and (weights is None or weights[answer] > 0):
        return game, answer, ""
    if any(rules.feedback(guess, answer) != feedback for guess, feedback in game.clues):
        raise LabError(f"{answer!r} does not fit this position's clues; review from the start.")
    fault = "has no weight" if answer in game.candidates else "is not on the list of answers"
    notice = f"{label(game, answer)} {fault}, so this review adds it."
    if answer not in rules.index:
        notice += " It is not an allowed guess either: check its spelling."
    if not isinstance(rules, WordRules):
        ids = np.union1d(game.candidate_ids, [rules.index[answer]])
        return replace(game, candidate_ids=ids), answer, notice
    rarest = None if weights is None else {**dict(weights), answer: weights[weights > 0].min()}
    answers = Words([*game.candidates, answer], rarest)
    wider = wordle_game(answers, Words(rules.names), game.mode, max_guesses=game.max_guesses)
    for clue in game.clues:
        wider = wider.after(*clue)
    return wider, answer, notice


def _marks(game: Game, guess: str, answer: str) -> dict[str, Any]:
    entropy, outcomes = rank_guesses(game).entropy, list_outcomes(game, guess)
    chance = outcomes.probability.to_numpy()
    got = next(i for i, answers in enumerate(outcomes.answers) if answer in answers)
    # A rarer outcome tells more, and the win is put beyond them all.
    rarity = np.where([answers == [guess] for answers in outcomes.answers], 1, -chance)
    tied = np.isclose(rarity, rarity[got], rtol=1e-12, atol=0)
    best = entropy.iloc[0]
    return {
        "guess": guess,
        "feedback": game.feedback(guess, answer),
        "n_before": len(game.candidates),
        "n_after": outcomes.n_answers[got],
        "expected_bits": entropy[guess],
        "bits": np.log2(1 / chance[got]),
        "best_guess": entropy.index[0] if best > 0 else answer,
        "skill": 100 * (entropy[guess] / best if best > 0 else float(guess == answer)),
        "luck": 100 * (chance[(rarity < rarity[got]) & ~tied].sum() + chance[tied].sum() / 2),
    }


def _cost(game: Game, guess: str, baseline: str | None, time_limit: float | None) -> dict[str, Any]:
    def row(status: str, cost: float = np.nan, perfect: str | None = None) -> dict[str, Any]:
        return {"cost": cost, "perfect_guess": perfect, "status": status}

    if not is_wide_open(game):
        baseline = None
    elif baseline is None:
        return row("no baseline")
    best = perfect_play(game, baseline, time_limit)
    if isinstance(best, str):
        return row({"unwinnable": "no baseline" if baseline else "no sure win"}.get(best, best))
    perfect = None if baseline else best.opener
    ours = best if guess == best.opener else perfect_play(game, guess, time_limit)
    if isinstance(ours, str):
        return row("trap" if ours == "unwinnable" else ours, perfect=perfect)
    cost = (ours.total - best.total) / len(game.candidates)
    if baseline:
        return row(f"against {label(game, best.opener)}", cost)
    return row("proven", cost, perfect if cost else guess)


def perfect_play(game: Game, opener: str | None, time_limit: float | None) -> Strategy | str:
    """The optimal strategy, or why there is none: "unwinnable", "undecided" or "weighted".

    >>> perfect_play(wl.wordle_game(["bumpy", "dumpy", "jumpy"], max_guesses=2), None, 10)
    'unwinnable'
    """
    if game.weights is not None and game.weights.nunique() > 1:
        return "weighted"
    try:
        return optimal_strategy(game, opener, time_limit=time_limit)
    except Unwinnable:
        return "unwinnable"
    except Undecided:
        return "undecided"


def is_wide_open(game: Game) -> bool:
    """Whether this is the start of a long list, whose best opener takes minutes to prove.

    >>> is_wide_open(wl.wordle_game()), is_wide_open(wl.attribute_game("champions"))
    (True, False)
    """
    return not game.clues and len(game.candidates) >= WIDE


def label(game: Game, name: str) -> str:
    """A name for a sentence: a word in capitals, anything else as it is spelt.

    >>> label(wl.wordle_game(), "crane")
    'CRANE'
    """
    return shout(name) if isinstance(game.rules, WordRules) else name
