"""An article's claims beside what a run computed, and all of them as one scorecard."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import pandas as pd

MIME = "application/vnd.wordle-lab.claims+json"
COLUMNS = ["The article says", "This run", "Verdict", "Why"]
VERDICTS = ["reproduced", "differs", "not checked"]


class Claims:
    """A notebook's claims table. `unchecked` says why this run cannot judge the article, if so.

    >>> claims = Claims()
    >>> claims.check("There are 3 words", found=3, holds=3 == 3)
    >>> claims.check("BUMPY is best", found="JUMPY", holds=False, why="It ties, and loses the tie")
    >>> list(claims.table["Verdict"])
    ['reproduced', 'differs']
    """

    def __init__(self, unchecked: str | None = None) -> None:
        self.unchecked = unchecked
        self.rows: list[list[str]] = []

    def check(self, says: str, found: object, holds: bool | None, why: str = "") -> None:
        """Add a row. `why` is shown unless the claim holds; None means it was not checked."""
        if self.unchecked:
            holds, why = None, self.unchecked
        verdict = VERDICTS[2 if holds is None else 0 if holds else 1]
        self.rows.append([says, str(found), verdict, "" if holds else why])

    @property
    def table(self) -> pd.DataFrame:
        return pd.DataFrame(self.rows, columns=COLUMNS)

    def _repr_mimebundle_(self, **_: object) -> dict[str, Any]:
        return {**as_prose_table(self.table), MIME: {"rows": self.rows}}


def as_prose_table(table: pd.DataFrame) -> dict[str, str]:
    """A table of sentences for display: left-aligned, and nothing cut short."""
    with pd.option_context("display.max_colwidth", None, "display.html.use_mathjax", False):
        html = table.to_html(index=False, justify="left", border=0)
    lines = (" | ".join(filter(None, map(str, row))) for row in table.itertuples(index=False))
    html = html.replace("<td>", '<td align="left" style="text-align: left">')
    return {"text/html": html, "text/plain": "\n".join(lines)}


def scorecard(notebooks: Iterable[Path]) -> pd.DataFrame:
    """Every claim in these notebooks' saved outputs.

    >>> list(scorecard([]).columns)
    ['Notebook', 'The article says', 'This run', 'Verdict', 'Why']
    """
    rows = [
        [path.stem, *row]
        for path in notebooks
        for cell in json.loads(path.read_bytes())["cells"]
        for output in cell.get("outputs", [])
        for row in output.get("data", {}).get(MIME, {"rows": []})["rows"]
    ]
    return pd.DataFrame(rows, columns=["Notebook", *COLUMNS])


def tally(card: pd.DataFrame) -> pd.DataFrame:
    """How many of each notebook's claims got each verdict.

    >>> list(tally(scorecard([])).columns)
    ['reproduced', 'differs', 'not checked']
    """
    counts = card.groupby("Notebook")["Verdict"].value_counts().unstack(fill_value=0)
    return counts.reindex(columns=VERDICTS, fill_value=0).rename_axis(columns=None)
