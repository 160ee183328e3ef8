"""Guesses that are the same but for their names, of which only one needs to be tried.

A *symmetry* is a renaming of the rows and columns that leaves the game as it was. The simplest
swaps two *duplicates*: answers that no guess tells apart, such as identical rows of a table. They
must be guessed one by one, and a search that tried every order would visit 2**n positions.

Other symmetries serve only for the opener: 1123 and 4546 are alike in Mastermind. They are guessed
by *colour refinement*, the usual test of whether two graphs are alike: each name gets a hash, its
colour, from the colours around it. Each guess is then checked against the table cell by cell, so a
symmetry that is missed costs only time.
"""

import numpy as np
import pandas as pd

from ...support import Array
from ..grid import HARD, Check, Grid
from ..runtime import i64, kernel
from ..subroutines import inline, subroutine
from ..walk import Walk

TRIES = 6  # two or three random symmetries generate nearly any group
STEPS = 8  # names singled out in each try; any that are still alike are taken in random order
MOST_NAMES = 6000  # in a larger game the search for symmetries would take too much memory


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
                if _splits_alike(grid, a, image, scratch):
                    labels[own] = labels[other] = own + 1
                image[a], image[b] = a, b


@kernel
def _splits_alike(grid: Grid, guess: int, image: Array, code_of: Array) -> bool:
    """Whether a permutation of the rows turns the outcomes of a row's guess into its image's."""
    before, after = grid.column_of[guess], grid.column_of[image[guess]]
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

    A symmetry may exchange only answers of one kind. None is sought in hard mode, whose rule is not
    in the table, nor if there are guesses besides the answers.
    """
    classes, columns = np.arange(len(grid.guess_of)), grid.column_of
    if grid.mode == HARD or not grid.n_answers == len(classes) <= MOST_NAMES:
        return classes
    table, random = grid.codes.T[columns], np.random.default_rng(0)  # [guess, answer], by row
    hashes = random.integers(0, 2**32, len(table) + 1, np.uint32)
    sizes = np.array([hashes[np.bincount(codes)][codes] for codes in table])
    first, scratch = _line_up(sizes, kinds, random), np.empty(grid.n_codes[0], np.int64)
    for _ in range(TRIES):
        check()
        image = _line_up(sizes, kinds, random)[first.argsort()]
        keeps_outcomes = (_splits_alike(grid, row, image, scratch) for row in range(len(image)))
        if (kinds[image] == kinds).all() and all(keeps_outcomes):
            for a, b in zip(columns, columns[image], strict=True):
                classes[classes == classes[a]] = classes[b]
    return classes


def _line_up(sizes: Array, kinds: Array, random: np.random.Generator) -> Array:
    """The rows in an order that depends on the outcomes' sizes and on chance, but not on names."""
    colours = pd.util.hash_array(kinds).astype(np.uint32)
    for _ in range(STEPS):
        for _ in range(2):
            colours = pd.util.hash_array(colours + sizes @ colours).astype(np.uint32)
        shared, counts = np.unique(colours, return_counts=True)
        colours[random.choice(np.flatnonzero(colours == shared[counts.argmax()]))] ^= 1
    return np.lexsort((random.random(len(colours)), colours))
