"""Storing the engine's long proofs, under a key that no edit can slip past."""

import dis
import inspect
import json
import os
import re
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any

import pandas as pd

from ..errors import LabError
from ..game import Game
from ..rules.base import fingerprint
from ..support.files import PathLike, write_whole
from ..support.wording import count
from .folders import data_file, project_folder

FORMAT = {"format": "wordle-lab stored table", "version": 1}
LIBRARIES = ("wordle_lab", "numpy", "pandas")  # which a stored function may use
# These reach something that is not an argument, and so is not in the key.
READS = re.compile(r"(load|read).*|\w+_game|data_file|open|globals|eval|exec|get_ipython|random")


class stored:
    """Mark a `function` that runs a long proof on its arguments, and returns a DataFrame.

    If `data/results/stored/` has a table for this very source code and these very arguments, it is
    read, and a line says so. Otherwise the function runs. It always runs if it uses any name from
    its notebook but an import of this package, NumPy or pandas; if it loads data for itself; or if
    an argument is more than a game of words or of a table, a number, text, or a list of those.

    With WORDLE_LAB_STORE=1 in the environment, a missing table is stored. With
    WORDLE_LAB_STORE=check, a stored table is worked out again, and a difference is an error.

    >>> @stored
    ... def least_total(game):
    ...     return wl.compare_openers(game, by="optimal")[["total"]]
    >>> least_total(wl.wordle_game(["bat", "cat"])).total.to_dict()
    {'bat': 3, 'cat': 3}
    """

    def __init__(self, function: Callable[..., pd.DataFrame]) -> None:
        self.function = function

    def file(self, *arguments: Any, **named: Any) -> Path | None:
        """Where the table for these `arguments`, `named` or not, belongs; None if it cannot be."""
        call = inspect.signature(self.function).bind(*arguments, **named)
        call.apply_defaults()
        try:
            terms = [inspect.getsource(self.function).strip(), *sorted(_imports(self.function))]
            key = fingerprint([json.dumps([terms, call.arguments], default=_game_terms)])
        except (OSError, TypeError, AttributeError):  # there is no source, or something has no key
            return None
        name = f"results/stored/{self.function.__name__}-{key[:10]}.json"
        return data_file(name) if data_file(name).exists() else project_folder() / "data" / name

    def __call__(self, *arguments: Any, **named: Any) -> pd.DataFrame:
        file, setting = self.file(*arguments, **named), os.environ.get("WORDLE_LAB_STORE")
        saved = _saved(file) if file and file.exists() else {}
        if file and saved and setting != "check":
            minutes = count(int(saved.get("seconds", 0) // 60) + 1, "minute")
            cost = f" A fresh one takes up to {minutes} on one core." if "seconds" in saved else ""
            print(f"This proof was read from data/results/stored/{file.name}.{cost}")
            return read_stored(file)
        start, table = time.process_time(), self.function(*arguments, **named)
        cells: Any = table.astype(object).where(table.notna(), None)
        fresh = {**FORMAT, "seconds": round(time.process_time() - start, 1)}
        # A fresh table passes through JSON too, so that its columns have the same types.
        fresh["table"] = tight = json.loads(json.dumps(cells.to_dict("tight")))
        if saved and saved["table"] != tight:
            raise LabError(f"{file} differs from the proof that was just worked out:\n{table}")
        if file and "seconds" not in saved and (saved or setting == "1"):
            write_whole(file, json.dumps(fresh) + "\n")
        return pd.DataFrame.from_dict(tight, orient="tight")


def read_stored(path: PathLike) -> pd.DataFrame:
    """The table that `stored` saved at `path`, whatever code made it.

    >>> "total" in read_stored(next(data_file("results/stored").glob("top_openers-*.json")))
    True
    """
    return pd.DataFrame.from_dict(_saved(Path(path))["table"], orient="tight")


def _saved(path: Path) -> Any:
    try:
        if FORMAT.items() <= (saved := json.loads(path.read_bytes())).items():
            return saved
    except (OSError, ValueError, AttributeError) as error:
        raise LabError(f"{path} cannot be read as a stored table: {error}") from None
    raise LabError(f"{path} is in another or a later format; upgrade wordle-lab, or remove it.")


def _imports(function: Any) -> set[str]:
    """What each outside name that the function uses stands for; a TypeError if it may change."""
    steps = [step for step in _steps(function.__code__) if step.opcode in dis.hasname]
    outside = {step.argval for step in steps if step.opname in ("LOAD_GLOBAL", "LOAD_NAME")}
    imports = {_origin(value) for name, value in function.__globals__.items() if name in outside}
    names = {step.argval for step in steps} | {name for _, name in imports}
    is_plain = not function.__closure__ and not any(step.opname == "IMPORT_NAME" for step in steps)
    if not is_plain or any(map(READS.fullmatch, names)):
        raise TypeError
    return set(map(" ".join, imports))


def _origin(value: Any) -> tuple[str, str]:
    """The library that a module, function or class is from, and its name there."""
    if isinstance(value, ModuleType | FunctionType | type):
        library = getattr(value, "__module__", value.__name__).split(".")[0]
        if library in LIBRARIES:
            return library, value.__name__.split(".")[-1]
    raise TypeError


def _steps(code: CodeType) -> Iterator[dis.Instruction]:
    """The instructions of a function, and of the lambdas and comprehensions inside it."""
    yield from dis.get_instructions(code)
    for inner in code.co_consts:
        yield from _steps(inner) if isinstance(inner, CodeType) else ()


def _game_terms(game: object) -> object:
    """All that decides a position. A custom game's feedback is code, so it has no key."""
    if not isinstance(game, Game) or not (game.rules.tiling or game.rules.columns):
        raise TypeError
    # Nine figures, since the last bits of a weight may differ from one machine to another.
    weights = [] if game.weights is None else [f"{weight:.9g}" for weight in game.weights]
    terms = [game.mode, game.max_guesses, repr(game.clues), game.rules.fingerprints()]
    return [game.candidates, game.legal_guesses, weights, terms]
