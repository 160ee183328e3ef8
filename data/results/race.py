"""Prove which opener is best, in a run that can be stopped and resumed.

This is a *race*: the openers go in order of entropy, and each is searched only until it is shown
to be worse than the best so far. `wordle-lab solve` does the same in one sitting.
"""

import argparse
import json
import threading
import time
from itertools import takewhile
from pathlib import Path

import pandas as pd

import wordle_lab as wl
from wordle_lab.engine.search.memo import LOST
from wordle_lab.engine.search.solver import Clock, Solver
from wordle_lab.engine.trees import columns_of
from wordle_lab.rules.base import fingerprint
from wordle_lab.support.files import output_path, write_whole
from wordle_lab.support.settings import memory_cap
from wordle_lab.support.threads import in_parallel

SECONDS_BETWEEN_SAVES = 2
SECONDS_TO_FIND_A_LOSS = 10
MOST_NAMES = 1000  # a race of no more openers than this records their names
ANOTHER_RACE = "holds another race. Choose another --out, or remove it."


def settings_of(game: wl.Game, goal: str) -> dict:
    weights = game.weights
    return {
        "format": "wordle-lab race",
        "version": 1,
        "answers_sha256": fingerprint(game.candidates),
        "guesses_sha256": fingerprint(game.legal_guesses),
        "weights_sha256": None if weights is None else fingerprint(map(float.hex, weights)),
        "mode": game.mode,
        "max_guesses": game.max_guesses,
        "goal": goal,
    }


def read(path: Path, settings: dict, complaint: str) -> dict:
    """What a JSON file holds, provided that it has these settings."""
    try:
        state = json.loads(path.read_bytes())
    except ValueError:
        state = None
    if not isinstance(state, dict) or not settings.items() <= state.items():
        raise wl.LabError(f"{path} {complaint}")
    return state


class Scoreboard:
    """How far a race has got, which is kept in its file. Any thread may report a result."""

    def __init__(self, path: Path, settings: dict, openers: list[str]) -> None:
        self.path, self.openers = path, openers
        fresh = {**settings, "raced": 0, "cost": None, "best": []}
        self.state = read(path, settings, ANOTHER_RACE) if path.exists() else fresh
        # A race may grow, so long as the openers that it had before still come first.
        before = fingerprint(openers[: self.state.get("openers")])
        if self.state.get("openers_sha256", before) != before:
            raise wl.LabError(f"{path} {ANOTHER_RACE}")
        self.state |= {"openers_sha256": fingerprint(openers), "openers": len(openers)}
        self.leaders = [(self.state["cost"], opener) for opener in self.state["best"]]
        self.unwinnable = set(self.state.get("unwinnable", ()))
        self._finished: set[str] = set()
        self._lock, self._saved_at = threading.Lock(), time.monotonic()

    def budget(self) -> int:
        """The cost to get under. It is one more than the best so far, so that ties are found."""
        return min(self.leaders)[0] + 1 if self.leaders else LOST

    def finish(self, opener: str) -> None:
        with self._lock:
            self._finished.add(opener)
            if time.monotonic() > self._saved_at + SECONDS_BETWEEN_SAVES:
                self.save()

    def save(self) -> None:
        state, leaders = self.state, list(self.leaders)
        # Threads finish out of order, and the file counts only as far as the first gap.
        state["raced"] += len([*takewhile(self._finished.__contains__, self.waiting())])
        state["cost"] = min(leaders)[0] if leaders else None
        state["best"] = sorted({opener for cost, opener in leaders if cost == state["cost"]})
        if len(self.openers) <= MOST_NAMES:
            state |= {"names": self.openers, "unwinnable": sorted(self.unwinnable)}
        write_whole(self.path, json.dumps(state, indent=1) + "\n")
        self._saved_at = time.monotonic()

    def waiting(self) -> list[str]:
        return self.openers[self.state["raced"] :]


def must_lose(solver: Solver, column: int, stop: threading.Event) -> bool:
    """Whether a short search shows that this opener cannot win every game.

    For most openers that cannot, this is far quicker than showing that their total is too high.
    """
    try:
        with Clock(SECONDS_TO_FIND_A_LOSS, stop, quiet=True) as clock:
            return not solver.can_win([column], clock)
    except wl.Undecided:
        return False


