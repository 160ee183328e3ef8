"""From any source of a table to named rows of single values, sets and numbers."""

import ast
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping
from contextlib import suppress
from itertools import compress, count
from pathlib import Path
from typing import Any

import pandas as pd

from ..errors import LabError, option
from .cells import MISSING, Reading, are_numbers, is_value, read_numbers, serial_date, some, year_of
from .columns import Columns, are_all, as_columns, find_column, heading, main_array
from .grid import read_source, split_rows
from .literals import LOLDLE_NAME, arrays_in, find_arrays, is_code

KINDS = {"single": str, "set": tuple, "number": int | float}  # and the type of each one's cells

# In order of preference.
_NAMES = ["name", "championname", "champion", "pokemon", "pokémon", "character", "nom", "nombre"]
_LOLDLE = ["gender", "positions", "species", "resource", "range_type", "regions"]
_IDENTIFIER = re.compile(
    r"(?i:^(#|no\.?|nr\.?|index|unnamed: 0[.\d]*)|(^|[\W_])((uu|gu)?id|slug))$|[a-z]I[dD]$"
)
_DATES = re.compile(
    r"(?i:^(date|released|born(?!e))|(\b|_|birth|release|launch|start|end|due|air|up)date$)|[a-z]Date$"
)
_FREE_TEXT = re.compile(  # an address, a path or prose
    r"://|^/\w|/[^/ ]+\.\w{2,4}$|\S \S+ .*[.!?]$|\w \w+ \w+ \w| (and|but|who|with) [a-z]"
)


def read_columns(source: Any, reading: Reading, split: Any = split_rows) -> Columns:
    """The columns of any source that holds one table. `split` turns its text into rows."""
    if isinstance(source, Mapping):
        source = main_array(dict(arrays_in("", dict(source))), reading)
    elif isinstance(source, Path) and isinstance(source := read_source(source, reading), str):
        arrays = find_arrays(source) if is_code(source) else {"": split(source)}
        # LoLdle's bundle has longer arrays than that of its champions.
        loldle = {k: v for k, v in arrays.items() if LOLDLE_NAME in str(list(v)[:1])}
        source = main_array(loldle or arrays, reading)
    return as_columns(source, reading)


def read_table(source: Any, columns: Any, kinds: dict[str, str], reading: Reading) -> pd.DataFrame:
    """The table indexed by name, each column of one kind, with the kinds in `attrs`."""
    reading.headings, reading.is_table = _NAMES, True
    cells = read_columns(source, reading)
    if len(cells) < 2 or not all(cells.values()):
        raise LabError("It has no table: give rows, with names and at least one attribute.")
    if cells.keys() >= {LOLDLE_NAME, "release_date", *_LOLDLE}:
        cells["release_year"] = cells["release_date"]
        columns = [*_LOLDLE, "release_year"] if columns is None else columns
    is_indexed = isinstance(source, pd.DataFrame) and len(cells) > source.shape[1]
    usual = next(iter(cells)) if is_indexed else _names(cells)
    name = reading.column = find_column(reading.column or usual, cells)
    names = cells.pop(name)
    # A table that was loaded before keeps its kinds: "1, 2" may have been declared a single value.
    known = getattr(source, "attrs", {}).get("kinds", {})
    given = {c: kind for c, kind in known.items() if c in cells and are_all(source[c], KINDS[kind])}
    given |= {find_column(label, cells): kind for label, kind in kinds.items()}
    if columns is None:
        chosen = [c for c in cells if c in given or c in known or _is_attribute(c, cells)]
        reading.unused += [label for label in cells if label not in chosen]
    else:
        wanted = [columns] if isinstance(columns, str) else columns
        chosen = [find_column(label, cells) for label in wanted if label != name]
    if not chosen:
        raise LabError(f"It has no attributes; add one, or name one in {option('columns')}.")
    found = {label: given.get(label) or _kind(cells[label]) for label in chosen}
    if unclear := [label for label in found if not found[label]]:
        raise _unclear({label: cells[label] for label in unclear})
    table = pd.DataFrame({c: _convert(c, cells[c], kind, reading) for c, kind in found.items()})
    table.attrs["kinds"] = found
    return _with_names(table, names, reading)


