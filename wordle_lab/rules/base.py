"""What every kind of game must say for itself."""

import copy
import difflib
import hashlib
import re
import unicodedata
from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ..errors import LabError
from ..scoring import GREEN, GREY, WORD_SPELLINGS, YELLOW
from ..support import Array
from ..tiles import Tiling
from .spelling import Spelling


class Clue(NamedTuple):
    """One row of a board: a `guess`, and the `feedback` that it got."""

    guess: str
    feedback: Hashable


def fold(name: str) -> str:
    return unicodedata.normalize("NFC", name.strip()).casefold()


def alphabetical(names: Iterable[str]) -> list[str]:
    return sorted(set(names), key=lambda name: (fold(name), name))


def fingerprint(names: Iterable[str]) -> str:
    """SHA-256 of a list, one name a line."""
    return hashlib.sha256("".join(f"{name}\n" for name in names).encode()).hexdigest()


class Rules(ABC):
    """The names in a game and the feedback between them.

    `names` has every guess, in alphabetical order, and `answers` those that may be the answer.
    Arrays of guesses or targets hold indexes into `names`. A new kind of game needs only a `title`,
    `feedback` and `coder`; everything else has a default.
    """

    title: str
    modes: tuple[str, ...] = ("normal", "consistent")
    strict_mode = "consistent"  # what a player who asks for "hard" most likely wants
    tiling: Tiling | None = None  # if the names are words
    spelling: Spelling | None = None  # likewise
    columns: Mapping[str, str] = {}  # if they are a table's rows: each column's kind
    most_outcomes: int | None = None  # that any guess can have, if the rules set a limit
    cells_at_once = 2**20  # how much of the table a coder is asked for between looks at the clock

    # How a row of tiles is drawn and typed. `faces` says what is written on them.
    headings: Sequence[str] = ()  # each tile's name
    marks: Sequence[str] = ()  # the marks that each tile can show, with grey first and green last
    legend: Mapping[str, str] = {GREEN: "green", YELLOW: "yellow", GREY: "grey"}
    spellings: Mapping[str, str] = WORD_SPELLINGS  # the symbols that may be typed for each mark
    spells_names = False  # whether the tiles spell the guess, so that a row needs no label
    right_to_left = False

    def __init__(self, names: Sequence[str], answers: Iterable[str]) -> None:
        self.names = tuple(names)  # every guess, in alphabetical order
        self._name_array = np.array(self.names, object)
        self.index = {name: i for i, name in enumerate(names)}
        self.answers = np.sort([self.index[answer] for answer in answers])
        self.weights: Array | None = None  # by name

    @property
    def width(self) -> int:
        """The number of tiles in a row, which is 0 if the game has none."""
        return len(self.faces(self.names[0]))

    def names_of(self, ids: Array) -> list[str]:
        """The names at these indexes."""
        return list(self._name_array[ids].tolist())

    @abstractmethod
    def feedback(self, guess: str, answer: str) -> Hashable:
        """The plain definition, which everything faster is checked against."""

    @abstractmethod
    def coder(self, targets: Array) -> Callable[[Array], Array]:
        """A function from guesses to a table [guess, target] of small unsigned numbers.

        Two cells of a row are equal when their feedback is, and a win has a number of its own.
        """

    def row(self, guess: str, targets: Array) -> Array:
        """One guess's row of the table of feedback, in which equal numbers mean equal feedback."""
        return np.asarray(self.coder(targets)(np.array([self.index[guess]]))[0])

    def parse(self, guess: str, feedback: object) -> Hashable:
        """Typed feedback in the form that `feedback` returns."""
        if not isinstance(feedback, Hashable):
            raise LabError(f"The feedback {feedback!r} is not hashable; give it as the game does.")
        return feedback

    def fits(self, clue: Clue, targets: Array) -> Array:
        """Which targets would have given this clue."""
        fits = np.array(
            [self.feedback(clue.guess, self.names[t]) == clue.feedback for t in targets]
        )
        others = fits & (targets != self.index[clue.guess])
        # If the win looks like other feedback, whoever plays on has not won.
        return others if others.any() else fits

    def fitting(self, clues: Iterable[Clue], targets: Array) -> Array:
        """Those of the targets that would have given all these clues."""
        for clue in clues:
            targets = targets[self.fits(clue, targets)] if len(targets) else targets
        return targets

    def possible(self, clues: Sequence[Clue]) -> bool:
        """Whether the clues could all be true, of a listed answer or not."""
        return True

    def hints(self, clue: Clue) -> Iterator[tuple[str, Array]]:
        """Hard mode: each thing that this clue asks of later guesses, and which names have it."""
        return iter(())

    def facts(self, guesses: Array, answers: Array) -> Iterator[Array]:
        """Hard mode: for each fact that is true of some answer, which guesses it is true of.

        A fact is something like "R is second". A guess reveals the facts that are true of both it
        and the answer, and later guesses must keep to those.
        """
        return iter(())

    def traps(self, answers: Array) -> Array:
        """Families of answers that are hard to tell apart, as a row of labels for each answer.

        Answers that share a label are one family. This only speeds the search up.
        """
        return np.zeros((len(answers), 0), np.uint32)

    def admit(self, answer: str) -> "Rules":
        """The same rules, with one more possible answer."""
        wider = copy.copy(self)
        wider.answers = np.union1d(self.answers, [self.index[self.find(answer)]])
        return wider

    def fingerprints(self) -> dict[str, str]:
        """Hashes of whatever, besides the names, decides the feedback."""
        return {}

    def label(self, name: str) -> str:
        """A name as it is written in a sentence."""
        return name

    def faces(self, name: str) -> Sequence[str]:
        """What is written on each tile of this guess's row, if the game has tiles."""
        return ()

    def show(self, clue: Clue) -> str:
        """One row of a board, as text."""
        return repr(clue.feedback) if self.marks else f"{clue.guess}: {clue.feedback}"

    def normalise(self, name: str) -> str:
        """The game's own spelling of a typed name, or the name as it is if the game lacks it."""
        return name if name in self.index else self._by_fold.get(fold(name), name)

    def find(self, name: object) -> str:
        """The game's own spelling of a name; an error, with suggestions, if the game lacks it."""
        text = str(name)
        if text in self.index or (text := self.normalise(text)) in self.index:
            return text
        # A part of a name, such as "mundo" for Dr. Mundo, is likelier than a slip of the finger.
        part = re.compile(rf"\b{re.escape(fold(text))}")
        keys = [key for key in self._by_fold if fold(text) and part.search(key)]
        keys += difflib.get_close_matches(fold(text), self._by_fold, n=3)
        close = [self._by_fold[key] for key in dict.fromkeys(keys)][:3]
        hint = f"Close to it: {', '.join(close)}." if close else "Check its spelling."
        raise LabError(f"{name!r} is not among this game's {len(self.names):,} guesses. {hint}")

    @cached_property
    def _by_fold(self) -> dict[str, str]:
        return {fold(name): name for name in self.names}
