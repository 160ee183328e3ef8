"""What can go wrong, and how a message names the option that would put it right."""

import os
import shlex
from collections.abc import Callable, Mapping
from numbers import Integral
from typing import Any, TypeVar

Result = TypeVar("Result")


class LabError(ValueError):
    """Bad input. The message says what was wrong and what to do.

    >>> wl.score("cat", "horse")
    Traceback (most recent call last):
    wordle_lab.errors.LabError: 'cat' has 3 letters and 'horse' has 5; give words of one length.
    """


class NoAnswerFits(LabError):
    """The clues could all be true, but of no listed answer.

    The `message` names the rows, and `fitting` has the allowed guesses that fit them.

    >>> try:
    ...     wl.wordle_game().after("salet", "-/---").after("round", "-//+-")
    ... except wl.NoAnswerFits as error:
    ...     "guano" in error.fitting
    True
    """

    def __init__(self, message: str, fitting: tuple[str, ...] = ()) -> None:
        super().__init__(message)
        self.fitting = fitting


class Unwinnable(LabError):
    """Proven: no strategy wins every game within the limit.

    >>> wl.optimal_strategy(wl.wordle_game(["bumpy", "dumpy", "jumpy"]), max_guesses=2)
    Traceback (most recent call last):
    wordle_lab.errors.Unwinnable: No strategy wins every game within 2 guesses; allow more.
    """


class Undecided(LabError):
    """The time limit came before a proof either way.

    >>> wl.optimal_strategy(wl.wordle_game(), time_limit=0.01)
    Traceback (most recent call last):
    wordle_lab.errors.Undecided: No proof within 0.01 seconds; try time_limit=60.
    """


def or_status(search: Callable[[], Result]) -> Result | str:
    """What a search returns, or else the word for why not: "undecided" or "unwinnable".

    >>> or_status(lambda: wl.optimal_strategy(wl.wordle_game(["aa", "ab"]), max_guesses=1))
    'unwinnable'
    """
    try:
        return search()
    except Undecided:
        return "undecided"
    except Unwinnable:
        return "unwinnable"


FLAGS = "WORDLE_LAB_FLAGS"  # set in the environment by the command, and in the notebooks it runs


def option(name: str, value: Any = ...) -> str:
    """An argument, with its value if one is given; while the command runs, the flag for it.

    >>> option("columns"), option("columns", ["role", "team"])
    ('columns=', "columns=['role', 'team']")
    >>> getfixture("monkeypatch").setenv(FLAGS, "1")
    >>> option("columns", ["role", "team"]), option("header", False), option("same", {"é": "e"})
    ('--columns role team', '--no-header', "--same 'é=e'")
    >>> option("paired", [("a", "b")]), option("order", {"rank": ["low", "high"]})
    ('--paired a,b', '--order rank=low,high')
    """
    if os.environ.get(FLAGS) != "1":
        return f"{name}=" if value is ... else f"{name}={value!r}"
    flag = name.replace("_", "-")
    if value is ... or isinstance(value, bool):
        return f"--{flag}" if value else f"--no-{flag}"
    if isinstance(value, Mapping):
        value = [f"{key}={_with_commas(item)}" for key, item in value.items()]
    values = value if isinstance(value, list | tuple) else [value]
    return shlex.join([f"--{flag}", *map(_with_commas, values)])


def check_whole(name: str, value: int, least: int = 1) -> int:
    """The `value` of the option `name`, if it is a whole number from `least`."""
    if isinstance(value, bool) or not isinstance(value, Integral) or value < least:
        raise LabError(f"{option(name, value)} will not do; give a whole number from {least}.")
    return int(value)


def _with_commas(value: object) -> str:
    return ",".join(map(str, value)) if isinstance(value, list | tuple) else str(value)
