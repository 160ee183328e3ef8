"""The forms, driven as a player drives them: by the labels on the screen."""

import html
import io
import re
import threading
from itertools import permutations
from pathlib import Path

import ipywidgets as ui
import nbformat
import pandas as pd
import pytest
from matplotlib.figure import Figure

import wordle_lab as wl
from wordle_lab import advice, widgets
from wordle_lab.advice import perfect

AUNT = ["daunt", "gaunt", "haunt", "jaunt", "vaunt", "crane"]
UMPY = ["bumpy", "dumpy", "jumpy"]


class Player:
    """Sees a form's text, and touches its controls."""

    def __init__(self, form):
        self.form = form

    def parts(self, kind, parent=None):
        for child in getattr(parent or self.form, "children", ()):
            yield from [child] * isinstance(child, kind)
            yield from self.parts(kind, child)

    def __getitem__(self, label):
        [control] = [w for w in self.parts(ui.Widget) if getattr(w, "description", "") == label]
        return control

    def __setitem__(self, label, value):
        self[label].value = value

    def press(self, label):
        assert not self[label].disabled
        self[label].click()

    def row(self, guess, colours):
        self["Guess"], self["Colours"] = guess, colours
        self.press("Add row")

    def ask(self, verb, **boxes):
        for label, value in boxes.items():
            self[label] = value
        self.press(verb)
        return self.settled

    @property
    def markup(self):
        return " ".join(part.value for part in self.parts(ui.HTML))

    @property
    def text(self):
        return html.unescape(" ".join(re.sub("<[^>]*>", " ", self.markup).split()))

    @property
    def settled(self):
        self.form.wait()
        return self.text

    @property
    def buttons(self):
        return [button.description for button in self.parts(ui.Button)]


@pytest.fixture
def assist():
    """Opens assistants, and closes them afterwards."""
    opened = []

    def open_one(*games, time_limit=None, **options):
        opened.append(widgets.Assistant(*games, time_limit=time_limit, **options))
        return Player(opened[-1])

    yield open_one
    for form in opened:
        form.close()
        form.wait()


@pytest.fixture(scope="module")
def original():
    return wl.wordle_game()


@pytest.fixture
def player(assist, original):
    """On `original`, with no time for searches."""
    return assist(original, time_limit=0)


def test_the_assistant_leads_with_the_perfect_guess(assist, original):
    player = assist(original)
    player.row("leant", "--/++")
    assert player.settled.startswith(
        "Perfect play guesses THUGS, and expects to finish in 3.40 guesses, 5 at most."
    )
    assert "10 answers left: DAUNT" in player.text and "Could be it THUGS 3.40" in player.text
    player.row("haunt", "+++++")
    assert player.settled.startswith("Solved in 2 guesses.")


def test_the_assistant_shows_no_rude_guess(assist):
    player = assist(wl.wordle_game("wordlebot").after("adieu", "--/-/"))
    assert "expects to finish" in player.settled and "CUNTS" not in player.text


def test_off_the_list_the_assistant_doubts_the_colours_and_offers_a_familiar_word(assist):
    player = assist(wl.wordle_game("wordlebot").after("adieu", "--//-"))
    player.row("their", "xxygg")
    assert re.search("[A-Z]{5}", player.settled)[0] == "KEFIR"
    assert "check the colours" in player.text and "Could be it KEFIR" in player.text


def test_after_a_switch_to_hard_mode_a_safe_opener_comes_first(assist, monkeypatch):
    """Even if there is no time to find its average."""

    def out_of_time(*arguments, **options):
        raise wl.Undecided("out of time")

    monkeypatch.setattr(perfect, "optimal_strategy", out_of_time)
    words = wl.load_words("original")[::5]
    game = wl.wordle_game({word: 1 + i % 5 for i, word in enumerate(words)}, max_guesses=4)
    hard = advice.restart(game, "hard")
    risky = advice.suggest(hard).index[0]
    player = assist({"mine": game}, opener=risky)
    player["Mode"] = "hard"
    named = re.match(r"Open with (\w+)", player.settled)[1]
    assert f"Could be it {named}" in player.text
    assert wl.can_win(hard, opener=named) and not wl.can_win(hard, opener=risky)


def test_the_first_advice_is_an_opener(assist):
    assert assist(wl.wordle_game(UMPY)).settled.startswith(
        "Open with BUMPY. After it, perfect play expects to finish in 2.00 guesses"
    )


