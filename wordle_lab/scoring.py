"""Feedback for one pair of words, and feedback as people type it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from .errors import LabError
from .tiles import PLAIN, Tiling, tiling_of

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

    In a table's number columns `>` says that the answer's is higher, and `<` lower. Feedback
    equals its marks as a string, so either can look up an outcome of `game.split`.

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

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Feedback):
            return (self.marks, self.wrong_name) == (other.marks, other.wrong_name)
        return isinstance(other, str) and self.marks == other and not self.wrong_name

    def __hash__(self) -> int:
        return hash(self.marks)

    def __str__(self) -> str:
        return self.marks

    def __repr__(self) -> str:
        return f"{self.emoji} {self.guess}{' (wrong name)' * self.wrong_name}".strip()


def colour(guess: Sequence[str], answer: Sequence[str]) -> str:
    """Wordle's rule: greens first, then yellows from the left while the letter lasts."""
    unmatched = [a for g, a in zip(guess, answer, strict=True) if g != a]
    marks = ""
    for letter, wanted in zip(guess, answer, strict=True):
        if letter == wanted:
            marks += GREEN
        elif letter in unmatched:
            marks += YELLOW
            unmatched.remove(letter)
        else:
            marks += GREY
    return marks


def score(
    guess: str,
    answer: str,
    tiles: str | Iterable[str] | None = None,
    same: Mapping[str, str] | None = None,
) -> Feedback:
    """Wordle's colours for any two words; `tiles` and `same` are as in `load_words`.

    >>> wl.score("geese", "those")
    ⬜⬜⬜🟩🟩 GEESE
    """
    tiling = tiling_of(tiles, same)
    guess, answer = same_length(guess, answer, tiling)
    return Feedback(colour(tiling.split(guess), tiling.split(answer)), shout(guess))


def same_length(guess: str, answer: str, tiling: Tiling = PLAIN) -> tuple[str, str]:
    """Two words in standard form, if they can be compared."""
    if not (isinstance(guess, str) and isinstance(answer, str)):
        raise LabError(f"Words are text, but got {guess!r} and {answer!r}.")
    guess, answer = tiling.normalise(guess), tiling.normalise(answer)
    ours, theirs = len(tiling.split(guess)), len(tiling.split(answer))
    if ours != theirs:
        raise LabError(
            f"{guess!r} has {ours} letters and {answer!r} has {theirs}; give words of one length."
        )
    return guess, answer


def shout(word: str) -> str:
    """Capitals that keep one letter a tile: ß does not become SS."""
    if len(word.upper()) == len(word):
        return word.upper()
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
