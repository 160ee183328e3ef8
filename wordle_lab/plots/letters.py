"""Charts of the letters and words of one list, or of several side by side.

Each takes a list (anything that `load_words` takes, or a game or a strategy, whose answers are
counted), or a dict of those by name. A dict from words to numbers is one weighted list.
"""

from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd
import seaborn as sns
from matplotlib.axes import Axes

from ..engine.distance import rank_by_match_distance
from ..errors import LabError, check_whole
from ..letters import letter_counts, position_counts, words_of
from ..scoring import shout
from ..strategy import Strategy
from ..words import Words
from .labels import fit, wrap, write
from .style import BLUE, ORANGE, by_name, canvas, legible, series_colours, side_by_side
from .values import dots

MOST_LETTERS = 40


def letter_bars(words: Any, highlight: Iterable[str] = (), ax: Axes | None = None) -> Axes:
    """Each letter's share of the letters in some `words`, commonest first, drawn on `ax`.

    `words` is one list, or a dict of lists by name, of which the first decides the order. The
    letters in `highlight` are bold, and if there is only one list their bars are orange.

    >>> ax = wl.plots.letter_bars({"mine": ["bat", "tat"], "yours": ["cab"]})
    >>> [label.get_text() for label in ax.get_xticklabels()]
    ['T', 'A', 'B', 'C']
    """
    lists = by_name(words, _words)
    shares = _commonest(lists).sort_values([*lists], ascending=False, kind="stable")
    ax = side_by_side(canvas(ax, 8, 3.6), shares, [wrap(name, 60) for name in lists])
    ax.set_xticks(range(1, len(shares) + 1), map(shout, shares.index))
    for i in np.flatnonzero(shares.index.isin(_tiles(lists, highlight))).tolist():
        ax.get_xticklabels()[i].set_fontweight("bold")
        ax.patches[i].set_facecolor(ORANGE if len(lists) == 1 else BLUE)
    ax.set(xlabel=shares.index.name, ylabel="Share of all letters (%)")
    fit(ax, ax.get_xticklabels(), width=0.9)
    return legible(ax)


def letter_heatmap(
    words: Any, letters: Iterable[str] | None = None, per: str = "position", ax: Axes | None = None
) -> Axes:
    """Where each letter stands in some `words`, drawn on `ax`.

    `words` is one list, or a dict of lists by name, which share one scale and one alphabet. It
    shows these `letters`, or else the whole alphabet, up to the 40 commonest. The percentages add
    up to 100 for each place in the word, or with `per="letter"` for each letter.

    >>> ax = wl.plots.letter_heatmap({"mine": ["bat", "tat"], "yours": ["crab"]})
    >>> [label.get_text() for label in ax.get_xticklabels()]
    ['A', 'B', 'C', 'R', 'T']
    """
    meaning = "Words (%)" if per == "position" else "The letter's uses (%)"
    return _heatmap(ax, _places(by_name(words, _words), letters, per), meaning, "Blues", 0)


def heatmap_difference(
    lists: Any, letters: Iterable[str] | None = None, per: str = "position", ax: Axes | None = None
) -> Axes:
    """The heatmap of the second of two `lists`, less that of the first, drawn on `ax`.

    `lists` is a dict of two lists by name, and `letters` and `per` are as in `letter_heatmap`. If
    one list's words are longer, only the places that both have are shown.

    >>> ax = wl.plots.heatmap_difference({"mine": ["at", "it"], "yours": ["at"]})
    >>> ax.collections[0].get_array()[1].tolist()  # A, I and T in the first place
    [50.0, -50.0, 0.0]
    """
    if len(blocks := _places(by_name(lists, _words), letters, per)) != 2:
        raise LabError(f"A difference needs a dict of two lists by name, not {len(blocks)}.")
    (old, before), (new, after) = blocks.items()
    heading = f"Red: more in {wrap(new, 30)}. Blue: more in {wrap(old, 30)}."
    return _heatmap(ax, {heading: (after - before).dropna()}, "Percentage points", "RdBu_r", -1)


