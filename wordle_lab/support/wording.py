"""Small things that sentences need."""

from collections.abc import Iterable


def count(n: int, noun: str) -> str:
    """A number and its noun.

    >>> count(1, "guess"), count(7920, "guess")
    ('1 guess', '7,920 guesses')
    """
    if n != 1:
        noun += "es" if noun.endswith("s") else "s"
    return f"{n:,} {noun}"


def listed(items: Iterable[object], most: int = 10) -> str:
    """The first few of some items, so that a message fits on a screen.

    >>> listed("abcde", 2), listed("ab", 2)
    ('a, b and 3 more', 'a, b')
    """
    items = list(items)
    shown = ", ".join(map(str, items[:most]))
    return f"{shown} and {len(items) - most:,} more" if len(items) > most else shown
