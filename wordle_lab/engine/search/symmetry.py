"""Guesses that are the same but for their names, of which only one needs to be tried.

A *symmetry* is a renaming of the rows and columns that leaves the game as it was. The simplest
swaps two *duplicates*: answers that no guess tells apart, such as identical rows of a table. They
must be guessed one by one, and a search that tried every order would visit 2**n positions.

Other symmetries serve only for the opener: 1123 and 4546 are alike in Mastermind. They are guessed
from the table by *colour refinement*, the usual test of whether two graphs are alike: each row and
column gets a hash, its colour, from the colours around it. Each guess is then checked against the
table cell by cell, so a symmetry that is missed costs only time.
"""

import numpy as np

from ...support import Array
from ..grid import HARD, Check, Grid
from ..runtime import i64, kernel
from ..subroutines import inline, subroutine
from ..walk import Walk
from .memo import U, mix

TRIES = 6  # two or three random symmetries generate nearly any group
STEPS = 8  # rows singled out in each try; any that are still alike are taken in random order


def find_duplicates(grid: Grid) -> Array:
    """By column, a label for answers that can swap names without changing the game, or else 0."""
    labels, first = np.zeros(len(grid.guess_of), np.uint32), grid.codes[: grid.n_answers, 0]
    buffers = np.arange(len(grid.codes)), np.empty(grid.n_codes[0], np.int64)
    # Duplicates get the same feedback from the first column. If that column is itself one of
    # them it goes unlabelled, which costs the search only a little time.
    rows = np.argsort(first, kind="stable")
    ends = np.searchsorted(first[rows], first[rows], "right")
    _label_duplicates(grid, rows, ends, labels, *buffers)
    return labels


@kernel
def _label_duplicates(
    grid: Grid, rows: Array, ends: Array, labels: Array, row_map: Array, scratch: Array
) -> None:
    """Label each row's duplicates, looking among the rows that follow it, up to its end."""
    for i, a in enumerate(rows):
        own = i64(grid.column_of[a])
        for b in rows[i + 1 : 0 if labels[own] else ends[i]]:
            other = i64(grid.column_of[b])
            for column in range(len(grid.guess_of)):
                if grid.codes[a, column] != grid.codes[b, column] and column not in (own, other):
                    break
            else:
                row_map[a], row_map[b] = b, a
                if _splits_alike(grid, own, other, row_map, scratch):
                    labels[own] = labels[other] = own + 1
                row_map[a], row_map[b] = a, b


@kernel
def _splits_alike(grid: Grid, guess: int, other: int, row_map: Array, image_of: Array) -> bool:
    """Whether a permutation of the rows turns one guess's outcomes into the other's."""
    image_of[:] = -1
    for row in range(len(row_map)):
        code, image = grid.codes[row, guess], i64(grid.codes[row_map[row], other])
        if image_of[code] not in (-1, image):
            return False
        image_of[code] = image
    return bool(grid.n_codes[guess] == grid.n_codes[other])


@inline
def has_earlier_duplicate(grid: Grid, labels: Array, answers: Array, guess: int) -> bool:
    """Whether a duplicate of this guess is ahead of it among the answers, and so is no worse."""
    if labels[guess]:
        for answer in answers:
            if labels[grid.column_of[answer]] == labels[guess]:
                return bool(grid.column_of[answer] != guess)
    return False


@subroutine
def all_alike(walk: Walk, level: int, answers: Array) -> bool:
    """Whether no guess that is legal here tells any of these answers apart, except by winning."""
    grid = walk.grid
    for guess in walk.legal_guesses(level):
        shared = grid.codes[answers[1 if grid.column_of[answers[0]] == guess else 0], guess]
        for answer in answers:
            if grid.codes[answer, guess] != shared and grid.column_of[answer] != guess:
                return False
    return True


