"""Help with a game in progress."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache, partial
from threading import Event

import numpy as np
import pandas as pd

from ..engine.search import can_win
from ..errors import NoAnswerFits, Undecided, or_status
from ..game import Game, start
from ..rules.base import Clue
from ..support import wording
from ..support.wording import count
from .lists import find, other_list, preference, ranked
from .perfect import Finding, Search, is_wide_open, odds, title_of_best

_opening = lru_cache(maxsize=4)(start)  # a Game keeps its table, so the same one is reused


def restart(game: Game, mode: str) -> Game:
    """The first position of the same `game`, in a `mode` such as "normal" or "hard".

    >>> restart(wl.wordle_game().after("crane", "-----"), "hard")
    Wordle, hard mode: 2,315 answers, 12,972 legal guesses, 6 turns left
    """
    same = mode == game.mode and not game.clues
    return game if same else _opening(game.rules, mode, game.max_guesses)


def play(game: Game, guess: str, feedback: object) -> Game:
    """The position after a `guess` in this `game` got `feedback`, typed as for `game.after`.

    If no listed answer fits, the game goes on with the allowed guesses that do, so an answer that
    the list lacks can still be found. An all-green row wins unless another candidate gives it too.

    >>> play(wl.wordle_game().after("salet", "-/---"), "round", "-//+-").candidates
    ['guano']
    """
    guess = find(game, guess)
    try:
        return game.after(guess, feedback)
    except NoAnswerFits as error:
        clue, win = Clue(guess, game.rules.parse(guess, feedback)), game.feedback(guess, guess)
        if guess in game.candidates and str(clue.feedback) == str(win):
            return game.after(guess, win)
        if error.fitting:
            ids = np.array([game.rules.index[name] for name in error.fitting])
            return replace(game, candidate_ids=ids).after(guess, feedback)
        if hint := other_list(game, guess, (*game.clues, clue)):
            raise NoAnswerFits(f"No word on this list fits those colours.{hint}") from None
        raise


def listed(game: Game, names: Sequence[str], most: int = 30) -> str:
    """Some `names` as a sentence about this `game` writes them; those after `most` are counted.

    >>> listed(wl.wordle_game(), ["daunt", "gaunt", "haunt"], most=2)
    'DAUNT, GAUNT and 1 more'
    """
    return wording.listed(map(game.rules.label, names), most)


def describe(game: Game, most: int = 30) -> str:
    """What is left in this `game`, in a sentence that names `most` answers, the heaviest first.

    >>> describe(wl.wordle_game().after("leant", "--/++"), most=2)
    '10 answers left: DAUNT, FAINT and 8 more.'
    """
    if game.won:
        late = game.max_guesses is not None and len(game.clues) > game.max_guesses
        return f"Solved in {count(len(game.clues), 'guess')}{', past the limit' if late else ''}."
    left, over = game.candidates, "Out of turns. " if game.guesses_left == 0 else ""
    if game.candidate_ids[0] not in game.rules.answers:
        names = listed(game, list(preference(game)[list(left)].sort_values().index), most)
        fit = f"{count(len(left), 'allowed guess')} {'does' if len(left) == 1 else 'do'}"
        return f"{over}No answer on the list fits these clues, but {fit}: {names}."
    if game.weights is not None:
        left = list(game.weights.sort_values(ascending=False, kind="stable").index)
    return f"{over}{count(len(left), 'answer')} left: {listed(game, left, most)}."


def suggest(game: Game, n: int = 5) -> pd.DataFrame:
    """The `n` best guesses in this `game` by entropy, as rows of `rank_guesses`.

    On the last turn they are the likeliest answers, and after it there are none. Among equals a
    candidate goes first, then the heavier one, then the commoner word.

    >>> list(suggest(wl.wordle_game().after("leant", "--/++"), 2).index)
    ['thugs', 'thuds']
    """
    ranking = ranked(game)
    if game.guesses_left == 1:
        ranking = ranking.loc[preference(game)[list(game.candidates)].sort_values().index]
    over = game.won or game.guesses_left == 0
    return ranking[ranking.is_candidate | (ranking.outcomes > 1)].head(0 if over else n)


def explain(game: Game, search: Search, found: Finding) -> str:
    """What `search.advise` found, in a sentence or two."""
    trap = "This is a trap: no play is sure to win in the turns left."
    if not (best := found.strategy):
        if is_wide_open(game):
            return "The perfect opener takes long to find, so exact advice starts after one row."
        return trap if found.unwinnable else "Perfect play was not found in the time allowed."
    name, made = game.rules.label(best.opener), len(game.clues)
    if best.losses:
        return f"{trap} {name} gives the best chance, {odds(best)}."
    if not made:
        title = "" if search.opener else f", {title_of_best(game)}"
        length = f"{best.mean_guesses:.2f} guesses a game, and takes {best.longest} at most"
        return f"Open with {name}{title}. Perfect play from it averages {length}."
    if best.longest == 1:
        return f"Only {name} is left: guess it to finish in {made + 1} guesses."
    length = f"{made + best.mean_guesses:.2f} guesses, {made + best.longest} at most"
    return f"Perfect play guesses {name}, and expects to finish in {length}."


def perfect_advice(game: Game, time_limit: float | None = 10) -> str:
    """What perfect play does next in this `game`, or why we cannot say, in a sentence or two.

    Each search gets `time_limit` seconds. Guesses are counted from the start of the game.

    >>> perfect_advice(wl.wordle_game().after("leant", "--/++"))
    'Perfect play guesses THUGS, and expects to finish in 3.40 guesses, 5 at most.'
    """
    if game.won or game.guesses_left == 0:
        return describe(game)
    search = Search(time_limit)
    return explain(game, search, search.advise(game))


def safety(game: Game, guess: str, time_limit: float | None = 10, stop: Event | None = None) -> str:
    """Whether a win in this `game` is still sure after a `guess`: "safe", "risky" or "undecided".

    It is undecided if `time_limit` seconds pass first, or if another thread sets the event `stop`.

    >>> safety(wl.wordle_game(mode="hard"), "leant")
    'risky'
    """
    is_sure = partial(can_win, game, opener=guess, time_limit=time_limit, stop=stop)
    return or_status(lambda: "safe" if is_sure() else "risky")


def trap_warning(
    game: Game, guess: str, time_limit: float | None = 10, stop: Event | None = None
) -> str:
    """Whether a `guess` is safe in this `game`, in a sentence, with an example if it is not.

    `time_limit` and `stop` end each search, as they do in `safety`.

    >>> trap_warning(wl.wordle_game(mode="hard"), "leant")
    'Warning: LEANT risks a trap, where no play is sure to win. The colours --/++ would leave 5 ...'
    """
    guess = game.check_guess(guess)
    name, verdict = game.rules.label(guess), safety(game, guess, time_limit, stop)
    if verdict == "safe":
        return f"{name} is safe: with the right play after it, every answer is found in time."
    if verdict == "undecided":
        return f"Whether {name} is safe was not settled in the time allowed."
    warning = f"Warning: {name} risks a trap, where no play is sure to win."
    with suppress(Undecided):  # the warning is proven already; only its example is given up
        for feedback, trap in reversed(game.split(guess).items()):
            is_tight = 0 < (turns := trap.guesses_left or 0) < len(trap.candidates)
            if is_tight and not can_win(trap, time_limit=time_limit, stop=stop):
                left = f"{count(turns, 'turn')} for {listed(game, trap.candidates, 12)}"
                return f"{warning} The colours {feedback} would leave {left}."
    return warning
