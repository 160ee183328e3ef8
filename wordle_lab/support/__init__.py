"""Plumbing that knows nothing of games: wording, notices, settings, files and threads."""

from typing import Any, TypeVar

from numpy.typing import NDArray

Array = NDArray[Any]
Item = TypeVar("Item")
Result = TypeVar("Result")
