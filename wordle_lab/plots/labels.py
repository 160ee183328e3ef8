"""Keeping labels legible and apart.

Sizes are known only when a figure is drawn, so most of the work is done then.
"""

import textwrap
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.text import Text
from matplotlib.transforms import Bbox

# Where a label may stand: a direction from its point, and a distance in points.
SIDES = np.array([(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, 1), (1, -1), (-1, -1)])
PLACES = [(side, reach) for reach in (6, 16, 28, 42, 60, 80, 105) for side in SIDES]
CENTRED: dict[str, Any] = {"ha": "center", "va": "center", "in_layout": False}
LEADER = {"arrowstyle": "-", "color": "grey", "lw": 0.6, "shrinkA": 0, "shrinkB": 4}


def wrap(text: object, width: int, lines: int = 1) -> str:
    """Text on at most this many lines, with an ellipsis if there was more."""
    wrapped = textwrap.wrap(str(text), width)
    return "\n".join(wrapped[:lines]) + ("…" if len(wrapped) > lines else "")


def write(ax: Axes, x: float, y: float, text: str, **style: Any) -> Text:
    """Text for `fit` to size, centred unless `style` says otherwise."""
    return ax.text(x, y, text, **CENTRED | style)


def fit(ax: Axes, texts: Iterable[Text], width: float = np.inf, height: float = np.inf) -> None:
    """Shrink these texts alike until each fits a box of this size, in the units of the axes."""
    sizes: dict[Any, Any] = {text: float(text.get_fontsize()) for text in texts}

    def shrink(renderer: Any) -> None:
        room = np.abs(np.diff(ax.transData.transform([(0, 0), (1, 1)]), axis=0)) * (width, height)
        unlike = {text.get_text(): text for text in sizes}.values()
        taken = [t.get_window_extent(renderer).size * sizes[t] / t.get_fontsize() for t in unlike]
        scale = np.min(room / np.max([(1, 1), *taken], axis=0), initial=1)
        for text, size in sizes.items():
            text.set_fontsize(max(1, size * scale))

    _before_drawing(ax, shrink)


def name_rows(ax: Axes, names: list[str]) -> Axes:
    """Label the rows at heights 0, 1, 2..., from the top down."""
    ax.set(yticks=range(len(names)), yticklabels=names, ylim=(len(names) - 0.4, -0.6))
    fit(ax, ax.get_yticklabels(), height=0.95)
    return ax


def name_points(ax: Axes, points: Mapping[Any, str], avoid: Any) -> None:
    """Draw each (x, y, name) in its colour. Its label keeps clear of the others, and of `avoid`."""
    style: Any = CENTRED | {"textcoords": "offset pixels", "size": 9, "arrowprops": LEADER}
    notes = [ax.annotate(name, (x, y), (0, 0), zorder=5, **style) for x, y, name in points]
    for note, colour in zip(notes, points.values(), strict=True):
        ax.scatter(*note.xy, 45, colour, edgecolors="white", lw=0.8, zorder=4)

    def arrange(renderer: Any) -> None:
        point, others = renderer.points_to_pixels(1), ax.transData.transform(avoid)
        taken = [Bbox([ax.transData.transform(note.xy)] * 2).padded(3 * point) for note in notes]
        for note in notes:
            spot, choices = ax.transData.transform(note.xy), list[Any]()
            half = np.divide(Text.get_window_extent(note, renderer).size, 2) + (3 * point, point)
            for side, reach in PLACES:
                offset = side * (half + reach * point / np.hypot(*side))
                box = Bbox([spot + offset - half, spot + offset + half])
                clashes = box.count_overlaps(taken) - ax.bbox.count_contains(box.corners())
                cost = reach + 12 * min(box.padded(2 * point).count_contains(others), 4)
                choices.append((clashes, cost, len(choices), tuple(offset), box))
            *_, note.xyann, box = min(choices)
            taken.append(box)

    _before_drawing(ax, arrange)


def _before_drawing(ax: Axes, action: Any) -> None:
    """Have `action` called with the renderer, once the layout is settled."""
    ax.add_artist(hook := Artist()).set(zorder=-np.inf, in_layout=False)
    hook.draw = action  # type: ignore[method-assign]
