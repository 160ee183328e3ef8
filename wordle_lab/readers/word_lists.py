"""The entries in any source of words: a file of any format, or something from Python."""

import csv
import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

import pandas as pd
import regex

from ..errors import LabError, option
from ..support.files import unquote_cell
from ..tiles import KINDS, tiling_of
from ..words import FORMAT, VERSIONS, is_letters
from .cells import Reading, as_text, is_value, read_numbers, some, the_only
from .columns import Columns, as_columns, as_list, filled, find_column, heading, is_heading
from .entries import Entries
from .grid import SAMPLE, Row, check_size, find_separator, read_bytes, read_source, split_rows
from .hunspell import is_hunspell, stated_encoding, stems
from .literals import find_arrays, is_code

WORD_HEADINGS = ["word", "words", "mot", "mots", "wort", "palabra", "palavra", "parola", "слово"]
ANSWER_HEADINGS = [*WORD_HEADINGS, "answer", "answers", "solution", "solutions"]
_HEADINGS = [*ANSWER_HEADINGS, "guess", "guesses", "lemma", "term", "token", "entry", "text"]
_HEADINGS += ["name", "note", "notes", "definition", "meaning", "pos", "count", "equation", "prime"]
_COUNTS = re.compile(r"count(?!r|y)|freq|fréq|weight|occurr|prob|häufig|anzahl|^n$")
_RANKS = re.compile(r"rank|rang$|^(#|no\.?|nr\.?|id|index|day|year|len|length|letters)$")
_RANK_ORDER = re.compile(r"(0 1( 2)?|#?1[.)]? #?2[.)]?( #?3[.)]?)?)$")
# A word and its definition, as in "CRANE a wading bird" or "crane a wading bird [n]".
_DEFINED = regex.compile(r"\p{Lu}{2,} +(?=[^=: ]\S* )[^\d\t]*\p{Ll}.*\D|\p{L}+ [^=\t]*\[\w[^\]]*\]")
_COMMENTS = re.compile(r"(?m)[ \t](#|//)(?![,;\t|\d]).*|^; .*|^/\*(?s:.*?)(\*/|\Z)")


def is_weights(source: object) -> bool:
    """Whether this maps words to numbers."""
    if isinstance(source, pd.Series):  # a Series of words has a numeric index
        return not pd.api.types.is_numeric_dtype(source.index)
    return isinstance(source, Mapping)


def read_words(source: Any, reading: Reading) -> Entries:
    """A source's entries as it spells them, and their counts if it has any and they are wanted."""
    asked = [heading(name) for name in (reading.column, reading.weights) if isinstance(name, str)]
    reading.headings = [*_HEADINGS, *set(asked) - {"all"}]
    if isinstance(source, Path):
        return _in_file(source, reading)
    if isinstance(source, pd.DataFrame):
        return _in_columns(as_columns(source, reading), reading)
    entries = as_list(source.keys() if is_weights(source) else source)
    if odd := [e for e in entries if not isinstance(e, str) and not as_text(e).isalnum()]:
        advice = "If pandas read the file, pass it keep_default_na=False"  # NULL is a word
        raise LabError(f"{odd[0]!r:.60} is not a word; give strings. {advice}.")
    counts = [count for _, count in source.items()] if is_weights(source) else None
    return Entries(list(map(str, entries)), counts)


def _in_file(path: Path, reading: Reading) -> Entries:
    is_dic, beside = path.suffix.lower() == ".dic", path.with_name(f"{path.stem}.aff")
    affixes = read_bytes(beside) if is_dic and beside.is_file() else b""
    encoding = reading.encoding or stated_encoding(affixes)
    if not isinstance(text := read_source(path, replace(reading, encoding=encoding)), str):
        return _in_columns(_in_rows(text, "\t", reading), reading)
    if saved := re.search(rf'(?m)^"?{FORMAT}', text[:100]):  # it may follow a line "sep=;"
        return _in_saved_list(text[saved.start() :], reading)
    if is_hunspell(text, is_dic):
        words, left_out = stems(text, affixes.decode(encoding or "latin-1", "replace"))
        return Entries(words, left_out=left_out)
    return _in_columns((_in_code if is_code(text) else _in_text)(text, reading), reading)


