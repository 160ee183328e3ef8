"""Strategies that always play the guess that looks best one move ahead."""

import threading
from collections.abc import Sequence
from functools import partial
from weakref import WeakSet

import numpy as np

from ...entropy import Measure
from ...errors import option
from ...game import Game
from ...players import LONGEST_GAME, Opener, check_openers, too_long
from ...strategy import Strategy
from ...strategy.playing import play_out
from ...support import Array
from ...support.notices import announce
from ...support.threads import in_parallel
from ..grid import grid_of
from ..ranking import NAMED_MEASURES, check_measure, greedy_player
from ..runtime import i64, kernel
from ..scan import Scanner
from ..trees import Plays, columns_of
from ..walk import follow
from .choice import Chooser, SquaresChooser

BEST = -1  # in place of a guess: choose the best


@kernel
def _play(chooser: Chooser, plays: Plays, level: int, answers: Array, guess: int) -> None:
    """Play this guess, and then the best one in each position, until every answer is found."""
    walk = chooser.walk
    if chooser.stop[0] or level >= LONGEST_GAME:
        return
    if guess == BEST:  # of one or two answers, the first is best by every measure
        first = i64(walk.grid.column_of[answers[0]])
        guess = first if len(answers) <= 2 else chooser.choose(level, answers)
    plays.record(level, answers, guess)
    for outcome in range(walk.split(level, answers, guess)):
        _play(chooser, plays, level + 1, walk.enter(level, guess, outcome), i64(BEST))


class CompiledGreedy:
    """Greedy play of one game by a built-in measure, from any number of threads."""

    def __init__(self, game: Game, by: str) -> None:
        self.game, self.measure, self.grid = game, NAMED_MEASURES.index(by), grid_of(game)
        self.kind = SquaresChooser if by == "expected_left" and game.weights is None else Chooser
        self.stop = np.zeros(1, np.int64)
        self._threads = threading.local()
        # Compile now, on trivial input, on the thread that hears Ctrl-C.
        self.play_on(Plays(self.grid, 1), 0, np.zeros(1, np.uint32))

    def cancel(self) -> None:
        """Stop all play, on every thread."""
        self.stop[0] = 1

    def play_on(self, plays: Plays, level: int, answers: Array, guess: int = BEST) -> None:
        """Finish the games of some answers, which have had the same clues up to this level."""
        if not hasattr(self._threads, "chooser"):
            walk = Scanner(self.grid, LONGEST_GAME)
            self._threads.chooser = self.kind(walk, self.measure, self.stop)
        chooser = self._threads.chooser
        follow(chooser.walk, plays.guesses[:level, answers[0]].copy(), int(answers[0]))
        _play(chooser, plays, level, answers, guess)

    def lengths(self, opener: str) -> Array:
        """How long each game lasts from this opener. Only the calling thread does the work."""
        if not hasattr(self._threads, "plays"):  # fresh memory for each opener would be slow
            self._threads.plays = Plays(self.grid, LONGEST_GAME)
        plays, answers = self._threads.plays, np.arange(self.grid.n_answers, dtype=np.uint32)
        plays.lengths[:] = 0
        self.play_on(plays, 0, answers, *columns_of(self.game, self.grid, [opener]))
        return _finished(plays).game_lengths()

    def strategy(self, openers: Sequence[str]) -> Strategy:
        """The whole strategy from these openers, played on every core."""
        plays = Plays(self.grid, LONGEST_GAME, columns_of(self.game, self.grid, openers))
        play_on = partial(self.play_on, plays, len(openers))
        in_parallel(play_on, plays.branches(len(openers)), "Playing", self.cancel)
        return _finished(plays).to_strategy(self.game)


def _finished(plays: Plays) -> Plays:
    if not plays.lengths.all():
        raise too_long()
    return plays


_advised: WeakSet[object] = WeakSet()


def advise_on_weights(game: Game, by: str | Measure) -> str | None:
    """The notice that entropy plays weighted answers poorly, if it applies.

    It is announced only once for a game and all its positions.
    """
    if game.weights is None or game.weights.nunique() == 1 or check_measure(by) != "entropy":
        return None
    notice = (
        "These answers have weights, and entropy ignores the chance of winning at once. "
        f"{option('by', 'quick_wins')} usually gives a lower weighted mean."
    )
    if game.rules not in _advised:
        _advised.add(game.rules)
        announce(notice)
    return notice


def greedy_strategy(game: Game, opener: Opener = None, by: str | Measure = "entropy") -> Strategy:
    """Play the opener (or several, in turn), then always the best legal guess by one measure.

    `game` is the position to play from, and `opener` a guess, a list of guesses or None. `by` is
    "entropy", "expected_left", "worst_case", "outcomes", "quick_wins", or a function, as in
    `rank_guesses`, whose tie rule this shares. For answers with weights, "quick_wins" usually has
    the lowest mean, though it may lose more of the rare answers.

    >>> strategy = wl.greedy_strategy(wl.wordle_game(mode="hard"), "plaid", by="expected_left")
    >>> strategy.total, strategy.play("vaunt")
    (8380, ['plaid', 'cater', 'tangy', 'haunt', 'jaunt', 'vaunt'])
    """
    openers, by = check_openers(game, opener), check_measure(by)
    if callable(by):
        return play_out(game, greedy_player(by), openers)
    advise_on_weights(game, by)
    return CompiledGreedy(game, by).strategy(openers)
