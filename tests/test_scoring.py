import unicodedata
from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from twins import colours, word_lists

import wordle_lab as wl
from wordle_lab.engine.spelling import FEW


@pytest.mark.parametrize(
    ("guess", "answer", "marks"),
    [
        ("trace", "creep", "-+-//"),
        ("geese", "those", "---++"),
        ("added", "dread", "//-/+"),
        ("sease", "essay", "////-"),
        ("SEÑOR", "sueño", "+///-"),
        (unicodedata.normalize("NFD", "señor"), "SUEÑO", "+///-"),
        ("große", "soßen", "--///"),
    ],
)
def test_score(guess, answer, marks):
    assert str(wl.score(guess, answer)) == marks


@given(st.integers(2, 11).flatmap(lambda n: word_lists(n, "abñя", max_size=70)))
def test_compiled_table_matches_plain_scoring(words):
    rules = wl.wordle_game(words).rules
    table = rules.coder(rules.answers)(rules.answers)
    for (i, guess), (j, answer) in product(enumerate(rules.names), repeat=2):
        marks = colours.__wrapped__(guess, answer)
        assert str(wl.score(guess, answer)) == marks
        assert table[i, j] == sum("-/+".index(mark) * 3**k for k, mark in enumerate(marks))


@pytest.mark.parametrize("length", [2, 5, 6, 11])
def test_scoring_few_answers_matches_scoring_many(length):
    letters = np.random.default_rng(length).choice([*"abcdefghij"[: 14 - length]], (500, length))
    rules = wl.wordle_game(["".join(word) for word in letters]).rules
    everyone = rules.answers
    assert len(everyone) > FEW
    table = rules.coder(everyone)(everyone)
    for few in np.array_split(everyone, 20):
        assert (rules.coder(few)(everyone) == table[:, few]).all()


def test_an_alphabet_of_more_than_256_letters():
    words = [chr(0x4E00 + i) + chr(0x4E00 + (7 * i + 256) % 600) for i in range(600)]
    ranking = wl.rank_guesses(wl.wordle_game(words))
    for guess in words[::37]:
        sizes = np.unique([colours(guess, answer) for answer in words], return_counts=True)[1]
        assert tuple(ranking.loc[guess, ["outcomes", "worst_case"]]) == (len(sizes), sizes.max())
        distance = sum(wl.match_distance(guess, answer) for answer in words)
        assert wl.rank_by_match_distance(words, mirrored=False)[guess] == distance
    hard = wl.wordle_game(words, mode="hard").after(words[0], "-/")
    assert hard.legal_guesses == [word for word in words if words[0][1] in word]


@pytest.mark.parametrize(
    "typed",
    [
        "-+-//",
        "BGBYY",
        "b g b y y",
        "02011",
        [0, 2, 0, 1, 1],
        "⬛🟩⬛🟨🟨",
        "⬜\ufe0f🟧⬜\ufe0f🟦🟦\n",
    ],
)
def test_every_way_of_typing_feedback(typed):
    game = wl.wordle_game(["creep", "crane", "trace"])
    assert game.after("trace", typed).clues == game.after("TRACE", wl.score("trace", "creep")).clues


@pytest.mark.parametrize(
    "typed",
    [
        "..y.g",
        "xxyxg",
        "XX Y X G",
        ["absent", "absent", "present", "absent", "correct"],
        "Absent, absent, present, absent, correct",
        ("grey", "gray", "yellow", "grey", "green"),
    ],
)
def test_dots_crosses_and_names_are_colours_too(typed):
    position = wl.wordle_game().after("slate", typed)
    assert len(position.candidates) == 31 and position.clues[0].feedback == "--/-+"


@pytest.mark.parametrize(
    ("typed", "message"),
    [("..?.g", r"'\?' in the feedback"), (["absent", "correct"], "has 2 marks; give 5")],
)
def test_what_is_no_row_of_colours_is_refused(typed, message):
    with pytest.raises(wl.LabError, match=message):
        wl.wordle_game(["slate"]).after("slate", typed)
