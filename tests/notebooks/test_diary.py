"""The diary's reading, sums and rule, and one edit to each of chapters 08 and 12."""

import random
import re
from collections import Counter
from pathlib import Path

import nbformat
import numpy as np
import openpyxl
import pandas as pd
import pytest
from bs4 import BeautifulSoup

import wordle_lab as wl
from wordle_lab.cli import main

NOTEBOOK = Path(__file__).parents[2] / "notebooks" / "your_diary.ipynb"
WORDS = list(wl.load_words("original"))[::8]
AUNT = ["daunt", "gaunt", "haunt", "jaunt", "taunt", "vaunt"]


def run(games, until, answers="wordlebot", mode="normal"):
    """The notebook's names, once its cells have run on this file, up to the one with this id."""
    names = {"GAMES": games, "ANSWERS": answers, "MODE": mode}
    for cell in nbformat.read(NOTEBOOK, 4).cells:
        if cell.cell_type == "code" and cell.id != "parameters":
            exec(cell.source, names)
        if cell.id == until:
            return names
    raise AssertionError(f"No cell is called {until}.")


@pytest.fixture
def written(tmp_path):
    def write(text, encoding="utf-8"):
        (tmp_path / "games.txt").write_text(text, encoding)
        return tmp_path / "games.txt"

    return write


@pytest.mark.parametrize(
    "line, name",
    [
        ("adieu story shout", "line 1"),
        ("2025-03-01 ADIEU Story shout", "2025-03-01"),
        ("01/02/2025;adieu;story;shout;;;", "01/02/2025"),
        ("3 March 2025: adieu, story, shout", "3 March 2025"),
        ("April 3, 2025\tadieu\tstory\tshout", "April 3"),
        ('2025-03-01,"adieu, story, shout"', "2025-03-01"),
        ("1351 adieu > story > shout", "1351"),
        ("adieu,story,shout,,,,shout", "line 1"),
    ],
)
def test_a_game_is_read_however_it_is_typed(written, line, name):
    [played] = run(written(line), "diary")["diary"]
    assert (played.guesses, played.answer) == (["adieu", "story", "shout"], "shout")
    assert played.name.startswith(name) and played.score == 3


def test_a_workbook_is_read_and_a_lost_game_scores_seven(tmp_path):
    book = openpyxl.Workbook()
    book.active.append([pd.Timestamp("2025-03-01"), "adieu", *AUNT[:-1], "vaunt"])
    book.save(tmp_path / "games.xlsx")
    [played] = run(tmp_path / "games.xlsx", "diary")["diary"]
    assert (played.name, len(played.guesses), played.answer) == ("2025-03-01", 6, "vaunt")
    assert played.score == 7


def test_each_bad_line_is_named_and_the_rest_are_kept(written):
    reasons = {
        "Games": "heading",
        "adieu stoyr shout": "Close to it: ",
        "shout adieu story shout": "guessed earlier",
        "3 March adieu story shout": "'3'",
        "trace plied dryer": "illegal in hard mode",
        " ".join(["adieu", "about", *AUNT]): "8 words",
    }
    names = run(written("\n".join([*reasons, "slate kefir"])), "diary", mode="hard")
    assert names["answers"] == names["unlisted"] == ["kefir"]
    for line, (problem, reason) in enumerate(
        zip(names["bad_lines"], reasons.values(), strict=True), 1
    ):
        assert problem.startswith(f"Line {line} ") and reason in problem


def test_a_file_with_no_game_is_refused(written):
    with pytest.raises(wl.LabError, match="No line is a game.*Line 1"):
        run(written("dear diary, nothing today"), "diary")


def test_costs_are_the_packages_and_kinds_are_told_apart(written):
    answers = wl.load_words([*AUNT, "crane", "mirth"], guesses=["judge", "fuzzy", "naunt", "light"])
    lines = ["daunt light vaunt", "daunt fuzzy vaunt", "daunt naunt vaunt", "daunt gaunt vaunt"]
    names = run(written("\n".join(lines)), "moves", answers)
    second = names["moves"][names["moves"].clues.map(len) == 1]
    assert list(second.kind) == ["probe", "overlooked", "unlisted", "fitting"]
    game = wl.wordle_game(answers, max_guesses=None)
    for line, cost in zip(lines, second.cost, strict=True):
        review = wl.review_game(game, line, "vaunt", costs=True, time_limit=None)
        assert cost == pytest.approx(review.cost[1])


def test_a_last_guess_is_priced_by_its_chance_of_winning(written):
    answers = wl.load_words(AUNT, guesses=["fuzzy", "light"])
    names = run(written("fuzzy daunt fuzzy daunt jaunt light vaunt"), "better", answers)
    last = names["moves"].iloc[-1]
    assert (last.kind, last.cost) == ("overlooked", pytest.approx(1 / 4))
    assert names["better_word"](last.clues, "light") in ["gaunt", "haunt", "taunt", "vaunt"]


