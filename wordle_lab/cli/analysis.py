"""The commands that study a game, and print what they find."""

import sys
from argparse import Namespace
from contextlib import nullcontext
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any

import pandas as pd

from ..datasets import wordle_game
from ..engine.grid import check_strategy_room
from ..engine.ranking import rank_guesses
from ..engine.search import optimal_strategy
from ..errors import LabError
from ..game import Game
from ..strategy import Strategy, load_strategy
from ..strategy.formats import format_for
from ..studies.checkpoint import guessed_only_answers, sweep_to_csv
from ..studies.comparisons import compare_games
from ..studies.openers import Sweep
from ..support.files import check_replaceable, csv_text
from ..support.notices import announce
from ..support.wording import count
from .notebooks import write_page
from .sources import Source, check_out, given, sources_of


def rank(args: Namespace) -> None:
    """Print the best openers.

    examples:
      wordle-lab rank mots.txt --weights
      wordle-lab rank players.csv --table --columns role team
    """
    game = Source(args, args.answers).game()
    ranking = rank_guesses(game, args.by)
    if args.csv:
        _print_csv(ranking[: args.top])
    else:
        print(game, ranking[: args.top or 10].round(4).to_string(), sep="\n")


def compare(args: Namespace) -> None:
    """Compare word lists or tables: the best opener of each, and how long its games take.

    With --out, it writes one web page with every analysis, and says which game is harder.

    examples:
      wordle-lab compare original nyt wordlebot
      wordle-lab compare before.txt after.txt --guesses original-guesses
      wordle-lab compare original mots.txt --out page.html
    """
    check_out(args)
    sources = sources_of(args)
    games = {file: source.game(args.mode) for file, source in sources.items()}
    for game in games.values():
        check_strategy_room(game)
    if args.out:
        is_short = len({source.label for source in sources.values()}) == len(sources)
        lists = [f"{s.label if is_short else file!r}: {s.code}" for file, s in sources.items()]
        return write_page("your_lists", args.out, args, {"LISTS": f"{{{', '.join(lists)}}}"})
    table = compare_games(games)
    return _print_csv(table) if args.csv else print(table.round(4).to_string())


def openers(args: Namespace) -> None:
    """Play every game from each opener, into a CSV file; run it again to resume.

    --by says how to play on from each opener: greedily by a measure, or perfectly ("optimal").
    "winnable" asks only whether every game can be won. The goals are those of solve.

    examples:
      wordle-lab openers --top 100 --out greedy.csv
      wordle-lab openers mots.txt --by optimal --top 20 --out best.csv
    """
    check_out(args)
    game = (source := Source(args, args.answers)).game(args.mode)
    # A copy of an official list has its guesses, but a sweep keeps to those that it began with.
    if not source.is_table and not args.guesses and guessed_only_answers(args.out):
        game = wordle_game(source.data, source.data, args.mode)
    check_strategy_room(game)
    sweep = Sweep(game, args.by, args.max_guesses, args.time_limit, args.goal)
    # Answers go first: they are what a reader of a half-finished sweep most wants.
    chosen = args.openers or [*game.candidates, *(() if args.answers_only else game.legal_guesses)]
    if args.top:
        chosen = list(rank_guesses(game).index[: args.top])
    with _dask_client(args.dask) if args.dask else nullcontext() as client:
        executor = client.get_executor() if client else None
        table = sweep.table(sweep_to_csv(sweep, chosen, args.out, args.command_line, executor))
    counts = ", ".join(f"{n:,} {status}" for status, n in table.status.value_counts().items())
    print(table.head(10).dropna(axis=1, how="all").round(4).to_string())
    print(f"{args.out}: {counts}")


def solve(args: Namespace) -> None:
    """Find the strategy with the fewest guesses, or the most wins, with proof.

    The goal "total" is the fewest guesses on average, winning every game. The goal "wins" is the
    most games won within --max-guesses. Both follow --weights.

    A strategy is saved as "json"; as "html", a page that plays it with you; as "tree", in Alex
    Selby's format; or as "lines", a game to a line. By default the suffix of --out chooses.

    examples:
      wordle-lab solve --opener salet --out salet.json
      wordle-lab solve --opener trace --goal wins --max-guesses 3
    """
    game = _game_to_save(args, **given(args, ["max_guesses"]))
    strategy = optimal_strategy(game, args.opener, None, args.time_limit, goal=args.goal)
    print(game, strategy, sep="\n")
    if args.goal == "wins" and (limit := game.max_guesses):
        n, by_weight = len(strategy.lengths), "" if game.weights is None else " by weight"
        won = f"{n - strategy.losses:,} of {n:,} games, {strategy.win_rate(limit):.1%}{by_weight}"
        print(f"Won within {count(limit, 'guess')}: {won}")
    _save(strategy, args, proven=True)


def replay(args: Namespace) -> None:
    """Check a saved strategy by playing every game, then show it or save it in another format.

    examples:
      wordle-lab replay salet.json --answer vaunt
      wordle-lab replay salet.json --out salet.tree --format tree
    """
    game = _game_to_save(args)
    strategy = load_strategy(args.strategy, game)
    print(game, strategy, *(f"\n{strategy.play(answer)}" for answer in args.answer or ()), sep="\n")
    if args.cheat_sheet:
        print(f"\n{strategy.cheat_sheet().drop(columns='answers').to_string()}")
    _save(strategy, args)


def _game_to_save(args: Namespace, **limit: int) -> Game:
    """The game, once it is sure that its strategy can be saved as the flags ask."""
    check_out(args)
    game = Source(args, args.answers).game(args.mode, **limit)
    if args.out is not None:
        args.format = format_for(game, args.out, args.format)
        check_replaceable(args.out, partial(_is_strategy, game))
    elif args.format:
        raise LabError("--format is for a saved strategy; name its file with --out.")
    return game


def _save(strategy: Strategy, args: Namespace, proven: bool = False) -> None:
    if args.out is not None:
        sys.stdout.flush()
        strategy.save(args.out, args.format, familiarity=args.familiarity, proven=proven)
        announce(f"Saved in {args.out} (--format {args.format}).")


def _is_strategy(game: Game, path: Path) -> bool:
    """Whether the file holds a strategy for this very game."""
    try:
        load_strategy(path, game)
    except LabError:
        return False
    return True


def _print_csv(table: pd.DataFrame) -> None:
    table = table.reset_index()
    sys.stdout.write(csv_text([list(table), *table.itertuples(index=False)]))


def _dask_client(address: str) -> Any:
    try:
        return import_module("distributed").Client(address)
    except ImportError as error:
        raise LabError("--dask needs the dask extra: pip install distributed") from error
    except (OSError, ValueError) as error:
        raise LabError(f"No Dask scheduler answers at {address}: {error}") from error
