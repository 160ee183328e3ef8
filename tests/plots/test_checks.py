"""A check gives a verdict in words, whatever it is given."""

import numpy as np
import pandas as pd
import pytest

from wordle_lab.plots import agree, mark


@pytest.mark.parametrize(
    ("ours", "package"),
    [
        (0.1 + 0.2, 0.3),
        (3, np.float64(3)),
        (float("nan"), np.nan),
        ("salet", "salet"),
        ([], []),
        ((1, 2), np.array([1, 2])),
        ({"b": 2, "a": 1}, pd.Series({"a": 1, "b": 2})),
        (pd.DataFrame({"x": [0.1 + 0.2]}), pd.DataFrame({"x": [0.3]})),
        ({"a", "b"}, {"b", "a"}),
    ],
)
def test_equal_values_agree(ours, package, capsys):
    agree(ours, package)
    assert capsys.readouterr().out == "The package agrees.\n"


@pytest.mark.parametrize(
    ("ours", "package", "place", "shown"),
    [
        (3.42, 3.43, "", ("3.42", "3.43")),
        ("salet", "slate", "", ("'salet'", "'slate'")),
        ([1], [1, 2], " at 1", ("None", "2")),
        ({"a": [1, 2]}, {"a": [1, 3]}, " at 'a' at 1", ("2", "3")),
        ([], [1], "", ("[]", "[1]")),
        (1, np.array([1, 1]), "", ("1", "array([1, 1])")),
        (None, 0, "", ("None", "0")),
    ],
)
def test_the_first_difference_is_shown(ours, package, place, shown, capsys):
    agree(ours, package)
    expected = "The package differs{}: this page has {}, and the package has {}.\n"
    assert capsys.readouterr().out == expected.format(place, *shown)


def test_the_tolerance_is_absolute(capsys):
    agree(1000.004, 1000, tolerance=0.005)
    agree(1000.006, 1000, tolerance=0.005)
    assert ["agrees" in line for line in capsys.readouterr().out.splitlines()] == [True, False]


@pytest.mark.parametrize(
    ("attempt", "verdict"),
    [
        (lambda n: n / 3, "That is right."),
        (lambda n: None, "Given 3, it returns None. Does it lack a return?"),
        (lambda n: round(n / 3, 2), "should return 0.3333333333. That is close: do not round."),
        (lambda n: 1, "Given 1, it returns 1, and should return 0.3333333333."),
        (lambda n: "1", "Given 3, it returns '1', and should return 1."),
        (lambda n: n / 0, "Given 3, it raises ZeroDivisionError: division by zero"),
        (lambda: 1, "takes 0 positional arguments but 1 was given"),
    ],
)
def test_an_attempt_gets_one_verdict(attempt, verdict, capsys):
    mark(attempt, [((3,), 1.0), ((1,), 1 / 3)])
    (line,) = capsys.readouterr().out.splitlines()
    assert line.endswith(verdict)


def test_a_long_argument_is_cut_short(capsys):
    mark(len, [((list(range(5000)),), 0)])
    assert len(capsys.readouterr().out) < 200
