"""The page that plays a strategy. The slow tests play whole games on it in Chromium.

With WORDLE_LAB_SCREENSHOTS set to a folder, pages are photographed there at a phone's width.
"""

import os
import runpy
from functools import cache
from itertools import product
from pathlib import Path

import pytest

import wordle_lab as wl
from wordle_lab.datasets.usage import is_offensive

ROOT = Path(__file__).parents[2]
BENCHMARK = runpy.run_path(str(ROOT / "benchmarks" / "page.py"))
today, follow = cache(BENCHMARK["today"]), BENCHMARK["follow"]
HEBREW = ["שלום", "חלום", "חלון", "מלון", "בלון", "ארון", "אדום"]
MARKUP = "</script><img src=x onerror=\"document.title='run'\">"
CREW = [
    {"name": name, "rank": rank, "age": age, "first_skill": first, "second_skill": second}
    for name, rank, age, first, second in [
        ("Ann", "Cadet", 20, "Flying", "Cooking"),
        ("Bob", "Ensign", 24, "Cooking", "Medicine"),
        ("Cy", "Lieutenant", 25, "Medicine", "Flying"),
        ("Cy's twin", "Lieutenant", 25, "Medicine", "Flying"),
        (MARKUP, "Lieutenant", 27, "<!--<script>", "Cooking"),
        ("__proto__", "Admiral", 33, "Flying", "Medicine"),
    ]
]
RULES = {
    "order": {"rank": ["Cadet", "Ensign", "Lieutenant", "Admiral"]},
    "close": {"age": 2},
    "paired": [("first_skill", "second_skill")],
}


def crew():
    return wl.greedy_strategy(wl.attribute_game(wl.load_table(CREW, **RULES)), "Cy")


@cache
def todays_page(mode):
    return today(mode).to_html(proven=True)


def test_todays_page_is_small_and_stands_alone():
    page = todays_page("hard")
    assert len(page.encode()) < 700_000
    assert not any(link in page for link in ("src=", "href=", "url(", "@import"))


def test_a_page_with_awkward_names_loads_as_the_strategy(tmp_path):
    strategy = crew()
    strategy.save(tmp_path / "page.html", title=f'{MARKUP} id="strategy">$data')
    assert wl.load_strategy(tmp_path / "page.html", strategy.game).games == strategy.games


@pytest.fixture
def show(browser, tmp_path):
    """Open a strategy's page, or today's for a mode, on a phone with no network.

    Any script error fails the test.
    """
    phone = browser.new_context(
        viewport={"width": 360, "height": 700}, has_touch=True, offline=True
    )
    page, errors = phone.new_page(), []
    page.on("pageerror", lambda error: errors.append(error))

    def show(what, **options):
        text = todays_page(what) if isinstance(what, str) else what.to_html(**options)
        (tmp_path / "page.html").write_text(text, "utf-8")
        page.goto((tmp_path / "page.html").as_uri())
        return page

    yield show
    phone.close()
    assert not errors


def type_in(page, *texts):
    for text in texts:
        page.keyboard.type(text)
        page.keyboard.press("Enter")


def tap(page, selector):
    """Tap once the page would no longer take it for the second half of a double tap."""
    page.wait_for_function("performance.now() > movedAt + 320")
    page.locator(selector).first.tap()


def tap_row(page, rules, marks):
    for place, (mark, cycle) in enumerate(zip(marks, rules.marks, strict=True)):
        for _ in range(cycle.index(mark)):
            tap(page, f"#current button:nth-child({place + 1})")
    tap(page, "#next")


def type_row(page, rules, marks):
    type_in(page, marks.translate(str.maketrans("+/-", "gYb")))


def offers(page):
    return [text.split(": ")[1] for text in page.locator("#choices button").all_inner_texts()]


def words_left(page):
    return page.text_content("#left").partition(" left: ")[2].split(", ")


def signs(page):
    tiles = page.locator("#current button")
    return "".join(tiles.evaluate_all("tiles => tiles.map(tile => tile.dataset.sign)"))


def play(page, strategy, answer, enter):
    """Follow the page to the end of a game, checking it against the package on every turn."""
    position, rules = strategy.game, strategy.game.rules
    offensive = {rules.label(name) for name in rules.names_of(is_offensive(rules.names))}
    for guess in strategy.games[answer]:
        assert set(words_left(page)) == set(map(rules.label, position.candidates)) - offensive
        assert " strategy." in page.text_content("#note")
        if rules.spells_names:
            tap(page, "#choices button")
        assert page.text_content("#now") == f"Guess {len(position.clues) + 1}: {rules.label(guess)}"
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
        enter(page, rules, str(feedback := position.feedback(guess, answer)))
        if guess == "Cy" and str(feedback) == "++++":  # it has a twin, so the page must ask
            tap(page, f"#choices :text-is('{'Yes' if answer == guess else 'No'}')")
        position = position.after(guess, feedback)
    assert page.text_content("#now") == f"Solved in {len(position.clues)}: {rules.label(answer)}"
    tap(page, "#restart")