def test_the_perfect_guess_heads_the_best_guesses(assist, original):
    position = next(
        position
        for position in list(original.split("crane").values())[20:]
        if perfect.Search(None).advise(position).strategy.opener
        not in advice.suggest(position).index
    )
    shown, least = assist(position).settled, wl.optimal_strategy(position).mean_guesses
    named = re.match(r"Perfect play guesses (\w+)", shown)[1]
    assert f"Could be it {named} {1 + least:.2f}" in shown


def test_every_champion_is_played_to_solved(assist):
    game = wl.attribute_game("champions")
    player, strategy, asked = assist(game, time_limit=0), wl.greedy_strategy(game), set()
    for answer, guesses in strategy.games.items():
        for guess in guesses:
            player.row(guess, str(game.feedback(guess, answer)))
        if not player.text.startswith(f"Solved in {len(guesses)} guess"):
            assert f"If {answer} was the answer, you have won." in player.text
            asked.add(answer)
        player.press("New game")
    assert {"Gragas", "Olaf"} & asked and len(asked) < 20


def test_an_all_green_row_may_be_a_twin_and_the_last_one_left_wins(assist):
    player = assist(wl.attribute_game("champions"), time_limit=0)
    player.row("Riven", "-/+-+-<")
    player.row("Gragas", "+++++++")
    assert "If Gragas was the answer, you have won. If not, play on." in player.settled
    player.row("Olaf", "+++++++")
    assert player.text.startswith("Solved in 3 guesses.") and "If Olaf" not in player.text


def test_clicked_tiles_carry_their_marks_and_make_the_row(player):
    player["Guess"] = "Leant"
    for tile in ["L -", "L /", "L +", "A -", "N -", "N /", "T -", "T /"]:
        player.press(tile)
    assert player.buttons[:5] == ["L -", "E -", "A /", "N +", "T +"]
    player.press("Add row")
    assert "10 answers left" in player.text


def test_a_tile_click_keeps_half_typed_marks(player):
    player["Guess"], player["Colours"] = "leant", "+/"
    player.press("T -")
    assert player["Colours"].value == "+/--/"


def test_undo_hands_the_row_back_for_correction(player):
    player.row("leant", "⬛️⬛️🟦🟧🟧")
    player.press("Undo")
    assert (player["Guess"].value, player["Colours"].value) == ("leant", "--/++")
    assert "2,315 answers left" in player.text and player["Undo"].disabled


@pytest.mark.parametrize(
    "guess, colours, message",
    [
        ("", "", "Type a guess"),
        ("<b>xy", "", "'<b>xy' is not among"),
        ("moists", "", "'moists' has 6 letters; this game's words have 5."),
        ("moist", "+-", "has 2 marks"),
        ("moist", "++++/", "cannot occur"),
        ("crate", "+----", "row 1 (crane -----) and row 2 (crate +----) contradict"),
    ],
)
def test_a_bad_row_is_explained_and_kept(player, guess, colours, message):
    player.row("crane", "")
    player.row(guess, colours)
    assert message in player.settled and "263 answers left" in player.text
    assert (player["Guess"].value, player["Colours"].value) == (guess, colours)


def test_an_error_shows_once(player):
    player["Mode"] = "hard"
    player.row("trace", "-+--/")
    player["Guess"] = "plied"
    assert player.settled.count("illegal in hard mode") == 1
    player.row("plied", "---+-")
    assert player.settled.count("illegal in hard mode") == 1


def test_a_search_that_fails_says_so_once(assist, monkeypatch):
    monkeypatch.setenv("WORDLE_LAB_MEMORY_MB", "1")
    player = assist(wl.wordle_game(mode="hard"))
    player["Guess"] = "salet"
    assert player.settled.count("WORDLE_LAB_MEMORY_MB") == 1


@pytest.mark.parametrize("make", [widgets.Assistant, widgets.review_form, widgets.opener_form])
def test_every_form_starts_on_the_newest_list_and_offers_the_others(make):
    bundled = ("wordlebot", "nyt", "original", "champions")
    for games, offered in [
        (None, bundled),
        (wl.wordle_game("nyt"), ("nyt", "wordlebot", "original", "champions")),
        (wl.wordle_game(UMPY), ("your list", *bundled)),
        ({"mine": wl.wordle_game(UMPY)}, ("mine",)),
    ]:
        menu = Player(make(games, time_limit=0))["List"]
        assert (menu.value, menu.options) == (offered[0], offered)


