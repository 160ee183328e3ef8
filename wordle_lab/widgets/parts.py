"""What every form has: its menus, its buttons, and its way with the keyboard."""

import time
from collections.abc import Callable, Mapping
from html import escape
from typing import Any

import ipywidgets as ui

from ..advice import restart
from ..advice.lists import bundled_games, bundled_name
from ..datasets import wordle_game
from ..errors import LabError
from ..game import MODES, Game
from ..words import Words
from .scheduler import Scheduler

Games = Game | Words | Mapping[str, Game] | None

# JupyterLab takes a letter typed outside a text box as a command, and M or D D destroys the cell.
# So a click keeps the cursor within the form, and a letter typed there goes to the first box. The
# browser must do this itself, as the kernel may be slow to answer. A widget's HTML runs no scripts,
# but it does run an image's error handler. The style at the end fits a form to a phone. Its last
# rule is for ipywidgets 7, which in a dark theme would leave a tile's text white on light grey.
SCRIPT = r"""window.wordleLabKeys ??= event => {
  const form = event.target.closest(".wordle-lab-form");
  if (!form || event.target.matches("input") || event.ctrlKey || event.metaKey) return;
  form.tabIndex = -1;
  if (/^\S$/u.test(event.key)) {
    form.querySelector("input").focus();
    event.stopPropagation();
  } else if (!form.contains(document.activeElement)) form.focus({preventScroll: true});
};
for (const kind of ["click", "keydown"]) window.addEventListener(kind, wordleLabKeys, true);
this.outerHTML = `<style>.wordle-lab-form { div {min-width: 0} .widget-text {max-width: 98%}
  button {width: auto; min-width: 48px; height: 44px} button[style*=background] {color: #000} }`"""


class Panel(ui.VBox):  # type: ignore[misc]
    """A form, made as an ipywidgets `VBox` is: from its `children` and any other `kwargs`.

    Its text, which is all that GitHub shows of it, says how to get the form.

    >>> Panel()
    Run this cell to get the form.
    """

    schedulers: tuple[Scheduler, ...] = ()

    def wait(self) -> None:
        """Return when the form's searches have ended and their results are shown."""
        for scheduler in self.schedulers:
            scheduler.wait()

    def close(self) -> None:
        """Stop the form's searches, and remove it."""
        for scheduler in self.schedulers:
            scheduler.cancel()
        super().close()

    def __repr__(self) -> str:
        return "Run this cell to get the form."


class Form(Panel):
    """A form with List and Mode menus. A lone game is offered first, and the bundled ones next."""

    def __init__(self, games: Games, on_change: Callable[[], None], needs_tiles: bool) -> None:
        super().__init__()
        games = wordle_game(games) if isinstance(games, Words) else games
        if isinstance(games, Game):
            name = bundled_name(games) or "your list"
            games = {name: games} | bundled_games() | {name: games}
        self.games = games = bundled_games() if games is None else games
        offered: Any = list(games.values()) if isinstance(games, Mapping) and games else [None]
        if not all(isinstance(g, Game) and (g.rules.width or not needs_tiles) for g in offered):
            raise LabError("The forms need games from wordle_game or attribute_game.")
        self.list = ui.Dropdown(options=list(games), description="List")
        self.mode = ui.Dropdown(options=MODES, value=offered[0].mode, description="Mode")
        for menu in (self.list, self.mode):
            menu.observe(lambda _: on_change(), "value")

    @property
    def start(self) -> Game:
        """The start of the game that the menus name. For a table, "hard" means "consistent"."""
        game, mode = self.games[self.list.value], self.mode.value
        return restart(game, mode if mode in game.rules.modes else game.rules.strict_mode)

    def _lay_out(self, *children: Any) -> None:
        self.children = [*children, ui.HTML(f'<img hidden src="" onerror="{escape(SCRIPT)}">')]
        self.add_class("wordle-lab-form")


def line(*children: Any) -> Any:
    return ui.HBox(children, layout={"flex_flow": "row wrap"})


def focus(box: Any) -> None:
    """Put the cursor in a box. This is the message of `box.focus`, which ipywidgets 7 lacks.

    Send it once for each action, and before the result is shown. A later message can arrive after
    the player has gone on, and would pull the cursor back in the middle of their typing.
    """
    box.send({"do": "focus"})


def button(label: str, *actions: Callable[[], None], **options: Any) -> Any:
    """A button that does each of its actions in turn."""
    made = ui.Button(description=label, **options)
    made.on_click(lambda _: [action() for action in actions])
    return made


def on_enter(box: Any, action: Callable[[], None], patience: float = 1) -> None:
    """Act on Enter, and once more if it proves to have overtaken the last few letters.

    The browser sends Enter at once, but holds back typing while the kernel is busy. Letters count
    as overtaken for `patience` seconds, which is longer than a round trip to a distant kernel.
    """
    entered: dict[str, float] = {}  # the text that Enter last found in the box, and when

    def enter(_box: Any, message: dict[str, Any], _buffers: Any) -> None:
        if message.get("event") == "submit":
            entered.clear()
            action()
            entered[box.value] = time.monotonic()

    def catch_up(change: Any) -> None:
        typed, when = entered.popitem() if entered else ("", 0)
        if typed and change.new.startswith(typed) and time.monotonic() < when + patience:
            action()

    box.on_msg(enter)
    box.observe(catch_up, "value")
