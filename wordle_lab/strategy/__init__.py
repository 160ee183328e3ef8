"""A decision tree, held as the games it plays."""

import csv
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from ..datasets.usage import is_offensive
from ..errors import LabError
from ..game import Board, Game, check_game
from ..players import best_guess
from ..readers.cells import Reading
from ..readers.grid import decode, read_bytes
from ..rules.base import Clue
from ..support import Array
from ..support.files import PathLike, write_whole
from ..support.wording import count
from .formats import as_text, format_for, from_text
from .page import fill


class Strategy:
    """What to guess in every position that can arise from `game`.

    `games` maps each answer to the guesses that find it, ending with the answer. Games that no one
    player could have played are refused, unless `check` is false.

    `opener` is the first guess and `longest` the length of the longest game. `total` counts the
    guesses over all answers, ignoring any weights, while `mean_guesses` uses them. `losses` counts
    the games that go past the game's limit, which still count at their full length.

    >>> wl.greedy_strategy(wl.wordle_game(), "salet")
    Strategy from salet: 7,946 guesses for 2,315 answers, mean 3.4324, longest 6, 0 losses
    Games by length: ...
    """

    def __init__(self, game: Game, games: Mapping[str, Sequence[str]], check: bool = True) -> None:
        self.game, games = game, _replay(game, games) if check else games
        self.games = {answer: tuple(games[answer]) for answer in game.candidates}
        self.opener = next(iter(self.games.values()))[0]
        lengths = np.array([len(guesses) for guesses in self.games.values()])
        self.total, self.mean_guesses, self.longest, self.losses = summarise(game, lengths)

    @classmethod
    def trusted(cls, game: Game, games: Mapping[str, Sequence[str]]) -> "Strategy":
        """A strategy from `games` that were really played from `game`, and so need no check."""
        return cls(game, games, check=False)

    @property
    def lengths(self) -> "pd.Series[int]":
        """The number of guesses that each answer takes."""
        return pd.Series(self.games, name="guesses").rename_axis("answer").map(len)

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
        is_won = self.lengths <= (self.longest if limit is None else limit)
        return float(np.average(is_won, weights=self.game.weights))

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
        raise LabError(f"This strategy never reaches the position; make one from it.\n{position}")

    __call__ = next_guess

    def to_frame(self) -> pd.DataFrame:
        """A row for each answer: how many guesses it takes, and which.

        >>> wl.greedy_strategy(wl.wordle_game(["bumpy", "dumpy"])).to_frame()
                length         guesses
        answer
        bumpy        1         [bumpy]
        dumpy        2  [bumpy, dumpy]
        """
        return self.lengths.to_frame("length").assign(guesses=pd.Series(self.games).map(list))

    def cheat_sheet(self) -> pd.DataFrame:
        """A row for each feedback to the opener, commonest first: what to play, and what is left.

        Where the strategy would play a slur or an obscenity while another answer is left, the sheet
        has the polite guess that makes the most piles, which the strategy's totals do not cover.

        >>> wl.greedy_strategy(wl.wordle_game(["bumpy", "dumpy", "jumpy"])).cheat_sheet()
                 second_guess  n_answers         answers
        feedback
        -++++           dumpy          2  [dumpy, jumpy]
        +++++                          1         [bumpy]
        """
        split = self.game.split(self.opener)
        rows = [(self._polite_guess(p), len(p.candidates), p.candidates) for p in split.values()]
        index = pd.Index(list(split), name="feedback", tupleize_cols=False)
        return pd.DataFrame(rows, index, ["second_guess", "n_answers", "answers"])

    def _polite_guess(self, position: Game) -> str:
        rules, left, legal = position.rules, position.candidate_ids, position.legal_ids
        guess, offends = "" if position.won else self(position), is_offensive(rules.names)
        if offends[left].all() or not guess or not offends[rules.index[guess]]:
            return guess
        piles = [len(set(row)) for row in rules.coder(left)(legal)] + np.isin(legal, left)
        return best_guess(position, -piles * ~offends[legal])

    def to_html(self, title: str | None = None, **options: Any) -> str:
        """A web page on which to play this strategy. It needs no network and no other file.

        In a word game the page takes any guess on any turn, and works out its own advice once the
        player leaves the strategy. In other games it keeps to the strategy. `title` is its heading.

        It prefers heavier answers, and then commoner words. There are two `options`. `familiarity`
        says which words are common: it is a language, such as "fr", or a dict of counts, and is
        "en" if the game has the official guesses. With `proven=True` the page calls the strategy
        proven, so pass that only for a result of `optimal_strategy`.

        >>> wl.greedy_strategy(wl.wordle_game(["bumpy", "dumpy"])).to_html(familiarity="en")[:15]
        '<!doctype html>'
        """
        return fill(self.game, self.games.values(), title or "What to guess next", **options)

    def save(self, path: PathLike, format: str | None = None, **options: Any) -> None:
        """Write the strategy to `path`, replacing any file there. `load_strategy` reads it back.

        `format` is "json", "tree" (that of Alex Selby's solver), "lines" (a game on each line, with
        commas between its guesses) or "html" (the page of `to_html`, which takes the `options`).
        By default it is "html" or "tree" if the file's name ends that way, and otherwise "json".

        >>> path = getfixture("tmp_path") / "games.csv"
        >>> wl.greedy_strategy(wl.wordle_game(["bumpy", "dumpy"])).save(path, format="lines")
        >>> path.read_text().split()
        ['bumpy', 'bumpy,dumpy']
        """
        format = format_for(self.game, path, format)
        text = self.to_html(**options) if format == "html" else None
        write_whole(path, text or as_text(self.game, self.games.values(), format))

    def __repr__(self) -> str:
        by_length = sorted(Counter(map(len, self.games.values())).items())
        lengths = ", ".join(f"{n:,} in {length}" for length, n in by_length)
        sizes = f"{count(self.total, 'guess')} for {count(len(self.games), 'answer')}"
        rest = f"mean {self.mean_guesses:.4f}, longest {self.longest}, {count(self.losses, 'loss')}"
        return f"Strategy from {self.opener}: {sizes}, {rest}\nGames by length: {lengths}"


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
        games = from_text(game, decode(read_bytes(Path(path).expanduser()), Reading()))
        answers = [game.rules.normalise(str(guesses[-1])) for guesses in games]
        if extra := Counter(answers) - Counter(game.candidates):
            raise LabError(f"it has a game too many, for {min(extra)[:40]!r}. Use its own lists.")
        return Strategy(game, dict(zip(answers, games, strict=True)))
    except (TypeError, ValueError, RuntimeError, csv.Error) as error:  # a LabError is a ValueError
        raise LabError(f"Cannot read {path} as this game's strategy: {error}") from error


def _replay(game: Game, games: Mapping[str, Sequence[str]]) -> dict[str, list[str]]:
    """Each candidate's game in the game's own spelling, if one player could have played them."""
    check_game(game)
    game.check_open()
    moves: dict[tuple[Clue, ...], str] = {}
    replayed = {}
    for answer in game.candidates:
        row = games.get(answer) if hasattr(games, "get") else None
        if isinstance(row, str) or not isinstance(row, Iterable):
            raise LabError(f"There is no game for {answer!r}; each answer needs a list of guesses.")
        guesses = replayed[answer] = [game.rules.find(guess) for guess in row]
        if guesses[-1:] != [answer] or answer in guesses[:-1]:
            raise LabError(f"The game for {answer!r} is never won, or goes on after it is won.")
        seen: tuple[Clue, ...] = ()
        for guess in guesses:
            if seen not in moves:
                moves[seen] = game.check_guess(guess, later=seen)
            # A strategy may know the clues so far, and nothing else about the answer.
            if moves[seen] != guess:
                raise LabError(f"The same clues lead to both {moves[seen]!r} and {guess!r}.")
            seen = (*seen, Clue(guess, game.rules.feedback(guess, answer)))
    return replayed
