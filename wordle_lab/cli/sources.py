"""From the flags that describe a file to its game, or to the code that loads it in a notebook."""

import os
from argparse import Namespace
from collections.abc import Iterable
from inspect import signature
from pathlib import Path
from typing import Any

from ..datasets import attribute_game, load_table, load_words, wordle_game
from ..datasets.catalogue import TABLES, WORD_LISTS
from ..errors import LabError, option
from ..game import Game
from ..support.files import output_path

# Each of the loaders' options, after the source, is a flag of the same name.
_WORDS, _TABLES = ([*signature(load).parameters][1:] for load in (load_words, load_table))
NAMED = (*WORD_LISTS, *TABLES)
READING = list(dict.fromkeys(_WORDS + _TABLES))


def given(args: Namespace, names: Iterable[str]) -> dict[str, Any]:
    """Those of the flags that were typed, as the loaders take them."""
    options = {name: value for name in names if (value := getattr(args, name, None)) is not None}
    for name in options.keys() & {"kinds", "same", "order", "close"}:
        options[name] = dict(options[name])
    if options.get("tiles") in (["graphemes"], ["decomposed"]):
        [options["tiles"]] = options["tiles"]
    return options


class Source:
    """A word list or a table, read as the flags say."""

    def __init__(self, args: Namespace, file: str | None, flags: Iterable[str] = READING) -> None:
        self.file = _default_file(args) if file is None else file
        self.label = Path(self.file).name
        self.is_table = bool(args.table) or self.file in TABLES
        self.options = given(args, flags)
        if wrong := self.options.keys() - (_TABLES if self.is_table else _WORDS):
            meant = "words, so drop it" if self.is_table else "a table, so it needs --table"
            raise LabError(f"{option(min(wrong))} describes {meant}.")
        self.data: Any = (load_table if self.is_table else load_words)(self.file, **self.options)

    def game(self, mode: str = "normal", **limit: Any) -> Game:
        return (attribute_game if self.is_table else wordle_game)(self.data, mode=mode, **limit)

    @property
    def code(self) -> str:
        """The code that loads it in a notebook, which runs in another folder."""
        options = {k: _absolute(v) if k == "guesses" else v for k, v in self.options.items()}
        call = ", ".join([repr(_absolute(self.file)), *(f"{k}={v!r}" for k, v in options.items())])
        return f"wl.load_{'table' if self.is_table else 'words'}({call})"


def sources_of(args: Namespace) -> dict[str, Source]:
    """The lists to compare, by label. Flags that describe a file do not apply to named data."""
    has_files = not set(args.files) <= set(NAMED)
    of_the_game = ("guesses", "guesses_column", "guesses_sheet", "length")
    return {
        file: Source(args, file, of_the_game if has_files and file in NAMED else READING)
        for file in args.files
    }


def check_out(args: Namespace) -> None:
    """Refuse at once an --out that cannot be written, or that names a file to be read."""
    if args.out is None:
        return
    target = output_path(args.out)
    read = given(args, ("answers", "guesses", "strategy", "games")).values()
    for file in [*read, *getattr(args, "files", ())]:
        if _is_file(file) and target.exists() and target.samefile(Path(file).expanduser()):
            raise LabError(f"--out would replace {file}, which this reads. Choose another path.")


def _default_file(args: Namespace) -> str:
    """The official list, unless a flag that takes several values has swallowed the user's file."""
    for name in ("weights", "opener", "openers", "answer", "tiles", "columns"):
        values = getattr(args, name, None)
        last = values[-1] if isinstance(values, list) else values
        if isinstance(last, str) and Path(last).suffix and _is_file(last):
            raise LabError(f"{last} was taken as a value of --{name}. Name the file first.")
    if args.table:
        raise LabError(f"Name the table: a file, or one of {', '.join(TABLES)}.")
    return "original"


def _is_file(path: str) -> bool:
    return os.path.isfile(os.path.expanduser(path))  # noqa: PTH111, PTH113 (these never raise)


def _absolute(file: str) -> str:
    return file if file in NAMED else str(Path(file).expanduser().resolve())
