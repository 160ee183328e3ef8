"""Guesses that are the same but for their names, of which only one needs to be tried.

A *symmetry* is a renaming of the rows and columns that leaves the game as it was. The simplest
swaps two *duplicates*: answers that no guess tells apart, such as identical rows of a table. They
must be guessed one by one, and a search that tried every order would visit 2**n positions.

Other symmetries serve only for the opener: 1123 and 4546 are alike in Mastermind. They are guessed
by *colour refinement*, the usual test of whether two graphs are alike: each row and column gets a
hash, its colour, from the colours around it. Each guess is then checked against the table cell by
cell, so a symmetry that is missed costs only time.
"""

import numpy as np
import pandas as pd

from ...support import Array
from ..grid import HARD, Check, Grid
from ..runtime import i64, kernel
from ..subroutines import inline, subroutine
from ..walk import Walk

TRIES = 6  # two or three random symmetries generate nearly any group
STEPS = 8  # rows singled out in each try; any that are still alike are taken in random order
MOST_CELLS = 2**25  # in a larger table the search for symmetries would take too much memory


def find_duplicates(grid: Grid) -> Array:
    """By column, a label for answers that can swap names without changing the game, or else 0."""
    labels, first = np.zeros(len(grid.guess_of), np.uint32), grid.codes[: grid.n_answers, 0]
    # Duplicates get the same feedback from the first column. If that column is itself one of
    # them it goes unlabelled, which costs the search only a little time.
    rows = np.argsort(first, kind="stable")
    ends = np.searchsorted(first[rows], first[rows], "right")
    scratch = np.empty(grid.n_codes[0], np.int64)
    _label_duplicates(grid, rows, ends, labels, np.arange(len(grid.codes)), scratch)
    return labels


@kernel
def _label_duplicates(
    grid: Grid, rows: Array, ends: Array, labels: Array, image: Array, scratch: Array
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
                image[a], image[b] = b, a
                if _splits_alike(grid, own, other, image, scratch):
                    labels[own] = labels[other] = own + 1
                image[a], image[b] = a, b


@kernel
def _splits_alike(grid: Grid, before: int, after: int, image: Array, code_of: Array) -> bool:
    """Whether a permutation of the rows turns one guess's outcomes into the other's."""
    code_of[:] = -1
    for row in range(len(image)):
        old, new = grid.codes[row, before], i64(grid.codes[image[row], after])
        if code_of[old] not in (-1, new):
            return False
        code_of[old] = new
    return bool(grid.n_codes[before] == grid.n_codes[after])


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
    classes, random = np.arange(len(grid.guess_of)), np.random.default_rng(0)
    if grid.mode == HARD or grid.codes.size > MOST_CELLS:  # hard mode's rule is not in the table
        return classes
    hashes = random.integers(0, 2**32, len(kinds) + 1, np.uint32)
    sizes = np.empty((len(classes), len(kinds)), np.uint32)  # a hash of the size of each outcome
    for column, codes in enumerate(grid.codes.T[: len(classes)]):
        sizes[column] = hashes[np.bincount(codes)][codes]
    rows, scratch = _refine(grid, sizes, kinds)[0], np.empty(grid.n_codes[0], np.int64)
    if len(np.unique(rows)) == len(rows):
        return classes
    first = _line_up(grid, sizes, rows, random)
    for _ in range(TRIES):
        check()
        other = _line_up(grid, sizes, rows, random)
        image, columns = (b[a.argsort()] for a, b in zip(first, other, strict=True))
        keeps_outcomes = (_splits_alike(grid, *pair, image, scratch) for pair in enumerate(columns))
        if (kinds[image] == kinds).all() and all(keeps_outcomes):
            for column, its_image in enumerate(columns):
                classes[classes == classes[column]] = classes[its_image]
    return classes


def _refine(grid: Grid, sizes: Array, rows: Array) -> tuple[Array, Array]:
    """Colour the columns by the rows' colours, and then the rows by the columns'."""
    rows = pd.util.hash_array(rows).astype(np.uint32)
    columns = sizes @ rows
    columns[grid.column_of] += rows * rows
    columns = pd.util.hash_array(columns).astype(np.uint32)
    return np.einsum("c,cr->r", columns, sizes) + columns[grid.column_of], columns


def _line_up(
    grid: Grid, sizes: Array, rows: Array, random: np.random.Generator
) -> tuple[Array, Array]:
    """Rows and columns in an order that depends on the table and on chance, but not on names.

    The rows' own columns come last, in the order of the rows, so that a win stays a win.
    """
    for _ in range(STEPS):
        colours, counts = np.unique(rows, return_counts=True)
        chosen = random.choice(np.flatnonzero(rows == colours[counts.argmax()]))
        rows, columns = _refine(grid, sizes, rows + (np.arange(len(rows)) == chosen))
    order, place = np.lexsort((random.random(len(rows)), rows)), np.full(len(columns), -1)
    place[grid.column_of[order]] = np.arange(len(rows))
    return order, np.lexsort((columns, place))
