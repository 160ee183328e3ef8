"""Checks that give a verdict in words, and never stop a notebook."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd


def agree(ours: object, package: object, tolerance: float = 1e-9) -> None:
    """Say that `ours`, from the page, agrees with the `package`'s value, or else show both.

    They may be numbers, text, or lists, dicts or Series of those, of which the first difference is
    shown. Numbers agree if they are within `tolerance` of each other.

    >>> agree([0.1 + 0.2, "salet"], [0.3, "salet"])
    The package agrees.
    >>> agree({"bat": 3, "cat": 4}, {"bat": 3, "cat": 5})
    The package differs at 'cat': this page has 4, and the package has 5.
    """
    difference = _difference(ours, package, tolerance)
    message = "The package differs{}: this page has {}, and the package has {}."
    print(message.format(*difference) if difference else "The package agrees.")


def mark(attempt: Callable[..., object], cases: Iterable[tuple[Sequence[object], object]]) -> None:
    """Give a verdict on a reader's `attempt` at an exercise, whatever it returns or raises.

    Each of the `cases` is a tuple of arguments, and the right result for them.

    >>> mark(lambda a, b: a / b, [((1, 3), 1 / 3)])
    That is right.
    >>> mark(lambda a, b: round(a / b, 2), [((1, 3), 1 / 3)])
    Not yet. Given 1, 3, it returns 0.33, and should return 0.3333333333. That is close: do not ...
    """
    for arguments, right in cases:
        given = f"Not yet. Given {', '.join(map(_brief, arguments))}, it"
        try:
            found = attempt(*arguments)
        except Exception as error:
            return print(f"{given} raises {type(error).__name__}: {error}")
        if found is None and right is not None:
            return print(f"{given} returns None. Does it lack a return?")
        if difference := _difference(found, right, 1e-9):
            hint = "" if _difference(found, right, 0.05) else " That is close: do not round."
            return print(given, "returns{} {}, and should return {}.".format(*difference) + hint)
    return print("That is right.")


def _difference(ours: Any, theirs: Any, tolerance: float) -> tuple[str, str, str] | None:
    """Where two values first differ, and what each has there."""
    if isinstance(ours, Real) and isinstance(theirs, Real):
        same = bool(np.isclose(float(ours), float(theirs), 0, tolerance, equal_nan=True))
    elif (left := _parts(ours)) and (right := _parts(theirs)):
        for key in left | right:
            if inner := _difference(left.get(key), right.get(key), tolerance):
                return f" at {key!r}{inner[0]}", inner[1], inner[2]
        return None
    else:
        same = _parts(ours) == _parts(theirs) and bool(np.all(ours == theirs))
    return None if same else ("", _brief(ours), _brief(theirs))


def _parts(value: Any) -> dict[Any, Any]:
    if isinstance(value, Mapping | pd.Series | pd.DataFrame):
        return dict(value.items())
    is_list = isinstance(value, Sequence | np.ndarray) and not isinstance(value, str)
    return dict(enumerate(value)) if is_list else {}


def _brief(value: object) -> str:
    text = f"{value:.10g}" if isinstance(value, Real) else "; ".join(repr(value).splitlines())
    return text if len(text) <= 120 else f"{text[:120]}..."