def value_key(text: str) -> str:
    """A value as it is compared: case, width, spacing and a last full stop make no difference."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split()).removesuffix(".")


def _names(cells: Columns) -> str:
    """The column called "name" or the like, or else the first of mostly distinct text."""
    if named := [c for name in _NAMES for c in cells if heading(c).split(".")[0] == name]:
        return named[0]

    def faults(label: str) -> tuple[bool, ...]:
        variety = len(set(cells[label]) - {""}) / len(cells[label])
        is_set = cells[label][0][:1] == "[" or (variety < 1 and "," in "".join(cells[label]))
        is_inner_name = label.endswith(".name") and "title" not in cells
        is_numbers = all(is_value(cell) or not cell for cell in cells[label])
        is_identifier = bool(_IDENTIFIER.search(label))
        return is_numbers, variety <= 0.6 or is_set, is_identifier, not is_inner_name

    return min(cells, key=faults)


def _is_attribute(label: str, cells: Columns) -> bool:
    """Not if it is empty, is named as an identifier, or is the row numbers that pandas writes."""
    is_index = label == "1" and "2" not in cells and all(map(str.isdecimal, cells[label]))
    return any(cells[label]) and not is_index and not _IDENTIFIER.search(label)


def _with_names(table: pd.DataFrame, names: list[str], reading: Reading) -> pd.DataFrame:
    """A row that comes twice is one row; different rows of one name are numbered."""
    if "" in names:
        raise LabError(f"Row {names.index('') + 1} of the data has no name; name it or remove it.")
    keys = pd.Series([name.casefold().replace("i\u0307", "i") for name in names])
    is_repeat = pd.concat([keys, table], axis=1).duplicated().to_numpy()
    if repeats := some(compress(names, is_repeat)):
        reading.notices.append(f"Left out the repeats of {repeats}.")
    later, taken = dict(compress(enumerate(keys), keys.duplicated() & ~is_repeat)), set(keys)
    numbers = {key: count(2) for key in later.values()}
    for i, key in later.items():
        names[i] += next(f" ({n})" for n in numbers[key] if f"{key} ({n})" not in taken)
    if renamed := some(names[i] for i in later):
        reading.notices.append(f"Different rows share a name, so the later ones are {renamed}.")
    return table.set_axis(pd.Index(names, name="name"))[~is_repeat]


def _kind(cells: list[str]) -> str:
    """A column's kind, or "" if it mostly starts with digits and yet is not numbers."""
    present = [cell for cell in cells if cell.lower() not in MISSING]
    distinct = set(present)
    if present and are_numbers(year_of(cell) or cell for cell in distinct):
        return "number"
    if any(cell[0] + cell[-1] == "[]" for cell in distinct):
        return "set"
    # The members of sets come again; the clauses of prose seldom do.
    parts = [part.strip() for cell in present for part in re.split(r"[,;|\n]", cell)]
    is_varied = len(set(parts)) > 0.7 * len(parts)
    is_free = is_varied and 2 * sum(bool(_FREE_TEXT.search(c)) for c in present) > len(present)
    if not is_free and any(re.search(r"[;|\n]|,(?!\d)|\D,", cell) for cell in distinct):
        return "set"
    if 2 * sum(bool(re.match(r"[-+−$€£¥]?\d", cell)) for cell in present) > len(present):
        return ""
    return "set" if not is_free and _joins("/", distinct) else "single"


def _unclear(cells: Columns) -> LabError:
    """The error for columns that could be numbers or text, with the `kinds` that would work."""
    label = next(iter(cells))
    odd = [cell for cell in cells[label] if not are_numbers([year_of(cell) or cell])]
    cause = f"has {odd[0]!r:.60} among its numbers" if odd else "mixes units"
    texts = dict.fromkeys(cells, "single")
    numbers = texts | {c: "number" for c in cells if are_numbers(map(_leading_number, cells[c]))}
    choices = " or ".join(dict.fromkeys(option("kinds", kinds) for kinds in (texts, numbers)))
    return LabError(f"Column {label!r} {cause}. Correct it, or pass {choices}.")


def _joins(mark: str, texts: Iterable[str]) -> bool:
    """A mark may be part of a value, as in AC/DC; it joins values if they also occur apart."""
    parts = Counter(part.strip() for text in set(texts) for part in set(text.split(mark)))
    return any(n > 1 for part, n in parts.items() if part)


def _convert(label: str, cells: list[str], kind: str, reading: Reading) -> list[Any]:
    if kind not in list(KINDS):
        raise LabError(f"Column {label!r} cannot be of kind {kind!r}; choose from {some(KINDS)}.")
    if kind == "number":
        days = [serial_date(cell) for cell in cells if cell] if _DATES.search(label) else []
        if days and all(days):
            reading.notices.append(f"Read {label!r} as a spreadsheet's dates, by year.")
            return [day.year if (day := serial_date(cell)) else float("nan") for cell in cells]
        plain = {cell: number for cell in set(cells) if (number := _leading_number(cell)) != cell}
        return read_numbers([plain.get(cell, cell) for cell in cells], label, reading)
    uses, marks = Counter(cells), r"[,;|\n]" if kind == "set" else ""
    if marks and not any(re.search(marks + r"|^\[", cell) for cell in uses):
        marks = "-" if "/" not in "".join(uses) and _joins("-", uses) else "/"
    members = {cell: _members(cell, marks) for cell in uses}
    spelling: dict[str, str] = {}  # "mana" and "Mana" are one value, spelt the commoner way
    ranked = Counter(value for cell in cells for value in members[cell]).most_common()
    spelt = {value: spelling.setdefault(value_key(value), value) for value, _ in ranked}
    sets = {cell: tuple(sorted(set(map(spelt.__getitem__, members[cell])))) for cell in uses}
    return [sets[cell] if kind == "set" else ", ".join(sets[cell]) for cell in cells]


def _leading_number(cell: str) -> str:
    """What a cell of a `number` column stands for: a date its year, and "1. Harbour" its 1."""
    if year := year_of(cell):  # as in a spreadsheet, 30 is 1930 and 29 is 2029
        return year if len(year) == 4 else f"{19 if year >= '30' else 20}{year}"
    height = re.sub(r"^([3-8])-(\d|1[01])$", r"\1'\2", cell)  # 5-11 is 5'11"
    return re.sub(r"^(\d+)(?:[.):]| -) \D.*", r"\1", height)


def _members(cell: str, marks: str) -> list[str]:
    """A cell's values. With no `marks` it has one, unless it is an array."""
    if cell[:1] + cell[-1:] in (("[]", "()", "{}") if marks else ("[]",)):
        with suppress(ValueError, SyntaxError, TypeError):
            return [str(value) for value in list(ast.literal_eval(cell)) if value != ""]
        cell = cell[1:-1] if marks else cell
    parts = [cell] if not marks else [] if cell.lower() in ("n/a", "-") else re.split(marks, cell)
    return [part.strip() for part in parts if part.strip()]
