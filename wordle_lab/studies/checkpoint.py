"""A sweep of openers into a CSV file, which a later run resumes.

Each row is appended as soon as it is found, so a run that is killed loses nothing. A second file,
`<name>.csv.json`, is the sweep's *description*: it records the game and the method, so that rows
of different sweeps are never mixed.
"""

import csv
import io
import json
import math
import threading
from collections.abc import Iterable
from concurrent.futures import Executor
from contextlib import suppress
from operator import attrgetter
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from ..errors import LabError
from ..rules.base import fingerprint
from ..support import files
from ..support.notices import announce
from .openers import COUNTS, Row, Sweep

FORMAT = "wordle-lab openers"
# Version 2 has the goal of wins, and greedy play that gives a tie to the heavier answer.
# A sweep that uses neither is still written as version 1.
VERSIONS = (1, 2)
WITH_NUMBERS = ("played", "optimal", "outdated")
STATUSES = (*WITH_NUMBERS, "winnable", "unwinnable", "undecided")
ADVICE = "Choose another --out, or remove the old file."


def sweep_to_csv(
    sweep: Sweep,
    openers: Iterable[str] | None,
    path: files.PathLike,
    command: str = "",
    executor: Executor | None = None,
) -> list[Row]:
    """Run `sweep` on those `openers` that the file at `path` lacks, and return all its rows.

    The undecided ones are tried again, after the rest, and the file is left sorted. `command` is
    recorded in the description, and `executor` is as in `compare_openers`.
    """
    names, description, target = sweep.names(openers), _describe(sweep), files.output_path(path)
    cells, writer = attrgetter(*sweep.columns), threading.Lock()
    if files.is_stream(target):
        raise LabError(f"A sweep needs a file that it can resume from, and {path} is not one.")

    def save() -> None:
        lines = [sweep.columns, *map(cells, sweep.ranked(rows.values()))]
        files.write_whole(target, files.csv_text(lines))

    def append(row: Row) -> None:
        with writer, files.writing(path), target.open("a", encoding="utf-8", newline="") as file:
            rows[row.opener] = row
            file.write(files.csv_text([cells(row)]))

    lock = FileLock(target.with_name(f".{target.name}.lock"), timeout=0)
    try:
        lock.acquire()
    except Timeout:
        raise LabError(f"Another run is writing {path}. Wait, or choose another path.") from None
    try:
        if rows := _earlier_rows(sweep, target, description):
            save()  # first, so that the description never claims more than the rows hold
        text = json.dumps({**description, "command": command}, indent=1, ensure_ascii=False)
        files.write_whole(f"{target}.json", text + "\n")
        save()
        waiting = [name for name, row in rows.items() if row.status == "outdated"]
        waiting += [name for name in names if name not in rows]
        waiting += [name for name in names if name in rows and rows[name].status == "undecided"]
        if rows:
            announce(f"Resuming {path}: {len(rows.keys() - waiting):,} openers are done.")
        sweep.run(waiting, append, executor)
        save()
    finally:
        with suppress(OSError):  # Windows will not while it is held, but does so on release
            Path(lock.lock_file).unlink()
        lock.release()
    return sweep.ranked(rows.values())


def guessed_only_answers(path: files.PathLike) -> bool:
    """Whether the sweep at `path`, if there is one, had no guesses but its answers."""
    with suppress(OSError, ValueError, KeyError, TypeError):
        settings = json.loads(Path(f"{files.output_path(path)}.json").read_bytes())["settings"]
        return bool(settings["guesses_sha256"] == settings["answers_sha256"])
    return False


def _describe(sweep: Sweep) -> dict[str, Any]:
    """Everything that decides a sweep's rows."""
    game = sweep.game
    settings = {
        "answers_sha256": fingerprint(game.candidates),
        "guesses_sha256": fingerprint(game.legal_guesses),
        "mode": game.mode,
        "by": sweep.by,
        "max_guesses": sweep.cap,
        **game.rules.fingerprints(),  # a table's cells and rules, or how words are cut into tiles
    }
    if game.weights is not None:
        settings["weights_sha256"] = fingerprint(map(float.hex, game.weights))
    if sweep.goal != "total":
        settings["goal"] = sweep.goal
    weighs_ties = sweep.is_greedy and game.weights is not None and game.weights.nunique() > 1
    version = 2 if weighs_ties or sweep.goal != "total" else 1
    return {
        "format": FORMAT,
        "version": version,
        "settings": settings,
        "time_limit": sweep.time_limit,
    }


def _earlier_rows(sweep: Sweep, path: Path, ours: dict[str, Any]) -> dict[str, Row]:
    """The rows of the sweep to resume, once its description has been checked against ours."""
    described = Path(f"{path}.json")
    if not (path.is_file() and path.stat().st_size):
        files.check_replaceable(described, lambda file: FORMAT.encode() in file.read_bytes())
        return {}
    try:
        earlier = json.loads(described.read_bytes())
        version, theirs = earlier["version"], dict(earlier["settings"])
    except (OSError, ValueError, KeyError, TypeError, RecursionError):
        problem = f"{path.name} exists, but no readable {described.name} describes it."
        raise LabError(f"{problem} {ADVICE}") from None
    if version not in VERSIONS:
        raise LabError(f"{described} has format version {version}; upgrade wordle-lab.")
    settings = ours["settings"]
    if changed := [key for key in settings | theirs if settings.get(key) != theirs.get(key)]:
        what = ", ".join(key.removesuffix("_sha256") for key in changed)
        raise LabError(f"{path.name} was made with other settings ({what}). {ADVICE}")
    change: Any = {"status": "outdated"} if version < ours["version"] else {}
    return {row.opener: row._replace(**change) for row in _read_rows(path, sweep)}


def _read_rows(path: Path, sweep: Sweep) -> Iterable[Row]:
    """The rows of a sweep's file, without a last one that a kill cut short."""
    text = path.read_bytes().decode("utf-8-sig", "replace")
    try:
        lines = [row for row in csv.reader(io.StringIO(text, newline=None)) if "".join(row).strip()]
    except csv.Error as error:
        raise LabError(f"{path} is damaged ({error}). {ADVICE}") from error
    if lines[:1] != [list(sweep.columns)]:
        header = ",".join(sweep.columns)
        raise LabError(f"{path} should begin {header}. Was it saved in another form?")
    for number, cells in enumerate(lines[1:], 2):
        try:
            yield _parse_row(cells, sweep)
        except ValueError as why:
            if number < len(lines) or text.endswith("\n"):
                raise LabError(f"Row {number} of {path} is damaged ({why}); remove it.") from why


def _parse_row(cells: list[str], sweep: Sweep) -> Row:
    if len(cells) != len(sweep.columns):
        raise ValueError("it has too few cells, or too many")
    opener, *texts, status = cells
    if status not in STATUSES:
        raise ValueError(f"unknown status {status!r}")
    numbers: dict[str, Any] = {}
    if status in WITH_NUMBERS:
        for name, text in zip(sweep.columns[1:-1], texts, strict=True):
            numbers[name] = int(text) if name in COUNTS else float(text)
            if not math.isfinite(numbers[name]):
                raise ValueError(f"{name} is {text}")
    return Row(sweep.game.rules.find(files.unquote_cell(opener)), **numbers, status=status)
