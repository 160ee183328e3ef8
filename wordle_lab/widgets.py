"""Forms for notebooks: the assistant, a game's review, and the verdict on an opener."""

import html
import io
import threading
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from typing import Any

import ipywidgets as ui
import pandas as pd
from matplotlib.figure import Figure

from . import advice, plots
from .errors import LabError
from .game import MODES, Board, Game
from .review import label, review_game, split_guesses
from .rules.attributes import MARKS, AttributeRules
from .rules.base import Clue
from .rules.wordle import WordRules
from .scoring import GREY, TABLE_SPELLINGS, WORD_SPELLINGS, parse_marks

N_SUGGESTIONS, N_LISTED = 5, 24
SECONDS = 1.5  # for each search behind the assistant; at two, a progress bar would appear
CYCLE = "-/><+"  # the order in which clicks step through a tile's marks
SEARCHING = "Searching…"
_background = ThreadPoolExecutor(1)


class Panel(ui.VBox):  # type: ignore[misc]
    """A form whose text, all that GitHub shows of it, points to the worked example.

    >>> Panel()
    Run this notebook to get a form here. The example above does the same in code.
    """

    def __repr__(self) -> str:
        return "Run this notebook to get a form here. The example above does the same in code."


class Assistant(Panel):
    """Advice on a game in progress, for one word or table game or a choice of named ones.

    >>> assistant = Assistant(wl.wordle_game())
    >>> assistant.guess.value, assistant.colours.value = "leant", "⬜⬜🟨🟩🟩"
    >>> assistant.add_row.click()
    >>> len(assistant.position.candidates)
    10
    """

    def __init__(self, games: Game | Mapping[str, Game]) -> None:
        self.games = {games.rules.title: games} if isinstance(games, Game) else dict(games)
        if not self.games or not all(map(_has_tiles, self.games.values())):
            raise LabError("The assistant needs games from wordle_game or attribute_game.")
        self.name, first = next(iter(self.games.items()))
        self.list = ui.Dropdown(options=list(self.games), description="List")
        self.mode = ui.Dropdown(options=MODES, value=first.mode, description="Mode")
        self.guess = ui.Combobox(description="Guess", placeholder="Type it here")
        self.colours = ui.Text(description="Colours", placeholder="Click the tiles, or paste a row")
        self.add_row = _button("Add row", self._add, button_style="primary")
        self.undo, self.clear = _button("Undo", self._undo), _button("New game", self._clear)
        self.tiles = _line()
        self.board, self.legend, self.error, self.warning = (ui.HTML() for _ in range(4))
        self.left, self.suggestions, self.perfect = (ui.HTML() for _ in range(3))
        super().__init__([
            _line(self.list, self.mode), self.board, _line(self.guess, self.colours), self.tiles,
            self.legend, _line(self.add_row, self.undo, self.clear), self.error, self.warning,
            self.left, self.suggestions, self.perfect,
        ])  # fmt: skip
        self._lock, self._choosing = threading.RLock(), False
        self._rankings: dict[Game, pd.DataFrame] = {}
        self._boards: dict[tuple[str, ...], Sequence[Clue]] = {}  # set aside, by their columns
        self._wanted: dict[Any, object] = {}  # for each box, the one search that may fill it
        self._load(first, first.mode, first.clues)
        for choice in (self.list, self.mode):
            choice.observe(self._choose, "value")
        self.guess.observe(self._typed, "value")
        self.colours.observe(self._paint, "value")
        _on_enter(self.guess, lambda: self._add() if self.colours.value else self.colours.focus())
        _on_enter(self.colours, self._add)

    @property
    def position(self) -> Game:
        """The game after the rows so far."""
        return self.history[-1]

    def _load(self, game: Game, mode: str, clues: Sequence[Clue]) -> None:
        history = [advice.restart(game, mode)]
        for clue in clues:
            history.append(advice.play(history[-1], *clue))
        self.history, words = history, isinstance(game.rules, WordRules)
        self.guess.options = () if words else game.rules.names
        size = {"width": "52px" if words else "auto", "height": "44px", "padding": "0 8px"}
        self.tiles.children = [
            _button("", partial(self._click, i), layout=size, tooltip=f"Change {column}")
            for i, column in enumerate(_columns(game))
        ]
        key = "+ green, / yellow, - grey" if words else "+ same, / overlaps, - differs"
        self.legend.value = _text(key + ", > the answer's is higher, < lower" * (not words))
        self._show()

    def _choose(self, _change: object) -> None:
        """Carry the rows over to another list or mode, or else stay put and say why."""
        if self._choosing:
            return
        game, mode, problem = self.games[self.list.value], self.mode.value, ""
        if mode == "hard" and not isinstance(game.rules, WordRules):
            mode = "consistent"  # the nearest thing that a table has
        self._boards[tuple(_columns(self.position))] = self.position.clues
        try:
            self._load(game, mode, self._boards.get(tuple(_columns(game)), game.clues))
            self.name = self.list.value
        except LabError as error:
            problem = f"{error} To switch, undo that row or start a new game."
        self._choosing = True
        self.list.value, self.mode.value = self.name, self.position.mode
        self._choosing, self.error.value = False, _text(problem, alert=True)

    def _marks(self) -> str:
        n = len(self.tiles.children)
        words = isinstance(self.position.rules, WordRules)
        with suppress(LabError):  # half typed; Add row says what is wrong with it
            return parse_marks(self.colours.value, n, WORD_SPELLINGS if words else TABLE_SPELLINGS)
        return GREY * n

    def _click(self, i: int) -> None:
        marks, kind = list(self._marks()), list(_columns(self.position).values())[i]
        cycle = [mark for mark in CYCLE if mark in MARKS[kind] or mark == marks[i]]
        marks[i] = cycle[(cycle.index(marks[i]) + 1) % len(cycle)]
        self.colours.value = "".join(marks)

    def _paint(self, _change: object = None) -> None:
        faces = _faces(self.position, self.position.rules.normalise(self.guess.value))
        for tile, face, mark in zip(self.tiles.children, faces, self._marks(), strict=True):
            tile.description = f"{face} {mark}".strip()
            tile.style.button_color, tile.style.text_color = plots.TILES[mark], plots.ink(mark)

    def _typed(self, _change: object = None) -> None:
        game, guess = self.position, self.position.rules.normalise(self.guess.value)
        self._paint()
        self.error.value = ""
        if guess in game.rules.index and _can_be_lost(game):

            def warning() -> str:
                text = advice.trap_warning(game, guess, SECONDS)
                return _text(text, alert=text.startswith("Warning"))

            self._fill(self.warning, _text(SEARCHING), warning)
        else:
            self._fill(self.warning, "")

    def _add(self) -> None:
        try:
            if not self.guess.value.strip():
                raise LabError("Type a guess first.")
            feedback = self.colours.value.strip() or self._marks()
            self.history.append(advice.play(self.position, self.guess.value, feedback))
        except LabError as error:
            self.error.value = _text(str(error), alert=True)
        else:
            self._show()
            self.guess.focus()

    def _undo(self) -> None:
        if self.position.clues:
            guess, feedback = self.history.pop().clues[-1]
            self._show(guess, str(feedback))  # back in the boxes, ready to be corrected

    def _clear(self) -> None:
        del self.history[1:]
        self._show()

    def _show(self, guess: str = "", colours: str = "") -> None:
        game = self.position
        # Rankings are kept, so that undo is instant.
        self._rankings = {g: top for g, top in self._rankings.items() if g in self.history}
        if game not in self._rankings:
            self._rankings[game] = advice.suggest(game, N_SUGGESTIONS)
        with self._lock:  # so that no old search ends between the new board and the new advice
            self.board.value, self.left.value = _board(game), _left(game)
            if game.won:
                self._fill(self.suggestions, "")
                self._fill(self.perfect, "")
            else:
                self._advise(game, self._rankings[game])
            self.undo.disabled, self.add_row.disabled = not game.clues, game.won
            self.guess.value, self.colours.value = guess, colours
            self._typed()

    def _advise(self, game: Game, top: pd.DataFrame) -> None:
        verdicts = dict.fromkeys(top.index, "…") if _can_be_lost(game) else {}

        def table(checked: str = "") -> str:
            if checked:
                verdicts[checked] = advice.safety(game, checked, SECONDS)
            shown = top.assign(safety=list(verdicts.values())) if verdicts else top
            return _table(shown.rename(partial(label, game)).rename_axis(columns="Best guesses"))

        def perfect() -> str:
            return _text(advice.perfect_advice(game, SECONDS))

        self._fill(self.suggestions, table(), *(partial(table, guess) for guess in verdicts))
        self._fill(self.perfect, _text(SEARCHING), perfect)

    def _fill(self, box: Any, now: str, *later: Callable[[], str]) -> None:
        """Fill a box now, then with each search's result, unless it has been filled again since."""
        with self._lock:
            self._wanted[box] = ticket = object()
            box.value = now

        def search(step: int) -> None:
            if step == len(later) or self._wanted[box] is not ticket:
                return
            try:
                markup = later[step]()
            except Exception as error:  # nobody is waiting on this thread to raise it
                markup = now.replace(_text(SEARCHING), "") + _text(str(error), alert=True)
            with self._lock:
                if self._wanted[box] is ticket:
                    box.value = markup
            _background.submit(search, step + 1)  # one at a time, so other boxes get their turn

        _background.submit(search, 0)


