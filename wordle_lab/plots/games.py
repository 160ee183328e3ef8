"""Charts that compare games, guesses and strategies."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Patch
from matplotlib.ticker import MaxNLocator

from ..engine.ranking import rank_guesses
from ..errors import LabError
from ..game import Game, check_game, list_outcomes
from ..strategy import Strategy
from ..support.wording import count
from .labels import fit, legible, name_points, name_rows, wrap, write
from .style import BLUE, INK, MUTED, PALETTE, RED, SKY, TEAL, Names, by_name, canvas, colours_of

MOST_BARS = 40  # with a number over each


def entropy_boxplot(
    games: Mapping[Any, Game] | Game, mark: Names = (), ax: Axes | None = None
) -> Axes:
    """The entropy of every legal guess, as a box for each of the `games`, drawn on `ax`.

    `games` is one game, or a dict of them by name. The best guess, and those in `mark`, are named.
    """
    named = by_name(games, Game)
    entropies = [rank_guesses(game)["entropy"] for game in named.values()]
    ax = canvas(ax, 8, 1.5 + 0.85 * len(named))
    points, inked, line = [], [], {"color": INK, "lw": 1}
    for y, (game, bits) in enumerate(zip(named.values(), entropies, strict=True)):
        ax.boxplot(
            bits,
            positions=[y],
            widths=0.3,
            orientation="horizontal",
            patch_artist=True,
            manage_ticks=False,
            boxprops={"facecolor": "#cfe3f0", "edgecolor": BLUE},
            medianprops={"color": BLUE, "lw": 2},
            whiskerprops=line,
            capprops=line,
            flierprops={"marker": ".", "ms": 4, "mec": "none", "mfc": MUTED},
        )
        for low, high, half in (0, 1, 0.04), (0.25, 0.75, 0.15):  # the whiskers, and the box
            across = np.linspace(bits.quantile(low), bits.quantile(high), 80)
            inked += [(x, y + dy) for x in across for dy in (-half, 0, half)]
        marked = {game.rules.normalise(name): c for name, c in colours_of(mark).items()}
        for guess, colour in ({bits.index[0]: TEAL} | marked).items():
            if guess in bits.index:
                ax.scatter(bits[guess], y, 45, colour, edgecolors="white", lw=0.8, zorder=4)
                name = wrap(game.rules.label(guess), 24, 1)
                gap = ": " if guess[-1].isdigit() else " "
                points.append((bits[guess], y, f"{name}{gap}{bits[guess]:.2f}"))
    name_points(ax, points, avoid=inked)
    name_rows(ax, [wrap(name, 24, 3) for name in named])
    ax.set(xlabel="Entropy of a guess (bits)", ylim=(len(named) - 0.4, -0.6))
    low, high = ax.get_xlim()
    ax.set_xlim(low, high + 0.18 * (high - low))
    return legible(ax)


def game_lengths(strategies: Mapping[Any, Strategy] | Strategy, ax: Axes | None = None) -> Axes:
    """The share of games that take each number of guesses, drawn on `ax`.

    `strategies` is one strategy, or a dict of them by name. Lost games stand on a red ground.
    """
    named = by_name(strategies, Strategy)
    longest = max(strategy.longest for strategy in named.values())
    weighted = any(strategy.game.weights is not None for strategy in named.values())
    shares, legend = [], []
    for name, strategy in named.items():
        mass = np.bincount(strategy.lengths, strategy.game.weights, minlength=longest + 1)[1:]
        shares.append(100 * mass / mass.sum())
        who = f"{wrap(name, 40, 1)}: " if name else ""
        lost = f", {strategy.losses:,} lost" if strategy.losses else ""
        legend.append(f"{who}{strategy.mean_guesses:.3f} guesses a game{lost}")
    ax = canvas(ax, 8, 3.6 + 0.2 * len(named))
    _side_by_side(ax, shares, legend, _percent)
    limits = {strategy.game.guesses_left for strategy in named.values()}
    if len(limits) == 1 and (limit := limits.pop()) is not None and limit < longest:
        ax.axvspan(limit + 0.5, longest + 0.6, color=RED, alpha=0.08, lw=0, zorder=0)
        ax.text(limit + 0.56, 0.97, "Lost", color=RED, va="top", transform=ax.get_xaxis_transform())
    ax.set_xlabel("Guesses to find the answer")
    ax.set_ylabel("Games, by weight (%)" if weighted else "Games (%)")
    return legible(ax)


def outcome_bars(game: Game, guesses: str | Iterable[str], ax: Axes | None = None) -> Axes:
    """The piles that a guess sorts the answers of a `game` into, largest first, drawn on `ax`.

    If `guesses` is one guess, each pile is a bar. Of several, each is a strip, cut into its piles.
    """
    check_game(game)
    guesses = [*map(game.rules.find, [guesses] if isinstance(guesses, str) else guesses)]
    if not guesses:
        raise LabError("There are no guesses to draw; name at least one.")
    piles = [list_outcomes(game, guess)["n_answers"].to_numpy() for guess in guesses]
    names = [
        f"{wrap(game.rules.label(guess), 24, 1)}\n{count(len(sizes), 'pile')}"
        for guess, sizes in zip(guesses, piles, strict=True)
    ]
    whole = MaxNLocator(8, integer=True, steps=[1, 2, 5, 10])
    if len(piles) == 1:
        ax = canvas(ax, 8, 3.6)
        _side_by_side(ax, piles, [names[0].replace("\n", ": ")], "{:,.0f}".format)
        ax.yaxis.set_major_locator(whole)
        ax.set(xlabel="Piles, largest first", ylabel="Answers in the pile")
        return legible(ax)
    ax, n = canvas(ax, 8, 1.3 + 0.6 * len(piles)), len(game.candidates)
    numbers = []
    for y, sizes in enumerate(piles):
        starts = sizes.cumsum() - sizes
        ax.broken_barh([*zip(starts, sizes, strict=True)], (y - 0.35, 0.7), fc=[BLUE, SKY], lw=0)
        for i in np.flatnonzero(sizes >= n / 25):
            style: dict[str, Any] = {"size": 9, "color": INK if i % 2 else "white"}
            numbers.append(write(ax, starts[i] + sizes[i] / 2, y, f"{sizes[i]:,}", **style))
    fit(ax, numbers, n / 22, 0.7)
    name_rows(ax, names)
    ax.xaxis.set_major_locator(whole)
    ax.set(xlim=(0, n), ylim=(len(piles) - 0.5, -0.5), xlabel="Answers, in piles from the largest")
    ax.spines["left"].set_visible(False)
    return legible(ax)


def _percent(share: float) -> str:
    return "<0.1" if share < 0.05 else f"{share:.1f}" if share < 9.95 else f"{share:.0f}"


def _series_colours(n: int) -> list[Any]:
    """A colour for each of several things that are compared. Red is kept for losses."""
    few = [colour for colour in (*PALETTE, INK) if colour != RED]
    return few[:n] if n <= len(few) else [plt.get_cmap("viridis", n)(i) for i in range(n)]


def _side_by_side(ax: Axes, heights: Sequence[Any], legend: list[str], number: Any) -> None:
    """Series of heights at 1, 2, 3...: as numbered bars if they are few, or else as outlines."""
    n, colours = max(map(len, heights)), _series_colours(len(heights))
    width, numbers = 0.84 / len(heights), []
    for i, (row, colour) in enumerate(zip(heights, colours, strict=True)):
        if n * len(heights) <= 5 * MOST_BARS and (n <= 20 or len(heights) == 1):
            places = np.arange(1, len(row) + 1) + (i + 0.5) * width - 0.42
            drawn = ax.bar(places, row, width, color=colour, lw=0)
            if n * len(heights) <= MOST_BARS:
                labels = [number(height) if height else "" for height in row]
                numbers += ax.bar_label(drawn, labels, padding=2, size=9, color=INK)
        else:
            edges = np.arange(len(row) + 1) + 0.5
            ax.stairs(row, edges, color=colour, fill=True, alpha=0.25, lw=0)
            ax.stairs(row, edges, color=colour, lw=1.4)
    fit(ax, numbers, width=0.95 * width)
    ax.set(xlim=(0.4 - n / 200, n + 0.6), ymargin=0.1)
    ax.xaxis.set_major_locator(MaxNLocator(18, integer=True, steps=[1, 2, 5, 10], min_n_ticks=1))
    handles = [Patch(color=colour) for colour in colours]
    style: dict[str, Any] = {"frameon": False, "handlelength": 1, "borderaxespad": 0.2}
    ax.legend(handles, legend, loc="lower left", bbox_to_anchor=(0, 1), fontsize=9.5, **style)
