"""Settings that the tests and the docstring examples share."""

import os

import pytest

os.environ["WORDLE_LAB_OFFLINE"] = "1"
os.environ["WORDLE_LAB_QUIET"] = "1"


@pytest.fixture(autouse=True)
def _examples_know_wl(doctest_namespace):
    import wordle_lab

    doctest_namespace["wl"] = wordle_lab
