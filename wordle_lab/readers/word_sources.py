"""The entries in any source of words: a file of any format, or something from Python."""

import csv
import re
from collections.abc import Container, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

import pandas as pd
import regex

from ..errors import LabError, option
from ..support.files import unquote_cell
from ..tiles import KINDS, tiling_of
from ..words import FORMAT, VERSIONS, is_letters
from .cells import as_text, find_column, heading, is_number
from .columns import Columns, as_columns, fields
from .entries import Entries
from .hunspell import is_hunspell, stated_encoding, stems
from .literals import find_collections, is_code
from .rows import SAMPLE, find_separator, split_rows, unquote, without_comments
from .text import EVERY_COLUMN, Reading, as_list, check_size, read_bytes, rows_or_text, some
from .word_columns import WORD_HEADINGS, n_words, one_column, only, pick_columns, word_columns

# A word and its definition, as in "CRANE a wading bird" or "crane a wading bird [n]".
_DEFINED = regex.compile(r"\p{Lu}{2,} +(?=[^=: ]\S* )[^\d\t]*\p{Ll}.*\D|\p{L}+ [^=\t]*\[\w[^\]]*\]")


def is_weights(source: object) -> bool:
    """Whether this maps words to numbers."""
    if isinstance(source, pd.Series):  # a Series of words has a numeric index
        return not pd.api.types.is_numeric_dtype(source.index)
    return isinstance(source, Mapping)


def read_words(source: Any, weights: bool | str, reading: Reading) -> Entries:
    """A source's entries as it spells them, and their counts if it has any and they are wanted."""
    if isinstance(source, Entries):
        return source
    if isinstance(source, Path):
        return _in_file(source, weights, reading)
    if isinstance(source, pd.DataFrame):
        table = source if pd.api.types.is_numeric_dtype(source.index) else source.reset_index()
        columns = {str(label): cells.tolist() for label, cells in table.items()}
        return pick_columns(columns, weights, reading)
    if reading.column is not None or isinstance(weights, str):
        raise LabError(
            f"These words have no columns; leave out {reading.option('column')}, "
            f"and for weights pass {option('weights', True)}."
        )
    if is_weights(source):
        pairs = as_list(source.items())
        return Entries([as_text(word) for word, _ in pairs], [n for _, n in pairs], True)
    if set(map(type, entries := as_list(source))) <= {str}:
        return Entries(entries)
    for entry in entries:
        if isinstance(entry, bytes) or not pd.api.types.is_scalar(entry):
            raise LabError(f"{entry!r:.60} is not a word; give strings, or a dict of weights.")
        if not isinstance(entry, str) and pd.isna(entry):
            raise LabError(
                "An entry is missing. pandas reads words such as null and none as missing: "
                "pass it keep_default_na=False, or give the file's path."
            )
    return Entries(list(map(as_text, entries)))


def _in_file(path: Path, weights: bool | str, reading: Reading) -> Entries:
    is_dic = path.suffix.lower() == ".dic"
    has_affixes = is_dic and path.with_suffix(".aff").is_file()
    affixes = read_bytes(path.with_suffix(".aff")) if has_affixes else b""
    encoding = reading.encoding or stated_encoding(affixes)
    text = rows_or_text(path, replace(reading, encoding=encoding))
    asked = {heading(name) for name in (reading.column, weights) if isinstance(name, str)}
    asked = {name for name in asked if name != EVERY_COLUMN and not name.isdecimal()}
    if not isinstance(text, str):
        columns = word_columns(text, "\t", asked, reading)
    elif saved := re.search(rf'(?m)^"?{FORMAT}', text[:100]):  # it may follow a line "sep=;"
        return _in_saved_list(text[saved.start() :], weights, reading)
    elif is_hunspell(text, is_dic):
        columns = {"1": stems(text, affixes.decode(encoding or "cp1252", "replace"), reading)}
    elif reading.column in (None, 1) and _is_glossary(text, weights):
        lines = [(line.strip(), line.split()[0]) for line in text.split("\n") if line.strip()]
        columns = {"1": [w if w.isupper() or line[-1] == "]" else line for line, w in lines]}
        reading.notices.append("Read the first word of each line, as the rest is its definition.")
    elif is_code(text):
        return _in_code(text, asked, weights, reading)
    else:
        columns = _in_text(text, asked, reading)
    return pick_columns(columns, weights, reading)


def _in_saved_list(text: str, weights: bool | str, reading: Reading) -> Entries:
    """What `Words.save` wrote, which may since have been through an editor or a spreadsheet."""
    if not any(re.match(rf'"?{FORMAT} {version}\b', text) for version in VERSIONS):
        raise LabError("A later wordle-lab saved this list; upgrade to read it.")
    separator = (re.findall(r'(?im)^"?(?:word|weight)"? *([;\t])', text) or [","])[0]
    rows = list(filter(any, (_saved_cells(line, separator) for line in text.split("\n"))))
    # Version 1 has these values after the label, between spaces; version 2 has a cell for each.
    tiles, same, guesses = (
        [v for row in rows if row[0].startswith(label) for v in row[0].split()[2:] + row[1:] if v]
        for label in ("# tiles:", "# same:", "# guesses:")
    )
    body = [row for row in rows if not row[0].startswith("# ")]
    top = next((i for i, row in enumerate(body[:5]) if "word" in map(heading, row)), -1)
    header = [cell.lower() for cell in body[top]] if top >= 0 else ["word", "weight"]
    # The empty heading keeps WORD, in a list of four-letter words, from looking like the header.
    columns = as_columns([*header, ""], body[top + 1 :], reading)
    is_weighted = any(columns.get("weight", ()))
    decimal = reading.decimal or ("." if separator == "," else None)
    reading = replace(reading, column=reading.column or "word", decimal=decimal)
    found = pick_columns(columns, weights or is_weighted, reading)
    kind = next((kind for kind in KINDS if [kind] == tiles), tiles)
    tiling = tiling_of(kind, dict(zip(same[::2], same[1::2], strict=False)))
    allowed = Entries(guesses, is_exact=True) if guesses else None
    return Entries(found.words, found.counts, is_weighted, tiling, allowed, is_exact=True)


