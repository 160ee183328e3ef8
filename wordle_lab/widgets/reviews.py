"""A game's review, as a table for people and as a picture."""

import pandas as pd
from matplotlib.figure import Figure

from .. import plots
from ..game import Board, Game
from ..rules.base import Clue


def tidy_review(game: Game, review: pd.DataFrame) -> pd.DataFrame:
    """A `review` of this `game` with all its columns, by guess, rounded and in capitals.

    >>> game = wl.wordle_game(["bumpy", "dumpy"])
    >>> tidy_review(game, wl.review_game(game, ["dumpy"], "dumpy")).luck.to_dict()
    {'DUMPY': 75}
    """
    shown = review.round({"expected_bits": 2, "bits": 2, "skill": 0, "luck": 0, "cost": 2})
    for column in shown.columns[shown.columns.str.endswith("guess")]:
        shown[column] = shown[column].fillna("").map(game.rules.label)
    return shown.astype({"skill": int, "luck": int}).set_index("guess")


def plain_review(game: Game, review: pd.DataFrame, goal: str = "total") -> pd.DataFrame:
    """A `review` of this `game` for a player, with plain headings and no empty costs.

    `goal` is the one that `review_game` was given, and decides how costs are written. A guess that
    gave up a sure win has no cost, and is called "risky".

    >>> game = wl.wordle_game(["bumpy", "dumpy"])
    >>> plain_review(game, wl.review_game(game, ["dumpy"], "dumpy", costs=True))
          Answers left  Skill  Luck Most telling guess  Cost Perfect guess
    Guess
    DUMPY        2 → 1    100    75              BUMPY  0.00         DUMPY
    """
    tidy = tidy_review(game, review).rename_axis("Guess")
    headings = {"skill": "Skill", "luck": "Luck", "best_guess": "Most telling guess"}
    shown = tidy[list(headings)].rename(columns=headings)
    shown.insert(0, "Answers left", list(map("{:,} → {:,}".format, tidy.n_before, tidy.n_after)))
    if "cost" in review:
        number = ("{:.0%} " if goal == "wins" else "{:.2f} ").format
        status = review.status.replace({"proven": "", "undecided": "not settled", "trap": "risky"})
        costs = review.cost.map(lambda cost: "" if pd.isna(cost) else number(cost)) + status
        shown["Cost"], shown["Perfect guess"] = list(costs.str.strip()), list(tidy.perfect_guess)
    return shown


def draw_review(figure: Figure, game: Game, review: pd.DataFrame) -> None:
    """Draw a `review` of this `game` on a matplotlib `figure`: the board, and the answers left.

    >>> game = wl.wordle_game(["bumpy", "dumpy"])
    >>> draw_review(Figure(), game, wl.review_game(game, ["dumpy"], "dumpy"))
    """
    n, is_word = len(review), game.rules.spells_names
    figure.set_size_inches((9, 1.6 + 0.55 * n) if is_word else (12, 1.6 + 0.7 * n))
    tiles, bars = figure.subplots(1, 2, width_ratios=[game.rules.width or 2, 9 if is_word else 3.5])
    plots.draw_board(tiles, Board(game.rules, list(map(Clue, review.guess, review.feedback))))
    tiles.set_aspect("auto")  # so that each row stays level with its bar
    before = bars.barh(range(n), review.n_before, 0.7, color=plots.MUTED, label="Before the guess")
    bars.barh(range(n), review.n_after, 0.36, color=plots.BLUE, label="After the guess")
    label = "{n_before:,} → {n_after:,}\nskill {skill:.0f}, luck {luck:.0f}".format_map
    bars.bar_label(before, [label(row) for _, row in review.iterrows()], padding=6, size=9)
    end = max(review.n_before.max(), 10) ** (1.45 if is_word else 2)  # with room for a bar's text
    bars.set(xscale="log", xlim=(0.7, end), ylim=tiles.get_ylim(), yticks=[], xlabel="Answers left")
    bars.xaxis.set_major_formatter("{x:,.0f}")
    bars.minorticks_off()
    bars.legend(loc="lower left", bbox_to_anchor=(0, 1), ncols=2, borderaxespad=0, frameon=False)
    bars.spines[["top", "right"]].set_visible(False)