def test_an_offensive_word_is_advised_only_as_the_last_answer(written):
    answers = wl.load_words(["bitch", "ditch", "hitch", "pitch"], guesses=["fuzzy", "depth"])
    names = run(written("fuzzy ditch fuzzy bitch\ndepth hitch fuzzy bitch"), "better", answers)
    moves = names["moves"].query("guess == 'fuzzy' and kind != 'opener'")
    several, last = (names["better_word"](move.clues, "fuzzy") for move in moves.itertuples())
    assert several in ["hitch", "pitch"] and last == "bitch"


def simulated(written, opener=None, slips=0.0, n_games=150):
    """Each game's savings, for a player that makes this share of its later guesses at random."""
    names, dice, lines = run(written(WORDS[0]), "kinds", WORDS), random.Random(0), []
    for answer in dice.choices(WORDS, k=n_games):
        clues, guess = (), opener or names["familiar_opener"]
        while guess != answer and len(clues) < 5:
            clues = names["start"].board([*(clue.guess for clue in clues), guess], answer).clues
            guess = names["kind_and_cure"](clues, dice.choice(names["position"](clues).candidates))[
                1
            ]
            guess = dice.choice(WORDS) if dice.random() < slips else guess
        lines.append(" ".join([*(clue.guess for clue in clues), guess, answer]))
    names = run(written("\n".join(lines)), "rule", WORDS)
    assert not names["bad_lines"]
    return names


def verdicts(names, n_games, n_diaries=100):
    """How often each habit is named, or each other finding made, in diaries of this length."""
    moves, found = names["moves"], Counter()
    kinds = ["opener", "overlooked", "unlisted", "in turn"]
    savings = pd.DataFrame({k: names["by_game"](moves[moves.kind == k], "saving") for k in kinds})
    for seed in range(n_diaries):
        finding, sure = names["verdict"](savings.sample(n_games, replace=True, random_state=seed))
        found[sure[0] if finding == "one" else finding] += 1
    return found


@pytest.mark.slow
@pytest.mark.parametrize(
    "player, habit",
    [({"slips": 0.02}, None), ({"slips": 0.4}, "overlooked"), ({"opener": "puppy"}, "opener")],
)
def test_the_rule_finds_a_habit_only_in_a_player_who_has_one(written, player, habit):
    names = simulated(written, **player)
    assert verdicts(names, 9) == {"too few": 100}
    month, year = verdicts(names, 30), verdicts(names, 365)
    for found in month, year:
        assert sum(n for name, n in found.items() if name not in (habit, "too few", "none")) <= 5
    assert month[habit] >= 50 and year[habit] >= 90 if habit else year["none"] > month["none"]


@pytest.mark.slow
@pytest.mark.parametrize("mode", ["normal", "hard"])
def test_luck_cancels_when_a_player_meets_every_answer_once(written, mode):
    """Luck is what is left of the score, so this holds only if the costs are right."""
    words = [word for word in wl.load_words("original") if word[1] == "a" and word[0] < "n"]
    games = wl.play_games(wl.wordle_game(words), lambda now: now.candidates[0])
    lines = [
        " ".join([*row[:6], answer])
        for row, answer in zip(games.guesses, games.answer, strict=True)
    ]
    names = run(written("\n".join(lines)), "moves", words, mode)
    scores = [played.score for played in names["diary"]]
    assert len(scores) == len(words) and 7 in scores
    par = names["forecast"]((), names["best_opener"], True)
    assert np.mean(scores) == pytest.approx(par + names["moves"].cost.sum() / len(words), abs=0.01)


@pytest.mark.slow
def test_the_command_writes_one_page_on_which_the_users_text_stays_text(written, tmp_path):
    games = written("2025-03-01 slate story shout\n<i>bold</i>\nslate kefir\n", "utf-16")
    assert main(["review", str(games), "--out", str(tmp_path / "page.html")]) == 0
    page = BeautifulSoup((tmp_path / "page.html").read_text("utf-8"), "html.parser")
    assert not page.select("i, script, pre, code, link, a") and page("img")
    assert "In 2 games of normal mode you averaged 2.50 guesses" in page.text
    assert "Line 2 was left out" in page.text and "lacks KEFIR" in page.text
    assert "Beside TARSE it costs 0.02" in page.text
    assert not re.search(r"\bnan\b|These games are simulated", page.text)
    assert page("p")[-1].text.startswith("There are too few games to tell")


@pytest.mark.slow
def test_chapter_08_balances_the_account_of_another_game(edited):
    _, after = edited("08", '"snarl", "match", "patch"]', '"snarl", "match", "batch", "patch"]')
    assert "batch" in after and after.strip().endswith("in swings = 5")


@pytest.mark.slow
def test_chapter_12_judges_the_model_on_its_page(edited):
    before, after = edited("12", "POWER, PER_BIT = 0.3, 16", "POWER, PER_BIT = 0, 1")
    r_before, r_after = (float(re.search(r"guesses .* (\S+)\n", s)[1]) for s in (before, after))
    assert r_after < 0.7 < 0.8 < r_before
