"""From rows, arrays or a DataFrame to named columns of text, without titles and totals."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from itertools import islice, zip_longest
from typing import Any, NamedTuple

import pandas as pd

from ..errors import LabError
from .cells import MISSING, Reading, as_text, is_value, read_numbers, some
from .grid import MAX_ENTRIES, SAMPLE, Row, check_size

Columns = dict[str, list[str]]


class Layout(NamedTuple):
    """What a reader expects of its columns.

    `key` heads the column that an object's keys make, and `headings` are the names that show a row
    to be a header. A table is presumed to have a header unless `header` says, and its lines with
    one cell are notes.
    """

    key: str
    headings: set[str]
    is_table: bool = False
    header: bool | None = None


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


def main_array(arrays: dict[str, Any], layout: Layout, reading: Reading) -> Any:
    """The one table that some arrays hold: a column or a row in each, or else the longest."""
    flat = {k: v for k, v in arrays.items() if type(v) is list and not _is_nested(v)}
    if len(flat) == len(arrays) > 1 and len(set(map(len, flat.values()))) == 1:
        if layout.headings.intersection(map(heading, flat)):
            return pd.DataFrame(flat, dtype=object)
        return [{layout.key: k} | dict(enumerate(cells, 2)) for k, cells in flat.items()]
    if not (tables := [name for name in arrays if name not in flat]):
        raise LabError("It has no array of records; give one record for each row.")
    longest = max(tables, key=lambda name: (_is_nested(arrays[name]), len(arrays[name])))
    reading.unused += [name for name in tables if name != longest]
    return arrays[longest]


def as_columns(source: Any, layout: Layout, reading: Reading) -> Columns:
    """The columns of a DataFrame, of an array of rows, records or values, or of an object."""
    if isinstance(source, Mapping) and all(isinstance(part, dict) for part in source.values()):
        if all(
            str(key).isdecimal() for part in source.values() for key in part
        ):  # as pandas writes
            check_size(8 * len(source) * len({key for part in source.values() for key in part}))
            source = pd.DataFrame(source, dtype=object).reset_index(drop=True)
        else:
            source = [{layout.key: key} | record for key, record in source.items()]
    elif isinstance(source, Mapping | pd.Series):
        source = [{layout.key: key, "value": value} for key, value in source.items()]
    if isinstance(source, pd.DataFrame):
        check_size(n_entries=len(source))
        pairs = [(str(label), cells.tolist()) for label, cells in source.items()]
        if not pd.api.types.is_numeric_dtype(source.index):
            pairs.insert(0, (str(source.index.name or layout.key), source.index.tolist()))
        return _named((label, list(map(as_text, cells))) for label, cells in pairs)
    items = as_list(source)
    if all(isinstance(item, dict) for item in items):
        return _fields(items)
    if not _is_nested(items):
        return {"1": list(map(as_text, items))}
    rows = items if isinstance(items[0], Row) else [Row(map(as_text, item)) for item in items]
    return _below_header(list(filter(None, rows)), layout, reading)


def is_heading(cell: str, below: Iterable[str], layout: Layout) -> bool:
    """Whether a cell is a usual heading, and is unlike the cells below it in length or in case."""
    shapes = {(len(text), text.islower(), text.isupper()) for text in below if text}
    return (
        heading(cell) in layout.headings
        and (len(cell), cell.islower(), cell.isupper()) not in shapes
    )


def filled(row: Sequence[str]) -> int:
    """How many of a row's cells are not empty."""
    return len(row) - row.count("")


def _is_nested(array: Any) -> bool:
    parts = array.values() if isinstance(array, dict) else array
    return all(isinstance(p, dict) for p in parts) or all(
        isinstance(p, list | tuple) for p in parts
    )


def _named(pairs: Iterable[tuple[str, list[str]]]) -> Columns:
    """Columns by distinct names. One without a name has its number, from 1."""
    columns: Columns = {}
    for number, (label, cells) in enumerate(pairs, 1):
        label = " ".join(label.split()) or str(number)
        columns[f"{label} ({number})" if label in columns else label] = cells
    return columns


def _fields(records: list[dict[Any, Any]], prefix: str = "") -> Columns:
    """A column for each field, with a nested one named as in "stats.speed".

    An object whose keys vary from row to row, as languages do, is one cell: the set of its keys.
    """
    keys = dict.fromkeys(key for record in records for key in record)
    if len(keys) * len(records) > max(MAX_ENTRIES, 100 * sum(map(len, records))):
        raise LabError(f"Its records have {len(keys):,} different keys; give them all the same.")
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


