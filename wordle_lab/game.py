"""A position in a guessing game, and the ways to start one."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from typing import Any

import numpy as np
import pandas as pd

from .errors import LabError, NoAnswerFits, check_whole, option
from .rules.base import Clue, Rules
from .rules.custom import CustomRules, FeedbackFunction
from .support import Array
from .support.wording import count, listed

MODES = ("normal", "hard", "consistent")


@dataclass(frozen=True)
class Win:
    """Stands for a win with `guess`, in a game whose win looks like some other feedback."""

    guess: str


@dataclass(frozen=True, eq=False)
class Game:
    """A position in a game: which answers still fit, and what may be guessed. It never changes.

    Start one with `wordle_game`, `attribute_game` or `custom_game`, and move on with `after` or
    `split`. `rules` gives the feedback, `mode` limits the guesses, and `max_guesses` is the limit
    for the whole game. `clues` has the rows so far. `candidate_ids` and `legal_ids` are
    `candidates` and `legal_guesses` as sorted indexes into `rules.names`.

    >>> wl.wordle_game(mode="hard").after("leant", "--/++")
    Wordle, hard mode: 10 answers, 41 legal guesses, 5 turns left
    ⬜⬜🟨🟩🟩 LEANT
    """

    rules: Rules
    mode: str
    max_guesses: int | None
    candidate_ids: Array
    legal_ids: Array
    clues: tuple[Clue, ...] = ()

    def __post_init__(self) -> None:
        self.candidate_ids.setflags(write=False)
        self.legal_ids.setflags(write=False)

    @property
    def candidates(self) -> list[str]:
        """The answers that fit every clue, in alphabetical order. The list is yours to change."""
        return self._candidates.copy()

    @cached_property
    def _candidates(self) -> list[str]:
        return self.rules.names_of(self.candidate_ids)

    @property
    def legal_guesses(self) -> list[str]:
        """The guesses that the mode allows now, in alphabetical order."""
        return self.rules.names_of(self.legal_ids)

    @property
    def guesses_left(self) -> int | None:
        """The turns that remain, or None if the game has no limit."""
        return None if self.max_guesses is None else max(0, self.max_guesses - len(self.clues))

    @property
    def won(self) -> bool:
        """Whether the last guess was the answer."""
        alone = len(self.candidate_ids) == 1 and bool(self.clues)
        return alone and self.rules.names[self.candidate_ids[0]] == self.clues[-1].guess

    @property
    def weights(self) -> "pd.Series[float] | None":
        """The candidates' weights; None if they have none, or only zeros are left."""
        if self.rules.weights is None or not self.rules.weights[self.candidate_ids].any():
            return None
        return pd.Series(self.rules.weights[self.candidate_ids], index=self.candidates)

    def feedback(self, guess: str, answer: str) -> Hashable:
        """The feedback that `guess` gets when the answer is `answer`.

        >>> wl.wordle_game().feedback("trace", "creep")
        ⬜🟩⬜🟨🟨 TRACE
        """
        return self.rules.feedback(self.rules.find(guess), self.rules.find(answer))

    def after(self, guess: str, feedback: object) -> "Game":
        """The position after `guess` gets `feedback`. Play may go on past the limit, as a loss.

        Colours may be typed as marks ("-+-//"), letters ("bgbyy"), digits or emoji. Any key of
        `split` will do too.

        >>> wl.wordle_game(["bumpy", "dumpy", "jumpy"]).after("jumpy", "bgggg").candidates
        ['bumpy', 'dumpy']
        """
        self.check_open()
        guess = self.check_guess(guess)
        if isinstance(feedback, Win) and feedback.guess == guess and guess in self.candidates:
            return next(after for after in self.split(guess).values() if after.won)
        clue = Clue(guess, self.rules.parse(guess, feedback))
        fits = self.rules.fits(clue, self.candidate_ids)
        if not fits.any():
            raise self._nothing_fits((*self.clues, clue))
        legal = self.legal_ids
        if self.mode == "consistent":
            legal = legal[self.rules.fits(clue, legal)]
        return self._next(clue, self.candidate_ids[fits], legal)

    def split(self, guess: str) -> dict[Hashable, "Game"]:
        """A dict from each feedback that `guess` can get to the position after it.

        The positions with the most candidates come first. If a custom game's win has the same
        feedback as some wrong answers, the win is kept apart, under the key `Win(guess)`.

        >>> split = wl.wordle_game(["bumpy", "dumpy", "jumpy"]).split("jumpy")
        >>> split["-++++"].candidates, split["+++++"].won
        (['bumpy', 'dumpy'], True)
        """
        self.check_open()
        guess = self.check_guess(guess)
        outcomes, positions = self.outcomes(guess), dict[Hashable, Game]()
        for feedback, candidates, legal in outcomes:
            after = self._next(Clue(guess, feedback), candidates, legal)
            is_shared = after.won and sum(other == feedback for other, _, _ in outcomes) > 1
            positions[Win(guess) if is_shared else feedback] = after
        return positions

    def outcomes(self, guess: str) -> list[tuple[Hashable, Array, Array]]:
        """The work of `split`: sort the candidates into piles by the feedback that `guess` gets.

        Each item has a feedback, the ids of its pile, and the ids of the guesses that stay legal
        (before hard mode's hints, which `split` applies).
        """
        # In consistent mode the feedback sorts the legal guesses too, so it is found for them all.
        consistent = self.mode == "consistent"
        targets = self.legal_ids if consistent else self.candidate_ids
        row = self.rules.row(guess, targets)
        codes = row[targets.searchsorted(self.candidate_ids)]
        piles = defaultdict(list)
        for code, answer in zip(codes.tolist(), self.candidate_ids.tolist(), strict=True):
            piles[code].append(answer)
        outcomes = []
        for code, pile in sorted(piles.items(), key=lambda item: -len(item[1])):
            feedback = self.rules.feedback(guess, self.rules.names[pile[0]])
            legal = targets[row == code] if consistent else self.legal_ids
            outcomes.append((feedback, np.array(pile), legal))
        return outcomes

    def check_open(self) -> None:
        """Raise a LabError if the game is already won."""
        if self.won:
            raise LabError(f"The game was won with {self.clues[-1].guess!r}; start another.")

    def check_guess(self, guess: str, later: Sequence[Clue] = ()) -> str:
        """The game's spelling of `guess`; a LabError if it is illegal now, or after `later` clues.

        >>> wl.wordle_game().check_guess(" Salet")
        'salet'
        """
        guess = self.rules.find(guess)
        if self.mode == "normal" or (not later and self.rules.index[guess] in self.legal_ids):
            return guess
        for row, clue in enumerate((*self.clues, *later), 1):
            hints = self.rules.hints(clue) if self.mode == "hard" else ()
            problem = next((hint for hint, kept in hints if not kept[self.rules.index[guess]]), "")
            if self.mode == "consistent" and (
                guess == clue.guess or self.rules.feedback(clue.guess, guess) != clue.feedback
            ):
                problem = "it does not fit that clue"
            if problem:
                raise LabError(
                    f"{guess!r} is illegal in {self.mode} mode after {_row(row, clue)}: {problem}."
                )
        return guess

    def board(self, guesses: Iterable[str], answer: str) -> "Board":
        """A board with a row for each of `guesses`, coloured for this `answer`.

        >>> print(wl.wordle_game().board(["trace"], "creep"))
        ⬜🟩⬜🟨🟨 TRACE
        """
        clues = [Clue(self.rules.find(guess), self.feedback(guess, answer)) for guess in guesses]
        return Board(self.rules, clues)

    def __repr__(self) -> str:
        n_answers, n_legal = len(self.candidate_ids), len(self.legal_ids)
        sizes = [count(n_answers, "answer"), count(n_legal, "legal guess")]
        if self.guesses_left is not None:
            sizes.append(f"{count(self.guesses_left, 'turn')} left")
        heading = f"{self.rules.title}, {self.mode} mode: {', '.join(sizes)}"
        return "\n".join([heading, *map(self.rules.show, self.clues)])

    def _next(self, clue: Clue, candidates: Array, legal: Array) -> "Game":
        if self.mode == "hard":
            for _, kept in self.rules.hints(clue):
                legal = legal[kept[legal]]
        return Game(self.rules, self.mode, self.max_guesses, candidates, legal, (*self.clues, clue))

    def _nothing_fits(self, clues: Sequence[Clue]) -> LabError:
        """The error for clues that no candidate fits, naming as few rows as are at fault."""
        rows = list(enumerate(clues, 1))
        for culprits in [*combinations(rows, 1), *combinations(rows, 2), rows]:
            if not self.rules.possible([clue for _, clue in culprits]):
                named = " and ".join(_row(*culprit) for culprit in culprits)
                fault = "contradict each other" if len(culprits) > 1 else "cannot occur"
                return LabError(f"The clues in {named} {fault}. Check the colours.")
        names = self.rules.names_of(self.rules.fitting(clues, np.arange(len(self.rules.names))))
        message = f"No answer on the list fits {' and '.join(_row(*row) for row in rows)}"
        if not names:
            return NoAnswerFits(f"{message}, nor does any allowed guess. Check the colours.")
        return NoAnswerFits(f"{message}. Allowed guesses that do: {listed(names)}.", tuple(names))


