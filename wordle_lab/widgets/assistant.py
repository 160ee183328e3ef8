"""The form that advises on a game in progress."""

from collections.abc import Iterator
from functools import partial
from threading import Event

import ipywidgets as ui
import pandas as pd

from .. import advice, plots
from ..advice.moves import explain
from ..advice.perfect import Finding, Search, is_wide_open, odds
from ..errors import LabError
from ..game import Game
from ..scoring import GREEN, GREY, read_marks
from .markup import LEAD, SMALL, alert, board, table, text
from .parts import Form, Games, button, focus, line, on_enter
from .scheduler import Scheduler

N_SUGGESTIONS, N_LISTED = 5, 40
KEY = """Outlook: the game's average length with perfect play afterwards, or if no win is sure, the
chance of one. A risky guess gives up a sure win. Leaves: the answers left, on average."""


class Assistant(Form):
    """A form that advises on a game in progress.

    By default it offers the bundled lists. If `games` is a game, or a list from `load_words`, the
    form opens on that, with its weights and its rows so far. If it is a dict of games by name, the
    form offers those alone. When no listed answer fits, it goes on with the allowed guesses. It
    advises no slur or obscenity while another answer is left.

    A move is answered at once, and perfect play follows from the background, with `time_limit`
    seconds for each search. The next move cancels those. A long list's best opener takes too long
    to find, so if you know it for the first game, give it as `opener`. Otherwise the form looks
    for a safe one.

    >>> assistant = Assistant(wl.wordle_game())
    >>> assistant.guess.value, assistant.colours.value = "leant", "⬜⬜🟨🟩🟩"
    >>> assistant.add_row.click()
    >>> len(assistant.position.candidates)
    10
    >>> assistant.close()
    """

    def __init__(
        self, games: Games = None, time_limit: float | None = 10, opener: str | None = None
    ) -> None:
        super().__init__(games, self._load, needs_tiles=True)
        self.guess = ui.Combobox(description="Guess", placeholder="Type it, then press Enter")
        self.colours = ui.Text(description="Colours", placeholder="Type, paste, or click the tiles")
        self.add_row = button("Add row", partial(self._add, by_button=True), button_style="primary")
        self.undo = button("Undo", self._undo)
        self.clear = button("New game", lambda: self._move([self.start]))
        self.board, self.legend, self.error, self.warning = (ui.HTML() for _ in range(4))
        self.left, self.suggestions, self.tiles = ui.HTML(), ui.HTML(), line()
        self.perfect = ui.HTML(layout={"min_height": "3.6em"})  # so no tile moves under a click
        self._lay_out(
            self.perfect, line(self.list, self.mode), self.board, line(self.guess, self.colours),
            self.tiles, self.legend, line(self.add_row, self.undo, self.clear),
            self.error, self.warning, self.left, self.suggestions,
        )  # fmt: skip
        self.schedulers = self._advising, self._checking = tuple(map(Scheduler, [self.error] * 2))
        self.time_limit, self._rows = time_limit, self.games[self.list.value].clues
        self._openers = {self.start: opener and self.start.check_guess(opener)}
        self._load()
        self.guess.observe(self._typed, "value")
        self.colours.observe(self._paint, "value")
        on_enter(self.guess, lambda: self._add() if self.colours.value else focus(self.colours))
        on_enter(self.colours, self._add)

    @property
    def position(self) -> Game:
        """The game after the rows so far."""
        return self.history[-1]

    def _load(self) -> None:
        """Play the rows that were entered, on the list and in the mode that the menus now name.

        Rows that do not suit them are set aside until the next move, and come back if the menus do.
        """
        self.history, rules, problem = [self.start], self.start.rules, ""
        try:
            for row in self._rows:
                self.history.append(advice.play(self.position, *row))
        except LabError as error:
            problem = f"Some rows are set aside, until you switch back. {error}"
        self.guess.options = () if rules.spells_names else rules.names
        self.tiles.children = [self._tile(*column) for column in enumerate(rules.headings)]
        self.tiles.layout.flex_flow = "row-reverse wrap" if rules.right_to_left else "row wrap"
        key = ", ".join(f"{mark} {meaning}" for mark, meaning in rules.legend.items())
        self.legend.value = text(f"Colours: {key}. Enter adds the row.", SMALL)
        self._show(problem)

    def _tile(self, i: int, name: str) -> ui.Button:
        tile = button("", partial(focus, self.colours), partial(self._click, i), tooltip=name)
        tile.tabbable = False  # Enter would change a tile; the keyboard has the Colours box
        return tile

    def _move(self, history: list[Game], guess: str = "", colours: object = "") -> None:
        self.history, self._rows = history, history[-1].clues
        self.guess.value, self.colours.value = guess, str(colours)
        focus(self.guess)  # before a button is disabled, which would drop the cursor from the form
        self._show()

    def _add(self, by_button: bool = False) -> None:
        try:
            if self.add_row.disabled or not self.guess.value.strip():
                raise LabError("The game is over." if self.add_row.disabled else "Type a guess.")
            feedback = self.colours.value.strip() or self._marks()
            self._move([*self.history, advice.play(self.position, self.guess.value, feedback)])
        except LabError as error:
            self._checking.cancel()
            if by_button:
                focus(self.guess)
            self.warning.value, self.error.value = "", alert(error)

    def _undo(self) -> None:
        if self.position.clues:  # the row goes back in the boxes, ready to be corrected
            self._move(self.history[:-1], *self.position.clues[-1])

    def _click(self, i: int) -> None:
        """Step a tile on to its next mark. One that it cannot show is followed by grey."""
        marks, cycle = self._marks(), self.start.rules.marks[i]
        mark = cycle[(cycle.find(marks[i]) + 1) % len(cycle)]
        self.colours.value = marks[:i] + mark + marks[i + 1 :]

    def _marks(self) -> str:
        """The colours so far, with grey for the rest. Add row says what is wrong with them."""
        rules = self.start.rules
        marks = [m for m in read_marks(self.colours.value, rules.spellings) if m in rules.spellings]
        return "".join(marks).ljust(rules.width, GREY)[: rules.width]

    def _paint(self, _change: object = None) -> None:
        rules, guess = self.start.rules, self.start.rules.normalise(self.guess.value)
        faces = rules.faces(guess) if rules.spells_names or guess in rules.index else rules.headings
        padded = [*faces, *[""] * rules.width]
        for tile, face, mark in zip(self.tiles.children, padded, self._marks(), strict=False):
            tile.description = f"{face} {mark}".strip()
            tile.style.button_color, tile.style.text_color = plots.TILES[mark], plots.ink(mark)

    def _typed(self, _change: object = None) -> None:
        game, guess = self.position, self.position.rules.normalise(self.guess.value)
        self._checking.cancel()
        self._paint()
        self.error.value = self.warning.value = ""
        # A last guess has nothing after it to risk, and normal mode's opener is left in peace.
        can_risk = (game.guesses_left or 0) > 1 and (game.clues or game.mode != "normal")
        if guess in game.rules.index and can_risk and not game.won:
            self._checking.start(partial(self._check, game, guess))

    def _check(self, game: Game, guess: str, stop: Event) -> Iterator[tuple[ui.HTML, str]]:
        found = advice.trap_warning(game, guess, self.time_limit, stop)
        yield self.warning, alert(found) if found.startswith("Warning") else text(found)

    def _show(self, problem: str = "") -> None:
        game, left = self.position, advice.describe(self.position, N_LISTED)
        is_over = game.won or game.guesses_left == 0
        self._advising.cancel()
        self._typed()
        if game.clues and not game.won and set(str(game.clues[-1].feedback)) == {GREEN}:
            # In a table, a row that is identical to the answer is all green too.
            problem += f"If {game.clues[-1].guess} was the answer, you have won. If not, play on."
        self.board.value, self.error.value = board(game.rules, game.clues), alert(problem)
        self.undo.disabled, self.add_row.disabled = not game.clues, is_over
        self.perfect.value = text(left if is_over else "Searching…", LEAD)
        self.left.value, self.suggestions.value = "" if is_over else text(left), ""
        if not is_over:
            self._advising.start(partial(self._advise, game))

    def _advise(self, game: Game, stop: Event) -> Iterator[tuple[ui.HTML, str]]:
        """The suggestions, then the advice, then each suggestion's outlook, as they are found."""
        search = Search(self.time_limit, stop, opener=self._openers.get(game))
        ranking = advice.suggest(game, len(game.legal_ids))
        outlooks = dict.fromkeys(ranking.index[:N_SUGGESTIONS], "…")
        if opener := search.likely_opener(game) if is_wide_open(game) else None:
            outlooks = {opener: "…"} | outlooks  # it is known well before its average is
            yield self.perfect, text(explain(game, search, Finding()), LEAD)
        yield self.suggestions, _suggestions(game, ranking, outlooks)
        found = search.advise(game)
        yield self.perfect, text(explain(game, search, found), LEAD)
        if found.strategy:
            outlooks = {found.strategy.opener: "…"} | outlooks
            search = Search(self.time_limit, stop, "wins") if found.unwinnable else search
        for guess in outlooks:
            outlooks[guess] = _outlook(game, search.starting_with(game, guess))
            yield self.suggestions, _suggestions(game, ranking, outlooks)


def _outlook(game: Game, found: Finding) -> str:
    if not (end := found.strategy):
        return "risky" if found.unwinnable else "not settled"
    return odds(end) if end.losses else f"{len(game.clues) + end.mean_guesses:.2f}"


def _suggestions(game: Game, ranking: pd.DataFrame, outlooks: dict[str, str]) -> str:
    shown = pd.Series(outlooks, name="Outlook").to_frame().assign(Leaves=ranking.expected_left)
    shown["Could be it"] = ranking.is_candidate.map({True: "yes", False: "no"})
    return table(shown.rename(game.rules.label).rename_axis("Guess")) + text(KEY, SMALL)
