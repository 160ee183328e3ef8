"""A strategy as a web page to play from: the files in web/, joined, with its data put in."""

import json
from html import escape
from pathlib import Path
from string import Template
from typing import Any

import pandas as pd

from ..datasets import load_words
from ..datasets.usage import frequencies, is_offensive
from ..game import Game
from ..rules.base import Rules, fingerprint
from ..scoring import ARROWS, COLOURS
from .formats import Games, fields_of

OF_THE_RULES = ("headings", "marks", "legend", "spellings", "right_to_left")


def fill(game: Game, tree: Games, title: str, familiarity: Any = None, proven: bool = False) -> str:
    """The page for a strategy's `tree` of games. `Strategy.to_html` explains the rest."""
    rules, data = game.rules, fields_of(game, tree)
    feedback = [[rules.feedback(guess, row[-1]) for guess in row[:-1]] for row in tree]
    values = {value for row in feedback for value in row}
    as_text = str if len(set(map(str, values))) == len(values) else repr  # to tell 1 from "1"
    data |= {"games": list(tree), "feedback": [list(map(as_text, row)) for row in feedback]}
    data |= {"clues": [(guess, str(marks)) for guess, marks in game.clues], "proven": proven}
    data |= {"max_guesses": game.max_guesses, "colours": COLOURS, "arrows": ARROWS}
    data |= {name: getattr(rules, name) for name in OF_THE_RULES} | _words(rules, familiarity)
    # The page can spell most words for itself, which keeps it small.
    data["faces"] = [(n, rules.faces(n)) for n in rules.names if rules.faces(n) != list(n.upper())]
    # With no "<" in the data, no name can end the script that holds it.
    text = json.dumps(data, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")
    parts = {p.stem: p.read_text("utf-8") for p in Path(__file__).with_name("web").glob("[a-z]*")}
    about = "\n".join([f"Answers: {len(tree):,}. Mode: {game.mode}.", *map(rules.show, game.clues)])
    parts |= {"title": escape(title), "about": escape(about), "key": fingerprint([text])}
    return Template(parts["frame"]).substitute(parts, data=text)


def _words(rules: Rules, known: Any) -> dict[str, Any]:
    """A word game's words, the most familiar first, with their tiles and whether they offend."""
    if rules.spelling is None or rules.tiling is None:
        return {"words": [], "same": []}
    if known is None and rules.index.keys() >= set(load_words("original-guesses")):
        known = "en"
    uses = frequencies(rules.names, known, rules.tiling) if isinstance(known, str) else known
    table = pd.DataFrame({"weight": rules.weights, "uses": uses}, rules.names, dtype=float)
    table["tiles"], table["offends"] = rules.spelling.letters.T.tolist(), is_offensive(rules.names)
    table = table.sort_values(["weight", "uses"], ascending=False)
    words, is_ranked = table.iloc[:, 2:].itertuples(), bool(table.iloc[:, :2].any(axis=None))
    return {"words": list(words), "same": rules.tiling.same, "is_ranked": is_ranked}
