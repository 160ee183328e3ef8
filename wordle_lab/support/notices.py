"""Notices and progress bars, which go to stderr."""

import sys
from typing import Any

from tqdm import tqdm

from .settings import is_quiet


def announce(message: str) -> None:
    """Give the user a notice, on stderr."""
    if not is_quiet():
        print(message, file=sys.stderr)


def progress(label: str | None, total: int) -> "tqdm[Any]":
    """A bar that appears only once the work has lasted two seconds.

    Its pace is the average since the start. A smoothed one would count only the time since the last
    update, and those come ten times a second even while no job ends.
    """
    hidden = label is None or is_quiet()
    return tqdm(desc=label, total=total, delay=2, miniters=0, smoothing=0, disable=hidden)
