"""Looking back on a game: the skill, the luck and the proven cost of each guess."""

from collections.abc import Iterable
from dataclasses import replace
from threading import Event

import numpy as np
import pandas as pd

from ..advice.lists import advisable, ranked
from ..advice.perfect import Search, cost, is_wide_open
from ..engine.ranking import rank_guesses
from ..engine.search.solver import check_goal
from ..errors import LabError
from ..game import Game, check_game, list_outcomes, start
from ..support.notices import announce
from ..support.wording import count
from ..words import is_letters


def review_game(
    game: Game,
    guesses: Iterable[str],
    answer: str,
    *,
    costs: bool = False,
    baseline: str | None = None,
    time_limit: float | None = 10,
    goal: str = "total",
    max_guesses: int | None = None,
    common_first: bool = False,
    stop: Event | None = None,
) -> pd.DataFrame:
    """A row for each of the `guesses` made in a `game`, won or not, whose answer was `answer`.

    The guesses are a list, or one string with commas between them. `attrs["summary"]` sums the
    game up in words. An answer that is not on the list is added, and `attrs["notice"]` says so.

    `skill` is the guess's entropy as a percentage of the best guess's. `luck` is the percentage
    of candidates that would have told less, ties counting half and a win beating everything. On
    the last turn only a win matters, so there the chance of winning takes the place of entropy.
    With `common_first`, `best_guess` is the commonest word of those that are equally good.

    No slur or obscenity is named as a better guess, while another answer is left. Skill and cost
    are still measured against every legal guess, so the word that is named may fall a little short.

    `costs=True` adds `cost`, the expected guesses lost against perfect play (by weight, if the
    answers have any), with `status` and a `perfect_guess`, which is a common word if one is found.
    If the `goal` is "wins", the cost is the chance that was lost of winning within `max_guesses`,
    by default the turns that the game has. A long list's best opener takes too long to find, so
    there the opener is costed against the opener `baseline`. Each search ends after `time_limit`
    seconds, or when another thread sets the event `stop`.

    A missing cost has the status "no baseline", "trap" (the guess gave up a sure win), "no sure
    win" (there was none to give up) or "undecided". None of these is free, though pandas skips
    them in a sum. In a game with no limit on its guesses, a trap has a cost like any other guess.

    >>> review = wl.review_game(wl.wordle_game(), ["crane", "moist", "shout"], "shout", costs=True)
    >>> review[["guess", "n_after", "skill", "luck", "cost", "status"]].round(2)
       guess  n_after  skill   luck  cost       status
    0  crane      263  97.57   5.68   NaN  no baseline
    1  moist        4  97.67  64.64  0.08       proven
    2  shout        1  75.00  87.50  0.00       proven
    """
    check_game(game)
    check_goal(game, goal, max_guesses)
    guesses = split_guesses(game, guesses) if isinstance(guesses, str) else guesses
    game, answer, notice = _admit(game, answer)
    if max_guesses:
        game = replace(game, max_guesses=len(game.clues) + int(max_guesses))
    if not (played := [game.rules.find(guess) for guess in guesses]):
        raise LabError("There are no guesses to review; list them in the order played.")
    moves, end = [], game  # replayed first, so that an illegal guess is refused before any search
    for guess in played:
        moves.append((end, guess))
        end = end.after(guess, end.feedback(guess, answer))
    review = pd.DataFrame([_marks(*move, answer, common_first) for move in moves])
    if costs or goal == "wins":
        search = Search(time_limit, stop, goal, baseline)
        rows = pd.DataFrame([_cost(*move, search) for move in moves])
        # The perfect guesses are text even if there are none, on any version of pandas.
        review[["cost", "perfect_guess", "status"]] = rows.astype({1: review.guess.dtype})
    review.attrs = {"notice": notice, "summary": _summary(end, answer, review, goal)}
    if notice and not stop:  # a form's thread has no cell to print in
        announce(notice)
    return review


def split_guesses(game: Game, text: str) -> list[str]:
    """Guesses as typed: commas separate them, and so do spaces unless they are a table's names.

    >>> split_guesses(wl.attribute_game("champions"), "Talon, Xin Zhao")
    ['Talon', 'Xin Zhao']
    """
    parts = text.replace(",", "\n").split(None if game.rules.spells_names else "\n")
    return [guess.strip() for guess in parts if guess.strip()]