def review_form(game: Game, baseline: str | None = None, time_limit: float = 10) -> Panel:
    """A form for `review_game`, with its figure and the cost of each guess.

    >>> form = review_form(wl.wordle_game(), baseline="salet")
    """
    if not _has_tiles(game):
        raise LabError("The form needs a game from wordle_game or attribute_game.")
    guesses = ui.Text(description="Guesses", placeholder="In order, with commas between")
    answer = ui.Text(description="Answer", placeholder="If it was not the last guess")
    modes = [mode for mode in MODES if mode != "hard" or isinstance(game.rules, WordRules)]
    mode = ui.Dropdown(options=modes, value=game.mode, description="Mode")

    def results() -> list[Any]:
        if not (played := split_guesses(game, guesses.value)):
            raise LabError("Type your guesses first.")
        start, last = advice.restart(game, mode.value), answer.value.strip() or played[-1]
        review = review_game(
            start, played, last, costs=True, baseline=baseline, time_limit=time_limit
        )
        figure, png = Figure(layout="constrained"), io.BytesIO()
        draw_review(figure, game, review)
        figure.savefig(png, format="png", dpi=100)
        table = _text(review.attrs["notice"], alert=True) + _table(tidy_review(game, review))
        return [ui.HTML(table), ui.Image(value=png.getvalue(), layout={"width": "min(100%,800px)"})]

    return _form("Review", [guesses, answer, mode], results)


