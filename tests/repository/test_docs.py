"""The prose, the figures and the stored results agree with what the code produces."""

import base64
import json
import re
from pathlib import Path

import nbformat
import pandas as pd
import pytest

import wordle_lab as wl
from wordle_lab.rules.base import fingerprint

ROOT = Path(__file__).parents[2]
NOTEBOOKS = {path.name: nbformat.read(path, 4) for path in sorted(ROOT.glob("notebooks/*.ipynb"))}
LESSONS = [name for name in NOTEBOOKS if name[:2].isdigit()]
README = (ROOT / "README.md").read_text("utf-8")


def outputs(name):
    return [output for cell in NOTEBOOKS[name].cells for output in cell.get("outputs", [])]


def numbers(text):
    """Numbers too particular to turn up by chance: three digits or more, or a decimal."""
    text = re.sub(r"\]\(.*?\)|March \d{4}", "", text)  # links and a date
    found = re.findall(r"(?<![\w.])\d+(?:,\d{3})*(?:\.\d+)?(?![\w])", text)
    return {number.replace(",", "") for number in found if len(number) > 2}


def unsupported(prose, name):
    """The numbers in some prose that are not, after rounding, in a notebook's outputs."""
    shown = " ".join(o.get("text") or o["data"].get("text/plain", "") for o in outputs(name))
    values = [float(number) for number in numbers(shown)]
    return {
        number
        for number in numbers(prose)
        if number not in {f"{value:.{len(number.partition('.')[2])}f}" for value in values}
    }


def findings(text):
    """Each table row or paragraph that links to a notebook, by notebook."""
    parts = re.split(r"(?m)^(?=\| |#|\*\*\[)", text)
    return [
        (part, match[1]) for part in parts if (match := re.search(r"(\d\d_\w+\.ipynb)\)", part))
    ]


def test_a_stale_number_would_be_noticed():
    assert unsupported("SALET needs 7,920, not 7,919.25.", "06_optimal_play.ipynb") == {"7919.25"}


def test_the_findings_quote_the_notebooks_outputs():
    start = "\n".join(
        c.source for c in NOTEBOOKS["00_start_here.ipynb"].cells if c.cell_type == "markdown"
    )
    for text in (README.split("## Findings")[1], start.split("## What did we find?")[1]):
        text = text.split("\n## ")[0]
        assert {name for _, name in findings(text)} == set(LESSONS[1:])
        for part, name in findings(text):
            assert not unsupported(part, name), name


@pytest.mark.parametrize("name", LESSONS)
def test_each_opening_answer_quotes_its_own_outputs(name):
    assert not unsupported(NOTEBOOKS[name].cells[0].source, name)


def stale_timings(readme, benchmarks):
    """The README's rows of timings that are not the start of a row of the benchmarks."""
    rows = re.findall(r"(?m)^\| .*\d.* \|$", readme.split("## Speed")[1].split("\n## ")[0])
    assert rows
    return [row for row in rows if f"\n{row.replace('| |', '|')}" not in benchmarks]


def test_the_readme_quotes_the_current_benchmarks():
    benchmarks = (ROOT / "benchmarks" / "README.md").read_text("utf-8")
    assert not stale_timings(README, benchmarks)
    assert len(stale_timings("## Speed\n| Prove it | 3 s |", "\n| Prove it | 4 s | 3 s |")) == 1
    prose = re.sub(r"(?m)^\|.*$", "", README)
    assert not re.findall(r"\d ?(?:s|ms|seconds|minutes|times)\b", prose), (
        "put timings in the table"
    )


@pytest.mark.parametrize("name", LESSONS)
def test_each_lesson_ends_with_what_we_learned_and_solved_exercises(name):
    cells = NOTEBOOKS[name].cells
    assert any("## What we learned" in cell.source for cell in cells)
    solutions = [cell for cell in cells if "solution" in cell.metadata.get("tags", [])]
    assert len(solutions) >= 2
    assert all(
        "assert " in cell.source and "hide-input" in cell.metadata.tags for cell in solutions
    )