def test_a_win_ends_the_advice_until_a_new_game(player):
    player.row("crane", "+++++")
    assert player.settled.startswith("Solved in 1 guess.") and player["Add row"].disabled
    assert "Outlook" not in player.text
    player.press("New game")
    assert "SOARE" in player.settled and not player["Add row"].disabled


def test_advice_ends_with_the_last_turn(assist):
    player = assist(wl.wordle_game(UMPY, max_guesses=1))
    player.row("bumpy", "-++++")
    assert player.settled.startswith("Out of turns. 2 answers left: DUMPY, JUMPY.")
    assert "Outlook" not in player.text and player["Add row"].disabled


def test_the_rows_and_the_mode_come_back_after_a_table(player):
    player.row("leant", "--/++")
    player["Mode"], player["List"] = "hard", "champions"
    assert player.form.position.mode == "consistent" and player["Undo"].disabled
    player["List"] = "nyt"
    assert player["Mode"].value == "hard" and "10 answers left" in player.text


def test_a_mode_that_a_row_breaks_sets_it_aside(player):
    player.row("trace", "-+--/")
    player.row("plied", "---+-")
    player["Mode"] = "hard"
    assert "illegal in hard mode" in player.text
    assert "set aside" in player.text and "P - L - I - E + D -" not in player.text
    player["Mode"] = "normal"
    assert "set aside" not in player.text and "P - L - I - E + D -" in player.text


def test_a_trap_is_announced_before_the_guess_and_first_of_all_after_it(assist):
    player = assist(wl.wordle_game(AUNT, ["judge"], mode="hard", max_guesses=3))
    player["Guess"] = "daunt"
    assert "Warning: DAUNT risks a loss" in player.settled
    player["Guess"] = "daun"
    assert "Warning" not in player.settled
    player["Guess"] = "judge"
    assert "JUDGE is safe" in player.settled
    player.row("daunt", "-++++")
    assert re.match(r"No sure win was found. Guess HAUNT: .* 50%\.", player.settled)


@pytest.mark.parametrize("move", ["Undo", "New game", "another row"])
def test_a_move_cancels_the_search_for_the_last(assist, monkeypatch, move):
    player = assist(wl.wordle_game(AUNT))
    player.form.wait()
    late = advice.perfect_advice(wl.wordle_game(AUNT).after("crane", "--/+-"))
    started, stopped, shown = threading.Event(), [], []

    def search(game, *arguments, stop, **options):
        if len(game.clues) == 1:  # it ends only when stopped, and then answers all the same
            started.set()
            stopped.append(stop.wait(60))
        return wl.optimal_strategy(game, *arguments, **options)

    monkeypatch.setattr(perfect, "optimal_strategy", search)
    player.row("crane", "--/+-")
    assert started.wait(60)
    for part in player.parts(ui.HTML):
        part.observe(lambda change: shown.append(change.new), "value")
    player.row("daunt", "-++++") if move == "another row" else player.press(move)
    assert re.match("Open with|Perfect play guesses", player.settled)
    assert stopped and all(stopped) and not any(late in markup for markup in shown)


def test_a_tables_tiles_have_their_columns_marks_and_stay_text(assist):
    table = pd.DataFrame(
        {"name": ["<i>A</i>", "B", "C"], "<s>kind": ["<u>x", "y", "y"], "year": [1, 2, 3]}
    )
    player = assist(wl.attribute_game(table))
    assert player.buttons[:2] == ["<s>kind -", "year -"] and "Open with" in player.settled
    assert "<i>" not in player.markup
    player["Guess"] = "<i>a</i>"
    player.press("1 -")
    assert player.buttons[:2] == ["<u>x -", "1 <"]
    player.press("1 <")
    player.press("Add row")
    assert "2 answers left: B, C" in player.settled and "<i>A</i> <s>kind <u>x" in player.text
    assert not re.search("<[ius]>", player.markup)


