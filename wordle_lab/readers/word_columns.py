"""Which column of a table is the words, and which their counts."""

import contextlib
import math
import re
from collections.abc import Iterable
from itertools import zip_longest
from typing import Any

from ..errors import LabError
from ..words import is_letters
from .cells import MISSING, as_numbers, as_text, find_column, heading, is_number
from .grid import SAMPLE, Rows, filled, label_columns
from .text import Reading, check_size

Columns = dict[str, list[Any]]
Column = str | int | None
Entries = tuple[list[str], list[float] | None]

EVERY_COLUMN = "all"
WORD_NAMES = {"word", "words", "mot", "mots", "wort", "palabra", "palavra", "parola", "слово"}
_COUNT_NAMES = re.compile(r"count(?!r|y)|freq|fréq|weight|occurr|prob|häufig|anzahl|^n$")
_RANK_NAMES = re.compile(r"rank|rang$|^(#|no\.?|nr\.?|id|index|day|year|len|length|letters)$")
_HEADINGS = WORD_NAMES | {
    *("answer", "answers", "guess", "guesses", "solution", "solutions", "lemma", "term", "token"),
    *("entry", "text", "name", "note", "notes", "definition", "meaning", "pos", "type", "count"),
    *("english", "french", "german", "spanish", "wordlist", "equation", "equations"),
}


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


def one_column(cells: list[Any], asked: set[str], reading: Reading) -> Columns:
    """A plain list. Its first entry is a heading only if it is named so, or cannot be a word."""
    names = [heading(cell) for cell in cells[:10]]
    for i, name in enumerate(names):
        others = {len(as_text(cell)) for cell in cells[i + 1 : i + SAMPLE]}
        if name in asked or (name in _HEADINGS and len(others) == 1 and len(name) not in others):
            return {as_text(cells[i]): cells[i + 1 :]}
        if is_letters(as_text(cells[i])) and not asked:
            if name in WORD_NAMES:
                reading.notices.append(
                    f"{cells[i]!r} was read as a word. If it is a heading, pass column={name!r}."
                )
            break
    return {"1": cells}


def as_columns(
    rows: Rows, separator: str, column: Column, asked: set[str], reading: Reading
) -> Columns:
    """Rows as named columns, or as one column if they are just several words a line."""
    check_size(n_entries=max(map(len, rows), default=0))
    wide = [i for i, row in enumerate(rows[:SAMPLE]) if filled(row) > 1]
    if not wide:
        return one_column(_flat(rows), asked, reading)
    top = _find_header(rows, wide, asked, reading)
    header, body = ([], rows) if top is None else (rows[top], rows[top + 1 :])
    if top is None and column is None and _is_running_text(rows[:SAMPLE], separator):
        if len(rows) > 1 and len(_lengths(rows)) > 1:
            reading.notices.append("Read every word on a line; for the first, pass column=1.")
        return {"1": _flat(rows)}
    if top is None and not any(map(is_number, rows[wide[0]])) and column != EVERY_COLUMN:
        reading.notices.append(f"Found no header, so {rows[wide[0]][:3]} was read as data.")
    if header and separator == ",":
        for row in body:
            if any(map(is_number, row[len(header) :])):
                raise LabError(f"The row {row} has more cells than the header; quote its numbers.")
    if not (body := [row for row in body if row != header]):
        raise LabError("It has a header and no words; save it again with its rows.")
    if _is_total(body):
        reading.notices.append(f"Left out the last row, {body.pop()}, as a total.")
    width = max(map(len, body))
    check_size(n_bytes=width * len(body))
    columns = [[row[j] if j < len(row) else "" for row in body] for j in range(width)]
    return dict(zip(label_columns(header, width), columns, strict=False))