def _admit(game: Game, answer: str) -> tuple[Game, str, str]:
    """A game in which the answer is possible, the answer's spelling, and a notice of any change."""
    rules, weights = game.rules, game.weights
    word = rules.normalise(answer) if rules.spells_names and isinstance(answer, str) else ""
    is_word = word and all(is_letters(tile) or len(tile) > 1 for tile in rules.faces(word))
    answer = word if is_word else rules.find(answer)
    if answer in game.candidates and (weights is None or weights[answer] > 0):
        return game, answer, ""
    wider = start(rules.admit(answer), game.mode, game.max_guesses)
    for guess, feedback in game.clues:
        if wider.feedback(guess, answer) != feedback:
            raise LabError(f"{answer!r} does not fit this position's clues; review from the start.")
        wider = wider.after(guess, feedback)
    notice = f"{rules.label(answer)} is not on the list of possible answers, so the review adds it."
    doubt = "" if answer in rules.index else " Nor is it an allowed guess: check its spelling."
    return wider, answer, notice + doubt


def _marks(game: Game, guess: str, answer: str, common_first: bool) -> dict[str, object]:
    entropy = (ranked if common_first else rank_guesses)(game).entropy
    outcomes = list_outcomes(game, guess)
    chance, is_last = outcomes.probability.to_numpy(), game.guesses_left == 1
    got = next(i for i, answers in enumerate(outcomes.answers) if answer in answers)
    # A rarer outcome tells more, unless it is too late to learn. The win is put beyond them all.
    rarity = np.where([pile == [guess] for pile in outcomes.answers], 1, 0 if is_last else -chance)
    tied = np.isclose(rarity, rarity[got], rtol=1e-12, atol=0)
    weights = pd.Series(1.0, game.candidates) if game.weights is None else game.weights
    worth = weights.reindex(entropy.index, fill_value=0) if is_last else entropy
    best = worth.max()
    return {
        "guess": guess,
        "feedback": game.feedback(guess, answer),
        "n_before": len(game.candidates),
        "n_after": outcomes.n_answers[got],
        "expected_bits": entropy[guess],
        "bits": np.log2(1 / chance[got]),
        "best_guess": worth[worth.index.isin(advisable(game))].idxmax() if best > 0 else answer,
        "skill": 100 * (worth[guess] / best if best > 0 else float(guess == answer)),
        "luck": 100 * (chance[(rarity < rarity[got]) & ~tied].sum() + chance[tied].sum() / 2),
    }


def _cost(game: Game, guess: str, search: Search) -> tuple[float, object, str]:
    """The cost of a guess, the perfect guess, and the status."""
    if (is_open := is_wide_open(game)) and not search.opener:
        return np.nan, np.nan, "no baseline"
    if not (best := (found := search.best(game)).strategy):
        missing = "no baseline" if is_open else "no sure win"
        return np.nan, np.nan, missing if found.unwinnable else "undecided"
    perfect = np.nan if is_open else getattr(search.choose(game).strategy, "opener", np.nan)
    if not (ours := search.starting_with(game, guess)).strategy:
        return np.nan, perfect, "trap" if ours.unwinnable else "undecided"
    lost = cost(ours.strategy, best, search.goal)
    if is_open:
        return lost, perfect, f"against {game.rules.label(best.opener)}"
    return max(lost, 0), guess if lost <= 0 and guess in advisable(game) else perfect, "proven"


def _summary(end: Game, answer: str, review: pd.DataFrame, goal: str) -> str:
    """Won or lost; then skill and luck; then any guess that risked a loss, and the costs."""
    name, taken = end.rules.label(answer), count(len(end.clues), "guess")
    state = "Lost" if end.guesses_left == 0 else "Unfinished"
    result = f"Won in {taken}" if end.won else f"{state}: {taken} did not find {name}"
    if end.won and len(end.clues) > (end.max_guesses or np.inf):
        result = f"Lost: {name} took {taken}, with {end.max_guesses} allowed"
    skill, luck = review.skill.mean(), review.luck.mean()
    text = f"{result}. Skill was {skill:.0f} out of 100, and luck {luck:.0f}, where 50 is usual."
    if "cost" in review and (risky := list(review.guess[review.status == "trap"])):
        text += f" {', '.join(map(end.rules.label, risky))} risked a loss, when a win was sure."
    if "cost" in review and review.cost.count():
        lost = "{:.0%} in the chance of a win" if goal == "wins" else "{:.2f} guesses"
        text += f" The choices that could be priced cost {lost.format(review.cost.sum())} in all."
    return text
