"""Charts of the letters and words of one list, or of several side by side.

Each takes a list (anything that `load_words` takes, or a game or a strategy, whose answers are
counted), or a dict of those by name. A dict from words to numbers is one weighted list.
"""

from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from ..engine.distance import rank_by_match_distance
from ..errors import LabError, check_whole
from ..letters import letter_counts, position_counts, words_of
from ..scoring import shout
from ..strategy import Strategy
from ..words import Words
from .labels import fit, legible, wrap, write
from .style import INK, ORANGE, bare, by_name, canvas, series_colours
from .values import dot_rows, side_by_side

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
    ax = side_by_side(canvas(ax, 8, 3.2 + 0.2 * len(lists)), shares, numbered=False)
    _letter_axis(ax, shares.index, shares.attrs["note"])
    for i in np.flatnonzero(shares.index.isin(_tiles(lists, highlight))):
        ax.get_xticklabels()[i].set_fontweight("bold")
        if len(lists) == 1:
            ax.patches[i].set_facecolor(ORANGE)
    ax.set_ylabel("Share of all letters (%)")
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
    blocks, note = _places(by_name(words, _words), letters, per)
    meaning = "Words (%)" if per == "position" else "The letter's uses (%)"
    return _heatmap(ax, blocks, note, meaning, signed=False)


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
    blocks, note = _places(by_name(lists, _words), letters, per)
    if len(blocks) != 2:
        raise LabError(f"A difference needs a dict of two lists by name, not {len(blocks)}.")
    (old, before), (new, after) = blocks.items()
    heading = f"Red: more in {wrap(new, 30, 1)}. Blue: more in {wrap(old, 30, 1)}."
    return _heatmap(
        ax, {heading: (after - before).dropna()}, note, "Percentage points", signed=True
    )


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
    named, rows = by_name(lists, _words), []
    by_letter = len({words.length for words in named.values()}) > 1
    for (name, words), colour in zip(named.items(), series_colours(len(named)), strict=True):
        totals = rank_by_match_distance(words, mirrored).head(check_whole("top", top))
        means = totals / len(words) / (words.length if by_letter else 1)
        rows += [(wrap(name, 24, 1), np.nan, colour)] if name else []
        rows += [(shout(str(word)), mean, colour) for word, mean in means.items()]
    label = f"Mean match distance to the words of its list{', per letter' if by_letter else ''}"
    ax = dot_rows(ax, pd.DataFrame(rows, columns=["name", "value", "colour"]), label, 3)
    for tick, (_, mean, colour) in zip(ax.get_yticklabels(), rows, strict=True):
        tick.set(**{"color": colour, "weight": "bold"} if np.isnan(mean) else {})
    return legible(ax)


def _words(source: Any) -> Words:
    return words_of(source.game if isinstance(source, Strategy) else source)


def _tiles(lists: dict[str, Words], letters: Iterable[str]) -> list[str]:
    """Letters given as a word or one by one, as the lists spell them."""
    texts, tilings = [letters] if isinstance(letters, str) else [*letters], lists.values()
    tiles = (w.tiling.split(w.tiling.normalise(text)) for w in tilings for text in texts)
    return [*dict.fromkeys(tile for split in tiles for tile in split)]


def _commonest(lists: dict[str, Words]) -> pd.DataFrame:
    """Each letter's percentage of each list, for as many as fit, with a note if that is not all."""
    counts = pd.DataFrame({name: letter_counts(words) for name, words in lists.items()}).fillna(0)
    shares = 100 * counts / counts.sum()
    shown = shares.loc[shares.max(axis=1).nlargest(MOST_LETTERS).index].sort_index()
    is_all = len(shown) == len(shares)
    shown.attrs["note"] = "" if is_all else f" (the {len(shown)} commonest of {len(shares):,})"
    return shown


def _places(
    lists: dict[str, Words], letters: Iterable[str] | None, per: str
) -> tuple[dict[str, pd.DataFrame], str]:
    """Each list's percentages, by place and letter, over one alphabet; and the alphabet's note."""
    if per not in ("position", "letter"):
        raise LabError(f"per is {per!r}; give 'position' or 'letter'.")
    commonest, blocks = _commonest(lists), {}
    if not (shown := [*commonest.index] if letters is None else _tiles(lists, letters)):
        raise LabError("letters is empty; name some, or leave it out for the whole alphabet.")
    for name, words in lists.items():
        counts = position_counts(words)
        shares = (counts / counts.sum()).T if per == "position" else counts.T / counts.T.sum()
        blocks[name] = 100 * shares.reindex(columns=shown).fillna(0)
    return blocks, commonest.attrs["note"] if letters is None else ""


def _heatmap(
    ax: Axes | None, blocks: dict[str, pd.DataFrame], note: str, meaning: str, signed: bool
) -> Axes:
    """Blocks of percentages, one above another. A named block has an empty row for its name."""
    table = pd.concat({n: b.reindex([0, *b.index]) if n else b for n, b in blocks.items()})
    (height, width), most = table.shape, max(table.abs().max().max(), 0.5)
    side = min(0.62, 8 / width)
    ax = canvas(ax, max(5.5, 1.6 + side * width), 1.3 + max(side, 0.32) * height)
    scale: dict[str, Any] = {
        "cmap": "RdBu_r" if signed else "Blues",
        "clim": (-most * signed, most),
    }
    mesh = ax.pcolormesh(np.arange(width + 1) + 0.5, range(height + 1), table, ec="white", **scale)
    numbers = [
        write(ax, x + 1, y + 0.5, f"{n:.0f}", size=9, color="white" if abs(n) > 0.6 * most else INK)
        for (y, x), n in np.ndenumerate(table)
        if abs(n) > 0.5
    ]
    fit(ax, numbers, 0.85, 0.85)
    rows = [(y + 0.5, name, place) for y, (name, place) in enumerate(table.index)]
    style: dict[str, Any] = {"ha": "left", "weight": "bold", "size": 10.5}
    fit(ax, [write(ax, 0.5, y, name, **style) for y, name, place in rows if not place], width, 0.9)
    ax.set_yticks([y for y, _, place in rows if place], [place for *_, place in rows if place])
    ax.figure.colorbar(mesh, ax=ax, label=meaning, pad=0.015, aspect=3 * height)
    ax.set(ylabel="Place in the word", ylim=(height, 0))
    _letter_axis(ax, table.columns, note)
    return legible(bare(ax))


def _letter_axis(ax: Axes, letters: "pd.Index[str]", note: str) -> None:
    ax.set_xticks(range(1, len(letters) + 1), map(shout, letters))
    ax.tick_params(axis="x", length=0)
    ax.set_xlabel(f"Letter{note}")
    fit(ax, ax.get_xticklabels(), width=0.9)
