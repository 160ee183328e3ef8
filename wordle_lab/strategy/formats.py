"""A strategy's games as text: our JSON, Alex Selby's tree, and a game a line."""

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
from ..support.files import PathLike, csv_text, unquote_cell

FORMATS = ("json", "tree", "lines", "html")
SUFFIXES = {".html": "html", ".htm": "html", ".tree": "tree"}  # any other means json
NAME, VERSION = "wordle-lab strategy", 1
TREE_LETTERS = str.maketrans("-/+", "BYG")
TURN = re.compile(r"([BYG]+)([1-9]\d{0,2})")
PAGE_DATA = re.compile(r'\A<!doctype html>.*?id="strategy">([^<]*)', re.DOTALL)

Games = Collection[Sequence[str]]


def format_for(game: Game, path: PathLike, format: str | None) -> str:
    """The format that is asked, or else the path's; an error if it does not suit this game."""
    format = format or SUFFIXES.get(Path(path).suffix.lower(), "json")
    if format not in FORMATS:
        raise LabError(f"Unknown format {format!r}; choose from {', '.join(FORMATS)}.")
    if format == "tree" and not game.rules.spells_names:
        raise LabError("The tree format is for games of words; choose json or lines.")
    if format == "lines" and any(name.strip().splitlines() != [name] for name in game.rules.names):
        raise LabError("Some names are blank, padded or several lines long; choose json.")
    return format


def fields_of(game: Game, games: Games) -> dict[str, Any]:
    """What our JSON format says before it lists the games. The page's data says it too."""
    about = {"mode": game.mode, "answers_sha256": fingerprint(game.candidates)}
    return {"format": NAME, "version": VERSION, **about, "total": sum(map(len, games))}


def as_text(game: Game, games: Games, format: str) -> str:
    """The games in any format but "html". Even our JSON has a game on each line."""
    if format != "json":
        return csv_text(games) if format == "lines" else "".join(_as_tree(game, games))
    fields = "".join(f' "{key}": {json.dumps(v)},\n' for key, v in fields_of(game, games).items())
    rows = ",\n".join(f"  {json.dumps(guesses, ensure_ascii=False)}" for guesses in games)
    return f'{{\n{fields} "games": [\n{rows}\n ]\n}}\n'


def from_text(game: Game, text: str) -> list[list[str]]:
    """The games in any of the formats, which tell themselves apart by their first line."""
    lines = [line for line in text.splitlines() if line.strip()]
    if found := PAGE_DATA.match(text) or re.match(r'(?s)\s*(\{\s*("|$).*)', text):
        return _from_json(json.loads(found[1]))
    if lines and game.rules.spells_names and TURN.fullmatch("".join(lines[0].split()[1:2])):
        return list(_from_tree(game, lines))
    rows = ([c.strip() for c in row if c.strip()] for row in csv.reader(lines))
    return [[c if c in game.rules.index else unquote_cell(c) for c in row] for row in rows if row]


def _from_json(saved: Any) -> list[list[str]]:
    if (saved.get("format"), saved.get("version")) != (NAME, VERSION):
        raise LabError(f"it is not a {NAME} of version {VERSION}. If it is newer, upgrade.")
    games = saved.get("games")
    if not (isinstance(games, list) and all(isinstance(row, list) and row for row in games)):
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
        yield " ".join([" " * len(token) for token in tokens[:n_shared]] + tokens[n_shared:]) + "\n"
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
