"""A player is a function from a position to a guess. There are two ways to try one.

`play_out` builds a player's whole decision tree, asking once for each position. `play_games`
plays one game at a time, asking on every turn, so it suits a random player or a hidden list.
"""

from collections.abc import Callable, Iterable
from functools import lru_cache
from traceback import format_exception_only
from typing import Any

import numpy as np
import pandas as pd

from .errors import LabError, check_whole
from .game import Game, check_game
from .rules.base import Clue
from .support import Array
from .support.notices import progress
from .support.wording import listed

Player = Callable[[Game], object]
Opener = str | Iterable[str] | None

# A game counts as endless once it is this long, or once one guess has been played this often.
# A player that picks at random may need to repeat itself a few times.
LONGEST_GAME = 500
MOST_REPEATS = 20
ROUNDING = 1e-13  # a user's floats tie if they differ by less than this share


def play_games(
    game: Game,
    player: Player,
    answers: str | Iterable[str] | None = None,
    opener: Opener = None,
    runs: int = 1,
) -> pd.DataFrame:
    """Play one game at a time, and return a table with a row for each.

    `game` is the position to start from. `player` is a function from a position to a guess. It is
    asked on every turn of every game, the last included, so it may be random. `answers` are the
    answers to play against, in order: any of the candidates, with repeats if you like, and by
    default all of them. The player is not shown them; its positions hold every candidate of
    `game` that fits the clues. `opener` is a guess, or a list of guesses, to play before the player
    takes over. `runs` is how many times to go through the answers.

    The columns are `answer`, `run` (from 0), `length`, `guesses` and `error`. A game is played on
    past the limit on guesses, so a lost game has a length above `game.guesses_left`. An illegal
    guess, an exception or an endless game (500 guesses, or one guess 20 times) ends that game
    alone: its length is missing, and its error says why. A mean skips missing lengths, so count
    the errors too.

    This is no sandbox. The player runs in your own process, where it can read your variables and
    files, remember earlier games, or never return. Play only code that you would run yourself.

    >>> game = wl.wordle_game(["bumpy", "dumpy", "jumpy"])
    >>> games = wl.play_games(game, lambda position: position.candidates[0], ["jumpy", "bumpy"])
    >>> games.length.tolist(), games.guesses[0]
    ([3, 1], ('bumpy', 'dumpy', 'jumpy'))
    >>> wl.play_games(game, lambda position: 1 / 0).error[0]
    'ZeroDivisionError: division by zero'
    """
    openers = check_openers(game, opener)
    check_player(player)
    check_whole("runs", runs)
    hidden = game.candidates if answers is None else _spelled(game, answers)
    if strangers := sorted(set(hidden).difference(game.candidates)):
        raise LabError(
            f"These are not among the game's candidates: {listed(strangers)}. "
            "Leave them out, or make a game whose list of answers has them."
        )
    after = lru_cache(maxsize=512)(Game.after)  # most games begin with the same few positions

    def play(answer: str) -> tuple[int | None, tuple[str, ...], str | None]:
        position = game
        so_far: tuple[str, ...] = ()
        while True:
            try:
                reply = openers[len(so_far)] if len(so_far) < len(openers) else player(position)
                guess = as_guess(reply, position, so_far)
            except (Exception, SystemExit) as error:  # but Ctrl-C still stops all the games
                reason = "".join(format_exception_only(error)).strip()
                return None, so_far, reason.removeprefix(f"{LabError.__module__}.LabError: ")
            so_far = (*so_far, guess)
            if guess == answer:
                return len(so_far), so_far, None
            position = after(position, guess, game.rules.feedback(guess, answer))

    rows = []
    with progress("Playing", runs * len(hidden)) as bar:
        for run in range(runs):
            for answer in hidden:
                rows.append((answer, run, *play(answer)))
                bar.update()
    table = pd.DataFrame(rows, None, ["answer", "run", "length", "guesses", "error"], object)
    return table.astype({"answer": str, "run": int, "length": "Int64"})