@pytest.mark.parametrize(
    "words, options, typed, faces",
    [
        (["llawer", "cerdd", "afal"], {"tiles": ["ll"], "length": 5}, "Llawer", "LL A W E R"),
        (["актёр", "война", "воина"], {"same": {"ё": "е"}}, "АКТЁР", "А К Т Е Р"),
        (["அம்மா", "அப்பா", "மரம்"], {"tiles": "graphemes"}, "அம்மா", "அ ம் மா"),
    ],
)
def test_the_forms_take_words_as_people_type_them(assist, words, options, typed, faces):
    game, faces = wl.wordle_game(wl.load_words(words, **options)), faces.split()
    player = assist(game)
    player["Guess"] = typed
    assert player.buttons[:-3] == [f"{face} -" for face in faces]
    player.row(typed, "+" * len(faces))
    assert player.settled.startswith("Solved in 1 guess.")
    review = Player(widgets.review_form(game)).ask("Review", Guesses=f"{words[1]} {typed}")
    assert review.startswith("Won in 2 guesses")
    assert "opener in normal mode" in Player(widgets.opener_form(game)).ask("Judge", Opener=typed)


@pytest.mark.parametrize("make", [widgets.Assistant, widgets.review_form, widgets.opener_form])
@pytest.mark.parametrize("games", ["original", {}, {"a": ["crane"]}])
def test_what_is_no_game_is_refused(make, games):
    with pytest.raises(wl.LabError, match="wordle_game or attribute_game"):
        make(games)


def test_a_custom_game_has_an_opener_form_but_no_tiles():
    game = wl.custom_game(["1", "2"], lambda guess, answer: answer > guess)
    assert "1 is the best opener" in Player(widgets.opener_form(game)).ask("Judge", Opener="1")
    for make in (widgets.Assistant, widgets.review_form):
        with pytest.raises(wl.LabError, match="wordle_game or attribute_game"):
            make(game)


def test_a_review_leads_with_the_result_and_has_plain_headings_and_a_key(original):
    player = Player(widgets.review_form(original, time_limit=None))
    shown = player.ask("Review", Guesses="crane, moist shout")
    assert shown.startswith("Won in 3 guesses. Skill was 90 out of 100")
    assert "This takes your last guess as the answer." in shown
    assert "Guess Answers left Skill Luck Most telling guess Cost Perfect guess" in shown
    assert "Skill: " in shown and "_" not in shown and "NaN" not in shown
    assert "C - R - A - N - E - M - O /" in shown


def test_a_lost_game_is_never_shown_as_a_win():
    player = Player(widgets.review_form(wl.wordle_game(AUNT, ["judge"], max_guesses=3)))
    assert player.ask("Review").startswith("Type the guesses")
    assert player.ask("Review", Guesses="daunt gaunt haunt").endswith("Type the answer too.")
    shown = player.ask("Review", Answer="vaunt")
    assert shown.startswith("Lost: 3 guesses did not find VAUNT") and " risky JUDGE" in shown


def test_a_review_takes_another_list_and_goal():
    games = {"aunt": wl.wordle_game(AUNT), "umpy": wl.wordle_game(UMPY, ["jibed"], max_guesses=2)}
    player = Player(widgets.review_form(games, baseline="crane", goal="wins"))
    shown = player.ask("Review", List="umpy", Guesses="dumpy, bumpy", Answer="bumpy")
    assert "cost 33% in the chance of a win" in shown and "33% JIBED" in shown


def test_a_name_that_looks_like_mathematics_is_drawn():
    table = pd.DataFrame({"name": [r"$\foo$", "B"], r"$\bar$": [r"$\baz$", "y"]})
    game, figure = wl.attribute_game(table), Figure()
    widgets.draw_review(figure, game, wl.review_game(game, ["B", r"$\foo$"], r"$\foo$"))
    figure.savefig(io.BytesIO())
    assert [bar.get_width() for bar in figure.axes[1].patches] == [2, 1, 1, 1]


@pytest.mark.parametrize("typed", ["", "qqqqq", "shouts", "ab", "12345"])
def test_no_message_speaks_of_code_or_of_the_lists_first_word(player, original, typed):
    player.row(typed, "")
    review = Player(widgets.review_form(original, time_limit=0))
    for shown in [
        player.text,
        review.ask("Review", Guesses=typed),
        review.ask("Review", Guesses="crane", Answer=typed),
        Player(widgets.opener_form(original)).ask("Judge", Opener=typed),
    ]:
        assert not re.search(r"game\.\w|_|aahed", shown)


