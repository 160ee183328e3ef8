"""Word lists and attribute tables: by name, from a file, or from Python."""

import contextlib
import hashlib
import os
import queue
import shutil
import tempfile
import threading
from collections.abc import Iterable, Iterator, Mapping
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd

from .errors import LabError
from .files import PathLike, write_whole
from .readers.attributes import as_attributes
from .readers.cells import as_text
from .readers.table_files import from_records, read_table
from .readers.text import MAX_ENTRIES, Reading, announce, check_size, read_bytes
from .readers.word_columns import Entries, pick_columns
from .readers.word_files import read_words
from .words import NOT_LETTERS, Skipped, Words, respell, sift, total_weights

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
DOWNLOAD_SECONDS = 6.0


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
) -> Words:
    """Words from a dataset name, a file, an iterable, or a Series or dict of weights.

    `length` is by default the words' own if they have just one, otherwise 5. `weights=True`
    takes the file's counts, or failing those how often a word is repeated; a name takes that
    column. `column` is the words' column or array: a name, a number from 1, or "all".
    `fold_accents` reads É as E, and `turkish` lower-cases I to ı. `sheet` names a workbook's
    sheet, and `decimal` is the counts' decimal mark.

    >>> wl.load_words("original")
    <2,315 words of 5 letters from 'original': aback, abase, abate, ..., zonal>
    >>> wl.load_words(["Élan", "ELAN", "vite"], weights=True, fold_accents=True).weights.to_dict()
    {'elan': 2, 'vite': 1}
    """
    name, reading = None, Reading(encoding, sheet, decimal)
    if isinstance(source, Words):
        same_weights = weights is None or weights is (source.weights is not None)
        if length in (None, source.length) and same_weights and not (fold_accents or turkish):
            return source
        name, length = source.name, length or source.length
        weights = source.weights is not None if weights is None else weights
        if name and (length != source.length or (weights is True and source.weights is None)):
            source = name
        elif source.weights is not None:
            source = source.weights
    if isinstance(source, str) and source in WORD_LISTS:
        name = source
    if weights is None:
        weights = _is_weights(source)
    if not isinstance(weights, bool | str) and not _is_weights(weights):
        raise LabError("weights must be True, a column's name, or a Series or dict of numbers.")
    with _naming(source):
        wanted = weights if isinstance(weights, bool | str) else False
        entries, counts = _entries(source, column, wanted, reading)
        entries = respell(entries, fold_accents, turkish)
        words, left_out = sift(entries, length)
        if not isinstance(weights, bool | str):
            entries, counts = _entries(weights, None, True, reading)
            entries = respell(entries, fold_accents, turkish)
        pairs = zip(entries, counts or [1] * len(entries), strict=True)
        totals = None if weights is False else total_weights(words, pairs)
    skipped = Skipped(left_out)
    if NOT_LETTERS in skipped and not name:
        reading.notices.append(skipped.describe(NOT_LETTERS))
    announce(reading.notices)
    return Words(words, totals, skipped, name, reading.notices)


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
) -> pd.DataFrame:
    """Attributes indexed by name, from a dataset name, a file, a DataFrame or records.

    `columns` picks the attributes. Each is a "single" value, a "set" or a "number" (a date
    counts by its year); `kinds` overrides what is inferred, and `attrs["kinds"]` records it.
    `name` is the column of names, and `header` says whether the file has a header row.

    >>> table = wl.load_table("champions", columns=["resource", "positions", "release_year"])
    >>> table.attrs["kinds"]
    {'resource': 'single', 'positions': 'set', 'release_year': 'number'}
    >>> table.loc["Akali", "positions"]
    ('Middle', 'Top')
    """
    reading = Reading(encoding, sheet, decimal)
    is_named = isinstance(source, str) and source in TABLES
    is_file = isinstance(source, str | os.PathLike) and not is_named
    if not isinstance(kinds, Mapping | None):
        raise LabError("kinds must map columns to kinds, as in {'year': 'number'}.")
    with _naming(source):
        if isinstance(source, pd.DataFrame):
            raw = source
        elif isinstance(source, str | os.PathLike):
            path = dataset_path(str(source)) if is_named else _existing(source, TABLES)
            raw = read_table(path, header, reading)
        else:
            raw = from_records(_listed(source))
        table = as_attributes(raw, columns, kinds or {}, name, reading)
    table.attrs["notices"] = (*raw.attrs.get("notices", ()), *reading.notices)
    announce(reading.notices)
    if is_file:
        shown = ", ".join(f"{label} ({kind})" for label, kind in table.attrs["kinds"].items())
        announce([f"Read {len(table):,} rows of {shown}. columns= and kinds= change that."])
    return table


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
        raise LabError(f"No dataset is called {name!r}; choose from {[*BUNDLED, *DOWNLOADS]}.")
    download = DOWNLOADS[name]
    folder = os.environ.get("WORDLE_LAB_DATA")
    if folder and (path := Path(folder).expanduser() / download.file).is_file():
        if not _is_intact(path, download):
            raise LabError(f"{path} fails its checksum; remove it, or save {download.url} over it.")
        return path
    path = _cache_folder() / download.file
    if path.is_file() and _is_intact(path, download):
        return path
    by_hand = f"save {download.url} as {download.file} in the folder that WORDLE_LAB_DATA names"
    if os.environ.get("WORDLE_LAB_OFFLINE", "") not in ("", "0"):
        state = "fails its checksum" if path.is_file() else "is not downloaded"
        raise LabError(f"{name!r} {state}, and WORDLE_LAB_OFFLINE is set. Unset it, or {by_hand}.")
    try:
        write_whole(path, _fetch(download))
    except LabError as error:
        raise LabError(f"Cannot download {name!r}. {error} Try again, or {by_hand}.") from error
    return path