class Board(list[str]):
    """A list of guesses that a notebook shows with their colours.

    `game.board` and `strategy.play` make one. `rules` are the game's, and `clues` has each row's
    guess and feedback.

    >>> print(wl.wordle_game().board(["trace", "creep"], "creep"))
    ⬜🟩⬜🟨🟨 TRACE
    🟩🟩🟩🟩🟩 CREEP
    """

    def __init__(self, rules: Rules, clues: Sequence[Clue]) -> None:
        super().__init__(clue.guess for clue in clues)
        self.rules, self.clues = rules, tuple(clues)

    def __str__(self) -> str:
        return "\n".join(map(self.rules.show, self.clues))

    def _repr_pretty_(self, printer: Any, _cycle: bool) -> None:
        printer.text(str(self))


def list_outcomes(game: Game, guess: str) -> pd.DataFrame:
    """Each feedback that `guess` can get in the position `game`, with the answers that give it.

    The largest outcome comes first, and `probability` uses the answers' weights.

    >>> wl.list_outcomes(wl.wordle_game(["bumpy", "dumpy", "jumpy"]), "jumpy").round(2)
      feedback  n_answers  probability         answers
    0    -++++          2         0.67  [bumpy, dumpy]
    1    +++++          1         0.33         [jumpy]
    """
    check_game(game)
    weights = game.rules.weights
    if weights is None or game.weights is None:
        weights = np.ones(len(game.rules.names))
    whole = weights[game.candidate_ids].sum()
    rows = [
        (feedback, len(ids), weights[ids].sum() / whole, game.rules.names_of(ids))
        for feedback, ids, _ in game.outcomes(game.check_guess(guess))
    ]
    return pd.DataFrame(rows, columns=["feedback", "n_answers", "probability", "answers"])


