"""The notebooks' shared look: colours, boards, computed sentences, and saving a figure."""

import html
import io
import textwrap
from collections.abc import Sequence
from typing import Any

import matplotlib.pyplot as plt
import pandas as pd
import seaborn as sns
from IPython import display
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle

from .files import write_whole
from .game import Board
from .project import figure_folder
from .scoring import GREEN, GREY, HIGHER, LOWER, YELLOW, Feedback

# Okabe and Ito's colour-blind-safe palette. Blue is the data, orange is what an article chose,
# green is the best or a win, and red is a loss.
BLUE, ORANGE, TEAL, RED, PURPLE, SKY = PALETTE = (
    "#0072b2", "#e69f00", "#009e73", "#d55e00", "#cc79a7", "#56b4e9",
)  # fmt: skip
MUTED, INK = "#b8bcc2", "#222222"
TILES = {GREEN: "#00795a", YELLOW: "#f0c941", GREY: "#dcdfe3", HIGHER: "#dcdfe3", LOWER: "#dcdfe3"}

_show: Any = display.display
_fallback = False


def setup(fallback: bool = False) -> None:
    """Set a notebook's style. With `fallback`, its figures are saved under `build/`."""
    global _fallback
    _fallback = fallback
    style = {
        "figure.figsize": (8, 4),
        "figure.constrained_layout.use": True,
        "font.family": "DejaVu Sans",  # it ships with matplotlib, and has Cyrillic and Greek
        "text.parse_math": False,  # a word such as $x$ is text
        "axes.spines.top": False,
        "axes.spines.right": False,
        "axes.titlesize": 11,
        "legend.frameon": False,
    }
    sns.set_theme(style="ticks", palette=list(PALETTE), font_scale=0.95, rc=style)
    pd.set_option("display.html.use_mathjax", False)
    pd.set_option("display.precision", 4)
    pd.set_option("display.max_colwidth", 120)
    pd.set_option("display.max_columns", 40)
    pd.set_option("display.width", 160)


def say(sentence: str) -> None:
    """Show a computed sentence as prose."""
    markup = f'<p class="tex2jax_ignore mathjax_ignore">{html.escape(sentence)}</p>'
    _show({"text/html": markup, "text/plain": sentence}, raw=True)


def finish(name: str, title: str) -> None:
    """Title the current figure with its finding, save it as `figures/<name>.png`, and show it."""
    figure, png = plt.gcf(), io.BytesIO()
    lines = textwrap.fill(title, int(figure.get_figwidth() * 9))
    figure.suptitle(lines, x=0.01, ha="left", fontsize=12, fontweight="bold")
    figure.savefig(png, format="png", dpi=110, metadata={"Software": None})
    plt.close(figure)
    write_whole(figure_folder(_fallback) / f"{name}.png", png.getvalue())
    # The title is the figure's text form, so the tests notice when a finding changes.
    _show({"image/png": png.getvalue(), "text/plain": f"Figure: {title}"}, raw=True)


def ink(mark: str) -> str:
    """The colour of text that can be read on this mark's tile."""
    return "white" if mark == GREEN else INK


def draw_board(ax: Axes, board: Board, rows: int = 0, columns: Sequence[str] = ()) -> None:
    """Draw a game as tiles, row i at height i, leaving room for at least `rows` rows.

    Each tile carries its mark as well as its colour. For a table game, name its `columns`.
    """
    width = 0
    for y, (guess, feedback) in enumerate(board.clues):
        marks = str(feedback)
        letters = feedback.guess if isinstance(feedback, Feedback) else guess
        width = len(marks)
        for x, mark in enumerate(marks):
            ax.add_patch(Rectangle((x - 0.46, y - 0.46), 0.92, 0.92, color=TILES[mark], lw=0))
            style: dict[str, Any] = {"color": ink(mark), "ha": "center", "va": "center"}
            face = mark if len(columns) else letters[x]
            ax.text(x, y, face, size=14, weight="bold", **style)
            if not len(columns):
                ax.text(x + 0.33, y + 0.31, mark, size=8, **style)
    ax.set(xlim=(-0.5, width - 0.5), ylim=(max(rows, len(board)) - 0.5, -0.5), aspect="equal")
    ax.set_xticks(range(len(columns)), columns, rotation=30, ha="right")
    ax.set_yticks(range(len(board)), board if len(columns) else map(str, range(1, len(board) + 1)))
    ax.tick_params(length=0)
    ax.spines[:].set_visible(False)
