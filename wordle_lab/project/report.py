"""A notebook as one self-contained page, with no code showing."""

import base64
import html
import re
import tempfile
from pathlib import Path
from typing import Any

import mistune

from ..datasets import DATA, wordle_game
from ..engine.search import optimal_strategy
from ..errors import LabError
from ..support.files import PathLike, check_replaceable, write_whole
from .execution import Parameters, Run, tagged

NOTEBOOKS = DATA.parent / "notebooks"
DPI = "190"  # sharp on a dense screen
HEAD = """<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="generator" content="wordle-lab report">
"""
STYLE = """
:root { color-scheme: light dark; }
body { font: 17px/1.55 system-ui, sans-serif; max-width: 50rem; margin: 2rem auto; padding: 0 1rem;
       overflow-wrap: break-word; }
h1 { line-height: 1.2; }
h2 { margin-top: 2.4rem; padding-top: 1rem; border-top: 1px solid #8884; }
img { display: block; box-sizing: border-box; max-width: 100%; margin: 1.2rem 0; padding: 6px;
      background: white; border-radius: 4px; }
div { overflow-x: auto; }
table { border-collapse: collapse; margin: 0.5rem 0; font-size: 0.92em; }
th, td { padding: 0.25em 1.2em 0.25em 0; border-bottom: 1px solid #8884; vertical-align: top; }
th { text-align: left; vertical-align: bottom; }
tr { break-inside: avoid; }
summary { padding: 0.6rem 0; font-weight: bold; }
@media (max-width: 600px) { body { font-size: 14px; } th, td { padding-right: 0.7em; } }
@media print { iframe, details:not([open]) { display: none; } details { break-before: page; }
               div { overflow-x: visible; } }
"""


def write_report(name: str, out: PathLike, parameters: Parameters) -> None:
    """Run the notebook of this `name` with these `parameters`, and save it as a page at `out`."""
    if re.fullmatch(r"\.(?!html?$)[a-z]{2,5}", Path(out).suffix.lower()):
        raise LabError(f"This writes a web page, so end its name in .html, not {Path(out).suffix}.")
    check_replaceable(out, is_report)
    optimal_strategy(wordle_game(["aa"]))  # compile here, where a slow start can be explained
    with tempfile.TemporaryDirectory() as home:
        run = Run(NOTEBOOKS / f"{name}.ipynb", Path(home), parameters, FIGURE_DPI=DPI)
        run.execute("Writing the page")
    write_whole(out, page(run.notebook))


def is_report(path: Path) -> bool:
    """Whether this file is a report of ours, which a new one may replace."""
    with path.open("rb") as file:
        return file.read(len(HEAD)) == HEAD.encode()


def page(notebook: Any) -> str:
    """A run notebook's prose and outputs, less the cells that are tagged `notebook-only`."""
    parts, left_out = [], tagged(notebook, "notebook-only")
    for cell in (cell for cell in notebook.cells if cell not in left_out):
        if cell.cell_type == "markdown":
            parts.append(str(mistune.html(cell.source)))
        parts += [_output(output) for output in cell.get("outputs", []) if "data" in output]
    body = "\n".join(parts)
    title = found[1] if (found := re.search("<h1[^>]*>(.*?)</h1>", body)) else "wordle-lab"
    view = '<meta name="viewport" content="width=device-width, initial-scale=1">'
    return (
        f"{HEAD}{view}\n<title>{title}</title>\n<style>{STYLE}</style>\n<main>\n{body}\n</main>\n"
    )


def _output(output: Any) -> str:
    data, text = output.data, html.escape(output.data.get("text/plain", ""))
    if "image/png" not in data:
        markup = str(data.get("text/html", f"<pre>{text}</pre>"))
        return f"<div>{markup}</div>" if "<table" in markup else markup  # a wide table scrolls
    source = f"image/png;base64,{data['image/png'].strip()}"
    if svg := data.get("image/svg+xml"):
        source = f"image/svg+xml;base64,{base64.b64encode(svg.encode()).decode()}"
    width = output.metadata.get("image/png", {}).get("width")
    size = f' width="{width}"' if width else ""
    return f'<img alt="{text}"{size} src="data:{source}">'
