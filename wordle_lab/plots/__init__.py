"""Charts of any word list, game or strategy, and the notebooks' way of showing and saving them.

As in seaborn, each chart takes `ax=`, returns its Axes, and neither saves nor closes.

>>> ax = wl.plots.letter_bars(["bat", "tab", "tat"])
>>> [label.get_text() for label in ax.get_xticklabels()]
['T', 'A', 'B']
"""

from .checks import agree, mark
from .games import entropy_boxplot, game_lengths, outcome_bars
from .letters import distance_ranking, heatmap_difference, letter_bars, letter_heatmap
from .notebook import finish, say, setup
from .style import BLUE, INK, MUTED, ORANGE, PALETTE, PURPLE, RED, SKY, TEAL, TILES, ink
from .tiles import board, boards, draw_board
from .trees import tree
from .values import bars, dots, scatter

__all__ = [
    "BLUE",
    "INK",
    "MUTED",
    "ORANGE",
    "PALETTE",
    "PURPLE",
    "RED",
    "SKY",
    "TEAL",
    "TILES",
    "agree",
    "bars",
    "board",
    "boards",
    "distance_ranking",
    "dots",
    "draw_board",
    "entropy_boxplot",
    "finish",
    "game_lengths",
    "heatmap_difference",
    "ink",
    "letter_bars",
    "letter_heatmap",
    "mark",
    "outcome_bars",
    "say",
    "scatter",
    "setup",
    "tree",
]
