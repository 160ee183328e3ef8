"""What the pages of `report` and `compare` say, and chapter 7 after an edit."""

import random
import re
from pathlib import Path
from statistics import mean
from unittest.mock import ANY

import pytest
from bs4 import BeautifulSoup

import wordle_lab as wl
from wordle_lab.cli import main
from wordle_lab.project.execution import read
from wordle_lab.project.report import NOTEBOOKS, is_report, page

HEBREW = ["שלום", "חלום", "חלון", "מלון", "בלון", "ארון", "אדום"]
TRAP = ["batch", "catch", "hatch", "latch", "match", "patch", "watch"]
TABLE = """name,planet,<i>pilot,rank
<script>,Earth,yes,Cadet
$^$,Earth,yes,Cadet
$^$,Earth,yes,Cadet
<b>,Earth,no,Ensign
Dee,Earth,no,Captain
"""


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def page_of(command, files, *flags):
    for name, text in files.items():
        Path(name).write_text(text if isinstance(text, str) else "\n".join(text), "utf-8")
    assert main([command, *files, "--out", "page.html", *flags]) == 0
    assert {path.name for path in Path().iterdir()} == {*files, "page.html"}
    assert is_report(Path("page.html"))
    found = BeautifulSoup(Path("page.html").read_text("utf-8"), "html.parser")
    assert not found.select("b, i, script, pre, code, link, a")
    assert {image["src"][:11] for image in found("img")} == {"data:image/"}
    return found


def saved(name):
    return BeautifulSoup(page(read(NOTEBOOKS / f"{name}.ipynb")), "html.parser")


def rows_of(part):
    return [[cell.text for cell in row(["th", "td"])] for row in part("tr")]


def panels(report, games):
    """The strategy in each panel, replayed under its own mode's rules."""
    for frame, game in zip(report("iframe"), games, strict=True):
        Path("panel.html").write_text(frame["srcdoc"], "utf-8")
        yield wl.load_strategy("panel.html", game)


def test_the_saved_report_prefers_the_shorter_longest_game_and_plays_both_modes():
    report = saved("your_game")
    words = wl.load_words(NOTEBOOKS.parent / "data" / "nltk" / "en-basic")
    games = [wl.wordle_game(words, mode=mode) for mode in ("normal", "hard")]
    normal, hard = panels(report, games)
    assert (normal.total, normal.longest) == (526, 4)
    assert hard.total == wl.optimal_strategy(games[1]).total
    assert report.iframe["srcdoc"] == normal.to_html(proven=True), "run your_game again"
    difficulty = wl.difficulty(games[0])
    assert f"casual player takes {difficulty.mean_guesses.mean():.2f} guesses" in report.text
    assert difficulty.index[0].upper() in [row[0] for row in rows_of(report)]
    enough = next(n for n in range(1, 9) if difficulty[f"within_{n}"].mean() >= 0.97)
    assert f"97% of their games, allow {enough} guesses" in report.text
    assert ["Skilled play", "2.74", "3.42"] in rows_of(report)


@pytest.mark.slow
def test_a_table_with_a_limit_an_order_twins_and_names_that_look_like_markup():
    flags = "--table", "--max-guesses", "2", "--order", "rank=Cadet,Ensign,Captain"
    report = page_of("report", {"t.csv": TABLE}, *flags)
    bits = {row[0]: row[1] for row in rows_of(report) if len(row) == 3 and "." in row[1]}
    assert (bits["planet"], bits["<i>pilot"], bits["rank"]) == ("0.00", "1.00", "1.50")
    assert "In order (Cadet, Ensign, Captain)" in report.text
    assert ["2", "$^$, <script>"] in rows_of(report)  # identical
    # The twins cannot tell the other two apart, and those cannot tell the twins apart.
    assert "no player can win every game within 2 turns" in report.text
    assert "wins 75.0% of games within 2 turns, which is the most that can be won" in report.text
    headings, *card = rows_of(report.details)
    assert headings == ["Play", "Left", "planet", "<i>pilot", "rank"]
    assert ["(won)", "1", "🟩+", "🟩+", "🟩+"] in card


