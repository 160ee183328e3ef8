"""Wordle, in any alphabet, and its hard mode."""

from collections import Counter
from collections.abc import Callable, Sequence

import numpy as np

from ..errors import LabError
from ..runtime import Array
from ..scoring import (
    GREEN,
    GREY,
    WORD_SPELLINGS,
    YELLOW,
    Feedback,
    parse_marks,
    score,
    score_all,
    shout,
    spell,
)
from ..words import Words, normalise
from .base import Clue, Rules


class WordRules(Rules):
    title = "Wordle"

    def __init__(self, answers: Words, guesses: Words) -> None:
        unlisted = set(answers).difference(guesses)
        super().__init__(sorted([*guesses, *unlisted]), answers)
        self.length = answers.length
        self.spelling = spell(self.names)
        if answers.weights is not None:
            self.weights = answers.weights.reindex(self.names, fill_value=0).to_numpy(float)

    def feedback(self, guess: str, answer: str) -> Feedback:
        return score(guess, answer)

    def coder(self, targets: Array) -> Callable[[Array], Array]:
        spelling = self.spelling.take(targets)

        def codes(guesses: Array) -> Array:
            table = np.empty((len(guesses), len(targets)), np.min_scalar_type(3**self.length))
            scratch = np.empty(len(targets), np.uint8)
            score_all(self.spelling.letters.take(guesses, axis=1), spelling, scratch, table)
            return table

        return codes

    def normalise(self, name: str) -> str:
        return normalise(name)

    def show(self, clue: Clue) -> str:
        return repr(clue.feedback)

    def parse(self, guess: str, feedback: object) -> Feedback:
        parsed = Feedback(parse_marks(feedback, self.length, WORD_SPELLINGS), shout(guess))
        if not self.possible([Clue(guess, parsed)]):
            raise LabError(
                f"{parsed.guess} {parsed} cannot occur: no string of letters gives those colours. "
                "Check the row."
            )
        return parsed

    def fits(self, clue: Clue, targets: Array) -> Array:
        digits = [(GREY + YELLOW + GREEN).index(mark) for mark in str(clue.feedback)]
        row: Array = self.coder(targets)(np.array([self.index[clue.guess]]))[0]
        return np.equal(row, sum(digit * 3**i for i, digit in enumerate(digits)))

    def possible(self, clues: Sequence[Clue]) -> bool:
        """Seat the revealed letters, fill the rest with blanks, and see if that fits."""
        seats = {i: letter for clue in clues for i, letter in _greens(clue).items()}
        greens = set(seats)

        def seat(letter: str, tried: set[int]) -> bool:
            for i in range(self.length):
                if i not in tried and all(clue.guess[i] != letter for clue in clues):
                    tried.add(i)
                    if i not in seats or seat(seats[i], tried):
                        seats[i] = letter
                        return True
            return False

        revealed: Counter[str] = Counter()
        for clue in clues:
            revealed |= _revealed(clue)
        for letter in (revealed - Counter(seats.values())).elements():
            seat(letter, set(greens))
        witness = "".join(seats.get(i, "\0") for i in range(self.length))
        return all(score(clue.guess, witness) == clue.feedback for clue in clues)

    def traps(self, answers: Array) -> Array:
        """Words that differ in one position, such as _IGHT."""
        letters = self.spelling.letters[:, answers]
        families = np.empty((len(answers), self.length), np.uint32)
        for i in range(self.length):
            rest = np.delete(letters, i, axis=0)
            order = np.lexsort(rest)
            changes = np.diff(rest[:, order], prepend=0).any(axis=0)
            families[order, i] = changes.cumsum() * self.length + i
        return families

    def keeps_hints(self, clue: Clue, guesses: Array) -> Array:
        """Which guesses hard mode allows after this clue."""
        letters, counts = self.spelling
        number = dict(zip(clue.guess, letters[:, self.index[clue.guess]], strict=True))
        allowed = np.ones(len(guesses), bool)
        for i, letter in _greens(clue).items():
            allowed &= letters[i, guesses] == number[letter]
        for letter, copies in _revealed(clue).items():
            allowed &= counts[number[letter], guesses] >= copies
        return allowed

    def facts(self, guesses: Array) -> Array:
        """A table [fact, guess] of facts such as "R is second" and "there are two Es".

        A guess reveals just the facts that it shares with the answer, and hard mode allows just
        the guesses that have every fact revealed.
        """
        letters, counts = self.spelling.take(guesses)
        places = [column == letter for column in letters for letter in np.unique(column)]
        copies = [row > k for row in counts for k in range(row.max())]
        return np.array(places + copies)


def broken_hint(guess: str, clue: Clue) -> str | None:
    """What hard mode asks of this guess and does not get, if anything."""
    for i, letter in _greens(clue).items():
        if guess[i] != letter:
            return f"{shout(letter)} must stay in position {i + 1}"
    for letter, copies in _revealed(clue).items():
        if guess.count(letter) < copies:
            return f"it must contain {shout(letter)}" + f" {copies} times" * (copies > 1)
    return None


def _greens(clue: Clue) -> dict[int, str]:
    return {i: clue.guess[i] for i, mark in enumerate(str(clue.feedback)) if mark == GREEN}


def _revealed(clue: Clue) -> Counter[str]:
    return Counter(clue.guess[i] for i, mark in enumerate(str(clue.feedback)) if mark != GREY)
