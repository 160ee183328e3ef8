"""Writing files safely."""

import csv
import hashlib
import io
import os
import shutil
import uuid
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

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
    kind = "folder" if folder else "file"
    if not isinstance(path, str | os.PathLike) or path == "" or "\0" in str(path):
        raise LabError(f"Cannot write to {path!r}; give the name of a {kind}.")
    with writing(path):
        target = Path(path).expanduser().absolute()
        if is_stream(target) and not folder:
            return target
        target = target.resolve()
        if not folder and (target.is_dir() or os.fspath(path).endswith(("/", os.sep))):
            raise LabError(f"Cannot write {path}: it is a folder. Name a file inside it.")
        if target.exists() and not os.access(target, os.W_OK):
            raise LabError(f"Cannot write {path}: it is read-only. Choose another path.")
        nearest = next(p for p in (target / "_" if folder else target).parents if p.exists())
        if not nearest.is_dir():
            raise LabError(f"Cannot write {path}: {nearest} is not a folder. Choose another path.")
        for name in target.relative_to(nearest).parts:
            with suppress(FileNotFoundError):  # what is left is a name too long, or a looped link
                (nearest / name).stat()
        # Not tempfile, which on Windows tries for ever in a folder that may not be written.
        (trial := nearest / f".{uuid.uuid4().hex}.tmp").open("x").close()
        trial.unlink()
    return target


@contextmanager
def reserved(path: PathLike, is_ours: Callable[[Path], bool]) -> Iterator[Path]:
    """An output path, checked, and kept from other writers for as long as the work lasts.

    A file already there may be replaced only if it is empty or `is_ours`.
    """
    from filelock import FileLock, Timeout  # slow to import, and seldom needed

    target = output_path(path)
    if is_stream(target):
        yield target
        return
    digest = hashlib.sha256(os.fsencode(target.name.casefold())).hexdigest()[:12]
    lock = FileLock(target.with_name(f".wordle-lab-{digest}.lock"), timeout=0)
    with writing(path):
        try:
            lock.acquire()
        except Timeout:
            advice = "Wait for it to end, or choose another path."
            raise LabError(f"Another run is writing {path}. {advice}") from None
    try:
        with writing(path):
            if target.exists() and target.stat().st_size and not is_ours(target):
                raise LabError(
                    f"{path} holds something else, which this would replace. "
                    "Choose another path, or remove the file."
                )
        yield target
    finally:
        with suppress(OSError):  # Windows will not while it is held, but does so on release
            Path(lock.lock_file).unlink()
        lock.release()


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
        if is_stream(target):
            target.write_bytes(data)
            return
        target.parent.mkdir(parents=True, exist_ok=True)
        draft = target.with_name(f".{uuid.uuid4().hex}.tmp")
        try:
            with draft.open("wb") as file:
                if target.exists():
                    shutil.copymode(target, draft)
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)


def is_stream(path: Path) -> bool:
    """Whether this is a pipe or a device, which cannot be replaced or read back."""
    return path.exists() and not (path.is_file() or path.is_dir())


@contextmanager
def writing(path: PathLike) -> Iterator[None]:
    """Turn the system's refusal to write this path into a sentence."""
    try:
        yield
    except (OSError, RuntimeError) as error:  # the second is pathlib's, for an unknown ~user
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