@pytest.mark.slow
def test_a_tight_limit_gets_the_most_wins_and_knowing_the_list_is_not_called_skill():
    words, guesses = wl.load_words("original")[::8], wl.load_words("original")[::2]
    wl.load_words(words, guesses=guesses).save("mine.txt")
    files = {"mine.txt": Path("mine.txt").read_text("utf-8")}
    report = page_of("report", files, "--max-guesses", "3", "--time-limit", "120")
    game = wl.wordle_game(words, guesses, max_guesses=3)
    most = wl.optimal_strategy(game, goal="wins").win_rate()
    assert f"Perfect play wins {most:.1%} of games within 3 turns" in report.text
    assert ["3", ANY, f"{most:.1%}"] in rows_of(report)
    casual, informed = (wl.difficulty(g).mean_guesses.mean() for g in (game, wl.wordle_game(words)))
    knowing = re.search(r"which words can be answers saves ([\d.]+), and then skill", report.text)
    assert float(knowing[1]) == pytest.approx(casual - informed, abs=0.05)


@pytest.mark.slow
def test_hebrew_reads_from_the_right_and_a_search_out_of_time_is_undecided():
    report = page_of("report", {"he.txt": HEBREW}, "--familiarity", "he", "--time-limit", "0")
    assert "in the language 'he'" in report.text
    assert "--time-limit 60" in report.text
    assert "Greedy play from" in report.text
    assert "Perfect play takes" not in report.text
    assert report.find("bdi", string="_לון")  # a <bdi> takes its text's own direction
    game = wl.wordle_game(HEBREW)
    opener = next(panels(report, [game, game])).opener
    drawn = {row[0].split()[-1] for row in rows_of(report.details)[1:]}
    assert drawn == {feedback.marks[::-1] for feedback in game.split(opener)}


@pytest.mark.slow
def test_lists_of_any_script_and_length_are_compared_and_no_slur_is_advised():
    found = page_of("compare", {"trap.txt": [*TRAP, "bitch"], "he.txt": HEBREW})
    trap, hebrew = (wl.greedy_strategy(wl.wordle_game(w)) for w in ([*TRAP, "bitch"], HEBREW))
    gap = trap.mean_guesses - hebrew.mean_guesses
    assert f"trap.txt is harder than he.txt by {gap:.2f} guesses a game" in found.text
    assert "Cut to 6 answers each, trap.txt is harder" in found.text
    assert "trap.txt can always be won in 7 guesses" in found.text
    assert "So the usual 6 are not enough" in found.text
    assert "BITCH" not in found.text
    assert len(found("img")) == 6


@pytest.mark.slow
def test_tables_are_compared_and_a_copy_is_no_harder():
    found = page_of("compare", {"a.csv": TABLE, "b.csv": TABLE}, "--table")
    assert "a.csv and b.csv are equally hard" in found.text
    assert "neither is clearly harder" in found.text
    best = wl.optimal_strategy(wl.attribute_game("a.csv"))
    assert ["Perfect play", *[f"{best.opener}: {best.mean_guesses:.3f}"] * 2] in rows_of(found)
    assert "letters" not in found.text


def test_the_saved_comparison_left_nothing_to_the_clock():
    assert "TIME_LIMIT" not in saved("your_lists").text
    assert "--time-limit" not in saved("your_game").text


@pytest.mark.slow
def test_chapter_7_follows_the_size_of_its_cuts(edited):
    _, after = edited("07", "SIZE, CUTS = 2000, 5", "SIZE, CUTS = 400, 3")
    cuts = [random.Random(seed).sample(wl.load_words("original"), 400) for seed in range(3)]
    right = mean(wl.greedy_strategy(wl.wordle_game(cut)).mean_guesses for cut in cuts)
    assert float(re.search(r"original +([\d.]+)", after)[1]) == pytest.approx(right, abs=0.0006)
