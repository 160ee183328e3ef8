"""How text becomes a word, and a word its tiles."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Literal

import regex

from .errors import LabError

KINDS = ("graphemes", "decomposed")


def normalise(text: str) -> str:
    """Text as words are compared: trimmed, in lower case, with accents composed.

    >>> normalise(" İLAHE"), normalise("SEN\\u0303OR")
    ('ilahe', 'señor')
    """
    if text.isascii():
        return text.strip().lower()
    # Python lower-cases İ to two characters, an i and a dot.
    return unicodedata.normalize("NFC", text.strip().lower().replace("i\u0307", "i"))


def without_accents(word: str) -> str:
    # Only this block: the vowel signs of Indic scripts and Japanese voicing marks are no accents.
    bare = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", word))
    return unicodedata.normalize("NFC", bare)


@dataclass(frozen=True)
class Tiling:
    """A language's tiles. By default each character is one; `tiling_of` makes the others.

    >>> tiling_of(["ll"]).split("llawer"), tiling_of(same={"ё": "е"}).normalise("АКТЁР")
    (('ll', 'a', 'w', 'e', 'r'), 'актер')
    """

    tiles: str | tuple[str, ...] | None = None
    same: tuple[tuple[str, str], ...] = ()

    def normalise(self, text: str) -> str:
        """Typed text as the word lists hold it."""
        word = normalise(text)
        if not self.same:
            return word
        if self.tiles == "decomposed":
            word = unicodedata.normalize("NFD", word)
        same = dict(self.same)
        return normalise(_any_of(tuple(same)).sub(lambda found: same[found[0]], word))

    def split(self, word: str) -> tuple[str, ...]:
        """A normalised word's tiles."""
        if self.tiles is None:
            return tuple(word)
        if self.tiles == "decomposed":
            return tuple(unicodedata.normalize("NFD", word))
        if self.tiles == "graphemes":
            return tuple(regex.findall(r"\X", word))
        return tuple(_any_of(self.tiles, "|.").findall(word))


PLAIN = Tiling()


def tiling_of(
    tiles: str | Iterable[str] | None = None, same: Mapping[str, str] | None = None
) -> Tiling:
    """The tiling that a user's `tiles=` and `same=` describe."""
    if tiles is None and same is None:  # `score` asks on every call
        return PLAIN
    if not (tiles is None or (isinstance(tiles, str) and tiles in KINDS)):
        listed = [None] if isinstance(tiles, str) or not isinstance(tiles, Iterable) else [*tiles]
        if not all(isinstance(tile, str) and tile.strip() for tile in listed):
            raise LabError(f"tiles is {tiles!r}; give one of {KINDS}, or a list such as ['ll'].")
        tiles = tuple(sorted({normalise(str(tile)) for tile in listed})) or None
    same = {} if same is None else same
    letters = [*same, *same.values()] if isinstance(same, Mapping) else [""]
    if not all(isinstance(letter, str) and letter.strip() for letter in letters):
        raise LabError(f"same is {same!r}; give letters to read as others, as in {{'ё': 'е'}}.")
    form: Literal["NFD", "NFC"] = "NFD" if tiles == "decomposed" else "NFC"
    pairs = {unicodedata.normalize(form, normalise(a)): normalise(b) for a, b in same.items()}
    pairs = {a: b for a, b in pairs.items() if a != b}
    if chained := [a for a in pairs if any(a in b for b in pairs.values())]:
        raise LabError(f"same both replaces and produces {chained[0]!r}; map to the last form.")
    return Tiling(tiles, tuple(sorted(pairs.items())))


@cache
def _any_of(texts: Iterable[str], or_else: str = "") -> re.Pattern[str]:
    """A pattern that prefers the longest match."""
    longest_first = sorted(texts, key=len, reverse=True)
    return re.compile("|".join(map(re.escape, longest_first)) + or_else, re.DOTALL)
