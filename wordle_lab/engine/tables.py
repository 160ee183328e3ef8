"""A position's table of feedback, and the sizes of the outcomes in each of its rows."""

from collections.abc import Callable

import numpy as np

from ..game import Game, check_game
from ..support import Array, Result
from ..support.settings import check_room
from ..support.threads import in_parallel
from .spelling import fast_coder
from .tally import sorted_outcomes

SMALL_TABLE = 2**20  # cells. A player asks for thousands of these, and threads are slow to start.


def feedback_matrix(game: Game) -> Array:
    """The table of feedback in the position `game`: a row a legal guess, a column a candidate.

    Both are in alphabetical order. Two cells of a row are equal when their feedback is.

    >>> wl.feedback_matrix(wl.wordle_game(["bat", "cat", "hat"], ["ash"]))
    array([[ 1,  1, 10],
           [26, 24, 24],
           [24, 26, 24],
           [24, 24, 26]], dtype=uint8)
    """
    check_game(game)
    _check_room(game, len(game.candidate_ids), 2)
    return np.concatenate(map_rows(game, game.candidate_ids, lambda codes: codes))


def outcome_sizes(game: Game, weighted: bool = False) -> Array:
    """How many answers each legal guess leaves in each outcome: largest first, then zeros.

    There is a row for each legal guess in the position `game`, in alphabetical order. With
    `weighted`, the cells are the same outcomes' total weights, if the answers have weights.

    >>> wl.outcome_sizes(wl.wordle_game(["bat", "cat", "hat"], ["bch"]))
    array([[2, 1, 0],
           [1, 1, 1],
           [2, 1, 0],
           [2, 1, 0]])
    """
    return sizes_and_weights(game, weighted)[1]


def sizes_and_weights(game: Game, weighted: bool) -> tuple[Array, Array]:
    """Both kinds of `outcome_sizes` at once."""
    check_game(game)
    answers = game.candidate_ids
    weights = game.rules.weights[answers] if weighted and game.rules.weights is not None else None

    def tabulate(codes: Array) -> Array:
        part = sorted_outcomes(codes, weights)
        _check_room(game, part.shape[1], 16 * len(part))
        return part

    table, *others = parts = map_rows(game, answers, tabulate)
    if others:
        most = max(part.shape[1] for part in parts)
        table = np.dstack([np.pad(p, [(0, 0), (0, most - p.shape[1]), (0, 0)]) for p in parts])
    return table[0].T.astype(np.int64, copy=False), table[-1].T


def map_rows(game: Game, answers: Array, job: Callable[[Array], Result]) -> list[Result]:
    """`job` of each block of rows of the table of feedback, which is never held whole."""
    coder, guesses = fast_coder(game.rules, answers), game.legal_ids
    if len(guesses) * len(answers) <= SMALL_TABLE:
        return [job(coder(guesses))]
    parts = blocks(len(guesses), len(answers), game.rules.cells_at_once)
    return in_parallel(lambda block: job(coder(guesses[block])), parts, "Scoring")


def _check_room(game: Game, width: int, cell_bytes: int) -> None:
    rows = len(game.legal_ids)
    check_room(f"A table of {rows:,} by {width:,}", rows * width * cell_bytes)


def blocks(n_rows: int, width: int, cells: int) -> list[slice]:
    """Slices of a table's rows, each with about so many cells."""
    step = max(1, cells // max(width, 1))
    return [slice(start, start + step) for start in range(0, n_rows, step)]
