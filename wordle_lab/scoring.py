"""Feedback: for one pair of words, as people type it, and compiled for all pairs."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from .errors import LabError
from .runtime import Array, kernel
from .words import normalise

GREEN, YELLOW, GREY, HIGHER, LOWER = "+/-><"
EMOJI = {GREEN: "🟩", YELLOW: "🟨", GREY: "⬜", HIGHER: "⬆️", LOWER: "⬇️"}
WORD_SPELLINGS = {GREEN: "+g2🟩🟧", YELLOW: "/y1🟨🟦", GREY: "-b0⬛⬜"}
# LoLdle shares a partial match as orange, which in Wordle's high contrast is green.
TABLE_SPELLINGS = {
    GREEN: "+g2🟩",
    YELLOW: "/y1🟨🟧",
    GREY: "-br0⬛⬜🟥",
    HIGHER: ">↑⬆🔼",
    LOWER: "<↓⬇🔽",
}


@dataclass(frozen=True, order=True)
class Feedback:
    """The colours that one guess got: `+` green, `/` yellow, `-` grey.

    In a table's number columns `>` says that the answer's is higher, and `<` lower.

    >>> feedback = wl.score("trace", "creep")
    >>> str(feedback), feedback.emoji
    ('-+-//', '⬜🟩⬜🟨🟨')
    """

    marks: str
    guess: str = field(default="", compare=False)
    wrong_name: bool = False  # all green, yet the answer is another row of the table

    @property
    def emoji(self) -> str:
        return "".join(EMOJI[mark] for mark in self.marks)

    def __str__(self) -> str:
        return self.marks

    def __repr__(self) -> str:
        return f"{self.emoji} {self.guess}{' (wrong name)' * self.wrong_name}".strip()


def score(guess: str, answer: str) -> Feedback:
    """Wordle's colours: greens first, then yellows from the left while the letter lasts.

    >>> wl.score("geese", "those")
    ⬜⬜⬜🟩🟩 GEESE
    """
    guess, answer = same_length(guess, answer)
    unmatched = Counter(a for g, a in zip(guess, answer, strict=True) if g != a)
    marks = ""
    for letter, wanted in zip(guess, answer, strict=True):
        if letter == wanted:
            marks += GREEN
        elif unmatched[letter]:
            marks += YELLOW
            unmatched[letter] -= 1
        else:
            marks += GREY
    return Feedback(marks, shout(guess))


def same_length(guess: str, answer: str) -> tuple[str, str]:
    """Two words in standard form, if they can be compared."""
    if not (isinstance(guess, str) and isinstance(answer, str)):
        raise LabError(f"Words are text, but got {guess!r} and {answer!r}.")
    guess, answer = normalise(guess), normalise(answer)
    if len(guess) != len(answer):
        raise LabError(
            f"{guess!r} has {len(guess)} letters and {answer!r} has {len(answer)}; "
            "give words of one length."
        )
    return guess, answer


def shout(word: str) -> str:
    """Capitals that keep one letter a tile: ß does not become SS."""
    return "".join(letter.upper() if len(letter.upper()) == 1 else letter for letter in word)


def parse_marks(feedback: object, length: int, spellings: dict[str, str]) -> str:
    """The marks that typed or pasted feedback stands for."""
    meaning = {symbol: mark for mark, symbols in spellings.items() for symbol in symbols}
    text = "".join(map(str, feedback)) if isinstance(feedback, list | tuple) else str(feedback)
    symbols = "".join(text.replace("\ufe0f", "").lower().split())
    if unknown := [symbol for symbol in symbols if symbol not in meaning]:
        legend = ", ".join(" or ".join(symbols[:4]) for symbols in spellings.values())
        raise LabError(f"{unknown[0]!r} in the feedback {text!r} is not a colour. Use {legend}.")
    if len(symbols) != length:
        raise LabError(f"The feedback {text!r} has {len(symbols)} marks; give {length}.")
    return "".join(meaning[symbol] for symbol in symbols)


class Spelling(NamedTuple):
    """Words as columns of small numbers, so that one loop can run across many words."""

    letters: Array  # [position, word]
    counts: Array  # [letter, word]

    def take(self, words: Array) -> "Spelling":
        return Spelling(self.letters.take(words, axis=1), self.counts.take(words, axis=1))


def spell(words: Sequence[str]) -> Spelling:
    points = np.frombuffer("".join(words).encode("utf-32-le"), np.uint32).reshape(len(words), -1)
    used = np.bincount(points.ravel()) > 0
    size = int(used.sum())
    letters = (used.cumsum() - 1).astype(np.min_scalar_type(size))[points.T].copy(order="C")
    counts = np.zeros((size, len(words)), np.uint8)
    for column in letters:
        counts[column, np.arange(len(words))] += 1
    return Spelling(letters, counts)


@kernel
def score_all(guesses: Array, answers: Spelling, needed: Array, codes: Array) -> None:
    """Fill codes[guess, answer] with feedback in base 3. `needed` is a scratch row."""
    length, n = answers.letters.shape
    code = codes.dtype.type
    for g in range(len(codes)):
        row = codes[g]
        row[:] = 0
        for i in range(length):
            letter = guesses[i, g]
            column, copies = answers.letters[i], answers.counts[letter]
            # This copy of the letter is yellow if the answer has more copies than are claimed
            # by the guess's earlier copies and by its later green ones.
            earlier = 0
            for j in range(i):
                earlier += int(guesses[j, g] == letter)
            needed[:] = earlier
            for j in range(i + 1, length):
                if guesses[j, g] == letter:
                    later = answers.letters[j]
                    for a in range(n):
                        needed[a] += later[a] == letter
            yellow, green = code(3**i), code(2 * 3**i)
            for a in range(n):
                elsewhere = yellow if copies[a] > needed[a] else code(0)
                row[a] += green if column[a] == letter else elsewhere
