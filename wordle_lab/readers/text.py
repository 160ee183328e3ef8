"""From a path to text, within the limits."""

import codecs
import os
import re
import sys
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from ..errors import LabError
from ..files import PathLike

MAX_BYTES = 200_000_000  # in a file, or in a workbook once unpacked
MAX_ENTRIES = 5_000_000  # words, lines or rows

_BOMS = {  # UTF-32's marks start with UTF-16's, so they come first
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8",
}
_TIDY = {"\r\n": "\n", "\ufeff": "", "\u200b": "", "\u00ad": "", "\u00a0": " ", "\u202f": " "}
_TIDY |= dict.fromkeys("\r\f\x85\u2028\u2029", "\n")


@dataclass
class Reading:
    """The user's choices for one reading, and notices of what had to be guessed."""

    encoding: str | None = None
    sheet: str | None = None
    decimal: str | None = None
    notices: list[str] = field(default_factory=list)


def announce(notices: Iterable[str]) -> None:
    """Show notices in a notebook or a terminal, unless WORDLE_LAB_QUIET is set."""
    if os.environ.get("WORDLE_LAB_QUIET", "") in ("", "0"):
        for notice in notices:
            print(f"Note: {notice}", file=sys.stderr)


def check_size(n_bytes: int = 0, n_entries: int = 0) -> None:
    """Refuse input past the limits."""
    if n_bytes > MAX_BYTES:
        raise LabError(f"It is over the limit of {MAX_BYTES // 10**6} MB; keep the part you need.")
    if n_entries > MAX_ENTRIES:
        raise LabError(f"It is over the limit of {MAX_ENTRIES:,} entries; keep the part you need.")


def read_bytes(path: PathLike) -> bytes:
    """A file's content."""
    path = Path(path).expanduser()
    try:
        check_size(path.stat().st_size)
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)  # a pipe does not know its size
    except OSError as error:
        raise LabError(f"{error.strerror}; give the path of a file you can read.") from error
    check_size(len(data))
    return data


def decode(data: bytes, reading: Reading) -> str:
    """Text with plain line ends and spaces: by the BOM, else as UTF-8, else as Windows-1252."""
    marked = next((name for bom, name in _BOMS.items() if data.startswith(bom)), None)
    encoding = reading.encoding or marked
    binary = re.search(rb"[\x00-\x08\x0e-\x19]", data[:65536]) or b"\0" in data
    if not encoding and (binary or data.startswith(b"%PDF")):
        raise LabError(
            "It is a binary file, not text. Unpack it, or save it as text, CSV or xlsx; "
            "if it is UTF-16 without a BOM, pass encoding='utf-16-le'."
        )
    try:
        text = data.decode(encoding or "utf-8")
    except LookupError as error:
        raise LabError(f"No encoding is called {encoding!r}; try 'cp1251' or the like.") from error
    except UnicodeDecodeError as error:
        text = None if encoding else _as_windows_1252(data, reading)  # type: ignore[assignment]
        if text is None:
            line = data.count(b"\n", 0, error.start) + 1
            raise LabError(
                f"Line {line:,} is not {error.encoding}: the file is cut short, damaged or in "
                "another encoding. Save it again as UTF-8, or pass the right encoding=."
            ) from error
    for old, new in _TIDY.items():
        text = text.replace(old, new)
    text = text.rstrip("\x1a")  # DOS's end of file
    if not text.strip():
        raise LabError("The file is empty; check the path, or save it again.")
    if re.match(r"\s*(<!doctype html|<html|<\?xml|\{\\rtf)", text, re.IGNORECASE):
        raise LabError("It is a web page, XML or RTF; save the raw data as text, CSV or xlsx.")
    check_size(n_entries=text.count("\n"))
    return text


def _as_windows_1252(data: bytes, reading: Reading) -> str | None:
    """None if the bytes are not Windows-1252 either, or are mostly sound UTF-8."""
    sound = data.decode("utf-8", "ignore")
    n_accented = len(sound) - len(sound.encode("ascii", "ignore"))
    text = data.decode("cp1252", "replace")
    if n_accented >= len(data) - len(sound.encode()) or "\ufffd" in text:
        return None
    shown = [word[:30] for word in re.findall(r"[^\s,;/]+", text[: 10**6]) if not word.isascii()]
    reading.notices.append(
        f"The file is not UTF-8, so it was read as Windows-1252: {', '.join(shown[:5])}. "
        "If that looks wrong, pass encoding=, such as 'cp1251' or 'iso-8859-2'."
    )
    return text
