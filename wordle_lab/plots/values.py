"""Charts of named numbers, such as a column or two of a ranking."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any, TypeAlias

import pandas as pd
from matplotlib.axes import Axes

from ..errors import LabError
from ..scoring import shout
from .labels import fit, name_points, name_rows, wrap
from .style import BLUE, FAINT, Names, canvas, colours_of, legible, tidy_axes

Values: TypeAlias = "pd.Series[Any] | Mapping[Any, float]"
MOST_ROWS, FEW_POINTS = 100, 15


def bars(
    series: Values, highlight: Names = (), label: str = "", digits: int = 2, ax: Axes | None = None
) -> Axes:
    """A bar for each value of a `series` or dict, from the top down.

    `highlight` has names to draw in orange, or is a dict of their colours. `label` names the
    axis, each value is written with so many `digits`, and `ax` is where to draw.

    >>> [text.get_text() for text in wl.plots.bars({"salet": 3.421, "adieu": 3.6}).texts]
    ['3.42', '3.60']
    """
    return _rows(series, highlight, label, digits, ax, None)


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

    >>> wl.plots.dots({"salet": 3.5}, errors=0.25).patches[0].get_bbox().intervalx.tolist()
    [3.25, 3.75]
    """
    return _rows(series, highlight, label, digits, ax, 0 if errors is None else errors)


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
    rows = zip(points.index, xy, _names(points.index), strict=True)
    picked = [row for row in rows if n <= FEW_POINTS or row[0] in colours]
    name_points(ax, {(*at, wrap(name, 30)): colours.get(k, BLUE) for k, at, name in picked}, xy)
    across, up = (name[:1].upper() + name[1:].replace("_", " ") for name in map(str, (x, y)))
    ax.set(xlabel=across, ylabel=up, xmargin=0.08, ymargin=0.08)
    return legible(tidy_axes(ax, x=xy[:, 0], y=xy[:, 1]))


def _names(index: "pd.Index[Any]") -> list[str]:
    """Each row's name. Words, which the package's tables hold in lower case, get capitals."""
    names = [*map(str, index.get_level_values(-1))]
    is_words = index.names[-1] in ("guess", "opener", "answer", "word", "letter")
    return [*map(shout, names)] if is_words and "".join(names).islower() else names


def _rows(
    series: Values, highlight: Names, label: str, digits: int, ax: Axes | None, errors: Any
) -> Axes:
    """A bar for each value, or if there are `errors` a dot. A row given twice is drawn once."""
    series, picked = pd.Series(series), colours_of(highlight)
    if not 0 < len(series) <= MOST_ROWS or not pd.api.types.is_numeric_dtype(series):
        raise LabError(f"This chart needs 1 to {MOST_ROWS} numbers; try the .head(20) of a column.")
    once = ~pd.Series([*series.items()]).duplicated().to_numpy()
    reach, series = _reach(errors, series)[once], series[once]
    names, ys = [wrap(name, 42, 2) for name in _names(series.index)], range(len(series))
    ax = canvas(ax, 8, 1.2 + len(names) * (0.42 if any("\n" in name for name in names) else 0.3))
    values, colours = series.astype(float), [picked.get(key, BLUE) for key in series.index]
    if errors is None:
        drawn = ax.barh(ys, values, 0.7, color=colours)
    else:
        drawn = ax.barh(ys, 2 * reach, 0.09, values - reach, color=colours, lw=0)
        ax.scatter(values, ys, 55, colours, zorder=3)
        ax.grid(axis="y", color=FAINT)
        ax.use_sticky_edges = False
    digits = 0 if pd.api.types.is_integer_dtype(series) else digits
    numbers = ["" if pd.isna(value) else f"{value:,.{digits}f}" for value in values]
    fit(ax, ax.bar_label(drawn, numbers, padding=9, size=9, backgroundcolor="w"), height=0.95)
    name_rows(ax, names).set(xlabel=label, xmargin=0.14, axisbelow=True)
    return legible(tidy_axes(ax, x=values - reach))


def _reach(errors: Any, series: "pd.Series[Any]") -> Any:
    with suppress(ValueError, TypeError):
        if (reach := pd.Series(errors, series.index, dtype=float).fillna(0).to_numpy()).min() >= 0:
            return reach
    raise LabError(f"errors needs a number, not negative, for each of the {len(series)} dots.")
