"""Word lists, attribute tables and past answers: by name, from a file, or from Python."""

import os
from collections.abc import Iterable, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace
from typing import Any

import pandas as pd

from ..errors import LabError, option
from ..game import Game, start
from ..readers.cells import Reading, some
from ..readers.clues import set_clues
from ..readers.entries import Entries, add_up, as_words, asked_tiling, respell
from ..readers.grid import opened
from ..readers.history import read_history
from ..readers.tables import read_table
from ..readers.word_lists import is_weights, read_words
from ..rules.attributes import AttributeRules
from ..rules.wordle import WordRules
from ..support.files import PathLike
from ..support.notices import announce
from ..support.wording import count, listed
from ..words import Words
from .catalogue import COMPANIONS, TABLES, WORD_LISTS, listed_entries
from .catalogue import DATA as DATA
from .catalogue import dataset_path as dataset_path
from .catalogue import is_available as is_available
from .catalogue import nltk_entries as nltk_entries

WordSource = PathLike | Iterable[str] | Mapping[str, float] | pd.Series | pd.DataFrame
TableSource = PathLike | pd.DataFrame | Iterable[Mapping[str, Any]] | Mapping[str, Any]


def wordle_game(
    answers: WordSource = "original",
    guesses: WordSource | None = None,
    mode: str = "normal",
    length: int | None = None,
    max_guesses: int | None = 6,
) -> Game:
    """The start of a game of Wordle.

    `answers` and `guesses` are anything that `load_words` takes, and every answer may be guessed.
    Without `guesses`, an official list has the official guesses, a tweaked list has those that it
    had before, and so has a file that is nearly a copy of an official list. Any other list has only
    its answers. `length` picks the words with that many letters.

    `mode` is "normal", "hard" (greens stay, and revealed letters must be used) or
    "consistent" (a guess must fit every clue). A game that takes more than `max_guesses` is lost;
    None means that there is no limit.

    >>> wl.wordle_game("original")
    Wordle, normal mode: 2,315 answers, 12,972 legal guesses, 6 turns left
    """
    words = load_words(answers, length, guesses=guesses)
    return start(WordRules(words, words.guesses or words), mode, max_guesses)


def attribute_game(
    table: TableSource, mode: str = "normal", max_guesses: int | None = None
) -> Game:
    """The start of a game like LoLdle: a guess is a row of a table, and each column gets a mark.

    `table` is anything that `load_table` takes. Load it first to choose its columns, or to add
    the rules `order`, `close` and `paired`. `mode` is "normal" or "consistent" (a guess must fit
    every clue). A game that takes more than `max_guesses` is lost; None means no limit.

    >>> str(wl.attribute_game("champions").feedback("talon", "talon"))
    '+++++++'
    """
    return start(AttributeRules(load_table(table)), mode, max_guesses)


def load_words(
    source: WordSource,
    length: int | None = None,
    weights: "bool | str | Mapping[str, float] | pd.Series[Any] | None" = None,
    *,
    encoding: str | None = None,
    column: str | int | None = None,
    fold_accents: bool = False,
    turkish: bool = False,
    sheet: str | None = None,
    decimal: str | None = None,
    tiles: str | Iterable[str] | None = None,
    same: Mapping[str, str] | None = None,
    guesses: WordSource | None = None,
    guesses_column: str | int | None = None,
    guesses_sheet: str | None = None,
) -> Words:
    """A list of distinct words of one length.

    `source` is a dataset's name, a file, an iterable of words, or a Series or dict of weights.
    `length` is by default the one that most of the words have, or else 5. `weights` may be
    True, for the file's counts or else how often each word is repeated; a column's name; or a
    dict or Series of numbers.

    `column` is the column or array that has the words: a name, a number from 1, or "all".
    `sheet` is a workbook's sheet, `encoding` the encoding of a text file that has no byte order
    mark (by default it is detected), and `decimal` the decimal mark of its counts.

    `fold_accents` reads É as E, and `turkish` lower-cases I to ı. `tiles` is "graphemes" (Tamil),
    "decomposed" (Korean) or a list of strings that are one tile each, and `same` maps letters to
    those that they are read as.

    `guesses` is what else may be guessed, read with the same spelling. `guesses_column` and
    `guesses_sheet` choose within that source or, if it is not given, within `source`.

    >>> wl.load_words("original")
    <2,315 words of 5 letters from 'original': aback, abase, abate, ..., zonal>
    >>> wl.load_words(["Élan", "ELAN", "vite"], weights=True, fold_accents=True).weights.to_dict()
    {'elan': 2, 'vite': 1}
    >>> wl.load_words(["llawer", "cariad", "bwyta"], tiles=["ll"])
    <2 words of 5 letters, 1 skipped: bwyta, llawer>
    """
    if not (isinstance(weights, bool | str | None) or is_weights(weights)):
        raise LabError("weights must be True, a column's name, or a Series or dict of numbers.")
    if isinstance(guesses, Words) and tiles is same is None and not isinstance(source, Words):
        tiles, same = guesses.tiling.tiles, dict(guesses.tiling.same) or None
    reading = Reading(encoding, sheet, decimal, column, fold_accents, turkish, tiles, same)
    reading.weights = None if is_weights(weights) else weights
    words, own_guesses = _words(source, length, reading)
    if guesses is None:
        guesses = source if guesses_column or guesses_sheet else own_guesses
    alike = replace(reading, column=guesses_column, sheet=guesses_sheet, is_guesses=True, unused=[])
    allowed = None if guesses is None else _guesses(guesses, words, alike)
    totals: Any = words.weights
    if is_weights(weights):
        given = read_words(weights, Reading())
        totals = add_up(words, respell(given.words, words.tiling, reading), given.counts)
    if is_weights(weights) or reading.notices or allowed is not words.guesses:
        about = words.skipped, words.name, dict.fromkeys([*words.notices, *reading.notices])
        words = Words(words, totals, *about, tiling=words.tiling, guesses=allowed)
    is_told = _is_file(source) or _is_file(guesses)
    _tell(_what_was_read(words, source, guesses) if is_told else None, reading)
    return words


