"""A word file's format: workbook, code, Hunspell dictionary, table or plain list."""

import re
from collections.abc import Iterable
from typing import Any

from ..errors import LabError
from ..files import PathLike
from ..words import is_letters
from . import grid, literals
from .cells import find_column, heading, is_number
from .grid import Rows
from .text import Reading, check_size, decode, read_bytes
from .word_columns import (
    EVERY_COLUMN,
    WORD_NAMES,
    Column,
    Columns,
    Entries,
    as_columns,
    n_words,
    one_column,
    only,
    pick_columns,
)


def read_words(path: PathLike, column: Column, weights: bool | str, reading: Reading) -> Entries:
    """A file's entries as it spells them, and their counts if it has any and they are wanted."""
    data = read_bytes(path)
    asked = {heading(name) for name in (column, weights) if isinstance(name, str)} - {EVERY_COLUMN}
    asked = {name for name in asked if not name.isdecimal()}
    separator = "\t"
    if grid.is_workbook(data):
        rows = grid.workbook_rows(data, reading)
    elif literals.is_code(text := decode(data, reading)):
        found = _in_code(text, column, reading)
        if isinstance(found, dict):
            return pick_columns(found, column if len(found) > 1 else None, weights, reading)
        rows, separator = found, " "
    elif _is_hunspell(text):
        stems = re.findall(r"(?m)^(?!\d+$)[^\s#/](?:(?! \w\w:)[^/\t\n])*", text)
        return pick_columns({"1": stems}, column, weights, reading)
    else:
        text = grid.without_comments(text).strip("\n ")
        if any(mark in text for mark in "#/;"):
            text = re.sub(r"(?m)[ \t](#|//)(?![,;\t|]).*|^; .*|^/\*(?s:.*?)\*/", "", text)
        if text.startswith("[") and text.endswith("]") and text.count("[") == 1:
            text = text[1:-1]
        if not (separator := grid.find_separator(text)):
            check_size(n_entries=sum(map(text.count, ",;\t")))
            cells = [cell for line in text.split("\n") for cell in _on_line(line) if cell]
            return pick_columns(one_column(cells, asked, reading), column, weights, reading)
        rows = grid.split_rows(text, separator)
    columns = as_columns(rows, separator, column, asked, reading)
    return pick_columns(columns, column, weights, reading)


def _is_hunspell(text: str) -> bool:
    first, *lines = text[:20_000].strip().split("\n")
    lines = [line for line in lines if line[:1].isalpha()]
    flagged = sum(bool(re.match(r"[^\W\d]+/\w\S*(\s+\w\w:|$)", line)) for line in lines)
    bare = sum(is_letters(line.strip()) for line in lines)
    if first.strip().isdecimal():
        return 2 * (flagged + bare) > len(lines)
    return 3 * flagged > len(lines)


def _on_line(line: str) -> list[str]:
    """The words on a line of a plain list. A line with more than words stays whole."""
    if line.isalnum():
        return [line]
    cells = [cell for cell in map(grid.unquote, re.split(r"[,;\t]", line)) if cell]
    return cells if len(cells) == 1 or all(map(is_letters, cells)) else [line]


def _in_code(text: str, column: Column, reading: Reading) -> Columns | Rows:
    """The one collection that holds the words."""
    found = literals.find_collections(text)
    sizes = {name: n_words(_strings(value)) for name, value in found.items()}
    sizes = {name: size for name, size in sizes.items() if size} or dict.fromkeys(found, 1)
    if not sizes:
        raise LabError("It is JSON or code with no array of words; put the words in one.")
    largest = sorted(sizes, key=sizes.__getitem__, reverse=True)
    rivals = [name for name in largest if 20 * sizes[name] >= sizes[largest[0]]]
    if column == EVERY_COLUMN:
        return {"1": [word for name in rivals for word in _strings(found[name])]}
    if column not in found and not isinstance(found[largest[0]], dict):
        rivals = [name for name in rivals if heading(name) in WORD_NAMES] or rivals
    name = str(column) if column in found else only(rivals, "array", "column")
    if column not in found and len(largest) > 1:
        reading.notices.append(f"Read the array {name!r}. For {largest[1:4]}, pass column=.")
    value = found[name]
    if isinstance(value, dict):
        if not all(isinstance(part, dict) for part in value.values()):
            key = "key" if all(map(is_number, value)) else "word"
            return {key: list(value), "value": list(value.values())}
        value = [{"word": word} | record for word, record in value.items()]
    if all(isinstance(part, dict) for part in value):
        keys = dict.fromkeys(key for record in value for key in record)
        return {key: [record.get(key) for record in value] for key in keys}
    if all(isinstance(part, list) for part in value):
        return list(value)
    if column is not None and column not in found:
        find_column(column, list(found))
    return {name: value}


def _strings(value: Any) -> list[str]:
    """A collection's keys or text entries; of a record or a pair, the first text."""
    parts = (part.values() if isinstance(part, dict) else part for part in value)
    firsts = (
        part if isinstance(part, Iterable) and not isinstance(part, str) else [part]
        for part in parts
    )
    return [next((cell for cell in cells if isinstance(cell, str)), "") for cells in firsts]
