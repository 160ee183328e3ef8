"""Chapters 01 to 05, each run after one edit whose right result is known."""

import re

import pytest

import wordle_lab as wl

pytestmark = pytest.mark.slow


def test_counting_a_letter_once_a_word_picks_the_letters_of_raise(edited):
    old = "for word in words for letter in word)"
    before, after = edited("01", old, old.replace("in word)", "in sorted(set(word)))"))
    assert before.startswith("'arose'")
    assert sorted(after.split("'")[1]) == sorted("raise")


def test_the_ranking_uses_the_entropy_on_the_page(edited):
    _, after = edited("02", "sum(size / n * log2(n / size) for size in sizes)", "len(sizes)")
    for name in "nltk", "wordlebot":
        piles = wl.rank_guesses(wl.wordle_game(name), by="outcomes")["outcomes"]
        assert re.search(rf"^{piles.index[0]} +{piles.iloc[0]}\b", after, re.MULTILINE)


def test_if_a_misplaced_letter_is_useless_the_closest_word_has_most_greens(edited):
    before, after = edited("03", "(n_unsolved - 1) / length", "1")
    words = wl.load_words("tares")
    places = wl.position_counts(words)
    greens = sum(places.loc[letter, place] for place, letter in enumerate("sores", 1)) / len(words)
    assert before.startswith("TARES is 1 of 9,330")
    assert after.startswith(f"SORES is 1 of 9,330, at {5 - greens:.3f}")


def test_a_year_without_an_arrow_changes_the_ranking_and_the_games(edited):
    _, after = edited("04", '">" if answer > guess else "<"', '"-"')
    table = wl.load_table("loldle")
    game = wl.attribute_game(table.assign(release_year=table["release_year"].map("year {}".format)))
    bits = wl.rank_guesses(game)["entropy"]
    assert f"{bits.index[0]} reveals {bits.iloc[0]:.2f} bits" in after
    assert f"{wl.greedy_strategy(game).total} guesses for 162 answers" in after


def test_another_measure_gives_a_new_sweep(edited):
    before, after = edited("05", 'MEASURE = "expected_left"', 'MEASURE = "worst_case"')
    safe = re.findall(r"^([a-z]{5}) +(\d{4}) ", after, re.MULTILINE)
    assert "decal    8360" in before
    assert safe
    assert f"{len(safe)} of 2,315 openers never lose" in after
    for opener, total in safe:
        knuths = wl.greedy_strategy(wl.wordle_game(mode="hard"), opener, by="worst_case")
        assert (knuths.total, knuths.losses) == (int(total), 0)
