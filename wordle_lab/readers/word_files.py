"""Which part of a file is the words, and which their counts."""

import math
import re
from collections.abc import Iterable
from itertools import zip_longest
from typing import Any

from ..errors import LabError
from ..files import PathLike
from ..words import is_letters
from . import grid, literals
from .cells import MISSING, as_numbers, as_text, find_column, heading, is_number
from .grid import SAMPLE, Rows
from .text import Reading, check_size, decode, read_bytes

Columns = dict[str, list[Any]]
Column = str | int | None
Entries = tuple[list[str], list[float] | None]

EVERY_COLUMN = "all"
_WORD_NAMES = {"word", "words", "mot", "mots", "wort", "palabra", "palavra", "parola", "слово"}
_COUNT_NAMES = re.compile(r"count(?!r|y)|freq|fréq|weight|occurr|prob|häufig|anzahl|^n$")
_RANK_NAMES = re.compile(r"rank|rang$|^(#|no\.?|nr\.?|id|index|day|year|len|length|letters)$")
_HEADINGS = _WORD_NAMES | {
    *("answer", "answers", "guess", "guesses", "solution", "solutions", "lemma", "term", "token"),
    *("entry", "text", "name", "note", "notes", "definition", "meaning", "pos", "type", "count"),
    *("english", "french", "german", "spanish", "wordlist", "equation", "equations"),
}


def read_words(path: PathLike, column: Column, weights: bool | str, reading: Reading) -> Entries:
    """A file's entries as it spells them, and their counts if it has any and they are wanted."""
    data = read_bytes(path)
    asked = {heading(name) for name in (column, weights) if isinstance(name, str)} - {EVERY_COLUMN}
    asked = {name for name in asked if not name.isdecimal()}
    separator: str | None = "\t"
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
            return pick_columns(_one_column(cells, asked, reading), column, weights, reading)
        rows = grid.split_rows(text, separator)
    columns = _as_columns(rows, separator, column, asked, reading)
    return pick_columns(columns, column, weights, reading)


def pick_columns(
    columns: Columns, column: Column, weights: bool | str, reading: Reading
) -> Entries:
    """The column of words, and that of their counts; an error if it could be either of two."""
    if column == EVERY_COLUMN and column not in columns:
        columns, column = {"1": [cell for cells in columns.values() for cell in cells]}, None
    names = list(columns)
    chosen = _word_column(columns) if column is None else find_column(column, names)
    check_size(n_entries=len(columns[chosen]))
    words = list(map(as_text, columns[chosen]))
    counted = _count_column(columns, chosen) if weights is True else None
    if isinstance(weights, str):
        counted = find_column(weights, names)
    return words, None if counted is None else as_numbers(columns[counted], counted, reading)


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
    sizes = {name: _n_words(_strings(value)) for name, value in found.items()}
    sizes = {name: size for name, size in sizes.items() if size} or dict.fromkeys(found, 1)
    if not sizes:
        raise LabError("It is JSON or code with no array of words; put the words in one.")
    largest = sorted(sizes, key=sizes.__getitem__, reverse=True)
    rivals = [name for name in largest if 20 * sizes[name] >= sizes[largest[0]]]
    if column == EVERY_COLUMN:
        return {"1": [word for name in rivals for word in _strings(found[name])]}
    if column not in found and not isinstance(found[largest[0]], dict):
        rivals = [name for name in rivals if heading(name) in _WORD_NAMES] or rivals
    name = str(column) if column in found else _only(rivals, "array", "column")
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


def _one_column(cells: list[Any], asked: set[str], reading: Reading) -> Columns:
    """A plain list. Its first entry is a heading only if it is named so, or cannot be a word."""
    names = [heading(cell) for cell in cells[:10]]
    for i, name in enumerate(names):
        others = {len(as_text(cell)) for cell in cells[i + 1 : i + SAMPLE]}
        if name in asked or (name in _HEADINGS and len(others) == 1 and len(name) not in others):
            return {as_text(cells[i]): cells[i + 1 :]}
        if is_letters(as_text(cells[i])) and not asked:
            if name in _WORD_NAMES:
                reading.notices.append(
                    f"{cells[i]!r} was read as a word. If it is a heading, pass column={name!r}."
                )
            break
    return {"1": cells}


