"""A position's whole table of feedback, laid out for speed."""

from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from ..errors import LabError
from ..game import MODES, Game
from ..rules.wordle import WordRules
from ..runtime import Array, blocks, in_parallel, kernel, memory_cap
from .lanes import WIDTH

NORMAL, HARD, CONSISTENT = range(len(MODES))
MAX_OUTCOMES = 2**16 - 1


class Grid(NamedTuple):
    """A row is a candidate, in the game's order; a column is a legal guess, most outcomes first.

    In consistent mode the other guesses follow as rows too, to tell which of them fit a clue.
    """

    codes: Array  # [row, column]; each column counts its outcomes from 0
    n_codes: Array  # by column
    guess_of: Array  # by column: an index into the names, so in alphabetical order
    column_of: Array  # by row
    facts: Array  # hard mode: [column, word], a bit for each fact that the guess has
    holders: Array  # hard mode: [fact, word], a bit for each column that has it
    row_of: Array  # consistent mode: by column
    mode: int


_grids: WeakKeyDictionary[Game, Grid] = WeakKeyDictionary()


def grid_of(game: Game) -> Grid:
    """Built once, and kept as long as the game is."""
    if game.won:
        raise LabError(f"The game was won with {game.clues[-1].guess!r}; nothing is left to play.")
    if game not in _grids:
        _grids[game] = _build(game)
    return _grids[game]


def aligned(rows: int, columns: int, dtype: np.typing.DTypeLike) -> Array:
    """Zeros that start on a cache line, so that no load of lanes straddles two."""
    size = rows * columns * np.dtype(dtype).itemsize
    raw = np.zeros(size + WIDTH, np.uint8)
    start = -raw.ctypes.data % WIDTH
    return raw[start : start + size].view(dtype).reshape(rows, columns)


def _check_room(rows: int, columns: int, cell_bytes: int) -> None:
    needed = 2 * rows * columns * cell_bytes  # it is filled by guess, then turned on its side
    if needed > memory_cap():
        raise LabError(
            f"A strategy for {rows:,} by {columns:,} words needs {needed / 1e6:,.0f} MB, over the "
            f"cap of {memory_cap() / 1e6:,.0f} MB. Raise WORDLE_LAB_MEMORY_MB, or use fewer words."
        )


def _build(game: Game) -> Grid:
    targets, guesses = game.candidate_ids, game.legal_ids
    if game.mode == "consistent":
        targets = np.concatenate([targets, np.setdiff1d(guesses, targets)])
    # Only short words are sure to have few enough outcomes for one byte.
    short = len(targets) < 256 or (isinstance(game.rules, WordRules) and game.rules.length <= 5)
    _check_room(len(targets), len(guesses), 1 if short else 2)
    by_guess = np.empty((len(guesses), len(targets)), np.uint8 if short else np.uint16)
    n_codes = np.empty(len(guesses), np.uint32)
    coder = game.rules.coder(targets)

    def fill(block: slice) -> None:
        raw = coder(guesses[block])
        _renumber(raw, np.empty(int(raw.max()) + 1, np.uint32), by_guess[block], n_codes[block])

    in_parallel(fill, blocks(guesses, len(targets)), "Scoring")
    if n_codes.max() > MAX_OUTCOMES:
        raise LabError(f"A guess has over {MAX_OUTCOMES:,} outcomes, too many for a strategy.")
    order = np.argsort(-n_codes.astype(int), kind="stable")
    # An odd number of cache lines a row spreads a column's cells over the whole cache.
    width = (-(-len(guesses) // WIDTH) | 1) * WIDTH
    codes = aligned(len(targets), width, np.uint8 if n_codes.max() < 256 else np.uint16)
    in_parallel(
        lambda start: _turn(by_guess, order, start, min(start + 8 * WIDTH, len(order)), codes),
        range(0, len(order), 8 * WIDTH),
    )

    guess_of = guesses[order]
    column_of = np.argsort(order)[np.searchsorted(guesses, targets)]
    facts = np.zeros((0, len(guesses)), bool)
    if game.mode == "hard" and isinstance(game.rules, WordRules):
        facts = game.rules.facts(guess_of)
        facts = facts[facts[:, column_of].any(axis=1) & ~facts.all(axis=1)]
    return Grid(
        codes=codes,
        n_codes=n_codes[order],
        guess_of=guess_of.astype(np.uint32),
        column_of=column_of.astype(np.uint32),
        facts=_bits(facts.T),
        holders=_bits(facts),
        row_of=np.argsort(column_of).astype(np.uint32),
        mode=MODES.index(game.mode),
    )


def _bits(table: Array) -> Array:
    padded = np.zeros((len(table), -(-table.shape[1] // 64) * 64), bool)
    padded[:, : table.shape[1]] = table
    return np.packbits(padded, axis=1, bitorder="little").view(np.uint64)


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


@kernel
def _turn(by_guess: Array, order: Array, first: int, last: int, codes: Array) -> None:
    """Copy columns first..last from the table that has a guess a row."""
    for start in range(first, last, WIDTH):
        guesses = order[start : min(start + WIDTH, last)]
        for row in range(len(codes)):
            cells = codes[row, start:]
            for i in range(len(guesses)):
                cells[i] = by_guess[np.uint64(guesses[i]), row]
