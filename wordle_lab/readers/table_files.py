"""Which part of a file is the table."""

from collections import Counter
from typing import Any

import pandas as pd

from ..errors import LabError
from ..files import PathLike
from . import grid, literals
from .attributes import NAME_HEADINGS, is_loldle
from .cells import heading, is_number, year_of
from .grid import SAMPLE, Rows
from .text import Reading, decode, read_bytes


def read_table(path: PathLike, header: bool | None, reading: Reading) -> pd.DataFrame:
    """A file's rows under their column names, each cell as the file has it."""
    data = read_bytes(path)
    if grid.is_workbook(data):
        return _from_rows(grid.workbook_rows(data, reading), header, reading)
    text = decode(data, reading)
    if literals.is_code(text):
        return _from_code(text, header, reading)
    text = grid.without_comments(text)
    return _from_rows(grid.split_rows(text, grid.find_separator(text) or ","), header, reading)


def from_records(records: list[Any]) -> pd.DataFrame:
    """A row for each record; a nested field is named as in "stats.speed"."""
    if not all(isinstance(record, dict) for record in records):
        raise LabError("Each row must be a record, such as {'name': 'Ahri', 'year': 2011}.")
    return pd.json_normalize(records)


def _from_code(text: str, header: bool | None, reading: Reading) -> pd.DataFrame:
    found: dict[str, list[Any]] = {}
    for name, value in literals.find_collections(text).items():
        if isinstance(value, dict) and all(isinstance(part, dict) for part in value.values()):
            if all(key.isdecimal() for part in value.values() for key in part):
                return pd.DataFrame(value).reset_index(drop=True)  # as pandas writes a table
            found[name] = [{"name": key} | record for key, record in value.items()]
        elif isinstance(value, list) and isinstance(value[0], dict | list):
            found[name] = value
    loldle = {
        n: rows for n, rows in found.items() if isinstance(rows[0], dict) and is_loldle(rows[0])
    }
    found = loldle or found
    if not found:
        raise LabError("It is JSON or code with no array of records; give one record for each row.")
    name = max(found, key=lambda name: len(found[name]))
    if len(found) > 1:
        reading.notices.append(f"Read {name!r}, the longest of {len(found)} arrays of records.")
    if all(isinstance(row, list) for row in found[name]):
        return _from_rows(found[name], header, reading)
    return from_records(found[name])


def _from_rows(rows: Rows, header: bool | None, reading: Reading) -> pd.DataFrame:
    widths = Counter(n for n in map(grid.filled, rows[:SAMPLE]) if n > 1)
    if not widths:
        raise LabError("It has no table: give a column of names and at least one of attributes.")
    usual = max(widths, key=lambda width: (widths[width], width))
    tops = [i for i, row in enumerate(rows[:SAMPLE]) if grid.filled(row) >= max(2, 0.7 * usual)]
    named = [i for i in tops[:10] if NAME_HEADINGS.keys() & map(heading, rows[i])]
    top = named[0] if named and header is not False else tops[0]
    if header is None:
        header = bool(named) or _is_header(rows[top], rows[top + 1 : top + SAMPLE])
        if not header:
            reading.notices.append(
                f"Found no header, so {rows[top][:3]} was read as data. "
                "If it is one, pass header=True."
            )
    names = rows[top] if header else []
    body = [row for row in rows[top:] if row != names]
    if not header:
        _leave_out(rows[:top], reading)
    if usual > 2:  # a line with one cell is a note
        _leave_out([row for row in body if grid.filled(row) == 1], reading)
        body = [row for row in body if grid.filled(row) > 1]
    if body and next(heading(cell) for cell in [*body[-1], "?"] if cell != "") in (
        "total",
        "totals",
    ):
        _leave_out([body.pop()], reading)
    width = len(rows[top])
    for row in body:
        if grid.filled(row[width:]):
            raise LabError(
                f"The row {row} has more than {width} cells; "
                "quote any cell that holds the separator."
            )
    if len(body) > 1 and len(body[-1]) < width <= min(map(len, body[:-1])):
        raise LabError(f"The last row, {body[-1]}, is cut short; complete it or remove it.")
    body = [row[:width] + [""] * (width - len(row)) for row in body]
    table = pd.DataFrame(body, columns=grid.label_columns(names, width), dtype=object)
    if names[:1] == [""] and all(map(is_number, table["1"])):  # row numbers, as pandas writes them
        return table.drop(columns="1")
    return table


def _is_header(row: list[Any], below: Rows) -> bool:
    """A header has no numbers or dates, and its cells do not come again in their columns."""
    if any(is_number(cell) or year_of(cell) for cell in row):
        return False
    columns = [
        [other[j] for other in below if j < len(other) and other != row] for j in range(len(row))
    ]
    if any(
        cells and all(is_number(c) or year_of(c) for c in cells) and cell != ""
        for cell, cells in zip(row, columns, strict=True)
    ):
        return True
    return not any(cell != "" and cell in cells for cell, cells in zip(row, columns, strict=True))


def _leave_out(rows: Rows, reading: Reading) -> None:
    if rows:
        shown = [next(cell for cell in row if cell != "") for row in rows[:5]]
        reading.notices.append(f"Left out {len(rows):,} line(s) of notes or totals: {shown}.")