def _as_columns(
    rows: Rows, separator: str, column: Column, asked: set[str], reading: Reading
) -> Columns:
    """Rows as named columns, or as one column if they are just several words a line."""
    wide = [i for i, row in enumerate(rows[:SAMPLE]) if grid.filled(row) > 1]
    check_size(n_entries=max(map(len, rows), default=0))
    if not wide or (
        len(rows) > 3
        and wide[-1] < len(rows[:SAMPLE]) // 2
        and not _has_header(rows[wide[0]], asked)
    ):
        return _one_column([cell for row in rows for cell in row if cell != ""], asked, reading)
    top = _find_header(rows, wide, asked)
    if top is None and column is None and _is_running_text(rows[:SAMPLE], separator):
        cells = [cell for row in rows for cell in row if cell != ""]
        if len(rows) > 1 and len({len(as_text(cell)) for cell in cells[:SAMPLE]}) > 1:
            reading.notices.append(
                "Read every word of each line. For the first only, pass column=1."
            )
        return {"1": cells}
    header = [] if top is None else rows[top]
    body = [row for row in rows[0 if top is None else top + 1 :] if row != header]
    if top is None:
        body = (
            body[wide[0] :] if any(" " in str(c) for row in body[: wide[0]] for c in row) else body
        )
        if body and not any(map(is_number, body[0])) and column != EVERY_COLUMN:
            reading.notices.append(f"Found no header, so {body[0][:3]} was read as data.")
    elif separator == ",":
        for row in body:
            if any(map(is_number, row[len(header) :])):
                raise LabError(f"The row {row} has more cells than the header; quote its numbers.")
    if not body:
        raise LabError("It has a header and no words; save it again with its rows.")
    if _is_total(body):
        reading.notices.append(f"Left out the last row, {body.pop()}, as a total.")
    columns = [list(cells) for cells in zip_longest(*body, fillvalue="")]
    return dict(zip(grid.label_columns(header, len(columns)), columns, strict=False))


def _has_header(row: list[Any], asked: set[str]) -> bool:
    names = {heading(cell) for cell in row}
    return bool(names & (asked | _WORD_NAMES)) and not any(map(is_number, row))


