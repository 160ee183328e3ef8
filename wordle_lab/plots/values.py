"""Charts of named numbers, such as a column or two of a ranking."""

from collections.abc import Mapping, Sequence
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from ..errors import LabError
from ..scoring import shout
from .labels import fit, legible, name_points, name_rows, wrap
from .style import BLUE, FAINT, INK, Names, canvas, colours_of, series_colours, tidy_axis

Values: TypeAlias = "pd.Series[Any] | Mapping[Any, float]"
MOST_ROWS, MOST_NUMBERED, FEW_POINTS = 100, 40, 15


def bars(
    series: Values, highlight: Names = (), label: str = "", digits: int = 2, ax: Axes | None = None
) -> Axes:
    """A bar for each value of a `series` or dict, from the top down.

    `highlight` has names to draw in orange, or is a dict of their colours. `label` names the
    axis, each value is written with so many `digits`, and `ax` is where to draw.

    >>> [text.get_text() for text in wl.plots.bars({"salet": 3.421, "adieu": 3.6}).texts]
    ['3.42', '3.60']
    """
    rows = _rows(series, highlight, 0)
    ax = _write_rows(ax, rows, label, digits)
    ax.barh(range(len(rows)), rows["value"].astype(float), 0.7, color=rows["colour"])
    tidy_axis(ax, "x", rows["value"])
    return legible(ax)


def dots(
    series: Values,
    highlight: Names = (),
    label: str = "",
    digits: int = 2,
    ax: Axes | None = None,
    errors: "Values | Sequence[float] | float | None" = None,
) -> Axes:
    """A dot for each value, for values so close together that the axis cannot start at zero.

    `series`, `highlight`, `label`, `digits` and `ax` are as for `bars`. `errors` gives each dot an
    error bar that reaches so far on either side: by name, in order, or one number for all.

    >>> wl.plots.dots({"salet": 3.5}, errors=0.25).collections[0].get_segments()[0][:, 0].tolist()
    [3.25, 3.75]
    """
    return legible(dot_rows(ax, _rows(series, highlight, errors), label, digits))


def scatter(frame: pd.DataFrame, x: str, y: str, mark: Names = (), ax: Axes | None = None) -> Axes:
    """A point for each row of a `frame`, placed by its columns `x` and `y`, and drawn on `ax`.

    The rows in `mark` are picked out and named. If there are only a few rows, all are named.

    >>> ranking = wl.rank_guesses(wl.wordle_game(["bat", "cat"]))
    >>> [text.get_text() for text in wl.plots.scatter(ranking, "entropy", "outcomes").texts]
    ['BAT', 'CAT']
    """
    if absent := [name for name in (x, y) if name not in frame]:
        raise LabError(f"There is no column {absent[0]!r}; choose from {[*frame.columns]}.")
    points, colours = frame[[x, y]].astype(float).dropna(), colours_of(mark)
    ax, xy, n = canvas(ax, 8, 4.6), points.to_numpy(), len(points)
    size, alpha = (30, 0.8) if n < 200 else (12, 0.45) if n < 3000 else (5, 0.3)
    ax.scatter(xy[:, 0], xy[:, 1], size, BLUE, alpha=alpha, lw=0, rasterized=n > 3000)
    named = {}
    for key, name, (across, up) in zip(points.index, _names(points.index), xy, strict=True):
        if n <= FEW_POINTS or key in colours:
            named[across, up, wrap(name, 30, 1)] = colours.get(key, BLUE)
    for (across, up, _), colour in named.items():
        ax.scatter(across, up, 45, colour, edgecolors="white", lw=0.8, zorder=4)
    name_points(ax, [*named], avoid=xy)
    ax.set(xlabel=_heading(x), ylabel=_heading(y), xmargin=0.08, ymargin=0.08)
    tidy_axis(ax, "x", xy[:, 0])
    tidy_axis(ax, "y", xy[:, 1])
    return legible(ax)


