"""The commands' flags. A command's help, with its examples, is its function's docstring."""

import argparse
import csv
import inspect
import math
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Callable
from importlib import metadata
from typing import Any

from ..datasets.catalogue import TABLES, WORD_LISTS
from ..engine.ranking import NAMED_MEASURES
from ..engine.search.solver import GOALS
from ..game import MODES
from ..strategy.formats import FORMATS
from ..studies.openers import METHODS
from . import analysis, notebooks

DATASETS = f"""FILE may be the name of a dataset:
  words   {", ".join(WORD_LISTS)}
  tables  {", ".join(TABLES)}"""
FAMILIARITY: dict[str, Any] = {"metavar": "LANGUAGE", "help": "whose common words to prefer, as en"}
SEVERAL: dict[str, Any] = {"nargs": "+", "action": "extend"}


def parser() -> ArgumentParser:
    """The parser of every command. It sets `run` to the function that carries the command out."""
    more = "For a command's flags and examples: wordle-lab COMMAND --help"
    root = ArgumentParser(prog="wordle-lab", description="Study guessing games.", epilog=more)
    root.add_argument("--version", action="version", version=metadata.version("wordle-lab"))
    commands = root.add_subparsers(required=True, metavar="COMMAND")

    def command(run: Callable[..., None]) -> ArgumentParser:
        about = inspect.cleandoc(run.__doc__ or "")
        sub = commands.add_parser(run.__name__, help=about.split("\n")[0], description=about)
        sub.formatter_class = argparse.RawDescriptionHelpFormatter
        sub.set_defaults(run=run)
        return sub

    add = _game(command(analysis.rank), "[FILE]").add_argument
    add("--by", choices=NAMED_MEASURES, default="entropy", help="the measure (default: entropy)")
    add("--top", type=_positive, metavar="N", help="how many (default: 10, or all with --csv)")
    add("--csv", action="store_true", help="print CSV")

    sub = _game(command(analysis.compare), "FILE FILE [FILE ...]", modes=True)
    sub.add_argument("files", nargs="+", metavar="FILE", help="each read with the same flags")
    one = sub.add_mutually_exclusive_group().add_argument
    one("--csv", action="store_true", help="print CSV")
    one("--out", metavar="HTML", help="the page to write")
    sub.add_argument("--time-limit", type=duration, metavar="SECONDS", help="for the page's proofs")

    add = _game(command(notebooks.review), "GAMES --out HTML", modes=True).add_argument
    add("games", metavar="GAMES", help="a text file or spreadsheet, with a game on each line")
    add("--out", required=True, metavar="HTML", help="the page to write")
    add("--words", dest="answers", metavar="FILE", help="the answers (default: wordlebot)")

    add = _searching(_game(command(notebooks.report), "FILE --out HTML"), goals=False).add_argument
    add("answers", metavar="FILE", help="a word list, or with --table a table")
    add("--out", required=True, metavar="HTML", help="the page to write")
    add("--familiarity", **FAMILIARITY)

    sub = _searching(_game(command(analysis.solve), "[FILE]", modes=True))
    _saving(sub).add_argument("--opener", nargs="+", metavar="WORD", help="fixed first guesses")

    sub = command(analysis.replay)
    sub.add_argument("strategy", metavar="STRATEGY", help="a file that solve saved, in any format")
    add = _saving(_game(sub, "STRATEGY [FILE]", modes=True)).add_argument
    add("--answer", **SEVERAL, metavar="WORD", help="show the game for each of these")
    add("--cheat-sheet", action="store_true", help="show the second guess after each feedback")

    sub = _searching(_game(command(analysis.openers), "[FILE] --out CSV", modes=True))
    add = sub.add_argument
    add("--out", required=True, metavar="CSV", help="the file to write, or to resume")
    add("--by", choices=METHODS, default="entropy", help="default: entropy")
    add("--dask", metavar="ADDRESS", help="run on the Dask cluster with this scheduler")
    one = sub.add_mutually_exclusive_group().add_argument
    one("--openers", **SEVERAL, metavar="WORD", help="those to try (default: every legal guess)")
    one("--answers-only", action="store_true", help="try only the openers that are answers")
    one("--top", type=_positive, metavar="N", help="try only the N openers with most entropy")

    sub = _reading(command(notebooks.reproduce), "[NOTEBOOK ...]")
    one, add = sub.add_mutually_exclusive_group().add_argument, sub.add_argument
    add("only", nargs="*", metavar="NOTEBOOK", help="a number or name, such as 05 (default: all)")
    one("--words", dest="answers", metavar="FILE", help="add this list to the chapters' LISTS")
    one("--table", metavar="FILE", help="add this table to the LoLdle chapter's")
    add("--out", metavar="DIR", help="write there, and leave the originals alone")
    add("--format", choices=("png", "svg", "pdf"), help="of the figures (default: png)")
    add("--dpi", type=_positive, metavar="N", help="the figures' dots an inch")
    about = "for each exact search of your own data (default: 10)"
    add("--time-limit", type=duration, default=10, metavar="SECONDS", help=about)

    command(notebooks.init).add_argument("folder", metavar="DIR", help="made if need be")
    command(notebooks.data)
    return root


