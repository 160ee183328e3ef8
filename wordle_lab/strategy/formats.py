"""A strategy's games as text: our JSON, Alex Selby's tree, a game a line, and a web page."""

import csv
import json
import re
from collections.abc import Collection, Iterator, Sequence
from os.path import commonprefix
from pathlib import Path
from typing import Any

from ..errors import LabError
from ..game import Game
from ..rules.base import fingerprint
from ..scoring import ARROWS, COLOURS, GREEN, GREY, YELLOW
from ..support.files import csv_text, unquote_cell
from ..support.wording import count

FORMATS = ("json", "tree", "lines", "html")
NAME, VERSION = "wordle-lab strategy", 1
TREE_LETTERS = str.maketrans(GREY + YELLOW + GREEN, "BYG")
TURN = re.compile(r"([BYG]+)([1-9]\d{0,2})")
TEMPLATE = Path(__file__).with_name("page.html")
DATA_STARTS, DATA_ENDS = '<script type="application/json" id="strategy">', "</script>"

Games = Collection[Sequence[str]]


def check_format(game: Game, format: str) -> None:
    """Raise a LabError unless a strategy for this game can be saved in this format."""
    if format not in FORMATS:
        raise LabError(f"Unknown format {format!r}; choose from {', '.join(FORMATS)}.")
    if format == "tree" and not game.rules.spells_names:
        raise LabError("The tree format is for games of words; choose json or lines.")
    if format == "lines" and any(name.strip().splitlines() != [name] for name in game.rules.names):
        raise LabError("Some names are blank, padded or several lines long; choose json.")


def as_text(game: Game, games: Games, format: str) -> str:
    check_format(game, format)
    if format == "lines":
        return csv_text(games)
    if format == "tree":
        return "".join(_as_tree(game, games))
    return as_page(game, games) if format == "html" else _as_json(game, games)


def from_text(game: Game, text: str) -> list[list[str]]:
    """The games in any of the formats, which tell themselves apart by their first line."""
    lines = [line for line in text.splitlines() if line.strip()]
    if text.startswith("<!doctype html>"):
        return _from_json(text.partition(DATA_STARTS)[2].partition(DATA_ENDS)[0])
    if re.match(r'\s*\{\s*("|$)', text):
        return _from_json(text)
    if lines and game.rules.spells_names and TURN.fullmatch("".join(lines[0].split()[1:2])):
        return list(_from_tree(game, lines))
    rows = ([c.strip() for c in row if c.strip()] for row in csv.reader(lines))
    return [[c if c in game.rules.index else unquote_cell(c) for c in row] for row in rows if row]


def _fields(game: Game, games: Games) -> dict[str, Any]:
    """What our JSON format says before it lists the games."""
    return {
        "format": NAME,
        "version": VERSION,
        "mode": game.mode,
        "answers_sha256": fingerprint(game.candidates),
        "total": sum(map(len, games)),
    }


def _as_json(game: Game, games: Games) -> str:
    """JSON that people can read, with a game on each line."""
    fields = "".join(f' "{key}": {json.dumps(v)},\n' for key, v in _fields(game, games).items())
    rows = ",\n".join(f"  {json.dumps(guesses, ensure_ascii=False)}" for guesses in games)
    return f'{{\n{fields} "games": [\n{rows}\n ]\n}}\n'


def _from_json(text: str) -> list[list[str]]:
    try:
        saved = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise LabError(f"it is not a saved strategy, or is cut short: {error}.") from error
    if not isinstance(saved, dict) or saved.get("format") != NAME:
        raise LabError("it is not a saved strategy; write one with strategy.save(path).")
    if saved.get("version") != VERSION:
        raise LabError(f"it has format version {saved.get('version')}; upgrade wordle-lab.")
    games = saved.get("games")
    if not isinstance(games, list) or not all(
        isinstance(guesses, list) and guesses and all(isinstance(g, str) for g in guesses)
        for guesses in games
    ):
        raise LabError("its games should be lists of guesses.")
    if saved.get("total") != (total := sum(map(len, games))):
        raise LabError(f"it claims {saved.get('total')} guesses and takes {total}.")
    return games


def _tokens(game: Game, guesses: Sequence[str]) -> list[str]:
    """One game in full: salet BBBBB1 crump GGGGG2."""
    marks = (str(game.feedback(guess, guesses[-1])).translate(TREE_LETTERS) for guess in guesses)
    rows = enumerate(zip(guesses, marks, strict=True), 1)
    return [token for turn, (guess, colours) in rows for token in (guess, f"{colours}{turn}")]


def _as_tree(game: Game, games: Games) -> Iterator[str]:
    above: list[str] = []
    for tokens in sorted(_tokens(game, guesses) for guesses in games):
        n_shared = len(commonprefix([above, tokens]))
        blanks = [" " * len(token) for token in tokens[:n_shared]]
        yield " ".join(blanks + tokens[n_shared:]) + "\n"
        above = tokens


def _from_tree(game: Game, lines: list[str]) -> Iterator[list[str]]:
    above: list[str] = []
    for line in lines:
        own = line.split()
        # The first colours on a line say which turn it starts at, so its indent does not matter.
        starts = [2 * int(m[2]) - 1 - i for i, t in enumerate(own) if (m := TURN.fullmatch(t))]
        above = above[: starts[0]] + own if starts else own
        guesses = [game.rules.find(guess) for guess in above[::2]]
        if _tokens(game, guesses)[1::2] != above[1::2]:
            raise LabError(f"the colours in {' '.join(above)!r} are wrong, or it is cut short.")
        yield guesses


def as_page(game: Game, games: Games, title: str | None = None) -> str:
    """`page.html` with its data filled in, which holds the whole of our JSON format and more."""
    rules = game.rules
    feedback = [[rules.feedback(guess, row[-1]) for guess in row[:-1]] for row in games]
    texts = {value: str(value) for row in feedback for value in row}
    if len(set(texts.values())) < len(texts):  # as with 1 and "1" in a custom game
        texts = {value: repr(value) for value in texts}
    faces = {name: list(rules.faces(name)) for row in games for name in row}
    signs = {mark: ARROWS.get(mark, mark) for mark in rules.legend}
    about = f"A strategy for {count(len(games), 'answer')}, in {game.mode} mode."
    key = "; ".join(f"{signs[mark]} {meaning}" for mark, meaning in rules.legend.items())
    data = {
        **_fields(game, games),
        "games": list(games),
        "feedback": [[texts[value] for value in row] for row in feedback],
        # The page can spell most words for itself, which keeps it small.
        "faces": [(name, tiles) for name, tiles in faces.items() if tiles != list(name.upper())],
        "headings": rules.headings,
        "marks": rules.marks,
        "looks": {mark: (COLOURS[mark], signs[mark], rules.legend[mark]) for mark in signs},
        "keys": {typed: mark for mark in signs for typed in rules.spellings[mark]},
        "spells_names": rules.spells_names,
        "direction": "rtl" if rules.right_to_left else "ltr",
        "turns_taken": len(game.clues),
        "max_guesses": game.max_guesses,
        "title": title or f"{rules.title}: what to guess next",
        "about": "\n".join([about, *map(rules.show, game.clues)]),
        "help": f"Marks: {key}.\nOn a keyboard, type the marks ({' '.join(signs)}), then Enter.",
    }
    # With no "<" in the data, no name can end the script that holds it.
    text = json.dumps(data, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")
    return TEMPLATE.read_text("utf-8").replace("STRATEGY", text)
