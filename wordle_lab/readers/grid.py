"""From a file to its text, and from text or a workbook to rows of cells, within the limits."""

import codecs
import csv
import io
import os
import re
import warnings
import zipfile
from collections import Counter
from collections.abc import Container, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

from ..errors import LabError, option
from ..support.files import FORMULA_STARTS, PathLike, unquote_cell
from .cells import Reading, as_text, some

MAX_BYTES = 200_000_000  # in a file, or in a workbook once unpacked
MAX_ENTRIES = 5_000_000  # words, lines or rows
SAMPLE = 200  # rows enough to tell a file's shape

_MARKS = (codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE, codecs.BOM_UTF32_BE)
# In the one-byte code pages, these two ranges are the two cases of the letters beyond ASCII.
_SWAP_CASE = bytes(byte ^ 0x20 if byte >= 0xC0 else byte for byte in range(256))
_TIDY = {"\r\n": "\n", "\ufeff": "", "\u200b": "", "\u00ad": "", "\u00a0": " ", "\u202f": " "}
_TIDY |= dict.fromkeys("\r\f\x85\u2028\u2029", "\n")
# Comments, Excel's "sep=;" and the rule under a Markdown header. "#,name" and "#001" start rows.
_NO_ROW = re.compile(r'(?m)^ *(?:(?:#(?!\w| ?[,;\t|])|//).*|"?sep=."?$|\|[-:| ]+\|$)')
_QUOTES = {'""', "''", "``", "“”", "‘’", "„“", "«»"}


class Row(list[str]):
    """A row's cells, up to the last that is filled. It had `width` cells, and is on this `line`."""

    __slots__ = ("line", "width")

    def __init__(self, cells: Iterable[str], line: int = 0) -> None:
        self += cells
        self.line, self.width = line, len(self)
        while self and not self[-1]:
            self.pop()


@contextmanager
def opened(path: PathLike, datasets: Iterable[str] = ()) -> Iterator[Path]:
    """Find a user's file, and name it in any error.

    From inside `notebooks/`, the file may also be in the folder that holds that.
    """
    here, name = Path.cwd(), os.path.expanduser(path)  # noqa: PTH111 (this one never raises)
    project = [folder.parent for folder in (here, *here.parents) if folder.name == "notebooks"]
    project += here.glob("wordle-lab")  # as on Colab, where the archive unpacks below
    places = dict.fromkeys(folder / name for folder in (here, *project[:1]))
    try:
        if not (found := next(filter(os.path.exists, places), None)):
            tried = " and ".join(str(place)[:300] for place in places)
            choices = ", ".join(["a path", *datasets])
            raise LabError(f"There is no such file: looked for {tried}. Give one of: {choices}.")
        yield found
    except LabError as error:
        raise LabError(f"{os.fspath(path)[:300]}: {error}") from None


def read_grid(path: Path) -> list[Row]:
    """The rows of a workbook or of delimited text, without blank ones and comments."""
    found = read_source(path, Reading())
    return split_rows(found) if isinstance(found, str) else found


def read_source(path: Path, reading: Reading) -> list[Row] | str:
    """A workbook's rows, or any other file's text, with plain spaces and line endings."""
    if (data := read_bytes(path)).startswith(b"PK\x03\x04"):
        return _sheet_rows(data, reading)
    text = decode(data, reading).rstrip("\x1a")
    for old, new in _TIDY.items():
        text = text.replace(old, new)
    if not text.strip():
        raise LabError("The file is empty; check the path, or save it again.")
    if re.match(r"\s*(<!doctype html|<html|<\?xml|\{\\rtf)", text, re.IGNORECASE):
        raise LabError("It is a web page, XML or RTF; save the raw data as text, CSV or xlsx.")
    check_size(n_entries=text.count("\n"))
    return text


def check_size(n_bytes: int = 0, n_entries: int = 0, n_cells: int = 0) -> None:
    """Refuse input past the limits. A cell, even an empty one, takes eight bytes."""
    if max(n_bytes, 8 * n_cells) > MAX_BYTES:
        raise LabError(f"It is over the limit of {MAX_BYTES // 10**6} MB; keep the part you need.")
    if n_entries > MAX_ENTRIES:
        raise LabError(f"It is over the limit of {MAX_ENTRIES:,} entries; keep the part you need.")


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
    """Text: by its byte order mark, else in the encoding given, else in the one detected."""
    encoding = (not data.startswith(_MARKS) and reading.encoding) or _detect(data, reading)
    try:
        return data.decode(encoding).removeprefix("\ufeff")
    except UnicodeDecodeError:
        advice = f"Save it again as UTF-8, or pass the right {option('encoding')}."
        raise LabError(f"It is cut short, damaged or not {encoding}. {advice}") from None
    except (LookupError, ValueError, TypeError):
        raise LabError(f"No encoding is called {encoding!r}; try 'cp1251' or so.") from None


def _detect(data: bytes, reading: Reading) -> str:
    # Bytes that are mostly sound UTF-8 are UTF-8, even if damaged: chardet would find another.
    text = data.decode(errors="replace")
    n_beyond_ascii = len(text) - len(text.encode("ascii", "ignore"))
    if 2 * text.count("\ufffd") <= n_beyond_ascii and not re.search("[\0-\x08]", text[:9999]):
        return "utf-8"
    from chardet import EncodingEra, detect

    eras = EncodingEra.MODERN_WEB | EncodingEra.LEGACY_ISO
    # chardet knows languages in small letters, so it takes a Russian list in capitals for Chinese.
    ask = partial(detect, encoding_era=eras, max_bytes=len(data), prefer_superset=True)
    guesses = ask(data.translate(_SWAP_CASE).lower()), ask(data)
    other, found = sorted(guesses, key=lambda guess: guess["confidence"])
    if other["encoding"] != found["encoding"] == "GB18030" and found["confidence"] < 0.5:
        choices = " or ".join(option("encoding", guess["encoding"]) for guess in (other, found))
        raise LabError(f"Its encoding is unclear. Save it as UTF-8, or pass {choices}.")
    if not (encoding := found["encoding"]):
        raise LabError("It is a binary file. Unpack it, or save it as text, CSV or xlsx.")
    if not data.startswith(_MARKS):
        shown = some(re.findall(r"\b\w*[^\0-\x7f]\w*", data[:99_999].decode(encoding, "ignore")))
        reading.notices.append(f"Read it as {option('encoding', encoding)}, which gives {shown}.")
    return encoding


