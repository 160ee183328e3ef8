"""Sentences, tables and boards as HTML. Everything that a user wrote is escaped here. Internal."""

from collections.abc import Iterable
from html import escape

import pandas as pd

from .. import plots
from ..rules.base import Rules

LEAD, SMALL = "font-size:1.15em", "font-size:0.92em;opacity:0.8"  # styles for `text`
ROW = "display:flex;flex-wrap:wrap;gap:3px;margin-bottom:3px"
TILE = "padding:8px 4px;min-width:36px;text-align:center;line-height:1.3"


def text(sentence: str, style: str = "") -> str:
    return f'<div style="line-height:1.5;max-width:50em;{style}">{escape(sentence)}</div>'


def alert(problem: object) -> str:
    markup = text(str(problem), f"border-left:4px solid {plots.RED};padding-left:8px")
    return f'<div role="alert">{markup}</div>' if problem else ""


def table(frame: pd.DataFrame) -> str:
    """A table whose index is its first column."""
    markup = frame.reset_index().to_html(index=False, border=0, float_format="{:.2f}".format)
    style = "width:fit-content;max-width:100%;overflow-x:auto;line-height:1.3;padding:8px 0 0"
    return f'<div class="jp-RenderedHTMLCommon mathjax_ignore" style="{style}">{markup}</div>'


def board(rules: Rules, clues: Iterable[tuple[str, object]]) -> str:
    """The rows so far. Each tile carries its mark as well as its colour, and a long row wraps."""
    rows, direction = "", "rtl" if rules.right_to_left else "ltr"
    for guess, feedback in clues:
        rows += "" if rules.spells_names else text(guess, "font-weight:bold")
        rows += f'<div class="wordle-lab-row" dir="{direction}" style="{ROW}">'
        for name, face, mark in zip(rules.headings, rules.faces(guess), str(feedback), strict=True):
            style = f"{TILE};background:{plots.TILES[mark]};color:{plots.ink(mark)}"
            above = "" if rules.spells_names else text(name, "font-size:11px")
            rows += f'<div style="{style}">{above}<b>{escape(face)}</b> {escape(mark)}</div>'
        rows += "</div>"
    return rows