def opener_classes(grid: Grid, kinds: Array, check: Check) -> Array:
    """By column, a label shared by first guesses that a symmetry of the game exchanges.

    A symmetry may exchange only rows of one kind.
    """
    classes = np.arange(len(grid.guess_of))
    if grid.mode == HARD:  # its rule is not in the table
        return classes
    rows, columns = _refine(grid, kinds, check)
    if _count(rows) == len(rows):
        return classes
    random = np.random.default_rng(0)
    first = _line_up(grid, rows, random, check)
    for _ in range(TRIES):
        other = _line_up(grid, rows, random, check)
        row_map, column_map = (b[np.argsort(a)] for a, b in zip(first, other, strict=True))
        if not is_symmetry(grid, kinds, row_map, column_map):
            continue
        classes = _join(classes, column_map)
        if _count(classes) == _count(columns):
            break
    return classes


def is_symmetry(grid: Grid, kinds: Array, row_map: Array, column_map: Array) -> bool:
    """Whether these two permutations keep every kind, every win and every guess's outcomes."""
    scratch = np.empty(grid.n_codes[0], np.int64)
    return (
        np.array_equal(kinds[row_map], kinds)
        and np.array_equal(grid.column_of[row_map], column_map[grid.column_of])
        and all(_splits_alike(grid, *pair, row_map, scratch) for pair in enumerate(column_map))
    )


def _count(labels: Array) -> int:
    return len(np.unique(labels))


def _join(classes: Array, image: Array) -> Array:
    """Merge classes until each column is in the class of its image."""
    while (classes != classes[image]).any():
        merged = np.arange(len(classes))
        np.minimum.at(merged, classes, classes[image])
        np.minimum.at(merged, classes[image], classes)
        classes = merged[classes]
    return classes


def _refine(grid: Grid, rows: Array, check: Check) -> tuple[Array, Array]:
    """Colour rows and columns by the colours around them, until no more can be told apart."""
    columns = np.empty(len(grid.guess_of), np.uint64)
    sums = np.empty((64, grid.n_codes[0]), np.uint64)
    while True:
        before, rows = rows, np.zeros_like(rows)
        for start in range(0, len(columns), len(sums)):
            check()
            _recolour(grid.codes, start, before, rows, columns[start : start + len(sums)], sums)
        columns[grid.column_of] += before
        rows += columns[grid.column_of]
        if _count(rows) <= _count(before):
            return rows, columns


def _line_up(
    grid: Grid, rows: Array, random: np.random.Generator, check: Check
) -> tuple[Array, Array]:
    """Rows and columns in an order that depends on the table and on chance, but not on names."""
    for _ in range(STEPS):
        colours, sizes = np.unique(rows, return_counts=True)
        if sizes.max() == 1:
            break
        chosen = random.choice(np.flatnonzero(rows == colours[sizes.argmax()]))
        rows, columns = _refine(grid, rows + (np.arange(len(rows)) == chosen), check)
    row_order = np.lexsort((random.random(len(rows)), rows))
    place = np.full(len(columns), -1)
    place[grid.column_of[row_order]] = np.arange(len(rows))
    return row_order, np.lexsort((columns, place))


@kernel
def _recolour(
    codes: Array, start: int, before: Array, rows: Array, columns: Array, sums: Array
) -> None:
    """Colour some columns by their outcomes' rows, and add their outcomes' colours to the rows."""
    sums[:] = 0
    for row in range(len(rows)):
        cells, colour = codes[row, start:], mix(before[row] + U(1))
        for j in range(len(columns)):
            sums[j, cells[j]] += colour
    for j in range(len(columns)):
        columns[j] = 0
        for outcome in sums[j]:
            columns[j] += mix(outcome)
        for code in range(sums.shape[1]):
            sums[j, code] = mix(sums[j, code] ^ columns[j])
    for row in range(len(rows)):
        cells, colour = codes[row, start:], U(0)
        for j in range(len(columns)):
            colour += sums[j, cells[j]]
        rows[row] += colour
