"""Help with a game in progress."""

from dataclasses import replace
from functools import lru_cache, partial
from threading import Event

from ..engine.search import can_win
from ..errors import NoAnswerFits, or_status
from ..game import Game, start
from ..support import wording
from ..support.wording import count
from .lists import is_off_list, preference
from .perfect import Finding, Search, is_wide_open, odds

_opening = lru_cache(maxsize=4)(start)  # a Game keeps its table, so the same one is reused


def restart(game: Game, mode: str) -> Game:
    """The first position of the same `game`, in a `mode` such as "normal" or "hard".

    >>> restart(wl.wordle_game().after("crane", "-----"), "hard")
    Wordle, hard mode: 2,315 answers, 12,972 legal guesses, 6 turns left
    """
    same = mode == game.mode and not game.clues
    return game if same else _opening(game.rules, mode, game.max_guesses)


def play(game: Game, guess: str, feedback: object) -> Game:
    """The position after a `guess` in this `game` got `feedback`, typed as for `game.after`.

    If no listed answer fits, the game goes on with the allowed guesses that do, so an answer that
    the list lacks can still be found. An all-green row wins unless another candidate gives it too.

    >>> play(wl.wordle_game().after("salet", "-/---"), "round", "-//+-").candidates
    ['guano']
    """
    guess, win = game.rules.find(guess), game.feedback(guess, guess)
    try:
        return game.after(guess, feedback)
    except NoAnswerFits as error:
        if guess in game.candidates and str(game.rules.parse(guess, feedback)) == str(win):
            return game.after(guess, win)
        if not error.fitting:
            raise
        ids = game.rules.fitting(game.clues, game.legal_ids)
        return replace(game, candidate_ids=ids).after(guess, feedback)


def listed(game: Game, names: list[str] | tuple[str, ...], most: int = 30) -> str:
    """Some `names` as a sentence about this `game` writes them; those after `most` are counted.

    >>> listed(wl.wordle_game(), ["daunt", "gaunt", "haunt"], most=2)
    'DAUNT, GAUNT and 1 more'
    """
    return wording.listed(map(game.rules.label, names), most)


def describe(game: Game, most: int = 30) -> str:
    """What is left in this `game`, in a sentence that names `most` answers, the heaviest first.

    If no listed answer fits, it says to check the colours, and names the familiar words first.

    >>> describe(wl.wordle_game().after("leant", "--/++"), most=2)
    '10 answers left: DAUNT, FAINT and 8 more.'
    """
    if game.won:
        late = game.max_guesses is not None and len(game.clues) > game.max_guesses
        return f"Solved in {count(len(game.clues), 'guess')}{', past the limit' if late else ''}."
    left, over, noun = game.candidates, "Out of turns. " if game.guesses_left == 0 else "", "answer"
    if is_off_list(game):
        over, noun = f"{over}No answer on the list fits, so check the colours. ", "allowed guess"
    if is_off_list(game) or game.weights is not None:
        left.sort(key=preference(game).to_dict().__getitem__)
    return f"{over}{count(len(left), noun)} left: {listed(game, left, most)}."


def explain(game: Game, search: Search, found: Finding) -> str:
    """What `search.advise` found, in a sentence or two."""
    if not (best := found.strategy):
        opener = is_wide_open(game) and game.rules.label(search.likely_opener(game) or "")
        advice = f"Open with {opener}." if opener else "No advice was found in the time allowed."
        return f"{advice} No sure win was found." if found.unwinnable else advice
    name, made = game.rules.label(best.opener), len(game.clues)
    if best.losses:
        return f"No sure win was found. Guess {name}: the chance of a win is then {odds(best)}."
    if best.longest == 1:
        return f"Only {name} is left: guess it to finish in {count(made + 1, 'guess')}."
    lead = f"{'Guess' if made else 'Open with'} {name}. After it, perfect play"
    lead = f"Perfect play guesses {name}, and" if made and found.is_best else lead
    length = f"{made + best.mean_guesses:.2f} guesses, {made + best.longest} at most"
    return f"{lead} expects to finish in {length}."


def perfect_advice(game: Game, time_limit: float | None = 10) -> str:
    """What perfect play does next in this `game`, or why we cannot say, in a sentence or two.

    Each search gets `time_limit` seconds. Guesses are counted from the start of the game. Where the
    perfect guess would be a slur or an obscenity, it names another, and does not call that perfect.

    >>> perfect_advice(wl.wordle_game().after("leant", "--/++"))
    'Perfect play guesses THUGS, and expects to finish in 3.40 guesses, 5 at most.'
    """
    search, is_over = Search(time_limit), game.won or game.guesses_left == 0
    return describe(game) if is_over else explain(game, search, search.advise(game))


def safety(game: Game, guess: str, time_limit: float | None = 10, stop: Event | None = None) -> str:
    """Whether a win in this `game` is still sure after a `guess`: "safe", "risky" or "undecided".

    It is undecided if `time_limit` seconds pass first, or if another thread sets the event `stop`.

    >>> safety(wl.wordle_game(mode="hard"), "leant")
    'risky'
    """
    is_sure = partial(can_win, game, opener=guess, time_limit=time_limit, stop=stop)
    return or_status(lambda: "safe" if is_sure() else "risky")


def trap_warning(
    game: Game, guess: str, time_limit: float | None = 10, stop: Event | None = None
) -> str:
    """Whether a `guess` is safe in this `game`, in a sentence, with an example if it is not.

    The example is often a *trap*: a family of answers that differ in one place, such as _AUNT.
    `time_limit` and `stop` end each search, as they do in `safety`.

    >>> trap_warning(wl.wordle_game(mode="hard"), "leant")
    'Warning: LEANT risks a loss: after it, no play is sure to win. The colours --/++ would ...'
    """
    name = game.rules.label(game.check_guess(guess))
    if (verdict := safety(game, guess, time_limit, stop)) == "safe":
        return f"{name} is safe: with the right play after it, every answer is found in time."
    if verdict == "undecided":
        return f"Whether {name} is safe was not settled in the time allowed."
    warning = f"Warning: {name} risks a loss: after it, no play is sure to win."
    for feedback, pile in reversed(game.split(guess).items()):
        is_tight = 0 < (turns := pile.guesses_left or 0) < len(pile.candidates)
        if is_tight and not or_status(partial(can_win, pile, time_limit=time_limit, stop=stop)):
            left = f"{count(turns, 'turn')} for {listed(game, pile.candidates, 12)}"
            return f"{warning} The colours {feedback} would leave {left}."
    return warning
