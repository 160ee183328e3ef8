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
from .labels import fit, legible, name_points, name_rows, wrap, write
from .style import BLUE, INK, MUTED, RED, SKY, TEAL, Names, by_name, canvas, colours_of, tidy_axis
from .values import side_by_side

BOX: dict[str, Any] = {
    "boxprops": {"facecolor": "#cfe3f0", "edgecolor": BLUE},
    "medianprops": {"color": BLUE, "lw": 2},
    "flierprops": {"marker": ".", "ms": 4, "mec": "none", "mfc": MUTED},
}


def entropy_boxplot(games: Any, mark: Names = (), ax: Axes | None = None) -> Axes:
    """The entropy of every legal guess, as a box for each of the `games`, drawn on `ax`.

    `games` is a game, a strategy or a word list, or a dict of those by name. The best guess, and
    those in `mark`, are named.

    >>> ax = wl.plots.entropy_boxplot({"mine": ["bat", "bad"], "yours": ["crab"]})
    >>> [text.get_text() for text in ax.texts]
    ['BAD 1.00', 'CRAB 0.00']
    """
    named = by_name(games, _game)
    entropies = [rank_guesses(game)["entropy"] for game in named.values()]
    ax, ys = canvas(ax, 8, 1.5 + 0.85 * len(named)), range(len(named))
    ax.boxplot(
        entropies, positions=ys, widths=0.3, orientation="horizontal", patch_artist=True, **BOX
    )
    points, inked = [], []
    for y, game, bits in zip(ys, named.values(), entropies, strict=True):
        inked += [(x, y + dy) for x in bits.quantile(np.linspace(0, 1, 99)) for dy in (-0.1, 0.1)]
        marked = {game.rules.normalise(name): c for name, c in colours_of(mark).items()}
        for guess, colour in ({bits.index[0]: TEAL} | marked).items():
            if guess in bits.index:
                ax.scatter(bits[guess], y, 45, colour, edgecolors="white", lw=0.8, zorder=4)
                name = wrap(game.rules.label(guess), 24, 1) + (":" if guess[-1].isdigit() else "")
                points.append((bits[guess], y, f"{name} {bits[guess]:.2f}"))
    name_points(ax, points, avoid=inked)
    name_rows(ax, [wrap(name, 18, 3) for name in named])
    low, high = ax.get_xlim()
    ax.set(xlabel="Entropy of a guess (bits)", xlim=(max(0, low), high + 0.18 * (high - low)))
    return legible(ax)


def game_lengths(strategies: Any, ax: Axes | None = None) -> Axes:
    """The share of games that take each number of guesses, drawn on `ax`.

    `strategies` is a strategy, or a dict of them by name. A game or a word list stands for its
    `greedy_strategy`. Lost games stand on a red ground.

    >>> ax = wl.plots.game_lengths({"mine": ["bat", "bad"]})
    >>> ax.get_legend().get_texts()[0].get_text()
    'mine: 1.500 guesses a game'
    """
    named = by_name(
        strategies, lambda s: s if isinstance(s, Strategy) else greedy_strategy(_game(s))
    )
    longest, shares, legend = max(strategy.longest for strategy in named.values()), {}, []
    for name, strategy in named.items():
        mass = np.bincount(strategy.lengths, strategy.game.weights, minlength=longest + 1)[1:]
        shares[name] = 100 * mass / mass.sum()
        who = f"{wrap(name, 40, 1)}: " if name else ""
        lost = f", {strategy.losses:,} lost" if strategy.losses else ""
        legend.append(f"{who}{strategy.mean_guesses:.3f} guesses a game{lost}")
    ax = side_by_side(canvas(ax, 8, 3.6 + 0.2 * len(named)), pd.DataFrame(shares), legend)
    limits = {strategy.game.guesses_left for strategy in named.values()}
    if len(limits) == 1 and (limit := limits.pop()) is not None and limit < longest:
        ax.axvspan(limit + 0.5, longest + 0.6, color=RED, alpha=0.08, lw=0, zorder=0)
        ax.text(limit + 0.56, 0.97, "Lost", color=RED, va="top", transform=ax.get_xaxis_transform())
    weighted = any(strategy.game.weights is not None for strategy in named.values())
    ax.set(xlabel="Guesses to find the answer", ylabel=f"Games{', by weight' * weighted} (%)")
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
    names = [f"{wrap(game.rules.label(g), 24, 1)}\n{count(len(piles[g]), 'pile')}" for g in piles]
    if len(piles) == 1:
        ax = side_by_side(canvas(ax, 8, 3.6), pd.DataFrame(piles), [names[0].replace("\n", ": ")])
        ax.set(xlabel="Piles, largest first", ylabel="Answers in the pile")
        return legible(ax)
    ax, n, numbers = canvas(ax, 8, 1.3 + 0.6 * len(piles)), len(game.candidates), []
    for y, sizes in enumerate(piles.values()):
        starts = sizes.cumsum() - sizes
        ax.broken_barh([*zip(starts, sizes, strict=True)], (y - 0.35, 0.7), fc=[BLUE, SKY], lw=0)
        for i in np.flatnonzero(sizes >= n / 25):
            style: dict[str, Any] = {"size": 9, "color": INK if i % 2 else "white"}
            numbers.append(write(ax, starts[i] + sizes[i] / 2, y, f"{sizes[i]:,}", **style))
    fit(ax, numbers, n / 22, 0.7)
    name_rows(ax, names)
    ax.set(xlim=(0, n), xlabel="Answers, in piles from the largest")
    tidy_axis(ax, "x", [0, n])
    return legible(ax)


def _game(source: Any) -> Game:
    source = source.game if isinstance(source, Strategy) else source
    return source if isinstance(source, Game) else wordle_game(source)
