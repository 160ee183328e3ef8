"""Making pages that were written for GitHub fit a website."""

import inspect
import json
import re
from importlib import import_module
from typing import Any

from sphinx.application import Sphinx

FRONT_PAGE = "README"
PLAY = "book/play"
GUIDES = [
    *["RUNNING", "API", "data/README", "data/results/README", "benchmarks/README"],
    *["CONTRIBUTING", "CHANGELOG"],
]
ARCHIVE = "wordle-lab.zip"
PARTS = {  # each notebook by the start of its name
    "Start here": ["00"],
    "The four articles": ["01", "02", "03", "04", "05"],
    "Perfect play": ["06", "07", "09", "10", "11", "15"],
    "People and today": ["08", "12", "13", "14"],
    "Three tools": ["your_game", "your_lists", "your_diary"],
}
# In a section of solutions, each begins with its exercise's number in bold, as in "**2.** Yes".
LANDMARK = re.compile(r"(?m)^(?:#+ (?P<heading>.*)|\*\*(?P<number>\d+)\.\*\* ?)")


def prepare(app: Sphinx, name: str, source: list[str]) -> None:
    """Change a page's text as Sphinx reads it."""
    folder = (app.srcdir / name).parent

    def unlink_folder(link: re.Match[str]) -> str:  # GitHub can show a folder, but a site cannot
        return link[1] if (folder / link[2]).is_dir() else link[0]

    text = re.sub(r"\[([^\[\]\n]+)\]\(([\w./-]{1,200})\)", unlink_folder, source[0])
    # The site's own files are not on GitHub, so a page keeps its links to them in comments.
    text = re.sub(r"(?s)<!-- In the book:(.*?)-->", r"\1", text)
    if name == FRONT_PAGE:
        text += _contents(app)
    elif name == "API":
        text = re.sub(r"(?m)^`(wordle_lab[\w.]*)` offers (`.*)\.$", _from_docstrings, text)
    elif name.startswith("notebooks/"):
        # Jupyter's anchor for a heading keeps its capitals, and the book's does not.
        notebook = json.loads(re.sub(r"\]\(#[\w-]+\)", lambda link: link[0].lower(), text))
        text = json.dumps({**notebook, "cells": _fold(_fold_solutions(notebook["cells"]))})
    source[0] = text


def _contents(app: Sphinx) -> str:
    """The sidebar. Sphinx warns of any page that it leaves out."""
    found = sorted(app.env.found_docs)
    parts = {
        caption: [page for name in names for page in found if page.startswith(f"notebooks/{name}")]
        for caption, names in PARTS.items()
    }
    parts["Start here"].append(PLAY)
    parts["Reference"] = [page for page in GUIDES if page in found]
    contents = ""
    for caption, pages in parts.items():
        entries = "\n".join(_entry(app, page) for page in pages)
        contents += f"\n```{{toctree}}\n:hidden:\n:caption: {caption}\n\n{entries}\n```\n"
    return contents


def _entry(app: Sphinx, page: str) -> str:
    """A line of the contents. Notebooks refer to each other by number, so it shows theirs."""
    if not (number := re.match(r"notebooks/(\d+)", page)):
        return page
    first_cell = json.loads((app.srcdir / f"{page}.ipynb").read_bytes())["cells"][0]
    title = "".join(first_cell["source"]).partition("\n")[0].lstrip("# ")
    return f"{number[1]}. {title} <{page}>"


def _from_docstrings(offer: re.Match[str]) -> str:
    """After a sentence that lists a module's public names, each name with its docstring."""
    directives = []
    for name in re.findall(r"`(\w+)`", offer[2]):
        if inspect.isclass(getattr(import_module(offer[1]), name)):
            directives.append(f".. autoclass:: {offer[1]}.{name}\n   :members:\n")
        else:
            directives.append(f".. autofunction:: {offer[1]}.{name}\n")
    return "\n".join([offer[0], "", "```{eval-rst}", *directives, "```"])


def _fold_solutions(cells: list[Any]) -> list[Any]:
    """Put the whole of each solution, with its words, its code and its output, behind one click."""
    in_solutions, is_open = False, False

    def at(landmark: re.Match[str]) -> str:
        nonlocal in_solutions, is_open
        close = "\n</details>\n\n" if is_open else ""
        if landmark["heading"] is not None:
            in_solutions = landmark["heading"].startswith("Solution")
        if not (is_open := in_solutions and landmark["number"] is not None):
            return close + landmark[0]
        summary = f"<summary>Show the solution to exercise {landmark['number']}</summary>"
        return f'{close}<details class="solution">{summary}\n\n'

    for cell in cells:
        if cell["cell_type"] == "markdown":
            cell["source"] = LANDMARK.sub(at, "".join(cell["source"]))
        elif "solution" in cell["metadata"].get("tags", []):
            cell["metadata"] = {"tags": [] if is_open else ["hide-cell"]}
    end = {"cell_type": "markdown", "id": "end", "metadata": {}, "source": "</details>"}
    return [*cells, end] if is_open else cells


def _fold(cells: list[Any]) -> list[Any]:
    """Fold a run of hidden code as one, and give each figure its finding as alt text."""
    folded: list[Any] = []
    for cell in cells:
        tags = cell["metadata"].get("tags", [])
        if "hide-input" in tags and folded and _is_silent(folded[-1]):
            cell["source"] = [*folded.pop()["source"], "\n\n\n", *cell["source"]]
        for data in (output.get("data", {}) for output in cell.get("outputs", [])):
            for kind in [kind for kind in data if kind.startswith("application/vnd.")]:
                del data[kind]  # for programs, such as the scorecard; each has a text form
            if "image/png" in data:
                image = {"alt": "".join(data["text/plain"])}
                cell["metadata"].setdefault("mystnb", {})["image"] = image
        folded.append(cell)
    return folded


def _is_silent(cell: Any) -> bool:
    return "hide-input" in cell["metadata"].get("tags", []) and cell.get("outputs") == []
