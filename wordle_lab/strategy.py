"""A decision tree, held as the games it plays; saving one, and checking one that is loaded."""

import json
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cached_property
from pathlib import Path

import numpy as np
import pandas as pd

from .errors import LabError
from .files import PathLike, write_whole
from .game import Board, Game, check_game, count, fingerprint
from .rules.base import Clue

FORMAT, VERSION = "wordle-lab strategy", 1


class Strategy:
    """What to guess in every position that can arise. `games` maps each answer to its guesses.

    `total` counts guesses over all answers, unweighted; `mean_guesses` uses the weights. A loss
    is a game past the game's limit, and counts at its full length.

    >>> wl.greedy_strategy(wl.wordle_game(), "salet")
    Strategy from salet: 7,946 guesses for 2,315 answers, mean 3.4324, longest 6, 0 losses
    Games by length: ...
    """

    def __init__(self, game: Game, games: Mapping[str, Sequence[str]]) -> None:
        self.game = game
        self.games = {answer: tuple(games[answer]) for answer in game.candidates}
        self.opener = self.games[game.candidates[0]][0]
        lengths = np.array([len(guesses) for guesses in self.games.values()])
        self.total, self.mean_guesses, self.longest, self.losses = summarise(game, lengths)

    @cached_property
    def lengths(self) -> "pd.Series[int]":
        """The number of guesses that each answer takes."""
        lengths = {answer: len(guesses) for answer, guesses in self.games.items()}
        return pd.Series(lengths, name="guesses").rename_axis("answer")

    @property
    def lost(self) -> list[str]:
        """The answers that take more guesses than the game allows."""
        limit = self.game.guesses_left
        return [] if limit is None else list(self.lengths.index[self.lengths > limit])

    def play(self, answer: str) -> Board:
        """The list of guesses, ending with the answer."""
        answer = self.game.rules.find(answer)
        if answer not in self.games:
            raise LabError(f"{answer!r} is not a possible answer here; see game.candidates.")
        return self.game.board(self.games[answer], answer)

    def save(self, path: PathLike) -> None:
        """Write the strategy as JSON, one game a line."""
        header = {
            "format": FORMAT,
            "version": VERSION,
            "mode": self.game.mode,
            "answers_sha256": fingerprint(self.game.candidates),
            "total": self.total,
        }
        fields = "".join(f' "{key}": {json.dumps(value)},\n' for key, value in header.items())
        games = ",\n".join(f"  {json.dumps(g, ensure_ascii=False)}" for g in self.games.values())
        write_whole(path, f'{{\n{fields} "games": [\n{games}\n ]\n}}\n')

    def __repr__(self) -> str:
        by_length = sorted(Counter(map(len, self.games.values())).items())
        return (
            f"Strategy from {self.opener}: {count(self.total, 'guess')} for "
            f"{count(len(self.games), 'answer')}, mean {self.mean_guesses:.4f}, "
            f"longest {self.longest}, {count(self.losses, 'loss')}\n"
            f"Games by length: {', '.join(f'{n:,} in {length}' for length, n in by_length)}"
        )


def summarise(game: Game, lengths: "np.typing.NDArray[np.integer]") -> tuple[int, float, int, int]:
    """Total, mean, longest and losses, from each candidate's number of guesses."""
    mean = np.average(lengths, weights=game.weights)
    losses = 0 if game.guesses_left is None else (lengths > game.guesses_left).sum()
    return int(lengths.sum()), float(mean), int(lengths.max()), int(losses)


def load_strategy(path: PathLike, game: Game) -> Strategy:
    """Read a saved strategy, and replay every game to check it.

    The replay uses the plain scorer and rules, and none of the code that builds strategies. It
    proves that the strategy is legal and takes the guesses it says; not that none is better.

    >>> game, path = wl.wordle_game(["bumpy", "dumpy"]), getfixture("tmp_path") / "tree.json"
    >>> wl.greedy_strategy(game).save(path)
    >>> wl.load_strategy(path, game).play("dumpy")
    ['bumpy', 'dumpy']
    """
    check_game(game)
    try:
        saved = json.loads(Path(path).expanduser().read_bytes())
    except OSError as error:
        raise LabError(f"Cannot read {path}: {error.strerror}.") from error
    except (ValueError, RecursionError) as error:
        raise LabError(f"{path} is not a saved strategy, or is cut short: {error}.") from error
    if not isinstance(saved, dict) or saved.get("format") != FORMAT:
        raise LabError(f"{path} is not a saved strategy; write one with strategy.save(path).")
    if saved.get("version") != VERSION:
        raise LabError(f"{path} has format version {saved.get('version')}; upgrade wordle-lab.")
    try:
        strategy = Strategy(game, _replay(game, saved.get("games")))
        if saved.get("total") != strategy.total:
            raise LabError(f"it claims {saved.get('total')} guesses and takes {strategy.total}.")
    except LabError as error:
        raise LabError(f"{path} is not a strategy for this game: {error}") from error
    return strategy


def _replay(game: Game, games: object) -> dict[str, list[str]]:
    if not isinstance(games, list) or not all(
        isinstance(guesses, list) and guesses and all(isinstance(g, str) for g in guesses)
        for guesses in games
    ):
        raise LabError("its games should be lists of guesses.")
    played, wanted = Counter(guesses[-1] for guesses in games), Counter(game.candidates)
    if missing := wanted - played:
        raise LabError(f"it has no game for {min(missing)!r}. Use the lists it was made for.")
    if extra := played - wanted:
        raise LabError(
            f"it has a game too many, for {min(extra)!r}. Use the lists it was made for."
        )
    moves: dict[tuple[Clue, ...], str] = {}
    for guesses in games:
        answer = guesses[-1]
        if answer in guesses[:-1]:
            raise LabError(f"the game for {answer!r} goes on after it is won.")
        seen: tuple[Clue, ...] = ()
        for guess in guesses:
            if seen not in moves:
                moves[seen] = game.check_guess(guess, later=seen)
            # A strategy may know the clues so far, and nothing else about the answer.
            if moves[seen] != guess:
                raise LabError(f"the same clues lead to both {moves[seen]!r} and {guess!r}.")
            seen = (*seen, Clue(guess, game.feedback(guess, answer)))
    return {guesses[-1]: guesses for guesses in games}
