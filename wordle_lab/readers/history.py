"""Dated answers: a table with a column of dates and a column of words."""

import re
from statistics import mode
from typing import Any

import pandas as pd

from ..errors import LabError, option
from ..tiles import normalise
from .cells import DATE, MISSING, WEEKDAY, Reading, read_dates, serial_date, some, the_only
from .columns import Columns, find_column, heading
from .grid import Row, find_separator, split_rows
from .tables import read_columns
from .word_lists import ANSWER_HEADINGS, n_words


def read_history(source: Any, day_first: bool | None, reading: Reading) -> "pd.Series[str]":
    """The answers by date, earliest first."""
    reading.headings = ["key", "date", "dates", heading(reading.column or "day"), *ANSWER_HEADINGS]
    columns = read_columns(source, reading, _rows)
    cells = columns[dated := _date_column(columns)]
    dates = read_dates(cells, day_first)
    words = list(map(normalise, columns[_answer_column(columns, dated, reading)]))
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


def _rows(text: str) -> list[Row]:
    # Hyphens keep "June 19, 2021" in one cell, whatever separates the cells.
    text = DATE.sub(lambda found: re.sub(r"\.?[, ]+", "-", found["date"]), text)
    separator = find_separator(text).strip(" :")
    return split_rows(text if separator else text.replace(":", " "), separator or " ")


def _date_column(columns: Columns) -> str:
    """The column with most written dates, or else with most of a spreadsheet's serial numbers."""
    for is_date in (DATE.fullmatch, serial_date):
        sizes = {c: len(set(filter(is_date, cells[:200]))) for c, cells in columns.items()}
        if any(sizes.values()):
            return max(sizes, key=lambda label: (sizes[label], "date" in heading(label)))
    raise LabError("It has no dates with years; write or format them as in 2021-06-19.")


def _answer_column(columns: Columns, dated: str, reading: Reading) -> str:
    if reading.column is not None:
        return find_column(reading.column, columns)
    weekday = re.compile(WEEKDAY, re.IGNORECASE).fullmatch
    sizes = {c: n_words(text for text in columns[c] if not weekday(text)) for c in columns}
    sizes[dated] = 0
    likely = [label for label in sizes if sizes[label] > 0.6 * max(sizes.values())]
    likely = [label for label in likely if heading(label) in ANSWER_HEADINGS] or likely
    if not likely:
        raise LabError("No column looks like the answers; put a word beside each date.")
    return the_only(likely, "column could be the answers", option("column", likely[0]))
