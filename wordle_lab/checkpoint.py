"""A sweep of openers into a CSV file, which a later run resumes."""

import csv
import io
import json
import threading
from collections.abc import Iterable
from concurrent.futures import Executor
from pathlib import Path
from typing import Any

from .errors import LabError
from .files import csv_text, unquote_cell, write_whole
from .game import fingerprint
from .openers import Row, Sweep, ranked
from .rules.attributes import AttributeRules
from .runtime import announce

FORMAT, VERSION = "wordle-lab openers", 1
STATUSES = ("played", "optimal", "winnable", "unwinnable", "undecided")


def sweep_to_csv(
    sweep: Sweep,
    openers: Iterable[str] | None,
    path: Path,
    command: str = "",
    executor: Executor | None = None,
) -> list[Row]:
    """Add the openers that the file lacks, a row at a time, and leave it sorted.

    `<path>.json` records what the rows mean. Undecided rows are tried again under a longer limit.
    """
    names, about_path = sweep.names(openers), path.with_name(f"{path.name}.json")
    about: dict[str, Any] = {"format": FORMAT, "version": VERSION, "settings": _settings(sweep)}
    rows: dict[str, Row] = {}
    if path.exists():
        earlier = _check_about(about_path, about)
        limit = earlier.get("time_limit")
        retry = sweep.time_limit is None or (limit is not None and sweep.time_limit > limit)
        rows = {row.opener: row for row in _read_rows(path, sweep)}
        wanted = set(names) if retry else set()
        rows = {o: row for o, row in rows.items() if row.status != "undecided" or o not in wanted}
        announce(f"Resuming {path}: {len(rows):,} openers are done.")

    def save() -> None:
        write_whole(path, csv_text([Row._fields, *ranked(sweep.game, rows.values())]))

    about |= {"time_limit": sweep.time_limit, "command": command}
    write_whole(about_path, json.dumps(about, indent=1, ensure_ascii=False) + "\n")
    save()
    lock = threading.Lock()
    with path.open("a", encoding="utf-8", newline="") as file:

        def append(row: Row) -> None:
            with lock:
                rows[row.opener] = row
                file.write(csv_text([row]))
                file.flush()

        sweep.run([name for name in names if name not in rows], append, executor)
    save()
    return ranked(sweep.game, rows.values())


def _settings(sweep: Sweep) -> dict[str, Any]:
    game = sweep.game
    settings = {
        "answers_sha256": fingerprint(game.candidates),
        "guesses_sha256": fingerprint(game.legal_guesses),
        "mode": game.mode,
        "by": sweep.by,
        "max_guesses": sweep.max_guesses or game.guesses_left,
    }
    if game.weights is not None:
        settings["weights_sha256"] = fingerprint(map(float.hex, game.weights))
    if isinstance(game.rules, AttributeRules):
        cells = [list(game.rules.kinds.values()), *game.rules.rows]
        settings["table_sha256"] = fingerprint(map(json.dumps, cells))
    return settings


def _check_about(path: Path, about: dict[str, Any]) -> dict[str, Any]:
    advice = "Choose another --out, or remove the old file."
    try:
        earlier: dict[str, Any] = json.loads(path.read_bytes())
        kind, version, theirs = earlier["format"], earlier["version"], dict(earlier["settings"])
    except (OSError, ValueError, KeyError, TypeError) as error:
        problem = f"{path.stem} exists, but no readable {path.name} says what sweep it holds."
        raise LabError(f"{problem} {advice}") from error
    if (kind, version) != (FORMAT, VERSION):
        raise LabError(f"{path} has format {kind!r}, version {version}; upgrade wordle-lab.")
    ours = about["settings"]
    if changed := [key for key in ours | theirs if ours.get(key) != theirs.get(key)]:
        what = ", ".join(key.removesuffix("_sha256") for key in changed)
        raise LabError(f"{path.stem} was made with other settings ({what}). {advice}")
    return earlier


def _read_rows(path: Path, sweep: Sweep) -> Iterable[Row]:
    text = path.read_bytes().decode("utf-8-sig", "replace")
    lines = [cells for cells in csv.reader(io.StringIO(text, newline=None)) if any(cells)]
    if lines and lines[0] != list(Row._fields):
        raise LabError(
            f"{path} should begin {','.join(Row._fields)}. Was it saved in another form?"
        )
    for number, cells in enumerate(lines[1:], 2):
        try:
            opener, total, mean, longest, losses, status = cells
            if status not in STATUSES:
                raise ValueError(f"unknown status {status!r}")
            opener = sweep.game.rules.find(unquote_cell(opener))
            if status in ("played", "optimal"):
                yield Row(opener, int(total), float(mean), int(longest), int(losses), status)
            else:
                yield Row(opener, status=status)
        except ValueError as error:
            if number < len(lines) or text.endswith("\n"):  # else a kill cut the last row short
                raise LabError(
                    f"Row {number} of {path} is damaged ({error}); remove it."
                ) from error
