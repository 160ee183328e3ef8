import pickle
from itertools import product

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from twins import allows, colours, feedback_of, small_games, word_lists

import wordle_lab as wl

NORMAL, HARD = wl.wordle_game(), wl.wordle_game("nyt-guesses", mode="hard")
PETS = pd.DataFrame(
    {
        "coat": ["fur", "fur", "feathers", "fur"],
        "homes": [("farm", "house"), ("house",), ("sea",), ("house",)],
        "legs": [4, 4, 2, 4],
    },
    index=["Dog", "Cat", "auk", "Ferret"],
)


@given(small_games, st.data())
def test_after_keeps_what_the_rules_keep(game, data):
    answer, feedback = data.draw(st.sampled_from(game.candidates)), feedback_of(game)
    for _ in range(3):
        guess = data.draw(st.sampled_from(game.legal_guesses))
        if guess == answer:
            break
        later = game.after(guess, feedback(guess, answer))
        fits = [a for a in game.candidates if allows("consistent", feedback, guess, answer, a)]
        legal = [g for g in game.legal_guesses if allows(game.mode, feedback, guess, answer, g)]
        assert (later.candidates, later.legal_guesses) == (fits, legal)
        assert legal == [name for name in game.rules.names if is_accepted(later, name)]
        game = later


def is_accepted(game, guess):
    try:
        return game.check_guess(guess) == guess
    except wl.LabError:
        return False


@given(word_lists(3, "abc", 2, 3), st.lists(st.text("+/-", min_size=3, max_size=3), min_size=3))
def test_clues_are_called_impossible_only_when_no_string_fits(guesses, marks):
    clues = list(zip(guesses, marks, strict=False))
    fits = any(all(colours(g, w) == m for g, m in clues) for w in product("abcz", repeat=3))
    rules = wl.wordle_game(guesses).rules
    assert rules.possible([wl.game.Clue(g, wl.Feedback(m)) for g, m in clues]) == fits


def test_repeated_letters_filter_correctly():
    assert "essay" in NORMAL.after("sease", "////-").candidates
    left = NORMAL.after("limit", "-/--+").candidates
    assert "input" in left
    assert "unfit" not in left


@pytest.mark.parametrize(
    ("guess", "marks", "legal", "illegal", "why"),
    [
        ("cecum", "+-/--", "cocky", "candy", "C 2 times"),
        ("cacti", "++//-", "catch", "caput", "C 2 times"),
        ("tarse", "-+--/", "pagle", "beach", "A must stay in position 2"),
        ("trace", "-+--/", "crate", "plied", "R must stay in position 2"),
    ],
)
def test_hard_mode(guess, marks, legal, illegal, why):
    game = HARD.after(guess, marks)
    assert legal in game.legal_guesses
    assert illegal not in game.legal_guesses
    with pytest.raises(wl.LabError, match=why):
        game.after(illegal, "-----")


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ([("zzzzz", "-----")], "'zzzzz' is not among"),
        ([("crane", "+++")], "has 3 marks; give 5"),
        ([("crane", "++x--")], "'x' in the feedback"),
        ([("crane", "++++/")], "cannot occur"),
        ([("geese", "--/--")], "cannot occur"),
        ([("crane", "-----"), ("crate", "+----")], r"row 1 \(crane.*row 2 \(crate.*contradict"),
        ([("salet", "-/---"), ("round", "-//+-")], "No answer on the list fits.*guano"),
        ([("crane", "+++++"), ("crate", "+++-+")], "was won"),
    ],
)
def test_bad_rows(rows, message):
    game = NORMAL
    for row in rows[:-1]:
        game = game.after(*row)
    with pytest.raises(wl.LabError, match=message):
        game.after(*rows[-1])


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: wl.wordle_game([]), "empty|[Nn]o words"),
        (lambda: wl.wordle_game(pd.Series({"aa": -1.0})), "negative"),
        (lambda: wl.wordle_game("original", wl.load_words("nltk", 6)), "one length"),
        (lambda: wl.rank_guesses("original"), "needs a Game"),
        (lambda: wl.can_win(["aa"]), "needs a Game"),
        (lambda: wl.wordle_game(mode="easy"), "Unknown mode"),
        (lambda: wl.wordle_game(max_guesses=0), "max_guesses"),
        (lambda: wl.attribute_game(PETS, mode="hard"), "consistent"),
        (lambda: wl.custom_game([], max), "empty"),
        (lambda: wl.rank_guesses(wl.custom_game(["a"], lambda g, a: [g])), "hashable"),
        (lambda: wl.rank_guesses(NORMAL, by="luck"), "Unknown measure"),
    ],
)
def test_bad_games(make, message):
    with pytest.raises(wl.LabError, match=message):
        make()


def test_guesses_default_to_the_companion_list_and_include_the_answers():
    assert len(wl.wordle_game(wl.load_words("nyt")).legal_guesses) == 14855
    assert wl.wordle_game(["bb"], ["aa"]).legal_guesses == ["aa", "bb"]


def test_attribute_marks():
    game = wl.attribute_game(PETS)
    assert game.candidates == ["auk", "Cat", "Dog", "Ferret"]
    assert [str(game.feedback("DOG", a)) for a in game.candidates] == ["--<", "+/+", "+++", "+/+"]
    assert game.after("auk", "🟥🟥⬆️").after("dog", "🟩🟧🟩").candidates == ["Cat", "Ferret"]
    with pytest.raises(wl.LabError, match="coat is a single column"):
        game.after("dog", "/++")
    with pytest.raises(wl.LabError, match="row 1.*row 2.*contradict"):
        game.after("dog", "+/+").after("cat", "-++")
    with pytest.raises(wl.NoAnswerFits):
        game.after("dog", "+/>")


def test_only_the_right_name_wins():
    game = wl.attribute_game(PETS)
    assert game.after("cat", game.feedback("cat", "cat")).won
    assert game.after("cat", game.feedback("cat", "ferret")).candidates == ["Ferret"]
    assert game.after("cat", "+++").candidates == ["Ferret"]
    assert wl.greedy_strategy(game, "cat").play("ferret") == ["Cat", "Ferret"]


def test_games_and_their_errors_can_be_sent_to_another_process():
    game = pickle.loads(pickle.dumps(NORMAL.after("salet", "-/---")))
    with pytest.raises(wl.NoAnswerFits) as caught:
        game.after("round", "-//+-")
    assert "guano" in pickle.loads(pickle.dumps(caught.value)).fitting