def test_an_opener_is_told_in_guesses_a_game_beside_the_best(original):
    shown = Player(widgets.opener_form(original, None)).ask("Judge", Opener="ADIEU")
    assert shown.startswith(
        "ADIEU is a fair opener in normal mode. Perfect play from it averages 3.62 "
        "guesses, against 3.42 for SALET, the best opener: "
        "about one extra guess every 5 games."
    )
    assert "8370" not in shown and "hard 3.75 3.71 SALET 3.51" in shown


def test_an_openers_risk_comes_first():
    game = wl.wordle_game(AUNT, ["judge"], max_guesses=3)
    shown = Player(widgets.opener_form(game)).ask("Judge", Opener="daunt")
    assert shown.startswith("DAUNT is a risky opener")


@pytest.mark.parametrize("menu, choice", [("List", "umpy"), ("Mode", "hard")])
def test_a_review_goes_when_a_menu_changes(menu, choice):
    games = {"aunt": wl.wordle_game(AUNT), "umpy": wl.wordle_game(UMPY)}
    player = Player(widgets.review_form(games))
    invitation = player.text
    assert "Won in 1 guess" in player.ask("Review", Guesses="daunt")
    player[menu] = choice
    assert player.text == invitation


def test_a_verdict_goes_when_the_list_changes():
    games = {"umpy": wl.wordle_game(UMPY), "more": wl.wordle_game(UMPY + AUNT)}
    player = Player(widgets.opener_form(games))
    assert "BUMPY" in player.ask("Judge", Opener="bumpy")
    player["List"] = "more"
    assert "BUMPY" not in player.text and "BUMPY" in player.ask("Judge")


@pytest.mark.parametrize(
    "make, verb, box",
    [(widgets.review_form, "Review", "Guesses"), (widgets.opener_form, "Judge", "Opener")],
)
def test_a_search_blocks_nothing_and_a_menu_stops_it(monkeypatch, make, verb, box):
    started, stopped = threading.Event(), []

    def search(*arguments, stop, **options):  # it ends only when stopped, and answers all the same
        started.set()
        stopped.append(stop.wait(60))
        return wl.optimal_strategy(*arguments, **options)

    monkeypatch.setattr(perfect, "optimal_strategy", search)
    player = Player(make({"umpy": wl.wordle_game(UMPY), "aunt": wl.wordle_game(AUNT)}))
    invitation = player.text
    player[box] = "bumpy"
    player.press(verb)
    assert player.text == "Searching…" and started.wait(60)
    player["List"] = "aunt"
    assert player.settled == invitation and all(stopped)


@pytest.mark.parametrize("typed, meant", [("nunu", "Nunu & Willump"), ("mundo", "Dr. Mundo")])
def test_part_of_a_name_gets_a_suggestion_in_every_form(assist, typed, meant):
    game = wl.attribute_game("champions")
    player = assist(game, time_limit=0)
    player.row(typed, "")
    review = Player(widgets.review_form(game)).ask("Review", Guesses=typed)
    verdict = Player(widgets.opener_form(game)).ask("Judge", Opener=typed)
    assert all(f"Close to it: {meant}" in shown for shown in [player.text, review, verdict])


@pytest.mark.parametrize("answer", ["dumpy", "lumpy"])  # of no weight, and not listed at all
def test_the_assistant_opens_on_a_prior_and_finds_an_answer_that_it_missed(assist, answer):
    prior = wl.load_words({"bumpy": 1, "jumpy": 9, "dumpy": 0}, guesses=[*UMPY, "lumpy"])
    player = assist(prior)
    assert player["List"].value == "your list" and player.settled.startswith("Open with JUMPY")
    for _ in range(4):
        if named := re.match(
            r"(?:Open with|Perfect play guesses|Guess|Only) (\w+)", player.settled
        ):
            player.row(named[1], str(wl.score(named[1], answer)))
    assert player.text.startswith("Solved in") and player.form.position.candidates == [answer]


def test_a_long_lists_opener_can_be_given(assist):
    words = wl.load_words("original")[::7]
    game = wl.wordle_game({word: 1 + i % 5 for i, word in enumerate(words)})
    mean = wl.optimal_strategy(game, words[3]).mean_guesses
    shown = assist({"mine": game}, opener=words[3]).settled
    assert shown.startswith(
        f"Open with {words[3].upper()}. After it, perfect play expects to finish in {mean:.2f}"
    )
    with pytest.raises(wl.LabError, match="not among"):
        assist(game, opener="zzzzz")


