"""Charts of any word list, game or strategy, and the notebooks' way of showing and saving them.

As in seaborn, each chart takes `ax=`, returns its Axes, and neither saves nor closes. To compare
lists, games or strategies, give a chart a dict of them by name.

>>> ax = wl.plots.letter_bars(["bat", "tab", "tat"])
>>> [label.get_text() for label in ax.get_xticklabels()]
['T', 'A', 'B']
"""

# Every function and colour that is imported here is public.
# mypy: implicit-reexport
# ruff: noqa: F401

from ..scoring import COLOURS as TILES
from .checks import agree, mark
from .games import entropy_boxplot, game_lengths, outcome_bars
from .letters import distance_ranking, heatmap_difference, letter_bars, letter_heatmap
from .notebook import finish, say, setup
from .style import BLUE, INK, MUTED, ORANGE, PALETTE, PURPLE, RED, SKY, TEAL, ink
from .tiles import board, boards, draw_board
from .trees import tree
from .values import bars, dots, scatter

__all__ = [name for name, value in [*globals().items()] if name.isupper() or callable(value)]
