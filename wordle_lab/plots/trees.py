"""A strategy drawn as a decision tree.

A node is the path that leads to it: the opener, then each feedback and the guess that follows it.
"""

from collections import defaultdict
from typing import Any

from matplotlib.axes import Axes

from ..errors import LabError
from ..scoring import COLOURS, Feedback
from ..strategy import Strategy
from ..support.wording import count
from .labels import fit, wrap, write
from .style import INK, MUTED, RED, canvas, ink, legible

MOST_TURNS = 7
TILE, GAP, NOTE = 0.125, 0.14, 2  # inches, the unit of the horizontal axis


def tree(strategy: Strategy, rows: int = 28, ax: Axes | None = None) -> Axes:
    """A `strategy` on `ax`, from left to right: a guess, each feedback, the next guess, and so on.

    A tree that needs more than `rows` rows shows its largest branches, and counts the rest.

    >>> ax = wl.plots.tree(wl.greedy_strategy(wl.wordle_game(["bat", "cat"])))
    >>> [text.get_text() for text in ax.texts]
    ['BAT', 'CAT', '-', '+', '+']
    """
    if not isinstance(strategy, Strategy) or rows < 2:
        raise LabError("A tree needs a Strategy, such as wl.greedy_strategy(game), and two rows.")
    game, piles, branches = strategy.game, defaultdict(list), defaultdict(list)
    for answer, guesses in strategy.games.items():
        clues = ["", *(game.feedback(guess, answer) for guess in guesses)]
        for turn in range(len(guesses)):
            piles[tuple(zip(clues, guesses[: turn + 1], strict=False))].append(answer)
    for node in (nodes := sorted(piles, key=lambda node: (-len(piles[node]), len(node)))):
        branches[node[:-1]].append(node)
    shown = dict.fromkeys([node for node in nodes if len(node) <= MOST_TURNS][: rows * MOST_TURNS])

    def ends(node: Any) -> list[Any]:
        """A node for each row: one that has no branches, or has some that are not shown."""
        below = [end for branch in branches[node] if branch in shown for end in ends(branch)]
        return below if below and all(b in shown for b in branches[node]) else [*below, node]

    while len(lines := ends(nodes[0])) > rows:
        shown.popitem()
    names = {node: wrap(game.rules.label(node[-1][1]), 20) for node in shown}
    box = 0.095 * max(map(len, names.values())) + GAP
    pitch = box + 2 * GAP + TILE * max(len(wrap(node[-1][0], 24)) for node in shown)
    width = max(5, *((len(end) - 1) * pitch + box + NOTE * bool(branches[end]) for end in lines))
    ax, boxes, marks = canvas(ax, width + 0.2, 1.3 + 0.27 * len(lines)), [], []
    for node, name in names.items():
        (feedback, guess), x, y = node[-1], (len(node) - 1) * pitch, lines.index(ends(node)[0])
        late = game.guesses_left is not None and len(node) > game.guesses_left
        fill = RED if late else COLOURS["+"] if guess in piles[node] else "white"
        ax.barh(y, box, 0.78, x, color=fill, ec=MUTED)
        pen = INK if fill == "white" else "white"
        boxes.append(write(ax, x + box / 2, y, name, size=9, weight="bold", color=pen))
        for i, mark in enumerate(text := wrap(feedback, 24)):
            centre, is_tile = x - GAP + (i + 0.5 - len(text)) * TILE, isinstance(feedback, Feedback)
            ax.bar(centre, 0.54, TILE, y - 0.27, fc=COLOURS[mark] if is_tile else "w", ec="w")
            marks.append(write(ax, centre, y, mark, size=7, color=ink(mark) if is_tile else INK))
        stops = {lines.index(ends(b)[0]): x + pitch for b in branches[node] if b in shown}
        if hidden := [len(piles[branch]) for branch in branches[node] if branch not in shown]:
            stops[row := lines.index(node)] = x + box + GAP
            note = f" {count(sum(hidden), 'more answer')} in {count(len(hidden), 'pile')}"
            fit(ax, [write(ax, stops[row], row, note, ha="left", size=8.5)], NOTE - GAP, 0.9)
        for row, stop in stops.items():
            ax.plot([x + box / 2, x + box / 2, stop], [y, row, row], color=MUTED, lw=1, zorder=0)
    turns = {i * pitch + box / 2: len(game.clues) + i + 1 for i in range(max(map(len, shown)))}
    ax.set_xticks([*turns], [f"Guess {turn}" for turn in turns.values()])
    ax.set(xlim=(-0.05, width + 0.05), ylim=(len(lines) - 0.4, -0.6), yticks=[])
    ax.set_xlabel("A filled guess may be the answer; a white one only gathers clues.", size=9)
    ax.xaxis.tick_top()
    fit(ax, boxes, box - 0.04, 0.76)
    fit(ax, marks, TILE, 0.56)
    fit(ax, ax.get_xticklabels(), width=0.95 * pitch)
    return legible(ax, bare=True)
