"""What the two ways of building a strategy share: fixed openers in, played games out."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from ..errors import LabError
from ..game import Game, check_game
from ..rules.base import Clue
from ..runtime import Array, inline_kernel
from ..strategy import Strategy
from .grid import Grid
from .walk import MAX_DEPTH, Walk, reveal

Opener = str | Iterable[str] | None


class Plays(NamedTuple):
    """The games of a strategy, by candidate."""

    guesses: Array  # [level, answer]: columns
    lengths: Array


def new_plays(n_answers: int, depth: int) -> Plays:
    return Plays(np.empty((depth + 1, n_answers), np.uint32), np.zeros(n_answers, np.int64))


@inline_kernel
def record(grid: Grid, plays: Plays, level: int, answers: Array, guess: int) -> None:
    for answer in answers:
        plays.guesses[level, answer] = guess
        if grid.column_of[answer] == guess:
            plays.lengths[answer] = level + 1


def to_strategy(game: Game, grid: Grid, plays: Plays) -> Strategy:
    names = np.array(game.rules.names, object)[grid.guess_of]
    rows = names.take(plays.guesses[: plays.lengths.max()].T, mode="clip").tolist()
    games = (row[:length] for row, length in zip(rows, plays.lengths.tolist(), strict=True))
    return Strategy(game, dict(zip(game.candidates, games, strict=True)))


def too_deep() -> LabError:
    return LabError(f"Games here can last over {MAX_DEPTH} guesses, which is too long to play out.")


def check_openers(game: Game, opener: Opener) -> list[str]:
    """Fixed first guesses in the game's spelling, if each is legal whatever the answer."""
    check_game(game)
    if opener is None:
        return []
    several = isinstance(opener, Iterable) and not isinstance(opener, str)
    openers = [game.rules.find(guess) for guess in (opener if several else [opener])]
    if len(openers) >= MAX_DEPTH:
        raise too_deep()
    if openers:
        game.check_guess(openers[0])
    if len(openers) > 1 and game.mode != "normal":
        for answer in game.candidates:
            clues: list[Clue] = []
            for guess in openers:
                clues.append(Clue(game.check_guess(guess, clues), game.feedback(guess, answer)))
                if guess == answer:
                    break
    return openers


def columns_of(game: Game, grid: Grid, guesses: Sequence[str]) -> list[int]:
    return [int(np.argmax(grid.guess_of == game.rules.index[guess])) for guess in guesses]


def branches(grid: Grid, plays: Plays, openers: Sequence[int]) -> list[Array]:
    """Play the openers; the groups of answers that they leave open, largest first."""
    n = len(plays.lengths)
    for level, guess in reversed(list(enumerate(openers))):
        plays.guesses[level] = guess
        plays.lengths[grid.column_of[:n] == guess] = level + 1
    left = np.flatnonzero(plays.lengths == 0).astype(np.uint32)
    cells = grid.codes[np.ix_(left, np.array(openers, int))]
    order = np.lexsort((left, *cells.T))
    starts = np.flatnonzero(np.diff(cells[order], axis=0).any(axis=1)) + 1
    return sorted(filter(len, np.split(left[order], starts)), key=len, reverse=True)


def follow(grid: Grid, walk: Walk, openers: Sequence[int], branch: Array) -> None:
    """Take a walk down the openers, to where one of their branches begins."""
    for level, guess in enumerate(openers):
        reveal(grid, walk, level, guess, int(branch[0]))