def load_table(
    source: TableSource,
    columns: Iterable[str] | None = None,
    kinds: Mapping[str, str] | None = None,
    *,
    encoding: str | None = None,
    name: str | int | None = None,
    header: bool | None = None,
    sheet: str | None = None,
    decimal: str | None = None,
    order: Mapping[str, Sequence[Any]] | None = None,
    close: Mapping[str, float] | None = None,
    paired: Iterable[Sequence[str]] | None = None,
) -> pd.DataFrame:
    """Attributes indexed by name. `source` is a dataset's name, a file, a DataFrame or records.

    `columns` picks the attributes; by default they are all but identifiers, such as `id`.
    Each is a "single" value, a "set" or a "number" (a date counts by its year);
    `kinds` overrides what is inferred, and `attrs["kinds"]` records it.
    `name` is the column of names, and `header` says whether the file has a header row.
    `encoding`, `sheet` and `decimal` are as for `load_words`.

    Three options change the feedback, and are kept in `attrs` under their own names. `order`
    lists a column's values, lowest first, so that it says higher or lower. `close` says how far
    off a number, or how many steps off an ordered value, is marked as a near miss. `paired`
    lists groups of columns in which a value is yellow if the answer has it in another of them.

    >>> table = wl.load_table("champions", columns=["resource", "positions", "release_year"])
    >>> table.attrs["kinds"]
    {'resource': 'single', 'positions': 'set', 'release_year': 'number'}
    >>> table.loc["Akali", "positions"]
    ('Middle', 'Top')
    >>> crew = [{"name": "Ann", "rank": "cadet", "age": 20}, {"name": "Cy", "rank": "captain"}]
    >>> table = wl.load_table(crew, order={"rank": ["Cadet", "Mate", "Captain"]}, close={"age": 2})
    >>> table.attrs["order"], table.attrs["close"]
    ({'rank': ['cadet', 'Mate', 'captain']}, {'age': 2})
    """
    if not all(isinstance(given, Iterable | None) for given in (columns, paired)):
        raise LabError("Give columns as a list, and paired as in [('type1', 'type2')].")
    if not all(isinstance(given, Mapping | None) for given in (kinds, order, close)):
        raise LabError("Give kinds, order and close by column, as in kinds={'year': 'number'}.")
    reading = Reading(encoding, sheet, decimal, name, header=header)
    before = getattr(source, "attrs", {})
    with _opened(source, TABLES) as found:
        # An order may be of values that would not be read as plain ones, such as 1, 2 and "Final".
        kinds = {**dict.fromkeys(order or (), "single"), **(kinds or {})}
        table = read_table(found, columns, kinds, reading)
        set_clues(table, before, order, close, paired)
    table.attrs["notices"] = (*before.get("notices", ()), *reading.notices)
    shown = listed((f"{label:.60} ({kind})" for label, kind in table.attrs["kinds"].items()), 15)
    read = f"Read {count(len(table), 'row')}, named by {reading.column}, of {shown}."
    _tell(read if _is_file(source, TABLES) or reading.unused else None, reading)
    return table


