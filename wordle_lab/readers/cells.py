"""What a cell says: text, a number or a date."""

import math
import re
import unicodedata
from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta
from typing import Any

import pandas as pd
import regex

from ..errors import LabError, option
from ..support.wording import listed

MISSING = {"", "-", "--", "–", "—", "?", "na", "n/a", "#n/a", "nan", "null", "none", "unknown"}

_DIGITS = {  # by decimal mark
    mark: re.compile(
        rf"[-+]?(?=[{mark}]?\d)(\d*|[1-9]\d{{0,2}}([{group} '’_]\d{{2,3}})*[{group} '’_]\d{{3}})"
        rf"([{mark}]\d*)?([eE][-+]?\d+)?"
    )
    for mark, group in (".,", ",.")
}
_QUANTITY = re.compile(  # a sign, a currency, digits and a unit
    r"([-+]?)([$€£¥#]?) ?([-+]?[.,]?\d(?:[\d.,'’_]| \d)*+(?:[eE][-+]?\d+)?)\)?"
    r"(?:(?<!\.) ?([%€£$]|°?[^\W\d]+[23]?(?:/\w+)?))?"
)
_FEET = re.compile(r"([1-9]) ?(?:['’′]|ft) ?(?:(\d|1[01]) ?(?:[\"”]|''|′′|in)?)?")
# Units that may share a column, each with its worth. Those in the first two change a number even
# when they are alone, whereas 5 km stays 5.
_SCALES: list[dict[str, float]] = [
    {"": 1, "k": 1e3, "K": 1e3, "m": 1e6, "M": 1e6, "B": 1e9, "bn": 1e9},
    {"": 1, "BC": -1, "BCE": -1, "AD": 1, "CE": 1, "st": 1, "nd": 1, "rd": 1, "th": 1},
    {"mm": 0.1, "cm": 1, "m": 100, "km": 1e5, "in": 2.54},
    {"mg": 1e-6, "g": 1e-3, "kg": 1, "t": 1e3, "lb": 0.45359237},
]

WEEKDAY = r"(?:(?:mon|tues|wednes|thurs|fri|satur|sun)day|mon|tue|wed|thu|fri|sat|sun)"
_MONTHS = "january february march april may june july august september october november december"
_MONTH = rf"(?P<month>{'|'.join(f'{name}|{name[:3]}' for name in _MONTHS.split())}|sept)\.?"
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th|\.)?"
# A number may stand beside a date, and MARCH is an answer. So what starts a later date, as in
# "27 march 2021-07-16" or "10 Jul 19 2021", is no year; and "10 Jul 19 21" is no date at all.
_YEAR = rf"(?P<year>\d{{4}}|\d\d(?!,? (?:{_MONTH} )?(?:19|20)\d\d\b(?![-/.]\d)))(?![-/.]\d)"
DATE = regex.compile(
    rf"(?i)\b(?:{WEEKDAY}\.?,? )?(?P<date>(?P<year>\d{{4}})[-/.](?P<month>\d\d?)[-/.]{_DAY}"
    r"|(?P<year>20\d\d)(?P<month>[01]\d)(?P<day>[0-3]\d)"
    r"|(?P<first>\d\d?)(?P<mark>[-/.])(?P<second>\d\d?)(?P=mark)(?P<year>\d{4}|\d\d)"
    rf"|(?<!#){_DAY}[- ]{_MONTH}(?:, ?|[- ])(?!\d\d \d\d\b){_YEAR}"
    rf"|(?!(?<=(?:^|\s)\d\d? )\w+ \d\d \d\d\b){_MONTH}[- ]{_DAY}(?:, ?|[- ]){_YEAR})"
    r"(?:,?[T ]\d\d?:\d\d[\d:.+-]*(?:Z| ?(?:[AP]M|UTC|GMT)\b)?)?(?!\d)"
)
_PART_OF_A_YEAR = regex.compile(rf"(?i)(?P<year>\d{{4}})-[01]\d|{_MONTH}[- ]{_YEAR}")


