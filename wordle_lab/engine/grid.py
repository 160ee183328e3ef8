"""A position's whole table of feedback, laid out for speed."""

from collections.abc import Callable
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np

from ..errors import LabError
from ..game import MODES, Game
from ..players import tie_order
from ..support import Array
from ..support.settings import check_room
from ..support.threads import in_parallel
from .lanes import WIDTH
from .record import Record
from .runtime import i64, kernel
from .spelling import fast_coder
from .tables import blocks

NORMAL, HARD, CONSISTENT = range(len(MODES))
MAX_OUTCOMES = 2**16 - 1
SORTING_FACTS = 32  # in hard mode, so many of the commonest facts decide the order of the columns

Check = Callable[[], None]  # it is called often during long work, and may raise to stop it


class Grid(Record):
    """The table of feedback, with a row for each candidate and a column for each legal guess.

    The rows follow the tie rule, so they run from the heaviest answer to the lightest. In
    consistent mode the other guesses follow as rows too, to tell which of them fit a clue.
    `weights` are by row, and are zeros if the answers have none.
    No column has more outcomes than column 0, or than the first in its block of 64.

    Hard mode is held as *facts*, such as "has an E" or "ends in Y". A guess reveals the facts that
    it shares with the answer, and later guesses must have all that have been revealed.
    """

    def __init__(self, game: Game, check: Check, label: str | None) -> None:
        guesses, preferred = game.legal_ids, tie_order(game)
        self.mode, self.n_answers = MODES.index(game.mode), len(game.candidate_ids)
        targets = guesses[preferred[: None if self.mode == CONSISTENT else self.n_answers]]
        self.answer_of = ids = targets[: self.n_answers]  # by row: an index into the names
        self.weights = np.zeros(len(ids)) if game.rules.weights is None else game.rules.weights[ids]
        by_guess, n_codes, holders = _score(game, targets, check, label)
        order = _column_order(n_codes, holders)
        # [row, column]: the feedback. Each column numbers its outcomes from 0.
        self.codes = _transposed(by_guess, order, np.min_scalar_type(n_codes.max()), check)
        self.n_codes = n_codes[order]  # by column: how many outcomes it has
        self.guess_of = guesses[order].astype(np.uint32)  # by column: an index into the names
        self.preferred = np.argsort(order)[preferred].astype(np.uint32)  # columns, by the tie rule
        self.column_of = self.preferred[: len(targets)]  # by row: the same name as a guess
        self.row_of = np.argsort(self.column_of).astype(np.uint32)  # by column, in consistent mode
        # [column, word] has a bit for each fact of a guess, and [fact, word] one for each guess.
        self.facts = np.zeros((len(guesses), -(-len(holders) // 64)), np.uint64)
        self.holders = np.empty((len(holders), -(-len(guesses) // 64)), np.uint64)
        for fact, bits in enumerate(holders):
            has_fact = _unpack(bits)[order]
            self.holders[fact] = _bits(has_fact)
            self.facts[has_fact, fact // 64] |= np.uint64(1 << fact % 64)

    def tie_rank(self, answers: Array, guess: int) -> int:
        """A guess's place in `tie_order` when these answers are left. The lowest wins a tie."""
        for i in range(len(answers)):
            if self.column_of[answers[i]] == guess:
                return i
        return len(answers) + i64(self.guess_of[guess])

    def bytes_needed(self) -> int:
        """What building it took. Memory that has been freed is not always given back."""
        return 2 * self.codes.nbytes + self.facts.nbytes + self.holders.nbytes


_grids: WeakKeyDictionary[Game, Grid] = WeakKeyDictionary()


def grid_of(game: Game, check: Check = lambda: None, quiet: bool = False) -> Grid:
    """A position's grid, which is built once and kept as long as the position is."""
    game.check_open()
    if game not in _grids:
        _grids[game] = Grid(game, check, None if quiet else "Scoring")
    return _grids[game]


def aligned(rows: int, columns: int, dtype: np.typing.DTypeLike) -> Array:
    """Zeros that start on a cache line, so that no load of lanes straddles two."""
    size = rows * columns * np.dtype(dtype).itemsize
    raw = np.zeros(size + WIDTH, np.uint8)
    start = -raw.ctypes.data % WIDTH
    return raw[start : start + size].view(dtype).reshape(rows, columns)


def check_strategy_room(game: Game, n_targets: int = 0, extra: int = 0) -> "np.dtype[Any]":
    """The type of the grid's cells; an error if it, its transpose and `extra` bytes cannot fit."""
    rows, columns = n_targets or len(game.candidate_ids), len(game.legal_ids)
    cell = np.dtype("u1" if min(rows, game.rules.most_outcomes or rows) < 256 else "u2")
    needed = 2 * rows * columns * cell.itemsize + extra
    check_room(f"A strategy for {rows:,} by {columns:,} words", needed)
    return cell


def _score(
    game: Game, targets: Array, check: Check, label: str | None
) -> tuple[Array, Array, list[Array]]:
    """The feedback with a row a guess, each guess's number of outcomes, and each fact's guesses."""
    guesses = game.legal_ids
    by_guess = np.empty((len(guesses), len(targets)), check_strategy_room(game, len(targets)))
    n_codes, coder = np.empty(len(guesses), np.uint32), fast_coder(game.rules, targets)

    def fill(block: slice) -> None:
        check()
        raw = coder(guesses[block])
        _renumber(raw, np.empty(int(raw.max()) + 1, np.uint32), by_guess[block], n_codes[block])

    in_parallel(fill, blocks(len(guesses), len(targets), game.rules.cells_at_once), label)
    if n_codes.max() > MAX_OUTCOMES:
        raise LabError(f"A guess has over {MAX_OUTCOMES:,} outcomes, too many for a strategy.")
    holders: list[Array] = []
    for has_fact in game.rules.facts(guesses, targets) if game.mode == "hard" else ():
        check()
        if not has_fact.all():
            holders.append(_bits(has_fact))
            check_strategy_room(game, len(targets), 2 * len(holders) * holders[0].nbytes)
    return by_guess, n_codes, holders


def _transposed(by_guess: Array, order: Array, dtype: np.typing.DTypeLike, check: Check) -> Array:
    """The table with a column a guess, in this order."""
    # An odd number of cache lines a row spreads a column's cells over the whole cache.
    codes = aligned(by_guess.shape[1], (-(-len(order) // WIDTH) | 1) * WIDTH, dtype)

    def copy(first: int) -> None:
        check()
        guesses = order[first : first + WIDTH]
        codes[:, first : first + len(guesses)] = by_guess[guesses].T

    in_parallel(copy, range(0, len(order), WIDTH))
    return codes


def _column_order(n_codes: Array, holders: list[Array]) -> Array:
    """The order of the grid's columns: the guesses with the most outcomes come first.

    In hard mode that holds only for the first block of 64, and within each block. Otherwise guesses
    that share the commonest facts are neighbours, so those that a clue leaves lie in few blocks.
    """
    fewness = -n_codes.astype(int)
    order = np.argsort(fewness, kind="stable")
    if not holders:
        return order
    commonest = sorted(holders, key=lambda bits: -_unpack(bits).sum())[:SORTING_FACTS]
    rest = order[WIDTH:]
    # A Gray code: from one group of guesses to the next, only one fact changes.
    keys = np.logical_xor.accumulate([~_unpack(bits)[rest] for bits in commonest])
    rest[:] = rest[np.lexsort(keys[::-1])]
    return order[np.lexsort((fewness[order], np.arange(len(order)) // WIDTH))]


def _unpack(bits: Array) -> Array:
    return np.unpackbits(bits.view(np.uint8), bitorder="little").view(bool)


def _bits(row: Array) -> Array:
    return np.packbits(np.pad(row, (0, -len(row) % 64)), bitorder="little").view(np.uint64)


@kernel
def _renumber(raw: Array, labels: Array, codes: Array, n_codes: Array) -> None:
    """Number each guess's outcomes 0, 1, 2... with no gaps."""
    for guess in range(len(raw)):
        before, after = raw[guess], codes[guess]
        labels[:] = 0
        for i in range(len(before)):
            labels[before[i]] = 1
        k = 0
        for code in range(len(labels)):
            labels[code], k = k, k + labels[code]
        n_codes[guess] = k
        for i in range(len(before)):
            after[i] = labels[before[i]]
