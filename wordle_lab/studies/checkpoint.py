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
from operator import attrgetter
from pathlib import Path
from typing import Any

from ..errors import LabError
from ..rules.base import fingerprint
from ..support import files
from ..support.notices import announce
from ..support.wording import count
from .openers import COUNTS, Row, Sweep

FORMAT = "wordle-lab openers"
# Version 2 has the goal of wins, and greedy play that gives a tie to the heavier answer.
# A sweep that uses neither is still written as version 1.
VERSIONS = (1, 2)
WITH_NUMBERS = ("played", "optimal", "outdated")
STATUSES = (*WITH_NUMBERS, "winnable", "unwinnable", "undecided")
ADVICE = "Choose another --out, or remove the old file."

Description = dict[str, Any]


def sweep_to_csv(
    sweep: Sweep,
    openers: Iterable[str] | None,
    path: files.PathLike,
    command: str = "",
    executor: Executor | None = None,
) -> list[Row]:
    """Run `sweep` on those `openers` that the file at `path` lacks, and return all its rows.

    The file is left sorted. An undecided row is tried again if the time limit is now longer.
    `command` is recorded in the description, and `executor` is as in `compare_openers`.
    """
    names, description = sweep.names(openers), _describe(sweep, command)
    cells, lock = attrgetter(*sweep.columns), threading.Lock()
    rows: dict[str, Row] = {}

    def save() -> None:
        lines = [sweep.columns, *map(cells, sweep.ranked(rows.values()))]
        files.write_whole(target, files.csv_text(lines))

    def append(row: Row) -> None:
        with lock, files.writing(target), target.open("a", encoding="utf-8", newline="") as file:
            rows[row.opener] = row
            file.write(files.csv_text([cells(row)]))

    # Whether a file is ours is for its description to say, with a reason if it is not.
    with files.reserved(path, is_ours=lambda _: True) as target:
        if files.is_stream(target):  # there is nothing to resume, and no going back to sort
            sweep.run(names, lambda row: rows.update({row.opener: row}), executor)
        else:
            described_at = _description_path(path, target)
            if earlier := _earlier_description(described_at, target, description):
                rows = _resume(sweep, names, target, earlier, description)
                save()  # first, so that the description never claims more than the rows hold
            text = json.dumps(description, indent=1, ensure_ascii=False)
            files.write_whole(described_at, text + "\n")
            save()
            outdated = [name for name, row in rows.items() if row.status == "outdated"]
            sweep.run([*outdated, *(name for name in names if name not in rows)], append, executor)
        save()
    return sweep.ranked(rows.values())


def _resume(
    sweep: Sweep, openers: list[str], path: Path, earlier: Description, description: Description
) -> dict[str, Row]:
    """The rows to keep. Each undecided one has its own time limit noted in the new description."""
    rows = {row.opener: row for row in _read_rows(path, sweep)}
    wanted, limit = set(openers), sweep.time_limit
    for opener in [opener for opener, row in rows.items() if row.status == "undecided"]:
        tried = earlier["earlier_limits"].get(opener, earlier["time_limit"])
        if opener in wanted and (limit is None or limit > tried):
            del rows[opener]
        elif tried != limit:
            description.setdefault("earlier_limits", {})[opener] = tried
    if earlier["version"] < description["version"]:
        rows = {opener: row._replace(status="outdated") for opener, row in rows.items()}
    outdated = sum(row.status == "outdated" for row in rows.values())
    announce(f"Resuming {path}: {len(rows) - outdated:,} openers are done.")
    if outdated:
        announce(
            f"The file has {count(outdated, 'row')} from when ties ignored weights. Each is marked "
            '"outdated" until it has been played again, with ties to the heavier answer.'
        )
    return rows


def _describe(sweep: Sweep, command: str) -> Description:
    """Everything that decides a sweep's rows, and how it was run."""
    game = sweep.game
    if callable(sweep.by):
        raise LabError("A file cannot record a function; use compare_openers(...).to_csv(path).")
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
    run = {"time_limit": sweep.time_limit, "command": command}
    return {"format": FORMAT, "version": version, "settings": settings, **run}


def _description_path(named: files.PathLike, target: Path) -> Path:
    """The description goes beside the real file, unless there is only one beside a link to it."""
    places = Path(f"{target}.json"), Path(f"{named}.json").expanduser()
    with files.writing(places[0]):
        return files.output_path(next(filter(Path.is_file, places), places[0]))


def _earlier_description(path: Path, rows: Path, ours: Description) -> Description | None:
    """The description of the sweep to resume, checked against ours; None for a fresh start."""
    resuming, described = (file.is_file() and file.stat().st_size > 0 for file in (rows, path))
    if not resuming and not described:
        return None
    try:
        earlier = json.loads(path.read_bytes())
        kind, version, theirs = earlier["format"], earlier["version"], dict(earlier["settings"])
        limits = {o: float(t) for o, t in dict(earlier.get("earlier_limits", {})).items()}
        limit = float(earlier.get("time_limit") or 0)
    except (OSError, ValueError, KeyError, TypeError, RecursionError):
        kind = None
    if kind != FORMAT and resuming:
        raise LabError(f"{rows.name} exists, but no readable {path.name} describes it. {ADVICE}")
    if kind != FORMAT:
        raise LabError(f"A sweep describes itself in {path}, which holds something else. {ADVICE}")
    if not resuming:
        return None
    if version not in VERSIONS:
        raise LabError(f"{path} has format version {version}; upgrade wordle-lab.")
    settings = ours["settings"]
    if changed := [key for key in settings | theirs if settings.get(key) != theirs.get(key)]:
        what = ", ".join(key.removesuffix("_sha256") for key in changed)
        raise LabError(f"{rows.name} was made with other settings ({what}). {ADVICE}")
    return {"version": version, "time_limit": limit, "earlier_limits": limits}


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
        raise ValueError(f"it has {count(len(cells), 'cell')}")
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