@dataclass
class Reading:
    """The user's choices for one reading, and what there is to say about it afterwards.

    `headings` are the names that show a row to be a header, and the first also heads the column
    that an object's keys make.
    """

    encoding: str | None = None
    sheet: str | None = None
    decimal: str | None = None
    column: str | int | None = None  # of the words, or of a table's names
    fold_accents: bool = False
    turkish: bool = False
    tiles: str | Iterable[str] | None = None
    same: Any = None
    weights: Any = None
    header: bool | None = None
    headings: Sequence[str] = ("word",)
    is_table: bool = False
    is_guesses: bool = False
    notices: list[str] = field(default_factory=list)
    unused: list[str] = field(default_factory=list)  # columns and arrays

    def option(self, name: str, value: Any = ...) -> str:
        """How to name the option `column` or `sheet`, of which the guesses have their own."""
        return option(f"guesses_{name}" if self.is_guesses else name, value)


class Exact(str):
    """A number that its source held as a number, so that its point can only be a decimal point."""


def some(items: Iterable[Any], most: int = 5) -> str:
    """The first few of a user's values, each quoted and cut short, so that a message fits."""
    return listed((repr(item)[:60] for item in items), most)


def the_only(names: Sequence[str], doubt: str, choice: str) -> str:
    """The one name, or else an error that states the `doubt` and how to make the `choice`."""
    if len(names) > 1:
        raise LabError(f"More than one {doubt}: {some(names, 10)}. Choose with {choice}.")
    return names[0]


def as_text(cell: Any) -> str:
    """Any value as trimmed text: empty if it is missing, and like "['a', 'b']" if it is several."""
    if isinstance(cell, str):
        return unicodedata.normalize("NFC", cell.replace("\u00a0", " ").strip())
    if pd.api.types.is_list_like(cell):
        members = [k for k in cell if cell[k] is not False] if isinstance(cell, dict) else cell
        return str(list(map(as_text, members)))
    text = "" if pd.isna(cell) else str(cell).removesuffix(" 00:00:00")
    return Exact(text.removesuffix(".0")) if text and isinstance(cell, float) else text


def is_value(cell: str) -> bool:
    """Whether a cell is a number or a date."""
    return cell.isdecimal() or (not cell.isalpha() and bool(_quantity(cell) or year_of(cell)))


def are_numbers(cells: Iterable[str]) -> bool:
    """Whether cells are all numbers or missing, in units that can be compared."""
    found = [_quantity(cell) for cell in set(cells) if cell.lower() not in MISSING]
    return all(found) and bool(_scale([quantity for quantity in found if quantity]))


def read_numbers(cells: Sequence[str], label: str, reading: Reading) -> list[float]:
    """A column's numbers, NaN where missing. The whole column settles what 1,234 means."""
    if reading.decimal not in (None, *_DIGITS):
        raise LabError(f"The decimal mark is {reading.decimal!r}; give '.' or ','.")
    if all(cell.isdecimal() and len(cell) < 19 for cell in cells):
        return list(map(int, cells))
    written = [c for c in cells if not isinstance(c, Exact) and c.lower() not in MISSING]
    found = {cell: _quantity(cell) or (cell, "", "") for cell in dict.fromkeys(written)}
    marks = [reading.decimal] if reading.decimal else list(_DIGITS)
    misfits = {m: [c for c in found if not _DIGITS[m].fullmatch(found[c][0])] for m in marks}
    mark = min(marks, key=lambda mark: len(misfits[mark]))
    if misfits[mark]:
        raise LabError(f"Column {label!r} has {misfits[mark][0]!r} for a number; correct it.")
    if not (scale := _scale(found.values())):
        units = some(sorted({currency + unit for _, currency, unit in found.values()}))
        raise LabError(f"Column {label!r} mixes the units {units}; convert them to one.")
    unsure = [cell for cell in written if "." in found[cell][0] or "," in found[cell][0]]
    if unsure and misfits == {".": [], ",": []} and not unsure[0].endswith("."):
        point, comma = option("decimal", "."), option("decimal", ",")
        # Where every number has such a point, the two readings are in proportion.
        if "," not in unsure[0] and len(unsure) < len(cells) - cells.count(""):
            advice = f"pass {point} if it is a fraction, or {comma} if it is thousands"
            raise LabError(f"Column {label!r} has {unsure[0]}; {advice}.")
        reading.notices.append(f"Read {unsure[0]} in {label!r} by {point}, and not by {comma}.")
    values = {cell: _value(digits, mark, scale[unit]) for cell, (digits, _, unit) in found.items()}
    return [_value(c, ".") if isinstance(c, Exact) else values.get(c, math.nan) for c in cells]


