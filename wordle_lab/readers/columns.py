"""From rows, arrays or a DataFrame to named columns of text, without titles and totals."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Mapping
from contextlib import suppress
from itertools import islice, takewhile, zip_longest
from statistics import mode
from typing import Any

import pandas as pd

from ..errors import LabError
from .cells import MISSING, Reading, as_text, is_value, read_numbers, some
from .grid import MAX_ENTRIES, SAMPLE, Row, check_size

Columns = dict[str, list[str]]


def heading(cell: object) -> str:
    """A column's name as it is compared: "Range Type" and "range_type" are the same."""
    return re.sub(r"[\s_-]", "", text := as_text(cell).casefold()) or text


def find_column(wanted: str | int, labels: Iterable[str]) -> str:
    """The column that a name, or a number from 1, stands for."""
    known = {str(number): label for number, label in enumerate(labels, 1)}
    known |= {heading(label): label for label in labels} | {label: label for label in labels}
    if not (found := known.get(str(wanted)) or known.get(heading(wanted))):
        raise LabError(f"There is no column {wanted!r}; choose from {some(labels, 30)}.")
    return found


def as_list(source: Any) -> list[Any]:
    """The items of anything that has some, within the limit."""
    if not isinstance(source, Iterable):
        raise LabError(f"Cannot load {source!r}; give a dataset name, a path or a list.")
    check_size(n_entries=len(items := list(islice(source, MAX_ENTRIES + 1))))
    return items


def are_all(items: Iterable[Any], kind: Any) -> bool:
    return all(isinstance(item, kind) for item in items)


def main_array(arrays: dict[str, Any], reading: Reading) -> Any:
    """The one table that some arrays hold: the longest, or else a column or a row in each."""
    parts = {name: v.values() if isinstance(v, dict) else v for name, v in arrays.items()}
    tables = [name for name in arrays if are_all(parts[name], dict | list | tuple)]
    if not tables and len(arrays) > 1 and len(set(map(len, arrays.values()))) == 1:
        if set(reading.headings).intersection(map(heading, arrays)):
            return pd.DataFrame(arrays, dtype=object)
        return [{reading.headings[0]: k} | dict(enumerate(v, 2)) for k, v in arrays.items()]
    longest = max(tables or arrays, key=lambda name: len(arrays[name]), default="")
    reading.unused += [name for name in tables if name != longest]
    return arrays.get(longest, [])


def as_columns(source: Any, reading: Reading) -> Columns:
    """The columns of a DataFrame, of an array of rows, records or values, or of an object."""
    key = reading.headings[0]
    if isinstance(source, Mapping | pd.Series):
        records = [(k, v if isinstance(v, dict) else {"value": v}) for k, v in source.items()]
        source = [{key: name} | record for name, record in records]
        if all(str(field).isdecimal() for _, record in records for field in record):
            # As pandas writes a table: a column under each key, and its cells by row number.
            return _named(zip(*_fields(source).values(), strict=True))
    if isinstance(source, pd.DataFrame):
        check_size(n_entries=len(source))
        if not pd.api.types.is_numeric_dtype(source.index):
            source = source.reset_index(names=source.index.name or key, allow_duplicates=True)
        return _named([str(label), *map(as_text, cells)] for label, cells in source.items())
    if are_all(items := as_list(source), dict):
        return _fields(items)
    if not are_all(items, list | tuple):
        return {"1": list(map(as_text, items))}
    rows = [item if isinstance(item, Row) else Row(map(as_text, item)) for item in items]
    return _below_header(list(filter(None, rows)) or [Row("-")], reading)


def is_heading(cell: str, below: Iterable[str], reading: Reading) -> bool:
    """Whether a cell is a usual heading, and is unlike the cells below it in length or in case."""
    own, *others = ((len(text), text.islower(), text.isupper()) for text in (cell, *below))
    return heading(cell) in reading.headings and bool(others) and own not in others


def filled(row: list[str] | tuple[str, ...]) -> int:
    """How many of a row's cells are not empty."""
    return len(row) - row.count("")


def _named(headed: Iterable[Iterable[str]]) -> Columns:
    """Columns that each start with a name, by distinct names. A blank one is its number, from 1."""
    columns: Columns = {}
    for number, (label, *cells) in enumerate(headed, 1):
        label = " ".join(label.split()) or str(number)
        columns[f"{label} ({number})" if label in columns else label] = cells
    return columns


def _fields(records: list[dict[Any, Any]], prefix: str = "") -> Columns:
    """A column for each field, with a nested one named as in "stats.speed".

    An object whose keys vary from row to row, as languages do, is one cell: the set of its keys.
    """
    keys = dict.fromkeys(key for record in records for key in record)
    check_size(n_cells=len(keys) * len(records))
    columns, nested = Columns(), Columns()
    for key in keys:
        cells = [record.get(key) for record in records]
        objects = [cell if isinstance(cell, dict) else {} for cell in cells]
        uses, n = Counter(name for names in objects for name in names), sum(map(bool, objects))
        if uses.total() > (0.5 if n in uses.values() else 0.8) * n * len(uses):
            nested |= _fields(objects, f"{prefix}{key}.")
        else:
            columns[f"{prefix}{key}"] = list(map(as_text, cells))
    return columns | nested


