"""Writing files safely."""

import csv
import io
import os
import uuid
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from boltons.fileutils import atomic_save

from ..errors import LabError

PathLike = str | os.PathLike[str]

# A spreadsheet runs a cell that starts like a formula. A leading quote is
# itself quoted, so that `unquote_cell` is exact.
FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r", "'")


def output_path(path: PathLike, folder: bool = False) -> Path:
    """Where a file, or a folder of them, would really go; an error now if it could not be written.

    `path` may start with ~, and `folder` says that it names a folder. Nothing is created. A link
    leads to its target, and a pipe or device is left as it is named.

    >>> output_path("new/words.txt") == Path.cwd().resolve() / "new" / "words.txt"
    True
    """
    if not isinstance(path, str | os.PathLike) or path == "" or "\0" in str(path):
        raise LabError(f"Cannot write to {path!r}; give the name of a file or folder.")
    with writing(path):
        if is_stream(named := Path(path).expanduser()) and not folder:
            return named
        target = named.resolve()
        nearest = next(place for place in (target, *target.parents) if place.exists())
        if not folder and (target.is_dir() or os.fspath(path).endswith(("/", os.sep))):
            raise OSError("it is a folder")
        if (folder or nearest != target) and not nearest.is_dir():
            raise OSError(f"{nearest} is not a folder")
        if not os.access(nearest, os.W_OK):
            raise OSError(f"{nearest} is read-only")
    return target


def check_replaceable(path: PathLike, is_ours: Callable[[Path], bool]) -> None:
    """Refuse a path that cannot be written, or whose file is neither empty nor `is_ours`."""
    if (target := output_path(path)).is_file() and target.stat().st_size and not is_ours(target):
        advice = "Choose another path, or remove the file."
        raise LabError(f"{path} holds something else, which this would replace. {advice}")


def write_whole(path: PathLike, content: str | bytes) -> None:
    """Write `content` to `path` whole or not at all; text is written as UTF-8.

    A file that is replaced keeps its mode, and a pipe or device is written through.

    >>> write_whole(path := getfixture("tmp_path") / "new" / "words.txt", "crane")
    >>> path.read_text()
    'crane'
    """
    target = output_path(path)
    # A file name in another encoding reaches us with surrogates, which UTF-8 cannot hold.
    data = content.encode(errors="backslashreplace") if isinstance(content, str) else content
    with writing(path):
        target.parent.mkdir(parents=True, exist_ok=True)
        if is_stream(target):
            target.write_bytes(data)
            return
        draft = target.with_name(f".{uuid.uuid4().hex}.tmp")
        try:
            with atomic_save(str(target), part_file=draft.name) as file:
                file.write(data)
        finally:
            draft.unlink(missing_ok=True)  # which atomic_save leaves when the disk is full


def is_stream(path: Path) -> bool:
    """Whether this is a pipe or a device, which cannot be replaced or read back."""
    return path.exists() and not (path.is_file() or path.is_dir())


@contextmanager
def writing(path: PathLike) -> Iterator[None]:
    """Turn the system's refusal to write this path into a sentence."""
    try:
        yield
    except (OSError, RuntimeError) as error:  # pathlib raises the second for an unknown ~user
        cause = getattr(error, "strerror", None) or str(error).rstrip(".")
        raise LabError(f"Cannot write {path}: {cause}. Choose another path.") from error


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
