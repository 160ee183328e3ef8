"""Any game, from a function that gives its feedback."""

from collections.abc import Callable, Hashable, Iterable
from numbers import Number
from typing import Any

import numpy as np

from ..errors import LabError
from ..support import Array
from .base import Rules, alphabetical

FeedbackFunction = Callable[[Any, Any], Hashable]


class CustomRules(Rules):
    """The rules of `custom_game`, which explains `answers`, `feedback` and `guesses`."""

    title = "Custom game"
    cells_at_once = 2**8

    def __init__(
        self, answers: Iterable[object], feedback: FeedbackFunction, guesses: Iterable[object]
    ) -> None:
        lists = (isinstance(x, Iterable) and not isinstance(x, str) for x in (answers, guesses))
        if not all(lists) or not callable(feedback):
            raise LabError("custom_game takes a list of answers, then a function of two names.")
        answers = list(answers)
        if not answers:
            raise LabError("The list of answers is empty; give at least one.")
        self.items: dict[str, Any] = {}
        for item in [*guesses, *answers]:
            other = self.items.get(str(item), item)
            if other is not item and not np.all(other == item):
                raise LabError(
                    f"Two different items, {other!r} and {item!r}, are both named {str(item)!r}. "
                    "An item's name is its str(), so give each a different one."
                )
            self.items[str(item)] = item
        super().__init__(alphabetical(self.items), set(map(str, answers)))
        self.function = feedback

    def feedback(self, guess: str, answer: str) -> Hashable:
        return self._checked(guess, answer, self.function(self.items[guess], self.items[answer]))

    def coder(self, targets: Array) -> Callable[[Array], Array]:
        items = [self.items[self.names[target]] for target in targets]

        def row_of(guess: int) -> Array:
            name = self.names[guess]
            item = self.items[name]
            results = [self.function(item, target) for target in items]
            labels: dict[Hashable, int] = {}
            try:
                row = [labels.setdefault(result, len(labels) + 1) for result in results]
            except TypeError as error:
                raise LabError(f"Feedback must be hashable, such as a tuple: {error}.") from error
            codes = np.where(targets == guess, 0, row).astype(np.min_scalar_type(len(targets)))
            for i in np.unique(codes, return_index=True)[1].tolist():
                self._checked(name, self.names[targets[i]], results[i])
            return codes

        return lambda guesses: np.array([row_of(guess) for guess in guesses])

    def _checked(self, guess: str, answer: str, result: Hashable) -> Hashable:
        """Refuse feedback that equals nothing, since it would seem to tell every answer apart."""
        pair = self.items[guess], self.items[answer]
        if guess == answer or _is_plain(result) or np.all(self.function(*pair) == result):
            return result
        raise LabError(
            f"The feedback for {guess!r} against {answer!r} is {result!r}, which is not equal "
            "to itself when asked for again. Wrap a generator in tuple(), and use None for NaN."
        )


def _is_plain(result: object) -> bool:
    """Whether this is text, None, a number other than NaN, or a tuple of those."""
    if isinstance(result, tuple):
        return all(map(_is_plain, result))
    return isinstance(result, str | Number | np.bool | None) and bool(result == result)
