"""The charts' shared look: colours, fonts, and the Axes that each starts from and ends with."""

from collections.abc import Callable, Iterable, Mapping
from functools import cache
from numbers import Number
from typing import Any, Literal, TypeVar

import matplotlib.pyplot as plt
import pandas as pd
import seaborn as sns
from matplotlib import font_manager
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.text import Text

from ..scoring import COLOURS, GREEN

# Okabe and Ito's colour-blind-safe palette. Blue is the data, orange is what an article chose,
# green is the best or a win, and red is a loss.
BLUE, ORANGE, TEAL, RED, PURPLE, SKY = PALETTE = (
    "#0072b2", "#e69f00", "#009e73", "#d55e00", "#cc79a7", "#56b4e9",
)  # fmt: skip
MUTED, FAINT, SOFT_INK, INK = "#b8bcc2", "#e8eaed", "#5f6368", "#222222"
TILES = COLOURS
FONT = "DejaVu Sans"  # it ships with matplotlib, and has Cyrillic and Greek

Names = str | Iterable[Any] | Mapping[Any, str]  # to pick out in orange, or each in its colour
Item = TypeVar("Item")


def use_style() -> None:
    """Give a notebook's figures and tables the book's look."""
    style = {
        "figure.figsize": (8, 4),
        "figure.constrained_layout.use": True,
        "font.family": FONT,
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


def ink(mark: str) -> str:
    """The colour of text that can be read on the tile of this `mark`."""
    return "white" if mark == GREEN else INK


def colours_of(names: Names) -> dict[Any, str]:
    if isinstance(names, Mapping):
        return dict(names)
    return dict.fromkeys([names] if isinstance(names, str) else names, ORANGE)


def series_colours(n: int) -> list[str]:
    """A colour for each of several things that are compared. Red is kept for losses."""
    few = [BLUE, ORANGE, TEAL, PURPLE, SKY, INK]
    return few[:n] if n <= len(few) else list(sns.color_palette("viridis", n).as_hex())


def by_name(items: Any, make: Callable[[Any], Item]) -> dict[str, Item]:
    """What `make` makes of each thing to compare, by name. A dict of weights is one thing."""
    is_one = not isinstance(items, Mapping) or all(isinstance(v, Number) for v in items.values())
    return {"": make(items)} if is_one else {str(name): make(v) for name, v in items.items()}


def tidy_axis(ax: Axes, which: Literal["x", "y"], values: Any) -> None:
    """Give whole `values` whole ticks, and keep the axis from going below zero if they do not."""
    values, (low, high) = pd.Series(values).dropna(), getattr(ax, f"get_{which}lim")()
    if (values % 1 == 0).all():
        ax.locator_params(which, integer=True, min_n_ticks=1)
    if low < 0 and (values >= 0).all():
        ax.set(**{f"{which}lim": (0, high if values.any() else 1)})
        plt.setp(ax.collections, clip_on=False)  # a point at zero stays whole


def canvas(ax: Axes | None, width: float, height: float) -> Axes:
    """The given Axes, or an empty current one, or else a new figure of this size in inches."""
    if ax is None and plt.get_fignums() and not any(a.has_data() for a in plt.gcf().axes):
        ax = plt.gca()
    if ax is None:
        ax = plt.subplots(figsize=(width, height), layout="constrained")[1]
    ax.spines[["top", "right"]].set_visible(False)
    return ax


def bare(ax: Axes) -> Axes:
    ax.spines[:].set_visible(False)
    ax.tick_params(length=0)
    return ax


def letter_in(drawing: Artist) -> set[str]:
    """Keep a drawing's text literal, in fonts that have its script; the characters none has."""
    lacking = set()
    for text in drawing.findobj(Text):
        text.set_parse_math(False)  # a word such as $x$ is text
        if not (content := text.get_text()).isascii():
            fonts = {character: _font_with(character) for character in content.replace("\n", "")}
            families = [*text.get_fontfamily(), *filter(None, fonts.values())]
            text.set_fontfamily([*dict.fromkeys(families)])
            if set(fonts.values()) - {FONT, None}:
                text.set_fontweight("normal")  # few other fonts have a bold
            lacking |= {character for character, font in fonts.items() if not font}
    return lacking


@cache
def _font_with(character: str) -> str | None:
    fonts = sorted(font_manager.fontManager.ttflist, key=lambda f: (f.name != FONT, f.name))
    for font in fonts:
        # The last-resort font has a placeholder for everything, and emoji fonts cannot be scaled.
        if "Last Resort" not in font.name and ord(character) in _characters_of(font.fname):
            return font.name
    return None


@cache
def _characters_of(font_file: str) -> frozenset[int]:
    try:
        font = font_manager.get_font(font_file)
    except (OSError, RuntimeError):
        return frozenset()
    return frozenset(font.get_charmap() if font.scalable else ())