def _game(sub: ArgumentParser, usage: str, modes: bool = False) -> ArgumentParser:
    add = sub.add_argument
    if "[FILE]" in usage:
        add("answers", nargs="?", metavar="FILE", help="the possible answers (default: original)")
    add("--table", action="store_true", help="FILE is a table of attributes, as in LoLdle")
    if modes:
        add("--mode", choices=MODES, default="normal", help="in hard mode, every hint must be used")
    return _reading(sub, usage)


def _searching(sub: ArgumentParser, goals: bool = True) -> ArgumentParser:
    add = sub.add_argument
    if goals:
        add("--goal", choices=GOALS, default="total", help="default: total")
    add("--max-guesses", type=int, metavar="N", help="in a game (default: 6 for words)")
    add("--time-limit", type=duration, metavar="SECONDS", help="for each exact search")
    return sub


def _saving(sub: ArgumentParser) -> ArgumentParser:
    sub.add_argument("--out", metavar="PATH", help="save the strategy")
    sub.add_argument("--format", choices=FORMATS, help="of the saved strategy")
    sub.add_argument("--familiarity", **FAMILIARITY)
    return sub


def _reading(sub: ArgumentParser, usage: str) -> ArgumentParser:
    sub.usage, sub.epilog = f"%(prog)s {usage}".strip() + " [options]", DATASETS
    add = sub.add_argument_group("reading words").add_argument
    add("--guesses", metavar="FILE", help="further allowed guesses")
    add("--guesses-column", type=_name_or_number, metavar="COLUMN", help="--column, for those")
    add("--guesses-sheet", metavar="SHEET", help="--sheet, for those")
    add("--length", type=_positive, metavar="N", help="default: that of most of the words, or 5")
    add("--weights", nargs="?", const=True, metavar="COLUMN", help="weight answers by their counts")
    add("--column", type=_name_or_number, help="the column of words: its name, number, or 'all'")
    add("--fold-accents", action="store_true", default=None, help="read é as e")
    add("--turkish", action="store_true", default=None, help="lower-case I as ı")
    add("--tiles", **SEVERAL, metavar="TILE", help="graphemes, decomposed, or a list: ll ch")
    add("--same", **SEVERAL, type=_pair, metavar="A=B", help="letters to read as others: ё=е")
    add = sub.add_argument_group("reading a table").add_argument
    add("--columns", **SEVERAL, metavar="COLUMN", help="to keep (default: all but identifiers)")
    add("--kinds", **SEVERAL, type=_pair, metavar="COLUMN=KIND", help="single, set or number")
    add("--name", type=_name_or_number, metavar="COLUMN", help="the column of names")
    add("--header", action=argparse.BooleanOptionalAction, help="whether the first row is a header")
    add("--order", **SEVERAL, type=_order, metavar="COLUMN=A,B,C", help="its values, lowest first")
    add(
        "--close",
        **SEVERAL,
        type=column_and_gap,
        metavar="COLUMN=N",
        help="mark a miss by N or less",
    )
    add("--paired", **SEVERAL, type=_list, metavar="A,B", help="yellow if in the other column")
    add = sub.add_argument_group("reading either").add_argument
    add("--encoding", help="such as cp1251 (default: detected)")
    add("--sheet", help="the sheet of a workbook")
    add("--decimal", choices=[".", ","], metavar="MARK", help="the decimal mark, if ambiguous")
    return sub


def _positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise ArgumentTypeError(f"{text!r} is not a whole number from 1")
    return int(text)


def duration(text: str) -> float | None:
    if not (seconds := float(text)) >= 0:
        raise ArgumentTypeError(f"{text!r} is not a number of seconds")
    return None if seconds == math.inf else seconds


def _name_or_number(text: str) -> str | int:
    return int(text) if text.isdecimal() else text


def _pair(text: str) -> tuple[str, str]:
    left, _, right = text.rpartition("=")
    if not (left and right):
        raise ArgumentTypeError(f"{text!r} should be two things with = between them")
    return left, right


def _list(text: str) -> list[str]:
    """Values between commas; one that holds a comma is quoted, as in CSV."""
    return next(csv.reader([" ".join(text.splitlines())], skipinitialspace=True))


def _order(text: str) -> tuple[str, list[str]]:
    column, values = _pair(text)
    return column, _list(values)


def column_and_gap(text: str) -> tuple[str, float]:
    column, gap = _pair(text)
    return column, float(gap)
