"""Games drawn as they are played: a row of coloured tiles for each guess."""

from collections.abc import Mapping, Sequence
from typing import Any

import matplotlib.pyplot as plt
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle

from ..errors import LabError
from ..game import Board
from ..scoring import ARROWS, COLOURS, GREEN, GREY, Feedback
from .labels import fit, legible, wrap, write
from .style import FAINT, RED, SOFT_INK, bare, by_name, canvas, ink


def board(board: Board, rows: int = 0, ax: Axes | None = None) -> Axes:
    """Draw a `board` as tiles, each with its mark as well as its colour.

    A table's tiles show its values. With `rows`, the board has that many turns: unused ones are
    empty, and a red line follows the last if the game went on. `ax` is the Axes to draw on.

    >>> ax = wl.plots.board(wl.wordle_game().board(["trace", "creep"], "creep"), rows=6)
    >>> len(ax.patches)
    30
    """
    ax = canvas(ax, *_size(_checked(board), rows))
    draw_board(ax, board, rows)
    return ax


def boards(
    boards: Mapping[Any, Board], rows: int = 0, ax: Sequence[Axes] | None = None
) -> list[Axes]:
    """Draw several boards side by side, or one above another if they are wide.

    `boards` maps each title to its board, and `rows` is as in `board`. `ax` may list an Axes for
    each board; that list is returned.

    >>> game = wl.wordle_game()
    >>> games = {"Lucky": game.board(["creep"], "creep"), "Not yet": game.board(["trace"], "creep")}
    >>> [ax.get_title() for ax in wl.plots.boards(games)]
    ['Lucky', 'Not yet']
    """
    named = by_name(boards, _checked)
    longest = max(rows, *map(len, named.values()))
    sizes = [_size(board, longest) for board in named.values()]
    width = max(width for width, _ in sizes)
    across = min(len(named), max(1, int(13 // width)))
    if ax is None:
        heights = [_size(board, rows)[1] for board in named.values()]
        if across > 1:
            heights = [max(height for _, height in sizes)] * -(-len(named) // across)
        size = width * across, sum(heights) + 0.3 * len(heights)
        figure = plt.figure(figsize=size, layout="constrained")
        grid = figure.add_gridspec(len(heights), across, height_ratios=heights)
        ax = [figure.add_subplot(grid[i]) for i in range(len(named))]
    if isinstance(ax, Axes) or len(ax) != len(named):
        raise LabError(f"ax must be a list of {len(named)} Axes, one for each board.")
    for panel, (title, board) in zip(ax, named.items(), strict=True):
        panel.set_title(wrap(title, int(width * 10), 3))
        draw_board(panel, board, rows)
        if across > 1:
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
    headings = [str(name).replace("_", " ") for name in columns]
    if not headings and not is_word:
        headings = list(rules.headings)
    tiles = [_tiles(board, *clue) for clue in board.clues]
    width = len(tiles[0]) if tiles else rules.width
    font: dict[str, Any] = {"size": 17, "weight": "bold"} if is_word else {"size": 9.5}
    faces, marks = [], []
    for y in range(height):
        for x in range(width):
            tile = Rectangle((x - 0.46, y - 0.46), 0.92, 0.92, fc="white", ec=FAINT, lw=1.2)
            ax.add_patch(tile)
            if y < len(tiles):
                face, mark = tiles[y][x]
                tile.set(color=COLOURS[mark], lw=0)
                faces.append(write(ax, x, y - 0.02, face, color=ink(mark), **font))
                if isinstance(board.clues[y].feedback, Feedback):
                    corner = x + (0.34 if is_word else 0.41), y + 0.34
                    marks.append(write(ax, *corner, mark, color=ink(mark), size=8))
    if 0 < rows < len(board):
        ax.axhline(rows - 0.5, color=RED, lw=2.5)
    fit(ax, faces, *((0.8, 0.5) if is_word else (0.75, 0.8)))
    fit(ax, marks, 0.2 if is_word else 0.075, 0.23)
    ax.set(xlim=(-0.5, width - 0.5), ylim=(height - 0.5, -0.5), anchor="N")
    ax.set_aspect("equal" if is_word else "auto")
    ax.set_xticks(range(len(headings)), [wrap(heading, 12, 3) for heading in headings], size=9.5)
    ax.xaxis.tick_top()
    if headings:
        ax.set_yticks(range(len(board)), [wrap(name, 16, 2) for name in board], weight="bold")
    else:
        ax.set_yticks(range(height), map(str, range(1, height + 1)), color=SOFT_INK)
    fit(ax, ax.get_xticklabels(), width=0.95)
    fit(ax, ax.get_yticklabels(), height=0.9)
    bare(ax)
    legible(ax)


def _tiles(board: Board, guess: str, feedback: object) -> list[tuple[str, str]]:
    """The text and mark of each tile in a row. Feedback that is not colours is written out."""
    if not (isinstance(feedback, Feedback) and board.rules.width):
        won = feedback == board.rules.feedback(guess, guess) and guess == board[-1]
        return [(wrap(text, 20, 3), GREEN if won else GREY) for text in (guess, feedback)]
    faces = zip(board.rules.faces(guess), feedback.marks, strict=True)
    if board.rules.spells_names:
        return list(faces)[::-1] if board.rules.right_to_left else list(faces)
    return [(f"{wrap(face, 12, 4)} {ARROWS.get(mark, '')}".strip(), mark) for face, mark in faces]


def _size(board: Board, rows: int) -> tuple[float, float]:
    """Inches enough for a board."""
    rules, rows = board.rules, min(max(rows, len(board), 1), 40)
    if rules.spells_names:
        return 0.7 + 0.52 * rules.width, 0.5 + 0.52 * rows
    return max(4, min(1.3 + 1.15 * rules.width, 24)), 1 + 0.66 * rows


def _checked(board: Any) -> Board:
    if not isinstance(board, Board):
        raise LabError("This needs a Board, such as game.board(guesses, answer) makes.")
    return board
