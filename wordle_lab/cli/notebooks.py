"""The commands that lay out notebooks and run them. Jupyter is slow to import, so it comes late."""

import textwrap
from argparse import Namespace
from pathlib import Path

import pandas as pd

from ..claims import scorecard, tally
from ..datasets.catalogue import DOWNLOADS, dataset_path
from ..errors import LabError, option
from ..project.folders import check_dpi, lay_out, project_folder
from ..support.files import output_path
from .sources import READING, Source, check_out, given


def report(args: Namespace) -> None:
    """Write one web page that answers "is my game any good?".

    examples:
      wordle-lab report mots.txt --out mots.html
      wordle-lab report players.csv --table --out players.html
    """
    check_out(args)
    write_page("your_game", args.out, args, _about_one(Source(args, args.answers)))


def review(args: Namespace) -> None:
    """Write one web page that reviews all the games that someone has played.

    GAMES has a game on each line: its guesses in order, after its date if you like. A lost game
    has its answer as a seventh word. It may be a spreadsheet of the same.

    examples:
      wordle-lab review games.txt --out games.html
      wordle-lab review games.xlsx --mode hard --out games.html
    """
    check_out(args)
    answers = Source(args, args.answers or "wordlebot").code
    games = repr(str(Path(args.games).expanduser().resolve()))
    write_page("your_diary", args.out, args, {"GAMES": games, "ANSWERS": answers})


def write_page(notebook: str, out: str | Path, args: Namespace, data: dict[str, str]) -> None:
    """Run one of the three tools' notebooks on this `data`, with the settings among the flags."""
    from ..project.report import write_report

    flags = given(args, ("mode", "time_limit", "max_guesses", "familiarity"))
    write_report(notebook, out, data | {name.upper(): repr(value) for name, value in flags.items()})
    print(f"Open {out} in a browser.")


def reproduce(args: Namespace) -> None:
    """Rerun the notebooks, redraw the figures and print the scorecard of the articles' claims.

    With --words or --table, the file is added to each chapter's LISTS, and the results of its
    section "Compare lists" are printed.

    examples:
      wordle-lab reproduce 05 06
      wordle-lab reproduce --words mots.txt --out french
      wordle-lab reproduce --format svg --out slides
    """
    from ..project import reproduce as book
    from ..project.execution import outputs, read, tagged

    project, source, parameters = project_folder(), None, {}
    out = None if args.out is None else output_path(args.out, folder=True)
    if (file := args.table or args.answers) is not None:
        source = Source(args, file)
        parameters = {f"LISTS[{source.label!r}]": source.code, "TIME_LIMIT": repr(args.time_limit)}
    elif stray := given(args, READING):
        advice = "name it with --words FILE or --table FILE"
        raise LabError(f"{option(min(stray))} describes a file; {advice}.")
    kind = None if source is None else "tables" if source.is_table else "words"
    chosen = book.choose(project, args.only, kind)
    check_dpi(args.dpi)
    figures = {f"FIGURE_{k.upper()}": str(v) for k, v in given(args, ("format", "dpi")).items()}
    written = book.reproduce(project, chosen, out, parameters, **figures)
    for path in written if source else ():
        shown = outputs(tagged(read(path), "comparison"))
        print(f"\n{path.stem}", *(o.get("text") or o.data["text/plain"] for o in shown), sep="\n")
    if not source and len(card := scorecard(written)):
        _print_scorecard(card)
    if out:
        print(f"\nThe notebooks and figures are in {args.out}.")
    if out and source and not args.only:
        write_page("your_game", Path(args.out, "report.html"), args, _about_one(source))


def _about_one(source: Source) -> dict[str, str]:
    return {"TABLE" if source.is_table else "ANSWERS": source.code, "NAME": repr(source.label)}


def init(args: Namespace) -> None:
    """Lay out the notebooks and editable data in a folder, keeping any file already there."""
    written, kept = lay_out(output_path(args.folder, folder=True))
    also = f"; kept {kept} already there" if kept else ""
    print(f"Wrote {written} files in {args.folder}{also}")
    print("Next, in that folder: wordle-lab reproduce")


def data(args: Namespace) -> None:
    """Download other people's data ahead of time: the articles' files, past answers and scores."""
    for name in DOWNLOADS:
        print(f"{name}: {dataset_path(name)}")


def _print_scorecard(card: pd.DataFrame) -> None:
    for notebook, claims in card.groupby("Notebook"):
        print(f"\n{notebook}")
        for _, says, found, verdict, _ in claims.itertuples(index=False):
            line = f"  {verdict:12}{says}"
            if verdict in ("differs", "slip", "opinion"):
                line += f"  [found: {found}]"
            print(textwrap.fill(line, 100, subsequent_indent=" " * 14))
    print(f"\n{tally(card).to_string()}")