def _below_header(rows: list[Row], layout: Layout, reading: Reading) -> Columns:
    sizes = [filled(row) + (not row[0]) for row in rows[:SAMPLE]]  # pandas leaves a corner blank
    widths = Counter(size for size in sizes if size > 1)
    usual = max(widths, key=lambda width: (widths[width], width), default=1)
    full = [i for i, size in enumerate(sizes) if size >= max(min(2, usual), 0.7 * usual)] or [0]
    found = None if layout.header is False else _find_header(rows, full, layout)
    top = found or (full[0] if layout.is_table else 0)
    header = rows[top] if rows and (layout.header or found is not None) else Row([])
    notes, body = rows[:top], [row for row in rows[top:] if row != header]
    if layout.is_table and usual > 2:
        notes += [row for row in body if filled(row) == 1]
        body = [row for row in body if filled(row) > 1]
    if len(body) > 1 and _ends_in_total(body, layout):
        notes.append(body.pop())
    if shown := some(" ".join(filter(None, row)) for row in notes):
        reading.notices.append(
            f"Left out {len(notes):,} row(s) of titles, notes or totals: {shown}."
        )
    if header and not layout.header and not layout.headings.intersection(map(heading, header)):
        reading.notices.append(f"Took {some(header, 4)} for the header.")
    for row in body if header else ():  # as when a count is 1,200 and has no quotes
        if len(row) > header.width and (layout.is_table or row[header.width].isdecimal()):
            advice = "quote any that holds the separator"
            raise LabError(f"The row {some(row)} has more cells than the header; {advice}.")
    if (
        layout.is_table
        and body[1:]
        and body[-1].width < len(header) <= min(r.width for r in body[:-1])
    ):
        raise LabError(f"The last row, {some(body[-1])}, is cut short; complete it or remove it.")
    check_size(8 * len(body) * max(map(len, body), default=0))
    return _named((label, cells) for label, *cells in zip_longest(header, *body, fillvalue=""))


def _find_header(rows: list[Row], full: list[int], layout: Layout) -> int | None:
    """Which of the `full` rows is the header: by its names, or by being text above numbers."""
    lower = zip_longest(*(rows[i] for i in full[len(full) // 2 :] if rows), fillvalue="")
    typed = [j for j, cells in enumerate(lower) if 2 * sum(map(is_value, cells)) > filled(cells)]
    for i in full[:10] if rows else ():
        row, below = rows[i], [other for other in rows[i + 1 : i + 4] if other != rows[i]]
        columns = list(zip_longest(row, *below, fillvalue=""))
        n_named = sum(heading(cell) in layout.headings for cell in row)
        is_named = n_named > 1 or any(is_heading(c[0], c[1:], layout) for c in columns if below)
        # Lower down, a known name could be a value, unless something shows the rest to be a title.
        could_head = i == full[0] or typed or all(filled(r) < filled(row) for r in rows[:i])
        could_head = could_head or n_named > 1 or heading(row[0]) == layout.key
        if (is_named or (n_named and typed)) and could_head and not any(map(is_value, row)):
            return i
    first, *rest = [rows[i] for i in full if rows] or [Row([])]
    texts = [j for j in typed if j < len(first) and heading(first[j]) not in MISSING]
    n_over_values = sum(not is_value(first[j]) for j in texts)
    if n_over_values and 2 * n_over_values >= len(texts):
        return full[0]
    recurs = any(
        a == b != "" for row in rest if row != first for a, b in zip(first, row, strict=False)
    )
    is_dated = _are_years(first) and not any(map(_are_years, rest[:1]))
    is_data = (recurs or any(map(is_value, first))) and not is_dated
    is_named = bool(layout.headings.intersection(map(heading, first)))
    return full[0] if layout.is_table and (is_named or not is_data) else None


def _are_years(row: Row) -> bool:
    """Whether a row's numbers are years in order, as in "country,2020,2021"."""
    years = list(filter(is_value, row))
    is_ordered = sorted(set(years)) in (years, years[::-1])
    return len(years) > 1 and is_ordered and all(re.fullmatch(r"(19|20)\d\d", y) for y in years)


def _ends_in_total(rows: list[Row], layout: Layout) -> bool:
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
