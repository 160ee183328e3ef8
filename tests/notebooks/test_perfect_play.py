"""In chapters 06, 09, 10, 11 and 15, an edit reaches the headline result."""

import re

import pytest

pytestmark = pytest.mark.slow


def row(text, name):
    """The cells after this name, in the first line that begins with it."""
    return re.search(rf"^{name} +(.*)", text, re.MULTILINE)[1].split()


def test_a_new_opener_joins_the_league(edited):
    _, after = edited("06", '"leant", "plaid"]', '"leant", "crate"]')
    assert row(after, "crate")[1] == f"{7926 / 2315:.3f}"  # Selby's total


def test_a_changed_measure_and_a_new_player_join_the_tournament(edited):
    new_players = '"Irving\'s method": player_of(lambda sizes: sizes.max(axis=1)),'
    new_players += '"five lines": common_letters,'
    field = "**{name: player_of(measure) for name, measure in measures.items()},"
    before, after = edited("09", field, field + new_players)
    assert [row(text, "Irving's method")[2] for text in (before, after)] == ["3.550", "3.585"]
    assert row(after, "five lines")[3] == "3.675"


def test_a_new_prior_is_searched_afresh_and_meets_the_real_days(edited):
    before, after = edited("10", "prior = uses(original)", "prior = uses(original) ** 2")
    promised, real = ([float(row(t, "the bet")[i]) for t in (before, after)] for i in (0, 1))
    assert promised[1] < promised[0] == 2.68
    assert real[1] > real[0] == 3.66


def test_mastermind_follows_its_colours(edited):
    _, after = edited("11", 'COLOURS = "123456"', 'COLOURS = "12345"')
    answers, *_, guesses = row(after, "Mastermind")
    assert (answers, guesses) == ("625", f"{2463 / 625:.2f}")  # the known least total


def test_a_longer_shortlist_finds_befog(edited):
    before, after = edited("15", "SHORTLIST = 250", "SHORTLIST = 356")
    assert "on a shortlist, 0 can win" in before
    assert "on a shortlist, 1 can win" in after
