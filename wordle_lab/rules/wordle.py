"""Wordle, in any alphabet, and its hard mode."""

import unicodedata
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache

import numpy as np

from ..errors import LabError
from ..scoring import GREEN, GREY, YELLOW, Feedback, colour, parse_marks, shout
from ..support import Array
from ..support.wording import count
from ..tiles import Tiling
from ..words import Words
from .base import Clue, Rules, fingerprint
from .spelling import Spelling, colours, spell

FEW = 25  # answers, which plain Python colours sooner than NumPy does
MOST_KEPT = 2**26  # cells
DIGITS = str.maketrans(GREY + YELLOW + GREEN, "012")


class WordRules(Rules):
    """Wordle's rules, for a list of `answers` and a list of further `guesses`."""

    title = "Wordle"
    spells_names = True
    modes = ("normal", "hard", "consistent")
    strict_mode = "hard"
    tiling: Tiling
    spelling: Spelling

    def __init__(self, answers: Words, guesses: Words) -> None:
        unlisted = set(answers).difference(guesses)
        super().__init__(sorted([*guesses, *unlisted]), answers)
        self.length, self.tiling = answers.length, answers.tiling
        self.most_outcomes = 3**self.length
        self.headings = tuple(f"letter {place}" for place in range(1, self.length + 1))
        self.marks = (GREY + YELLOW + GREEN,) * self.length
        middle = self.names[len(self.names) // 2]  # a stray Latin word would sort to one end
        self.right_to_left = any(unicodedata.bidirectional(c) in ("R", "AL") for c in middle)
        self.spelling = spell(self.names, self.tiling)
        self._rows: dict[str, Array] = {}
        if answers.weights is not None:
            self.weights = answers.weights.reindex(self.names, fill_value=0).to_numpy(float)

    def feedback(self, guess: str, answer: str) -> Feedback:
        return Feedback(colour(self.tiling.split(guess), self.tiling.split(answer)), shout(guess))

    def coder(self, targets: Array) -> Callable[[Array], Array]:
        return lambda guesses: np.array([self.row(self.names[g], targets) for g in guesses])

    def row(self, guess: str, targets: Array) -> Array:
        """Players come back to the same guesses, so a long row is worked out whole, and kept."""
        if (row := self._rows.get(guess)) is None:
            if len(targets) < FEW:
                tiles, answers = self.tiling.split(guess), self.names_of(targets)
                return np.array([_number(colour(tiles, self.tiling.split(a))) for a in answers])
            if len(self._rows) * len(self.names) > MOST_KEPT:
                self._rows.clear()
            letters = self.spelling.letters[:, self.index[guess]].tolist()
            row = self._rows[guess] = colours(letters, self.spelling)
        return row.take(targets)

    def parse(self, guess: str, feedback: object) -> Feedback:
        if isinstance(feedback, Feedback) and feedback.guess == shout(guess):
            return feedback
        return Feedback(parse_marks(feedback, self.length, self.spellings), shout(guess))

    def fits(self, clue: Clue, targets: Array) -> Array:
        return np.equal(self.row(clue.guess, targets), _number(str(clue.feedback)))

    def possible(self, clues: Sequence[Clue]) -> bool:
        """Build one string that should fit the clues, and see whether it does.

        Green letters keep their places. Each yellow letter needs a place where it was never
        guessed, which is bipartite matching: `seat` moves earlier letters aside to make room. The
        remaining places get a blank, which matches no letter.
        """
        rows = [(self.tiling.split(guess), str(feedback)) for guess, feedback in clues]
        seats = {i: letter for row in rows for i, letter in _greens(*row).items()}
        greens = set(seats)

        def seat(letter: str, tried: set[int]) -> bool:
            for i in range(self.length):
                if i not in tried and all(letters[i] != letter for letters, _ in rows):
                    tried.add(i)
                    if i not in seats or seat(seats[i], tried):
                        seats[i] = letter
                        return True
            return False

        revealed: Counter[str] = Counter()
        for row in rows:
            revealed |= _revealed(*row)
        for letter in (revealed - Counter(seats.values())).elements():
            seat(letter, set(greens))
        witness = [seats.get(i, "") for i in range(self.length)]
        return all(colour(letters, witness) == marks for letters, marks in rows)

    def hints(self, clue: Clue) -> Iterator[tuple[str, Array]]:
        """Greens stay in place, and a letter is used as often as it was green or yellow."""
        row = self.tiling.split(clue.guess), str(clue.feedback)
        number = dict(zip(row[0], self.spelling.letters[:, self.index[clue.guess]], strict=True))
        for i, letter in _greens(*row).items():
            holders = self.spelling.letters[i] == number[letter]
            yield f"{shout(letter)} must stay in position {i + 1}", holders
        for letter, copies in _revealed(*row).items():
            holders = self.spelling.copies(number[letter]) >= copies
            times = f" {copies} times" if copies > 1 else ""
            yield f"it must contain {shout(letter)}{times}", holders

    def facts(self, guesses: Array, answers: Array) -> Iterator[Array]:
        """Facts such as "R is second" and "there are two Es"."""
        theirs, ours = self.spelling.take(guesses), self.spelling.take(answers)
        for column, used in zip(theirs.letters, ours.letters, strict=True):
            yield from (column == letter for letter in np.unique(used))
        for letter in np.unique(ours.letters):
            yield from (theirs.copies(letter) > k for k in range(ours.copies(letter).max()))

    def traps(self, answers: Array) -> Array:
        """Words that differ in one place, such as _IGHT."""
        letters = self.spelling.letters[:, answers]
        families = np.empty((len(answers), self.length), np.uint32)
        for i in range(self.length):
            rest = np.delete(letters, i, axis=0)
            order = np.lexsort(rest)
            changes = np.diff(rest[:, order], prepend=0).any(axis=0)
            families[order, i] = changes.cumsum() * self.length + i
        return families

    def admit(self, answer: str) -> "WordRules":
        """Any word of the right length will do. It weighs as much as the rarest answer."""
        answer = self._of_right_length(answer)
        answers, weights = self.names_of(self.answers), None
        if self.weights is not None:
            weights = dict(zip(answers, self.weights[self.answers], strict=True))
            weights[answer] = weights.get(answer) or self.weights[self.weights > 0].min()
        guesses = Words(self.names, tiling=self.tiling)
        return WordRules(Words([*answers, answer], weights, tiling=self.tiling), guesses)

    def fingerprints(self) -> dict[str, str]:
        if self.tiling.tiles is None:
            return {}
        return {"tiles_sha256": fingerprint(" ".join(self.tiling.split(w)) for w in self.names)}

    def label(self, name: str) -> str:
        return shout(name)

    def faces(self, name: str) -> list[str]:
        return [shout(tile) for tile in self.tiling.split(name)]

    def normalise(self, name: str) -> str:
        return self.tiling.normalise(name)

    def find(self, name: object) -> str:
        if isinstance(name, str):
            if name in self.index:
                return name
            self._of_right_length(name)
        return super().find(name)

    def _of_right_length(self, text: str) -> str:
        word = self.normalise(text)
        if (length := len(self.tiling.split(word))) != self.length:
            letters = count(length, "letter")
            raise LabError(f"{text!r} has {letters}; this game's words have {self.length}.")
        return word


@lru_cache(maxsize=3**7)
def _number(marks: str) -> int:
    """Feedback as `colours` gives it."""
    return int(marks.translate(DIGITS)[::-1], 3)


def _greens(letters: Sequence[str], marks: str) -> dict[int, str]:
    return {i: letters[i] for i, mark in enumerate(marks) if mark == GREEN}


def _revealed(letters: Sequence[str], marks: str) -> Counter[str]:
    return Counter(letters[i] for i, mark in enumerate(marks) if mark != GREY)