def test_each_rung_of_the_ladder_is_what_its_chapter_computes():
    ladder = pd.read_csv(ROOT / "data/results/ladder.csv", index_col="player")
    climbed = {}
    for name in LESSONS:
        for cell in NOTEBOOKS[name].cells:
            if cell.cell_type == "code" and "plots.ladder(" in cell.source:
                rows = cell.outputs[-1].data["text/plain"].splitlines()[1:]
                rungs = {p: (int(c), float(m)) for p, c, m in (r.rsplit(None, 2) for r in rows)}
                climbed |= {p: rung for p, rung in rungs.items() if rung[0] == int(name[:2])}
                assert rungs == climbed, name
    assert climbed == {player: tuple(rung) for player, rung in ladder.iterrows()}


@pytest.mark.parametrize("name", LESSONS)
def test_each_chapter_says_how_to_run_it_and_shows_no_raw_values(name):
    assert "(../README.md#run-the-notebooks)" in NOTEBOOKS[name].cells[0].source
    tables = "".join(output.get("data", {}).get("text/html", "") for output in outputs(name))
    assert not re.findall(r"<td>(?:NaN|None|&lt;NA&gt;|\(\w+,\))</td>", tables)


def test_the_figures_are_exactly_those_that_the_notebooks_show():
    images = [o.get("data", {}).get("image/png") for name in NOTEBOOKS for o in outputs(name)]
    shown = {base64.b64decode(image) for image in images if image}
    files = {path.read_bytes(): path.name for path in (ROOT / "figures").iterdir()}
    assert not [name for content, name in files.items() if content not in shown]
    assert len(shown) == len(files)


def test_every_relative_link_leads_somewhere():
    pages = [
        (p.parent, p.read_text("utf-8"))
        for p in [
            *ROOT.glob("*.md"),
            *ROOT.glob("[bd]*/README.md"),
            ROOT / "data/results/README.md",
        ]
    ]
    pages += [
        (ROOT / "notebooks", c.source)
        for n in NOTEBOOKS.values()
        for c in n.cells
        if c.cell_type == "markdown"
    ]
    links = [
        folder / link for folder, text in pages for link in re.findall(r"\]\(([^:#)]+)[#)]", text)
    ]
    assert links
    assert not [link for link in links if not link.exists()]


@pytest.mark.parametrize("name", NOTEBOOKS)
def test_the_first_code_cell_names_the_data(name):
    first = next(cell for cell in NOTEBOOKS[name].cells if cell.cell_type == "code")
    assert "parameters" in first.metadata.tags


@pytest.mark.parametrize("name", wl.__all__)
def test_every_public_name_has_an_example(name):
    assert ">>>" in getattr(wl, name).__doc__


@pytest.mark.parametrize(
    "path",
    [p.with_suffix("") for p in sorted(ROOT.glob("data/results/*.csv.json"))],
    ids=lambda path: path.name,
)
def test_stored_sweeps_are_for_the_bundled_lists(path):
    about = json.loads(path.with_suffix(".csv.json").read_text())
    game = wl.wordle_game(about["command"].split()[2])
    assert about["settings"]["answers_sha256"] == fingerprint(game.candidates)
    assert about["settings"]["guesses_sha256"] == fingerprint(game.legal_guesses)
    assert pd.read_csv(path).opener.is_unique


def test_the_census_is_whole_and_agrees_with_selbys_count():
    five, six, nyt = (
        pd.read_csv(ROOT / "data" / "results" / f"{name}.csv", index_col="opener").status
        for name in ("hard-five", "hard-six", "nyt-hard-six")
    )
    assert sorted(five.index) == sorted(six.index) == list(wl.load_words("original-guesses"))
    assert set(six[five[five == "winnable"].index]) == {"winnable"}
    assert nyt.value_counts().to_dict() == {"winnable": 14855 - 2136, "unwinnable": 2136}
