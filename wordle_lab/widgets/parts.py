"""What the forms are made of. Everything that a user wrote is escaped here. Internal."""

import time
from collections.abc import Callable, Iterable, Mapping
from html import escape
from typing import Any

import ipywidgets as ui
import pandas as pd

from .. import plots
from ..advice import restart
from ..advice.lists import bundled_games, bundled_name
from ..datasets import wordle_game
from ..errors import LabError
from ..game import Game
from ..rules.base import Clue, Rules
from ..words import Words
from .scheduler import Scheduler

Games = Game | Words | Mapping[str, Game] | None
LATE_SECONDS = 1  # longer than a round trip to a distant kernel

# JupyterLab takes a letter typed outside a text box as a command, and M or D D destroys the cell.
# So a click keeps the cursor within the form, and a letter typed there goes to the first box. The
# browser must do this itself, as the kernel may be slow to answer. A widget's HTML runs no scripts,
# but it does run an image's error handler. The last line is for ipywidgets 7, which cannot colour a
# tile's text, and in a dark theme would leave it white on light grey.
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
this.outerHTML = "<style>.wordle-lab-form button[style*=background] {color: black}</style>";"""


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

    def _lay_out(self, *children: Any) -> None:
        self.children = [*children, ui.HTML(f'<img hidden src="" onerror="{escape(SCRIPT)}">')]
        self.add_class("wordle-lab-form")

    def __repr__(self) -> str:
        return "Run this cell to get the form."


class Choice:
    """The List and Mode menus. A lone game is offered first, with the bundled ones after it."""

    def __init__(self, games: Games, needs_tiles: bool = True) -> None:
        games = wordle_game(games) if isinstance(games, Words) else games
        if isinstance(games, Game):
            name = bundled_name(games) or "your list"
            games = {name: games} | bundled_games() | {name: games}
        games = bundled_games() if games is None else games
        offered = games.values() if isinstance(games, Mapping) and games else [None]
        if not all(isinstance(g, Game) and (g.rules.width or not needs_tiles) for g in offered):
            raise LabError("The forms need games from wordle_game or attribute_game.")
        self.games = dict(games)
        self.list = ui.Dropdown(options=list(self.games), description="List")
        self.mode = ui.Dropdown(description="Mode")
        self.menus = line(self.list, self.mode)
        self.on_change: Callable[[Game], bool] = lambda _: True  # False refuses the change
        self._modes: dict[tuple[str, ...], str] = {}  # the last one chosen from each menu of them
        name, first = next(iter(self.games.items()))
        self._set(name, restart(first, first.mode))
        for menu in (self.list, self.mode):
            menu.observe(self._changed, "value")

    def _set(self, name: str, game: Game) -> None:
        self.name, self.game, self._setting = name, game, True
        self._modes[tuple(game.rules.modes)] = game.mode
        self.list.value, self.mode.options, self.mode.value = name, game.rules.modes, game.mode
        self._setting = False

    def _changed(self, change: Any) -> None:
        if self._setting:
            return
        name, mode = self.list.value, self.mode.value
        rules = self.games[name].rules
        if change.owner is self.list:
            nearest = mode if mode == "normal" else rules.strict_mode
            mode = self._modes.get(tuple(rules.modes), nearest)
        game = restart(self.games[name], mode)
        self._set(*((name, game) if self.on_change(game) else (self.name, self.game)))


def text(sentence: str, style: str = "") -> str:
    markup = f'<div style="line-height:1.5;max-width:50em;{style}">{escape(sentence)}</div>'
    return markup if sentence else ""


def lead(sentence: str) -> str:
    return text(sentence, "font-size:1.15em")


def small(sentence: str) -> str:
    return text(sentence, "font-size:0.92em;opacity:0.8")


def alert(problem: object) -> str:
    markup = text(str(problem), f"border-left:4px solid {plots.RED};padding-left:8px")
    return markup and f'<div role="alert">{markup}</div>'


def table(frame: pd.DataFrame) -> str:
    """A table whose index is its first column."""
    markup = frame.reset_index().to_html(index=False, border=0, float_format="{:.2f}".format)
    style = "width:fit-content;max-width:100%;overflow-x:auto;line-height:1.3;padding-top:8px"
    return f'<div class="jp-RenderedHTMLCommon mathjax_ignore" style="{style}">{markup}</div>'


def board(rules: Rules, clues: Iterable[Clue]) -> str:
    """The rows so far. Each tile carries its mark as well as its colour, and wraps to fit."""
    rows = ""
    for number, (guess, feedback) in enumerate(clues, 1):
        # A name has a line of its own, to leave the whole width to the tiles.
        above = f'<tr><th colspan="{rules.width}" align="left">{number} {escape(guess)}</th><tr>'
        beside = f'<tr><th style="padding:0 6px">{number} </th>'
        rows += beside if rules.spells_names else above
        for face, mark in zip(rules.faces(guess), str(feedback), strict=True):
            colours = f"background:{plots.TILES[mark]};color:{plots.ink(mark)}"
            style = f"{colours};padding:10px 3px;min-width:40px"
            rows += f'<td style="{style}"><b>{escape(face)}</b> {escape(mark)}</td>'
    head = '<th style="font:11px sans-serif">{}</th>'.format
    heads = "" if rules.spells_names else "".join(map(head, map(escape, rules.headings)))
    style = "border-spacing:3px;text-align:center;line-height:1.3;overflow-wrap:anywhere"
    direction = "rtl" if rules.right_to_left else "ltr"
    return rows and f'<table dir="{direction}" style="{style}"><tr>{heads}{rows}</table>'


def line(*children: Any) -> Any:
    return ui.HBox(children, layout={"flex_flow": "row wrap"})


def focus(box: Any) -> None:
    """Put the cursor in a box. This is the message of `box.focus`, which ipywidgets 7 lacks."""
    box.send({"do": "focus"})


def button(label: str, action: Callable[[], None], box: Any, **options: Any) -> Any:
    """A button that hands the cursor back to a box before it acts."""
    made = ui.Button(description=label, **options)
    made.on_click(lambda _: focus(box))
    made.on_click(lambda _: action())
    return made


def on_enter(box: Any, action: Callable[[], None]) -> None:
    """Act on Enter, and once more if it proves to have overtaken the last few letters.

    The browser sends Enter at once, but holds back typing while the kernel is busy.
    """
    entered, deadline = "", 0.0

    def enter(_box: Any, message: dict[str, Any], _buffers: Any) -> None:
        nonlocal entered, deadline
        if message.get("event") == "submit":
            deadline = 0
            action()
            entered, deadline = box.value, time.monotonic() + LATE_SECONDS

    def catch_up(change: Any) -> None:
        nonlocal deadline
        is_late, deadline = time.monotonic() < deadline, 0
        if is_late and entered and change.new.startswith(entered):
            action()

    box.on_msg(enter)
    box.observe(catch_up, "value")
