"""The settings that come from the environment."""

import os

from ..errors import LabError


def _setting(name: str, default: int) -> int:
    text = os.environ.get(name) or str(default)
    if not text.isdecimal() or int(text) < 1:
        raise LabError(f"{name} is {text!r}; set it to a positive whole number.")
    return int(text)


def thread_count() -> int:
    """WORDLE_LAB_THREADS, or else every core this process may use."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return _setting("WORDLE_LAB_THREADS", cores or 1)


def memory_cap() -> int:
    """Bytes allowed for a game's table and the search's memory, from WORDLE_LAB_MEMORY_MB."""
    return _setting("WORDLE_LAB_MEMORY_MB", 1500) * 10**6


def check_room(what: str, needed: int) -> None:
    """Refuse work that needs more bytes than the cap."""
    if needed > memory_cap():
        raise LabError(
            f"{what} needs {needed / 1e6:,.0f} MB, over the cap of {memory_cap() / 1e6:,.0f} MB. "
            "Raise WORDLE_LAB_MEMORY_MB, or use fewer words."
        )


def is_quiet() -> bool:
    """Whether WORDLE_LAB_QUIET asks for no notices and no progress bars."""
    return os.environ.get("WORDLE_LAB_QUIET") == "1"