def custom_game(
    answers: Iterable[object],
    feedback: FeedbackFunction,
    guesses: Iterable[object] | None = None,
    mode: str = "normal",
    max_guesses: int | None = None,
) -> Game:
    """The start of any game, from the function that gives its feedback.

    `answers` lists the items that may be hidden, and `guesses` any others that may be played. An
    item's name is its `str()`, which must be its own. `feedback(guess, answer)` is given two items
    and returns a hashable value, such as a number or a tuple. Values that are not equal to
    themselves, such as NaN and generators, are refused. `mode` is "normal" or "consistent" (a guess
    must fit every clue). A game that takes more than `max_guesses` is lost; None means no limit.

    >>> game = wl.custom_game(list("1234567"), lambda guess, answer: answer > guess)
    >>> game.after("4", True).candidates
    ['5', '6', '7']
    """
    rules = CustomRules(answers, feedback, () if guesses is None else guesses)
    return start(rules, mode, max_guesses)


def start(rules: Rules, mode: str, max_guesses: int | None) -> Game:
    """The first position under any `rules`. `mode` and `max_guesses` are as in `wordle_game`."""
    if mode not in rules.modes:
        choices = " or ".join(option("mode", name) for name in rules.modes)
        raise LabError(f"This kind of game has no {mode} mode; use {choices}.")
    return Game(rules, mode, check_limit(max_guesses), rules.answers, np.arange(len(rules.names)))


def check_game(game: Game) -> None:
    if not isinstance(game, Game):
        kind = type(game).__name__
        raise LabError(f"This needs a Game, not a {kind}; make one with wl.wordle_game(words).")


def check_limit(max_guesses: int | None) -> int | None:
    return None if max_guesses is None else check_whole("max_guesses", max_guesses)


def _row(number: int, clue: Clue) -> str:
    return f"row {number} ({clue.guess} {clue.feedback})"
