"""How the columns of a table game are marked.

`TESTS` is the only statement of these rules. Its tests use nothing but comparisons and `&`, so the
same lines mark one pair of cells, or a whole table of pairs when they are given NumPy arrays.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Sequence
from decimal import Decimal
from functools import cache, cached_property
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from ..scoring import GREEN, GREY, HIGHER, JUST_HIGHER, JUST_LOWER, LOWER, YELLOW
from ..support import Array


class Cell(NamedTuple):
    """What the tests need to know of one value. Any comparison with NaN is false."""

    value: Any
    number: Any  # or its rank in the column's order; NaN if it has neither
    low: Any  # the range of numbers that count as close to it
    high: Any
    members: Any  # a set's members, or else the value alone
    matches: Any  # the members of this cell and of those that are paired with it


# A tile shows the first of its column's marks whose test holds, and grey if none does.
# Each test takes the guess's cell, g, and the answer's, a.
TESTS: dict[str, Callable[[Cell, Cell], Any]] = {
    GREEN: lambda g, a: g.value == a.value,
    YELLOW: lambda g, a: g.members & a.matches,
    JUST_HIGHER: lambda g, a: (g.number < a.number) & (a.number <= g.high),
    JUST_LOWER: lambda g, a: (g.low <= a.number) & (a.number < g.number),
    HIGHER: lambda g, a: a.number > g.number,
    LOWER: lambda g, a: a.number < g.number,
}
MEANINGS = {
    GREEN: "same",
    YELLOW: "partly right",
    GREY: "different",
    HIGHER: "the answer's is higher",
    LOWER: "the answer's is lower",
    JUST_HIGHER: "close, and the answer's is higher",
    JUST_LOWER: "close, and the answer's is lower",
}


class Column:
    """One column's cells, and the marks that it can show.

    `values` has one value for each row, with None for a missing number, and `kind` is "single",
    "set" or "number". `order` lists the values from lowest to highest, `close` is the largest gap
    that counts as a near miss, and `partners` has the values of each column paired with this one.
    """

    def __init__(
        self,
        kind: str,
        values: Sequence[Any],
        order: Sequence[Any] = (),
        close: float | None = None,
        partners: Sequence[Sequence[Any]] = (),
    ) -> None:
        self.kind, self.marks = kind, GREEN
        self.is_plain = not (order or close or partners)
        if kind == "set" or partners:
            self.marks += YELLOW
        if close:
            self.marks += JUST_HIGHER + JUST_LOWER
        if kind == "number" or order:
            self.marks += HIGHER + LOWER
        self.marks += GREY
        ranks = {value: rank for rank, value in enumerate(order)}

        def cell(value: Any, *others: Any) -> Cell:
            is_number = kind == "number" and value is not None and not order
            number = value if is_number else ranks.get(value, math.nan)
            low, high = _range(number, close) if close else (math.nan, math.nan)
            members = _members(value) if YELLOW in self.marks else frozenset()
            matches = members.union(*map(_members, others)) if others else members
            return Cell(value, number, low, high, members, matches)

        self.cells = list(map(cache(cell), values, *partners))

    def mark(self, guess: Cell, answer: Cell) -> str:
        """The mark that one guessed cell gets."""
        for mark in self.marks[:-1]:
            if TESTS[mark](guess, answer):
                return mark
        return GREY

    def coder(self, targets: Array) -> Callable[[Array], Array]:
        """A function from guesses to a table [guess, target] of places in `marks`."""
        labels, numbers, *_, matches = self._arrays
        answers = Cell(labels[targets], numbers[targets], None, None, None, Sets(matches[targets]))

        def codes(guesses: Array) -> Array:
            # Guesses with the same value get the same marks, so only one of each is tested.
            _, first, which = np.unique(labels[guesses], return_index=True, return_inverse=True)
            distinct = Cell(*(field[guesses[first], None] for field in self._arrays))
            n_failed = np.zeros((len(first), len(targets)), np.uint8)  # before the first that holds
            for mark in reversed(self.marks[:-1]):
                n_failed += 1
                n_failed *= ~TESTS[mark](distinct, answers)
            return n_failed[which]

        return codes

    def allows(self, seen: Sequence[tuple[Cell, str]]) -> bool:
        """Whether any value, in the table or not, could give these guessed cells their marks."""
        cells = [cell for cell, _ in seen]
        absent = [cell.members for cell, mark in seen if mark not in (GREEN, YELLOW)]
        present = frozenset().union(*(cell.members for cell in cells)).difference(*absent)
        # Marks change only at these edges, so a number just beside each stands for all others.
        edges = [edge for cell in cells for edge in (cell.number, cell.low, cell.high)]
        numbers = [math.nextafter(edge, way) for edge in edges for way in (-math.inf, math.inf)]
        numbers += [math.nan, *set(edges) - {cell.number for cell in cells}]
        # The answer may have a guessed value. A paired column's partners may hold anything else.
        answers = [c if self.is_plain else c._replace(matches=c.members | present) for c in cells]
        answers += [Cell(object(), number, None, None, None, present) for number in numbers]
        return any(all(self.mark(g, answer) == mark for g, mark in seen) for answer in answers)

    @cached_property
    def _arrays(self) -> Cell:
        """All the cells as one, whose fields are arrays. Equal values get equal whole numbers."""
        values, *others = zip(*self.cells, strict=True)
        labels = pd.factorize(pd.Series(values, dtype=object))[0].astype(np.int32)
        return Cell(labels, *map(np.array, others))


def _range(number: float, close: float) -> tuple[float, float]:
    """In decimal, where 1.8 + 0.1 is exactly 1.9."""
    middle, reach = Decimal(str(number)), Decimal(str(close))
    return float(middle - reach), float(middle + reach)


def _members(value: Any) -> frozenset[str]:
    """A blank is in no other column, and two columns may differ in their capitals."""
    members = value if isinstance(value, tuple) else [value]
    return frozenset(str(member).lower() for member in members if member not in (None, ""))


Coder = Callable[[Array], Array]  # from guesses to a table [guess, target] of small numbers


class Sets:
    """Many sets, indexed by member. `array_of_sets & this` is a table of which pairs overlap."""

    __array_ufunc__ = None  # so that NumPy leaves `&` to us

    def __init__(self, sets: Array) -> None:
        holders = defaultdict(list)
        for i, members in enumerate(sets):
            for member in members:
                holders[member].append(i)
        self.size, self.holders = len(sets), {m: np.array(ids) for m, ids in holders.items()}

    def __rand__(self, sets: Array) -> Array:
        overlaps = np.zeros((len(sets), self.size), bool)
        for row, members in zip(overlaps, sets.flat, strict=True):
            for member in self.holders.keys() & members:
                row[self.holders[member]] = True
        return overlaps


def table_coder(columns: Sequence[Coder], n_marks: Sequence[int], targets: Array) -> Coder:
    """The win and the marks as the digits of one number, renumbered if that grows too long."""
    dtype = np.min_scalar_type(min(2 * math.prod(n_marks), 2**63))

    def codes(guesses: Array) -> Array:
        table, size = (guesses[:, None] == targets).astype(dtype), 2
        for column, base in zip(columns, n_marks, strict=True):
            if size * base > 2**63:
                table, size = _renumber(table).astype(dtype), len(targets)
            table *= base
            table += column(guesses)
            size *= base
        compact: Array = table if size <= 32 * len(targets) else _renumber(table)
        return compact.astype(np.min_scalar_type(compact.max()))

    return codes


def _renumber(table: Array) -> Array:
    return np.array([pd.factorize(row)[0] for row in table])
