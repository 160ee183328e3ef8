"""Settings that the tests, the notebooks and the docstring examples share."""

import os
from functools import cache
from pathlib import Path

import pytest

import wordle_lab as wl
from wordle_lab.datasets import is_available
from wordle_lab.project.reproduce import settings

os.environ["WORDLE_LAB_OFFLINE"] = "1"
os.environ["WORDLE_LAB_QUIET"] = "1"
os.environ["WORDLE_LAB_FIGURES"] = str(Path(__file__).parent / "build" / "test-figures")
for name in {"WORDLE_LAB_DATA", "WORDLE_LAB_TEST_DATA"} & os.environ.keys():
    os.environ[name] = str(Path(os.environ[name]).expanduser().resolve())  # kernels start elsewhere


def pytest_configure():
    """Compile the search once, rather than in every worker and notebook at the same time."""
    wl.optimal_strategy(wl.wordle_game(["aa"]))


@cache
def missing(notebook):
    return [name for name in settings(notebook)["downloads"] if not is_available(name)]


def pytest_collection_modifyitems(items):
    for item in items:
        if item.path.suffix == ".ipynb" and missing(item.path):
            reason = f"its outputs need {', '.join(missing(item.path))} (run `make data`)"
            item.add_marker(pytest.mark.skip(f"{reason}; test_notebooks.py runs it for errors"))


@pytest.fixture(autouse=True)
def _examples_know_wl(doctest_namespace):
    doctest_namespace["wl"] = wl
