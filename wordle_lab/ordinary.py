"""A simulated ordinary player, and how hard it finds each answer.

The player knows every answer and every other guess that is at all familiar, but it does not know
which of those words are answers. On every turn, the first included, it draws one of its words that
fits all the clues. A word's chance is in proportion to its *appeal*, which grows with how often
the word is used and with how much it reveals as an opener, since people reach for familiar words
made of common letters:

    appeal = uses ** POWER * PER_BIT ** bits

Here `bits` is the word's entropy against all the words that the player knows. The two constants
were chosen on people's Wordle scores of 2022, and notebook 12 judges them on those of 2023.
"""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, TypeAlias

import numpy as np
import pandas as pd

from .datasets.usage import frequencies
from .engine.tables import feedback_matrix, outcome_sizes
from .entropy import entropy
from .errors import LabError, check_whole, option
from .game import Game, check_game
from .players import LONGEST_GAME, Opener, check_openers, too_long
from .rules.base import Rules
from .support import Array
from .support.notices import announce, progress
from .support.settings import check_room
from .words import check_weight

Familiarity: TypeAlias = "str | Mapping[Any, float] | pd.Series[Any] | None"

POWER = 0.3
PER_BIT = 16


def difficulty(
    game: Game, familiarity: Familiarity = None, runs: int = 100, seed: int = 0
) -> pd.DataFrame:
    """How hard each answer is for a simulated ordinary player, hardest first.

    The player does not know which of its words are answers. It always draws one that fits the
    clues, and prefers those that are familiar and that make informative openers. A word that fits
    is legal in every mode, so the mode makes no difference to the result.

    `game` is any game, at any position. `familiarity` says how well known each word is: it is the
    code of a language in the wordfreq package, such as "en", or a dict of counts on any scale.
    Without it the game's weights are used, or else every legal guess is equally familiar. A guess
    with no count is unknown to the player, and an answer with none counts as the rarest known word.
    `runs` is how many games are played for each answer; with 100, an answer's mean has a standard
    error of about 0.1. `seed` fixes the draws, on any number of threads.

    The columns are `mean_guesses`, for which a lost game is played to its end; `loss_rate`, the
    share of games that pass the game's limit; and `within_1`, `within_2` and so on, the share won
    within that many guesses.

    Trust the order of the answers more than the spread. On five-letter English Wordle, with "en",
    the player's average matches real people's, and so does its order (r = 0.83). But it exaggerates
    the differences: a gap of one guess between two answers is a little over half a guess for people
    (notebook 12 fits a slope of 0.58), and in the worst traps it loses about twice as often as they
    do. Without "en" it takes about half a guess more than they do. It is not validated for other
    languages, lengths or tables, or for people who play in hard mode.

    The table of every guess against every known word must fit under WORDLE_LAB_MEMORY_MB, which by
    default allows about 27,000 words. A longer list is refused before any game is played.

    >>> game = wl.wordle_game(["batch", "catch", "hatch", "match"], max_guesses=3)
    >>> table = wl.difficulty(game, "en", runs=1000)
    >>> table.index[0], list(table.columns[:4])
    ('hatch', ['mean_guesses', 'loss_rate', 'within_1', 'within_2'])
    """
    lengths = OrdinaryPlayer(game, familiarity, seed).lengths(runs)
    limit = lengths.max().max() if game.guesses_left is None else game.guesses_left
    table = {"mean_guesses": lengths.mean(), "loss_rate": (lengths > limit).mean()}
    for n in range(1, max(lengths.max().max(), min(limit, LONGEST_GAME)) + 1):
        table[f"within_{n}"] = (lengths <= n).mean()
    return pd.DataFrame(table).sort_values("mean_guesses", ascending=False, kind="stable")


