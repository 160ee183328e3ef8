"""Rule out the openers whose floor reaches a total, poorest first. The run can be resumed.

With --price, time both the floor and exact search on openers drawn at random from the whole list.
"""

import argparse
import json
import random
import runpy
import threading
import time
from pathlib import Path

import numpy as np
import pandas as pd

import wordle_lab as wl
from wordle_lab.engine.search.solver import MANY_OPENERS, Solver
from wordle_lab.engine.trees import columns_of
from wordle_lab.rules.base import fingerprint
from wordle_lab.support.files import output_path, write_whole
from wordle_lab.support.notices import progress
from wordle_lab.support.threads import in_parallel

BOUND = runpy.run_path(str(Path(__file__).with_name("bound.py")))
RACE = runpy.run_path(str(Path(__file__).with_name("race.py")))
BATCH = 32  # openers between saves


def poorest_first(game: wl.Game) -> list[int]:
    promise = [(np.bincount(row) ** 0.75).sum() for row in wl.feedback_matrix(game)]
    return np.argsort(np.round(promise, 6), kind="stable").tolist()


def sieve(game: wl.Game, total: int, limit: int | None, path: Path) -> dict:
    """Try the poorest `limit` openers that the file has not yet seen; what it then holds."""
    settings = {"format": "wordle-lab sieve", "version": 1, "total": total}
    settings["answers_sha256"] = fingerprint(game.candidates)
    fresh = settings | {"tried": 0, "floors": {}}
    state = json.loads(path.read_bytes()) if path.exists() else fresh
    if not settings.items() <= state.items():
        raise wl.LabError(f"{path} holds another sieve. Choose another --out, or remove it.")
    openers, tables = poorest_first(game)[:limit], BOUND["tables_of"](game)

    def floor_of(opener: int) -> int | None:
        floor = BOUND["floor"](tables, opener, total)
        bar.update()
        return floor

    with progress("Openers", len(openers) - state["tried"]) as bar:
        while batch := openers[state["tried"] :][:BATCH]:
            floors = in_parallel(floor_of, batch, cancel=lambda: tables.memo.stop.fill(1))
            state["tried"] += len(batch)
            state["floors"] |= {
                game.candidates[i]: floor for i, floor in zip(batch, floors, strict=True) if floor
            }
            write_whole(path, json.dumps(state, indent=1) + "\n")
    return state


def price(game: wl.Game, total: int, n: int) -> pd.DataFrame:
    """What each method makes of n openers, and how many seconds of one core it takes."""
    tables, solver = BOUND["tables_of"](game), Solver(game, None, MANY_OPENERS, True)
    order, stopped = poorest_first(game), threading.Event()
    BOUND["floor"](tables, order[0], total)  # compiles, off the clock

    def both(rank: int) -> tuple:
        opener, start = game.candidates[order[rank]], time.thread_time()
        floor = BOUND["floor"](tables, order[rank], total)
        middle = time.thread_time()
        (column,) = columns_of(game, solver.grid, [opener])
        loses = RACE["must_lose"](solver, column, stopped)
        beats = not loses and solver.cost_under(column, total) < total
        seconds = round(middle - start, 1), round(time.thread_time() - middle, 1)
        return opener, rank + 1, floor, beats, *seconds

    def stop() -> None:
        tables.memo.stop.fill(1)
        stopped.set()
        solver.clock.halt()

    rows = in_parallel(both, random.Random(0).sample(range(len(order)), n), "Openers", stop)
    columns = ["opener", "rank", "floor", "beats", "floor_seconds", "search_seconds"]
    return pd.DataFrame(rows, columns=columns).astype({"floor": "Int64"}).sort_values("rank")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("answers", help="a file or a dataset name: five-letter words")
    parser.add_argument("total", type=int, help="the total to beat")
    how_many = parser.add_mutually_exclusive_group()
    how_many.add_argument("--limit", type=int, help="try only so many of the poorest openers")
    how_many.add_argument("--price", type=int, metavar="N", help="time N openers instead")
    parser.add_argument("--out", required=True, help="the JSON file, or with --price the CSV file")
    args = parser.parse_args()
    try:
        game, out = wl.wordle_game(list(wl.load_words(args.answers))), output_path(args.out)
        if args.price:
            write_whole(out, price(game, args.total, args.price).to_csv(index=False))
        else:
            floors = sieve(game, args.total, args.limit, out)["floors"]
            print(f"{len(floors):,} openers cannot beat {args.total:,}.")
    except (wl.LabError, OSError, json.JSONDecodeError) as error:
        parser.error(str(error))
    except KeyboardInterrupt:
        parser.exit(130, "Stopped.\n" if args.price else "Stopped. Run it again to resume.\n")


if __name__ == "__main__":
    main()
