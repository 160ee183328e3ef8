"""Feedback for one pair of words, and feedback as people type it.

Start with `colour`, which is Wordle's whole rule. Feedback is a string with one *mark* for each
tile. The rest of this file says how marks are shown and how they may be typed.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from .errors import LabError
from .tiles import PLAIN, Tiling, tiling_of

GREEN, YELLOW, GREY = "+/-"
# In a table's column, the answer's value may be higher or lower, or only just so.
HIGHER, LOWER, JUST_HIGHER, JUST_LOWER = "><^v"


def colour(guess: Sequence[str], answer: Sequence[str]) -> str:
    """Wordle's rule, for the letters of a `guess` and an `answer` of the same length.

    A letter in its right place is green. The others are yellow, from the left, for as long as the
    answer has a copy of that letter that is not yet matched.

    >>> colour("speed", "abide")
    '--/-/'
    """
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


EMOJI = {GREEN: "🟩", YELLOW: "🟨", GREY: "⬜", HIGHER: "⬆️", LOWER: "⬇️"}
EMOJI |= {JUST_HIGHER: "↗️", JUST_LOWER: "↘️"}
ARROWS = {HIGHER: "↑", LOWER: "↓", JUST_HIGHER: "≈↑", JUST_LOWER: "≈↓"}
# The three colours differ in lightness as well as in hue, for those who cannot tell the hues apart.
COLOURS = {GREEN: "#00795a", YELLOW: "#f0c941", GREY: "#dcdfe3"}
COLOURS |= dict.fromkeys([HIGHER, LOWER], COLOURS[GREY])
COLOURS |= dict.fromkeys([JUST_HIGHER, JUST_LOWER], COLOURS[YELLOW])

# What may be typed or pasted for each mark.
WORD_SPELLINGS = {GREEN: "+g2🟩🟧", YELLOW: "/y1🟨🟦", GREY: "-bx.0⬛⬜"}
# LoLdle shares a partial match as orange, which in Wordle's high contrast is green.
TABLE_SPELLINGS = {GREEN: "+g2🟩", YELLOW: "/y1🟨🟧", GREY: "-bx.r0⬛⬜🟥"}
TABLE_SPELLINGS |= {HIGHER: ">↑⬆🔼", LOWER: "<↓⬇🔽", JUST_HIGHER: "^↗", JUST_LOWER: "v↘"}
NAMES = {"correct": GREEN, "present": YELLOW, "absent": GREY}  # as Wordle's own page has them
NAMES |= {"green": GREEN, "yellow": YELLOW, "grey": GREY, "gray": GREY}


@dataclass(frozen=True, order=True)
class Feedback:
    """The colours that one `guess` got. `marks` has `+` for green, `/` for yellow and `-` for grey.

    In a table, `>` says that the answer's value is higher and `<` that it is lower; `^` and `v` say
    the same of a near miss. `wrong_name` is true if every column is green and yet the answer is
    another row. Feedback equals its marks as a string, so either can look up an outcome of
    `game.split`.

    >>> feedback = wl.score("trace", "creep")
    >>> str(feedback), feedback.emoji
    ('-+-//', '⬜🟩⬜🟨🟨')
    """

    marks: str
    guess: str = field(default="", compare=False)
    wrong_name: bool = False

    @property
    def emoji(self) -> str:
        """The marks as coloured squares and arrows."""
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
        note = " (wrong name)" if self.wrong_name else ""
        return f"{self.emoji} {self.guess}{note}".strip()


def score(
    guess: str,
    answer: str,
    tiles: str | Iterable[str] | None = None,
    same: Mapping[str, str] | None = None,
) -> Feedback:
    """Wordle's colours for a `guess` when the hidden word is `answer`. Any two words will do.

    `tiles` lists the letters that take several characters, such as ["ll"], or is "graphemes" or
    "decomposed". `same` maps letters to others that they count as, such as {"é": "e"}.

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
    """A `word` in capitals that keep one letter to a tile, so that ß does not become SS."""
    if len(word.upper()) == len(word):
        return word.upper()
    return "".join(letter.upper() if len(letter.upper()) == 1 else letter for letter in word)


def read_marks(text: str, spellings: Mapping[str, str]) -> str:
    """Typed or pasted colours, with each symbol or name that stands for a mark replaced by it.

    >>> read_marks("..y.g", WORD_SPELLINGS), read_marks("absent, Correct ?", WORD_SPELLINGS)
    ('--/-+', '-+?')
    """
    meaning = {symbol: mark for mark, symbols in spellings.items() for symbol in symbols}
    words = text.replace("\ufe0f", "").replace(",", " ").lower().split()  # FE0F follows some emoji
    typed = "".join(NAMES.get(word, word) for word in words)
    return "".join(meaning.get(symbol, symbol) for symbol in typed)


def parse_marks(feedback: object, length: int, spellings: Mapping[str, str]) -> str:
    """The marks of a whole row, which is given as text or as a list with an item for each tile."""
    text = " ".join(map(str, feedback)) if isinstance(feedback, list | tuple) else str(feedback)
    marks = read_marks(text, spellings)
    if unknown := [symbol for symbol in marks if symbol not in spellings]:
        legend = ", ".join(" or ".join(symbols[:4]) for symbols in spellings.values())
        raise LabError(f"{unknown[0]!r} in the feedback {text!r} is not a colour. Use {legend}.")
    if len(marks) != length:
        raise LabError(f"The feedback {text!r} has {len(marks)} marks; give {length}.")
    return marks
