"""From raw entries to the distinct words of one length."""

import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from ..errors import LabError, option
from ..tiles import PLAIN, Tiling, tiling_of, without_accents
from ..words import LONGEST, Skipped, Words, check_weight, is_letters
from .cells import Reading

LENGTHS = range(2, 12)

# Dictionaries are full of these, so they are no sign of a game played with symbols.
_PUNCTUATION = str.maketrans("", "", "'’-.() ")
_TWINS = ("șş", "țţ", "یي", "کك")  # Romanian's and Persian's letters that have two code points


class Entries(NamedTuple):
    """What a source holds, as it spells it.

    Only a list of our own has a tiling or guesses, and is exact: all its entries are words.
    """

    words: Sequence[str]
    counts: Sequence[Any] | None = None
    tiling: Tiling = PLAIN
    guesses: "Entries | None" = None
    is_exact: bool = False
    left_out: Mapping[str, list[str]] = {}


def as_words(found: Entries, length: int | None, name: str | None, reading: Reading) -> Words:
    """The distinct words of one length, weighted if that is asked or is the source's way."""
    tiling = asked_tiling(found.tiling, reading)
    if not (name or found.is_exact or reading.is_guesses):
        tiling = _with_twins(found.words, tiling, reading)
    entries = respell(found.words, tiling, reading)
    refused = set() if found.is_exact or "".join(entries).isalpha() else _non_words(entries, tiling)
    words = [entry for entry in entries if entry and entry not in refused]
    sizes = list(map(len, map(tiling.split, words) if tiling.tiles else words))
    length = _length(Counter(sizes), length, range(1, LONGEST + 1) if found.is_exact else LENGTHS)
    fitting = [word for word, size in zip(words, sizes, strict=True) if size == length]
    repeats = Counter(fitting if len(set(fitting)) < len(fitting) else ())
    left_out = {**found.left_out, "not all letters": [e for e in entries if e in refused]}
    left_out["other length"] = [w for w, size in zip(words, sizes, strict=True) if size != length]
    left_out["repeat"] = [word for word, n in repeats.items() for _ in range(n - 1)]
    is_weighted = bool(found.counts) if reading.weights is None else reading.weights
    totals = add_up(fitting, entries, found.counts) if is_weighted else None
    name = name if tiling == PLAIN else None
    return Words(fitting, totals, Skipped(left_out), name, tiling=tiling)


def asked_tiling(own: Tiling, reading: Reading) -> Tiling:
    """A list's own tiling, but for what the user has asked."""
    tiles = own.tiles if reading.tiles is None else reading.tiles
    return tiling_of(tiles, dict(own.same) if reading.same is None else reading.same)


def respell(entries: Sequence[str], tiling: Tiling, reading: Reading) -> list[str]:
    """Each entry as words are compared."""
    if reading.turkish:
        entries = [unicodedata.normalize("NFC", entry).replace("I", "ı") for entry in entries]
    letters = "".join(entries).encode(errors="replace")
    if letters.isalpha() and letters.islower() and not tiling.same:  # a to z, as most lists are
        return list(entries)
    words = map(tiling.normalise, entries)
    return list(map(without_accents, words) if reading.fold_accents else words)


def add_up(words: Iterable[str], entries: Sequence[str], counts: Any) -> dict[str, float]:
    """Each word's weight, summed over the entries that spell it; without counts, each is 1."""
    wanted, totals = set(words), dict[str, float]()
    for word, weight in zip(entries, counts or [1] * len(entries), strict=True):
        if word in wanted:
            totals[word] = totals.get(word, 0) + check_weight(word, weight)
    return totals


def _with_twins(entries: Sequence[str], tiling: Tiling, reading: Reading) -> Tiling:
    """Where a list has both code points of one letter, the rarer is read as the commoner."""
    text, same = "".join(entries).lower(), dict(tiling.same)
    for usual, rare in (sorted(pair, key=text.count, reverse=True) for pair in _TWINS):
        if rare in text and not {usual, rare} & {*same, *same.values()}:
            same[rare] = usual
            reading.notices.append(f"Read {rare} as {usual}, which is the same letter.")
    return tiling_of(tiling.tiles, same)


def _non_words(entries: Sequence[str], tiling: Tiling) -> set[str]:
    """Entries with digits or symbols are words only in a list that is half made of them."""
    odd = [entry for entry in entries if not entry.isalpha() and entry and not is_letters(entry)]
    if isinstance(tiles := tiling.tiles, tuple):
        odd = [e for e in odd if not all(t in tiles or is_letters(t) for t in tiling.split(e))]
    symbolic = sum(not is_letters(entry.translate(_PUNCTUATION)) for entry in odd)
    if 2 * symbolic < len(entries) - entries.count(""):
        return set(odd)
    return {entry for entry in odd if " " in entry or not entry.isprintable()}


def _length(sizes: Counter[int], asked: int | None, allowed: range) -> int:
    """The length that is asked, else the one that most of the words have, else Wordle's."""
    limits = f"{allowed[0]} to {allowed[-1]} letters"
    if asked is not None and asked not in allowed:
        raise LabError(f"The length is {asked!r}; words may have {limits}.")
    if not (usable := [size for size, _ in sizes.most_common() if size in allowed]):
        raise LabError(f"The list has no words of {limits}; give some.")
    length = asked or (usable[0] if 2 * sizes[usable[0]] > sizes.total() else 5)
    if length not in sizes:
        has = ", ".join(f"{sizes[size]:,} of {size}" for size in usable[:3])
        advice = f"try {option('length', usable[0])}"
        raise LabError(f"The list has no words of {length} letters. It has {has}; {advice}.")
    return length
