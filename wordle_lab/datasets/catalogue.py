"""The datasets that have names, and how to get their files.

`downloads.csv` lists the files that belong to other people. Each is looked for in WORDLE_LAB_DATA,
then in the cache, and is otherwise fetched.
"""

import csv
import hashlib
import os
import warnings
from pathlib import Path

from ..errors import LabError
from ..readers.grid import read_bytes
from ..support.notices import announce

SILENCE_SECONDS = 10.0  # a download may take as long as it needs while bytes keep coming

_PACKAGE = Path(__file__).resolve().parent.parent
_INSTALLED = _PACKAGE / "bundled" / "data"
DATA = _INSTALLED if _INSTALLED.is_dir() else _PACKAGE.parent / "data"

_, *_ROWS = csv.reader(Path(__file__).with_name("downloads.csv").read_text("utf-8").splitlines())
DOWNLOADS = {name: (file, url, sha256) for name, file, url, sha256 in _ROWS}
_PLAIN_LISTS = ("original", "original-guesses", "nyt", "nyt-guesses", "wordlebot")
BUNDLED = {name: f"{name}.txt" for name in _PLAIN_LISTS}
BUNDLED |= {"nltk": "nltk", "champions": "champions.csv"}
TABLES = ("champions", "loldle", "loldle-revised")
WORD_LISTS = (*_PLAIN_LISTS, "nltk", "tares")
COMPANIONS = {"original": "original-guesses", "nyt": "nyt-guesses", "wordlebot": "nyt-guesses"}


def dataset_path(name: str) -> Path:
    """The file of the dataset `name`: bundled, in WORDLE_LAB_DATA, cached, or else downloaded.

    >>> dataset_path("original").name
    'original.txt'
    """
    if name in BUNDLED:
        return DATA / BUNDLED[name]
    if name not in DOWNLOADS:
        raise LabError(f"No dataset is called {name!r}; choose from {[*BUNDLED, *DOWNLOADS]}.")
    return _obtain(name, *DOWNLOADS[name])


def is_available(name: str) -> bool:
    """Whether the dataset `name` is here and intact, or can be downloaded now.

    >>> is_available("original")
    True
    """
    try:
        return dataset_path(name).exists()
    except LabError:
        return False


def listed_entries(name: str) -> list[str]:
    """A word list's entries, as its files spell them."""
    return _text_of(name).split()


def nltk_entries() -> list[str]:
    """Every entry of NLTK's `words` corpus as NLTK reads it, with its capitals and repeats.

    >>> len(nltk_entries())
    236736
    """
    import nltk

    # Its corpus reader does just this, but refuses a folder that is shared or linked.
    return list(nltk.line_tokenize(_text_of("nltk")))


def _text_of(name: str) -> str:
    path = dataset_path(name)
    paths = [path / "en", path / "en-basic"] if name == "nltk" else [path]
    return "\n".join(path.read_text("utf-8") for path in paths)


def _obtain(name: str, file: str, url: str, sha256: str) -> Path:
    """A copy that matches its checksum."""
    folder = os.environ.get("WORDLE_LAB_DATA")
    if folder and (path := Path(folder).expanduser() / file).is_file():
        if hashlib.sha256(read_bytes(path)).hexdigest() != sha256:
            raise LabError(f"{path} fails its checksum; remove it, or save {url} over it.")
        return path
    with warnings.catch_warnings(action="ignore"):  # requests before 2.33 grumbles at chardet 7
        import pooch

    path = Path(pooch.os_cache("wordle-lab")) / file
    if path.is_file() and pooch.file_hash(str(path)) == sha256:
        return path
    by_hand = f"save {url} as {file} in the folder that WORDLE_LAB_DATA names"
    if os.environ.get("WORDLE_LAB_OFFLINE", "") not in ("", "0"):
        state = "fails its checksum" if path.is_file() else "is not downloaded"
        raise LabError(f"{name!r} {state}, and WORDLE_LAB_OFFLINE is set. Unset it, or {by_hand}.")
    announce(f"Downloading {name!r}.")
    pooch.get_logger().setLevel("WARNING")
    downloader = pooch.HTTPDownloader(timeout=SILENCE_SECONDS)
    try:
        # It is what `pooch.retrieve` does, with two more tries.
        cache = pooch.Pooch(path.parent, "", {file: sha256}, {file: url}, retry_if_failed=2)
        return Path(cache.fetch(file, downloader=downloader))
    except ValueError:
        cause = "what arrived is corrupt, and fails its checksum"
    except OSError as error:  # requests' errors are of this kind
        cause = error.strerror or f"the connection failed ({type(error).__name__})"
        if (reply := getattr(error, "response", None)) is not None:
            cause = f"the server answered {reply.status_code} {reply.reason}"
    raise LabError(f"Cannot download {name!r}: {cause}. Try again later, or {by_hand}.")
