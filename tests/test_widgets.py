import threading

import pandas as pd
import pytest

import wordle_lab as wl
from wordle_lab import advice, widgets

AUNT = ["daunt", "gaunt", "haunt", "jaunt", "vaunt", "crane"]


@pytest.fixture(autouse=True)
def _no_clock(monkeypatch):
    monkeypatch.setattr(widgets, "SECONDS", 600)
    yield
    settle()


@pytest.fixture
def assistant():
    games = {name: wl.wordle_game(name) for name in ["original", "nyt"]}
    return widgets.Assistant({**games, "champions": wl.attribute_game("champions")})


def settle():
    """Wait for the background searches, each of which may queue another."""
    for _ in range(widgets.N_SUGGESTIONS + 1):
        widgets._background.submit(int).result()


def enter(assistant, guess, colours):
    assistant.guess.value, assistant.colours.value = guess, colours
    assistant.add_row.click()


def faces(assistant):
    return [tile.description for tile in assistant.tiles.children]


def submit(form, *texts):
    (*fields, button), shown = form.children[0].children, form.children[1]
    for field, text in zip(fields, texts, strict=False):
        field.value = text
    button.click()
    return [child.value for child in shown.children]


def test_clicked_tiles_carry_their_marks_and_make_the_row(assistant):
    assistant.guess.value = "Leant"
    for i in [0, 0, 0, 2, 3, 3, 4, 4]:
        assistant.tiles.children[i].click()
    assert faces(assistant) == ["L -", "E -", "A /", "N +", "T +"]
    assistant.add_row.click()
    settle()
    assert "10 answers left" in assistant.left.value
    assert "Perfect play guesses THIGS" in assistant.perfect.value
    assert assistant.suggestions.value.count("<td>safe</td>") == 5


def test_undo_hands_the_row_back_for_correction(assistant):
    enter(assistant, "leant", "⬛️⬛️🟦🟧🟧")
    assistant.undo.click()
    assert (assistant.guess.value, assistant.colours.value) == ("leant", "--/++")
    assert "2,315 answers left" in assistant.left.value and assistant.undo.disabled


@pytest.mark.parametrize(
    "guess, colours, message",
    [
        ("", "", "Type a guess"),
        ("<b>x", "", "&lt;b&gt;x"),
        ("moist", "+-", "has 2 marks"),
        ("moist", "++++/", "cannot occur"),
        ("crate", "+----", "row 1 (crane -----) and row 2 (crate +----) contradict"),
    ],
)
def test_a_bad_row_is_explained_and_kept(assistant, guess, colours, message):
    enter(assistant, "crane", "")
    enter(assistant, guess, colours)
    assert message in assistant.error.value
    assert (assistant.guess.value, assistant.colours.value) == (guess, colours)
    assert len(assistant.position.clues) == 1


def test_a_win_ends_the_advice_until_a_new_game(assistant):
    enter(assistant, "crane", "+++++")
    settle()
    assert "Solved in 1 guess" in assistant.left.value and assistant.add_row.disabled
    assert assistant.suggestions.value == assistant.perfect.value == ""
    assistant.clear.click()
    assert "SOARE" in assistant.suggestions.value and not assistant.add_row.disabled


def test_rows_survive_a_change_of_list_or_mode(assistant):
    enter(assistant, "leant", "--/++")
    assistant.mode.value = "hard"
    assistant.list.value = "champions"
    assert (assistant.mode.value, assistant.position.clues) == ("consistent", ())
    assistant.list.value, assistant.mode.value = "nyt", "hard"
    settle()
    assert len(assistant.position.rules.answers) == 2309
    assert "10 answers left" in assistant.left.value
    assert "No play is sure to win" in assistant.perfect.value


def test_a_mode_that_the_rows_break_is_refused(assistant):
    enter(assistant, "trace", "-+--/")
    enter(assistant, "plied", "---+-")
    assistant.mode.value = "hard"
    assert "illegal in hard mode" in assistant.error.value
    assert assistant.mode.value == "normal" and len(assistant.position.clues) == 2


def test_a_trap_is_announced_before_the_guess_is_played():
    assistant = widgets.Assistant(wl.wordle_game(AUNT, ["judge"], mode="hard", max_guesses=3))
    assistant.guess.value = "daunt"
    settle()
    assert "Warning: after DAUNT" in assistant.warning.value
    assistant.guess.value = "daun"
    assert assistant.warning.value == ""
    assistant.guess.value = "judge"
    settle()
    assert "JUDGE is safe" in assistant.warning.value


@pytest.mark.parametrize("move", ["undo", "another row"])
def test_a_search_that_ends_late_is_never_shown(monkeypatch, move):
    assistant = widgets.Assistant(wl.wordle_game(AUNT))
    settle()
    started, release, shown = threading.Event(), threading.Event(), []

    def slow_advice(game, _seconds):
        started.set()
        release.wait()
        return f"for {len(game.clues)} rows"

    monkeypatch.setattr(advice, "perfect_advice", slow_advice)
    assistant.perfect.observe(lambda change: shown.append(change.new), "value")
    enter(assistant, "daunt", "-++++")
    try:
        assert started.wait(600)
        assistant.undo.click() if move == "undo" else enter(assistant, "gaunt", "-++++")
    finally:
        release.set()
    settle()
    assert f"for {0 if move == 'undo' else 2} rows" in shown[-1]
    assert not any("for 1 rows" in markup for markup in shown)


def test_a_tables_tiles_have_their_columns_marks_and_stay_text():
    table = pd.DataFrame(
        {"name": ["<i>A</i>", "B", "C"], "kind": ["<u>x", "y", "y"], "year": [1, 2, 3]}
    )
    assistant = widgets.Assistant(wl.attribute_game(table))
    assert faces(assistant) == ["kind -", "year -"]
    assistant.guess.value = "<i>a</i>"
    assistant.tiles.children[1].click()
    assert faces(assistant) == ["<u>x -", "1 >"]
    assistant.add_row.click()
    assert "2 answers left: B, C" in assistant.left.value
    assert "&lt;i&gt;A" in assistant.board.value and "<u>" not in assistant.board.value


def test_games_without_tiles_are_refused():
    game = wl.custom_game(["1", "2"], lambda guess, answer: answer > guess)
    for make in (widgets.Assistant, widgets.review_form):
        with pytest.raises(wl.LabError, match="wordle_game or attribute_game"):
            make(game)


def test_the_review_form_shows_a_table_and_a_figure():
    form = widgets.review_form(wl.wordle_game(AUNT, max_guesses=7))
    assert "Type your guesses" in submit(form)[0]
    table, png = submit(form, "crane, daunt taunt")
    assert "TAUNT is not on the list" in table and "proven" in table
    assert bytes(png).startswith(b"\x89PNG")
    table, _ = submit(widgets.review_form(wl.attribute_game("champions")), "talon", "zyra")
    assert "Talon" in table


def test_the_opener_form_gives_a_verdict():
    form = widgets.opener_form(wl.wordle_game(AUNT, max_guesses=4))
    assert "greedy play from DAUNT loses VAUNT" in submit(form, "daunt")[0]
    assert "Close to it" in submit(form, "dant")[0]