def photograph(page, name):
    if folder := os.environ.get("WORDLE_LAB_SCREENSHOTS"):
        for theme in ("light", "dark"):
            page.emulate_media(color_scheme=theme)
            page.screenshot(path=Path(folder) / f"page-{name}-{theme}.png", full_page=True)


@pytest.mark.slow
@pytest.mark.parametrize(("mode", "enter"), [("normal", type_row), ("hard", tap_row)])
def test_a_whole_game_of_the_proven_strategy(show, mode, enter):
    page = show(mode)
    assert "from the proven strategy" in page.text_content("#note")
    play(page, today(mode), "parer", enter)


@pytest.mark.slow
@pytest.mark.parametrize("mode", ["normal", "hard", "consistent"])
def test_the_answers_left_and_the_legal_guesses_are_the_packages(show, mode):
    """Every word of three letters, so that every way of repeating a letter is met."""
    words = ["".join(letters) for letters in product("abcd", repeat=3)]
    game = wl.wordle_game(words, mode=mode)
    positions = [after for word in words for after in game.split(word).values() if not after.won]
    seen = show(wl.greedy_strategy(game)).evaluate(
        """all => all.map(positionAfter).map(
          ({ left, allowed }) => [left, allowed].map(words => words.map(word => word.name)))""",
        [[(guess, str(marks)) for guess, marks in position.clues] for position in positions],
    )
    assert seen == [[position.candidates, position.legal_guesses] for position in positions]


@pytest.mark.slow
@pytest.mark.parametrize(("mode", "opener"), [("normal", "house"), ("hard", "slate")])
def test_the_advice_is_legal_polite_and_as_good_as_the_book_says(show, mode, opener):
    game = today(mode).game
    ours, warned, _ = follow(show(mode), game, opener)  # the package replays every game
    table = (ROOT / "book" / "play.md").read_text("utf-8")
    row = next(line for line in table.splitlines() if line.startswith(f"| {opener.upper()} "))
    cells = [int(cell.replace(",", "")) for cell in row.split("|")[2:7]]
    perfect, *stated = cells
    assert [ours.total, ours.losses] == (stated[:2] if mode == "normal" else stated[2:])
    assert set(ours.lost) <= warned
    if mode == "normal":
        assert wl.optimal_strategy(game, opener).total == perfect
        assert ours.total - perfect < 0.03 * len(ours.games)
        assert not ours.lost
    offensive = set(game.rules.names_of(is_offensive(game.rules.names)))
    assert offensive & set(game.candidates)
    for answer, guesses in ours.games.items():
        assert answer in offensive or not offensive.intersection(guesses)


@pytest.mark.slow
def test_an_offensive_move_of_the_strategy_is_replaced(show):
    game, page = today("normal").game, show("normal")
    offensive = set(game.rules.names_of(is_offensive(game.rules.names)))
    assert today("normal")(game.after("tarse", "-///-")) in offensive
    type_in(page, "tarse", "-///-")
    assert "worked out here" in page.text_content("#note")
    assert not offensive & {word.lower() for word in [*offers(page), *words_left(page)]}


@pytest.mark.slow
def test_off_the_list_through_a_reload_to_a_win_that_stays(show):
    page = show("normal")
    type_in(page, "ADIEU", "--//-")
    assert "worked out here" in page.text_content("#note")
    type_in(page, "their", "++++/")
    assert "Nothing in this game" in page.text_content("#note")
    for _ in range(5):
        page.keyboard.press("Backspace")
    page.keyboard.type("--/+y")
    page.reload()
    assert (page.text_content("#now"), signs(page)) == ("Guess 2: THEIR", "--/+/")
    page.keyboard.press("Backspace")
    assert signs(page) == "--/+-"
    type_in(page, "g")
    assert "check the colours" in page.text_content("#note")
    assert offers(page) == ["KEFIR", "KEFIR"]
    assert words_left(page)[0] == "KEFIR"
    photograph(page, "today")
    type_in(page, "kefir", "ggggg", "", "")
    assert page.text_content("#now") == "Solved in 3: KEFIR"
    tap(page, "#undo")
    assert page.text_content("#now") == "Guess 3: KEFIR"
    assert page.get_by_role("button", name="letter 3, F: grey").bounding_box()["width"] >= 44


