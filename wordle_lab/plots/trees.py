"""A strategy drawn as a decision tree."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field
from typing import Any

from matplotlib.axes import Axes
from matplotlib.patches import Rectangle

from ..errors import LabError
from ..scoring import Feedback
from ..strategy import Strategy
from ..support.wording import count
from .labels import fit, legible, wrap, write
from .style import INK, MUTED, RED, SOFT_INK, TILES, bare, canvas, ink

MOST_TURNS = 7
LETTER, TILE, GAP = 0.095, 0.125, 0.14  # inches, the unit of the horizontal axis


@dataclass
class _Node:
    """A guess, with the branch for each feedback that it can get and that does not win."""

    guess: str
    turn: int = 0
    parent: "_Node | None" = None
    feedback: Hashable = None  # that leads here from the parent
    n_answers: int = 0
    can_win: bool = False
    branches: dict[Hashable, "_Node"] = field(default_factory=dict)
    # Where `_lay_out` puts it, and a note on any of its branches that there is no room for.
    row: int = 0
    last_row: int = 0
    note: str = ""

    def rows_needed(self) -> int:
        below = self.branches.values() if self.turn + 1 < MOST_TURNS else ()
        return max(1, sum(node.rows_needed() for node in below))


def tree(strategy: Strategy, rows: int = 28, ax: Axes | None = None) -> Axes:
    """A `strategy` on `ax`, from left to right: a guess, each feedback, the next guess, and so on.

    A tree that needs more than `rows` rows shows its largest branches, and counts the rest.
    """
    if not isinstance(strategy, Strategy) or rows < 2:
        raise LabError("A tree needs a Strategy, such as wl.greedy_strategy(game), and two rows.")
    game, nodes = strategy.game, list(_lay_out(_grow(strategy), rows))
    names = [wrap(game.rules.label(node.guess), 20, 1) for node in nodes]
    box = LETTER * max(map(len, names)) + GAP
    pitch = box + 2 * GAP + max((_width(node.feedback) for node in nodes[1:]), default=0)
    turns, height = 1 + max(node.turn for node in nodes), 1 + nodes[0].last_row
    ends = [node.turn * pitch + box + GAP + 0.07 * len(node.note) for node in nodes if node.note]
    width = max((turns - 1) * pitch + box, *ends, 5) + 0.05
    ax = canvas(ax, width + 0.15, 1.3 + 0.27 * height)
    labels, notes, marks = [], [], []
    wire: dict[str, Any] = {"color": MUTED, "lw": 1, "zorder": 1}
    for node, name in zip(nodes, names, strict=True):
        x, y = node.turn * pitch, node.row
        late = game.guesses_left is not None and node.turn >= game.guesses_left
        colour = RED if late else TILES["+"] if node.can_win else "white"
        edge = MUTED if colour == "white" else colour
        ax.add_patch(Rectangle((x, y - 0.39), box, 0.78, fc=colour, ec=edge, lw=1, zorder=2))
        pen = INK if colour == "white" else "white"
        labels.append(write(ax, x + box / 2, y, name, size=9, weight="bold", color=pen))
        if node.parent:
            stem = x - pitch + box / 2
            ax.plot([stem, stem, x], [node.parent.row, y, y], **wire)
            marks += _draw_feedback(ax, node.feedback, x - GAP, y)
        if node.note:
            start, stem = x + box + GAP, x + box / 2
            ax.plot([stem, stem, start - 0.05], [y, node.last_row, node.last_row], ls=":", **wire)
            style: dict[str, Any] = {"ha": "left", "size": 8.5, "color": SOFT_INK}
            notes.append(write(ax, start, node.last_row, node.note, **style))
    fit(ax, labels, box - 0.04, 0.76)
    fit(ax, marks, pitch - box - GAP, 0.56)
    for note in notes:
        fit(ax, [note], width - note.get_position()[0], 0.9)
    headings = [f"Guess {len(game.clues) + turn + 1}" for turn in range(turns)]
    ax.set_xticks([turn * pitch + box / 2 for turn in range(turns)], headings, color=SOFT_INK)
    ax.set(xlim=(-0.05, width), ylim=(height - 0.4, -0.6), yticks=[])
    ax.set_xlabel("A filled guess may be the answer; a white one only gathers clues.", size=9)
    ax.xaxis.tick_top()
    fit(ax, ax.get_xticklabels(), width=0.95 * pitch)
    bare(ax)
    return legible(ax)


def _grow(strategy: Strategy) -> _Node:
    root = _Node(strategy.opener)
    for answer, guesses in strategy.games.items():
        node = root
        node.n_answers += 1
        for guess, following in zip(guesses, guesses[1 : MOST_TURNS + 1], strict=False):
            feedback = strategy.game.feedback(guess, answer)
            branch = _Node(following, node.turn + 1, node, feedback)
            node = node.branches.setdefault(feedback, branch)
            node.n_answers += 1
        node.can_win |= node.guess == answer
    return root


def _lay_out(node: _Node, rows: int) -> Iterator[_Node]:
    """A node and those after it, in at most this many rows. The largest branch is uppermost."""
    yield node
    branches = sorted(node.branches.values(), key=lambda branch: -branch.n_answers)
    if node.turn + 1 == MOST_TURNS or (rows == 1 and node.rows_needed() > 1):
        shown = []
    elif len(branches) <= rows:
        shown = branches
    else:
        shown = branches[: (rows - 1) // 3 if rows > 9 else rows - 1]
    hidden = branches[len(shown) :]
    # The branches that need fewest rows are served first, and leave what they can to the others.
    needs, left = [branch.rows_needed() for branch in shown], rows - bool(hidden)
    for served, i in enumerate(sorted(range(len(shown)), key=needs.__getitem__)):
        needs[i] = min(needs[i], left // (len(shown) - served))
        left -= needs[i]
    row = node.row
    for branch, share in zip(shown, needs, strict=True):
        branch.row = row
        yield from _lay_out(branch, share)
        row = branch.last_row + 1
    node.last_row = row if hidden or not shown else row - 1
    if hidden:
        answers = count(sum(branch.n_answers for branch in hidden), "more answer")
        node.note = f"{answers} in {count(len(hidden), 'pile')}" if shown else answers


def _width(feedback: object) -> float:
    if isinstance(feedback, Feedback):
        return TILE * len(feedback.marks)
    return 0.075 * len(wrap(feedback, 24, 1))


def _draw_feedback(ax: Axes, feedback: object, right: float, y: float) -> list[Any]:
    """Small tiles that end at `right`, or else the feedback as text; what was written."""
    if not isinstance(feedback, Feedback):
        ground = {"fc": "white", "lw": 0, "pad": 1}
        return [write(ax, right, y, wrap(feedback, 24, 1), ha="right", size=8, bbox=ground)]
    marks, left = [], right - _width(feedback)
    for i, mark in enumerate(feedback.marks):
        x = left + i * TILE
        ax.add_patch(Rectangle((x, y - 0.27), TILE, 0.54, fc=TILES[mark], ec="white", zorder=2))
        marks.append(write(ax, x + TILE / 2, y, mark, size=6.5, color=ink(mark)))
    return marks