def _in_saved_list(text: str, reading: Reading) -> Entries:
    """What `Words.save` wrote, which may since have been through an editor or a spreadsheet."""
    if not any(re.match(rf'"?{FORMAT} {version}\b', text) for version in VERSIONS):
        raise LabError("A later wordle-lab saved this list; upgrade to read it.")
    separator = (re.findall(r'(?im)^"?(?:word|weight)"? *([;\t])', text) or [","])[0]
    stated, body = dict[str, list[str]](), list[Row]()
    for line in text.split("\n"):  # not by `split_rows`, which takes the quotes off a word
        own = re.match(r"# \w+:([,;\t])", line)  # an editor may have changed only the words' lines
        cells = next(csv.reader([line[:100_000]], delimiter=own[1] if own else separator))
        if (row := Row(unquote_cell(cell.strip()) for cell in cells)) and row[0].startswith("# "):
            _, label, *values = row[0].split()  # version 1 has spaces between the values
            stated.setdefault(label, []).extend(filter(None, values + row[1:]))
        elif row:
            body.append(row)
    top = next((i for i, row in enumerate(body[:5]) if "word" in map(heading, row)), -1)
    # The last heading keeps WORD, in a list of four-letter words, from looking like the header.
    header = Row([*(map(heading, body[top]) if top >= 0 else ["word", "weight"]), "count"])
    columns = as_columns([header, *body[top + 1 :]], reading)
    weights = "weight" if any(columns.get("weight", ())) else None
    decimal = reading.decimal or ("." if separator == "," else None)
    found = _in_columns(columns, replace(reading, column="word", weights=weights, decimal=decimal))
    tiles, same, guesses = (stated.get(label, []) for label in ("tiles:", "same:", "guesses:"))
    kind = next((kind for kind in KINDS if [kind] == tiles), tiles)
    tiling = tiling_of(kind, dict(zip(same[::2], same[1::2], strict=False)))
    allowed = Entries(guesses, is_exact=True) if guesses else None
    return Entries(found.words, found.counts, tiling, allowed, is_exact=True)


def _in_code(text: str, reading: Reading) -> Columns:
    """The columns of one array or object. `column` may name that, or else a column within it."""
    arrays, name = find_arrays(text), str(reading.column)
    texts = {name: re.findall(r"'([^']+)'(?!:)", str(list(arrays[name]))) for name in arrays}
    sizes = {name: n_words(texts[name]) for name in arrays}
    least = max(sizes.values(), default=0) / 20
    if name == "all":
        return {name: texts[name] for name in arrays if sizes[name] >= least}
    if name in arrays and (len(arrays) > 1 or not name.isdecimal()):
        reading.column = None
    else:
        name = _choose(sizes, least, "array", reading)
    reading.unused += [other for other in arrays if other != name]
    if all(isinstance(row, list | tuple) for row in arrays[name]):
        return _in_rows([Row(map(as_text, row)) for row in arrays[name]], " ", reading)
    return as_columns(arrays[name], reading)


def _in_text(text: str, reading: Reading) -> Columns:
    text = _COMMENTS.sub("", text) if any(mark in text for mark in "#/;") else text
    if all(map(str.isalnum, lines := list(filter(None, map(str.strip, text.split("\n")))))):
        return _one_column(lines, reading)  # as most lists are
    defined = {line.split()[0] for line in lines[:SAMPLE] if _DEFINED.fullmatch(line[:999])}
    if len(defined) > 0.6 * len(lines[:SAMPLE]) and reading.column is None:
        reading.unused.append("the definitions")
        return {"1": [w if (w := s.split()[0]).isupper() or s[-1] == "]" else s for s in lines]}
    # An apostrophe that is a tile belongs to its word, unless every line is quoted with it.
    letters = () if all(s[0] in "'‘" for s in lines[1:]) else tiling_of(reading.tiles).tiles or ()
    check_size(n_entries=max(map(lines[0].count, ",;\t ")))
    separator = find_separator(text := re.sub(r"\A\s*\[([^][]*)\]\s*\Z", r"\1", text))
    return _in_rows(split_rows(text, separator, letters), separator, reading)