def best_guess(game: Game, scores: Any) -> str:
    """The legal guess with the lowest score, under the tie rule of `rank_guesses`.

    `scores` has a number for each legal guess in the position `game`, in their order, or is a
    Series indexed by guess.

    >>> game = wl.wordle_game({"bat": 1, "cat": 9}, ["ash"])
    >>> wl.best_guess(game, [0, 0, 0]), wl.best_guess(game, [0, 1, 1])
    ('cat', 'ash')
    """
    scores, order = one_for_each_guess(game, scores), tie_order(game)
    first_of_the_best = order[are_tied(scores, scores.min())[order].argmax()]
    return str(game.rules.names[game.legal_ids[first_of_the_best]])


def tie_order(game: Game) -> Array:
    """The tie rule: indexes into the legal guesses, from the most preferred to the least.

    The candidates come first, the heavier before the lighter. The alphabet settles the rest.
    """
    candidates = game.legal_ids.searchsorted(game.candidate_ids)
    if game.rules.weights is not None:
        candidates = candidates[np.argsort(-game.rules.weights[game.candidate_ids], kind="stable")]
    return np.concatenate([candidates, np.delete(np.arange(len(game.legal_ids)), candidates)])


def check_openers(game: Game, opener: Opener) -> list[str]:
    """The fixed first guesses in the game's spelling; an error unless each is always legal."""
    check_game(game)
    game.check_open()
    openers = [] if opener is None else _spelled(game, opener)
    if len(openers) >= LONGEST_GAME:
        raise too_long()
    if openers:
        game.check_guess(openers[0])
    # In the stricter modes, whether a later opener is legal depends on the answer.
    if len(openers) > 1 and game.mode != "normal":
        for answer in game.candidates:
            clues: list[Clue] = []
            for guess in openers:
                clues.append(Clue(game.check_guess(guess, clues), game.feedback(guess, answer)))
                if guess == answer:
                    break
    return openers


def too_long() -> LabError:
    return LabError(f"Games here can last over {LONGEST_GAME} guesses, too long to play out.")


def check_player(player: Player) -> None:
    if not callable(player):
        raise LabError(f"A player is a function from a position to a guess, not {player!r}.")


def _spelled(game: Game, names: object) -> list[str]:
    """One name or several, as a list in the game's own spelling."""
    if isinstance(names, str) or not isinstance(names, Iterable):
        names = [names]
    return [game.rules.find(name) for name in names]


def as_guess(reply: object, position: Game, so_far: tuple[str, ...]) -> str:
    """A player's reply as a legal guess; an error if it is not one, or if the game is endless."""
    rules, text = position.rules, str(reply)
    if reply is None:
        raise LabError("The player returned None. Does it lack a return?")
    # `check_guess` would look for similar names, which is too slow to do in thousands of games.
    if text not in rules.index and rules.normalise(text) not in rules.index:
        raise LabError(f"The player returned {reply!r:.60}, which is not among the game's guesses.")
    guess = position.check_guess(text)
    if so_far.count(guess) >= MOST_REPEATS or len(so_far) >= LONGEST_GAME:
        raise LabError(
            f"The player would never finish, or not within {LONGEST_GAME} guesses: after "
            f"{len(so_far)} it guesses {guess!r}. Let it prefer a guess that could be the answer."
        )
    return guess


def one_for_each_guess(game: Game, scores: Any) -> Array:
    check_game(game)
    if isinstance(scores, pd.Series) and not pd.api.types.is_numeric_dtype(scores.index):
        scores = scores.reindex(game.legal_guesses)
    numbers: Array = np.asarray(scores)
    if numbers.shape != game.legal_ids.shape or numbers.dtype.kind not in "biuf":
        raise LabError(
            f"A measure gives a number for each of the {len(game.legal_ids):,} legal guesses, as "
            f"sizes.max(axis=1) does. This gave {numbers.dtype} of shape {numbers.shape}."
        )
    if np.isnan(numbers).any():
        raise LabError(
            "The measure is NaN for some guesses. Rows of sizes end in zeros, so take a "
            "logarithm as np.log2(sizes.clip(1))."
        )
    return numbers


def are_tied(a: Array, b: Array) -> Array:
    return np.isclose(a, b, ROUNDING, 0) if a.dtype.kind == "f" else np.equal(a, b)
