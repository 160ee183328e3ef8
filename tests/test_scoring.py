import unicodedata
from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from twins import colours, word_lists

import wordle_lab as wl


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


def test_an_alphabet_of_more_than_256_letters():
    words = [chr(0x4E00 + i) + chr(0x4E00 + (7 * i + 256) % 600) for i in range(600)]
    ranking = wl.rank_guesses(wl.wordle_game(words))
    for guess in words[::37]:
        sizes = np.unique([colours(guess, answer) for answer in words], return_counts=True)[1]
        assert tuple(ranking.loc[guess, ["outcomes", "worst_case"]]) == (len(sizes), sizes.max())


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
