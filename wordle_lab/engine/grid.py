"""A position's whole table of feedback, laid out for speed."""

from collections.abc import Callable
from dataclasses import dataclass
from weakref import WeakKeyDictionary

import numpy as np

from ..errors import LabError
from ..game import MODES, Game
from ..runtime import Array, blocks, check_room, in_parallel, kernel
from .lanes import WIDTH
from .record import Record

NORMAL, HARD, CONSISTENT = range(len(MODES))
MAX_OUTCOMES = 2**16 - 1
SORTING_FACTS = 32


@dataclass(frozen=True)
class Grid(Record):
    """A row is a candidate, in the game's order; a column is a legal guess.

    No column has more outcomes than column 0, or than the first in its block of 64.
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


def grid_of(game: Game, check: Callable[[], None] = lambda: None, quiet: bool = False) -> Grid:
    """Built once, and kept as long as the game is. `check` is called often, and may raise."""
    game.check_open()
    if game not in _grids:
        _grids[game] = _build(game, check, None if quiet else "Scoring")
    return _grids[game]


def bytes_needed(grid: Grid) -> int:
    """What building it took. Memory that has been freed is not always given back."""
    return 2 * grid.codes.nbytes + grid.facts.nbytes + grid.holders.nbytes


def aligned(rows: int, columns: int, dtype: np.typing.DTypeLike) -> Array:
    """Zeros that start on a cache line, so that no load of lanes straddles two."""
    size = rows * columns * np.dtype(dtype).itemsize
    raw = np.zeros(size + WIDTH, np.uint8)
    start = -raw.ctypes.data % WIDTH
    return raw[start : start + size].view(dtype).reshape(rows, columns)


def _build(game: Game, check: Callable[[], None], label: str | None) -> Grid:
    targets, guesses = game.candidate_ids, game.legal_ids
    if game.mode == "consistent":
        targets = np.concatenate([targets, np.setdiff1d(guesses, targets)])
    short = min(len(targets), game.rules.most_outcomes or len(targets)) < 256
    # The table is filled by guess, then turned on its side.
    needed = 2 * len(targets) * len(guesses) * (1 if short else 2)
    what = f"A strategy for {len(targets):,} by {len(guesses):,} words"
    check_room(what, needed)
    by_guess = np.empty((len(guesses), len(targets)), np.uint8 if short else np.uint16)
    n_codes = np.empty(len(guesses), np.uint32)
    coder = game.rules.coder(targets)

    def fill(block: slice) -> None:
        check()
        raw = coder(guesses[block])
        _renumber(raw, np.empty(int(raw.max()) + 1, np.uint32), by_guess[block], n_codes[block])

    in_parallel(fill, blocks(guesses, len(targets)), label)
    if n_codes.max() > MAX_OUTCOMES:
        raise LabError(f"A guess has over {MAX_OUTCOMES:,} outcomes, too many for a strategy.")
    holders: list[Array] = []
    for has_fact in game.rules.facts(guesses, targets) if game.mode == "hard" else ():
        check()
        if not has_fact.all():
            holders.append(_bits(has_fact))
            check_room(what, needed + 2 * len(holders) * holders[0].nbytes)
    order = _column_order(n_codes, holders)
    # An odd number of cache lines a row spreads a column's cells over the whole cache.
    width = (-(-len(guesses) // WIDTH) | 1) * WIDTH
    codes = aligned(len(targets), width, np.uint8 if n_codes.max() < 256 else np.uint16)

    def turn(start: int) -> None:
        check()
        _turn(by_guess, order, start, min(start + 8 * WIDTH, len(order)), codes)

    in_parallel(turn, range(0, len(order), 8 * WIDTH))

    guess_of = guesses[order]
    column_of = np.argsort(order)[np.searchsorted(guesses, targets)]
    facts = np.zeros((len(guesses), -(-len(holders) // 64)), np.uint64)
    for fact, bits in enumerate(holders):
        has_fact = _unpack(bits)[order]
        holders[fact] = _bits(has_fact)
        facts[has_fact, fact // 64] |= np.uint64(1 << fact % 64)
    return Grid(
        codes=codes,
        n_codes=n_codes[order],
        guess_of=guess_of.astype(np.uint32),
        column_of=column_of.astype(np.uint32),
        facts=facts,
        holders=np.array(holders, np.uint64).reshape(len(holders), -(-len(guesses) // 64)),
        row_of=np.argsort(column_of).astype(np.uint32),
        mode=MODES.index(game.mode),
    )


def _column_order(n_codes: Array, holders: list[Array]) -> Array:
    """Most outcomes first; but in hard mode, only in the first block of lanes and within each.

    There, guesses that share the commonest facts are neighbours, so that those which a clue leaves
    legal lie in few blocks.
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


@kernel
def _turn(by_guess: Array, order: Array, first: int, last: int, codes: Array) -> None:
    """Copy columns first..last from the table that has a guess a row."""
    for start in range(first, last, WIDTH):
        guesses = order[start : min(start + WIDTH, last)]
        for row in range(len(codes)):
            cells = codes[row, start:]
            for i in range(len(guesses)):
                cells[i] = by_guess[np.uint64(guesses[i]), row]