def find_separator(text: str) -> str:
    """The character that splits most lines most evenly. It is a space only if most have one."""
    lines = _NO_ROW.sub("", text[:200_000]).split("\n")
    lines = [re.sub(r'"[^"]*"', "x", line).strip(" ") for line in lines if line.strip()][:SAMPLE]
    if all(" " in line for line in lines[1:] or lines):  # in "the 9,999,518" the space separates
        lines = [re.sub(r"(?<= )\d+(,\d+)+(?!\S)|,$", "0", line) for line in lines]
    has_labels = any(re.search(r"[^\W\d] ?:", line) for line in lines)  # and not just 8:4=2
    counts = {m: Counter(line.count(m) for line in lines if m in line) for m in "\t;|,: "}
    usual = [m for m in "\t;|," + ":" * has_labels if 2 * counts[m].total() >= len(lines)]
    if not usual and 2 * counts[" "].total() > len(lines):
        return " "
    return max(usual or ",;\t", key=lambda mark: max(counts[mark].values(), default=0))


def split_rows(text: str, separator: str | None = None, letters: Container[str] = ()) -> list[Row]:
    """The rows of delimited text. A mark among the `letters`, as in Hawaiian, is not a quote."""
    separator, text = separator or find_separator(text), _NO_ROW.sub("", text)
    if separator == " ":
        text = re.sub(r"(?m)^ +|(?<![ ,;])[ ,;]+$", "", text.replace("\t", " "))
    lines = io.StringIO(re.sub(rf'" +(?=[{separator}\n]|\Z)', '"', text)).readlines()
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    rows, line, width = list[Row](), 1, 0
    try:
        for cells in reader:
            # "#Alive,Horror,2020" is a row if it has the cells of one, and otherwise a comment.
            if len(cells) in (1, width) or not re.match(r" *#[^\W\d]", lines[line - 1]):
                rows.append(Row([c if c.isalnum() else unquote(c, letters) for c in cells], line))
                width = max(width, len(cells))
            line = reader.line_num + 1
    except csv.Error:
        if separator not in "\t " and separator in text:
            raise LabError(f"Line {line:,} has an unmatched quote, or is cut short.") from None
        # Such files often have no quoting, and so a stray quote is just a character.
        split = (line.split(separator.strip(" ") or None) for line in lines)
        rows = [Row(map(unquote, cells), line) for line, cells in enumerate(split, 1)]
    return list(filter(None, rows))


def unquote(cell: str, letters: Container[str] = ()) -> str:
    """A cell without its quotes, or the guards that keep a spreadsheet from running it."""
    cell = as_text(cell)
    if len(cell) > 1 and cell[0] + cell[-1] in _QUOTES and cell[0] not in letters:
        return cell[1:-1].strip()
    if cell.startswith('="') and cell.endswith('"'):
        return cell[2:-1]
    return unquote_cell(cell) if cell[1:].startswith(FORMULA_STARTS) else cell


def _sheet_rows(data: bytes, reading: Reading) -> list[Row]:
    """The rows of the chosen sheet, or else of the fullest. A merged cell fills its column."""
    import openpyxl
    from openpyxl.utils.escape import unescape

    try:
        check_size(sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).infolist()))
        with warnings.catch_warnings(action="ignore"):  # about styles, which play no part
            book = openpyxl.load_workbook(io.BytesIO(data), data_only=True)
    except LabError:
        raise
    except Exception as error:  # openpyxl passes on whatever its zip and XML parsers raise
        raise LabError("It is cut short, or is no workbook; save it as xlsx or CSV.") from error
    # Only the cells that exist: `iter_rows` would fill the whole span up to a stray one.
    pages: list[Any] = [page for page in book.worksheets if page.sheet_state == "visible"]
    pages = [page for page in book.worksheets if page.title == reading.sheet] or pages
    values = ({at: c.value for at, c in p._cells.items() if c.value is not None} for p in pages)
    sheets = dict(zip((page.title for page in pages), values, strict=True))
    title = reading.sheet or max(sheets, key=lambda title: len(sheets[title]), default="")
    if not (cells := sheets.get(title)):
        raise LabError(f"It has nothing on a sheet {title!r}; it has {some(book.sheetnames, 20)}.")
    if others := some(other for other in sheets if other != title and sheets[other]):
        reading.notices.append(f"Read {title!r}. For {others}, pass {reading.option('sheet')}.")
    for merged in book[title].merged_cells.ranges:
        cells |= dict.fromkeys(merged.left, cells.get(merged.left[0], ""))
    lines, columns = (sorted(set(places)) for places in zip(*cells, strict=True))
    check_size(n_cells=len(lines) * columns[-1])
    grid = {line: [""] * columns[-1] for line in lines}
    for (line, column), value in cells.items():
        grid[line][column - 1] = as_text(unescape(value) if isinstance(value, str) else value)
    return [Row(row, line) for line, row in grid.items() if any(row)]
