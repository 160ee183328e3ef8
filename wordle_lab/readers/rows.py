"""From delimited text to rows of cells."""

import csv
import io
import re
from collections import Counter
from collections.abc import Callable, Container
from typing import Any

from ..errors import LabError
from ..support.files import FORMULA_STARTS, unquote_cell

Rows = list[list[Any]]
SAMPLE = 200  # rows enough to tell a file's shape

_QUOTES = {'""', "''", "``", "“”", "‘’", "„“", "«»"}


def filled(row: list[Any]) -> int:
    """How many of a row's cells are not empty."""
    return len(row) - row.count("")


def without_comments(text: str, instead: Callable[[re.Match[str]], str] | str = "") -> str:
    """Text without its comment lines. "#,name", "#001" and "#N/A" start rows, not comments."""
    text = re.sub(r'\A"?sep=."?\n', "", text)
    text = re.sub(r"\n\|[-:| ]+\|(?=\n)", "", text)  # the rule under a Markdown table's header
    if "#" not in text and "//" not in text:
        return text
    is_data = len(re.findall(r"(?m)^#\w", text)) > 0.8 * text.strip().count("\n")
    hashes = "# " if is_data else r"#(?!\d|N/A|[A-Z/0]+[!?]| ?[,;\t|])"
    return re.sub(rf"(?m)^ *(?:{hashes}|//).*", instead, text)


def rough_cells(line: str, separator: str) -> list[str]:
    """A line's cells, for counting them: whatever is quoted becomes an x."""
    return re.sub(r'"[^"]*"', "x", line).split(separator)


def find_separator(text: str) -> str:
    """The character that splits most lines most evenly, or "" if none splits half of them."""
    lines = [line[:10_000] for line in text[: 10**6].split("\n") if line.strip()][:SAMPLE]
    lines = [re.sub(r'"[^"]*"', "x", line).strip(" ") for line in lines]
    if all(" " in line for line in lines[1:] or lines):  # in "the 9,999,518" the space separates
        lines = [re.sub(r"(?<= )\d+(,\d+)+(?!\S)|,$", "0", line) for line in lines]
    evenness = {}
    for separator in "\t;|,:":
        counts = Counter(line.count(separator) for line in lines if separator in line)
        if separator == ":" and not any(re.search(r"[^\W\d] ?:", line) for line in lines):
            continue  # division, in a list of equations
        if counts and 2 * counts.total() >= len(lines):
            evenness[separator] = max(counts.values())
    if evenness:
        return max(evenness, key=evenness.__getitem__)
    return " " if 2 * sum(" " in line for line in lines) > len(lines) else ""


def split_rows(text: str, separator: str, letters: Container[str] = ()) -> Rows:
    """The rows that are not blank, their cells trimmed and unquoted."""
    if separator == " ":
        text = re.sub(r"(?m)^ +|(?<![ ,;])[ ,;]+$", "", text.replace("\t", " "))
    else:
        text = re.sub(rf'" +(?=[{separator}\n]|\Z)', '"', text)
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True)
    rows: Rows = []
    line = 1
    try:
        for row in reader:
            rows.append(row)
            line = reader.line_num + 1
    except csv.Error as error:
        if separator not in "\t ":
            raise LabError(
                f"Line {line:,} has an unmatched quote or an endless cell; "
                "the file may be cut short. Mend that line."
            ) from error
        # Such files often have no quoting, and so a stray quote is just a character.
        rows = [row.split(separator.strip(" ") or None) for row in text.split("\n")]
    return list(filter(any, ([unquote(cell, letters) for cell in row] for row in rows)))


def unquote(cell: str, letters: Container[str] = ()) -> str:
    """A cell without its quotes, or the guards that keep a spreadsheet from running it.

    A mark that is among the language's `letters`, as the apostrophe is in Hawaiian, is no quote.
    """
    cell = cell.strip()
    if cell[:1].isalnum():
        return cell
    if len(cell) > 1 and cell[0] + cell[-1] in _QUOTES and cell[0] not in letters:
        return cell[1:-1].strip()
    if cell.startswith('="') and cell.endswith('"'):
        return cell[2:-1]
    return unquote_cell(cell) if cell[1:].startswith(FORMULA_STARTS) else cell
