"""How words are used: which are common, and which give offence.

The frequencies are those of Robyn Speer's wordfreq package, whose data is CC BY-SA 4.0.
"""

import unicodedata
from functools import lru_cache

import numpy as np

from ..errors import LabError, option
from ..support import Array
from ..tiles import PLAIN, Tiling, without_accents
from .catalogue import DATA, listed_entries


@lru_cache(maxsize=8)
def frequencies(names: tuple[str, ...], language: str, tiling: Tiling | None = None) -> Array:
    """The share of text in a `language`, such as "en", that each of these `names` makes up.

    The language's words are first spelt as the list spells them: with the `tiling`'s letters that
    are read as others, and without any accent that the list never uses. So a Spanish list that
    keeps Ñ and drops other accents gets ÁRBOL's share for ARBOL. Of the words that are then spelt
    alike, the commonest counts. A name of several words has its rarest word's share.

    >>> arbol, señor, senor = frequencies(("arbol", "señor", "senor"), "es")
    >>> bool(arbol == frequencies(("árbol",), "es")[0]), bool(señor > senor)
    (True, True)
    """
    import wordfreq.preprocess  # most of a second, so only those who ask for it pay

    if language not in (languages := wordfreq.available_languages()):
        choices = ", ".join(sorted(languages))
        raise LabError(f"{option('familiarity', language)} is no language; choose from {choices}.")

    def spelt(word: str) -> str:  # wordfreq folds case, which also turns ß into ss and ς into σ
        return unicodedata.normalize("NFC", (tiling or PLAIN).normalise(word).casefold())

    ours = [spelt(wordfreq.preprocess.preprocess_text(name, language)) for name in names]  # type: ignore[arg-type]
    alphabet, shares = set("".join(ours)), dict[str, float]()
    for word, share in wordfreq.get_frequency_dict(language).items():  # the commonest come first
        if not (word := spelt(word)).isascii() and not alphabet.issuperset(word):
            word = "".join(c if c in alphabet else without_accents(c) for c in word)
        shares.setdefault(word, share)
    return np.array([min((shares.get(w, 0) for w in name.split()), default=0) for name in ours])


@lru_cache(maxsize=8)
def is_offensive(names: tuple[str, ...]) -> Array:
    """Which of a game's `names` are English slurs or obscenities, as data/offensive.txt has them.

    Give it the whole list, since it judges a list only if at least half of it is English: NEGRO is
    Spanish for black, and SLUT is Swedish for the end. It knows no other language's insults.

    >>> is_offensive(("crane", "bitch")).tolist(), is_offensive(("negro", "cielo", "nubes")).any()
    ([False, True], np.False_)
    """
    found = np.isin(names, (DATA / "offensive.txt").read_text("utf-8").split())
    english = {*listed_entries("nltk"), *listed_entries("nyt-guesses")} if found.any() else ()
    n_english = sum(name in english or name.removesuffix("s") in english for name in names)
    return found & (2 * n_english >= len(names))