def cadets():
    table = {
        "name": ["Ann", "Bob", "Cy", "Dee"],
        "grade": ["Cadet", "Ensign", "Captain", "Cadet"],
        "age": [20, 24, 25, 33],
        "first": ["Leaf", "Toxin", "Stone", "Flame"],
        "second": ["Toxin", "Stone", "Leaf", "Stone"],
    }
    order, paired = {"grade": ["Cadet", "Ensign", "Captain"]}, [("first", "second")]
    rules = {"order": order, "close": {"age": 2}, "paired": paired}
    return wl.attribute_game(wl.load_table(pd.DataFrame(table), **rules))


def test_every_feedback_of_ranks_near_misses_and_pairs_can_be_clicked(assist):
    game, seen = cadets(), set()
    player = assist(game, time_limit=0)
    for guess, answer in permutations(game.candidates, 2):
        player["Guess"], marks = guess, str(game.feedback(guess, answer))
        for tile, mark in zip(player.form.tiles.children, marks, strict=True):
            for _ in range(6):
                if not tile.description.endswith(mark):
                    tile.click()
        player.press("Add row")
        assert player.form.position.clues[-1].feedback == marks
        assert answer in player.form.position.candidates
        seen |= set(marks)
        player.press("New game")
    assert seen == set("+/-<>^v")
    assert all(f"{mark} {game.rules.legend[mark]}" in player.text for mark in seen)


def test_ranks_near_misses_and_pairs_hold_in_a_review_and_a_verdict():
    game = cadets()
    review = wl.review_game(game, "Bob, Cy", "Cy", costs=True)
    assert str(review.feedback[0]) == ">^-/" and review.n_after[0] == 1
    player = Player(widgets.review_form(game))
    assert player.ask("Review", Guesses="bob, cy").startswith("Won in 2 guesses")
    assert "1.75 guesses" in Player(widgets.opener_form(game)).ask("Judge", Opener="Bob")


def test_a_row_of_hebrew_runs_from_right_to_left(assist):
    player = assist(wl.wordle_game(["שלום", "חלום"]))
    player.row("שלום", "-+++")
    assert 'dir="rtl"' in player.markup and "row-reverse" in player.form.tiles.layout.flex_flow


def test_the_notebook_says_above_each_form_to_run_its_cell():
    cells = nbformat.read(Path(__file__).parents[2] / "notebooks/08_play_and_review.ipynb", 4).cells
    shown = [i for i, cell in enumerate(cells) if repr(widgets.Panel()) in str(cell.get("outputs"))]
    assert shown and all("run the cell" in cells[i - 1].source.lower() for i in shown)


def watch_the_cursor(player, *labels):
    """A list that gains an entry for each move of the cursor: the box, and all that then shows."""
    moves = []
    for label in labels:
        player[label].send = lambda _, label=label: moves.append(
            (label, [player[box].value for box in labels], player.text, player.buttons)
        )
    return moves


@pytest.mark.parametrize(
    ("control", "guess", "box", "values"),
    [
        ("Undo", "", "Guess", ["crane", "-----"]),
        ("New game", "moist", "Guess", ["", ""]),
        ("Add row", "moist", "Guess", ["", ""]),
        ("Add row", "moi", "Guess", ["moi", ""]),
        ("M -", "moist", "Colours", ["moist", ""]),
    ],
)
def test_a_button_moves_the_cursor_once_before_its_result(assist, control, guess, box, values):
    """A later move would reach a distant browser after the player had gone on to another box."""
    player = assist(wl.wordle_game([*AUNT, "moist", "bulky"]))
    player.row("crane", "-----")
    player["Guess"] = guess
    moves = watch_the_cursor(player, "Guess", "Colours")
    player.press(control)
    [(moved_to, values_then, *shown_then)] = moves
    assert (moved_to, values_then) == (box, values)
    assert "2 answers left" in shown_then[0] and shown_then != [player.text, player.buttons]


def test_judge_moves_the_cursor_once_before_it_searches():
    player = Player(widgets.opener_form(wl.wordle_game(AUNT)))
    moves = watch_the_cursor(player, "Opener")
    player.ask("Judge", Opener="crane")
    [(_, _, text, _)] = moves
    assert "Type a first guess" in text