def _find_header(rows: Rows, wide: list[int], asked: set[str]) -> int | None:
    """Which row names the columns, below any title."""
    last = rows[wide[len(wide) // 2]]
    numeric = [j for j, cell in enumerate(last) if is_number(cell)]
    if numeric:  # the header is the row above the numbers
        is_data = [i for i in wide if any(map(is_number, rows[i][numeric[0] : numeric[0] + 1]))]
        named = [i for i in wide[:20] if _has_header(rows[i], asked) and len(rows[i]) >= len(last)]
        named = [i for i in named if heading(rows[i][numeric[0]]) not in MISSING - {""}]
        above = [i for i in wide if i < is_data[0] and len(rows[i]) > numeric[0]]
        above = [i for i in above if heading(rows[i][numeric[0]]) not in MISSING - {""}]
        return next(reversed([i for i in named if i + 1 in is_data] or above), None)
    for i in wide[:5]:
        names = [heading(cell) for cell in rows[i] if cell != ""]
        lengths = {len(as_text(cell)) for row in rows[i : i + SAMPLE] for cell in row} - {0}
        n_known = sum(name in _HEADINGS for name in names)
        if asked & set(names) or (
            i < wide[-1]
            and n_known
            and 2 * n_known >= len(names)
            and (n_known > 1 or len(lengths) > 1)
        ):
            return i
        if not any(" " in str(cell) for cell in rows[i]):  # not a title, so the data has begun
            break
    return None


def _is_running_text(rows: Rows, separator: str) -> bool:
    """Whether rows are several words a line, and not a table without a header."""
    columns = list(zip_longest(*rows, fillvalue=""))
    if len(rows) == 1 and not any(map(is_number, rows[0][:2])):
        return True
    if any(_share(map(is_number, cells)) >= 0.5 for cells in columns[:3]):
        return False
    if any(len(rows) > 2 and all(cells) and 2 * len(set(cells)) <= len(rows) for cells in columns):
        return False  # a column of categories
    if _share(" " in str(cell) for row in rows for cell in row if cell != "") >= 0.3:
        return False  # a column of prose
    widths = set(map(grid.filled, rows))
    lengths = {len(as_text(cell)) for row in rows for cell in row} - {0}
    even = len(lengths) == 1 and max(map(len, rows)) > 2
    return separator == " " or even or (len(widths) > 1 and max(widths) > 2) or max(widths) > 4


def _is_total(rows: Rows) -> bool:
    """Whether the last row is a total: TOTAL is also a word, so its number must be the sum."""
    if not {heading(cell).rstrip(":") for cell in rows[-1]} & {
        "total",
        "totals",
        "sum",
        "grandtotal",
    }:
        return False
    for cells in zip_longest(*rows, fillvalue=""):
        if is_number(cells[-1]) and all(is_number(cell) or cell == "" for cell in cells):
            *parts, whole = as_numbers(cells, "total", Reading())
            if math.isclose(sum(part for part in parts if part == part), whole, rel_tol=1e-3):
                return True
    return any(map(is_number, rows[0])) and not any(map(is_number, rows[-1]))


def _word_column(columns: Columns) -> str:
    if len(columns) == 1:
        return next(iter(columns))
    if named := [name for name in columns if heading(name) in _WORD_NAMES]:
        return _only(named, "column", "column")
    scores = {name: _n_words(map(as_text, cells[: 10 * SAMPLE])) for name, cells in columns.items()}
    best = max(scores.values(), default=0)
    return _only([name for name in columns if 2 * scores[name] >= best], "column", "column")


def _n_words(entries: Iterable[str]) -> float:
    """How many distinct words; one with symbols counts for little, a number for nothing."""
    words = {entry for entry in entries if len(entry) > 1 and " " not in entry}
    return sum(1 if is_letters(word) else 0 if is_number(word) else 0.01 for word in words)


def _count_column(columns: Columns, words: str) -> str | None:
    others = [name for name in columns if name != words and not _RANK_NAMES.search(heading(name))]
    if named := [name for name in others if _COUNT_NAMES.search(heading(name))]:
        return _only(named, "column", "weights")
    numeric = [name for name in others if _share(map(is_number, columns[name][:SAMPLE])) >= 0.5]
    order = list(columns)
    counts = [
        name
        for name in numeric
        if not _is_rank(columns[name])
        or (len(numeric) == 1 and order.index(name) > order.index(words))
    ]
    return _only(counts, "column", "weights") if counts else None


def _is_rank(cells: list[Any]) -> bool:
    ranks = [as_text(cell).strip(".)#") for cell in cells[:SAMPLE]]
    return any(ranks == [str(n + start) for n in range(len(ranks))] for start in (0, 1))


def _only(names: list[str], kind: str, option: str) -> str:
    if len(names) == 1:
        return names[0]
    what = "the words" if option == "column" else "the weights"
    every = f", or column={EVERY_COLUMN!r} for all" if option == "column" else ""
    raise LabError(
        f"More than one {kind} could be {what}: {', '.join(map(repr, names[:10]))}. "
        f"Choose with {option}={names[0]!r}{every}."
    )


def _share(truths: Iterable[bool]) -> float:
    found = list(truths)
    return sum(found) / max(len(found), 1)
