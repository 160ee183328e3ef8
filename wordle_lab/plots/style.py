"""The charts' shared look: colours, fonts, and the Axes that each starts from and ends with."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from functools import cache
from typing import Any, cast

import matplotlib.pyplot as plt
import pandas as pd
import seaborn as sns
from matplotlib import font_manager
from matplotlib.axes import Axes
from matplotlib.text import Text

from ..scoring import GREEN

# Okabe and Ito's colour-blind-safe palette. Blue is the data, orange is what an article chose,
# green is the best or a win, and red is a loss.
BLUE, ORANGE, TEAL, RED, PURPLE, SKY = PALETTE = (
    "#0072b2", "#e69f00", "#009e73", "#d55e00", "#cc79a7", "#56b4e9",
)  # fmt: skip
MUTED, FAINT, INK = "#b8bcc2", "#e8eaed", "#222222"
FONT = "DejaVu Sans"  # it ships with matplotlib, and has Cyrillic and Greek

Names = str | Iterable[Any] | Mapping[Any, str]  # to pick out in orange, or each in its colour


def use_style() -> None:
    """Give a notebook's figures and tables the book's look."""
    sns.set_theme(style="ticks", palette=list(PALETTE), font=FONT, font_scale=0.95)
    plt.rc("figure", figsize=(8, 4), **{"constrained_layout.use": True})
    plt.rc("axes.spines", top=False, right=False)
    plt.rcParams.update({"axes.titlesize": 11, "legend.frameon": False, "text.parse_math": False})
    display = pd.options.display
    display.precision, display.html.use_mathjax = 4, False
    display.width, display.max_colwidth, display.max_columns = 160, 120, 40


def ink(mark: str) -> str:
    """The colour of text that can be read on the tile of this `mark`."""
    return "white" if mark == GREEN else INK


def colours_of(names: Names) -> dict[Any, str]:
    names = [names] if isinstance(names, str) else names
    return dict(names) if isinstance(names, Mapping) else dict.fromkeys(names, ORANGE)


def series_colours(n: int) -> list[str]:
    """A colour for each of several things that are compared. Red is kept for losses."""
    palette = [BLUE, ORANGE, TEAL, PURPLE, SKY, INK] if n <= 6 else "viridis"
    return list(sns.color_palette(palette, n).as_hex())


def by_name(items: Any, make: Callable[[Any], Any] = lambda item: item) -> dict[str, Any]:
    """What `make` makes of each thing to compare, by name. A dict of weights is one thing."""
    is_one = not isinstance(items, Mapping) or all(map(pd.api.types.is_number, items.values()))
    return {"": make(items)} if is_one else {str(name): make(v) for name, v in items.items()}


def tidy_axes(ax: Axes, **values: Any) -> Axes:
    """Whole values of `x` or `y` get whole ticks, and an axis goes below zero only if they do."""
    for axis, numbers in values.items():
        numbers, (low, high) = pd.Series(numbers).dropna(), plt.getp(ax, f"{axis}lim")
        ax.locator_params(cast(Any, axis), integer=(numbers % 1 == 0).all(), min_n_ticks=1)
        if low < 0 and (numbers >= 0).all():
            ax.set(**{f"{axis}lim": (0, high if numbers.any() else 1)})
            plt.setp(ax.collections, clip_on=False)  # a point at zero stays whole
    return ax


def side_by_side(ax: Axes, heights: pd.DataFrame, legend: Sequence[str]) -> Axes:
    """A bar for each column of `heights` at 1, 2, 3..., and a `legend` if they have names."""
    n, k = heights.shape
    for i, colour in enumerate(series_colours(k)):
        places = [place + 0.58 + 0.84 * (i + 0.5) / k for place in range(n)]
        ax.bar(places, heights.iloc[:, i], 0.84 / k, color=colour, lw=0, snap=False)
    if any(legend):
        ax.legend(ax.containers[-k:], legend, loc=(0, 1.01), frameon=False, handlelength=1)
    ax.set(xlim=(0.4 - n / 200, n + 0.6), ymargin=0.1)
    return tidy_axes(ax, x=[n], y=heights.stack())


def canvas(ax: Axes | None, *size: Any) -> Axes:
    """The given Axes, or an empty current one, or else a new figure of this `size` in inches."""
    is_blank = plt.get_fignums() and not any(each.has_data() for each in plt.gcf().axes)
    return ax or (plt.gca() if is_blank else plt.subplots(figsize=size, layout="constrained")[1])


def legible(ax: Axes, bare: bool = False) -> Axes:
    """A chart's last step, which gives its text fonts. A `bare` chart has no frame or ticks."""
    letter_in(ax)
    sns.despine(ax=ax, left=bare, bottom=bare)
    if bare:
        ax.tick_params(length=0, labelrotation=0)
    return ax


def letter_in(drawing: Any) -> set[str]:
    """Keep a drawing's text literal, in fonts that have its script; the characters none has."""
    plt.setp(texts := drawing.findobj(Text), parse_math=False)  # a word such as $x$ is text
    lacking, families = {c for text in texts for c in text.get_text() if not c.isascii()}, {FONT: 0}
    for font in sorted(font_manager.fontManager.ttflist, key=lambda f: (f.name != FONT, f.name)):
        if lacking and (found := lacking & _characters_of(font.fname)):
            lacking, families[font.name] = lacking - found, len(found)
    if len(families) > 1:
        plt.setp(texts, fontfamily=[*families], fontweight="normal")  # few others have a bold
    return lacking


@cache
def _characters_of(font_file: str) -> set[str]:
    # The last-resort font has a placeholder for everything, and emoji fonts cannot be scaled.
    with suppress(OSError, RuntimeError):
        if (font := font_manager.get_font(font_file)).scalable and "LastResort" not in font_file:
            return set(map(chr, font.get_charmap()))
    return set()
