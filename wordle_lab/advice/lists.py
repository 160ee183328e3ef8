"""What a player knows and a game does not: famous lists, and words common or rude."""

from functools import cache

import numpy as np
import pandas as pd

from ..datasets import attribute_game, wordle_game
from ..datasets.usage import frequencies, is_offensive
from ..engine.ranking import rank_guesses
from ..game import Game

# By mode and turns. Alex Selby proved these, and `optimal_strategy` takes minutes to do it again.
BEST_OPENERS = {
    ("normal", 6): {"original": "salet", "nyt": "tarse", "wordlebot": "tarse"},
    ("hard", 6): {"original": "salet", "nyt": "salet", "wordlebot": "tarse"},
}


@cache
def bundled_games() -> dict[str, Game]:
    """The games that come with the package, by name, with the newest list first."""
    games = {name: wordle_game(name) for name in ("wordlebot", "nyt", "original")}
    return {**games, "champions": attribute_game("champions")}


def bundled_name(game: Game) -> str | None:
    """The name of the bundled game that has these very answers and guesses, if any.

    >>> bundled_name(wl.wordle_game("nyt", mode="hard")), bundled_name(wl.wordle_game(["aa"]))
    ('nyt', None)
    """
    names = {_identity(bundled): name for name, bundled in bundled_games().items()}
    return names.get(_identity(game)) if game.rules.weights is None else None


def _identity(game: Game) -> tuple[object, ...]:
    return game.rules.names, game.rules.answers.tobytes(), *game.rules.fingerprints().values()


def proven_opener(game: Game) -> str | None:
    """The opener that is known to be best, if this is a bundled game."""
    return BEST_OPENERS.get((game.mode, game.max_guesses or 0), {}).get(bundled_name(game) or "")


def is_off_list(game: Game) -> bool:
    """Whether no listed answer fits, so that the candidates are other allowed guesses."""
    return game.candidate_ids[0] not in game.rules.answers


def advisable(game: Game) -> list[str]:
    """The legal guesses that may be advised: no slur or obscenity, while another answer is left."""
    ids, offends = game.legal_ids, is_offensive(game.rules.names)
    is_needed = np.isin(ids, game.candidate_ids) & offends[game.candidate_ids].all()
    return game.rules.names_of(ids[is_needed | ~offends[ids]])


def preference(game: Game) -> "pd.Series[int]":
    """The legal guesses, each with its rank among equally good ones, in the order of that rank.

    A word that does not offend goes first; then a candidate, the heavier one, a word on the list of
    answers, and the one that is commoner in English.
    """
    ids, rules = game.legal_ids, game.rules
    chance = np.isin(ids, game.candidate_ids) * 1.0
    weight = chance if rules.weights is None else chance * rules.weights[ids]
    usage = frequencies(rules.names, "en")[ids] if rules.spells_names else 0.0
    familiarity = np.isin(ids, rules.answers) + usage
    order = np.lexsort((-familiarity, -weight, -chance, is_offensive(rules.names)[ids]))
    return pd.Series(range(len(ids)), pd.Index(rules.names_of(ids[order]), name="guess"))


def ranked(game: Game) -> pd.DataFrame:
    """`rank_guesses`, with common words before obscure ones that split the answers as well.

    >>> ranked(wl.wordle_game().after("leant", "--/++")).index[0]
    'thugs'
    """
    ranking = rank_guesses(game).reindex(preference(game).index)
    return ranking.sort_values("entropy", ascending=False, kind="stable")


def suggest(game: Game, n: int = 5) -> pd.DataFrame:
    """The `n` best guesses in this `game` by entropy, as rows of `rank_guesses`.

    Among equals a candidate goes first, then the heavier one, then the commoner word. On the last
    turn they are the likeliest answers, and after it there are none. If no listed answer fits, the
    most familiar words that do go first, since most of the others are too obscure to be the answer.
    No slur or obscenity is suggested, unless every answer that is left is one.

    >>> list(suggest(wl.wordle_game().after("leant", "--/++"), 2).index)
    ['thugs', 'thuds']
    """
    ranking, is_last = ranked(game), game.guesses_left == 1
    if is_last or is_off_list(game):
        ranking = ranking.loc[preference(game).index]
    can_help = ranking.is_candidate | ((ranking.outcomes > 1) & (not is_last))
    ranking = ranking[can_help & ranking.index.isin(advisable(game))]
    return ranking.head(0 if game.won or game.guesses_left == 0 else n)
