import math
import pickle
from itertools import product

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from twins import (
    allows,
    any_games,
    colours,
    feedback_of,
    outcomes,
    small_games,
    table_games,
    word_lists,
)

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
        ([("moists", "-----")], "'moists' has 6 letters; this game's words have 5"),
        ([("crane", "+++")], "has 3 marks; give 5"),
        ([("crane", "++q--")], "'q' in the feedback"),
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
        (lambda: wl.wordle_game(mode="easy"), "no easy mode; use mode='normal'"),
        (lambda: wl.wordle_game(max_guesses=0), "max_guesses"),
        (lambda: wl.attribute_game(PETS, mode="hard"), "consistent"),
        (lambda: wl.custom_game([], max), "empty"),
        (lambda: wl.custom_game(100, max), "a list of answers"),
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


@given(any_games, st.data())
def test_split_is_after_for_every_feedback(game, data):
    while not game.won and len(game.clues) < 3:
        guess = data.draw(st.sampled_from(game.legal_guesses))
        split = game.split(guess)
        piles = [tuple(after.candidates) for after in split.values()]
        assert sorted(piles) == sorted(outcomes(game.feedback, guess, game.candidates))
        assert piles == sorted(piles, key=len, reverse=True)
        assert sum(after.won for after in split.values()) == (guess in game.candidates)
        for feedback, after in split.items():
            if not after.won:
                same = game.after(guess, feedback)
                assert (after.candidates, after.legal_guesses) == (
                    same.candidates,
                    same.legal_guesses,
                )
                assert after.clues == same.clues
        game = data.draw(st.sampled_from(list(split.values())))


@given(table_games(max_columns=3) | table_games(max_columns=50))
def test_a_tables_codes_are_equal_when_its_feedback_is(game):
    for guess, row in zip(game.legal_guesses, wl.feedback_matrix(game), strict=True):
        pairs = set(zip(row, (game.feedback(guess, a) for a in game.candidates), strict=True))
        assert len(pairs) == len({code for code, _ in pairs}) == len({marks for _, marks in pairs})


def test_a_table_too_wide_for_one_number():
    table = pd.DataFrame([[1] * 70, [2, *[1] * 69], [*[1] * 69, 2], [0] * 70], index=[*"abcd"])
    kinds = {str(column): "number" for column in table}
    game = wl.attribute_game(wl.load_table(table.rename(columns=str), kinds=kinds))
    assert wl.rank_guesses(game).outcomes.to_dict() == {"a": 4, "b": 4, "c": 4, "d": 2}


def test_a_game_never_changes():
    game = wl.wordle_game({"bumpy": 1, "jumpy": 2})
    game.candidates.reverse()
    game.legal_guesses.clear()
    weights = game.weights
    weights["bumpy"] = 9
    assert game.candidates == game.legal_guesses == ["bumpy", "jumpy"]
    assert game.weights.to_dict() == {"bumpy": 1, "jumpy": 2}
    assert wl.greedy_strategy(game, "bumpy").play("jumpy") == ["bumpy", "jumpy"]
    with pytest.raises(ValueError, match="read-only"):
        game.candidate_ids[0] = 1


def test_a_name_is_found_without_its_punctuation_if_no_other_fits():
    game = wl.attribute_game("champions")
    assert [game.check_guess(name) for name in ("kaisa", "Kai’Sa", "dr mundo")] == [
        "Kai'Sa",
        "Kai'Sa",
        "Dr. Mundo",
    ]
    alike = wl.attribute_game(PETS.set_axis(["A-B", "A.B", "1.5", "C"]))
    assert not is_accepted(alike, "ab")
    with pytest.raises(wl.LabError, match="not among"):
        alike.check_guess("15")


@pytest.mark.parametrize(("typed", "name"), [("nunu", "Nunu & Willump"), ("MUNDO", "Dr. Mundo")])
def test_a_part_of_a_name_suggests_the_name(typed, name):
    with pytest.raises(wl.LabError, match=f"Close to it: {name}"):
        wl.attribute_game("champions").check_guess(typed)


class Pegs:
    """Feedback whose author forgot to say when two are equal."""


@pytest.mark.parametrize(
    "feedback",
    [
        lambda g, a: (x == y for x, y in zip(g, a, strict=True)),
        lambda g, a: (0, map(str.__eq__, g, a)),
        lambda g, a: math.nan if g == "aa" else g < a,
        lambda g, a: (g < a, float("nan")),
        lambda g, a: Pegs(),
    ],
)
def test_feedback_that_equals_nothing_is_refused(feedback):
    game = wl.custom_game(["aa", "ab", "ba", "bb"], feedback)
    for use in (wl.rank_guesses, wl.optimal_strategy, lambda game: game.after("aa", 0)):
        with pytest.raises(wl.LabError, match=r"not equal to itself.*tuple\(\)"):
            use(game)


def test_any_feedback_that_equals_itself_is_welcome():
    higher, lower = Pegs(), Pegs()
    game = wl.custom_game(range(7), lambda g, a: frozenset([higher if a > g else lower]))
    assert wl.optimal_strategy(game).total == 17


def test_two_items_may_not_share_a_name():
    with pytest.raises(wl.LabError, match="1 and '1', are both named"):
        wl.custom_game([1, "1", 2], max)
    assert wl.custom_game([1000, int("1000")], max, [1000]).candidates == ["1000"]


@pytest.mark.parametrize("mode", ["normal", "consistent"])
def test_every_key_of_a_split_can_be_played(mode):
    game = wl.custom_game(list("1234567"), lambda g, a: a > g, mode=mode)
    played = [game.after("4", key) for key in game.split("4")]
    assert [("".join(p.candidates), p.won) for p in played] == [
        ("123", False),
        ("567", False),
        ("4", True),
    ]
