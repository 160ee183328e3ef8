"""From raw cells to named rows of single values, sets and numbers."""

import ast
import re
from collections import Counter
from collections.abc import Container, Iterable, Mapping
from typing import Any

import numpy as np
import pandas as pd

from ..errors import LabError
from ..words import normalise
from .cells import MISSING, as_numbers, as_text, find_column, heading, is_number, year_of
from .text import Reading, check_size

KINDS = ("single", "set", "number")
NAME_HEADINGS = dict.fromkeys(
    ("name", "championname", "champion", "pokemon", "pokémon", "character", "nom", "nombre")
)

_LOLDLE = ("gender", "positions", "species", "resource", "range_type", "regions")
_COLLECTIONS = (list, tuple, set, frozenset, np.ndarray)


def is_loldle(keys: Container[str]) -> bool:
    """Whether these are the fields of LoLdle's own records."""
    return all(key in keys for key in ("championName", "release_date", *_LOLDLE))


def as_attributes(
    raw: pd.DataFrame,
    columns: Iterable[str] | None,
    kinds: Mapping[str, str],
    name: str | int | None,
    reading: Reading,
) -> pd.DataFrame:
    """The table indexed by name, each column of one kind, with the kinds in `attrs`."""
    check_size(n_entries=len(raw))
    if not len(raw):
        raise LabError("The table has no rows; give at least one.")
    cells = {str(label): column.tolist() for label, column in raw.items()}
    if len(cells) < raw.shape[1]:
        raise LabError("Two columns have the same name; rename one.")
    if is_loldle(cells):
        cells["release_year"] = cells["release_date"]
        columns = [*_LOLDLE, "release_year"] if columns is None else columns
    if name is None and not pd.api.types.is_numeric_dtype(raw.index):
        names = list(map(as_text, raw.index))
    else:
        name = _name_column(cells) if name is None else find_column(name, list(cells))
        names = list(map(as_text, cells.pop(name)))
    known = raw.attrs.get("kinds", {})
    if columns is None:
        chosen = [label for label in cells if label in known or any(map(as_text, cells[label]))]
    else:
        wanted = [columns] if isinstance(columns, str) else columns
        chosen = [find_column(label, list(cells)) for label in wanted if label != name]
    if not chosen:
        raise LabError("The table has names and no attributes; give at least one more column.")
    # A table that was loaded before keeps its kinds: "1, 2" may have been declared a single value.
    given = {
        label: "single"
        for label in chosen
        if known.get(label) == "single" and all(isinstance(cell, str) for cell in cells[label])
    }
    given |= {find_column(label, list(cells)): kind for label, kind in kinds.items()}
    found = {label: given.get(label) or _infer_kind(label, cells[label]) for label in chosen}
    table = pd.DataFrame(
        {label: _convert(label, cells[label], kind, reading) for label, kind in found.items()},
        index=pd.Index(names, name="name"),
    )
    _check_names(names)
    table.attrs["kinds"] = found
    return table


def _name_column(cells: dict[str, list[Any]]) -> str:
    """The column called "name" or the like, or else the first of mostly distinct text."""
    by_heading = {heading(label).split(".")[0]: label for label in reversed(cells)}
    if named := [by_heading[name] for name in NAME_HEADINGS if name in by_heading]:
        return named[0]
    texts = [
        label
        for label, column in cells.items()
        if isinstance(column[0], str) and column[0] and not all(map(is_number, column))
    ]
    texts.sort(key=lambda label: bool(re.search(r"(^|[\W_])id$", label, re.IGNORECASE)))
    distinct = [t for t in texts if len(set(map(as_text, cells[t]))) > 0.6 * len(cells[t])]
    if not texts:
        raise LabError(f"No column looks like names; choose one of {list(cells)} with name=.")
    return (distinct or texts)[0]


def _check_names(names: list[str]) -> None:
    if "" in names:
        raise LabError(f"Row {names.index('') + 1} of the data has no name; name it or remove it.")
    counts = Counter(normalise(name).casefold() for name in names)
    if repeated := [name for name in names if counts[normalise(name).casefold()] > 1]:
        raise LabError(
            f"More than one row is named {repeated[0]!r}. Rename or remove one, "
            "or choose another column of names with name=."
        )


def _infer_kind(label: str, cells: list[Any]) -> str:
    if any(isinstance(cell, _COLLECTIONS) for cell in cells):
        return "set"
    if all(isinstance(cell, float) for cell in cells):
        return "number"
    present = [cell for cell in cells if as_text(cell).lower() not in MISSING]
    others = [as_text(cell) for cell in present if not is_number(cell) and not year_of(cell)]
    if present and not others:
        return "number"
    if any(re.search(r"[,;|\n]|^\[.*\]$", text) for text in others):
        return "set"
    if 2 * len(others) < len(present):
        raise LabError(
            f"Column {label!r} has {others[0]!r} among its numbers; "
            f"correct it, or pass kinds={{{label!r}: 'single'}}."
        )
    # A slash may be part of a value, as in AC/DC; it joins values if they also occur apart.
    parts = Counter(part.strip() for text in set(others) for part in set(text.split("/")))
    return "set" if any(n > 1 for n in parts.values()) else "single"


def _convert(label: str, cells: list[Any], kind: str, reading: Reading) -> list[Any]:
    if kind not in KINDS:
        raise LabError(f"Column {label!r} cannot be of kind {kind!r}; choose from {KINDS}.")
    if kind == "number":
        return _numbers_or_years(label, cells, reading)
    if kind == "set":
        marks = r"[,;|\n]" if any(re.search(r"[,;|\n]", as_text(c)) for c in cells) else "/"
        values = [_members(cell, marks) for cell in cells]
    else:
        values = [_members(c, "") if isinstance(c, _COLLECTIONS) else [as_text(c)] for c in cells]
    spellings: dict[str, str] = {}  # "mana" and "Mana" are one value, spelt the commoner way
    for value, _ in Counter(value for members in values for value in members).most_common():
        if (usual := spellings.setdefault(value.lower(), value)) != value:
            reading.notices.append(f"In {label!r}, {value!r} was read as {usual!r}.")
    sets = [tuple(sorted({spellings[value.lower()] for value in members})) for members in values]
    return sets if kind == "set" else [", ".join(members) for members in sets]


def _numbers_or_years(label: str, cells: list[Any], reading: Reading) -> list[float]:
    years = [None if is_number(cell) else year_of(cell) for cell in cells]
    if any(year and len(year) == 2 for year in years):
        reading.notices.append(f"Two-digit years in {label!r} were read as 1969 to 2068.")
        years = [y and (y if len(y) == 4 else ("19" if y > "68" else "20") + y) for y in years]
    values = as_numbers([y or cell for y, cell in zip(years, cells, strict=True)], label, reading)
    is_dated = re.search(r"date$|^(date|released|born)", heading(label))
    if is_dated and not any(value < 10_000 or value > 80_000 for value in values):
        reading.notices.append(f"{label!r} was read as a spreadsheet's dates, in days since 1900.")
        return list(pd.to_datetime(values, unit="D", origin="1899-12-30").year)
    return values


def _members(cell: Any, marks: str) -> list[str]:
    if not isinstance(cell, _COLLECTIONS):
        text = as_text(cell)
        if text[:1] + text[-1:] in ("[]", "()", "{}"):  # a list, as pandas writes one
            try:
                return _members(list(ast.literal_eval(text)), marks)
            except (ValueError, SyntaxError, TypeError):
                text = text[1:-1]
        cell = [] if text.lower() in ("n/a", "-") else re.split(marks, text)
    return [member for member in map(as_text, cell) if member]