def opener_form(game: Game, time_limit: float = 10) -> Panel:
    """A form for `advice.judge_opener`.

    >>> form = opener_form(wl.wordle_game())
    """
    opener = ui.Text(description="Opener", placeholder="Your favourite")

    def results() -> list[Any]:
        report = advice.judge_opener(game, opener.value, time_limit)
        return [ui.HTML(_table(report.ranks) + _table(report.totals) + _text(report.summary))]

    return _form("Judge", [opener], results)


def tidy_review(game: Game, review: pd.DataFrame) -> pd.DataFrame:
    """A review as it is shown: by guess, with words in capitals and whole marks.

    >>> game = wl.wordle_game(["bumpy", "dumpy"])
    >>> tidy_review(game, wl.review_game(game, ["dumpy"], "dumpy")).luck.to_dict()
    {'DUMPY': 75}
    """
    shown = review.round({"expected_bits": 2, "bits": 2, "skill": 0, "luck": 0, "cost": 2})
    for column in shown.columns[shown.columns.str.endswith("guess")]:
        shown[column] = shown[column].fillna("").map(partial(label, game))
    return shown.astype({"skill": int, "luck": int}).set_index("guess")


def draw_review(figure: Figure, game: Game, review: pd.DataFrame) -> None:
    """Draw a review's board beside the shrinking list, a row a guess.

    >>> game = wl.wordle_game(["bumpy", "dumpy"])
    >>> draw_review(Figure(), game, wl.review_game(game, ["dumpy"], "dumpy"))
    """
    n, columns = len(review), list(_columns(game))
    figure.set_size_inches(9, 1.6 + 0.55 * n)
    tiles, bars = figure.subplots(1, 2, width_ratios=[len(columns), 9])
    board = Board(game.rules, list(map(Clue, review.guess, review.feedback)))
    plots.draw_board(tiles, board, columns=() if isinstance(game.rules, WordRules) else columns)
    tiles.set_aspect("auto")  # so that each row stays level with its bar
    for sizes, colour, name in [
        ("n_before", plots.MUTED, "Before"),
        ("n_after", plots.BLUE, "After"),
    ]:
        height = 0.7 if name == "Before" else 0.36
        bars.barh(range(n), review[sizes], height, color=colour, label=f"{name} the guess")
    for y, row in enumerate(review.to_dict("records")):
        text = f"{row['n_before']:,} → {row['n_after']:,}\n"
        text += f"skill {row['skill']:.0f}, luck {row['luck']:.0f}"
        offset: dict[str, Any] = {"xytext": (6, 0), "textcoords": "offset points"}
        bars.annotate(text, (row["n_before"], y), va="center", size=9, **offset)
    most = max(review.n_before.max(), 10)
    bars.set(xscale="log", xlim=(0.7, most**1.45), ylim=tiles.get_ylim(), yticks=[])
    ticks = [10**power for power in range(len(str(most)))]
    bars.set_xticks(ticks, [f"{tick:,}" for tick in ticks])
    bars.minorticks_off()
    bars.set_xlabel("Candidates (log scale)")
    bars.legend(loc="lower left", bbox_to_anchor=(0, 1), ncols=2, borderaxespad=0)


