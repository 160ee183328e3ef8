"""A decision tree, held as the games it plays."""

import csv
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from ..errors import LabError
from ..game import Board, Game, check_game
from ..readers.cells import Reading
from ..readers.grid import decode, read_bytes
from ..rules.base import Clue
from ..support import Array
from ..support.files import PathLike, write_whole
from ..support.wording import count
from .formats import as_page, as_text, from_text


class Strategy:
    """What to guess in every position that can arise from `game`.

    `games` maps each answer to the guesses that find it, ending with the answer. Games that no one
    player could have played are refused.

    `opener` is the first guess and `longest` the length of the longest game. `total` counts the
    guesses over all answers, ignoring any weights, while `mean_guesses` uses them. `losses` counts
    the games that go past the game's limit, which still count at their full length.

    >>> wl.greedy_strategy(wl.wordle_game(), "salet")
    Strategy from salet: 7,946 guesses for 2,315 answers, mean 3.4324, longest 6, 0 losses
    Games by length: ...
    """

    def __init__(self, game: Game, games: Mapping[str, Sequence[str]]) -> None:
        self._hold(game, _replay(game, games))

    @classmethod
    def trusted(cls, game: Game, games: Mapping[str, Sequence[str]]) -> "Strategy":
        """A strategy from `games` that were really played from `game`, and so need no check."""
        strategy = cls.__new__(cls)
        strategy._hold(game, games)
        return strategy

    def _hold(self, game: Game, games: Mapping[str, Sequence[str]]) -> None:
        self.game = game
        self.games = {answer: tuple(games[answer]) for answer in game.candidates}
        self.opener = next(iter(self.games.values()))[0]
        lengths = np.array([len(guesses) for guesses in self.games.values()])
        self.total, self.mean_guesses, self.longest, self.losses = summarise(game, lengths)

    @property
    def lengths(self) -> "pd.Series[int]":
        """The number of guesses that each answer takes."""
        lengths = list(map(len, self.games.values()))
        return pd.Series(lengths, pd.Index(list(self.games), name="answer"), name="guesses")

    @property
    def lost(self) -> list[str]:
        """The answers that take more guesses than the game allows."""
        limit = self.game.guesses_left
        return [] if limit is None else [a for a, row in self.games.items() if len(row) > limit]

    def win_rate(self, within: int | None = None) -> float:
        """The share of games, by weight, won `within` this many guesses, or else within the limit.

        >>> wl.greedy_strategy(wl.wordle_game({"bumpy": 3, "dumpy": 1})).win_rate(within=1)
        0.75
        """
        limit = self.game.guesses_left if within is None else within
        if limit is None:
            return 1.0
        return float(np.average(self.lengths <= limit, weights=self.game.weights))

    def play(self, answer: str) -> Board:
        """The list of guesses that find `answer`, which a notebook shows with their colours.

        >>> wl.greedy_strategy(wl.wordle_game(["bumpy", "dumpy"])).play("dumpy")
        ['bumpy', 'dumpy']
        """
        answer = self.game.rules.find(answer)
        if answer not in self.games:
            raise LabError(f"{answer!r} is not a possible answer here, so it has no game.")
        return self.game.board(self.games[answer], answer)

    def next_guess(self, position: Game) -> str:
        """What this strategy plays in a `position` that it reaches. This method is a player.

        >>> game = wl.wordle_game(["bumpy", "dumpy", "jumpy"])
        >>> wl.greedy_strategy(game).next_guess(game.after("bumpy", "-++++"))
        'dumpy'
        """
        check_game(position)
        position.check_open()
        before, played = ([clue.guess for clue in p.clues] for p in (self.game, position))
        for answer in position.candidates:
            guesses = [*before, *self.games.get(answer, ())]
            if len(before) <= len(played) < len(guesses) and guesses[: len(played)] == played:
                return guesses[len(played)]
        raise LabError(
            f"The strategy from {self.opener!r} never reaches this position; make one that "
            f"starts here with wl.greedy_strategy(position).\n{position}"
        )

    __call__ = next_guess

    def to_frame(self) -> pd.DataFrame:
        """A row for each answer: how many guesses it takes, and which.

        >>> wl.greedy_strategy(wl.wordle_game(["bumpy", "dumpy"])).to_frame()
                length         guesses
        answer
        bumpy        1         [bumpy]
        dumpy        2  [bumpy, dumpy]
        """
        guesses = pd.Series(list(map(list, self.games.values())), list(self.games))
        return self.lengths.to_frame("length").assign(guesses=guesses)

    def cheat_sheet(self) -> pd.DataFrame:
        """A row for each feedback to the opener, commonest first: what to play, and what is left.

        >>> wl.greedy_strategy(wl.wordle_game(["bumpy", "dumpy", "jumpy"])).cheat_sheet()
                 second_guess  n_answers         answers
        feedback
        -++++           dumpy          2  [dumpy, jumpy]
        +++++                          1         [bumpy]
        """
        split = self.game.split(self.opener)
        rows = [
            ("" if after.won else self.next_guess(after), len(after.candidates), after.candidates)
            for after in split.values()
        ]
        index = pd.Index(list(split), name="feedback", tupleize_cols=False)
        return pd.DataFrame(rows, index, ["second_guess", "n_answers", "answers"])

    def to_html(self, title: str | None = None) -> str:
        """A web page on which to play this strategy: tap the colours, and read the next guess.

        The page needs no network and no other file. `title` is its heading.

        >>> wl.greedy_strategy(wl.wordle_game(["bumpy", "dumpy"])).to_html()[:15]
        '<!doctype html>'
        """
        return as_page(self.game, self.games.values(), title)

    def save(self, path: PathLike, format: str = "json") -> None:
        """Write the strategy to `path`, replacing any file there. `load_strategy` reads it back.

        `format` is "json", "tree" (that of Alex Selby's solver), "lines" (a game on each line, with
        commas between its guesses) or "html" (the page of `to_html`).

        >>> path = getfixture("tmp_path") / "games.csv"
        >>> wl.greedy_strategy(wl.wordle_game(["bumpy", "dumpy"])).save(path, format="lines")
        >>> path.read_text().split()
        ['bumpy', 'bumpy,dumpy']
        """
        write_whole(path, as_text(self.game, self.games.values(), format))

    def __repr__(self) -> str:
        by_length = sorted(Counter(map(len, self.games.values())).items())
        return (
            f"Strategy from {self.opener}: {count(self.total, 'guess')} for "
            f"{count(len(self.games), 'answer')}, mean {self.mean_guesses:.4f}, "
            f"longest {self.longest}, {count(self.losses, 'loss')}\n"
            f"Games by length: {', '.join(f'{n:,} in {length}' for length, n in by_length)}"
        )


