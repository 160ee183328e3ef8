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
    parts = re.split(r"(?m)^(?=\| |#|- |\*\*\[)", text)
    return [
        (part, match[1]) for part in parts if (match := re.search(r"(\d\d_\w+\.ipynb)\)", part))
    ]


def test_a_stale_number_would_be_noticed():
    assert unsupported("SALET needs 7,920, not 7,919.25.", "06_optimal_play.ipynb") == {"7919.25"}


@pytest.mark.parametrize("name", LESSONS)
def test_each_opening_answer_quotes_its_own_outputs(name):
    assert not unsupported(NOTEBOOKS[name].cells[0].source, name)


@pytest.mark.parametrize("name", LESSONS)
def test_each_lesson_ends_with_what_we_learned_and_solved_exercises(name):
    cells = NOTEBOOKS[name].cells
    assert any("## What we learned" in cell.source for cell in cells)
    solutions = [cell for cell in cells if "solution" in cell.metadata.get("tags", [])]
    assert len(solutions) >= 2
    assert all("hide-input" in cell.metadata.tags for cell in solutions)


@pytest.mark.parametrize("name", LESSONS)
def test_each_chapter_says_how_to_run_it_and_shows_no_raw_values(name):
    assert "(../RUNNING.md)" in NOTEBOOKS[name].cells[0].source
    tables = "".join(output.get("data", {}).get("text/html", "") for output in outputs(name))
    assert not re.findall(r"<td>(?:NaN|None|&lt;NA&gt;|\(\w+,\))</td>", tables)


def test_the_figures_are_exactly_those_that_the_stories_show():
    shown = {
        base64.b64decode(image)
        for notebook in map(NOTEBOOKS.get, LESSONS)
        for cell in notebook.cells
        for output in cell.get("outputs", [])
        if "scratch=True" not in cell.source and (image := output.get("data", {}).get("image/png"))
    }
    files = {path.read_bytes(): path.name for path in (ROOT / "figures").iterdir()}
    assert not [name for content, name in files.items() if content not in shown]
    assert len(shown) == len(files)


def test_every_relative_link_leads_somewhere():
    pages = [
        (p.parent, p.read_text("utf-8"))
        for p in [
            *ROOT.glob("*.md"),
            *ROOT.glob("[bd]*/*.md"),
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


def test_the_findings_quote_the_notebooks_outputs():
    cells = NOTEBOOKS["00_start_here.ipynb"].cells
    start = "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")
    guide = start.split("## Where to go next")[1].split("\n## ")[0]
    assert {name for _, name in findings(guide)} == set(LESSONS[1:])
    assert {name for _, name in findings(README)} >= set(LESSONS[1:6])
    for part, name in findings(guide) + findings(README.partition("## The four articles")[2]):
        assert not unsupported(re.sub(r"\[\d\d\.", "", part), name), name


def test_the_readme_is_short_and_gives_the_advice_that_chapter_14_prices():
    assert len(README.split()) <= 1000
    [advice] = re.findall(r"(?m)^> (.*)", README)
    shown = (o.get("text") or o["data"]["text/plain"] for o in outputs("14_how_to_play.ipynb"))
    assert advice in " ".join(" ".join(shown).split())


@pytest.mark.parametrize("name", NOTEBOOKS)
def test_no_assert_can_stop_a_reader_and_nothing_warns(name):
    code = [cell.source for cell in NOTEBOOKS[name].cells if cell.cell_type == "code"]
    assert not re.search(r"(?m)^\s*assert\b", "\n".join(code))
    assert not [o for o in outputs(name) if o.get("name") == "stderr" or "ename" in o]
    assert not [o for o in outputs(name) if "The package differs" in o.get("text", "")]


@pytest.mark.parametrize("name", LESSONS)
def test_a_chapter_that_takes_lists_compares_them_after_its_conclusion(name):
    cells = NOTEBOOKS[name].cells
    text = "\n".join(cell.source for cell in cells)
    takes_lists = bool(NOTEBOOKS[name].metadata.wordle_lab.get("lists"))
    assert takes_lists == ("\nLISTS = " in text) == ("## Compare lists" in text)
    tags = {tag for cell in cells for tag in cell.metadata.get("tags", [])}
    assert "headline" in tags
    if takes_lists:
        assert "comparison" in tags
        assert "scratch=True" in text.split("## What we learned")[1].split("## Compare lists")[1]


def test_each_stored_proof_is_read_by_a_chapter():
    said = " ".join(output.get("text", "") for name in NOTEBOOKS for output in outputs(name))
    read = set(re.findall(r"stored/(\S+\.json)", said))
    assert read == {path.name for path in (ROOT / "data/results/stored").iterdir()}
