"""What the report says. test_notebooks.py checks how it is run and saved."""

import pytest
from bs4 import BeautifulSoup

import wordle_lab as wl
from wordle_lab.cli import main
from wordle_lab.project.execution import read
from wordle_lab.project.report import NOTEBOOK, page, write_report

HEBREW = ["שלום", "חלום", "חלון", "מלון", "בלון", "ארון", "אדום"]
TABLE = """name,planet,pilot,rank
Ann,Earth,yes,Cadet
Bob,Earth,yes,Cadet
Bob,Earth,yes,Cadet
Cy,Earth,no,Ensign
Dee,Earth,no,Captain
"""


def report_on(folder, text, *flags):
    (folder / "game.csv").write_text(text, "utf-8")
    out = folder / "page.html"
    assert main(["report", str(folder / "game.csv"), "--out", str(out), *flags]) == 0
    return BeautifulSoup(out.read_text("utf-8"), "html.parser")


def rows_of(part):
    return [[cell.text for cell in row("td")] for row in part("tr")]


def panels(report, folder, games):
    """The strategy in each panel, replayed under its own mode's rules."""
    for frame, game in zip(report("iframe"), games, strict=True):
        (folder / "panel.html").write_text(frame["srcdoc"], "utf-8")
        yield wl.load_strategy(folder / "panel.html", game)


def test_the_saved_example_prefers_the_shorter_longest_game_and_plays_both_modes(tmp_path):
    report = BeautifulSoup(page(read(NOTEBOOK)), "html.parser")
    words = wl.load_words(NOTEBOOK.parent.parent / "data" / "nltk" / "en-basic")
    games = [wl.wordle_game(words, mode=mode) for mode in ("normal", "hard")]
    normal, hard = panels(report, tmp_path, games)
    assert (normal.total, normal.longest) == (526, 4)
    assert hard.total == wl.optimal_strategy(games[1]).total
    difficulty = wl.difficulty(games[0])
    assert f"casual player takes {difficulty.mean_guesses.mean():.2f} guesses" in report.text
    assert difficulty.index[0].upper() in [row[0] for row in rows_of(report) if row]
    enough = next(n for n in range(1, 9) if difficulty[f"within_{n}"].mean() >= 0.97)
    assert f"97% of their games, allow {enough} guesses" in report.text


def test_a_table_with_a_limit_an_order_twins_and_a_repeated_row(tmp_path):
    flags = "--table", "--max-guesses", "2", "--order", "rank=Cadet,Ensign,Captain"
    report = report_on(tmp_path, TABLE, *flags)
    bits = {row[0]: row[1] for row in rows_of(report) if len(row) == 3 and "." in row[1]}
    assert (bits["planet"], bits["pilot"], bits["rank"]) == ("0.00", "1.00", "1.50")
    assert "In order (Cadet, Ensign, Captain)" in report.text
    # Ann and Bob cannot tell Cy from Dee, and Cy and Dee cannot tell Ann from Bob.
    assert "no player can win every game within 2 turns" in report.text
    assert "repeats of 'Bob'" in report.text
    assert "repeated exactly" in report.text
    card = report.find("details")
    assert [cell.text for cell in card("th")] == ["planet", "pilot", "rank", "Play", "Left"]
    all_green = [row[3] for row in rows_of(card) if row[:3] == ["🟩 +"] * 3]
    assert sorted(all_green) == ["(won)", "Bob (if all is green, yet the name is wrong)"]


def test_hebrew_reads_from_the_right_and_a_search_out_of_time_names_the_flag(tmp_path):
    report = report_on(tmp_path, "\n".join(HEBREW), "--familiarity", "he", "--time-limit", "0")
    assert "in the language 'he'" in report.text
    assert "--time-limit 60" in report.text
    assert report.find("bdi", string="_לון")  # a <bdi> takes its text's own direction
    game = wl.wordle_game(HEBREW)
    opener = next(panels(report, tmp_path, [game, game])).opener
    drawn = {row[0].split()[-1] for row in rows_of(report.find("details")) if row}
    assert drawn == {feedback.marks[::-1] for feedback in game.split(opener)}


def test_a_board_of_hebrew_words_starts_at_the_right():
    ax = wl.plots.board(wl.wordle_game(HEBREW).board(["שלום"], "חלום"))
    tiles = sorted((text.get_position()[0], text.get_text()) for text in ax.texts)
    assert "".join(text for _, text in tiles) == "ם+ו+ל+ש-"


@pytest.mark.parametrize("name", ["x.pdf", "x.PNG", "x.ipynb"])
def test_a_name_for_another_kind_of_file_is_refused(tmp_path, name):
    with pytest.raises(wl.LabError, match="web page, so end its name in .html"):
        write_report(tmp_path / name, {})
    assert not list(tmp_path.iterdir())