def _in_rows(rows: list[Row], separator: str, reading: Reading) -> Columns:
    """Rows as named columns, or as one column if they are just one word or several a line."""
    sizes = list(map(filled, rows[:SAMPLE]))
    if max(sizes, default=0) > 1 and (len(rows) > 1 or sizes[0] < 4):
        columns = as_columns(rows, reading)
        # With no header, it is a table if it is a few even columns, or if a column is not of words.
        most = 2 if len({len(cell) for row in rows[:SAMPLE] for cell in row}) == 1 else 4
        is_even = len(set(sizes)) == 1 and sizes[0] <= most and separator != " " and len(rows) > 1
        scores = [n_words(cells) / filled(cells) for cells in _samples(columns).values()]
        is_mixed = 5 * sum(score < 0.6 * max(scores) for score in scores) > len(scores)
        is_mixed &= 2 * sizes.count(1) <= len(sizes) or any(map(is_value, columns.get("2", [])))
        if reading.column or not all(map(str.isdecimal, columns)) or is_even or is_mixed:
            return columns
    # A line that is more than words, such as a title, stays whole and is counted as left out.
    is_words = [len(rows) == 1 or is_letters("".join(row)) or separator == " " for row in rows]
    lines = (row if ok else [separator.join(row)] for row, ok in zip(rows, is_words, strict=True))
    return _one_column([cell for line in lines for cell in line if cell], reading)


def _one_column(cells: list[str], reading: Reading) -> Columns:
    """A plain list, whose first word may be a heading."""
    for i, cell in enumerate(cells[:10]):
        if heading(cell) == heading(reading.column) or is_heading(cell, cells[i + 1 : 99], reading):
            reading.notices.append(f"Took {some(cells[: i + 1])} for a heading.")
            return {cell: cells[i + 1 :]}
        if is_letters(cell):
            break
    return {"1": cells}


def _in_columns(columns: Columns, reading: Reading) -> Entries:
    """The column of words, and that of their counts."""
    if (column := reading.column) == "all" and column not in columns:
        columns, column = {"1": [cell for cells in columns.values() for cell in cells]}, 1
    if column is None:  # a column may be short, but one stray cell is no column
        scores = {c: n_words(v[:2000]) / max(filled(v[:2000]), 2) for c, v in columns.items()}
        column = _choose(scores, 0.6 * max(scores.values(), default=0), "column", reading)
    check_size(n_entries=len(columns[words := find_column(column, columns)]))
    counted = _count_column(columns, words) if reading.weights is True else reading.weights
    counted = counted and find_column(counted, columns)
    reading.unused += [c for c in columns if c not in (words, counted) and any(columns[c])]
    counts = read_numbers(columns[counted], counted, reading) if counted else None
    return Entries(columns[words], counts)


def n_words(entries: Iterable[str]) -> float:
    """How many distinct words; one with symbols counts for little, a number for nothing."""
    words = {entry for entry in entries if len(entry) > 1 and " " not in entry}
    return sum(1 if is_letters(word) else 0 if is_value(word) else 0.01 for word in words)


def _samples(columns: Columns) -> Columns:
    """The top of each column that has something there."""
    return {label: top for label, cells in columns.items() if any(top := cells[: 10 * SAMPLE])}


def _choose(scores: dict[str, float], least: float, kind: str, reading: Reading) -> str:
    """The column or array that is called "word" or the like, or else the only one to score well."""
    named = [n for n in scores if heading(n) in WORD_HEADINGS and (scores[n] or not least)]
    if not (names := named or [name for name in scores if scores[name] >= least]):
        raise LabError("It has no words; give at least one.")
    hint = f", or {reading.option('column', 'all')}. For attributes, use --table or wl.load_table"
    return the_only(names, f"{kind} could be the words", reading.option("column", names[0]) + hint)


def _count_column(columns: Columns, words: str) -> str | None:
    """The column that is called "count" or the like, or else the one of numbers but for ranks."""
    others = {c: v for c, v in _samples(columns).items() if c != words}
    others = {c: v for c, v in others.items() if not _RANKS.search(heading(c))}
    numeric = [c for c, cells in others.items() if 2 * sum(map(is_value, cells)) >= filled(cells)]
    # 1, 2, 3 are ranks, unless they are the only numbers and come after the words.
    if len(numeric) != 1 or [*columns].index(numeric[0]) < [*columns].index(words):
        numeric = [c for c in numeric if not _RANK_ORDER.match(" ".join(others[c][:3]))]
    if not (found := [label for label in others if _COUNTS.search(heading(label))] or numeric):
        return None
    return the_only(found, "column could be the weights", option("weights", found[0]))
