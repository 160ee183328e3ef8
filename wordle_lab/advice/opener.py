"""A verdict on an opener."""

from threading import Event
from typing import NamedTuple

import pandas as pd

from ..engine.distance import rank_by_match_distance
from ..engine.greedy import greedy_strategy
from ..game import Game
from ..letters import letter_scores
from ..words import Words
from .lists import advisable, proven_opener, ranked
from .moves import listed, restart
from .perfect import Finding, Search, is_wide_open

# Each grade, and the most guesses a game that an opener of that grade may give away.
GRADES = {"an excellent": 0.05, "a good": 0.1, "a fair": 0.22}
MEANS = ["greedy", "perfect", "best opener", "best"]
TOTALS = ["greedy total", "greedy losses", "optimal total"]


def opener_ranks(game: Game) -> pd.DataFrame:
    """The rank of every guess in a `game` by each article's method; ties share the better rank.

    Match distance is measured among the guesses, as in its article, and the rest on the answers.

    >>> opener_ranks(wl.wordle_game()).loc["roate"].head(3).to_dict()
    {'letter frequency': 1, 'entropy': 2, 'expected left': 1}
    """
    measures = ranked(game)
    scores = {"entropy": -measures.entropy, "expected left": measures.expected_left}
    if tiling := game.rules.tiling:  # the other two methods count letters
        scores = {"letter frequency": letter_scores(game, game.legal_guesses), **scores}
        scores["match distance"] = rank_by_match_distance(Words(game.legal_guesses, tiling=tiling))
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
    return weigh_opener(game, opener, time_limit)[2]


def weigh_opener(
    game: Game, opener: str, time_limit: float | None = 10, stop: Event | None = None
) -> tuple[str, pd.DataFrame, OpenerReport]:
    """A verdict on an `opener`, its guesses a game beside the best opener's, and its report.

    The verdict grades it in both modes, beginning with that of the `game`. Each search ends after
    `time_limit` seconds, or when another thread sets the event `stop`. A grade rests on proofs
    alone, so too little time gives no grade, and never a different one. An opener after which no
    play is sure to win is "risky", whatever its average.

    >>> weigh_opener(wl.wordle_game({"bumpy": 1, "jumpy": 3}), "bumpy")[0]
    'BUMPY is a poor opener ... 1.75 guesses, against 1.25 for JUMPY, the best opener: ...'
    """
    search, opener, label = Search(time_limit, stop), game.rules.find(opener), game.rules.label
    means, totals, verdict = {}, {}, list[str]()
    for mode in ("normal", game.rules.strict_mode):
        greedy = greedy_strategy(start := restart(game, mode), opener, "expected_left")
        ours, best = search.starting_with(start, opener), search.choose(start)
        rival = label(best.strategy.opener) if best.strategy else ""
        means[mode] = greedy.mean_guesses, ours.cell(), rival, best.cell()
        totals[mode] = pd.Series([greedy.total, greedy.losses, ours.cell("total")], TOTALS)
        # The game's own mode goes to the front.
        verdict.insert(mode != game.mode, f"{label(opener)} {_grade(start, ours, best)}")
    everyone = opener_ranks(start)  # the last start, like `greedy` below, is the stricter mode's
    leaders = everyone[everyone.index.isin(advisable(start))].idxmin().astype(str).map(label)
    ranks = pd.DataFrame({"rank": everyone.loc[opener], "of": len(everyone), "best": leaders})
    summary = f"In {mode} mode, greedy play loses {listed(game, greedy.lost) or 'no game'}."
    report = OpenerReport(ranks, pd.DataFrame.from_dict(totals, "index"), greedy.lost, summary)
    return " ".join(verdict), pd.DataFrame.from_dict(means, "index", columns=MEANS), report


def _grade(game: Game, found: Finding, rival: Finding) -> str:
    if found.unwinnable:
        return f"is a risky opener in {game.mode} mode: after it, no play is sure to win."
    if not ((ours := found.strategy) and (best := rival.strategy)):
        return f"has no grade in {game.mode} mode, since the searches did not settle one."
    is_proven = rival.is_best and (not is_wide_open(game) or proven_opener(game))
    title = "the best opener" if is_proven else "a strong opener"
    average = f"in {game.mode} mode. Perfect play from it averages {ours.mean_guesses:.2f} guesses"
    if ours.opener == best.opener:
        return f"is {title} {average}."
    # The grade follows from the two means as they are printed, so that equal gaps get equal grades.
    gap = round(round(ours.mean_guesses, 2) - round(best.mean_guesses, 2), 2)
    grade = next((grade for grade, most in GRADES.items() if gap <= most), "a poor")
    against = f"against {best.mean_guesses:.2f} for {game.rules.label(best.opener)}, {title}"
    price = f": about one extra guess every {1 / gap:.0f} games" if 0 < gap < 0.6 else ""
    return f"is {grade} opener {average}, {against}{price}."