def distance_ranking(
    lists: Any, top: int = 10, mirrored: bool = True, ax: Axes | None = None
) -> Axes:
    """The `top` words of each of the `lists` by match distance, drawn on `ax`.

    `lists` is one list, or a dict of lists by name, and `mirrored` is as in
    `rank_by_match_distance`. A word's total is divided by the size of its list, so that lists share
    a scale, and by its length too if the lists differ in that.

    >>> ax = wl.plots.distance_ranking({"mine": ["bat", "bad", "cat"]}, top=1)
    >>> [label.get_text() for label in ax.get_yticklabels()]
    ['mine', 'BAT']
    """
    named, means, colours = by_name(lists, _words), dict[Any, float](), {}
    top, by_letter = check_whole("top", top), len({words.length for words in named.values()}) > 1
    for (name, words), colour in zip(named.items(), series_colours(len(named)), strict=True):
        means |= {(name, name): np.nan} if name else {}  # a row for the list's name
        for word, total in rank_by_match_distance(words, mirrored).head(top).items():
            means[row := (name, shout(str(word)))] = total / len(words) / words.length**by_letter
            colours[row] = colour
    label = f"Mean match distance to the words of its list{', per letter' * by_letter}"
    ax = dots(means, colours, label, 3, ax)
    for tick, row in zip(ax.get_yticklabels(), means, strict=True):
        tick.set_fontweight("normal" if row in colours else "bold")
    return ax


def _words(source: Any) -> Words:
    return words_of(source.game if isinstance(source, Strategy) else source)


def _tiles(lists: dict[str, Words], letters: Iterable[str]) -> list[str]:
    """Letters given as a word or one by one, as the lists spell them."""
    texts = [letters] if isinstance(letters, str) else [*letters]
    tiles = (w.tiling.split(w.tiling.normalise(text)) for w in lists.values() for text in texts)
    return [*dict.fromkeys(tile for split in tiles for tile in split)]


def _commonest(lists: dict[str, Words]) -> pd.DataFrame:
    """Each letter's percentage of each list, for as many letters as fit. The index is named."""
    counts = pd.DataFrame({name: letter_counts(words) for name, words in lists.items()}).fillna(0)
    shares = 100 * counts / counts.sum()
    shown = shares.loc[shares.max(axis=1).nlargest(MOST_LETTERS).index].sort_index()
    some = f" (the {len(shown)} commonest of {len(shares):,})" if len(shown) < len(shares) else ""
    return shown.rename_axis(f"Letter{some}")


def _places(lists: dict[str, Words], letters: Iterable[str] | None, per: str) -> dict[str, Any]:
    """Each list's percentages, by place and letter, over one alphabet."""
    if per not in ("position", "letter"):
        raise LabError(f"per is {per!r}; give 'position' or 'letter'.")
    shown = _tiles(lists, () if letters is None else letters) or _commonest(lists).index
    counts = {name: position_counts(words).T for name, words in lists.items()}
    shares = {k: n / n.sum() if per == "letter" else n / n.iloc[0].sum() for k, n in counts.items()}
    return {name: 100 * share.reindex(columns=shown).fillna(0) for name, share in shares.items()}


def _heatmap(ax: Axes | None, blocks: dict[str, Any], meaning: str, cmap: str, low: int) -> Axes:
    """Blocks of percentages on one scale, from `low` times the largest. Row 0 is for a name."""
    table = pd.concat({k: b.reindex([0, *b.index]) if k else b for k, b in blocks.items()})
    (height, width), most = table.shape, max(table.abs().max().max(), 1)
    ax = canvas(ax, np.clip(1.6 + 0.6 * width, 5.5, 9.6), 1.5 + 0.34 * height)
    numbers = table.map(lambda n: f"{n:.0f}" if abs(n) > 0.5 else "")
    style: Any = {"annot": numbers, "fmt": "", "annot_kws": {"size": 9, "in_layout": False}}
    scale = {"vmin": low * most, "vmax": most, "cbar_kws": {"label": meaning, "pad": 0.015}}
    sns.heatmap(table.to_numpy(), cmap=cmap, ax=ax, lw=1, **style | scale)
    ax.set_xticks(np.arange(width) + 0.5, map(shout, table.columns))
    ax.set_yticks(np.arange(height) + 0.5, [place or "" for _, place in table.index])
    fit(ax, [*ax.texts, *ax.get_xticklabels()], 0.85, 0.85)
    names = [(y + 0.55, name) for y, (name, place) in enumerate(table.index) if not place]
    fit(ax, [write(ax, 0, y, name, ha="left", weight="bold") for y, name in names], width, 0.9)
    ax.set(xlabel=str(table.columns.name).capitalize(), ylabel="Place in the word")
    return legible(ax, bare=True)
