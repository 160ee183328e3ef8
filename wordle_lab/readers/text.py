"""Opening a file, within the limits: a workbook gives rows of cells, and anything else its text."""

import io
import logging
import os
import re
import warnings
import zipfile
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from typing import Any

import pandas as pd

from ..errors import LabError, option
from ..support.files import PathLike
from ..support.wording import listed
from .rows import Rows, filled

MAX_BYTES = 200_000_000  # in a file, or in a workbook once unpacked
MAX_ENTRIES = 5_000_000  # words, lines or rows
EVERY_COLUMN = "all"  # as a `Reading.column`

_TIDY = {"\r\n": "\n", "\ufeff": "", "\u200b": "", "\u00ad": "", "\u00a0": " ", "\u202f": " "}
_TIDY |= dict.fromkeys("\r\f\x85\u2028\u2029", "\n")

logging.getLogger("bs4.dammit").setLevel(logging.ERROR)  # a LabError says it better


@dataclass
class Reading:
    """The user's choices for one reading, and notices of what had to be guessed."""

    encoding: str | None = None
    sheet: str | None = None
    decimal: str | None = None
    column: str | int | None = None  # of the words, or of a table's names
    fold_accents: bool = False
    turkish: bool = False
    tiles: str | Iterable[str] | None = None
    same: Mapping[str, str] | None = None
    is_guesses: bool = False
    notices: list[str] = field(default_factory=list)

    def option(self, name: str, value: Any = ...) -> str:
        """How to name the option `column` or `sheet`, of which the guesses have their own."""
        return option(f"guesses_{name}" if self.is_guesses else name, value)


def some(items: Iterable[Any], most: int = 5, show: Callable[[Any], str] = repr) -> str:
    """The first few of a user's values, each quoted and cut short, so that a message fits."""
    return listed((show(item)[:60] for item in items), most)


def check_size(n_bytes: int = 0, n_entries: int = 0) -> None:
    """Refuse input past the limits."""
    if n_bytes > MAX_BYTES:
        raise LabError(f"It is over the limit of {MAX_BYTES // 10**6} MB; keep the part you need.")
    if n_entries > MAX_ENTRIES:
        raise LabError(f"It is over the limit of {MAX_ENTRIES:,} entries; keep the part you need.")


def as_list(source: Any) -> list[Any]:
    """The items of anything that has some, within the limit."""
    if not isinstance(source, Iterable):
        raise LabError(f"Cannot load {source!r}; give a dataset name, a path or a list.")
    items = list(islice(source, MAX_ENTRIES + 1))
    check_size(n_entries=len(items))
    return items


def locate(path: PathLike, datasets: Iterable[str]) -> Path:
    """A user's file. From inside `notebooks/`, it may also be in the folder that holds that."""
    here, name = Path.cwd(), os.path.expanduser(path)  # noqa: PTH111 (this one never raises)
    project = [folder.parent for folder in (here, *here.parents) if folder.name == "notebooks"]
    places = dict.fromkeys(folder / name for folder in (here, *project[:1]))
    if found := next(filter(os.path.exists, places), None):
        return found
    raise LabError(
        f"There is no such file: looked for {' and '.join(str(p)[:300] for p in places)}. "
        f"Give a path, or one of {', '.join(datasets)}."
    )


def read_bytes(path: Path) -> bytes:
    """A file's content, within the limit."""
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)  # enough to refuse it, even from an endless pipe
    except OSError as error:
        raise LabError(f"{error.strerror}; give the path of a file you can read.") from error
    check_size(len(data))
    return data


def decode(data: bytes, reading: Reading) -> str:
    """Text: by its BOM, else in the encoding given, else as UTF-8 or Windows-1252."""
    from bs4 import UnicodeDammit

    encodings = [reading.encoding] if reading.encoding else ["utf-8", "windows-1252"]
    try:
        "a".encode(encodings[0])
    except (LookupError, ValueError, TypeError):
        raise LabError(f"No encoding is called {encodings[0]!r}; try 'cp1251' or so.") from None
    decoded = UnicodeDammit(data, user_encodings=encodings)
    text, used = (decoded.unicode_markup or "").rstrip("\x1a"), decoded.original_encoding
    marked = decoded.detector.sniffed_encoding
    if "\0" in text or re.search(r"\A%PDF|[\x01-\x08\x0e-\x19]", text[:65536]):
        raise LabError(
            "It is a binary file, not text. Unpack it, or save it as text, CSV or xlsx; "
            f"if it is UTF-16 without a BOM, pass {option('encoding', 'utf-16-le')}."
        )
    is_expected = used in map(decoded.find_codec, [marked] if marked else encodings)
    is_guess = used == "windows-1252" and not reading.encoding
    # Bytes that are mostly sound UTF-8 are a damaged file, whatever else would decode them.
    odd = re.findall(r"[^\0-\x7f]", data.decode(errors="replace")) if is_guess else []
    is_damaged = 2 * odd.count("\ufffd") < len(odd)
    if text.strip() and (decoded.contains_replacement_characters or is_damaged or not is_expected):
        raise LabError(
            f"It is not {marked or encodings[0]}: the file is cut short, damaged or in another "
            f"encoding. Save it again as UTF-8, or pass the right {option('encoding')}."
        )
    if is_guess:
        shown = [word for word in re.findall(r"[^\s,;/]+", text[: 10**6]) if not word.isascii()]
        reading.notices.append(
            f"The file is not UTF-8, so it was read as Windows-1252: {some(shown[:5], 5, str)}. "
            f"If that looks wrong, pass {option('encoding')}, such as 'cp1251' or 'iso-8859-2'."
        )
    return text