def _below_header(rows: list[Row], reading: Reading) -> Columns:
    sizes = [filled(row) + (not row[0]) for row in rows[:SAMPLE]]  # pandas leaves a corner blank
    usual = mode(sorted((size for size in sizes if size > 1), reverse=True) or [1])
    full = [i for i, size in enumerate(sizes) if size >= 0.7 * usual]
    found = None if reading.header is False else _find_header([rows[i] for i in full], reading)
    top = full[found or 0] if found is not None or reading.is_table else 0
    header = rows[top] if reading.header or found is not None else Row([])
    has_notes = reading.is_table and usual > 2  # in a wide table, a lone cell is a note
    body = [row for row in rows[top:] if row != header and not (has_notes and filled(row) == 1)]
    notes = rows[:top] + [row for row in rows[top:] if has_notes and filled(row) == 1]
    notes += [body.pop()] if len(body) > 1 and _ends_in_total(body) else []
    if shown := some(" ".join(filter(None, row)) for row in notes):
        reading.notices.append(f"Left out {len(notes):,} title, note or total row(s): {shown}.")
    if (header or reading.is_table) and not set(reading.headings) & set(map(heading, header)):
        reading.notices.append(f"Read {some(rows[top], 4)} as {'headings' if header else 'data'}.")
    for row in body:  # as when a count is 1,200 and has no quotes
        if 0 < header.width < len(row) and (reading.is_table or row[header.width].isdecimal()):
            raise LabError(f"The row {some(row)} has more cells than the header; quote them.")
    *widths, last = [header.width, *(row.width for row in body)]
    if reading.is_table and widths[1:] and last < len(header) <= min(widths):
        raise LabError(f"The last row, {some(body[-1])}, is cut short; complete it or remove it.")
    check_size(n_cells=len(body) * max(map(len, body), default=0))
    return _named(zip_longest(header, *body, fillvalue=""))


def _find_header(rows: list[Row], reading: Reading) -> int | None:
    """The header among some full rows: one that has known names, or else perhaps the first.

    That is a header if it is text above numbers, or years above other numbers. In a table it is
    presumed to be one, unless it has a number or a cell that comes again below.
    """
    lower = zip_longest(*rows[len(rows) // 2 :], fillvalue="")
    typed = [j for j, cells in enumerate(lower) if 2 * sum(map(is_value, cells)) > filled(cells)]
    n_known = [sum(heading(cell) in reading.headings for cell in row) for row in rows[:10]]
    for i, row in enumerate(rows[:10]):
        columns = zip_longest(row, *(r for r in rows[i + 1 : i + 4] if r != row), fillvalue="")
        is_named = any(is_heading(cell, below, reading) for cell, *below in columns)
        # Lower down, one known name could well be a value, as Champion is a rank.
        is_named &= i == 0 or reading.headings[0] in map(heading, row)
        if (is_named or n_known[i] > (not typed)) and not any(map(is_value, row)):
            return i
    tops = ([c for j, c in enumerate(r) if j in typed and heading(c) not in MISSING] for r in rows)
    if above := list(takewhile(lambda top: 0 < len(top) >= 2 * sum(map(is_value, top)), tops)):
        return 0 if reading.is_table else len(above) - 1  # a table may have a row of units
    first, *rest = rows
    pairs = (pair for row in rest if row != first for pair in zip(first, row, strict=False))
    is_data = any(a == b != "" for a, b in pairs) or any(map(is_value, first))
    is_dated = _are_years(first) and not any(map(_are_years, rest[:1]))
    return 0 if reading.is_table and (n_known[0] or is_dated or not is_data) else None


def _are_years(row: Row) -> bool:
    """Whether a row's numbers are several years, as in "country,2020,2021"."""
    return bool(re.fullmatch(r"(19|20)\d\d( (19|20)\d\d)+", " ".join(filter(is_value, row))))


def _ends_in_total(rows: list[Row]) -> bool:
    """TOTAL is also a word and a name, so the row must add up, or be a formula with no value."""
    if not any(re.fullmatch(r"((grand)?totals?|sum):?", heading(cell)) for cell in rows[-1]):
        return False
    for cells in zip_longest(*rows, fillvalue=""):
        for decimal in ".,":
            with suppress(LabError):  # not numbers, with this decimal mark
                *parts, whole = read_numbers(cells, "", Reading(decimal=decimal))
                if len(parts) > 1 and math.isclose(pd.Series(parts).sum(), whole, rel_tol=1e-3):
                    return True
    return filled(rows[-1]) == 1 and all(any(map(is_value, row[1:])) for row in rows[:-1])
