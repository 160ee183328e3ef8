"""Word lists and attribute tables, by name, from a file, or from Python."""

import os
import shutil
import tempfile
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd

from .errors import LabError
from .files import PathLike
from .words import Skipped, Words, respell, sift, total_weights

WordSource = PathLike | Iterable[str] | Mapping[str, float] | pd.Series | pd.DataFrame
TableSource = PathLike | pd.DataFrame | Iterable[Mapping[str, Any]]

_PACKAGE = Path(__file__).resolve().parent
_INSTALLED = _PACKAGE / "bundled" / "data"
DATA = _INSTALLED if _INSTALLED.is_dir() else _PACKAGE.parent / "data"


class Download(NamedTuple):
    """Someone else's file, at a pinned commit.

    >>> DOWNLOADS["tares"].file
    'tares-words.csv'
    """

    file: str
    url: str
    sha256: str


_LOLDLE = (
    "https://raw.githubusercontent.com/joulsen/loldle-information-theory/{}"
    "/resources/loldle-champ-data.json"
)
DOWNLOADS = {
    "loldle": Download(
        "loldle-2023-03-20.json",
        _LOLDLE.format("62602fc0b8fd913cf04f315b66636081fe4c1160"),
        "f4b7203e694de27d4f699680826f9dcd82f0e5c1a9d57ddaeabd8532f8c68504",
    ),
    "loldle-revised": Download(
        "loldle-2023-03-21.json",
        _LOLDLE.format("478f9c2631142c4d5a4e2dc6eff73792bba8bd37"),
        "578c0a41e4066a306d9b913ab06c3e9ff8b0f09694bae1d63d294a9d1def7017",
    ),
    "tares": Download(
        "tares-words.csv",
        "https://raw.githubusercontent.com/schersch/wordle/"
        "301bfeb687e9f75b5667ece719d88a7a308823b9/words.csv",
        "7c5b770db7dfad04ccf70db502473381bed73bdb77b1993652b97d39726e8e7e",
    ),
}
BUNDLED = {
    "original": "original.txt",
    "original-guesses": "original-guesses.txt",
    "nyt": "nyt.txt",
    "nyt-guesses": "nyt-guesses.txt",
    "wordlebot": "wordlebot.txt",
    "nltk": "nltk",
    "champions": "champions.csv",
}
TABLES = ("champions", "loldle", "loldle-revised")
WORD_LISTS = tuple(name for name in BUNDLED | DOWNLOADS if name not in TABLES)
COMPANIONS = {"original": "original-guesses", "nyt": "nyt-guesses", "wordlebot": "nyt-guesses"}
NLTK_FILES = ("en", "en-basic")


def load_words(
    source: WordSource,
    length: int | None = None,
    weights: bool | str | None = None,
    *,
    encoding: str | None = None,
    column: str | int | None = None,
    fold_accents: bool = False,
    turkish: bool = False,
) -> Words:
    """Words from a dataset name, a file, an iterable, or a Series or dict of weights."""
    name, counts = None, None
    if isinstance(source, Words):
        if length in (None, source.length) and weights is None and not (fold_accents or turkish):
            return source
        source = source.name or (source if source.weights is None else source.weights)
    if isinstance(source, str) and source in WORD_LISTS:
        name, path = source, dataset_path(source)
        paths = [path / file for file in NLTK_FILES] if name == "nltk" else [path]
        entries = [entry for path in paths for entry in path.read_text("utf-8-sig").split()]
    elif isinstance(source, str | os.PathLike):
        try:
            entries = Path(source).read_text(encoding or "utf-8-sig").split()
        except OSError as error:
            raise LabError(f"Cannot read {source}: {error.strerror}.") from error
    elif isinstance(source, Mapping) or (
        isinstance(source, pd.Series) and pd.api.types.is_numeric_dtype(source)
    ):
        entries, counts = list(source.keys()), [count for _, count in source.items()]
        weights = weights is not False
    else:
        entries = list(source)
    entries = respell(entries, fold_accents, turkish)
    words, skipped = sift(entries, length)
    pairs = zip(entries, counts or [1] * len(entries), strict=True)
    return Words(words, total_weights(words, pairs) if weights else None, Skipped(skipped), name)


def nltk_entries() -> list[str]:
    """Every entry of NLTK's `words` corpus as NLTK reads it, with its capitals and repeats.

    >>> len(nltk_entries())
    236736
    """
    import nltk

    # NLTK reads only from its data path, and refuses a folder that is shared or linked,
    # as a checkout may well be. So it gets a private copy.
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary).resolve()
        for file in NLTK_FILES:
            (folder / file).touch(mode=0o600)
            shutil.copyfile(dataset_path("nltk") / file, folder / file)
        nltk.data.path.append(str(folder))
        try:
            return list(nltk.corpus.reader.WordListCorpusReader(str(folder), NLTK_FILES).words())
        finally:
            nltk.data.path.remove(str(folder))


def dataset_path(name: str) -> Path:
    """Where a dataset is: bundled, in WORDLE_LAB_DATA, or in the cache, downloaded if need be.

    >>> dataset_path("original").name
    'original.txt'
    """
    if name in BUNDLED:
        return DATA / BUNDLED[name]
    if name not in DOWNLOADS:
        raise LabError(
            f"No dataset is called {name!r}; choose from {', '.join(BUNDLED | DOWNLOADS)}."
        )
    path = Path(os.environ.get("WORDLE_LAB_DATA", "")) / DOWNLOADS[name].file
    if not path.is_file():
        raise LabError(f"{name!r} is not downloaded.")
    return path


def is_available(name: str) -> bool:
    """Whether a dataset is here or, unless WORDLE_LAB_OFFLINE is set, can be downloaded.

    >>> is_available("original")
    True
    """
    try:
        return dataset_path(name).exists()
    except LabError:
        return False


def load_table(
    source: TableSource,
    columns: Iterable[str] | None = None,
    kinds: Mapping[str, str] | None = None,
) -> pd.DataFrame:
    """A table of attributes, indexed by name."""
    if isinstance(source, pd.DataFrame):
        table = source.copy()
    else:
        table = pd.read_csv(dataset_path(source) if source in TABLES else source, index_col=0)
    table = table[list(columns or table.columns)]
    found = {}
    for name, cells in table.items():
        if pd.api.types.is_numeric_dtype(cells):
            found[name] = "number"
        elif any(isinstance(cell, tuple) or "," in cell for cell in cells):
            found[name] = "set"
            table[name] = [c if isinstance(c, tuple) else tuple(sorted(c.split(", "))) for c in cells]
        else:
            found[name] = "single"
    table.attrs["kinds"] = found | dict(kinds or {})
    return table
