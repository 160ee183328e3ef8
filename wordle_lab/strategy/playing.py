"""From a player to its strategy."""

from ..errors import LabError
from ..game import Game
from ..players import Opener, Player, as_guess, check_openers, check_player
from ..support.notices import progress
from ..support.wording import listed
from . import Strategy


def play_out(game: Game, player: Player, opener: Opener = None) -> Strategy:
    """The strategy that a player follows: its game against every answer.

    `game` is the position to start from. `player` is a function from a position to a guess.
    `opener` is a guess, or a list of guesses, to play before the player takes over.

    The player is asked once for each position that arises, and every game that reaches the
    position gets that reply. When a single candidate is left, it is played without asking.
    To judge a random player, or one that you did not write, use `play_games`.

    >>> wl.play_out(wl.wordle_game(), lambda position: position.candidates[0], "salet").total
    8907
    """
    openers = check_openers(game, opener)
    check_player(player)
    games = {}

    def play(position: Game, so_far: tuple[str, ...]) -> None:
        if len(so_far) < len(openers):
            guess = openers[len(so_far)]
        elif len(left := position.candidates) == 1:
            games[left[0]] = (*so_far, *left)
            return
        else:
            reply = player(position)
            try:
                guess = as_guess(reply, position, so_far)
            except LabError as error:
                raise LabError(f"{error}\n{position}\nLeft: {listed(left)}") from None
        for after in position.split(guess).values():
            if after.won:
                games[guess] = (*so_far, guess)
            else:
                play(after, (*so_far, guess))
            bar.update(len(games) - bar.n)

    with progress("Playing", len(game.candidate_ids)) as bar:
        play(game, ())
    return Strategy.trusted(game, games)
