"""A verdict on an opener."""

from functools import lru_cache
from threading import Event
from typing import NamedTuple

import pandas as pd

from ..engine.distance import rank_by_match_distance
from ..engine.greedy import greedy_strategy
from ..engine.ranking import rank_guesses
from ..game import Game
from ..letters import letter_scores
from ..strategy import Strategy
from ..words import Words
from .lists import find
from .moves import listed, restart
from .perfect import Finding, Search, best_opener, title_of_best

# Each grade, and the fewest games in which an opener of that grade may cost one extra guess.
GRADES = {"an excellent": 20, "a good": 10, "a fair": 5, "a poor": 0}
Trials = dict[str, tuple[Strategy, Finding]]  # for each mode, greedy play and perfect play


@lru_cache(maxsize=1)
def opener_ranks(game: Game) -> pd.DataFrame:
    """The rank of every guess in a `game` by each article's method; ties share the better rank.

    Match distance is measured among the guesses, as in its article, and the rest on the answers.

    >>> opener_ranks(wl.wordle_game()).loc["roate"].head(3).to_dict()
    {'letter frequency': 1, 'entropy': 2, 'expected left': 1}
    """
    measures = rank_guesses(game)
    scores = {"entropy": -measures.entropy, "expected left": measures.expected_left}
    if tiling := game.rules.tiling:  # the other two methods count letters
        distance = rank_by_match_distance(Words(game.legal_guesses, tiling=tiling))
        letters = letter_scores(game, game.legal_guesses)
        scores = {"letter frequency": letters, **scores, "match distance": distance}
    return pd.DataFrame(scores).reindex(measures.index).rank(method="min").astype(int)


class OpenerReport(NamedTuple):
    """What `judge_opener` found.

    `ranks` has the opener's rank by each method, and `totals` its totals in each mode. `lost` lists
    the answers that greedy play loses in the stricter mode, and `summary` says so in words.

    >>> judge_opener(wl.wordle_game(["bumpy", "dumpy"], max_guesses=1), "bumpy").lost
    ['dumpy']
    """

    ranks: pd.DataFrame
    totals: pd.DataFrame
    lost: list[str]
    summary: str


def judge_opener(game: Game, opener: str, time_limit: float | None = 10) -> OpenerReport:
    """The ranks of an `opener` in a `game`, and its totals in normal and in hard mode.

    For a table the stricter mode is "consistent". Greedy play is by `expected_left`. Each search
    gets `time_limit` seconds, and a missing optimal total is replaced by the reason.

    >>> judge_opener(wl.wordle_game(), "plaid").totals
            greedy total  greedy losses  optimal total
    normal          8188              0           8135
    hard            8380              0           8308
    """
    return _report(_trials(game, opener, Search(time_limit)))


def weigh_opener(
    game: Game, opener: str, time_limit: float | None = 10, stop: Event | None = None
) -> tuple[str, pd.DataFrame, OpenerReport]:
    """A verdict on an `opener`, its guesses a game beside the best opener's, and its report.

    The verdict grades it in both modes, beginning with that of the `game`. Each search ends after
    `time_limit` seconds, or when another thread sets the event `stop`.

    >>> weigh_opener(wl.wordle_game({"bumpy": 1, "jumpy": 3}), "bumpy")[0]
    'BUMPY is a poor opener ... 1.75 guesses a game, against 1.25 for JUMPY, the best opener: ...'
    """
    search, means, verdicts = Search(time_limit, stop), {}, {}
    trials = _trials(game, opener, search)
    for mode, (greedy, ours) in trials.items():
        best = search.best(greedy.game)
        name = game.rules.label(best.strategy.opener) if best.strategy else ""
        our_mean, best_mean = ours.cell("mean_guesses"), best.cell("mean_guesses")
        means[mode] = greedy.mean_guesses, our_mean, name, best_mean
        verdicts[mode] = _verdict(greedy, ours, best.strategy)
    verdict = " ".join(verdicts[mode] for mode in sorted(trials, key=lambda m: m != game.mode))
    columns = ["greedy", "perfect", "best opener", "best"]
    return verdict, pd.DataFrame.from_dict(means, "index", columns=columns), _report(trials)


def _trials(game: Game, opener: str, search: Search) -> Trials:
    opener = find(game, opener)
    starts = {mode: restart(game, mode) for mode in ("normal", game.rules.strict_mode)}
    return {
        mode: (greedy_strategy(at, opener, "expected_left"), search.starting_with(at, opener))
        for mode, at in starts.items()
    }


def _report(trials: Trials) -> OpenerReport:
    game, opener = trials["normal"][0].game, trials["normal"][0].opener
    everyone, label, strict = opener_ranks(game), game.rules.label, game.rules.strict_mode
    leaders = everyone.idxmin().map(lambda name: label(str(name)))
    ranks = pd.DataFrame({"rank": everyone.loc[opener], "of": len(everyone), "best": leaders})
    rows = [(g.total, g.losses, ours.cell("total")) for g, ours in trials.values()]
    totals = pd.DataFrame(rows, list(trials), ["greedy total", "greedy losses", "optimal total"])
    greedy, ours = trials[strict]
    lost = listed(game, greedy.lost) or "no game"
    summary = f"In {strict} mode, greedy play from {label(opener)} loses {lost}."
    if ours.unwinnable:
        summary = f"{label(opener)} risks a trap in {strict} mode: no play from it wins every game."
        summary += f" Greedy play loses {lost}."
    elif greedy.lost and ours.strategy:
        summary += " Perfect play loses none."
    return OpenerReport(ranks, totals, greedy.lost, summary)


def _verdict(greedy: Strategy, found: Finding, best: Strategy | None) -> str:
    game, ours, how = greedy.game, found.strategy, "perfect"
    name, is_trap = game.rules.label(greedy.opener), found.unwinnable and best is not None
    title = title_of_best(game) if best else "a strong opener"
    if not (ours and best):  # then both play greedily, so that the comparison is fair
        rival = best.opener if best else best_opener(game)
        ours, best, how = greedy, greedy_strategy(game, rival, by="expected_left"), "greedy"
    average = f"With {how} play after it, {name} averages {ours.mean_guesses:.2f} guesses a game"
    if ours.opener == best.opener:
        return f"{name} is {title} in {game.mode} mode. {average}."
    # The grade follows from the two means as they are printed, so that equal gaps get equal grades.
    gap = round(round(ours.mean_guesses, 2) - round(best.mean_guesses, 2), 2)
    games = round(1 / gap) if gap > 0 else float("inf")
    grade = "a risky" if is_trap else next(g for g, fewest in GRADES.items() if games >= fewest)
    against = f"against {best.mean_guesses:.2f} for {game.rules.label(best.opener)}, {title}"
    price = f": about one extra guess every {games} games" if gap > 0 and games > 1 else ""
    return f"{name} is {grade} opener in {game.mode} mode. {average}, {against}{price}."
