"""Keeping labels legible and apart.

Sizes are known only when a figure is drawn, so most of the work is done then.
"""

import textwrap
from collections.abc import Callable, Iterable, Sequence
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.text import Text
from matplotlib.transforms import Bbox

from .style import INK, SOFT_INK, letter_in

# Where a label may stand, nearest first: a direction from its point, and a distance in points.
SIDES = [(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, 1), (1, -1), (-1, -1)]
PLACES = [(dx, dy, reach) for reach in (6, 16, 28, 42, 60, 80, 105) for dx, dy in SIDES]


class _BeforeDrawing(Artist):
    def __init__(self, action: Callable[[Any], None]) -> None:
        super().__init__()
        self.action = action
        self.set(zorder=-np.inf, in_layout=False)

    def draw(self, renderer: Any) -> None:
        self.action(renderer)


def legible(ax: Axes) -> Axes:
    """A chart's last step, which gives its text fonts that can show it."""
    letter_in(ax)
    return ax


def wrap(text: object, width: int, lines: int) -> str:
    """Text on at most this many lines, with an ellipsis if there was more."""
    wrapped = textwrap.wrap(str(text), width)
    return "\n".join(wrapped[:lines]) + ("…" if len(wrapped) > lines else "")


def fit(ax: Axes, texts: Iterable[Text], width: float = np.inf, height: float = np.inf) -> None:
    """Shrink these texts alike until each fits a box of this size, in the units of the axes."""
    sizes = {text: float(text.get_fontsize()) for text in texts}

    def shrink(renderer: Any) -> None:
        unit = np.abs(np.diff(ax.transData.transform([(0, 0), (1, 1)]), axis=0))[0]
        room, scale = unit * (width, height), 1.0
        for text in {text.get_text(): text for text in sizes}.values():
            text.set_fontsize(sizes[text])
            taken = np.maximum(text.get_window_extent(renderer).size, 1)
            scale = min(scale, *(room / taken))
        for text, size in sizes.items():
            text.set_fontsize(max(1, size * scale))

    ax.add_artist(_BeforeDrawing(shrink))


def write(ax: Axes, x: float, y: float, text: str, **style: Any) -> Text:
    """Text for `fit` to size, centred unless `style` says otherwise."""
    return ax.text(x, y, text, **{"ha": "center", "va": "center", "in_layout": False, **style})


def name_rows(ax: Axes, names: Sequence[str]) -> None:
    """Label the rows at heights 0, 1, 2..., from the top down."""
    ax.set_yticks(range(len(names)), names)
    ax.set_ylim(len(names) - 0.4, -0.6)
    ax.tick_params(axis="y", length=0)
    fit(ax, ax.get_yticklabels(), height=0.95)


def name_points(ax: Axes, points: Sequence[tuple[float, float, str]], avoid: Any = ()) -> None:
    """Label (x, y, name) points, clear of each other and, where there is room, of `avoid`."""
    style: dict[str, Any] = {"textcoords": "offset points", "in_layout": False, "color": INK}
    line = {"arrowstyle": "-", "color": SOFT_INK, "lw": 0.6, "shrinkA": 1, "shrinkB": 3}
    notes = [
        ax.annotate(name, (x, y), (0, 0), size=9, zorder=5, arrowprops=line, **style)
        for x, y, name in points
    ]

    def arrange(renderer: Any) -> None:
        point, frame = renderer.points_to_pixels(1), ax.get_window_extent(renderer)
        spots = ax.transData.transform([note.xy for note in notes])
        others = ax.transData.transform(np.reshape(avoid, (-1, 2)))
        taken = [Bbox([spot - 3 * point, spot + 3 * point]) for spot in spots]
        for note, spot in zip(notes, spots, strict=True):
            note.set_visible(True)
            half = np.add(Text.get_window_extent(note, renderer).size, (6 * point, 2 * point)) / 2
            choices: list[tuple[Any, ...]] = []
            for dx, dy, reach in PLACES:
                offset = np.array([dx, dy]) * (half + reach * point / np.hypot(dx, dy))
                box = Bbox([spot + offset - half, spot + offset + half])
                inside = frame.contains(*box.min) and frame.contains(*box.max)
                if inside and not box.count_overlaps(taken):
                    covered = min(box.padded(2 * point).count_contains(others), 4)
                    choices.append((reach + 12 * covered, len(choices), reach, offset, box))
            note.set_visible(bool(choices))  # no label is better than two that cannot be read
            if choices:
                *_, reach, offset, box = min(choices)
                note.set(position=tuple(offset / point), ha="center", va="center")
                assert note.arrow_patch
                note.arrow_patch.set_visible(reach > PLACES[0][2])
                taken.append(box)

    if notes:
        ax.add_artist(_BeforeDrawing(arrange))
