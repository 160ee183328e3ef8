"""Games like LoLdle, where a guess is a row of a table and each column gets a mark."""

import json
import unicodedata
from collections.abc import Callable, Sequence
from typing import Any

import pandas as pd

from ..errors import LabError, option
from ..scoring import GREEN, TABLE_SPELLINGS, Feedback, parse_marks
from ..support import Array
from .base import Clue, Rules, alphabetical, fingerprint
from .columns import MEANINGS, Column, table_coder


class AttributeRules(Rules):
    """The rules for a `table` from `load_table`, whose `attrs` say how each column is marked."""

    title = "Attribute game"
    spellings = TABLE_SPELLINGS

    def __init__(self, table: pd.DataFrame) -> None:
        super().__init__(alphabetical(table.index), table.index)
        self._lettered = list(map(_letters, self.names))
        self.columns = {name: table.attrs["kinds"][name] for name in table.columns}
        cells = table.loc[list(self.names)].astype(object)
        self.rows = list(cells.where(cells.notna(), None).itertuples(index=False, name=None))
        values = dict(zip(self.columns, zip(*self.rows, strict=True), strict=True))
        order, close = table.attrs.get("order") or {}, table.attrs.get("close") or {}
        self.markers: dict[str, Column] = {}
        for name, kind in self.columns.items():
            pairs = [pair for pair in table.attrs.get("paired") or () if name in pair]
            partners = [values[other] for pair in pairs for other in pair if other != name]
            rules = order.get(name, ()), close.get(name), partners
            self.markers[name] = Column(kind, values[name], *rules)
        self.headings = tuple(str(name).replace("_", " ") for name in self.columns)
        self.marks = tuple(column.marks[::-1] for column in self.markers.values())
        self.legend = {mark: text for mark, text in MEANINGS.items() if mark in "".join(self.marks)}

    def feedback(self, guess: str, answer: str) -> Feedback:
        g, a = self.index[guess], self.index[answer]
        marks = "".join([c.mark(c.cells[g], c.cells[a]) for c in self.markers.values()])
        return Feedback(marks, guess, wrong_name=guess != answer and set(marks) == {GREEN})

    def coder(self, targets: Array) -> Callable[[Array], Array]:
        columns = [column.coder(targets) for column in self.markers.values()]
        return table_coder(columns, list(map(len, self.marks)), targets)

    def fingerprints(self) -> dict[str, str]:
        cells: list[Any] = [list(self.columns.values()), *self.rows]
        # A plain column is settled by its kind and values, as it always was. Any other adds what
        # its tests see, so that two ways of writing the same rule have one fingerprint.
        for place, column in enumerate(self.markers.values()):
            if not column.is_plain:
                seen = [[float(c.number), c.low, c.high, sorted(c.matches)] for c in column.cells]
                cells.append([place, column.marks, seen])
        return {"table_sha256": fingerprint(map(json.dumps, cells))}

    def faces(self, name: str) -> list[str]:
        return [_face(value) for value in self.rows[self.index[name]]]

    def normalise(self, name: str) -> str:
        """Any case will do; and so will a name without its punctuation, if no other fits."""
        if (name := super().normalise(name)) in self.index:
            return name
        letters = _letters(name)
        is_sure = letters and not letters.isdigit() and self._lettered.count(letters) == 1
        return self.names[self._lettered.index(letters)] if is_sure else name

    def parse(self, guess: str, feedback: object) -> Feedback:
        marks = parse_marks(feedback, self.width, self.spellings)
        for mark, (name, column) in zip(marks, self.markers.items(), strict=True):
            if mark not in column.marks:
                raise LabError(
                    f"{guess} {marks} cannot occur: {name} is a {column.kind} column, whose marks "
                    f"are {' '.join(column.marks)}. Load the table with {option('order')} for "
                    f"ranks, {option('close')} for near misses (^ and v), or {option('paired')} "
                    "for a yellow from another column. For any other rule, use wl.custom_game."
                )
        if isinstance(feedback, Feedback):
            return Feedback(marks, guess, feedback.wrong_name)
        # Whoever types an all-green row and plays on has met a row with the same attributes.
        has_twin = self.rows.count(self.rows[self.index[guess]]) > 1
        return Feedback(marks, guess, wrong_name=has_twin and set(marks) == {GREEN})

    def possible(self, clues: Sequence[Clue]) -> bool:
        """Each column must have some value, in the table or not, that gives every mark."""
        return all(
            column.allows([(column.cells[self.index[g]], str(marks)[place]) for g, marks in clues])
            for place, column in enumerate(self.markers.values())
        )


def _face(value: Any) -> str:
    if isinstance(value, tuple):
        return ", ".join(map(str, value))
    if isinstance(value, float):
        return f"{value:.10g}"
    return "" if value is None else str(value)


def _letters(name: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", name.casefold())))
