"""The forms that answer one question: how well did I play, and how good is my opener?"""

from collections.abc import Callable
from functools import partial
from threading import Event

import ipywidgets as ui

from .. import advice
from ..advice.perfect import Search
from ..errors import LabError
from ..game import Game
from ..studies.review import review_game, split_guesses
from .markup import LEAD, SMALL, alert, board, table, text
from .parts import Form, Games, Panel, button, focus, line, on_enter
from .reviews import plain_review
from .scheduler import Scheduler

Reply = Callable[[Game, Event], str]  # from the game in the menus to the HTML that answers
REVIEW_KEY = """Skill: how well the guess split the answers left, where the most telling guess gets
100; on the last turn, its chance of winning. Luck: how kind its colours were, from 0 to 100. Cost:
what it gave up against the perfect guess, in {}. A risky guess gave up a sure win."""
OPENER_KEY = """Guesses a game. Greedy play takes the guess that leaves fewest answers, perfect play
looks ahead, and best is perfect play from the best opener. Below are your opener's ranks."""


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
    guesses = ui.Text(description="Guesses", placeholder="In order, with commas between")
    guesses.layout.width = "min(98%, 52em)"
    answer = ui.Text(description="Answer", placeholder="If it was not the last guess")
    run = partial(review_game, costs=True, time_limit=time_limit, goal=goal, common_first=True)

    def reply(start: Game, stop: Event) -> str:
        played, typed = split_guesses(start, guesses.value), answer.value.strip()
        if not typed and len(played) == start.max_guesses:
            raise LabError("That is every turn, so the game may be lost. Type the answer too.")
        search = Search(time_limit, stop, opener=None if form.list.index else baseline)
        opener = search.likely_opener(start)
        review = run(start, played, typed or "".join(played[-1:]), baseline=opener, stop=stop)
        markup = text(review.attrs["summary"], LEAD) + alert(review.attrs["notice"])
        markup += text("" if typed else "This takes your last guess as the answer.")
        markup += board(start.rules, zip(review.guess, review.feedback, strict=True))
        key = REVIEW_KEY.format("the chance of a win" if goal == "wins" else "guesses")
        return markup + table(plain_review(start, review, goal)) + text(key, SMALL)

    form = _Question(game, "Review", "Type the guesses of a past game.", [guesses, answer], reply)
    return form


def opener_form(game: Games = None, time_limit: float | None = 10) -> Panel:
    """A form that grades an opener in both modes, as `advice.weigh_opener` does.

    `game` says which lists are on offer, as `games` does for `Assistant`. Each search gets
    `time_limit` seconds.

    >>> form = opener_form(wl.wordle_game())
    """
    opener = ui.Text(description="Opener", placeholder="Your favourite")

    def reply(start: Game, stop: Event) -> str:
        verdict, means, report = advice.weigh_opener(start, opener.value, time_limit, stop)
        markup = text(verdict, LEAD) + text(report.summary) + table(means.rename_axis("mode"))
        return markup + text(OPENER_KEY, SMALL) + table(report.ranks.rename_axis("method"))

    return _Question(game, "Judge", "Type a first guess, to have it graded.", [opener], reply)


class _Question(Form):
    """A form that searches in the background, so that the kernel can serve the other forms."""

    def __init__(self, games: Games, verb: str, prompt: str, boxes: list[ui.Text], reply: Reply):
        super().__init__(games, self._clear, needs_tiles=verb == "Review")
        self._prompt, self._reply, self._shown = prompt, reply, ui.HTML(text(prompt, LEAD))
        self.schedulers, self._box = (Scheduler(self._shown),), boxes[0]
        for box in boxes:
            on_enter(box, self._ask)
        go = button(verb, partial(focus, self._box), self._ask, button_style="primary")
        self._lay_out(line(self.list, self.mode), line(*boxes, go), self._shown)

    def _ask(self) -> None:
        self._clear("Searching…" if self._box.value.strip() else "")
        if self._box.value.strip():
            self.schedulers[0].start(lambda stop: [(self._shown, self._reply(self.start, stop))])

    def _clear(self, sentence: str = "") -> None:
        """Take a result away, so that it never stands under the menus of another list or mode."""
        self.schedulers[0].cancel()
        self._shown.value = text(sentence or self._prompt, LEAD)