def side_by_side(
    ax: Axes, heights: pd.DataFrame, legend: Sequence[str] = (), numbered: bool = True
) -> Axes:
    """A bar for each column of `heights` at 1, 2, 3..., named by `legend` or by its heading."""
    (n, k), numbers = heights.shape, []
    for i, ((_, row), colour) in enumerate(zip(heights.items(), series_colours(k), strict=True)):
        places = np.arange(n) + 0.58 + 0.84 * (i + 0.5) / k
        drawn = ax.bar(places, row, 0.84 / k, color=colour, lw=0, snap=False)
        if numbered and heights.size <= MOST_NUMBERED:
            numbers += ax.bar_label(drawn, map(_rounded, row), padding=2, size=9, color=INK)
    fit(ax, numbers, width=0.8 / k)
    ax.set(xlim=(0.4 - n / 200, n + 0.6), ymargin=0.1)
    ax.locator_params(integer=True, steps=[1, 2, 5, 10], min_n_ticks=1)
    if any(names := legend or [wrap(name, 60, 1) for name in heights]):
        style: dict[str, Any] = {"frameon": False, "handlelength": 1, "borderaxespad": 0.2}
        ax.legend(ax.containers[-k:], names, loc="lower left", bbox_to_anchor=(0, 1), **style)
    return ax


def dot_rows(ax: Axes | None, rows: pd.DataFrame, label: str, digits: int) -> Axes:
    """A dot for each row's name, value and colour, with an error bar if it has a reach."""
    ax, ys = _write_rows(ax, rows, label, digits), range(len(rows))
    values, reach = rows["value"].astype(float), rows.get("reach", 0)
    ax.hlines(ys, values - reach, values + reach, [*rows["colour"]], lw=1.6, zorder=3)
    ax.scatter(values, ys, 55, [*rows["colour"]], zorder=3)
    ax.grid(axis="y", color=FAINT)
    tidy_axis(ax, "x", values - reach)
    return ax


def _rounded(height: float) -> str:
    digits = 1 if height < 9.95 and height % 1 else 0
    return "" if not height else "<0.1" if height < 0.05 else f"{height:,.{digits}f}"


def _names(index: "pd.Index[Any]") -> list[str]:
    """Each row's name. Words, which the package's tables hold in lower case, get capitals."""
    names = [*map(str, index)]
    is_words = index.name in ("guess", "opener", "answer", "word", "letter")
    return [*map(shout, names)] if is_words and "".join(names).islower() else names


def _heading(column: object) -> str:
    words = str(column).replace("_", " ")
    return words[:1].upper() + words[1:]


def _rows(series: Values, highlight: Names, errors: Any) -> pd.DataFrame:
    """Each row's name, value, colour and reach. A row that is given twice is drawn once."""
    series, picked = pd.Series(series), colours_of(highlight)
    if not 0 < len(series) <= MOST_ROWS or not pd.api.types.is_numeric_dtype(series):
        raise LabError(f"This chart needs 1 to {MOST_ROWS} numbers; try the .head(20) of a column.")
    try:
        reach = pd.Series(errors, series.index, dtype=float).fillna(0)
    except (ValueError, TypeError) as error:
        raise LabError(f"errors needs a number for each of the {len(series)} dots.") from error
    if (reach < 0).any():
        raise LabError("An error is negative; give how far each bar reaches on either side.")
    rows = pd.DataFrame({"name": _names(series.index), "value": series.array, "reach": reach.array})
    rows["colour"] = [picked.get(name, BLUE) for name in series.index]
    return rows.drop_duplicates(["name", "value"])


def _write_rows(ax: Axes | None, rows: pd.DataFrame, label: str, digits: int) -> Axes:
    """An Axes with each row's name and number written."""
    names, values = [wrap(name, 42, 2) for name in rows["name"]], rows["value"].astype(float)
    ax = canvas(ax, 8, 1.2 + len(names) * (0.42 if any("\n" in n for n in names) else 0.3))
    digits = 0 if pd.api.types.is_integer_dtype(rows["value"]) else digits
    style: dict[str, Any] = {"textcoords": "offset points", "va": "center", "color": INK, "size": 9}
    numbers, ground = [], {"fc": "white", "lw": 0, "pad": 0.5}
    for y, (value, reach) in enumerate(np.broadcast(values, rows.get("reach", 0))):
        if np.isfinite(value):
            sign, side = (-1, "right") if value < 0 else (1, "left")
            text, end = f"{value:,.{digits}f}", (value + sign * reach, y)
            numbers.append(ax.annotate(text, end, (7 * sign, 0), ha=side, bbox=ground, **style))
    name_rows(ax, names)
    ax.set(xlabel=label, xmargin=0.14)
    fit(ax, numbers, height=0.95)
    return ax