def _saved_cells(line: str, separator: str) -> list[str]:
    """Not by split_rows, which would take the quotes and spaces off a word that has them."""
    own = re.match(r"# \w+:([,;\t])", line)  # an editor may have changed the words' separator alone
    try:
        cells = next(csv.reader([line], delimiter=own[1] if own else separator))
    except csv.Error:
        raise LabError(f"The line that starts {line[:20]!r} is too long; mend it.") from None
    return [unquote_cell(cell.strip()) for cell in cells]


def _is_glossary(text: str, weights: bool | str) -> bool:
    lines = [line.strip() for line in text[:20_000].split("\n") if line.strip()][:SAMPLE]
    if weights and all(re.search(r" \d", line) for line in lines[1:]):
        return False  # it has counts
    return len({line.split()[0] for line in lines if _DEFINED.fullmatch(line)}) > 0.6 * len(lines)


def _in_text(text: str, asked: set[str], reading: Reading) -> Columns:
    text = without_comments(text).strip("\n ")
    if any(mark in text for mark in "#/;"):
        text = re.sub(r"(?m)[ \t](#|//)(?![,;\t|]).*|^; .*|^/\*(?s:.*?)\*/", "", text)
    if text.startswith("[") and text.endswith("]") and text.count("[") == 1:
        text = text[1:-1]
    # An apostrophe that is a tile belongs to its word, unless every line is quoted with it.
    lines = text.split("\n")
    is_quoted = all(line.strip()[:1] in "'‘" for line in lines[1:])
    letters = () if is_quoted else tiling_of(reading.tiles).tiles or ()
    if separator := find_separator(text):
        return word_columns(split_rows(text, separator, letters), separator, asked, reading)
    check_size(n_entries=sum(map(text.count, ",;\t")))
    cells = [cell for line in lines for cell in _on_line(line, letters) if cell]
    return one_column(cells, asked, reading)


def _on_line(line: str, letters: Container[str]) -> list[str]:
    """The words on a line of a plain list. A line with more than words stays whole."""
    if line.isalnum():
        return [line]
    cells = [word for cell in re.split(r"[,;\t]", line) if (word := unquote(cell, letters))]
    return cells if len(cells) == 1 or all(map(is_letters, cells)) else [line]


def _in_code(text: str, asked: set[str], weights: bool | str, reading: Reading) -> Entries:
    """The words of one array or object. `column` may name that, or else a column within it."""
    found, column = find_collections(text), reading.column
    is_all = column == EVERY_COLUMN
    texts = {name: _strings(value, is_all) for name, value in found.items()}
    sizes = {name: n for name in found if (n := n_words(texts[name]))} or dict.fromkeys(found, 1)
    if not sizes:
        raise LabError("It is JSON or code with no array of words; put the words in one.")
    largest = sorted(sizes, key=sizes.__getitem__, reverse=True)
    rivals = [name for name in largest if 20 * sizes[name] >= sizes[largest[0]]]
    if is_all:
        return pick_columns({"1": [w for name in rivals for w in texts[name]]}, weights, reading)
    # Arrays that have no names have numbers, but so do the columns of a file's only array.
    if is_named := column in found or (str(column) in rivals and len(rivals) > 1):
        name = str(column)
    else:
        if not isinstance(found[largest[0]], dict):
            rivals = [name for name in rivals if heading(name) in WORD_HEADINGS] or rivals
        name = only(rivals, "array", reading)
        if others := some([other for other in largest if other != name], 3):
            advice = f"For {others}, pass {reading.option('column')}."
            reading.notices.append(f"Read the array {name!r}. {advice}")
    value, within = found[name], replace(reading, column=None) if is_named else reading
    if isinstance(value, dict) and not all(isinstance(part, dict) for part in value.values()):
        key = "key" if all(map(is_number, value)) else "word"
        columns = {key: list(value), "value": list(value.values())}
    elif isinstance(value, dict) or all(isinstance(part, dict) for part in value):
        records = value if isinstance(value, list) else [{"word": w} | value[w] for w in value]
        columns = {key: [record.get(key) for record in records] for key in fields(records)}
    elif all(isinstance(part, list) for part in value):
        columns = word_columns(value, " ", asked, within)
    else:
        columns = {name: value}
        if within.column is not None:
            find_column(within.column, list(found))  # for its error, which lists the arrays
    is_column = len(columns) > 1 and (not is_named or column in columns)
    return pick_columns(columns, weights, reading if is_column else replace(reading, column=None))


def _strings(value: Any, is_all: bool) -> list[str]:
    """A collection's keys or text entries. Of a record, and unless `is_all` a row, the first."""
    strings = []
    for part in value:
        cells = part.values() if isinstance(part, dict) else part if type(part) is list else [part]
        texts = [cell for cell in cells if isinstance(cell, str)] or [""]
        strings += texts if is_all and isinstance(part, list) else texts[:1]
    return strings