def _quantity(cell: str) -> tuple[str, str, str] | None:
    """A number's digits, currency and unit."""
    if not cell.isascii():  # no-break spaces, full-width digits, a true minus sign
        cell = unicodedata.normalize("NFKC", cell).replace("−", "-")
    if feet := _FEET.fullmatch(cell):
        return str(12 * int(feet[1]) + int(feet[2] or 0)), "", "in"
    match = _QUANTITY.fullmatch(re.sub(r"^(\d)m(\d\d)$", r"\1\2 cm", cell) if "m" in cell else cell)
    if not match or not any(form.fullmatch(match[3]) for form in _DIGITS.values()):
        return None
    unit = match[4] or ""
    return match[1] + match[3], match[2], unit.removesuffix("s") if len(unit) > 2 else unit


def _scale(quantities: Collection[tuple[str, str, str]]) -> dict[str, float]:
    """What each of a column's units is worth; empty if they cannot be compared."""
    currencies, units = ({quantity[i] for quantity in quantities} for i in (1, 2))
    as_written = [dict.fromkeys(["", unit], 1.0) for unit in units or [""]]
    scales = [{"": 1.0, "m": 1.0}, *_SCALES[:2], *as_written, *_SCALES[2:]]
    fitting = (scale for scale in scales if units <= scale.keys() and len(currencies - {""}) < 2)
    return next(fitting, {})


def _value(digits: str, mark: str, times: float = 1) -> float:
    number = float(re.sub(rf"[^-+\w{mark}]|_", "", digits).replace(mark, "."))
    number = number if times == 1 else round(number * times, 9)
    return int(number) if number.is_integer() and abs(number) < 2**53 else number


def year_of(cell: str) -> str:
    """The year of a date or a month, as it is written, or else ""."""
    found = not cell.isdecimal() and (DATE.fullmatch(cell) or _PART_OF_A_YEAR.fullmatch(cell))
    return str(found["year"]) if found else ""


def serial_date(cell: str) -> date | None:
    """The date that a spreadsheet means by a number such as 44366, from 1927 to 2119."""
    is_serial = re.fullmatch(r"[1-7]\d{4}([.,]\d*)?", cell)
    return date(1899, 12, 30) + timedelta(int(cell[:5])) if is_serial else None


def read_dates(cells: Sequence[str], day_first: bool | None) -> list[date | None]:
    """A column's dates, None where there is none. The whole column settles what 01/02 means."""
    found = [DATE.fullmatch(cell) for cell in cells]
    pairs = {m[0]: (int(m["first"]), int(m["second"])) for m in found if m and m["first"]}
    if day_first is None:
        proofs = [first > 12 for first, second in pairs.values() if max(first, second) > 12]
        if not proofs and (unsure := [cell for cell, pair in pairs.items() if pair[0] != pair[1]]):
            choices = f"{option('day_first', True)} or {option('day_first', False)}"
            raise LabError(f"{unsure[0]} could have its day or its month first; pass {choices}.")
        day_first = any(proofs[:1])
    return [_date(m, day_first) if m else serial_date(c) for c, m in zip(cells, found, strict=True)]


def _date(found: "regex.Match[str]", day_first: bool) -> date:
    day, month = ("first", "second") if day_first else ("second", "first")
    year = f"20{found['year']}"[-4:]
    text = f"{year} {(found['month'] or found[month])[:3]} {found['day'] or found[day]}"
    with suppress(ValueError):
        if "1900" <= year < "2200":
            return datetime.strptime(text, "%Y %b %d" if text[5].isalpha() else "%Y %m %d").date()
    how = f", if the {'day' if day_first else 'month'} comes first" if found["first"] else ""
    raise LabError(f"{found[0]} is not a date from 1900 to 2199{how}; correct it.")
