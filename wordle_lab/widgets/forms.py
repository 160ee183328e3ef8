"""The forms that answer one question, and how they show the answer.

The questions are: how well did I play, and how good is my opener?
"""

import io
from collections.abc import Callable
from functools import partial
from threading import Event
from typing import Any

import ipywidgets as ui
import pandas as pd
from IPython.core.getipython import get_ipython
from matplotlib.figure import Figure

from .. import advice, plots
from ..advice.perfect import best_opener
from ..errors import LabError
from ..game import Board, Game
from ..plots.style import letter_in
from ..rules.base import Clue
from ..studies.review import review_game, split_guesses
from ..support.wording import count
from . import parts
from .parts import Choice, Games, Panel, alert, lead, line, small, table, text
from .scheduler import Scheduler

Results = Callable[[Event], list[Any]]  # makes the widgets that answer a form's question
MARKS_KEY = (
    "Skill: how well the guess split the answers left, where the most telling guess gets 100. "
    "On the last turn it is the chance of winning that counts. "
    "Luck: how kind its colours were, from 0 to 100. "
)
COST_KEYS = {
    "total": "Cost: the guesses that it added to the game, on average, against the perfect guess. "
    "A trap gives up a sure win.",
    "wins": "Cost: the chance of winning in time that it gave up, against the perfect guess.",
}
MEANS = {
    "perfect": "With perfect play",
    "greedy": "With greedy play",
    "best opener": "Best opener",
    "best": "Its perfect play",
}
MEANS_KEY = (
    "Guesses a game, on average. Perfect play looks ahead to the end of every game. Greedy play "
    "always takes the guess that leaves fewest answers."
)
NO_MEAN = {"unwinnable": "trap", "undecided": "not settled"}
METHODS = {
    "letter frequency": "Has common letters",
    "entropy": "Tells the most",
    "expected left": "Leaves fewest answers",
    "match distance": "Is closest to other words",
}


def review_form(
    game: Games = None,
    baseline: str | None = None,
    time_limit: float | None = 10,
    goal: str = "total",
) -> Panel:
    """A form that reviews a finished game, as `review_game` does.

    `game` says which lists are on offer, as `games` does for `Assistant`. On the first list the
    opener is costed against `baseline`, which by default is the best one known. Each search gets
    `time_limit` seconds. Costs are in guesses, or if the `goal` is "wins", in the chance of a win.

    >>> form = review_form(wl.wordle_game(), baseline="salet")
    """
    choice = Choice(game)
    guesses = ui.Text(description="Guesses", placeholder="In order, with commas between")
    guesses.layout.width = "min(98%, 52em)"
    answer = ui.Text(description="Answer", placeholder="If it was not the last guess")
    baselines = {choice.name: baseline}
    run = partial(review_game, costs=True, time_limit=time_limit, goal=goal, common_first=True)

    def results(stop: Event) -> list[Any]:
        start, typed = choice.game, answer.value.strip()
        if not (played := split_guesses(start, guesses.value)):
            raise LabError("Type your guesses first.")
        if not typed and len(played) == start.max_guesses:
            doubt = f"That is all {count(len(played), 'turn')}, so the game may be won or lost."
            raise LabError(f"{doubt} Type the answer too.")
        opener = baselines.get(choice.name) or best_opener(start, stop)
        review = run(start, played, typed or played[-1], baseline=opener, stop=stop)
        assumed = "This takes your last guess as the answer. If it was not, fill in Answer. "
        notes = f'{"" if typed else assumed}The list is "{choice.name}", in {start.mode} mode.'
        markup = lead(review.attrs["summary"]) + text(notes) + alert(review.attrs["notice"])
        markup += table(plain_review(start, review, goal)) + small(MARKS_KEY + COST_KEYS[goal])
        return [ui.HTML(markup), _picture(start, review)]

    invitation = "Type the guesses of a finished game, to see how it compares with perfect play."
    return _Question("Review", invitation, choice, [guesses, answer], results)