@pytest.mark.slow
def test_typing_in_hard_mode_and_a_warning_of_a_trap(show):
    page = show("hard")
    type_in(page, "slatzzz")
    assert page.text_content("#note") == "That is not in the word list."
    page.keyboard.press("Backspace")
    assert page.text_content("#current") == "SLAT"
    type_in(page, "e")
    family = page.text_content("#note").removeprefix("SLATE risks a loss: no sure win was found ")
    answer = family.split()[1].strip(",").lower()
    game = today("hard").game
    assert not wl.can_win(game.after("slate", game.feedback("slate", answer)))
    photograph(page, "trap")
    type_in(page, "g", "crane")
    assert page.text_content("#note") == "That is illegal in hard mode."


@pytest.mark.slow
def test_the_page_follows_the_theme(show):
    page, inks = show(crew()), []
    for theme in "light", "dark":
        page.emulate_media(color_scheme=theme)
        inks.append(page.evaluate("getComputedStyle(document.body).color"))
    assert inks == ["rgb(0, 0, 0)", "rgb(255, 255, 255)"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("words", "familiarity", "order"),
    [
        (["abbot", "zebra", "about"], None, "ABBOT ABOUT ZEBRA"),
        (["abbot", "zebra", "about"], {"zebra": 2, "about": 1}, "ZEBRA ABOUT ABBOT"),
        (["abaca", "temps", "vigne"], "fr", "TEMPS VIGNE ABACA"),
        ({"abbot": 2, "zebra": 3, "about": 1}, "en", "ZEBRA ABBOT ABOUT"),
    ],
)
def test_familiar_words_come_first(show, words, familiarity, order):
    page = show(wl.greedy_strategy(wl.wordle_game(words)), familiarity=familiarity)
    assert words_left(page) == order.split()
    assert ("Familiar" in page.text_content("#choices")) == (familiarity is not None)


@pytest.mark.slow
def test_a_table_with_every_rule_twins_and_markup_for_a_name(show):
    strategy = crew()
    page = show(strategy, title=MARKUP)
    face = page.locator("#current button").first
    n_lines = """tile => {
      const range = new Range();
      range.selectNodeContents(tile);
      return range.getClientRects().length;
    }"""
    assert (face.text_content(), face.evaluate(n_lines)) == ("Lieutenant", 1)
    for answer in strategy.games:
        play(page, strategy, answer, tap_row if answer == "__proto__" else type_row)
    type_row(page, None, str(strategy.game.feedback("Cy", "Bob")))
    photograph(page, "table")
    assert page.locator("img").count() == 0


@pytest.mark.slow
def test_the_second_tap_of_a_double_tap_does_nothing(show):
    strategy = crew()
    page = show(strategy)
    page.keyboard.type(str(strategy.game.feedback("Cy", "Bob")))
    page.wait_for_function("performance.now() > movedAt + 320")
    # Both taps are sent from the page, so that a busy machine cannot put a pause between them.
    page.evaluate("""for (const target of ["#next", "#current button"])
      document.querySelector(target).dispatchEvent(new MouseEvent("click", { detail: 1 }))""")
    assert page.text_content("#now") == "Guess 2: Bob"
    assert page.evaluate("marks") == []


@pytest.mark.slow
def test_hebrew_runs_from_the_right_and_keeps_its_final_letters(show):
    words = wl.load_words(HEBREW, same={"ם": "מ", "ן": "נ"})
    page = show(wl.greedy_strategy(wl.wordle_game(words)))
    assert sorted(words_left(page)) == sorted(HEBREW)
    tap(page, "#typed")
    type_in(page, "שלום")
    first, second = (page.locator("#current button").nth(i) for i in range(2))
    assert (first.text_content(), page.text_content("#current")) == ("ש", "שלום")
    assert first.bounding_box()["x"] > second.bounding_box()["x"]
    type_in(page, "-++-")
    assert sorted(words_left(page)) == ["בלון", "חלון"]
    photograph(page, "hebrew")


@pytest.mark.slow
def test_letters_of_several_characters_from_the_middle_of_a_game(show):
    words = wl.load_words(["llan", "llen", "ßan", "ßen", "man"], tiles=["ll"])
    strategy = wl.greedy_strategy(wl.wordle_game(words).after("man", "--+"))
    page = show(strategy)
    for answer in strategy.games:
        play(page, strategy, answer, type_row)


@pytest.mark.slow
def test_a_custom_game_offers_its_feedback_as_buttons(show):
    strategy = wl.greedy_strategy(wl.custom_game(range(1, 5), lambda g, a: 1 if a > g else "1"))
    page = show(strategy)
    for answer, guesses in strategy.games.items():
        for turn, guess in enumerate(guesses[:-1], 1):
            assert page.text_content("#now") == f"Guess {turn}: {guess}"
            tap(page, f'#choices :text-is("{strategy.game.feedback(guess, answer)!r}")')
        tap(page, "#solved")
        assert page.text_content("#now") == f"Solved in {len(guesses)}: {answer}"
        tap(page, "#restart")
