import os
import shutil
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def outside():
    """Other people's files (articles/, published/, samples/), which are not in the repository."""
    folder = os.environ.get("WORDLE_LAB_TEST_DATA")
    if not folder:
        pytest.skip("needs other people's files; set WORDLE_LAB_TEST_DATA to their folder")
    return Path(folder)


@pytest.fixture
def from_content(tmp_path):
    """Turn a reader of paths into one of text or bytes, by way of a file with this name."""

    def wrap(reader, name):
        def write_and_load(content, **options):
            path = tmp_path / name
            path.write_bytes(content.encode() if isinstance(content, str) else content)
            return reader(path, **options)

        return write_and_load

    return wrap


@pytest.fixture(scope="module")
def browser():
    playwright = pytest.importorskip("playwright.sync_api")
    names = [os.environ.get("WORDLE_LAB_CHROMIUM"), "chromium", "chromium-browser"]
    if not (found := next(filter(None, map(shutil.which, filter(None, names))), None)):
        pytest.skip("needs Chromium on the PATH, or its path in WORDLE_LAB_CHROMIUM")
    with playwright.sync_playwright() as driver:
        flags = ["--disable-gpu", "--disable-background-networking", "--disable-component-update"]
        yield driver.chromium.launch(executable_path=found, args=flags)