def opener_form(game: Games = None, time_limit: float | None = 10) -> Panel:
    """A form that grades an opener in both modes, as `advice.weigh_opener` does.

    `game` says which lists are on offer, as `games` does for `Assistant`. Each search gets
    `time_limit` seconds.

    >>> form = opener_form(wl.wordle_game())
    """
    choice = Choice(game, needs_tiles=False)
    choice.menus.children = [choice.list]  # every verdict covers both modes
    opener = ui.Text(description="Opener", placeholder="Your favourite")

    def results(stop: Event) -> list[Any]:
        if not opener.value.strip():
            raise LabError("Type an opener first.")
        verdict, means, report = advice.weigh_opener(choice.game, opener.value, time_limit, stop)
        means = means[list(MEANS)].map(lambda cell: NO_MEAN.get(cell, cell))
        if means.perfect.iloc[-1] == "trap":
            markup = alert(report.summary) + lead(verdict)
        else:
            markup = lead(verdict) + text(report.summary)
        markup += text(f'The list is "{choice.name}".')
        markup += table(means.rename(columns=MEANS).rename_axis("Mode")) + small(MEANS_KEY)
        return [ui.HTML(markup + _ranks(report.ranks))]

    invitation = "Type a first guess, to see how many guesses a game it takes beside the best one."
    return _Question("Judge", invitation, choice, [opener], results)


def _picture(game: Game, review: pd.DataFrame) -> Any:
    figure, png = Figure(layout="constrained"), io.BytesIO()
    draw_review(figure, game, review)
    if letter_in(figure):  # matplotlib has no font for some letters, and the browser may
        return ui.HTML(parts.board(game.rules, map(Clue, review.guess, review.feedback)))
    figure.savefig(png, format="png", dpi=100)
    return ui.Image(value=png.getvalue(), layout={"width": "min(100%,800px)"})


def _ranks(ranks: pd.DataFrame) -> str:
    ours = [f"{rank:,} of {n:,}" for rank, n in ranks[["rank", "of"]].to_numpy()]
    shown = pd.DataFrame({"Its rank": ours, "Ranked first": ranks.best})
    return table(shown.rename(METHODS).rename_axis("A good opener…"))


class _Question(Panel):
    """A form that searches in the background, so that the kernel can serve the other forms."""

    def __init__(self, verb: str, prompt: str, choice: Choice, boxes: list[Any], job: Results):
        super().__init__()
        self._prompt, self._box, self._results = prompt, boxes[0], job
        self._shown = ui.VBox([ui.HTML(lead(prompt))])
        self._scheduler = Scheduler(lambda error: self._say(alert(error)))
        self.schedulers, choice.on_change = (self._scheduler,), self._clear
        for box in boxes:
            parts.on_enter(box, self._ask)
        go = parts.button(verb, self._ask, self._box, button_style="primary")
        self._lay_out(choice.menus, line(*boxes, go), self._shown)

    def _ask(self) -> None:
        self._scheduler.cancel()
        self._say(lead("Searching…"))
        self._scheduler.start(lambda stop: [(self._shown, "children", self._results(stop))])
        if not get_ipython():  # a script that clicks the button reads the result straight away
            self.wait()

    def _clear(self, _game: Game) -> bool:
        """Take a result away when its list or mode is no longer the one in the menus."""
        parts.focus(self._box)
        self._scheduler.cancel()
        self._say(lead(self._prompt))
        return True

    def _say(self, markup: str) -> None:
        self._shown.children = [ui.HTML(markup)]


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

    `goal` is the one that `review_game` was given, and decides how costs are written.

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
        status = review.status.replace({"proven": "", "undecided": "not settled"})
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
    most = max(review.n_before.max(), 10)
    room = most ** (1.45 if is_word else 2)  # for the text beside the longest bar
    bars.set(xscale="log", xlim=(0.7, room), ylim=tiles.get_ylim(), yticks=[])
    ticks = [10**power for power in range(len(str(most)))]
    bars.set_xticks(ticks, [f"{tick:,}" for tick in ticks])
    bars.minorticks_off()
    bars.set_xlabel("Answers left (log scale)")
    bars.legend(loc="lower left", bbox_to_anchor=(0, 1), ncols=2, borderaxespad=0, frameon=False)
    bars.spines[["top", "right"]].set_visible(False)
