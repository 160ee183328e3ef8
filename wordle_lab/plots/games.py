"""Charts that compare games, guesses and strategies."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from ..datasets import wordle_game
from ..engine.greedy import greedy_strategy
from ..engine.ranking import rank_guesses
from ..errors import LabError
from ..game import Game, check_game, list_outcomes
from ..strategy import Strategy
from ..support.wording import count
from .labels import fit, name_points, name_rows, wrap, write
from .style import BLUE, INK, RED, SKY, TEAL, by_name, canvas, colours_of, legible, side_by_side

BOX: Any = {"boxprops": {"facecolor": "#cfe3f0"}, "medianprops": {"color": BLUE}, "sym": "|"}


def entropy_boxplot(games: Any, mark: Any = (), ax: Axes | None = None) -> Axes:
    """The entropy of every legal guess, as a box for each of the `games`, drawn on `ax`.

    `games` is a game, a strategy or a word list, or a dict of those by name. The best guess, and
    those in `mark`, are named.

    >>> ax = wl.plots.entropy_boxplot({"mine": ["bat", "bad"], "yours": ["crab"]})
    >>> [text.get_text() for text in ax.texts]
    ['BAD: 1.00', 'CRAB: 0.00']
    """
    named, points = by_name(games, _game), {}
    entropies = [rank_guesses(game)["entropy"] for game in named.values()]
    ax = canvas(ax, 8, 1.5 + 0.85 * len(named))
    for y, (game, bits) in enumerate(zip(named.values(), entropies, strict=True)):
        marked = {game.rules.normalise(name): c for name, c in colours_of(mark).items()}
        for guess, colour in ({bits.index[0]: TEAL} | marked).items():
            if guess in bits.index:
                label = f"{wrap(game.rules.label(guess), 24)}: {bits[guess]:.2f}"
                points[bits[guess], y, label] = colour
    box: Any = {"orientation": "horizontal", "positions": range(len(named)), "patch_artist": True}
    ax.boxplot(entropies, widths=0.3, **box, **BOX)
    inked = pd.concat([bits.quantile(np.linspace(0, 1, 200)) for bits in entropies])
    name_points(ax, points, [(x, i // 200 + 0.14 * (i % 3 - 1)) for i, x in enumerate(inked)])
    name_rows(ax, [wrap(name, 18, 3) for name in named]).set_xlabel("Entropy of a guess (bits)")
    room = 0.1 + 0.2 * np.ptp(inked)  # for a label beyond the end of a whisker
    ax.set_xlim(max(0, min(inked.min() - 0.1, min(points)[0] - room)), inked.max() + room)
    return legible(ax)


def game_lengths(strategies: Any, ax: Axes | None = None) -> Axes:
    """The share of games that take each number of guesses, drawn on `ax`.

    `strategies` is a strategy, or a dict of them by name. A game or a word list stands for its
    `greedy_strategy`. Lost games stand on a red ground.

    >>> ax = wl.plots.game_lengths({"mine": ["bat", "bad"]})
    >>> ax.get_legend().get_texts()[0].get_text()
    'mine: 1.500 guesses a game'
    """
    shares, legend, limits, ylabel = [], [], set(), "Games (%)"
    for name, given in by_name(strategies).items():
        strategy = given if isinstance(given, Strategy) else greedy_strategy(_game(given))
        limits.add(strategy.game.guesses_left)
        ylabel = ylabel if strategy.game.weights is None else "Games, by weight (%)"
        mass = np.bincount(strategy.lengths, strategy.game.weights)[1:]
        shares.append(100 * mass / mass.sum())
        lost = f", {strategy.losses:,} lost" if strategy.losses else ""
        result = f"{strategy.mean_guesses:.3f} guesses a game{lost}"
        legend.append(f"{wrap(name, 40)}: {result}" if name else result)
    ax, longest = _numbered_bars(ax, shares, legend), max(map(len, shares))
    if len(limits) == 1 and (limit := limits.pop()) is not None and limit < longest:
        ax.axvspan(limit + 0.5, longest + 0.6, color=RED, alpha=0.08, lw=0, zorder=0)
        ax.text(limit + 0.56, 0.97, "Lost", color=RED, va="top", transform=ax.get_xaxis_transform())
    ax.set(xlabel="Guesses to find the answer", ylabel=ylabel)
    return legible(ax)


def outcome_bars(game: Game, guesses: str | Iterable[str], ax: Axes | None = None) -> Axes:
    """The piles that a guess sorts the answers of a `game` into, largest first, drawn on `ax`.

    If `guesses` is one guess, each pile is a bar. Of several, each is a strip, cut into its piles.

    >>> ax = wl.plots.outcome_bars(wl.wordle_game(["bat", "cat", "hat"]), "bat")
    >>> [int(bar.get_height()) for bar in ax.patches]
    [2, 1]
    """
    check_game(game)
    found = dict.fromkeys(map(game.rules.find, [guesses] if isinstance(guesses, str) else guesses))
    if not (piles := {g: list_outcomes(game, g)["n_answers"].to_numpy() for g in found}):
        raise LabError("There are no guesses to draw; name at least one.")
    names = [f"{wrap(game.rules.label(g), 24)}\n{count(len(piles[g]), 'pile')}" for g in piles]
    if len(piles) == 1:
        ax = _numbered_bars(ax, [*piles.values()], [names[0].replace("\n", ": ")])
        ax.set(xlabel="Piles, largest first", ylabel="Answers in the pile")
        return legible(ax)
    ax, n, numbers = canvas(ax, 8, 1.3 + 0.6 * len(piles)), len(game.candidates), []
    for y, sizes in enumerate(piles.values()):
        starts = sizes.cumsum() - sizes
        ax.broken_barh([*zip(starts, sizes, strict=True)], (y - 0.35, 0.7), fc=[BLUE, SKY], lw=0)
        for i in np.flatnonzero(sizes >= n / 25):
            pen = INK if i % 2 else "white"
            numbers.append(write(ax, starts[i] + sizes[i] / 2, y, f"{sizes[i]:,}", size=9, c=pen))
    fit(ax, numbers, n / 22, 0.7)
    name_rows(ax, names).set(xlim=(0, n), xlabel="Answers, in piles from the largest")
    ax.locator_params("x", integer=True)
    return legible(ax)


def _game(source: Any) -> Game:
    source = source.game if isinstance(source, Strategy) else source
    return source if isinstance(source, Game) else wordle_game(source)


def _numbered_bars(ax: Axes | None, rows: list[Any], legend: list[str]) -> Axes:
    """Bars side by side, with a number over each if they are few."""
    heights = pd.DataFrame(map(pd.Series, rows)).T.fillna(0)
    ax = side_by_side(canvas(ax, 8, 3.6 + 0.2 * len(rows)), heights, legend)
    if heights.size <= 40:
        series: Any = ax.containers[-len(rows) :]
        fit(ax, [n for s in series for n in ax.bar_label(s, fmt=_rounded, size=9)], 0.8 / len(rows))
    return ax


def _rounded(n: float) -> str:
    return "" if not n else "<0.1" if n < 0.05 else f"{round(n, 1):g}" if n < 9.95 else f"{n:,.0f}"
