"""Games drawn as they are played: a row of coloured tiles for each guess."""

from collections.abc import Mapping, Sequence
from math import ceil
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes

from ..errors import LabError
from ..game import Board
from ..scoring import ARROWS, COLOURS, GREEN, GREY, Feedback
from .labels import fit, name_rows, wrap, write
from .style import FAINT, RED, by_name, canvas, ink, legible

WIDEST = 10  # inches; a wider figure is too small to read on a phone


def board(board: Board, rows: int = 0, ax: Axes | None = None) -> Axes:
    """Draw a `board` as tiles, each with its mark as well as its colour.

    A table's tiles show its values. With `rows`, the board has that many turns: unused ones are
    empty, and a red line follows the last if the game went on. `ax` is the Axes to draw on.

    >>> ax = wl.plots.board(wl.wordle_game().board(["trace", "creep"], "creep"), rows=6)
    >>> len(ax.patches)
    30
    """
    return boards({"": board}, rows, [ax] if ax else None)[0]


def boards(
    boards: Mapping[Any, Board], rows: int = 0, ax: Sequence[Axes] | None = None
) -> list[Axes]:
    """Draw several boards side by side, in as many rows as a phone's width calls for.

    `boards` maps each title to its board, and `rows` is as in `board`. `ax` may list an Axes for
    each board; that list is returned.

    >>> game = wl.wordle_game()
    >>> games = {"Lucky": game.board(["creep"], "creep"), "Not yet": game.board(["trace"], "creep")}
    >>> [ax.get_title() for ax in wl.plots.boards(games)]
    ['Lucky', 'Not yet']
    """
    named = by_name(boards)
    if not all(isinstance(board, Board) for board in named.values()):
        raise LabError("This needs a Board, such as game.board(guesses, answer) makes.")
    n, longest = len(named), max(rows, 1, *map(len, named.values()))
    tile = 0.52 if all(board.rules.spells_names for board in named.values()) else 0.88  # inches
    width = min(24, tile * (1.2 + max(board.rules.width or 3 for board in named.values())))
    height = 0.5 + tile * min(longest, 40)
    down = ceil(n / max(1, WIDEST // width))
    if ax is None:
        canvas(None, width * ceil(n / down), down * (height + 0.3 * any(named))).remove()
        ax = [plt.gcf().add_subplot(down, ceil(n / down), i + 1) for i in range(n)]
    if isinstance(ax, Axes) or len(ax) != n:
        raise LabError(f"ax must be a list of {n} Axes, one for each board.")
    for panel, (title, board) in zip(ax, named.items(), strict=True):
        panel.set_title(wrap(title, int(width * 10), 3))
        draw_board(panel, board, rows)
        panel.set_ylim(longest - 0.5, -0.5)
    return list(ax)


def draw_board(ax: Axes, board: Board, rows: int = 0, columns: Sequence[str] = ()) -> None:
    """Draw `board` on `ax` with row i at height i, so that a chart can stand beside its rows.

    `rows` is as in `board`, and `columns` has other headings for a table's columns.

    >>> ax = plt.subplots()[1]
    >>> wl.plots.draw_board(ax, wl.wordle_game().board(["trace", "creep"], "creep"))
    >>> ax.get_yticks().tolist()
    [0, 1]
    """
    rules, height, is_word = board.rules, max(rows, len(board), 1), board.rules.spells_names
    headings = [str(c).replace("_", " ") for c in columns or (() if is_word else rules.headings)]
    tiles, faces, marks = [_tiles(board, *clue) for clue in board.clues], [], []
    width = len(tiles[0]) if tiles else rules.width
    font: dict[str, Any] = {"size": 17, "weight": "bold"} if is_word else {"size": 11}
    for y, x in np.ndindex(height, width):
        tile = ax.bar(x, 0.94, 0.94, y - 0.47, fc="white", ec=FAINT, lw=1)[0]
        if y < len(tiles):
            face, mark = tiles[y][x]
            tile.set_color(COLOURS[mark])
            faces.append(write(ax, x, y - 0.04, face, color=ink(mark), **font))
            marks.append(write(ax, x + 0.36, y + 0.35, mark, color=ink(mark), size=8))
    if 0 < rows < len(board):
        ax.axhline(rows - 0.5, color=RED, lw=2.5)
    fit(ax, faces, 0.88, 0.5 if is_word else 0.62)
    fit(ax, marks, 0.2, 0.23)
    ax.set(xlim=(-0.5, width - 0.5), anchor="N", aspect="equal" if is_word else "auto")
    ax.set_xticks(range(len(headings)), [wrap(heading, 10, 3) for heading in headings])
    ax.xaxis.tick_top()
    fit(ax, ax.get_xticklabels(), width=0.95)
    names = [wrap(name, 12, 2) for name in board] if headings else [*map(str, range(1, height + 1))]
    legible(name_rows(ax, names), bare=True).set_ylim(height - 0.5, -0.5)


def _tiles(board: Board, guess: str, feedback: object) -> list[tuple[str, str]]:
    """The text and mark of each tile in a row. Feedback that is not colours is written out."""
    if not (isinstance(feedback, Feedback) and board.rules.width):
        won = feedback == board.rules.feedback(guess, guess) and guess == board[-1]
        return [(wrap(text, 20, 3), GREEN if won else GREY) for text in (guess, feedback)]
    faces = zip(board.rules.faces(guess), feedback.marks, strict=True)
    if board.rules.spells_names:
        return list(faces)[::-1] if board.rules.right_to_left else list(faces)
    return [(f"{wrap(face, 10, 4)} {ARROWS.get(mark, '')}".strip(), mark) for face, mark in faces]