def summarise(game: Game, lengths: Array) -> tuple[int, float, int, int]:
    """Total, mean, longest and losses, from each candidate's number of guesses."""
    mean = np.average(lengths, weights=game.weights)
    losses = 0 if game.guesses_left is None else (lengths > game.guesses_left).sum()
    return int(lengths.sum()), float(mean), int(lengths.max()), int(losses)


def load_strategy(path: PathLike, game: Game) -> Strategy:
    """Read the strategy for `game` that is saved at `path`, and replay every game to check it.

    The file may be in any format that `Strategy.save` writes.
    The replay uses the plain scorer and rules, and none of the code that builds strategies. It
    proves that the strategy is legal and takes the guesses it says; not that none is better.

    >>> game, path = wl.wordle_game(["bumpy", "dumpy"]), getfixture("tmp_path") / "tree.json"
    >>> wl.greedy_strategy(game).save(path)
    >>> wl.load_strategy(path, game).play("dumpy")
    ['bumpy', 'dumpy']
    """
    check_game(game)
    try:
        text = decode(read_bytes(Path(path).expanduser()), Reading())
    except (TypeError, ValueError, RuntimeError) as error:  # a LabError is a ValueError
        raise LabError(f"Cannot read {path}: {error}") from error
    try:
        games = from_text(game, text)
        answers = [game.rules.normalise(guesses[-1]) for guesses in games]
        if extra := Counter(answers) - Counter(game.candidates):
            raise LabError(
                f"it has a game too many, for {min(extra)[:40]!r}. Use the lists it was made for."
            )
        return Strategy(game, dict(zip(answers, games, strict=True)))
    except (LabError, csv.Error) as error:
        raise LabError(f"{path} is not a strategy for this game: {error}") from error


def _replay(game: Game, games: Mapping[str, Sequence[str]]) -> dict[str, list[str]]:
    """Each candidate's game in the game's own spelling, if one player could have played them."""
    check_game(game)
    game.check_open()
    if not hasattr(games, "keys"):
        raise LabError("A strategy needs a dict from each answer to its list of guesses.")
    moves: dict[tuple[Clue, ...], str] = {}
    replayed = {}
    for answer in game.candidates:
        if answer not in games:
            raise LabError(f"There is no game for {answer!r}. Use the lists it was made for.")
        if isinstance(games[answer], str) or not isinstance(games[answer], Iterable):
            raise LabError(f"The game for {answer!r} should be a list of guesses.")
        guesses = replayed[answer] = [game.rules.find(guess) for guess in games[answer]]
        if answer in guesses[:-1]:
            raise LabError(f"The game for {answer!r} goes on after it is won.")
        if guesses[-1:] != [answer]:
            raise LabError(f"The game for {answer!r} is never won; it must end with that guess.")
        seen: tuple[Clue, ...] = ()
        for guess in guesses:
            if seen not in moves:
                moves[seen] = game.check_guess(guess, later=seen)
            # A strategy may know the clues so far, and nothing else about the answer.
            if moves[seen] != guess:
                raise LabError(f"The same clues lead to both {moves[seen]!r} and {guess!r}.")
            seen = (*seen, Clue(guess, game.rules.feedback(guess, answer)))
    return replayed