def tidy(text: str) -> str:
    """A user's text, with plain line endings and spaces, and no invisible characters."""
    for old, new in _TIDY.items():
        text = text.replace(old, new)
    if not text.strip():
        raise LabError("The file is empty; check the path, or save it again.")
    if re.match(r"\s*(<!doctype html|<html|<\?xml|\{\\rtf)", text, re.IGNORECASE):
        raise LabError("It is a web page, XML or RTF; save the raw data as text, CSV or xlsx.")
    if text.count("/*") > text.count("*/") + 1000:  # each would be searched to the end of the file
        raise LabError("It opens comments with /* and never closes them; close or remove them.")
    check_size(n_entries=text.count("\n"))
    return text


_PREFIX = re.compile(r"(?:(?<=<)|(?<=</))\w+:")  # some programs write <x:c> for <c>
_USED = re.compile(r'<c r="([A-Z]+)(\d+)"[^>/]*><[fiv]')
_MERGED = re.compile(r'<mergeCell ref="([A-Z]+)(\d+):[A-Z]+(\d+)"')
_UNSAVED = re.compile(
    r'<c r="(\w+)"(?![^>]*"str")[^>]*><f[^>]*>(?:[^<]*</f>)?(?:<v ?/>|<v></v>)?</c>'
)


def rows_or_text(path: Path, reading: Reading) -> Rows | str:
    """A workbook's rows, or any other file's tidy text."""
    data = read_bytes(path)
    is_zip = data.startswith(b"PK\x03\x04")
    return _sheet_rows(data, reading) if is_zip else tidy(decode(data, reading))


def _sheet_rows(data: bytes, reading: Reading) -> Rows:
    """The rows of the chosen sheet, or else of the fullest. A merged cell fills its column."""
    from openpyxl.utils import column_index_from_string

    try:
        check_size(sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).infolist()))
        with warnings.catch_warnings(action="ignore"):  # about styles, which play no part
            file = pd.ExcelFile(io.BytesIO(data), "openpyxl")
            book: Any = file.book
            shown = [page.title for page in book.worksheets if page.sheet_state == "visible"]
            if reading.sheet and reading.sheet not in file.sheet_names:
                raise LabError(f"It has no sheet {reading.sheet!r}; it has {some(shown, 20)}.")
            titles = [reading.sheet] if reading.sheet else shown
            # pandas passes over merges and formulas, and fills the whole span of a sheet's cells.
            xml = {t: _PREFIX.sub("", book[t]._get_source().read().decode()) for t in titles}
            for used in filter(None, map(_USED.findall, xml.values())):
                right = max({letters for letters, _ in used}, key=column_index_from_string)
                if 8 * column_index_from_string(right) * int(used[-1][1]) > MAX_BYTES:
                    raise LabError(f"Its cells reach {right}{used[-1][1]}; clear the stray ones.")
            sheets = pd.read_excel(file, titles, header=None, dtype=object, na_filter=False)
        title = max(sheets, key=lambda title: (sheets[title] != "").sum().sum())
    except LabError:
        raise
    except Exception as error:  # openpyxl passes on whatever its zip and XML parsers raise
        raise LabError(
            "It is cut short, or is a zip archive but no xlsx workbook; save it as xlsx or CSV."
        ) from error
    if others := [other for other in sheets if other != title and not sheets[other].empty]:
        advice = f"For {some(others)}, pass {reading.option('sheet')}."
        reading.notices.append(f"Read sheet {title!r}. {advice}")
    cells = sheets[title].fillna("").to_numpy(object, copy=True)
    for letters, top, bottom in _MERGED.findall(xml[title]):
        j = column_index_from_string(letters)
        merged = cells[int(top) - 1 : int(bottom), j - 1 : j]
        merged[:] = merged[:1]
    advice = "The sheet is empty; check the path, or save it again."
    if unsaved := some(_UNSAVED.findall(xml[title]), 5, str):
        advice = f"The formulas in {unsaved} have no saved values; save it from a spreadsheet."
        reading.notices.append(advice)
    rows = [[c.strip() if isinstance(c, str) else c for c in row] for row in cells.tolist()]
    if not (rows := list(filter(filled, rows))):
        raise LabError(advice)
    return rows
