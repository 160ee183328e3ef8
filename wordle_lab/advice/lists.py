"""What a player knows and a game does not: the other lists, and the common words. Internal."""

from collections.abc import Sequence
from functools import cache

import numpy as np
import pandas as pd

from ..datasets import attribute_game, wordle_game
from ..datasets.usage import frequencies
from ..engine.ranking import rank_guesses
from ..errors import LabError
from ..game import Game
from ..rules.base import Clue, Rules
from ..support import Array

WORD_LISTS = ("wordlebot", "nyt", "original")  # newest first


@cache
def bundled_games() -> dict[str, Game]:
    """The games that come with the package, by name."""
    games = {name: wordle_game(name) for name in WORD_LISTS}
    return {**games, "champions": attribute_game("champions")}


def bundled_name(game: Game) -> str | None:
    """The name of the bundled game that has these very answers and guesses, if any.

    >>> bundled_name(wl.wordle_game("nyt", mode="hard")), bundled_name(wl.wordle_game(["aa"]))
    ('nyt', None)
    """
    alike = (name for name, bundled in bundled_games().items() if _same(game.rules, bundled.rules))
    return next(alike, None)


def _same(ours: Rules, theirs: Rules) -> bool:
    lists = ours.names == theirs.names and np.array_equal(ours.answers, theirs.answers)
    return lists and ours.weights is None and ours.fingerprints() == theirs.fingerprints()


def other_list(game: Game, guess: str, clues: Sequence[Clue] = ()) -> str:
    """A sentence naming a bundled list that allows a guess and has a word to fit the clues.

    It is empty if there is none, or if this game's answers are mostly not that list's words.

    >>> other_list(wl.wordle_game("original"), "queso")
    ' The bundled list "wordlebot" has QUESO: try that list.'
    """
    ours, needed = game.rules, {guess, *(clue.guess for clue in clues)}
    for name in WORD_LISTS if ours.spells_names else ():
        theirs = bundled_games()[name].rules
        shared = sum(ours.names[i] in theirs.index for i in ours.answers)
        if 2 * shared > len(ours.answers) and needed <= theirs.index.keys():
            words = np.arange(len(theirs.names)) if clues else np.array([theirs.index[guess]])
            if len(fitting := theirs.fitting(clues, words)):
                word = theirs.names[fitting[_familiarity(theirs, fitting).argmax()]]
                return f' The bundled list "{name}" has {theirs.label(word)}: try that list.'
    return ""


def find(game: Game, text: str) -> str:
    """The game's spelling of what a player typed, or an error that a player can act on."""
    try:
        return game.rules.find(text)
    except LabError as error:
        raise LabError(f"{error}{other_list(game, game.rules.normalise(str(text)))}") from None


def preference(game: Game) -> "pd.Series[int]":
    """Each legal guess's rank among equally good ones: a candidate, the heavier, the commoner."""
    ids, rules = game.legal_ids, game.rules
    chance = np.isin(ids, game.candidate_ids) * 1.0
    weight = chance if rules.weights is None else chance * rules.weights[ids]
    order = np.lexsort((-_familiarity(rules, ids), -weight, -chance))
    return pd.Series(order.argsort(), pd.Index(game.legal_guesses))


def ranked(game: Game) -> pd.DataFrame:
    """`rank_guesses`, with common words before obscure ones that split the answers as well.

    >>> ranked(wl.wordle_game().after("leant", "--/++")).index[0]
    'thugs'
    """
    ranking = rank_guesses(game)
    return ranking.take(np.lexsort((preference(game).reindex(ranking.index), -ranking.entropy)))


def _familiarity(rules: Rules, ids: Array) -> Array:
    """1 for being on the list of answers, plus a word's share of English text."""
    listed: Array = np.isin(ids, rules.answers) * 1.0
    return listed + frequencies(rules.names, "en")[ids] if rules.spells_names else listed
