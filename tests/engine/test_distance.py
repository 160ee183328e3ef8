"""The limits of match distance. Its totals are held to the definition in test_measures.py."""

import pytest

import wordle_lab as wl


def test_the_longest_words_are_measured_exactly():
    assert wl.rank_by_match_distance(["a" * 11, "b" * 11]).tolist() == [11, 11]


@pytest.mark.parametrize("make", [list, wl.Words])
@pytest.mark.parametrize("length", [16, 17])
def test_words_too_long_for_the_kernel_are_refused(make, length):
    """It adds a pair's costs in one byte, where 17 letters would wrap round to 1.94."""
    with pytest.raises(wl.LabError, match="letters"):
        wl.rank_by_match_distance(make(["a" * length, "b" * length]))
