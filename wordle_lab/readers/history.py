"""Dated answers: a table with a column of dates and a column of words."""

import re
from pathlib import Path
from statistics import mode
from typing import Any

import pandas as pd

from ..errors import LabError, option
from ..tiles import normalise
from .cells import DATE, MISSING, WEEKDAY, Reading, read_dates, serial_date, some
from .columns import Columns, Layout, find_column, heading, main_array
from .grid import find_separator, read_source, split_rows
from .literals import find_arrays, is_code
from .tables import read_columns
from .word_lists import WORD_HEADINGS, n_words

_ANSWERS = WORD_HEADINGS | {"answer", "answers", "solution", "solutions"}


def read_history(source: Any, day_first: bool | None, reading: Reading) -> "pd.Series[str]":
    """The answers by date, earliest first."""
    layout = Layout("key", _ANSWERS | {"date", "dates", heading(reading.column or "date")})
    if isinstance(source, Path) and isinstance(source := read_source(source, reading), str):
        source = (
            main_array(find_arrays(source), layout, reading) if is_code(source) else _rows(source)
        )
    columns = read_columns(source, layout, reading)
    cells = columns.pop(_date_column(columns))
    dates = read_dates(cells, day_first, serials=True)
    words = list(map(normalise, columns[_answer_column(columns, reading)]))
    length = mode([len(word) for word in words if word] or [1])
    undated = [(cell, word) for cell, word, day in zip(cells, words, dates, strict=True) if not day]
    if lost := [(cell, word) for cell, word in undated if len(word) == length and word.isalnum()]:
        raise LabError(f"The date of {lost[0][1]!r} is {lost[0][0]!r}; write it as in 2021-06-19.")
    if notes := some(" ".join(pair).strip() for pair in undated):
        reading.notices.append(f"Left out {len(undated):,} row(s) with no date: {notes}.")
    history = pd.Series(words, pd.DatetimeIndex(dates, name="date").as_unit("ns"), name="answer")
    history = history[history.index.notna()].sort_index(kind="stable")
    if len(twice := history.index[history.index.duplicated()]):
        raise LabError(f"{twice[0]:%Y-%m-%d} is given twice: {some(history[twice[0]])}. Keep one.")
    is_odd = history.str.len() != length
    if odd := some(f"{day:%Y-%m-%d} {word}".strip() for day, word in history[is_odd].items()):
        reading.notices.append(f"Answers of another length (blanks were left out): {odd}.")
    if (history := history[~(is_odd & history.isin(MISSING))]).empty:
        raise LabError("It has no answers; put a word beside each date.")
    return history


def _rows(text: str) -> Any:
    # Hyphens keep "June 19, 2021" in one cell, whatever separates the cells.
    text = DATE.sub(lambda found: re.sub(r"\.?[, ]+", "-", found["date"]), text)
    separator = find_separator(text)
    return (
        split_rows(text.replace(":", " "), " ")
        if separator in " :"
        else split_rows(text, separator)
    )


def _date_column(columns: Columns) -> str:
    """The column with most written dates, or else with most of a spreadsheet's serial numbers."""
    for is_date in (DATE.fullmatch, serial_date):
        sizes = {c: len(set(filter(is_date, cells[:200]))) for c, cells in columns.items()}
        if any(sizes.values()):
            return max(sizes, key=lambda label: (sizes[label], "date" in heading(label)))
    raise LabError("It has no dates with years; write or format them as in 2021-06-19.")


def _answer_column(columns: Columns, reading: Reading) -> str:
    if reading.column is not None:
        return find_column(reading.column, columns)
    weekday = re.compile(WEEKDAY, re.IGNORECASE).fullmatch
    sizes = {c: n_words(text for text in columns[c] if not weekday(text)) for c in columns}
    likely = [label for label in sizes if sizes[label] > 0.6 * max(sizes.values())]
    if not (likely := [label for label in likely if heading(label) in _ANSWERS] or likely):
        raise LabError(f"No column looks like the answers; add one, or pass {option('column')}.")
    if len(likely) > 1:
        advice = f"Choose with {option('column', likely[0])}."
        raise LabError(f"More than one column could be the answers: {some(likely, 10)}. {advice}")
    return likely[0]