def _form(verb: str, fields: list[Any], results: Callable[[], list[Any]]) -> Panel:
    shown = ui.VBox()

    def run() -> None:
        shown.children = [ui.HTML(_text(SEARCHING))]
        try:
            shown.children = results()
        except LabError as error:
            shown.children = [ui.HTML(_text(str(error), alert=True))]

    for field in fields:
        _on_enter(field, run)
    return Panel([_line(*fields, _button(verb, run, button_style="primary")), shown])


def _has_tiles(game: object) -> bool:
    return isinstance(game, Game) and isinstance(game.rules, WordRules | AttributeRules)


def _can_be_lost(game: Game) -> bool:
    """Whether traps are worth looking for; normal mode's opener is left in peace."""
    return bool(game.guesses_left and not game.won and (game.clues or game.mode != "normal"))


def _columns(game: Game) -> dict[str, str]:
    """The name and kind of each tile. A letter has the same three marks as a set."""
    if isinstance(game.rules, AttributeRules):
        return game.rules.kinds
    return {f"letter {i}": "set" for i in range(1, len(game.rules.names[0]) + 1)}


def _faces(game: Game, guess: str) -> list[str]:
    """What each tile says: its letter, or its column and the guess's value there."""
    rules, columns = game.rules, list(_columns(game))
    if not isinstance(rules, AttributeRules):
        return list(label(game, guess).ljust(len(columns))[: len(columns)])
    if guess not in rules.index:
        return columns
    values = rules.rows[rules.index[guess]]
    return [", ".join(v) if isinstance(v, tuple) else "?" if v is None else str(v) for v in values]


def _board(game: Game) -> str:
    rows = ""
    for number, (guess, feedback) in enumerate(game.clues, 1):
        name = html.escape(guess) * isinstance(game.rules, AttributeRules)
        rows += f'<tr><th style="padding:0 6px">{number} {name}</th>'
        for face, mark in zip(_faces(game, guess), str(feedback), strict=True):
            colours = f"background:{plots.TILES[mark]};color:{plots.ink(mark)}"
            style = f"{colours};padding:6px;min-width:34px"
            rows += f'<td style="{style}"><b>{html.escape(face)}</b> {html.escape(mark)}</td>'
        rows += "</tr>"
    return f'<table style="border-spacing:3px;text-align:center">{rows}</table>'


def _left(game: Game) -> str:
    n, sentence = len(game.candidates), _text(advice.describe(game, N_LISTED))
    everything = _text(advice.listed(game, game.candidates, n))
    return sentence + f"<details><summary>Show all</summary>{everything}</details>" * (n > N_LISTED)


def _text(sentence: str, alert: bool = False) -> str:
    style = f' role="alert" style="border-left:4px solid {plots.RED};padding-left:8px"' * alert
    return f"<div{style}>{html.escape(sentence)}</div>" if sentence else ""


def _table(table: pd.DataFrame) -> str:
    markup = table.rename_axis(None).to_html(border=0, na_rep="", float_format="{:.2f}".format)
    style = "width:fit-content;max-width:100%;overflow-x:auto"
    return f'<div class="jp-RenderedHTMLCommon" style="{style}">{markup}</div>'


def _line(*children: Any) -> Any:
    return ui.HBox(children, layout={"flex_flow": "row wrap"})


def _button(text: str, action: Callable[[], None], **options: Any) -> Any:
    button = ui.Button(description=text, **options)
    button.on_click(lambda _: action())
    return button


def _on_enter(field: Any, action: Callable[[], None]) -> None:
    field.on_msg(lambda _, message, __: action() if message.get("event") == "submit" else None)