def race(
    game: wl.Game, goal: str, openers: list[str], path: Path, to_beat: wl.Strategy | None = None
) -> dict:
    """Race the openers that the file has not yet seen, and return what it then holds.

    A strategy `to_beat` is the leader from the start, which saves finding a good one first.
    The openers share one cache, which takes all the memory that WORDLE_LAB_MEMORY_MB allows.
    """
    solver = Solver(game, None, memory_cap(), True, goal)
    settings = settings_of(game, goal) | {"mass": int(solver.masses.sum())}
    board, stop = Scoreboard(path, settings, openers), threading.Event()
    if to_beat is not None:
        costs = to_beat.lengths if goal == "total" else to_beat.lengths > game.max_guesses
        by_row = costs[game.rules.names_of(solver.grid.answer_of)]  # as the masses are
        board.leaders.append((int(by_row.to_numpy(int) @ solver.masses), to_beat.opener))

    def attempt(opener: str) -> None:
        (column,) = columns_of(game, solver.grid, [opener])
        if goal == "total" and must_lose(solver, column, stop):
            board.unwinnable.add(opener)
        else:
            budget = board.budget()
            if (cost := solver.cost_under(column, budget)) < budget:
                board.leaders.append((int(cost), opener))
        board.finish(opener)

    def halt() -> None:
        stop.set()
        solver.clock.halt()

    try:
        in_parallel(attempt, board.waiting(), "Openers", halt)
    finally:
        board.save()
    return board.state


def likeliest(game: wl.Game, openers: list[str], n: int) -> list[str]:
    """The n openers that have the least totals in greedy play."""
    totals = wl.compare_openers(game, openers, by="outcomes")["total"]
    return list(totals.sort_index().sort_values(kind="stable").index[:n])


def ruled_out(game: wl.Game, goal: str, sieve: Path, to_beat: wl.Strategy | None) -> set[str]:
    """The openers that a sieve's file shows to be worse than a strategy."""
    if to_beat is None:
        raise wl.LabError("--sieve needs a total to compare its floors with; add --beat STRATEGY.")
    if goal != "total" or game.weights is not None or game.legal_guesses != game.candidates:
        raise wl.LabError("A sieve's floors are for the total, with no --weights or --guesses.")
    settings = {"format": "wordle-lab sieve", "version": 1}
    settings["answers_sha256"] = fingerprint(game.candidates)
    floors = read(sieve, settings, "is not a sieve of these words; check --sieve.")["floors"]
    return {opener for opener, floor in floors.items() if floor > to_beat.total}


def race_as_told(args: argparse.Namespace) -> dict:
    words = wl.load_words(args.answers, weights=args.weights or None, guesses=args.guesses)
    game = wl.wordle_game(words, mode=args.mode, max_guesses=args.max_guesses)
    out = output_path(args.out)
    to_beat = wl.load_strategy(args.beat, game) if args.beat else None
    if to_beat is not None and to_beat.losses and args.goal == "total":
        raise wl.LabError(f"{args.beat} loses games; --beat needs a strategy that wins them all.")
    skipped = ruled_out(game, args.goal, Path(args.sieve), to_beat) if args.sieve else set()
    if args.among:
        sweep = pd.read_csv(args.among, dtype=str, keep_default_na=False)
        skipped |= set(sweep.opener[sweep.status == "unwinnable"])
    openers = [opener for opener in wl.rank_guesses(game).index if opener not in skipped]
    if args.add or args.fill_to:
        before = read(out, settings_of(game, args.goal), ANOTHER_RACE) if out.exists() else {}
        named = list(dict.fromkeys([*before.get("names", ()), *map(game.check_guess, args.add)]))
        if (lacking := args.fill_to - len(named)) > 0:
            named += likeliest(game, [word for word in openers if word not in named], lacking)
        openers = named
    return race(game, args.goal, openers, out, to_beat)


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("answers", help="a file or a dataset name")
    parser.add_argument("--guesses", help="further allowed guesses")
    parser.add_argument("--weights", action="store_true", help="use the file's counts")
    parser.add_argument("--mode", default="normal", help="normal, hard or consistent")
    parser.add_argument("--goal", default="total", help="total or wins")
    parser.add_argument("--max-guesses", type=int, default=6, help="by default 6")
    parser.add_argument("--among", help="a sweep's CSV: leave out its unwinnable openers")
    few = parser.add_argument_group("to race only some openers, after those already in the file")
    few.add_argument("--add", nargs="+", default=[], metavar="OPENER", help="these openers")
    few.add_argument("--fill-to", type=int, default=0, metavar="N", help="the likeliest, N in all")
    parser.add_argument("--beat", metavar="STRATEGY", help="a saved strategy: start from its cost")
    parser.add_argument("--sieve", help="a file from sieve.py: leave out what it has ruled out")
    parser.add_argument("--out", required=True, help="the JSON file to write or resume")
    try:
        result = race_as_told(parser.parse_args(arguments))
    except (wl.LabError, OSError) as error:
        parser.error(str(error))
    except KeyboardInterrupt:
        parser.exit(130, "Stopped. Run it again to resume.\n")
    best = ", ".join(result["best"])
    found = f"The least cost is {result['cost']:,}, from {best}." if best else "No opener wins."
    print(f"Raced {result['raced']:,} openers. {found}")


if __name__ == "__main__":
    main()