def _find_header(rows: Rows, wide: list[int], asked: set[str], reading: Reading) -> int | None:
    """Which of the rows with several cells names the columns, below any title."""
    known = _HEADINGS | asked
    typical = rows[wide[len(wide) // 2]]
    numeric = [j for i in wide[len(wide) // 2 :] for j, c in enumerate(rows[i]) if is_number(c)]
    if numeric:  # the header is above the numbers, and has text where they are
        j = max(set(numeric), key=numeric.count)
        wide = [i for i in wide if len(rows[i]) > j and heading(rows[i][j]) not in MISSING - {""}]
        labels = [i for i in wide[:20] if not any(map(is_number, rows[i])) and rows[i][j] != ""]
        named = [i for i in labels if (WORD_NAMES | asked) & set(map(heading, rows[i]))]
        if full := [i for i in named if len(rows[i]) >= len(typical)]:
            return max(full, key=lambda i: (rows[i] == rows[full[-1]], -i))  # it may be repeated
        first = next(i for i in wide if is_number(rows[i][j]))
        above = [i for i in wide if i < first and (rows[i][j] != "" or j == 0)]
        if len(above) > 1:
            reading.notices.append(f"Took {rows[above[-1]][:3]} for the header.")
        return above[-1] if above else None
    for i in wide[:5]:
        names = [heading(cell) for cell in rows[i] if cell != ""]
        n_known = sum(name in known for name in names)
        # In "words world worry", all of one length, nothing is a heading.
        stands_out = n_known > 1 or len(_lengths(rows[i:])) > 1
        pairs = (zip(rows[i], row, strict=False) for row in rows[i + 1 : SAMPLE] if row != rows[i])
        recurs = any(above == below != "" for pair in pairs for above, below in pair)
        if asked & set(names):
            return i
        is_named = 2 * n_known >= len(names) or ("word" in names and i < wide[-1])
        if is_named and len(names) >= filled(typical) and stands_out and not recurs:
            if n_known == 1 and ("words" in names or len(names) > 2):
                reading.notices.append(f"Took {rows[i][:3]} for the header.")
            return i
        if len(names) >= filled(typical) and not re.search("[ :]", as_text(rows[i][0])):
            break  # not a title, so the data has begun
    return None


def _is_running_text(rows: Rows, separator: str) -> bool:
    """Whether rows are several words a line, and not a table without a header."""
    columns = list(zip_longest(*rows, fillvalue=""))
    if len(rows) == 1:
        return not any(map(is_number, rows[0])) or len(columns) > 3
    has_numbers = any(_share(map(is_number, cells)) >= 0.5 for cells in columns[:3])
    has_categories = any(all(cells) and 2 * len(set(cells)) <= len(rows) for cells in columns)
    has_prose = _share(" " in str(cell) for cell in _flat(rows)) >= 0.3
    if has_numbers or (has_categories and len(_lengths(rows)) > 1) or has_prose:
        return False
    widths = set(map(filled, rows))
    if len(_lengths(rows)) == 1:
        return separator == " " or len(columns) > 2 or len(widths) > 1
    return separator == " " or max(widths) > (4 if len(widths) == 1 else 2)


def _is_total(rows: Rows) -> bool:
    """Whether the last row is a total: TOTAL is also a word, so its number must be the sum."""
    if not any(re.fullmatch("(grand)?totals?:?|sum:?", heading(cell)) for cell in rows[-1]):
        return False
    for cells in zip_longest(*rows, fillvalue=""):
        for decimal in ".,":
            with contextlib.suppress(LabError):  # not numbers, with this decimal mark
                *parts, whole = as_numbers(cells, "", Reading(decimal=decimal))
                if len(parts) > 1 and math.isclose(sum(parts), whole, rel_tol=1e-3):
                    return True
    return any(map(is_number, rows[0])) and not any(map(is_number, rows[-1]))


def _word_column(columns: Columns) -> str:
    scores = {}  # the share of a column's entries that are distinct words; it may be a short one
    for name, cells in columns.items():
        texts = [text for text in map(as_text, cells[: 10 * SAMPLE]) if text]
        scores[name] = n_words(texts) / max(len(texts), 2)  # a stray cell is no column
    best = max(scores.values(), default=0)
    named = [name for name in columns if heading(name) in WORD_NAMES and (scores[name] or not best)]
    if not columns:
        raise LabError("It has no words; give at least one.")
    return only(
        named or [name for name in columns if scores[name] >= 0.6 * best], "column", "column"
    )


def n_words(entries: Iterable[str]) -> float:
    """How many distinct words; one with symbols counts for little, a number for nothing."""
    words = {entry for entry in entries if len(entry) > 1 and " " not in entry}
    return sum(1 if is_letters(word) else 0 if is_number(word) else 0.01 for word in words)


def _count_column(columns: Columns, words: str) -> str | None:
    others = [name for name in columns if name != words and not _RANK_NAMES.search(heading(name))]
    if named := [name for name in others if _COUNT_NAMES.search(heading(name))]:
        return only(named, "column", "weights")
    numeric = [name for name in others if _share(map(is_number, columns[name][:SAMPLE])) >= 0.5]
    order = list(columns)
    counts = [
        name
        for name in numeric
        if not _is_rank(columns[name])
        or (len(numeric) == 1 and order.index(name) > order.index(words))
    ]
    return only(counts, "column", "weights") if counts else None


def _is_rank(cells: list[Any]) -> bool:
    ranks = [as_text(cell).strip(".)#") for cell in cells[:SAMPLE]]
    return any(ranks == [str(n + start) for n in range(len(ranks))] for start in (0, 1))


def only(names: list[str], kind: str, option: str) -> str:
    """The one choice, or an error that asks which."""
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


def _flat(rows: Rows) -> list[Any]:
    return [cell for row in rows for cell in row if cell != ""]


def _lengths(rows: Rows) -> set[int]:
    return {len(as_text(cell)) for cell in _flat(rows[:SAMPLE])}