def is_available(name: str) -> bool:
    """Whether a dataset is here and intact or, unless WORDLE_LAB_OFFLINE is set, can be fetched.

    >>> is_available("original")
    True
    """
    try:
        return dataset_path(name).exists()
    except LabError:
        return False


def _entries(
    source: Any, column: str | int | None, weights: bool | str, reading: Reading
) -> Entries:
    """A source's entries as it spells them, and their counts if it has any."""
    if isinstance(source, str | os.PathLike) and source not in WORD_LISTS:
        return read_words(_existing(source, WORD_LISTS), column, weights, reading)
    if isinstance(source, pd.DataFrame):
        table = source if pd.api.types.is_numeric_dtype(source.index) else source.reset_index()
        columns = {str(label): cells.tolist() for label, cells in table.items()}
        return pick_columns(columns, column, weights, reading)
    if column is not None or isinstance(weights, str):
        raise LabError("These words have no columns; leave out column=, and use weights=True.")
    if isinstance(source, str):
        path = dataset_path(source)
        paths = [path / file for file in NLTK_FILES] if source == "nltk" else [path]
        return " ".join(path.read_text("utf-8") for path in paths).split(), None
    if _is_weights(source):
        pairs = _listed(source.items())
        return [as_text(word) for word, _ in pairs], [count for _, count in pairs]
    entries = _listed(source)
    if set(map(type, entries)) <= {str}:
        return entries, None
    for entry in entries:
        if isinstance(entry, bytes) or not pd.api.types.is_scalar(entry):
            raise LabError(f"{entry!r} is not a word; give strings, or a dict of weights.")
        if not isinstance(entry, str) and pd.isna(entry):
            raise LabError(
                "An entry is missing. pandas reads words such as null and none as missing: "
                "pass it keep_default_na=False, or give the file's path."
            )
    return list(map(as_text, entries)), None


def _is_weights(source: object) -> bool:
    if isinstance(source, pd.Series):  # a Series of words has a numeric index
        return not pd.api.types.is_numeric_dtype(source.index)
    return isinstance(source, Mapping)


def _listed(source: Any) -> list[Any]:
    if not isinstance(source, Iterable):
        raise LabError(f"Cannot load {source!r}; give a dataset name, a path or a list.")
    items = list(islice(source, MAX_ENTRIES + 1))
    check_size(n_entries=len(items))
    return items


def _existing(path: PathLike, datasets: tuple[str, ...]) -> PathLike:
    if not os.path.exists(os.path.expanduser(path)):  # noqa: PTH110, PTH111 (these never raise)
        raise LabError(f"There is no such file. Give a path, or one of {', '.join(datasets)}.")
    return path


@contextlib.contextmanager
def _naming(source: object) -> Iterator[None]:
    """Start any error about a file with the file's name."""
    try:
        yield
    except LabError as error:
        if not isinstance(source, str | os.PathLike) or source in DOWNLOADS:
            raise
        raise LabError(f"{os.fspath(source)[:300]}: {error}") from None


def _cache_folder() -> Path:
    import pooch

    return Path(pooch.os_cache("wordle-lab"))


def _is_intact(path: Path, download: Download) -> bool:
    return hashlib.sha256(read_bytes(path)).hexdigest() == download.sha256


def _fetch(download: Download) -> bytes:
    """A download's verified content. On a thread, as no socket timeout covers a name look-up."""
    import pooch

    outcome: queue.Queue[bytes | str] = queue.Queue()

    def fetch() -> None:
        try:
            with tempfile.TemporaryDirectory() as folder:
                files = pooch.Pooch(
                    folder, "", {download.file: download.sha256}, {download.file: download.url}
                )
                downloader = pooch.HTTPDownloader(timeout=DOWNLOAD_SECONDS)
                outcome.put(Path(files.fetch(download.file, downloader=downloader)).read_bytes())
        except OSError as error:  # requests' errors are of this kind
            outcome.put(f"The server is out of reach, or refused ({type(error).__name__}).")
        except ValueError:
            outcome.put("What arrived is corrupt: it fails its checksum.")

    pooch.get_logger().setLevel("WARNING")
    threading.Thread(target=fetch, daemon=True).start()
    try:
        content = outcome.get(timeout=DOWNLOAD_SECONDS)
    except queue.Empty:
        content = f"It did not arrive within {DOWNLOAD_SECONDS:g} seconds."
    if isinstance(content, str):
        raise LabError(content)
    return content
