"""A table's `order`, `close` and `paired`, checked against its columns and kept in its `attrs`."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Set
from numbers import Real
from typing import Any

import pandas as pd

from ..errors import LabError, option
from .cells import as_text, some
from .columns import find_column
from .tables import value_key


def set_clues(table: pd.DataFrame, before: Any, order: Any, close: Any, paired: Any) -> None:
    """Record the three options. One that is None stays as in `before`, for these columns."""
    if order is None:
        order = {label: v for label, v in before.get("order", {}).items() if label in table}
    if close is None:
        close = {label: v for label, v in before.get("close", {}).items() if label in table}
    if paired is None:
        groups = ([c for c in group if c in table] for group in before.get("paired", ()))
        paired = [group for group in groups if len(group) > 1]
    table.attrs["order"] = order = dict(_ranks(table, *entry) for entry in order.items())
    table.attrs["close"] = dict(_near_miss(table, *entry) for entry in close.items())
    table.attrs["paired"] = paired = [_group(table, group) for group in paired]
    if twice := _repeated([*order, *(label for group in paired for label in group)]):
        raise LabError(f"Name {twice} only once, in {option('order')} or in {option('paired')}.")


def _ranks(table: pd.DataFrame, wanted: Any, values: Any) -> tuple[str, list[str]]:
    """The values, spelled as the cells are. One that no cell has still counts as a step."""
    label = _column(table, wanted, "single", "order")
    if not _is_list(values):
        raise LabError(f"The order of {label!r} must be a list of its values, lowest first.")
    spelling = {value_key(cell): cell for cell in table[label]}
    ranks = [spelling.get(value_key(text), text) for text in map(as_text, values)]
    if twice := _repeated(ranks):
        raise LabError(f"The order of {label!r} has {twice} twice; give each value once.")
    if lacking := some(cell for cell in spelling.values() if cell and cell not in ranks):
        raise LabError(f"The order of {label!r} lacks {lacking}; list every value, lowest first.")
    return label, ranks


def _near_miss(table: pd.DataFrame, wanted: Any, gap: Any) -> tuple[str, float]:
    is_ordered = find_column(wanted, table.columns) in table.attrs["order"]
    label = _column(table, wanted, "single" if is_ordered else "number", "close")
    if isinstance(gap, bool) or not isinstance(gap, Real) or not 0 < float(gap) < math.inf:
        raise LabError(f"A near miss in {label!r} is within {gap!r}; give a number above 0.")
    return label, int(float(gap)) if float(gap).is_integer() else float(gap)


def _group(table: pd.DataFrame, group: Any) -> tuple[str, ...]:
    if not _is_list(group) or len(labels := list(group)) < 2:
        example = option("paired", [("type1", "type2")])
        raise LabError(f"A pair needs two columns or more, as in {example}, and not {group!r:.60}.")
    labels = [_column(table, label, "single", "paired") for label in labels]
    spelling: dict[str, str] = {}  # "fire" in one column is "Fire" in the other
    for label in labels:
        table[label] = [spelling.setdefault(value_key(cell), cell) for cell in table[label]]
    return tuple(labels)


def _column(table: pd.DataFrame, wanted: Any, kind: str, argument: str) -> str:
    """The column that an argument names, which must be of this kind."""
    label = find_column(wanted, table.columns)
    if (actual := table.attrs["kinds"][label]) != kind:
        or_order = f", or give its values in {option('order')}" if argument == "close" else ""
        needs = f"{option(argument)} needs a {kind} column, and {label!r} is a {actual} column"
        raise LabError(f"{needs}. Pass {option('kinds', {label: kind})}{or_order}.")
    return label


def _is_list(value: Any) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str | Set | Mapping)


def _repeated(values: list[str]) -> str:
    return some(value for value, n in Counter(values).items() if n > 1)
