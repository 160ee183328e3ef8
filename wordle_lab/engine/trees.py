"""The games of a strategy while it is being built, by greedy play or by exact search."""

from collections.abc import Sequence

import numpy as np

from ..game import Game
from ..strategy import Strategy
from ..support import Array
from .grid import Grid
from .record import Record


def columns_of(game: Game, grid: Grid, guesses: Sequence[str]) -> list[int]:
    """The columns of some guesses, which must be legal and in the game's own spelling."""
    return [int(np.argmax(grid.guess_of == game.rules.index[guess])) for guess in guesses]


class Plays(Record):
    """The guesses made against each answer: `openers` first, and at most `depth` in all."""

    def __init__(self, grid: Grid, depth: int, openers: Sequence[int] = ()) -> None:
        self.grid = grid
        self.guesses = np.empty((depth + 1, grid.n_answers), np.uint32)  # [level, answer]
        self.lengths = np.zeros(grid.n_answers, np.int64)  # 0 until the answer has been guessed
        for level, guess in reversed(list(enumerate(openers))):
            self.guesses[level] = guess
            self.lengths[grid.column_of[: grid.n_answers] == guess] = level + 1

    def record(self, level: int, answers: Array, guess: int) -> None:
        """Note that this guess is made against these answers."""
        for answer in answers:
            self.guesses[level, answer] = guess
            if self.grid.column_of[answer] == guess:
                self.lengths[answer] = level + 1

    def branches(self, level: int) -> list[Array]:
        """The answers not found by this level, grouped by their clues, largest group first."""
        left = np.flatnonzero(self.lengths == 0).astype(np.uint32)
        cells = self.grid.codes[left, self.guesses[:level, left]]
        order = np.lexsort((left, *cells))
        starts = np.flatnonzero(np.diff(cells[:, order]).any(axis=0)) + 1
        return sorted(filter(len, np.split(left[order], starts)), key=len, reverse=True)

    def game_lengths(self) -> Array:
        """The length of each game, in the order of the game's candidates rather than the grid's."""
        return self.lengths[self.grid.answer_of.argsort(kind="stable")]

    def to_strategy(self, game: Game) -> Strategy:
        names = np.array(game.rules.names, object)[self.grid.guess_of]
        rows = names.take(self.guesses[: self.lengths.max()].T, mode="clip").tolist()
        games = (row[:length] for row, length in zip(rows, self.lengths.tolist(), strict=True))
        return Strategy.trusted(game, {guesses[-1]: guesses for guesses in games})
