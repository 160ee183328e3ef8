"""The page that plays a strategy. The slow tests play whole games on it in Chromium.

With WORDLE_LAB_SCREENSHOTS set to a folder, pages are photographed there at a phone's width.
"""

import os
import random
from pathlib import Path

import pytest

import wordle_lab as wl
from wordle_lab.project import data_file

HEBREW = ["שלום", "חלום", "חלון", "מלון", "בלון", "ארון", "אדום"]
MARKUP = "</script><img src=x onerror=\"document.title='run'\">"
CREW = [
    {"name": name, "rank": rank, "age": age, "first_skill": first, "second_skill": second}
    for name, rank, age, first, second in [
        ("Ann", "Cadet", 20, "Flying", "Cooking"),
        ("Bob", "Ensign", 24, "Cooking", "Medicine"),
        ("Cy", "Captain", 25, "Medicine", "Flying"),
        ("Cy's twin", "Captain", 25, "Medicine", "Flying"),
        (MARKUP, "Captain", 27, "<!--<script>", "Cooking"),
        ("__proto__", "Admiral", 33, "Flying", "Medicine"),
    ]
]
RULES = {
    "order": {"rank": ["Cadet", "Ensign", "Captain", "Admiral"]},
    "close": {"age": 2},
    "paired": [("first_skill", "second_skill")],
}


def today(mode):
    return wl.load_strategy(
        data_file(f"results/today-{mode}.txt"), wl.wordle_game("wordlebot", mode=mode)
    )


def crew():
    return wl.greedy_strategy(wl.attribute_game(wl.load_table(CREW, **RULES)), "Cy")


def test_todays_page_is_small_and_stands_alone():
    page = today("hard").to_html()
    assert len(page.encode()) < 300_000
    assert not any(link in page for link in ("src=", "href=", "url(", "@import"))


def test_a_page_with_awkward_names_loads_as_the_strategy(tmp_path):
    strategy = crew()
    strategy.save(tmp_path / "page.html", format="html")
    assert wl.load_strategy(tmp_path / "page.html", strategy.game).games == strategy.games


@pytest.fixture
def show(browser, tmp_path):
    """Open a strategy's saved page on a phone with no network. Any script error fails the test."""
    phone = browser.new_context(
        viewport={"width": 360, "height": 700}, has_touch=True, offline=True
    )
    page, errors = phone.new_page(), []
    page.on("pageerror", lambda error: errors.append(error))

    def show(strategy):
        strategy.save(tmp_path / "page.html", format="html")
        page.goto((tmp_path / "page.html").as_uri())
        return page

    yield show
    phone.close()
    assert not errors


def guess_on(page):
    return page.locator("#now bdi").text_content()


def tap_row(page, rules, marks):
    for place, (mark, cycle) in enumerate(zip(marks, rules.marks, strict=True)):
        for _ in range(cycle.index(mark)):
            page.locator("#current button").nth(place).tap()
    page.tap("#next")


def type_row(page, rules, marks):
    page.keyboard.type(marks.translate(str.maketrans("+/-", "gYb")))
    page.keyboard.press("Enter")


def play(page, strategy, answer, enter, feedback=wl.score):
    """Follow the page to the end of a game, checking it against the package on every turn."""
    position, rules = strategy.game, strategy.game.rules
    for guess in strategy.games[answer]:
        assert guess_on(page) == rules.label(guess)
        assert page.text_content("#answers") == ", ".join(map(rules.label, position.candidates))
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
        if guess == answer == "Cy":  # all green would mean its twin
            page.tap("#solved")
        else:
            enter(page, rules, str(feedback(guess, answer)))
        position = position.after(guess, feedback(guess, answer))
    assert page.text_content("#now") == f"Solved in {len(position.clues)}: {rules.label(answer)}"
    page.click("#restart")


def photograph(page, name):
    if folder := os.environ.get("WORDLE_LAB_SCREENSHOTS"):
        for theme in ("light", "dark"):
            page.emulate_media(color_scheme=theme)
            page.screenshot(path=Path(folder) / f"page-{name}-{theme}.png", full_page=True)


@pytest.mark.slow
@pytest.mark.parametrize(("mode", "enter", "n"), [("normal", type_row, 12), ("hard", tap_row, 2)])
def test_whole_games_on_todays_list(show, mode, enter, n):
    strategy = today(mode)
    page, answers = show(strategy), random.Random(0).sample(sorted(strategy.games), n)
    for answer in ["parer", strategy.lengths.idxmax(), *answers]:
        play(page, strategy, answer, enter)


@pytest.mark.slow
def test_wrong_colours_get_a_message_and_undo_takes_a_row_back(show):
    strategy = today("normal")
    page = show(strategy)
    type_row(page, None, "++++/")
    assert "No answer on this list" in page.text_content("#problem")
    assert guess_on(page) == "TARSE"
    type_row(page, None, "-++-/")
    assert page.text_content("#problem") == ""
    assert guess_on(page) == strategy.games["parer"][1].upper()
    page.keyboard.press("Space")
    photograph(page, "today")
    page.keyboard.press("Backspace")
    assert guess_on(page) == "TARSE"
    assert page.locator("#current .sign").all_text_contents() == [*"-++-/"]
    assert page.get_by_role("button", name="letter 3, R: green").bounding_box()["width"] >= 44
    assert page.is_disabled("#undo")


@pytest.mark.slow
def test_a_table_with_every_rule_twins_and_markup_for_a_name(show):
    strategy = crew()
    page = show(strategy)
    for answer in strategy.games:
        enter = type_row if answer in ("Ann", "Bob") else tap_row
        play(page, strategy, answer, enter, strategy.game.feedback)
    type_row(page, None, str(strategy.game.feedback("Cy", "Bob")))
    photograph(page, "table")
    assert page.locator("img").count() == 0


@pytest.mark.slow
def test_hebrew_runs_from_the_right(show):
    strategy = wl.greedy_strategy(wl.wordle_game(HEBREW))
    page = show(strategy)
    first, second = (page.locator("#current button").nth(i) for i in range(2))
    assert strategy.opener[0] in first.text_content()
    assert first.bounding_box()["x"] > second.bounding_box()["x"]
    play(page, strategy, "בלון", tap_row)
    type_row(page, None, str(wl.score(strategy.opener, "בלון")))
    photograph(page, "hebrew")


@pytest.mark.slow
def test_letters_of_several_characters_from_the_middle_of_a_game(show):
    words = wl.load_words(["llan", "llen", "ßan", "ßen", "man"], tiles=["ll"])
    strategy = wl.greedy_strategy(wl.wordle_game(words).after("man", "--+"))
    page = show(strategy)
    for answer in strategy.games:
        play(page, strategy, answer, type_row, strategy.game.feedback)


@pytest.mark.slow
def test_a_custom_game_offers_its_feedback_as_buttons(show):
    strategy = wl.greedy_strategy(wl.custom_game(range(1, 8), lambda g, a: 1 if a > g else "1"))
    page = show(strategy)
    for answer, guesses in strategy.games.items():
        for guess in guesses[:-1]:
            assert guess_on(page) == guess
            name = repr(strategy.game.feedback(guess, answer))
            page.get_by_role("button", name=name, exact=True).click()
        page.click("#solved")
        assert page.text_content("#now") == f"Solved in {len(guesses)}: {answer}"
        page.click("#restart")