def load_history(
    source: "PathLike | pd.Series[str] | pd.DataFrame | Mapping[Any, str]" = "history",
    *,
    column: str | int | None = None,
    day_first: bool | None = None,
    encoding: str | None = None,
    sheet: str | None = None,
) -> "pd.Series[str]":
    """Past answers, indexed by date, earliest first. A note says on which date they end.

    `source` is "history", which is downloaded once, or your own dates and words: a file (text,
    CSV, xlsx or JSON), a dict, a Series or a DataFrame. `column` is the column of words, if two
    could be. `day_first` says whether 01/02/2024 is in February, if no other date settles it.
    `encoding` and `sheet` are as for `load_words`.

    >>> history = wl.load_history({"June 20, 2021": "REBUT", "2021-06-19": "cigar"})
    >>> history.tolist(), f"{history.index[-1]:%Y-%m-%d}"
    (['cigar', 'rebut'], '2021-06-20')
    >>> len(wl.load_words("original").without(history))
    2313
    """
    reading = Reading(encoding, sheet, column=column)
    with _opened(source, ["history"]) as found:
        history = read_history(found, day_first, reading)
    history.attrs["notices"] = tuple(reading.notices)
    first, last = (f"{day:%Y-%m-%d} ({word})" for day, word in history.iloc[[0, -1]].items())
    read = f"Read {count(len(history), 'answer')}, from {first}. The history ends on {last}."
    _tell(read if isinstance(source, str | os.PathLike) else None, reading)
    return history


def _words(source: Any, length: int | None, reading: Reading) -> tuple[Words, Any]:
    """One list, and the source of the guesses that come with it."""
    has_columns = isinstance(source, str | os.PathLike | pd.DataFrame)
    if not has_columns and (reading.column or isinstance(reading.weights, str)):
        raise LabError("These words have no columns to name; weights may be a dict or a Series.")
    if isinstance(source, Words):
        guesses = source.guesses or COMPANIONS.get(source.name or "")
        return _reloaded(source, length, reading), guesses
    name = source if isinstance(source, str) and source in WORD_LISTS else None
    with _opened(Entries(listed_entries(name)) if name else source, WORD_LISTS) as raw:
        found = raw if isinstance(raw, Entries) else read_words(raw, reading)
        words = as_words(found, length, name, reading)
    may_be_copy = _is_file(source) and not found.is_exact and not reading.is_guesses
    return words, found.guesses or COMPANIONS.get(_copied(words) if may_be_copy else name or "")


def _reloaded(words: Words, length: int | None, reading: Reading) -> Words:
    """A list that was loaded before: itself, unless the options change it."""
    counts = None if words.weights is None else words.weights.tolist()
    is_kept = length in (None, words.length) and reading.weights in (None, bool(counts))
    is_retiled = asked_tiling(words.tiling, reading) != words.tiling
    if is_kept and not (is_retiled or reading.fold_accents or reading.turkish):
        return words
    found = Entries(words, counts, words.tiling, is_exact=True)
    if words.name in WORD_LISTS and not (counts or is_kept):  # it has other lengths, and repeats
        found = Entries(listed_entries(words.name))
    return as_words(found, length, words.name, reading)


def _guesses(source: Any, answers: Words, reading: Reading) -> Words:
    """Guesses have their answers' length and tiles."""
    tiling, length = answers.tiling, answers.length
    if isinstance(source, Words) and source.tiling == tiling and source.length != length:
        lengths = f"The answers have {length} letters and the guesses {source.length}"
        raise LabError(f"{lengths}; load both with one length.")
    reading.tiles, reading.same, reading.weights = tiling.tiles or (), dict(tiling.same), False
    return _words(source, length, reading)[0]


def _copied(words: Words) -> str:
    """The official list, if any, that shares nine in ten of the words that it or `words` has."""
    lists = {name: set(listed_entries(name)) for name in COMPANIONS if len(words) < 9_999}
    likeness = {name: len(w.intersection(words)) / len(w.union(words)) for name, w in lists.items()}
    return max([(0.9, ""), *((share, name) for name, share in likeness.items())])[1]


def _what_was_read(words: Words, source: Any, guesses: Any) -> str:
    noun = "word" if words.weights is None else "weighted word"
    read = f"Read {count(len(words), noun)} of {words.length} letters{_origin(words, source)}."
    if words.guesses is None:
        return f"{read} They are the only guesses, unless you pass {option('guesses')}."
    others = f"{len(words.guesses):,}{_origin(words.guesses, guesses) or ' that came with them'}"
    return f"{read} With {others}, there are {len({*words, *words.guesses}):,} legal guesses."


def _origin(words: Words, source: Any) -> str:
    if not _is_file(source):
        return f" from {words.name}" if words.name else ""
    left_out = ", ".join(f"{n:,} {reason}" for reason, n in words.skipped.items())
    return f" from {os.fspath(source)} (left out: {left_out or 'none'})"


def _tell(summary: str | None, reading: Reading) -> None:
    if summary and reading.unused:
        summary += f" Not used: {some(reading.unused)}."
    for line in filter(None, dict.fromkeys([summary, *reading.notices])):
        announce(f"Note: {line}")


def _is_file(source: object, datasets: Sequence[str] = WORD_LISTS) -> bool:
    return isinstance(source, str | os.PathLike) and source not in datasets


def _opened(source: Any, datasets: Sequence[str]) -> AbstractContextManager[Any]:
    """A source, as a path if it names one."""
    if _is_file(source, datasets):
        return opened(source, datasets)
    return nullcontext(dataset_path(source) if isinstance(source, str) else source)
