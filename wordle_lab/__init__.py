"""Study guessing games: a game is a table of feedback, and everything here works on any game."""

from .datasets import load_table, load_words
from .distance import match_distance, rank_by_match_distance
from .entropy import list_outcomes, rank_guesses
from .errors import LabError, NoAnswerFits, Undecided, Unwinnable
from .game import Board, Game, attribute_game, custom_game, wordle_game
from .greedy import greedy_strategy
from .letters import letter_counts, position_counts
from .openers import compare_openers
from .review import review_game
from .scoring import Feedback, score
from .search import can_win, optimal_strategy
from .strategy import Strategy, load_strategy
from .words import Words

__all__ = [
    "Board",
    "Feedback",
    "Game",
    "LabError",
    "NoAnswerFits",
    "Strategy",
    "Undecided",
    "Unwinnable",
    "Words",
    "attribute_game",
    "can_win",
    "compare_openers",
    "custom_game",
    "greedy_strategy",
    "letter_counts",
    "list_outcomes",
    "load_strategy",
    "load_table",
    "load_words",
    "match_distance",
    "optimal_strategy",
    "position_counts",
    "rank_by_match_distance",
    "rank_guesses",
    "review_game",
    "score",
    "wordle_game",
]