class OrdinaryPlayer:
    """The player behind `difficulty`, with the same `game`, `familiarity` and `seed`.

    Call it on a position to draw a guess, as `play_games` does. `lengths` plays the same kind of
    games far faster. `power` and `per_bit` may be changed, to try other constants.

    >>> game = wl.wordle_game(["batch", "catch", "hatch", "match"])
    >>> player = OrdinaryPlayer(game, "en")
    >>> player(game.after("catch", "-++++")) in ["batch", "hatch", "match"]
    True
    >>> player.lengths(runs=3, opener="catch")["catch"].tolist()
    [1, 1, 1]
    """

    power: float = POWER
    per_bit: float = PER_BIT

    def __init__(self, game: Game, familiarity: Familiarity = None, seed: int = 0) -> None:
        check_game(game)
        check_whole("seed", seed, 0)
        self.game, self.random = game, np.random.default_rng(seed)
        uses = _uses(game.rules, familiarity)
        # The words that the player knows, as indexes into rules.names. The other arrays follow it.
        self.known = np.union1d(game.rules.answers, np.flatnonzero(uses))
        self.uses = np.maximum(uses[self.known], uses[uses > 0].min())
        among_known = replace(game, candidate_ids=self.known, legal_ids=self.known)
        # The feedback for [any guess, known word]. It comes first, to refuse a long list at once.
        self._table = feedback_matrix(replace(among_known, legal_ids=np.arange(len(uses))))
        self.bits = entropy(outcome_sizes(among_known))

    def __call__(self, position: Game) -> str:
        return str(self.game.rules.names[self.known[self._shuffled(self._fitting(position))[0]]])

    def lengths(self, runs: int = 100, opener: Opener = None) -> pd.DataFrame:
        """Each game's length, with a row for each of the `runs` and a column for each answer.

        `opener` is a guess, or a list of guesses, to play before the player takes over. The games
        of one run share their draws, so take a standard error from the means of the rows.
        """
        game = self.game
        check_whole("runs", runs)
        check_room(f"A table of {runs:,} runs", 4 * runs * len(game.candidate_ids))
        openers = [game.rules.index[guess] for guess in check_openers(game, opener)]
        fitting, answers = self._fitting(game), self.known.searchsorted(game.candidate_ids)
        lengths = np.empty((runs, len(answers)), np.int16)
        with progress("Playing", runs) as bar:
            for run in range(runs):
                lengths[run] = self._play_all(self._shuffled(fitting), openers)[answers]
                bar.update()
        return pd.DataFrame(lengths, columns=pd.Index(game.candidates, name="answer"))

    def _fitting(self, position: Game) -> Array:
        return self.known.searchsorted(position.rules.fitting(position.clues, self.known))

    def _shuffled(self, words: Array) -> Array:
        """The words in the order in which they come up, if drawn by appeal and not put back."""
        # Sorting by the logarithm of the appeal plus Gumbel noise makes all those draws at once.
        log_appeal = self.power * np.log(self.uses[words]) + self.bits[words] * np.log(self.per_bit)
        return words.take(np.argsort(-log_appeal - self.random.gumbel(size=len(words))))

    def _play_all(self, words: Array, openers: list[int]) -> Array:
        """One run: how many guesses each of these shuffled words takes, if it is the answer.

        Taking the first word in the shuffle that fits is the same as drawing afresh from the words
        that fit. So one shuffle serves every game, and all of them can advance a turn together.
        """
        lengths = np.zeros(len(self.known), np.int16)
        piles = np.zeros(len(words), np.int64)  # equal for words that have had the same clues
        for turn in range(LONGEST_GAME):
            _, firsts, piles = np.unique(piles, return_index=True, return_inverse=True)
            guesses = openers[turn] if turn < len(openers) else self.known[words[firsts]][piles]
            piles += len(firsts) * self._table[guesses, words].astype(np.int64)
            won = self.known[words] == guesses
            lengths[words[won]] = turn + 1
            words, piles = words[~won], piles[~won]
            if not len(words):
                return lengths
        raise too_long()


def _uses(rules: Rules, familiarity: Familiarity) -> Array:
    """How often each of the game's names is used, on any scale; zero if it has no count."""
    if familiarity is None:
        return np.ones(len(rules.names)) if rules.weights is None else rules.weights
    uses = np.zeros(len(rules.names))
    if isinstance(familiarity, str):
        uses[:] = frequencies(rules.names, familiarity, rules.tiling)
    elif isinstance(familiarity, Mapping | pd.Series):
        for word, count in familiarity.items():
            if (name := rules.normalise(str(word))) in rules.index:
                uses[rules.index[name]] += check_weight(name, count)
    else:
        raise LabError(f"Give {option('familiarity')} a language, as 'en', or a dict of counts.")
    n_counted, n = np.count_nonzero(uses[rules.answers]), len(rules.answers)
    if n_counted < n / 2:
        problem = f"{option('familiarity')} has a count for {n_counted:,} of the {n:,} answers."
        if not uses.any():
            raise LabError(f"{problem} Check its language and spelling, or leave it out.")
        announce(f"Note: {problem} The others count as rare.")
    return uses
