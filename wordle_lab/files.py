"""Writing files safely."""

import csv
import io
import os
import uuid
from collections.abc import Iterable
from pathlib import Path

from .errors import LabError

PathLike = str | os.PathLike[str]

# A spreadsheet runs a cell that starts like a formula. A leading quote is
# itself quoted, so that `unquote_cell` is exact.
FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r", "'")


def write_whole(path: PathLike, content: str | bytes) -> None:
    """Write a file whole or not at all."""
    path = Path(path).expanduser().resolve()
    draft = path.with_name(f".{uuid.uuid4().hex}.tmp")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with draft.open("wb") as file:
                file.write(content.encode() if isinstance(content, str) else content)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise LabError(f"Cannot write {path}: {error.strerror}. Choose another path.") from error


def csv_text(rows: Iterable[Iterable[object]]) -> str:
    """Rows as CSV in which text stays text when a spreadsheet opens it."""
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(map(_quote_cell, row) for row in rows)
    return text.getvalue()


def _quote_cell(cell: object) -> object:
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(FORMULA_STARTS) else cell


def unquote_cell(cell: str) -> str:
    """The text that `csv_text` was given for this cell."""
    return cell.removeprefix("'")
